package merge

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"karst/procgen"
	"karst/scene"
	"karst/tools/materials"
	"karst/world"
)

// mergeMaterials makes the table, which begins with ours, and gives each version its numbering.
func (m *merger) mergeMaterials() error {
	old, own, others := m.of[base].World.Materials, m.of[ours].World.Materials, m.of[theirs].World.Materials
	inOurs := matchMaterials(old, own, staysIn(m.of[base].World, m.of[ours].World))
	inTheirs := matchMaterials(old, others, staysIn(m.of[base].World, m.of[theirs].World))
	m.table, m.of[ours].ids = slices.Clone(own), unchanged(len(own))
	m.of[base].ids, m.of[theirs].ids = slices.Clone(inOurs), make(numbering, len(others))
	add := func(material world.Material) world.MaterialID {
		m.table = append(m.table, material)
		return world.MaterialID(len(m.table) - 1)
	}
	ourNew := map[world.Material][]world.MaterialID{}
	for _, id := range unmatched(inOurs, len(own)) {
		ourNew[own[id]] = append(ourNew[own[id]], id)
	}
	for _, id := range unmatched(inTheirs, len(others)) {
		if equal := ourNew[others[id]]; len(equal) > 0 {
			m.of[theirs].ids[id], ourNew[others[id]] = equal[0], equal[1:]
		} else {
			m.of[theirs].ids[id] = add(others[id])
		}
	}
	type dispute struct {
		id     world.MaterialID
		theirs world.Material
		found  clashes
	}
	var disputes []dispute
	for i := 1; i < len(old); i++ {
		id, other := inOurs[i], old[i]
		if id == world.Air {
			id = add(old[i])
		}
		if m.of[base].ids[i] = id; inTheirs[i] != world.Air {
			m.of[theirs].ids[inTheirs[i]], other = id, others[inTheirs[i]]
		}
		if other != old[i] {
			var found clashes
			mine, yours := found.merge(nil, old[i], m.table[id], other)
			m.table[id] = sound(mine.(world.Material))
			disputes = append(disputes, dispute{id, sound(yours.(world.Material)), found})
		} else if m.table[id] == old[i] && (inOurs[i] == world.Air || inTheirs[i] == world.Air && m.handed == nil) {
			m.removed = append(m.removed, id)
		}
	}
	if len(m.table) > math.MaxUint16+1 {
		return fmt.Errorf("the two sides together have %d materials, and a project holds %d; remove unused ones first", len(m.table)-1, math.MaxUint16)
	}
	for _, d := range disputes {
		if len(d.found) > 0 {
			yours := m.piece()
			yours.World.Materials = m.table.With(d.id, d.theirs)
			m.clashed(d.found, scene.Conflict{
				About: scene.AboutMaterial, Material: d.id, Title: fmt.Sprintf("material %.60q", materialName(m.table, d.id)),
				Mine: scene.Version{Part: m.piece()}, Theirs: scene.Version{Part: yours},
			})
		}
	}
	return nil
}

// sound returns a material without settings that one side gave to a texture, an interior or a sound which the other took away.
func sound(m world.Material) world.Material {
	m.Sound = m.Sound.Clamped()
	if m.Texture = m.Texture.Clamped(); m.Interior.Kind == world.NoInterior {
		m.Interior = world.Interior{}
	}
	return m
}

// unmatched returns the ids of a table that a numbering gives to none.
func unmatched(n numbering, count int) (ids []world.MaterialID) {
	taken := make([]bool, count+1)
	for _, id := range n {
		taken[id] = true
	}
	for id := 1; id < count; id++ {
		if !taken[id] {
			ids = append(ids, world.MaterialID(id))
		}
	}
	return ids
}

