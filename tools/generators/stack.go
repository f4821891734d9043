package generators

import (
	"context"
	"errors"
	"math"
	"slices"

	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/world"
)

// Heights in voxels.
const (
	// seam is how far land and caves overlap. The land's underside wanders within it, so that a cave which it cuts has no flat roof.
	seam = 32
	// cover is the rock between the seam and the land's lowest air. It leaves room for the beds of rivers and lakes.
	cover = 64
	// tallestChamber is the room that is left over a pinned one.
	tallestChamber = 192
)

// ErrNoStack is why a layer cannot be stacked.
var ErrNoStack = errors.New("stacking takes two endless, flat generators that show: one of land under a sky, such as terrain, and one of rock, such as cavern")

// whole returns a layer's generator with no box, as the only layer of a world. It is nil unless the layer shows and is endless and flat.
func whole(l world.Layer) *world.World {
	g, ok := l.Generator.(procgen.Generator)
	if !ok || l.Hidden || l.Err() != nil || !l.Endless() || Round(g) {
		return nil
	}
	spec := g.Spec()
	spec.Within, spec.Mode = world.Box{}, world.Merge
	g, err := g.With(spec)
	if err != nil {
		return nil
	}
	return world.New().Push(world.Layer{Generator: g})
}

// partners reports whether a layer is land, and returns the layers of the other sort.
func partners(w *world.World, id world.LayerID) (land bool, others []world.Layer) {
	i := w.LayerIndex(id)
	if i < 0 || !slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return l.ID != id && l.Endless() }) {
		return false, nil
	}
	own := whole(w.Layers[i])
	if own == nil {
		return false, nil
	}
	land = own.Outdoors()
	for _, l := range w.Layers {
		if other := whole(l); other != nil && other.Outdoors() != land {
			others = append(others, l)
		}
	}
	return land, others
}

// CanStack reports whether [Stack] has anything to put a layer over or under.
func CanStack(w *world.World, id world.LayerID) bool {
	_, others := partners(w, id)
	return len(others) > 0
}

// Stack moves a layer of land up until it lies over the caves, or a layer of caves down until they lie under the land. The others stay
// where they are. Each is held to its side of a level, the home region takes in both, and a look that has no daylight gains it.
// With an error it returns d.
func Stack(ctx context.Context, d *scene.Document, id world.LayerID, folders script.Folders) (*scene.Document, error) {
	land, others := partners(d.World, id)
	if len(others) == 0 {
		return d, ErrNoStack
	}
	own := d.World.Layers[d.World.LayerIndex(id)]
	lands, caves := others, []world.Layer{own}
	if land {
		lands, caves = caves, lands
	}
	floor, roof := int32(math.MaxInt32), int32(math.MinInt32)
	for _, l := range lands {
		floor = min(floor, lowestAir(whole(l), d.World.Home)-cover-seam)
	}
	for _, l := range caves {
		roof = max(roof, roofOf(d.World, l, land))
	}
	level, rise := floor, floor-roof
	if land {
		level, rise = roof, roof-floor
	}
	next, home := d, d.World.Home
	for _, l := range append(others, own) {
		spec := l.Generator.Spec()
		if spec.Mode = world.Merge; l.ID == id {
			spec.Pose.Move[2] += rise
			home = home.Union(spec.Pose.ForthBox(procgen.Home(spec.Name)))
		}
		if spec.Within, spec.Soft = world.Below(level+seam), 0; (l.ID == id) == land {
			spec.Within, spec.Soft = world.Above(level), seam
		}
		var err error
		if next, err = Set(ctx, next, l.ID, spec, folders); err != nil {
			return d, err
		}
	}
	w := *next.World
	w.Home = home
	return next.WithWorld(&w).WithSettings(func(s *scene.Settings) {
		if land && s.Look.Sun.Strength == 0 && s.Look.Sky.Strength == 0 {
			s.Look.Sun.Strength, s.Look.Sky.Strength = 1, 1
		}
	}), nil
}

// roofOf returns the height up to which a layer of caves is kept: its home region and its pinned chambers, or all that it had if it has been stacked before.
// withEdits keeps the rock about what the user has made too.
func roofOf(w *world.World, l world.Layer, withEdits bool) int32 {
	spec := l.Generator.Spec()
	if spec.Within == world.Below(spec.Within.Max[2]) && withEdits {
		return spec.Within.Max[2] - seam
	}
	roof := procgen.Home(spec.Name).Max[2] + spec.Pose.Move[2]
	for _, pin := range spec.Pins {
		if pin.Kind == world.PinChamber {
			roof = max(roof, spec.Pose.ForthVoxel(pin.At)[2]+tallestChamber)
		}
	}
	if made := w.Made(); withEdits && !made.Empty() {
		roof = max(roof, made.Max[2])
	}
	return roof
}

// lowestAir returns a height under all the air of some land, for 200 m about a box. It is a whole number of coarse cells
// from the land's own origin, so a move to it keeps the far levels of detail as they are.
func lowestAir(land *world.World, about world.Box) int32 {
	const level, wide, deep = 4, 2048, 2048 // the last two in voxels
	g := land.Layers[0].Generator
	spec := g.Spec()
	middle := world.Pos{(about.Min[0] + about.Max[0]) / 2, (about.Min[1] + about.Max[1]) / 2, spec.Pose.Move[2]}
	reach := world.Pos{wide, wide, deep}
	// Coarse levels leave out the land's own caves, which its home region takes in.
	lowest := procgen.Home(spec.Name).Min[2] + spec.Pose.Move[2] + cover
	for at := range (world.Box{Min: middle.Sub(reach), Max: middle.Add(reach)}).Coarsen(world.ChunkShift + level).Positions {
		key := world.ChunkKey{Level: level, Pos: at}
		if key.Corner()[2] >= lowest {
			break
		}
		solid := g.Generate(key).Solid
		for i := range world.ChunkBricks {
			air := world.FullMask
			if air.AndNot(solid.Brick(i).Solid()); !air.Empty() {
				lowest = min(lowest, key.Corner()[2]+(world.BrickCorner(i)[2]+air.Bounds().Min[2]-1)<<level)
			}
		}
	}
	for _, s := range procgen.NetworkOf(g, about).Stations {
		lowest = min(lowest, s.At[2]-int32(s.Down))
	}
	return spec.Pose.Move[2] + (lowest-spec.Pose.Move[2])&^(1<<level-1)
}
