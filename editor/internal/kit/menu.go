package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// menuGutter widens ImGui's label column, to part it from the shortcuts.
const menuGutter = "      "

// unpainted runs one of ImGui's widgets for its layout and behaviour alone, with these colours transparent.
func unpainted(widget func() bool, slots ...imgui.Col) bool {
	for _, slot := range slots {
		imgui.PushStyleColorU32(slot, 0)
	}
	defer imgui.PopStyleColorV(int32(len(slots)))
	return widget()
}

var menuColors = []imgui.Col{imgui.ColText, imgui.ColTextDisabled, imgui.ColHeader, imgui.ColHeaderHovered, imgui.ColHeaderActive}

// Menu shows a menu in a MenuBar, or a submenu, and calls items while it is open.
func Menu(title string, items func()) {
	nested, label := current.menuDepth > 0, Literal(title)
	if nested {
		label += menuGutter
	}
	pushPopupStyle(px(12, 9))
	open := unpainted(func() bool { return imgui.BeginMenu(label) }, menuColors...)
	popPopupStyle()
	if open {
		current.menuDepth++
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, px(16, 10))
		items()
		closeOnEscape()
		imgui.PopStyleVar()
		current.menuDepth--
		imgui.EndMenu()
	}
	sighted(title)
	if nested {
		paintMenuLine(title, "", icons.NavigationChevronRight, open)
		return
	}
	b := itemBox()
	if open || imgui.IsItemHovered() {
		b.fill(ColorControl, Px(rounding))
	}
	b.text(title, ColorText, alignCentre)
}

// MenuItem shows a command in a menu, and reports that it was chosen. imgui.Separator parts groups of them.
func MenuItem(title, shortcut string, checked, enabled bool) bool {
	imgui.BeginDisabledV(!enabled)
	defer imgui.EndDisabled()
	chosen := unpainted(func() bool { return imgui.MenuItemBoolV(Literal(title)+menuGutter, shortcut, checked, true) }, menuColors...)
	sighted(title)
	var mark Icon
	if checked {
		mark = icons.NavigationCheck
	}
	paintMenuLine(title, shortcut, mark, false)
	return chosen
}

func paintMenuLine(title, shortcut string, mark Icon, open bool) {
	b := itemBox()
	if open || imgui.IsItemHovered() {
		b.fill(ColorHover, Px(rounding))
	}
	b = b.inset(Px(8), 0)
	if mark != nil {
		b.cutRight(Px(captionIcon)).icon(mark, captionIcon, ColorMuted)
		b.cutRight(Px(4))
	}
	b.text(shortcut, mix(ColorFaint, ColorMuted, 0.6), alignRight)
	b.text(title, ColorText, alignLeft)
}

// MenuItems spaces the MenuItems of a Picker's popup as a Menu would.
func MenuItems(items func()) {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, px(8, 10))
	current.menuDepth++ // so that a Menu among them is a submenu
	items()
	current.menuDepth--
	imgui.PopStyleVar()
}

// ContextMenu opens a menu at the pointer if open is set, calls items while it stays open, and reports whether it does.
func ContextMenu(id string, open bool, items func()) bool {
	return popup(id, open, px(8, 8), func() { MenuItems(items) })
}
