package look

import (
	"fmt"
	"strings"
)

var presets = []struct {
	name   string
	change func(*Look)
}{
	{"default", func(*Look) {}},
	{"cave", func(l *Look) { l.Sun.Strength, l.Sky.Strength, l.Light.Headlamp = 0, 0, 0.12 }},
	{"castle", func(l *Look) {
		l.Light.Headlamp, l.Sun.Strength, l.Sky.Hour, l.Sky.Heading, l.Exposure.EV = 0, 1.3, 15.9, 122, 0.3
		l.Clouds.Cover = 0.3
	}},
	{"daylight", func(l *Look) { l.Light.Headlamp = 0 }},
	{"valley", func(l *Look) {
		l.Light.Headlamp, l.Sky.Hour, l.Sky.Heading, l.Exposure.EV = 0, 15.6, -15, 0.3
		l.Clouds.Cover = 0.25
	}},
	{"cavern", func(l *Look) {
		l.Sun.Strength, l.Sky.Strength, l.Light.Headlamp, l.Exposure.EV = 0, 0, 0, -0.1
		l.Grade.Contrast, l.Grade.Saturation, l.Grade.Bloom, l.Grade.Vignette = 1.15, 1, 10, 0.6
		l.Surface.Ripples = 0.15
	}},
	{"glade", func(l *Look) {
		l.Light.Headlamp, l.Sun.Strength, l.Sky.Strength, l.Sky.Hour, l.Sky.Heading = 0, 1.3, 1.7, 8.4, 2
		l.Grade.Contrast, l.Grade.Saturation, l.Grade.Temperature, l.Grade.Vignette = 1.1, 1.05, 6900, 0.4
		l.Exposure.EV, l.Surface.Ripples = 0.3, 0.4
	}},
	{"neutral", func(l *Look) {
		l.clearOutdoors()
		l.Light.Headlamp, l.Exposure.Metered, l.Grade = 0, false, PlainGrade()
	}},
}

// PresetNames lists the built-in looks.
func PresetNames() (names []string) {
	for _, p := range presets {
		names = append(names, p.name)
	}
	return names
}

// presetHelp says what each preset is for.
var presetHelp = map[string]string{}

// PresetHelp says in a sentence what a built-in look is for.
func PresetHelp(name string) string { return presetHelp[name] }

// Preset returns a built-in look.
func Preset(name string) (Look, error) {
	l := Default()
	for _, p := range presets {
		if strings.EqualFold(p.name, name) {
			p.change(&l)
			return l, nil
		}
	}
	return l, fmt.Errorf("there is no look called %q; the built-in ones are %s", name, strings.Join(PresetNames(), ", "))
}
