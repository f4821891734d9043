package models

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/objects"
	"karst/tools/workpiece"
	"karst/world"
)

func (e *Models) actions() []shell.Action {
	one := func() bool { _, ok := e.subject(); return ok }
	pivot := func(where, title, help string, run func(scene.Placed)) shell.Action {
		return shell.Action{ID: "pivot." + where, Title: title, Help: help, Enabled: one, Run: e.onSubject(run)}
	}
	return []shell.Action{
		{ID: "model.edit", Title: "Edit in place", Icon: icons.ImageEdit,
			Help:    "Work on its model with every brush, while the rest is dimmed. Or double-click it.",
			Enabled: func() bool { p, ok := e.subject(); return ok && p.ID != e.Selection.Editing }, Run: e.onSubject(func(p scene.Placed) { e.Enter(p.ID) })},
		{ID: "model.done", Title: "Stop editing in place", Enabled: func() bool { return e.Selection.Editing != 0 }, Run: func() { e.Leave() }},
		{ID: "model.unique", Title: "Make unique", Icon: icons.ContentContentCut, Enabled: func() bool { return len(e.subjects()) > 0 },
			Help: "Give it a model of its own, so that edits no longer pass between it and its linked copies, or come from a file.", Run: e.makeUnique},
		{ID: "model.duplicate-unique", Title: "Duplicate as unique", Keys: shell.Keys("Ctrl+Alt+D"), Help: "A copy with a model of its own. Duplicate makes a linked one.",
			Enabled: func() bool { return len(e.Selection.Objects()) > 0 }, Run: func() { e.objects.Duplicate(objects.DuplicateUnique) }},
		{ID: "model.copies", Title: "Choose its linked copies", Enabled: one,
			Run: e.onSubject(func(p scene.Placed) { e.objects.Choose(e.copiesOf(p)...) })},
		{ID: "model.pivot", Title: "Set pivot", Help: "Choose the point that it turns about.", Enabled: one, Submenu: e.Actions.Family("pivot.")},
		pivot("cursor", "Pivot at the cursor", "Click the point that it should turn about.", e.pivotByClick),
		pivot("middle", "Pivot in the middle", "Of the box about its voxels.", func(p scene.Placed) {
			box := modelBox(p)
			e.setPivot(p, box.Min.Add(box.Max).Shr(1))
		}),
		pivot("foot", "Pivot at the foot", "In the middle of its model's base.", func(p scene.Placed) { e.setPivot(p, world.PosAt(objects.Foot(modelBox(p)))) }),
		{ID: "model.merge", Title: "Merge into the rock", Icon: icons.ImageLandscape, Enabled: func() bool { return len(e.subjects()) > 0 },
			Help: "Its voxels join the sculpting, where brushes shape them with the rest, and the object goes.", Run: e.merge},
		{ID: "select.to-object", Title: "Make an object of it", Keys: shell.Keys("Ctrl+J"), Icon: icons.ActionExtension,
			Help:    "Lift the selected voxels out of the rock, or split them from their model, as an object of their own.",
			Enabled: func() bool { return !e.Selection.Voxels.Empty() && !e.Stage.Tool().HoldsProposal() }, Run: e.detach},
	}
}

func modelBox(p scene.Placed) world.Box { return p.Prefab.Frame(p.ModelFrame).Voxels.Bounds() }

// subjects returns the chosen copies of models or, if nothing is chosen, the one that is being edited.
func (e *Models) subjects() []scene.ID {
	ids, all := slices.Clone(e.Selection.Objects()), e.Doc.Shown().Objects
	if len(ids) == 0 && all.Get(e.Selection.Editing) != nil {
		return []scene.ID{e.Selection.Editing}
	}
	return slices.DeleteFunc(ids, func(id scene.ID) bool { return all.Get(id).Kind != scene.Prefab })
}

func (e *Models) subject() (scene.Placed, bool) {
	if len(e.Selection.Objects()) > 0 {
		return e.Selection.Object(scene.Prefab)
	}
	return e.Doc.Shown().Objects.Lookup(e.Selection.Editing)
}

func (e *Models) onSubject(run func(scene.Placed)) func() {
	return func() {
		p, _ := e.subject()
		run(p)
	}
}

func (e *Models) nameOf(ids []scene.ID) string {
	if len(ids) == 1 {
		return e.Doc.Shown().Objects.Get(ids[0]).Name
	}
	return words.Counted(len(ids), "object")
}

func (e *Models) makeUnique() {
	ids, before := e.subjects(), e.Doc.Shown()
	e.objects.Do("Make "+e.nameOf(ids)+" unique", func(d *scene.Document) objects.Plan { return objects.MakeUnique(d, ids) }, func(...scene.ID) {
		if e.Doc.Current().Same(before) {
			e.Notices.Toast(kit.Info, "It has a model of its own already.")
		}
	})
}

func (e *Models) merge() {
	ids := e.subjects()
	e.objects.Commit("Merge "+e.nameOf(ids)+" into the rock", func(ctx context.Context, d *scene.Document, report func(float64)) (_ *scene.Document, err error) {
		// The last in order lie on top, so they are merged last.
		all := d.Objects
		slices.SortFunc(ids, func(a, b scene.ID) int { return scene.InOrder(all.Get(a), all.Get(b)) })
		for i := 0; i < len(ids) && err == nil; i++ {
			d, err = workpiece.Merge(ctx, d, ids[i])
			report(float64(i+1) / float64(len(ids)))
		}
		return d, err
	}, func() {
		if slices.Contains(ids, e.Selection.Editing) {
			e.end()
		}
	})
}

func (e *Models) detach() {
	const label = "Make an object"
	set := e.Selection.Voxels
	piece, ok := e.Workpiece(workpiece.Around(set.Bounds()))
	if !ok {
		return
	}
	var made scene.ID
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (d *scene.Document, err error) {
		d, made, err = workpiece.Detach(ctx, piece, set, report)
		return d, err
	}, func(d *scene.Document) {
		e.Doc.CommitVoxels(label, piece.From, d)
		e.end()
		e.objects.Choose(made)
	})
}

// A copyCount is the linked copies of one model, which are found again only when the objects change.
type copyCount struct {
	in    scene.Objects
	model *world.Prefab
	ids   []scene.ID
}

func (e *Models) copiesOf(p scene.Placed) []scene.ID {
	c, all := &e.counted, e.Doc.Current().Objects
	if o := all.Get(p.ID); o != nil && (c.in != all || c.model != o.Prefab) {
		*c = copyCount{all, o.Prefab, objects.Copies(all, o.Prefab)}
	}
	return c.ids
}

func (e *Models) copiesRow(p scene.Placed) {
	n := len(e.copiesOf(p))
	if n < 2 {
		kit.ValueRow("Linked", "no other copy")
		return
	}
	kit.Row("Linked")
	if kit.ButtonWith(fmt.Sprintf("Choose all %d copies", n), nil, kit.Secondary, kit.Fill) {
		e.Actions.Do("model.copies")
	}
	kit.Tipped("Linked copies", "They share one model, so an edit of any shows in all.")
}
