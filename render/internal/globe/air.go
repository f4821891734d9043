// Package globe works out on the CPU the light of a round world: the tables that shaders/globe_air.glsl looks up,
// the sun and the moon for an eye anywhere from the ground to deep space, and the map of the weather.
//
// The air is that of package sky, stretched to fit. Lengths here are scale heights: the climb in which it thins by e.
package globe

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/world"
)

type rgb = mgl64.Vec3

const (
	earthAir   = 8.0 // kilometres in a scale height
	earthRatio = 795 // scale heights in the radius
	top        = 10  // where the air ends
)

// Air is all that a globe's atmosphere depends on.
type Air struct {
	Ratio     float64 // scale heights in the radius
	Thickness float64 // its column against the Earth's, or 0 if there is none
	Haze      float64
}

// AirOf returns a globe's. However shallow it is, it has the Earth's column, and so a blue sky. On a
// tightly curved one a low sun crosses less of it, so there it is somewhat thicker, to keep the sunsets red.
func AirOf(g world.Globe, haze float64) Air {
	if g.Air <= 0 {
		return Air{Ratio: earthRatio}
	}
	ratio := g.Radius / g.Air
	return Air{ratio, mgl64.Clamp(math.Pow(earthRatio/ratio, 0.12), 1, 1.6), haze}
}

// Depth returns the scale height that an eye is shown, in voxels. The Earth's limb is under a pixel wide when all
// of it is in view, so from that far the same air is spread over a deeper layer.
func (a Air) Depth(g world.Globe, eye mgl64.Vec3) float64 {
	const fromAfar = 220 // scale heights in the radius
	return g.Radius / (a.Ratio + (min(a.Ratio, fromAfar)-a.Ratio)*sky.Smoothstep(0.12, 1.2, g.Height(eye)/g.Radius))
}

// twilight is the width of dusk against the Earth's.
func (a Air) twilight() float64 { return min(math.Sqrt(earthRatio/a.Ratio), 8) }

// Penumbra is the sine of the sun under the horizon at which the last of its light goes.
func (a Air) Penumbra() float64 { return 0.012 * a.twilight() }

// coefficients returns the scattering and the extinction at a height.
func (a Air) coefficients(height float64) (molecules rgb, dust float64, extinction rgb) {
	molecules, dust, extinction = sky.Coefficients(a.Haze, max(height, 0)*earthAir)
	scale := earthAir * a.Thickness
	return molecules.Mul(scale), dust * scale, extinction.Mul(scale)
}

// horizon returns the sine of the horizon's elevation at a height, which is negative.
func (a Air) horizon(height float64) float64 {
	height = max(height, 0)
	return -math.Sqrt(height*(2*a.Ratio+height)) / (a.Ratio + height)
}

// march visits the steps of a ray from a height to the top of the air. They are shortest where it is lowest.
func (a Air) march(height, sine float64, steps int, visit func(along, radius, length float64)) {
	start := a.Ratio + height
	lowest := max(-start*sine, 0)
	end := math.Sqrt(max(start*start*(sine*sine-1)+(a.Ratio+top)*(a.Ratio+top), 0)) - start*sine
	from, step := -math.Sqrt(lowest), (math.Sqrt(lowest)+math.Sqrt(max(end-lowest, 0)))/float64(steps)
	at := func(n float64) float64 { return lowest + (from+n*step)*math.Abs(from+n*step) }
	for n := range steps {
		along := at(float64(n) + 0.5)
		visit(along, math.Sqrt(start*start+along*(2*start*sine+along)), at(float64(n+1))-at(float64(n)))
	}
}

// sunlight returns the share of a body's light that reaches a height. In the soft edge of the globe's shadow, light grazes the ground.
func (a Air) sunlight(height, sine float64) rgb {
	var depth rgb
	horizon := a.horizon(height)
	a.march(height, max(sine, horizon), 32, func(_, radius, length float64) {
		_, _, extinction := a.coefficients(radius - a.Ratio)
		depth = depth.Add(extinction.Mul(length))
	})
	return sky.Decay(depth).Mul(sky.Smoothstep(horizon-a.Penumbra(), horizon+a.Penumbra()/3, sine))
}
