// Package inspect is how objects and properties are met, whatever their kind: rows made from
// properties, the outliner, the inspector, and the one tool that chooses and moves objects.
package inspect

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/world"
)

// Row shows the control that suits a property, with its tip, and returns the value as the user left it.
// Symbols, if any, stand for its choices. For a file, use [FileRow].
func Row(p property.Property, v property.Value, symbols ...kit.Icon) (_ property.Value, changed bool) {
	imgui.PushIDStr(p.Key)
	defer imgui.PopID()
	now := Control(p, v, symbols...)
	if len(p.ChoiceHelp) == 0 && len(symbols) == 0 { // segments have tips of their own
		kit.Tipped(p.Title, p.Help)
	}
	return now, now != v
}

// Control is [Row] without a tip.
func Control(p property.Property, v property.Value, symbols ...kit.Icon) property.Value {
	switch p.Type {
	case property.SwitchType:
		on := v.On()
		kit.CheckRow(p.Title, &on)
		return property.Switch(on)
	case property.ChoiceType:
		return choiceControl(p, v, symbols)
	case property.ColourType:
		c := kit.Opaque(v.Colour())
		kit.ColorRow(p.Title, &c)
		return property.RGB(property.Colour{c.R, c.G, c.B})
	case property.VectorType:
		if parts := v.Vector(); kit.Float3Row(p.Title, &parts, p.Min, p.Max, 1) {
			return p.Clamp(property.Vector(parts))
		}
	case property.TextType:
		if text := v.String(); kit.TextRow(p.Title, &text, "") {
			return property.Text(text)
		}
	case property.NumberType:
		if p.Optional != 0 {
			return optionalControl(p, v)
		}
		return numberControl(p, v)
	}
	return v
}

// optionalControl is a checkbox, with the number's slider beside it while it is on.
func optionalControl(p property.Property, v property.Value) property.Value {
	imgui.BeginGroup()
	defer imgui.EndGroup()
	kit.Row(p.Title)
	on, n := v.On(), float32(v.Number())
	switch {
	case kit.Checkbox("", &on):
		return property.Number(p.Optional * property.Switch(on).Number())
	case !on:
		return v
	}
	imgui.SameLineV(0, 0)
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
	if kit.Slider(p.Title, &n, sliderRange(p)) {
		return p.Clamp(property.Single(n))
	}
	return v
}

func choiceControl(p property.Property, v property.Value, symbols []kit.Icon) property.Value {
	chosen, titles := v.Int(), make([]string, len(p.Choices))
	for i, choice := range p.Choices {
		titles[i] = ChoiceTitle(choice)
	}
	if len(p.ChoiceHelp) == 0 && len(symbols) == 0 {
		kit.ComboRow(p.Title, &chosen, titles...)
		return property.Choice(chosen)
	}
	segments := make([]kit.Segment, len(titles))
	for i, title := range titles {
		segments[i] = kit.Explained(title, "", p.Help)
		if i < len(p.ChoiceHelp) {
			segments[i].Tip.Help = p.ChoiceHelp[i]
		}
		if i < len(symbols) {
			segments[i].Label, segments[i].Icon = "", symbols[i]
		}
	}
	const mostBesideALabel = 2 // more words than that would be cut short in a row's control
	if len(symbols) == 0 && len(segments) > mostBesideALabel {
		kit.Segmented(p.Title, &chosen, kit.Fill, segments...)
	} else {
		kit.SegmentedRow(p.Title, &chosen, segments...)
	}
	return property.Choice(chosen)
}

// ChoiceTitle returns a choice, or the name of a preset, as a panel shows it.
func ChoiceTitle(choice string) string {
	if title, special := map[string]string{"agx": "AgX", "aces": "ACES", "pbr-neutral": "PBR Neutral"}[choice]; special {
		return title
	}
	return words.Capitalised(strings.ReplaceAll(choice, "-", " "))
}

