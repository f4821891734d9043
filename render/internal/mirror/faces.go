package mirror

import (
	"math/bits"
	"slices"

	"karst/world"
)

// glowingFaces lists the faces of glowing cells that air can touch, and sums their
// luminance. Each is two words: x, y and z in six bits each under the face's
// number, and the material. Faces on the chunk's sides are always listed, so a
// chunk does not depend on its neighbours; a buried one only wastes a sample.
func glowingFaces(c *world.Chunk, t world.Materials) (faces []uint32, power float32) {
	glows := func(id world.MaterialID) bool { return int(id) < len(t) && t[id].Emission > 0 && t[id].Glows() }
	var parts []world.Part
	for i, b := range c.Bricks {
		if !slices.ContainsFunc(b.Palette(), glows) {
			continue
		}
		corner := world.BrickCorner(i)
		around := neighbours(c, corner)
		parts = b.AppendParts(parts[:0])
		for j := range parts {
			if id := parts[j].Material; glows(id) {
				before, rgb := len(faces), t[id].Linear()
				faces = appendFaces(faces, &parts[j], corner, b.Solid(), &around)
				power += float32(len(faces)-before) / 2 * t[id].Emission * (0.2126*rgb[0] + 0.7152*rgb[1] + 0.0722*rgb[2])
			}
		}
	}
	return faces, power
}

// neighbours returns the occupancy of the brick beyond each face: +X, -X, +Y, -Y, +Z, -Z.
func neighbours(c *world.Chunk, corner world.Pos) (around [6]*world.Mask) {
	for face := range around {
		p := corner
		p[face/2] += world.BrickSize * int32(1-face%2*2)
		var b *world.Brick
		if world.Cube(world.Pos{}, world.ChunkSize).Contains(p) {
			b = c.Brick(world.BrickIndex(p))
		}
		around[face] = b.Solid()
	}
	return around
}

func appendFaces(faces []uint32, part *world.Part, corner world.Pos, solid *world.Mask, around *[6]*world.Mask) []uint32 {
	rowBeyond := func(face, y, z int) uint8 {
		if y < 0 || y > 7 || z < 0 || z > 7 {
			return around[face].Row(y&7, z&7)
		}
		return solid.Row(y, z)
	}
	for z := range world.BrickSize {
		for y := range world.BrickSize {
			row := part.Mask.Row(y, z)
			if row == 0 {
				continue
			}
			own := solid.Row(y, z)
			covers := [6]uint8{
				own>>1 | around[0].Row(y, z)<<7, own<<1 | around[1].Row(y, z)>>7,
				rowBeyond(2, y+1, z), rowBeyond(3, y-1, z), rowBeyond(4, y, z+1), rowBeyond(5, y, z-1),
			}
			start := uint32(corner[0]) | (uint32(corner[1])+uint32(y))<<6 | (uint32(corner[2])+uint32(z))<<12
			for face, covered := range covers {
				for open := row &^ covered; open != 0; open &= open - 1 {
					faces = append(faces, start+uint32(bits.TrailingZeros8(open))|uint32(face)<<18, uint32(part.Material))
				}
			}
		}
	}
	return faces
}
