package carve

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

type vec = mgl64.Vec3

// A span is the curve between two points: a centripetal Catmull-Rom spline, which
// has no cusp or loop however unevenly the points are spaced. It depends on one more
// point at either end, and on no other.
type span struct {
	from, to      world.TunnelPoint
	leave, arrive vec // the tangents
}

// coincident is the distance, in voxels, within which two points give no direction.
const coincident = 1e-6

func spanOf(points []world.TunnelPoint, i int) span {
	at := func(n int) world.TunnelPoint { return points[min(max(n, 0), len(points)-1)] }
	s := span{from: at(i), to: at(i + 1)}
	chord := vec(s.to.At).Sub(s.from.At)
	// The tangent at an end is a mean of the chords on its two sides, over knots spaced by their roots.
	tangent := func(beyond vec) vec {
		if beyond.Len() < coincident || chord.Len() < coincident {
			return chord
		}
		here, there := math.Sqrt(chord.Len()), math.Sqrt(beyond.Len())
		return chord.Mul(there / here).Add(beyond.Mul(here / there)).Mul(here / (here + there))
	}
	s.leave, s.arrive = tangent(vec(s.from.At).Sub(at(i-1).At)), tangent(vec(at(i+2).At).Sub(s.to.At))
	return s
}

// at returns the curve at u, from 0 to 1. The radius eases, so it never overshoots.
func (s span) at(u float64) world.TunnelPoint {
	if u == 1 {
		return s.to
	}
	ease := u * u * (3 - 2*u)
	p := vec(s.from.At).Add(vec(s.to.At).Sub(s.from.At).Mul(ease)).Add(s.leave.Mul(u * (1 - u) * (1 - u))).Sub(s.arrive.Mul(u * u * (1 - u)))
	return world.TunnelPoint{At: p, Radius: s.from.Radius + (s.to.Radius-s.from.Radius)*ease}
}

// maxSteps bounds the samples of one span, whatever a damaged project holds.
const maxSteps = 1 << 16

// steps returns how many stretches of about the given length the span makes.
func (s span) steps(length float64) int {
	n := math.Ceil(vec(s.to.At).Sub(s.from.At).Len() / length)
	if !(n >= 1) {
		return 1
	}
	return int(min(n, maxSteps))
}

// A Spot is a place on a tunnel's curve, with the radius there.
type Spot struct {
	world.TunnelPoint
	Before int // the index among the tunnel's points that a new one here would have
}

// Sample returns the curve as a line to draw, with spots about spacing voxels apart,
// or 1 if that is less. The tunnel's points are among them.
func Sample(t world.Tunnel, spacing float64) []Spot {
	if len(t.Points) == 0 {
		return nil
	}
	spots := []Spot{{t.Points[0], 0}}
	for i := range len(t.Points) - 1 {
		s := spanOf(t.Points, i)
		n := s.steps(max(spacing, 1))
		for step := 1; step <= n; step++ {
			spots = append(spots, Spot{s.at(float64(step) / float64(n)), i + 1})
		}
	}
	return spots
}
