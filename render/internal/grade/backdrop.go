package grade

import (
	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

// A picture with a backdrop is traced, blurred and metered with the radiance of open ground in its place. Only once it is graded
// is that turned into the backdrop's colour, pixel by pixel, in proportion: so a shadow, or the tint of glass, darkens the
// backdrop as it did the ground, and light beyond that of open ground is added. shaders/backdrop.glsl is the twin.

// OpenWithin is the share by which ground may differ from open ground and still count as that, so that noise leaves a backdrop exact.
const OpenWithin = 0.012

// Behind says where a part of a picture is backdrop. The zero Behind says nowhere.
type Behind struct {
	Level  [3]float32 // the radiance that stands in for it
	Shares []float32  // of each pixel
}

func linear(c property.Colour) rgb { return widen(world.Material{Colour: c}.Linear()) }

// onBackdrop takes values for the display: a pixel's, and those of open ground. down is from 0 at the picture's top to 1.
func onBackdrop(shown, open rgb, share, down float64, b look.Backdrop) rgb {
	top, bottom := b.Ends()
	shown, open = each(shown, decode), each(open, decode)
	for i, colour := range mix(linear(top), linear(bottom), down) {
		shown[i] -= share * min(max(shown[i]-open[i], -OpenWithin*shown[i]), OpenWithin*open[i])
		shown[i] += (colour - open[i]) * min((shown[i]+1e-6)/(open[i]+1e-6), share)
	}
	return each(shown, encode)
}

// Matte takes the backdrop out of a pixel's radiance, and returns what is left, premultiplied, with its alpha.
func Matte(radiance, level [3]float32, share float32) (_ [3]float32, alpha float32) {
	share = min(max(share, 0), 1)
	passed := share
	for i, open := range level {
		if open > 0 {
			passed = min(passed, (1+OpenWithin)*radiance[i]/open)
		}
	}
	if passed > 1-1e-3 { // what the halves that carry it may lose
		passed = 1
	}
	for i, open := range level {
		radiance[i] = max(radiance[i]-passed*open*(1+OpenWithin*passed*passed), 0)
	}
	return radiance, 1 - passed
}
