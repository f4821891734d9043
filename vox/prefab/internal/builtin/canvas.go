// Package builtin makes the prefabs that come with Karst. A voxel is 10 cm, the
// middle of each base is at the origin, and fronts face negative Y.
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
}

func extent(halfWidth, halfDepth, height int32) world.Box {
	return world.Box{Min: world.Pos{-halfWidth, -halfDepth, 0}, Max: world.Pos{halfWidth, halfDepth, height}}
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
				dense[x&7|y&7<<3|z&7<<6] = ids[m]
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
