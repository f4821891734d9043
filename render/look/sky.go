package look

import (
	"karst/scene/property"
	"karst/world"
)

// Sun is the direct light of the day.
type Sun struct {
	Strength           float64
	Tint               property.Colour
	Kelvin             float64 // 0 leaves its colour to the air
	Size               float64 // degrees across
	Manual             bool    // it stands at Azimuth and Elevation, whatever the hour
	Azimuth, Elevation float64 // degrees: clockwise from +Y, and above the horizon
}

// Sky is what lies beyond the voxels, and the clock and the place that it follows.
type Sky struct {
	Strength                float64
	Kind                    SkyKind
	Hour, Day               float64
	Local                   bool    // on a globe the hour is that at the eye, and not at the top
	Latitude, Heading       float64 // degrees
	Haze, Aerial            float64
	Zenith, Horizon, Ground property.Colour // of a gradient
	Panorama                property.File
}

// A SkyKind is where a [Sky] takes its colours from.
type SkyKind int

// The kinds of sky.
const (
	AtmosphereSky SkyKind = iota
	GradientSky
	PanoramaSky
)

// Night is the moon and the stars.
type Night struct {
	Moon     float64
	Phase    float64 // 0 and 1 are new, 0.5 is full
	MoonSize float64 // degrees across
	Stars    float64
}

var (
	// Twice the real sun softens shadows enough to hide voxel steps in them.
	defaultSun = Sun{Strength: 1, Tint: property.Colour{255, 255, 255}, Size: 1.1, Azimuth: 135, Elevation: 35}
	defaultSky = Sky{
		Strength: 1, Hour: 10, Day: 79, Latitude: 40, Haze: 1, Aerial: 1,
		Zenith: property.Colour{101, 142, 206}, Horizon: property.Colour{200, 218, 237}, Ground: property.Colour{124, 122, 120},
	}
	defaultNight = Night{Moon: 1, Phase: 0.42, MoonSize: 2.5, Stars: 1}
)

var skySettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Sky.Hour }, property.Property{
		Key: "sky.hour", Title: "Hour", Unit: "h", Max: 24,
		Help: "The time of day by a sundial: the sun is highest at 12. It also moves clouds and rain."}),
	property.Bind(func(l *Look) *float64 { return &l.Sun.Strength }, property.Property{
		Key: "sun.strength", Title: "Sun", Unit: "×", Max: 16, Usual: 3,
		Help: "Direct sunlight, and so moonlight too. 0 turns both off."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Sun.Tint }, property.Property{
		Key: "sun.tint", Title: "Sun tint",
		Help: "Colours direct sunlight. White leaves it as the air makes it."}),
	property.Bind(func(l *Look) *float64 { return &l.Sun.Kelvin }, property.Property{
		Key: "sun.kelvin", Title: "Sun kelvin", Unit: "K", Min: world.MinKelvin, Max: world.MaxKelvin, Whole: true, Optional: 5600,
		Help: "A colour temperature for direct sunlight, in place of the colour that the air gives it. It stays as bright."}),
	property.Bind(func(l *Look) *float64 { return &l.Sun.Size }, property.Property{
		Key: "sun.size", Title: "Sun size", Unit: "degrees", Min: 0.1, Max: 30, Usual: 10,
		Help: "The width of the sun's disc. A larger sun casts softer shadows, and gives the same light. The real one is 0.53."}),
	property.Bind(func(l *Look) *bool { return &l.Sun.Manual }, property.Property{
		Key: "sun.manual", Title: "By hand",
		Help: "Put the sun at a bearing and an elevation, whatever the hour."}),
	property.Bind(func(l *Look) *float64 { return &l.Sun.Azimuth }, property.Property{
		Key: "sun.azimuth", Title: "Bearing", Unit: "degrees", Max: 360, Wraps: true,
		Help: "Where a sun that is placed by hand stands: 0 is towards +Y, 90 towards +X."}),
	property.Bind(func(l *Look) *float64 { return &l.Sun.Elevation }, property.Property{
		Key: "sun.elevation", Title: "Elevation", Unit: "degrees", Min: -90, Max: 90,
		Help: "How far above the horizon a sun that is placed by hand stands."}),
	property.Bind(func(l *Look) *float64 { return &l.Sky.Strength }, property.Property{
		Key: "sky.strength", Title: "Sky", Unit: "×", Max: 16, Usual: 3,
		Help: "Light from the sky. 0 leaves it black."}),
	property.Bind(func(l *Look) *int { return (*int)(&l.Sky.Kind) }, property.Property{
		Key: "sky.kind", Title: "Kind", Choices: []string{"atmosphere", "gradient", "panorama"},
		Help: "Air that scatters the light of sun and moon, three colours, or a photograph."}),
	property.Bind(func(l *Look) *float64 { return &l.Sky.Day }, property.Property{
		Key: "sky.day", Title: "Day", Min: 1, Max: 365, Whole: true,
		Help: "The day of the year: 79 is the March equinox, 172 the June solstice and 355 the December one."}),
	property.Bind(func(l *Look) *bool { return &l.Sky.Local }, property.Property{
		Key: "sky.local", Title: "Local time",
		Help: "On a planet, the hour and the latitude are those where you are, so daylight follows you. Off, they hold at its top and the sun stays fixed in space."}),
	property.Bind(func(l *Look) *float64 { return &l.Sky.Latitude }, property.Property{
		Key: "sky.latitude", Title: "Latitude", Unit: "degrees", Min: -90, Max: 90,
		Help: "North of the equator, or south if negative."}),
	property.Bind(func(l *Look) *float64 { return &l.Sky.Heading }, property.Property{
		Key: "sky.heading", Title: "Heading", Unit: "degrees", Min: -180, Max: 180, Wraps: true,
		Help: "Turns the sun's path, or the panorama, anticlockwise about the vertical. At 0, east is +X and north +Y."}),
	property.Bind(func(l *Look) *float64 { return &l.Sky.Haze }, property.Property{
		Key: "sky.haze", Title: "Haze", Unit: "×", Max: 20, Usual: 8,
		Help: "Dust and damp in the atmosphere. More gives a paler sky, a wider glow round the sun and a dimmer sunset."}),
	property.Bind(func(l *Look) *float64 { return &l.Sky.Aerial }, property.Property{
		Key: "sky.aerial", Title: "Distance haze", Unit: "×", Max: 50, Usual: 6,
		Help: "Far things fade into the sky. At 1, a hill a kilometre away keeps three quarters of its light. There is none under a roof, and 0 turns it off."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Sky.Zenith }, property.Property{
		Key: "sky.zenith", Title: "Zenith",
		Help: "The gradient's colour overhead."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Sky.Horizon }, property.Property{
		Key: "sky.horizon", Title: "Horizon",
		Help: "The gradient's colour at the horizon."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Sky.Ground }, property.Property{
		Key: "sky.ground", Title: "Ground",
		Help: "What lies below the horizon: the background, or backdrop, of a model seen from above. It lights undersides too."}),
	property.Bind(func(l *Look) *property.File { return &l.Sky.Panorama }, property.Property{
		Key: "sky.panorama", Title: "Panorama", Extensions: []string{"hdr", "exr"},
		Help: "A Radiance or OpenEXR picture of all directions, twice as wide as high. A sun in it becomes the sun."}),
}

var nightSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Night.Moon }, property.Property{
		Key: "night.moon", Title: "Moon", Unit: "×", Max: 16, Usual: 4,
		Help: "The moon and its light. 0 takes it out of the sky."}),
	property.Bind(func(l *Look) *float64 { return &l.Night.Phase }, property.Property{
		Key: "night.phase", Title: "Phase", Max: 1,
		Help: "0 is new, 0.25 the first quarter, 0.5 full. It also sets where the moon is: a full moon rises at sunset."}),
	property.Bind(func(l *Look) *float64 { return &l.Night.MoonSize }, property.Property{
		Key: "night.moon_size", Title: "Moon size", Unit: "degrees", Min: 0.1, Max: 30, Usual: 10,
		Help: "The width of the moon's disc, and the softness of its shadows. The real one is 0.52."}),
	property.Bind(func(l *Look) *float64 { return &l.Night.Stars }, property.Property{
		Key: "night.stars", Title: "Stars", Unit: "×", Max: 16, Usual: 4,
		Help: "The brightness of the stars, which turn about the pole with the hour."}),
}
