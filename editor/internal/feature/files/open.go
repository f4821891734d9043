package files

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/exchange"
	"karst/projects"
	"karst/scene/property"
)

// A loaded is a document that has been read and is not yet shown.
type loaded struct {
	session *projects.Session
	state   projects.State
	source  string
	notes   []string
	old     bool   // release 1.0 saved it
	opened  func() // may be nil
}

func (e *Files) recoveryDir() string {
	if e.Dirs.State == "" {
		return ""
	}
	return filepath.Join(e.Dirs.State, "recovery")
}

// untitled begins a session for a state that has no project of its own.
func (e *Files) untitled(l loaded, err error) (loaded, error) {
	if err == nil {
		l.session, err = projects.Begin(e.recoveryDir(), l.source, l.state, e.Doc.Store)
	}
	return l, err
}

// read loads a world. It may run on any goroutine.
func (e *Files) read(ctx context.Context, path string, o exchange.ReadOptions) (loaded, error) {
	format, err := exchange.WorldFormat(path)
	if err != nil {
		return loaded{}, err
	}
	if format.Holds == exchange.Project {
		e.Doc.AwaitReleased() // it may be the project that was just let go of
		session, state, report, err := projects.Open(e.recoveryDir(), path, e.Doc.Store)
		return loaded{session: session, state: state, notes: notesOf(report), old: report.FirstFormat}, err
	}
	file, err := format.Read(ctx, path, o)
	if err != nil {
		return loaded{}, err
	}
	return e.untitled(loaded{state: file.State, source: path, notes: file.Notes}, nil)
}

func (e *Files) readCopy(path string) (loaded, error) {
	state, report, err := projects.Read(path, e.Doc.Store)
	return e.untitled(loaded{state: state, source: path, notes: notesOf(report)}, err)
}

func (e *Files) fromTemplate(name string, seed int64) (loaded, error) {
	state, err := exchange.FromTemplate(name, seed)
	return e.untitled(loaded{state: state}, err)
}

// notesOf leaves out those on missing files, as the feature that follows a look's files offers to find them.
func notesOf(r projects.Report) []string {
	return slices.DeleteFunc(r.Notes, func(note string) bool {
		return slices.ContainsFunc(r.Missing, func(f property.File) bool { return strings.Contains(note, strconv.Quote(f.Path)+", which") })
	})
}

func onlyReadable(err error) bool {
	return errors.Is(err, projects.ErrOpenElsewhere) || errors.Is(err, projects.ErrReadOnly)
}

// OpenFirst opens the document that the editor starts with, and offers any work a crash left.
// With no path that is a cavern, beside the start screen.
func (e *Files) OpenFirst(path string) error {
	var l loaded
	var err error
	if path == "" {
		l, err = e.fromTemplate("cavern", 1)
	} else if l, err = e.read(context.Background(), path, exchange.ReadOptions{Minecraft: e.Minecraft.paths()}); onlyReadable(err) {
		why := words.Sentence(err.Error())
		if l, err = e.readCopy(path); e.Copied == nil {
			l.notes = append([]string{why + " This is a copy of it: use Save As to keep your changes."}, l.notes...)
		} else if err == nil {
			e.Copied(why)
		}
	}
	if err != nil {
		return err
	}
	e.offerRecovery()
	e.tellOfCrash()
	e.adopt(l)
	if path == "" {
		e.showStart()
	}
	return nil
}

// load replaces the document with one that is read in the background. The user
// has already agreed to leave the old one, which stays if reading fails.
func (e *Files) load(name string, read func(context.Context, func(float64)) (loaded, error), failed func(error)) {
	e.Jobs.Start("Opening "+name, func(ctx context.Context, report func(float64)) func() {
		l, err := read(ctx, report)
		return func() {
			switch {
			case ctx.Err() != nil:
				if err == nil {
					e.Notices.Failed(l.session.Close())
				}
			case err == nil:
				e.adopt(l)
			case failed != nil:
				failed(err)
			default:
				e.Dialogs.Tell(name+" cannot be opened", words.Sentence(err.Error()))
			}
		}
	}).Modal = true
}

// adopt makes a loaded document the one being edited.
func (e *Files) adopt(l loaded) {
	e.Doc.Replace(l.session, l.state)
	if l.opened != nil {
		l.opened()
	}
	e.remember(l.session.Path())
	if l.old {
		e.Notices.Toast(kit.Warning, "Karst 1.0 saved this project, and cannot open it once you save it here. Use Save as to keep the old file too.")
	}
	if len(l.notes) > 0 {
		e.Dialogs.Tell("About “"+e.Doc.Name()+"”", l.notes...)
	}
}

// open asks about unsaved work, and opens a file.
func (e *Files) open(path string) {
	if guard.SameFile(path, e.Doc.Session.Path()) {
		e.closeStart()
		e.Notices.Toast(kit.Info, "That project is already open here.")
		return
	}
	e.leave(func() { e.openPath(path) })
}

func (e *Files) openPath(path string) {
	name, game := filepath.Base(path), e.Minecraft.paths()
	e.load(name, func(ctx context.Context, report func(float64)) (loaded, error) {
		return e.read(ctx, path, exchange.ReadOptions{Minecraft: game, Progress: report})
	}, func(err error) {
		if !onlyReadable(err) {
			e.Dialogs.Tell(name+" cannot be opened", words.Sentence(err.Error()))
			return
		}
		e.Dialogs.Ask(&shell.Dialog{Title: name + " can only be read", Message: words.Sentence(err.Error()), Answers: []shell.Answer{
			shell.Dismiss("Cancel", nil),
			shell.Primary("Open a copy", func() {
				e.load(name, func(context.Context, func(float64)) (loaded, error) { return e.readCopy(path) }, nil)
			}),
		}})
	})
}

func (e *Files) askOpen() {
	e.Dialogs.AskFile(e.question("Open", "Projects, voxel models and meshes", exchange.Worlds()), e.open)
}

func (e *Files) newWorld(template string, seed int64) {
	e.leave(func() {
		e.load("a new world", func(context.Context, func(float64)) (loaded, error) { return e.fromTemplate(template, seed) }, nil)
	})
}

// question asks for a file to read, starting in the document's folder.
func (e *Files) question(title, kind string, formats exchange.Formats) shell.FileQuestion {
	return shell.FileQuestion{Purpose: shell.OpenFile, Title: title, Suggestion: filepath.Dir(e.Doc.Beside("")), Kind: kind, Extensions: formats.Extensions()}
}

// drop opens a world, or offers to import it into one with work in it. It takes any file, as it is asked last.
func (e *Files) drop(path string) bool {
	switch format := exchange.Imports().Named(path); {
	case format != nil && format.Holds == exchange.Triangles:
		e.importFile(path)
	case format != nil && !guard.SameFile(path, e.Doc.Path()) && (e.Doc.Session.Modified() || e.Doc.Session.Path() != ""):
		e.Dialogs.Ask(&shell.Dialog{Title: filepath.Base(path), Message: "Add it to this world, or open it by itself?", Answers: []shell.Answer{
			shell.Dismiss("Cancel", nil), shell.Plain("Import", func() { e.importFile(path) }), shell.Primary("Open", func() { e.open(path) }),
		}})
	default:
		e.open(path)
	}
	return true
}
