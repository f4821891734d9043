package brush

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// Bounds of an extrusion, in voxels. An endless floor is one face, so it needs one.
const (
	FaceReach  = 256  // from the picked voxel, along each axis
	MaxExtrude = 1024 // in or out
)

// A Face is connected voxels that are open to the air on one side, in one plane.
// It is safe for concurrent use.
type Face struct {
	Voxels  int
	Bounds  world.Box
	Bounded bool // it goes on beyond FaceReach

	normal  world.Pos
	axis    int
	outline shape.Prism
	columns map[world.MaterialID]*shape.Prism
}

// Shape returns the face's own voxels.
func (f *Face) Shape() world.Shape { return shape.Both{f.Bounds, &f.outline} }

// FindFace returns the face that holds one side of a voxel; if sameMaterial, only
// as far as that voxel's material goes.
func FindFace(ctx context.Context, v world.View, cell, normal world.Pos, sameMaterial bool) (*Face, error) {
	if v.Store == nil {
		v = world.NewView(v.World)
	}
	r := stencil.NewReader(v)
	axis, ok := axisOf(normal)
	if !ok || !world.Everywhere.Contains(cell) || r.At(cell) == world.Air || r.At(cell.Add(normal)) != world.Air {
		return nil, fmt.Errorf("voxel %v has no open face towards %v: point at a surface", cell, normal)
	}
	f := &Face{normal: normal, axis: axis, outline: shape.Prism{Axis: axis}, columns: map[world.MaterialID]*shape.Prism{}}
	picked, bound := r.At(cell), world.Cube(cell, 1).Grow(FaceReach)
	var seen shape.Set
	seen.Brick(cell).Set(cell)
	for stack := []world.Pos{cell}; len(stack) > 0; {
		if f.Voxels&1023 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		id := r.At(p)
		if id == world.Air || sameMaterial && id != picked || r.At(p.Add(normal)) != world.Air {
			continue
		}
		if !bound.Contains(p) {
			f.Bounded = true
			continue
		}
		if f.columns[id] == nil {
			f.columns[id] = &shape.Prism{Axis: axis}
		}
		f.columns[id].Add(p)
		f.outline.Add(p)
		f.Voxels, f.Bounds = f.Voxels+1, f.Bounds.Union(world.Cube(p, 1))
		for i, face := range faces {
			if q := p.Add(face); i/2 != axis && !seen.Brick(q).Has(q) {
				seen.Brick(q).Set(q)
				stack = append(stack, q)
			}
		}
	}
	return f, nil
}

// Extrude pulls the face out by n voxels, filling air with the material of each
// column. If n is negative it pushes the face in, erasing. It is clamped to MaxExtrude.
func (f *Face) Extrude(ctx context.Context, t Target, n int, progress Progress) (Result, error) {
	d, err := newCanvas(t)
	if err != nil {
		return Result{}, err
	}
	n = min(max(n, -MaxExtrude), MaxExtrude)
	slab, plane := f.Bounds, f.Bounds.Min[f.axis]+max(f.normal[f.axis], 0)
	end := plane + int32(n)*f.normal[f.axis]
	slab.Min[f.axis], slab.Max[f.axis] = min(plane, end), max(plane, end)
	_, err = d.edit(ctx, progress, len(f.columns), func(r *run) {
		for _, id := range slices.Sorted(maps.Keys(f.columns)) {
			region := t.Mirror.of(shape.Both{slab, f.columns[id]})
			if n < 0 {
				r.erase(region)
				continue
			}
			r.sweep(region, nil, func(t *tile) {
				t.eachAllowed(func(corner world.Pos, m *world.Mask) {
					m.AndNot(t.start.Brick(corner).Solid())
					t.put(corner, world.FillBrick(m, id))
				})
			})
		}
	})
	if err != nil {
		return Result{}, err
	}
	result := d.result(fmt.Sprintf("Extrude %d", n))
	result.Bounded = f.Bounded
	return result, nil
}
