// Package fence is the shape that holds a generator: a box whose faces wander
// inwards and whose edges are rounded.
package fence

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// A Fence is its core, and all that lies nearer to the core than a noisy radius.
type Fence struct {
	box, core world.Box
	soft      int // voxels from the core to the box, and the greatest radius
	octaves   [3]octave
}

type octave struct {
	seed                  fixed.Seed
	wavelength, amplitude int // voxels, and sixteenths of one
}

// New returns the fence of a box. Softness beyond half the box's shortest edge has no more effect.
func New(box world.Box, soft int32, seed fixed.Seed) *Fence {
	size := box.Size()
	soft = min(soft, (min(size[0], size[1], size[2])-1)/2)
	s := int(soft)
	return &Fence{box, box.Grow(-soft), s, [...]octave{
		{seed.Fork(1), 2*s + 16, 7 * s}, {seed.Fork(2), s*3/4 + 12, 3 * s}, {seed.Fork(3), s/4 + 8, s},
	}}
}

// A Bias is what becomes of a coarse cell that the fence passes through.
type Bias int

// The biases.
const (
	Inner Bias = -1 // it is left out, as befits air
	Outer Bias = 1  // it is taken in, as befits a solid
)

// cells returns the cells of a level that b touches, or those that it fills.
func cells(b world.Box, level int, bias Bias) world.Box {
	if bias == Outer {
		return b.Coarsen(level)
	}
	return world.Box{Min: b.Min.Offset(1<<level - 1).Shr(level), Max: b.Max.Shr(level)}
}

// Clip returns the cells of c that are within the fence.
func (f *Fence) Clip(key world.ChunkKey, c *world.Chunk, bias Bias) *world.Chunk {
	corner := key.Pos.Shl(world.ChunkShift)
	local := func(b world.Box) world.Box { return cells(b, key.Level, bias).Moved(world.Pos{}.Sub(corner)) }
	box, core := local(f.box), local(f.core)
	switch {
	case c == nil || core.Covers(world.Cube(world.Pos{}, world.ChunkSize)) == world.All:
		return c
	case f.soft < 2<<key.Level-1 && bias == Inner: // the band is too thin for cells of this level to follow
		return c.Clip(core)
	case f.soft < 2<<key.Level-1:
		return c.Clip(box)
	}
	l := lattice{fence: f, level: key.Level, bias: bias, corner: corner}
	return c.Map(func(i int, b *world.Brick) *world.Brick {
		at := world.BrickCorner(i)
		brick := world.Cube(at, world.BrickSize)
		inBox, inCore := box.Covers(brick), core.Covers(brick)
		switch {
		case inCore == world.All:
			return b
		case inBox == world.None:
			return nil
		}
		m := l.mask(at)
		if inCore == world.Some {
			sure := core.Mask(at)
			m.Or(&sure)
		}
		if inBox == world.Some {
			allowed := box.Mask(at)
			m.And(&allowed)
		}
		return b.Within(&m)
	})
}

// Posts stand four cells apart, and the field is trilinear between them.
const (
	postShift = 2
	posts     = world.ChunkSize>>postShift + 1
	// steepest is the most that a post holds, in sixteenths of a cell: what [raster.Negative] takes after [raster.Rise].
	steepest = 511
	// margin is how far a bias moves the fence, in sixteenths of a cell: half a diagonal, and what interpolation misses.
	margin = 22
)

// A lattice is the field of a fence over one chunk, sampled when first needed.
type lattice struct {
	fence  *Fence
	level  int
	bias   Bias
	corner world.Pos // cells
	known  [posts][posts][posts]bool
	values [posts][posts][posts]int16
}

func (l *lattice) post(x, y, z int32) int {
	if !l.known[z][y][x] {
		l.known[z][y][x], l.values[z][y][x] = true, int16(l.fence.field(l.corner.Add(world.Pos{x, y, z}.Shl(postShift)), l.level, l.bias))
	}
	return int(l.values[z][y][x])
}

func (l *lattice) mask(brick world.Pos) (m world.Mask) {
	first := brick.Shr(postShift)
	for word := range int32(len(m)) {
		x, y, z := first[0]+word&1, first[1]+word>>1&1, first[2]+word>>2
		column := func(x, y int32) raster.Lanes { return raster.Rise(l.post(x, y, z), l.post(x, y, z+1)) }
		m[word] = raster.Negative(column(x, y), column(x+1, y), column(x, y+1), column(x+1, y+1))
	}
	return m
}

// field is how far the middle of a cell lies outside the fence, in sixteenths of a cell.
func (f *Fence) field(cell world.Pos, level int, bias Bias) int {
	var at [3]int
	nearest, squared := -world.Limit<<4, 0
	for axis, c := range cell {
		at[axis] = int(c)<<level + 1<<level/2
		middle := (2*int(c) + 1) << (level + 3)
		beyond := max(int(f.core.Min[axis])<<4-middle, middle-int(f.core.Max[axis])<<4)
		nearest, squared = max(nearest, beyond), squared+max(beyond, 0)*max(beyond, 0)
	}
	radius := f.soft * 8
	for _, o := range f.octaves {
		if level > 0 && o.wavelength < 2<<(postShift+level) {
			// The posts are too far apart to follow this octave.
			radius += int(bias) * o.amplitude / 2
			continue
		}
		shaft := o.seed.Shaft(at[0]*fixed.One/o.wavelength, at[1]*fixed.One/o.wavelength)
		radius += shaft.At(at[2]*fixed.One/o.wavelength) * o.amplitude >> fixed.Shift
	}
	outside := (min(nearest, 0) + fixed.Sqrt(squared) - fixed.Clamp(radius, 0, f.soft<<4)) >> level
	if level > 0 {
		outside -= int(bias) * margin
	}
	return fixed.Clamp(outside, -steepest, steepest)
}
