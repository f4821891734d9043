package merge

import (
	"iter"
	"math"
	"slices"

	"karst/world"
)

// A numbering gives the ids of one table of materials their ids in another. Those beyond its end stay as they are.
type numbering []world.MaterialID

func (n numbering) of(id world.MaterialID) world.MaterialID {
	if int(id) < len(n) {
		return n[id]
	}
	return id
}

// agrees reports whether two numberings do the same to every id that both have.
func (n numbering) agrees(other numbering) bool {
	both := min(len(n), len(other))
	return slices.Equal(n[:both], other[:both])
}

// keeps reports whether it changes no id.
func (n numbering) keeps() bool { return n.agrees(unchanged(len(n))) }

func unchanged(count int) numbering {
	n := make(numbering, count)
	for i := range n {
		n[i] = world.MaterialID(i)
	}
	return n
}

func (n numbering) chunk(c *world.Chunk) *world.Chunk {
	return c.Map(func(_ int, b *world.Brick) *world.Brick {
		if slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return n.of(id) != id }) {
			return b.Remap(n.of)
		}
		return b
	})
}

func (n numbering) patch(p world.Patch) world.Patch {
	return world.Patch{Carved: p.Carved, Solid: n.chunk(p.Solid), Painted: n.chunk(p.Painted)}
}

func (n numbering) sculpt(s world.Sculpt) world.Sculpt {
	if n.keeps() {
		return s
	}
	return eachPatch(s, n.patch)
}

// eachPatch returns a sculpt with every patch replaced. It shares those that stay the same.
func eachPatch(s world.Sculpt, replace func(world.Patch) world.Patch) world.Sculpt {
	next := s
	for chunk := range s.Chunks() {
		was := patchAt(s, chunk)
		if p := replace(was); p != was {
			next = next.With(chunk, p)
		}
	}
	return next
}

func (n numbering) spec(g world.Generator) world.GeneratorSpec {
	spec := g.Spec().Clone()
	for role, id := range spec.Materials {
		spec.Materials[role] = n.of(id)
	}
	return spec
}

// differing yields the chunks in which two sculpts differ, once each has its materials renumbered.
func differing(a world.Sculpt, na numbering, b world.Sculpt, nb numbering) iter.Seq[world.Pos] {
	if na.agrees(nb) || a.Empty() || b.Empty() {
		return b.DiffersFrom(a)
	}
	return func(yield func(world.Pos) bool) {
		all := chunkSet{}
		all.add(a.Chunks())
		all.add(b.Chunks())
		for chunk := range all {
			if !na.patch(patchAt(a, chunk)).Equal(nb.patch(patchAt(b, chunk))) && !yield(chunk) {
				return
			}
		}
	}
}

func isEmpty[T any](seq iter.Seq[T]) bool {
	for range seq {
		return false
	}
	return true
}

// matchMaterials returns for each material of a table the id that it has in a later version, or air if it is gone.
// A material may have been edited, and may have another id since a removal or a merge. One with a new name and a new look
// in an old one's place may be that or its successor: it is the same if stays, which may be nil, says so.
func matchMaterials(old, now world.Materials, stays func(world.MaterialID) bool) numbering {
	n, taken := make(numbering, len(old)), make([]bool, len(now))
	left := len(old) - 1
	pair := func(i, j int) { n[i], taken[j], left = world.MaterialID(j), true, left-1 }
	inPlace := func(alike func(a, b world.Material) bool) {
		for i := 1; i < min(len(old), len(now)) && left > 0; i++ {
			if n[i] == world.Air && !taken[i] && alike(old[i], now[i]) {
				pair(i, i)
			}
		}
	}
	shuffled := len(now) < len(old)
	anywhere := func(key func(world.Material) world.Material) {
		free := map[world.Material][]int{}
		for j := 1; j < len(now) && left > 0; j++ {
			if !taken[j] {
				free[key(now[j])] = append(free[key(now[j])], j)
			}
		}
		delete(free, world.Material{})
		for i := 1; i < len(old) && left > 0; i++ {
			if k := key(old[i]); n[i] == world.Air && len(free[k]) > 0 {
				pair(i, free[k][0])
				free[k], shuffled = free[k][1:], true
			}
		}
	}
	inPlace(func(a, b world.Material) bool { return a == b })
	anywhere(func(m world.Material) world.Material { return m })
	inPlace(func(a, b world.Material) bool { return a.Name == b.Name && a.Name != "" && a.Current == b.Current })
	anywhere(func(m world.Material) world.Material { return world.Material{Name: m.Name, Current: m.Current} })
	inPlace(func(a, b world.Material) bool {
		return a.Appearance() == b.Appearance() || !shuffled && a.Current == b.Current && a.Name == b.Name
	})
	for i := 1; i < min(len(old), len(now)) && stays != nil; i++ {
		if n[i] == world.Air && !taken[i] && stays(world.MaterialID(i)) {
			pair(i, i)
		}
	}
	return n
}

// staysIn returns a test of whether a later world has an id where an earlier one had it: in a generator's role, or in some voxel of a layer.
func staysIn(old, now *world.World) func(world.MaterialID) bool {
	return func(id world.MaterialID) bool {
		return slices.ContainsFunc(old.Layers, func(l world.Layer) bool {
			i := now.LayerIndex(l.ID)
			return i >= 0 && bothHave(l, now.Layers[i], id)
		})
	}
}

func bothHave(a, b world.Layer, id world.MaterialID) bool {
	if a.Generator != nil && b.Generator != nil {
		others := b.Generator.Spec().Materials
		for role, own := range a.Generator.Spec().Materials {
			if own == id && others[role] == id {
				return true
			}
		}
	}
	for chunk := range a.Sculpt.Chunks() {
		p := patchAt(a.Sculpt, chunk)
		for grid, c := range []*world.Chunk{p.Solid, p.Painted} {
			for i, brick := range c.Bricks {
				if !slices.Contains(brick.Palette(), id) {
					continue
				}
				later := cellsAt(patchAt(b.Sculpt, chunk), i)
				kept := minus(*brick.Solid(), differ(brick, []*world.Brick{later.solid, later.painted}[grid]))
				if slices.Contains(brick.Within(&kept).Palette(), id) {
					return true
				}
			}
		}
	}
	return false
}

// comparableIDs returns a numbering of one world's materials in another's, in which those that the other lacks have ids beyond its table.
func comparableIDs(a, b *world.World) numbering {
	// Two copies that each painted one place with a material of their own also have its id there, so only a generator is proof.
	generators := func(w *world.World) *world.World {
		return w.WithLayers(slices.DeleteFunc(slices.Clone(w.Layers), func(l world.Layer) bool { return l.Generator == nil }))
	}
	n := matchMaterials(a.Materials, b.Materials, staysIn(generators(a), generators(b)))
	spare := max(len(a.Materials), len(b.Materials))
	for i := 1; i < len(n); i++ {
		if n[i] == world.Air && i >= len(b.Materials) {
			n[i] = world.MaterialID(i)
		} else if n[i] == world.Air {
			n[i], spare = world.MaterialID(min(spare, math.MaxUint16)), spare+1
		}
	}
	return n
}
