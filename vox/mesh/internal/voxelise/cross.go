package voxelise

import (
	"cmp"
	"context"
	"slices"

	"karst/vox/internal/format"
	"karst/vox/mesh/internal/model"
	"karst/world"
)

// A crossing is where a line through voxel centres meets a triangle.
type crossing struct {
	depth  int32 // units along the line
	paint  uint32
	u      uint16 // which line of its row
	enters bool   // the triangle faces down the line
	beyond verdict
}

// A verdict is what a line says of a stretch of itself.
type verdict int8

const (
	outside verdict = iota - 1
	unsure
	inside
)

// after returns the first voxel whose centre is beyond the crossing.
func (c *crossing) after() int32 { return (c.depth + unit/2) / unit }

// lines are the crossings along one axis: by the second axis after it, and then in order of the first and of depth.
type lines [][]crossing

func (v *voxeliser) crossAll(ctx context.Context) error {
	// Slivers that lie along the lines cross far more of them than their area foretells.
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	return v.eachTriangle(ctx, func(t *model.Triangle, corners *[3]point) {
		f := facet{voxeliser: v, triangle: t, corners: corners}
		for w := range 3 {
			f.cross(w)
		}
		if v.crossings > 2*v.model.Limits.Effort {
			stop(format.OverLimit("at a size of %d it covers too many voxel faces; choose a smaller one", v.Size))
		}
	})
}

// A facet is a triangle that is being laid over the lines.
type facet struct {
	*voxeliser
	triangle *model.Triangle
	corners  *[3]point
	plain    struct {
		paint        uint32
		known, shows bool
	}
}

// centres returns the range of voxels whose centres lie from a to b.
func centres(a, b int64, size int32) (first, last int64) {
	return max((a+unit/2-1)/unit, 0), min((b+unit/2)/unit, int64(size)) - 1
}

func (f *facet) cross(w int) {
	c, u, v := f.corners, (w+1)%3, (w+2)%3
	firstU, lastU := centres(min(c[0][u], c[1][u], c[2][u]), max(c[0][u], c[1][u], c[2][u]), f.size[u])
	firstV, lastV := centres(min(c[0][v], c[1][v], c[2][v]), max(c[0][v], c[1][v], c[2][v]), f.size[v])
	area := twiceArea(c, w)
	if area == 0 || firstU > lastU || firstV > lastV {
		return
	}
	// The weight of each corner, times the area, at the centre of line (0, 0), and what a step adds to it.
	var base, perU, perV, least [3]int64
	for i := range 3 {
		a, b, sign := c[(i+1)%3], c[(i+2)%3], area/abs(area)
		du, dv := sign*(b[u]-a[u]), sign*(b[v]-a[v])
		base[i], perU[i], perV[i] = du*(unit/2-a[v])-dv*(unit/2-a[u]), -dv*unit, du*unit
		if dv < 0 || dv == 0 && du > 0 {
			least[i] = 1 // a line exactly on an edge belongs to one of its two triangles
		}
	}
	for y := firstV; y <= lastV; y++ {
		from, to := firstU, lastU
		for i := range 3 {
			switch spare := base[i] + y*perV[i] - least[i]; {
			case perU[i] > 0:
				from = max(from, -floorDivide(spare, perU[i]))
			case perU[i] < 0:
				to = min(to, floorDivide(spare, -perU[i]))
			case spare < 0:
				to = -1
			}
		}
		for x := from; x <= to; x++ {
			var weights, alongU, alongV [3]float32
			depth, share := 0.0, 1/float64(abs(area))
			for i := range 3 {
				weight := float64(base[i]+x*perU[i]+y*perV[i]) * share
				weights[i], alongU[i], alongV[i] = float32(weight), float32(float64(perU[i])*share), float32(float64(perV[i])*share)
				depth += weight * float64(c[i][w])
			}
			if paint, shows := f.paintAt(weights, alongU, alongV); shows {
				f.crossings++
				f.lines[w][y] = append(f.lines[w][y], crossing{depth: int32(depth + 0.5), paint: paint, u: uint16(x), enters: area < 0})
			}
		}
	}
}

