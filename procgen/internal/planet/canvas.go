package planet

import (
	"math/bits"
	"sync"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// A canvas is a chunk in the making. Props and caves are drawn on its layers, and then each brick is put together from them and the ground.
type canvas struct {
	*Generator
	raster.Frame
	ground span
	sheet  sheet

	layers  [Roles]raster.Layer
	drawn   uint64 // a bit for each layer in use
	hollow  raster.Layer
	stacked [world.ChunkBricks]bool // some layer is drawn in the brick

	// The brick in hand.
	masks [Roles]world.Mask
	roles uint64 // a bit for each mask in use
}

var canvases = sync.Pool{New: func() any { return new(canvas) }}

func newCanvas(g *Generator, f *raster.Frame, ground span) *canvas {
	c := canvases.Get().(*canvas)
	c.Generator, c.Frame, c.ground = g, *f, ground
	return c
}

func (c *canvas) release() {
	for role := range each(c.drawn) {
		c.layers[role].Clear()
	}
	c.hollow.Clear()
	clear(c.stacked[:])
	clear(c.sheet.loaded[:])
	c.Generator, c.drawn = nil, 0
	canvases.Put(c)
}

// each yields the roles whose bits are set.
func each(roles uint64) func(func(Role) bool) {
	return func(yield func(Role) bool) {
		for left := roles; left != 0 && yield(Role(bits.TrailingZeros64(left))); left &= left - 1 {
		}
	}
}

func (c *canvas) layer(role Role) *raster.Layer {
	c.drawn |= 1 << role
	return &c.layers[role]
}

// A cut keeps the part of a ball that lies no farther from its middle than a reach, along a normal of the length [fixed.One].
type cut struct {
	normal fixed.Vec
	reach  int
}

// drawBall sets the cells whose middles are within a ball and behind its cuts.
func (c *canvas) drawBall(on *raster.Layer, middle fixed.Vec, radius int, cuts []cut) {
	// From here on a cell is as long as a voxel was, and the first one's middle is at zero.
	at, radius := shr(middle.Sub(shl(c.Box.Min, voxelShift)), c.Level).Offset(-voxel/2), radius>>c.Level
	ends := func(middle, half int) (first, last int) {
		return max((middle-half+voxel-1)>>voxelShift, 0), min((middle+half)>>voxelShift, world.ChunkSize-1)
	}
	if min(at.X, at.Y, at.Z)+radius < 0 || max(at.X, at.Y, at.Z)-radius > world.ChunkSize*voxel {
		return
	}
	for z, z1 := ends(at.Z, radius); z <= z1; z++ {
		dz := z*voxel - at.Z
		disc := radius*radius - dz*dz
		for y, y1 := ends(at.Y, fixed.Sqrt(disc)); y <= y1; y++ {
			dy := y*voxel - at.Y
			x0, x1 := ends(at.X, fixed.Sqrt(disc-dy*dy))
			for i := 0; i < len(cuts) && x0 <= x1; i++ {
				n := &cuts[i].normal
				room := cuts[i].reach>>c.Level<<fixed.Shift - n.Y*dy - n.Z*dz + n.X*at.X
				switch first, last := n.X*x0*voxel > room, n.X*x1*voxel > room; {
				case first && last:
					x1 = -1
				case last:
					x1 = fixed.FloorDiv(room, n.X*voxel)
				case first:
					x0 = -fixed.FloorDiv(room, -n.X*voxel)
				}
			}
			if x0 <= x1 {
				on.AddSpan(x0, x1, y, z)
			}
		}
	}
}

func (c *canvas) chunk() *world.Chunk {
	for role := range each(c.drawn) {
		for brick := range c.layers[role].Bricks {
			c.stacked[brick] = true
		}
	}
	var b world.Builder
	var room [Roles]world.Part
	for i := range world.ChunkBricks {
		x, y, z := i&7, i>>3&7, i>>6
		index := raster.BrickIndex(x, y, z)
		all := c.paintGround(c.Box.Min.Add(shl(fixed.Vec{X: x, Y: y, Z: z}, world.BrickShift+c.Level)))
		switch {
		case c.stacked[index]:
			if all < Roles {
				c.masks[all], c.roles = world.FullMask, 1<<all
			}
			c.stack(index)
		case all < Roles:
			b.Set(index, world.UniformBrick(c.Materials[all]))
		}
		if c.roles != 0 {
			parts := room[:0]
			for role := range each(c.roles) {
				parts = append(parts, world.Part{Material: c.Materials[role], Mask: c.masks[role]})
				c.masks[role] = world.Mask{}
			}
			c.roles = 0
			b.Set(index, world.BrickOf(parts))
		}
	}
	return b.Chunk()
}

// The layers that line a cave, in its rock, and those that furnish it, in its air. All others stand in the open.
const (
	linings   = 1<<Clay | 1<<Limestone | 1<<Flowstone
	furniture = 1<<Rock | 1<<Calcite | 1<<BlueCrystal | 1<<AmberCrystal
)

// stack puts the layers into the brick in hand.
func (c *canvas) stack(brick int) {
	var hollow, taken world.Mask
	if m := c.hollow.Mask(brick); m != nil {
		hollow = *m
	}
	for role := range each(c.roles) {
		c.masks[role].AndNot(&hollow)
		taken.Or(&c.masks[role])
	}
	for role := range each(c.drawn) {
		drawn := c.layers[role].Mask(brick)
		if drawn == nil {
			continue
		}
		m := *drawn
		switch bit := uint64(1) << role; {
		case bit&linings != 0:
			c.masks[WhiteFlower].AndNot(&m) // or one would hang over the mouth
			c.masks[YellowFlower].AndNot(&m)
			m.And(&c.masks[Rock])
			c.masks[Rock].AndNot(&m)
		case bit&furniture != 0:
			m.And(&hollow)
			m.AndNot(&taken)
		default:
			m.AndNot(&hollow)
			m.AndNot(&taken)
		}
		taken.Or(&m)
		c.masks[role].Or(&m)
		c.roles |= 1 << role
	}
}
