package editor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"karst/editor/internal/kit"
	"karst/exchange"
	"karst/internal/crash"
	"karst/internal/heap"
	"karst/internal/memo"
	"karst/projects"
	"karst/tools/selection"
	"karst/world"
)

// A loaded is a document that has been read and is not yet shown.
type loaded struct {
	session *projects.Session
	state   projects.State
	source  string
	notes   []string
	frames  int // of a .vox
}

func (e *Editor) recoveryDir() string {
	if e.dirs.State == "" {
		return ""
	}
	return filepath.Join(e.dirs.State, "recovery")
}

// untitled begins a session for a state that has no project of its own.
func (e *Editor) untitled(l loaded, err error) (loaded, error) {
	if err == nil {
		l.session, err = projects.Begin(e.recoveryDir(), l.source, l.state, e.store)
	}
	return l, err
}

// read loads a world. It may run on any goroutine.
func (e *Editor) read(ctx context.Context, path string, o exchange.ReadOptions) (loaded, error) {
	format, err := exchange.WorldFormat(path)
	if err != nil {
		return loaded{}, err
	}
	if format.Holds == exchange.Project {
		e.closing.Wait() // it may be the project that was just let go of
		session, state, report, err := projects.Open(e.recoveryDir(), path, e.store)
		return loaded{session: session, state: state, notes: report.Notes}, err
	}
	file, err := format.Read(ctx, path, o)
	if err != nil {
		return loaded{}, err
	}
	return e.untitled(loaded{state: file.State, source: path, notes: file.Notes, frames: file.Scene.Frames}, nil)
}

func (e *Editor) readCopy(path string) (loaded, error) {
	state, report, err := projects.Read(path, e.store)
	return e.untitled(loaded{state: state, source: path, notes: report.Notes}, err)
}

func (e *Editor) fromTemplate(name string, seed int64) (loaded, error) {
	state, err := exchange.FromTemplate(name, seed)
	return e.untitled(loaded{state: state}, err)
}

func onlyReadable(err error) bool {
	return errors.Is(err, projects.ErrOpenElsewhere) || errors.Is(err, projects.ErrReadOnly)
}

// openFirst opens the document that the editor starts with, and offers any work a crash left.
func (e *Editor) openFirst(path string) error {
	var l loaded
	var err error
	if path == "" {
		l, err = e.fromTemplate("cavern", 1)
	} else if l, err = e.read(context.Background(), path, exchange.ReadOptions{}); onlyReadable(err) {
		why := sentence(err.Error()) + " This is a copy of it: use Save As to keep your changes."
		l, err = e.readCopy(path)
		l.notes = append([]string{why}, l.notes...)
	}
	if err != nil {
		return err
	}
	e.offerRecovery()
	e.tellOfCrash()
	e.adopt(l)
	if path == "" {
		e.start.open(e, false)
	}
	return nil
}

// load replaces the document with one that is read in the background. The user
// has already agreed to leave the old one, which stays if reading fails.
func (e *Editor) load(name string, read func(context.Context, func(float64)) (loaded, error), failed func(error)) {
	e.startJob("Opening "+name, func(ctx context.Context, report func(float64)) func() {
		l, err := read(ctx, report)
		return func() {
			switch {
			case ctx.Err() != nil:
				if err == nil {
					e.failed(l.session.Close())
				}
			case err == nil:
				e.adopt(l)
			case failed != nil:
				failed(err)
			default:
				e.tell(name+" cannot be opened", sentence(err.Error()))
			}
		}
	}).modal = true
}

// adopt makes a loaded document the one being edited.
func (e *Editor) adopt(l loaded) {
	old := e.doc
	if old != nil {
		e.tool.cancel()
	}
	e.doc = newDocument(l.session, l.state)
	crash.SetRescue(l.session.Flush)
	e.selection, e.selecting = selection.Set{}, selectionAids{}
	e.closePlay()
	e.closeBudget()
	e.looks.forgetDocument()
	e.rendering, e.shots.due = renderState{}, false
	e.layers, e.playing, e.export, e.toolbox = layerState{}, playState{}, exportState{}, newToolbox(e)
	e.tool = e.toolbox.brush
	e.resetBrush()
	if l.source != "" {
		e.takeUpOwnMaterial()
	}
	e.aids = aids{ruler: &rulerTool{e: e}}
	e.start.close()
	e.scene.reset(l.state.View)
	e.store.Forget()
	memo.Forget()
	if old != nil {
		session := old.session
		crash.GoIn(&e.closing, func() {
			_ = session.Discard() // a journal that cannot be removed is offered at the next start, which loses nothing
			heap.Trim()
		})
	}
	e.shelf.relinkDue = true
	e.remember(l.session.Path())
	if len(l.notes) > 0 {
		e.tell("About “"+e.doc.name()+"”", l.notes...)
	}
	if l.frames > 1 {
		e.askFrame(l.source, l.frames, func(frame int) {
			if frame > 0 {
				e.openPath(l.source, frame)
			}
		})
	}
}

