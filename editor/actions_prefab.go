package editor

import (
	"golang.org/x/exp/shiny/materialdesign/icons"
)

func prefabActions() []action {
	placed := func(e *Editor) bool { _, ok := e.toolbox.move.placement(); return ok && e.tool == e.toolbox.move }
	posed := func(e *Editor) bool {
		return placed(e) || e.tool == e.toolbox.place || e.piece() != nil || e.tool == e.toolbox.selector && !e.selection.Empty()
	}
	return []action{
		toolAction("tool.place", "Place prefab", "P", "build", func(e *Editor) tool { return e.toolbox.place }, icons.MapsAddLocation, "Put down the prefab chosen in the library."),
		toolAction("tool.move", "Move prefab", "V", "build", func(e *Editor) tool { return e.toolbox.move }, icons.ActionOpenWith, "Move, turn or scale a prefab that is placed."),
		toolAction("tool.scatter", "Scatter prefabs", "X", "build", func(e *Editor) tool { return e.toolbox.scatter }, icons.ImageGrain, "Strew the chosen prefabs over a surface."),
		{id: "prefab.turn-left", title: "Turn left", menu: "Edit", group: true, keys: keys(","), icon: icons.ImageRotateLeft, enabled: posed,
			help: "A quarter turn about the vertical.", run: func(e *Editor) { e.turnPrefab(2, 90) }},
		{id: "prefab.turn-right", title: "Turn right", menu: "Edit", keys: keys("."), icon: icons.ImageRotateRight, enabled: posed,
			help: "A quarter turn about the vertical.", run: func(e *Editor) { e.turnPrefab(2, -90) }},
		{id: "prefab.tip", title: "Tip over", menu: "Edit", keys: keys("/"), icon: icons.ImageRotate90DegreesCCW, enabled: posed,
			help: "A quarter turn about X.", run: func(e *Editor) { e.turnPrefab(0, 90) }},
		{id: "prefab.mirror", title: "Mirror", menu: "Edit", keys: keys("M"), icon: icons.ImageFlip, enabled: posed,
			help: "Swap its left and right.", run: (*Editor).mirrorPrefab},
		{id: "prefab.bake", title: "Bake prefab", menu: "Edit", enabled: placed,
			help: "Turn it into plain voxels, which no longer move or follow their file.", run: func(e *Editor) { e.toolbox.move.bake() }},
		{id: "prefab.remove", title: "Remove prefab", menu: "Edit", enabled: placed, run: func(e *Editor) { e.toolbox.move.remove() }},
	}
}
