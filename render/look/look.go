// Package look is how a world is lit and shown, as plain data. Every setting is
// declared once, in [Settings], which feeds the panel, files and --set.
package look

import (
	"fmt"
	"strings"
)

// Look is a full set of settings. Start from [Default] or [Preset]; == compares two.
type Look struct {
	Exposure Exposure
	Light    Light
	Quality  Quality
}

// Exposure turns radiance into a picture. Changing it never restarts accumulation.
type Exposure struct {
	Metered bool
	EV      float64
}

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

// Default is the look for working on anything: daylight, a headlamp and metering.
func Default() Look {
	return Look{
		Exposure{Metered: true},
		Light{Bounces: 3, Headlamp: 1, HeadlampCone: 110, Sun: 1, Sky: 1, Hour: 10, Heading: 0},
		qualities[0].Quality,
	}
}

var presets = []struct {
	name   string
	change func(*Look)
}{
	{"default", func(*Look) {}},
	{"cave", func(l *Look) { l.Light.Sun, l.Light.Sky, l.Light.Headlamp = 0, 0, 0.12 }},
	{"castle", func(l *Look) {
		l.Light.Headlamp, l.Light.Sun, l.Light.Hour, l.Light.Heading, l.Exposure.EV = 0, 1.3, 15.9, 122, 0.3
	}},
	{"daylight", func(l *Look) { l.Light.Headlamp = 0 }},
	{"valley", func(l *Look) { l.Light.Headlamp, l.Light.Hour, l.Light.Heading, l.Exposure.EV = 0, 15.6, -15, 0.3 }},
	{"neutral", func(l *Look) { l.Light.Sun, l.Light.Sky, l.Light.Headlamp, l.Exposure.Metered = 0, 0, 0, false }},
}

// PresetNames lists the built-in looks.
func PresetNames() (names []string) {
	for _, p := range presets {
		names = append(names, p.name)
	}
	return names
}

// Preset returns a built-in look.
func Preset(name string) (Look, error) {
	l := Default()
	for _, p := range presets {
		if p.name == name {
			p.change(&l)
			return l, nil
		}
	}
	return l, fmt.Errorf("there is no look called %q; the built-in ones are %s", name, strings.Join(PresetNames(), ", "))
}
