package brush

import (
	"context"
	"errors"
	"fmt"
	"math"

	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
	"karst/world/layers"
)

// TopLayer as [Target.Layer] is the layer that [world.World.StrokeLayer] picks or makes.
const TopLayer = -1

// A Target is where an edit goes. Edits read the finished world and write one
// layer, so they do not show where a layer above overrides it.
type Target struct {
	View   world.View // its Store may be nil
	Layer  int        // the index of a layer that takes strokes, or TopLayer
	Mirror Mirror
	Masks  Masks
}

// Mirror repeats an edit across planes. Masks and coats stay where they are.
type Mirror struct {
	Axes [3]bool
	// Centre is where the planes cross, rounded to halves of a voxel: 4 is between
	// voxels 3 and 4, and 4.5 is through the middle of voxel 4.
	Centre [3]float64
}

func (m Mirror) sum() (sum world.Pos) {
	for axis, c := range m.Centre {
		sum[axis] = int32(math.Round(2*min(max(c, -world.Limit), world.Limit))) - 1
	}
	return sum
}

// Images returns p and its reflections, for showing a cursor at each.
func (m Mirror) Images(p world.Pos) []world.Pos {
	all, sum := []world.Pos{p}, m.sum()
	for axis, on := range m.Axes {
		for _, q := range all {
			if q[axis] = sum[axis] - q[axis]; on && q[axis] != p[axis] {
				all = append(all, q)
			}
		}
	}
	return all
}

func (m Mirror) of(s world.Shape) world.Shape { return shape.Mirrored(s, m.Axes, m.sum()) }

// Progress is told the share of a call that is done, rising to 1. It is called
// from any goroutine, but from one at a time.
type Progress func(done float64)

// A canvas is the world that a gesture has made so far.
type canvas struct {
	target  Target // with the layer's true index
	running *world.World
	shows   bool // some finished voxel has changed
	changed world.Box
}

func newCanvas(t Target) (canvas, error) {
	w := t.View.World
	if w == nil {
		return canvas{}, errors.New("there is no world to edit")
	}
	if g := w.Globe(); g.Round() {
		t.Masks.Globe = g
	}
	if t.View.Store == nil {
		t.View = world.NewView(w)
	}
	switch {
	case math.IsNaN(t.Mirror.Centre[0] + t.Mirror.Centre[1] + t.Mirror.Centre[2]):
		return canvas{}, errors.New("the mirror's centre is not a number")
	case t.Layer == TopLayer:
		w, t.Layer = w.StrokeLayer()
	case t.Layer < 0 || t.Layer >= len(w.Layers):
		return canvas{}, fmt.Errorf("there is no layer %d: the world has %d", t.Layer, len(w.Layers))
	case w.Layers[t.Layer].Hidden:
		return canvas{}, fmt.Errorf("layer %q is hidden: show it, or choose another", w.Layers[t.Layer].Name)
	case w.Layers[t.Layer].Locked:
		return canvas{}, fmt.Errorf("layer %q %w", w.Layers[t.Layer].Name, layers.ErrLocked)
	case !w.Layers[t.Layer].TakesStrokes():
		return canvas{}, fmt.Errorf("layer %q is not a sculpt: bake it, or choose another", w.Layers[t.Layer].Name)
	}
	return canvas{target: t, running: w}, nil
}

func (d *canvas) world() *world.World {
	if !d.shows {
		return d.target.View.World
	}
	return d.running
}

func (d *canvas) changedBox() world.Box {
	if !d.shows {
		return world.Box{}
	}
	return d.changed
}

func (d *canvas) viewOf(w *world.World) world.View {
	return world.View{World: w, Store: d.target.View.Store}
}

// edit lets work make about so many sweeps, and keeps all of them or none. It
// reports whether the world to show is a new one.
func (d *canvas) edit(ctx context.Context, progress Progress, sweeps int, work func(*run)) (bool, error) {
	r := &run{canvas: *d, ctx: ctx, progress: progress, planned: max(sweeps, 1), limit: d.target.Masks.limit()}
	r.start, r.now = stencil.NewReader(d.target.View), stencil.NewReader(d.viewOf(d.running))
	if work(r); r.err == nil && !r.shows {
		r.shows = r.differsFrom(d.running)
	}
	if err := errors.Join(r.err, ctx.Err()); err != nil {
		return false, err
	}
	before := d.world()
	d.running, d.shows, d.changed = r.running, r.shows, r.changed
	if progress != nil {
		progress(1)
	}
	return d.world() != before, nil
}
