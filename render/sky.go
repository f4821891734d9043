package render

import (
	"errors"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/gpu"
	"karst/render/internal/globe"
	"karst/render/internal/mirror"
	"karst/render/internal/sky"
	"karst/render/look"
	"karst/scene/property"
	"karst/shaders/feature"
	"karst/world"
)

// skySeen is what the pass that shows the sky to the eye depends on.
const skySeen = feature.SkyLit | feature.Panoramic | feature.Starry | feature.Cloudy | feature.Round

// skyParams is SkyParams in shaders/sky_params.glsl.
type skyParams struct {
	sunDir       vec3
	sunRadius    float32
	sunLight     vec3
	turn         float32
	discDir      vec3
	discRadius   float32
	disc         vec3
	seconds      float32
	moonDir      vec3
	moonRadius   float32
	moon         vec3
	stars        float32
	pole         vec3
	panoramaGain float32
	equinox      vec3
	_            uint32
	mean         vec3
	_            uint32
	wind         [2]float32
	panoramaSize [2]int32
	clouds       cloudParams
	weather      weatherParams
	air          airParams
}

// cloudParams is CloudParams in shaders/sky_params.glsl.
type cloudParams struct {
	lightDir  vec3
	cover     float32
	light     vec3
	base      float32
	overcast  vec3
	thickness float32
	corner    [2]float32
	perVoxel  float32
	_         uint32
}

// What follows the frame's parameters in their buffer, so that no pass needs a binding for it.
const (
	skyTablesAt   = int64(unsafe.Sizeof(frameParams{}))
	cloudShapesAt = skyTablesAt + 2*int64(unsafe.Sizeof(sky.Table{}))
	panoramaAt    = cloudShapesAt + 4*sky.CloudWords
)

// skyState is the sky as it was last worked out, and what the GPU has of it.
type skyState struct {
	sky.Light
	of       look.Outdoors
	panorama asset[sky.Panorama]
	weather  asset[[]uint32]
	round    globe.Atmosphere // whose tables take the place of the others on a globe

	current, hasClouds   bool
	hasRound, hasWeather bool
	airUsable            bool // the air's cells hold a history
	uploaded             *sky.Panorama
	mists                []world.Mist // working memory
}

// syncSky follows the panorama's file, and returns the share of the light that this changes.
func (r *Renderer) syncSky(s *look.Sky) float64 {
	var file property.File
	if s.Kind == look.PanoramaSky && s.Strength > 0 {
		file = s.Panorama
	}
	return float64(flag(r.sky.panorama.sync(&r.assets, file, sky.ReadPanorama)))
}

// uploadSky brings the tables, and the textures that are in use, up to date.
func (r *Renderer) uploadSky(o *look.Outdoors) error {
	s, p, staging := &r.sky, r.sky.panorama.value, r.mirror.Staging
	bytes := cloudShapesAt
	if p != nil {
		bytes = panoramaAt + 4*int64(len(p.Pixels))
	} else if o.Clouds.Cover > 0 {
		bytes = panoramaAt
	}
	g := r.scene.World.Globe()
	weatherAt := bytes
	if hasWeather(g, o) {
		bytes += 4 * globe.WeatherWords
		r.params.globe.weatherAt = int32((weatherAt - cloudShapesAt) / 4)
	}
	if bytes > r.targets.params.Size() || p != s.uploaded {
		buffer, err := r.device.NewBuffer(gpu.BufferDesc{Label: "frame parameters and sky", Bytes: bytes})
		if err != nil {
			return err
		}
		r.targets.params.Release()
		r.targets.params, s.uploaded, s.current, s.hasClouds = buffer, p, false, false
		s.hasRound, s.hasWeather = false, false
		if p != nil {
			staging.Write(buffer, panoramaAt, mirror.Bytes(p.Pixels))
		}
	}
	if o.Clouds.Cover > 0 && !s.hasClouds {
		staging.Write(r.targets.params, cloudShapesAt, mirror.Bytes(sky.CloudShapes()))
		s.hasClouds = true
	}
	if hasWeather(g, o) && s.weather.value != nil && !s.hasWeather {
		staging.Write(r.targets.params, weatherAt, mirror.Bytes(*s.weather.value))
		s.hasWeather = true
	}
	if r.roundSky() {
		if changed := s.round.Update(g, o); changed || !s.hasRound {
			staging.Write(r.targets.params, skyTablesAt, bytesOf(s.round.Tables))
		}
		s.hasRound, s.current = true, false
		return nil
	}
	s.of.Fog = o.Fog // which the tables do not depend on
	if !s.current || s.of != *o {
		s.Update(o, p)
		staging.Write(r.targets.params, skyTablesAt, bytesOf(&s.Tables))
		s.of, s.current, s.hasRound = *o, true, false
	}
	return nil
}

