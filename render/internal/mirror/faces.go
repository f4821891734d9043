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

// A patch is the glowing faces of one material in one 4x4x4 cell, as a mask for each side: +X, -X, +Y, -Y, +Z, -Z.
type patch struct {
	sides  [6]uint64
	first  face // at the cell's corner
	count  int
	bounds bounds
	power  float32
}

// lowLayer has the bits of a cell's first layer across each axis. The next layer's are 1, 4 or 16 higher.
var lowLayer = [3]uint64{0x1111_1111_1111_1111, 0x000f_000f_000f_000f, 0xffff}

// glowingPatches lists the faces of glowing cells that light can leave by, and their materials. Faces on the chunk's
// sides are always listed, so a chunk does not depend on its neighbours; a buried one only wastes a sample.
// A chunk with too many glowing materials lists nothing, and lights the scene through the rays that hit it.
func glowingPatches(c *world.Chunk, t world.Materials, patches []patch) (_ []patch, ids []world.MaterialID) {
	glows := func(id world.MaterialID) bool { return int(id) < len(t) && t[id].Emission > 0 && t[id].Glows() }
	var parts []world.Part
	var luminances []float32
	for i, b := range c.Bricks {
		if !slices.ContainsFunc(b.Palette(), glows) {
			continue
		}
		parts = b.AppendParts(parts[:0])
		for j := range parts {
			id := parts[j].Material
			if !glows(id) {
				continue
			}
			index := slices.Index(ids, id)
			if index < 0 {
				if index, ids = len(ids), append(ids, id); len(ids) > maxGlowMaterials {
					return patches[:0], nil
				}
				luminances = append(luminances, t[id].Emission*Luminance(t[id].Linear()))
			}
			corner := world.BrickCorner(i)
			own, around := cover(b, t, id), neighbours(c, corner, t, id)
			for cell, mask := range &parts[j].Mask {
				if p := exposed(mask, cell, own, &around); p.count > 0 {
					p.place(corner, cell, index)
					p.power = float32(p.count) * luminances[index]
					patches = append(patches, p)
				}
			}
		}
	}
	return patches, ids
}

func isClear(t world.Materials, id world.MaterialID) bool {
	return int(id) < len(t) && t[id].Transparency > 0
}

func hasClear(b *world.Brick, t world.Materials) bool {
	return slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return isClear(t, id) })
}

// cover returns the cells of a brick that hide a face of a material: all that are solid, but for other, clear materials.
func cover(b *world.Brick, t world.Materials, of world.MaterialID) *world.Mask {
	if b == nil || !hasClear(b, t) {
		return b.Solid()
	}
	mask := *b.Solid()
	for _, part := range b.AppendParts(nil) {
		if part.Material != of && isClear(t, part.Material) {
			for cell := range mask {
				mask[cell] &^= part.Mask[cell]
			}
		}
	}
	return &mask
}

// neighbours returns the cover of the brick beyond each side.
func neighbours(c *world.Chunk, corner world.Pos, t world.Materials, of world.MaterialID) (around [6]*world.Mask) {
	for side := range around {
		p := corner
		p[side/2] += world.BrickSize * int32(1-side%2*2)
		var b *world.Brick
		if p[side/2] >= 0 && p[side/2] < world.ChunkSize {
			b = c.Brick(world.BrickIndex(p))
		}
		around[side] = cover(b, t, of)
	}
	return around
}

// exposed finds the sides of the voxels of one cell that nothing covers.
func exposed(mask uint64, cell int, own *world.Mask, around *[6]*world.Mask) (p patch) {
	for axis := 0; mask != 0 && axis < 3; axis++ {
		step, low, other := uint(1)<<(2*axis), lowLayer[axis], cell^1<<axis
		above, below := own[other], around[2*axis+1][other]
		if other < cell {
			above, below = around[2*axis][other], own[other]
		}
		p.sides[2*axis] = mask &^ (own[cell]&^low>>step | above&low<<(3*step))
		p.sides[2*axis+1] = mask &^ (own[cell]<<step&^low | below>>(3*step)&low)
		p.count += bits.OnesCount64(p.sides[2*axis]) + bits.OnesCount64(p.sides[2*axis+1])
	}
	return p
}

func (p *patch) place(brick world.Pos, cell, material int) {
	var all uint64
	for _, side := range p.sides {
		all |= side
	}
	p.first = face(material) << faceMaterialShift
	for axis, low := range lowLayer {
		corner, layers := brick[axis]+4*int32(cell>>axis&1), uint8(0)
		for layer := range 4 {
			if all&(low<<(layer<<(2*axis))) != 0 {
				layers |= 1 << layer
			}
		}
		p.first |= face(corner) << (6 * axis)
		p.bounds.min[axis], p.bounds.max[axis] = float32(int(corner)+bits.TrailingZeros8(layers)), float32(int(corner)+bits.Len8(layers))
	}
}

func (p *patch) appendFaces(faces []face) []face {
	for side, mask := range p.sides {
		for start := p.first | face(side)<<faceSideShift; mask != 0; mask &= mask - 1 {
			bit := face(bits.TrailingZeros64(mask))
			faces = append(faces, start|bit&3|bit>>2&3<<6|bit>>4<<12)
		}
	}
	return faces
}
