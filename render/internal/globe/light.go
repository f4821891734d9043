package globe

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/internal/sky"
	"karst/render/look"
	"karst/world"
)

// Locate returns where the sun, the moon and the stars are. They stand over the top of the globe as over a flat world, or with a local hour over the eye.
func Locate(g world.Globe, eye mgl64.Vec3, o *look.Outdoors) sky.Places {
	p := sky.Locate(o)
	if compass := g.Compass(eye); o.Sky.Local {
		for _, dir := range []*mgl64.Vec3{&p.Sun, &p.Moon, &p.Pole, &p.Equinox} {
			*dir = compass.Mul3x1(*dir)
		}
	}
	return p
}

// highestSun returns the sine of the sun's elevation at the brightest ground that the eye can see. From orbit, that is day for as long as a crescent shows.
func highestSun(g world.Globe, eye, sun mgl64.Vec3) float64 {
	dip := math.Acos(g.Radius / (g.Radius + max(g.Height(eye), 0)))
	return math.Sin(min(math.Asin(mgl64.Clamp(g.Up(eye).Dot(sun), -1, 1))+dip, math.Pi/2))
}

// aloft goes from 0 on the ground to 1 where the sky is black.
func aloft(g world.Globe, eye mgl64.Vec3) float64 {
	if g.Air <= 0 {
		return 1
	}
	return sky.Smoothstep(0, 6, g.Height(eye)/g.Air)
}

// Glow is what the shaders multiply the tables by.
type Glow struct {
	Sun, Moon rgb     // the irradiance that the air scatters
	MoonFill  rgb     // moonlight that comes as the sky's, while the sun has the shadow rays
	Night     rgb     // the radiance of a moonless sky
	Lift      float64 // the gain on the air that the eye sees, which from space would else wash out the land
	Greyed    float64 // the share of the air's colour that direct light is spared
}

// Beside a sunlit planet, no camera would show stars. They are so many times brighter there, and the moon so many.
const starsByDay, moonByDay = 5, 2.5

// Shine works out the light for an eye, leaving l's tables alone. Its beam and its discs are those above the air.
func (a *Atmosphere) Shine(l *sky.Light, g world.Globe, eye mgl64.Vec3, o *look.Outdoors) (glow Glow) {
	l.Places = Locate(g, eye, o)
	sine, space := highestSun(g, eye, l.Sun), aloft(g, eye)
	dusk := sine / a.air.twilight() // as it would be on the Earth
	daylight := sky.Luminance(a.direct(0, sine).Mul(max(sine, 0)).Add(bySine(a.Tables.mean[:], sine).Mul(math.Pi)))
	sun, dark := sky.Solar.Mul(math.Pow(sky.DuskGain(daylight), 1-space)), sky.Smoothstep(0.05, -0.1, dusk)
	moon, moonGlow := sky.Moonlight(&o.Night)

	// Peaks and clouds keep the sun until it is this far down. Then the moon takes over the shadow rays.
	const gone = -0.075
	moonShare := sky.Smoothstep(gone, gone-0.06, dusk)
	l.Beam = sky.Beam{Dir: l.Sun, Light: sun.Mul(o.Sun.Strength * sky.Smoothstep(gone, gone+0.025, dusk)), Radius: sky.RadiusOf(o.Sun.Size)}
	if o.Sun.Kelvin > 0 {
		glow.Greyed = 1
	}
	if dusk < gone {
		l.Beam, glow.Greyed = sky.Beam{Dir: l.Moon, Light: moon.Mul(o.Sun.Strength * moonShare), Radius: sky.RadiusOf(o.Night.MoonSize)}, 0.5
	}
	l.SunDisc = sun.Mul(o.Sun.Strength * sky.DiscGain)
	l.Tint(&o.Sun)
	byDay := space * (1 - dark)
	l.MoonDisc = sky.Grey(sky.MoonRadiance(dark) * (1 + (moonByDay-1)*byDay) * o.Night.Moon * o.Sky.Strength)
	l.Stars = o.Night.Stars * o.Sky.Strength * max(sky.Smoothstep(-0.03, -0.2, dusk), space, starsByDay*byDay*space)

	glow.Sun, glow.Moon, glow.Night = sun.Mul(o.Sky.Strength), moonGlow.Mul(o.Sky.Strength*dark), sky.Airglow.Mul(o.Sky.Strength)
	glow.MoonFill, glow.Lift = moon.Mul(o.Sun.Strength*(1-moonShare)*space*(0.3+0.7*dark)), sky.Lift+(1.25-sky.Lift)*space
	up := g.Up(eye)
	l.Mean = glow.Night.Add(sky.Times(glow.Sun, bySine(a.Tables.mean[:], up.Dot(l.Sun)))).Add(sky.Times(glow.Moon, bySine(a.Tables.mean[:], up.Dot(l.Moon))))
	_, cloud := sky.CloudLight(l.Mean, sky.Times(l.Beam.Light, a.direct(0, up.Dot(l.Beam.Dir))), up.Dot(l.Beam.Dir), a.cover)
	l.Mean = sky.Blend(l.Mean, cloud, a.cover)
	return glow
}

// smallness is the Earth's scale height over a globe's, or 1 if that is no less.
func smallness(g world.Globe, voxelMetres float64) float64 {
	return max(earthAir*1000/(g.Air*voxelMetres), 1)
}

// AerialGain returns the share of the air that shows before a surface. A small globe has a whole sky within
// a few paces, which would be a fog. From above, the land shows as it does in a processed photograph.
func AerialGain(g world.Globe, voxelMetres float64, eye mgl64.Vec3) float64 {
	if g.Air <= 0 {
		return 0
	}
	const fromSpace = 0.5
	near := math.Pow(smallness(g, voxelMetres), -0.38)
	return near + (fromSpace-near)*aloft(g, eye)
}

// Space returns the luminance under which a meter is to take a pixel for empty space, or for the night side beside a sunlit one. It is 0 under a sky, and under the ground.
func Space(g world.Globe, eye mgl64.Vec3, o *look.Outdoors) float64 {
	if !g.Round() {
		return 0
	}
	const byNight, byDay = 0.001, 0.02
	open := aloft(g, eye)
	if open > 0 && g.Land != nil {
		open *= sky.Smoothstep(-20, 0, g.Height(eye)-g.Land.Elevation(g.Up(eye)))
	}
	day := sky.Smoothstep(0, 0.25, highestSun(g, eye, Locate(g, eye, o).Sun))
	return open * open * (byNight*o.Sky.Strength + byDay*day*o.Sun.Strength)
}

// SteadyCompass is the globe's compass, but turns in steps of a degree, so that what is laid out along it stays still as the eye moves.
func SteadyCompass(g world.Globe, eye mgl64.Vec3) mgl64.Mat3 {
	const steps = 64
	up := g.Up(eye)
	for axis := range up {
		up[axis] = math.Round(up[axis] * steps)
	}
	return g.Compass(g.Centre.Add(up))
}
