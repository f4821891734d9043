// Package prefabs is the library of prefabs, and the tools that place and scatter copies of them.
package prefabs

import (
	"cmp"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render/gpu"
	"karst/scene"
	"karst/tools/objects"
	"karst/vox/prefab"
)

// Prefabs is the feature.
type Prefabs struct {
	feature.Env
	// NoThumbnails is for tests, which are quicker without.
	NoThumbnails bool

	objects     *inspect.Objects
	editInPlace func(scene.ID) bool
	added       []string // the folders that the user has added
	library     *prefab.Library
	snapshot    *prefab.Snapshot
	thumbnails  thumbnails
	saving      int // the files that are being written
	query       string
	sought      string        // the source whose tile is to be scrolled to, once the library lists it
	chosen      []string      // sources; the first is the one to place, and all are scattered
	imported    *prefab.Model // the last mesh or save, which the library may not have

	links   links
	place   *placeTool
	scatter *scatterTool
	array   *arrayTool
	opened  scene.ID // the copy through which a prefab of the library is being edited
}

const foldersKey = "prefab_folders" // in the preferences

// New returns the feature. editInPlace begins the editing of a copy's model, and reports whether it could.
func New(env feature.Env, objects *inspect.Objects, editInPlace func(scene.ID) bool) *Prefabs {
	e := &Prefabs{Env: env, objects: objects, editInPlace: editInPlace}
	shell.Keep(e.Prefs, foldersKey, &e.added, nil)
	objects.Declare(scene.Prefab, inspect.Look{
		Icon: kit.IconCube, Rows: sourceRow, Actions: []string{"prefab.update", "array.make", "prefab.bake"},
		Add: func() { e.Actions.Do("tool.place") },
	})
	objects.Declare(scene.Array, inspect.Look{
		Icon: icons.EditorLinearScale, Rows: arrayRows, Actions: []string{"array.edit", "array.break", "array.bake"}, Enter: "array.edit",
		Add: func() { e.objects.Choose(); e.Actions.Do("tool.array") },
	})
	return e
}

// Feature returns its panel, tools and commands.
func (e *Prefabs) Feature() feature.Feature {
	return feature.Feature{
		Actions: slices.Concat(e.actions(), e.libraryActions(), e.arrayActions()),
		Panels: []shell.Panel{{Title: shell.PrefabsPanel, Place: shell.LeftBottom, Rank: 1, Icon: icons.ActionExtension,
			Help: "The library of things to place, such as torches, stairs and crystals.", Body: e.panel}},
		Start: func() {
			e.library = prefab.Open(prefab.Options{Folders: e.Folders(), Wake: e.Host.Wake})
			e.snapshot = e.library.Snapshot()
		},
		Reset: func() {
			e.links, e.opened = newLinks(), 0
			e.place, e.scatter, e.array = newPlaceTool(e), newScatterTool(e), newArrayTool(e)
		},
		Close: func() {
			e.library.Close()
			e.thumbnails.close()
		},
		Poll: e.poll, Tick: e.offerUpdate,
		Drawn: func() {
			if !e.NoThumbnails {
				e.thumbnails.advance(&e.Stage.Picture)
			}
		},
		Due:         func() bool { return e.thumbnails.waiting },
		Working:     func() bool { return e.thumbnails.waiting || e.snapshot.Loading },
		Drop:        e.dropFolder,
		DeviceMoved: func(*gpu.Device) { e.thumbnails.restart() },
	}
}

