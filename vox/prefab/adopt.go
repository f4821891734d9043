package prefab

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/world"
)

// Adopt returns d with the model's materials, and the model in that world's
// ids, ready to be placed in it. Materials that look the same as d's are those,
// and a placed Prefab with the same source and voxels is used again. If nothing had to
// be added, or on error, the document is d itself.
//
// It costs the model's bricks, so call it once for each model and material
// table, not for each move of a ghost.
func (m *Model) Adopt(d *scene.Document) (*scene.Document, *world.Prefab, error) {
	placed := m.placedIn(d)
	own, table := m.withTraitsOf(placed, d.World.Materials), d.World.Materials
	var err error
	for id := 1; id < len(own) && err == nil; id++ { // in the model's order, and not as its voxels happen to come
		if id >= len(table) || table[id] != own[id] {
			table, _, err = table.Reuse(own[id])
		}
	}
	var voxels world.Sculpt
	if err == nil {
		voxels, table, err = m.Voxels.Recoloured(own, table)
	}
	if err != nil {
		return d, nil, fmt.Errorf("prefab %q: %w", m.Name, err)
	}
	if len(table) != len(d.World.Materials) {
		d = d.WithWorld(d.World.WithMaterials(table))
	}
	for _, p := range placed {
		if !p.Edited && len(p.Later) == 0 && sameVoxels(p.Voxels, voxels) {
			return d, p, nil
		}
	}
	return d, &world.Prefab{Name: m.Name, Source: m.Source, Voxels: voxels}, nil
}

// withTraitsOf returns the model's materials. If its file cannot say their traits, substances and textures, as after
// another program has saved it, they have those of the like materials of its placed versions.
func (m *Model) withTraitsOf(placed []*world.Prefab, table world.Materials) world.Materials {
	if m.Own || len(placed) == 0 {
		return m.Materials
	}
	traits, substances := map[[3]uint8]world.Traits{}, map[[3]uint8]world.Substance{}
	textures, sways := map[[3]uint8]world.Texture{}, map[[3]uint8]world.Sway{}
	sounds := map[[3]uint8]world.Sound{}
	for _, p := range placed {
		for _, id := range materialsOf(p.Voxels) {
			textures[table.At(id).Colour], sways[table.At(id).Colour] = table.At(id).Texture, table.At(id).Sway
			traits[table.At(id).Colour] |= table.At(id).Traits
			substances[table.At(id).Colour], sounds[table.At(id).Colour] = table.At(id).Substance, table.At(id).Sound
		}
	}
	own := slices.Clone(m.Materials)
	for id := 1; id < len(own); id++ {
		if own[id].Traits == 0 {
			own[id].Traits = traits[own[id].Colour]
		}
		own[id].Texture, own[id].Sway = textures[own[id].Colour], sways[own[id].Colour]
		own[id].Substance = cmp.Or(own[id].Substance, substances[own[id].Colour])
		own[id].Sound = cmp.Or(own[id].Sound, sounds[own[id].Colour])
	}
	return own
}

// Refresh makes every object from the model's source show this version of it, with its parts, hidden and locked ones too.
// It leaves those that have been edited since, but for any with one of some models. It returns d itself if there is none,
// if they all do already, or on error.
func (m *Model) Refresh(d *scene.Document, edited ...*world.Prefab) (*scene.Document, error) {
	var ids []scene.ID
	for o := range d.Objects.WithModels() {
		if m.Source != "" && o.Prefab.Source == m.Source && !o.Prefab.Edited || slices.Contains(edited, o.Prefab) {
			ids = append(ids, o.ID)
		}
	}
	return m.Give(d, ids...)
}

// Give makes some prefabs and arrays copies of the model, with its parts. A file that cannot hold parts leaves theirs alone.
// With an error, or with nothing to do, it returns d.
func (m *Model) Give(d *scene.Document, ids ...scene.ID) (*scene.Document, error) {
	if len(ids) == 0 {
		return d, nil
	}
	next, s, err := d, d.Objects, error(nil)
	models, parts := map[*scene.Kind]*world.Prefab{}, map[*scene.Kind][]scene.Object{}
	for _, id := range ids {
		if s.Get(id) == nil { // it was nested in an earlier one
			continue
		}
		o := *s.Get(id)
		if models[o.Kind] == nil {
			if next, models[o.Kind], parts[o.Kind], err = m.AdoptFor(next, o.Kind); err != nil {
				return d, err
			}
		}
		another := o.Prefab.Source != m.Source
		if o.Prefab = models[o.Kind]; another && o.Kind == scene.Array && o.Prefab.Voxels.Bounds() != s.Get(id).Prefab.Voxels.Bounds() {
			o.Values = o.Values.With("anchor", property.Vector([3]float64{})) // it was a point of the other model
		}
		if s = s.With(o); m.Own || another {
			s = objects.Furnished(s, id, parts[o.Kind], func(scene.ID) scene.ID { return scene.NewID() })
		} else {
			s = objects.WithoutNested(s, id)
		}
	}
	if next, err = next.WithObjects(context.Background(), s, nil); err != nil {
		return d, err
	}
	return next, nil
}

// placedIn returns the distinct prefabs of d that have the model's source.
func (m *Model) placedIn(d *scene.Document) (found []*world.Prefab) {
	for o := range d.Objects.WithModels() {
		if o.Prefab.Source == m.Source && !slices.Contains(found, o.Prefab) {
			found = append(found, o.Prefab)
		}
	}
	return found
}

// Edited returns the models of d that came from a source and have been edited since.
func Edited(d *scene.Document, source string) []*world.Prefab {
	return slices.DeleteFunc((&Model{Source: source}).placedIn(d), func(p *world.Prefab) bool { return !p.Edited })
}

// Moved returns the document with the models that follow one file following another, under its name.
func Moved(d *scene.Document, from, to string) (*scene.Document, error) {
	s, moved := d.Objects, map[*world.Prefab]*world.Prefab{}
	for _, p := range (&Model{Source: from}).placedIn(d) {
		next := *p
		next.Name, next.Source = nameOf(to), to
		moved[p] = &next
	}
	for o := range d.Objects.WithModels() {
		if linked := *o; moved[o.Prefab] != nil {
			linked.Prefab = moved[o.Prefab]
			s = s.With(linked)
		}
	}
	return d.WithObjects(context.Background(), s, nil)
}

// IsPlacedIn reports whether a document has this very version of the model, under its source.
func (m *Model) IsPlacedIn(d *scene.Document) bool {
	if m.Body != nil && m.body().IsPlacedIn(d) {
		return true
	}
	placed := slices.DeleteFunc(m.placedIn(d), func(p *world.Prefab) bool { return p.Voxels.Bounds() != m.Bounds })
	if len(placed) == 0 {
		return false
	}
	_, p, _ := m.Adopt(d) // one that does not fit is not there
	return slices.Contains(placed, p)
}
