package flight

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/course"
	"karst/world"
)

const (
	// MaxLeg is the most voxels between two cameras that a flight is routed through.
	MaxLeg = 16384
	// leastTravel is in voxels. A shorter leg only turns, or changes the look.
	leastTravel = 1
)

// Options are those of [Route]. Any may be left out.
type Options struct {
	Cut   world.Box // its voxels are hidden, and so not in the way
	Times []float64 // at which to pass each camera, rising from 0, in place of an even speed
}

// A StuckError says why a flight cannot be routed.
type StuckError struct{ error }

// Route returns the direct flight if that keeps clear of a world's voxels, and else one that winds through its air.
// It passes through water or leaves only where a camera is in them, or where there is no other way.
func Route(ctx context.Context, view world.View, cameras []world.Camera, o Options) (*Flight, error) {
	globe := view.World.Globe()
	cameras = slices.Clone(cameras)
	for i := range cameras {
		cameras[i].Globe = globe
	}
	f := Direct(cameras)
	if o.Times != nil {
		f.setTimes(o.Times)
	}
	for i, c := range cameras[1:] {
		if globe.Round() && course.Leaps(globe, cameras[i].Eye, c.Eye) {
			return f, nil // it keeps over the land by itself
		}
	}
	if !slices.ContainsFunc(cameras, func(c world.Camera) bool { return !c.Orthographic }) {
		return f, nil // such an eye has no place of its own
	}
	open, passable, err := airsOf(view, cameras, o.Cut)
	if err != nil {
		return nil, err
	}
	ways, detours := make([][]mgl64.Vec3, len(cameras)-1), make([]bool, len(cameras)-1)
	for i := range ways {
		if length := f.poses[i+1].eye().Sub(f.poses[i].eye()).Len(); length > MaxLeg {
			return nil, StuckError{fmt.Errorf("%s and %s are %.0f voxels apart, and a flight is routed for %d at most", named(cameras[i]), named(cameras[i+1]), length, MaxLeg)}
		}
		if ways[i], err = f.clearWay(ctx, open, i); err != nil {
			return nil, err
		}
		detours[i] = ways[i] == nil
	}
	if !slices.Contains(detours, true) {
		return f, nil
	}
	through := open
	for i := range ways {
		from, to := open.freed(f.poses[i].eye()), open.freed(f.poses[i+1].eye())
		if !detours[i] {
			ways[i][0], ways[i][len(ways[i])-1] = from, to
			continue
		}
		if ways[i], err = open.find(ctx, from, to); err == nil && ways[i] == nil && passable != nil {
			if ways[i], err = passable.find(ctx, from, to); ways[i] != nil {
				through = passable
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return f, f.follow(ctx, through, ways, detours, o.Times == nil)
}

func named(c world.Camera) string { return fmt.Sprintf("%.60q", cmp.Or(c.Name, "the view")) }

// airsOf returns a world's air and, if it has anything that a body can pass through, its air together with that.
func airsOf(view world.View, cameras []world.Camera, cut world.Box) (open, passable *air, _ error) {
	materials := view.World.Materials
	var entered []world.MaterialID
	for _, c := range cameras {
		id := view.At(world.PosAt(c.Eye))
		switch {
		case id == world.Air || cut.Contains(world.PosAt(c.Eye)):
		case materials.At(id).Collides():
			return nil, nil, StuckError{fmt.Errorf("the camera %s is in rock, so no flight through it can keep to the air", named(c))}
		default:
			entered = append(entered, id)
		}
	}
	open = newAir(view, cut, func(id world.MaterialID) bool { return !slices.Contains(entered, id) })
	if slices.ContainsFunc(materials[1:], func(m world.Material) bool { return !m.Collides() }) {
		passable = newAir(view, cut, func(id world.MaterialID) bool { return materials.At(id).Collides() })
	}
	return open, passable, nil
}

// freed moves a point that touches rock to the middle of its voxel.
func (a *air) freed(p mgl64.Vec3) mgl64.Vec3 {
	if room, _ := a.room(p); room < 3*grazing {
		return cubeAt(world.PosAt(p), 0).middle()
	}
	return p
}

// clearWay returns the corners of a direct leg, or nil if it comes nearer to rock than its cameras give it cause to.
func (f *Flight) clearWay(ctx context.Context, a *air, leg int) ([]mgl64.Vec3, error) {
	from, to := a.pointAt(f.poses[leg].eye()), a.pointAt(f.poses[leg+1].eye())
	length := to.at.Sub(from.at).Len()
	if length == 0 {
		return []mgl64.Vec3{from.at, to.at}, nil
	}
	const slack, opening = 0.9, 0.25 // of a camera's own room; voxels more for each that it has left the camera by
	way, last, steps := []mgl64.Vec3{from.at}, from, math.Ceil(2*length/spacing)
	for i := 1.0; i <= steps && ctx.Err() == nil; i++ {
		p := a.pointAt(f.direct(leg, i/steps).eye())
		needs := min(ample, slack*max(from.room, to.room), slack*from.room+opening*p.at.Sub(from.at).Len(), slack*to.room+opening*p.at.Sub(to.at).Len())
		if p.room < needs || !a.joins(last, p) {
			return nil, nil
		}
		way, last = append(way, p.at), p
	}
	return way, ctx.Err()
}

// follow gives the flight legs along some ways, of which those that are nil are cuts.
func (f *Flight) follow(ctx context.Context, a *air, ways [][]mgl64.Vec3, detours []bool, retime bool) error {
	travels := func(way []mgl64.Vec3) bool { return way != nil && slices.Max(distances(way)) >= leastTravel }
	for first := 0; first < len(ways); first++ {
		end := first
		for end < len(ways) && travels(ways[end]) {
			end++
		}
		if end > first {
			smooth, err := a.relaxed(ctx, ways[first:end])
			if err != nil {
				return err
			}
			copy(ways[first:], smooth)
			first = end
		}
	}
	for i, way := range ways {
		l := leg{cut: true}
		if way == nil {
			f.Cuts = append(f.Cuts, i)
		} else {
			l = a.newLeg(f.compass, f.poses[i], f.poses[i+1], way, detours[i])
		}
		if f.legs = append(f.legs, l); retime {
			f.times[i+1] = f.times[i] + l.effort()
		}
	}
	return nil
}

// Notices tells of each cut, in a sentence.
func (f *Flight) Notices() (sentences []string) {
	for _, leg := range f.Cuts {
		sentences = append(sentences, fmt.Sprintf("no way through the air was found from %s to %s, so the flight cuts from one to the other; dig a passage, or add a camera on the way",
			named(f.Cameras[leg]), named(f.Cameras[leg+1])))
	}
	return sentences
}

// InRock reports whether an eye is inside something that a body cannot pass through.
func InRock(view world.View, eye [3]float64) bool {
	id := view.At(world.PosAt(eye))
	return id != world.Air && view.World.Materials.At(id).Collides()
}
