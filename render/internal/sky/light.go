package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

// A Beam is the light of the sun or the moon.
type Beam struct {
	Dir    mgl64.Vec3
	Light  mgl64.Vec3 // irradiance
	Radius float64    // the tangent of the angle
}

// Light is all that comes from the sky at one moment. The zero Light is ready for [Light.Update].
type Light struct {
	Places
	Beam      Beam       // on the ground, before the clouds' shadows: the sun's, or after dusk the moon's
	CloudBeam Beam       // the same at the clouds' height, where the sun sets later
	SunDisc   mgl64.Vec3 // radiance
	MoonDisc  mgl64.Vec3
	Stars     float64
	Turn      float64    // radians from +X to the tables' first column
	Mean      mgl64.Vec3 // of Tables[Lighting]
	Overcast  mgl64.Vec3 // the radiance of the underside of a thick cloud
	Tables    [2]Table

	air  *atmosphere
	glow glow
}

// The tables of a [Light].
const (
	Lighting = iota // what bounce rays meet: it has the clouds' mean in it, and no sun
	Clear           // what is behind the clouds
)

// Solar is the irradiance above the air. It makes a white surface that faces a high sun a little brighter than 1.
var Solar = rgb{4.4, 4.25, 4.4}

// Lift makes the sky brighter than the true one, whose shadows are too deep to work in.
const Lift = 2.1

// Night is far brighter than the true one, so that one exposure range holds it, lamps and the day.
const (
	fullMoon  = 1.0 / 110 // of the sun's light; truly 1/400,000
	moonGlow  = 0.45      // of the sky that such a moon would make
	duskKnee  = 0.07      // the share of noon's light below which dusk is lifted
	duskLift  = 0.6       // the share of each further stop that is given back
	duskFloor = 2e-6      // and the share at which that ends
)

var moonTint = rgb{0.72, 0.9, 1.3} // as the dark-adapted eye sees it

// Airglow is the radiance of a moonless night.
var Airglow = rgb{0.00055, 0.0009, 0.002}

// DuskGain returns what sunlight is multiplied by, given the share of it that reaches level ground.
func DuskGain(daylight float64) float64 {
	return math.Pow((1+duskKnee/(daylight+duskFloor))/(1+duskKnee), duskLift)
}

// Moonlight returns the moon's irradiance above the air, and that by which it makes the sky glow once it is dark.
func Moonlight(n *look.Night) (direct, glow rgb) {
	lit := (1 - math.Cos(2*math.Pi*n.Phase)) / 2
	direct = Times(Solar, moonTint).Mul(fullMoon * n.Moon * lit * math.Sqrt(lit))
	return direct, direct.Mul(moonGlow)
}

// MoonRadiance is pale against the day, and in the dark not so bright as to lose its face.
func MoonRadiance(dark float64) float64 { return 0.16 - 0.115*dark }

// GroundUnder returns the radiance of what lies below the horizon, given the sky's mean.
func GroundUnder(mean rgb, colour property.Colour) rgb {
	ground, tint := Blend(mean, Grey(Luminance(mean)), 0.9).Mul(0.8), linear(colour)
	for i := range ground {
		ground[i] *= tint[i] / plainGround[i]
	}
	return ground
}

// GroundHaze is the share of the horizon's light in a direction below it, by the sine of its elevation.
func GroundHaze(sine float64) float64 { return math.Pow(1+sine, 12) }

// handOver is the sine of the elevation at which the sun is gone, and the moon may begin to light the ground.
const handOver = -0.015

// Update works the light out for a look. The panorama may be nil, and the atmosphere then stands in for it.
func (l *Light) Update(o *look.Outdoors, p *Panorama) {
	l.Places, l.MoonDisc, l.Stars = Locate(o), rgb{}, 0
	if p != nil && o.Sky.Kind == look.PanoramaSky {
		l.photograph(o, p)
	} else {
		l.simulate(o)
	}
	l.Tint(&o.Sun)
	l.cloudOver(o)
}

