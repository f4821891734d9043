package editor

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"karst/internal/doctest"
	"karst/projects"
	"karst/render/look"
	"karst/world"
)

func TestPromisedActionsAndPreferences(t *testing.T) {
	var names []string
	for _, a := range newActionTable().all {
		names = append(names, "action "+a.id)
	}
	var list func(prefix string, table map[string]any)
	list = func(prefix string, table map[string]any) {
		for key, value := range table {
			if inner, ok := value.(map[string]any); ok {
				list(prefix+key+".", inner)
			} else {
				names = append(names, prefix+key)
			}
		}
	}
	var table map[string]any
	if err := toml.Unmarshal(must(toml.Marshal(preferences{Brush: defaultBrushSettings()})), &table); err != nil {
		t.Fatal(err)
	}
	list("preference ", table)
	doctest.CheckPromised(t, "testdata/promised.txt", names)
}

func TestThePreferencesOfRelease1OpenWhole(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "config"), os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	var p preferences
	if err := p.load(filepath.Join(dir, "config")); err != nil { // which names whatever is not in use
		t.Fatal(err)
	}
	r := newRig(t, dir, writeVox(filepath.Join(dir, "slab.vox"), slab()))
	if r.prefs.Zoom != 1.25 || r.brush.Radius != 11 || !slices.Equal(r.actions.byID["edit.redo"].keys, []string{"Ctrl+Y", "F11"}) || r.actions.byID["view.grid"].key() != "" {
		t.Errorf("they came back as %+v", r.prefs)
	}
	if r.scene.area.Min.X < 500 {
		t.Errorf("the wide left panel is lost: the viewport is %v", r.scene.area)
	}
}

// Projects store these notes with their steps.
func TestTheHistoryNotesOfRelease1AreUndone(t *testing.T) {
	const note = `[{"Of":"setting","Key":"exposure.ev","From":"-1.5","To":"2"},{"Of":"look","Key":"night","From":"","To":"[sky]\nhour = 23\n"},` +
		`{"Of":"camera","Key":"Gate","From":"","To":"night"},{"Of":"budget","Key":"gpu.frame","From":"","To":"9"}]`
	state := projects.NewState(slab())
	state.Cameras = []world.Camera{{Name: "Gate"}}
	state.Steps = append(state.Steps, world.Step{Label: "Look", World: state.World(), Note: note})
	d := newDocument(nil, state)
	s := &d.state
	if d.jump(1); s.Look.Exposure.EV != 2 || s.Looks["night"].Sky.Hour != 23 || s.Cameras[0].Look != "night" || maps.Collect(s.Budget.Own())["gpu.frame"] != 9 {
		t.Errorf("redo gives %+v", s)
	}
	if d.jump(0); s.Look.Exposure.EV != -1.5 || !maps.Equal(s.Looks, map[string]look.Look{}) || s.Cameras[0].Look != "" || len(maps.Collect(s.Budget.Own())) > 0 {
		t.Errorf("undo gives %+v", s)
	}
}
