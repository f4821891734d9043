package vox

import (
	"math"

	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/vox/internal/format"
	"karst/vox/internal/origin"
)

// MagicaVoxel does not publish the units of its render settings. These make its defaults about as bright as the studio look.
const (
	sunScale     = 1.6
	skyScale     = 0.8
	sunDegrees   = 90 // across, for an _area of 1
	bloomPerCent = 10 // for a _mix of 1
	vignetteStop = 2  // for a _vig of 1
	// The lens is this share of the scene's size for an _aperture of 1. Every file has the usual one, whether or not it was focused.
	apertureShare, usualAperture = 0.08, 0.25
)

// usualGround is the grey of a ground that nobody has chosen. It lights the model as it did, but blends into the backdrop.
var usualGround = property.Colour{80, 80, 80}

// The values of _env's _mode. The third is a picture, which is in MagicaVoxel's folder and not in the file.
const uniformSky, atmosphereSky = 0, 1

func renderSettingsOf(s *scene.Settings) format.RenderSettings {
	return format.RenderSettingsIn(origin.OfFile(s.Foreign).Chunks)
}

// FieldOfView returns that of the .vox which a document came from, in degrees, or 0 if there is none.
func FieldOfView(d *scene.Document) float64 {
	if fov, _ := renderSettingsOf(d.Settings).Number("lens.fov"); fov >= 1 && fov < 180 {
		return fov
	}
	return 0
}

// lookOf returns the look that a document opens in, if it came from a .vox: the studio, as the file's render settings change it.
func lookOf(d *scene.Document) look.Look {
	l := look.Studio()
	// A ground that kept to the lowest voxel would follow a model that jumps.
	sweep, metres := d.Sweep(), d.World.VoxelMetres
	if d.Frames() > 1 {
		l.Ground.UnderModel, l.Ground.Height = false, float64(sweep.Min[2])*metres
	}
	given := renderSettingsOf(d.Settings)
	number := func(key string, into *float64, convert func(float64) float64) {
		if v, has := given.Number(key); has {
			*into = convert(v)
		}
	}
	times := func(factor float64) func(float64) float64 { return func(v float64) float64 { return factor * v } }
	colour := func(key string, into ...*property.Colour) {
		for _, place := range into {
			if c, has := given.Colour(key); has {
				*place = c
			}
		}
	}

	var angles [2]float64
	if format.Attributes(given).Numbers("inf.angle", angles[:]) {
		// The sun stands where a camera of that pitch and yaw would.
		l.Sun.Elevation, l.Sun.Azimuth = angles[0], math.Mod(math.Mod(180-angles[1], 360)+360, 360)
	}
	number("inf.i", &l.Sun.Strength, times(sunScale))
	number("inf.area", &l.Sun.Size, times(sunDegrees))
	colour("inf.k", &l.Sun.Tint)
	switch mode, _ := given.Number("env.mode"); mode {
	case uniformSky:
		number("uni.i", &l.Sky.Strength, times(skyScale))
		colour("uni.k", &l.Sky.Zenith, &l.Sky.Horizon, &l.Sky.Ground)
	case atmosphereSky:
		l.Sky.Kind, l.Sky.Strength, l.Sky.Haze = look.AtmosphereSky, 1, 1
	}

	if c, has := given.Colour("ground.color"); has {
		l.Ground.Colour, l.Ground.Reflection = c, 0
		if c != usualGround {
			l.Ground.Blend, l.Backdrop.Kind = false, look.NoBackdrop
		}
	}
	if on, has := given.Number("setting.ground"); has && on == 0 {
		l.Ground.On, l.Backdrop.Kind = false, look.Studio().Backdrop.Kind
	}
	if on, _ := given.Number("setting.bg_c"); on != 0 {
		l.Ground.Blend, l.Backdrop.Kind = false, look.ColourBackdrop
		colour("bg.color", &l.Backdrop.Colour)
	}

	l.Exposure.Metered = len(given) == 0
	usual := l.Exposure.EV
	number("film.stops", &l.Exposure.EV, func(v float64) float64 { return usual + v })
	number("film.expo", &l.Exposure.EV, func(v float64) float64 { return usual + math.Log2(max(v, 1e-9)) })
	number("film.gam", &l.Grade.Gamma, func(v float64) float64 { return v / 2.2 })
	number("film.vig", &l.Grade.Vignette, times(vignetteStop))
	number("bloom.mix", &l.Grade.Bloom, times(bloomPerCent))
	number("bloom.scale", &l.Grade.BloomSpread, func(v float64) float64 { return 0.5 + v/2 })
	if aperture, _ := given.Number("lens.aperture"); aperture > 0 && aperture != usualAperture {
		size := sweep.Size()
		l.Focus.OnTarget, l.Focus.Aperture = true, aperture*apertureShare*float64(max(size[0], size[1], size[2]))*metres*100
	}
	return l.Clamped()
}

// keepsItsLook reports whether a document still has the look that it opened in, though it may have been animated since.
func keepsItsLook(d *scene.Document) bool {
	l := lookOf(d)
	if d.Look.Ground.UnderModel {
		l.Ground.UnderModel, l.Ground.Height = true, look.Studio().Ground.Height
	}
	return d.Look == l
}
