package record

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"karst/render/budget"
	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

// A noted is one change in a step's note. "" on a side is none.
type noted struct{ Of, Key, From, To string }

// settingsOfSteps replays the notes away from the current step, as undo and redo did. Steps with no note between them share theirs.
func (l *loaderV1) settingsOfSteps(at int) []*settingsV1 {
	all := make([]*settingsV1, len(l.steps))
	var from reader
	if all[at] = decode(l.loader, &from, l.head.settings, kindSettings, l.settings); from.failed {
		all[at], l.Looks = &settingsV1{look: look.Default()}, true
	}
	for i := at; i > 0; i-- {
		all[i-1] = l.replayed(all[i], l.steps[i].note, func(c noted) string { return c.From })
	}
	for i := at + 1; i < len(all); i++ {
		all[i] = l.replayed(all[i-1], l.steps[i].note, func(c noted) string { return c.To })
	}
	return all
}

// replayed applies one side of a note. As version 1 did, it passes over what it cannot take.
func (l *loaderV1) replayed(old *settingsV1, note string, side func(noted) string) *settingsV1 {
	var changes []noted
	if note == "" || json.Unmarshal([]byte(note), &changes) != nil {
		return old
	}
	s := *old
	if slices.ContainsFunc(changes, func(c noted) bool { return c.Of == "look" }) {
		s.looks = map[string]look.Look{}
		maps.Copy(s.looks, old.looks)
	}
	if slices.ContainsFunc(changes, func(c noted) bool { return c.Of == "camera" }) {
		s.cameras = slices.Clone(old.cameras)
	}
	for _, c := range changes {
		switch text := side(c); c.Of {
		case "setting":
			l.replaySetting(&s.look, c.Key, text)
		case "budget":
			s.budget = replayedBudget(s.budget, c.Key, text)
		case "look":
			if named, err := look.Parse([]byte(text)); err == nil {
				s.looks[c.Key] = named.WithFiles(l.file)
			} else if text == "" {
				delete(s.looks, c.Key)
			}
		case "camera":
			if i := slices.IndexFunc(s.cameras, func(camera world.Camera) bool { return camera.Name == c.Key }); i >= 0 {
				s.cameras[i].Look = text
			}
		}
	}
	return &s
}

func (l *loaderV1) replaySetting(in *look.Look, key, text string) {
	if field, err := look.Settings.Find(key); err == nil && field.Type == property.FileType && text != "" {
		_ = field.Set(in, property.FileValue(l.file(property.File{Path: text}))) // any file is allowed
		return
	}
	_ = in.Set(key, text)
}

func replayedBudget(b budget.Budget, key, text string) budget.Budget {
	if key == "preset" {
		b.Preset, _ = budget.ParsePreset(text)
	} else if limit, err := strconv.ParseFloat(text, 64); err == nil {
		b, _ = b.With(key, limit)
	} else {
		b = b.Without(key)
	}
	return b
}
