package procgen

import (
	"math"
	"slices"

	"karst/procgen/internal/limestone"
	"karst/world"
)

// Reposed returns a spec in another pose. A box that has an end on every side goes along, so that it shows
// the same part; it stays upright, and turns by the nearest quarter. Any other is a level in the world, and stays.
func Reposed(spec world.GeneratorSpec, to world.GeneratorPose) world.GeneratorSpec {
	from, box := spec.Pose, spec.Within
	to.Turn = (to.Turn%360 + 360) % 360
	if spec.Pose = to; box.Empty() || box.Endless() {
		return spec
	}
	size := box.Size()
	var middle [3]float64
	for axis := range middle {
		middle[axis] = float64(box.Min[axis]) + float64(size[axis])/2
	}
	if quarters := (to.Turn+45)/90 - (from.Turn+45)/90; quarters&1 != 0 {
		size[0], size[1] = size[1], size[0]
	}
	for axis, c := range to.Forth(from.Back(middle)) {
		box.Min[axis] = int32(min(max(math.Round(c-float64(size[axis])/2), -world.Limit), float64(world.Limit-size[axis])))
	}
	spec.Within = world.Box{Min: box.Min, Max: box.Min.Add(size)}
	return spec
}

// Cameras returns the views of a generator's template, as it is now and in its pose. The first is the opening view.
func Cameras(g world.Generator) []world.Camera {
	own, builtIn := g.(*generator)
	if !builtIn {
		return nil
	}
	i := slices.IndexFunc(blueprints, func(b blueprint) bool { return b.generator != nil && b.generator.Name == own.spec.Name })
	if i < 0 || own.kind != blueprints[i].generator {
		return nil
	}
	return own.spec.Pose.ForthCameras(blueprints[i].cameras(own.source))
}

// AppendMists implements [world.Misty], in the generator's pose and box.
func (g *generator) AppendMists(to []world.Mist, eye world.Pos) (_ []world.Mist, misty bool) {
	own, has := g.source.(caves[*limestone.Generator])
	if !has || g.mode == world.Carve {
		return to, false
	}
	kept := len(to)
	to, misty = own.of.AppendMists(to, g.spec.Pose.BackVoxel(eye))
	for _, m := range to[kept:] {
		if m.At = g.spec.Pose.ForthVoxel(m.At); g.within.Contains(m.At) {
			to[kept], kept = m, kept+1
		}
	}
	return to[:kept], misty
}

// HomeOf returns the region that a generator's template opens on, as it is now and in its pose.
func HomeOf(g world.Generator) world.Box {
	spec := g.Spec()
	home := Home(spec.Name)
	if own, builtIn := g.(*generator); builtIn {
		home = homeOf(own.source, home)
	}
	return spec.Pose.ForthBox(home)
}

// Surveys reports whether a generator knows the network of its caves.
func Surveys(g world.Generator) bool { return surveyorOf(g) != nil }

func surveyorOf(g world.Generator) Surveyor {
	if own, builtIn := g.(*generator); builtIn {
		s, _ := own.source.(Surveyor)
		return s
	}
	return nil
}

// NetworkOf returns the caves of a generator that start in a box of the world or, if it has none there, in its own home region.
// The stations are in the world. Some may lie outside the generator's box.
func NetworkOf(g world.Generator, from world.Box) Network {
	s := surveyorOf(g)
	if s == nil {
		return Network{}
	}
	spec := g.Spec()
	n := s.Network(spec.Pose.BackBox(from))
	if len(n.Stations) == 0 {
		n = s.Network(Home(spec.Name))
	}
	n.Stations = slices.Clone(n.Stations)
	for i := range n.Stations {
		n.Stations[i].At = spec.Pose.ForthVoxel(n.Stations[i].At)
	}
	return n
}
