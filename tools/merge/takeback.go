package merge

import (
	"cmp"
	"context"
	"slices"

	"karst/internal/parallel"
	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// handed is a region as it was handed over and as it has come back. Its layers are not the project's, so all but those of
// objects merge by what they show.
type handed struct {
	name      string
	old, back *scene.Document
}

// takeBack is [Import] for a region of the same project. One that has not been edited, and that the project has
// never shown as it is, can only be meant as the work of another copy. That replaces what is there.
func (a Arrival) takeBack(ctx context.Context, into *scene.Document, progress func(float64)) (d *scene.Document, replaced bool, err error) {
	old := a.Handover.Base
	if d, err = mergeRegion(ctx, into, old, a.Document, a.Name, progress); err != nil || !d.Same(into) {
		return d, false, err
	}
	region := regionOf(a.Handover)
	if a.edited() || vast(region.Bounds()) || a.onceShown(ctx, region) {
		return into, false, ctx.Err()
	}
	now, err := HandOver(ctx, into, region, old.World.Layers[0].Name, func(w *world.World) (world.Sculpt, error) {
		chunks := slices.Collect(region.Bounds().Coarsen(world.ChunkShift).Positions)
		patches := make([]world.Patch, len(chunks))
		parallel.Each(ctx, len(chunks), nil, func(n int) { patches[n].Solid = seenIn(w, region, chunks[n]) })
		return sculptOf(chunks, patches), ctx.Err()
	})
	if err != nil {
		return nil, false, err
	}
	// The project keeps its settings, and the objects that the other copy never had.
	old = &scene.Document{World: now.Handover.Base.World, Objects: now.Objects, Settings: a.Settings}
	for o := range now.Objects.All() {
		if a.Objects.Get(o.ID) == nil {
			old.Objects = old.Objects.Dissolved(o.ID)
		}
	}
	d, err = mergeRegion(ctx, into, old, a.Document, a.Name, progress)
	return d, err == nil && !d.Same(into), err
}

// edited reports whether a region's own voxels have changed since it was handed over.
func (a Arrival) edited() bool {
	plain := func(w *world.World) []world.Layer {
		return slices.DeleteFunc(slices.Clone(w.Layers), func(l world.Layer) bool { return l.Holds != "" || l.Name == standingWater })
	}
	old := a.Handover.Base
	return len(old.World.Layers) == 0 || !slices.EqualFunc(plain(old.World), plain(a.World), func(p, q world.Layer) bool { return p.Sculpt.Equal(q.Sculpt) })
}

// seenIn returns the voxels that a world shows in one chunk of a region, without the running water.
func seenIn(w *world.World, region world.Shape, chunk world.Pos) *world.Chunk {
	return newReader(chunk).seen(w.WithoutWater().Layers).Map(func(i int, b *world.Brick) *world.Brick { return b.Within(new(maskOf(region, chunk, i))) })
}

// onceShown reports whether some step of the history had the region's voxels as they arrive. It goes by a few chunks in which the last does not.
func (a Arrival) onceShown(ctx context.Context, region world.Shape) bool {
	if len(a.History) == 0 {
		return true
	}
	own := a.World.WithLayers(slices.DeleteFunc(slices.Clone(a.World.Layers), func(l world.Layer) bool { return l.Name == standingWater }))
	differs := func(w *world.World, chunk world.Pos) bool {
		return !comparableIDs(own, w).chunk(seenIn(own, region, chunk)).Equal(seenIn(w, region, chunk))
	}
	var telling []world.Pos
	for chunk := range region.Bounds().Coarsen(world.ChunkShift).Positions {
		if ctx.Err() == nil && len(telling) < sampled && differs(a.History[len(a.History)-1].World, chunk) {
			telling = append(telling, chunk)
		}
	}
	tried := new(world.World)
	for _, step := range slices.Backward(a.History) {
		changed, everywhere := step.World.ChangedSince(tried)
		for chunk := range changed {
			everywhere = everywhere || slices.Contains(telling, chunk)
		}
		if tried = step.World; (everywhere || telling == nil) && !slices.ContainsFunc(telling, func(chunk world.Pos) bool { return ctx.Err() == nil && differs(tried, chunk) }) {
			return true
		}
	}
	return false
}

func regionOf(h *scene.Handover) world.Shape {
	if h.Shape.Empty() {
		return h.Box
	}
	return solids{h.Shape, h.Box}
}

// solids is the shape of a sculpt's solid voxels, which are all in a box.
type solids struct {
	sculpt world.Sculpt
	box    world.Box
}

func (s solids) Bounds() world.Box                 { return s.box }
func (s solids) Covers(b world.Box) world.Coverage { return min(s.box.Covers(b), world.Some) }

func (s solids) Mask(corner world.Pos) world.Mask {
	return *s.sculpt.Patch(world.ChunkAt(corner, 0)).Solid.Brick(world.BrickIndex(corner)).Solid()
}

// mergeRegion returns into with what has changed between two versions of a region. The earlier one is not stamped.
func mergeRegion(ctx context.Context, into, unstamped, back *scene.Document, name string, progress func(float64)) (*scene.Document, error) {
	old := *unstamped
	old.World = old.World.WithLayers(slices.Clone(old.World.Layers))
	for i, l := range old.World.Layers {
		if l.Holds != "" {
			stamped, err := old.StampedSince(ctx, nil, []world.Layer{l})
			if err != nil {
				return nil, err
			}
			old.World.Layers[i].Sculpt = stamped[0]
		}
	}
	// A layer that was handed over and has been hidden was only in the way.
	w := layers.EndSolo(back.World)
	w = w.WithLayers(slices.DeleteFunc(w.WithoutWater().Layers, func(l world.Layer) bool { return l.Name == standingWater }))
	w.Home = old.World.Home
	for _, j := range matchLayers(&old, &scene.Document{World: w, Objects: back.Objects}) {
		if j != none {
			w.Layers[j].Hidden = false
		}
	}
	h := &handed{name: name}
	var errs [2]error
	h.old, errs[0] = old.AtFrame(ctx, into.Objects.Frame())
	h.back, errs[1] = (&scene.Document{World: w, Objects: back.Objects, Settings: back.Settings}).AtFrame(ctx, into.Objects.Frame())
	if err := cmp.Or(errs[0], errs[1], w.Err(), into.World.Err()); err != nil {
		return nil, err
	}
	h.back = withoutWater(h.back)
	bare := func(d *scene.Document) *scene.Document {
		shows := func(l world.Layer) bool { return l.Holds == "" && !l.Hidden }
		return &scene.Document{World: d.World.WithLayers(slices.DeleteFunc(slices.Clone(d.World.Layers), shows)), Objects: d.Objects, Settings: d.Settings}
	}
	return (&merger{ctx: ctx, handed: h}).merge([versions]*scene.Document{bare(h.old), into, bare(h.back)}, progress)
}

// takeVoxels returns the world, which has the region's objects, with a layer on top for what else has changed there.
func (m *merger) takeVoxels(w *world.World, progress func(float64)) (*world.World, error) {
	h, own := m.handed, m.of[ours].World.WithoutWater().Layers
	chunks, _ := compare(h.old, h.back).chunks(world.Box{})
	patches, disputes := make([]world.Patch, len(chunks)), make([][]dispute, len(chunks))
	parallel.Each(m.ctx, len(chunks), progress, func(n int) {
		r := newReader(chunks[n])
		old, back := m.of[base].ids.chunk(r.seen(h.old.World.Layers)), m.of[theirs].ids.chunk(r.seen(h.back.World.Layers))
		if old.Equal(back) {
			return
		}
		mine := r.seen(own)
		patches[n] = eachBrick(world.Patch{}, func(i int, _ cells) cells {
			b, o, t := old.Brick(i), mine.Brick(i), back.Brick(i)
			changed := differ(b, t)
			clashing := and(and(changed, differ(b, o)), differ(o, t))
			if !clashing.Empty() {
				d := seenDispute([versions]*world.Brick{b, o, t}, clashing)
				d.chunk, d.brick = chunks[n], i
				disputes[n] = append(disputes[n], d)
			}
			return opaque(spliced(t, clashing, o), changed)
		})
	})
	m.voxelsClashed(slices.Concat(disputes...))
	with := w.Push(world.Layer{Name: h.name})
	next, err := showing(m.ctx, with, sculptOf(chunks, patches))
	if next == with {
		return w, err
	}
	return next, err
}
