package editor

import (
	"path/filepath"
	"slices"
	"time"

	"karst/editor/internal/kit"
	"karst/internal/crash"
	"karst/projects"
	"karst/world"
)

// draftEvery is how often a stroke that is still being drawn goes to the journal.
const draftEvery = 500 * time.Millisecond

// A journalState is what a document has handed to its session.
type journalState struct {
	world *world.World // the newest, a draft's or a step's
	at    time.Time    // when it was
	// drafted is the history with the draft as a last step, or nil. It stands on the current step, over.
	drafted  []world.Step
	over     world.Step
	draftAge time.Duration // since the draft began, or was last handed on
}

// state returns the document as a project holds it.
func (e *Editor) state() projects.State {
	d := e.doc
	d.state.Steps, d.state.At = d.history.Steps(), d.history.At()
	d.state.View = e.keptCamera()
	return d.state
}

// record hands the document to the journal. A draft goes too, once it has lasted draftEvery,
// as a step that the finished stroke replaces and that cancelling withdraws.
func (e *Editor) record(elapsed time.Duration) {
	d, j, state := e.doc, &e.doc.journal, e.state()
	current := state.Steps[state.At]
	if d.shown() == d.world() {
		j.drafted, j.draftAge = nil, 0
	} else if j.draftAge += elapsed; j.drafted != nil && j.over != current || j.draftAge >= draftEvery && j.world != d.draft {
		j.drafted = append(slices.Clip(state.Steps[:state.At+1]), world.Step{Label: d.draftLabel + " (unfinished)", World: d.draft})
		j.over, j.draftAge = current, 0
	}
	if j.drafted != nil {
		state.Steps, state.At = j.drafted, len(j.drafted)-1
	}
	if w := state.World(); w != j.world {
		j.world, j.at = w, time.Now()
	}
	d.session.Record(d.withUnsettledLooks(state, j.drafted != nil))
}

// recordAll is record that does not let a draft wait.
func (e *Editor) recordAll() { e.record(draftEvery) }

// journalUnchecked keeps frames coming until the journal has been handed all that is shown, and the status bar can know whether it got there.
func (e *Editor) journalUnchecked() bool {
	return e.doc.journal.world != e.doc.shown() || time.Since(e.doc.journal.at) < 1500*time.Millisecond
}

// tellOfCrash says where the report is, if the last run left one. Started from a desktop, it had no terminal to say so on.
func (e *Editor) tellOfCrash() {
	if e.dirs.State == "" {
		return
	}
	if path := crash.Untold(filepath.Join(e.dirs.State, crash.Folder)); path != "" {
		e.ask(&dialog{
			title: "Karst stopped on an internal error", width: 480,
			message: "It wrote a report, which helps to mend the fault. The report holds no voxels, and is not sent anywhere.\n\n" + path,
			answers: []answer{plain("Copy the path", func() {
				e.host.SetClipboard(path)
				e.kit.Toast(kit.Info, "The report's path is on the clipboard.")
			}), acknowledge()},
		})
	}
}
