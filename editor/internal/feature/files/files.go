// Package files is the way documents come and go: new worlds, opening, importing, saving, recovery and quitting.
package files

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
	"karst/projects"
	"karst/scene"
	"karst/vox/prefab"
)

// Files gives the editor its documents.
type Files struct {
	feature.Env
	// Saved, if set, is called after each save of the project itself.
	Saved func()
	// Merged makes a step of the result of a merge, and shows it.
	Merged    func(label string, d *scene.Document, brought ...scene.ID)
	Minecraft gameFiles
	// Copied, if set, is told why the first project was opened as a copy, in place of a dialog.
	Copied func(why string)

	hold     func(*prefab.Model)
	start    startScreen
	lookout  lookout
	lastSave *projects.Saving // nil before the first
}

// New returns the feature. hold puts a mesh that has been voxelised in the user's hand, to be placed.
func New(env feature.Env, hold func(*prefab.Model)) *Files {
	return &Files{Env: env, hold: hold, Merged: env.Doc.CommitMerge}
}

// Feature returns all but quitting. It goes first in the editor's list, so that it gets the dropped files that no other takes.
func (e *Files) Feature() feature.Feature {
	shell.Keep(e.Prefs, "minecraft,omitempty", &e.Minecraft.kept, nil)
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "file.new", Title: "New…", Keys: shell.Keys("Ctrl+N"), Icon: icons.ActionNoteAdd,
				Help: "Start from a template, or a recent project.", Run: e.askNew},
			{ID: "file.open", Title: "Open…", Keys: shell.Keys("Ctrl+O"), Icon: icons.FileFolderOpen,
				Help: "Open a .karst project, a voxel model, a Minecraft schematic or a mesh.", Run: e.askOpen},
			{ID: "file.recent", Title: "Open recent", Submenu: e.recentMenu},
			{ID: "file.reload", Title: "Reload", Help: "Load the project's file again. If another program has changed it, your unsaved work can be merged in.",
				Enabled: func() bool { return e.Doc.Session.Path() != "" }, Run: e.askReload},
			{ID: "file.save", Title: "Save", Keys: shell.Keys("Ctrl+S"), Icon: icons.ContentSave,
				Help: "Save the project, with its history.", Run: func() { e.save(nil) }},
			{ID: "file.save-as", Title: "Save as…", Keys: shell.Keys("Ctrl+Shift+S"), Run: func() { e.saveAs(nil) }},
			{ID: "file.share", Title: "Save a copy to share…",
				Help: "Save the world as it is now, with no undo history and no paths from this machine.", Run: e.share},
			{ID: "file.import", Title: "Import voxels or a mesh…", Keys: shell.Keys("Ctrl+I"),
				Help: "Add a MagicaVoxel model or a Minecraft schematic, or voxelise a glTF, OBJ, STL or PLY and place it.", Run: e.askImport},
			{ID: "file.minecraft", Title: "Minecraft's files…",
				Help: "Say where your game and its resource packs are, so that schematics arrive in their colours.", Run: e.askGameFiles},
		},
		Reset: func() {
			e.closeStart()
			e.lookout.lookAgain()
		},
		Close: e.lookout.close, Poll: e.watchFile, Working: func() bool { return e.lookout.due || e.lookout.looking != nil },
		Status:  func() []shell.Status { return append(e.journalStatus(), e.fileStatus()...) },
		Overlay: e.startCard, Cancel: e.closeStart, Drop: e.drop,
		Event: func(event input.Event) {
			if event.Kind == input.Gamepad && event.Pad.Held(input.PadY) && !e.Dialogs.Blocked() { // a gamepad has no Esc
				e.closeStart()
			}
		},
	}
}

// Quitting returns the rest. It goes last in the editor's list, so that Quit ends the File menu.
func (e *Files) Quitting() feature.Feature {
	return feature.Feature{
		Actions: []shell.Action{{ID: "file.quit", Title: "Quit", Keys: shell.Keys("Ctrl+Q"), Run: e.quit}},
		Event: func(event input.Event) {
			if event.Kind == input.Close {
				e.quit()
			}
		},
	}
}
