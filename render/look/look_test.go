package look

import (
	"fmt"
	"strings"
	"testing"

	"karst/scene/property"
)

func TestEverySettingSurvivesAFile(t *testing.T) {
	for _, s := range Settings {
		for _, value := range map[property.Type][]string{
			property.NumberType: {fmt.Sprint(s.Min), fmt.Sprint(s.Max)}, property.SwitchType: {"false", "true"}, property.ChoiceType: s.Choices,
			property.ColourType: {"#ffa040"}, property.FileType: {"", `C:\looks\"old" film.cube`},
		}[s.Type] {
			want := Default()
			if err := want.Set(s.Key, value); err != nil {
				t.Fatal(err)
			}
			if got, err := Parse(want.TOML()); err != nil || got != want {
				t.Errorf("%s = %s came back as %s, %v", s.Key, value, s.Text(&got), err)
			}
		}
	}
}

func TestParseTakesFilesFromWindows(t *testing.T) {
	l, err := Parse([]byte("\ufeffsky.hour = 7.5\r\n[exposure]\r\nev = -2 # darker\r\nmetered = false\r\n"))
	if err != nil || l.Sky.Hour != 7.5 || l.Exposure.EV != -2 || l.Exposure.Metered || l.Light.Bounces != Default().Light.Bounces {
		t.Fatalf("got %+v, %v", l, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[sky]\nhour = 25":              "sky.hour must be from 0 to 24",
		"[sky]\nhour = nan":             "sky.hour must be from 0 to 24",
		"[sky]\nhuor = 2":               `line 2: there is no setting "sky.huor"; did you mean sky.hour?`,
		"hour = 2":                      "did you mean sky.hour?",
		"[Exposure]\nEV = 2":            "did you mean exposure.ev?",
		"sky.hour = 2\n[sky]\nhour = 3": "line 3: sky.hour is already set on line 1",
		"[sky]\nhour = 7,5":             `line 2: "hour = 7,5" cannot be read: write decimals with a point`,
		"[sky]\nhour = noon":            "straight quotes",
		"[sky]\nhour =":                 "line 2",
		"[sky":                          "line 1",
		"base = 'noon'":                 `line 1: there is no look called "noon"`,
		"# nothing yet\n":               "no settings",
		"[light]\nbounces = 1.5":        "whole number",
		"[exposure]\nev = 'bright'":     "must be a number",
		"[exposure]\nmetered = 'meh'":   "true or false",
		"[sky]\n\nhour = = 2":           "line 3",
		"[\x00s\x00":                    "UTF-16",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAFileStartsFromItsBase(t *testing.T) {
	want, _ := Preset("neutral")
	want.Exposure.EV = 2
	if got, err := Parse([]byte("exposure = { ev = 2 }\nbase = 'neutral'\n[shot]\nfov = 40")); err != nil || got != want {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestEverySettingIsDescribed(t *testing.T) {
	if Settings.Properties().Defaults().Len() != len(Settings) {
		t.Error("two settings share a key")
	}
	for _, s := range Settings {
		l := Default()
		if err := l.Set(s.Key, s.Text(&l)); err != nil || s.Title == "" || s.Help == "" {
			t.Errorf("%s lacks a title or help, or its default is out of range: %v", s.Key, err)
		}
	}
	for key, conditions := range needs {
		if _, err := Settings.Find(key); err != nil && !strings.HasSuffix(key, ".*") {
			t.Error(err)
		}
		for option := range strings.FieldsFuncSeq(strings.Join(conditions, "|"), func(r rune) bool { return r == '|' }) {
			unmet(option, new(Default())) // panics on a key that does not exist
		}
	}
}

func TestPresetsAreInRangeAndDiffer(t *testing.T) {
	seen := map[Look]string{}
	for _, name := range PresetNames() {
		want, _ := Preset(name)
		if got, err := Parse(want.TOML()); err != nil || got != want || seen[want] != "" || PresetHelp(name) == "" {
			t.Errorf("%s lacks help, is the same as %q, or does not survive a file: %v", name, seen[want], err)
		}
		seen[want] = name
	}
}

func TestUnmetNamesWhatIsLacking(t *testing.T) {
	beam, _ := Settings.Find("headlamp.cone")
	dark, _ := Preset("neutral")
	lit := Default()
	if got := dark.Unmet(beam.Property); got != "Headlamp above 0" || lit.Unmet(beam.Property) != "" {
		t.Errorf("got %q without a headlamp, and %q with", got, lit.Unmet(beam.Property))
	}
}

func TestNeutralIsLitByVoxelsAlone(t *testing.T) {
	l, err := Preset("neutral")
	if err != nil || l.Sun.Strength != 0 || l.Sky.Strength != 0 || l.Light.Headlamp != 0 || l.Exposure.Metered || l.Grade != PlainGrade() {
		t.Fatalf("got %+v, %v", l, err)
	}
	if _, err := Preset("noon"); err == nil || !strings.Contains(err.Error(), "daylight") {
		t.Fatalf("an unknown look should list the known ones, got %v", err)
	}
}
