package editor

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"karst/editor/internal/kit"
	"karst/projects"
)

// leave runs next once the document's changes are saved or given up.
func (e *Editor) leave(next func()) {
	e.tool.finish()
	e.doc.settle()
	if e.recordAll(); !e.doc.session.Modified() {
		next()
		return
	}
	e.ask(&dialog{
		title: "Save changes to “" + e.doc.name() + "”?", message: "If you don't save, they are gone for good.",
		answers: []answer{danger("Don't save", next), dismiss("Cancel", nil), primary("Save", func() { e.save(next) })},
	})
}

func (e *Editor) quit() {
	if j := e.renderJob(); j != nil && !e.blocked() {
		e.ask(&dialog{title: "Stop the render?", message: "Frames that are finished stay, but a picture that is half done is lost.",
			answers: []answer{danger("Stop and quit", func() { j.stop(); e.quit() }), dismiss("Cancel", nil)}})
		return
	}
	if !e.blocked() || !e.doc.session.Modified() {
		e.leave(func() { e.done = true })
	}
}

// save writes the project, asking for a file if it has none, and then runs next, which may be nil.
func (e *Editor) save(next func()) {
	if e.doc.session.Path() == "" {
		e.saveAs(next)
		return
	}
	e.await(e.doc.session.Save(e.stateToSave()), next)
}

func (e *Editor) saveAs(next func()) {
	e.askFile(FileQuestion{SaveFile, "Save As", e.doc.beside(projects.Extension), "Karst projects", []string{"karst"}}, func(path string) {
		// A project must never take the place of a .vox, whatever name was typed.
		if !strings.EqualFold(filepath.Ext(path), projects.Extension) {
			path += projects.Extension
		}
		e.await(e.doc.session.SaveAs(path, e.stateToSave()), next)
	})
}

func (e *Editor) stateToSave() projects.State {
	e.tool.finish()
	if thumbnail := e.scene.thumbnail(); thumbnail != nil {
		e.doc.state.Thumbnail = thumbnail
	}
	return e.doc.withUnsettledLooks(e.state(), false)
}

// await shows a save's progress and outcome. Editing goes on meanwhile, unless something waits for it.
func (e *Editor) await(saving *projects.Saving, next func()) {
	doc := e.doc
	j := e.startJob("Saving", func(_ context.Context, report func(float64)) func() {
		for waiting := true; waiting; {
			select {
			case <-saving.Done():
				waiting = false
			case <-time.After(50 * time.Millisecond):
				report(saving.Progress())
			}
		}
		return func() {
			if err := saving.Wait(); err != nil {
				e.tell("“"+doc.name()+"” was not saved", sentence(err.Error()), "Your work is still here. Try again, or use Save As to put it elsewhere.")
				return
			}
			e.remember(doc.session.Path())
			e.kit.Toast(kit.Success, "Saved "+filepath.Base(doc.session.Path())+".")
			if kept := saving.DamagedCopy(); kept != "" {
				e.tell("The damaged file was kept", "It is now "+kept+".")
			}
			if next != nil {
				next()
			}
		}
	})
	j.modal, j.mustEnd = next != nil, true
}

// remember puts a project first among the recent ones.
func (e *Editor) remember(path string) {
	if path != "" && e.dirs.State != "" {
		e.failed(projects.Recent{Dir: e.dirs.State}.Add(path))
	}
}
