// Package document is what the editor has open: the history of one scene with the change that is
// under way, its recovery journal, and what the user has chosen in it.
package document

import (
	"cmp"
	"path/filepath"
	"sync"

	"karst/internal/crash"
	"karst/internal/heap"
	"karst/internal/memo"
	"karst/projects"
	"karst/scene"
	"karst/world"
)

// Open is the document that is being edited: its history, the change that is under way, and its hold on the disk.
//
// A change is proposed for as long as the user's hand is on it, and becomes one step when it is settled.
// Settings are proposed apart from the rest, so a slider can be dragged while a stroke is still being worked out.
type Open struct {
	Store   *world.Store
	Session *projects.Session
	History *scene.History

	Thumbnail []byte
	// Unfinished says that a brush is still at work on the proposal, and will commit it.
	Unfinished bool
	// Opened counts the documents that there have been, so that slow work can tell that its own has gone.
	Opened int
	// Quit says that the user has quit, having saved or given up any changes.
	Quit bool

	hooks   Hooks
	closing sync.WaitGroup // sessions that are being let go of

	scrubbed      *scene.Document // the current step at another frame of its animation, or nil
	proposal      *scene.Document // shown in place of the current step
	proposalLabel string
	settings      *scene.Settings // shown in place of the proposal's
	settingsLabel string
	shown         *scene.Document // the two together, once asked for

	unknownLinks map[string]projects.UnknownLink
	family       uint64
	madeFrom     []string
	journal      journal
}

// Hooks ties a document to the rest of the editor.
type Hooks struct {
	Leaving func()                  // before another document takes its place
	Opened  func(view world.Camera) // after that, with the view that it was saved with, or none
	View    func() world.Camera     // the one to save
}

// New returns one that has no document until [Open.Replace] gives it one.
func New(store *world.Store, hooks Hooks) *Open { return &Open{Store: store, hooks: hooks} }

// Replace makes a document that has been read the one being edited. The user has agreed to leave the old one.
func (o *Open) Replace(session *projects.Session, state projects.State) {
	old := o.Session
	if old != nil {
		o.hooks.Leaving()
	}
	o.Session, o.History, o.Thumbnail, o.Unfinished, o.Opened = session, state.History(0), state.Thumbnail, false, o.Opened+1
	o.scrubbed, o.proposal, o.settings, o.shown = nil, nil, nil, nil
	o.journal, o.unknownLinks, o.madeFrom, o.family = journal{handed: o.Current()}, state.UnknownLinks, state.MadeFrom, state.Family
	crash.SetRescue(session.Flush)
	o.hooks.Opened(state.View)
	o.Store.Forget()
	memo.Forget()
	if old != nil {
		crash.GoIn(&o.closing, func() {
			_ = old.Discard() // a journal that cannot be removed is offered at the next start, which loses nothing
			heap.Trim()
		})
	}
}

// AwaitReleased waits until the files of earlier documents have been let go of. Any goroutine may call it.
func (o *Open) AwaitReleased() { o.closing.Wait() }

// Close lets go of the document. Unless the user has quit, unsaved work stays in the recovery journal.
func (o *Open) Close() (err error) {
	switch {
	case o.Session == nil:
	case o.Quit:
		err = o.Session.Discard()
	default:
		o.RecordAll()
		err = o.Session.Close()
	}
	o.closing.Wait()
	crash.SetRescue(nil)
	return err
}

// Current returns the document of the current step, at the frame of its animation that shows.
func (o *Open) Current() *scene.Document { return cmp.Or(o.scrubbed, o.History.Document()) }

// ShowFrame takes the current step as it stands at another frame. That is no step and nothing to save, but the next edit is made there.
// There must be no proposal.
func (o *Open) ShowFrame(d *scene.Document) {
	o.scrubbed = withSettings(d, o.Current().ForFrame(d.Objects.Frame()))
	if o.settings != nil {
		o.settings = o.settings.ForFrame(d.Objects.Frame())
	}
}

func (o *Open) addStep(label string, d *scene.Document) {
	o.History.Commit(label, d)
	o.scrubbed = nil
}

// Shown returns the current step with all that is proposed.
func (o *Open) Shown() *scene.Document {
	d := cmp.Or(o.proposal, o.Current())
	if o.settings == nil {
		return d
	}
	if o.shown == nil || *o.shown != *withSettings(d, o.settings) {
		o.shown = withSettings(d, o.settings)
	}
	return o.shown
}

func withSettings(d *scene.Document, s *scene.Settings) *scene.Document {
	return &scene.Document{World: d.World, Objects: d.Objects, Settings: s}
}

// World returns the current step's.
func (o *Open) World() *world.World { return o.Current().World }

// ShownWorld returns the proposal's, or else the current step's.
func (o *Open) ShownWorld() *world.World { return cmp.Or(o.proposal, o.Current()).World }

// View reads the current step's world.
func (o *Open) View() world.View { return o.ViewOf(o.World()) }

// ViewOf reads any world.
func (o *Open) ViewOf(w *world.World) world.View { return world.View{World: w, Store: o.Store} }

// Proposing reports whether a change of the world or of objects is proposed.
func (o *Open) Proposing() bool { return o.proposal != nil }

// ProposalLabel returns the label that the proposal will have as a step.
func (o *Open) ProposalLabel() string { return o.proposalLabel }

// Propose shows a document that becomes a step once the user lets go. One that has come back to where it began makes none.
func (o *Open) Propose(label string, d *scene.Document) {
	o.proposal, o.proposalLabel = o.apart(d), label
	if o.proposal.Same(o.Current()) {
		o.proposal = nil
	}
}

