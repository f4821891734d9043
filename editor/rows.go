package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
)

// The rows and lists that several panels share.

func tipped(title, help string) { kit.Tooltip(kit.Tip{Title: title, Help: help}) }

func explained(label, shortcut, help string) kit.Segment {
	return kit.Segment{Label: label, Tip: kit.Tip{Title: label, Shortcut: shortcut, Help: help}}
}

// switchRow shows two choices, of which the second is true.
func switchRow(label string, second *bool, choices ...kit.Segment) {
	chosen := 0
	if *second {
		chosen = 1
	}
	kit.SegmentedRow(label, &chosen, choices...)
	*second = chosen == 1
}

func voxelRow(label string, voxels *int, low, high float32, help string) {
	unit := "voxels"
	if *voxels == 1 {
		unit = "voxel"
	}
	kit.IntSliderRow(label, voxels, kit.Range{Min: low, Max: high, Unit: unit, Log: true})
	tipped(label, help)
}

// rows calls show for those of count rows, all of one height, that are in view.
func rows(count int, show func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.Begin(int32(count)); clipper.Step(); {
		for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
			show(int(i))
		}
	}
}

// grid calls show for those of count cells that are in view, in as many columns as fit. Sizes are in units.
func grid(count int, width, gap float32, show func(i int)) (columns int) {
	columns = max(int((imgui.ContentRegionAvail().X+kit.Px(gap))/(kit.Px(width)+kit.Px(gap))), 1)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: kit.Px(gap), Y: kit.Px(gap)})
	rows((count+columns-1)/columns, func(row int) {
		for i := row * columns; i < min((row+1)*columns, count); i++ {
			if i%columns > 0 {
				imgui.SameLine()
			}
			show(i)
		}
	})
	imgui.PopStyleVar()
	return columns
}

func toolTitle(title string) {
	imgui.AlignTextToFramePadding()
	kit.Styled(title, kit.Medium, kit.ColorText)
}
