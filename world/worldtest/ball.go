package worldtest

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// Ball is a generator of a globe about the origin. A voxel is of material 1 if its middle is below the land.
type Ball struct {
	Radius float64
	Hills  float64 // voxels by which the land rises and falls, over some tenths of a radian
}

// OnBall returns a world of a [Ball] under an empty sculpt layer.
func OnBall(b Ball) *world.World {
	w := world.New().WithMaterials(Materials(8)).Push(world.Layer{Name: "Ball", Generator: &b})
	w.Home = world.Cube(world.Pos{-64, -64, int32(b.Radius) - 64}, 128)
	return w.Push(world.Layer{Name: "Sculpt"})
}

// Spec names the generator.
func (b *Ball) Spec() world.GeneratorSpec {
	return world.GeneratorSpec{Name: "ball", Version: 1, Params: map[string]float64{"radius": b.Radius, "hills": b.Hills}}
}

// Globe returns its shape.
func (b *Ball) Globe() world.Globe { return world.Globe{Radius: b.Radius, Land: b} }

// Elevation is that of a few waves.
func (b *Ball) Elevation(up mgl64.Vec3) float64 {
	if b.Hills == 0 {
		return 0
	}
	return b.Hills * math.Sin(9*up[0]+1) * math.Cos(7*up[1]) * math.Sin(8*up[2]+2)
}

// height returns how far a point is above the land.
func (b *Ball) height(p mgl64.Vec3) float64 {
	length := math.Sqrt(p.LenSqr())
	return length - b.Radius - b.Elevation(p.Mul(1/length))
}

// side returns how far the middle of a cube is above the land, or 0 if the land may pass through it.
func (b *Ball) side(corner world.Pos, edge int32) float64 {
	half := float64(edge) / 2
	height := b.height(mgl64.Vec3{half, half, half}.Add(corner.Point()))
	if math.Abs(height) <= math.Sqrt(3)*half*(1+20*b.Hills/b.Radius) {
		return 0
	}
	return height
}

// Untouched reports whether key is above the land.
func (b *Ball) Untouched(key world.ChunkKey) bool {
	return b.side(key.Corner(), world.ChunkSize<<key.Level) > 0
}

// Generate gives each cell the material of its middle.
func (b *Ball) Generate(key world.ChunkKey) world.Patch {
	var made world.Builder
	half := float64(int(1)<<key.Level) / 2
	for i := range world.ChunkBricks {
		corner := key.Corner().Add(world.BrickCorner(i).Shl(key.Level))
		if side := b.side(corner, world.BrickSize<<key.Level); side < 0 {
			made.Set(i, world.UniformBrick(1))
		} else if side == 0 {
			var solid world.Mask
			for p := range world.Cube(world.Pos{}, world.BrickSize).Positions {
				if b.height(mgl64.Vec3{half, half, half}.Add(corner.Add(p.Shl(key.Level)).Point())) < 0 {
					solid.Set(p)
				}
			}
			made.Set(i, world.FillBrick(&solid, 1))
		}
	}
	return world.Patch{Solid: made.Chunk()}
}
