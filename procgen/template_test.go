package procgen

import (
	"strings"
	"testing"

	"karst/world"
)

func mustTemplate(t testing.TB, name string, seed int64) *Template {
	t.Helper()
	template, err := NewTemplate(name, seed, Choices{})
	if err != nil {
		t.Fatal(err)
	}
	return template
}

func TestAnUnknownTemplateListsTheOthers(t *testing.T) {
	if _, err := NewTemplate("palace", 1, Choices{}); err == nil || !strings.Contains(err.Error(), `"palace"; the templates are cavern, limestone, castle, terrain, glade, planet, rock, empty`) {
		t.Errorf("got %v", err)
	}
}

func TestTemplatesAreReadyToSculpt(t *testing.T) {
	for _, info := range Templates() {
		for seed := range int64(20) {
			template := mustTemplate(t, info.Name, seed)
			w, view := template.World, world.NewView(template.World)
			if top := w.Layers[len(w.Layers)-1]; top.Name != "Sculpt" || !top.TakesStrokes() || w.Endless() != (info.Name != "empty") {
				t.Fatalf("%s has the layers %+v", info.Name, w.Layers)
			}
			for _, c := range template.Cameras {
				if view.At(world.NewRay(c.Eye, [3]float64{1}).Cell) != world.Air {
					t.Errorf("%s, seed %d: %q is in rock", info.Name, seed, c.Name)
				}
			}
			eye := template.Cameras[0].Eye
			if !w.Home.Contains(world.NewRay(eye, [3]float64{1}).Cell) {
				t.Errorf("%s, seed %d: home %v does not hold the opening view", info.Name, seed, w.Home)
			}
			if hit, ok := view.Cast(world.NewRay(eye, [3]float64{0, 0, -1}), 100); w.Endless() && (!ok || !w.Home.Contains(hit.Cell)) {
				t.Errorf("%s, seed %d: there is no ground under the opening view", info.Name, seed)
			}
		}
	}
}

func TestMaterialsHaveNamesOfTheirOwn(t *testing.T) {
	for _, info := range Templates() {
		names, glowing := map[string]bool{"": true}, false
		for _, m := range mustTemplate(t, info.Name, 1).World.Materials {
			if names[m.Name] && !m.Runs() {
				t.Errorf("%s: the name %q is empty or taken", info.Name, m.Name)
			}
			names[m.Name], glowing = true, glowing || m.Glows()
		}
		if !glowing {
			t.Errorf("%s has nothing to make a light with", info.Name)
		}
	}
}
