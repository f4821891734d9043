package mirror

import (
	"math/bits"
	"slices"

	"karst/world"
)

// A face is x, y and z in six bits each, the side in three, and then an index into the chunk's glowing materials.
type face = uint32

const (
	faceSideShift     = 18
	faceMaterialShift = 21
	maxGlowMaterials  = 1 << (32 - faceMaterialShift)
)

// A patch is the glowing faces of one material in one 4x4x4 cell.
type patch struct {
	sides [6]uint64 // a mask for each: +X, -X, +Y, -Y, +Z, -Z
	first face      // at the cell's corner
}

// An extent is what clustering needs to know of a patch. It is kept small, since every split moves it.
type extent struct {
	min, max [3]uint8 // cells of the chunk
	faces    uint16
	power    float32
	patch    uint32 // its index
}

// outside is the index of the air that is taken to lie around a chunk.
const outside = world.ChunkBricks

// beside gives the index of the brick beyond each side of a brick.
var beside = func() (all [world.ChunkBricks][6]uint16) {
	for i := range all {
		for side := range all[i] {
			p := world.BrickCorner(i)
			p[side/2] += world.BrickSize * int32(1-side%2*2)
			if all[i][side] = outside; world.Cube(world.Pos{}, world.ChunkSize).Contains(p) {
				all[i][side] = uint16(world.BrickIndex(p))
			}
		}
	}
	return all
}()

// A finder lists the faces of glowing cells that light can leave by. Faces on a chunk's sides are always
// listed, so a chunk does not depend on its neighbours; a buried one only wastes a sample.
type finder struct {
	patches []patch
	extents []extent
	ids     []world.MaterialID // of the glowing materials, as they were met
	power   []float32          // of one face of each

	chunk     *world.Chunk
	materials world.Materials
	opaque    [outside + 1]world.Mask // of the bricks that are known
	known     [outside + 1]bool
}

// find lists a chunk's patches. One with too many glowing materials has none, and lights the scene through the rays that hit it.
func (f *finder) find(c *world.Chunk, t world.Materials) {
	f.patches, f.extents, f.ids, f.power = f.patches[:0], f.extents[:0], f.ids[:0], f.power[:0]
	f.chunk, f.materials, f.known = c, t, [outside + 1]bool{outside: true}
	defer func() { f.chunk, f.materials = nil, nil }() // a finder is kept for the next chunk
	for i, b := range c.Bricks {
		for entry, id := range b.Palette() {
			if int(id) >= len(t) || t[id].Emission <= 0 || !t[id].Glows() {
				continue
			}
			index := slices.Index(f.ids, id)
			if index < 0 {
				if index = len(f.ids); index == maxGlowMaterials {
					f.patches, f.extents = f.patches[:0], f.extents[:0]
					return
				}
				f.ids, f.power = append(f.ids, id), append(f.power, t[id].Emission*strength(t[id].Linear()))
			}
			f.addPart(i, b, entry, index)
		}
	}
}

func isClear(t world.Materials, id world.MaterialID) bool {
	return int(id) < len(t) && t[id].Clear()
}

func hasClear(b *world.Brick, t world.Materials) bool {
	for _, id := range b.Palette() {
		if isClear(t, id) {
			return true
		}
	}
	return false
}

// partOf finds the voxels that have one entry of a brick's palette.
func partOf(part *world.Mask, b *world.Brick, entry int) {
	*part = *b.Solid()
	planes := b.Planes()
	for i := range planes {
		unset := uint64(entry>>i&1) - 1 // all ones where the entry lacks this plane's bit
		for cell := range part {
			part[cell] &= planes[i][cell] ^ unset
		}
	}
}

// opaqueIn returns the voxels of a brick that let no light through.
func (f *finder) opaqueIn(brick int) *world.Mask {
	opaque := &f.opaque[brick]
	if !f.known[brick] {
		b := f.chunk.Brick(brick)
		*opaque, f.known[brick] = *b.Solid(), true
		for entry, id := range b.Palette() {
			if isClear(f.materials, id) {
				var part world.Mask
				partOf(&part, b, entry)
				opaque.AndNot(&part)
			}
		}
	}
	return opaque
}

