package shell

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// MenuBar shows the menus.
func (t *Actions) MenuBar() {
	kit.MenuBar(func() {
		t.showEntries(t.menus)
		t.workspaceTabs()
	})
}

func (t *Actions) showEntries(entries []entry) {
	for _, e := range entries {
		switch {
		case e.action != nil:
			t.menuItem(e.action, e.title())
		case e.label != "":
			kit.Menu(e.label, func() { t.showEntries(e.entries) })
		default:
			imgui.Separator()
		}
	}
}

func (e entry) title() string { return cmp.Or(e.label, e.action.Title) }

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
func (t *Actions) MenuItem(a *Action) { t.menuItem(a, a.Title) }

func (t *Actions) menuItem(a *Action, label string) {
	if a.Submenu != nil {
		kit.Menu(label, a.Submenu)
		return
	}
	if kit.MenuItem(label, a.Key(), a.On(), a.Can()) {
		t.Run(a)
	}
	if a.Help != "" {
		kit.Tooltip(kit.Tip{Help: a.Help})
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
