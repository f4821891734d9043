package mirror

import (
	"math/bits"
	"slices"

	"karst/world"
)

// A face is x, y and z in six bits each, the side in three, and then an index into the chunk's glowing materials.
type face uint32

const (
	faceSideShift     = 18
	faceMaterialShift = 21
	maxGlowMaterials  = 1 << (32 - faceMaterialShift)
)

func (f face) along(axis int) uint32 { return uint32(f) >> (6 * axis) & 63 }

// glowingFaces lists the faces of glowing cells that light can leave by, and their materials. Faces on the chunk's
// sides are always listed, so a chunk does not depend on its neighbours; a buried one only wastes a sample.
// A chunk with too many glowing materials lists nothing, and lights the scene through the rays that hit it.
func glowingFaces(c *world.Chunk, t world.Materials) (faces []face, ids []world.MaterialID) {
	glows := func(id world.MaterialID) bool { return int(id) < len(t) && t[id].Emission > 0 && t[id].Glows() }
	var parts []world.Part
	for i, b := range c.Bricks {
		if !slices.ContainsFunc(b.Palette(), glows) {
			continue
		}
		corner := world.BrickCorner(i)
		parts = b.AppendParts(parts[:0])
		for j := range parts {
			id := parts[j].Material
			if !glows(id) {
				continue
			}
			index := slices.Index(ids, id)
			if index < 0 {
				if index, ids = len(ids), append(ids, id); len(ids) > maxGlowMaterials {
					return nil, nil
				}
			}
			own, around := cover(b, t, id), neighbours(c, corner, t, id)
			faces = appendFaces(faces, &parts[j].Mask, corner, face(index)<<faceMaterialShift, own, &around)
		}
	}
	return faces, ids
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

// neighbours returns the cover of the brick beyond each face: +X, -X, +Y, -Y, +Z, -Z.
func neighbours(c *world.Chunk, corner world.Pos, t world.Materials, of world.MaterialID) (around [6]*world.Mask) {
	for side := range around {
		p := corner
		p[side/2] += world.BrickSize * int32(1-side%2*2)
		var b *world.Brick
		if world.Cube(world.Pos{}, world.ChunkSize).Contains(p) {
			b = c.Brick(world.BrickIndex(p))
		}
		around[side] = cover(b, t, of)
	}
	return around
}

func appendFaces(faces []face, part *world.Mask, corner world.Pos, material face, solid *world.Mask, around *[6]*world.Mask) []face {
	rowBeyond := func(side, y, z int) uint8 {
		if y < 0 || y > 7 || z < 0 || z > 7 {
			return around[side].Row(y&7, z&7)
		}
		return solid.Row(y, z)
	}
	for z := range world.BrickSize {
		for y := range world.BrickSize {
			row := part.Row(y, z)
			if row == 0 {
				continue
			}
			own := solid.Row(y, z)
			covers := [6]uint8{
				own>>1 | around[0].Row(y, z)<<7, own<<1 | around[1].Row(y, z)>>7,
				rowBeyond(2, y+1, z), rowBeyond(3, y-1, z), rowBeyond(4, y, z+1), rowBeyond(5, y, z-1),
			}
			start := face(corner[0]) | (face(corner[1])+face(y))<<6 | (face(corner[2])+face(z))<<12 | material
			for side, covered := range covers {
				for open := row &^ covered; open != 0; open &= open - 1 {
					faces = append(faces, start+face(bits.TrailingZeros8(open))|face(side)<<faceSideShift)
				}
			}
		}
	}
	return faces
}
