package feature

import (
	"context"

	"karst/editor/internal/document"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
)

// Env is what a feature works with. Its fields stay the same for as long as the editor is open.
type Env struct {
	Doc       *document.Open
	Selection *document.Selection
	Stage     *stage.Stage

	Jobs     *shell.Jobs
	Notices  *shell.Notices
	Dialogs  *shell.Dialogs
	Actions  *shell.Actions
	Panels   *shell.Panels
	Features All

	Prefs *shell.Preferences
	Host  shell.Host
	Dirs  shell.Dirs
}

// Calm reports that nothing is being edited, so that a change from the background can become a step.
func (e Env) Calm() bool {
	return !e.Doc.Proposing() && !e.Doc.Unfinished && !e.Stage.Pointer.Using && !e.Features.HoldsProposal() && e.Jobs.Modal() == nil
}

// Perform does work that editing must wait for, and then passes on its result, unless it fails or is cancelled.
func Perform[T any](e Env, label string, work func(context.Context, func(float64)) (T, error), then func(T)) {
	from := *e.Doc.Shown()
	j := e.Jobs.Attempt(label, shell.ClickPatience, func(ctx context.Context, report func(float64)) func() {
		result, err := work(ctx, report)
		return func() {
			switch {
			case ctx.Err() != nil || e.Notices.Failed(err):
			case !e.Doc.Shown().Same(&from):
				e.Notices.Toast(kit.Warning, label+" was given up, as the world changed meanwhile.")
			default:
				then(result)
			}
		}
	})
	switch {
	case j == nil:
	case e.Jobs.Patient:
		e.Jobs.Await(j, nil)
	default:
		j.Modal = true
	}
}

// Task returns work for a job, whose result is passed on unless it fails, is cancelled or comes after another document was opened.
func Task[T any](e Env, work func(context.Context) (T, error), then func(T)) shell.Task {
	opened := e.Doc.Opened
	return func(ctx context.Context, _ func(float64)) func() {
		result, err := work(ctx)
		return func() {
			if ctx.Err() == nil && e.Doc.Opened == opened && !e.Notices.Failed(err) {
				then(result)
			}
		}
	}
}
