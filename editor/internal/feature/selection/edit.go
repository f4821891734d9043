package selection

import (
	"context"
	"errors"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/selection"
	"karst/tools/workpiece"
	"karst/world"
)

// A selectionTarget is what an edit of the selection works on. It can be used off the UI thread.
type selectionTarget struct {
	piece    *workpiece.Piece
	view     world.View
	layer    world.LayerID
	set      selection.Set
	material world.MaterialID
}

func (t selectionTarget) on(p *workpiece.Piece) selectionTarget {
	t.piece, t.view, t.layer = p, p.View, p.LayerID()
	return t
}

func (e *selector) selectionTarget() (selectionTarget, bool) {
	return e.targetAt(workpiece.Around(e.Selection.Voxels.Bounds()))
}

func (e *selector) targetAt(aim workpiece.Aim) (selectionTarget, bool) {
	p, ok := e.Workpiece(aim)
	if !ok {
		return selectionTarget{}, false
	}
	return selectionTarget{set: e.Selection.Voxels, material: e.Selection.Material}.on(p), true
}

// errOnlyAir is why an edit of solid voxels has nothing to do.
var errOnlyAir = errors.New("only air is selected, so there is nothing to paint")

// editSelection makes one step of an edit, which is given its name. Where there is no rock, one that adds nothing goes to each model in the selection.
func (e *selector) editSelection(label string, adds bool, edit func(context.Context, selectionTarget, selection.Progress) (*world.World, error)) {
	t, ok := e.selectionTarget()
	if !ok {
		return
	}
	from := t.piece.From
	each := !adds && e.Selection.Editing == 0 && workpiece.Rockless(from)
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (*scene.Document, error) {
		if !each {
			w, err := edit(ctx, t, report)
			if err != nil {
				return nil, err
			}
			return t.piece.Result(ctx, w)
		}
		var passed error // why one had nothing to change, which matters only if none has
		d, err := workpiece.EachWithin(ctx, from, t.set.Bounds(), func(p *workpiece.Piece) (*world.World, error) {
			w, err := edit(ctx, t.on(p), report)
			if errors.Is(err, errOnlyAir) || errors.Is(err, selection.ErrTooThin) {
				passed = err
				return p.View.World, nil
			}
			return w, err
		})
		if err == nil && d == from {
			err = passed
		}
		return d, err
	}, func(d *scene.Document) {
		if d == from {
			e.Notices.Toast(kit.Info, "That changes nothing.")
			return
		}
		e.Doc.CommitVoxels(label, from, d)
	})
}

func (e *selector) deleteSelection() {
	e.editSelection("Erase selection", false, func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Delete(ctx, t.view, t.layer, t.set, p)
	})
}

func (e *selector) fillSelection() {
	e.editSelection("Fill selection", true, func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Fill(ctx, t.view, t.layer, t.set, t.material, p)
	})
}

func (e *selector) paintSelection() {
	e.editSelection("Paint selection", false, func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		rock, err := selection.Solid(ctx, t.view, t.set, p)
		if err != nil {
			return nil, err
		}
		if rock.Empty() {
			return nil, errOnlyAir
		}
		return selection.Fill(ctx, t.view, t.layer, rock, t.material, nil)
	})
}

func (e *selector) hollowSelection() {
	wall := e.tool.thickness
	e.editSelection("Hollow selection", false, func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Hollow(ctx, t.view, t.layer, t.set, wall, p)
	})
}

// copySelection fills the clipboard, and then calls next.
func (e *selector) copySelection(next func()) {
	view, set := e.EditedView(), e.Selection.Voxels
	if e.Selection.Editing == 0 { // Cut leaves placed objects, so a paste must not bring their voxels
		view = e.Doc.ViewOf(workpiece.Reached(e.Doc.Current()))
	}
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
	pick, picked := e.Stage.InView()
	aim := workpiece.Around(c.Bounds())
	if picked && !inPlace {
		aim = workpiece.At(pick.Hit)
	}
	t, ok := e.targetAt(aim)
	if !ok {
		return
	}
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
