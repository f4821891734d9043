package projects

import (
	"maps"
	"math"
	"slices"

	"karst/projects/internal/record"
	"karst/projects/internal/table"
	"karst/render/budget"
	"karst/render/look"
	"karst/world"
)

// Extension ends the name of a project file.
const Extension = ".karst"

// FormatVersion is the format that is written, and the newest that is read.
const FormatVersion = table.Version

// A State is everything a project holds. Whatever takes one copies Looks and
// Cameras, so the caller may go on changing those; Steps and Thumbnail are shared,
// and must be replaced rather than changed.
//
// The paths of prefabs, generators' files and looks' files, in steps' notes too, are absolute. One that
// this machine does not know is a bare file name, which is for showing and must never be opened.
type State struct {
	Steps     []world.Step // from [world.History.Steps]; at least one. Step.Bytes is not stored
	At        int          // from [world.History.At]
	Look      look.Look
	Looks     map[string]look.Look // those the user has named
	View      world.Camera         // where the user was; the zero Camera is none
	Cameras   []world.Camera
	Playtest  Playtest
	Budget    budget.Budget
	Thumbnail []byte // PNG; may be empty

	// UnknownLinks has, by bare file name, what a save needs so that a file which this machine does
	// not know is found again on its owner's. It is passed on as it was read, and never changed.
	UnknownLinks map[string]UnknownLink
}

// A Playtest is the spawn point (Spawn, HasSpawn), the body's size (Height, Width, Step) and
// the survey's width (Extent), in voxels. Zero leaves each to its default. They are
// stored as given, so whoever uses them checks their ranges.
type Playtest = record.Playtest

// NewState returns the state of one world, with no history and the default look.
func NewState(w *world.World) State {
	return State{Steps: []world.Step{{Label: "Start", World: w}}, Look: look.Default()}
}

// World returns the world at the current step.
func (s State) World() *world.World { return s.Steps[s.At].World }

// WithStep returns the state after one more step, which replaces any that were
// undone. It is for commands that change a project once; the history is held to
// [world.DefaultHistoryBytes].
func (s State) WithStep(label string, w *world.World) State {
	h := s.History(0)
	h.Commit(label, w)
	s.Steps, s.At = h.Steps(), h.At()
	return s
}

// History returns the steps as a history that stands at the current one. Steps
// that do not fit the budget are left out: the oldest first, then the last redos.
// A budget of zero is [world.DefaultHistoryBytes].
func (s State) History(budgetBytes int64) *world.History {
	if budgetBytes <= 0 {
		budgetBytes = world.DefaultHistoryBytes
	}
	all := replay(s.Steps, s.At, math.MaxInt64)
	steps, at, bytes := all.Steps(), all.At(), all.Bytes()
	for ; bytes > budgetBytes && at > 1; at-- {
		bytes, steps = bytes-steps[1].Bytes, steps[1:]
	}
	for last := len(steps) - 1; bytes > budgetBytes && last > at; last-- {
		bytes, steps = bytes-steps[last].Bytes, steps[:last]
	}
	return replay(steps, at, budgetBytes)
}

func replay(steps []world.Step, at int, budgetBytes int64) *world.History {
	h := world.NewHistory(steps[0].Label, steps[0].World, budgetBytes)
	for _, step := range steps[1:] {
		if step.Note == "" {
			h.Commit(step.Label, step.World)
		} else {
			h.CommitNote(step.Label, step.World, step.Note)
		}
	}
	// Counted from the end, because a commit may forget the oldest steps.
	h.Jump(max(len(h.Steps())-(len(steps)-at), 0))
	return h
}

func (s State) snapshot() State {
	s.Looks, s.Cameras = maps.Clone(s.Looks), slices.Clone(s.Cameras)
	return s
}

// withLooks returns the state with each of its looks changed.
func (s State) withLooks(change func(look.Look) look.Look) State {
	s = s.snapshot()
	s.Look = change(s.Look)
	for name, l := range s.Looks {
		s.Looks[name] = change(l)
	}
	return s
}

func (s State) document() record.Document {
	return record.Document{
		Steps: s.Steps, At: s.At, Look: s.Look, Looks: s.Looks, View: s.View, Cameras: s.Cameras,
		Playtest: s.Playtest, Budget: s.Budget, Thumbnail: s.Thumbnail,
	}
}

func stateOf(d record.Document, unknown map[string]UnknownLink) State {
	return State{d.Steps, d.At, d.Look, d.Looks, d.View, d.Cameras, d.Playtest, d.Budget, d.Thumbnail, unknown}
}

func (s State) valid() bool { return s.At >= 0 && s.At < len(s.Steps) }

// sameWork reports whether saving o in place of s would lose nothing that a user
// should be asked about. The view, the thumbnail and other steps do not count.
func (s State) sameWork(o State) bool {
	return s.valid() && o.valid() && s.World() == o.World() && s.Budget.Equal(o.Budget) &&
		s.Look == o.Look && s.Playtest == o.Playtest && maps.Equal(s.Looks, o.Looks) && slices.Equal(s.Cameras, o.Cameras)
}

// sameHistory is sameWork with the steps too. A history changes only at its ends.
func (s State) sameHistory(o State) bool {
	if !s.sameWork(o) || len(s.Steps) != len(o.Steps) || s.At != o.At {
		return false
	}
	a, b := s.Steps[len(s.Steps)-1], o.Steps[len(s.Steps)-1]
	return s.Steps[0].World == o.Steps[0].World && a.World == b.World && a.Label == b.Label && a.Note == b.Note
}

// NamedLook returns the project's look of that name, or else the preset.
func (s State) NamedLook(name string) (look.Look, error) {
	if l, own := s.Looks[name]; own {
		return l, nil
	}
	return look.Preset(name)
}

// LookFrom returns the look that a camera carries, or else the project's own.
func (s State) LookFrom(c world.Camera) (look.Look, error) {
	if c.Look == "" {
		return s.Look, nil
	}
	return s.NamedLook(c.Look)
}
