package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// pickOnGlobe looks at voxels only near the eye, as a pick in any endless world does, and beyond that at the land.
func pickOnGlobe(v world.View, g world.Globe, line Sightline, sight world.Sight) (Pick, bool) {
	if g.Clearance(line.From) < 2*endlessReach {
		if hit, ok := v.See(world.NewRay(line.From, line.Along), endlessReach, sight); ok {
			return Pick{Hit: hit, Point: line.From.Add(line.Along.Mul(float64(hit.Distance)))}, true
		}
	}
	beyond := Sightline{line.From.Add(line.Along.Mul(endlessReach)), line.Along}
	p, ok := beyond.OnLand(g)
	if !ok {
		return Pick{}, false
	}
	hit := world.Hit{Cell: world.PosAt(p.Sub(g.Up(p).Mul(0.5))), Normal: g.UpStep(p), Distance: float32(p.Sub(line.From).Len())}
	return Pick{Hit: hit, Point: p, Far: true}, true
}

// OnLand returns where the ray comes down on [world.Globe.Ground]. It makes no voxels, and takes a few hundred soundings at most.
func (s Sightline) OnLand(g world.Globe) (mgl64.Vec3, bool) {
	const (
		mostSteps = 400
		boldness  = 0.6  // of the clearance, which a step is as long as; only a steeper peak can be passed through
		glancing  = 0.03 // of the way gone, which a step is at least as long as
	)
	at := func(distance float64) mgl64.Vec3 { return s.From.Add(s.Along.Mul(distance)) }
	near, clearance := 0.0, g.Clearance(s.From)
	if clearance <= 0 {
		return mgl64.Vec3{}, false
	}
	// Past its nearest to the centre by this much, it is further from that than any land is.
	end := g.Centre.Sub(s.From).Dot(s.Along) + 2*g.Radius
	low := math.Inf(1) // where it first came close to the land
	for step := 0; step < mostSteps && near < end; step++ {
		if clearance < glancing*near {
			low = min(low, near)
		}
		far := near + max(boldness*clearance, glancing*(near-low), 1)
		if clearance = g.Clearance(at(far)); clearance > 0 {
			near = far
			continue
		}
		for far-near > 0.01 {
			if middle := (near + far) / 2; g.Clearance(at(middle)) > 0 {
				near = middle
			} else {
				far = middle
			}
		}
		return at(near), true
	}
	return mgl64.Vec3{}, false
}

// LandOf returns the rock of a globe's land, for an arm that is too long to look at voxels along.
func LandOf(g world.Globe) Rock { return func(p mgl64.Vec3) bool { return g.Clearance(p) < 0 } }

// PickUnder is [PickAt] for a ray that starts above a [render.Lid] at a height.
func PickUnder(v world.View, g world.Globe, s Sightline, height float64) (Pick, bool) {
	above, nearest := g.Height(s.From)-height, g.Centre.Sub(s.From).Dot(s.Along)
	power := above * (2*(g.Radius+height) + above)
	if nearest <= 0 || nearest*nearest < power {
		return Pick{}, false
	}
	distance := max(power/(nearest+math.Sqrt(nearest*nearest-power)), 0)
	lid := s.From.Add(s.Along.Mul(distance))
	if distance > endlessReach {
		return Pick{Hit: world.Hit{Cell: world.PosAt(lid), Normal: g.UpStep(lid), Distance: float32(distance)}, Point: lid, Far: true}, true
	}
	hit, ok := v.Cast(world.NewRay(lid, s.Along), float32(endlessReach-distance))
	if hit.Distance += float32(distance); hit.Normal == (world.Pos{}) {
		hit.Cell, hit.Normal = world.PosAt(lid.Sub(g.Up(lid))), g.UpStep(lid)
	}
	return Pick{Hit: hit, Point: s.From.Add(s.Along.Mul(float64(hit.Distance)))}, ok
}
