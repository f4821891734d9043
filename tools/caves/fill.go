package caves

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/parallel"
	"karst/world"
)

// A sleeve is the space about a leg: its passage, and a margin.
type sleeve struct {
	from, to mgl64.Vec3
	sizes    [2]mgl64.Vec3 // at each end, the voxels to the side, up and down
	box      world.Box
}

func (s *Survey) sleeve(leg [2]int, margin func(Station) int) (v sleeve) {
	v.from, v.to = s.Stations[leg[0]].Point(), s.Stations[leg[1]].Point()
	for end, i := range leg {
		st, more := s.Stations[i], margin(s.Stations[i])
		v.sizes[end], v.box = mgl64.Vec3{float64(st.HalfWidth + more), float64(st.Up + more), float64(st.Down + more)}, v.box.Union(st.about(int32(more)))
	}
	return v
}

func (v *sleeve) holds(voxel world.Pos) bool {
	if !v.box.Contains(voxel) {
		return false
	}
	p := mgl64.Vec3(voxel.Middle())
	t := along(p, v.from, v.to)
	off, size := p.Sub(v.from).Sub(v.to.Sub(v.from).Mul(t)), v.sizes[1].Sub(v.sizes[0]).Mul(t).Add(v.sizes[0])
	return off[0]*off[0]+off[1]*off[1] <= size[0]*size[0] && off[2] <= size[1] && -off[2] <= size[2]
}

// sleeves finds those of some legs by place.
type sleeves struct {
	all []sleeve
	index
}

func (s *Survey) sleeves(legs [][2]int, margin func(Station) int) (v sleeves) {
	for i, leg := range legs {
		v.all = append(v.all, s.sleeve(leg, margin))
		v.add(i, v.all[i].box)
	}
	return v
}

// pockets is the margin that takes in the scallops of a wall, which lie beyond its station's measures.
func pockets(s Station) int { return 10 + s.HalfWidth/2 }

// chunks returns those that the sleeves reach.
func (v *sleeves) chunks() []world.Pos {
	reached := map[world.Pos]bool{}
	for _, each := range v.all {
		for at := range each.box.Coarsen(world.ChunkShift).Positions {
			reached[at] = true
		}
	}
	return slices.Collect(maps.Keys(reached))
}

// anyHolds returns the test of whether a voxel of a box is in any sleeve, or nil if none is near.
func (v *sleeves) anyHolds(box world.Box) func(world.Pos) bool {
	near := v.overlapping(box)
	if len(near) == 0 {
		return nil
	}
	return func(p world.Pos) bool {
		return slices.ContainsFunc(near, func(i int) bool { return v.all[i].holds(p) })
	}
}

// fill returns the rock that closes the passages of some legs, and leaves those of others, and the open air, as they are.
func (s *Survey) fill(ctx context.Context, v world.View, taken, kept [][2]int, progress func(float64)) (rock world.Sculpt, _ error) {
	f := filler{
		view: v, outdoors: v.World.Outdoors(),
		taken: s.sleeves(taken, pockets), kept: s.sleeves(kept, func(Station) int { return 3 }),
	}
	chunks := f.taken.chunks()
	filled := make([]*world.Chunk, len(chunks))
	parallel.Each(ctx, len(chunks), progress, func(i int) { filled[i] = f.chunk(world.ChunkKey{Pos: chunks[i]}) })
	for i, at := range chunks {
		rock = rock.With(at, world.Patch{Solid: filled[i]})
	}
	return rock, ctx.Err()
}

type filler struct {
	view        world.View
	outdoors    bool
	taken, kept sleeves
}

func (f *filler) chunk(key world.ChunkKey) *world.Chunk {
	c, table := f.view.Chunk(key), f.view.World.Materials
	var beds *[world.ChunkSize]world.MaterialID
	var out world.Builder
	var roof func(x, y int32) int32
	for i := range world.ChunkBricks {
		corner := key.Corner().Add(world.BrickCorner(i))
		open, box := world.FullMask, world.Cube(corner, world.BrickSize)
		open.AndNot(c.Brick(i).Remap(func(id world.MaterialID) world.MaterialID {
			if table.At(id).Collides() {
				return id
			}
			return world.Air
		}).Solid())
		if open.Empty() {
			continue
		}
		taken, kept := f.taken.anyHolds(box), f.kept.anyHolds(box)
		if taken == nil {
			continue
		}
		if beds == nil {
			beds, roof = f.beds(key), f.roof(key)
		}
		var voxels [world.BrickVoxels]world.MaterialID
		for at := range open.Positions {
			p, own := corner.Add(at), world.BrickCorner(i).Add(at)
			if taken(p) && (kept == nil || !kept(p)) && own[2] < roof(own[0], own[1]) {
				voxels[at[0]|at[1]<<3|at[2]<<6] = beds[own[2]]
			}
		}
		out.Set(i, world.NewBrick(&voxels))
	}
	return out.Chunk()
}

// roof returns, for a column of a chunk, the height in the chunk under which its air has rock over it.
func (f *filler) roof(key world.ChunkKey) func(x, y int32) int32 {
	const soundings, stride = 8, 9 // along each side, and voxels apart: less than the narrowest shaft
	covered := func(x, y int32) bool {
		return !f.outdoors || f.view.UnderRock(key.Corner().Add(world.Pos{x, y, world.ChunkSize - 1}))
	}
	count := 0
	for at := range (world.Box{Max: world.Pos{soundings, soundings, 1}}).Positions {
		if covered(stride*at[0], stride*at[1]) {
			count++
		}
	}
	c, known := f.view.Chunk(key), map[[2]int32]int32{}
	return func(x, y int32) int32 {
		if count == soundings*soundings {
			return world.ChunkSize
		}
		z, ok := known[[2]int32{x, y}]
		if ok {
			return z
		}
		if z = world.ChunkSize; count == 0 || !covered(x, y) {
			for z--; z > 0 && !f.isRock(c.At(world.Pos{x, y, z})); z-- {
			}
		}
		known[[2]int32{x, y}] = z
		return z
	}
}

func (f *filler) isRock(id world.MaterialID) bool {
	return id != world.Air && f.view.World.Materials.At(id).RoofsCaves(true)
}

// beds returns the commonest rock at each height of a chunk, so that new walls show the same strata as the old.
func (f *filler) beds(key world.ChunkKey) (beds *[world.ChunkSize]world.MaterialID) {
	const stride = 9 // voxels between soundings
	beds, table := new([world.ChunkSize]world.MaterialID), f.view.World.Materials
	top := f.view.World.Layers[len(f.view.World.Layers)-1].Generator.Spec().Materials
	last := top["rock"]
	if last == world.Air {
		last = slices.Min(append(slices.Collect(maps.Values(top)), math.MaxUint16))
	}
	c := f.view.Chunk(key)
	for z := range beds {
		counts := map[world.MaterialID]int{}
		for y := int32(0); y < world.ChunkSize; y += stride {
			for x := int32(0); x < world.ChunkSize; x += stride {
				if id := c.At(world.Pos{x, y, int32(z)}); f.isRock(id) && table.At(id).Traits&world.Grass == 0 {
					if counts[id]++; counts[id] > counts[last] {
						last = id
					}
				}
			}
		}
		beds[z] = last
	}
	return beds
}
