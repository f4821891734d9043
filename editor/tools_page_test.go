package editor

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/internal/doctest"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/brush"
	"karst/tools/preset"
)

const fromEditor = ", from go test ./editor -run Page -update"

// A toolEntry is a tool as it is when first taken up.
type toolEntry struct {
	*shell.Action
	hints    [][2]string
	settings property.List
}

// part returns the name of the place in the page where the tool is described.
func (e toolEntry) part() string {
	switch name := strings.TrimPrefix(e.ID, "tool."); {
	case slices.ContainsFunc(brush.CaveOps(), func(op brush.Op) bool { return strings.EqualFold(op.String(), name) }):
		return "cave"
	case name == "select", name == "tunnel":
		return name
	case name == "eyedropper", slices.ContainsFunc(e.settings, func(p property.Property) bool { return p.Key == "noise_mask" }):
		return "brushes"
	}
	return "other tools"
}

var placeInList = regexp.MustCompile(`_\d$`)

// settingRows returns the lines of a table. Keys that number the places of a list share one.
func settingRows(t *testing.T, all property.List) (rows []string) {
	for _, p := range all {
		key, help := "`"+p.Key+"`", p.Help
		if stem := placeInList.ReplaceAllString(p.Key, "_"); stem != p.Key {
			if p.Key != stem+"1" {
				continue
			}
			last := p.Key
			for _, other := range all {
				if placeInList.ReplaceAllString(other.Key, "_") == stem {
					last = other.Key
				}
			}
			key += " to `" + last + "`"
		}
		for i, choice := range p.ChoiceHelp {
			help += fmt.Sprintf(" *%s:* %s", p.Choices[i], choice)
		}
		if p.Title == "" || help == "" {
			t.Errorf("%s lacks a title or an explanation", p.Key)
		}
		takes, usual := p.Range(), cmp.Or(p.Format(p.Default), "none")
		if p.Material {
			takes, usual = "a material", "none"
		}
		rows = append(rows, doctest.Row(key, takes, usual, "**"+p.Title+".** "+strings.TrimSpace(help)))
	}
	return rows
}

func settingsTable(rows []string) string {
	return doctest.Head("key", "takes", "default", "meaning") + strings.Join(rows, "")
}

// without returns the rows that are not among the others.
func without(rows, others []string) []string {
	return slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return slices.Contains(others, row) })
}

// ofKind returns the kind of object that declares most of a tool's settings, their keys, and the settings that are left.
func ofKind(all property.List) (kind *scene.Kind, keys []string, rest property.List) {
	rest = all
	for _, k := range scene.Kinds {
		var declared []string
		left := slices.DeleteFunc(slices.Clone(all), func(p property.Property) bool {
			own, err := k.Properties.Find(p.Key)
			same := err == nil && own.Help == p.Help
			if same {
				declared = append(declared, "`"+p.Key+"`")
			}
			return same
		})
		if len(declared) > len(keys) {
			kind, keys, rest = k, declared, left
		}
	}
	return kind, keys, rest
}

// sharedRows are settings that several brushes have, and that the page lists once.
type sharedRows struct {
	name string
	rows []string
}

func (e toolEntry) text(t *testing.T, shared []sharedRows) string {
	text := "\n### " + e.Title + "\n\n" + e.Help
	if e.Place() != "" {
		text += " It is in the menu *" + e.Place() + "*."
	}
	if len(e.Keys) > 0 {
		text += " Its key is `" + e.Keys[0] + "`."
	}
	if e.settings != nil {
		text += " Presets call it `" + strings.TrimPrefix(e.ID, "tool.") + "`."
	}
	var inputs, effects, links []string
	for _, hint := range e.hints {
		inputs, effects = append(inputs, hint[0]), append(effects, hint[1])
	}
	if text += "\n"; inputs != nil {
		text += "\n" + doctest.Head(inputs...) + doctest.Row(effects...)
	}
	kind, keys, own := ofKind(e.settings)
	rows := settingRows(t, own)
	for _, s := range shared {
		if len(without(s.rows, rows)) == 0 {
			rows, links = without(rows, s.rows), append(links, "["+s.name+"](#"+s.name+")")
		}
	}
	if len(rows) > 0 {
		text += "\n" + settingsTable(rows)
	}
	if links != nil {
		text += "\nIt also has the settings for " + words.Listed(links) + ".\n"
	}
	if kind != nil {
		text += fmt.Sprintf("\nIt sets these [properties of the next %s](objects.md#%[1]s): %s.\n", kind.Name, strings.Join(keys, ", "))
	}
	return text
}

func TestTheToolsPage(t *testing.T) {
	const page = "../docs/tools.md"
	r := rigOnSlab(t)
	var tools []toolEntry
	rows := map[string][]string{}
	for _, a := range r.Actions.All() {
		if !strings.HasPrefix(a.ID, "tool.") || a.Checked == nil || a.ID == "tool.cave" { // which takes up one of five others
			continue
		}
		if r.Do(a.ID); !a.On() {
			t.Fatalf("%s cannot be taken up", a.ID)
		}
		e := toolEntry{Action: a, hints: r.Stage.Tool().Hints()}
		if tool, ok := r.Stage.Tool().(stage.Adjustable); ok && tool.Settings().Tool != "" {
			e.settings = tool.Settings().Properties
		}
		tools, rows[a.ID] = append(tools, e), settingRows(t, e.settings)
	}
	common := func(a, b string) []string { return without(rows[a], without(rows[a], rows[b])) }
	masks := common("tool.dig", "tool.extrude")
	shared := []sharedRows{
		{"shapes", without(common("tool.add", "tool.smooth"), masks)},
		{"drawing", without(without(common("tool.add", "tool.erase"), rows["tool.smooth"]), masks)},
		{"coats", without(common("tool.add", "tool.flood"), masks)},
		{"masks", masks},
	}
	for _, s := range shared {
		doctest.CheckPart(t, page, s.name+fromEditor, settingsTable(s.rows))
	}
	parts := map[string]string{}
	for _, e := range tools {
		parts[e.part()] += e.text(t, shared)
	}
	for name, text := range parts {
		doctest.CheckPart(t, page, name+fromEditor, text[1:])
	}

	presets := doctest.Head("preset", "tool", "makes")
	for _, p := range rig.Must(preset.Folder("").List()) {
		first, _, _ := strings.Cut(string(rig.Must(os.ReadFile("../tools/preset/shipped/"+p.Name+".toml"))), "\n")
		about, commented := strings.CutPrefix(strings.TrimSpace(first), "# ")
		if !commented {
			t.Errorf("the preset %s does not begin with a comment that says what it makes", p.Name)
		}
		presets += doctest.Row(p.Name, r.Actions.Get("tool."+p.Tool).Title, about)
	}
	doctest.CheckPart(t, page, "presets"+fromEditor, presets)
}
