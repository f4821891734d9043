package editor

import (
	"cmp"
	"path/filepath"

	"karst/projects"
	"karst/world"
)

// A document is the world being edited, and its hold on the disk.
type document struct {
	session *projects.Session
	history *world.History
	state   projects.State // looks and cameras; its steps are brought up to date when it is handed on

	// draft is shown in place of the current step while a stroke or a drag is under way.
	draft      *world.World
	draftLabel string
	unfinished bool // a brush is still at work on the draft, and will commit it

	settledLooks lookSet // as of the current step; see settleLooks
	dayPlays     bool    // the hour runs, and becomes one step when it stops
	lookLabel    string  // for their next step, if it has a better one than the setting's name

	unframed bool // it came with no view, and the user has not chosen one yet
	journal  journalState
}

func newDocument(session *projects.Session, state projects.State) *document {
	d := &document{session: session, history: state.History(0), state: state, unframed: state.View.FOV == 0}
	d.journal.world, d.settledLooks = d.world(), looksOf(&state)
	return d
}

// world returns the current step's.
func (d *document) world() *world.World { return d.history.World() }

// shown returns the draft, or else the current step's world.
func (d *document) shown() *world.World { return cmp.Or(d.draft, d.world()) }

// propose shows a world that becomes a step once the user lets go.
func (d *document) propose(label string, w *world.World) { d.draft, d.draftLabel = w, label }

// settle makes the draft a step.
func (d *document) settle() {
	d.settleLooks()
	if d.draft != nil && !d.unfinished {
		d.commit(d.draftLabel, d.draft)
	}
}

func (d *document) commit(label string, w *world.World) {
	d.draft = nil
	d.history.Commit(label, w)
}

// path returns the project's file or, failing that, the one the document was read from.
func (d *document) path() string { return cmp.Or(d.session.Path(), d.session.Source()) }

func (d *document) name() string { return d.session.Name() }

// beside suggests a path for a file made from the document.
func (d *document) beside(suffix string) string {
	path, _ := filepath.Abs(filepath.Join(filepath.Dir(d.path()), d.name()+suffix))
	return path
}
