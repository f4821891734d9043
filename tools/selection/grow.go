package selection

import (
	"context"
	"fmt"
	"sync"

	"karst/world"
)

// MaxSteps is the farthest, in voxels, that one call grows or shrinks a set, and the thickest wall of [Hollow].
const MaxSteps = world.ChunkSize

// Grow adds every voxel within n of the set along each axis, so a box stays a box.
func (s Set) Grow(ctx context.Context, n int, progress Progress) (Set, error) {
	return s.morph(ctx, n, false, progress)
}

// Shrink removes every voxel within n, along each axis, of one that is not in the set.
func (s Set) Shrink(ctx context.Context, n int, progress Progress) (Set, error) {
	return s.morph(ctx, n, true, progress)
}

func (s Set) morph(ctx context.Context, n int, shrink bool, progress Progress) (Set, error) {
	if n < 0 || n > MaxSteps {
		return s, fmt.Errorf("the distance is %d voxels, and must be from 0 to %d", n, MaxSteps)
	}
	g := s.grid()
	for axis := range 3 {
		var step world.Pos
		step[axis] = 1
		lines := make(map[world.Pos][3]*world.Chunk, len(g))
		for at := range g {
			for _, p := range [3]world.Pos{at.Sub(step), at, at.Add(step)} {
				if p == at || !shrink && g[p] == nil {
					lines[p] = [3]*world.Chunk{g[p.Sub(step)], g[p], g[p.Add(step)]}
				}
			}
		}
		var known sync.Map // by line: all along the face of a box, the same three chunks meet
		var err error
		g, err = mapChunks(ctx, lines, progress.part(axis, 3), func(_ world.Pos, line [3]*world.Chunk) *world.Chunk {
			c, ok := known.Load(line)
			if !ok {
				c, _ = known.LoadOrStore(line, spread(line, axis, n, shrink))
			}
			return c.(*world.Chunk)
		})
		if err != nil {
			return s, err
		}
	}
	return s.become(g)
}

// spread grows the middle one of three chunks along their axis. Shrinking grows what is not selected.
func spread(line [3]*world.Chunk, axis, n int, shrink bool) *world.Chunk {
	var in [3]*rows
	for i, c := range line {
		if in[i] = rowsOf(c); shrink {
			in[i].invert()
		}
	}
	out := new(rows)
	for z := range edge {
		for y := range edge {
			row := in[1][z][y]
			for d := 1; d <= n; d++ {
				switch lo, hi := edge-d, edge+d; axis {
				case 0:
					row |= in[1][z][y]<<d | in[1][z][y]>>d | in[0][z][y]>>lo | in[2][z][y]<<lo
				case 1:
					row |= in[(y+lo)/edge][z][(y+lo)&last] | in[(y+hi)/edge][z][(y+hi)&last]
				default:
					row |= in[(z+lo)/edge][(z+lo)&last][y] | in[(z+hi)/edge][(z+hi)&last][y]
				}
			}
			out[z][y] = row
		}
	}
	if shrink {
		out.invert()
	}
	return out.marks()
}
