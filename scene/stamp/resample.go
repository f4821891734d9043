package stamp

import (
	"math/bits"

	"karst/world"
)

// A resampler turns and scales a grid. Each voxel of the result takes what lies
// under its centre. That alone would drop whatever passes between two centres,
// so two further rules can make an empty voxel solid.
type resampler struct {
	forth, back mapping
	source      reader
	// seal closes a wall that runs between the centres of two empty neighbours.
	// Air that is face-connected in the result is then so in the source too.
	seal bool
	// keep holds source voxels that each make the voxel they land in solid.
	keep grid
}

// A target is one brick of the result.
type target struct {
	near world.Mask  // the voxels that may be solid
	kept []world.Pos // the corners of the bricks of keep that reach it
}

func (r *resampler) run() grid {
	out := gridBuilder{}
	for corner, t := range r.targets() {
		out.set(corner, r.brick(corner, t))
	}
	return out.grid()
}

// targets follows the source's 4x4x4 cells, so empty space costs nothing.
func (r *resampler) targets() map[world.Pos]*target {
	targets := map[world.Pos]*target{}
	reach := func(source world.Box, from world.Pos, kept bool) {
		box := r.forth.around(source)
		for at := range box.Coarsen(world.BrickShift).Positions {
			corner := at.Shl(world.BrickShift)
			t := targets[corner]
			if t == nil {
				t = new(target)
				targets[corner] = t
			}
			if !t.near.Full() {
				m := box.Mask(corner)
				t.near.Or(&m)
			}
			if kept && (len(t.kept) == 0 || t.kept[len(t.kept)-1] != from) {
				t.kept = append(t.kept, from)
			}
		}
	}
	for corner, b := range r.source.grid.bricks {
		kept := r.keep.brick(corner) != nil
		if b.Solid().Full() {
			reach(world.Cube(corner, world.BrickSize), corner, kept)
			continue
		}
		for i, word := range b.Solid() {
			if word != 0 {
				cell := world.Pos{int32(i & 1), int32(i >> 1 & 1), int32(i >> 2)}.Shl(2)
				reach(cellBounds(word).Moved(corner.Add(cell)), corner, kept)
			}
		}
	}
	return targets
}

// cellBounds returns the box around the bits of one word of a mask.
func cellBounds(word uint64) world.Box {
	slice := uint16(word | word>>16 | word>>32 | word>>48)
	row := uint8(slice|slice>>4|slice>>8|slice>>12) & 15
	return world.Box{
		Min: world.Pos{int32(bits.TrailingZeros8(row)), int32(bits.TrailingZeros16(slice) / 4), int32(bits.TrailingZeros64(word) / 16)},
		Max: world.Pos{int32(bits.Len8(row)), int32((bits.Len16(slice) + 3) / 4), int32((bits.Len64(word) + 15) / 16)},
	}
}

func (r *resampler) brick(corner world.Pos, t *target) *world.Brick {
	if t.near.Full() {
		if b := r.uniformUnder(corner); b != nil {
			return b
		}
	}
	var dense voxels
	var centred world.Mask
	for p := range t.near.Positions {
		centre := r.back.centre(corner.Add(p))
		id := r.source.at(centre.cell())
		if id == world.Air && r.seal {
			id = r.wallBeside(centre)
		}
		if id != world.Air {
			dense[p.InBrick()] = id
			centred.Set(p)
		}
	}
	cube := world.Cube(corner, world.BrickSize)
	for _, from := range t.kept {
		b := r.keep.brick(from)
		for p := range b.Solid().Positions {
			if to := r.forth.centre(from.Add(p)).cell(); cube.Contains(to) && !centred.Has(to) {
				// The highest id wins, so the order of the bricks does not matter.
				dense[to.InBrick()] = max(dense[to.InBrick()], b.At(p))
			}
		}
	}
	return world.NewBrick(&dense)
}

