package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Tipped gives the last item a tip of a title and some help.
func Tipped(title, help string) { Tooltip(Tip{Title: title, Help: help}) }

// Explained returns a segment whose tip has its label for a title.
func Explained(label, shortcut, help string) Segment {
	return Segment{Label: label, Tip: Tip{Title: label, Shortcut: shortcut, Help: help}}
}

// SwitchRow shows two choices, of which the second is true.
func SwitchRow(label string, second *bool, choices ...Segment) {
	chosen := 0
	if *second {
		chosen = 1
	}
	SegmentedRow(label, &chosen, choices...)
	*second = chosen == 1
}

// Rows calls show for those of count rows, all of one height, that are in view.
func Rows(count int, show func(i int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	for clipper.Begin(int32(count)); clipper.Step(); {
		for i := clipper.DisplayStart(); i < clipper.DisplayEnd(); i++ {
			show(int(i))
		}
	}
}

// Grid calls show for those of count cells that are in view, in as many columns as fit. Sizes are in units.
func Grid(count int, width, gap float32, show func(i int)) (columns int) {
	columns = max(int((imgui.ContentRegionAvail().X+Px(gap))/(Px(width)+Px(gap))), 1)
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{X: Px(gap), Y: Px(gap)})
	Rows((count+columns-1)/columns, func(row int) {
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

// ToolTitle heads a tool's options.
func ToolTitle(title string) {
	imgui.AlignTextToFramePadding()
	Styled(title, Medium, ColorText)
}

// RowWithButton starts a row whose control leaves room for an icon button, which follows [BesideControl].
func RowWithButton(label string) {
	Row(label)
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-imgui.FrameHeight()-Px(2), 1))
}

// BesideControl continues the line of a [RowWithButton].
func BesideControl() { imgui.SameLineV(0, Px(2)) }

// ButtonBeside ends a [RowWithButton], and reports a click.
func ButtonBeside(icon Icon, enabled bool, tip Tip) bool {
	BesideControl()
	return IconButtonIf(enabled, icon, tip)
}

// IconButtonIf is an [IconButton] that may be disabled.
func IconButtonIf(enabled bool, icon Icon, tip Tip) bool {
	imgui.BeginDisabledV(!enabled)
	defer imgui.EndDisabled()
	return IconButton(icon, false, tip)
}

// ButtonRow shows a button in the column of the controls.
func ButtonRow(label, help string) bool {
	Row("")
	clicked := ButtonWith(label, nil, Secondary, Fill)
	Tipped(label, help)
	return clicked
}

// HalfLine returns the width, in units, of one of two buttons that share a line.
func HalfLine() float32 {
	return (imgui.ContentRegionAvail().X - imgui.CurrentStyle().ItemSpacing().X) / 2 / Scale()
}

// MenuList shows a menu item for each title, whose texts need not differ, and returns the one chosen or -1.
func MenuList(titles []string, checked int) int {
	chosen := -1
	for i, title := range titles {
		imgui.PushIDInt(int32(i))
		if MenuItem(title, "", i == checked, true) {
			chosen = i
		}
		imgui.PopID()
	}
	if len(titles) == 0 {
		MenuItem("None", "", false, false)
	}
	return chosen
}

// NameRow returns a dialog's row for a name. It has the keyboard from the start, and Esc still dismisses the dialog.
func NameRow(name *string, hint string) func() {
	focus := true
	return func() {
		if focus {
			imgui.SetKeyboardFocusHere()
		}
		LetEscapeThrough()
		TextRow("Name", name, hint)
		focus = focus && !imgui.IsItemActive()
	}
}

// FocusedField shows a text field that has the keyboard for as long as no button is down.
func FocusedField(text *string, hint string) bool {
	if !imgui.IsAnyItemActive() && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		imgui.SetKeyboardFocusHere()
	}
	LetEscapeThrough()
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	return TextField("query", text, hint)
}

// RenameField fills the line with a name to edit, and reports when that is done. While focus is set, it takes the keyboard as soon as no button is down.
func RenameField(name *string, focus *bool) (done bool) {
	if *focus && !imgui.IsMouseDown(imgui.MouseButtonLeft) {
		imgui.SetKeyboardFocusHere()
		*focus = false
	}
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X)
	TextField("name", name, "Name")
	return imgui.IsItemDeactivated()
}
