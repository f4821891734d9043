package look

import "karst/scene/property"

// Grade is all that happens to exposed light on its way to the screen. Changing it never restarts accumulation.
type Grade struct {
	Curve       Curve
	Temperature float64 // kelvin
	Tint        float64
	Contrast    float64
	Saturation  float64
	Highlights  float64

	Lift, Gamma, Gain             float64
	LiftTint, GammaTint, GainTint property.Colour

	LUT         property.File
	LUTStrength float64

	Bloom       float64 // per cent of the light
	BloomSpread float64
	Vignette    float64 // stops, in the corners
	Rods        float64
	Dither      bool
}

// A Curve fits light that is beyond the screen's range into it.
type Curve int

// The tone curves.
const (
	AgX Curve = iota
	ACES
	PBRNeutral
	Exponential
)

// Focus is the depth of field.
type Focus struct {
	Aperture    float64 // the lens's diameter in centimetres; 0 is a pinhole
	Distance    float64 // metres, along the view
	OnTarget    bool    // the distance is that of the camera's target
	Tilt, Swing float64 // degrees by which the plane of focus leans away at the top, and at the right
}

// PlainGrade is the AgX curve and nothing else.
func PlainGrade() Grade {
	grey := property.Colour{128, 128, 128}
	return Grade{
		Temperature: 6500, Contrast: 1, Saturation: 1, Gamma: 1, Gain: 1,
		LiftTint: grey, GammaTint: grey, GainTint: grey, LUTStrength: 1, BloomSpread: 0.5,
	}
}

var defaultGrade = func() Grade {
	g := PlainGrade()
	g.Curve, g.Contrast, g.Saturation, g.Highlights, g.Bloom, g.Dither = Exponential, 1.3, 1.2, 0.75, 4, true
	return g
}()

var defaultFocus = Focus{Distance: 10}

var gradeSettings = property.Schema[Look]{
	property.Bind(func(l *Look) *int { return (*int)(&l.Grade.Curve) }, property.Property{
		Key: "grade.curve", Title: "Tone curve", Choices: []string{"agx", "aces", "pbr-neutral", "exponential"},
		Help: "How light beyond the screen's range is fitted into it. Middle grey is the same in all four."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Temperature }, property.Property{
		Key: "grade.temperature", Title: "White balance", Unit: "K", Min: 2500, Max: 15000,
		Help: "The colour of the light that shows as white. Higher makes the picture warmer; 6500 changes nothing."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Tint }, property.Property{
		Key: "grade.tint", Title: "Tint", Unit: "%", Min: -100, Max: 100,
		Help: "Turns the picture towards green below 0, and towards magenta above."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Contrast }, property.Property{
		Key: "grade.contrast", Title: "Contrast", Unit: "×", Min: 0.5, Max: 2,
		Help: "Multiplies every distance from middle grey, in stops."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Saturation }, property.Property{
		Key: "grade.saturation", Title: "Saturation", Unit: "×", Max: 2,
		Help: "The strength of colours. 0 is black and white."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Highlights }, property.Property{
		Key: "grade.highlights", Title: "Hold highlights", Unit: "×", Max: 1,
		Help: "Dims what is very bright, so that lamps and crystals keep their colour instead of burning to white."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Lift }, property.Property{
		Key: "grade.lift", Title: "Lift", Unit: "of white", Min: -0.25, Max: 0.25,
		Help: "Raises or lowers black, and leaves white where it is."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Grade.LiftTint }, property.Property{
		Key: "grade.lift_tint", Title: "Lift tint",
		Help: "Colours the shadows. Any grey changes nothing."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Gamma }, property.Property{
		Key: "grade.gamma", Title: "Gamma", Unit: "×", Min: 0.5, Max: 2,
		Help: "Brightens or darkens the middle tones, and leaves black and white where they are."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Grade.GammaTint }, property.Property{
		Key: "grade.gamma_tint", Title: "Gamma tint",
		Help: "Colours the middle tones. Any grey changes nothing."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Gain }, property.Property{
		Key: "grade.gain", Title: "Gain", Unit: "×", Min: 0.5, Max: 2,
		Help: "Raises or lowers white, and leaves black where it is."}),
	property.Bind(func(l *Look) *property.Colour { return &l.Grade.GainTint }, property.Property{
		Key: "grade.gain_tint", Title: "Gain tint",
		Help: "Colours the highlights. Any grey changes nothing."}),
	property.Bind(func(l *Look) *property.File { return &l.Grade.LUT }, property.Property{
		Key: "grade.lut", Title: "LUT", Extensions: []string{"cube"},
		Help: "A .cube table, 1D or 3D, from sRGB to sRGB. It is applied last."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.LUTStrength }, property.Property{
		Key: "grade.lut_strength", Title: "LUT strength", Unit: "×", Max: 1,
		Help: "How much of the table's effect is used."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Bloom }, property.Property{
		Key: "grade.bloom", Title: "Bloom", Unit: "%", Max: 100, Usual: 30,
		Help: "The share of all light that the lens scatters into a glow. It adds no light, and looks the same at any size of picture. 0 turns it off."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.BloomSpread }, property.Property{
		Key: "grade.bloom_spread", Title: "Bloom spread", Unit: "×", Max: 1,
		Help: "From a tight halo at 0 to a haze over the whole picture at 1."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Vignette }, property.Property{
		Key: "grade.vignette", Title: "Vignette", Unit: "stops", Max: 6, Usual: 3,
		Help: "How much darker the corners are than the middle."}),
	property.Bind(func(l *Look) *float64 { return &l.Grade.Rods }, property.Property{
		Key: "grade.rods", Title: "Night vision", Unit: "×", Max: 1,
		Help: "Drains the colour from a night, as the eye's rods do. Dusk, and whatever a lamp lights, keep theirs."}),
	property.Bind(func(l *Look) *bool { return &l.Grade.Dither }, property.Property{
		Key: "grade.dither", Title: "Dither",
		Help: "Half a level of noise, which hides the bands in smooth skies."}),

	property.Bind(func(l *Look) *float64 { return &l.Focus.Aperture }, property.Property{
		Key: "focus.aperture", Title: "Aperture", Unit: "cm", Max: 10000, Usual: 100,
		Help: "The width of the lens, for depth of field. 0 keeps everything sharp, a 50 mm lens at f/1.4 has 3.6, and 50 makes a castle look like a model."}),
	property.Bind(func(l *Look) *bool { return &l.Focus.OnTarget }, property.Property{
		Key: "focus.on_target", Title: "On the target",
		Help: "What the camera looks at is sharp, however far away it is."}),
	property.Bind(func(l *Look) *float64 { return &l.Focus.Distance }, property.Property{
		Key: "focus.distance", Title: "Focus at", Unit: "m", Min: 0.05, Max: 10000, Usual: 60,
		Help: "How far away things are sharp. In the editor, Shift+F sets it with a click."}),
	property.Bind(func(l *Look) *float64 { return &l.Focus.Tilt }, property.Property{
		Key: "focus.tilt", Title: "Tilt", Unit: "degrees", Min: -85, Max: 85,
		Help: "Leans the top of the plane of focus away, so that more of the ground is sharp. At 90 less the camera's pitch, all of it is. Below 0 only a band is, as in a miniature."}),
	property.Bind(func(l *Look) *float64 { return &l.Focus.Swing }, property.Property{
		Key: "focus.swing", Title: "Swing", Unit: "degrees", Min: -85, Max: 85,
		Help: "Turns the right of the plane of focus away, so that it can lie along a wall."}),
}
