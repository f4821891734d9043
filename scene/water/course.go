package water

import (
	"sort"

	"karst/world"
)

// fine is the bits of a width or a radius that are below a voxel.
const fine = 4

// A course is the way of some water, which never leads upwards.
type course struct {
	Spring
	Outcome
	points []point
	joins  place  // where it ends in another, if it does
	enters *reach // or in a river
	drawn  *reach // if it is a river itself
}

// A point is the air just over the middle of a stream, or a voxel of its fall.
type point struct {
	at      world.Pos
	falling bool
	afloat  bool  // it is on the way across a pool
	added   int32 // litres a second that join here

	radius  int64 // with fine bits
	current world.Current
}

// A place is one point of a course.
type place struct {
	*course
	index int
}

// placeAt returns the first point that is not above a height.
func (c *course) placeAt(z int32) place {
	return place{c, sort.Search(len(c.points), func(i int) bool { return c.points[i].at[2] <= z })}
}

// add takes a course among those that later ones may join, and gives its flow to those that it does.
func (s *solver) add(c *course) {
	const within = 2 // voxels beside the way
	for i, p := range c.points {
		for near := range (world.Box{Min: p.at.Sub(world.Pos{within, within, 0}), Max: p.at.Add(world.Pos{within + 1, within + 1, 1})}).Positions {
			// Not round a corner, where it would be another passage.
			if s.free(near) && s.free(world.Pos{(near[0] + p.at[0]) >> 1, (near[1] + p.at[1]) >> 1, near[2]}) && !p.falling || near == p.at {
				s.claimed[near] = place{c, i}
			}
		}
	}
	for at := c.joins; at.course != nil; at = at.joins {
		if at.index < len(at.points) {
			at.points[at.index].added += c.Flow
		}
	}
	c.Length, s.courses = int32(len(c.points)), append(s.courses, c)
}

// widthOf returns that of a stream, with fine bits. Real ones are about 4 m wide at 1 m³/s, and go by the root of the flow.
func (s *solver) widthOf(litres int32) int64 {
	const narrowest, widest = 3 << fine, 96 << fine
	return min(max(root(int64(litres)*16_000)<<fine/s.millimetre, narrowest), widest)
}

// flowOf is the inverse of widthOf.
func (s *solver) flowOf(width int64) int32 {
	millimetres := min(width*s.millimetre>>fine, 1<<20)
	return int32(min(max(millimetres*millimetres/16_000, 1), MaxFlow))
}

// measure gives each point its radius.
func (s *solver) measure(c *course) {
	flow := c.Flow
	for i := range c.points {
		p := &c.points[i]
		flow = min(flow+p.added, MaxFlow)
		p.radius = s.widthOf(flow) / 2
		p.radius += p.radius * int64(noise(p.at[0], p.at[1], 3)) / 1024
	}
}

// The slopes, in 1,024ths, from which water has each amount of foam, and from which it is rapid.
var foamSlopes = [world.MaxFoam]int64{90, 300, 640}

const rapidSlope = 200

// leastFall is the drop, in voxels, that raises mist.
const leastFall = 12

// giveCurrents works out each point's current from the slope just upstream, and returns the falls.
func giveCurrents(points []point) (falls []Mist) {
	const steepest = 2048
	var slope int64
	var heading uint8
	top := 0 // of the steep stretch that the point is on
	for i := range points {
		p := &points[i]
		span := 4 + int(p.radius>>fine)
		if by := points[min(i+span, len(points)-1)].at.Sub(points[max(i-span, 0)].at); by[0] != 0 || by[1] != 0 {
			heading = world.HeadingOf(int64(by[0]), int64(by[1]))
		}
		drop := int64(points[max(i-1, 0)].at[2] - p.at[2])
		slope = min(slope+(drop*1024-slope)/int64(span/4+5), steepest) // its bubbles rise within about half its width
		p.current = world.Current{Heading: heading, Speed: 2}
		for _, from := range foamSlopes {
			p.current.Foam += uint8(bit(slope >= from))
		}
		if p.afloat && i > 0 && points[i-1].afloat { // the pool has taken its force
			slope, p.current.Speed, p.current.Foam = 0, 1, 0
		} else if slope >= rapidSlope {
			p.current.Speed = world.MaxSpeed
		}
		// A fall goes on for as long as the water loses height every few points.
		const ledge = 4
		if ahead := points[min(i+ledge, len(points)-1)].at; ahead[2] < p.at[2] {
			continue
		}
		height := int64(points[top].at[2] - p.at[2])
		if height >= leastFall && height*height > apart(points[top].at, p.at) && !p.falling {
			falls = append(falls, Mist{At: p.at, Width: int32(2 * p.radius >> fine), Drop: int32(height)})
		}
		top = i
	}
	return falls
}

// nearest returns the point that a cell belongs to: the nearest of those at about its height, not far along the course from hint.
func (c *course) nearest(p world.Pos, hint int) (index int, found bool) {
	lo, hi := c.placeAt(p[2]+slack).index, c.placeAt(p[2]-slack-1).index
	if lo == hi {
		return 0, false
	}
	hint = min(max(hint, lo), hi-1)
	span := 8 + int(2*c.points[hint].radius>>fine)
	var least int64
	for i := max(lo, hint-span); i < min(hi, hint+span); i++ {
		up := int64(c.points[i].at[2] - p[2])
		if d := 4*apart(c.points[i].at, p) + up*up; !found || d <= least {
			index, least, found = i, d, true
		}
	}
	return index, true
}
