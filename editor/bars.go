package editor

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/projects"
	"karst/render"
	"karst/viewport"
)

func (e *Editor) menuBar() {
	kit.MenuBar(func() {
		for _, menu := range []string{"File", "Edit", "Tools", "Select", "Layer", "View", "Play", "Help"} {
			kit.Menu(menu, func() {
				for i := range e.actions.all {
					if a := &e.actions.all[i]; a.menu == menu {
						e.menuItem(a)
					}
				}
			})
		}
	})
}

func (e *Editor) menuItem(a *action) {
	if a.group {
		imgui.Separator()
	}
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
		e.scene.rig.Set(e.doc.state.Cameras[i])
	}
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (e *Editor) viewsMenu() {
	var titles []string
	for _, v := range render.Views() {
		titles = append(titles, capitalised(v.String()))
	}
	if i := menuList(titles, int(e.scene.view)); i >= 0 {
		e.scene.view = render.View(i)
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

var toolBarGroups = []string{"file", "edit", "sculpt", "select", "build", "view"}

func (e *Editor) toolBar() {
	kit.ToolBar(func() {
		for _, group := range toolBarGroups {
			var ids []string
			for _, a := range e.actions.all {
				if a.bar == group {
					ids = append(ids, a.id)
				}
			}
			e.actionIcons(kit.ToolButton, ids...)
			kit.Divider()
		}
		kit.InToolBar(func() {
			mode, modeTip := int(e.scene.rig.Mode), e.tip("view.camera-mode")
			if kit.Segmented("camera", &mode, 0, kit.Segment{Label: "Orbit", Icon: icons.Action3DRotation, Tip: modeTip}, kit.Segment{Label: "Fly", Icon: icons.MapsFlight, Tip: modeTip},
				kit.Segment{Label: "Walk", Icon: icons.MapsDirectionsWalk, Tip: modeTip}) {
				e.setCameraMode(viewport.Mode(mode))
			}
			imgui.SameLine()
			view := int(e.scene.view)
			if kit.Segmented("view", &view, 0, kit.Segment{Label: "Lit", Icon: icons.ImageWBSunny, Tip: kit.Tip{Title: "Lit view", Shortcut: "L", Help: "Path traced."}},
				kit.Segment{Label: "Draft", Icon: icons.ImageFlashOn, Tip: e.tip("view.draft")}) {
				e.scene.view = render.View(view)
			}
		})
	})
}
