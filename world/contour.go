package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The contour is a smooth surface a little inside the voxels. shaders/contour.glsl
// draws it, and gives the reasons for these numbers; this is its plain twin, for picking.
const (
	contourDensity = 0.72
	thinSlope      = 0.88
	thinScale      = 0.4
	contourReach   = 500
	maxShaved      = 20
)

// A density is that of the rock around a point, from 0 to 1.
type density struct {
	value float64
	slope [3]float64
}

// spline returns the quadratic B-spline at a distance, and its slope.
func spline(x float64) (value, slope float64) {
	if math.Abs(x) < 0.5 {
		return 0.75 - x*x, -2 * x
	}
	outer := max(1.5-math.Abs(x), 0)
	return outer * outer / 2, -math.Copysign(outer, x)
}

// densityAt is a spline through the counts of the 2x2x2 groups around a point of a voxel.
func (v View) densityAt(cell Pos, frac [3]float64) (d density) {
	for p := range Cube(cell.Shr(1).Offset(-1).Shl(1), 6).Positions {
		if v.At(p) == Air {
			continue
		}
		var values, slopes [3]float64
		for axis := range 3 {
			values[axis], slopes[axis] = spline((float64(cell[axis]-p[axis]&^1) + frac[axis] - 1) / 2)
		}
		d.value += values[0] * values[1] * values[2] / 8
		for axis := range 3 {
			d.slope[axis] += slopes[axis] * values[(axis+1)%3] * values[(axis+2)%3] / 16
		}
	}
	return d
}

func (d density) along(o density) float64 {
	return d.slope[0]*o.slope[0] + d.slope[1]*o.slope[1] + d.slope[2]*o.slope[2]
}

// depth is positive inside the contour.
func (d density) depth() float64 {
	deepWall := min(0.25, math.Sqrt(max(d.value, 1e-6))/2)
	return max(d.value-contourDensity, (thinSlope-math.Sqrt(d.along(d))/deepWall)*thinScale)
}

// backs reports whether a voxel has two more behind it, going up a slope.
func (v View) backs(cell Pos, slope mgl64.Vec3) bool {
	inward, near, far := slope.Mul(1/max(math.Abs(slope[0]), math.Abs(slope[1]), math.Abs(slope[2]), 1e-9)), cell, cell
	for axis, d := range inward {
		near[axis] += int32(math.Round(d))
		far[axis] += int32(math.Round(2 * d))
	}
	return v.At(near) != Air && v.At(far) != Air
}

// meetContour takes a walk that has found a voxel on through any that the contour shaves.
func (v View) meetContour(w *walk, r Ray, reach float32, hit Hit) (Hit, bool) {
	at := func(t float32) density {
		var frac [3]float64
		for axis := range frac {
			frac[axis] = min(max(float64(r.Cell[axis]-hit.Cell[axis])+float64(r.Frac[axis])+float64(r.Dir[axis])*float64(t), 0), 1)
		}
		return v.densityAt(hit.Cell, frac)
	}
	found := true
	for n := 0; found && n < maxShaved && hit.Distance < contourReach && v.World.Materials.At(hit.Material).Smooth(); n++ {
		in := at(hit.Distance)
		if in.depth() >= 0 {
			break
		}
		w.leave(Cube(hit.Cell, 1))
		out := at(w.distance())
		if !v.backs(hit.Cell, mgl64.Vec3(in.slope).Add(out.slope)) {
			break
		}
		if out.depth() >= 0 || in.along(out) < 0 {
			share := 0.5
			if out.depth() >= 0 {
				share = in.depth() / (in.depth() - out.depth())
			}
			hit.Distance += float32(share) * (w.distance() - hit.Distance)
			break
		}
		hit, found = v.advance(w, reach, true)
	}
	if found {
		hit.Normal = v.openSide(hit, r)
	}
	return hit, found
}

// openSide returns a hit's normal if there is air that way, and otherwise a side that has air and faces the ray.
func (v View) openSide(hit Hit, r Ray) Pos {
	for axis := 0; axis < 3 && v.At(hit.Cell.Add(hit.Normal)) != Air; axis++ {
		var side Pos
		if side[axis] = -int32(math.Copysign(1, float64(r.Dir[axis]))); v.At(hit.Cell.Add(side)) == Air {
			return side
		}
	}
	return hit.Normal
}
