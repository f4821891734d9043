package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/preset"
	"karst/world"
)

func (r *editorRig) settings() stage.Settings { return r.Stage.Tool().(stage.Adjustable).Settings() }

// find runs the first command that the palette finds.
func (r *editorRig) find(words string) {
	r.T.Helper()
	r.Play("key Ctrl+P\nwait 3\ntype %s\nwait 2\nkey Enter", words)
}

func (r *editorRig) savePreset(name string) {
	r.T.Helper()
	r.Do("preset.save")
	r.Play("wait 3\ntype %s\nwait 2\nkey Enter", name)
}

// unusual returns a value that is not the default.
func unusual(p property.Property) property.Value {
	switch v := p.Default; {
	case p.Material:
		return property.Number(float64(2 + len(p.Key)%5))
	case p.Type == property.SwitchType:
		return property.Switch(!v.On() || p.Key == "floors")
	case p.Type == property.ChoiceType:
		return property.Choice((v.Int() + 1) % len(p.Choices))
	case p.Type == property.ColourType:
		return property.RGB(property.Colour{1, 2, 3})
	case p.Type == property.VectorType:
		return p.Clamp(property.Vector([3]float64{3, 4, float64(len(p.Key))}))
	case p.Type == property.TextType:
		return property.Text("Boulder")
	}
	return p.Clamp(property.Number((p.Min + p.SliderMax()) / 2))
}

func TestEveryToolsSettingsComeBackInAnotherLaunchAndProject(t *testing.T) {
	r := rigOnSlab(t)
	materials, saved := r.Doc.World().Materials, map[string]stage.Settings{}
	for _, a := range r.Actions.All() {
		if !strings.HasPrefix(a.ID, "tool.") || a.Checked == nil || a.ID == "tool.cave" || !a.Can() {
			continue
		}
		r.Do(a.ID)
		tool, adjustable := r.Stage.Tool().(stage.Adjustable)
		if !adjustable || tool.Settings().Tool == "" {
			continue
		}
		var values property.Values
		for _, p := range tool.Settings().Properties {
			values = values.With(p.Key, unusual(p))
		}
		rig.Must(0, tool.Adjust(values))
		s := tool.Settings()
		if saved[a.ID] = (stage.Settings{Tool: s.Tool, Properties: s.Properties, Values: values}); a.ID != "tool."+s.Tool {
			t.Fatalf("%s calls itself %s", a.ID, s.Tool)
		}
		r.savePreset("my " + s.Tool + " tool")
	}
	r.End()
	if len(saved) < 26 {
		t.Errorf("only %d tools have presets", len(saved))
	}

	// This project has one material, so the others come with the presets, under other numbers.
	next := startRig(t, rig.Options{Dir: r.Dir})
	other := rig.Slab().WithMaterials(world.Materials{materials[0], world.Plain("Granite", 1, 1, 1)})
	next.Open(scene.New(other), [3]float64{0, -130, 150}, [3]float64{})
	for _, want := range saved {
		next.find("my " + want.Tool + " tool")
		got := next.settings()
		for _, p := range want.Properties {
			text := func(key string) string { return rig.Must(want.Properties.Find(key)).Format(want.Values.Get(key)) }
			was, is := want.Values.Get(p.Key), got.Values.Get(p.Key)
			if p.Material {
				was, is = property.RGB(materials[was.Int()].Colour), property.RGB(next.Doc.World().Materials[is.Int()].Colour)
			}
			if inspect.Acts(p, text) && was != is || got.Tool != want.Tool {
				t.Errorf("%s: %s came back as %v in %s, and not %v", want.Tool, p.Key, is, got.Tool, was)
			}
		}
	}
}

func TestEveryShippedPresetIsTaken(t *testing.T) {
	r := rigOnSlab(t)
	for _, p := range rig.Must(preset.Folder("").List()) {
		if r.find("preset: " + p.Name); len(r.Dialogs.All()) > 0 {
			t.Fatal(r.Dialogs.All()[0].Message)
		}
		if !strings.HasPrefix(r.Notices.Last, "Preset: "+p.Name) || r.settings().Tool != p.Tool {
			t.Errorf("%s took up %s, and said %q", p.Name, r.settings().Tool, r.Notices.Last)
		}
	}
	r.find("preset: Strewn boulders")
	if r.Play("click %s", r.At(0, 0, 0)); len(r.placed()) < 5 || r.settings().Values.Get("spacing").Int() != 26 {
		t.Errorf("%d boulders were strewn, %v apart", len(r.placed()), r.settings().Values.Get("spacing"))
	}
}

func TestPresetsFromTheToolPanel(t *testing.T) {
	r := rigOnSlab(t)
	folder := filepath.Join(r.Dirs.Config, "presets")
	files := func() (names []string) {
		for _, entry := range rig.Must(os.ReadDir(folder)) {
			names = append(names, entry.Name())
		}
		return names
	}
	choose := func(item string) {
		t.Helper()
		r.clickOn("Presets")
		r.clickOn(item)
	}
	r.Do("tool.rubble")
	choose("Breakdown")
	if r.settings().Values.Get("largest").Int() != 26 || r.Actions.Get("preset.delete").Can() {
		t.Fatal("Breakdown was not taken, or can be deleted")
	}
	choose("Save tool preset…")
	r.Play("wait 3\ntype Big\nwait 2\nkey Enter")
	*r.Stage.Tool().Size().Voxels = 50
	choose("Overwrite “Big”…")
	r.Answer("Overwrite")
	choose("Rename “Big”…")
	r.Play("wait 3\nkey Ctrl+A\ntype Bigger\nwait 2\nkey Enter")
	choose("Scree")
	if choose("Bigger"); *r.Stage.Tool().Size().Voxels != 50 || !slices.Equal(files(), []string{"Bigger.toml"}) {
		t.Fatalf("the radius is %d, and the folder has %v", *r.Stage.Tool().Size().Voxels, files())
	}

	// A slip made in another program is told, changes nothing, and outlasts being overwritten.
	const slip = "tool = \"rubble\"\nradius = 9\nlargets = 30\n"
	rig.Must(0, os.WriteFile(filepath.Join(folder, "Bigger.toml"), []byte(slip), 0o600))
	if choose("Bigger"); !strings.Contains(r.Dialogs.All()[0].Message, "line 3: there is no setting \"largets\"; did you mean largest") || *r.Stage.Tool().Size().Voxels != 50 {
		t.Fatal(r.Dialogs.All()[0].Message)
	}
	r.Answer("OK")
	r.Do("preset.overwrite")
	r.Answer("Overwrite")
	r.Answer("OK")
	choose("Delete “Bigger”…")
	if r.Answer("Delete"); len(files()) != 1 || string(rig.Must(os.ReadFile(filepath.Join(folder, files()[0])))) != slip {
		t.Errorf("the folder has %v", files())
	}
}
