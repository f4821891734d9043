// Package builtin makes the prefabs that come with Karst. A voxel is 10 cm, the
// middle of each base is at the origin, or of the top of what hangs, and fronts face negative Y.
package builtin

import "karst/world"

// A Design is a prefab made by code.
type Design struct {
	Name   string
	bounds world.Box
	voxel  func(v voxel) *world.Material // nil is air
}

// Designs lists the built-in prefabs, in the order a browser shows them.
var Designs = []Design{
	{"Torch", extent(4, 4, 26), torch},
	{"Crystal cluster", extent(14, 14, 30), crystalCluster},
	{"Pillar", extent(8, 8, 50), pillar},
	{"Arch", extent(20, 6, 44), arch},
	{"Stairs", extent(13, 18, 33), stairs},
	{"Door", extent(12, 4, 32), door},
	{"Vault", extent(30, 32, 50), vault},
	{"Plank", extent(9, 3, 2), plank},
	{"Rope", extent(1, 1, 1), rope},
	{"Post", extent(2, 2, 14), post},
	{"Dripstone", extent(7, 7, 26), dripstone},
	{"Mushrooms", extent(7, 7, 12), mushrooms},
	{"Stalagmite", extent(8, 8, 22), stalagmite},
	{"Stalactites", hung(8, 8, 27), stalactites},
	{"Column", extent(9, 9, 40), column},
	{"Curtain", hung(5, 14, 21), curtain},
	{"Flowstone boss", extent(13, 13, 18), boss},
	{"Boulder", extent(11, 11, 13), boulder},
	{"Fallen block", extent(14, 14, 18), fallenBlock},
	{"Fallen slab", extent(16, 12, 13), fallenSlab},
	{"Stones", extent(10, 9, 7), stones},
	{"Long plank", extent(2, 13, 1), longPlank},
	{"Boardwalk", extent(8, 8, 2), boardwalk},
	{"Plank stack", extent(6, 12, 6), plankStack},
	{"Hanging rope", hung(2, 2, ropeLength), hangingRope},
	{"Rope coil", extent(6, 6, 2), ropeCoil},
	{"Rope ladder", hung(4, 1, ropeLength), ropeLadder},
	{"Ladder", extent(4, 1, ladderHeight), ladder},
	{"Iron ladder", extent(4, 1, ladderHeight), ironLadder},
}

func extent(halfWidth, halfDepth, height int32) world.Box {
	return world.Box{Min: world.Pos{-halfWidth, -halfDepth, 0}, Max: world.Pos{halfWidth, halfDepth, height}}
}

// hung is the extent of what hangs. Its top voxel is the anchor's own, which a click or an array puts in the air under a roof.
func hung(halfWidth, halfDepth, length int32) world.Box {
	return extent(halfWidth, halfDepth, length+1).Moved(world.Pos{2: -length})
}

// A voxel is a position in the forms that symmetrical designs want.
type voxel struct {
	x, y, z    int
	ax, ay     int     // voxels between it and the middle plane: 0 on either side of that
	fx, fy, fz float64 // of its centre
}

// Build returns the design's voxels and the materials they use.
func (d Design) Build() (world.Materials, world.Sculpt) {
	materials, ids := world.New().Materials, map[*world.Material]world.MaterialID{nil: world.Air}
	var sculpt world.Sculpt
	for chunk := range d.bounds.Coarsen(world.ChunkShift).Positions {
		var bricks world.Builder
		part := d.bounds.Intersect(world.ChunkKey{Pos: chunk}.Box())
		for brick := range part.Coarsen(world.BrickShift).Positions {
			var dense [world.BrickVoxels]world.MaterialID
			corner := brick.Shl(world.BrickShift)
			for p := range part.Intersect(world.Cube(corner, world.BrickSize)).Positions {
				x, y, z := int(p[0]), int(p[1]), int(p[2])
				m := d.voxel(voxel{x, y, z, max(x, -1-x), max(y, -1-y), float64(x) + 0.5, float64(y) + 0.5, float64(z) + 0.5})
				if _, known := ids[m]; !known {
					ids[m], materials = world.MaterialID(len(materials)), append(materials, *m)
				}
				dense[p.InBrick()] = ids[m]
			}
			bricks.Set(world.BrickIndex(corner), world.NewBrick(&dense))
		}
		sculpt = sculpt.With(chunk, world.Patch{Solid: bricks.Chunk()})
	}
	return materials, sculpt
}

// hash gives the same scatter for the same numbers, from 0 to 2^24.
func hash(numbers ...int) int {
	h := uint64(0x9e3779b97f4a7c15)
	for _, n := range numbers {
		h = (h ^ uint64(n)) * 0xbf58476d1ce4e5b9
		h ^= h >> 29
	}
	return int(h * 0x94d049bb133111eb >> 40)
}

// cell divides, rounding down, for the small numbers of a design.
func cell(n, size int) int { return (n+1000*size)/size - 1000 }

func between(n, least, most int) bool { return n >= least && n <= most }
