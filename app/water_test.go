package app

import (
	"strings"
	"testing"
)

func TestEveryChangeBringsTheWaterAlongInItsOwnStep(t *testing.T) {
	inFolderWithProject(t)
	writeFile(t, "bowl.star", `fill(box((-30, -30, -20), (30, 30, 0)) - box((-20, -20, -10), (20, 20, 0)), material("Rock", "#888888"))`)
	writeFile(t, "crack.star", `carve(box((-2, -30, -10), (2, 0, 0)))`)
	for i, step := range []struct{ line, warns, says string }{
		{"add a.karst spring --at 0,0,5 --set reach=20", "its reach is 20 voxels", "its reach"},
		{"run a.karst bowl.star", "only because its reach is 20 voxels", "only because its reach"},
		{"set a.karst Spring reach=99", "", "fills 16 m³"},
		{"run a.karst crack.star --apply", "", "m and falls off the world"},
	} {
		status, _, stderr := command(t, step.line)
		state, water := stateIn("a.karst"), objectsByName(t, "a.karst")["Spring"].Water
		if status != 0 || (step.warns == "") != (stderr == "") || !strings.Contains(stderr, step.warns) || !strings.Contains(water, step.says) {
			t.Fatalf("%s ends with %d and warns %q. %s", step.line, status, stderr, water)
		}
		if d := state.Document(); len(state.Steps) != i+2 || must(d.WithWater(t.Context(), nil, nil)) != d {
			t.Fatalf("%s leaves %d steps, or water that is out of date", step.line, len(state.Steps))
		}
	}
	succeed(t, "export a.karst a.vox")
	if got, want := infoOf(t, "a.vox"), infoOf(t, "a.karst"); got.Hash != want.Hash || len(got.Materials) != 2 || len(want.Materials) != 2 {
		t.Errorf("the .vox has other voxels, or the materials are %v and %v", got.Materials, want.Materials)
	}
}
