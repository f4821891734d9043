// Package grade turns radiance into a displayed picture on the CPU: meter, bloom, colour and tone curve.
// The shaders do the same for the live picture, from the same [Params], and are tested against it.
package grade

import (
	"image"
	"math"

	"karst/render/look"
	"karst/scene/property"
	"karst/shaders/feature"
)

// MiddleGrey is the exposed light that every tone curve shows as it is.
const MiddleGrey = 0.18

// Steps says which parts of a grade do anything. They are the grade's bits of a [feature.Set].
type Steps uint32

// The steps. The two bits below them hold the tone curve.
const (
	Toned     = Steps(feature.Toned >> feature.FirstGradeBit)
	Tabled    = Steps(feature.Tabled >> feature.FirstGradeBit)
	Bloomed   = Steps(feature.Bloomed >> feature.FirstGradeBit)
	Vignetted = Steps(feature.Vignetted >> feature.FirstGradeBit)
	Rods      = Steps(feature.Rods >> feature.FirstGradeBit)
	Dithered  = Steps(feature.Dithered >> feature.FirstGradeBit)
)

// Has reports whether any of the given steps is among s.
func (s Steps) Has(steps Steps) bool { return s&steps != 0 }

func (s Steps) when(on bool) Steps {
	if on {
		return s
	}
	return 0
}

// Params is a look's exposure and grade, ready for use. It is the start of GradeParams in shaders/grade_params.glsl.
type Params struct {
	balance    [3][4]float32 // columns
	lift       [3]float32
	contrast   float32
	gamma      [3]float32 // exponents
	saturation float32
	gain       [3]float32
	highlights float32
	shaper     lutRange
	cube       lutRange

	bloomWeights [BloomLevels]float32
	bloomKept    [BloomLevels]float32 // the light left in the sharp picture, by the finest level in use
	bloomCells   [2]int32             // of the coarsest level
	aspect       float32
	vignette     float32

	greyScale   float32 // of the curve's input
	lutStrength float32
	rods        float32
	ev          float32
	metered     float32 // 1 or 0
	area        int32
	follow      float32
	least, most float32
	Steps       Steps

	FalseColour, Clipping uint32 // 1 or 0. They are the view's, so the renderer sets them
}

// How far a tint of full saturation moves its wheel.
const (
	liftReach  = 0.15 // of white
	gammaReach = 0.6  // doublings of the exponent
	gainReach  = 0.4
)

// NewParams prepares a look for pictures with the shape of size. lut may be nil.
func NewParams(l *look.Look, lut *LUT, size image.Point) Params {
	g, e := &l.Grade, &l.Exposure
	p := Params{
		contrast: float32(g.Contrast), saturation: float32(g.Saturation), highlights: float32(g.Highlights * mostHeld),
		aspect: float32(size.X) / float32(size.Y), vignette: float32(g.Vignette), rods: float32(g.Rods),
		greyScale: float32(greyScales[g.Curve]), lutStrength: float32(g.LUTStrength),
		ev: float32(e.EV), area: int32(e.Area), follow: float32(e.Follow), least: float32(min(e.Min, e.Max)), most: float32(e.Max),
	}
	if e.Metered {
		p.metered = 1
	}
	if e.Lock {
		p.least, p.most = float32(e.LockedAt), float32(e.LockedAt)
	}
	if lut != nil {
		p.shaper, p.cube = lut.shaper, lut.cube
	}
	balance, lift, gamma, gain := whiteBalance(g.Temperature, g.Tint), chroma(g.LiftTint), chroma(g.GammaTint), chroma(g.GainTint)
	for i := range 3 {
		for row := range 3 {
			p.balance[i][row] = float32(balance.At(row, i))
		}
		p.lift[i] = float32(g.Lift + liftReach*lift[i])
		p.gamma[i] = float32(math.Exp2(-gammaReach*gamma[i]) / g.Gamma)
		p.gain[i] = float32(g.Gain * (1 + gainReach*gain[i]))
	}
	p.setBloom(g, size)
	ones := [3]float32{1, 1, 1}
	toned := g.Temperature != plainWhite || g.Tint != 0 || g.Contrast != 1 || g.Saturation != 1 || g.Highlights > 0 ||
		p.lift != [3]float32{} || p.gamma != ones || p.gain != ones
	p.Steps = Steps(g.Curve) | Toned.when(toned) | Tabled.when(lut != nil && g.LUTStrength > 0) |
		Bloomed.when(g.Bloom > 0) | Vignetted.when(g.Vignette > 0) | Rods.when(g.Rods > 0) | Dithered.when(g.Dither)
	return p
}

// chroma returns how far each channel of a colour is from the grey of the same brightness.
func chroma(c property.Colour) (away rgb) {
	// Differences from green make a grey exactly nothing.
	for i := range away {
		away[i] = (float64(c[i]) - float64(c[1])) / 255
	}
	return away.Sub(grey(luminance(away)))
}
