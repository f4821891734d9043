package files

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/projects"
)

// leave runs next once the document's changes are saved or given up.
func (e *Files) leave(next func()) {
	if !e.unsaved() && !e.lookout.found.lost() {
		next()
		return
	}
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Save changes to “" + e.Doc.Name() + "”?", Message: "If you don't save, they are gone for good.",
		Answers: []shell.Answer{shell.Danger("Don't save", next), shell.Dismiss("Cancel", nil), shell.Primary("Save", func() { e.save(next) })},
	})
}

// quit asks first about each job that would lose something. It leaves alone a question that is waiting, unless nothing can be lost.
func (e *Files) quit() {
	jobs := e.Jobs.All()
	losing := slices.IndexFunc(jobs, func(j *shell.Job) bool { return j.Loss != "" && !j.Stopped })
	switch {
	case e.Dialogs.Blocked() && (losing >= 0 || e.Doc.Session.Modified()):
	case losing >= 0:
		j := jobs[losing]
		e.Dialogs.Ask(&shell.Dialog{Title: "Stop " + strings.ToLower(j.Label) + "?", Message: j.Loss, Answers: []shell.Answer{
			shell.Danger("Stop and quit", func() {
				j.Stop()
				e.quit()
			}),
			shell.Dismiss("Cancel", nil),
		}})
	default:
		e.leave(func() { e.Doc.Quit = true })
	}
}

// save writes the project, asking for a file if it has none, and then runs next, which may be nil.
func (e *Files) save(next func()) {
	if e.Doc.Session.Path() == "" {
		e.saveAs(next)
		return
	}
	e.await(e.Doc.Session.Save(e.stateToSave()), next)
}

func (e *Files) saveAs(next func()) {
	e.askProjectFile("Save As", "", func(path string) { e.await(e.Doc.Session.SaveAs(path, e.stateToSave()), next) })
}

// askProjectFile asks where to write a project, and suggests the document's name with a suffix.
func (e *Files) askProjectFile(title, suffix string, chosen func(path string)) {
	e.Dialogs.AskFile(projectQuestion(shell.SaveFile, title, e.Doc.Beside(suffix+projects.Extension)), func(path string) {
		if strings.EqualFold(filepath.Ext(path), projects.Extension) {
			chosen(path) // the system's dialog has asked about replacing it
			return
		}
		// A project must never take the place of a .vox, whatever name was typed.
		path += projects.Extension
		guard.Write(e.Env, path, func() { chosen(path) })
	})
}

func projectQuestion(purpose shell.FilePurpose, title, suggestion string) shell.FileQuestion {
	return shell.FileQuestion{Purpose: purpose, Title: title, Suggestion: suggestion, Kind: "Karst projects", Extensions: []string{projects.Extension[1:]}}
}

// share saves a copy for others, once the user has seen what it loses.
func (e *Files) share() {
	choose := func() { e.askProjectFile("Save a copy to share", "-shared", e.writeShared) }
	losses := projects.ShareLosses(e.Doc.State())
	if len(losses) == 0 {
		choose()
		return
	}
	const most = 8
	if len(losses) > most {
		losses = append(losses[:most], "And "+words.Counted(len(losses)-most, "more file")+".")
	}
	e.Dialogs.Ask(&shell.Dialog{
		Title: "The copy will lack a file", Width: 480,
		Message: strings.Join(losses, "\n"),
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Save a copy…", choose)},
	})
}

func (e *Files) writeShared(path string) {
	name := filepath.Base(path)
	if guard.SameFile(path, e.Doc.Path()) {
		e.Dialogs.Tell("The copy was not saved", "“"+name+"” is the project that is open. Choose another name for the copy.")
		return
	}
	e.Features.Finish()
	state := e.Doc.State()
	e.Jobs.Start("Saving a copy", func(ctx context.Context, _ func(float64)) func() {
		_, err := projects.Share(ctx, path, state, e.Doc.Store)
		return func() {
			switch {
			case err == nil:
				e.Notices.Toast(kit.Success, "Saved "+name+", with no history and no paths.")
			case ctx.Err() == nil:
				e.Dialogs.Tell("The copy was not saved", words.Sentence(err.Error()))
			}
		}
	}).Outlasts = true
}

func (e *Files) stateToSave() projects.State {
	e.Features.Finish()
	if thumbnail := e.Stage.Picture.Thumbnail(); thumbnail != nil {
		e.Doc.Thumbnail = thumbnail
	}
	return e.Doc.State()
}

// await shows a save's progress and outcome. Editing goes on meanwhile, unless something waits for it.
func (e *Files) await(saving *projects.Saving, next func()) {
	session := e.Doc.Session
	j := e.Jobs.Start("Saving", func(_ context.Context, report func(float64)) func() {
		for waiting := true; waiting; {
			select {
			case <-saving.Done():
				waiting = false
			case <-time.After(50 * time.Millisecond):
				report(saving.Progress())
			}
		}
		return func() {
			if err := saving.Wait(); errors.Is(err, projects.ErrChanged) && e.Doc.Session == session {
				e.askOverwrite(next)
				return
			} else if err != nil {
				e.Dialogs.Tell("“"+session.Name()+"” was not saved", words.Sentence(err.Error()), "Your work is still here. Try again, or use Save As to put it elsewhere.")
				return
			}
			e.lastSave = saving
			e.lookout.lookAgain()
			e.remember(session.Path())
			e.Notices.Toast(kit.Success, "Saved "+filepath.Base(session.Path())+".")
			if kept := saving.DamagedCopy(); kept != "" {
				e.Dialogs.Tell("The damaged file was kept", "It is now "+kept+".")
			}
			if e.Saved != nil && e.Doc.Session == session {
				e.Saved()
			}
			if next != nil {
				next()
			}
		}
	})
	j.Modal, j.MustEnd = next != nil, true
}

// remember puts a project first among the recent ones.
func (e *Files) remember(path string) {
	if path != "" && e.Dirs.State != "" {
		e.Notices.Failed(projects.Recent{Dir: e.Dirs.State}.Add(path))
	}
}
