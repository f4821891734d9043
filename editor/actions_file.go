package editor

import (
	"golang.org/x/exp/shiny/materialdesign/icons"
)

func fileActions() []action {
	return []action{
		{id: "file.new", bar: "file", title: "New…", menu: "File", keys: keys("Ctrl+N"), icon: icons.ActionNoteAdd, help: "Start from a template, or a recent project.",
			run: func(e *Editor) { e.start.open(e, true) }},
		{id: "file.open", bar: "file", title: "Open…", menu: "File", keys: keys("Ctrl+O"), icon: icons.FileFolderOpen, help: "Open a .karst project or a .vox model.",
			run: (*Editor).askOpen},
		{id: "file.recent", title: "Open recent", menu: "File", submenu: (*Editor).recentMenu},
		{id: "file.save", bar: "file", title: "Save", menu: "File", group: true, keys: keys("Ctrl+S"), icon: icons.ContentSave, help: "Save the project, with its history.",
			run: func(e *Editor) { e.save(nil) }},
		{id: "file.save-as", title: "Save as…", menu: "File", keys: keys("Ctrl+Shift+S"), run: func(e *Editor) { e.saveAs(nil) }},
		{id: "file.share", title: "Save a copy to share…", menu: "File",
			help: "Save the world as it is now, with no undo history and no paths from this machine.", run: (*Editor).share},
		{id: "file.import", title: "Import .vox or mesh…", menu: "File", group: true, keys: keys("Ctrl+I"),
			help: "Add a MagicaVoxel model, or voxelise a glTF, OBJ or STL and place it.", run: (*Editor).askImport},
		{id: "file.export", bar: "file", title: "Export .vox, glTF or OBJ…", menu: "File", keys: keys("Ctrl+E"), icon: icons.FileFileDownload,
			help: "Write the world, a region or the selection for MagicaVoxel, or as a mesh for a game engine.", run: (*Editor).askExport},
		{id: "file.export-again", title: "Export again", menu: "File", keys: keys("F5", "Ctrl+Shift+E"), run: (*Editor).exportAgain},
		{id: "file.render", bar: "file", title: "Render…", menu: "File", group: true, keys: keys("Ctrl+F12"), icon: icons.ImageCamera,
			help: "A picture of up to 16K, a turntable or a flight through the cameras.", run: (*Editor).askRender},
		{id: "file.screenshot", title: "Screenshot", menu: "File", keys: keys("F12"),
			help: "Save the viewport's picture, with a file from which karst render makes it again.", run: (*Editor).askScreenshot},
		{id: "palette.import", title: "Import palette…", menu: "File", group: true, icon: icons.ImagePalette,
			help: "Take colours from a PNG, .gpl or .hex file.", run: (*Editor).askPalette},
		{id: "palette.export", title: "Export palette…", menu: "File", icon: icons.FileFileDownload,
			help: "Write the materials' colours as PNG, .gpl or .hex.", run: (*Editor).exportPalette},
		{id: "file.quit", title: "Quit", menu: "File", group: true, keys: keys("Ctrl+Q"), run: (*Editor).quit},
	}
}

func editActions() []action {
	return []action{
		{id: "edit.undo", bar: "edit", title: "Undo", menu: "Edit", keys: keys("Ctrl+Z"), repeats: true, icon: icons.ContentUndo,
			enabled: func(e *Editor) bool { return e.doc.history.At() > 0 || e.doc.draft != nil || e.doc.dayPlays },
			run:     (*Editor).undo},
		{id: "edit.redo", bar: "edit", title: "Redo", menu: "Edit", keys: keys("Ctrl+Y", "Ctrl+Shift+Z"), repeats: true, icon: icons.ContentRedo,
			enabled: func(e *Editor) bool { return e.doc.history.At() < len(e.doc.history.Steps())-1 },
			run:     func(e *Editor) { e.jump(e.doc.history.At() + 1) }},
		{id: "edit.cancel", title: "Cancel the stroke, or deselect", keys: keys("Esc"), inStroke: true, run: (*Editor).escape},
		{id: "edit.commit", title: "Finish what the tool has begun", keys: keys("Enter"), run: func(e *Editor) { e.tool.commit() }},
	}
}
