package editor

import (
	"fmt"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/render"
	"karst/viewport"
	"karst/world"
)

// An action is one command. This table feeds the menus, the keys, the tool bar and the help.
type action struct {
	id, title, help string
	menu            string // none keeps it out of the menus
	group           bool   // it begins a group in its menu
	keys            []string
	repeats         bool // while its key is held
	inStroke        bool // it may run without ending the stroke under way
	icon            kit.Icon
	enabled         func(*Editor) bool // nil is always
	checked         func(*Editor) bool
	run             func(*Editor)
	submenu         func(*Editor) // in place of run
}

func keys(shortcuts ...string) []string { return shortcuts }

func fileActions() []action {
	return []action{
		{id: "file.new", title: "New…", menu: "File", keys: keys("Ctrl+N"), icon: icons.ActionNoteAdd, help: "Start from a template, or a recent project.",
			run: func(e *Editor) { e.start.open(e, true) }},
		{id: "file.open", title: "Open…", menu: "File", keys: keys("Ctrl+O"), icon: icons.FileFolderOpen, help: "Open a .karst project or a .vox model.",
			run: (*Editor).askOpen},
		{id: "file.recent", title: "Open recent", menu: "File", submenu: (*Editor).recentMenu},
		{id: "file.save", title: "Save", menu: "File", group: true, keys: keys("Ctrl+S"), icon: icons.ContentSave, help: "Save the project, with its history.",
			run: func(e *Editor) { e.save(nil) }},
		{id: "file.save-as", title: "Save as…", menu: "File", keys: keys("Ctrl+Shift+S"), run: func(e *Editor) { e.saveAs(nil) }},
		{id: "file.import", title: "Import .vox…", menu: "File", group: true, keys: keys("Ctrl+I"), run: (*Editor).askImport},
		{id: "file.export", title: "Export .vox…", menu: "File", keys: keys("Ctrl+E"), icon: icons.FileFileDownload,
			help: "Write the world, a region or the selection for MagicaVoxel.", run: (*Editor).askExport},
		{id: "file.export-again", title: "Export again", menu: "File", keys: keys("F5", "Ctrl+Shift+E"), run: (*Editor).exportAgain},
		{id: "palette.import", title: "Import palette…", menu: "File", group: true, icon: icons.ImagePalette,
			help: "Take colours from a PNG, .gpl or .hex file.", run: (*Editor).askPalette},
		{id: "palette.export", title: "Export palette…", menu: "File", icon: icons.FileFileDownload,
			help: "Write the materials' colours as PNG, .gpl or .hex.", run: (*Editor).exportPalette},
		{id: "file.quit", title: "Quit", menu: "File", group: true, keys: keys("Ctrl+Q"), run: (*Editor).quit},
	}
}

