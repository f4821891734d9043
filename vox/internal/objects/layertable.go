package objects

import (
	"maps"

	"karst/scene"
	"karst/vox/internal/format"
	"karst/vox/internal/origin"
	"karst/world"
)

// The names of the layers of tiles, unless the first is all of one layer of the world.
const (
	underName = "Rock"
	overName  = "Over objects"
)

// A layerTable is the layers of a file that is being written.
type layerTable struct {
	format.Layers
	attributes  map[int32]format.Attributes
	idOf        map[world.LayerID]int32
	under, over int32 // of the tiles
	reserved    map[int32]bool
}

// IsRock is true of a layer whose voxels are written as tiles.
func IsRock(l world.Layer) bool {
	return l.Holds != scene.Prefab.Name && (l.Generator != nil || !l.Sculpt.Empty())
}

// IsOver is true of the layer that the tiles over objects came back as.
func IsOver(l world.Layer) bool {
	return l.Name == overName && origin.OfLayer(l).Own.On(format.RockKey)
}

func newLayerTable(l *Layout, records map[scene.ID]origin.Object, under, over bool) *layerTable {
	t := &layerTable{Layers: format.Layers{}, attributes: map[int32]format.Attributes{}, idOf: map[world.LayerID]int32{}, reserved: map[int32]bool{}}
	if l.Flat {
		t.attributes[0] = nil
		return t
	}
	for id, spare := range l.Origin.Layers {
		t.set(id, maps.Clone(spare))
	}
	for _, record := range records {
		t.reserved[record.Layer] = true
	}
	var written, rock []world.Layer
	for _, own := range l.Document.World.Layers {
		switch layer, exported := l.Layer(own.ID); {
		case !exported || IsOver(layer):
		case !IsRock(layer):
			written = append(written, layer)
		case !layer.Hidden:
			rock = append(rock, layer)
		}
	}
	// No layer of a world has the id 0, or the highest.
	const overID = ^world.LayerID(0)
	if len(rock) != 1 {
		rock = []world.Layer{{Name: underName}}
	}
	if under {
		written = append(written, rock[0])
	}
	if over {
		written = append(written, world.Layer{ID: overID, Name: overName})
	}
	t.seat(written)
	t.under, t.over = t.idOf[rock[0].ID], t.idOf[overID]
	for id, has := range map[world.LayerID]bool{rock[0].ID: under, overID: over} {
		if has {
			t.attributes[t.idOf[id]] = t.attributes[t.idOf[id]].Switched(format.RockKey, true)
		}
	}
	return t
}

func (t *layerTable) set(id int32, a format.Attributes) {
	t.attributes[id], t.Layers[id] = a, format.Layer{Name: a.Name(format.NameKey), Hidden: a.On(format.HiddenKey)}
}

// seat gives each layer an id: the one that it came with if it can, and first to those that are as they came.
func (t *layerTable) seat(layers []world.Layer) {
	taken := map[int32]world.Layer{}
	for pass := range 3 {
		for _, l := range layers {
			if _, seated := t.idOf[l.ID]; seated {
				continue
			}
			record := origin.OfLayer(l)
			holder, clash := taken[record.ID]
			named, id := record.Known && record.Name == l.Name, record.ID
			switch {
			case pass == 0 && named && id == format.NoLayer && !l.Hidden && !l.Locked && !IsRock(l),
				pass == 0 && named && clash && holder.Hidden == l.Hidden && holder.Locked == l.Locked: // it was split off for an overlap
				t.idOf[l.ID] = id
				continue
			case pass == 2:
				id = t.free(taken)
			case !record.Known || clash || id == format.NoLayer || pass == 0 && !named:
				continue
			}
			a := record.Own
			if a == nil {
				a = t.attributes[id] // a spare layer's colour
			}
			if !named || id != record.ID {
				a = a.With(format.NameKey, format.CleanName(l.Name))
			}
			t.set(id, a.Switched(format.HiddenKey, l.Hidden).Switched(format.LockedKey, l.Locked).Switched(format.RockKey, false))
			t.idOf[l.ID], taken[id] = id, l
		}
	}
}

func (t *layerTable) free(taken map[int32]world.Layer) (id int32) {
	for ; ; id++ {
		if _, is := taken[id]; !is && !t.reserved[id] {
			return id
		}
	}
}

// ofGroup returns the layer that a group came on, unless that is gone or would hide what shows.
func (t *layerTable) ofGroup(came int32, shows bool) int32 {
	if l, exists := t.Layers[came]; !exists || l.Hidden && shows {
		return format.NoLayer
	}
	return came
}

// ofShape returns the layer that a shape came on if, within its groups, that still puts it on the one that it has in the world.
func (t *layerTable) ofShape(in world.LayerID, came, outer int32) int32 {
	if t.Within(outer, came) == t.idOf[in] {
		return came
	}
	return t.idOf[in]
}