// withoutRemoved takes away the materials that a side removed, unless the result needs them.
func (m *merger) withoutRemoved(d *scene.Document) (*scene.Document, error) {
	if len(m.removed) == 0 {
		return d, nil
	}
	usage, err := materials.Usage{}.Of(m.ctx, d)
	unused := slices.DeleteFunc(m.removed, usage.Has)
	if err != nil || len(unused) == 0 || len(unused) == len(d.World.Materials)-1 {
		return d, err
	}
	next, to, err := materials.Remove(m.ctx, d, unused, func(spec world.GeneratorSpec) (world.Generator, error) {
		var all []world.Generator
		for _, l := range d.World.Layers {
			all = append(all, l.Generator)
		}
		return generatorOf(spec, all...)
	})
	if err != nil {
		return d, err
	}
	// The side that removed them has closed up the rows' names already.
	return next.WithSettings(func(s *scene.Settings) {
		s.Palette.Notes = d.Palette.Notes
		order := slices.DeleteFunc(swatches(d, numbering(to)), func(id world.MaterialID) bool { return id == world.Air })
		if own := m.of[ours].Palette.Order; slices.Equal(order, scene.Palette{Order: own}.Swatches(next.World.Materials)) {
			order = own
		}
		s.Palette.Order = order
	}), nil
}

// generatorOf returns that of a spec: one of some, which may be nil, or else one that is made from the first of its kind.
func generatorOf(spec world.GeneratorSpec, among ...world.Generator) (world.Generator, error) {
	among = slices.DeleteFunc(slices.Clone(among), func(g world.Generator) bool { return g == nil || g.Spec().Name != spec.Name })
	for _, g := range among {
		if same(g.Spec(), spec) {
			return g, nil
		}
	}
	for _, g := range among {
		if own, remakes := g.(procgen.Generator); remakes {
			return own.With(spec)
		}
	}
	return nil, errors.New("its generator cannot be made again with other settings")
}

// An adopter takes things from one table of materials into another, which gains those that it lacks. It is not safe for concurrent use.
type adopter struct {
	from, table world.Materials
	ids         numbering // air for one that has no id yet
	err         error
}

// adopterOfKin is for another version of the same project, where a material of the same name is the same one.
func adopterOfKin(from, into world.Materials) *adopter {
	a := &adopter{from: from, table: into, ids: matchMaterials(from, into, nil)}
	for i, id := range a.ids {
		if id != world.Air && from[i].Name == "" && from[i].Appearance() != into[id].Appearance() {
			a.ids[i] = world.Air
		}
	}
	return a
}

// adopterOfStranger takes a material for another only if they look the same.
func adopterOfStranger(from, into world.Materials) *adopter {
	a := &adopter{from: from, table: into, ids: make(numbering, len(from))}
	for i := 1; i < min(len(from), len(into)); i++ {
		if from[i] == into[i] {
			a.ids[i] = world.MaterialID(i)
		}
	}
	return a
}

func (a *adopter) of(id world.MaterialID) world.MaterialID {
	if id != world.Air && a.ids.of(id) == world.Air && a.err == nil {
		a.table, a.ids[id], a.err = a.table.Reuse(a.from[id])
	}
	return a.ids.of(id)
}

func (a *adopter) chunk(c *world.Chunk) *world.Chunk {
	for _, b := range c.Bricks {
		for _, id := range b.Palette() {
			a.of(id)
		}
	}
	return a.ids.chunk(c)
}

func (a *adopter) patch(p world.Patch) world.Patch {
	return world.Patch{Carved: p.Carved, Solid: a.chunk(p.Solid), Painted: a.chunk(p.Painted)}
}

func (a *adopter) sculpt(s world.Sculpt) world.Sculpt {
	if a.ids.keeps() {
		return s
	}
	return eachPatch(s, a.patch)
}

func (a *adopter) layer(l world.Layer) world.Layer {
	if l.Sculpt = a.sculpt(l.Sculpt); l.Generator != nil {
		spec := l.Generator.Spec()
		for _, role := range slices.Sorted(maps.Keys(spec.Materials)) {
			a.of(spec.Materials[role])
		}
		if a.err == nil {
			l.Generator, a.err = generatorOf(a.ids.spec(l.Generator), l.Generator)
		}
	}
	return l
}

// into returns a world with the table as it now is.
func (a *adopter) into(w *world.World) *world.World {
	if len(a.table) == len(w.Materials) {
		return w
	}
	return w.WithMaterials(a.table)
}
