package vox

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"karst/scene"
	"karst/vox/internal/format"
	"karst/vox/internal/objects"
	"karst/vox/internal/origin"
	"karst/world"
)

// A harm is what an object may suffer, as the start of a sentence that lists those that do.
type harm string

const (
	hiddenLeftOut harm = "Hidden objects are left out"
	leftOut       harm = "These objects are left out"
	baked         harm = "These objects become plain voxels"
	grouped       harm = "These arrays become groups of linked copies, without their path"
	stilled       harm = "These objects are written as they stand, without their animation"
	untracked     harm = "The keys of these objects' properties are left out"
	unseen        harm = "MagicaVoxel will not show these objects, though Karst reads them back"
	rounded       harm = "Other programs will animate these by whole voxels and quarter turns, though Karst reads them back exactly"
	renamed       harm = "These objects, or their models, get another name, as one is a line of at most 255 bytes"
	unlinked      harm = "These objects no longer follow their prefab's file"
	dug           harm = "What these objects dig out is dug for good, and stays if they are moved"
	relayered     harm = "These objects are on another layer"
	rehidden      harm = "These objects are hidden, as others are isolated"
	altered       harm = "These objects do not come back just as they are"
)

var harms = [...]harm{hiddenLeftOut, leftOut, baked, grouped, stilled, untracked, unseen, rounded, renamed, unlinked, dug, relayered, rehidden, altered}

func label(o *scene.Object) string { return fmt.Sprintf("%s %.40q", o.Kind.Name, o.Name) }

// A comparison pairs a document's objects with those that were read back from its file.
type comparison struct {
	*ExportPlan
	readBack
	shift   world.Pos
	twins   map[scene.ID]*objects.Object
	slotted map[scene.ID]bool
	links   map[*world.Prefab]*world.Prefab // both ways
	harmed  map[harm][]string
}

func (p *ExportPlan) listObjectLosses(part *ExportPart, back readBack) {
	c := comparison{p, back, part.Shift, map[scene.ID]*objects.Object{}, map[scene.ID]bool{}, map[*world.Prefab]*world.Prefab{}, map[harm][]string{}}
	for _, id := range part.written.Cameras {
		c.slotted[id] = true
	}
	if back.scene == nil && !p.layout.Flat {
		p.lose("Karst will open the file flattened, since %v.", back.rich)
		return
	}
	for i := 0; back.scene != nil && i < len(back.scene.Objects); i++ {
		if o := &back.scene.Objects[i]; i < len(part.written.Nodes) {
			c.twins[part.written.Nodes[i]] = o
		} else {
			c.twins[part.written.Cameras[origin.OfObject(o.Foreign).ID]] = o
		}
	}
	delete(c.twins, 0)
	all := p.layout.Document.Objects
	for o := range all.All() {
		c.compare(all.Place(o))
	}
	for _, h := range harms {
		p.loseNamed(string(h), c.harmed[h])
	}
	if !p.layout.Flat {
		c.compareLayers()
	}
}

func (c *comparison) compare(p scene.Placed) {
	suffers := func(h harm, does bool) {
		if does {
			c.harmed[h] = append(c.harmed[h], label(p.Object))
		}
	}
	if c.layout.Arrays[p.ID] && c.twins[p.ID] != nil {
		c.harmed[grouped] = append(c.harmed[grouped], fmt.Sprintf("%.40q", p.Name))
	}
	twin := c.twins[p.ID]
	layer, exported := c.layout.Layer(p.Layer)
	if twin == nil || twin.Kind != p.Kind {
		hidden := !p.Shown || layer.Hidden
		stamped := !hidden && exported && p.Bounds().Overlaps(c.region)
		suffers(hiddenLeftOut, hidden)
		suffers(baked, stamped)
		suffers(leftOut, !hidden && !stamped)
		suffers(stilled, !hidden && (stamped || p.Kind == scene.Group) && p.Animated())
		return
	}
	suffers(unseen, p.Kind.Stamp == nil && p.Kind != scene.Group && !c.slotted[p.ID])
	suffers(rounded, (p.Prefab != nil || p.Kind == scene.Group) && slices.ContainsFunc(p.Keys, func(k scene.Key) bool {
		_, exact := objects.Nearest(k.Pose)
		return !exact
	}))
	suffers(untracked, len(p.Tracks) > 0)
	suffers(rehidden, twin.Hidden && !p.Hidden)
	// Each difference that has a sentence of its own is taken out of want. Whatever is left is caught at the end.
	want, got := *p.Object, twin.Object
	want.Keys, want.Tracks = want.LinearKeys(), nil
	named := want.Name == got.Name || want.Name == origin.OfObject(p.Foreign).Name && origin.OfObject(got.Foreign).Own.Name(format.NameKey) == ""
	same := (p.Parent == 0) == (got.Parent == 0) && (p.Parent == 0 || c.twins[p.Parent] != nil && c.twins[p.Parent].ID == got.Parent)
	if p.Prefab != nil {
		suffers(unlinked, p.Prefab.Source != "")
		suffers(dug, !want.Values.Equal(got.Values))
		suffers(relayered, !c.isLayer(layer, twin.FileLayer))
		named = named && (p.Prefab.Name == got.Prefab.Name || p.Prefab.Name == origin.OfObject(p.Foreign).Prefab)
		same, want.Values = same && c.samePrefab(p.Prefab, got.Prefab), got.Values
	}
	suffers(renamed, !named)
	if p.Kind == scene.Camera && origin.OfObject(got.Foreign).Name == "" { // from a slot, which has six places
		own, back := p, scene.Placed{Object: &got, InWorld: got.Pose}
		own.InWorld = scene.PoseAt(c.shift.Point()).Times(p.InWorld)
		a, b := scene.CameraOf(own), scene.CameraOf(back)
		a.Name = b.Name
		same, want.Values = same && objects.SameCamera(a, b) && a.Look == b.Look && len(p.Keys) == 0, got.Values
	} else {
		same = same && c.samePoses(want, got)
	}
	want.ID, want.Parent, want.Order, want.Layer, want.Foreign, want.Isolated = got.ID, got.Parent, got.Order, got.Layer, got.Foreign, false
	want.Name, want.Pose, want.Keys, want.Prefab, want.Hidden = got.Name, got.Pose, got.Keys, got.Prefab, want.Hidden || got.Hidden
	suffers(altered, !same || !want.Equal(&got))
}

