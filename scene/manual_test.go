package scene

import (
	"testing"

	"karst/internal/doctest"
)

func TestTheManualListsEveryProperty(t *testing.T) {
	table := doctest.Head("kind", "key", "values", "default", "meaning")
	for _, k := range Kinds {
		for _, p := range k.Properties {
			table += doctest.Row(k.Name, "`"+p.Key+"`", p.Range(), p.Format(p.Default), p.Help)
		}
	}
	doctest.CheckPart(t, "../docs/objects.md", "properties, from go test ./scene -update", table)
}
