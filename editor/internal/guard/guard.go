// Package guard asks before a write replaces a project, or a file that the open document reads.
package guard

import (
	"errors"
	"os"
	"path/filepath"

	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/exchange"
)

// Document returns the open one in a form that another goroutine may keep.
func Document(e feature.Env) exchange.Document {
	return exchange.Document{State: e.Doc.StateAtFrame(), Store: e.Doc.Store, Path: e.Doc.Path()}
}

// Reads returns the files that the document came from or follows.
func Reads(e feature.Env) []string { return append(Document(e).Reads(), e.Doc.Session.Source()) }

// Of returns the guard of the document's files, which another goroutine may keep.
func Of(e feature.Env) exchange.Guard { return exchange.Guard{Reads: Reads(e)} }

// Refusal words an error for a dialog, which has no room for folders.
func Refusal(err error) string {
	if replace, ok := errors.AsType[*exchange.ReplaceError](err); ok {
		return replace.Named(filepath.Base) + "."
	}
	if _, ok := errors.AsType[*exchange.WholeError](err); ok {
		return words.Sentence(err.Error()) + " Home and Edits each take less."
	}
	return words.Sentence(err.Error())
}

// Conflicts returns the files that a guard's error is about, or nil for any other.
func Conflicts(err error) []exchange.Conflict {
	if replace, ok := errors.AsType[*exchange.ReplaceError](err); ok {
		return replace.Conflicts
	}
	return nil
}

// AsksToReplace reports whether err is a guard's that the user may overrule, and if so asks.
// The question has no answer for Enter, so that leave is never given by habit.
func AsksToReplace(e feature.Env, err error, replace func()) bool {
	ok := Conflicts(err) != nil
	if ok {
		e.Dialogs.Ask(&shell.Dialog{
			Title: "Replace it?", Width: 480, Message: Refusal(err) + " What is replaced is gone for good.",
			Answers: []shell.Answer{shell.Danger("Replace", replace), shell.Dismiss("Cancel", nil)},
		})
	}
	return ok
}

// Write runs write, which replaces the file at path, once that destroys no work or the user has agreed.
func Write(e feature.Env, path string, write func()) {
	if err := Of(e).Check(path); !AsksToReplace(e, err, write) && !e.Notices.Failed(err) {
		write()
	}
}

// SameFile reports whether two paths lead to one file that is there.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
