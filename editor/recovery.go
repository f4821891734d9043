package editor

import (
	"context"
	"fmt"

	"karst/editor/internal/kit"
	"karst/projects"
)

func (e *Editor) recoverable() []projects.Recovery {
	if e.recoveryDir() == "" {
		return nil
	}
	all, err := projects.Recoverable(e.recoveryDir())
	e.failed(err)
	return all
}

// offerRecovery asks about the newest work that a crash left. The start screen lists the rest.
func (e *Editor) offerRecovery() {
	if all := e.recoverable(); len(all) > 0 {
		e.askRecovery(all[0])
	}
}

func (e *Editor) askRecovery(r projects.Recovery) {
	d := &dialog{
		title:   "Recover unsaved work?",
		message: fmt.Sprintf("Karst stopped before “%s” was saved. Every stroke is kept; the last was %s.", r.Name, ago(r.Time)),
		width:   440,
		answers: []answer{
			danger("Discard it", func() {
				if !e.failed(r.Discard()) {
					e.start.refresh(e)
					e.offerRecovery()
				}
			}),
			dismiss("Later", func() { e.kit.Toast(kit.Info, "It stays on the start screen, under File > New.") }),
		},
	}
	switch {
	case r.Err != nil:
		d.title, d.message = "Unsaved work cannot be recovered", sentence(r.Err.Error())
	case r.Missing:
		d.message += "\n\nIts project is no longer at " + r.Project + ". Find it, or recover the changes without it."
		d.answers = append(d.answers, plain("Without it", func() { e.recoverWork(r) }), primary("Find it…", func() {
			e.askFile(FileQuestion{OpenFile, "Find the project", "", "Karst projects", []string{"karst"}}, func(path string) {
				r.Project = path
				e.recoverWork(r)
			})
		}))
	default:
		d.answers = append(d.answers, primary("Recover", func() { e.recoverWork(r) }))
	}
	e.ask(d)
}

func (e *Editor) recoverWork(r projects.Recovery) {
	e.leave(func() {
		if sameFile(r.Project, e.doc.session.Path()) {
			// The work can only be the project's own again once this editor has let go of it.
			blank, err := e.fromTemplate("empty", 1)
			if e.failed(err) {
				return
			}
			e.adopt(blank)
		}
		e.load(r.Name, func(context.Context, func(float64)) (loaded, error) {
			e.closing.Wait()
			session, state, report, err := projects.Recover(r, e.store)
			return loaded{session: session, state: state, notes: report.Notes}, err
		}, nil)
	})
}
