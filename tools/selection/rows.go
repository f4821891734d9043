package selection

import "karst/world"

const (
	edge = world.ChunkSize
	last = edge - 1
)

// rows is a chunk's occupancy as a word for each line along X, indexed by Z and then Y.
type rows [edge][edge]uint64

func rowsOf(c *world.Chunk) *rows {
	r := new(rows)
	for i, b := range c.Bricks {
		corner, m := world.BrickCorner(i), b.Solid()
		whole := m.Full()
		for z := range world.BrickSize {
			for y := range world.BrickSize {
				row := uint8(0xff)
				if !whole {
					row = m.Row(y, z)
				}
				r[int(corner[2])+z][int(corner[1])+y] |= uint64(row) << corner[0]
			}
		}
	}
	return r
}

// marks is the inverse of rowsOf.
func (r *rows) marks() *world.Chunk {
	var out world.Builder
	for i := range world.ChunkBricks {
		corner := world.BrickCorner(i)
		var m world.Mask
		for z := range world.BrickSize {
			for y := range world.BrickSize {
				m.AddRow(y, z, uint8(r[int(corner[2])+z][int(corner[1])+y]>>corner[0]))
			}
		}
		out.Set(i, world.FillBrick(&m, world.Mark))
	}
	return out.Chunk()
}

func (r *rows) invert() {
	for z := range r {
		for y := range r[z] {
			r[z][y] = ^r[z][y]
		}
	}
}
