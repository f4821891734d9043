// Package cloud finds the surface that a cloud of points was taken from.
//
// Each point is joined to its nearest in a fan of Delaunay triangles, on the plane that fits them. The fans overlap and
// need not agree, which a voxeliser does not mind. They never reach beyond the points, so an entrance stays open.
package cloud

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"karst/internal/parallel"
)

// Options say what to join. Their functions are called from any goroutine.
type Options struct {
	Longest  float32                // side of a triangle
	Skip     func(point int32) bool // it needs no fan
	Close    float32                // how far off the nearest of a skipped point are taken to be
	Keep     func(t [3]int32) bool  // the triangle is of use
	Progress func(done float64)
}

// Join returns triangles between points, which are all at different places.
func Join(ctx context.Context, points []mgl32.Vec3, o Options) ([][3]int32, error) {
	const batch = 1024
	t, reaches := newTree(ctx, points), make([]float32, len(points))
	fans := make([][][3]int32, (len(t)+batch-1)/batch)
	parallel.Each(ctx, len(fans), o.Progress, func(n int) {
		for _, e := range t[n*batch : min((n+1)*batch, len(t))] {
			if reaches[e.point] = o.Close; o.Skip(e.point) {
				continue
			}
			s := search{from: e, limit: o.Longest * o.Longest}
			t.search(&s)
			reaches[e.point] = float32(math.Sqrt(float64(s.limit)))
			s.fan(func(b, c int32) {
				if triangle := [3]int32{e.point, b, c}; o.Keep(triangle) {
					fans[n] = append(fans[n], triangle)
				}
			})
		}
	})
	// A stray point has near ones on a wall that have far nearer of their own.
	const stretch = 2
	return slices.DeleteFunc(slices.Concat(fans...), func(t [3]int32) bool {
		far := func(other int32) bool { return points[other].Sub(points[t[0]]).Len() > stretch*reaches[other] }
		return far(t[1]) || far(t[2])
	}), context.Cause(ctx)
}

// plane returns two directions along the surface that a point's nearest lie on, if they do and it is among them.
func (s *search) plane() (u, v mgl32.Vec3, found bool) {
	const (
		fewest    = 8
		thickest  = 0.16 // the share of their variance that is across it: 0.09 where a wall meets a floor, and 0.25 in a haze
		furthest2 = 2    // the square of the point's distance from their middle, over their variance
	)
	if s.count < fewest {
		return u, v, false
	}
	var mean mgl32.Vec3
	var spread mgl32.Mat3
	for _, e := range s.found[:s.count] {
		mean = mean.Add(e.at.Sub(s.from.at).Mul(1 / float32(s.count)))
	}
	for _, e := range s.found[:s.count] {
		d := e.at.Sub(s.from.at).Sub(mean)
		spread = spread.Add(d.OuterProd3(d))
	}
	variance := spread.Trace() / float32(s.count)
	spread = spread.Mul(1 / spread.Trace())
	// The least eigenvector of the spread is the greatest of its adjugate, whose powers tend to that one alone.
	a, b, c := spread.Cols()
	power := mgl32.Mat3FromCols(b.Cross(c), c.Cross(a), a.Cross(b))
	for range 4 {
		power = power.Mul(1 / power.Trace())
		power = power.Mul3(power)
	}
	var normal mgl32.Vec3
	for i := range 3 {
		if column := power.Col(i); column.LenSqr() > normal.LenSqr() {
			normal = column
		}
	}
	normal = normal.Normalize()
	if u = normal.Cross(mgl32.Vec3{1, 0, 0}); u.LenSqr() < 0.5 {
		u = normal.Cross(mgl32.Vec3{0, 1, 0})
	}
	u = u.Normalize()
	return u, normal.Cross(u), normal.Dot(spread.Mul3x1(normal)) < thickest && mean.LenSqr() < furthest2*variance
}

// fan visits the other two corners of each triangle about the point.
func (s *search) fan(visit func(b, c int32)) {
	u, v, found := s.plane()
	if !found {
		return
	}
	var flat [neighbours]mgl32.Vec2
	first := 0
	for i, e := range s.found[:s.count] {
		d := e.at.Sub(s.from.at)
		if flat[i] = (mgl32.Vec2{d.Dot(u), d.Dot(v)}); flat[i].LenSqr() < flat[first].LenSqr() || flat[first].LenSqr() < 1e-4*s.squares[first] {
			first = i
		}
	}
	// It goes round one way and, if it meets the surface's edge, back the other.
	for _, way := range [2]float32{1, -1} {
		var met [neighbours]bool
		for b := first; !met[b]; {
			met[b] = true
			c := nextCorner(flat[:s.count], b, way)
			if c < 0 {
				break
			}
			if visit(s.found[b].point, s.found[c].point); c == first {
				return
			}
			b = c
		}
	}
}

// nextCorner returns the point to one side of a spoke from which that looks longest, or -1.
func nextCorner(flat []mgl32.Vec2, spoke int, way float32) int {
	const sliver = 0.02 // the sine of the least angle between spokes
	next, least, b := -1, float32(math.Inf(1)), flat[spoke]
	for i, c := range flat {
		if area := way * (b[0]*c[1] - b[1]*c[0]); area > 0 && area*area > sliver*sliver*b.LenSqr()*c.LenSqr() {
			if cotangent := c.Dot(c.Sub(b)) / area; cotangent < least {
				next, least = i, cotangent
			}
		}
	}
	return next
}
