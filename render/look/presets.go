package look

import (
	"fmt"
	"strings"

	"karst/scene/property"
)

var presets = []struct {
	name, help string
	change     func(*Look)
}{
	{"default", "For working on anything: daylight, a headlamp and metering.", func(*Look) {}},
	{"studio", "For a model: a key light from the side, a soft sky, and a ground that blends into a backdrop.", (*Look).studio},
	{"cave", "For digging: no sun or sky, and a faint headlamp.", func(l *Look) { l.Sun.Strength, l.Sky.Strength, l.Light.Headlamp, l.Exposure.EV = 0, 0, 0.12, 1 }},
	{"castle", "An afternoon sun from the side.", func(l *Look) {
		l.Light.Headlamp, l.Sun.Strength, l.Sky.Hour, l.Sky.Heading, l.Exposure.EV = 0, 1.3, 15.9, 122, 0.3
		l.Clouds.Cover, l.Light.Caustics = 0.3, CausticsAtRest
	}},
	{"daylight", "Sun and sky at ten in the morning, with no headlamp.", func(l *Look) { l.Light.Headlamp = 0 }},
	{"valley", "A mid-afternoon sun, for open land.", func(l *Look) {
		l.Light.Headlamp, l.Sky.Hour, l.Sky.Heading, l.Exposure.EV = 0, 15.6, -15, 0.3
		l.Clouds.Cover, l.Light.Caustics = 0.25, CausticsAtRest
	}},
	{"cavern", "Lit by what glows in the world, with a soft bloom.", func(l *Look) {
		l.Sun.Strength, l.Sky.Strength, l.Light.Headlamp, l.Exposure.EV = 0, 0, 0, -0.1
		l.Grade.Contrast, l.Grade.Saturation, l.Grade.Bloom, l.Grade.Vignette = 1.15, 1, 10, 0.6
		l.Surface.Ripples = 0.15
	}},
	{"limestone", "A high sun outside and a faint headlamp within, for caves that open to the sky.", func(l *Look) {
		l.Light.Headlamp, l.Sun.Strength, l.Sky.Hour, l.Sky.Latitude = 0.05, 1.3, 12.4, 28
		l.Sky.Strength, l.Sky.Aerial, l.Light.Caustics = 1.3, 0.5, CausticsAtRest
		l.Exposure.EV, l.Exposure.Follow, l.Surface.Ripples = 0.4, 0.76, 0.4
		l.Grade.Contrast, l.Grade.Bloom, l.Grade.Vignette = 1.1, 5, 0.3
	}},
	{"glade", "A warm early sun under a bright sky, for forests.", func(l *Look) {
		l.Light.Headlamp, l.Sun.Strength, l.Sky.Strength, l.Sky.Hour, l.Sky.Heading = 0, 1.3, 1.7, 8.4, 2
		l.Grade.Contrast, l.Grade.Saturation, l.Grade.Temperature, l.Grade.Vignette = 1.1, 1.05, 6900, 0.4
		l.Exposure.EV, l.Surface.Ripples, l.Light.Caustics = 0.3, 0.4, CausticsAtRest
		l.Surface.Core = 0 // all that glows there is a speck
	}},
	{"planet", "For a round world, from orbit to the ground: an afternoon sun wherever you are, and weather.", func(l *Look) {
		l.outdoorsAt(15.8, 0)
		l.Sky.Local, l.Sky.Latitude, l.Sun.Strength, l.Sun.Size, l.Night.Stars = true, 25, 1.2, 0.8, 1.5
		l.Clouds = Clouds{Cover: 0.3, Height: 2400, Thickness: 1500, Size: 2800}
		l.Surface.Tufts, l.Surface.Variation, l.Surface.Ripples, l.Light.Caustics = 0.1, 0.04, 0.8, CausticsAtRest
		l.Exposure.EV, l.Grade.Contrast, l.Grade.Saturation, l.Grade.Bloom = 0.25, 1.25, 1.1, 6
		l.Grade.Rods = 0.3
	}},
	{"golden-hour", "A low, warm sun with long shadows.", func(l *Look) {
		l.outdoorsAt(16.6, 122)
		l.Sun.Strength, l.Sky.Haze, l.Exposure.EV = 2.2, 2.5, 0.4
		l.Grade.Temperature, l.Grade.Contrast, l.Grade.Bloom, l.Grade.Vignette = 9000, 1.3, 8, 0.4
	}},
	{"dusk", "The blue hour after sunset, when lamps and windows begin to tell.", func(l *Look) {
		l.outdoorsAt(18.25, 122)
		l.Exposure.EV, l.Grade.Contrast, l.Grade.Bloom, l.Grade.Vignette = 0.4, 1.15, 10, 0.4
	}},
	{"moonlight", "A clear night under the moon and the stars.", func(l *Look) {
		l.outdoorsAt(1.5, 122)
		l.Night.Moon, l.Night.Phase, l.Night.Stars = 2.5, 0.5, 2
		l.Grade.Temperature, l.Grade.Contrast, l.Grade.Rods, l.Grade.Bloom, l.Grade.Vignette = 5200, 1.2, 0.4, 10, 0.6
	}},
	{"mist", "A pale morning, with fog that lies low and glows towards the sun.", func(l *Look) {
		l.outdoorsAt(7.6, -160)
		l.Fog.High, l.Fog.Ground = FogLayer{Density: 2.5, Falloff: 40}, FogLayer{Density: 14, Height: -4, Falloff: 5}
		l.Exposure.EV, l.Grade.Contrast, l.Grade.Saturation, l.Grade.Bloom = 0.6, 1.3, 1.1, 8
	}},
	{"storm", "Heavy cloud and slanting rain.", func(l *Look) {
		l.outdoorsAt(16, 122)
		l.Clouds.Cover, l.Clouds.Thickness, l.Weather.Rain, l.Weather.Wind = 0.85, 1000, 10, 9
		l.Exposure.EV, l.Grade.Temperature, l.Grade.Contrast, l.Grade.Saturation, l.Grade.Vignette = 0.2, 5900, 1.6, 0.9, 0.8
	}},
	{"storybook", "Flat, painted light with violet shadows and a rim.", func(l *Look) {
		l.outdoorsAt(15, 122)
		l.Surface.Stylised, l.Surface.Variation, l.Clouds.Cover = true, 0.08, 0.2
		l.Exposure.EV, l.Grade.Contrast, l.Grade.Saturation = 0.5, 1.2, 1.35
	}},
	{"toy", "Bevelled bricks under a soft studio light.", func(l *Look) {
		l.outdoorsAt(14.5, 122)
		l.Surface.Bevel, l.Surface.BevelsAll, l.Surface.Variation, l.Sun.Size = 0.2, true, 0.1, 12
		l.Sky.Kind, l.Sky.Zenith, l.Sky.Horizon, l.Sky.Haze = GradientSky, property.Colour{200, 212, 230}, property.Colour{240, 232, 220}, 0
		l.Exposure.EV, l.Grade.Curve, l.Grade.Contrast, l.Grade.Saturation = 0.5, PBRNeutral, 1.1, 1.1
	}},
	{"noir", "Black and white, with hard light and dark corners.", func(l *Look) {
		l.outdoorsAt(15.9, 122)
		l.Sun.Strength, l.Sky.Strength = 2, 0.6
		l.Exposure.EV, l.Grade.Saturation, l.Grade.Contrast, l.Grade.Vignette = 0.3, 0, 1.5, 1.2
	}},
	{"contour", "The default light, on rock that is smooth and weathered.", func(l *Look) {
		l.Surface.Shape, l.Surface.Texture, l.Surface.Bump = Contour, 0.7, 0.8
	}},
	{"contour-sharp", "The same, with the rock's ledges and facets kept.", func(l *Look) {
		l.Surface.Shape, l.Surface.Texture, l.Surface.Bump = ContourSharp, 0.7, 0.8
	}},
	{"contour-grain", "Smooth rock with a trace of each voxel.", func(l *Look) { l.Surface.Shape = ContourGrain }},
	{"blocky", "The default light, on cubes with worn edges.", func(l *Look) { l.Surface.Bevel, l.Surface.Variation = 0.15, 0.12 }},
	{"neutral", "For measuring: blocky, lit by emissive voxels alone, with manual exposure and no effects.", func(l *Look) {
		l.clearOutdoors()
		l.Light.Headlamp, l.Exposure.Metered, l.Grade, l.Surface.Core = 0, false, PlainGrade(), 0
	}},
}

// outdoorsAt puts the headlamp out, and sets the hour and the heading of the sun's path.
func (l *Look) outdoorsAt(hour, heading float64) {
	l.Light.Headlamp, l.Sky.Hour, l.Sky.Heading = 0, hour, heading
}

// PresetNames lists the built-in looks.
func PresetNames() (names []string) {
	for _, p := range presets {
		names = append(names, p.name)
	}
	return names
}

// PresetHelp says in a sentence what a built-in look is for.
func PresetHelp(name string) string {
	for _, p := range presets {
		if p.name == name {
			return p.help
		}
	}
	return ""
}

// Preset returns a built-in look.
func Preset(name string) (Look, error) {
	l := Default()
	for _, p := range presets {
		if strings.EqualFold(p.name, name) {
			p.change(&l)
			return l, nil
		}
	}
	return l, fmt.Errorf("there is no look called %q; the built-in ones are %s", name, strings.Join(PresetNames(), ", "))
}
