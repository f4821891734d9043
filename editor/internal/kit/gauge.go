package kit

import (
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Gauge is a line of a table that sets a figure against its limit. Once it has been shown,
// only Selected may change: make another for new figures.
type Gauge struct {
	Title    string
	Figures  []string    // at the right: the first in Ink, and the others quietly
	History  []float32   // drawn as a graph, with Figures in columns; nil draws a bar of Value
	Value    float32     // in the unit of History and Limit
	Limit    float32     // zero is none
	Ink      color.NRGBA // of a gauge that needs attention; transparent for one that does not
	Selected bool

	words      []word
	laidOutFor imgui.Vec2 // a width and a scale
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
	b := boxAt(imgui.CursorScreenPos(), xy(imgui.ContentRegionAvail().X, Px(gaugeHeight)))
	if !imgui.IsRectVisibleVec2(b.min, b.max) {
		imgui.Dummy(b.max.Sub(b.min))
		return false
	}
	inner := b.inset(Px(4), 0)
	if g.History != nil {
		graph := inner.inset(0, Px(3))
		graph.cutLeft(Px(gaugeTitle))
		graph.cutRight(Px(gaugeColumn) * float32(len(g.Figures)))
		g.graph(graph)
		imgui.SetCursorScreenPos(b.min)
	} else if g.Limit > 0 {
		g.bar(box{xy(inner.min.X, inner.max.Y-Px(3)), xy(inner.max.X, inner.max.Y-Px(1))})
	}
	clicked := imgui.InvisibleButtonV(Literal(id), xy(max(b.width(), 1), b.height()), imgui.ButtonFlagsEnableNav)
	if g.Selected {
		b.fill(react(fade(ColorText, 0.08)), Px(rounding))
	} else if imgui.IsItemHovered() {
		b.fill(react(color.NRGBA{}), Px(rounding))
	}
	PushFont(Small)
	if g.laidOutFor != xy(inner.width(), Scale()) {
		g.layOut(inner.width())
	}
	list := imgui.WindowDrawList()
	for _, w := range g.words {
		list.AddTextVec2(inner.min.Add(w.at), Pack(w.ink), w.text)
	}
	imgui.PopFont()
	return clicked
}

// A word is a gauge's title or one of its figures, placed from its corner.
type word struct {
	text string
	at   imgui.Vec2
	ink  color.NRGBA
}

// layOut places the words, in the current font. Measuring them in every frame would be most of a gauge's cost.
func (g *Gauge) layOut(width float32) {
	g.laidOutFor, g.words = xy(width, Scale()), g.words[:0]
	right, top := width, round((Px(gaugeHeight)-imgui.FontSize())/2)
	for i, figure := range slices.Backward(g.Figures) {
		w, ink := TextWidth(figure), ColorMuted
		if i == 0 {
			ink = g.inkOr(ColorText)
		}
		g.words = append(g.words, word{Literal(figure), xy(round(right-w), top), ink})
		if right -= w + Px(4); g.History != nil {
			right = min(right, width-Px(gaugeColumn)*float32(len(g.Figures)-i))
		}
	}
	if g.History != nil {
		right = min(right, Px(gaugeTitle-2))
	}
	g.words = append(g.words, word{Literal(Elide(g.Title, right)), xy(0, top), g.inkOr(ColorText)})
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
