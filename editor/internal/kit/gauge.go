package kit

import (
	"image/color"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Gauge is a line of a table that sets a figure against its limit.
type Gauge struct {
	Title    string
	Figures  []string    // at the right: the first in Ink, and the others quietly
	History  []float32   // drawn as a graph, with Figures in columns; nil draws a bar of Value
	Value    float32     // in the unit of History and Limit
	Limit    float32     // zero is none
	Ink      color.NRGBA // of a gauge that needs attention; transparent for one that does not
	Selected bool
}

// Measures of a gauge, in units.
const (
	gaugeHeight = 23
	gaugeTitle  = 70
	gaugeColumn = 42
)

// GaugeHeads names the columns of gauges with graphs.
func GaugeHeads(left string, columns ...string) {
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, hairline())
	imgui.Dummy(xy(imgui.ContentRegionAvail().X, Px(17)))
	imgui.PopStyleVar()
	b := itemBox().inset(Px(4), 0)
	imgui.PushFont(current.fonts[Small], fontSizes[Small]-1.5)
	for i := len(columns) - 1; i >= 0; i-- {
		b.cutRight(Px(gaugeColumn)).text(columns[i], ColorFaint, alignRight)
	}
	b.text(left, ColorFaint, alignLeft)
	imgui.PopFont()
}

// ShowGauge shows a gauge, and reports a click. It is the last item.
func ShowGauge(id string, g *Gauge) bool {
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, hairline())
	defer imgui.PopStyleVar()
	size := xy(imgui.ContentRegionAvail().X, Px(gaugeHeight))
	if g.History != nil && imgui.IsRectVisible(size) {
		corner := imgui.CursorScreenPos()
		graph := boxAt(corner, size).inset(Px(4), Px(3))
		graph.cutLeft(Px(gaugeTitle))
		graph.cutRight(Px(gaugeColumn) * float32(len(g.Figures)))
		g.graph(graph)
		imgui.SetCursorScreenPos(corner)
	}
	b, clicked := pressable(id, size)
	if !imgui.IsItemVisible() {
		return clicked
	}
	if g.Selected {
		b.fill(react(fade(ColorText, 0.08)), Px(rounding))
	} else if imgui.IsItemHovered() {
		b.fill(react(color.NRGBA{}), Px(rounding))
	}
	b = b.inset(Px(4), 0)
	if g.History == nil && g.Limit > 0 {
		g.bar(box{xy(b.min.X, b.max.Y-Px(3)), xy(b.max.X, b.max.Y-Px(1))})
	}
	PushFont(Small)
	for i := len(g.Figures) - 1; i >= 0; i-- {
		width, ink := Px(gaugeColumn), ColorMuted
		if g.History == nil {
			width = TextWidth(g.Figures[i]) + Px(4)
		}
		if i == 0 {
			ink = g.inkOr(ColorText)
		}
		b.cutRight(width).text(g.Figures[i], ink, alignRight)
	}
	if g.History != nil {
		b = b.cutLeft(Px(gaugeTitle - 4))
	}
	b.text(g.Title, g.inkOr(ColorText), alignLeft)
	imgui.PopFont()
	return clicked
}

func (g *Gauge) inkOr(calm color.NRGBA) color.NRGBA {
	if g.Ink.A > 0 {
		return g.Ink
	}
	return calm
}

func (g *Gauge) bar(b box) {
	b.fill(ColorControl, 0)
	if g.Value > 0 {
		b.cutLeft(max(round(b.width()*min(g.Value/g.Limit, 1)), Px(2))).fill(g.inkOr(fade(ColorSuccess, 0.8)), 0)
	}
}

// Graph shows a gauge's history alone, across the line and so many units tall.
func Graph(g *Gauge, height float32) {
	g.graph(boxAt(imgui.CursorScreenPos(), xy(imgui.ContentRegionAvail().X, Px(height))))
}

// graph draws the history as an item, with the limit as a rule. Peaks far above the usual value are cut off.
func (g *Gauge) graph(b box) {
	if b.width() < Px(12) {
		return
	}
	b.fill(fade(ColorChrome, 0.7), Px(2))
	top := max(1.25*g.Limit, 1.6*g.Value, 1e-3)
	if g.Limit > 0 {
		boxAt(xy(b.min.X, round(b.max.Y-b.height()*g.Limit/top)), xy(b.width(), hairline())).fill(ColorActive, 0)
	}
	imgui.SetCursorScreenPos(b.min)
	if len(g.History) < 2 {
		imgui.Dummy(b.max.Sub(b.min))
		return
	}
	// One call draws all the frames. Being disabled keeps ImGui's own tooltip away.
	imgui.PushItemFlag(imgui.ItemFlags(imgui.ItemFlagsDisabled), true)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, xy(0, hairline()))
	imgui.PushStyleColorU32(imgui.ColFrameBg, 0)
	pushColor(imgui.ColPlotLines, g.inkOr(ColorSuccess))
	imgui.PlotLinesFloatPtrV("##graph", &g.History[0], int32(len(g.History)), 0, "", 0, top, b.max.Sub(b.min), 4)
	imgui.PopStyleColorV(2)
	imgui.PopStyleVar()
	imgui.PopItemFlag()
}

// NumberField is a number from 0 to most, to drag or to click and type, as wide as imgui.SetNextItemWidth says.
// A drag changes it by a share of itself, so one field serves for any size of number.
func NumberField(id string, value *float64, most float32, decimals int, unit string) bool {
	edited, step := float32(*value), math.Pow10(-decimals)
	speed := float32(max(*value/200, step)) / Scale()
	if !imgui.DragFloatV(hidden(id), &edited, speed, 0, most, Range{Unit: unit, Decimals: decimals}.format(), imgui.SliderFlagsAlwaysClamp) {
		return false
	}
	// The shortest decimal that names the float32 is what was typed, to seven digits.
	*value, _ = strconv.ParseFloat(strconv.FormatFloat(float64(edited), 'g', -1, 32), 64)
	return true
}
