package merge

import (
	"cmp"
	"fmt"
	"slices"

	"karst/scene"
	"karst/world"
)

// How is what became of a thing.
type How string

// The ways of changing.
const (
	Created How = "added"
	Deleted How = "removed"
	Edited  How = "changed"
)

// A Change is one to an object, a layer, a material, a group of settings or another variant.
type Change struct {
	About scene.Topic
	How   How
	Name  string
	Kind  string    // of an object; otherwise its topic
	Box   world.Box // about an object, where it was and where it is; otherwise empty

	// The one that it is about, by its topic: in the second document, unless it was deleted. Object is also a variant's id.
	Object   scene.ID
	Layer    world.LayerID
	Material world.MaterialID

	Details []Detail // of one that was edited
}

// A Detail is one property of a [Change], with its values in words.
type Detail struct{ Key, From, To string }

func (d Detail) String() string {
	if d.From == d.To {
		return d.Key + ": changed"
	}
	return fmt.Sprintf("%s: %s to %s", d.Key, d.From, d.To)
}

// Title names the thing, as in: light "Torch".
func (c Change) Title() string {
	if c.About == scene.AboutSetting {
		return c.Name
	}
	return fmt.Sprintf("%s %.60q", c.Kind, c.Name)
}

// changes takes whether any voxel looks different.
func (c *comparison) changes(seen bool) []Change {
	all := slices.Concat(c.objectChanges(), c.layerChanges(seen), c.materialChanges(), c.settingChanges())
	for i := range all {
		all[i].Kind = cmp.Or(all[i].Kind, all[i].About.String())
	}
	return slices.DeleteFunc(all, func(c Change) bool { return c.How == Edited && len(c.Details) == 0 })
}

