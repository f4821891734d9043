package look

import (
	"strings"
	"testing"
)

func TestEverySettingSurvivesAFile(t *testing.T) {
	for _, s := range Settings {
		for _, value := range []float64{s.Min, s.Max} {
			want := Default()
			if err := s.Set(&want, value); err != nil {
				t.Fatal(err)
			}
			got, err := Parse(want.TOML())
			if err != nil || got != want || s.Get(got) != value {
				t.Errorf("%s = %g came back as %g, %v", s.Key, value, s.Get(got), err)
			}
		}
	}
}

func TestParseTakesFilesFromWindows(t *testing.T) {
	l, err := Parse([]byte("\ufeffsky.hour = 7.5\r\n[exposure]\r\nev = -2 # darker\r\nmetered = false\r\n"))
	if err != nil || l.Light.Hour != 7.5 || l.Exposure != (Exposure{EV: -2}) || l.Light.Bounces != Default().Light.Bounces {
		t.Fatalf("got %+v, %v", l, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"[sky]\nhour = 25":            "sky.hour must be from 0 to 24",
		"[sky]\nhour = nan":           "sky.hour must be from 0 to 24",
		"[sky]\nhuor = 2":             `no setting "sky.huor"`,
		"[light]\nbounces = 1.5":      "whole number",
		"[exposure]\nev = 'bright'":   "must be a number",
		"[exposure]\nmetered = 'meh'": "true or false",
		"[sky]\n\nhour = = 2":         "line 3",
		"\xff\xfe[\x00":               "UTF-16",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestNeutralIsLitByVoxelsAlone(t *testing.T) {
	l, err := Preset("neutral")
	if err != nil || l.Light.Sun != 0 || l.Light.Sky != 0 || l.Light.Headlamp != 0 || l.Exposure != (Exposure{}) {
		t.Fatalf("got %+v, %v", l, err)
	}
	if _, err := Preset("noon"); err == nil || !strings.Contains(err.Error(), "daylight") {
		t.Fatalf("an unknown look should list the known ones, got %v", err)
	}
}
