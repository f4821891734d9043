// Package generators is what a user does to generator layers: add one, change its spec, and lay land over caves.
package generators

import (
	"cmp"
	"context"
	"fmt"

	"karst/procgen"
	"karst/procgen/script"
	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// Add puts a generator over the others and under the hand edits. table has its materials.
func Add(d *scene.Document, g procgen.Generator, table world.Materials) (*scene.Document, world.LayerID) {
	at := 0
	for i, l := range d.World.Layers {
		if l.Generator != nil {
			at = i + 1
		}
	}
	w, id := layers.Insert(d.World.WithMaterials(table), 0, world.Layer{Name: g.Info().Title, Generator: g})
	w, _ = layers.Move(w, id, at) // it has just been made
	if w.Home.Empty() || Round(g) && g.Spec().Within.Empty() {
		w.Home = procgen.HomeOf(g)
	}
	return d.WithWorld(w), id
}

// Set gives a layer's generator another spec. With an error it returns d. A script may bring
// materials and objects, and only it can be cancelled; folders are where it finds a file that the spec lacks.
// When a planet's ground changes, the home region, the cameras and the spawns go with it.
func Set(ctx context.Context, d *scene.Document, id world.LayerID, spec world.GeneratorSpec, folders script.Folders) (*scene.Document, error) {
	i, err := layers.Unlocked(d.World, id)
	if err != nil {
		return d, err
	}
	l := d.World.Layers[i]
	switch from := l.Generator.(type) {
	case *script.Generator:
		g, err := from.Remake(ctx, spec, folders)
		if err != nil {
			return d, err
		}
		return g.Replace(ctx, d, id)
	case procgen.Generator:
		if l.Generator, err = from.With(spec); err != nil {
			return d, err
		}
	default:
		return d, fmt.Errorf("the layer %q is not a generator", l.Name)
	}
	w := d.World.WithLayer(i, l)
	if w.Endless() && w.Home.Empty() {
		w.Home = procgen.HomeOf(l.Generator)
	}
	if was := d.World.Layers[i].Generator; procgen.Reshaped(globeOf(was), globeOf(l.Generator)) && (!w.Globe().Round() || w.Globe() == globeOf(l.Generator)) {
		return followGround(ctx, d, w, was, l.Generator)
	}
	return d.WithWorld(w), nil
}

// Fresh returns a new generator of a kind with the first seed, and the world's table with its materials. It is held in a box, if that is not
// empty. Otherwise it is endless, unless it would swamp another generator: then stack says whether [Stack] can find it room,
// and if not it is held in its home region. A planet's ground is far from its origin, so one that joins a world, or what joins one, is moved to meet it.
func Fresh(w *world.World, info procgen.Info, box world.Box) (g procgen.Generator, table world.Materials, stack bool, err error) {
	spec, table, err := info.Spec(1, w.Materials)
	if err != nil {
		return nil, nil, false, err
	}
	spec.Within = box
	if g, err = procgen.New(spec); err != nil {
		return nil, nil, false, err
	}
	if meets := cmp.Or(box, w.Region()); !meets.Empty() && (Round(g) || w.Globe().Round()) {
		spec.Pose.Move = site(meets, w.Globe()).Sub(site(procgen.HomeOf(g), globeOf(g)))
		if g, err = g.With(spec); err != nil {
			return nil, nil, false, err
		}
	}
	if !box.Empty() || !w.Generated() {
		return g, table, false, nil
	}
	if with := w.Push(world.Layer{Generator: g}); CanStack(with, with.Layers[len(w.Layers)].ID) {
		return g, table, true, nil
	}
	spec.Within = procgen.HomeOf(g)
	g, err = g.With(spec)
	return g, table, false, err
}