func numberControl(p property.Property, v property.Value) property.Value {
	const widestSlider = 1e5 // past this a pixel is worth too much, and float32 holds no decimals
	n, factor := v.Number(), 1.0
	if p.SliderMax()-p.Min > widestSlider {
		kit.Row(p.Title)
		speed := 1.0
		if p.Whole && p.Min > 1 {
			speed = math.Ceil(n / 25) // a size, which goes by ratios
		}
		if !kit.DragNumber("##number", &n, p.Min, p.Max, speed) {
			return v
		}
		return p.Clamp(property.Number(n))
	}
	r := sliderRange(p)
	if p.Share {
		r, factor = kit.Range{Min: float32(100 * p.Min), Max: float32(100 * p.Max), Unit: "%"}, 100
	} else if n == 1 && r.Unit == "voxels" {
		r.Unit = "voxel"
	} else if r.Unit == "°" && n != math.Round(n) {
		r.Decimals = max(r.Decimals, 1)
	}
	slid := float32(n * factor)
	if !kit.SliderRow(p.Title, &slid, r) {
		return v
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(slid), 'g', -1, 32), 64) // what was typed, or a drag's whole step
	return p.Clamp(property.Number(rounded / factor))
}

// sliderRange gives a slider enough decimals for a hundred steps or more, and equal ratios where it spans many.
func sliderRange(p property.Property) kit.Range {
	low, high := cmp.Or(p.UsualMin, p.Min), p.SliderMax()
	if p.Min == -p.Max {
		low = -high
	}
	r := kit.Range{Min: float32(low), Max: float32(high), Limit: float32(p.Max), Unit: strings.Replace(p.Unit, "degrees", "°", 1)}
	span := high - low
	r.Log = low > 0 && p.Unit != "degrees" && (high >= 50*low || p.Unit == "voxels" && high >= 16*low)
	if r.Log {
		span = 50 * low
	}
	if !p.Whole {
		r.Decimals = min(max(int(math.Ceil(math.Log10(100/span))), 0), 4)
	}
	if r.Log { // whose steps are small only at its very start
		r.Decimals = min(r.Decimals, max(int(math.Ceil(-math.Log10(low))), 2))
	}
	if !p.Whole && span <= 24 {
		r.Decimals = max(r.Decimals, 2)
	}
	return r
}

// ResetRow shows a control with a tip that gives the property's key and range, and with a button that goes back to its default.
// unmet, if not empty, is what it lacks to have any effect, and dims it.
func ResetRow(p property.Property, v property.Value, unmet string, control func() property.Value) (_ property.Value, changed bool) {
	imgui.PushIDStr(p.Key)
	defer imgui.PopID()
	now, tip := v, kit.Tip{Title: p.Title, Help: strings.TrimSpace(p.Help + "\nIts key is " + p.Key + ": " + p.Range() + ".")}
	if unmet != "" {
		tip.Help += "\nIt has no effect now. It needs " + unmet + "."
	}
	reset := kit.Resettable(v != p.Default, kit.Tip{Title: "Reset", Help: "Back to " + cmp.Or(p.Format(p.Default), "none") + "."}, func() {
		imgui.BeginGroup()
		kit.Dimmed(unmet != "", func() { now = control() })
		imgui.EndGroup()
		kit.Tooltip(tip)
	})
	if reset {
		now = p.Default
	}
	return now, now != v
}

// FileRow shows the name of a file, and asks for another when it is clicked.
func FileRow(e feature.Env, p property.Property, path string, chosen func(path string)) {
	name := "Choose…"
	if path != "" {
		name = filepath.Base(path)
	}
	kit.Row(p.Title)
	if kit.ButtonWith(name, icons.FileFolderOpen, kit.Secondary, kit.Fill) {
		AskFile(e, p, path, chosen)
	}
}

// AskFile asks for a property's file, starting from the one that it has.
func AskFile(e feature.Env, p property.Property, path string, chosen func(path string)) {
	if !filepath.IsAbs(path) {
		path = filepath.Dir(e.Doc.Beside(""))
	}
	e.Dialogs.AskFile(shell.FileQuestion{Purpose: shell.OpenFile, Title: p.Title, Suggestion: path, Kind: p.Title + " files", Extensions: p.Extensions}, chosen)
}

