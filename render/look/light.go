package look

import (
	"karst/scene/property"
	"karst/world"
)

// Light is how far light is followed, and the lamp that moves with the camera.
type Light struct {
	Bounces        float64
	Caustics       Caustics
	Headlamp       float64
	HeadlampCone   float64
	HeadlampKelvin float64 // 0 is a slightly warm white
}

// Caustics says which pictures have the light that water, glass and mirrors throw.
type Caustics int

// The choices.
const (
	NoCaustics Caustics = iota
	CausticsAtRest
	CausticsAlways
)

var defaultLight = Light{Bounces: 3, Caustics: CausticsAlways, Headlamp: 1, HeadlampCone: 110}

var lightSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *float64 { return &l.Light.Bounces }, property.Property{
		Key: "light.bounces", Title: "Bounces", Max: 64, Usual: 12, Whole: true,
		Help: "How often light bounces on its way. 0 is emission and direct light only."}),
	property.Bind(func(l *Look) *Caustics { return &l.Light.Caustics }, property.Property{
		Key: "light.caustics", Title: "Caustics", Choices: []string{"off", "resting", "always"},
		Help: "Water, glass and mirrors bend and reflect the light of the sun and of lamps. Resting spares a moving picture the cost. When off, light only goes straight through."}),
	property.Bind(func(l *Look) *float64 { return &l.Light.Headlamp }, property.Property{
		Key: "headlamp.strength", Title: "Headlamp", Unit: "×", Max: 16, Usual: 3,
		Help: "A lamp that moves with the camera. 0 turns it off."}),
	property.Bind(func(l *Look) *float64 { return &l.Light.HeadlampCone }, property.Property{
		Key: "headlamp.cone", Title: "Beam", Unit: "degrees", Min: 10, Max: 180,
		Help: "The full width of the headlamp's beam."}),
	property.Bind(func(l *Look) *float64 { return &l.Light.HeadlampKelvin }, property.Property{
		Key: "headlamp.kelvin", Title: "Kelvin", Unit: "K", Min: world.MinKelvin, Max: world.MaxKelvin, Whole: true, Optional: 3200,
		Help: "The headlamp's colour temperature. With none it is a slightly warm white."}),
}
