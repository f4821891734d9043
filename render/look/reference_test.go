package look

import (
	"cmp"
	"fmt"
	"reflect"
	"testing"

	"karst/internal/doctest"
	"karst/scene/property"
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
			settings += doctest.Row("`"+s.Key+"`", s.Range(), cmp.Or(s.Format(s.Default), "none"), fmt.Sprintf("**%s.** %s", s.Title, s.Help))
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
	keys := map[string]string{} // by the field that each sets
	for _, s := range Settings {
		var l Look
		text := map[property.Type]string{
			property.NumberType: fmt.Sprint(s.Max), property.SwitchType: "true", property.ColourType: "#ffa040",
			property.FileType: "a", property.TextType: "ball 0,0,0 1,1,1 5", // the only text is the fog's volumes
		}[s.Type]
		if s.Type == property.ChoiceType {
			text = s.Choices[1]
		}
		if err := l.Set(s.Key, text); err != nil {
			t.Fatal(err)
		}
		eachField("Look", reflect.ValueOf(l), func(name string, v reflect.Value) {
			if v.IsZero() {
				return
			}
			if other := keys[name]; other != "" {
				t.Errorf("%s and %s set the same field", other, s.Key)
			}
			keys[name] = s.Key
		})
	}
	eachField("Look", reflect.ValueOf(Look{}), func(name string, _ reflect.Value) {
		if keys[name] == "" {
			t.Errorf("%s has no setting", name)
		}
	})
}

func eachField(name string, v reflect.Value, visit func(string, reflect.Value)) {
	if v.Kind() != reflect.Struct || v.Type() == reflect.TypeFor[property.File]() {
		visit(name, v)
		return
	}
	for i := range v.NumField() {
		eachField(name+"."+v.Type().Field(i).Name, v.Field(i), visit)
	}
}
