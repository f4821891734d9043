package look

import "karst/scene/property"

// Light is how far light is followed, and the lamp that moves with the camera.
type Light struct {
	Bounces      float64
	Headlamp     float64
	HeadlampCone float64
}

var defaultLight = Light{Bounces: 3, Headlamp: 1, HeadlampCone: 110}

var lightSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Light.Bounces }, property.Property{
		Key: "light.bounces", Title: "Bounces", Max: 64, Usual: 12, Whole: true,
		Help: "How often light bounces on its way. 0 is emission and direct light only."}),
	property.Bind(func(l *Look) *float64 { return &l.Light.Headlamp }, property.Property{
		Key: "headlamp.strength", Title: "Headlamp", Unit: "×", Max: 16, Usual: 3,
		Help: "A lamp that moves with the camera. 0 turns it off."}),
	property.Bind(func(l *Look) *float64 { return &l.Light.HeadlampCone }, property.Property{
		Key: "headlamp.cone", Title: "Beam", Unit: "degrees", Min: 10, Max: 180,
		Help: "The full width of the headlamp's beam."}),
}
