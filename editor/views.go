package editor

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render"
)

// A viewEntry is how the editor presents a view.
type viewEntry struct {
	view          render.View
	title, legend string
	group         bool // it begins a group in a list
}

var describedViews = []viewEntry{
	{render.Lit, "Lit", "path traced", false},
	{render.Draft, "Draft", "flat shading, with no light", false},
	{render.XRay, "X-ray", "air is solid: blue below, amber above", false},

	{render.Albedo, "Albedo", "each material's colour, unlit", true},
	{render.Normals, "Normals", "red faces +X, green +Y, blue +Z", false},
	{render.Depth, "Depth", "white is near, black is far", false},
	{render.Material, "Material", "a false colour for each material", false},

	{render.Direct, "Direct light", "glow, and light that has not bounced", true},
	{render.Indirect, "Indirect light", "only light that has bounced", false},
	{render.Cache, "Light cache", "the light kept on each face", false},

	{render.Variance, "Variance", "blue is quiet, red is noisy", true},
	{render.History, "History length", "red is 1 sample, blue 64 or more", false},
	{render.Steps, "Steps per ray", "blue is few, red 96 or more", false},
	{render.Level, "Level of detail", "green is full; yellow to blue, coarser", false},

	{render.SkyLight, "Sky light", "all directions, with +Y in the middle", true},
	{render.Air, "Air", "white is fog, blue is haze", false},
	{render.Clouds, "Clouds", "blue is in their shadow", false},
	{render.Weather, "Weather", "brown is dry, blue wet, white snow", false},
}

// viewEntries lists all of the renderer's views, any that are not described above last.
func viewEntries() []viewEntry {
	all := slices.Clone(describedViews)
	for _, v := range render.Views() {
		if entry := viewEntryOf(v); !slices.Contains(describedViews, entry) {
			all = append(all, entry)
		}
	}
	return all
}

func viewEntryOf(v render.View) viewEntry {
	if i := slices.IndexFunc(describedViews, func(entry viewEntry) bool { return entry.view == v }); i >= 0 {
		return describedViews[i]
	}
	return viewEntry{view: v, title: capitalised(v.String())}
}

// actionID returns the action that shows a view. Those of Draft and X-ray also put it away.
func (v viewEntry) actionID() string { return "view." + v.view.String() }

// debugViewActions lets the command palette find each view, and a key be given to it.
func debugViewActions() (actions []action) {
	for _, v := range viewEntries() {
		if v.view != render.Draft && v.view != render.XRay {
			actions = append(actions, action{
				id: v.actionID(), title: v.title + " view", help: sentence(cmp.Or(v.legend, v.title)), inStroke: true,
				checked: func(e *Editor) bool { return e.scene.view == v.view }, run: func(e *Editor) { e.scene.view = v.view },
			})
		}
	}
	return actions
}

func (e *Editor) viewsMenu() {
	for _, v := range viewEntries() {
		if v.group {
			imgui.Separator()
		}
		a := e.actions.byID[v.actionID()]
		if kit.MenuItem(v.title, a.key(), e.scene.view == v.view, true) && e.scene.view != v.view {
			if v.view == render.Draft {
				e.scene.view = render.Draft // its key leads from any other view to Lit
			} else {
				e.run(a)
			}
		}
		kit.Tooltip(kit.Tip{Help: a.help})
	}
}

// viewPicker is the tool bar's list of views, in a width in pixels.
func (e *Editor) viewPicker(width float32) {
	name := "All views"
	if e.scene.view > render.Draft {
		name = viewEntryOf(e.scene.view).title
	}
	// The list hangs from the button's right end, which may be the window's.
	imgui.SetNextWindowPosV(imgui.CursorScreenPos().Add(imgui.Vec2{X: width, Y: imgui.FrameHeight() + kit.Px(4)}), imgui.CondAlways, imgui.Vec2{X: 1})
	imgui.SetNextWindowSizeConstraints(imgui.Vec2{}, imgui.MainViewport().Size().Sub(imgui.Vec2{Y: imgui.CursorScreenPos().Y + kit.Px(40)}))
	kit.Picker("views", name, color.NRGBA{}, width, func() bool {
		kit.MenuItems(e.viewsMenu)
		return false
	})
}
