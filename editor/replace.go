package editor

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"karst/exchange"
)

// exported returns the document in a form that another goroutine may keep.
func (e *Editor) exported() exchange.Document {
	state := e.state()
	state.Looks, state.Cameras = maps.Clone(state.Looks), slices.Clone(state.Cameras)
	return exchange.Document{State: state, Store: e.store, Path: e.doc.path()}
}

// Reads returns the files that the document came from or follows.
func (e *Editor) Reads() []string { return append(e.exported().Reads(), e.doc.session.Source()) }

func (e *Editor) guard() exchange.Guard {
	return exchange.Guard{Reads: e.Reads()}
}

// refusal words an error for a dialog, which has no room for folders.
func refusal(err error) string {
	if replace, ok := errors.AsType[*exchange.ReplaceError](err); ok {
		return replace.Named(filepath.Base) + "."
	}
	if _, ok := errors.AsType[*exchange.WholeError](err); ok {
		return sentence(err.Error()) + " Home and Edits each take less."
	}
	return sentence(err.Error())
}

// conflictsOf returns the files that a guard's error is about, or nil for any other.
func conflictsOf(err error) []exchange.Conflict {
	if replace, ok := errors.AsType[*exchange.ReplaceError](err); ok {
		return replace.Conflicts
	}
	return nil
}

// asksToReplace reports whether err is a guard's that the user may overrule, and if so asks.
// The question has no answer for Enter, so that leave is never given by habit.
func (e *Editor) asksToReplace(err error, replace func()) bool {
	ok := conflictsOf(err) != nil
	if ok {
		e.ask(&dialog{
			title: "Replace it?", width: 480, message: refusal(err) + " What is replaced is gone for good.",
			answers: []answer{danger("Replace", replace), dismiss("Cancel", nil)},
		})
	}
	return ok
}

// guarded runs write, which replaces the file at path, once that destroys no work or the user has agreed.
func (e *Editor) guarded(path string, write func()) {
	if err := e.guard().Check(path); !e.asksToReplace(err, write) && !e.failed(err) {
		write()
	}
}
