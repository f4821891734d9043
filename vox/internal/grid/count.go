package grid

import "karst/world"

// A Counter counts voxels by material. The zero Counter is ready.
type Counter struct {
	voxels []int64 // by material
	seen   []world.MaterialID
	parts  []world.Part
}

// Add counts the voxels of a chunk.
func (t *Counter) Add(c *world.Chunk) {
	for _, b := range c.Bricks {
		t.parts = b.AppendParts(t.parts[:0])
		for i := range t.parts {
			id := t.parts[i].Material
			if missing := int(id) + 1 - len(t.voxels); missing > 0 {
				t.voxels = append(t.voxels, make([]int64, missing)...)
			}
			if t.voxels[id] == 0 {
				t.seen = append(t.seen, id)
			}
			t.voxels[id] += int64(t.parts[i].Mask.Count())
		}
	}
}

// Drain hands over each count that is not zero, and forgets it.
func (t *Counter) Drain(take func(id world.MaterialID, voxels int64)) {
	for _, id := range t.seen {
		take(id, t.voxels[id])
		t.voxels[id] = 0
	}
	t.seen = t.seen[:0]
}
