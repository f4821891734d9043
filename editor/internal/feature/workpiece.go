package feature

import (
	"context"
	"fmt"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/objects"
	"karst/tools/workpiece"
	"karst/world"
	"karst/world/layers"
)

// PeekWorkpiece is [Env.Workpiece] for a preview: it says nothing and chooses nothing.
func (e Env) PeekWorkpiece(aim workpiece.Aim) (*workpiece.Piece, error) {
	p, err := workpiece.For(e.Doc.Current(), e.Selection.Choice(), aim)
	if err == nil && p.View.Store == nil {
		p.View.Store = e.Doc.Store
	}
	return p, err
}

// Workpiece returns what an edit changes: the rock, whose layer becomes the active one, or one object's model.
// It tells the user if there is none, if it is not the layer that they chose, or if linked copies will follow.
func (e Env) Workpiece(aim workpiece.Aim) (*workpiece.Piece, bool) {
	p, err := e.PeekWorkpiece(aim)
	switch {
	case err != nil:
		e.Notices.Toast(kit.Warning, words.Sentence(err.Error()))
		if e.Selection.Editing == 0 && !workpiece.Rockless(e.Doc.Current()) {
			e.Panels.Reveal(shell.LayersPanel)
		}
		return nil, false
	case p.Object.Object != nil:
		e.tellOfCopies(p.Object)
		return p, true
	case p.Aside:
		return p, true
	}
	if at := &e.Stage.Pointer; p.Note != "" {
		e.Notices.Toast(kit.Info, words.Sentence(p.Note))
	} else if at.Using && at.Hovered {
		if above, covered := layers.Covering(p.View.World, p.LayerID(), at.Hover.Cell); covered {
			e.Notices.Toast(kit.Info, fmt.Sprintf("Layer %q lies over %q here, and may hide this edit.", above.Name, p.View.World.Layers[p.Layer].Name))
		}
	}
	e.Selection.ChooseLayer(p.LayerID())
	return p, true
}

// tellOfCopies speaks when the edits pass to another object, and not at every stroke.
func (e Env) tellOfCopies(p scene.Placed) {
	if e.Selection.LastEdited == p.ID {
		return
	}
	e.Selection.LastEdited = p.ID
	if twins := len(objects.Copies(e.Doc.Current().Objects, p.Prefab)) - 1; twins > 0 {
		e.Notices.Toast(kit.Info, "“"+p.Name+"” is linked, so "+words.Twins(twins)+". To edit it alone, make it unique.")
	}
}

// EditWorkpiece is [Perform] for an edit that becomes one step, with the name of the work and then of the step. then may be nil.
func (e Env) EditWorkpiece(doing, label string, p *workpiece.Piece, edit func(context.Context, func(float64)) (*world.World, error), then func()) {
	Perform(e, doing, func(ctx context.Context, report func(float64)) (*scene.Document, error) {
		w, err := edit(ctx, report)
		if err != nil {
			return nil, err
		}
		return p.Result(ctx, w)
	}, func(d *scene.Document) {
		e.Doc.CommitVoxels(label, p.From, d)
		if then != nil {
			then()
		}
	})
}

// EditedView reads the model that is being edited in place, by itself, or else the whole world.
func (e Env) EditedView() world.View {
	if p, err := workpiece.Model(e.Doc.Current(), e.Selection.Editing); err == nil {
		return p.View
	}
	return e.Doc.View()
}

// Spared returns the placed object that owns a voxel, if edits would leave it alone.
func (e Env) Spared(voxel world.Pos) (scene.Placed, bool) {
	d := e.Doc.Current()
	if e.Selection.Editing == 0 && workpiece.Rockless(d) {
		return scene.Placed{}, false
	}
	p, owned := objects.Owner(d, voxel)
	return p, owned && p.Prefab != nil && p.ID != e.Selection.Editing
}
