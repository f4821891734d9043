package layers

import (
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/shell"
	"karst/tools/objects"
	"karst/world"
)

// ofActiveLayer makes a test of the active layer, which fails if there is none.
func (e *stack) ofActiveLayer(holds func(w *world.World, index int, l world.Layer) bool) func() bool {
	return func() bool {
		i, l := e.Selection.Layer()
		return i >= 0 && holds(e.Doc.ShownWorld(), i, l)
	}
}

func (e *stack) actions() []shell.Action {
	is := func(holds func(world.Layer) bool) func() bool {
		return e.ofActiveLayer(func(_ *world.World, _ int, l world.Layer) bool { return holds(l) })
	}
	exists := is(func(world.Layer) bool { return true })
	toggle := func(flip func(world.Layer)) func() {
		return func() { _, l := e.Selection.Layer(); flip(l) }
	}
	shift := func(by int) func() {
		return func() { i, _ := e.Selection.Layer(); e.moveLayer(i + by) }
	}
	return []shell.Action{
		{ID: "layer.add", Title: "New layer", Keys: shell.Keys("Ctrl+L"), Icon: icons.ContentAdd,
			Help: "An empty layer to sculpt in, above the chosen one.", Run: e.addLayer},
		{ID: "layer.duplicate", Title: "Duplicate layer", Icon: icons.ContentContentCopy, Enabled: is(func(l world.Layer) bool { return !l.IsWater() }),
			Run: func() { e.changeLayer("Duplicate %s", objects.DuplicateLayer) }},
		{ID: "layer.rename", Title: "Rename layer", Enabled: exists, Help: "Or double-click its name.", Run: e.beginRename},
		{ID: "layer.raise", Title: "Raise layer", Icon: icons.NavigationArrowUpward, Help: "Higher layers have the last word. You can also drag it.",
			Enabled: e.ofActiveLayer(func(w *world.World, i int, _ world.Layer) bool {
				return i < len(w.Layers)-1 && !w.Layers[i+1].IsWater()
			}), Run: shift(1)},
		{ID: "layer.lower", Title: "Lower layer", Icon: icons.NavigationArrowDownward, Help: "Higher layers have the last word. You can also drag it.",
			Enabled: e.ofActiveLayer(func(_ *world.World, i int, l world.Layer) bool { return i > 0 && !l.IsWater() }), Run: shift(-1)},
		{ID: "layer.hide", Title: "Hide layer", Help: "A hidden layer is left out of the picture and of exports.",
			Enabled: exists, Checked: is(func(l world.Layer) bool { return l.Hidden }), Run: toggle(e.toggleHidden)},
		{ID: "layer.solo", Title: "Solo layer", Help: "Show it alone. Again brings the others back.",
			Enabled: exists, Checked: is(func(l world.Layer) bool { return l.Solo }), Run: toggle(e.toggleSolo)},
		{ID: "layer.lock", Title: "Lock layer", Help: "Its voxels, prefabs and tunnels cannot be changed.",
			Enabled: exists, Checked: is(func(l world.Layer) bool { return l.Locked }), Run: toggle(e.toggleLocked)},
		{ID: "layer.merge", Title: "Merge layer down", Icon: icons.EditorVerticalAlignBottom, Help: "Join it to the layer beneath, which must be of the same kind.",
			Enabled: e.ofActiveLayer(func(_ *world.World, i int, _ world.Layer) bool { return i > 0 }),
			Run:     func() { e.changeLayer("Merge %s down", objects.MergeLayerDown) }},
		{ID: "layer.bake", Title: "Bake layer", Icon: icons.SocialWhatsHot,
			Help:    "Turn its prefabs or tunnels into plain voxels. A generator is baked within the selection's box, or else its own box, or else the home region.",
			Enabled: is(func(l world.Layer) bool { return !l.Plain() }), Run: e.bakeLayer},
		{ID: "layer.delete", Title: "Delete layer", Icon: icons.ActionDelete, Help: "Its prefabs or tunnels go with it.", Enabled: exists, Run: e.deleteLayer},
	}
}
