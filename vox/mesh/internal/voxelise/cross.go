package voxelise

import (
	"context"

	"karst/vox/mesh/internal/shells"
)

// A crossing is where a line through voxel centres meets a triangle. From the highest bit down it has
// which line of its row (12 bits), the units along that (21), whether the triangle faces down the line, and which hit of its row it is (30).
// So in rising order, a line leaves one body before it enters another at the same place.
type crossing uint64

func newCrossing(line, depth int64, enters bool, hit int) crossing {
	c := crossing(line)<<52 | crossing(max(depth, 0))<<31 | crossing(hit)
	if enters {
		c |= 1 << 30
	}
	return c
}

func (c crossing) line() int32  { return int32(c >> 52) }
func (c crossing) depth() int32 { return int32(c >> 31 & (1<<21 - 1)) }
func (c crossing) enters() bool { return c>>30&1 != 0 }
func (c crossing) hit() int     { return int(c & (1<<30 - 1)) }

// A hit is what a line meets at a crossing. Neighbours that meet the same share one.
type hit struct {
	paint           uint32
	triangle, shell int32
	clear           bool // its paint is glass
	grazes          bool // another axis meets it more squarely
}

// bandRows is how many rows of lines are crossed at a time. More would take more memory, and fewer would lay each triangle more often.
const bandRows = 32

// A band is neighbouring rows of the lines along one axis, with their crossings in no order.
type band struct {
	axis  int
	first int64
	rows  [bandRows][]crossing
	hits  [bandRows][]hit
}

// sortIntoBands lists, for each axis and band, the triangles that may meet its lines.
func (v *voxeliser) sortIntoBands(ctx context.Context) (triangles [3][][]int32, err error) {
	for w := range triangles {
		triangles[w] = make([][]int32, (len(v.rows[w])+bandRows-1)/bandRows)
	}
	err = v.eachTriangle(ctx, 0, func(i int, corners *[3]point) error {
		for w := range triangles {
			firstU, lastU := v.centres(corners, (w+1)%3)
			firstV, lastV := v.centres(corners, (w+2)%3)
			if firstU > lastU || firstV > lastV || twiceArea(corners, w) == 0 {
				continue
			}
			for n := firstV / bandRows; n <= lastV/bandRows; n++ {
				triangles[w][n] = append(triangles[w][n], int32(i))
			}
		}
		return nil
	})
	return triangles, err
}

// crossAll makes every row, a band at a time, and marks the voxels that its crossings paint.
func (v *voxeliser) crossAll(ctx context.Context) error {
	triangles, err := v.sortIntoBands(ctx)
	if err != nil {
		return err
	}
	var b band
	maker := rowMaker{judge: judge{solid: v.Solid}, painter: painter{voxeliser: v, twins: map[int32][2]int32{}}}
	for w := range triangles {
		for n, met := range triangles[w] {
			b.axis, b.first, maker.axis = w, int64(n)*bandRows, w
			if err := v.crossBand(ctx, &b, met); err != nil {
				return err
			}
			for y := n * bandRows; y < min((n+1)*bandRows, len(v.rows[w])); y++ {
				if ctx.Err() != nil {
					return context.Cause(ctx)
				}
				v.rows[w][y] = maker.row(b.rows[y%bandRows], b.hits[y%bandRows])
				v.markRow(w, int32(y))
				v.meter.Add(2 * passEffort / int64(v.size[0]+v.size[1]+v.size[2]))
			}
		}
	}
	v.found = maker.findings
	return nil
}

func (v *voxeliser) crossBand(ctx context.Context, b *band, triangles []int32) error {
	for y := range b.rows {
		b.rows[y], b.hits[y] = b.rows[y][:0], b.hits[y][:0]
	}
	for _, i := range triangles {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		corners := v.snap(&v.model.Triangles[i])
		f := v.facet(i, &corners, b.axis)
		f.cross(b)
		// Slivers that lie along the lines cross far more of them than their area foretells.
		if v.crossings > 2*v.model.Limits.Effort {
			return v.tooManyFaces()
		}
	}
	return nil
}

