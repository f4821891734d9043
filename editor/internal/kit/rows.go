package kit

import (
	"fmt"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Row starts a property row: it shows the label, and leaves the cursor and the item width set for
// a control. The rows below report a change of their value. Their control is the last item, so
// Tooltip and imgui.IsItemDeactivatedAfterEdit can follow.
func Row(label string) {
	const labelShare, widest = 0.38, 140
	width := min(round(imgui.ContentRegionAvail().X*labelShare), Px(widest))
	imgui.Dummy(xy(width, imgui.FrameHeight()))
	b := itemBox()
	b.cutRight(Px(4))
	b.text(label, ColorMuted, alignLeft)
	imgui.SameLineV(0, 0)
	sightedRow(label)
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
}

// hidden gives an ImGui label that is only an id.
func hidden(label string) string { return "##" + Literal(label) }

// ValueRow shows a value that cannot be edited.
func ValueRow(label, value string) {
	Row(label)
	imgui.Dummy(xy(imgui.ContentRegionAvail().X, imgui.FrameHeight()))
	itemBox().text(value, ColorText, alignLeft)
}

// CheckRow shows a checkbox.
func CheckRow(label string, on *bool) bool {
	Row(label)
	return checkbox(label, "", on, imgui.ContentRegionAvail().X)
}

// Checkbox shows a checkbox with its label after it, without a row.
func Checkbox(label string, on *bool) bool {
	return checkbox(label, label, on, Px(captionIcon)+Px(8)+TextWidth(label))
}

func checkbox(id, text string, on *bool, width float32) bool {
	b, clicked := pressable(id, xy(width, imgui.FrameHeight()))
	if clicked {
		*on = !*on
	}
	side := Px(captionIcon)
	square := boxAt(xy(b.min.X, round(b.centre().Y-side/2)), xy(side, side))
	if *on {
		square.fill(react(ColorAccent), Px(3))
		square.icon(icons.NavigationCheck, 14, ColorOnAccent)
	} else {
		square.fill(react(ColorControl), Px(3))
		square.outline(ColorActive, Px(3), hairline())
	}
	b.cutLeft(side + Px(8))
	b.text(text, ColorText, alignLeft)
	return clicked
}

// SegmentedRow shows a few choices side by side.
func SegmentedRow(label string, chosen *int, segments ...Segment) bool {
	Row(label)
	return Segmented(label, chosen, Fill, segments...)
}

// ComboRow shows a drop-down list.
func ComboRow(label string, chosen *int, choices ...string) bool {
	Row(label)
	return Combo(label, chosen, choices...)
}

// Combo is a drop-down list without a row, as wide as imgui.SetNextItemWidth says.
func Combo(id string, chosen *int, choices ...string) (changed bool) {
	b := boxAt(imgui.CursorScreenPos(), xy(imgui.CalcItemWidth(), imgui.FrameHeight()))
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, xy(Px(4), imgui.CurrentStyle().FramePadding().Y)) // the list's side padding
	pushPopupStyle(px(4, 4))
	open := imgui.BeginComboV(hidden(id), "", imgui.ComboFlagsNoArrowButton|imgui.ComboFlagsHeightLarge)
	popPopupStyle()
	imgui.PopStyleVar()
	if open {
		for i, choice := range choices {
			if ListEntry(i, Entry{Text: choice, Selected: i == *chosen}) {
				changed, *chosen = i != *chosen, i
				imgui.CloseCurrentPopup()
			}
		}
		closeOnEscape()
		imgui.EndCombo()
	}
	b.cutRight(b.height()).icon(icons.NavigationExpandMore, captionIcon, ColorMuted)
	b.cutLeft(Px(8))
	if *chosen >= 0 && *chosen < len(choices) {
		b.text(choices[*chosen], ColorText, alignLeft)
	}
	return changed
}

// ColorRow shows an sRGB colour that opens a picker. It leaves alpha alone.
func ColorRow(label string, c *color.NRGBA) (changed bool) {
	Row(label)
	imgui.BeginGroup()
	b, clicked := pressable(label, xy(imgui.ContentRegionAvail().X, imgui.FrameHeight()))
	face := react(ColorControl)
	// Under the row, or over it where the window ends.
	const pickerHeight = 290
	if b.max.Y+Px(pickerHeight) < float32(current.size.Y) {
		imgui.SetNextWindowPosV(b.max.Add(px(0, 4)), imgui.CondAlways, xy(1, 0))
	} else {
		imgui.SetNextWindowPosV(xy(b.max.X, max(b.min.Y-Px(4), Px(pickerHeight))), imgui.CondAlways, xy(1, 1))
	}
	popup(label, clicked, px(10, 10), func() {
		channels := [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}
		imgui.SetNextItemWidth(Px(220))
		if imgui.ColorPicker3V("##picker", &channels, imgui.ColorEditFlagsNoSidePreview|imgui.ColorEditFlagsNoSmallPreview|
			imgui.ColorEditFlagsNoOptions|imgui.ColorEditFlagsDisplayRGB|imgui.ColorEditFlagsDisplayHex) {
			to8 := func(f float32) uint8 { return uint8(round(255 * min(max(f, 0), 1))) }
			picked := color.NRGBA{to8(channels[0]), to8(channels[1]), to8(channels[2]), c.A}
			changed, *c = picked != *c, picked
		}
	})
	imgui.EndGroup()
	b.fill(face, Px(rounding))
	b.cutLeft(Px(40)).inset(Px(4), Px(4)).chip(color.NRGBA{c.R, c.G, c.B, 255}, Px(2))
	b.cutLeft(Px(4))
	PushFont(Mono)
	b.text(fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B), ColorText, alignLeft)
	imgui.PopFont()
	return changed
}