func editActions() []action {
	selected := func(e *Editor) bool { return !e.selection.Empty() }
	placed := func(e *Editor) bool { _, ok := e.toolbox.move.placement(); return ok && e.tool == e.toolbox.move }
	posed := func(e *Editor) bool { return placed(e) || e.tool == e.toolbox.place }
	return []action{
		{id: "edit.undo", title: "Undo", menu: "Edit", keys: keys("Ctrl+Z"), repeats: true, icon: icons.ContentUndo,
			enabled: func(e *Editor) bool { return e.doc.history.At() > 0 || e.doc.draft != nil },
			run:     func(e *Editor) { e.jump(e.doc.history.At() - 1) }},
		{id: "edit.redo", title: "Redo", menu: "Edit", keys: keys("Ctrl+Y", "Ctrl+Shift+Z"), repeats: true, icon: icons.ContentRedo,
			enabled: func(e *Editor) bool { return e.doc.history.At() < len(e.doc.history.Steps())-1 },
			run:     func(e *Editor) { e.jump(e.doc.history.At() + 1) }},
		{id: "edit.cancel", title: "Cancel the stroke, or deselect", keys: keys("Esc"), inStroke: true, run: (*Editor).escape},
		{id: "edit.commit", title: "Place the prefab under the cursor", keys: keys("Enter"),
			enabled: func(e *Editor) bool { return e.tool == e.toolbox.place && e.pointer.over },
			run:     func(e *Editor) { e.tool.press(e.pointer.at) }},
		{id: "select.all", title: "Select all", menu: "Edit", group: true, keys: keys("Ctrl+A"),
			run: func(e *Editor) { e.selection = e.doc.world().Region(); e.useTool(e.toolbox.box) }},
		{id: "select.none", title: "Deselect", menu: "Edit", keys: keys("Ctrl+Shift+A"), enabled: selected, run: func(e *Editor) { e.selection = world.Box{} }},
		{id: "prefab.save", title: "Save as prefab…", menu: "Edit", help: "Put the selection in the prefab library.", enabled: selected, run: (*Editor).askSavePrefab},
		{id: "prefab.turn-left", title: "Turn prefab left", menu: "Edit", group: true, keys: keys(","), icon: icons.ImageRotateLeft, enabled: posed,
			help: "A quarter turn about the vertical.", run: func(e *Editor) { e.turnPrefab(2, 90) }},
		{id: "prefab.turn-right", title: "Turn prefab right", menu: "Edit", keys: keys("."), icon: icons.ImageRotateRight, enabled: posed,
			help: "A quarter turn about the vertical.", run: func(e *Editor) { e.turnPrefab(2, -90) }},
		{id: "prefab.tip", title: "Tip prefab over", menu: "Edit", keys: keys("/"), icon: icons.ImageRotate90DegreesCCW, enabled: posed,
			help: "A quarter turn about X.", run: func(e *Editor) { e.turnPrefab(0, 90) }},
		{id: "prefab.mirror", title: "Mirror prefab", menu: "Edit", keys: keys("M"), icon: icons.ImageFlip, enabled: posed,
			help: "Swap its left and right.", run: (*Editor).mirrorPrefab},
		{id: "prefab.bake", title: "Bake prefab", menu: "Edit", enabled: placed,
			help: "Turn it into plain voxels, which no longer move or follow their file.", run: func(e *Editor) { e.toolbox.move.bake() }},
		{id: "prefab.remove", title: "Remove prefab", menu: "Edit", keys: keys("Delete"), enabled: placed, run: func(e *Editor) { e.toolbox.move.remove() }},
	}
}

func brushAction(id, title, key string, op world.Op, icon kit.Icon, help string) action {
	return action{
		id: id, title: title, menu: "Tools", keys: keys(key), icon: icon, help: help,
		checked: func(e *Editor) bool { return e.tool == e.toolbox.brush && e.brush.Op == op },
		run:     func(e *Editor) { e.brush.Op = op; e.announceTool(e.toolbox.brush, title) },
	}
}

func toolAction(id, title, key string, which func(toolbox) tool, icon kit.Icon, help string) action {
	return action{
		id: id, title: title, menu: "Tools", keys: keys(key), icon: icon, help: help,
		checked: func(e *Editor) bool { return e.tool == which(e.toolbox) },
		run:     func(e *Editor) { e.announceTool(which(e.toolbox), title) },
	}
}

func (e *Editor) announceTool(t tool, title string) {
	e.useTool(t)
	e.kit.Toast(kit.Info, title)
	if t == e.toolbox.place || t == e.toolbox.scatter {
		e.panels.reveal = prefabsPanel
	}
}

func toolActions() []action {
	return []action{
		brushAction("tool.add", "Add", "T", world.Add, kit.IconAdd, "Build with the chosen material. Shift erases."),
		brushAction("tool.erase", "Erase", "R", world.Erase, kit.IconErase, "Carve voxels away. Shift adds."),
		brushAction("tool.paint", "Paint", "G", world.Paint, icons.ImageBrush, "Give the chosen material to what is there."),
		toolAction("tool.select", "Select", "B", func(t toolbox) tool { return t.box }, icons.ImageCropFree, "Drag out a box, to export or to save as a prefab."),
		toolAction("tool.place", "Place prefab", "P", func(t toolbox) tool { return t.place }, icons.MapsAddLocation, "Put down the prefab chosen in the library."),
		toolAction("tool.move", "Move prefab", "V", func(t toolbox) tool { return t.move }, icons.ActionOpenWith, "Move, turn or scale a prefab that is placed."),
		toolAction("tool.scatter", "Scatter prefabs", "X", func(t toolbox) tool { return t.scatter }, icons.ImageGrain, "Strew the chosen prefabs over a surface."),
		{id: "tool.larger", title: "Larger brush", menu: "Tools", group: true, keys: keys("]"), repeats: true, run: func(e *Editor) { e.resize(1) }},
		{id: "tool.smaller", title: "Smaller brush", menu: "Tools", keys: keys("["), repeats: true, run: func(e *Editor) { e.resize(-1) }},
	}
}

