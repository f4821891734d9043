package editor

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/world"
	"karst/world/layers"
)

func layerKind(l world.Layer) string {
	switch {
	case l.Endless():
		return "endless"
	case l.Generator != nil:
		return "generated"
	case len(l.Placements) > 0:
		return counted(len(l.Placements), "prefab")
	case len(l.Tunnels) > 0:
		return counted(len(l.Tunnels), "tunnel")
	}
	return ""
}

// layersPanel lists the stack, top first, under its buttons.
func (e *Editor) layersPanel() {
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
	e.actionIcons(kit.IconButton, "layer.add", "layer.duplicate", "layer.raise", "layer.lower", "layer.merge", "layer.bake", "layer.delete")
	imgui.PopStyleVar()
	if imgui.BeginChildStr("stack") {
		e.layerList()
	}
	imgui.EndChild()
}

func (e *Editor) layerList() {
	stack, active := e.doc.shown().Layers, e.activeLayerID()
	if len(stack) == 0 {
		kit.Hint("There are no layers yet. The first stroke makes one.")
		return
	}
	top := imgui.CursorScreenPos()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{Y: kit.Px(1)})
	for _, l := range slices.Backward(stack) {
		imgui.PushIDInt(int32(l.ID))
		e.layerRow(l, l.ID == active)
		imgui.PopID()
		if l.ID == active && e.layers.shown != active {
			if e.layers.shown = active; !imgui.IsItemVisible() {
				imgui.SetScrollHereY()
			}
		}
	}
	imgui.PopStyleVar()
	e.dropLayer(top, (imgui.CursorScreenPos().Y-top.Y)/float32(len(stack)))
}

func (e *Editor) layerRow(l world.Layer, active bool) {
	toggle := func(id string, on bool, icon kit.Icon, flip func(world.Layer)) {
		tip := e.tip(id)
		if !on && id != "layer.hide" {
			imgui.PushStyleVarFloat(imgui.StyleVarAlpha, 0.45)
			defer imgui.PopStyleVar()
		}
		if kit.IconButton(icon, on && id != "layer.hide", tip) {
			flip(l)
		}
		imgui.SameLine()
	}
	eye, lock := kit.Icon(icons.ActionVisibility), kit.Icon(icons.ActionLockOpen)
	if l.Hidden {
		eye = icons.ActionVisibilityOff
	}
	if l.Locked {
		lock = icons.ActionLock
	}
	toggle("layer.hide", l.Hidden, eye, e.toggleHidden)
	toggle("layer.solo", l.Solo, icons.ImageCenterFocusStrong, e.toggleSolo)
	toggle("layer.lock", l.Locked, lock, e.toggleLocked)
	if e.layers.renaming == l.ID {
		e.renameField(l)
		return
	}
	kit.ListEntry(0, kit.Entry{Text: l.Name, Detail: layerKind(l), Selected: active, Dimmed: l.Hidden})
	if imgui.IsItemActivated() || imgui.IsItemClickedV(imgui.MouseButtonRight) {
		e.chooseLayer(l.ID)
	}
	if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		e.layers.dragged = l.ID
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		e.beginRename()
	}
	kit.Tooltip(kit.Tip{Title: l.Name, Help: "Click to edit in it, double-click to rename it, drag to reorder it. A right click offers more."})
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: kit.Px(8), Y: kit.Px(6)})
	if imgui.BeginPopupContextItem() {
		for i := range e.actions.all {
			if a := &e.actions.all[i]; a.menu == "Layer" {
				e.menuItem(a)
			}
		}
		imgui.EndPopup()
	}
	imgui.PopStyleVar()
}

func (e *Editor) renameField(l world.Layer) {
	s := &e.layers
	if s.focus && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		imgui.SetKeyboardFocusHere()
		s.focus = false
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	kit.TextField("name", &s.name, "Name")
	if !imgui.IsItemDeactivated() {
		return
	}
	if s.renaming = 0; strings.TrimSpace(s.name) != l.Name {
		e.doc.settle()
		if w, err := layers.Rename(e.doc.world(), l.ID, s.name); !e.failed(err) {
			e.doc.commit("Rename "+l.Name, w)
		}
	}
}

// dropLayer marks the gap that a dragged layer would go to, and puts it there when the
// button comes up. top is the corner of the first row, and pitch the pixels from row to row.
func (e *Editor) dropLayer(top imgui.Vec2, pitch float32) {
	w := e.doc.world()
	from := w.LayerIndex(e.layers.dragged)
	// A drag lapses if its layer goes, or the panel was out of view when the button came up.
	if from < 0 || !imgui.IsMouseDown(imgui.MouseButtonLeft) && !imgui.IsMouseReleased(imgui.MouseButtonLeft) {
		e.layers.dragged = 0
		return
	}
	gap := min(max(int((imgui.MousePos().Y-top.Y)/pitch+0.5), 0), len(w.Layers))
	if imgui.IsMouseDown(imgui.MouseButtonLeft) {
		y := top.Y + float32(gap)*pitch
		imgui.WindowDrawList().AddLineV(imgui.Vec2{X: top.X, Y: y}, imgui.Vec2{X: top.X + imgui.WindowWidth(), Y: y}, kit.Pack(kit.ColorAccent), kit.Px(2))
		return
	}
	to := len(w.Layers) - gap
	if to > from {
		to--
	}
	e.layers.dragged = 0
	e.moveLayer(to)
}
