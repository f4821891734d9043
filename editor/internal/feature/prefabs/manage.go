package prefabs

import (
	"context"
	"os"
	"slices"
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools"
	"karst/tools/objects"
	"karst/vox/prefab"
	"karst/world"
)

// libraryActions act on the prefab that was last clicked in the library, or between that and the chosen objects.
func (e *Prefabs) libraryActions() []shell.Action {
	loaded := func() bool { return len(e.models()) > 0 }
	own := func() bool {
		return len(e.chosen) > 0 && prefab.IsFile(e.chosen[0]) && slices.ContainsFunc(e.snapshot.Entries, func(entry prefab.Entry) bool { return entry.Source == e.chosen[0] })
	}
	return []shell.Action{
		{ID: "prefab.save-objects", Title: "Save objects as prefab…", Icon: kit.IconCube, Run: e.saveObjects,
			Help: "Put the chosen objects in the prefab library as one, with their lights and all else that is in them.", Enabled: func() bool { return len(e.Selection.Objects()) > 0 }},
		{ID: "prefab.update", Title: "Save to the library", Icon: icons.ContentSave, Enabled: func() bool { return e.subject() != nil },
			Help: "Write its model, and the lights and other objects in it, to its prefab's file. All copies follow.", Run: func() { e.update(e.subject().ID) }},
		{ID: "prefab.revert", Title: "Revert to the library", Help: "Give up the edits of its model, and follow its prefab again.",
			Enabled: func() bool { o := e.subject(); return o != nil && o.Prefab.Edited && e.original(o) != nil }, Run: e.revert},
		{ID: "prefab.new", Title: "New prefab…", Icon: icons.ContentAdd, Help: "Start one from a small block, and edit it in place.", Run: e.askNew},
		{ID: "prefab.edit", Title: "Edit prefab", Help: "Edit the library's chosen prefab in place, through one of its copies.",
			Enabled: func() bool { return own() && loaded() }, Run: func() { e.edit(e.models()[0]) }},
		{ID: "prefab.edit-copy", Title: "Edit a copy of the prefab…", Help: "Save the library's chosen prefab under another name, and edit that.", Enabled: loaded, Run: e.askCopy},
		{ID: "prefab.rename", Title: "Rename prefab…", Help: "Rename the file of the library's chosen prefab. Its copies still follow it.", Enabled: own, Run: e.askRename},
		{ID: "prefab.delete", Title: "Delete prefab…", Help: "Delete the file of the library's chosen prefab. Its copies keep their voxels.", Enabled: own, Run: e.askDelete},
		{ID: "prefab.give", Title: "Use for the chosen objects", Help: "The chosen prefabs and arrays become copies of the library's chosen prefab.",
			Enabled: func() bool { return loaded() && len(e.chosenCopies()) > 0 }, Run: e.give},
	}
}

// subject returns the one chosen copy of a model or, if nothing is chosen, the one that is being edited. It may be nil.
func (e *Prefabs) subject() *scene.Object {
	if len(e.Selection.Objects()) == 0 {
		return e.Doc.Shown().Objects.Get(e.Selection.Editing)
	}
	p, _ := e.Selection.Object(scene.Prefab)
	return p.Object
}

// original returns the library's version of a copy's model, or nil.
func (e *Prefabs) original(o *scene.Object) *prefab.Model {
	entry, _ := e.snapshot.Find(e.links.fileOf(o.Prefab.Source))
	return entry.Model
}

func (e *Prefabs) revert() {
	o := e.subject()
	m := e.original(o)
	e.objects.Commit("Revert "+m.Name, func(_ context.Context, d *scene.Document, _ func(float64)) (*scene.Document, error) {
		return modelAt(m, o.Prefab.Source).Refresh(d, o.Prefab)
	}, func() { delete(e.links.behind, m.Source) })
}

func (e *Prefabs) chosenCopies() []scene.ID {
	all := e.Doc.Shown().Objects
	return slices.DeleteFunc(slices.Clone(e.Selection.Objects()), func(id scene.ID) bool { return !all.Get(id).Kind.PlacesModel() })
}

func (e *Prefabs) give() {
	m, ids := e.models()[0], e.chosenCopies()
	e.objects.Commit("Use "+m.Name, func(_ context.Context, d *scene.Document, _ func(float64)) (*scene.Document, error) {
		for _, id := range ids {
			if _, err := objects.Editable(d, id); err != nil {
				return d, err
			}
		}
		return m.Give(d, ids...)
	}, nil)
}

func (e *Prefabs) askNew() {
	block := world.Sculpt{}.Apply(world.Edit{Shape: world.Box{Min: world.Pos{-4, -4, 0}, Max: world.Pos{4, 4, 8}}, Material: 1})
	material := world.Plain("Clay", 190, 170, 150)
	if table := e.Doc.World().Materials; int(e.Selection.Material) < len(table) && e.Selection.Material != world.Air {
		material = table[e.Selection.Material]
	}
	e.askSave("New prefab", "It starts as a small block of the material in hand. A copy is put before you, to edit in place.", "", saving{
		build: func(context.Context) (*prefab.Model, error) { return prefab.Of(block, world.Materials{{}, material}) }, then: e.edit,
	})
}

