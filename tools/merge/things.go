package merge

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"karst/render/budget"
	"karst/render/look"
	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/world"
)

// This file takes each thing of a document apart, and puts it together again. What it does not name goes by its fields.

// The keys that more than one file needs.
const (
	valuesKey    = "values"
	poseKey      = "pose"
	parentKey    = "parent"
	modelKey     = "model"
	layerKey     = "layer"
	orderKey     = "order"
	generatorKey = "generator"
	voxelsKey    = "voxels"
	paletteKey   = "palette"
	lookKey      = "look"
	worldKey     = "world"
	nameKey      = "name"
)

// A value is that of a property, with the names of its choices if it has any.
type value struct {
	property.Value
	choices []string
}

func (v value) String() string {
	switch {
	case v.Type() == property.FileType && v.File().Contents != nil:
		return fmt.Sprintf("%s (%d bytes)", filepath.Base(v.File().Path), len(*v.File().Contents))
	case v.Type() == property.FileType && v.File().Path != "":
		return filepath.Base(v.File().Path)
	case v.Type() == property.TextType:
		return described(v.Value.String())
	case v.Type() == property.ChoiceType && v.Int() >= 0 && v.Int() < len(v.choices):
		return v.choices[v.Int()]
	}
	return cmp.Or(v.Value.String(), "none")
}

func (v value) equal(other any) bool {
	w := other.(value)
	a, b := v.File(), w.File()
	return v.Value == w.Value || a.Contents != nil && b.Contents != nil && a.Path == b.Path && *a.Contents == *b.Contents
}

// A keyframe is a value's key.
type keyframe struct {
	Value value
	Ease  scene.Ease
}

// animated returns a property as its track, if it has one, since its value then only follows from the frame.
func animated(v property.Value, choices []string, t scene.Track) any {
	if len(t.Keys) == 0 {
		return value{v, choices}
	}
	keys := byFrame{}
	for _, k := range t.Keys {
		keys[strconv.Itoa(k.Frame)] = keyframe{value{k.Value, choices}, k.Ease}
	}
	return keys
}

// valueAndTrack is the inverse of [animated]. A property whose keys have all gone is left at was.
func valueAndTrack(key string, part any, was property.Value) (property.Value, scene.Track) {
	t := scene.Track{Property: key}
	keys, isKeyed := part.(byFrame)
	if !isKeyed {
		return as[value](part).Value, t
	}
	for _, name := range keysOf(parts(keys)) {
		frame, _ := strconv.Atoi(name)
		k := as[keyframe](keys[name])
		t.Keys = append(t.Keys, scene.ValueKey{Frame: frame, Value: k.Value.Value, Ease: k.Ease})
	}
	if len(t.Keys) > 0 && t.Keys[0].Value.Type() != was.Type() {
		was = t.Keys[0].Value
	}
	return was, t
}

func valuesParts(values property.Values, declared property.List, tracks scene.Tracks) parts {
	p := parts{}
	for key, v := range values.All() {
		var choices []string
		if i := slices.IndexFunc(declared, func(d property.Property) bool { return d.Key == key }); i >= 0 {
			choices = declared[i].Choices
		}
		p[key] = animated(v, choices, tracks.Of(key))
	}
	return p
}

func valuesFrom(like property.Values, part any) (_ property.Values, tracks scene.Tracks) {
	values := map[string]property.Value{}
	for key, item := range as[parts](part) {
		var t scene.Track
		values[key], t = valueAndTrack(key, item, like.Get(key))
		tracks = tracks.With(t)
	}
	if all := property.ValuesOf(values); !all.Equal(like) {
		return all, tracks
	}
	return like, tracks
}

// A model is an object's prefab. Linked copies have one pointer.
type model struct{ *world.Prefab }

func (m model) String() string {
	if m.Prefab == nil {
		return "none"
	}
	return described(m.Name)
}

func (m model) equal(other any) bool { return m == other.(model) }

type kind struct{ *scene.Kind }

func (k kind) String() string       { return k.Name }
func (k kind) equal(other any) bool { return k == other.(kind) }

// objectParts leaves out the id, what follows from the frame, and the order, which no user sets.
func objectParts(o *scene.Object) parts {
	p := fields(*o, "id", orderKey, "prefab", "keys", "tracks", "model_frame")
	p["kind"], p[modelKey] = kind{o.Kind}, model{o.Prefab}
	p[valuesKey], p["foreign"] = valuesParts(o.Values, o.Kind.Properties, o.Tracks), valuesParts(o.Foreign, nil, nil)
	if len(o.Keys) > 0 {
		keys := byFrame{}
		for _, k := range o.Keys {
			keys[strconv.Itoa(k.Frame)] = k
		}
		p[poseKey] = keys
	}
	return p
}

