package export

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/exchange"
)

// optionRows edits a format's options. Switches of one row stand side by side while they fit.
func optionRows(options []*exchange.Option, values exchange.Values, voxelMetres float64) (changed bool) {
	right := imgui.CursorScreenPos().X + imgui.ContentRegionAvail().X
	for i, o := range options {
		value := values.Of(o)
		switch {
		case o.Needs != nil && values.Of(o.Needs) == 0:
			continue
		case o.Names != nil:
			value = nameRow(o, value)
		case o.Choices != nil:
			value = choiceRow(o, value, voxelMetres)
		case o.Most > 0:
			value = numberRow(o, value)
		case i == 0 || options[i-1].Row != o.Row:
			kit.Row(o.Row)
		case imgui.ItemRectMax().X+imgui.CalcTextSize(o.Label).X+2*imgui.FrameHeight() < right:
			imgui.SameLine()
		default:
			kit.Row("")
		}
		if on := value != 0; o.IsSwitch() {
			if kit.Checkbox(o.Label, &on) {
				value = 1 - value
			}
			kit.Tipped(o.Label, o.Help)
		}
		if value != values.Of(o) {
			values[o], changed = value, true
		}
	}
	return changed
}

func nameRow(o *exchange.Option, value float64) float64 {
	var segments []kit.Segment
	for _, n := range o.Names {
		segments = append(segments, kit.Explained(n.Title, "", n.Help))
	}
	chosen := int(value)
	kit.SegmentedRow(o.Row, &chosen, segments...)
	return float64(chosen)
}

func choiceRow(o *exchange.Option, value, voxelMetres float64) float64 {
	var segments []kit.Segment
	for _, n := range o.Choices {
		label := fmt.Sprint(n)
		if n == 0 {
			label = "None"
		} else if o.Length {
			label = fmt.Sprintf("%.3g m", float64(n)*voxelMetres)
		}
		segments = append(segments, kit.Explained(label, "", o.Help))
	}
	if chosen := slices.Index(o.Choices, int(value)); kit.SegmentedRow(o.Row, &chosen, segments...) {
		return float64(o.Choices[chosen])
	}
	return value
}

func numberRow(o *exchange.Option, value float64) float64 {
	var unit string
	switch {
	case value == 0 && o.Label != "":
		unit = "(" + o.Label + ")"
	case o.Length:
		unit = "voxels"
	}
	kit.Row(o.Row)
	if kit.NumberField(o.Flag, &value, float32(o.Most), o.Decimals, unit) {
		steps := math.Pow10(o.Decimals)
		value = min(max(math.Round(value*steps)/steps, o.Least), o.Most)
	}
	kit.Tipped(o.Row, o.Help)
	return value
}
