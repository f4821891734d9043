package merge

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"sync"

	"karst/internal/parallel"
	"karst/scene"
	"karst/world"
)

// A Difference is what turns one document into another.
type Difference struct {
	// Counts are of the worlds as they are seen, generators included. A voxel whose material was only edited is not repainted.
	Counts
	Places  []Place // the largest first
	Changes []Change
	// Voxels has each changed voxel as a solid one whose material is its [Class]. Like any sculpt it has coarser levels.
	Voxels world.Sculpt
	// Within is empty unless a generator differs that is endless or vast. Its voxels were then compared only there.
	Within world.Box

	of    *comparison
	spots spots
}

// Empty reports whether the documents are the same.
func (d *Difference) Empty() bool { return d.Total() == 0 && len(d.Changes) == 0 }

// Chunks yields the level-0 chunks that overlap a box and have changed voxels. Their materials are classes.
func (d *Difference) Chunks(box world.Box) iter.Seq2[world.ChunkKey, *world.Chunk] {
	return func(yield func(world.ChunkKey, *world.Chunk) bool) {
		for key := range (world.View{World: &world.World{Layers: []world.Layer{{Sculpt: d.Voxels}}}}).Keys(box, 0) {
			if !yield(key, d.Voxels.Patch(key).Solid) {
				return
			}
		}
	}
}

// In yields the changed voxels of a box.
func (d *Difference) In(box world.Box) iter.Seq2[world.Pos, Class] {
	return func(yield func(world.Pos, Class) bool) {
		for key, c := range d.Chunks(box) {
			for i, b := range c.Bricks {
				corner := brickCorner(key.Pos, i)
				m := and(box.Mask(corner), *b.Solid())
				for p := range m.Positions {
					if !yield(corner.Add(p), b.At(p)) {
						return
					}
				}
			}
		}
	}
}

// Diff compares two documents, which need not be related, at the frame that the first stands at.
// It takes the current variant of each: see [DiffVariants].
func Diff(ctx context.Context, a, b *scene.Document, progress func(done float64)) (*Difference, error) {
	return (*Difference)(nil).Again(ctx, a, b, progress)
}

