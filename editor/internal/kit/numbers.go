package kit

import (
	"fmt"
	"image/color"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
)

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

// isNumber keeps out a typed "nan", which ImGui reads and no clamp stops.
func isNumber(typed float32) bool { return !math.IsNaN(float64(typed)) }

// SliderRow shows a slider. A number that is typed after a click on it, or a Ctrl+click, is its value.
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
	slider := func() bool { return imgui.SliderFloatV(hidden(id), &edited, r.Min, r.Max, r.format(), flags) }
	changed := unpainted(func() bool { return typable(hidden(id), slider) },
		imgui.ColFrameBg, imgui.ColFrameBgHovered, imgui.ColFrameBgActive, imgui.ColSliderGrab, imgui.ColSliderGrabActive)
	if changed = changed && isNumber(edited); changed {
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

// IntRow shows a whole number from low to high, to drag or to click and type.
func IntRow(label string, value *int32, low, high int32) bool {
	Row(label)
	return dragInt(hidden(label), value, low, high)
}

// IntPairRow is IntRow for two numbers side by side.
func IntPairRow(label string, first, second *int32, low, high int32) (changed bool) {
	columnsRow(label, 2, func(i int, _ float32) {
		changed = dragInt(hidden(label)+strconv.Itoa(i+1), [2]*int32{first, second}[i], low, high) || changed
	})
	return changed
}

// OptionalIntRow is IntRow from 0, with a few words for what 0 means.
func OptionalIntRow(label string, value *int32, high int32, zero string) bool {
	format := "%d"
	if *value == 0 {
		format += " (" + zero + ")"
	}
	Row(label)
	return dragIntAs(hidden(label), format, value, 0, high)
}

func dragInt(id string, value *int32, low, high int32) bool {
	return dragIntAs(id, "%d", value, low, high)
}

func dragIntAs(id, format string, value *int32, low, high int32) bool {
	const perUnit = 0.25 // of the value, for each unit dragged
	edited := *value
	changed := typable(id, func() bool {
		return imgui.DragIntV(id, &edited, perUnit/Scale(), low, high, format, imgui.SliderFlagsAlwaysClamp)
	})
	*value = edited
	return changed
}

// axisColors are red, green and blue for X, Y and Z, as in every 3D tool.
var axisColors = [3]color.NRGBA{rgb(0xe0675e), rgb(0x86bd5c), rgb(0x5b9be6)}

// Int3Row shows X, Y and Z, each from low to high.
func Int3Row(label string, value *[3]int32, low, high int32) bool {
	return axisRow(label, slices.ContainsFunc(value[:], long), func(id string, axis int) bool { return dragInt(id, &value[axis], low, high) })
}

// Halves3Row is Int3Row for multiples of a half.
func Halves3Row(label string, value *[3]float64, low, high float32) bool {
	return axisRow(label, slices.ContainsFunc(value[:], long), func(id string, axis int) bool {
		changed := DragNumber(id, &value[axis], float64(low), float64(high), 0.5)
		if changed {
			value[axis] = math.Round(2*value[axis]) / 2
		}
		return changed
	})
}

// Float3Row is Int3Row for any numbers. A drag moves one by steps of a size, and what is typed is taken as it is.
func Float3Row(label string, value *[3]float64, low, high, step float64) bool {
	return axisRow(label, slices.ContainsFunc(value[:], long), func(id string, axis int) bool { return DragNumber(id, &value[axis], low, high, step) })
}

// DragNumber is one field of a [Float3Row], as wide as imgui.SetNextItemWidth says.
func DragNumber(id string, value *float64, low, high, step float64) bool {
	return dragNumber(id, value, low, high, step, "")
}

// NumberRow is a [DragNumber] in a row, with a unit.
func NumberRow(label string, value *float64, low, high, step float64, unit string) bool {
	Row(label)
	return dragNumber(hidden(label), value, low, high, step, unit)
}

func dragNumber(id string, value *float64, low, high, step float64, unit string) bool {
	const stepsPerUnit = 0.25
	decimals := decimalsOf(*value, step)
	for decimals > 0 && TextWidth(strconv.FormatFloat(*value, 'f', decimals, 64)) > imgui.CalcItemWidth()-Px(10) {
		decimals-- // rather than run into the axis's mark
	}
	if *value == 0 {
		*value = 0 // and never a negative zero
	}
	numbers := &[3]float64{*value, low, high} // cgo may not be given a pointer into a struct that holds pointers
	var pinned runtime.Pinner
	pinned.Pin(numbers)
	defer pinned.Unpin()
	address := func(i int) uintptr { return uintptr(unsafe.Pointer(&numbers[i])) }
	changed := typable(id, func() bool {
		return imgui.DragScalarV(id, imgui.DataTypeDouble, address(0), float32(step*stepsPerUnit)/Scale(), address(1), address(2),
			Range{Decimals: decimals, Unit: unit}.format(), imgui.SliderFlagsAlwaysClamp|imgui.SliderFlagsNoRoundToFormat)
	})
	edited := numbers[0]
	if !changed || math.IsNaN(edited) {
		return false
	}
	if dragged := imgui.IsItemActive() && !imgui.InternalTempInputIsActive(imgui.ItemID()); dragged {
		edited = dragBy(*value, edited, step)
	}
	changed, *value = edited != *value, min(max(edited, low), high)
	return changed
}

// dragBy returns a value moved by the whole steps that a drag has come to, and keeps the rest for the next frame.
func dragBy(value, dragged, step float64) float64 {
	if imgui.IsItemActivated() {
		current.dragRest = 0
	}
	steps, rest := math.Modf((dragged-value)/step + current.dragRest)
	current.dragRest = rest
	if steps == 0 {
		return value
	}
	return math.Round((value+steps*step)*1e6) / 1e6
}

// decimalsOf returns how many decimals show a value, up to two, and at least those of a step.
func decimalsOf(value, step float64) (decimals int) {
	whole := func(n float64) bool { return math.Abs(n-math.Round(n)) < 1e-6 }
	for decimals < 2 && !(whole(value) && whole(step)) {
		decimals, value, step = decimals+1, value*10, step*10
	}
	return decimals
}

// long reports whether a number has too many digits for a third of a row, as a place on a planet has.
func long[N int32 | float64](n N) bool { return max(n, -n) >= 100_000 }

// axisRow has its fields side by side, or one under the other.
func axisRow(label string, stacked bool, field func(id string, axis int) bool) (changed bool) {
	show := func(axis int, _ float32) {
		changed = field(hidden(label)+"XYZ"[axis:axis+1], axis) || changed
		b := itemBox().inset(Px(3), Px(7))
		b.cutLeft(Px(2)).fill(axisColors[axis], 0)
	}
	if !stacked {
		columnsRow(label, 3, show)
		return changed
	}
	Row(label)
	width := max(imgui.ContentRegionAvail().X, 1)
	imgui.BeginGroup()
	for axis := range 3 {
		imgui.SetNextItemWidth(width)
		show(axis, width)
	}
	imgui.EndGroup()
	return changed
}

// NumberField is a number from 0 to most, to drag or to click and type, as wide as imgui.SetNextItemWidth says.
// A drag changes it by a share of itself, so one field serves for any size of number.
func NumberField(id string, value *float64, most float32, decimals int, unit string) bool {
	edited, step := float32(*value), math.Pow10(-decimals)
	speed := float32(max(*value/200, step)) / Scale()
	drag := func() bool {
		return imgui.DragFloatV(hidden(id), &edited, speed, 0, most, Range{Unit: unit, Decimals: decimals}.format(), imgui.SliderFlagsAlwaysClamp)
	}
	if !typable(hidden(id), drag) || !isNumber(edited) {
		return false
	}
	// The shortest decimal that names the float32 is what was typed, to seven digits.
	*value, _ = strconv.ParseFloat(strconv.FormatFloat(float64(edited), 'g', -1, 32), 64)
	return true
}
