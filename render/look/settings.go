package look

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Setting is one number or switch of a [Look].
type Setting struct {
	Key, Title, Unit, Help string
	Min, Max               float64
	Usual                  float64 // where a slider ends, if short of Max
	Whole                  bool    // only whole numbers
	number                 func(*Look) *float64
	toggle                 func(*Look) *bool
}

// Settings lists every setting, in the order of the panel and of files.
var Settings = []Setting{
	{Key: "exposure.metered", Title: "Metered", Max: 1, toggle: func(l *Look) *bool { return &l.Exposure.Metered },
		Help: "Expose for the light in view, as a camera would."},
	{Key: "exposure.ev", Title: "Exposure", Unit: "stops", Min: -12, Max: 12, number: func(l *Look) *float64 { return &l.Exposure.EV },
		Help: "Each stop doubles the brightness. When metered, it is added to the meter's choice."},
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
	{Key: "quality.auto", Title: "Automatic", Max: 1, toggle: func(l *Look) *bool { return &l.Quality.Auto },
		Help: "While anything moves, lower the quality as far as it takes to hold the frame time."},
	{Key: "quality.frame_ms", Title: "Frame time", Unit: "ms", Max: 200, Usual: 50, number: func(l *Look) *float64 { return &l.Quality.FrameMs },
		Help: "The GPU time that one frame may take. 0 is 11 ms, or 60 with no GPU."},
	{Key: "quality.scale", Title: "Upscale", Unit: "×", Min: 1, Max: 2, number: func(l *Look) *float64 { return &l.Quality.Scale },
		Help: "While anything moves, trace a smaller picture and enlarge it from several frames."},
	{Key: "quality.half_light", Title: "Half-size light", Max: 1, toggle: func(l *Look) *bool { return &l.Quality.HalfLight },
		Help: "While anything moves, light one pixel in four each frame. Edges stay sharp."},
	{Key: "quality.coarse_shadows", Title: "Coarse shadows", Max: 1, toggle: func(l *Look) *bool { return &l.Quality.CoarseShadows },
		Help: "While anything moves, let far rock cast its shadow in blocks of four voxels."},
	{Key: "quality.sharpen", Title: "Sharpen", Unit: "×", Max: 2, number: func(l *Look) *float64 { return &l.Quality.Sharpen },
		Help: "Steepens the edges of a moving or upscaled picture."},
	{Key: "quality.samples", Title: "Samples", Max: 1 << 20, Usual: 16384, Whole: true, number: func(l *Look) *float64 { return &l.Quality.Samples },
		Help: "The samples after which a still picture rests. 0 is 2048, or 12 with no GPU."},
}

// IsSwitch reports whether the setting is on or off. Its values are then 1 and 0.
func (s Setting) IsSwitch() bool { return s.toggle != nil }

// SliderMax returns the greatest value that a slider needs to reach.
func (s Setting) SliderMax() float64 { return cmp.Or(s.Usual, s.Max) }

// Get returns the setting's value in l.
func (s Setting) Get(l Look) float64 {
	if !s.IsSwitch() {
		return *s.number(&l)
	}
	if *s.toggle(&l) {
		return 1
	}
	return 0
}

// Set gives the setting a value in l, unless it is out of range.
func (s Setting) Set(l *Look, value float64) error {
	switch {
	case !(value >= s.Min && value <= s.Max):
		return fmt.Errorf("%s must be from %g to %g, not %g", s.Key, s.Min, s.Max, value)
	case s.Whole && value != math.Trunc(value):
		return fmt.Errorf("%s must be a whole number, not %g", s.Key, value)
	case s.IsSwitch():
		*s.toggle(l) = value != 0
	default:
		*s.number(l) = value
	}
	return nil
}

// Text returns the setting's value in l as [Look.Set] and TOML take it.
func (s Setting) Text(l Look) string {
	if s.IsSwitch() {
		return strconv.FormatBool(*s.toggle(&l))
	}
	return strconv.FormatFloat(s.Get(l), 'f', -1, 64)
}

// Set changes the setting with the given key, from text.
func (l *Look) Set(key, text string) error {
	s, err := find(key)
	if err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	if s.IsSwitch() {
		switch strings.ToLower(text) {
		case "true", "on", "yes", "1":
			return s.Set(l, 1)
		case "false", "off", "no", "0":
			return s.Set(l, 0)
		}
		return fmt.Errorf("%s must be true or false, not %q", s.Key, text)
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return fmt.Errorf("%s must be a number, not %q", s.Key, text)
	}
	return s.Set(l, value)
}

func find(key string) (Setting, error) {
	keys := make([]string, len(Settings))
	for i, s := range Settings {
		if keys[i] = s.Key; s.Key == strings.TrimSpace(key) {
			return s, nil
		}
	}
	return Setting{}, fmt.Errorf("there is no setting %q; the keys are %s", key, strings.Join(keys, ", "))
}
