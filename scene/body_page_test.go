package scene

import (
	"fmt"
	"testing"

	"karst/internal/doctest"
)

func TestTheManualListsTheSettingsOfTheBody(t *testing.T) {
	table := doctest.Head("key", "takes", "default", "meaning")
	for _, f := range BodySchema {
		table += doctest.Row("`"+f.Key+"`", f.Range(), f.Format(f.Default), fmt.Sprintf("**%s.** %s", f.Title, f.Help))
	}
	doctest.CheckPart(t, "../docs/playability.md", "body, from go test ./scene -update", table)
}
