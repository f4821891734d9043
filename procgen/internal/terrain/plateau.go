package terrain

import "karst/procgen/internal/fixed"

// A Plateau is the shape of limestone country: a tableland pitted with sinkholes and dry valleys, between the gorges of
// rivers that run along its frame's u axis. Lengths are in voxels, and heights count from the rivers' surface.
type Plateau struct {
	Frame           fixed.Turn
	Height, Apart   int // of the tableland, and from one gorge to the next
	SinkholePercent int

	rivers, sinks                        fixed.Seed
	bays, crags, ribs, ledges, up, spurs octave
	hills, scars, valleys, hummocks      octave
}

// NewPlateau returns one whose frame is turned so many degrees, and in which the foot of a cliff lies about the origin.
func NewPlateau(seed fixed.Seed, degrees, height, apart, sinkholePercent int) *Plateau {
	octave := func(n, wavelength int) octave { return newOctave(seed.Fork(n), wavelength) }
	p := &Plateau{
		Height: height, Apart: apart, SinkholePercent: sinkholePercent, rivers: seed.Fork(1), sinks: seed.Fork(2),
		bays: octave(3, 340), crags: octave(4, 96), ribs: octave(5, 31), up: octave(10, 210), ledges: octave(11, 120), spurs: octave(12, 900),
		hills: octave(6, 1100), scars: octave(7, 520), valleys: octave(8, 1400), hummocks: octave(9, 130),
	}
	p.Frame = fixed.NewTurn(fixed.Vec{}.Towards(degrees-90, p.River(0, 0)+cliffFoot), degrees)
	return p
}

const (
	// mostMeander is how far a river leaves its straight line.
	mostMeander = 250
	// cliffFoot is the usual distance from a river's middle to its cliffs.
	cliffFoot = 250
	// meadow is the least.
	meadow = 90
	// sinkLot is the edge of the squares that have one sinkhole or none. None is wider.
	sinkLot       = 300
	deepestSink   = 90
	deepestHollow = 120 + deepestSink // under the tableland's usual height
	riverHalfBed  = 20
	riverHalfBank = 58
)

// River returns where along v a gorge's river is, at a place along u.
func (p *Plateau) River(gorge, u int) int {
	row := gorge*7*fixed.One + fixed.One*2/5
	meander := p.rivers.Noise2(u*fixed.One/1300+fixed.One/3, row)*440 + p.rivers.Noise2(u*fixed.One/430, row+3*fixed.One)*60
	return gorge*p.Apart + fixed.Clamp(meander>>fixed.Shift, -mostMeander, mostMeander)
}

// across returns how far along v a place is from the middle of the nearest river. Beyond some distance it only says that it is beyond.
func (p *Plateau) across(x, y, beyond int) int {
	u, v := p.Frame.Local(x, y)
	gorge := fixed.FloorDiv(v+p.Apart/2, p.Apart)
	if straight := v - gorge*p.Apart; fixed.Abs(straight) > beyond+mostMeander {
		return straight
	}
	return v - p.River(gorge, u)
}

// FromRiver returns how far a place is from the middle of the nearest river, along v.
func (p *Plateau) FromRiver(x, y int) int { return fixed.Abs(p.across(x, y, p.Apart)) }

// Ground returns the height of the land at a place.
func (p *Plateau) Ground(x, y int) int { return p.height(patch{x: x, y: y}) >> 4 }

// height has every term rise with the distance from the river and with its noise, so that their bounds give its own.
func (p *Plateau) height(at patch) int {
	// The frame turns a patch, and a river's bends are at most four thirds as steep again.
	reach, side := fixed.Abs(at.reach), fixed.Clamp(at.reach, -1, 1)
	const beyondGorge = 1060 // no bay or slope reaches so far
	slack := (min(reach*7/2, reach*3/2+2*mostMeander) + 2) * side
	across := p.across(at.x, at.y, beyondGorge-slack)
	away := max(fixed.Abs(across)+slack, 0)
	if away > beyondGorge {
		return p.tableland(at)
	}
	rise := func(from, lo, hi, height int) int { return fixed.Ramp(from, lo*voxel, hi*voxel) * height >> 12 }
	h := -7*voxel + rise(away*voxel, riverHalfBed, riverHalfBank, 10) + rise(away*voxel, riverHalfBank, 200, 6)
	if away < meadow {
		return h
	}
	// Bays and buttresses die out towards the meadow.
	bay, crag := p.bays.wave(at)*150, p.crags.wave(at)*84
	moved := func(by int) int { return away*voxel + fixed.Clamp(by>>12, -220*voxel, min(away-meadow, 90)*voxel) }
	foot, talus := moved(bay+crag), moved(bay/2+crag/5)
	face := foot + p.ribs.wave(at)*24>>12
	middle, upper := face+p.ledges.wave(at)*70>>12, face+p.up.wave(at)*110>>12
	cliff := rise(foot, cliffFoot-70, cliffFoot+14, 40) + rise(face, cliffFoot-8, cliffFoot+16, p.Height*33/100)
	cliff += rise(middle, cliffFoot+24, cliffFoot+44, p.Height*22/100) + rise(foot, cliffFoot+10, cliffFoot+110, p.Height/20)
	cliff += rise(upper, cliffFoot+92, cliffFoot+116, p.Height*24/100) + rise(foot, cliffFoot+80, cliffFoot+420, p.Height/10+260)
	// The shaded side has mostly crumbled to a slope, on which woods grow.
	shelter := p.spurs.wave(at)*800>>12 - 170*voxel
	if sunny := across+slack > 0; sunny && slack > -600 || slack > 600 {
		shelter += 620 * voxel
	}
	slope := max(talus-(cliffFoot-70)*voxel, 0)*(p.Height+100)/760 + max(shelter, 0) + max(talus-680*voxel, 0)*3
	if h += min(cliff, slope); h < (p.Height-deepestHollow)*voxel {
		return h
	}
	return min(h, p.tableland(at))
}

