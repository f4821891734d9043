package look

import "karst/scene/property"

// Ground is an endless level floor. It has no voxels, so no tool or export knows of it.
type Ground struct {
	On         bool
	Colour     property.Colour
	Reflection float64 // the share of the light, seen from straight above
	Roughness  float64 // of the reflection
	UnderModel bool
	Height     float64 // metres
	Blend      bool    // it is a part of the backdrop
}

// Backdrop is what the camera sees behind the world, in place of the sky.
type Backdrop struct {
	Kind           BackdropKind
	Colour, Bottom property.Colour
}

// A BackdropKind is where a [Backdrop] takes its colours from.
type BackdropKind int

// The kinds of backdrop.
const (
	NoBackdrop BackdropKind = iota
	ColourBackdrop
	GradientBackdrop
)

// Ends returns the backdrop's colours at the top of the picture and at its bottom.
func (b Backdrop) Ends() (top, bottom property.Colour) {
	if b.Kind == GradientBackdrop {
		return b.Colour, b.Bottom
	}
	return b.Colour, b.Colour
}

var (
	defaultGround   = Ground{Colour: property.Colour{170, 170, 170}, Reflection: 0.04, Roughness: 0.22, UnderModel: true, Blend: true}
	defaultBackdrop = Backdrop{Colour: property.Colour{172, 184, 200}, Bottom: property.Colour{222, 218, 212}}
)

// Studio returns the look that a model opens in.
func Studio() Look {
	l := Default()
	l.studio()
	return l
}

// studio shows a face in the key light in about its own colour. The meter only lifts what is far darker, such as the inside of a cave.
func (l *Look) studio() {
	l.clearOutdoors()
	l.Light.Headlamp, l.Light.Bounces = 0, 4
	l.Sun = Sun{Strength: 1.15, Tint: property.Colour{255, 252, 248}, Size: 9, Manual: true, Azimuth: 208, Elevation: 45}
	l.Sky.Strength, l.Sky.Kind, l.Sky.Haze = 0.56, GradientSky, 0
	l.Sky.Zenith, l.Sky.Horizon, l.Sky.Ground = property.Colour{214, 226, 248}, property.Colour{240, 238, 236}, property.Colour{200, 196, 190}
	l.Ground.On, l.Backdrop.Kind = true, GradientBackdrop
	l.Exposure.Min, l.Exposure.EV = 0, 0.1
	l.Grade.Curve, l.Grade.Contrast, l.Grade.Saturation, l.Grade.Highlights, l.Grade.Vignette = Exponential, 1.2, 1.18, 0, 0
}

var studioSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *bool { return &l.Ground.On }, property.Property{
		Key: "ground.on", Title: "Ground",
		Help: "An endless floor that takes shadows and reflections. It has no voxels, and cannot be seen from below."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Ground.Colour }, property.Property{
		Key: "ground.colour", Title: "Colour",
		Help: "The ground's colour, and so that of the light which it throws back up."}),
	property.Bind(func(l *Look) *bool { return &l.Ground.Blend }, property.Property{
		Key: "ground.blend", Title: "Blends in",
		Help: "The ground shows the backdrop's colour, with only its shadows, reflections and glow."}),
	property.Bind(func(l *Look) *float64 { return &l.Ground.Reflection }, property.Property{
		Key: "ground.reflection", Title: "Reflection", Unit: "×", Max: 0.9, Usual: 0.5,
		Help: "What the ground reflects straight back. At a slant it reflects more, and at 0 it is matt."}),
	property.Bind(func(l *Look) *float64 { return &l.Ground.Roughness }, property.Property{
		Key: "ground.roughness", Title: "Roughness", Max: 0.6,
		Help: "Blurs the reflection. 0 is polished."}),
	property.Bind(func(l *Look) *bool { return &l.Ground.UnderModel }, property.Property{
		Key: "ground.under_model", Title: "Under the model",
		Help: "Keeps the ground at the lowest voxel of the whole animation."}),
	property.Bind(func(l *Look) *float64 { return &l.Ground.Height }, property.Property{
		Key: "ground.height", Title: "Height", Unit: "m", Min: -100000, Max: 100000, Usual: 20,
		Help: "Where the ground lies otherwise, to the nearest voxel."}),

	property.Bind(func(l *Look) *BackdropKind { return &l.Backdrop.Kind }, property.Property{
		Key: "backdrop.kind", Title: "Backdrop", Choices: []string{"sky", "colour", "gradient"},
		Help: "What shows behind the world. A colour or a gradient gives no light, and no exposure or grade changes it."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Backdrop.Colour }, property.Property{
		Key: "backdrop.colour", Title: "Colour",
		Help: "The backdrop's colour, or that at the top of a gradient."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Backdrop.Bottom }, property.Property{
		Key: "backdrop.bottom", Title: "Bottom",
		Help: "The colour at the bottom of a gradient."}),
}
