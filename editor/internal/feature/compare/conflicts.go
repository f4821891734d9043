package compare

import (
	"context"
	"slices"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/merge"
	"karst/viewport"
	"karst/world"
)

// conflictsIn counts those of every variant.
func conflictsIn(d *scene.Document) int { return len(merge.Outstanding(d)) }

func (e *Compare) chosenConflict() *scene.Conflict {
	if e.chosen.conflict == 0 {
		return nil
	}
	return e.Doc.Current().Conflicts.Get(e.chosen.conflict)
}

// leaveConflict reports whether one was chosen.
func (e *Compare) leaveConflict() bool {
	if e.chosen.conflict == 0 {
		return false
	}
	e.chosen = item{}
	e.conflict.end()
	e.setShow(tinted)
	return true
}

func (e *Compare) conflictStatus() []shell.Status {
	n := conflictsIn(e.Doc.Current())
	if n == 0 {
		return nil
	}
	return []shell.Status{{Text: words.Counted(n, "conflict"), Colour: kit.ColorDanger,
		Help: "A merge has left them, and the project keeps both sides until you choose. The Compare panel lists them."}}
}

// tellOfConflicts is for a project that has just been opened.
func (e *Compare) tellOfConflicts() {
	if n := conflictsIn(e.Doc.Current()); n > 0 {
		e.Dialogs.Ask(&shell.Dialog{
			Title: "“" + e.Doc.Name() + "” has " + words.Counted(n, "conflict"), Width: 460,
			Message: "A merge found that both sides had changed the same voxels or properties. Yours show for now, and theirs are kept until you choose.",
			Answers: []shell.Answer{shell.Dismiss("Later", nil), shell.Primary("Show me", e.showConflicts)},
		})
	}
}

// showConflicts goes to the first of the current variant, if that has any.
func (e *Compare) showConflicts() {
	if e.Panels.Reveal(panelTitle); len(e.Doc.Current().Conflicts) > 0 {
		e.Stage.UseTool(e.Stage.QuietTool) // an eraser's red cursor would pass for a difference
		e.choose(0)
	}
}

// goToVariant switches to one that has conflicts.
func (e *Compare) goToVariant(v scene.Variant) {
	e.Features.Finish()
	e.Doc.Commit("Switch to "+v.Name, e.Doc.Current().SwitchVariant(v.ID))
	e.Features.Jump(e.Doc.History.At())
	e.showConflicts()
}

// visitConflict looks at where its sides differ, from air that both have if there is some.
func (e *Compare) visitConflict(c *scene.Conflict, buried string) {
	if c.Box.Empty() {
		return
	}
	d := e.Doc.Current()
	e.visitor.Visit(e.Env, func(ctx context.Context) (viewport.Landmark, *world.World) {
		a, err := question{of: d, conflict: c.ID}.answer(ctx, answer{}, nil)
		if err != nil {
			return viewport.LandmarkOf(c.Box), nil
		} else if o, exists := d.Objects.Lookup(c.Object); exists && c.About != scene.AboutVoxels {
			return landmarkOfObject(a.difference, o), a.theirs.World
		}
		return landmarkOf(a.difference, c.Box), a.theirs.World
	}, buried)
}

var resolving = [...]string{merge.Mine: "Keep mine", merge.Theirs: "Take theirs", merge.AsItIs: "Leave as it is"}

// resolve settles the chosen conflict, and goes on to the next.
func (e *Compare) resolve(s merge.Side) {
	c := e.chosenConflict()
	index := slices.Index(e.Doc.Current().Conflicts, c)
	e.settle(resolving[s]+": "+c.Title, s, []scene.ID{c.ID}, func(left int) {
		e.choose(min(index, left-1))
	})
}

func (e *Compare) resolveAll(s merge.Side) {
	e.settle(resolving[s]+": "+words.Counted(conflictsIn(e.Doc.Current()), "conflict"), s, nil, func(int) {})
}

// settle makes one step. next is told how many of the variant's conflicts are left, if any are.
func (e *Compare) settle(label string, s merge.Side, ids []scene.ID, next func(left int)) {
	e.Features.Finish()
	d := e.Doc.Current()
	feature.Perform(e.Env, label, func(ctx context.Context, _ func(float64)) (*scene.Document, error) {
		return merge.Resolve(ctx, d, s, ids...)
	}, func(settled *scene.Document) {
		e.Doc.Commit(label, settled)
		e.Features.Jump(e.Doc.History.At()) // tools let go of what they held
		e.leaveConflict()
		if left := len(settled.Conflicts); left > 0 {
			next(left)
		} else if conflictsIn(settled) == 0 {
			e.Notices.Toast(kit.Success, "No conflicts are left. Save to keep the result.")
		}
	})
}