// Fields shows a row for each field of a struct that has an effect as the others stand, and reports a change.
// With keys it shows only those, in that order.
func Fields[T any](s property.Schema[T], t *T, keys ...string) (changed bool) {
	shown := s
	if len(keys) > 0 {
		shown = s.Only(keys...)
	}
	text := func(key string) string { return s.Only(key)[0].Text(t) }
	for _, f := range shown {
		if !Acts(f.Property, text) {
			continue
		}
		if v, edited := Row(f.Property, f.Get(t)); edited && f.Set(t, v) == nil {
			changed = true
		}
	}
	return changed
}

// Acts reports whether a property's needs are met, each of which is "key=text" or that after a "!".
func Acts(p property.Property, textOf func(key string) string) bool {
	return !slices.ContainsFunc(p.Needs, func(need string) bool {
		need, negated := strings.CutPrefix(need, "!")
		key, wanted, _ := strings.Cut(need, "=")
		return (textOf(key) == wanted) == negated
	})
}

// ObjectRows shows the properties of an object but for some, and returns the one that was changed, if any was.
func ObjectRows(o *scene.Object, but ...string) (p property.Property, v property.Value, changed bool) {
	return objectRows(o, but, func(_ *scene.Object, _ string, row func()) { row() })
}

// objectRows lets frame put something round each row.
func objectRows(o *scene.Object, but []string, frame func(o *scene.Object, key string, row func())) (p property.Property, v property.Value, changed bool) {
	text := textsOf(o)
	for _, each := range o.Kind.Properties {
		if slices.Contains(but, each.Key) || !Acts(each, text) {
			continue
		}
		frame(o, each.Key, func() {
			if now, edited := Row(each, o.Get(each.Key)); edited {
				p, v, changed = each, now, true
			}
		})
	}
	return p, v, changed
}

// textsOf gives an object's properties as [Acts] takes them.
func textsOf(o *scene.Object) func(key string) string {
	return func(key string) string {
		other, _ := o.Kind.Properties.Find(key) // a kind needs only its own
		return other.Format(o.Get(key))
	}
}

// TemplateRows edits the properties, but for some, of the object that a tool makes its next one from.
func TemplateRows(o *scene.Object, but ...string) {
	if p, v, changed := ObjectRows(o, but...); changed {
		o.Values = o.Values.With(p.Key, v)
	}
}

// PoseRows edits how something is turned and, if it scales, scaled and mirrored. It returns the verb of a change, or "".
func PoseRows(p *scene.Pose, scales bool) (verb string) {
	if kit.Float3Row("Turn", &p.Turn, -360, 360, 1) {
		verb = "Turn"
	}
	kit.Tipped("Turn", "Degrees about X, then Y, then Z.")
	if !scales {
		return verb
	}
	if v, changed := Row(scaleProperty, property.Number(p.Scale)); changed {
		p.Scale, verb = v.Number(), "Scale"
	}
	kit.Row("Mirror")
	for axis := range p.Mirror {
		if axis > 0 {
			imgui.SameLine()
		}
		if kit.Checkbox("XYZ"[axis:axis+1], &p.Mirror[axis]) {
			verb = "Mirror"
		}
	}
	return verb
}

var scaleProperty = property.Property{Key: "scale", Title: "Scale", Unit: "×", Min: stamp.MinScale, Max: stamp.MaxScale, Help: "1 is its own size."}

// TurnButtons shows the commands that give the subject a quarter turn.
func TurnButtons(actions *shell.Actions) {
	kit.Row("Quarter turn")
	actions.Icons(kit.IconButton, "prefab.turn-left", "prefab.turn-right", "prefab.tip")
}

// BoxRows edits a box by its corner and size.
func BoxRows(box *world.Box) bool {
	corner, size := box.Min, box.Size()
	changed := kit.Int3Row("Corner", (*[3]int32)(&corner), -world.Limit, world.Limit-1)
	changed = kit.Int3Row("Size", (*[3]int32)(&size), 1, 1<<16) || changed
	if changed {
		*box = world.Box{Min: corner, Max: corner.Add(size)}.Intersect(world.Everywhere)
	}
	return changed
}
