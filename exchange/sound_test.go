package exchange

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/projects"
	"karst/scene"
	"karst/scene/property"
)

func TestExportsNameASoundsFileWithoutItsFolder(t *testing.T) {
	d, o := block(), scene.Sound.New([3]float64{5, 5, 5})
	o.Values = o.Values.With("file", property.FileValue(property.File{Path: "/private/bell.wav", Contents: new("RIFF")})).With("reach", property.Number(120))
	d.State = projects.NewState(must(d.State.Document().Put(o)))
	for _, c := range []struct {
		format       *Format
		target, file string
		has          []string
	}{
		{glbFormat, "a.glb", "a.glb", []string{`"file":"bell.wav"`, `"karst_kind":"sound"`, `"reach":12,`}},
		{voxFormat, "a.vox", "a.vox", []string{"\x08\x00\x00\x00bell.wav"}},
		{teardownFormat, "map", "map/main.xml", []string{`tags="sound id=`, " plays=file file=bell.wav volume=0 near=2 reach=12 loop=true "}},
	} {
		plan, folder := must(c.format.Plan(t.Context(), d, Options{})), t.TempDir()
		must(plan.Write(t.Context(), filepath.Join(folder, c.target), Guard{}, nil))
		written := string(must(os.ReadFile(filepath.Join(folder, c.file))))
		for _, want := range c.has {
			if !strings.Contains(written, want) || strings.Contains(written, "private") {
				t.Errorf("%s should have %q, and no folder", c.file, want)
			}
		}
		if losses := strings.Join(plan.Losses, " "); !strings.Contains(losses, `not the recordings: sound "Sound"`) || strings.Contains(losses, "not written") {
			t.Errorf("the losses of %s are: %s", c.target, losses)
		}
	}
}
