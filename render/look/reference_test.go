package look

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
	"karst/scene/property"
)

const mark = ", from go test ./render/look -update"

func TestTheManualListsThePresetsAndSettings(t *testing.T) {
	presets := doctest.Head("preset", "is")
	for _, name := range PresetNames() {
		presets += doctest.Row("`"+name+"`", PresetHelp(name))
	}
	doctest.CheckPart(t, "../../docs/looks.md", "presets"+mark, presets)
	rows := 0
	for _, section := range Sections() {
		table := doctest.Head("key", "takes", "default", "meaning")
		for _, s := range section.Settings {
			table += doctest.Row("`"+s.Key+"`", s.Range(), cmp.Or(s.Format(s.Default), "none"), fmt.Sprintf("**%s.** %s", s.Title, s.Help))
			rows++
		}
		doctest.CheckPart(t, "../../docs/looks.md", strings.ToLower(section.Title)+mark, table)
	}
	if rows != len(Settings) {
		t.Errorf("the sections hold %d of the %d settings", rows, len(Settings))
	}
}

func TestTheManualListsTheQualities(t *testing.T) {
	yes := map[bool]string{true: "yes", false: "no"}
	table := doctest.Head("preset", "upscaled by", "lights one pixel in four", "coarse shadows", "samples at rest")
	for _, q := range qualities {
		if q.Auto {
			table += doctest.Row("`"+q.name+"`", "as needed", "as needed", "as needed", "by the device")
			continue
		}
		table += doctest.Row("`"+q.name+"`", fmt.Sprint(q.Scale), yes[q.HalfLight], yes[q.CoarseShadows], words.Grouped(int64(q.Samples)))
	}
	doctest.CheckPart(t, "../../docs/lights.md", "qualities"+mark, table)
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
