package gameplay

import (
	"context"
	"image/color"
	"slices"
	"time"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/scene/classes"
	"karst/tools/problems"
	"karst/world"
)

const (
	problemsTitle = shell.ProblemsPanel
	// checkDelay lets a run of strokes cost one check.
	checkDelay = 400 * time.Millisecond
)

// A question is all that the checks depend on.
type question struct {
	world    *world.World
	objects  scene.Objects
	classes  *classes.Set
	playtest scene.Playtest
}

// A problemList is the panel's. What was last found stays on show until the next check has ended.
type problemList struct {
	on      bool
	checker *problems.Checker
	asked   question
	job     *shell.Job
	report  problems.Report
	whole   bool // the slow checks have ended at least once
	failure error

	chosen    problems.Problem
	revealing bool // the list is to scroll to its fixes
}

func same(a, b problems.Problem) bool {
	return a.Check == b.Check && a.Object == b.Object && (a.Object != 0 && a.Text == b.Text || a.Object == 0 && a.At == b.At)
}

func (l *problemList) end() {
	l.job.Stop()
	*l = problemList{checker: &problems.Checker{Store: l.checker.Store}}
}

// toggleProblems brings the panel to the front if it is covered, and else opens or closes it.
func (e *gameplay) toggleProblems() {
	if e.problems.on && e.Panels.InFront(problemsTitle) {
		e.problems.end()
		return
	}
	e.problems.on = true
	e.Panels.Reveal(problemsTitle)
}

func (e *gameplay) question() question {
	d := e.Doc.Current()
	return question{d.World, d.Objects, d.Classes, d.Playtest}
}

func (e *gameplay) checkDue() bool { return e.problems.on && e.problems.asked != e.question() }

// refreshProblems starts the checks, in place of any under way, if the level has changed. The quick ones are shown first.
func (e *gameplay) refreshProblems() {
	if !e.checkDue() {
		return
	}
	l, d, checker, delay := &e.problems, e.Doc.Current(), e.problems.checker, checkDelay
	if !l.whole {
		delay = 0
	}
	l.job.Stop()
	l.asked = e.question()
	e.startCheck(func(ctx context.Context, _ func(float64)) (*problems.Report, error) { return problems.Quick(ctx, d) }, func(quick *problems.Report) {
		l.report = l.report.With(quick)
		e.startCheck(func(ctx context.Context, progress func(float64)) (*problems.Report, error) {
			shell.Pause(ctx, delay)
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			return checker.Check(ctx, d, progress)
		}, func(all *problems.Report) { l.report, l.whole = *all, true })
	})
}

func (e *gameplay) startCheck(check func(context.Context, func(float64)) (*problems.Report, error), then func(*problems.Report)) {
	l := &e.problems
	var job *shell.Job
	job = e.Jobs.Start("Checking the level", func(ctx context.Context, progress func(float64)) func() {
		report, err := check(ctx, progress)
		return func() {
			switch {
			case l.job != job:
			case job.Stopped || ctx.Err() != nil:
				l.end()
			default:
				if l.job, l.failure = nil, err; err == nil {
					then(report)
				}
			}
		}
	})
	l.job = job
}

// fix makes one step of it.
func (e *gameplay) fix(p problems.Problem, f problems.Fix) {
	label := f.Title
	if o := e.Doc.Shown().Objects.Get(p.Object); o != nil {
		label = o.Name + ": " + label
	}
	e.objects.Commit(label, func(ctx context.Context, d *scene.Document, _ func(float64)) (*scene.Document, error) {
		return f.Do(ctx, d)
	}, func() {
		l := &e.problems
		l.report.Problems = slices.DeleteFunc(slices.Clone(l.report.Problems), func(other problems.Problem) bool { return same(p, other) })
	})
}

func (e *gameplay) problemStatus() []shell.Status {
	errors, warnings := e.problems.report.Count()
	if errors+warnings == 0 || e.Panels.InFront(problemsTitle) {
		return nil
	}
	return []shell.Status{{Text: words.Counted(errors+warnings, "problem"), Colour: map[bool]color.NRGBA{true: kit.ColorDanger, false: kit.ColorAccent}[errors > 0],
		Help: e.Actions.Key("play.problems") + " lists them."}}
}
