package brush

import (
	"context"

	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// Flood coats the voxels that are joined by faces to seed and hold what it holds:
// it paints one material, or fills air. It stays within the [Sphere] of the given
// radius about seed, and sets [Result.Bounded] if that stopped it. The selection,
// clip, height and noise masks are walls to it, so a height mask fills a pool to a level.
func Flood(ctx context.Context, t Target, c Coat, seed world.Pos, radius int, progress Progress) (Result, error) {
	b := Brush{Op: Paint, Radius: radius, Coat: c}
	s, err := NewStroke(t, b)
	if err != nil {
		return Result{}, err
	}
	seed = clamped(seed)
	reader, label := stencil.NewReader(s.canvas.target.View), "Flood paint"
	if reader.At(seed) == world.Air {
		b.Op, label = Add, "Flood fill"
	}
	// The search is the first half of the progress, and the writing the second.
	searched, written := progress, progress
	if progress != nil {
		searched, written = func(done float64) { progress(done / 2) }, func(done float64) { progress(0.5 + done/2) }
	}
	reached, bounded := connected(ctx, reader, seed, b.Dab(seed), s.canvas.target.Masks.limit(), searched)
	result, err := s.canvas.fill(ctx, b, reached, label, written)
	result.Bounded = bounded && err == nil
	return result, err
}

// connected floods brick by brick, and within a brick a word at a time.
func connected(ctx context.Context, r *stencil.Reader, seed world.Pos, bound, limit world.Shape, progress Progress) (reached *shape.Set, bounded bool) {
	id := r.At(seed)
	reached = new(shape.Set)
	queue := []world.Pos{seed.Shr(world.BrickShift).Shl(world.BrickShift)}
	var first world.Mask
	first.Set(seed)
	pending, size := map[world.Pos]world.Mask{queue[0]: first}, bound.Bounds().Coarsen(world.BrickShift).Size()
	for visits := 0; len(queue) > 0 && ctx.Err() == nil; visits++ {
		if progress != nil && visits&1023 == 0 {
			progress(min(float64(visits)/float64(size[0]*size[1]*size[2]), 1))
		}
		corner := queue[0]
		front, brick, open := pending[corner], r.Brick(corner), world.FullMask
		queue = queue[1:]
		delete(pending, corner)
		if open.AndNot(brick.Solid()); id != world.Air {
			open = ofMaterials(brick, id)
		}
		known := reached.Mask(corner)
		open.AndNot(&known)
		keep(&open, limit, corner)
		if front.And(&open); front.Empty() {
			continue
		}
		inside := shape.In(bound, corner)
		for {
			grown := front
			grown.And(&inside)
			if grown = stencil.SpreadInBrick(&grown); open.Full() && inside.Full() {
				grown = open
			}
			grown.And(&open)
			if grown.Or(&front); grown == front {
				break
			}
			front = grown
		}
		met := front
		front.And(&inside)
		bounded = bounded || met != front
		reached.Brick(corner).Or(&front)
		for i, face := range faces {
			next := corner.Add(face.Shl(world.BrickShift))
			across, seen := stencil.Across(&front, i/2, i&1 == 0), reached.Mask(next)
			if across.AndNot(&seen); across.Empty() {
				continue
			}
			waiting, queued := pending[next]
			across.Or(&waiting)
			if pending[next] = across; !queued {
				queue = append(queue, next)
			}
		}
	}
	return reached, bounded
}