func (e *Prefabs) actions() []shell.Action {
	placed := func() bool { _, one := e.Selection.Object(scene.Prefab); return one }
	showLibrary := func() { e.Panels.Reveal(shell.PrefabsPanel) }
	return []shell.Action{
		e.Stage.ToolAction(shell.Action{ID: "tool.place", Title: "Place prefab", Keys: shell.Keys("P"), Icon: icons.ActionExtension,
			Help: "Put down the prefab chosen in the library.", Run: showLibrary}, func() stage.Tool { return e.place }),
		e.Stage.ToolAction(shell.Action{ID: "tool.scatter", Title: "Scatter prefabs", Keys: shell.Keys("X"), Icon: icons.ImageGrain,
			Help: "Strew the chosen prefabs over a surface.", Run: showLibrary}, func() stage.Tool { return e.scatter }),
		{ID: "prefab.bake", Title: "Bake prefab", Icon: icons.SocialWhatsHot, Enabled: placed,
			Help: "Turn it into plain voxels, which no longer move or follow their file.",
			Run:  func() { p, _ := e.Selection.Object(scene.Prefab); e.objects.Bake(p) }},
		{ID: "prefab.remove", Title: "Remove prefab", Enabled: placed, Run: func() { e.objects.Subject().Delete() }},
		{ID: "prefab.save", Title: "Save as prefab…", Icon: kit.IconCube, Help: "Put the selected voxels in the prefab library, with the lights among them.",
			Enabled: func() bool { return !e.Selection.Voxels.Empty() }, Run: e.saveSelection},
	}
}

func (e *Prefabs) arrayActions() []shell.Action {
	one := func(k *scene.Kind) func() bool {
		return func() bool { _, one := e.Selection.Object(k); return one }
	}
	do := func(verb string, plan func(*scene.Document, scene.ID) objects.Plan, then func(...scene.ID)) func() {
		return func() {
			p, _ := e.Selection.Object(nil)
			e.objects.Do(verb+" "+p.Name, func(d *scene.Document) objects.Plan { return plan(d, p.ID) }, then)
		}
	}
	return []shell.Action{
		e.Stage.ToolAction(shell.Action{ID: "tool.array", Title: "Array of prefabs", Keys: shell.Keys("Shift+P"), Icon: icons.EditorLinearScale,
			Help: "Lay copies of the chosen prefab along a line, a curve or a ring, in two clicks.", Run: func() { e.Panels.Reveal(shell.PrefabsPanel) }}, func() stage.Tool { return e.array }),
		{ID: "array.make", Title: "Make an array of this", Icon: icons.EditorLinearScale, Enabled: one(scene.Prefab),
			Help: "It becomes the first of a row, whose end you drag.", Run: do("Make an array of", objects.MakeArray, func(...scene.ID) { e.Stage.UseTool(e.array) })},
		{ID: "array.edit", Title: "Edit its path", Icon: icons.ActionTimeline, Help: "Take up the Array tool, with the chosen array.",
			Enabled: func() bool { return one(scene.Array)() && e.Stage.Tool() != e.array }, Run: func() { e.Stage.UseTool(e.array) }},
		{ID: "array.break", Title: "Break into copies", Icon: icons.CommunicationCallSplit, Enabled: one(scene.Array),
			Help: "It becomes a group of linked copies, which move one by one.", Run: do("Break up", objects.BreakArray, e.objects.Choose)},
		{ID: "array.bake", Title: "Bake array", Icon: icons.SocialWhatsHot, Enabled: one(scene.Array), Help: "Turn it into plain voxels.",
			Run: func() { p, _ := e.Selection.Object(scene.Array); e.objects.Bake(p) }},
	}
}

func sourceRow(p scene.Placed) {
	kit.ValueRow("Copy of", p.Prefab.Name)
	kit.Tipped("Linked to", cmp.Or(p.Prefab.Source, "No file."))
	if p.Prefab.Edited && prefab.IsFile(p.Prefab.Source) {
		kit.Wrapped("Its edits are not in the library yet.", kit.Small, kit.ColorAccent)
	}
}

// Folders returns those of the user's library, for a program that has no editor.
func Folders(dirs shell.Dirs) []string {
	e, prefs := Prefabs{Env: feature.Env{Dirs: dirs}}, shell.NewPreferences(dirs.Config)
	shell.Keep(prefs, foldersKey, &e.added, nil)
	_ = prefs.Load() // the defaults stand, and it is for the editor to say why
	return e.Folders()
}

// Folders returns those of the library.
func (e *Prefabs) Folders() []string {
	if e.Dirs.Prefabs == "" {
		return slices.Clone(e.added)
	}
	return append([]string{e.Dirs.Prefabs}, e.added...)
}

// Hold gives the place tool a model that is not in the library.
func (e *Prefabs) Hold(m *prefab.Model) {
	e.imported, e.chosen = m, []string{m.Source}
	e.Stage.UseTool(e.place)
}
