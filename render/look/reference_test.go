package look

import (
	"cmp"
	"fmt"
	"reflect"
	"testing"

	"karst/internal/doctest"
)

func TestTheManualListsThePresetsAndSettings(t *testing.T) {
	presets, settings := doctest.Head("preset", "is"), ""
	for _, name := range PresetNames() {
		presets += doctest.Row("`"+name+"`", PresetHelp(name))
	}
	rows := 0
	for _, section := range Sections() {
		settings += "\n### " + section.Title + "\n\n" + doctest.Head("key", "takes", "default", "meaning")
		for _, s := range section.Settings {
			settings += doctest.Row("`"+s.Key+"`", s.Range(), cmp.Or(s.Text(Default()), "none"), fmt.Sprintf("**%s.** %s", s.Title, s.Help))
			rows++
		}
	}
	if rows != len(Settings) {
		t.Errorf("the sections hold %d of the %d settings", rows, len(Settings))
	}
	doctest.CheckPart(t, "../../docs/looks.md", "presets, from go test ./render/look -update", presets)
	doctest.CheckPart(t, "../../docs/looks.md", "settings, from go test ./render/look -update", settings[1:])
}

// A field with no setting would be missing from the panel, from files, from projects and from the manual.
func TestEveryFieldOfALookHasOneSetting(t *testing.T) {
	var l Look
	keys := map[uintptr]string{}
	for _, s := range Settings {
		field := reflect.ValueOf(&l.Fog.volumes) // the only list
		for _, accessor := range []reflect.Value{reflect.ValueOf(s.number), reflect.ValueOf(s.toggle), reflect.ValueOf(s.choice), reflect.ValueOf(s.colour), reflect.ValueOf(s.file)} {
			if !accessor.IsNil() {
				field = accessor.Call([]reflect.Value{reflect.ValueOf(&l)})[0]
			}
		}
		if other := keys[field.Pointer()]; other != "" {
			t.Errorf("%s and %s set the same field", other, s.Key)
		}
		keys[field.Pointer()] = s.Key
	}
	var visit func(name string, v reflect.Value)
	visit = func(name string, v reflect.Value) {
		if v.Kind() == reflect.Struct {
			for i := range v.NumField() {
				visit(name+"."+v.Type().Field(i).Name, v.Field(i))
			}
		} else if keys[v.UnsafeAddr()] == "" && name != "Look.Outdoors.Fog.count" {
			t.Errorf("%s has no setting", name)
		}
	}
	visit("Look", reflect.ValueOf(&l).Elem())
}
