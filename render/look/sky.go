package look

// Sun is the direct light of the day.
type Sun struct {
	Strength           float64
	Size               float64 // degrees across
	Manual             bool    // it stands at Azimuth and Elevation, whatever the hour
	Azimuth, Elevation float64 // degrees: clockwise from +Y, and above the horizon
}

// Sky is what lies beyond the voxels, and the clock and the place that it follows.
type Sky struct {
	Strength                float64
	Kind                    SkyKind
	Hour, Day               float64
	Latitude, Heading       float64 // degrees
	Haze, Aerial            float64
	Zenith, Horizon, Ground Colour // of a gradient
	Panorama                string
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
	defaultSun = Sun{Strength: 1, Size: 1.1, Azimuth: 135, Elevation: 35}
	defaultSky = Sky{
		Strength: 1, Hour: 10, Day: 79, Latitude: 40, Haze: 1, Aerial: 1,
		Zenith: Colour{101, 142, 206}, Horizon: Colour{200, 218, 237}, Ground: Colour{124, 122, 120},
	}
	defaultNight = Night{Moon: 1, Phase: 0.42, MoonSize: 2.5, Stars: 1}
)

var skySettings = []Setting{
	{Key: "sky.hour", Title: "Hour", Unit: "h", Max: 24, number: func(l *Look) *float64 { return &l.Sky.Hour },
		Help: "The time of day by a sundial: the sun is highest at 12. It also moves clouds and rain."},
	{Key: "sun.strength", Title: "Sun", Unit: "×", Max: 16, Usual: 3, number: func(l *Look) *float64 { return &l.Sun.Strength },
		Help: "Direct sunlight, and so moonlight too. 0 turns both off."},
	{Key: "sun.size", Title: "Sun size", Unit: "degrees", Min: 0.1, Max: 30, Usual: 10, number: func(l *Look) *float64 { return &l.Sun.Size },
		Help: "The width of the sun's disc. A larger sun casts softer shadows, and gives the same light. The real one is 0.53."},
	{Key: "sun.manual", Title: "By hand", Max: 1, toggle: func(l *Look) *bool { return &l.Sun.Manual },
		Help: "Put the sun at a bearing and an elevation, whatever the hour."},
	{Key: "sun.azimuth", Title: "Bearing", Unit: "degrees", Max: 360, number: func(l *Look) *float64 { return &l.Sun.Azimuth },
		Help: "Where a sun that is placed by hand stands: 0 is towards +Y, 90 towards +X."},
	{Key: "sun.elevation", Title: "Elevation", Unit: "degrees", Min: -90, Max: 90, number: func(l *Look) *float64 { return &l.Sun.Elevation },
		Help: "How far above the horizon a sun that is placed by hand stands."},
	{Key: "sky.strength", Title: "Sky", Unit: "×", Max: 16, Usual: 3, number: func(l *Look) *float64 { return &l.Sky.Strength },
		Help: "Light from the sky. 0 leaves it black."},
	{Key: "sky.kind", Title: "Kind", Choices: []string{"atmosphere", "gradient", "panorama"}, choice: func(l *Look) *int { return (*int)(&l.Sky.Kind) },
		Help: "Air that scatters the light of sun and moon, three colours, or a photograph."},
	{Key: "sky.day", Title: "Day", Min: 1, Max: 365, Whole: true, number: func(l *Look) *float64 { return &l.Sky.Day },
		Help: "The day of the year: 79 is the March equinox, 172 the June solstice and 355 the December one."},
	{Key: "sky.latitude", Title: "Latitude", Unit: "degrees", Min: -90, Max: 90, number: func(l *Look) *float64 { return &l.Sky.Latitude },
		Help: "North of the equator, or south if negative."},
	{Key: "sky.heading", Title: "Heading", Unit: "degrees", Min: -180, Max: 180, number: func(l *Look) *float64 { return &l.Sky.Heading },
		Help: "Turns the sun's path, or the panorama, anticlockwise about the vertical. At 0, east is +X and north +Y."},
	{Key: "sky.haze", Title: "Haze", Unit: "×", Max: 20, Usual: 8, number: func(l *Look) *float64 { return &l.Sky.Haze },
		Help: "Dust and damp in the atmosphere. More gives a paler sky, a wider glow round the sun and a dimmer sunset."},
	{Key: "sky.aerial", Title: "Distance haze", Unit: "×", Max: 50, Usual: 6, number: func(l *Look) *float64 { return &l.Sky.Aerial },
		Help: "Aerial perspective: far things fade into the sky, the blue first. There is none under a roof. 0 turns it off."},
	{Key: "sky.zenith", Title: "Zenith", colour: func(l *Look) *Colour { return &l.Sky.Zenith }, Help: "The gradient's colour overhead."},
	{Key: "sky.horizon", Title: "Horizon", colour: func(l *Look) *Colour { return &l.Sky.Horizon }, Help: "The gradient's colour at the horizon."},
	{Key: "sky.ground", Title: "Ground", colour: func(l *Look) *Colour { return &l.Sky.Ground }, Help: "What lies below the horizon: the background, or backdrop, of a model seen from above. It lights undersides too."},
	{Key: "sky.panorama", Title: "Panorama", Extensions: []string{"hdr"}, file: func(l *Look) *string { return &l.Sky.Panorama },
		Help: "A Radiance picture of all directions, twice as wide as high. A sun in it becomes the sun."},
}

var nightSettings = []Setting{
	{Key: "night.moon", Title: "Moon", Unit: "×", Max: 16, Usual: 4, number: func(l *Look) *float64 { return &l.Night.Moon },
		Help: "The moon and its light. 0 takes it out of the sky."},
	{Key: "night.phase", Title: "Phase", Max: 1, number: func(l *Look) *float64 { return &l.Night.Phase },
		Help: "0 is new, 0.25 the first quarter, 0.5 full. It also sets where the moon is: a full moon rises at sunset."},
	{Key: "night.moon_size", Title: "Moon size", Unit: "degrees", Min: 0.1, Max: 30, Usual: 10, number: func(l *Look) *float64 { return &l.Night.MoonSize },
		Help: "The width of the moon's disc, and the softness of its shadows. The real one is 0.52."},
	{Key: "night.stars", Title: "Stars", Unit: "×", Max: 16, Usual: 4, number: func(l *Look) *float64 { return &l.Night.Stars },
		Help: "The brightness of the stars, which turn about the pole with the hour."},
}
