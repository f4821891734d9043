package shell

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// Menus is the menu bar, from the left.
var Menus = []string{"File", "Edit", "Sculpt", "Tools", "Object", "Select", "Layer", "Animate", "View", "Play", "Help"}

// MenuBar shows the menus.
func (t *Actions) MenuBar() {
	kit.MenuBar(func() {
		for _, menu := range Menus {
			kit.Menu(menu, func() { t.MenuItems(menu) })
		}
		t.workspaceTabs()
	})
}

// MenuItems shows the actions of one menu.
func (t *Actions) MenuItems(menu string) { t.itemsUnder(menu, "") }

func (t *Actions) itemsUnder(menu, submenu string) {
	first, begun := true, map[string]bool{}
	for _, a := range t.all {
		opens := submenu == "" && a.Under != ""
		if a.Menu != menu || a.Under != submenu && (!opens || begun[a.Under]) {
			continue
		}
		if a.Group && !first {
			imgui.Separator()
		}
		if first = false; opens {
			begun[a.Under] = true
			kit.Menu(a.Under, func() { t.itemsUnder(menu, a.Under) })
		} else {
			t.MenuItem(a)
		}
	}
}

// Family returns a submenu of the actions whose ids begin alike.
func (t *Actions) Family(prefix string) func() {
	return func() {
		for _, a := range t.all {
			if strings.HasPrefix(a.ID, prefix) {
				t.MenuItem(a)
			}
		}
	}
}

// MenuItem shows an action in a menu.
func (t *Actions) MenuItem(a *Action) {
	if a.Submenu != nil {
		kit.Menu(a.Title, a.Submenu)
	} else if kit.MenuItem(a.Title, a.Key(), a.On(), a.Can()) {
		t.Run(a)
	}
}

// Icons shows a row of actions, each with a kind of icon button.
func (t *Actions) Icons(button func(kit.Icon, bool, kit.Tip) bool, ids ...string) {
	for i, id := range ids {
		if i > 0 {
			imgui.SameLine()
		}
		a := t.Get(id)
		imgui.BeginDisabledV(!a.Can())
		if button(a.Icon, a.On(), t.Tip(id)) {
			t.Run(a)
		}
		imgui.EndDisabled()
	}
}

// Button shows an action as a button that fills the line.
func (t *Actions) Button(id string, icon kit.Icon, emphasis kit.Emphasis) {
	a := t.Get(id)
	imgui.BeginDisabledV(!a.Can())
	if a.Submenu != nil {
		kit.Picker(id, a.Title, kit.NoChip, imgui.ContentRegionAvail().X, func() bool {
			kit.MenuItems(a.Submenu)
			return false
		})
	} else if kit.ButtonWith(a.Title, icon, emphasis, kit.Fill) {
		t.Run(a)
	}
	imgui.EndDisabled()
	kit.Tooltip(t.Tip(id))
}

// Check shows an action that is on or off as a checkbox.
func (t *Actions) Check(id string) {
	a := t.Get(id)
	if on := a.On(); kit.CheckRow(a.Title, &on) {
		t.Run(a)
	}
	kit.Tooltip(t.Tip(id))
}