// uniformUnder returns the brick of one material that fills all the source under a target, if any.
func (r *resampler) uniformUnder(corner world.Pos) *world.Brick {
	under := r.back.around(world.Cube(corner, world.BrickSize))
	first := r.source.grid.brick(under.Min)
	if _, uniform := first.Uniform(); !uniform || first == nil {
		return nil
	}
	for at := range under.Coarsen(world.BrickShift).Positions {
		if r.source.grid.brick(at.Shl(world.BrickShift)) != first {
			return nil
		}
	}
	return first
}

// wallBeside returns the material of a wall that lies between an empty centre
// and an empty neighbouring one, if closing it falls to this voxel. That is the
// nearer of the two, or the lower if the wall reaches into both.
func (r *resampler) wallBeside(centre point) world.MaterialID {
	for _, half := range r.back {
		// The two halves meet a hair short of the face, so that a wall which begins
		// exactly on it, as floors do, belongs to the voxel it is in.
		step, toFace := half.plus(half), half.minus(point{half[0] >> 14, half[1] >> 14, half[2] >> 14})
		if id := r.firstSolid(centre, centre.plus(toFace)); id != world.Air && r.source.at(centre.plus(step).cell()) == world.Air {
			return id
		}
		lower := centre.minus(step)
		face := lower.plus(toFace)
		if id := r.firstSolid(centre, face); id != world.Air && r.source.at(lower.cell()) == world.Air && r.firstSolid(lower, face) == world.Air {
			return id
		}
	}
	return world.Air
}

// firstSolid walks the source through faces, from the cell after from's up to to's.
func (r *resampler) firstSolid(from, to point) world.MaterialID {
	for cell, end := from.cell(), to.cell(); cell != end; {
		// The next plane is the one with the least gap/length, compared crosswise.
		next, gap, length, step := -1, int64(0), int64(0), int32(0)
		for axis, c := range cell {
			if c == end[axis] {
				continue
			}
			g, l, s := int64(c+1)<<fractionBits-from[axis], to[axis]-from[axis], int32(1)
			if l < 0 {
				g, l, s = from[axis]-int64(c)<<fractionBits, -l, -1
			}
			if next < 0 || g*length < gap*l {
				next, gap, length, step = axis, g, l, s
			}
		}
		cell[next] += step
		if id := r.source.at(cell); id != world.Air {
			return id
		}
	}
	return world.Air
}

// slender returns the voxels of rods and specks: those with solid neighbours along at most one axis.
func slender(g grid) grid {
	source, out := &reader{grid: g}, gridBuilder{}
	for corner, b := range g.bricks {
		if b.Solid().Full() {
			continue
		}
		var thin world.Mask
		for p := range b.Solid().Positions {
			joined := 0
			for axis := 0; axis < 3 && joined < 2; axis++ {
				var step world.Pos
				step[axis] = 1
				if at := corner.Add(p); source.at(at.Add(step)) != world.Air || source.at(at.Sub(step)) != world.Air {
					joined++
				}
			}
			if joined < 2 {
				thin.Set(p)
			}
		}
		out.set(corner, b.Within(&thin))
	}
	return out.grid()
}

// A turnedBox is the voxels whose centres lie in the image of a box.
type turnedBox struct {
	box         world.Box
	forth, back mapping
}

func (t *turnedBox) Bounds() world.Box { return t.forth.around(t.box) }

func (t *turnedBox) Covers(b world.Box) world.Coverage {
	// Clipping first keeps the huge boxes of an octree's top within fixed point.
	near := b.Intersect(t.Bounds())
	if near.Empty() {
		return world.None
	}
	coverage := t.box.Covers(t.back.around(near))
	if near != b {
		return min(coverage, world.Some)
	}
	return coverage
}

func (t *turnedBox) Mask(corner world.Pos) (m world.Mask) {
	for p := range world.Cube(corner, world.BrickSize).Positions {
		if t.box.Contains(t.back.centre(p).cell()) {
			m.Set(p)
		}
	}
	return m
}
