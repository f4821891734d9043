package scene

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/scene/property"
	"karst/world"
)

func meaning(t *testing.T, p property.Property) string {
	t.Helper()
	if p.Title == "" || p.Help == "" {
		t.Errorf("%s lacks a title or an explanation", p.Key)
	}
	return fmt.Sprintf("**%s.** %s", p.Title, p.Help)
}

func TestTheManualListsEveryKindAndProperty(t *testing.T) {
	var text strings.Builder
	for _, k := range Kinds {
		fmt.Fprintf(&text, "\n### %s\n\n%s", k.Title, k.Help)
		if k.Most > 0 {
			fmt.Fprintf(&text, " A project holds up to %d.", k.Most)
		}
		if k.TakesAnyKey || k.TakesClass {
			text.WriteString(" It can have a [class, fields and links](gameplay.md).")
		}
		text.WriteString("\n")
		if len(k.Properties) > 0 {
			text.WriteString("\n" + doctest.Head("key", "takes", "default", "meaning"))
		}
		for _, p := range k.Properties {
			text.WriteString(doctest.Row("`"+p.Key+"`", p.Range(), cmp.Or(p.Format(p.Default), "none"), meaning(t, p)))
		}
	}
	doctest.CheckPart(t, "../docs/objects.md", "kinds, from go test ./scene -update", text.String()[1:])
}

func TestTheManualListsAMaterialsSettings(t *testing.T) {
	settings := doctest.Head("key", "takes", "meaning")
	for _, p := range materialProperties() {
		settings += doctest.Row("`"+p.Key+"`", p.Range(), meaning(t, p))
	}
	patterns := doctest.Head("`texture`", "repeats after")
	for i, name := range world.PatternNames {
		if texture := world.NewTexture(world.Pattern(i)); texture.Own() {
			patterns += doctest.Row("`"+name+"`", fmt.Sprintf("%g m", texture.Size))
		}
	}
	substances := doctest.Head("`substance`", "swatches in Teardown's palette")
	for i, name := range world.SubstanceNames {
		if first, count := world.Substance(i).Swatches(); count > 0 {
			substances += doctest.Row("`"+name+"`", fmt.Sprintf("%d to %d", first, first+count-1))
		}
	}
	const page, from = "../docs/materials.md", ", from go test ./scene -update"
	doctest.CheckPart(t, page, "settings"+from, settings)
	doctest.CheckPart(t, page, "patterns"+from, patterns)
	doctest.CheckPart(t, page, "substances"+from, substances)
}
