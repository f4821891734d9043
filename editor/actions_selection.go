package editor

import (
	"golang.org/x/exp/shiny/materialdesign/icons"
)

func selectionActions() []action {
	selected := func(e *Editor) bool { return !e.selection.Empty() }
	return []action{
		toolAction("tool.select", "Select", "B", "select", func(e *Editor) tool { return e.toolbox.box }, icons.ImageCropFree, "Drag out a box, to export or to save as a prefab."),
		{id: "select.all", title: "Select all", menu: "Select", keys: keys("Ctrl+A"),
			run: func(e *Editor) { e.selectBox(e.doc.world().Region()); e.useTool(e.toolbox.box) }},
		{id: "select.none", title: "Deselect", menu: "Select", keys: keys("Ctrl+Shift+A"), enabled: selected, run: (*Editor).deselect},
		{id: "prefab.save", title: "Save as prefab…", menu: "Select", help: "Put the selection in the prefab library.", enabled: selected, run: (*Editor).askSavePrefab},
	}
}
