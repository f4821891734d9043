// Package worldtest has plain, slow stand-ins that tests hold the real thing against.
package worldtest

import (
	"math/rand/v2"

	"karst/world"
)

// Materials returns a table of n plain materials, all different, after air.
func Materials(n int) world.Materials {
	t := world.New().Materials
	for i := 1; i <= n; i++ {
		t = append(t, world.Plain("", uint8(40+i*67), uint8(90+i*131), uint8(i*29+i>>8)))
	}
	return t
}

// Blank returns a world with one empty sculpt layer and n materials.
func Blank(n int) *world.World {
	return world.New().WithMaterials(Materials(n)).Push(world.Layer{Name: "Sculpt"})
}

// Ground is a generator of level ground: below Top it is of material 1, with a
// band of material 2 in the eight voxels from Top-20.
type Ground struct{ Top int32 }

// OnGround returns a world of [Ground] under an empty sculpt layer.
func OnGround(top int32) *world.World {
	w := world.New().WithMaterials(Materials(8)).Push(world.Layer{Name: "Ground", Generator: &Ground{top}})
	w.Home = world.Cube(world.Pos{-64, -64, -64}, 128)
	return w.Push(world.Layer{Name: "Sculpt"})
}

// At returns the material at a height.
func (g *Ground) At(z int32) world.MaterialID {
	switch {
	case z >= g.Top:
		return world.Air
	case z >= g.Top-20 && z < g.Top-12:
		return 2
	}
	return 1
}

// Spec names the generator.
func (g *Ground) Spec() world.GeneratorSpec {
	return world.GeneratorSpec{Name: "ground", Version: 1, Seed: int64(g.Top)}
}

// Untouched reports whether key is above the ground.
func (g *Ground) Untouched(key world.ChunkKey) bool { return key.Corner()[2] >= g.Top }

// Generate gives each cell the material of its lowest voxel.
func (g *Ground) Generate(key world.ChunkKey) world.Patch {
	var layers [8]*world.Brick
	for i := range layers {
		var voxels [world.BrickVoxels]world.MaterialID
		for v := range voxels {
			voxels[v] = g.At(key.Corner()[2] + int32(i*8+v>>6)<<key.Level)
		}
		layers[i] = world.NewBrick(&voxels)
	}
	var b world.Builder
	for i := range world.ChunkBricks {
		b.Set(i, layers[world.BrickCorner(i)[2]/8])
	}
	return world.Patch{Solid: b.Chunk()}
}

// RandomEdit returns an edit with one of n materials, centred in a box, and the
// plain formula for the voxels it reaches.
func RandomEdit(r *rand.Rand, within world.Box, n, maxRadius int) (world.Edit, func(world.Pos) bool) {
	var c world.Pos
	for axis := range c {
		c[axis] = within.Min[axis] + r.Int32N(within.Size()[axis])
	}
	e := world.Edit{Op: world.Op(r.IntN(3)), Material: world.MaterialID(1 + r.IntN(n))}
	if r.IntN(2) == 0 {
		radius := r.Float64() * float64(maxRadius)
		e.Shape = world.Sphere{Centre: c, Radius: radius}
		return e, func(p world.Pos) bool {
			d := p.Sub(c)
			return float64(d[0]*d[0]+d[1]*d[1]+d[2]*d[2]) <= radius*radius
		}
	}
	reach := func() int32 { return r.Int32N(int32(maxRadius) + 1) }
	box := world.Box{Min: c.Sub(world.Pos{reach(), reach(), reach()}), Max: c.Add(world.Pos{reach(), reach(), reach()})}
	e.Shape = box
	return e, box.Contains
}
