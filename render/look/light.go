package look

// Light is what the path tracer needs.
type Light struct {
	Bounces      float64
	Headlamp     float64
	HeadlampCone float64
	Sun          float64
	Sky          float64
	Hour         float64
	Heading      float64
}

var defaultLight = Light{Bounces: 3, Headlamp: 1, HeadlampCone: 110, Sun: 1, Sky: 1, Hour: 10}

var lightSettings = []Setting{
	{Key: "light.bounces", Title: "Bounces", Max: 64, Usual: 12, Whole: true, number: func(l *Look) *float64 { return &l.Light.Bounces },
		Help: "How often light bounces on its way. 0 is emission and direct light only."},
	{Key: "headlamp.strength", Title: "Headlamp", Unit: "×", Max: 16, Usual: 3, number: func(l *Look) *float64 { return &l.Light.Headlamp },
		Help: "A lamp that moves with the camera. 0 turns it off."},
	{Key: "headlamp.cone", Title: "Beam", Unit: "degrees", Min: 10, Max: 180, number: func(l *Look) *float64 { return &l.Light.HeadlampCone },
		Help: "The full width of the headlamp's beam."},
	{Key: "sun.strength", Title: "Sun", Unit: "×", Max: 16, Usual: 3, number: func(l *Look) *float64 { return &l.Light.Sun },
		Help: "Direct sunlight. 0 turns it off."},
	{Key: "sky.strength", Title: "Sky", Unit: "×", Max: 16, Usual: 3, number: func(l *Look) *float64 { return &l.Light.Sky },
		Help: "Light from the sky. 0 leaves it black."},
	{Key: "sky.hour", Title: "Hour", Unit: "h", Max: 24, number: func(l *Look) *float64 { return &l.Light.Hour },
		Help: "The time of day. The sun rises at 6 towards +X and sets at 18."},
	{Key: "sky.heading", Title: "Heading", Unit: "degrees", Min: -180, Max: 180, number: func(l *Look) *float64 { return &l.Light.Heading },
		Help: "Turns the sun's path about the vertical."},
}
