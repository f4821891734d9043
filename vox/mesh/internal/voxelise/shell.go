package voxelise

import (
	"context"
	"slices"

	"karst/vox/mesh/internal/model"
	"karst/world"
)

// A shell is the voxels of the surface, by brick.
type shell struct {
	patches map[world.Pos]*patch
	bounds  world.Box
	lastAt  world.Pos
	last    *patch
}

type patch struct {
	marked, crossed world.Mask
	voxels          []paintedVoxel
}

type paintedVoxel struct {
	place uint16 // x + 8y + 64z
	paint uint32
}

func (s *shell) patch(p world.Pos) *patch {
	if at := p.Shr(world.BrickShift); s.last == nil || at != s.lastAt {
		s.lastAt, s.last = at, s.patches[at]
	}
	return s.last
}

// mark gives a voxel its paint, unless it has one.
func (s *shell) mark(p world.Pos, paint uint32, crossed bool) {
	if s.patch(p) == nil {
		if s.last = new(patch); s.patches == nil {
			s.patches = map[world.Pos]*patch{}
		}
		s.patches[s.lastAt] = s.last
	}
	if crossed {
		s.last.crossed.Set(p)
	}
	if !s.last.marked.Has(p) {
		s.last.marked.Set(p)
		s.last.voxels = append(s.last.voxels, paintedVoxel{uint16(p[0]&7 | p[1]&7<<3 | p[2]&7<<6), paint})
		if !s.bounds.Contains(p) {
			s.bounds = s.bounds.Union(world.Cube(p, 1))
		}
	}
}

// near reports whether a crossing has marked any of the eight voxels whose centres are about a point.
func (s *shell) near(at point) bool {
	low := world.Pos{int32(at[0]), int32(at[1]), int32(at[2])}.Offset(-unit / 2).Shr(unitShift)
	for p := range world.Cube(low, 2).Positions {
		if patch := s.patch(p); patch != nil && patch.crossed.Has(p) {
			return true
		}
	}
	return false
}

// markStrays follows every edge, to keep wires and spikes that are too thin for any line to meet.
// It also carries a tip at either end of the longest side into the last voxel, so that the size is as asked.
func (v *voxeliser) markStrays(ctx context.Context) error {
	long := slices.Index(v.size[:], int32(v.Size))
	return v.eachTriangle(ctx, func(t *model.Triangle, corners *[3]point) {
		for i, a := range corners {
			b := corners[(i+1)%3]
			steps := reach(a, b)/(unit/2) + 1
			for step := range steps {
				var at point
				var voxel world.Pos
				for axis := range at {
					if at[axis] = a[axis]; step > 0 {
						at[axis] += (b[axis] - a[axis]) * step / steps
					}
					voxel[axis] = min(int32(at[axis]/unit), v.size[axis]-1)
				}
				tip := (voxel[long] == 0 || voxel[long] == v.size[long]-1) && (voxel[long] < v.shell.bounds.Min[long] || voxel[long] >= v.shell.bounds.Max[long])
				if !tip && v.shell.near(at) {
					continue
				}
				var weights [3]float32
				weights[(i+1)%3] = float32(step) / float32(steps)
				weights[i] = 1 - weights[(i+1)%3]
				if p, shows := v.model.PaintAt(t, weights); shows {
					paint := v.palette.number(p)
					v.shell.mark(voxel, paint, false)
					v.palette.uses[paint]++
				}
			}
		}
	})
}
