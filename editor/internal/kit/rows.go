package kit

import (
	"fmt"
	"image/color"
	"math"
	"strings"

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

// A Range describes a slider.
type Range struct {
	Min, Max float32
	Limit    float32 // if above Max, a typed value may go this far, and both ways if Min is -Max
	Unit     string  // shown after the number
	Decimals int
	Log      bool // equal distances are equal ratios; Min must be above zero
}

func (r Range) fraction(value float32) float32 {
	if r.Max <= r.Min {
		return 0
	}
	value = min(max(value, r.Min), r.Max)
	if r.Log && r.Min > 0 {
		return float32(math.Log(float64(value/r.Min)) / math.Log(float64(r.Max/r.Min)))
	}
	return (value - r.Min) / (r.Max - r.Min)
}

func (r Range) format() string {
	unit := strings.ReplaceAll(Literal(r.Unit), "%", "%%")
	if r.Unit != "" && r.Unit != "%" && r.Unit != "°" {
		unit = " " + unit
	}
	return fmt.Sprintf("%%.%df%s", r.Decimals, unit)
}

// SliderRow shows a slider. Ctrl+click types a value.
func SliderRow(label string, value *float32, r Range) bool {
	Row(label)
	return Slider(label, value, r)
}

// IntSliderRow is SliderRow for whole numbers.
func IntSliderRow(label string, value *int, r Range) bool {
	if r.Decimals = 0; *value == 1 && r.Unit == "voxels" {
		r.Unit = "voxel"
	}
	f := float32(*value)
	if !SliderRow(label, &f, r) || int(round(f)) == *value {
		return false
	}
	*value = int(round(f))
	return true
}

// Slider is a slider without a row, as wide as imgui.SetNextItemWidth says.
func Slider(id string, value *float32, r Range) bool {
	flags := imgui.SliderFlagsAlwaysClamp
	if r.Limit > r.Max {
		flags = 0
	}
	if r.Log {
		flags |= imgui.SliderFlagsLogarithmic
	}
	// ImGui handles the input and the number. The bar goes beneath them once the new value is known.
	list := imgui.WindowDrawList()
	list.ChannelsSplit(2)
	list.ChannelsSetCurrent(1)
	imgui.PushStyleVarFloat(imgui.StyleVarGrabMinSize, 1)
	edited := *value // cgo may not be given a pointer into a struct that holds pointers
	changed := unpainted(func() bool { return imgui.SliderFloatV(hidden(id), &edited, r.Min, r.Max, r.format(), flags) },
		imgui.ColFrameBg, imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColSliderGrab, imgui.ColSliderGrabActive)
	if changed {
		low, high := r.Min, max(r.Max, r.Limit)
		if r.Min == -r.Max {
			low = -high
		}
		*value = min(max(edited, low), high)
	}
	imgui.PopStyleVar()

	list.ChannelsSetCurrent(0)
	b := itemBox()
	b.fill(react(ColorControl), Px(rounding))
	if !imgui.InternalTempInputIsActive(imgui.ItemID()) {
		bar := react(ColorActive)
		if imgui.IsItemActive() {
			bar = mix(ColorControl, ColorAccent, 0.5)
		}
		// A range around zero fills from zero.
		from, to := r.fraction(0), r.fraction(*value)
		list.PushClipRectV(xy(round(b.min.X+b.width()*min(from, to)), b.min.Y), xy(round(b.min.X+b.width()*max(from, to)), b.max.Y), true)
		b.fill(bar, Px(rounding))
		list.PopClipRect()
	}
	list.ChannelsMerge()
	return changed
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
	id := hidden(label)
	imgui.BeginGroup()
	b, clicked := pressable(label, xy(imgui.ContentRegionAvail().X, imgui.FrameHeight()))
	face := react(ColorControl)
	if clicked {
		imgui.OpenPopupStr(id)
	}
	// Under the row, or over it where the window ends.
	const pickerHeight = 290
	if b.max.Y+Px(pickerHeight) < float32(current.size.Y) {
		imgui.SetNextWindowPosV(b.max.Add(px(0, 4)), imgui.CondAlways, xy(1, 0))
	} else {
		imgui.SetNextWindowPosV(xy(b.max.X, max(b.min.Y-Px(4), Px(pickerHeight))), imgui.CondAlways, xy(1, 1))
	}
	pushPopupStyle(px(10, 10))
	open := imgui.BeginPopup(id)
	popPopupStyle()
	if open {
		channels := [3]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255}
		imgui.SetNextItemWidth(Px(220))
		if imgui.ColorPicker3V("##picker", &channels, imgui.ColorEditFlagsNoSidePreview|imgui.ColorEditFlagsNoSmallPreview|
			imgui.ColorEditFlagsNoOptions|imgui.ColorEditFlagsDisplayRGB|imgui.ColorEditFlagsDisplayHex) {
			to8 := func(f float32) uint8 { return uint8(round(255 * min(max(f, 0), 1))) }
			picked := color.NRGBA{to8(channels[0]), to8(channels[1]), to8(channels[2]), c.A}
			changed, *c = picked != *c, picked
		}
		closeOnEscape()
		imgui.EndPopup()
	}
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
	if changed {
		*text = edited
	}
	if imgui.IsItemActive() {
		itemBox().outline(ColorAccent, Px(rounding), hairline())
	}
	return changed
}