func (p *Plateau) tableland(at patch) int {
	scars, valley := p.scars.wave(at), p.valleys.ridge(at.opposite())
	valley = valley * valley >> fixed.Shift
	valley = valley * valley >> fixed.Shift
	h := fixed.Clamp(p.hills.wave(at), -fixed.One/6, fixed.One*2/3)*230 + p.hummocks.wave(at)*16 - fixed.Ease(valley)*84
	// Hard beds crop out as low scars.
	h += fixed.Ramp(scars, fixed.One/14, fixed.One/14+fixed.One/80)*22 + fixed.Ramp(scars, fixed.One/5, fixed.One/5+fixed.One/90)*20
	h = (p.Height+20)*voxel + h>>12
	switch {
	case at.reach > 0:
		return h
	case at.reach < 0:
		return h - deepestSink*voxel
	}
	u, v := p.Frame.Local(at.x, at.y)
	sunk := 0
	for i := range 4 {
		s := p.sinkhole(fixed.FloorDiv(u-sinkLot/2, sinkLot)+i&1, fixed.FloorDiv(v-sinkLot/2, sinkLot)+i>>1)
		if s.Radius > 0 && max(fixed.Abs(u-s.At.X), fixed.Abs(v-s.At.Y)) < s.Radius+4 {
			// Distances are taken in the world, which the frame's rounding would roughen.
			middle := p.Frame.World(s.At.X, s.At.Y)
			x, y := at.x-middle.X, at.y-middle.Y
			sunk = max(sunk, s.depth*(fixed.One-fixed.Ramp(fixed.Sqrt((x*x+y*y)<<8), s.flat*voxel, s.Radius*voxel))>>12)
		}
	}
	return h - sunk
}

// A Sinkhole is a bowl in the tableland, or a pit with a flat floor.
type Sinkhole struct {
	At                  fixed.Vec // at height 0
	Radius, flat, depth int
}

// sinkhole returns that of a lot, placed in the frame, or one with no radius.
func (p *Plateau) sinkhole(i, j int) (s Sinkhole) {
	roll := uint64(p.sinks.At(i, j, 0))
	if int(roll&255)*100 >= p.SinkholePercent*125 {
		return s
	}
	s.At = fixed.Vec{X: i*sinkLot + int(roll>>8&255)*sinkLot>>8, Y: j*sinkLot + int(roll>>16&255)*sinkLot>>8}
	s.Radius = 52 + int(roll>>24&255)*90>>8
	if s.depth = s.Radius * 5 / 8; roll>>32&3 == 0 {
		s.Radius = s.Radius * 2 / 3
		s.flat, s.depth = s.Radius-20, s.Radius*3/4
	}
	return s
}

// Sinkholes returns those whose lots begin in a part of the frame.
func (p *Plateau) Sinkholes(u0, v0, u1, v1 int) (found []Sinkhole) {
	for j := fixed.FloorDiv(v0, sinkLot); j*sinkLot < v1; j++ {
		for i := fixed.FloorDiv(u0, sinkLot); i*sinkLot < u1; i++ {
			if s := p.sinkhole(i, j); s.Radius > 0 {
				s.At = p.Frame.World(s.At.X, s.At.Y)
				found = append(found, s)
			}
		}
	}
	return found
}

// shelter is what a place adds to the woods. They crowd in the gorges, and leave most of the tableland bare.
func (p *Plateau) shelter(at patch) int {
	const rim = 760
	return fixed.One*2/5 - fixed.Ramp(fixed.Abs(p.across(at.x, at.y, rim)), 420, rim)*9/20
}

// A plateau has no snow and no crystals, so the stains on its cliffs take their roles.
const (
	Streak = Snow
	Ochre  = Crystal
)

// stainCliff changes the cover of the column at a place, if that is a plateau's cliff.
func (g *Generator) stainCliff(c *column, s *square, x, y int) {
	if g.Plateau != nil && c.cover == bareRock && s.slope > 2*cragSlope {
		c.cover = g.Plateau.cliffCover(x, y)
	}
}

// cliffCover returns what shows on a steep face. Rain leaves dark streaks where it runs down, and iron colours what stays dry.
func (p *Plateau) cliffCover(x, y int) Role {
	u, v := p.Frame.Local(x, y)
	switch wet := p.rivers.Noise2(u*620, v*800) + p.sinks.Noise2(u*9000, v*1500)*3/4; {
	case wet > fixed.One*3/10:
		return Streak
	case wet < -fixed.One*9/25:
		return Ochre
	}
	return bareRock
}

// opened reports whether a place is within a margin of some openings.
func opened(openings []fixed.Box, x, y, margin int) bool {
	here := fixed.Box{Min: fixed.Vec{X: x, Y: y}, Max: fixed.Vec{X: x, Y: y}}.Grow(margin)
	for i := range openings {
		if openings[i].Overlaps(&here) {
			return true
		}
	}
	return false
}