// changedObjects returns the ids of the objects that may differ between two sets, in order. With all it returns every one.
func changedObjects(old, now scene.Objects, all bool) (ids []scene.ID) {
	for was, is := range now.ChangedSince(old) {
		ids = append(ids, cmp.Or(is, was).ID)
	}
	if all {
		for o := range now.All() {
			ids = append(ids, o.ID)
		}
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	object := func(id scene.ID) *scene.Object { return cmp.Or(now.Get(id), old.Get(id)) }
	slices.SortFunc(ids, func(a, b scene.ID) int { return scene.InOrder(object(a), object(b)) })
	return ids
}

func boundsOf(s scene.Objects, id scene.ID) world.Box {
	if p, exists := s.Lookup(id); exists {
		return p.Bounds()
	}
	return world.Box{}
}

func nameOf(s scene.Objects, id scene.ID) string {
	if o := s.Get(id); o != nil {
		return o.Label()
	}
	return "none"
}

func (c *comparison) objectChanges() (all []Change) {
	alike, layers := map[[2]*world.Prefab]bool{}, map[world.LayerID]world.LayerID{}
	for i, j := range c.layers {
		if j != none {
			layers[c.a.World.Layers[i].ID] = c.stack[j].ID
		}
	}
	for _, id := range changedObjects(c.a.Objects, c.b.Objects, !c.ids.keeps()) {
		was, is := c.a.Objects.Get(id), c.b.Objects.Get(id)
		change := Change{About: scene.AboutObject, How: Edited, Name: cmp.Or(is, was).Name, Kind: cmp.Or(is, was).Kind.Name, Object: id}
		switch {
		case was == nil:
			change.How = Created
		case is == nil:
			change.How = Deleted
		default:
			old, pair := *was, [2]*world.Prefab{was.Prefab, is.Prefab}
			if _, known := alike[pair]; !known {
				alike[pair] = sameModel(was.Prefab, c.ids, is.Prefab, c.own)
			}
			if old.Layer = layers[old.Layer]; alike[pair] {
				old.Prefab = is.Prefab
			}
			old.RemapMaterials(c.ids.of)
			change.Details = details(nil, objectParts(&old), objectParts(is))
			for i, d := range change.Details {
				switch d.Key {
				case parentKey:
					change.Details[i] = Detail{d.Key, nameOf(c.a.Objects, was.Parent), nameOf(c.b.Objects, is.Parent)}
				case layerKey:
					change.Details[i] = Detail{d.Key, layerName(c.a.World, was.Layer), layerName(c.b.World, is.Layer)}
				}
			}
			if len(change.Details) == 0 {
				continue
			}
		}
		change.Box = boundsOf(c.a.Objects, id).Union(boundsOf(c.b.Objects, id))
		all = append(all, change)
	}
	return all
}

func layerName(w *world.World, id world.LayerID) string {
	if i := w.LayerIndex(id); i >= 0 {
		return described(w.Layers[i].Name)
	}
	return "none"
}

// modelParts leaves out the voxels and the later frames.
func modelParts(p *world.Prefab) parts { return fields(*p, voxelsKey, "later") }

// sameModel reports whether two prefabs, either of which may be nil, are equal once each has its materials renumbered.
func sameModel(a *world.Prefab, na numbering, b *world.Prefab, nb numbering) bool {
	if a == nil || b == nil || a == b && na.agrees(nb) {
		return a == b
	}
	return slices.EqualFunc(a.Frames(), b.Frames(), func(a, b *world.Prefab) bool {
		return same(modelParts(a), modelParts(b)) && isEmpty(differing(a.Voxels, na, b.Voxels, nb))
	})
}

func (c *comparison) layerChanges(seen bool) (all []Change) {
	inOrder, matched := rising(c.layers), make([]bool, len(c.stack))
	for i, j := range c.layers {
		was := c.a.World.Layers[i]
		if j == none {
			all = append(all, Change{About: scene.AboutLayer, How: Deleted, Name: was.Name, Layer: was.ID})
			continue
		}
		is := c.b.World.Layers[j]
		found := details(nil, layerParts(was, c.ids), layerParts(is, nil))
		if matched[j] = true; !inOrder[i] {
			found = append(found, Detail{"place in the stack", fmt.Sprint(i + 1), fmt.Sprint(j + 1)})
		}
		// Edits that do not show would otherwise go untold.
		if is.Plain() && (is.Hidden || !seen) && !isEmpty(differing(was.Sculpt, c.ids, is.Sculpt, c.own)) {
			found = append(found, Detail{Key: "voxels that do not show"})
		}
		all = append(all, Change{About: scene.AboutLayer, How: Edited, Name: is.Name, Layer: is.ID, Details: found})
	}
	for j, is := range c.stack {
		if !matched[j] {
			all = append(all, Change{About: scene.AboutLayer, How: Created, Name: is.Name, Layer: is.ID})
		}
	}
	return all
}

func materialName(table world.Materials, id world.MaterialID) string {
	return cmp.Or(table.At(id).Name, fmt.Sprint("Material ", id))
}

func (c *comparison) materialChanges() (all []Change) {
	old, now := c.a.World.Materials, c.b.World.Materials
	matched, oldStills, stills := make([]bool, len(now)), old.Stills(), now.Stills()
	for i := 1; i < len(old); i++ {
		was, is := world.MaterialID(i), c.ids[i]
		if oldStills[was] != was { // it follows from a still one, and from where water runs
			continue
		}
		if int(is) >= len(now) {
			all = append(all, Change{About: scene.AboutMaterial, How: Deleted, Name: materialName(old, was), Material: was})
		} else if matched[is] = true; old[was] != now[is] {
			all = append(all, Change{About: scene.AboutMaterial, How: Edited, Name: materialName(now, is), Material: is, Details: details(nil, old[was], now[is])})
		}
	}
	for j := 1; j < len(now); j++ {
		if id := world.MaterialID(j); !matched[j] && stills[id] == id {
			all = append(all, Change{About: scene.AboutMaterial, How: Created, Name: materialName(now, id), Material: id})
		}
	}
	return all
}

// worldParts has what a world has beside its layers and its materials.
func worldParts(w *world.World) parts { return fields(*w, "layers", "materials") }

func (c *comparison) settingChanges() (all []Change) {
	group := func(name string, found []Detail) {
		all = append(all, Change{About: scene.AboutSetting, How: Edited, Name: name, Details: found})
	}
	group(worldKey, details(nil, worldParts(c.a.World), worldParts(c.b.World)))
	if c.a.Settings != c.b.Settings {
		old, now := settingsParts(c.a.Settings), settingsParts(c.b.Settings)
		for _, key := range keysOf(old, now) {
			found := details(nil, old[key], now[key])
			if len(found) == 1 && found[0].Key == "" {
				found[0].Key = key
			}
			group(key, found)
		}
	}
	if len(movedAmong(swatches(c.a, c.ids), swatches(c.b, nil))) > 0 {
		group(paletteKey, []Detail{{Key: orderKey}})
	}
	if !c.a.Conflicts.Equal(c.b.Conflicts) {
		group("conflicts", []Detail{{"outstanding", fmt.Sprint(len(c.a.Conflicts)), fmt.Sprint(len(c.b.Conflicts))}})
	}
	return all
}

// swatches returns a document's materials as its palette shows them, renumbered.
func swatches(d *scene.Document, ids numbering) []world.MaterialID {
	all := d.Palette.Swatches(d.World.Materials)
	for i, id := range all {
		all[i] = ids.of(id)
	}
	return all
}

// movedAmong returns the items of two lists that have changed places. It moves as few as will do.
func movedAmong[T comparable](old, now []T) map[T]bool {
	at := make(map[T]int, len(now))
	for j, item := range now {
		at[item] = j + 1
	}
	indexes := make([]int, len(old))
	for i, item := range old {
		indexes[i] = at[item] - 1
	}
	moved := map[T]bool{}
	for i, stays := range rising(indexes) {
		if !stays && indexes[i] != none {
			moved[old[i]] = true
		}
	}
	return moved
}
