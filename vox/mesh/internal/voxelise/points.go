package voxelise

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"karst/vox/mesh/internal/cloud"
	"karst/vox/mesh/internal/model"
	"karst/world"
)

// A cell is a voxel that has points in it.
type cell struct {
	voxel  world.Pos
	count  int32
	offset mgl32.Vec3 // their mean, from its centre
	colour mgl32.Vec3 // their mean, in linear light
}

// crossingsPerCell is how many of a model's effort a cell costs, in memory as in time.
const crossingsPerCell = 4

// markCloud paints the voxels that have points, and those of the surface between them.
func (v *voxeliser) markCloud(ctx context.Context) error {
	cells, isModel, err := v.gather(ctx)
	if err != nil {
		return err
	}
	for i := range cells {
		v.markCell(cells[i].voxel, cells[i].colour)
	}
	if !v.KeepGaps && !isModel {
		if err := v.closeGaps(ctx, cells); err != nil {
			return err
		}
	}
	for w := range v.rows {
		for y := range v.rows[w] {
			v.rows[w][y] = row{nothing}
		}
	}
	if v.Hollow = !v.Solid; v.Solid {
		return v.enclose(ctx)
	}
	return nil
}

func (v *voxeliser) markCell(at world.Pos, colour mgl32.Vec3) {
	if patch := v.crust.patch(at); patch == nil || !patch.strays.marked.Has(at) {
		paint := v.palette.number(model.Paint{Colour: [3]uint8{model.SRGB(colour[0]), model.SRGB(colour[1]), model.SRGB(colour[2])}})
		v.crust.markStray(at, paint)
		v.palette.uses[paint]++
	}
}

// gather sorts the points into cells. It also reports whether they are a model made of voxels, whose gaps are meant:
// each is in the middle of one, and most touch the next.
func (v *voxeliser) gather(ctx context.Context) (cells []cell, isModel bool, err error) {
	const batch, centred = 4096, 0.01
	numbers, isModel := map[world.Pos]int32{}, true
	for i, p := range v.model.Points {
		if i%batch == 0 {
			if v.meter.Add(passEffort / int64(len(v.model.Points)) * int64(min(batch, len(v.model.Points)-i))); ctx.Err() != nil {
				return nil, false, context.Cause(ctx)
			}
		}
		var voxel world.Pos
		var offset mgl32.Vec3
		for axis, c := range Upright(wide(p.At), v.ZUp) {
			c = c*v.scale + v.shift[axis]
			voxel[axis] = min(max(int32(c), 0), v.size[axis]-1)
			offset[axis] = float32(c - float64(voxel[axis]) - 0.5)
		}
		n, known := numbers[voxel]
		if !known {
			if int64(len(cells))*crossingsPerCell >= v.model.Limits.Effort {
				return nil, false, v.tooManyFaces()
			}
			n = int32(len(cells))
			numbers[voxel], cells = n, append(cells, cell{voxel: voxel})
		}
		c := &cells[n]
		c.count++
		share := 1 / float32(c.count)
		c.offset, c.colour = c.offset.Add(offset.Sub(c.offset).Mul(share)), c.colour.Add(mgl32.Vec3(v.model.ColourOf(p)).Sub(c.colour).Mul(share))
		isModel = isModel && offset.Len() < centred
	}
	touching := 0
	for i := 0; i < len(cells) && isModel; i++ {
		for axis := range 3 {
			next := cells[i].voxel
			next[axis]++
			if _, has := numbers[next]; has {
				touching++
			}
		}
	}
	return cells, isModel && touching > len(cells), nil
}