func objectFrom(like *scene.Object, p parts) scene.Object {
	o := withFields(*like, p)
	o.Kind, o.Prefab, o.Keys = as[kind](p["kind"]).Kind, as[model](p[modelKey]).Prefab, nil
	o.Values, o.Tracks = valuesFrom(like.Values, p[valuesKey])
	o.Foreign, _ = valuesFrom(like.Foreign, p["foreign"])
	keys := as[byFrame](p[poseKey])
	for _, frame := range keysOf(parts(keys)) {
		o.Keys = append(o.Keys, as[scene.Key](keys[frame]))
	}
	return o
}

// layerParts leaves out the id, the voxels, and what running water was worked out from.
func layerParts(l world.Layer, ids numbering) parts {
	p := fields(l, "id", "sculpt", "basis", generatorKey)
	if l.Generator != nil {
		p[generatorKey] = ids.spec(l.Generator)
	}
	return p
}

func lookParts(l look.Look, tracks scene.Tracks) parts {
	p := make(parts, len(look.Settings))
	for _, f := range look.Settings {
		p[f.Key] = animated(f.Get(&l), f.Choices, tracks.Of(f.Key))
	}
	return p
}

func lookFrom(like look.Look, part any) (_ look.Look, tracks scene.Tracks) {
	for _, f := range look.Settings {
		v, t := valueAndTrack(f.Key, as[parts](part)[f.Key], f.Get(&like))
		if tracks = tracks.With(t); v != f.Get(&like) {
			_ = f.Set(&like, v) // a look had it
		}
	}
	return like, tracks
}

// A classFiles is the files that a project's classes are read from.
type classFiles struct{ *classes.Set }

func (c classFiles) String() string {
	if c.Set == nil {
		return "those that Karst ships"
	}
	return fmt.Sprintf("%d classes, from %s", len(c.All()), value{Value: property.FileValue(c.Files()[0])})
}

func (c classFiles) equal(other any) bool { return c.Equal(other.(classFiles).Set) }

// An export is chosen as a whole, since its choices go with the format of its path.
type export scene.Export

func (e export) String() string {
	if e.Path == "" {
		return "none"
	}
	return filepath.Base(e.Path) + " " + e.Choices
}

func (e export) equal(other any) bool { return e == other.(export) }

// settingsParts leaves out the order of the palette, the conflicts, the variants and the handover, which hold materials and whole documents.
func settingsParts(s *scene.Settings) parts {
	p := fields(*s, "look_tracks", "conflicts", "variants", "handover")
	looks, limits, rows := parts{}, parts{"preset": s.Budget.Preset}, parts{}
	for name, l := range s.Looks {
		looks[name] = lookParts(l, nil)
	}
	for key, limit := range s.Budget.Own() {
		limits[key] = limit
	}
	for row, name := range s.Palette.Notes {
		if name != "" {
			rows[strconv.Itoa(row+1)] = name
		}
	}
	playtest := s.Playtest
	playtest.Body = s.Body()
	maps.Copy(p, parts{
		lookKey: lookParts(s.Look, s.LookTracks), "looks": looks, "budget": limits, "playtest": playtest, paletteKey: parts{"row": rows},
		"classes": classFiles{s.Classes}, "export": export(s.Export), "foreign": valuesParts(s.Foreign, nil, nil),
	})
	return p
}

func settingsFrom(like *scene.Settings, p parts) *scene.Settings {
	s := withFields(*like, p)
	s.Look, s.LookTracks = lookFrom(like.Look, p[lookKey])
	s.Looks = map[string]look.Look{}
	for name, part := range as[parts](p["looks"]) {
		s.Looks[name], _ = lookFrom(cmp.Or(like.Looks[name], look.Default()), part)
	}
	limits := as[parts](p["budget"])
	s.Budget = budget.Budget{Preset: as[budget.Preset](limits["preset"])}
	for key, part := range limits {
		if limit, is := part.(float64); is {
			s.Budget, _ = s.Budget.With(key, limit) // a budget had it
		}
	}
	if s.Playtest.Body == like.Body() {
		s.Playtest.Body = like.Playtest.Body
	}
	var notes []string
	for key, name := range as[parts](as[parts](p[paletteKey])["row"]) {
		row, _ := strconv.Atoi(key)
		notes = append(notes, make([]string, max(row-len(notes), 0))...)
		notes[row-1] = as[string](name)
	}
	if !same(p[paletteKey], settingsParts(like)[paletteKey]) {
		s.Palette.Notes = notes
	}
	s.Classes, s.Export = as[classFiles](p["classes"]).Set, scene.Export(as[export](p["export"]))
	s.Foreign, _ = valuesFrom(like.Foreign, p["foreign"])
	if s.Equal(like) {
		return like
	}
	return &s
}
