package look

// Light is how far light is followed, and the lamp that moves with the camera.
type Light struct {
	Bounces      float64
	Headlamp     float64
	HeadlampCone float64
}

var defaultLight = Light{Bounces: 3, Headlamp: 1, HeadlampCone: 110}

var lightSettings = []Setting{
	{Key: "light.bounces", Title: "Bounces", Max: 64, Usual: 12, Whole: true, number: func(l *Look) *float64 { return &l.Light.Bounces },
		Help: "How often light bounces on its way. 0 is emission and direct light only."},
	{Key: "headlamp.strength", Title: "Headlamp", Unit: "×", Max: 16, Usual: 3, number: func(l *Look) *float64 { return &l.Light.Headlamp },
		Help: "A lamp that moves with the camera. 0 turns it off."},
	{Key: "headlamp.cone", Title: "Beam", Unit: "degrees", Min: 10, Max: 180, number: func(l *Look) *float64 { return &l.Light.HeadlampCone },
		Help: "The full width of the headlamp's beam."},
}
