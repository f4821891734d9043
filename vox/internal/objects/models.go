package objects

import (
	"fmt"
	"slices"

	"karst/vox/internal/format"
	"karst/world"
)

// A Model is one frame of a prefab, as it is written.
type Model struct {
	Voxels world.Sculpt
	Box    world.Box

	still bool // a prefab with one frame has it
}

// Centre returns the point that a model in a box turns on.
func Centre(b world.Box) world.Pos { return b.Min.Add(b.Size().Shr(1)) }

func fits(b world.Box) bool {
	size := b.Size()
	return slices.Max(size[:]) <= format.ModelSize
}

// Boxes returns that of each frame of a prefab, or nil if they are too large for a file. They have one centre,
// as all the frames of a shape must, and are their canvases where that allows.
func Boxes(p *world.Prefab) []world.Box {
	var boxes []world.Box
	var voxels world.Box
	model := -1 // the frame whose centre the others take
	for i, frame := range p.Frames() {
		bounds := frame.Voxels.Bounds()
		box := frame.Canvas.Union(bounds)
		if box.Empty() {
			box = world.Cube(world.Pos{}, 1)
		}
		if model < 0 && box == frame.Canvas {
			model = i
		}
		boxes, voxels = append(boxes, box), voxels.Union(bounds)
	}
	centre, all := Centre(boxes[max(model, 0)]), true
	for i, box := range boxes {
		var size world.Pos
		for axis, c := range centre {
			size[axis] = max(2*(c-box.Min[axis]), 2*(box.Max[axis]-c)-1)
		}
		boxes[i] = format.ModelBox(size).Moved(centre)
		all = all && fits(boxes[i])
	}
	switch {
	case all:
		return boxes
	case voxels.Empty() || !fits(voxels):
		return nil
	}
	return slices.Repeat([]world.Box{voxels}, len(boxes))
}

// models lists each once.
type models struct {
	list    []Model
	shapes  map[*world.Prefab][]format.ModelKey
	taken   map[string]bool // the keyframes of each animation
	fromOne map[int][]int   // by their number in the file that they came from
}

// shape returns the keyframes of a prefab. Linked copies share its models. So does an animation
// that shared one in its file, where they had the given numbers, for as long as it is unchanged.
func (m *models) shape(p *world.Prefab, boxes []world.Box, numbers []int) []format.ModelKey {
	keys := m.shapes[p]
	if keys != nil {
		return keys
	}
	for i, frame := range p.Frames() {
		next, place := Model{frame.Voxels, boxes[i], len(p.Later) == 0}, len(m.list)
		if i < len(numbers) {
			rivals := m.fromOne[numbers[i]]
			if same := slices.IndexFunc(rivals, func(other int) bool { return m.list[other].standsFor(next) }); same >= 0 {
				place = rivals[same]
			} else if len(rivals) < 8 {
				m.fromOne[numbers[i]] = append(rivals, place)
			}
		}
		if place == len(m.list) {
			m.list = append(m.list, next)
		}
		m.list[place].still = m.list[place].still || next.still
		keys = append(keys, format.ModelKey{Frame: frame.From, Model: place})
	}
	if same := fmt.Sprint(keys); m.taken[same] {
		return m.shape(p, boxes, nil) // or two prefabs would come back as one
	} else if len(keys) > 1 {
		m.taken[same] = true
	}
	m.shapes[p] = keys
	return keys
}

func (m Model) standsFor(o Model) bool {
	if m.still && o.still || m.Box != o.Box {
		return false
	}
	for at := range m.Voxels.ChangedSince(o.Voxels) {
		if key := (world.ChunkKey{Pos: at}); !m.Voxels.Patch(key).Solid.Equal(o.Voxels.Patch(key).Solid) {
			return false
		}
	}
	return true
}
