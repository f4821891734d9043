// Package course is the paths that copies are laid along: lines and curves that may hang, and rings.
package course

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// A Course is a path as many short, straight pieces. It has at least one corner.
type Course struct {
	Corners []mgl64.Vec3
	lengths []float64 // from the start to each corner
}

// pieces is how many make a span. One that hangs as deep as it is wide then strays by 1/10,000 of its length.
const pieces = 128

func measured(corners []mgl64.Vec3) Course {
	c := Course{corners[:1], []float64{0}}
	for _, p := range corners[1:] {
		if step := p.Sub(c.Corners[len(c.Corners)-1]).Len(); step > 1e-9 {
			c.Corners, c.lengths = append(c.Corners, p), append(c.lengths, c.Length()+step)
		}
	}
	return c
}

// Through returns the path through some points, which are joined by straight lines or else by a smooth curve.
// The middle of each span hangs sag voxels lower than it would, and below zero that much higher.
func Through(points []mgl64.Vec3, smooth bool, sag float64) Course {
	corners := []mgl64.Vec3{points[0]}
	for i := 1; i < len(points); i++ {
		if smooth || sag != 0 {
			along := span(points, i, smooth, sag)
			for n := 1; n < pieces; n++ {
				corners = append(corners, along(float64(n)/pieces))
			}
		}
		corners = append(corners, points[i])
	}
	return measured(corners)
}

// Middles returns where [Through] is halfway across each span.
func Middles(points []mgl64.Vec3, smooth bool, sag float64) (middles []mgl64.Vec3) {
	for i := 1; i < len(points); i++ {
		middles = append(middles, span(points, i, smooth, sag)(0.5))
	}
	return middles
}

// span returns the place at a share of the way to a point from the one before.
func span(points []mgl64.Vec3, i int, smooth bool, sag float64) func(share float64) mgl64.Vec3 {
	from, to := points[i-1], points[i]
	chord := to.Sub(from)
	leaving, arriving := chord, chord
	if smooth {
		leaving, arriving = heading(points, i-1).Mul(chord.Len()), heading(points, i).Mul(chord.Len())
	}
	drop := hanging(math.Hypot(chord[0], chord[1]), chord[2], sag)
	return func(share float64) mgl64.Vec3 {
		return mgl64.CubicBezierCurve3D(share, from, from.Add(leaving.Mul(1.0/3)), to.Sub(arriving.Mul(1.0/3)), to).Sub(mgl64.Vec3{0, 0, drop(share)})
	}
}

// heading is halfway between the directions in and out of a point, so that a short span beside a long one does not loop.
func heading(points []mgl64.Vec3, i int) mgl64.Vec3 {
	return unit(unit(points[i].Sub(points[max(i-1, 0)])).Add(unit(points[min(i+1, len(points)-1)].Sub(points[i]))))
}

func unit(v mgl64.Vec3) mgl64.Vec3 {
	if v.Len() < 1e-9 {
		return mgl64.Vec3{}
	}
	return v.Normalize()
}

// hanging returns how far a chain hangs below its chord, at a share of the way across. It is the catenary
// a cosh(x/a) that rises so much over a width, and is sag below the chord halfway. An upright chain hangs straight.
func hanging(width, rise, sag float64) func(share float64) float64 {
	if sag == 0 || width < 1 {
		return func(float64) float64 { return 0 }
	}
	if sag < 0 {
		under := hanging(width, -rise, -sag)
		return func(share float64) float64 { return -under(share) }
	}
	// With u for half the width over a, the sag grows with u, so halving finds it.
	shape := func(u float64) func(float64) float64 {
		a := width / (2 * u)
		start := math.Asinh(rise/(2*a*math.Sinh(u))) - u
		return func(share float64) float64 { return rise*share - 2*a*math.Sinh(start+u*share)*math.Sinh(u*share) }
	}
	low, high := 1e-12, 32.0
	for range 64 {
		if middle := (low + high) / 2; shape(middle)(0.5) < sag {
			low = middle
		} else {
			high = middle
		}
	}
	return shape(high)
}

// Round returns the path of a point that turns anticlockwise about a unit axis through a centre, by some degrees.
func Round(centre, start, axis mgl64.Vec3, degrees float64) Course {
	const sides = 1440 // of a whole ring, so that most counts of copies fall on corners
	corners := make([]mgl64.Vec3, sides+1)
	for i := range corners {
		corners[i] = centre.Add(mgl64.QuatRotate(mgl64.DegToRad(degrees*float64(i)/sides), axis).Rotate(start.Sub(centre)))
	}
	return measured(corners)
}

// Length is in voxels, along the path.
func (c Course) Length() float64 { return c.lengths[len(c.lengths)-1] }

// Before returns the corners that are less than so far along the path.
func (c Course) Before(distance float64) []mgl64.Vec3 {
	return c.Corners[:sort.SearchFloat64s(c.lengths, distance)]
}

// At returns the place so far along the path, and the way that it leads there. That of a path with no length is +Y.
func (c Course) At(distance float64) (place, forward mgl64.Vec3) {
	if len(c.Corners) == 1 {
		return c.Corners[0], mgl64.Vec3{0, 1, 0}
	}
	i := min(max(sort.SearchFloat64s(c.lengths, distance), 1), len(c.Corners)-1)
	forward = c.Corners[i].Sub(c.Corners[i-1]).Normalize()
	return c.Corners[i-1].Add(forward.Mul(distance - c.lengths[i-1])), forward
}
