package grade

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
)

// The histogram's bins, by the log2 of the luminance at their middles. shaders/meter.glsl has the same.
const (
	Bins     = 128
	FirstBin = -22.0
	BinStops = 0.25
)

// MeterGrid is the number of pixels that the meter reads along each side of the picture.
const MeterGrid = 128

// daylight is the level of a scene that is shown at middle grey however little the meter follows, in stops.
const daylight = -3

// The meter ignores these shares of the picture: its darkest corners, and lamps.
const (
	darkShare   = 0.1
	brightShare = 0.015
)

// A histogram is the weight of the picture at each luminance. It leaves out pure black, which is empty space.
type histogram [Bins]float64

// add shares a weight between two bins, so that the reading is as smooth as the light.
func (h *histogram) add(light, weight float64) {
	if light > 0 {
		at := mgl64.Clamp((math.Log2(light)-FirstBin)/BinStops, 0, Bins-1)
		bin := min(int(at), Bins-2)
		h[bin] += weight * (1 - (at - float64(bin)))
		h[bin+1] += weight * (at - float64(bin))
	}
}

// level returns the scene's luminance in stops. It is a mean of square roots: a mean of
// logarithms would be ruled by the shadows, and a plain one by the sky.
func (h *histogram) level() float64 {
	var total, below, roots float64
	for _, weight := range h {
		total += weight
	}
	if total == 0 {
		return daylight
	}
	from, to := darkShare*total, (1-brightShare)*total
	for bin, weight := range h {
		roots += max(min(below+weight, to)-max(below, from), 0) * math.Exp2((FirstBin+float64(bin)*BinStops)/2)
		below += weight
	}
	return 2 * math.Log2(roots/(to-from))
}

// areaWeight returns how much a point of the picture counts.
func (p *Params) areaWeight(u, v float64) float64 {
	switch far := p.fromCentre(u, v); look.MeterArea(p.area) {
	case look.MeterCentre:
		return math.Exp2(-3 * far)
	case look.MeterSpot:
		return 1 - smoothstep(0.005, 0.015, far)
	case look.MeterGround:
		return smoothstep(0.4, 0.6, v)
	}
	return 1
}

// spaceWeight returns how much a luminance counts. Space is left a little weight, so that a picture of nothing else is metered on its stars.
func spaceWeight(light, space float64) float64 {
	if space == 0 {
		return 1
	}
	return max(smoothstep(0.3*space, space, light), 0.004)
}

// stopsFor returns the meter's choice for a scene of a level.
func (p *Params) stopsFor(level float64) float64 {
	return mgl64.Clamp(math.Log2(MiddleGrey)-daylight+float64(p.follow)*(daylight-level), float64(p.least), float64(p.most))
}