// cover returns the voxels of a brick that hide a face of a material: the opaque ones, and its own. It may put them in room.
func (f *finder) cover(brick int, of world.MaterialID, room *world.Mask) *world.Mask {
	opaque := f.opaqueIn(brick)
	if brick == outside || !isClear(f.materials, of) {
		return opaque
	}
	b := f.chunk.Brick(brick)
	entry := slices.Index(b.Palette(), of)
	if entry < 0 {
		return opaque
	}
	partOf(room, b, entry)
	room.Or(opaque)
	return room
}

// These have the bits of a cell's first layer across each axis. The next layer's are 1, 4 or 16 higher.
const (
	lowX = 0x1111_1111_1111_1111
	lowY = 0x000f_000f_000f_000f
	lowZ = 0xffff
)

// addPart lists the patches of one entry of a brick's palette.
func (f *finder) addPart(brick int, b *world.Brick, entry, material int) {
	var part world.Mask
	var room [7]world.Mask
	var around [6]*world.Mask
	partOf(&part, b, entry)
	own := f.cover(brick, f.ids[material], &room[6])
	for side, other := range &beside[brick] {
		around[side] = f.cover(int(other), f.ids[material], &room[side])
	}
	corner := world.BrickCorner(brick)
	for cell, mask := range &part {
		if mask == 0 {
			continue
		}
		// across returns the cover of the cells above and below this one. One is in the brick, and the other beyond it.
		across := func(axis int) (above, below uint64) {
			other := cell ^ 1<<axis
			if other < cell {
				return around[2*axis][other], own[other]
			}
			return own[other], around[2*axis+1][other]
		}
		var p patch
		above, below := across(0)
		p.sides[0], p.sides[1] = exposed(mask, own[cell], above, below, lowX, 1)
		above, below = across(1)
		p.sides[2], p.sides[3] = exposed(mask, own[cell], above, below, lowY, 4)
		above, below = across(2)
		p.sides[4], p.sides[5] = exposed(mask, own[cell], above, below, lowZ, 16)
		if lit := p.sides[0] | p.sides[1] | p.sides[2] | p.sides[3] | p.sides[4] | p.sides[5]; lit != 0 {
			f.add(&p, lit, uint8(corner[0])+uint8(cell&1<<2), uint8(corner[1])+uint8(cell&2<<1), uint8(corner[2])+uint8(cell&4), material)
		}
	}
}

// exposed finds the voxels of a cell that nothing covers from above along one axis, and from below.
func exposed(mask, own, above, below, low uint64, step uint) (up, down uint64) {
	return mask &^ (own&^low>>step | above&low<<(3*step)), mask &^ (own<<step&^low | below>>(3*step)&low)
}

// add lists a patch, given the voxels that have a face in it and its cell's corner.
func (f *finder) add(p *patch, lit uint64, x, y, z uint8, material int) {
	faces := 0
	for _, side := range &p.sides {
		faces += bits.OnesCount64(side)
	}
	// Folding the layers onto each other leaves the rows that are in use, and folding those the columns.
	rows := uint16(lit | lit>>16 | lit>>32 | lit>>48)
	columns := uint8(rows|rows>>4|rows>>8|rows>>12) & 15
	f.extents = append(f.extents, extent{
		min:   [3]uint8{x + uint8(bits.TrailingZeros8(columns)), y + uint8(bits.TrailingZeros16(rows)>>2), z + uint8(bits.TrailingZeros64(lit)>>4)},
		max:   [3]uint8{x + uint8(bits.Len8(columns)), y + uint8((bits.Len16(rows)+3)>>2), z + uint8((bits.Len64(lit)+15)>>4)},
		faces: uint16(faces), power: float32(faces) * f.power[material], patch: uint32(len(f.patches)),
	})
	p.first = face(x) | face(y)<<6 | face(z)<<12 | face(material)<<faceMaterialShift
	f.patches = append(f.patches, *p)
}

// inCell gives the place of each bit of a cell, as a face has it.
var inCell = func() (places [64]face) {
	for bit := range face(len(places)) {
		places[bit] = bit&3 | bit>>2&3<<6 | bit>>4<<12
	}
	return places
}()

// putFaces writes the patch's faces at the start of a slice, and returns the rest of it.
func (p *patch) putFaces(into []face) []face {
	n := 0
	for side, mask := range &p.sides {
		for start := p.first | face(side)<<faceSideShift; mask != 0; mask &= mask - 1 {
			into[n] = start | inCell[bits.TrailingZeros64(mask)&63]
			n++
		}
	}
	return into[n:]
}
