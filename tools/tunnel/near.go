package tunnel

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/carve"
	"karst/world"
)

type vec = mgl64.Vec3

// coincident is a distance, in voxels, that stands in for none.
const coincident = 1e-6

// A sight is a ray in plain coordinates.
type sight struct{ eye, along vec }

func sightOf(r world.Ray) (s sight) {
	for axis := range 3 {
		s.eye[axis], s.along[axis] = float64(r.Cell[axis])+float64(r.Frac[axis]), float64(r.Dir[axis])
	}
	s.along = s.along.Normalize()
	return s
}

// across returns the part of v that is square to the ray.
func (s sight) across(v vec) vec { return v.Sub(s.along.Mul(v.Dot(s.along))) }

// miss returns how far the ray passes from p, as a share of the slack there; over 1 is a miss.
func (s sight) miss(p vec, slack Slack) float64 {
	depth := p.Sub(s.eye).Dot(s.along)
	if depth <= 0 {
		return math.Inf(1)
	}
	return s.across(p.Sub(s.eye)).Len() / max(slack.Voxels+slack.Spread*depth, coincident)
}

// Slack is how near a ray must pass: Voxels, and Spread more for each voxel of depth.
// For a handle n pixels in radius, Spread is n times a pixel's angle in radians in a
// perspective view, and Voxels is n times a pixel's width in an orthographic one.
type Slack struct{ Voxels, Spread float64 }

// PointNear returns the tunnel and the index of the point, among some, that a ray
// passes nearest. Rock in between does not matter, as handles are drawn through it.
func PointNear(among Curves, ray world.Ray, slack Slack) (id scene.ID, index int, ok bool) {
	s, best := sightOf(ray), 1.0
	for r, t := range among {
		for i, p := range t.Points {
			if miss := s.miss(p.At, slack); miss <= best {
				id, index, ok, best = r, i, true, miss
			}
		}
	}
	return id, index, ok
}

// CurveNear is [PointNear] for any spot on a curve.
func CurveNear(among Curves, ray world.Ray, slack Slack) (id scene.ID, spot carve.Spot, ok bool) {
	const spacing = 4 // voxels; the chords then stay within a fraction of a voxel of the curve
	s, best := sightOf(ray), 1.0
	for r, t := range among {
		spots := carve.Sample(t, spacing)
		for i, to := range spots {
			from := spots[max(i-1, 0)]
			chord := vec(to.At).Sub(from.At)
			seen := s.across(chord)
			u := mgl64.Clamp(s.eye.Sub(from.At).Dot(seen)/max(seen.Dot(seen), coincident), 0, 1)
			p := world.TunnelPoint{At: chord.Mul(u).Add(from.At), Radius: from.Radius + u*(to.Radius-from.Radius)}
			if miss := s.miss(p.At, slack); miss <= best {
				id, spot, ok, best = r, carve.Spot{TunnelPoint: p, Before: to.Before}, true, miss
			}
		}
	}
	return id, spot, ok
}