// Tint gives direct light the colour that a look asks for.
func (l *Light) Tint(s *look.Sun) {
	if s.Kelvin > 0 {
		l.recolour(linear(world.KelvinColour(s.Kelvin)))
	}
	tint := linear(s.Tint)
	l.Beam.Light, l.CloudBeam.Light, l.SunDisc = Times(l.Beam.Light, tint), Times(l.CloudBeam.Light, tint), Times(l.SunDisc, tint)
}

// recolour gives sunlight a colour, and keeps its luminance. Moonlight stays as it is.
func (l *Light) recolour(colour rgb) {
	luminance := world.XYZFromRGB.Row(1).Dot
	colour = colour.Mul(1 / luminance(colour))
	for _, beam := range []*Beam{&l.Beam, &l.CloudBeam} {
		if beam.Dir != l.Moon {
			beam.Light = colour.Mul(luminance(beam.Light))
		}
	}
	l.SunDisc = colour.Mul(luminance(l.SunDisc))
}

// RadiusOf returns that of a [Beam] from a disc so many degrees across.
func RadiusOf(degrees float64) float64 { return math.Tan(mgl64.DegToRad(degrees) / 2) }

func (l *Light) photograph(o *look.Outdoors, p *Panorama) {
	l.Turn, l.SunDisc = mgl64.DegToRad(o.Sky.Heading), rgb{}
	l.Beam = Beam{mgl64.Rotate3DZ(l.Turn).Mul3x1(p.sun), p.sunLight.Mul(o.Sun.Strength), RadiusOf(o.Sun.Size)}
	l.CloudBeam = l.Beam
	for row := range Rows {
		for column := range Columns {
			l.Tables[Clear].set(row, column, p.table.at(row, column).Mul(o.Sky.Strength))
		}
	}
}

// DiscGain is the sun's disc against its irradiance: far dimmer than that implies, and still well past white.
const DiscGain = 40

func (l *Light) simulate(o *look.Outdoors) {
	if l.air == nil || l.air.haze != o.Sky.Haze {
		l.air = new(atmosphere)
		l.air.build(o.Sky.Haze)
	}
	l.Turn = math.Atan2(l.Sun[1], l.Sun[0])
	sun, moon := Solar, rgb{}
	if o.Sky.Kind == look.GradientSky {
		l.gradient(&o.Sky)
	} else {
		sun, moon = l.scattered(o)
	}
	beamAt := func(metres, gone float64) Beam {
		if l.Sun[2] > gone {
			return Beam{l.Sun, Times(sun, l.air.through(metres/1000, l.Sun[2])).Mul(o.Sun.Strength * Smoothstep(gone, 0.045, l.Sun[2])), RadiusOf(o.Sun.Size)}
		}
		return Beam{l.Moon, Times(moon, l.moonThrough()).Mul(o.Sun.Strength * Smoothstep(gone, gone-0.1, l.Sun[2])), RadiusOf(o.Night.MoonSize)}
	}
	l.Beam, l.CloudBeam = beamAt(0, handOver), beamAt(CloudLightHeight, 4*handOver)
	l.SunDisc = Times(sun, l.air.through(0, max(l.Sun[2], 0))).Mul(o.Sun.Strength * DiscGain)
}

// CloudLightHeight is where the light of all clouds is taken, in metres, so that low ones get a sunset too.
const CloudLightHeight = 4000

// moonThrough is the air's toll on moonlight, with half of the colour taken out: a low moon is not to light the night red.
func (l *Light) moonThrough() rgb {
	through := l.air.through(0, l.Moon[2])
	return Blend(through, Grey(Luminance(through)), 0.5)
}

func linear(c property.Colour) rgb {
	v := world.Material{Colour: c}.Linear()
	return rgb{float64(v[0]), float64(v[1]), float64(v[2])}
}

