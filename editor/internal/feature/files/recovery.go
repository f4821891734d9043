package files

import (
	"context"
	"fmt"
	"path/filepath"

	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/internal/crash"
	"karst/projects"
)

func (e *Files) recoverable() []projects.Recovery {
	if e.recoveryDir() == "" {
		return nil
	}
	all, err := projects.Recoverable(e.recoveryDir())
	e.Notices.Failed(err)
	return all
}

// offerRecovery asks about the newest work that a crash left. The start screen lists the rest.
func (e *Files) offerRecovery() {
	if all := e.recoverable(); len(all) > 0 {
		e.askRecovery(all[0])
	}
}

func (e *Files) askRecovery(r projects.Recovery) {
	d := &shell.Dialog{
		Title:   "Recover unsaved work?",
		Message: fmt.Sprintf("Karst stopped before “%s” was saved. Every stroke is kept; the last was %s.", r.Name, words.Ago(r.Time)),
		Width:   440, Lasting: true,
		Answers: []shell.Answer{
			shell.Danger("Discard it", func() {
				if !e.Notices.Failed(r.Discard()) {
					e.refreshStart()
					e.offerRecovery()
				}
			}),
			shell.Dismiss("Later", func() { e.Notices.Toast(kit.Info, "It stays on the start screen, under File > New.") }),
		},
	}
	switch {
	case r.Err != nil:
		d.Title, d.Message = "Unsaved work cannot be recovered", words.Sentence(r.Err.Error())
	case r.Missing:
		d.Message += "\n\nIts project is no longer at " + r.Project + ". Find it, or recover the changes without it."
		d.Answers = append(d.Answers, shell.Plain("Without it", func() { e.recoverWork(r) }), shell.Primary("Find it…", func() {
			e.Dialogs.AskFile(projectQuestion(shell.OpenFile, "Find the project", ""), func(path string) {
				r.Project = path
				e.recoverWork(r)
			})
		}))
	default:
		d.Answers = append(d.Answers, shell.Primary("Recover", func() { e.recoverWork(r) }))
	}
	e.Dialogs.Ask(d)
}

func (e *Files) recoverWork(r projects.Recovery) {
	e.leave(func() {
		if guard.SameFile(r.Project, e.Doc.Session.Path()) {
			// The work can only be the project's own again once this editor has let go of it.
			blank, err := e.fromTemplate("empty", 1)
			if e.Notices.Failed(err) {
				return
			}
			e.adopt(blank)
		}
		e.load(r.Name, func(context.Context, func(float64)) (loaded, error) {
			e.Doc.AwaitReleased()
			session, state, report, err := projects.Recover(r, e.Doc.Store)
			return loaded{session: session, state: state, notes: notesOf(report)}, err
		}, nil)
	})
}

// journalStatus warns while a crash would lose work.
func (e *Files) journalStatus() []shell.Status {
	err := e.Doc.Session.JournalError()
	if err == nil {
		return nil
	}
	return []shell.Status{{Text: "Strokes are not being kept for recovery", Help: words.Sentence(err.Error()) + " Karst tries again every second.", Colour: kit.ColorDanger}}
}

// tellOfCrash says where the report is, if the last run left one. Started from a desktop, it had no terminal to say so on.
func (e *Files) tellOfCrash() {
	if e.Dirs.State == "" {
		return
	}
	if path := crash.Untold(filepath.Join(e.Dirs.State, crash.Folder)); path != "" {
		e.Dialogs.Ask(&shell.Dialog{
			Title: "Karst stopped on an internal error", Width: 480, Lasting: true,
			Message: "It wrote a report, which helps to mend the fault. The report holds no voxels, and is not sent anywhere.\n\n" + path,
			Answers: []shell.Answer{shell.Plain("Copy the path", func() {
				e.Host.SetClipboard(path)
				e.Notices.Toast(kit.Info, "The report's path is on the clipboard.")
			}), shell.Acknowledge()},
		})
	}
}
