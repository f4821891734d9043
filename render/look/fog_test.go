package look

import (
	"slices"
	"strings"
	"testing"

	"karst/scene/property"
)

func TestFogVolumesSurviveAFile(t *testing.T) {
	l := Default()
	if err := l.Set("fog.volumes", "ball 1,-2,3.5 80,80,40 100; BOX 0, 0, 1e6 1,2,3 0.5 #FF8000;"); err != nil {
		t.Fatal(err)
	}
	want := []FogVolume{{false, [3]float64{1, -2, 3.5}, [3]float64{80, 80, 40}, 100, property.Colour{255, 255, 255}}, {true, [3]float64{0, 0, 1e6}, [3]float64{1, 2, 3}, 0.5, property.Colour{255, 128, 0}}}
	if back, err := Parse(l.TOML()); err != nil || back != l || !slices.Equal(back.Fog.Volumes(), want) {
		t.Fatalf("got %+v, %v", back.Fog.Volumes(), err)
	}
	before := l
	for text, want := range map[string]string{
		"cone 0,0,0 1,1,1 5":                      "is not a fog volume",
		"ball 0,0 1,1,1 5":                        "as in",
		"ball 0,0,0 1,1,1 5 red":                  "is not a fog volume",
		"ball 0,0,nan 1,1,1 5":                    "within",
		"ball 0,0,0 1,0,1 5":                      "wide",
		"ball 0,0,0 1,1,1 -5":                     "density",
		strings.Repeat("ball 0,0,0 1,1,1 5;", 17): "at most 16",
	} {
		if err := l.Set("fog.volumes", text); err == nil || !strings.Contains(err.Error(), want) || l != before {
			t.Errorf("%q: got %v, want %q and no change", text, err, want)
		}
	}
	if err := l.Set("fog.volumes", ""); err != nil || l != Default() {
		t.Fatalf("nothing should clear them: %v", err)
	}
}
