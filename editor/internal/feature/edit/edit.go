// Package edit is undo and its history, and the commands that act on whatever is chosen: copy, delete, turn and nudge.
package edit

import (
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
)

type edit struct {
	feature.Env
	compare    Comparer // may be nil
	scrolledTo int      // the step that the History panel last showed
}

// A Comparer compares the document with a step of its history, by its index.
type Comparer interface {
	WithStep(int) // it begins to, or stops if it does
	IsWithStep(int) bool
}

// New returns the feature. compare may be nil.
func New(env feature.Env, compare Comparer) feature.Feature {
	e := &edit{Env: env, compare: compare}
	return feature.Feature{
		Actions: slices.Concat(e.historyActions(), e.clipboardActions(), e.poseActions()),
		Panels: []shell.Panel{{Title: "History", Place: shell.RightBottom, Rank: 3, Icon: icons.ActionHistory,
			Help: "Every step. A click on one goes back or forward to it.", Body: e.historyPanel}},
	}
}

func (e *edit) historyActions() []shell.Action {
	return []shell.Action{
		{ID: "edit.undo", Title: "Undo", Keys: shell.Keys("Ctrl+Z"), Repeats: true, Icon: icons.ContentUndo,
			Enabled: func() bool {
				return e.Doc.History.At() > 0 || e.Doc.Shown() != e.Doc.Current() || e.Stage.Retouch != nil
			},
			Run: func() { e.Features.Jump(e.Doc.History.At() - 1) }},
		{ID: "edit.redo", Title: "Redo", Keys: shell.Keys("Ctrl+Y", "Ctrl+Shift+Z"), Repeats: true, Icon: icons.ContentRedo,
			Enabled: func() bool { return e.Doc.History.At() < len(e.Doc.History.Steps())-1 },
			Run:     func() { e.Features.Jump(e.Doc.History.At() + 1) }},
		{ID: "edit.clear-history", Title: "Clear the undo history…", Help: "Frees its memory, and makes the project's file smaller.",
			Enabled: func() bool { return len(e.Doc.History.Steps()) > 1 }, Run: e.askClearHistory},
		{ID: "edit.cancel", Title: "Cancel the stroke, or deselect", Keys: shell.Keys("Esc"), InStroke: true, Run: e.escape},
		{ID: "edit.commit", Title: "Finish what the tool has begun", Keys: shell.Keys("Enter"), Run: func() { e.Stage.Tool().Commit() }},
	}
}

// escape backs out of one thing: what the tool is doing, or else the first that a feature has.
func (e *edit) escape() {
	if !e.Stage.Tool().Cancel() {
		e.Features.Cancel()
	}
}

func (e *edit) clipboardActions() []shell.Action {
	subject := e.Features.Subject
	copied := func() bool { return e.Selection.Clip != nil }
	return []shell.Action{
		{ID: "edit.cut", Title: "Cut", Keys: shell.Keys("Ctrl+X"), Icon: icons.ContentContentCut,
			Enabled: func() bool { return subject().Copy != nil && subject().Delete != nil }, Run: func() { subject().Copy(subject().Delete) }},
		{ID: "edit.copy", Title: "Copy", Keys: shell.Keys("Ctrl+C"), Icon: icons.ContentContentCopy, Help: "The chosen objects, or the selected voxels. They paste into other projects too.",
			Enabled: func() bool { return subject().Copy != nil }, Run: func() { subject().Copy(func() {}) }},
		{ID: "edit.paste", Title: "Paste", Keys: shell.Keys("Ctrl+V"), Icon: icons.ContentContentPaste, Enabled: copied,
			Help: "Put the copy on the surface under the cursor.", Run: func() { e.Selection.Clip(false) }},
		{ID: "edit.paste-in-place", Title: "Paste in place", Keys: shell.Keys("Ctrl+Shift+V"), Enabled: copied,
			Help: "Put the copy where it came from.", Run: func() { e.Selection.Clip(true) }},
		{ID: "edit.duplicate", Title: "Duplicate", Keys: shell.Keys("Ctrl+D"), Icon: icons.ImageControlPointDuplicate,
			Help:    "Copy the chosen objects, or float a copy of the selected voxels over them.",
			Enabled: func() bool { return subject().Duplicate != nil }, Run: func() { subject().Duplicate() }},
		{ID: "edit.delete", Title: "Delete", Keys: shell.Keys("Delete"), Icon: icons.ActionDelete,
			Help: "Remove the chosen objects or tunnel point, or erase the selected voxels.", Run: e.delete},
	}
}

func (e *edit) delete() {
	if remove := e.Features.Subject().Delete; remove != nil {
		remove()
	} else {
		e.Notices.Toast(kit.Info, "Nothing is selected.")
	}
}
