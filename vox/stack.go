package vox

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"karst/vox/internal/format"
	"karst/vox/internal/grid"
	"karst/vox/internal/objects"
	"karst/world"
)

// A stack gathers instances into layers.
//
// In a file the order of objects decides an overlap, and in a world the order of
// layers does. So layers are stacked by their last object, which settles most
// overlaps with nothing lost. Where objects of two layers alternate and the lower
// one wins a cell, that cell is taken out of the upper.
type stack struct {
	file    *format.File
	keys    []layerKey // bottom first
	height  map[layerKey]int
	sheets  map[world.Pos][]*sheet // by chunk
	covered int64                  // voxels taken out of upper layers
}

// A layerKey names a layer of the file, or the hidden objects of a visible one.
type layerKey struct {
	id            int32
	hiddenObjects bool
}

// A sheet is one layer's part of one chunk.
type sheet struct {
	height  int
	visible bool
	world.Builder
}

// newStack takes the instances in the order they will be placed, winners last.
func newStack(file *format.File, instances []format.Instance) *stack {
	s := &stack{file: file, height: map[layerKey]int{}, sheets: map[world.Pos][]*sheet{}}
	last := map[layerKey]int{}
	for id, l := range file.Layers {
		if objects.HasName(id, l) {
			last[layerKey{id: id}] = -1 // it arrives even if it is empty
		}
	}
	for i, in := range instances {
		last[s.keyOf(in)] = i
	}
	s.keys = slices.SortedFunc(maps.Keys(last), func(a, b layerKey) int {
		return cmp.Or(cmp.Compare(last[a], last[b]), cmp.Compare(a.id, b.id))
	})
	for height, key := range s.keys {
		s.height[key] = height
	}
	return s
}

func (s *stack) keyOf(in format.Instance) layerKey {
	return layerKey{in.Layer, in.Hidden && !s.file.Layers[in.Layer].Hidden}
}

func (s *stack) hidden(key layerKey) bool { return key.hiddenObjects || s.file.Layers[key.id].Hidden }

func (s *stack) place(in format.Instance, bricks []grid.Placed) {
	key := s.keyOf(in)
	height, visible := s.height[key], !s.hidden(key)
	var chunk world.Pos
	var own *sheet
	var all []*sheet
	for _, b := range bricks {
		if at := b.Corner.Shr(world.ChunkShift); own == nil || at != chunk {
			chunk, all = at, s.sheets[at]
			i := slices.IndexFunc(all, func(sh *sheet) bool { return sh.height == height })
			if i < 0 {
				i, all = len(all), append(all, &sheet{height: height, visible: visible})
				s.sheets[at] = all
			}
			own = all[i]
		}
		i := world.BrickIndex(b.Corner)
		own.Set(i, own.Brick(i).Under(b.Brick))
		for _, upper := range all {
			if visible && upper.visible && upper.height > height {
				before := upper.Brick(i)
				after := before.Without(b.Brick.Solid())
				s.covered += int64(before.Solid().Count() - after.Solid().Count())
				upper.Set(i, after)
			}
		}
	}
}

func (s *stack) layers(ctx context.Context) ([]world.Layer, error) {
	layers := make([]world.Layer, len(s.keys))
	for height, key := range s.keys {
		layers[height] = world.Layer{ID: world.LayerID(height + 1), Name: s.name(key), Hidden: s.hidden(key)}
	}
	for chunk, sheets := range s.sheets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, sh := range sheets {
			l := &layers[sh.height]
			l.Sculpt = l.Sculpt.With(chunk, world.Patch{Solid: sh.Chunk()})
		}
	}
	return layers, nil
}

func (s *stack) name(key layerKey) string {
	name := objects.LayerName(key.id, s.file.Layers[key.id])
	if key.hiddenObjects {
		name += " (hidden objects)"
	}
	return name
}
