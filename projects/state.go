package projects

import (
	"math"
	"math/rand/v2"
	"slices"

	"karst/projects/internal/record"
	"karst/scene"
	"karst/world"
)

// Extension ends the name of a project file.
const Extension = ".karst"

// A State is everything a project holds. Its parts are shared with whatever takes it, so they must be
// replaced rather than changed.
//
// The paths of prefabs, generators' files and looks' files are absolute. One that this machine does
// not know is a bare file name, which is for showing and must never be opened.
type State struct {
	Steps     []scene.Step // from [scene.History.Steps]; at least one. Step.Bytes is not stored
	At        int          // from [scene.History.At]
	View      world.Camera // where the user was, without its Look; the zero Camera is none
	Thumbnail []byte       // PNG; may be empty
	// Family is the same for every copy and version of one project, so that they can be told from others. With 0 a session keeps the one that it has.
	Family uint64

	// UnknownLinks has, by bare file name, what a save needs so that a file which this machine does
	// not know is found again on its owner's. It is passed on as it was read, and never changed.
	UnknownLinks map[string]UnknownLink
	// MadeFrom are the files that were read to make it, as a mesh's textures are. They are not stored.
	MadeFrom []string
}

// NewState returns the state of one document, with no history, and of a new family.
func NewState(d *scene.Document) State {
	return State{Steps: scene.NewHistory("Start", d, 0).Steps(), Family: rand.Uint64()}
}

// Document returns the document at the current step.
func (s State) Document() *scene.Document { return s.Steps[s.At].Document }

// Past returns the steps that led to the current one, with that.
func (s State) Past() []scene.Step { return slices.Clip(s.Steps[:s.At+1]) }

// World returns the world at the current step.
func (s State) World() *world.World { return s.Document().World }

// WithStep returns the state after one more step, which replaces any that were
// undone. It is for commands that change a project once; the history is held to
// [scene.DefaultHistoryBytes].
func (s State) WithStep(label string, d *scene.Document) State {
	h := s.History(0)
	h.Commit(label, d)
	s.Steps, s.At = h.Steps(), h.At()
	return s
}

// History returns the steps as a history that stands at the current one. Steps
// that do not fit the budget are left out: the oldest first, then the last redos.
// A budget of zero is [scene.DefaultHistoryBytes].
func (s State) History(budgetBytes int64) *scene.History {
	if budgetBytes <= 0 {
		budgetBytes = scene.DefaultHistoryBytes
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

func replay(steps []scene.Step, at int, budgetBytes int64) *scene.History {
	h := scene.HistoryFrom(steps[0], budgetBytes)
	for _, step := range steps[1:] {
		h.Replay(step)
	}
	// Counted from the end, because a commit may forget the oldest steps.
	h.Jump(max(len(h.Steps())-(len(steps)-at), 0))
	return h
}

func (s State) stored() record.Document {
	return record.Document{Steps: s.Steps, At: s.At, View: s.View, Thumbnail: s.Thumbnail, Family: s.Family}
}

func stateOf(d record.Document, unknown map[string]UnknownLink) State {
	return State{Steps: d.Steps, At: d.At, View: d.View, Thumbnail: d.Thumbnail, Family: d.Family, UnknownLinks: unknown}
}

func (s State) valid() bool { return s.At >= 0 && s.At < len(s.Steps) }

// same is [scene.Document.Same] for documents that have yet to be checked.
func same(a, b *scene.Document) bool {
	return a == b || a != nil && b != nil && a.Settings != nil && b.Settings != nil && a.Same(b)
}

// sameWork reports whether saving o in place of s would lose nothing that a user
// should be asked about. The view, the thumbnail and other steps do not count.
func (s State) sameWork(o State) bool {
	return s.valid() && o.valid() && same(s.Document(), o.Document())
}

// sameHistory is sameWork with the steps too. A history changes only at its ends.
func (s State) sameHistory(o State) bool {
	if !s.sameWork(o) || len(s.Steps) != len(o.Steps) || s.At != o.At {
		return false
	}
	a, b := s.Steps[len(s.Steps)-1], o.Steps[len(s.Steps)-1]
	return same(s.Steps[0].Document, o.Steps[0].Document) && same(a.Document, b.Document) && a.Label == b.Label
}
