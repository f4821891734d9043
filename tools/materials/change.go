package materials

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"karst/scene"
	"karst/world"
)

// Reorder puts one swatch in the place of another, and those between make way. No voxel changes.
func Reorder(p scene.Palette, table world.Materials, moved, onto world.MaterialID) scene.Palette {
	order := p.Swatches(table)
	if from, to := slices.Index(order, moved), slices.Index(order, onto); from >= 0 && to >= 0 && from != to {
		p.Order = slices.Insert(slices.Delete(order, from, from+1), to, moved)
	}
	return p
}

// NameRow names a row of the palette, from 0.
func NameRow(p scene.Palette, row int, name string) scene.Palette {
	notes := make([]string, max(len(p.Notes), row+1))
	copy(notes, p.Notes)
	notes[row], p.Notes = name, notes
	return p
}

// Remake returns the generator of a spec.
type Remake func(world.GeneratorSpec) (world.Generator, error)

// A Renumbering has each material's new id, by its old one.
type Renumbering []world.MaterialID

// Of returns the new id of a material. That of an unused one which is gone is air.
func (r Renumbering) Of(id world.MaterialID) world.MaterialID {
	if int(id) < len(r) {
		return r[id]
	}
	return id
}

// Back returns the renumbering that undoes r, given the tables before and after it. Of two that were merged, it gives the one that stayed.
func (r Renumbering) Back(before, after world.Materials) Renumbering {
	back := make(Renumbering, len(after))
	for old, id := range r {
		if id != world.Air && before[old] == after[id] && back[id] != id {
			back[id] = world.MaterialID(old)
		}
	}
	return back
}

// Merge gives all that is of one material another, locked or not, and removes the first.
func Merge(ctx context.Context, d *scene.Document, gone, into world.MaterialID, remake Remake) (*scene.Document, Renumbering, error) {
	if gone == into || min(gone, into) == world.Air || int(max(gone, into)) >= len(d.World.Materials) {
		return d, nil, errors.New("merging takes two different materials")
	}
	return remove(ctx, d, map[world.MaterialID]world.MaterialID{gone: into}, remake)
}

// RemoveUnused removes the materials that nothing needs. If none is in use, the first stays, for the brush.
func RemoveUnused(ctx context.Context, d *scene.Document, known Usage, remake Remake) (*scene.Document, Renumbering, error) {
	usage, err := known.Of(ctx, d)
	if err != nil {
		return d, nil, err
	}
	gone := map[world.MaterialID]world.MaterialID{}
	for id := len(d.World.Materials) - 1; id > 0; id-- {
		if !usage.Has(world.MaterialID(id)) && len(gone) < len(d.World.Materials)-2 {
			gone[world.MaterialID(id)] = world.Air
		}
	}
	if len(gone) == 0 {
		return d, nil, nil
	}
	return remove(ctx, d, gone, remake)
}

// Remove takes away some materials that nothing needs.
func Remove(ctx context.Context, d *scene.Document, unused []world.MaterialID, remake Remake) (*scene.Document, Renumbering, error) {
	gone := map[world.MaterialID]world.MaterialID{}
	for _, id := range unused {
		gone[id] = world.Air
	}
	return remove(ctx, d, gone, remake)
}

// remove takes materials away, each in favour of another. The last ones take the ids that fall free, so that few voxels change.
func remove(ctx context.Context, d *scene.Document, gone map[world.MaterialID]world.MaterialID, remake Remake) (*scene.Document, Renumbering, error) {
	old := d.World.Materials
	table, to, free := slices.Clone(old[:len(old)-len(gone)]), make(Renumbering, len(old)), world.Air
	isGone := func(id world.MaterialID) bool { _, is := gone[id]; return is }
	for i := range old {
		if to[i] = world.MaterialID(i); i >= len(table) && !isGone(to[i]) {
			for free++; !isGone(free); {
				free++
			}
			to[i], table[free] = free, old[i]
		}
	}
	for id, heir := range gone {
		to[id] = to[heir]
	}
	next, err := renumbered(ctx, d, table, to, remake)
	if err != nil {
		return d, nil, err
	}
	return next.WithSettings(func(s *scene.Settings) { s.Palette = closedUp(d.Palette, old, isGone, to) }), to, nil
}

// closedUp returns a palette without some swatches. A row's name goes where most of that row does.
func closedUp(p scene.Palette, table world.Materials, isGone func(world.MaterialID) bool, to Renumbering) (next scene.Palette) {
	row := 0
	for swatches := range slices.Chunk(p.Swatches(table), scene.PaletteRow) {
		first := len(next.Order)
		for _, id := range swatches {
			if !isGone(id) {
				next.Order = append(next.Order, to[id])
			}
		}
		if row < len(p.Notes) && p.Notes[row] != "" && len(next.Order) > first {
			name, at := p.Notes[row], (first+len(next.Order)-1)/2/scene.PaletteRow
			if at < len(next.Notes) {
				name = next.Notes[at] + ", " + name
			}
			next = NameRow(next, at, name)
		}
		row++
	}
	return next
}

func renumbered(ctx context.Context, d *scene.Document, table world.Materials, to Renumbering, remake Remake) (_ *scene.Document, err error) {
	stack := slices.Clone(d.World.Layers)
	for i := range stack {
		l := &stack[i]
		if l.Holds == "" || l.IsWater() {
			l.Sculpt = to.sculpt(ctx, l.Sculpt)
		}
		if l.Generator, err = to.generator(l.Generator, remake); err != nil {
			return d, fmt.Errorf("layer %q: %w", l.Name, err)
		}
	}
	all, prefabs := d.Objects, map[*world.Prefab]*world.Prefab{}
	for o := range d.Objects.All() {
		next := *o
		if o.Prefab != nil && prefabs[o.Prefab] == nil {
			prefabs[o.Prefab] = o.Prefab.WithEachModel(func(s world.Sculpt) world.Sculpt { return to.sculpt(ctx, s) })
		}
		next.Prefab = prefabs[o.Prefab]
		next.RemapMaterials(to.Of)
		all = all.With(next)
	}
	if err := ctx.Err(); err != nil {
		return d, err
	}
	return d.WithWorld(d.World.WithMaterials(table).WithLayers(stack)).WithObjects(ctx, all, nil)
}

func (r Renumbering) generator(g world.Generator, remake Remake) (world.Generator, error) {
	if g == nil {
		return g, nil
	}
	spec, same := g.Spec().Clone(), true
	for role, id := range spec.Materials {
		spec.Materials[role], same = r.Of(id), same && r.Of(id) == id
	}
	if same {
		return g, nil
	}
	return remake(spec)
}

// sculpt shares every chunk that has none of the materials.
func (r Renumbering) sculpt(ctx context.Context, s world.Sculpt) world.Sculpt {
	next := s
	for chunk := range s.Chunks() {
		if ctx.Err() != nil {
			break
		}
		was := s.Patch(world.ChunkKey{Pos: chunk})
		if p := (world.Patch{Carved: was.Carved, Solid: r.chunk(was.Solid), Painted: r.chunk(was.Painted)}); p != was {
			next = next.With(chunk, p)
		}
	}
	return next
}

func (r Renumbering) chunk(c *world.Chunk) *world.Chunk {
	for _, b := range c.Bricks {
		if slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return r.Of(id) != id }) {
			return c.Remap(r.Of)
		}
	}
	return c
}
