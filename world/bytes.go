package world

import (
	"slices"
	"unsafe"
)

// BytesBeyond estimates the memory that only w keeps alive once next replaces it.
func (w *World) BytesBeyond(next *World) int64 {
	if w == next {
		return 0
	}
	n := int64(unsafe.Sizeof(*w)) + tableBytesBeyond(w.Layers, next.Layers) + tableBytesBeyond(w.Materials, next.Materials)
	var places map[LayerID]int // in next, once a layer is found to have moved
	for i, l := range w.Layers {
		var successor Layer
		if i < len(next.Layers) && next.Layers[i].ID == l.ID {
			successor = next.Layers[i]
		} else {
			if places == nil {
				places = next.layerPlaces()
			}
			if place, stays := places[l.ID]; stays {
				successor = next.Layers[place]
			}
		}
		n += l.Sculpt.bytesBeyond(successor.Sculpt) + fileBytesBeyond(l.Generator, successor.Generator)
	}
	return n
}

// BytesBeyond estimates the memory of the voxels that only p keeps alive once next, which may be nil, replaces it.
func (p *Prefab) BytesBeyond(next *Prefab) (n int64) {
	for i, model := range p.Frames() {
		var successor Sculpt
		if next != nil {
			successor = next.Frame(i).Voxels
		}
		n += model.Voxels.bytesBeyond(successor)
	}
	return n
}

func (w *World) layerPlaces() map[LayerID]int {
	places := make(map[LayerID]int, len(w.Layers))
	for i, l := range slices.Backward(w.Layers) {
		places[l.ID] = i
	}
	return places
}

// tableBytesBeyond returns the size of a table, unless its successor lies in the same array.
func tableBytesBeyond[Table ~[]Item, Item any](table, successor Table) int64 {
	if len(table) == 0 || unsafe.SliceData(table) == unsafe.SliceData(successor) {
		return 0
	}
	return int64(len(table)) * int64(unsafe.Sizeof(table[0]))
}

// fileBytesBeyond returns the size of the files that g carries and its successor does not. Either may be nil.
func fileBytesBeyond(g, successor Generator) (n int64) {
	if g == nil || g == successor {
		return 0
	}
	var kept map[string]File
	if successor != nil {
		kept = successor.Spec().Files
	}
	for key, file := range g.Spec().Files {
		if file.Data != kept[key].Data {
			n += int64(len(file.Data))
		}
	}
	return n
}