// IntRow shows a whole number from low to high, to drag or to click and type.
func IntRow(label string, value *int32, low, high int32) bool {
	Row(label)
	return dragInt(hidden(label), value, low, high)
}

// IntPairRow is IntRow for two numbers side by side.
func IntPairRow(label string, first, second *int32, low, high int32) (changed bool) {
	Row(label)
	gap := Px(3)
	imgui.BeginGroup()
	imgui.SetNextItemWidth(round((imgui.ContentRegionAvail().X - gap) / 2))
	changed = dragInt(hidden(label)+"1", first, low, high)
	imgui.SameLineV(0, gap)
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
	changed = dragInt(hidden(label)+"2", second, low, high) || changed
	imgui.EndGroup()
	return changed
}

func dragInt(id string, value *int32, low, high int32) bool {
	const perUnit = 0.25 // of the value, for each unit dragged
	edited := *value
	changed := imgui.DragIntV(id, &edited, perUnit/Scale(), low, high, "%d", imgui.SliderFlagsAlwaysClamp)
	*value = edited
	return changed
}

// axisColors are red, green and blue for X, Y and Z, as in every 3D tool.
var axisColors = [3]color.NRGBA{rgb(0xe0675e), rgb(0x86bd5c), rgb(0x5b9be6)}

// Int3Row shows X, Y and Z, each from low to high.
func Int3Row(label string, value *[3]int32, low, high int32) bool {
	return axisRow(label, func(id string, axis int) bool { return dragInt(id, &value[axis], low, high) })
}

// Halves3Row is Int3Row for multiples of a half.
func Halves3Row(label string, value *[3]float64, low, high float32) bool {
	return axisRow(label, func(id string, axis int) bool {
		edited := float32(value[axis])
		if !imgui.DragFloatV(id, &edited, 0.25/Scale(), low, high, "%.1f", imgui.SliderFlagsAlwaysClamp) {
			return false
		}
		value[axis] = math.Round(2*float64(edited)) / 2
		return true
	})
}

func axisRow(label string, field func(id string, axis int) bool) (changed bool) {
	Row(label)
	gap := Px(3)
	step := (imgui.ContentRegionAvail().X + gap) / 3
	imgui.BeginGroup()
	for axis := range 3 {
		if axis > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.SetNextItemWidth(max(round(step*float32(axis+1))-round(step*float32(axis))-gap, 1))
		changed = field(hidden(label)+"XYZ"[axis:axis+1], axis) || changed
		b := itemBox().inset(Px(3), Px(7))
		b.cutLeft(Px(2)).fill(axisColors[axis], 0)
	}
	imgui.EndGroup()
	return changed
}

// Section shows a heading that folds what follows, and reports whether that is to be shown.
func Section(title string) bool { return SectionV(title, true) }

// SectionV is Section for one that may start folded.
func SectionV(title string, startsOpen bool) bool {
	if imgui.CursorPosY() > imgui.CursorStartPos().Y+imgui.ScrollY() {
		Space(6)
		rule := boxAt(xy(imgui.WindowPos().X, imgui.CursorScreenPos().Y), xy(imgui.WindowWidth(), hairline()))
		rule.fill(mix(ColorPanel, ColorLine, 0.7), 0)
		Space(8)
	}
	b, clicked := pressable("section "+title, xy(imgui.ContentRegionAvail().X, Px(22)))
	state, id := imgui.StateStorage(), imgui.ItemID()
	open := state.BoolV(id, startsOpen) != clicked
	state.SetBool(id, open)
	arrow, ink := Icon(icons.NavigationChevronRight), ColorFaint
	if open {
		arrow = icons.NavigationExpandMore
	}
	if imgui.IsItemHovered() {
		ink = ColorText
	}
	b.cutRight(Px(captionIcon)).icon(arrow, captionIcon, ink)
	PushFont(Medium)
	b.text(title, ColorText, alignLeft)
	imgui.PopFont()
	return open
}

// Space leaves a vertical gap of so many units, beyond the usual one.
func Space(units float32) {
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	imgui.Dummy(px(0, units))
	imgui.PopStyleVar()
}

// Progress shows a thin bar, filled to a fraction, of a width in units or Fill, in a line as tall as text.
func Progress(fraction, width float32) {
	if width == Fill {
		width = imgui.ContentRegionAvail().X
	} else {
		width = Px(width)
	}
	imgui.Dummy(xy(width, imgui.FontSize()))
	b := itemBox().inset(0, round((imgui.FontSize()-Px(4))/2))
	b.fill(ColorHover, Px(2))
	if fraction > 0 {
		b.cutLeft(max(width*min(fraction, 1), b.height())).fill(ColorAccent, Px(2))
	}
}