func (e *Prefabs) askCopy() {
	m := e.models()[0]
	e.askSave("Edit a copy of “"+m.Name+"”", "The copy is a prefab of your own. “"+m.Name+"” and what you have placed of it stay as they are.", m.Name+" copy", saving{
		build: func(context.Context) (*prefab.Model, error) { return m, nil }, then: e.edit,
	})
}

// edit opens a copy of a model for editing in place. It takes one with edits, or else any, or else places one in view.
func (e *Prefabs) edit(m *prefab.Model) {
	e.Features.Finish()
	d := e.Doc.Current()
	var found *scene.Object
	for o := range d.Objects.OfKind(scene.Prefab) {
		if e.links.fileOf(o.Prefab.Source) != m.Source || found != nil && (found.Prefab.Edited || !o.Prefab.Edited) {
			continue
		}
		if p, err := objects.Editable(d, o.ID); err == nil && objects.InSight(d, p) {
			found = o
		}
	}
	if found != nil {
		e.open(found.ID)
		return
	}
	pick, picked := e.Stage.Pick(e.Doc.View(), e.Stage.Middle())
	if !picked {
		pick.Hit = world.Hit{Cell: world.PosAt(e.Stage.Rig.Camera().Target)}
	}
	var id scene.ID
	e.objects.Commit("Place "+m.Name, func(ctx context.Context, d *scene.Document, report func(float64)) (*scene.Document, error) {
		d, model, parts, err := m.AdoptFor(d, scene.Prefab)
		if err != nil {
			return d, err
		}
		c, hit := tools.Upright(e.Doc.View(), pick.Hit)
		o := scene.NewPrefab(tools.InWorld(c, tools.SnapToSurface(world.Placement{Prefab: model}, hit, false)))
		id = o.ID
		return objects.Add(d, o).Furnishing(parts, o.ID).Do(ctx, report)
	}, func() { e.open(id) })
}

func (e *Prefabs) open(id scene.ID) {
	const room = 4 // voxels, to build out into
	if e.editInPlace(id) {
		p, _ := e.Doc.Current().Objects.Lookup(id)
		e.opened = id
		e.Stage.FrameBox(p.Bounds().Grow(room))
	}
}

// offerUpdate asks, once the editing of a library's prefab has ended, whether its file is to have the edits.
func (e *Prefabs) offerUpdate(time.Duration) {
	id := e.opened
	if id == 0 || e.Selection.Editing == id || !e.Calm() {
		return
	}
	e.opened = 0
	if o := e.Doc.Current().Objects.Get(id); o != nil && o.Prefab != nil && o.Prefab.Edited {
		e.Dialogs.Ask(&shell.Dialog{Title: "Save “" + o.Prefab.Name + "” to the library?", Width: 480,
			Message: "Its file gets your edits, and other projects follow. Otherwise they stay in this project, and Object > Prefab > Save to the library saves them later.",
			Answers: []shell.Answer{shell.Dismiss("Not now", nil), shell.Primary("Save", func() { e.update(id) })}})
	}
}

func (e *Prefabs) askRename() {
	entry, _ := e.snapshot.Find(e.chosen[0])
	name := entry.Name
	e.Dialogs.Ask(&shell.Dialog{Title: "Rename “" + entry.Name + "”", Width: 480, Message: "Its file is renamed, and its placed copies still follow it.", Body: kit.NameRow(&name, "Prefab"),
		Answers: []shell.Answer{shell.Dismiss("Cancel", nil), shell.Primary("Rename", func() { e.rename(entry, name) })}})
}

func (e *Prefabs) rename(entry prefab.Entry, name string) {
	from, l := entry.Source, &e.links
	to, err := prefab.Rename(from, name)
	if e.Notices.Failed(err) || to == from {
		return
	}
	// Undo brings back copies with the old path, and they follow the file too.
	l.strays[to], l.behind[to] = slices.DeleteFunc(append(l.strays[from], from), func(path string) bool { return path == to }), l.behind[from]
	delete(l.strays, from)
	e.showTile(to)
	if entry.Model != nil {
		l.written[to] = modelAt(entry.Model, to)
	}
	e.library.Forget(from)
	e.objects.Commit("Rename "+entry.Name, func(_ context.Context, d *scene.Document, _ func(float64)) (*scene.Document, error) {
		return prefab.Moved(d, from, to)
	}, nil)
}

func (e *Prefabs) askDelete() {
	entry, _ := e.snapshot.Find(e.chosen[0])
	message, copies := entry.Source+" will be deleted for good.", 0
	for o := range e.Doc.Current().Objects.WithModels() {
		if e.links.fileOf(o.Prefab.Source) == entry.Source {
			copies++
		}
	}
	if copies > 0 {
		message += " This project has " + words.Counted(copies, "placed object") + " made from it, whose voxels stay."
	}
	e.Dialogs.Ask(&shell.Dialog{Title: "Delete “" + entry.Name + "”?", Width: 480, Message: message,
		Answers: []shell.Answer{shell.Danger("Delete", func() {
			err := os.Remove(entry.Source)
			if !e.Notices.Failed(err) {
				e.chosen = nil
				delete(e.links.written, entry.Source)
				e.library.Forget(entry.Source)
			}
		}), shell.Dismiss("Cancel", nil)}})
}