// A facet is a triangle that is being laid over the lines.
type facet struct {
	*voxeliser
	hit
	corners *[3]point
	varies  bool
	painted bool // the hit has the paint of one that does not vary
	shows   bool
	whole   bool // nothing is cut out of it
	turned  bool // it is taken to face the other way
}

func (v *voxeliser) facet(i int32, corners *[3]point, w int) facet {
	t, shell := &v.model.Triangles[i], &v.shells.All[v.shells.Of[i]]
	return facet{
		voxeliser: v, corners: corners, varies: v.model.Varies(t),
		whole: v.Solid && shell.Kind == shells.Cage && v.kindOf(v.shells.Of[i]) == shells.Body, turned: v.Solid && shell.Kind == shells.Room,
		hit: hit{
			triangle: i, shell: v.shells.Of[i],
			grazes: abs(twiceArea(corners, w)) < max(abs(twiceArea(corners, (w+1)%3)), abs(twiceArea(corners, (w+2)%3))),
		},
	}
}

// note adds a crossing of the hit in hand to a row of a band.
func (f *facet) note(b *band, row, line, depth int64, enters bool) {
	if n := len(b.hits[row]); n == 0 || b.hits[row][n-1] != f.hit {
		b.hits[row] = append(b.hits[row], f.hit)
	}
	b.rows[row] = append(b.rows[row], newCrossing(line, depth, enters != f.turned, len(b.hits[row])-1))
	f.crossings++
}

// centres returns the range of voxels along an axis whose centres a triangle spans.
func (v *voxeliser) centres(c *[3]point, axis int) (first, last int64) {
	low, high := min(c[0][axis], c[1][axis], c[2][axis]), max(c[0][axis], c[1][axis], c[2][axis])
	return max((low+unit/2-1)/unit, 0), min((high+unit/2)/unit, int64(v.size[axis])) - 1
}

// cross notes where the triangle meets the lines of a band.
func (f *facet) cross(b *band) {
	w := b.axis
	c, u, v := f.corners, (w+1)%3, (w+2)%3
	firstU, lastU := f.centres(c, u)
	firstV, lastV := f.centres(c, v)
	area := twiceArea(c, w)
	// The weight of each corner, times the area, at the centre of line (0, 0), and what a step adds to it.
	var base, perU, perV, least [3]int64
	for i := range 3 {
		p, q, sign := c[(i+1)%3], c[(i+2)%3], area/abs(area)
		du, dv := sign*(q[u]-p[u]), sign*(q[v]-p[v])
		base[i], perU[i], perV[i] = du*(unit/2-p[v])-dv*(unit/2-p[u]), -dv*unit, du*unit
		if dv < 0 || dv == 0 && du > 0 {
			least[i] = 1 // a line exactly on an edge belongs to one of its two triangles
		}
	}
	for y := max(firstV, b.first); y <= min(lastV, b.first+bandRows-1); y++ {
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
			if f.paintAt(weights, alongU, alongV); f.shows || f.whole {
				f.note(b, y-b.first, x, int64(depth+0.5), area < 0)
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

// paintAt gives the hit the average of four points of a voxel's face, so that a fine texture does not turn to speckle.
func (f *facet) paintAt(weights, alongU, alongV [3]float32) {
	const margin = 1e-4 // on its very edge a texture shows the opposite one
	if f.painted {
		return
	}
	points, count := [4][3]float32{{1, 0, 0}}, 1
	for n := 0; n < len(points) && f.varies; n++ {
		var sum float32
		for i := range weights {
			points[n][i] = max(weights[i]+(float32(n&1)-0.5)/2*alongU[i]+(float32(n>>1)-0.5)/2*alongV[i], margin)
			sum += points[n][i]
		}
		for i := range weights {
			points[n][i] /= sum
		}
		count = n + 1
	}
	p, shows := f.model.PaintAt(int(f.triangle), points[:count]...)
	f.paint, f.clear, f.shows, f.painted = f.palette.number(p), f.model.Clear(p), shows, !f.varies
}
