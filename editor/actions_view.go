package editor

import (
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/render"
	"karst/viewport"
)

func sideAction(id, title string, direction mgl64.Vec3, shortcuts ...string) action {
	return action{id: id, title: title, menu: "View", keys: shortcuts, run: func(e *Editor) { e.lookAlong(title, direction) }}
}

func viewActions() []action {
	cutting := func(e *Editor) bool { return e.aids.cut.kind != noCut }
	return []action{
		{id: "view.frame", title: "Frame", menu: "View", bar: "view", keys: keys("F"), icon: icons.ImageCenterFocusStrong,
			help: "Show the selection, or the whole world.", run: (*Editor).frame},
		{id: "view.camera-mode", title: "Next camera mode", menu: "View", keys: keys("Tab"),
			run: func(e *Editor) { e.setCameraMode((e.scene.rig.Mode + 1) % (viewport.Walk + 1)) }},
		{id: "view.cameras", title: "Go to camera", menu: "View", submenu: (*Editor).camerasMenu},
		{id: "view.next-bookmark", title: "Go to the next camera", keys: keys("End"),
			enabled: func(e *Editor) bool { return len(e.doc.state.Cameras) > 0 }, run: (*Editor).nextBookmark},
		{id: "view.bookmark", title: "Keep this view", menu: "View", keys: keys("Ctrl+B"), help: "Save it in the project as a named camera.", run: (*Editor).bookmark},

		{id: "view.parallel", title: "Orthographic", menu: "View", group: true, keys: keys("O"), help: "No perspective: sizes compare anywhere in the picture.",
			checked: func(e *Editor) bool { return e.scene.rig.Parallel }, run: (*Editor).toggleParallel},
		sideAction("view.top", "From above", mgl64.Vec3{0, 0, -1}, "F2"),
		sideAction("view.front", "From the front", mgl64.Vec3{0, 1, 0}, "F3"),
		sideAction("view.side", "From the side", mgl64.Vec3{-1, 0, 0}, "F4"),

		{id: "view.draft", title: "Draft view", menu: "View", group: true, keys: keys("L"), inStroke: true, help: "Flat shading, which is several times faster.",
			checked: func(e *Editor) bool { return e.scene.view == render.Draft }, run: (*Editor).toggleDraft},
		{id: "view.xray", title: "X-ray", menu: "View", bar: "view", keys: keys("Z"), icon: icons.ImageBlurOn, help: "See the air of the caves as a solid, through the rock.",
			checked: func(e *Editor) bool { return e.scene.view == render.XRay }, run: (*Editor).toggleXRay},
		{id: "view.cutaway", title: "Cutaway", menu: "View", bar: "view", keys: keys("C"), icon: icons.ImageFlip,
			help: "Hide what is before a plane, or in a box. Brushes leave it alone.", checked: cutting,
			run: func(e *Editor) { e.setCutaway((e.aids.cut.kind + 1) % (boxCut + 1)) }},
		{id: "view.cut-less", title: "Cut away less", keys: keys("PageUp"), repeats: true, enabled: cutting, run: func(e *Editor) { e.nudgeCutaway(1) }},
		{id: "view.cut-more", title: "Cut away more", keys: keys("PageDown"), repeats: true, enabled: cutting, run: func(e *Editor) { e.nudgeCutaway(-1) }},
		{id: "view.debug", title: "All views", menu: "View", submenu: (*Editor).viewsMenu},

		{id: "view.headlamp", title: "Headlamp", menu: "View", group: true, keys: keys("H"), icon: icons.ActionLightbulbOutline,
			help:    "A lamp that moves with the camera. It is part of the look, and of renders.",
			checked: func(e *Editor) bool { return e.doc.state.Look.Light.Headlamp > 0 }, run: (*Editor).toggleHeadlamp},
		{id: "view.work-light", title: "Work light", menu: "View", bar: "view", keys: keys("Shift+H"), icon: icons.ActionLightbulbOutline, inStroke: true,
			help:    "Fills in the shadows while you work. It is never part of the look, or of a render.",
			checked: func(e *Editor) bool { return e.prefs.WorkLight }, run: func(e *Editor) { e.toggle("Work light", &e.prefs.WorkLight) }},
		{id: "view.grid", title: "Grid", menu: "View", keys: keys("'"), inStroke: true, help: "Lines on every surface, a metre apart unless changed.",
			checked: func(e *Editor) bool { return e.prefs.Grid }, run: func(e *Editor) { e.toggle("Grid", &e.prefs.Grid) }},
		{id: "view.person", title: "Person", menu: "View", keys: keys("J"), help: "Stand a figure 1.8 m tall under the cursor, for scale.",
			checked: func(e *Editor) bool { return e.aids.person }, run: (*Editor).togglePerson},
		toolAction("tool.ruler", "Ruler", "K", "", func(e *Editor) tool { return e.aids.ruler }, icons.ImageStraighten, "Measure in metres."),

		{id: "view.zoom-in", title: "Larger interface", menu: "View", group: true, keys: keys("Ctrl+="), run: func(e *Editor) { e.zoom(0.125) }},
		{id: "view.zoom-out", title: "Smaller interface", menu: "View", keys: keys("Ctrl+-"), run: func(e *Editor) { e.zoom(-0.125) }},
		{id: "view.hide-panels", title: "Hide panels", menu: "View", keys: keys("F10"), help: "Give the whole window to the viewport.",
			checked: func(e *Editor) bool { return e.panels.hidden }, run: (*Editor).togglePanels},
		{id: "view.reset-layout", title: "Reset panels", menu: "View", run: func(e *Editor) { e.panels.hidden = false; e.kit.ResetLayout() }},
	}
}

func helpActions() []action {
	return []action{
		{id: "help.palette", title: "Find a command…", menu: "Help", keys: keys("Ctrl+P"), run: (*Editor).showPalette},
		{id: "help.keys", title: "Keys and mouse…", menu: "Help", keys: keys("F1"), help: "Every key, and where to change them.", run: (*Editor).showKeys},
		{id: "help.hint", title: "Show the first steps", menu: "Help", run: func(e *Editor) { e.prefs.HintSeen = false }},
		{id: "help.about", title: "About Karst…", menu: "Help", group: true, help: "The version, the GPU, and where the manual and your files are.", run: (*Editor).showAbout},
	}
}
