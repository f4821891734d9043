package layers

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/world"
	"karst/world/layers"
)

// detail says what a layer is made of, unless that is plain voxels.
func (e *stack) detail(l world.Layer) string {
	switch {
	case l.Endless():
		return "endless"
	case l.Generator != nil:
		return "generated"
	case l.IsWater():
		return "follows the ground"
	case l.Holds == "":
		return ""
	}
	if e.counts == nil {
		e.counted, e.counts = scene.Objects{}, map[world.LayerID]int{}
	}
	all := e.Doc.Shown().Objects
	for was, is := range all.ChangedSince(e.counted) {
		if was != nil {
			e.counts[was.Layer]--
		}
		if is != nil {
			e.counts[is.Layer]++
		}
	}
	e.counted = all
	return words.Counted(e.counts[l.ID], l.Holds)
}

// panel lists the stack, top first, under its buttons.
func (e *stack) panel() {
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
	e.Actions.Icons(kit.IconButton, "layer.add", "layer.duplicate", "layer.raise", "layer.lower", "layer.merge", "layer.bake", "layer.delete")
	imgui.PopStyleVar()
	if imgui.BeginChildStr("stack") {
		e.layerList()
	}
	imgui.EndChild()
}

func (e *stack) layerList() {
	all, active := e.Doc.ShownWorld().Layers, e.Selection.LayerID()
	if len(all) == 0 {
		kit.Hint("There are no layers yet. The first stroke makes one.")
		return
	}
	top := imgui.CursorScreenPos()
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{Y: kit.Px(1)})
	for _, l := range slices.Backward(all) {
		imgui.PushIDInt(int32(l.ID))
		e.layerRow(l, l.ID == active)
		imgui.PopID()
		if l.ID == active && e.shown != active {
			e.shown = active
			if !imgui.IsItemVisible() {
				imgui.SetScrollHereY()
			}
		}
	}
	imgui.PopStyleVar()
	e.dropLayer(top, (imgui.CursorScreenPos().Y-top.Y)/float32(len(all)))
}

func (e *stack) layerRow(l world.Layer, active bool) {
	toggle := func(id string, on bool, icon kit.Icon, flip func(world.Layer)) {
		tip := e.Actions.Tip(id)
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
	if e.renaming == l.ID {
		e.renameField(l)
		return
	}
	kit.ListEntry(0, kit.Entry{Text: l.Name, Detail: e.detail(l), Selected: active, Dimmed: l.Hidden})
	if imgui.IsItemActivated() || imgui.IsItemClickedV(imgui.MouseButtonRight) {
		e.Selection.ChooseLayer(l.ID)
	}
	if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		e.dragged = l.ID
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		e.beginRename()
	}
	kit.Tooltip(kit.Tip{Title: l.Name, Help: "Click to edit in it, double-click to rename it, drag to reorder it. A right click offers more."})
	kit.ContextMenu("layer", imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight), e.Actions.Family("layer."))
}

func (e *stack) renameField(l world.Layer) {
	if !kit.RenameField(&e.name, &e.focus) {
		return
	}
	e.renaming = 0
	if strings.TrimSpace(e.name) != l.Name {
		e.changeStack("Rename "+l.Name, func(w *world.World) (*world.World, error) { return layers.Rename(w, l.ID, e.name) })
	}
}

// dropLayer marks the gap that a dragged layer would go to, and puts it there when the
// button comes up. top is the corner of the first row, and pitch the pixels from row to row.
func (e *stack) dropLayer(top imgui.Vec2, pitch float32) {
	w := e.Doc.World()
	from := w.LayerIndex(e.dragged)
	// A drag lapses if its layer goes, or the panel was out of view when the button came up.
	if from < 0 || !imgui.IsMouseDown(imgui.MouseButtonLeft) && !imgui.IsMouseReleased(imgui.MouseButtonLeft) {
		e.dragged = 0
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
	e.dragged = 0
	e.moveLayer(to)
}
