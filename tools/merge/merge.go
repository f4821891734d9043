package merge

import (
	"cmp"
	"context"
	"slices"

	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// The versions of a merge, as indexes.
const (
	base = iota
	ours
	theirs
	versions
)

// A version is one of the three documents, with the ids that its materials and its layers have in the result. Those of ours stay as they are.
type version struct {
	*scene.Document
	ids    numbering
	layers map[world.LayerID]world.LayerID
}

// A merger builds the result from ours, by applying what theirs has changed.
type merger struct {
	ctx context.Context
	of  [versions]version

	table     world.Materials
	removed   []world.MaterialID // by one side; each goes unless the other has come to use it
	stack     []*strand          // bottom first, with those that the result lacks
	conflicts scene.Conflicts
	handed    *handed // nil unless a region is being taken back
}

// mergeVariant is [Merge] for documents that have no other variants.
func mergeVariant(ctx context.Context, docs [versions]*scene.Document, progress func(float64)) (*scene.Document, error) {
	if docs[theirs].Same(docs[base]) || docs[theirs].Same(docs[ours]) {
		return docs[ours], nil
	}
	return (&merger{ctx: ctx}).merge(docs, progress)
}

func (m *merger) merge(docs [versions]*scene.Document, progress func(float64)) (_ *scene.Document, err error) {
	ctx, start := m.ctx, docs[ours]
	for i, d := range docs {
		docs[i] = &scene.Document{World: withDistinctIDs(d.World), Objects: d.Objects, Settings: d.Settings}
	}
	frame := docs[ours].Objects.Frame()
	if frame == docs[base].Objects.Frame() {
		frame = docs[theirs].Objects.Frame()
	}
	endsSolo := toggled(docs[base].World, docs[ours].World) && toggled(docs[base].World, docs[theirs].World) && toggled(docs[ours].World, docs[theirs].World)
	for i, d := range docs {
		if endsSolo { // two solos would hide every layer
			d = d.WithWorld(layers.EndSolo(d.World))
		}
		if m.of[i].Document, err = d.AtFrame(ctx, frame); err != nil {
			return nil, err
		}
	}
	if err := m.mergeMaterials(); err != nil {
		return nil, err
	}
	if err := m.mergeLayers(); err != nil {
		return nil, err
	}
	m.followScripts()
	objects := m.mergeObjects()
	d := &scene.Document{World: m.world(objects), Objects: m.of[ours].Objects, Settings: m.of[ours].Settings}
	if d, err = d.Restamped(ctx, objects, part(progress, 0, 0.3)); err != nil {
		return nil, err
	}
	if d.World, err = m.mergeVoxels(d.World, part(progress, 0.3, 0.7)); err == nil && m.handed != nil {
		d.World, err = m.takeVoxels(d.World, part(progress, 0.7, 0.8))
	}
	if err != nil {
		return nil, err
	}
	if d, err = m.withoutRemoved(m.mergeSettings(d)); err != nil {
		return nil, err
	}
	if d, err = d.WithWater(ctx, nil, part(progress, 0.8, 1)); err != nil {
		return nil, err
	}
	for i, l := range docs[ours].World.Layers {
		if j := d.World.LayerIndex(l.ID); j >= 0 && l.ID != start.World.Layers[i].ID {
			l = d.World.Layers[j]
			l.ID = start.World.Layers[i].ID
			d = &scene.Document{World: d.World.WithLayer(j, l), Objects: d.Objects, Settings: d.Settings}
		}
	}
	if own := start.World; slices.Equal(d.World.Layers, own.Layers) && slices.Equal(d.World.Materials, own.Materials) && same(worldParts(d.World), worldParts(own)) {
		d = &scene.Document{World: own, Objects: d.Objects, Settings: d.Settings}
	}
	return d, cmp.Or(ctx.Err(), d.World.Materials.CheckTextures())
}

// withDistinctIDs returns a world in which no two layers have one id, as they can in a file that another program wrote.
func withDistinctIDs(w *world.World) *world.World {
	const apart = 1 << 24 // above the ids that an editor gives
	beneath := map[world.LayerID]world.LayerID{}
	for i, l := range w.Layers {
		n := beneath[l.ID]
		if beneath[l.ID]++; n > 0 {
			l.ID += n * apart
			w = w.WithLayer(i, l)
		}
	}
	return w
}

// toggled reports whether two worlds differ in what their layers have hidden or soloed.
func toggled(a, b *world.World) bool {
	return slices.ContainsFunc(a.Layers, func(l world.Layer) bool {
		i := b.LayerIndex(l.ID)
		return i >= 0 && (b.Layers[i].Hidden != l.Hidden || b.Layers[i].Solo != l.Solo)
	})
}

// part returns the progress of one stretch of some work.
func part(progress func(float64), from, to float64) func(float64) {
	if progress == nil {
		return nil
	}
	return func(done float64) { progress(from + (to-from)*done) }
}

// piece returns a [scene.Version.Part] with some layers.
func (m *merger) piece(stack ...world.Layer) *scene.Document {
	return &scene.Document{World: m.of[ours].World.WithLayers(stack).WithMaterials(m.table)}
}

func (m *merger) conflict(c scene.Conflict) {
	c.ID = scene.NewID()
	m.conflicts = append(m.conflicts, &c)
}

// clashed notes a conflict for each property of one thing. about has all but the path and the texts.
func (m *merger) clashed(found clashes, about scene.Conflict) {
	for _, each := range found {
		c := about
		c.Path, c.Mine.Text, c.Theirs.Text = each.path, described(each.mine), described(each.theirs)
		if c.Title != "" {
			c.Title += ": "
		}
		c.Title += spelt(each.path)
		m.conflict(c)
	}
}

// The texts of a conflict over a whole thing.
const (
	deletedText = "deleted"
	editedText  = "changed"
)

// textOf returns the text of a side that has the thing, or has deleted it.
func textOf(has bool) string {
	if has {
		return editedText
	}
	return deletedText
}

func (m *merger) mergeSettings(d *scene.Document) *scene.Document {
	own := m.of[ours].Settings
	var all [versions]parts
	for i, v := range m.of {
		if all[i] = (parts{}); m.of[theirs].Settings != m.of[base].Settings {
			all[i] = settingsParts(v.Settings)
		}
		all[i][worldKey] = worldParts(v.World)
	}
	var found clashes
	mine, yours := found.merge(nil, all[base], all[ours], all[theirs])
	for _, c := range found {
		m.clashed(clashes{c}, scene.Conflict{
			About: scene.AboutSetting, Mine: scene.Version{Part: m.settingPiece(mine.(parts), c.path[0])}, Theirs: scene.Version{Part: m.settingPiece(yours.(parts), c.path[0])},
		})
	}
	s := *own
	if merged := mine.(parts); merged[lookKey] != nil {
		s = *settingsFrom(own, merged).ForFrame(d.Objects.Frame())
	}
	s.Palette.Order = m.mergePalette()
	s.Conflicts = slices.DeleteFunc(slices.Clone(own.Conflicts), func(c *scene.Conflict) bool {
		return m.of[base].Conflicts.Get(c.ID) != nil && m.of[theirs].Conflicts.Get(c.ID) == nil
	})
	for _, c := range m.of[theirs].Conflicts {
		if m.of[base].Conflicts.Get(c.ID) == nil && own.Conflicts.Get(c.ID) == nil {
			s.Conflicts = append(s.Conflicts, c)
		}
	}
	slices.SortStableFunc(m.conflicts, func(a, b *scene.Conflict) int { return cmp.Compare(a.About, b.About) })
	if s.Conflicts = append(s.Conflicts, m.conflicts...); !s.Equal(own) {
		own = &s
	}
	return &scene.Document{World: new(withFields(*d.World, as[parts](mine.(parts)[worldKey]))), Objects: d.Objects, Settings: own}
}

// settingPiece returns a [scene.Version.Part] with one group of settings.
func (m *merger) settingPiece(all parts, key string) *scene.Document {
	d := m.piece()
	d.World = new(withFields(*d.World, as[parts](all[worldKey])))
	d.Settings = scene.New(nil).Settings
	p := settingsParts(d.Settings)
	p[key] = all[key]
	d.Settings = settingsFrom(d.Settings, p)
	return d
}

// mergePalette returns the order of the swatches.
func (m *merger) mergePalette() []world.MaterialID {
	own := m.of[ours].Palette
	if len(m.of[base].Palette.Order)+len(m.of[theirs].Palette.Order) == 0 && m.of[base].ids.agrees(m.of[theirs].ids) {
		return own.Order
	}
	var all [versions][]world.MaterialID
	for i, v := range m.of {
		all[i] = swatches(v.Document, v.ids)
	}
	mine, yours, clashed := mergeOrder(all[base], all[ours], all[theirs], cmp.Less)
	if clashed {
		side := func(order []world.MaterialID) scene.Version {
			d := m.piece()
			d.Settings = scene.New(nil).Settings
			d.Palette.Order = order
			return scene.Version{Text: "reordered", Part: d}
		}
		m.conflict(scene.Conflict{About: scene.AboutSetting, Title: "the order of the palette", Path: []string{paletteKey, orderKey}, Mine: side(mine), Theirs: side(yours)})
	}
	if slices.Equal(mine, own.Swatches(m.table)) {
		return own.Order
	}
	return mine
}
