package look

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/scene/property"
)

// The files in testdata were written by releases, and are never changed. In each, every setting differs from its default.
func TestTheFileOfRelease1OpensWhole(t *testing.T) {
	const path = "testdata/1.0.0.toml"
	l, err := ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	group, count, written := "", 0, l.RelativeTo("testdata")
	for line := range strings.Lines(string(data)) {
		if name, value, isValue := strings.Cut(line, " = "); isValue {
			value, _, _ = strings.Cut(value, " # ")
			s, err := Settings.Find(group + "." + name)
			if count++; err != nil || filepath.ToSlash(s.Text(&written)) != strings.Trim(value, `" `) {
				t.Errorf("%s.%s = %s was not taken: %v", group, name, value, err)
			}
		} else if line[0] == '[' {
			group = strings.Trim(line, "[]\r\n")
		}
	}
	if count != 104 {
		t.Errorf("the file has %d settings", count)
	}
	fog := []FogVolume{{At: [3]float64{0, 0, 20}, Size: [3]float64{80, 80, 40}, Density: 150, Colour: property.Colour{255, 240, 200}}}
	if l.Grade.Curve != PBRNeutral || l.Exposure.Area != MeterGround || l.Sky.Kind != PanoramaSky || l.Surface.Shape != ContourGrain ||
		!slices.Equal(l.Fog.Volumes(), fog) || !filepath.IsAbs(l.Grade.LUT.Path) {
		t.Errorf("got %+v", l)
	}
}

func TestTheNamesOfRelease1AreStillTaken(t *testing.T) {
	for name := range strings.FieldsSeq(`default cave castle daylight valley cavern glade golden-hour dusk moonlight mist storm storybook toy noir
		contour contour-sharp contour-grain blocky neutral`) {
		if _, err := Preset(name); err != nil {
			t.Error(err)
		}
	}
	for name := range strings.FieldsSeq("auto draft fast good final") {
		if _, err := QualityPreset(name); err != nil {
			t.Error(err)
		}
	}
	for key, choices := range map[string]string{
		"grade.curve": "agx aces pbr-neutral exponential", "exposure.area": "whole centre spot ground",
		"sky.kind": "atmosphere gradient panorama", "surface.shape": "blocky contour contour-sharp contour-grain",
	} {
		if s, err := Settings.Find(key); err != nil || !strings.HasPrefix(strings.Join(s.Choices, " ")+" ", choices+" ") {
			t.Errorf("%s takes %v: %v", key, s.Choices, err)
		}
	}
}
