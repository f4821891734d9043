package timeline

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/tools/animate"
)

// Sizes, in units.
const (
	rowHeight = 20
	nameWidth = 148
	mostRows  = 6   // that show without scrolling
	oneLine   = 570 // the width that the controls need side by side
)

func (e *timeline) open() bool { return !e.closed && (e.asked || len(e.listed().lanes) > 0) }

func (e *timeline) toggle() {
	was := e.open()
	e.asked, e.closed = !was, was
}

// height does not follow the selection, or a click would move the picture under the pointer.
func (e *timeline) height(width float32) float32 {
	if !e.open() {
		return 0
	}
	lines := float32(1)
	if e.hand.narrow = width < kit.Px(oneLine); e.hand.narrow {
		lines++
	}
	rows := min(len(e.listed().lanes)+1, mostRows)
	return lines*imgui.FrameHeightWithSpacing() + float32(1+max(rows, 2))*kit.Px(rowHeight) + kit.Px(16)
}

func (e *timeline) panel() {
	e.hand.over = imgui.IsWindowHoveredV(imgui.HoveredFlagsChildWindows)
	e.controls()
	e.lanes()
}

func (e *timeline) controls() {
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: kit.Px(2), Y: imgui.CurrentStyle().ItemSpacing().Y})
	defer imgui.PopStyleVar()
	e.Actions.Icons(kit.IconButton, "animation.previous")
	imgui.SameLine()
	icon := kit.Icon(icons.AVPlayArrow)
	if e.playing {
		icon = icons.AVPause
	}
	imgui.BeginDisabledV(e.length() < 2)
	if kit.IconButton(icon, e.playing, e.Actions.Tip("animation.play")) {
		e.Actions.Do("animation.play")
	}
	imgui.EndDisabled()
	imgui.SameLine()
	e.Actions.Icons(kit.IconButton, "animation.next")
	imgui.SameLine()
	if frame := e.frame(); kit.IntField("Frame", &frame, 0, scene.MaxFrames-1, 48) {
		e.seek(frame)
	}
	kit.Tipped("Frame", "The one that shows, from 0.")
	kit.Divider()
	e.Actions.Icons(kit.IconButton, "animation.key", "animation.delete-key")
	kit.Divider()
	e.Actions.Icons(kit.IconButton, "animation.copy-frame", "animation.add-frame", "animation.delete-frame")
	kit.Divider()
	e.Actions.Icons(kit.IconButton, "view.onion-skin")
	if !e.hand.narrow {
		kit.Divider()
	}
	e.pace()
	imgui.SameLine()
	kit.AlignRight(imgui.FrameHeight())
	if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Hide the timeline", Shortcut: e.Actions.Key("view.timeline")}) {
		e.toggle()
	}
}

func (e *timeline) pace() {
	unit := func(text string) {
		imgui.SameLineV(0, kit.Px(5))
		imgui.AlignTextToFramePadding()
		kit.Muted(text)
	}
	if length, used := e.length(), e.listed().used(); kit.IntField("Length", &length, 1, scene.MaxFrames, 48) {
		if length == used {
			length = 0
		}
		e.Doc.ProposeSettings("Length of the animation", func(s *scene.Settings) { s.Animation.Length = length })
	}
	kit.Tipped("Length", "The frames that are played and rendered. Set to end at the last key, it follows that.")
	unit("frames")
	imgui.SameLineV(0, kit.Px(8))
	imgui.SetNextItemWidth(kit.Px(44))
	if rate := e.Doc.Shown().Animation.PerSecond(); kit.DragNumber("##Frames a second", &rate, scene.MinRate, scene.MaxRate, 1) {
		e.Doc.ProposeSettings("Frames a second", func(s *scene.Settings) { s.Animation.Rate = rate })
	}
	kit.Tipped("Frames a second", "How fast it plays.")
	unit("fps")
}

// rows returns the lanes that have keys, and after them that of the chosen object's pose if it has none.
func (e *timeline) rows() []animate.Lane {
	rows := e.listed().lanes
	if p, one := e.Selection.Object(nil); one && !slices.Contains(rows, animate.Lane{Object: p.ID}) {
		return append(slices.Clip(rows), animate.Lane{Object: p.ID})
	}
	return rows
}
