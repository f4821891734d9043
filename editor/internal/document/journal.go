package document

import (
	"maps"
	"slices"
	"time"

	"karst/projects"
	"karst/scene"
)

// ProposalEvery is how often a change that is still under way goes to the journal.
const ProposalEvery = 500 * time.Millisecond

// A journal is what a document has handed to its session.
type journal struct {
	handed *scene.Document // the newest, a proposal's or a step's
	at     time.Time       // when it was

	// withProposal is the history with the proposal as a last step, or nil. It stands on the current step, over.
	withProposal []scene.Step
	over         scene.Step
	proposalAge  time.Duration // since the proposal began, or was last handed on
}

// State returns the document as a project holds it, without what is only proposed.
func (o *Open) State() projects.State {
	return projects.State{Steps: o.History.Steps(), At: o.History.At(), View: o.hooks.View(), Thumbnail: o.Thumbnail, UnknownLinks: o.unknownLinks, MadeFrom: o.madeFrom, Family: o.family}
}

// AddLinks takes those of a project that is merged in, so that its owner still finds their files after the next save.
func (o *Open) AddLinks(links map[string]projects.UnknownLink) {
	all := map[string]projects.UnknownLink{}
	maps.Copy(all, links)
	maps.Copy(all, o.unknownLinks)
	o.unknownLinks = all
}

// work is [Open.Shown], to which a look at another frame makes no difference.
func (o *Open) work() *scene.Document {
	if shown := o.Shown(); shown != o.scrubbed {
		return shown
	}
	return o.History.Document()
}

// StateAtFrame is [Open.State] with the current step at the frame that shows, for an export.
func (o *Open) StateAtFrame() projects.State {
	state := o.State()
	if o.scrubbed != nil {
		state.Steps = slices.Clone(state.Steps)
		state.Steps[state.At].Document = o.scrubbed
	}
	return state
}

// Record hands the document to the journal. What is proposed goes too, once it has lasted [ProposalEvery],
// as a step that the finished change replaces and that cancelling withdraws.
func (o *Open) Record(elapsed time.Duration) {
	j, state, shown := &o.journal, o.State(), o.work()
	current := state.Steps[state.At]
	j.proposalAge += elapsed
	switch {
	case shown == current.Document:
		j.withProposal, j.proposalAge = nil, 0
	case j.withProposal != nil && j.over != current || j.proposalAge >= ProposalEvery && j.handed != shown:
		label := o.settingsLabel
		if o.proposal != nil {
			label = o.proposalLabel + " (unfinished)"
		}
		j.withProposal = append(state.Past(), scene.Step{Label: label, Document: shown})
		j.over, j.proposalAge = current, 0
	}
	if j.withProposal != nil {
		state.Steps, state.At = j.withProposal, len(j.withProposal)-1
	}
	if d := state.Document(); d != j.handed {
		j.handed, j.at = d, time.Now()
	}
	o.Session.Record(state)
}

// RecordAll is [Open.Record] that does not let a proposal wait.
func (o *Open) RecordAll() { o.Record(ProposalEvery) }

// SinceChange returns how long the journal has had all that is shown.
func (o *Open) SinceChange() time.Duration {
	if o.journal.handed != o.work() {
		return 0
	}
	return time.Since(o.journal.at)
}
