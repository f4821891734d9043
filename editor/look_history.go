package editor

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"karst/projects"
	"karst/render/budget"
	"karst/render/look"
	"karst/world"
)

// Any code may change a document's looks in place. What differs from when they were last
// settled becomes a step of the history, whose note is a list of lookChanges.

// A lookChange is one difference. Projects store it, as JSON.
type lookChange struct {
	Of       lookOwner
	Key      string // of a setting, or the name of a look or a camera
	From, To string // a setting's text, a look's TOML, or the name of a camera's look; "" is none
}

type lookOwner string

const (
	ofSetting lookOwner = "setting"
	ofNamed   lookOwner = "look"
	ofCamera  lookOwner = "camera"
)

// lookSet is the part of a document that lookChanges describe.
type lookSet struct {
	current look.Look
	named   map[string]look.Look
	cameras []world.Camera
	budget  budget.Budget
}

func looksOf(s *projects.State) lookSet {
	return lookSet{s.Look, maps.Clone(s.Looks), slices.Clone(s.Cameras), s.Budget}
}

func (old *lookSet) changesTo(now *projects.State) (changes []lookChange) {
	for _, s := range look.Settings {
		if from, to := s.Text(&old.current), s.Text(&now.Look); from != to {
			changes = append(changes, lookChange{ofSetting, s.Key, from, to})
		}
	}
	text := func(named map[string]look.Look, name string) string {
		if l, ok := named[name]; ok {
			return string(l.TOML())
		}
		return ""
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(old.named)), maps.Keys(now.Looks))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if from, to := text(old.named, name), text(now.Looks, name); from != to {
			changes = append(changes, lookChange{ofNamed, name, from, to})
		}
	}
	for i, c := range now.Cameras {
		if len(old.cameras) == len(now.Cameras) && old.cameras[i].Look != c.Look {
			changes = append(changes, lookChange{ofCamera, c.Name, old.cameras[i].Look, c.Look})
		}
	}
	return append(changes, budgetChanges(old.budget, now.Budget)...)
}

// settleLooks makes a step of what has changed in the looks, if anything has.
func (d *document) settleLooks() {
	old, s, label := &d.settledLooks, &d.state, d.lookLabel
	if sky := &s.Look.Sky; d.dayPlays {
		hour, day := sky.Hour, sky.Day
		defer func() { sky.Hour, sky.Day = hour, day }()
		sky.Hour, sky.Day = old.current.Sky.Hour, old.current.Sky.Day
	}
	if d.lookLabel = ""; old.holdsFor(s) {
		return
	}
	if described, note := old.stepTo(s); note != "" {
		d.history.CommitNote(cmp.Or(label, described), d.world(), note)
	}
	*old = looksOf(s)
}

func (old *lookSet) holdsFor(s *projects.State) bool {
	return old.current == s.Look && maps.Equal(old.named, s.Looks) && slices.Equal(old.cameras, s.Cameras) && old.budget.Equal(s.Budget)
}

// stepTo returns the label and the note of the step that leads to a state's looks. The note is empty if none is needed.
func (old *lookSet) stepTo(s *projects.State) (label, note string) {
	changes := old.changesTo(s)
	if len(changes) == 0 {
		return "", ""
	}
	text, _ := json.Marshal(changes) // it is only strings
	return describeLookChanges(changes), string(text)
}

// withUnsettledLooks gives a state that is stored during a drag, or while the day plays, the step that its
// looks will become. Without it, undo and redo in the reopened project would not lead back to them.
// A session allows one unfinished step, so if the state ends in a draft, that takes the note.
func (d *document) withUnsettledLooks(s projects.State, endsInDraft bool) projects.State {
	if d.settledLooks.holdsFor(&s) { // as on most frames, which need not spell out every setting
		return s
	}
	label, note := d.settledLooks.stepTo(&s)
	if note == "" {
		return s
	}
	step := world.Step{Label: label, World: s.World(), Note: note}
	if endsInDraft {
		step.Label = s.Steps[s.At].Label
	} else {
		s.At++
	}
	s.Steps = append(slices.Clip(s.Steps[:s.At]), step)
	return s
}

func describeLookChanges(changes []lookChange) string {
	if changes[0].Of == ofBudget {
		return describeBudgetChanges(changes)
	}
	for _, section := range lookSections {
		for _, s := range section.Settings {
			if len(changes) == 1 && changes[0].Of == ofSetting && changes[0].Key == s.Key {
				if s.Title == section.Title {
					return "Look: " + s.Title
				}
				return "Look: " + section.Title + ", " + s.Title
			}
		}
	}
	return "Look: " + counted(len(changes), "change")
}

// jump moves to a step, with the looks as they were there, and reports whether there is one.
func (d *document) jump(to int) bool {
	steps, at := d.history.Steps(), d.history.At()
	if !d.history.Jump(to) {
		return false
	}
	// What is not yet a step goes, as a draft does.
	d.dayPlays, d.state.Look, d.state.Budget = false, d.settledLooks.current, d.settledLooks.budget
	for ; at > to; at-- {
		d.replayLooks(steps[at].Note, func(c lookChange) string { return c.From })
	}
	for ; at < to; at++ {
		d.replayLooks(steps[at+1].Note, func(c lookChange) string { return c.To })
	}
	d.settledLooks = looksOf(&d.state)
	return true
}

// retractEdit takes back the last change of the world, and leaves nothing to redo.
// Changes of the looks since then stay, to become a new step.
func (d *document) retractEdit() {
	kept := looksOf(&d.state)
	d.state.Look = d.settledLooks.current
	for note := " "; note != "" && d.history.At() > 0; d.history.Retract() {
		note = d.history.Steps()[d.history.At()].Note
		d.replayLooks(note, func(c lookChange) string { return c.From })
	}
	d.settledLooks = looksOf(&d.state)
	d.state.Look, d.state.Looks, d.state.Cameras, d.state.Budget = kept.current, kept.named, kept.cameras, kept.budget
}

// replayLooks applies one side of a note's changes. What another version of Karst wrote, and this one cannot take, is passed over.
func (d *document) replayLooks(note string, side func(lookChange) string) {
	var changes []lookChange
	if json.Unmarshal([]byte(note), &changes) != nil {
		return
	}
	for _, c := range changes {
		switch c.Of {
		case ofSetting:
			_ = d.state.Look.Set(c.Key, side(c))
		case ofBudget:
			d.state.Budget = replayBudget(d.state.Budget, c.Key, side(c))
		case ofNamed:
			if l, err := look.Parse([]byte(side(c))); err == nil {
				d.nameLook(c.Key, l)
			} else if side(c) == "" {
				delete(d.state.Looks, c.Key)
			}
		case ofCamera:
			if i := slices.IndexFunc(d.state.Cameras, func(camera world.Camera) bool { return camera.Name == c.Key }); i >= 0 {
				d.carryLook(i, side(c))
			}
		}
	}
}

func (d *document) nameLook(name string, l look.Look) {
	if d.state.Looks == nil {
		d.state.Looks = map[string]look.Look{}
	}
	d.state.Looks[name] = l
}

// carryLook gives a camera the name of a look, or none.
func (d *document) carryLook(camera int, name string) {
	d.state.Cameras = slices.Clone(d.state.Cameras)
	d.state.Cameras[camera].Look = name
}
