package editor

import (
	"context"
	"errors"

	"karst/editor/internal/kit"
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

func (e *Editor) selectionTarget() (selectionTarget, bool) {
	w, index, ok := e.strokeLayer()
	if !ok {
		return selectionTarget{}, false
	}
	return selectionTarget{e.viewOf(w), w.Layers[index].ID, e.selection, e.brush.material}, true
}

// editSelection makes one step of an edit, which is given its name.
func (e *Editor) editSelection(label string, edit func(context.Context, selectionTarget, selection.Progress) (*world.World, error)) {
	t, ok := e.selectionTarget()
	if !ok {
		return
	}
	perform(e, label, func(ctx context.Context, report func(float64)) (*world.World, error) {
		return edit(ctx, t, report)
	}, func(w *world.World) {
		if w == t.view.World {
			e.kit.Toast(kit.Info, "That changes nothing.")
			return
		}
		e.doc.commit(label, w)
	})
}

func (e *Editor) deleteSelection() {
	e.editSelection("Erase selection", func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Delete(ctx, t.view, t.layer, t.set, p)
	})
}

func (e *Editor) fillSelection() {
	e.editSelection("Fill selection", func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Fill(ctx, t.view, t.layer, t.set, t.material, p)
	})
}

func (e *Editor) paintSelection() {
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

func (e *Editor) hollowSelection() {
	wall := e.toolbox.selector.thickness
	e.editSelection("Hollow selection", func(ctx context.Context, t selectionTarget, p selection.Progress) (*world.World, error) {
		return selection.Hollow(ctx, t.view, t.layer, t.set, wall, p)
	})
}

// copySelection fills the clipboard, and then calls next.
func (e *Editor) copySelection(next func()) {
	view, set := e.view(), e.selection
	perform(e, "Copy selection", func(ctx context.Context, report func(float64)) (*selection.Clip, error) {
		return selection.Copy(ctx, view, set, report)
	}, func(c *selection.Clip) {
		e.clipboard = c
		e.kit.Toast(kit.Info, "Copied "+counted(set.Count(), "voxel")+".")
		next()
	})
}

// paste floats the clipboard where it came from, or on the surface under the cursor.
func (e *Editor) paste(inPlace bool) {
	t, ok := e.selectionTarget()
	if !ok {
		return
	}
	c, pointer := e.clipboard, e.pointer
	perform(e, "Paste", func(context.Context, func(float64)) (*selection.Floating, error) {
		return selection.Paste(t.view.World, t.layer, c)
	}, func(f *selection.Floating) {
		p := e.float("Paste", t, f)
		if pointer.hovered && !inPlace {
			p.rest(pointer.hover)
		}
	})
}

// lift floats the selection, or a copy of it, and then calls next, which may be nil.
func (e *Editor) lift(duplicate bool, next func(*pieceTool)) {
	t, ok := e.selectionTarget()
	if !ok {
		return
	}
	label, leave := "Move selection", world.Air
	if duplicate {
		label = "Duplicate selection"
	}
	perform(e, label, func(ctx context.Context, report func(float64)) (*selection.Floating, error) {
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
		if p.lifted, p.leaves = !duplicate, leave; next != nil {
			next(p)
		}
	})
}

// deleteChosen is the Delete key: it removes what the tool in use has hold of, and else the selected voxels.
func (e *Editor) deleteChosen() {
	switch {
	case e.piece() != nil:
		e.piece().discard()
	case e.lightChosen():
		e.toolbox.light.remove()
	case e.fogChosen():
		e.toolbox.fog.remove()
	case e.can(e.actions.byID["prefab.remove"]):
		e.toolbox.move.remove()
	case e.can(e.actions.byID["tunnel.remove-point"]):
		e.toolbox.tunnel.removePoint()
	case e.can(e.actions.byID["tunnel.remove"]):
		e.toolbox.tunnel.remove()
	case e.selection.Empty():
		e.kit.Toast(kit.Info, "Nothing is selected.")
	default:
		e.deleteSelection()
	}
}

func (e *Editor) duplicateChosen() {
	if e.lightChosen() {
		e.toolbox.light.duplicate()
	} else {
		e.lift(true, nil)
	}
}