// setSky fills in the frame's sky, and returns its features.
func (r *Renderer) setSky() feature.Set {
	o, p := &r.scene.Look.Outdoors, &r.params.sky
	wind := sky.Wind(&o.Weather)
	*p = skyParams{seconds: float32(o.Sky.Hour * 3600), wind: [2]float32{float32(wind[0]), float32(wind[1])}}
	f := r.setAir()
	if o.Sun.Strength > 0 || o.Sky.Strength > 0 {
		r.recorder.err = r.uploadSky(o)
		if r.scene.World.Globe().Round() {
			f |= r.setGlobeSky(wind)
		} else {
			f |= r.setSkyLight() | r.setClouds(wind)
		}
		f |= r.setWeather(wind)
	}
	r.recorder.err = errors.Join(r.recorder.err, r.fitAir(f.Has(foggy|feature.Hazy)))
	return f
}

func (r *Renderer) setSkyLight() feature.Set {
	o, s, p := &r.scene.Look.Outdoors, &r.sky, &r.params.sky
	p.sunDir, p.sunRadius, p.sunLight = toVec3(s.Beam.Dir), float32(s.Beam.Radius), toVec3(s.Beam.Light)
	p.discDir, p.discRadius, p.disc = toVec3(s.Sun), float32(mgl64.DegToRad(o.Sun.Size)/2), toVec3(s.SunDisc)
	p.moonDir, p.moonRadius, p.moon = toVec3(s.Moon), float32(mgl64.DegToRad(o.Night.MoonSize)/2), toVec3(s.MoonDisc)
	p.pole, p.equinox, p.stars = toVec3(s.Pole), toVec3(s.Equinox), float32(s.Stars)
	p.turn, p.mean = float32(s.Turn/(2*math.Pi)), toVec3(s.Mean)
	if s.uploaded != nil {
		p.panoramaSize, p.panoramaGain = [2]int32{int32(s.uploaded.Width), int32(s.uploaded.Height)}, float32(o.Sky.Strength)
	}
	if o.Night.Moon <= 0 {
		p.moonRadius = 0
	}
	// No bit follows the hour, or playing the day would stop at dusk to compile.
	natural := s.uploaded == nil && o.Sky.Kind != look.GradientSky && o.Sky.Strength > 0
	return feature.SkyLit | feature.Sun.When(o.Sun.Strength > 0) | feature.Panoramic.When(s.uploaded != nil) |
		feature.Starry.When(natural && (o.Night.Stars > 0 || o.Night.Moon > 0))
}

func (r *Renderer) setClouds(wind mgl64.Vec2) feature.Set {
	o, s, origin, metres := &r.scene.Look.Outdoors, &r.sky, r.progress.shot.origin, r.scene.World.VoxelMetres
	tile, c := o.Clouds.Size*sky.CloudsInTile, &r.params.sky.clouds
	*c = cloudParams{
		lightDir: toVec3(s.CloudBeam.Dir), light: toVec3(s.CloudBeam.Light), overcast: toVec3(s.Overcast), cover: float32(o.Clouds.Cover),
		base: float32(o.Clouds.Height/metres - float64(origin[2])), thickness: float32(o.Clouds.Thickness / tile), perVoxel: float32(metres / tile),
	}
	for axis := range c.corner {
		c.corner[axis] = float32(math.Mod((float64(origin[axis])*metres-wind[axis]*sky.Seconds(&o.Sky))/tile, 1))
	}
	return feature.Cloudy.When(o.Clouds.Cover > 0)
}

// SunAxes returns the east, north and up that a look's sun is placed by, as columns. They are the world's own, unless it is round and the sky follows the eye.
func SunAxes(l *look.Look, g world.Globe, eye mgl64.Vec3) mgl64.Mat3 {
	if l.Sky.Local || l.Sky.Kind == look.GradientSky {
		return g.Compass(eye)
	}
	return mgl64.Ident3()
}

// SunPlace returns the sun's bearing, clockwise from north, and its elevation, in degrees by [SunAxes]. A panorama's own sun does not count.
func SunPlace(l look.Look) (azimuth, elevation float64) {
	dir := sky.Locate(&l.Outdoors).Sun
	return math.Mod(mgl64.RadToDeg(math.Atan2(dir[0], dir[1]))+360, 360), mgl64.RadToDeg(math.Asin(mgl64.Clamp(dir[2], -1, 1)))
}

// twilightTurn is the sine of the sun's descent over which dusk changes the light altogether.
const twilightTurn = 0.12

// skyChange measures how much of the light two settings of the outdoors differ by.
func skyChange(now, then *look.Outdoors) float64 {
	if *now == *then {
		return 0
	}
	if now.Sky.Kind != then.Sky.Kind {
		return 1
	}
	a, b := sky.Locate(now), sky.Locate(then)
	low := func(p sky.Places) float64 { return mgl64.Clamp(p.Sun[2], -0.25, 0.15) }
	return max(slightChange, airChange(&now.Fog, &then.Fog), turnChange(a.Sun, b.Sun), turnChange(a.Moon, b.Moon), math.Abs(low(a)-low(b))/twilightTurn,
		math.Abs(now.Sky.Heading-then.Sky.Heading)/mgl64.RadToDeg(wholeTurn), math.Abs(now.Clouds.Cover-then.Clouds.Cover),
		relativeChange(now.Sun.Strength, then.Sun.Strength), relativeChange(now.Sky.Strength, then.Sky.Strength), relativeChange(now.Night.Moon, then.Night.Moon))
}
