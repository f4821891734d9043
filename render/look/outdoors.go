package look

import "slices"

// Outdoors is the sky, the air and the weather. +X is east and +Y north, until Sky.Heading turns them.
type Outdoors struct {
	Sun     Sun
	Sky     Sky
	Night   Night
	Fog     Fog
	Clouds  Clouds
	Weather Weather
}

var defaultOutdoors = Outdoors{defaultSun, defaultSky, defaultNight, defaultFog, defaultClouds, defaultWeather}

var outdoorSettings = slices.Concat(skySettings, nightSettings, fogSettings, cloudSettings, weatherSettings)

// clearOutdoors turns off all that comes from the sky, so that turning one thing on again brings nothing else with it.
func (o *Outdoors) clearOutdoors() {
	o.Sun.Strength, o.Sky.Strength, o.Sky.Aerial, o.Night.Moon, o.Night.Stars = 0, 0, 0, 0, 0
}
