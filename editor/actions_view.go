package editor

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/render"
	"karst/viewport"
)

func viewActions() []action {
	return []action{
		{id: "view.frame", bar: "view", title: "Frame", menu: "View", keys: keys("F"), icon: icons.ImageCenterFocusStrong,
			help: "Show the selection, or the whole world.", run: (*Editor).frame},
		{id: "view.camera-mode", title: "Next camera mode", menu: "View", keys: keys("Tab"),
			run: func(e *Editor) { e.setCameraMode((e.scene.rig.Mode + 1) % (viewport.Walk + 1)) }},
		{id: "view.cameras", title: "Go to camera", menu: "View", submenu: (*Editor).camerasMenu},
		{id: "view.draft", title: "Draft view", menu: "View", group: true, keys: keys("L"), inStroke: true, help: "Flat shading, which is several times faster.",
			checked: func(e *Editor) bool { return e.scene.view == render.Draft }, run: (*Editor).toggleDraft},
		{id: "view.headlamp", bar: "view", title: "Headlamp", menu: "View", keys: keys("H"), icon: icons.ActionLightbulbOutline, help: "A lamp that moves with the camera.",
			checked: func(e *Editor) bool { return e.doc.state.Look.Light.Headlamp > 0 }, run: (*Editor).toggleHeadlamp},
		{id: "view.debug", title: "Show", menu: "View", submenu: (*Editor).viewsMenu},
		{id: "view.zoom-in", title: "Larger interface", menu: "View", group: true, keys: keys("Ctrl+="), run: func(e *Editor) { e.zoom(0.125) }},
		{id: "view.zoom-out", title: "Smaller interface", menu: "View", keys: keys("Ctrl+-"), run: func(e *Editor) { e.zoom(-0.125) }},
		{id: "view.reset-layout", title: "Reset panels", menu: "View", run: func(e *Editor) { e.kit.ResetLayout() }},
	}
}

func helpActions() []action {
	return []action{
		{id: "help.keys", title: "Keys and mouse", menu: "Help", keys: keys("F1"), run: (*Editor).showKeys},
	}
}
