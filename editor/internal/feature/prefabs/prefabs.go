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
	"karst/vox/prefab"
)

// Prefabs is the feature.
type Prefabs struct {
	feature.Env
	// NoThumbnails is for tests, which are quicker without.
	NoThumbnails bool

	objects    *inspect.Objects
	added      []string // the folders that the user has added
	library    *prefab.Library
	snapshot   *prefab.Snapshot
	thumbnails thumbnails
	query      string
	chosen     []string      // sources; the first is the one to place, and all are scattered
	imported   *prefab.Model // the last mesh, which is in no library

	links   links
	place   *placeTool
	scatter *scatterTool
}

const foldersKey = "prefab_folders" // in the preferences

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) *Prefabs {
	e := &Prefabs{Env: env, objects: objects}
	shell.Keep(e.Prefs, foldersKey, &e.added, nil)
	objects.Declare(scene.Prefab, inspect.Look{
		Icon: kit.IconCube, Rows: sourceRow, Actions: []string{"prefab.bake"},
		Add: func() { e.Actions.Do("tool.place") },
	})
	return e
}

// Feature returns its panel, tools and commands.
func (e *Prefabs) Feature() feature.Feature {
	return feature.Feature{
		Actions: e.actions(),
		Panels:  []shell.Panel{{Title: shell.PrefabsPanel, Place: shell.LeftBottom, Rank: 1, Body: e.panel}},
		Start: func() {
			e.library = prefab.Open(prefab.Options{Folders: e.Folders(), Wake: e.Host.Wake})
			e.snapshot = e.library.Snapshot()
		},
		Reset: func() { e.links, e.place, e.scatter = links{due: true}, newPlaceTool(e), newScatterTool(e) },
		Close: func() {
			e.library.Close()
			e.thumbnails.close()
		},
		Poll: e.poll,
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
		e.Stage.ToolAction(shell.Action{ID: "tool.place", Title: "Place prefab", Keys: shell.Keys("P"), Bar: "build", Icon: icons.MapsAddLocation,
			Help: "Put down the prefab chosen in the library.", Run: showLibrary}, func() stage.Tool { return e.place }),
		e.Stage.ToolAction(shell.Action{ID: "tool.scatter", Title: "Scatter prefabs", Keys: shell.Keys("X"), Bar: "build", Icon: icons.ImageGrain,
			Help: "Strew the chosen prefabs over a surface.", Run: showLibrary}, func() stage.Tool { return e.scatter }),
		{ID: "prefab.bake", Title: "Bake prefab", Menu: "Object", Group: true, Icon: icons.SocialWhatsHot, Enabled: placed,
			Help: "Turn it into plain voxels, which no longer move or follow their file.",
			Run:  func() { p, _ := e.Selection.Object(scene.Prefab); e.objects.Bake(p) }},
		{ID: "prefab.remove", Title: "Remove prefab", Sheet: "Object", Enabled: placed, Run: func() { e.objects.Subject().Delete() }},
		{ID: "prefab.save", Title: "Save as prefab…", Menu: "Select", Group: true, Icon: kit.IconCube, Help: "Put the selection in the prefab library.",
			Enabled: func() bool { return !e.Selection.Voxels.Empty() }, Run: e.askSave},
	}
}

func sourceRow(p scene.Placed) {
	kit.ValueRow("Copy of", p.Prefab.Name)
	kit.Tipped("Linked to", cmp.Or(p.Prefab.Source, "No file."))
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
