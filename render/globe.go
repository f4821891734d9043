package render

import (
	"io"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/globe"
	"karst/render/internal/sky"
	"karst/render/look"
	"karst/scene/property"
	"karst/shaders/feature"
	"karst/world"
)

// globeParams is GlobeParams in shaders/globe_params.glsl.
type globeParams struct {
	east                    vec3
	radius                  float32
	north                   vec3
	height                  float32
	up                      vec3
	air                     float32
	sunGlow                 vec3
	thickness               float32
	moonGlow                vec3
	dust                    float32
	moonFill                vec3
	lift                    float32
	nightGlow               vec3
	aerial                  float32
	penumbra, greyed, space float32
	painted                 uint32
	drift, rainAxes         mat3
	cloudBase, cloudDepth   float32
	cloudTiles              float32
	weatherAt               int32
	fair                    float32
	_                       [3]uint32
}

// mat3 has each column padded, as GLSL lays it out.
type mat3 [3][4]float32

func toMat3(m mgl64.Mat3) (out mat3) {
	for i := range out {
		column := toVec3(m.Col(i))
		copy(out[i][:], column[:])
	}
	return out
}

// setGlobe fills in where the eye is on a round world, and returns the feature if it is one.
func (r *Renderer) setGlobe() feature.Set {
	g, eye := r.scene.World.Globe(), r.progress.shot.lens.Eye
	compass := g.Compass(eye)
	r.params.globe = globeParams{
		east: toVec3(compass.Col(0)), north: toVec3(compass.Col(1)), up: toVec3(compass.Col(2)), radius: float32(g.Radius), height: float32(g.Height(eye)),
		space: float32(r.scene.space()),
	}
	return feature.Round.When(g.Round())
}

// space returns the luminance under which the meter takes a pixel of the scene for empty space.
func (s *Scene) space() float64 { return globe.Space(s.World.Globe(), s.Camera.Eye, &s.Look.Outdoors) }

// altitudeFrom returns the height, in voxels, that altitudeOf in shaders/up.glsl counts from.
func (r *Renderer) altitudeFrom() float64 {
	if r.scene.World.Globe().Round() {
		return 0
	}
	return float64(r.progress.shot.origin[2])
}

// roundSky reports whether the sky is the air of a globe, and not a gradient, a panorama or that of a flat world.
func (r *Renderer) roundSky() bool {
	return r.scene.World.Globe().Round() && r.scene.Look.Sky.Kind != look.GradientSky && r.sky.panorama.value == nil
}

func hasWeather(g world.Globe, o *look.Outdoors) bool { return g.Air > 0 && o.Clouds.Cover > 0 }

// weatherFile stands for the map of the weather, which takes too long to make within a frame, and so is loaded as a look's files are.
var weatherFile = property.File{Path: "weather", Contents: new(string)}

// syncWeather has that map made once a scene needs it, and returns the share of the light that this changes.
func (r *Renderer) syncWeather(s *Scene) float64 {
	if !hasWeather(s.World.Globe(), &s.Look.Outdoors) {
		return 0
	}
	return float64(flag(r.sky.weather.sync(&r.assets, weatherFile, func(io.Reader) (*[]uint32, error) {
		words := globe.Weather()
		return &words, nil
	})))
}

// setGlobeSky fills in the sky, the air and the clouds of a round world, and returns their features.
func (r *Renderer) setGlobeSky(wind mgl64.Vec2) feature.Set {
	o, p, s := &r.scene.Look.Outdoors, &r.params.globe, &r.params.sky
	g, eye, metres := r.scene.World.Globe(), r.progress.shot.lens.Eye, r.scene.World.VoxelMetres
	air, painted := globe.AirOf(g, o.Sky.Haze), !r.roundSky()
	if !painted {
		glow := r.sky.round.Shine(&r.sky.Light, g, eye, o)
		p.sunGlow, p.moonGlow, p.moonFill, p.nightGlow = toVec3(glow.Sun), toVec3(glow.Moon), toVec3(glow.MoonFill), toVec3(glow.Night)
		p.lift, p.greyed = float32(glow.Lift), float32(glow.Greyed)
	}
	f := r.setSkyLight()
	if compass := g.Compass(eye); painted {
		s.sunDir, s.discDir = toVec3(compass.Mul3x1(r.sky.Beam.Dir)), toVec3(compass.Mul3x1(r.sky.Sun))
	}
	p.air, p.thickness, p.dust, p.penumbra = float32(air.Depth(g, eye)), float32(air.Thickness), float32(air.Haze), float32(air.Penumbra())
	p.aerial, p.painted = float32(o.Sky.Aerial*globe.AerialGain(g, metres, eye)), flag(painted)
	if g.Air == 0 {
		return f
	}
	clouds := globe.CloudsOf(g, metres, &o.Clouds)
	p.cloudBase, p.cloudDepth, p.cloudTiles = float32(clouds.Base), float32(clouds.Depth), float32(clouds.Tiles)
	p.drift, s.clouds.cover = toMat3(clouds.Drift(wind.Mul(sky.Seconds(&o.Sky)))), float32(o.Clouds.Cover)*float32(flag(r.sky.hasWeather))
	p.fair = float32(globe.Fair(g, eye, &o.Sky))
	// Clouds stand before voxels here, and are drawn with the haze.
	return f | feature.Cloudy.When(o.Clouds.Cover > 0) | feature.Hazy.When(o.Clouds.Cover > 0 || o.Sky.Strength > 0 && o.Sky.Aerial > 0)
}

// globeChange measures how much of the light two scenes differ by, for the shape of their worlds and the eye's place on them.
func globeChange(now, then *Scene) float64 {
	g, o := now.World.Globe(), &now.Look.Outdoors
	if g != then.World.Globe() {
		return 1
	}
	if !g.Round() {
		return 0
	}
	// A sun that follows a walker turns too slowly for any history to tell.
	change := turnChange(globe.Locate(g, now.Camera.Eye, o).Sun, globe.Locate(g, then.Camera.Eye, &then.Look.Outdoors).Sun)
	return change * float64(flag(change > slightChange))
}