// closeGaps lays triangles between cells that are neighbours on a surface.
func (v *voxeliser) closeGaps(ctx context.Context, cells []cell) error {
	const (
		dense      = 16 // points in a cell at which those beside it would have some too, if there were a surface there
		denseReach = 3  // voxels to the furthest of such a cell's nearest
		leastGap   = 8  // voxels; the widest gap that is closed is this or an eighth of the size
	)
	places := make([]mgl32.Vec3, len(cells))
	for i, c := range cells {
		places[i] = c.offset.Add(mgl32.Vec3{float32(c.voxel[0]), float32(c.voxel[1]), float32(c.voxel[2])})
	}
	boxOf := func(t [3]int32) world.Box {
		return world.Cube(cells[t[0]].voxel, 1).Union(world.Cube(cells[t[1]].voxel, 1)).Union(world.Cube(cells[t[2]].voxel, 1))
	}
	triangles, err := cloud.Join(ctx, places, cloud.Options{
		Longest: max(leastGap, float32(v.Size)/8), Close: denseReach, Progress: v.meter.Share(2 * passEffort),
		Skip: func(i int32) bool { return cells[i].count >= dense },
		Keep: func(t [3]int32) bool { // nothing passes between voxels that all touch
			size := boxOf(t).Size()
			return slices.Max(size[:]) > 2
		},
	})
	if err != nil {
		return err
	}
	var steps int64
	for i, t := range triangles {
		box := boxOf(t)
		for w := range 3 {
			face := box
			face.Max[w] = face.Min[w] + 1
			steps += int64(face.Size()[(w+1)%3]) * int64(face.Size()[(w+2)%3])
			v.span([3]*cell{&cells[t[0]], &cells[t[1]], &cells[t[2]]}, face, w)
		}
		const stepsPerVoxel = 32 // three axes, three fans, and the boxes about their triangles
		if v.crust.strays > v.model.Limits.Effort || steps > stepsPerVoxel*v.model.Limits.Effort {
			return v.tooManyFaces()
		}
		if i%256 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// span paints the nearest voxel on each line along an axis that meets a triangle between three centres.
func (v *voxeliser) span(corners [3]*cell, lines world.Box, w int) {
	var c [3]point
	for i, corner := range corners {
		c[i] = point{int64(corner.voxel[0]), int64(corner.voxel[1]), int64(corner.voxel[2])}
	}
	area := twiceArea(&c, w)
	if area == 0 {
		return
	}
	for at := range lines.Positions {
		var weights [3]float64
		for i := range c {
			part := c
			part[i] = point{int64(at[0]), int64(at[1]), int64(at[2])}
			weights[i] = float64(twiceArea(&part, w)) / float64(area)
		}
		if min(weights[0], weights[1], weights[2]) < 0 {
			continue
		}
		at[w] = int32(math.Round(weights[0]*float64(c[0][w]) + weights[1]*float64(c[1][w]) + weights[2]*float64(c[2][w])))
		// The nearest point's colour, and no blend, so that a cloud of few colours keeps them.
		v.markCell(at, corners[slices.Index(weights[:], slices.Max(weights[:]))].colour)
	}
}

// enclose puts inside what has a cloud's surface on all six sides, since its points face no way.
func (v *voxeliser) enclose(ctx context.Context) error {
	type ends struct {
		first, last int32
		paint       uint32 // of the last
	}
	v.quorum, v.leaky = 3*inside, true
	for w := range v.rows {
		lines := map[[2]int32]ends{}
		for brick, patch := range v.crust.patches {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			for _, voxel := range patch.strays.voxels {
				at := brick.Shl(world.BrickShift).Add(world.Pos{int32(voxel.place & 7), int32(voxel.place >> 3 & 7), int32(voxel.place >> 6)})
				line := [2]int32{at[(w+1)%3], at[(w+2)%3]}
				e, met := lines[line]
				if !met || at[w] < e.first {
					e.first = at[w]
				}
				if !met || at[w] > e.last {
					e.last, e.paint = at[w], voxel.paint
				}
				lines[line] = e
			}
		}
		for y := range v.rows[w] {
			var maker rowMaker
			for x := range v.size[(w+1)%3] + 1 {
				if maker.line = append(maker.line[:0], nothing); lines[[2]int32{x, int32(y)}].last > 0 {
					e := lines[[2]int32{x, int32(y)}]
					maker.line = append(maker.line[:0], newStop(e.first, inside, false, fills, e.paint), newStop(e.last, outside, false, fills, e.paint))
				}
				maker.add(x)
			}
			v.rows[w][y] = maker.stops
		}
	}
	return nil
}
