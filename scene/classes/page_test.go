package classes

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"karst/internal/doctest"
	"karst/internal/words"
)

func checkPart(t *testing.T, name, table string) {
	t.Helper()
	doctest.CheckPart(t, "../../docs/gameplay.md", name+", from go test ./scene/classes -update", table)
}

func inCode[T ~string](all ...T) string {
	var cells []string
	for _, word := range all {
		cells = append(cells, "`"+string(word)+"`")
	}
	return strings.Join(cells, ", ")
}

func TestTheManualListsTheShippedFields(t *testing.T) {
	table := doctest.Head("class", "field", "takes", "default", "meaning")
	for _, c := range shipped().All() {
		for _, f := range c.Fields {
			table += doctest.Row(c.Name, inCode(f.Key), f.Range(), f.Format(f.Default), f.Help)
		}
	}
	checkPart(t, "fields", table)
}

func TestTheManualListsTheWordsAndLimitsOfAFile(t *testing.T) {
	checkPart(t, "choices", doctest.Head("key", "words")+
		doctest.Row("`kind`", inCode(MarkerKind, VolumeKind, PathKind))+
		doctest.Row("`role`", inCode(append(slices.Clip(Roles), noRole)...))+
		doctest.Row("`icon`", inCode(Icons...))+
		doctest.Row("`type`", inCode(fieldTypes...)))
	checkPart(t, "limits", doctest.Head("what", "at most")+
		doctest.Row("files", words.Grouped(MaxFiles))+
		doctest.Row("their size in all", fmt.Sprintf("%d MiB", MaxBytes>>20))+
		doctest.Row("classes", words.Grouped(MaxClasses))+
		doctest.Row("the fields of one class", words.Grouped(MaxFields))+
		doctest.Row("the fields of all classes, counting inherited ones", words.Grouped(MaxAllFields))+
		doctest.Row("the depth of bases", words.Grouped(MaxDepth))+
		doctest.Row("the choices of one field", words.Grouped(MaxOptions))+
		doctest.Row("the flags of one field", words.Grouped(MaxFlags)))
}