func (l *Light) gradient(s *look.Sky) {
	for row := horizon; row < Rows; row++ {
		c := Blend(linear(s.Zenith), linear(s.Horizon), math.Pow(1-math.Sin(elevationOf(float64(row))), 4)).Mul(s.Strength)
		for column := range Columns {
			l.Tables[Clear].set(row, column, c)
		}
	}
	l.Tables[Clear].fillGround(linear(s.Ground).Mul(s.Strength))
}

// plainGround is the colour of ground that leaves the light of the sky as it is.
var plainGround = linear(look.Default().Sky.Ground)

// scattered fills the clear sky, and returns the irradiance of the sun and the moon above the air.
func (l *Light) scattered(o *look.Outdoors) (sun, moon rgb) {
	table := &l.Tables[Clear]
	l.air.scatter(&l.glow, l.Sun)
	daylight := Luminance(l.air.through(0, l.Sun[2]))*max(l.Sun[2], 0) + Lift*l.glow.onGround()
	sun = Solar.Mul(DuskGain(daylight))
	moon, glow := Moonlight(&o.Night)

	scale := sun.Mul(Lift * o.Sky.Strength)
	for row := range l.glow {
		night := Airglow.Mul(o.Sky.Strength * (0.8 + 0.9*math.Pow(1-float64(row)/horizon, 2)))
		for column := range Columns {
			table.set(row+horizon, column, Times(l.glow[row][min(column, Columns-column)], scale).Add(night))
		}
	}
	dark := Smoothstep(0.05, -0.1, l.Sun[2])
	if scale = glow.Mul(Lift * o.Sky.Strength * dark); scale != (rgb{}) {
		l.air.scatter(&l.glow, l.Moon)
		bearing := (math.Atan2(l.Moon[1], l.Moon[0]) - l.Turn) / (2 * math.Pi) * Columns
		for row := range l.glow {
			for column := range Columns {
				table.set(row+horizon, column, table.at(row+horizon, column).Add(Times(l.glow.at(row, float64(column)-bearing), scale)))
			}
		}
	}
	table.fillGround(GroundUnder(table.Mean(), o.Sky.Ground))
	l.MoonDisc = l.air.through(0, max(l.Moon[2], 0.05)).Mul(MoonRadiance(dark) * o.Night.Moon * o.Sky.Strength)
	l.Stars = o.Night.Stars * o.Sky.Strength * Smoothstep(-0.03, -0.2, l.Sun[2])
	return sun, moon
}

// cloudPasses is the share of the light on top of a thick cloud that comes out below.
const cloudPasses = 0.36

// CloudLight returns the radiance of the underside of a thick cloud, and the mean of all that shows of clouds from below.
// It takes the clear sky's mean, and the irradiance and the sine of a beam.
func CloudLight(mean, beam rgb, sine, cover float64) (overcast, cloud rgb) {
	onTop := mean.Mul(1.4).Add(beam.Mul((max(sine, 0) + 0.04) / math.Pi))
	overcast = Blend(onTop, Times(Grey(Luminance(onTop)), rgb{0.92, 1.01, 1.1}), 0.6*cover).Mul(cloudPasses)
	// Scattered clouds show their bright sides, and an overcast sky only its underside.
	return overcast, overcast.Mul(1 + 0.6*(1-cover))
}

// cloudOver makes the lighting table from the clear one.
func (l *Light) cloudOver(o *look.Outdoors) {
	behind, lighting := &l.Tables[Clear], &l.Tables[Lighting]
	*lighting, l.Mean = *behind, behind.Mean()
	if o.Clouds.Cover == 0 {
		return
	}
	var cloud rgb
	l.Overcast, cloud = CloudLight(l.Mean, l.CloudBeam.Light, l.CloudBeam.Dir[2], o.Clouds.Cover)
	for row := range Rows {
		c, share := cloud, o.Clouds.Cover
		if row < horizon {
			c = c.Mul(0.35 + 0.65*math.Pow(float64(row)/horizon, 6))
		}
		for column := range Columns {
			lighting.set(row, column, Blend(behind.at(row, column), c, share))
		}
	}
	l.Mean = lighting.Mean()
}
