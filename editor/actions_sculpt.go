package editor

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/world"
)

func brushAction(id, title, key string, op world.Op, icon kit.Icon, help string) action {
	return action{
		id: id, title: title, menu: "Tools", bar: "sculpt", keys: keys(key), icon: icon, help: help,
		checked: func(e *Editor) bool { return e.tool == e.toolbox.brush && e.brush.Op == op },
		run:     func(e *Editor) { e.brush.Op = op; e.announceTool(e.toolbox.brush, title) },
	}
}

func sculptActions() []action {
	return []action{
		brushAction("tool.add", "Add", "T", world.Add, kit.IconAdd, "Build with the chosen material. Shift erases."),
		brushAction("tool.erase", "Erase", "R", world.Erase, kit.IconErase, "Carve voxels away. Shift adds."),
		brushAction("tool.paint", "Paint", "G", world.Paint, icons.ImageBrush, "Give the chosen material to what is there."),
		{id: "tool.larger", title: "Larger brush", menu: "Tools", group: true, keys: keys("]"), repeats: true, run: func(e *Editor) { e.resize(1) }},
		{id: "tool.smaller", title: "Smaller brush", menu: "Tools", keys: keys("["), repeats: true, run: func(e *Editor) { e.resize(-1) }},
	}
}
