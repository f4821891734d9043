package brush

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"karst/tools/brush/internal/noise"
	"karst/world"
)

// A Coat chooses the material of each voxel: a [Plain], [Mix], [Gradient] or [BySlope].
type Coat interface {
	check(world.Materials) error
	// lay returns the voxels of m, in the brick at corner, in the coat's materials.
	lay(t *tile, corner world.Pos, m *world.Mask) *world.Brick
}

func checkMaterials(table world.Materials, ids ...world.MaterialID) error {
	if len(ids) == 0 || slices.Contains(ids, world.Air) {
		return errors.New("choose a material first")
	}
	if id := slices.Max(ids); int(id) >= len(table) {
		return fmt.Errorf("the world has no material %d: choose another", id)
	}
	return nil
}

func layEach(corner world.Pos, m *world.Mask, choose func(world.Pos) world.MaterialID) *world.Brick {
	var voxels [world.BrickVoxels]world.MaterialID
	for p := range m.Positions {
		voxels[p.InBrick()] = choose(corner.Add(p))
	}
	return world.NewBrick(&voxels)
}

// Plain is one material.
type Plain world.MaterialID

func (c Plain) check(table world.Materials) error { return checkMaterials(table, world.MaterialID(c)) }

func (c Plain) lay(_ *tile, _ world.Pos, m *world.Mask) *world.Brick {
	return world.FillBrick(m, world.MaterialID(c))
}

// A Share is one material of a [Mix].
type Share struct {
	Material world.MaterialID
	Weight   int // 0 to 65,536, relative to the others
}

// maxWeight is the greatest weight of a [Share].
const maxWeight = 1 << 16

// Mix scatters materials in proportion to their weights.
type Mix struct {
	Shares []Share
	Clump  int // voxels across a patch of one material, up to 256; 1 or less mixes voxel by voxel
}

func (c Mix) total() (sum int64) {
	for _, s := range c.Shares {
		sum += int64(s.Weight)
	}
	return sum
}

func (c Mix) check(table world.Materials) error {
	for _, s := range c.Shares {
		if s.Weight < 0 || s.Weight > maxWeight {
			return fmt.Errorf("a weight of the mix is %d: keep it from 0 to %d", s.Weight, maxWeight)
		}
		if err := checkMaterials(table, s.Material); err != nil {
			return err
		}
	}
	if c.total() == 0 {
		return errors.New("the mix is empty: give a material some weight")
	}
	return nil
}

func (c Mix) lay(_ *tile, corner world.Pos, m *world.Mask) *world.Brick {
	// A clump is a cell of a grid that noise has bent. Each draws its own lot, so the weights hold.
	size, total := int32(min(c.Clump, 256)), c.total()
	var bend [3]noise.Values
	for axis := 0; axis < 3 && size > 1; axis++ {
		noise.Field{Size: size * 2, Seed: uint32(axis)}.Fill(corner, &bend[axis])
	}
	return layEach(corner, m, func(p world.Pos) world.MaterialID {
		for axis, i := 0, p.InBrick(); axis < 3 && size > 1; axis++ {
			// The shift keeps the dividend positive, so that division rounds down.
			p[axis] = (p[axis] + 2*world.Limit + int32(bend[axis][i])*size>>7) / size
		}
		lot, i := int64(noise.White(p, mixSalt))*total>>16, 0
		for ; lot >= int64(c.Shares[i].Weight); i++ {
			lot -= int64(c.Shares[i].Weight)
		}
		return c.Shares[i].Material
	})
}

// Salts keep noises that share a seed from lining up.
const (
	mixSalt      = 0x1000_0000
	gradientSalt = 0x2000_0000
	maskSalt     = 0x3000_0000
)

// Gradient runs through evenly spaced materials from one point to another,
// dithered. Before From it is the first, and beyond To the last. For a gradient
// along an axis, let the points differ on that axis alone.
type Gradient struct {
	Materials []world.MaterialID
	From, To  world.Pos
}

func (c Gradient) check(table world.Materials) error {
	if c.From == c.To || !world.Everywhere.Contains(c.From) || !world.Everywhere.Contains(c.To) {
		return errors.New("a gradient needs two different points within the world")
	}
	return checkMaterials(table, c.Materials...)
}

func dot(p, q world.Pos) int64 {
	return int64(p[0])*int64(q[0]) + int64(p[1])*int64(q[1]) + int64(p[2])*int64(q[2])
}

func (c Gradient) lay(_ *tile, corner world.Pos, m *world.Mask) *world.Brick {
	along := c.To.Sub(c.From)
	length := dot(along, along)
	return layEach(corner, m, func(p world.Pos) world.MaterialID {
		t := int(math.Ldexp(float64(min(max(dot(p.Sub(c.From), along), 0), length))/float64(length), 16))
		return c.Materials[(t*(len(c.Materials)-1)+int(noise.White(p, gradientSalt)))>>16]
	})
}

// BySlope gives floors, walls and ceilings a material each; see [Slopes]. Rock
// that is deep under any surface counts as wall.
type BySlope struct{ Floor, Wall, Ceiling world.MaterialID }

func (c BySlope) check(table world.Materials) error {
	return checkMaterials(table, c.Floor, c.Wall, c.Ceiling)
}

func (c BySlope) lay(t *tile, corner world.Pos, m *world.Mask) *world.Brick {
	if t.slopesNow == nil {
		t.slopesNow = newSlopeField(t.target.Masks.Globe, t.now, t.corner)
	}
	if t.slopesNow.density == nil {
		return world.FillBrick(m, c.Wall)
	}
	return layEach(corner, m, func(p world.Pos) world.MaterialID {
		switch t.slopesNow.at(p) {
		case Floors:
			return c.Floor
		case Ceilings:
			return c.Ceiling
		}
		return c.Wall
	})
}
