package water

import (
	"context"
	"slices"
	"strings"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/scene"
)

// A follower brings the water of the current step up to date in the background, and then amends that step. A step
// that is left before then is taken up again if undo comes back to it.
type follower struct {
	settled *scene.Document // the last that needs no more work
	stale   *scene.Document // the last whose work was cancelled, or failed

	job     *shell.Job
	of      *scene.Document // that the job works on, or that found is for
	found   *scene.Document // it waits for the user's hand to be off the document
	waiting []*shell.Action
}

// sameGround reports whether two documents have the same water.
func sameGround(a, b *scene.Document) bool {
	return a != nil && a.World == b.World && a.Objects == b.Objects
}

func (e *water) step() *scene.Document { return e.Doc.History.Document() }

// behind reports that the water has yet to follow the current step.
func (e *water) behind() bool { return !sameGround(e.settled, e.step()) && e.step().HasWater() }

func (e *water) givenUp() bool { return sameGround(e.stale, e.step()) }

func (e *water) follow() {
	if d := e.step(); !sameGround(e.of, d) {
		e.job.Stop()
		e.job, e.of, e.found = nil, nil, nil
	}
	if e.behind() && e.of == nil {
		e.start()
	}
	if e.found != nil && e.Calm() {
		e.amend()
	}
	if !e.behind() {
		waiting := e.waiting
		e.waiting = nil
		for _, a := range waiting {
			e.Actions.Do(a.ID)
		}
	}
}

func (e *water) start() {
	from, store := e.step(), e.Doc.Store
	e.of = from
	var job *shell.Job
	job = e.Jobs.Attempt("Finding the water's way", shell.DragPatience, func(ctx context.Context, report func(float64)) func() {
		next, err := from.WithWater(ctx, store, report)
		return func() {
			if e.job != job || e.of != from { // another step has come
				return
			}
			switch e.job = nil; {
			case ctx.Err() != nil || e.Notices.Failed(err):
				e.of, e.settled, e.stale = nil, from, from
			case next == from:
				e.of, e.settled = nil, from
			default:
				e.found = next
			}
		}
	})
	e.job = job
}

func (e *water) amend() {
	was := e.step()
	e.Features.Amend(e.found.World)
	e.settled, e.of, e.found = e.step(), nil, nil
	// Only a new reason is worth a notice, and not each move of the place where it ends.
	for _, k := range []*scene.Kind{scene.Spring, scene.River} {
		for o := range was.Objects.OfKind(k) {
			before, _ := was.WaterOf(o.ID)
			if now, _ := e.settled.WaterOf(o.ID); now.Short && !before.Short {
				e.Notices.Toast(kit.Warning, o.Name+": "+now.Text)
				return
			}
		}
	}
}

// needsWater lists the commands that take the document out of the editor.
var needsWater = []string{"file.save", "file.save-as", "file.export", "file.export-again", "file.render", "layer.bake"}

// holdBack puts such a command off until the water has followed.
func (e *water) holdBack(a *shell.Action) bool {
	if !slices.Contains(needsWater, a.ID) || !e.behind() || e.Features.HoldsProposal() {
		return false
	}
	if !slices.Contains(e.waiting, a) {
		e.waiting = append(e.waiting, a)
		e.Notices.Toast(kit.Info, "“"+strings.TrimSuffix(a.Title, "…")+"” waits for the water.")
	}
	return true
}
