package grid

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"karst/world"
)

// entries has the X, Y and Z bytes of an XYZI entry for each bit of a mask.
var entries = func() (e [8][64]uint32) {
	for p := range world.Cube(world.Pos{}, world.BrickSize).Positions {
		bit := cellBits[0][p[0]] | cellBits[1][p[1]] | cellBits[2][p[2]]
		e[bit>>6][bit&63] = entry(p)
	}
	return e
}()

// entry adds rather than joins the bytes, so a corner that lies before the model
// borrows from its neighbours and every voxel within the model pays it back.
func entry(p world.Pos) uint32 { return uint32(p[0] + p[1]<<8 + p[2]<<16) }

// AppendList appends the voxels of a chunk as XYZI entries. corner is where the
// chunk starts in the model, within which all its voxels must lie.
func AppendList(list []byte, c *world.Chunk, corner world.Pos, indexOf []uint8) []byte {
	var room [8]world.Part
	parts := room[:0]
	for i, b := range c.Bricks {
		at, n := len(list), 4*b.Solid().Count()
		list = slices.Grow(list, n)[:at+n]
		out, origin := list[at:], entry(corner.Add(world.BrickCorner(i)))
		parts = b.AppendParts(parts[:0])
		for j := range parts {
			base := origin + uint32(indexOf[parts[j].Material])<<24
			for k, word := range &parts[j].Mask {
				for offsets := &entries[k]; word != 0; word &= word - 1 {
					binary.LittleEndian.PutUint32(out, base+offsets[bits.TrailingZeros64(word)&63])
					out = out[4:]
				}
			}
		}
	}
	return list
}
