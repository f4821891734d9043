// Package look is how a world is lit and shown, as plain data. Every setting is
// declared once, in [Settings], which feeds the panel, files and --set.
//
// A new setting that depends on another needs a row in needs.go. The test EverySetting in package render fails until it changes
// a picture, and go test -update here writes it into docs/looks.md. A released key or choice is never renamed or removed:
// testdata has a file of each release, which must open whole.
package look

// Look is a full set of settings. Start from [Default] or [Preset]; == compares two.
// [Settings] gives the unit and range of each field. A field that is assigned must be within its range; [Look.Set] checks that.
type Look struct {
	Exposure Exposure
	Grade    Grade
	Focus    Focus
	Light    Light
	Outdoors
	Wind     Wind
	Ground   Ground
	Backdrop Backdrop
	Surface  Surface
	Quality  Quality
}

// Default is the look for working on anything: daylight, a headlamp and metering.
func Default() Look {
	return Look{defaultExposure, defaultGrade, defaultFocus, defaultLight, defaultOutdoors, defaultWind, defaultGround, defaultBackdrop, defaultSurface, qualities[0].Quality}
}
