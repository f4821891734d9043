package kit

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
)

// A Histogram is the light in a picture, by its stops from middle grey.
type Histogram struct {
	Shares       []float32 // of the picture; the middle of bin i is at First + i × Step
	First, Step  float64
	Black, White float64                         // beyond which the screen shows no detail
	Key          func(stops float64) color.NRGBA // colours the bars; nil shades them from dark to light
	Empty        string                          // shown if there are no shares
}

// The stops that a histogram shows either side of middle grey, and between its labels.
const (
	histogramReach = 9
	histogramTick  = 3
)

// at interpolates between bins, so that the outline slides evenly as the exposure changes.
func (h *Histogram) at(stops float64) (share float32) {
	bin, beyond := math.Modf((stops-h.First)/h.Step + 1)
	for i, weight := range [2]float64{1 - beyond, beyond} {
		if n := int(bin) - 1 + i; n >= 0 && n < len(h.Shares) && beyond >= 0 {
			share += h.Shares[n] * float32(weight)
		}
	}
	return share
}

// Clipped returns the shares of the picture that are black and white.
func (h *Histogram) Clipped() (black, white float32) {
	black = 1 // what no bin holds has no light at all
	for i, share := range h.Shares {
		stops := h.First + float64(i)*h.Step
		if stops > h.Black {
			black -= share
		}
		if stops > h.White {
			white += share
		}
	}
	return max(black, 0), white
}

// Show draws the histogram across the panel, over a scale of stops. It is one item, so Tooltip can follow.
func (h *Histogram) Show() {
	const plotHeight, scaleHeight = 64, 15
	imgui.Dummy(xy(imgui.ContentRegionAvail().X, Px(plotHeight+scaleHeight)))
	plot, scale := itemBox(), itemBox()
	plot.max.Y -= Px(scaleHeight)
	scale.min.Y = plot.max.Y + Px(2)
	plot.fill(ColorChrome, Px(rounding))
	PushFont(Small)
	defer imgui.PopFont()
	for stops := histogramTick - histogramReach; stops < histogramReach; stops += histogramTick {
		x, label, ink := round(plot.min.X+plot.width()*float32(stops+histogramReach)/(2*histogramReach)), fmt.Sprintf("%+d", stops), ColorControl
		if stops == 0 {
			label, ink = "grey", ColorActive
		}
		box{xy(x-Px(20), scale.min.Y), xy(x+Px(20), scale.max.Y)}.text(label, ColorFaint, alignCentre)
		if len(h.Shares) > 0 {
			box{xy(x, plot.min.Y), xy(x+hairline(), plot.max.Y)}.fill(ink, 0)
		}
	}
	if len(h.Shares) == 0 {
		plot.text(h.Empty, ColorFaint, alignCentre)
		return
	}
	h.bars(plot)
	black, white := h.Clipped()
	corners := boxAt(plot.min, xy(plot.width(), Px(scaleHeight+3))).inset(Px(6), 0)
	const worthSaying = 0.001
	if black >= worthSaying {
		corners.text(fmt.Sprintf("%.1f%% black", 100*black), colorCrushed, alignLeft)
	}
	if white >= worthSaying {
		corners.text(fmt.Sprintf("%.1f%% clipped", 100*white), ColorDanger, alignRight)
	}
}

var colorCrushed = rgb(0x7aa2f0)

// bars are as tall as the root of their shares, or a lamp would not show beside a wall.
func (h *Histogram) bars(plot box) {
	width, tallest := max(Px(2), 1), max(slices.Max(h.Shares), 1e-6)
	for x := plot.min.X; x+width <= plot.max.X; x += width {
		stops := histogramReach * float64(2*(x+width/2-plot.min.X)/plot.width()-1)
		height := 0.8 * plot.height() * float32(math.Sqrt(float64(h.at(stops)/tallest)))
		ink := mix(ColorActive, ColorText, min(max(float32(stops/8+0.6), 0), 1))
		switch {
		case h.Key != nil:
			ink, height = h.Key(stops), max(height, Px(4)) // the foot is the key to the colours
		case stops > h.White:
			ink, height = ColorDanger, max(height, hairline())
		case stops < h.Black:
			ink, height = colorCrushed, max(height, hairline())
		}
		if height >= 0.5 {
			box{xy(x, plot.max.Y-height), xy(x+width, plot.max.Y)}.fill(ink, 0)
		}
	}
}
