package acoustics

import (
	"context"
	"math"

	"karst/internal/parallel"
	"karst/world"
)

// A blend has what was heard in the 27 cells about a pocket, so that the time changes smoothly from one cell to the next.
type blend struct {
	corner world.Pos // of the first cell
	edge   float64
	// Each is weighed by the air that it stands for.
	open, shut, ring [27]float64
}

func (s *Survey) blendOf(p *pocket) *blend {
	b := &blend{corner: p.cell.Offset(-1).Shl(s.shift), edge: float64(int(1) << s.shift)}
	for _, other := range p.around() {
		d := other.cell.Sub(p.cell).Offset(1)
		switch i, weight := d[0]+3*d[1]+9*d[2], math.Sqrt(other.voxels); {
		case other.open:
			b.open[i] += weight
		case other.heard:
			b.shut[i], b.ring[i] = b.shut[i]+weight, b.ring[i]+weight*other.ring
		}
	}
	return b
}

// at returns the reverberation time at a voxel in the pocket or beside it, or 0 in the open.
func (b *blend) at(voxel world.Pos) float64 {
	var weights [3][3]float64
	for axis := range weights {
		// A quadratic B-spline, which also evens out the rays' noise.
		t := min(max((float64(voxel[axis]-b.corner[axis])+0.5)/b.edge-1, 0), 1)
		weights[axis] = [3]float64{(1 - t) * (1 - t) / 2, 0.5 + t*(1-t), t * t / 2}
	}
	var open, shut, ring float64
	for z, wz := range weights[2] {
		for y, wy := range weights[1] {
			for x, wx := range weights[0] {
				i, w := x+3*y+9*z, wx*wy*wz
				open, shut, ring = open+w*b.open[i], shut+w*b.shut[i], ring+w*b.ring[i]
			}
		}
	}
	if open >= shut {
		return 0
	}
	return math.Exp(ring / shut)
}

// At returns the reverberation time in the middle band at a voxel of air, and 0 if that is outdoors. It is not known of other voxels.
func (s *Survey) At(voxel world.Pos) (seconds float64, known bool) {
	for _, each := range s.piecesAt(voxel.Shr(world.BrickShift)) {
		if each.voxels.has(voxel) {
			b := s.blendOf(each.pocket)
			return b.at(voxel), b.open != [27]float64{} || b.shut != [27]float64{}
		}
	}
	return 0, false
}

// Painted returns the voxels that the air of rooms and caves touches, each of the material that stands for the time there.
// Chunks that come out as they are in an earlier result are shared with that.
func (s *Survey) Painted(ctx context.Context, earlier world.Sculpt, colour func(seconds float64) world.MaterialID) (all world.Sculpt, _ error) {
	painted := make([]*world.Chunk, len(s.chunks))
	parallel.Each(ctx, len(s.chunks), nil, func(i int) {
		key, blends := world.ChunkKey{Pos: s.chunks[i]}, map[*pocket]*blend{}
		painted[i] = s.view.Chunk(key).Map(func(index int, b *world.Brick) *world.Brick {
			return s.paint(key.Corner().Add(world.BrickCorner(index)), b, blends, colour)
		})
	})
	all = earlier
	kept := map[world.Pos]bool{}
	for i, c := range painted {
		if kept[s.chunks[i]] = true; !c.Equal(earlier.Patch(world.ChunkKey{Pos: s.chunks[i]}).Solid) {
			all = all.With(s.chunks[i], world.Patch{Solid: c})
		}
	}
	for at := range earlier.Chunks() {
		if !kept[at] {
			all = all.With(at, world.Patch{})
		}
	}
	return all, ctx.Err()
}

func (s *Survey) paint(corner world.Pos, b *world.Brick, blends map[*pocket]*blend, colour func(float64) world.MaterialID) *world.Brick {
	var voxels *[world.BrickVoxels]world.MaterialID
	var left *voxelSet
	touch := func(p *pocket, touched voxelSet) {
		if blends[p] == nil {
			blends[p] = s.blendOf(p)
		}
		left.remove(&touched)
		if blends[p].shut == [27]float64{} {
			return
		}
		if voxels == nil {
			voxels = new([world.BrickVoxels]world.MaterialID)
		}
		for at := range touched.positions {
			if seconds := blends[p].at(corner.Add(at)); seconds > 0 {
				voxels[at.InBrick()] = colour(seconds)
			}
		}
	}
	for _, step := range hereAndBeside {
		for _, each := range s.piecesAt(corner.Shr(world.BrickShift).Add(step)) {
			if left == nil {
				left = new(voxelsOf(b.Solid()))
			}
			if step == (world.Pos{}) {
				touch(each.pocket, each.voxels.grown(left))
			} else {
				touch(each.pocket, left.against(each.voxels, step))
			}
		}
	}
	if voxels == nil {
		return nil
	}
	return world.NewBrick(voxels)
}
