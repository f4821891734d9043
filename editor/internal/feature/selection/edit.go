package selection

import (
	"context"
	"errors"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/tools/selection"
	"karst/world"
)

// A selectionTarget is what an edit of the selection works on. It can be used off the UI thread.
type selectionTarget struct {
	view     world.View
	layer    world.LayerID
	set      selection.Set
	material world.MaterialID
}

func (e *selector) selectionTarget() (selectionTarget, bool) {
	w, index, ok := e.StrokeLayer()
	if !ok {
		return selectionTarget{}, false
	}
	return selectionTarget{e.Doc.ViewOf(w), w.Layers[index].ID, e.Selection.Voxels, e.Selection.Material}, true
}

// editSelection makes one step of an edit, which is given its name.
func (e *selector) editSelection(label string, edit func(context.Context, selectionTarget, selection.Progress) (*world.World, error)) {
	t, ok := e.selectionTarget()
	if !ok {
		return
	}
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (*world.World, error) {
		return edit(ctx, t, report)
	}, func(w *world.World) {
		if w == t.view.World {
			e.Notices.Toast(kit.Info, "That changes nothing.")
			return
		}
		e.Doc.CommitWorld(label, w)
	})
}

func (e *selector) deleteSelection() {
	e.editSelection("Erase selection", func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Delete(ctx, t.view, t.layer, t.set, p)
	})
}

func (e *selector) fillSelection() {
	e.editSelection("Fill selection", func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Fill(ctx, t.view, t.layer, t.set, t.material, p)
	})
}

func (e *selector) paintSelection() {
	e.editSelection("Paint selection", func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		rock, err := selection.Solid(ctx, t.view, t.set, p)
		if err != nil {
			return nil, err
		}
		if rock.Empty() {
			return nil, errors.New("only air is selected, so there is nothing to paint")
		}
		return selection.Fill(ctx, t.view, t.layer, rock, t.material, nil)
	})
}

func (e *selector) hollowSelection() {
	wall := e.tool.thickness
	e.editSelection("Hollow selection", func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Hollow(ctx, t.view, t.layer, t.set, wall, p)
	})
}

// copySelection fills the clipboard, and then calls next.
func (e *selector) copySelection(next func()) {
	view, set := e.Doc.View(), e.Selection.Voxels
	feature.Perform(e.Env, "Copy selection", func(ctx context.Context, report func(float64)) (*selection.Clip, error) {
		return selection.Copy(ctx, view, set, report)
	}, func(c *selection.Clip) {
		e.Selection.Clip = func(inPlace bool) { e.paste(c, inPlace) }
		e.Notices.Toast(kit.Info, "Copied "+words.Counted(set.Count(), "voxel")+".")
		next()
	})
}

// paste floats a copy where it came from, or on the surface in view.
func (e *selector) paste(c *selection.Clip, inPlace bool) {
	if !e.still() {
		e.Notices.Toast(kit.Info, "The floating piece is still on its way. Paste again when it has arrived.")
		return
	}
	t, ok := e.selectionTarget()
	if !ok {
		return
	}
	pick, picked := e.Stage.InView()
	feature.Perform(e.Env, "Paste", func(context.Context, func(float64)) (*selection.Floating, error) {
		return selection.Paste(t.view.World, t.layer, c)
	}, func(f *selection.Floating) {
		p := e.float("Paste", t, f)
		if picked && !inPlace {
			p.rest(pick)
		}
	})
}

func (e *selector) duplicate() { e.lift(true, nil) }

// lift floats the selection, or a copy of it, and then calls next, which may be nil.
func (e *selector) lift(duplicate bool, next func(*pieceTool)) {
	t, ok := e.selectionTarget()
	if !ok {
		return
	}
	label, leave := "Move selection", world.Air
	if duplicate {
		label = "Duplicate selection"
	}
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (*selection.Floating, error) {
		if duplicate {
			return selection.Duplicate(ctx, t.view, t.layer, t.set, report)
		}
		f, err := selection.Lift(ctx, t.view, t.layer, t.set, leave, report)
		if err == nil && f.AllAir() { // a room, which only moves if rock closes behind it
			leave = t.material
			return selection.Lift(ctx, t.view, t.layer, t.set, leave, report)
		}
		return f, err
	}, func(f *selection.Floating) {
		p := e.float(label, t, f)
		p.lifted, p.leaves = !duplicate, leave
		if next != nil {
			next(p)
		}
	})
}
