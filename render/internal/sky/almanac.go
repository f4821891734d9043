// Package sky works out on the CPU what the sky's shaders look up: where the sun and the moon
// stand, the light of every direction, the shapes of clouds, and panoramas.
package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
)

// Places are unit vectors of the world.
type Places struct {
	Sun, Moon     mgl64.Vec3
	Pole, Equinox mgl64.Vec3 // which the stars keep their places against
}

// obliquity is the tilt of the Earth's axis, in radians.
const obliquity = 23.437 * math.Pi / 180

// Locate follows the Astronomical Almanac's short formula for the sun, in a year half way
// between leap years. The moon keeps to the sun's own circle, ahead of it by its phase.
func Locate(o *look.Outdoors) Places {
	days := o.Sky.Day - 1 + o.Sky.Hour/24
	anomaly := mgl64.DegToRad(356.9 + 0.9856003*days)
	longitude := mgl64.DegToRad(280.17 + 0.9856474*days + 1.915*math.Sin(anomaly) + 0.02*math.Sin(2*anomaly))
	ecliptic := func(longitude float64) mgl64.Vec3 {
		return mgl64.Rotate3DX(obliquity).Mul3x1(mgl64.Vec3{math.Cos(longitude), math.Sin(longitude), 0})
	}
	sun := ecliptic(longitude)
	// The sky turns about its pole until the sun is south at noon, and the pole then leans north.
	turn := -math.Pi/2 - math.Atan2(sun[1], sun[0]) - (o.Sky.Hour-12)/12*math.Pi
	toWorld := mgl64.Rotate3DZ(mgl64.DegToRad(o.Sky.Heading)).Mul3(mgl64.Rotate3DX(mgl64.DegToRad(o.Sky.Latitude - 90))).Mul3(mgl64.Rotate3DZ(turn))
	if o.Sun.Manual {
		// The noon sky is turned as a whole, so that the moon keeps its phase.
		toWorld = mgl64.Rotate3DZ(mgl64.DegToRad(180 - o.Sun.Azimuth)).Mul3(mgl64.Rotate3DX(math.Asin(sun[2]) - mgl64.DegToRad(o.Sun.Elevation))).
			Mul3(mgl64.Rotate3DZ(-math.Pi/2 - math.Atan2(sun[1], sun[0])))
	}
	return Places{toWorld.Mul3x1(sun), toWorld.Mul3x1(ecliptic(longitude + 2*math.Pi*o.Night.Phase)), toWorld.Col(2), toWorld.Col(0)}
}

// Seconds returns the clock, counted from the start of the year.
func Seconds(s *look.Sky) float64 { return ((s.Day-1)*24 + s.Hour) * 3600 }

// Wind returns the air's velocity in metres a second.
func Wind(w *look.Weather) mgl64.Vec2 {
	sin, cos := math.Sincos(mgl64.DegToRad(w.WindFrom))
	return mgl64.Vec2{sin, cos}.Mul(-w.Wind)
}
