package editor

import (
	"context"
	"os"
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
	e.askProjectFile("Save As", "", func(path string) { e.await(e.doc.session.SaveAs(path, e.stateToSave()), next) })
}

// askProjectFile asks where to write a project, and suggests the document's name with a suffix.
func (e *Editor) askProjectFile(title, suffix string, chosen func(path string)) {
	e.askFile(FileQuestion{SaveFile, title, e.doc.beside(suffix + projects.Extension), "Karst projects", []string{"karst"}}, func(path string) {
		if strings.EqualFold(filepath.Ext(path), projects.Extension) {
			chosen(path)
			return
		}
		// A project must never take the place of a .vox, whatever name was typed. The system's dialog has not asked about the new name.
		path += projects.Extension
		if _, err := os.Lstat(path); err != nil {
			chosen(path)
			return
		}
		e.ask(&dialog{title: "Replace “" + filepath.Base(path) + "”?", message: "A file of that name is already there.",
			answers: []answer{danger("Replace", func() { chosen(path) }), dismiss("Cancel", nil)}})
	})
}

// share saves a copy for others, once the user has seen what it loses.
func (e *Editor) share() {
	choose := func() { e.askProjectFile("Save a copy to share", "-shared", e.writeShared) }
	losses := projects.ShareLosses(e.doc.state)
	if len(losses) == 0 {
		choose()
		return
	}
	const most = 8
	if len(losses) > most {
		losses = append(losses[:most], "And "+counted(len(losses)-most, "more file")+".")
	}
	e.ask(&dialog{
		title: "The copy will look different", width: 480,
		message: "A project does not carry the files that its looks use.\n\n" + strings.Join(losses, "\n"),
		answers: []answer{dismiss("Cancel", nil), primary("Save a copy…", choose)},
	})
}

func (e *Editor) writeShared(path string) {
	name := filepath.Base(path)
	if sameFile(path, e.doc.path()) {
		e.tell("The copy was not saved", "“"+name+"” is the project that is open. Choose another name for the copy.")
		return
	}
	state := e.state()
	e.startJob("Saving a copy", func(ctx context.Context, _ func(float64)) func() {
		_, err := projects.Share(ctx, path, state, e.store)
		return func() {
			switch {
			case err == nil:
				e.kit.Toast(kit.Success, "Saved "+name+", with no history and no paths.")
			case ctx.Err() == nil:
				e.tell("The copy was not saved", sentence(err.Error()))
			}
		}
	}).outlasts = true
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