// TextRow shows a text field, with a hint while it is empty.
func TextRow(label string, text *string, hint string) bool {
	Row(label)
	return TextField(label, text, hint)
}

// TextField is a text field without a row, as wide as imgui.SetNextItemWidth says.
func TextField(id string, text *string, hint string) bool {
	edited := *text // ImGui rewrites what it is given even when nothing was typed
	changed := imgui.InputTextWithHint(hidden(id), Literal(hint), &edited, imgui.InputTextFlagsAutoSelectAll, nil)
	sighted(id)
	if changed {
		*text = edited
	}
	if imgui.IsItemActive() {
		itemBox().outline(ColorAccent, Px(rounding), hairline())
	}
	return changed
}

// Section shows a heading that folds what follows, and reports whether that is to be shown.
func Section(title string) bool { return SectionV(title, true) }

// SectionV is Section for one that may start folded.
func SectionV(title string, startsOpen bool) bool {
	state, id := imgui.StateStorage(), imgui.IDStr(Literal("section "+title))
	open := state.BoolV(id, startsOpen)
	state.SetBool(id, heading(title, &open))
	return open
}

// An unfolding is the last [Fold] that was opened, and the frame of that.
type unfolding struct {
	title string
	frame int32
}

// Fold is a Section whose caller keeps its state, and which scrolls its rows into view as it opens.
// A dialog needs one, as its body moves to another window when it has to scroll.
func Fold(title string, open *bool) bool {
	u := &current.unfolded
	if was := *open; heading(title, open) && !was {
		*u, current.framesOwed = unfolding{title, imgui.FrameCount()}, settleFrames+1
	}
	if u.title == title && imgui.FrameCount()-u.frame < settleFrames {
		imgui.SetScrollHereYV(0)
	}
	return *open
}

func heading(title string, open *bool) bool {
	if imgui.CursorPosY() > imgui.CursorStartPos().Y+imgui.ScrollY() {
		Space(6)
		rule := boxAt(xy(imgui.WindowPos().X, imgui.CursorScreenPos().Y), xy(imgui.WindowWidth(), hairline()))
		rule.fill(mix(ColorPanel, ColorLine, 0.7), 0)
		Space(8)
	}
	b, clicked := pressable("section "+title, xy(imgui.ContentRegionAvail().X, Px(22)))
	*open = *open != clicked
	arrow, ink := Icon(icons.NavigationChevronRight), ColorFaint
	if *open {
		arrow = icons.NavigationExpandMore
	}
	if imgui.IsItemHovered() {
		ink = ColorText
	}
	b.cutRight(Px(captionIcon)).icon(arrow, captionIcon, ink)
	PushFont(Medium)
	b.text(title, ColorText, alignLeft)
	imgui.PopFont()
	return *open
}

// Space leaves a vertical gap of so many units, beyond the usual one.
func Space(units float32) {
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	imgui.Dummy(px(0, units))
	imgui.PopStyleVar()
}

// Progress shows a thin bar, filled to a fraction, of a width in units or Fill, in a line as tall as text.
func Progress(fraction, width float32) {
	width = pixelWidth(width)
	imgui.Dummy(xy(width, imgui.FontSize()))
	b := itemBox().inset(0, round((imgui.FontSize()-Px(4))/2))
	b.fill(ColorHover, Px(2))
	if fraction > 0 {
		b.cutLeft(max(width*min(fraction, 1), b.height())).fill(ColorAccent, Px(2))
	}
}

// columnsRow starts a row, and divides the rest of its line evenly among so many controls, which make one item.
// Each is given its width in pixels, which is also set as the next item's.
func columnsRow(label string, count int, control func(i int, width float32)) {
	Row(label)
	gap := Px(3)
	step := (imgui.ContentRegionAvail().X + gap) / float32(count)
	imgui.BeginGroup()
	for i := range count {
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		width := max(round(step*float32(i+1))-round(step*float32(i))-gap, 1)
		imgui.SetNextItemWidth(width)
		control(i, width)
	}
	imgui.EndGroup()
}

// PresetRow is ComboRow for some presets, of which the one in force has an index, or -1 if none is. It reports the choice of another.
func PresetRow(label string, present int, titles ...string) (chosen int, changed bool) {
	presets := len(titles)
	if present < 0 {
		present, titles = presets, append(titles[:presets:presets], "Custom")
	}
	changed = ComboRow(label, &present, titles...)
	return present, changed && present < presets
}
