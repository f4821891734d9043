package app

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"karst/projects"
	"karst/render/budget"
	"karst/scene"
	"karst/vox"
	"karst/world"
)

func TestRenderJudgesMovingFramesByTheProjectsBudget(t *testing.T) {
	inFolderWithPanel(t)
	lamps := []world.Lamp{{Name: "On", At: [3]float64{150, 10, 9}, Colour: [3]uint8{255, 255, 255}, Power: 1}, {Name: "Off", Off: true}}
	d := scene.New(must(vox.ReadFile(t.Context(), "panel.vox", vox.Options{})).World).WithSettings(func(s *scene.Settings) {
		s.Look.Quality.Scale = 2
		// No limit on time, so that only the test's own limits can fail on any machine.
		s.Budget = must(must(budget.Budget{Preset: budget.HighEnd}.With("gpu.frame", 0)).With("cpu.frame", 0))
	})
	state := projects.NewState(must(d.Put(scene.NewLight(lamps[0]), scene.NewLight(lamps[1]))))
	if err := projects.Write(t.Context(), "lit.karst", state, nil); err != nil {
		t.Fatal(err)
	}
	const render = "render lit.karst out.png --size 32x16 --view normals --samples 3 "
	succeed(t, render+"--check-budget --metrics m.json")
	var report metricsReport
	if err := json.Unmarshal(must(os.ReadFile("m.json")), &report); err != nil {
		t.Fatal(err)
	}
	lines := map[string]lineReport{}
	for _, l := range report.Budget.Lines {
		lines[l.Key] = l
	}
	if b := report.Budget; b.Preset != "high-end" || b.State != "within" || b.Traced != [2]int{16, 8} || report.Samples != 3 || report.PrimaryRays != 3*32*16 {
		t.Errorf("%+v", report)
	}
	if hit := lines["gpu.hit"]; len(hit.Frames) != report.Budget.MovingFrames || !(0 < hit.Value && hit.Value <= *hit.P99 && hit.Value < lines["gpu.frame"].Value) {
		t.Errorf("%+v", hit)
	}
	if p, hit := report.Budget.Projection, lines["gpu.hit"]; p == nil || p.Card != "GeForce RTX 4080" || !(math.Abs(hit.Projected/hit.Value/p.Slowdown-1) < 1e-3) || lines["cpu.frame"].Projected != 0 {
		t.Errorf("%+v is projected by %+v", hit, p)
	}
	for key, want := range map[string]float64{"export.voxels": 300 * 20 * 2, "export.tiles": 2, "export.slots": 1, "lights.placed": 1} {
		if lines[key].Value != want {
			t.Errorf("%s is %g, want %g", key, lines[key].Value, want)
		}
	}

	_ = os.Remove("out.png")
	status, stdout, stderr := command(t, render+"--check-budget --limit gpu.hit=1e-7 --limit export.tiles=1")
	if _, err := os.Stat("out.png"); status != exitFailure || err != nil ||
		!strings.Contains(stderr, "lit.karst is over budget: gpu.hit, export.tiles") || !strings.Contains(stdout, "Over. Export a smaller region") || !strings.Contains(stdout, "Projected. Over") {
		t.Errorf("status %d, %v\n%s%s", status, err, stdout, stderr)
	}
	succeed(t, render+"--metrics m.json --budget integrated --limit export.tiles=1 --measured")
	if text := string(must(os.ReadFile("m.json"))); !strings.Contains(text, `"preset": "integrated",
    "state": "over"`) || strings.Contains(text, "project") {
		t.Error(text)
	}
	for flags, says := range map[string]string{
		"--limit gpu.frame=1": "--check-budget", "--check-budget --limit frame=1": `no line "frame"`, "--check-budget --limit gpu.frame": "a key and a number",
		"--check-budget --limit gpu.frame=-1": "must be from 0", "--check-budget --budget best": "mid-range",
	} {
		if status, _, stderr := command(t, render+flags); status != exitUsage || !strings.Contains(stderr, says) {
			t.Errorf("%s: status %d: %s", flags, status, stderr)
		}
	}
}
