package voxelise

import (
	"context"
	"slices"

	"karst/vox/mesh/internal/shells"
	"karst/world"
)

// A crust is where the surface is, by brick. The rows have its paint, but for that of strays.
type crust struct {
	patches map[world.Pos]*patch
	bounds  world.Box
	strays  int64
	lastAt  world.Pos
	last    *patch
}

type patch struct {
	crossed world.Mask
	strays  *strays // nil in most
}

// strays are the voxels of a brick's surface that no line meets.
type strays struct {
	marked world.Mask
	voxels []paintedVoxel
}

type paintedVoxel struct {
	place uint16 // x + 8y + 64z
	paint uint32
}

func (s *crust) patch(p world.Pos) *patch {
	if at := p.Shr(world.BrickShift); s.last == nil || at != s.lastAt {
		s.lastAt, s.last = at, s.patches[at]
	}
	return s.last
}

// touch counts a voxel as surface, and returns the patch of its brick.
func (s *crust) touch(p world.Pos) *patch {
	if s.patch(p) == nil {
		s.last = new(patch)
		s.patches[s.lastAt] = s.last
	}
	if !s.bounds.Contains(p) {
		s.bounds = s.bounds.Union(world.Cube(p, 1))
	}
	return s.last
}

// markStray gives a voxel its paint, unless it has one.
func (s *crust) markStray(p world.Pos, paint uint32) {
	patch := s.touch(p)
	if patch.strays == nil {
		patch.strays = new(strays)
	}
	if own := patch.strays; !own.marked.Has(p) {
		own.marked.Set(p)
		own.voxels = append(own.voxels, paintedVoxel{uint16(p.InBrick()), paint})
		s.strays++
	}
}

// markRow marks the voxels that the stops of a row paint, and counts the uses of each paint.
func (v *voxeliser) markRow(w int, y int32) {
	var at world.Pos
	at[(w+2)%3] = y
	// A row ends with a blank, so every other line has one after it.
	stops, next := v.rows[w][y], 0
	for _, s := range stops {
		if s.paint() == blank {
			continue
		}
		for stops[next].line() <= s.line() {
			next++
		}
		at[w] = s.voxel(v.size[w])
		for u := s.line(); u < stops[next].line(); u++ {
			at[(w+1)%3] = u
			if v.palette.uses[s.paint()]++; s.rank() != fills {
				v.crust.touch(at).crossed.Set(at)
			}
		}
	}
}

// near reports whether a crossing has marked any of the eight voxels whose centres are about a point.
func (s *crust) near(at point) bool {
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
	return v.eachTriangle(ctx, passEffort, func(n int, corners *[3]point) error {
		// The lines have found all that shows of a wide cut-out, and its edges would only add specks.
		if v.shells.All[v.shells.Of[n]].Kind == shells.Cage && v.model.Patchy(&v.model.Triangles[n]) && isWide(corners) {
			return nil
		}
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
				tip := (voxel[long] == 0 || voxel[long] == v.size[long]-1) && (voxel[long] < v.crust.bounds.Min[long] || voxel[long] >= v.crust.bounds.Max[long])
				if !tip && v.crust.near(at) {
					continue
				}
				var weights [3]float32
				weights[(i+1)%3] = float32(step) / float32(steps)
				weights[i] = 1 - weights[(i+1)%3]
				inset := min(unit/float32(longestSide(corners)), 1) // on the edge itself a texture shows its opposite one
				for k := range weights {
					weights[k] += (1.0/3 - weights[k]) * inset
				}
				if p, shows := v.model.PaintAt(n, weights); shows {
					paint := v.palette.number(p)
					v.crust.markStray(voxel, paint)
					v.palette.uses[paint]++
				}
			}
		}
		if v.crust.strays > v.model.Limits.Effort {
			return v.tooManyFaces()
		}
		return nil
	})
}

func longestSide(c *[3]point) int64 {
	return max(reach(c[0], c[1]), reach(c[1], c[2]), reach(c[2], c[0]), 1)
}

// isWide reports whether a triangle is more than two voxels across.
func isWide(c *[3]point) bool {
	return max(abs(twiceArea(c, 0)), abs(twiceArea(c, 1)), abs(twiceArea(c, 2)))/longestSide(c) > 2*unit
}
