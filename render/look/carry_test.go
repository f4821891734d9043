package look

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"karst/scene/property"
)

func TestCarriedReadsWhatItCanAndNamesTheRest(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(os.WriteFile("a.png", []byte("pixels"), 0o600), os.Mkdir("folder.cube", 0o700),
		os.WriteFile("huge.hdr", nil, 0o600), os.Truncate("huge.hdr", MaxFileBytes+1))
	if err != nil {
		t.Fatal(err)
	}
	l := Default()
	l.Grade.LUT.Path, l.Sky.Panorama.Path = "./folder.cube", "./huge.hdr"
	l.Surface.ColourMap.Path, l.Surface.HeightMap.Path, l.Surface.NormalMap.Path = "./a.png", "./a.png", "./gone.png"
	unplaced := Default()
	unplaced.Surface.ColourMap.Path = "a.png"
	if got, err := unplaced.Carried(); !errors.Is(err, fs.ErrNotExist) || got != unplaced {
		t.Errorf("a bare name was looked for in the working folder: %v", err)
	}
	l, err = l.Carried()
	for _, want := range []string{"folder.cube is not a file", "huge.hdr is over 1024 MiB", "./gone.png"} {
		if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	pixels, got := l.Surface.ColourMap.Contents, map[string]property.File{}
	for p, f := range l.Files() {
		got[p.Key] = f
	}
	if pixels == nil || *pixels != "pixels" || !maps.Equal(got, map[string]property.File{
		"grade.lut": {Path: "./folder.cube"}, "sky.panorama": {Path: "./huge.hdr"}, "texture.normal_map": {Path: "./gone.png"},
		"texture.colour_map": {Path: "./a.png", Contents: pixels}, "texture.height_map": {Path: "./a.png", Contents: pixels},
	}) {
		t.Errorf("the files are %v", got)
	}
}

func TestContentsLastAsLongAsTheirFileIsNamed(t *testing.T) {
	l := Default()
	l.Grade.LUT = property.File{Path: "gone.cube", Contents: new("table")}
	if again, err := l.Carried(); err != nil || again != l {
		t.Errorf("carrying it again gives %v, %v", again.Grade.LUT, err)
	}
	if moved := l.Resolved(t.TempDir()).Grade.LUT; moved.Path == "gone.cube" || moved.Contents != l.Grade.LUT.Contents {
		t.Errorf("moving it gives %v", moved)
	}
	if bare := l.WithPaths(func(string) string { return "" }); bare != Default() {
		t.Errorf("taking its path away leaves %v", bare.Grade.LUT)
	}
	for text, want := range map[string]property.File{" gone.cube": l.Grade.LUT, "other.cube": {Path: "other.cube"}, "": {}} {
		set := l
		if err := set.Set("grade.lut", text); err != nil || set.Grade.LUT != want {
			t.Errorf("setting it to %q gives %v, %v", text, set.Grade.LUT, err)
		}
	}
}