// apart returns a document that was made from [Open.Shown] without the proposed settings, which are a step of their own.
func (o *Open) apart(d *scene.Document) *scene.Document {
	if d.Settings == o.settings {
		return withSettings(d, o.Current().Settings)
	}
	return d
}

// ProposeWorld is [Open.Propose] for a change of the world alone.
func (o *Open) ProposeWorld(label string, w *world.World) { o.Propose(label, o.withWorld(w)) }

// ProposeVoxels is [Open.Propose] for what a tool made of one document's rock or models. Settings changed meanwhile stay.
func (o *Open) ProposeVoxels(label string, from, to *scene.Document) {
	o.Propose(label, o.withVoxels(from, to))
}

// CommitVoxels is [Open.ProposeVoxels] for a step.
func (o *Open) CommitVoxels(label string, from, to *scene.Document) {
	o.Commit(label, o.withVoxels(from, to))
}

func (o *Open) withVoxels(from, to *scene.Document) *scene.Document {
	if to.Objects == from.Objects {
		return o.withWorld(to.World)
	}
	return withSettings(to, o.Current().Settings)
}

// withWorld puts a world in the document that it was made from: the proposal, if it has the voxels of the proposal's objects.
func (o *Open) withWorld(w *world.World) *scene.Document {
	if o.proposal != nil && o.proposal.Objects != o.Current().Objects && o.proposal.Fits(w) {
		return o.proposal.WithWorld(w)
	}
	return o.Current().WithWorld(w)
}

// ProposeSettings shows a change of the looks, the budget or the body, which becomes a step once the user lets go.
// For a look that may list fog volumes, use [scene.Document.WithLook].
func (o *Open) ProposeSettings(label string, change func(*scene.Settings)) {
	was := o.Shown().Settings
	if now := o.Shown().WithSettings(change).Settings; now != was {
		o.settings, o.settingsLabel = now, label
	}
}

// Discard drops the proposal.
func (o *Open) Discard() { o.proposal = nil }

// DiscardSettings drops the proposed settings.
func (o *Open) DiscardSettings() { o.settings, o.shown = nil, nil }

// SettleSettings makes a step of the proposed settings, beneath any proposal.
func (o *Open) SettleSettings() {
	s := o.settings
	o.DiscardSettings()
	if s == nil || s.Equal(o.Current().Settings) {
		return
	}
	o.addStep(o.settingsLabel, withSettings(o.Current(), s))
	if o.proposal != nil {
		o.proposal = withSettings(o.proposal, s)
	}
}

// Settle makes steps of all that is proposed, but for a proposal that is unfinished.
func (o *Open) Settle() {
	o.SettleSettings()
	if o.proposal != nil && !o.Unfinished {
		o.Commit(o.proposalLabel, o.proposal)
	}
}

// Commit makes a document the next step, in place of any proposal. Settings that are proposed stay so.
func (o *Open) Commit(label string, d *scene.Document) {
	d, o.proposal = o.apart(d), nil
	if !d.Same(o.Current()) {
		o.addStep(label, d)
	}
}

// CommitMerge is [Open.Commit] for a step that brings in some of another history's.
func (o *Open) CommitMerge(label string, d *scene.Document, brought ...scene.ID) {
	before := o.History.Document()
	if o.Commit(label, d); o.History.Document() != before {
		o.History.NoteMerged(brought)
	}
}

// Past returns the steps that led to the current one, with that.
func (o *Open) Past() []scene.Step { return o.State().Past() }

// CommitWorld is [Open.Commit] for a change of the world alone.
func (o *Open) CommitWorld(label string, w *world.World) { o.Commit(label, o.withWorld(w)) }

// Amend gives the current step another world, and so is undone with it. Another frame that shows has its own.
func (o *Open) Amend(w *world.World) { o.History.Amend(o.History.Document().WithWorld(w)) }

// Jump moves to a step, and reports whether there is one. What is not yet a step goes.
func (o *Open) Jump(step int) bool {
	if !o.History.Jump(step) {
		return false
	}
	o.scrubbed = nil
	o.Discard()
	o.DiscardSettings()
	return true
}

// RetractWorld takes back the last change of the world, and leaves nothing to redo. Settings changed since then stay, as one step.
func (o *Open) RetractWorld() {
	o.scrubbed = nil
	kept, label, w := o.Current().Settings, o.History.Steps()[o.History.At()].Label, o.World()
	for o.World() == w && o.History.At() > 0 {
		o.History.Retract()
	}
	o.Commit(label, withSettings(o.Current(), kept.ForFrame(o.Current().Objects.Frame())))
}

// ClearHistory forgets every step but the current one.
func (o *Open) ClearHistory() {
	cleared := *o.World() // a world of its own makes this a change to save
	o.History, o.scrubbed = scene.NewHistory("Start", o.Current().WithWorld(&cleared), 0), nil
}

// Path returns the project's file or, failing that, the one the document was read from.
func (o *Open) Path() string { return cmp.Or(o.Session.Path(), o.Session.Source()) }

// Name returns that of the file, without its folder and extension.
func (o *Open) Name() string { return o.Session.Name() }

// Beside suggests a path for a file made from the document.
func (o *Open) Beside(suffix string) string {
	path, _ := filepath.Abs(filepath.Join(filepath.Dir(o.Path()), o.Name()+suffix))
	return path
}
