package tunnel

import (
	"context"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// Why there is no way to the surface.
var (
	ErrInTheOpen = errors.New("this point is under the open sky already")
	ErrTooDeep   = errors.New("there is no open air within 300 m over this point")
	ErrUnderLake = errors.New("there is water over this point. Choose another")
	ErrNoRamp    = errors.New("every ramp from this point meets water, a cliff or another cave. Choose another point, or dig a skylight")
)

// Lengths in voxels.
const (
	deepest = 3000 // under the surface, for a way up to be sought
	openSky = 400  // of air over a place, which is more than any cave's height
)

// A sounding looks at a world by its own up, so that it serves on a planet too.
type sounding struct {
	view  world.View
	globe world.Globe
}

func (s sounding) over(p mgl64.Vec3, height float64) mgl64.Vec3 {
	return p.Add(s.globe.Up(p).Mul(height))
}

// stuff is what a voxel is to someone who digs.
type stuff int

const (
	air stuff = iota // or leaves, or grass
	liquid
	ground
	built // as a wall or a tree's trunk is
)

func (s sounding) at(p mgl64.Vec3, height float64) stuff {
	id := s.view.At(world.PosAt(s.over(p, height)))
	switch m := s.view.World.Materials.At(id); {
	case id == world.Air:
		return air
	case m.Liquid():
		return liquid
	case !m.Collides():
		return air
	case m.Smooth():
		return ground
	}
	return built
}

// cover returns how far over a place the ground's surface is, which is 0 in the open, and whether water lies on that.
func (s sounding) cover(ctx context.Context, p mgl64.Vec3) (depth float64, wet bool, err error) {
	for height := 1.5; height < depth+openSky; height++ {
		switch s.at(p, height) {
		case ground:
			depth, wet = math.Ceil(height), false
		case liquid:
			wet = true
		case air, built:
		}
		if depth > deepest {
			return 0, false, ErrTooDeep
		} else if ctx.Err() != nil {
			return 0, false, ctx.Err()
		}
	}
	return depth, wet, nil
}

// Skylight returns the place on the surface that is straight over a cave's floor.
func Skylight(ctx context.Context, v world.View, floor mgl64.Vec3) (mgl64.Vec3, error) {
	s := sounding{v, v.World.Globe()}
	depth, wet, err := s.cover(ctx, floor)
	switch {
	case err != nil:
	case depth == 0:
		err = ErrInTheOpen
	case wet:
		err = ErrUnderLake
	}
	return s.over(floor, depth), err
}

// The shape of an entrance. Lengths are in voxels.
const (
	rampGrade   = 0.45 // about 24°
	rampStep    = 4
	pointsApart = 14  // steps
	meander     = 0.4 // radians to either side
	meanderSpan = 60  // voxels of the way for a radian of that
	headings    = 16
)

// A ramp is one way out that is being tried.
type ramp struct {
	sounding
	radius, heading float64
	floors          []mgl64.Vec3 // a step apart
	foot            int          // the last of them that is level, or 0 until it has left the cave
	failed, out     bool
}

// Entrance returns the floors of the points of a passage that a person can walk up, from a cave's floor to dry land. It is level until it has left
// the cave. Of the ways that meet no other cave it is the shortest, unless that would cut through a tree and one not much longer would not.
func Entrance(ctx context.Context, v world.View, floor mgl64.Vec3, radius float64) ([]mgl64.Vec3, error) {
	if _, err := Skylight(ctx, v, floor); err != nil && !errors.Is(err, ErrUnderLake) {
		return nil, err
	}
	var ramps [headings]ramp
	for i := range ramps {
		ramps[i] = ramp{sounding: sounding{v, v.World.Globe()}, radius: radius, heading: 2 * math.Pi * float64(i) / headings, floors: []mgl64.Vec3{floor}}
	}
	var wooded *ramp
	for steps := 0; float64(steps) < deepest/rampGrade/rampStep && (wooded == nil || steps < len(wooded.floors)*3/2); steps++ {
		for i := range ramps {
			r := &ramps[i]
			if r.failed || r.out {
				continue
			}
			if r.advance(ctx); r.out && !r.fellsTrees() {
				return r.points(), nil
			} else if r.out && wooded == nil {
				wooded = r
			}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if wooded == nil {
		return nil, ErrNoRamp
	}
	return wooded.points(), nil
}

// across returns the unit direction to the left of the way, at one of its floors.
func (r *ramp) across(i int) mgl64.Vec3 {
	return r.globe.Up(r.floors[i]).Cross(r.floors[i].Sub(r.floors[i-1])).Normalize()
}

func (r *ramp) advance(ctx context.Context) {
	n := len(r.floors)
	sin, cos := math.Sincos(r.heading + meander*math.Sin(float64(n*rampStep)/meanderSpan))
	p := r.floors[n-1].Add(r.globe.Compass(r.floors[n-1]).Mul3x1(mgl64.Vec3{cos, sin, 0}).Mul(rampStep))
	if r.foot > 0 {
		p = r.over(p, rampGrade*rampStep)
	}
	r.floors = append(r.floors, p)
	const footing = -3 // voxels: as far down as a step goes
	enclosed, aside := true, r.across(n).Mul(1.5*r.radius)
	for _, beside := range []mgl64.Vec3{p, p.Add(aside), p.Sub(aside)} {
		for height := 1.0; height < 2*r.radius; height += rampStep {
			met := r.at(beside, height)
			enclosed, r.failed = enclosed && met >= ground, r.failed || met == liquid && r.foot > 0
		}
	}
	switch {
	case r.at(p, footing) < ground:
		r.failed = true
	case r.foot == 0 && enclosed:
		r.foot = n
	case r.foot > 0 && r.at(p, 0.5) < ground:
		depth, _, err := r.cover(ctx, p)
		r.out = !r.failed && err == nil && depth == 0
		r.failed = !r.out
	}
}

// fellsTrees reports whether the mouth would cut through a trunk, and leave its crown in the air.
func (r *ramp) fellsTrees() bool {
	mouth := int(2 * r.radius / rampGrade / rampStep) // steps over which its roof is open
	for i := max(len(r.floors)-mouth, 1); i < len(r.floors); i++ {
		for aside := -1.5 * r.radius; aside <= 1.5*r.radius; aside += 2 {
			p := r.floors[i].Add(r.across(i).Mul(aside))
			if r.at(p, r.radius) == built || r.at(p, 2*r.radius) == built {
				return true
			}
		}
	}
	return false
}

// points returns the few floors that a tunnel needs to follow the ramp.
func (r *ramp) points() []mgl64.Vec3 {
	var all []mgl64.Vec3
	for _, part := range [][]mgl64.Vec3{r.floors[:r.foot+1], r.floors[r.foot:]} {
		last := len(part) - 1
		stretches := max(last/pointsApart, 1)
		for i := range stretches {
			all = append(all, part[i*last/stretches])
		}
	}
	return append(all, r.floors[len(r.floors)-1])
}
