package prefabs

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/tools/preset"
	"karst/vox/prefab"
)

var chosenProperty = property.Property{Key: "prefabs", Title: "Prefabs", Type: property.TextType, Form: preset.ListForm, Default: property.Text(""),
	Help: "The prefabs that are chosen in the library."}

// withChosen adds the chosen prefabs to a tool's settings: a built-in one by its name, and another by its file.
func (e *Prefabs) withChosen(s stage.Settings) stage.Settings {
	var names []string
	for _, m := range e.models() {
		if strings.HasPrefix(m.Source, prefab.BuiltinPrefix) {
			names = append(names, m.Name)
		} else {
			names = append(names, m.Source)
		}
	}
	s.Properties, s.Values = append(property.List{chosenProperty}, s.Properties...), s.Values.With(chosenProperty.Key, property.Text(strings.Join(names, "\n")))
	return s
}

// choose takes the prefabs that a preset names, if any. One whose file has moved is found by its name.
func (e *Prefabs) choose(values property.Values) error {
	var sources []string
	for name := range strings.Lines(values.Get(chosenProperty.Key).String()) {
		name = strings.TrimSpace(name)
		entry, found := e.snapshot.Find(name)
		if !found {
			stem := strings.TrimSuffix(filepath.Base(strings.ReplaceAll(name, `\`, "/")), ".vox")
			i := slices.IndexFunc(e.snapshot.Entries, func(entry prefab.Entry) bool { return strings.EqualFold(entry.Name, stem) })
			if i < 0 {
				return fmt.Errorf("it is for the prefab %.200q, which is not in the library", name)
			}
			entry = e.snapshot.Entries[i]
		}
		sources = append(sources, entry.Source)
	}
	if sources != nil {
		e.showTile(sources[0])
		e.chosen = sources
	}
	return nil
}

var poseSchema = property.NewSchema(scene.PoseAt([3]float64{}),
	property.Bind(func(p *scene.Pose) *[3]float64 { return &p.Turn }, property.Property{
		Key: "turn", Title: "Turn", Unit: "degrees", Min: -360, Max: 360, Help: "The copy is turned about X, then Y, then Z."}),
	property.Bind(func(p *scene.Pose) *float64 { return &p.Scale }, property.Property{
		Key: "scale", Title: "Scale", Unit: "×", Min: stamp.MinScale, Max: stamp.MaxScale, Help: "The size of the copy."}),
	property.Bind(func(p *scene.Pose) *bool { return &p.Mirror[0] }, property.Property{Key: "mirror_x", Title: "Mirror", Help: "The copy is mirrored along X."}),
	property.Bind(func(p *scene.Pose) *bool { return &p.Mirror[1] }, property.Property{Key: "mirror_y", Title: "Mirror", Help: "The copy is mirrored along Y."}),
	property.Bind(func(p *scene.Pose) *bool { return &p.Mirror[2] }, property.Property{Key: "mirror_z", Title: "Mirror", Help: "The copy is mirrored along Z."}),
)

var placeAndPose = func() property.Schema[placeTool] {
	all := slices.Clone(placeSchema)
	for _, f := range poseSchema {
		all = append(all, property.Within(func(t *placeTool) *scene.Pose { return &t.next.Pose }, f, f.Key))
	}
	return all
}()

func (t *placeTool) Settings() stage.Settings {
	return t.e.withChosen(stage.SettingsOf("place", placeAndPose, t).With(&t.next))
}

func (t *placeTool) Adjust(values property.Values) error {
	if err := t.e.choose(values); err != nil {
		return err
	}
	placeAndPose.Take(t, values)
	stage.AdjustObject(&t.next, values)
	return nil
}

func (t *scatterTool) Settings() stage.Settings {
	return t.e.withChosen(stage.SettingsOf("scatter", scatterSchema, t).With(&t.next))
}

func (t *scatterTool) Adjust(values property.Values) error {
	if err := t.e.choose(values); err != nil {
		return err
	}
	t.Tick(0) // so that it suits the spacing to the prefabs now, and not over the preset's
	scatterSchema.Take(t, values)
	stage.AdjustObject(&t.next, values)
	return nil
}

func (t *arrayTool) Settings() stage.Settings {
	return t.e.withChosen(stage.Settings{Tool: "array"}.With(&t.next))
}

func (t *arrayTool) Adjust(values property.Values) error {
	if err := t.e.choose(values); err != nil {
		return err
	}
	t.e.objects.Choose() // or the next would go on taking after the chosen one
	t.suit()
	stage.AdjustObject(&t.next, values)
	return nil
}
