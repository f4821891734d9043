package editor

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/projects"
	"karst/render"
	"karst/viewport"
)

func (e *Editor) menuBar() {
	kit.MenuBar(func() {
		for _, menu := range []string{"File", "Edit", "Sculpt", "Tools", "Select", "Layer", "View", "Play", "Help"} {
			kit.Menu(menu, func() {
				first := true
				for i := range e.actions.all {
					if a := &e.actions.all[i]; a.menu == menu {
						if a.group && !first {
							imgui.Separator()
						}
						e.menuItem(a)
						first = false
					}
				}
			})
		}
	})
}

func (e *Editor) menuItem(a *action) {
	if a.submenu != nil {
		kit.Menu(a.title, func() { a.submenu(e) })
	} else if kit.MenuItem(a.title, a.key(), e.isOn(a), e.can(a)) {
		e.run(a)
	}
}

// menuList shows a menu item for each title, whose texts need not differ, and returns the one chosen or -1.
func menuList(titles []string, checked int) int {
	chosen := -1
	for i, title := range titles {
		imgui.PushIDInt(int32(i))
		if kit.MenuItem(title, "", i == checked, true) {
			chosen = i
		}
		imgui.PopID()
	}
	if len(titles) == 0 {
		kit.MenuItem("None", "", false, false)
	}
	return chosen
}

func (e *Editor) recentMenu() {
	if imgui.IsWindowAppearing() && e.dirs.State != "" {
		e.start.recent, _ = projects.Recent{Dir: e.dirs.State}.List() // an unreadable list shows as empty
	}
	var titles []string
	for _, p := range e.start.recent {
		titles = append(titles, p.Name)
	}
	if i := menuList(titles, -1); i >= 0 {
		e.open(e.start.recent[i].Path)
	}
}

func (e *Editor) camerasMenu() {
	var titles []string
	for _, c := range e.doc.state.Cameras {
		titles = append(titles, c.Name)
	}
	if i := menuList(titles, -1); i >= 0 {
		e.goTo(e.doc.state.Cameras[i])
	}
}

// actionIcons shows a row of actions, each with a kind of icon button.
func (e *Editor) actionIcons(button func(kit.Icon, bool, kit.Tip) bool, ids ...string) {
	for i, id := range ids {
		if i > 0 {
			imgui.SameLine()
		}
		a := e.actions.byID[id]
		imgui.BeginDisabledV(!e.can(a))
		if button(a.icon, e.isOn(a), e.tip(id)) {
			e.run(a)
		}
		imgui.EndDisabled()
	}
}

// actionButton shows an action as a button that fills the line.
func (e *Editor) actionButton(id string, icon kit.Icon, emphasis kit.Emphasis) {
	a := e.actions.byID[id]
	imgui.BeginDisabledV(!e.can(a))
	if kit.ButtonWith(a.title, icon, emphasis, kit.Fill) {
		e.run(a)
	}
	imgui.EndDisabled()
	kit.Tooltip(e.tip(id))
}

// The groups that an action's bar may name: along the top, and down the left edge.
var (
	toolBarGroups  = []string{"file", "edit", "select", "build", "view"}
	toolRailGroups = []string{"sculpt", "surface", "shape"}
)

func (e *Editor) inBar(group string) (ids []string) {
	for _, a := range e.actions.all {
		if a.bar == group {
			ids = append(ids, a.id)
		}
	}
	return ids
}

// barGroupsThatFit leaves groups to the menus until the view's switches have room in so many pixels.
func (e *Editor) barGroupsThatFit(room float32) []string {
	const switches = 250 // units, as icons alone
	groups := slices.Clone(toolBarGroups)
	for _, least := range []string{"file", "view", "edit", "build"} {
		needed := kit.Px(switches)
		for _, group := range groups {
			needed += kit.ToolGroupWidth(len(e.inBar(group)))
		}
		if needed > room {
			groups = slices.DeleteFunc(groups, func(group string) bool { return group == least })
		}
	}
	return groups
}

func (e *Editor) toolBar() {
	kit.ToolBar(func() {
		for _, group := range e.barGroupsThatFit(imgui.ContentRegionAvail().X) {
			e.actionIcons(kit.ToolButton, e.inBar(group)...)
			kit.Divider()
		}
		kit.InToolBar(e.viewSwitches)
	})
	var groups [][]string
	var sizes []int
	for _, group := range toolRailGroups {
		ids := e.inBar(group)
		groups, sizes = append(groups, ids), append(sizes, len(ids))
	}
	kit.ToolRail(sizes, func(group, i int) { e.actionIcons(kit.ToolButton, groups[group][i]) })
}

// viewSwitches shows the camera's modes, the two main views and a list of all: as icons alone, where room is short.
func (e *Editor) viewSwitches() {
	const labelled, list = 500, 124 // units that they take with their labels, and that the list of views takes
	roomy := imgui.ContentRegionAvail().X >= kit.Px(labelled)
	segment := func(label string, icon kit.Icon, tip kit.Tip) kit.Segment {
		if roomy {
			return kit.Segment{Label: label, Icon: icon, Tip: tip}
		}
		return kit.Segment{Icon: icon, Tip: tip}
	}
	camera := func(label string, icon kit.Icon) kit.Segment {
		return segment(label, icon, kit.Tip{Title: label, Shortcut: e.tip("view.camera-mode").Shortcut})
	}
	mode, view := int(e.scene.rig.Mode), int(e.scene.view)
	if kit.Segmented("camera", &mode, 0, camera("Orbit", icons.Action3DRotation), camera("Fly", icons.MapsFlight), camera("Walk", icons.MapsDirectionsWalk)) {
		e.setCameraMode(viewport.Mode(mode))
	}
	imgui.SameLine()
	draft := e.tip("view.draft")
	if kit.Segmented("view", &view, 0, segment("Lit", icons.ImageWBSunny, kit.Tip{Title: "Lit view", Shortcut: draft.Shortcut, Help: "Path traced."}),
		segment("Draft", icons.ImageFlashOn, draft)) {
		e.scene.view = render.View(view)
	}
	imgui.SameLine()
	e.viewPicker(max(min(kit.Px(list), imgui.ContentRegionAvail().X), imgui.FrameHeight()))
}