// Again is [Diff] for documents that may be those of an earlier difference, which may be nil. If only
// the second has been edited since, it looks only at the chunks of those edits.
func (d *Difference) Again(ctx context.Context, a, b *scene.Document, progress func(done float64)) (*Difference, error) {
	b, err := b.AtFrame(ctx, a.Objects.Frame())
	if err = cmp.Or(err, a.World.Err(), b.World.Err()); err != nil {
		return nil, err
	}
	c := compare(a, b)
	d, chunks := d.carriedTo(c)
	found := d.spots
	var mu sync.Mutex
	parallel.Each(ctx, len(chunks), progress, func(n int) {
		was, is := c.seen(chunks[n])
		own := spots{}
		var classes world.Builder
		for i := range world.ChunkBricks {
			brick, counts := classify(was.Brick(i), is.Brick(i), world.FullMask)
			classes.Set(i, brick)
			own.add(brickCorner(chunks[n], i), *brick.Solid(), counts)
		}
		mu.Lock()
		defer mu.Unlock()
		maps.Copy(found, own)
		d.Voxels = d.Voxels.With(chunks[n], world.Patch{Solid: classes.Chunk()})
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	d.Places, _ = found.places()
	slices.SortStableFunc(d.Places, func(p, q Place) int { return cmp.Compare(q.Total(), p.Total()) })
	for _, p := range d.Places {
		d.Counts = d.plus(p.Counts)
	}
	d.Changes = c.changes(d.Total() > 0)
	return d, nil
}

// carriedTo returns a new difference with the voxels that still hold for a comparison, and the chunks that are left to be compared.
func (d *Difference) carriedTo(c *comparison) (next *Difference, chunks []world.Pos) {
	next = &Difference{of: c, spots: spots{}}
	chunks, next.Within = c.chunks(world.Box{})
	if d == nil || d.of.a.World != c.a.World || d.Within != next.Within || !slices.Equal(d.of.ids, c.ids) {
		return next, chunks
	}
	changed, everywhere := c.b.World.ChangedSince(d.of.b.World)
	if everywhere {
		return next, chunks
	}
	edited := chunkSet{}
	edited.add(changed)
	next.Voxels, next.spots = d.Voxels, maps.Clone(d.spots)
	for chunk := range edited {
		next.Voxels = next.Voxels.With(chunk, world.Patch{})
		for spot := range (world.ChunkKey{Pos: chunk}).Box().Coarsen(spotShift).Positions {
			delete(next.spots, spot)
		}
	}
	return next, slices.DeleteFunc(chunks, func(chunk world.Pos) bool { return !edited[chunk] })
}

// A comparison is two documents, and which of their materials and layers are the same ones.
type comparison struct {
	a, b   *scene.Document
	ids    numbering     // a's materials in b
	own    numbering     // b's in b
	layers []int         // a's in b
	stack  []world.Layer // b's layers, with a's generators where those are equal
}

func compare(a, b *scene.Document) *comparison {
	c := &comparison{a, b, comparableIDs(a.World, b.World), unchanged(len(b.World.Materials)), matchLayers(a, b), slices.Clone(b.World.Layers)}
	for i, j := range c.layers {
		if g := a.World.Layers[i].Generator; j != none && g != nil && c.stack[j].Generator != nil && sameVoxels(g, nil, c.stack[j].Generator) {
			c.stack[j].Generator = g
		}
	}
	return c
}

// sameVoxels reports whether a generator whose materials are renumbered makes what another does.
func sameVoxels(a world.Generator, ids numbering, b world.Generator) bool {
	return a == b && ids.keeps() || ids.spec(a).Fingerprint() == b.Spec().Fingerprint()
}

// seen returns a chunk of each world, both in the materials of the second.
func (c *comparison) seen(chunk world.Pos) (was, is *world.Chunk) {
	r := newReader(chunk)
	return c.ids.chunk(r.seen(c.a.World.Layers)), r.seen(c.stack)
}

// mostGenerated is how many chunks of a changed generator are compared: a cube 2,048 voxels wide.
const mostGenerated = 1 << 15

// chunks returns those of a box that may look different. With an empty box it returns all, and the box that generators were held to, if they were.
func (c *comparison) chunks(only world.Box) (_ []world.Pos, within world.Box) {
	shown := slices.Clone(c.layers)
	for i, j := range shown {
		if j != none && (c.a.World.Layers[i].Hidden || c.stack[j].Hidden) {
			shown[i] = none
		}
	}
	all, paired := chunkSet{}, make([]bool, len(c.stack))
	var alone []world.Layer
	for i, inOrder := range rising(shown) {
		was := c.a.World.Layers[i]
		if inOrder {
			is := c.stack[shown[i]]
			if was.Generator == nil && is.Generator == nil {
				all.add(differing(was.Sculpt, c.ids, is.Sculpt, c.own))
				paired[shown[i]] = true
			} else if was.Generator != nil && is.Generator != nil {
				paired[shown[i]] = sameVoxels(was.Generator, c.ids, is.Generator)
			}
		}
		if !was.Hidden && (!inOrder || !paired[shown[i]]) {
			alone = append(alone, was)
		}
	}
	for j, is := range c.stack {
		if !is.Hidden && !paired[j] {
			alone = append(alone, is)
		}
	}
	for _, l := range alone {
		box := cmp.Or(only, world.Everywhere)
		if only.Empty() && l.Generator != nil && (l.Endless() || exceeds(l, box)) {
			box = c.region(l)
			within = within.Union(box)
		}
		all.addLayer(l, box)
	}
	maps.DeleteFunc(all, func(chunk world.Pos, _ bool) bool {
		return !only.Empty() && !only.Overlaps(world.ChunkKey{Pos: chunk}.Box())
	})
	return all.sorted(), within
}

// exceeds reports whether a generator may touch more of a box than is ever compared.
func exceeds(l world.Layer, box world.Box) bool {
	l.Hidden = false
	return world.View{World: &world.World{Layers: []world.Layer{l}}}.Exceeds(box, mostGenerated)
}

// region returns where a generator with no end in sight is compared: in all that an export would take or else about the home region.
func (c *comparison) region(l world.Layer) world.Box {
	a, b := c.a.World, c.b.World
	home := a.Home.Union(b.Home)
	if box := home.Union(a.Whole()).Union(b.Whole()); !exceeds(l, box) {
		return box
	}
	for exceeds(l, home) {
		quarter := home.Size().Shr(2)
		home = world.Box{Min: home.Min.Add(quarter), Max: home.Max.Sub(quarter)}
	}
	return home
}
