package editor

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/world"
	"karst/world/layers"
)

// ofActiveLayer makes a test of the active layer, which fails if there is none.
func ofActiveLayer(holds func(w *world.World, index int, l world.Layer) bool) func(*Editor) bool {
	return func(e *Editor) bool {
		i, l := e.activeLayer()
		return i >= 0 && holds(e.doc.shown(), i, l)
	}
}

func layerActions() []action {
	is := func(holds func(world.Layer) bool) func(*Editor) bool {
		return ofActiveLayer(func(_ *world.World, _ int, l world.Layer) bool { return holds(l) })
	}
	exists := is(func(world.Layer) bool { return true })
	toggle := func(flip func(*Editor, world.Layer)) func(*Editor) {
		return func(e *Editor) { _, l := e.activeLayer(); flip(e, l) }
	}
	shift := func(by int) func(*Editor) {
		return func(e *Editor) { i, _ := e.activeLayer(); e.moveLayer(i + by) }
	}
	return []action{
		{id: "layer.add", title: "New layer", menu: "Layer", keys: keys("Ctrl+L"), icon: icons.ContentAdd,
			help: "An empty layer to sculpt in, above the chosen one.", run: (*Editor).addLayer},
		{id: "layer.duplicate", title: "Duplicate layer", menu: "Layer", icon: icons.ContentContentCopy, enabled: exists,
			run: func(e *Editor) { e.changeLayer("Duplicate %s", layers.Duplicate) }},
		{id: "layer.rename", title: "Rename layer", menu: "Layer", enabled: exists, help: "Or double-click its name.", run: (*Editor).beginRename},
		{id: "layer.raise", title: "Raise layer", menu: "Layer", group: true, icon: icons.NavigationArrowUpward, help: "Higher layers have the last word. You can also drag it.",
			enabled: ofActiveLayer(func(w *world.World, i int, _ world.Layer) bool { return i < len(w.Layers)-1 }), run: shift(1)},
		{id: "layer.lower", title: "Lower layer", menu: "Layer", icon: icons.NavigationArrowDownward, help: "Higher layers have the last word. You can also drag it.",
			enabled: ofActiveLayer(func(_ *world.World, i int, _ world.Layer) bool { return i > 0 }), run: shift(-1)},
		{id: "layer.hide", title: "Hide layer", menu: "Layer", group: true, help: "A hidden layer is left out of the picture and of exports.",
			enabled: exists, checked: is(func(l world.Layer) bool { return l.Hidden }), run: toggle((*Editor).toggleHidden)},
		{id: "layer.solo", title: "Solo layer", menu: "Layer", help: "Show it alone. Again brings the others back.",
			enabled: exists, checked: is(func(l world.Layer) bool { return l.Solo }), run: toggle((*Editor).toggleSolo)},
		{id: "layer.lock", title: "Lock layer", menu: "Layer", help: "Its voxels, prefabs and tunnels cannot be changed.",
			enabled: exists, checked: is(func(l world.Layer) bool { return l.Locked }), run: toggle((*Editor).toggleLocked)},
		{id: "layer.merge", title: "Merge layer down", menu: "Layer", group: true, icon: icons.EditorVerticalAlignBottom, help: "Join it to the layer beneath, which must be of the same kind.",
			enabled: ofActiveLayer(func(_ *world.World, i int, _ world.Layer) bool { return i > 0 }),
			run:     func(e *Editor) { e.changeLayer("Merge %s down", layers.MergeDown) }},
		{id: "layer.bake", title: "Bake layer", menu: "Layer", icon: icons.SocialWhatsHot,
			help:    "Turn its prefabs or tunnels into plain voxels. A generator is baked within the selection's box, or else its own box, or else the home region.",
			enabled: is(func(l world.Layer) bool { return !l.Plain() }), run: (*Editor).bakeLayer},
		{id: "layer.delete", title: "Delete layer", menu: "Layer", icon: icons.ActionDelete, enabled: exists, run: (*Editor).deleteLayer},
	}
}