func viewActions() []action {
	return []action{
		{id: "view.frame", title: "Frame", menu: "View", keys: keys("F"), icon: icons.ImageCenterFocusStrong,
			help: "Show the selection, or the whole world.", run: (*Editor).frame},
		{id: "view.camera-mode", title: "Next camera mode", menu: "View", keys: keys("Tab"),
			run: func(e *Editor) { e.setCameraMode(viewport.Orbit + viewport.Fly - e.scene.rig.Mode) }},
		{id: "view.cameras", title: "Go to camera", menu: "View", submenu: (*Editor).camerasMenu},
		{id: "view.draft", title: "Draft view", menu: "View", group: true, keys: keys("L"), inStroke: true, help: "Flat shading, which is several times faster.",
			checked: func(e *Editor) bool { return e.scene.view == render.Draft }, run: (*Editor).toggleDraft},
		{id: "view.headlamp", title: "Headlamp", menu: "View", keys: keys("H"), icon: icons.ActionLightbulbOutline, help: "A lamp that moves with the camera.",
			checked: func(e *Editor) bool { return e.doc.state.Look.Light.Headlamp > 0 }, run: (*Editor).toggleHeadlamp},
		{id: "view.debug", title: "Show", menu: "View", submenu: (*Editor).viewsMenu},
		{id: "view.zoom-in", title: "Larger interface", menu: "View", group: true, keys: keys("Ctrl+="), run: func(e *Editor) { e.zoom(0.125) }},
		{id: "view.zoom-out", title: "Smaller interface", menu: "View", keys: keys("Ctrl+-"), run: func(e *Editor) { e.zoom(-0.125) }},
		{id: "view.reset-layout", title: "Reset panels", menu: "View", run: func(e *Editor) { e.kit.ResetLayout() }},
		{id: "help.keys", title: "Keys and mouse", menu: "Help", keys: keys("F1"), run: (*Editor).showKeys},
	}
}

type actionTable struct {
	all        []action
	byID       map[string]*action
	byShortcut map[input.Shortcut]*action
}

// newActionTable panics if two actions share an id or a key: that is a mistake in the tables above.
func newActionTable() actionTable {
	t := actionTable{byID: map[string]*action{}, byShortcut: map[input.Shortcut]*action{}}
	for _, group := range [][]action{fileActions(), editActions(), toolActions(), viewActions()} {
		t.all = append(t.all, group...)
	}
	for i := range t.all {
		a := &t.all[i]
		if t.byID[a.id] != nil {
			panic("two actions are called " + a.id)
		}
		t.byID[a.id] = a
		for _, key := range a.keys {
			shortcut, err := input.ParseShortcut(key)
			if _, flies := flightKeys[shortcut.Key]; err != nil || t.byShortcut[shortcut] != nil || flies && shortcut.Mods == 0 {
				panic(fmt.Sprintf("the key %s of %s is wrong or taken", key, a.id))
			}
			t.byShortcut[shortcut] = a
		}
	}
	return t
}

func (a *action) key() string {
	if len(a.keys) == 0 {
		return ""
	}
	return a.keys[0]
}

func (e *Editor) can(a *action) bool { return a.enabled == nil || a.enabled(e) }

func (e *Editor) isOn(a *action) bool { return a.checked != nil && a.checked(e) }

func (e *Editor) run(a *action) {
	if !e.can(a) {
		return
	}
	if !a.inStroke {
		e.release()
		e.doc.settle()
	}
	a.run(e)
}

func (e *Editor) tip(id string) kit.Tip {
	a := e.actions.byID[id]
	return kit.Tip{Title: a.title, Shortcut: a.key(), Help: a.help}
}
