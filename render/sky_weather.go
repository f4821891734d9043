package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/globe"
	"karst/render/internal/sky"
	"karst/shaders/feature"
)

// weatherParams is WeatherParams in shaders/sky_params.glsl.
type weatherParams struct {
	from     vec3
	amount   float32
	eye      vec3
	perVoxel float32
	slant    [2]float32
	drops    float32
	veil     float32
	warmth   float32
	cooling  float32
	_        [2]uint32
}

const (
	rainFall, snowFall = 7, 1.2 // metres a second
	mostSlant          = 0.35   // so that a gale still leaves a cave's mouth dry
	dropCell           = 0.5    // metres: the grid that drops hang in
	dropPeriod         = 256    // cells, after which it repeats
	sleet              = 0.5    // degrees Celsius, at which half is snow
)

// setWeather fills in the frame's rain and snow, and returns their features.
func (r *Renderer) setWeather(wind mgl64.Vec2) feature.Set {
	o, metres, shot := &r.scene.Look.Outdoors, r.scene.World.VoxelMetres, &r.progress.shot
	w, g := &o.Weather, r.scene.World.Globe()
	if w.Rain == 0 || g.Round() && g.Air == 0 {
		return 0
	}
	axes, rain, height := globe.SteadyCompass(g, shot.lens.Eye), w.Rain, g.Height(shot.lens.Eye)
	if g.Round() {
		rain *= globe.CloudsOf(g, metres, &o.Clouds).RainAt(height)
	}
	eye := axes.Transpose().Mul3x1(shot.lens.Eye).Mul(metres)
	r.params.globe.rainAxes = toMat3(axes)
	slantAt := func(fall float64) mgl64.Vec2 { return wind.Mul(-1 / max(fall*2, w.Wind/mostSlant)) }
	warmthAt := func(height float64) float64 { return w.Temperature - w.Lapse*height/1000 - sleet }
	fall := float64(rainFall)
	if warmthAt(height*metres) < 0 {
		fall = snowFall
	}
	slant, p := slantAt(fall), &r.params.sky.weather
	*p = weatherParams{
		from: toVec3(axes.Mul3x1(slantAt(rainFall).Vec3(1).Normalize())), amount: float32(1 - math.Exp(-w.Rain/1.5)), perVoxel: float32(metres / dropCell),
		slant: [2]float32{float32(slant[0]), float32(slant[1])}, drops: float32(min(math.Sqrt(rain/12), 1)),
		// Drops grow with the rate, so their veil grows more slowly than it.
		veil:   float32(0.5 * math.Pow(rain, 0.63) / 1000 * metres),
		warmth: float32(warmthAt(r.altitudeFrom() * metres)), cooling: float32(w.Lapse / 1000 * metres),
	}
	for axis, at := range eye.Vec2().Sub(slant.Mul(eye[2])).Vec3(eye[2] + fall*sky.Seconds(&o.Sky)) {
		p.eye[axis] = float32(math.Mod(at/dropCell, dropPeriod))
	}
	return feature.Rainy | feature.Hazy
}