func (c *comparison) samePoses(want, got scene.Object) bool {
	if want.Parent == 0 {
		want.Repose(scene.PoseAt(c.shift.Point()).Times)
	}
	if len(want.Keys) == 1 && want.Keys[0].Frame == 0 {
		want.Keys = nil
	}
	return objects.SamePose(want.Pose, got.Pose) &&
		slices.EqualFunc(want.Keys, got.Keys, func(a, b scene.Key) bool { return a.Frame == b.Frame && objects.SamePose(a.Pose, b.Pose) })
}

// samePrefab reports whether a prefab has come back with its frames, as one that just the same objects share.
func (c *comparison) samePrefab(want, got *world.Prefab) bool {
	if c.links[want] != nil || c.links[got] != nil {
		return c.links[want] == got
	}
	c.links[want], c.links[got] = got, want
	return slices.EqualFunc(want.Frames(), got.Frames(), func(a, b *world.Prefab) bool {
		return a.From == b.From && b.Canvas.Union(a.Canvas).Union(a.Voxels.Bounds()) == b.Canvas
	})
}

func (c *comparison) isLayer(l world.Layer, id int32) bool {
	got, record := c.file.Layers[id], origin.OfLayer(l)
	return got.Hidden == l.Hidden && (objects.LayerName(id, got) == l.Name || record.Known && record.Name == l.Name && record.ID == id)
}

func (c *comparison) compareLayers() {
	last := map[world.LayerID]int64{}
	for _, p := range c.layout.Prefabs {
		if twin := c.twins[p.ID]; twin != nil {
			last[p.Layer] = max(last[p.Layer], twin.Order)
		}
	}
	ids := append(slices.Collect(maps.Keys(c.file.Layers)), format.NoLayer)
	var missing []string
	var made []world.Layer
	for _, own := range c.layout.Document.World.Layers {
		l, exported := c.layout.Layer(own.ID)
		if exported && !objects.IsRock(l) && !slices.ContainsFunc(ids, func(id int32) bool { return c.isLayer(l, id) }) {
			missing = append(missing, fmt.Sprintf("%.40q", l.Name))
		}
		if last[l.ID] > 0 && l.Foreign == "" {
			made = append(made, l)
		}
	}
	c.loseNamed("These layers do not come back by their names", missing)
	if !slices.IsSortedFunc(made, func(a, b world.Layer) int { return cmp.Compare(last[a.ID], last[b.ID]) }) {
		c.lose("The layers come back in the order of their objects, though every voxel shows as it does now.")
	}
}

// listSettingLosses compares the palette and the settings.
func (p *ExportPlan) listSettingLosses(back readBack, voxels []int64) {
	d := p.layout.Document
	var absent, changed, reblocked []string
	var swatches []world.MaterialID
	for _, id := range d.Palette.Swatches(d.World.Materials) {
		m, index := d.World.Materials[id], p.slots.SeatOf[id]
		got := back.file.Materials[index]
		if index != 0 && got.Block != m.Block {
			reblocked = append(reblocked, materialName(d.World.Materials, id))
		}
		switch {
		case index == 0:
			absent = append(absent, materialName(d.World.Materials, id))
			continue
		case voxels[id] > 0 && format.LookOf(got) != format.LookOf(m): // merged or brought into range, which has its own sentence
		case got.Traits != m.Traits, got.Substance != m.Substance, got.Sway != m.Sway, got.Sound != m.Sound, m.Name != "" && !format.IsDefaultName(m.Name) && got.Name != m.Name:
			changed = append(changed, materialName(d.World.Materials, id))
		}
		if !slices.Contains(swatches, world.MaterialID(index)) {
			swatches = append(swatches, world.MaterialID(index))
		}
	}
	p.loseNamed("The palette has no room for these materials, which no voxel of the file uses", absent)
	p.loseNamed("These materials do not keep their name or their traits", changed)
	p.loseNamed("These materials share a swatch with another, and take its Minecraft block state", reblocked)
	if back.scene == nil {
		return
	}
	got, want := back.scene.Settings(), *d.Settings
	shown := slices.DeleteFunc(got.Palette.Swatches(back.file.Materials[:]), func(id world.MaterialID) bool { return !slices.Contains(swatches, id) })
	if len(want.Palette.Order) > 0 && !slices.Equal(shown, swatches) || !slices.Equal(objects.Trimmed(want.Palette.Notes), got.Palette.Notes) {
		p.lose("The order of the swatches, or a note on them, does not come back as it is.")
	}
	if keepsItsLook(d) {
		want.Look = got.Look
	}
	if want.Palette, want.Foreign = got.Palette, got.Foreign; !want.Equal(got) {
		p.lose("The look and the project's other settings are not stored.")
	}
}