func (e *Editor) askFrame(path string, frames int, chosen func(frame int)) {
	frame := 0
	e.ask(&dialog{
		title: "Which frame?", message: fmt.Sprintf("%s is an animation of %d frames, counted from 0.", filepath.Base(path), frames),
		body:    func() { kit.IntSliderRow("Frame", &frame, kit.Range{Max: float32(frames - 1)}) },
		answers: []answer{dismiss("First frame", func() { chosen(0) }), primary("Use this frame", func() { chosen(frame) })},
	})
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// open asks about unsaved work, and opens a file.
func (e *Editor) open(path string) {
	if sameFile(path, e.doc.session.Path()) {
		e.start.close()
		e.kit.Toast(kit.Info, "That project is already open here.")
		return
	}
	e.leave(func() { e.openPath(path, 0) })
}

// openPath opens a file. A frame above 0 has been chosen already, and is not asked for again.
func (e *Editor) openPath(path string, frame int) {
	name := filepath.Base(path)
	e.load(name, func(ctx context.Context, report func(float64)) (loaded, error) {
		l, err := e.read(ctx, path, exchange.ReadOptions{Frame: frame, Progress: report})
		if frame > 0 {
			l.frames, l.notes = 0, nil
		}
		return l, err
	}, func(err error) {
		if !onlyReadable(err) {
			e.tell(name+" cannot be opened", sentence(err.Error()))
			return
		}
		e.ask(&dialog{title: name + " can only be read", message: sentence(err.Error()), answers: []answer{
			dismiss("Cancel", nil),
			primary("Open a copy", func() {
				e.load(name, func(context.Context, func(float64)) (loaded, error) { return e.readCopy(path) }, nil)
			}),
		}})
	})
}

func (e *Editor) askOpen() {
	e.askFile(FileQuestion{OpenFile, "Open", filepath.Dir(e.doc.beside("")), "Projects and voxel models", exchange.Worlds().Extensions()}, e.open)
}

func (e *Editor) newWorld(template string, seed int64) {
	e.leave(func() {
		e.load("a new world", func(context.Context, func(float64)) (loaded, error) { return e.fromTemplate(template, seed) }, nil)
	})
}

func (e *Editor) askImport() {
	e.askFile(FileQuestion{OpenFile, "Import", filepath.Dir(e.doc.beside("")), "Voxel models and meshes", exchange.Imports().Extensions()}, e.importFile)
}

// importVoxels adds a file's layers to the world, where the file has them. A frame below 0 is asked for if need be.
func (e *Editor) importVoxels(format *exchange.Format, path string, frame int) {
	name, into := filepath.Base(path), e.doc.world()
	e.startJob("Importing "+name, func(ctx context.Context, report func(float64)) func() {
		file, err := format.Read(ctx, path, exchange.ReadOptions{Frame: max(frame, 0), Progress: report})
		var merged *world.World
		if err == nil {
			merged, err = file.Scene.MergeIntoContext(ctx, into, exchange.Stem(path), world.Pos{})
		}
		return func() {
			switch {
			case ctx.Err() != nil:
			case err != nil:
				e.tell(name+" cannot be imported", sentence(err.Error()))
			case frame < 0 && file.Scene.Frames > 1:
				e.askFrame(path, file.Scene.Frames, func(frame int) { e.importVoxels(format, path, frame) })
			default:
				e.doc.commit("Import "+exchange.Stem(path), merged)
				e.frameBox(file.Scene.World.Region())
				e.kit.Toast(kit.Success, "Imported "+name+".")
				if len(file.Notes) > 0 {
					e.tell("About "+name, file.Notes...)
				}
			}
		}
	}).modal = true
}
