// Package feature is the contract between the editor and its features, which are the packages beneath this one.
// A feature gets an [Env] and gives a [Feature]. It imports no other: what it needs of one is
// an action's id, or a function that the editor's list of features hands to it.
package feature

import (
	"time"

	"karst/editor/input"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/render/gpu"
	"karst/scene"
	"karst/tools/materials"
	"karst/world"
)

// A Feature is all that the editor knows of one part of itself. Any field may be left out.
// Hooks are called in the order of the editor's list of features.
type Feature struct {
	Actions []shell.Action
	Panels  []shell.Panel

	// Start is called once the preferences are loaded, before there is a document.
	Start func()
	// Reset is called when a document has been opened, the first one too. It forgets all that was the last one's.
	Reset func()
	// Close is called once the jobs have ended.
	Close func()

	// These are called in each frame, in this order.

	Poll    func()                      // before input: it takes in what happened in the background
	Tick    func(elapsed time.Duration) // after input
	ToolBar func()                      // controls at the end of the tool bar
	Status  func() []shell.Status       // for the status bar
	Overlay func()                      // after the panels, and the tool's own overlay
	Preview func(*render.Scene)         // it adds aids to the picture
	Drawn   func()                      // after the picture, if there was one

	// Due reports that another frame is needed at once.
	Due func() bool
	// Working reports that something is on its way that is no job, so that tests and screenshots wait for it.
	Working func() bool
	// HoldsProposal reports that the document's proposal must not become a step yet.
	HoldsProposal func() bool
	// HoldsPanels reports that the panels must not change the document for now.
	HoldsPanels func() bool

	// Intercept reports that it has dealt with an action, or put it off, so that it is not run.
	Intercept func(*shell.Action) bool
	// Cancel is Esc, once the tool has had nothing to cancel. It reports whether it backed out of something.
	Cancel func() bool
	// Subject returns what the edit commands act on, if that is the feature's.
	Subject func() *Subject
	// Finish makes a step of what is under way outside the document, before that is saved or left.
	Finish func()
	// Jumped is called after undo, redo or a click in the history.
	Jumped func()
	// Renumbered is called when materials have been removed, or that is undone. to gives each one's new id, or air if it is gone.
	Renumbered func(to func(world.MaterialID) world.MaterialID)
	// Event is given the gamepad's events, and the wish to close the window.
	Event func(input.Event)
	// Drop reports that it has taken a file or a folder that was dropped on the window.
	Drop func(path string) bool
	// DeviceMoved is called when all on the GPU must be let go of, and made again on a device that may be another.
	DeviceMoved func(to *gpu.Device)
}

// A Subject is what Delete, Copy, Frame and the like act on: objects, voxels, or what a tool holds.
// A command whose field is nil, or whose box is empty, is disabled.
type Subject struct {
	Bounds    func() world.Box
	Delete    func()
	Duplicate func()
	// Copy sets the selection's Clip, and then calls next.
	Copy func(next func())
	// Repose changes its pose in the world. verb names the step.
	Repose func(verb string, change func(scene.Pose) scene.Pose)
}

// A Holder is a tool that may hold the subject, which then comes before any feature's.
type Holder interface{ Subject() *Subject }

// All is the editor's features, as far as one of them may ask the others something without naming them.
type All interface {
	// Subject returns what the edit commands act on. It is never nil.
	Subject() *Subject
	// Cancel offers Esc to each.
	Cancel()
	// Finish makes steps of all that is under way, before the document is saved or left.
	Finish()
	// Jump moves through the history, and tells each.
	Jump(step int)
	// CommitRenumbered makes a step of a document whose materials have other ids, and tells each, as Jump does on passing that step.
	CommitRenumbered(label string, d *scene.Document, to materials.Renumbering)
	// Amend gives the current step a world that follows from its own, and makes no other. There must be no proposal.
	Amend(w *world.World)
	// HoldsProposal reports that the tool or a feature holds the document's proposal.
	HoldsProposal() bool
}