func floorDivide(a, b int64) int64 {
	if a < 0 {
		a -= b - 1
	}
	return a / b
}

// paintAt averages four points of a voxel's face, so that a fine texture does not turn to speckle.
func (f *facet) paintAt(weights, alongU, alongV [3]float32) (paint uint32, shows bool) {
	if !f.model.Varies(f.triangle) {
		if !f.plain.known {
			p, shows := f.model.PaintAt(f.triangle, [3]float32{1, 0, 0})
			f.plain.paint, f.plain.shows, f.plain.known = f.palette.number(p), shows, true
		}
		return f.plain.paint, f.plain.shows
	}
	var points [4][3]float32
	for n := range points {
		var sum float32
		for i := range weights {
			points[n][i] = max(weights[i]+(float32(n&1)-0.5)/2*alongU[i]+(float32(n>>1)-0.5)/2*alongV[i], 0)
			sum += points[n][i]
		}
		for i := range weights {
			points[n][i] /= sum
		}
	}
	p, shows := f.model.PaintAt(f.triangle, points[:]...)
	return f.palette.number(p), shows
}

// markCrossings sorts and judges every line, and marks the voxels of the surface. Z is
// first, so that a voxel on an edge takes the colour of its top.
func (v *voxeliser) markCrossings(ctx context.Context) error {
	rows := int64(v.size[0] + v.size[1] + v.size[2])
	for _, w := range [3]int{2, 0, 1} {
		for y, row := range v.lines[w] {
			if v.meter.Add(v.effortPerPass / rows); ctx.Err() != nil {
				return ctx.Err()
			}
			slices.SortFunc(row, func(a, b crossing) int { return cmp.Compare(a.order(), b.order()) })
			for len(row) > 0 {
				n := 1
				for n < len(row) && row[n].u == row[0].u {
					n++
				}
				var at world.Pos
				at[(w+1)%3], at[(w+2)%3] = int32(row[0].u), int32(y)
				v.open = !judge(row[:n]) || v.open
				v.markLine(row[:n], at, w)
				row = row[n:]
			}
		}
	}
	return nil
}

// order has a line leave one body before it enters another at the same place.
func (c *crossing) order() int64 {
	key := int64(c.u)<<33 + int64(c.depth)<<1
	if c.enters {
		key++
	}
	return key
}

// judge says what lies beyond each crossing of a line, and reports whether it can tell.
// Counting turns lets bodies overlap. Where faces are turned at random, only parity is left.
func judge(line []crossing) bool {
	turns := 0
	for i := range line {
		if turns--; line[i].enters {
			turns += 2
		}
		if line[i].beyond = inside; turns == 0 {
			line[i].beyond = outside
		}
	}
	for i := 0; turns != 0 && i < len(line); i++ {
		switch {
		case len(line)%2 == 1:
			line[i].beyond = unsure
		case i%2 == 0:
			line[i].beyond = inside
		default:
			line[i].beyond = outside
		}
	}
	return line[0].beyond != unsure
}

// markLine marks a voxel for the crossings between each two centres, so the shell has no leak.
func (v *voxeliser) markLine(line []crossing, at world.Pos, w int) {
	mark := func(voxel int32, c *crossing) {
		at[w] = min(max(voxel, 0), v.size[w]-1)
		v.shell.mark(at, c.paint, true)
		v.palette.uses[c.paint]++
	}
	for before := false; len(line) > 0; {
		n, next := 1, line[0].after()
		for n < len(line) && line[n].after() == next {
			n++
		}
		beyond := line[n-1].beyond == inside
		for i := range line[:n] {
			switch c := &line[i]; {
			case beyond && (!before || c.enters):
				mark(next, c)
			case beyond:
				mark(next-1, c)
			case before:
				mark(next-1, &line[n-1]) // the outermost is the one that shows
			case c.enters: // a sheet, or a plate too thin to hold a centre
				mark(c.depth/unit, c)
			default:
				mark((c.depth-1)/unit, c)
			}
		}
		line, before = line[n:], beyond
	}
}
