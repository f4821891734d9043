package view

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/viewport"
)

// A viewEntry is how the editor presents a view.
type viewEntry struct {
	view          render.View
	title, legend string
	under         string // the submenu that it is in, if any
}

var describedViews = []viewEntry{
	{render.Lit, "Lit", "path traced", ""},
	{render.Draft, "Draft", "flat shading, with no light", ""},
	{render.XRay, "X-ray", "air is solid: blue below, amber above", ""},

	{render.Albedo, "Albedo", "each material's colour, unlit", "Surface"},
	{render.Normals, "Normals", "red faces +X, green +Y, blue +Z", "Surface"},
	{render.Depth, "Depth", "white is near, black is far", "Surface"},
	{render.Material, "Material", "a false colour for each material", "Surface"},

	{render.Direct, "Direct light", "glow, and light that has not bounced", "Light"},
	{render.Indirect, "Indirect light", "only light that has bounced", "Light"},
	{render.Cache, "Light cache", "the light kept on each face", "Light"},

	{render.Variance, "Variance", "blue is quiet, red is noisy", "Noise and cost"},
	{render.History, "History length", "red is 1 sample, blue 64 or more", "Noise and cost"},
	{render.Steps, "Steps per ray", "blue is few, red 96 or more", "Noise and cost"},
	{render.Level, "Level of detail", "green is full; yellow to blue, coarser", "Noise and cost"},

	{render.SkyLight, "Sky light", "all directions, with +Y in the middle", "Outdoors"},
	{render.Air, "Air", "white is fog, blue is haze", "Outdoors"},
	{render.Clouds, "Clouds", "blue is in their shadow", "Outdoors"},
	{render.Weather, "Weather", "brown is dry, blue wet, white snow", "Outdoors"},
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
	return viewEntry{view: v, title: words.Capitalised(v.String())}
}

// actionID returns the action that shows a view. Those of Draft and X-ray also put it away.
func (v viewEntry) actionID() string { return "view." + v.view.String() }

// debugViewActions lets the command palette find each view, and a key be given to it.
func (e *view) debugViewActions() (actions []shell.Action) {
	for _, v := range viewEntries() {
		if v.view != render.Draft && v.view != render.XRay {
			actions = append(actions, shell.Action{
				ID: v.actionID(), Title: v.title + " view", Help: words.Sentence(cmp.Or(v.legend, v.title)), InStroke: true,
				Checked: func() bool { return e.Stage.View == v.view }, Run: func() { e.Stage.View = v.view },
			})
		}
	}
	return actions
}

func (e *view) viewsMenu() {
	all := viewEntries()
	for i, v := range all {
		if v.under == "" {
			e.viewItem(v)
		} else if v.under != all[i-1].under {
			kit.Menu(v.under, func() {
				for _, each := range all {
					if each.under == v.under {
						e.viewItem(each)
					}
				}
			})
		}
	}
}

func (e *view) viewItem(v viewEntry) {
	a := e.Actions.Get(v.actionID())
	if kit.MenuItem(v.title, a.Key(), e.Stage.View == v.view, true) && e.Stage.View != v.view {
		if v.view == render.Draft {
			e.Stage.View = render.Draft // its key leads from any other view to Lit
		} else {
			e.Actions.Run(a)
		}
	}
	kit.Tooltip(kit.Tip{Help: a.Help})
}

// viewPicker is the tool bar's list of views, in a width in pixels.
func (e *view) viewPicker(width float32) {
	name := viewEntryOf(e.Stage.View).title
	// The list hangs from the button's right end, which may be the window's.
	imgui.SetNextWindowPosV(imgui.CursorScreenPos().Add(imgui.Vec2{X: width, Y: imgui.FrameHeight() + kit.Px(4)}), imgui.CondAlways, imgui.Vec2{X: 1})
	imgui.SetNextWindowSizeConstraints(imgui.Vec2{}, imgui.MainViewport().Size().Sub(imgui.Vec2{Y: imgui.CursorScreenPos().Y + kit.Px(40)}))
	kit.Picker("views", name, kit.NoChip, width, func() bool {
		kit.MenuItems(e.viewsMenu)
		return false
	})
}

// viewSwitches shows the camera's modes and the two main views, as icons alone where room is short. A rarer view brings the list of all.
func (e *view) viewSwitches() {
	const labelled, list = 420, 124 // units that they take with their labels, and that the list of views takes
	roomy := imgui.ContentRegionAvail().X >= kit.Px(labelled)
	segment := func(label string, icon kit.Icon, tip kit.Tip) kit.Segment {
		if roomy {
			return kit.Segment{Label: label, Icon: icon, Tip: tip}
		}
		return kit.Segment{Icon: icon, Tip: tip}
	}
	camera := func(label string, icon kit.Icon) kit.Segment {
		return segment(label, icon, kit.Tip{Title: label, Shortcut: e.Actions.Key("view.camera-mode")})
	}
	mode, view := int(e.Stage.Rig.Mode), int(e.Stage.View)
	if kit.Segmented("camera", &mode, 0, camera("Orbit", icons.Action3DRotation), camera("Fly", icons.MapsFlight), camera("Walk", icons.MapsDirectionsWalk)) {
		e.Stage.SetMode(viewport.Mode(mode))
	}
	imgui.SameLine()
	if e.Stage.View > render.Draft && e.Stage.View != render.XRay {
		e.viewPicker(max(min(kit.Px(list), imgui.ContentRegionAvail().X), imgui.FrameHeight()))
		return
	}
	draft := e.Actions.Tip("view.draft")
	if kit.Segmented("view", &view, 0, segment("Lit", icons.ImageWBSunny, kit.Tip{Title: "Lit view", Shortcut: draft.Shortcut, Help: "Path traced."}),
		segment("Draft", icons.ImageFlashOn, draft)) {
		e.Stage.View = render.View(view)
	}
}
