package editor

import (
	"os"
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/pelletier/go-toml/v2"

	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/internal/doctest"
)

func TestPromisedActionsAndPreferences(t *testing.T) {
	r := rigOnSlab(t)
	var names []string
	for _, a := range r.Actions.All() {
		names = append(names, "action "+a.ID)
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
	r.End()
	var table map[string]any
	if err := toml.Unmarshal(rig.Must(os.ReadFile(preferencesIn(r.Dir))), &table); err != nil {
		t.Fatal(err)
	}
	list("preference ", table)
	doctest.CheckPromised(t, "testdata/promised.txt", names)
}

func TestThePreferencesOfRelease1OpenWhole(t *testing.T) {
	r := startWith(t, string(rig.Must(os.ReadFile("testdata/v1/preferences.toml"))))
	if r.Notices.Last != "" { // which names whatever is not in use
		t.Fatal(r.Notices.Last)
	}
	r.OpenSlab().Resize(1600, 900).Picture("release-1-layout")
	radius, redo := *r.Stage.Tool().Size().Voxels, r.Actions.Get("edit.redo").Keys
	if kit.Scale() != 1.25 || radius != 11 || !slices.Equal(redo, []string{"Ctrl+Y", "F11"}) || r.Actions.Key("view.grid") != "" {
		t.Errorf("they came back with a scale of %g, a radius of %d, and %v to redo", kit.Scale(), radius, redo)
	}
	if r.Stage.Area.Min.X < 500 {
		t.Errorf("the wide left panel is lost: the viewport is %v", r.Stage.Area)
	}
	dock := func(title string) imgui.ID { return imgui.InternalFindWindowByName(title).DockId() }
	for added, beside := range map[string]string{shell.InspectorPanel: shell.MaterialsPanel, shell.OutlinerPanel: shell.LayersPanel} {
		if dock(added) == 0 || dock(added) != dock(beside) {
			t.Errorf("%s is not a tab beside %s", added, beside)
		}
	}
}
