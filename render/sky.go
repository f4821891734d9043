package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
)

// daylight is the sun and the sky at one hour.
type daylight struct {
	sunDir          mgl64.Vec3
	sun             mgl64.Vec3 // irradiance
	zenith, horizon mgl64.Vec3 // radiance
}

// noonTilt is the noon sun's angle from the zenith, towards -Y: the equinox at 40 degrees north.
const noonTilt = 40 * math.Pi / 180

// sunIrradiance makes a white surface that faces a high sun a little brighter than 1.
const sunIrradiance = 4.2

// thinning is how much of red, green and blue one atmosphere's depth of air takes out, as exponents.
var thinning = mgl64.Vec3{0.05, 0.11, 0.23}

func smoothstep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func blend(a, b mgl64.Vec3, t float64) mgl64.Vec3 { return a.Mul(1 - t).Add(b.Mul(t)) }

func newDaylight(l look.Light) (d daylight) {
	angle := (l.Hour - 6) / 12 * math.Pi
	d.sunDir = mgl64.Vec3{math.Cos(angle), -math.Sin(angle) * math.Sin(noonTilt), math.Sin(angle) * math.Cos(noonTilt)}
	d.sunDir = mgl64.Rotate3DZ(mgl64.DegToRad(l.Heading)).Mul3x1(d.sunDir)
	height := d.sunDir[2]
	air := 1 / (max(height, 0) + 0.06)
	for i, k := range thinning {
		d.sun[i] = l.Sun * sunIrradiance * math.Exp(-k*air) * smoothstep(-0.02, 0.03, height)
	}
	dusk, day := smoothstep(-0.25, 0.02, height), smoothstep(0, 0.35, height)
	dusk *= dusk
	d.zenith = blend(mgl64.Vec3{0.002, 0.004, 0.01}, blend(mgl64.Vec3{0.06, 0.1, 0.22}, mgl64.Vec3{0.13, 0.27, 0.62}, day), dusk).Mul(l.Sky)
	d.horizon = blend(mgl64.Vec3{0.005, 0.007, 0.013}, blend(mgl64.Vec3{0.55, 0.3, 0.19}, mgl64.Vec3{0.58, 0.7, 0.85}, day), dusk).Mul(l.Sky)
	return d
}

// skyParams is SkyParams in shaders/sky_params.glsl.
type skyParams struct {
	sunDir   vec3
	_        uint32
	sunLight vec3
	_        uint32
	zenith   vec3
	_        uint32
	horizon  vec3
	_        uint32
}

// setSky fills in the frame's sky, and returns its features.
func (r *Renderer) setSky() features {
	day := newDaylight(r.scene.Look.Light)
	r.params.sky = skyParams{sunDir: toVec3(day.sunDir), sunLight: toVec3(day.sun), zenith: toVec3(day.zenith), horizon: toVec3(day.horizon)}
	return sun.when(day.sun != mgl64.Vec3{})
}

// skyChange measures how much of the light two settings of the sky differ by.
func skyChange(now, then look.Light) float64 {
	a, b := newDaylight(now), newDaylight(then)
	return max(colourChange(toVec3(a.sun), toVec3(b.sun)), colourChange(toVec3(a.zenith), toVec3(b.zenith)), turnChange(a.sunDir, b.sunDir))
}
