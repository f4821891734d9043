package grade

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
)

type rgb = mgl64.Vec3

func grey(v float64) rgb          { return rgb{v, v, v} }
func luminance(c rgb) float64     { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }
func greatest(c rgb) float64      { return max(c[0], c[1], c[2]) }
func mix(a, b rgb, t float64) rgb { return a.Mul(1 - t).Add(b.Mul(t)) }
func widen(c [3]float32) rgb      { return rgb{float64(c[0]), float64(c[1]), float64(c[2])} }
func unit(v float64) float64      { return mgl64.Clamp(v, 0, 1) }
func positive(v float64) float64  { return max(v, 0) }

func each(c rgb, f func(float64) float64) rgb { return rgb{f(c[0]), f(c[1]), f(c[2])} }

func smoothstep(from, to, x float64) float64 {
	t := unit((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// power is for positive numbers, and twice as fast as math.Pow.
func power(x, y float64) float64 { return math.Exp(y * math.Log(x)) }

// decode is the inverse of encode.
func decode(v float64) float64 {
	if v < 0.04045 {
		return v / 12.92
	}
	return power((v+0.055)/1.055, 2.4)
}

// encode turns linear light into an sRGB value.
func encode(v float64) float64 {
	if v = unit(v); v < 0.0031308 {
		return 12.92 * v
	}
	return 1.055*power(v, 1/2.4) - 0.055
}

// curves take linear sRGB and return values for the display, as their authors give them.
var curves = [...]func(rgb) rgb{look.AgX: agx, look.ACES: aces, look.PBRNeutral: pbrNeutral, look.Exponential: exponential}

// greyScales is what each curve's input is multiplied by, so that it holds [MiddleGrey].
var greyScales = func() (scales [len(curves)]float64) {
	for i, curve := range curves {
		scales[i] = math.Exp2(stopsWhere(func(light float64) bool { return curve(grey(light))[1] > encode(MiddleGrey) }))
	}
	return scales
}()

// stopsWhere returns the stops from middle grey at which a test of the light turns true.
func stopsWhere(reached func(light float64) bool) float64 {
	low, high := -24.0, 24.0
	for range 40 {
		if middle := (low + high) / 2; reached(MiddleGrey * math.Exp2(middle)) {
			high = middle
		} else {
			low = middle
		}
	}
	return high
}

var (
	agxInset  = mgl64.Mat3{0.842479062, 0.042328242, 0.042375655, 0.078433600, 0.878468636, 0.078433600, 0.079223745, 0.079166127, 0.879142974}
	agxOutset = agxInset.Inv()
)

// agx is Troy Sobotka's AgX.
func agx(c rgb) rgb {
	return each(agxOutset.Mul3x1(each(agxInset.Mul3x1(c), func(light float64) float64 {
		return agxContrast(unit((math.Log2(max(light, 1e-10)/MiddleGrey) + 10) / 16.5))
	})), unit)
}

// agxContrast is a sigmoid of slope 2 through middle grey, with a power of 3 in the toe and 3.25 in the shoulder.
func agxContrast(x float64) float64 {
	const pivot, slope = 10 / 16.5, 2
	scale, exponent := agxShoulder, 3.25
	if x < pivot {
		scale, exponent = -agxToe, 3
	}
	t := slope * (x - pivot) / scale
	return 0.5 + scale*t/power(1+power(max(t, 1e-10), exponent), 1/exponent)
}

// These make the sigmoid end at 0 and 1.
var agxToe, agxShoulder = agxScale(10/16.5, 3), agxScale(6.5/16.5, 3.25)

func agxScale(run, exponent float64) float64 {
	return math.Pow(math.Pow(0.5, -exponent)-math.Pow(2*run, -exponent), -1/exponent)
}

var (
	acesIn  = byRows(mgl64.Mat3{0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777})
	acesOut = byRows(mgl64.Mat3{1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602})
)

// aces is Stephen Hill's fit of the ACES rendering and sRGB output transforms.
func aces(c rgb) rgb {
	return each(acesOut.Mul3x1(each(acesIn.Mul3x1(c), func(v float64) float64 {
		return (v*(v+0.0245786) - 0.000090537) / (v*(0.983729*v+0.4329510) + 0.238081)
	})), encode)
}

// pbrNeutral follows the equations of Khronos's specification.
func pbrNeutral(c rgb) rgb {
	const fresnel, knee, fading = 0.04, 0.76, 0.15
	least := min(c[0], c[1], c[2], 2*fresnel)
	c = c.Sub(grey(least - least*least/(4*fresnel)))
	if peak := greatest(c); peak > knee {
		fitted := 1 - (1-knee)*(1-knee)/(peak+1-2*knee)
		c = mix(grey(fitted), c.Mul(fitted/peak), 1/(fading*(peak-fitted)+1))
	}
	return each(c, encode)
}

func exponential(c rgb) rgb {
	return each(c, func(v float64) float64 { return encode(1 - math.Exp(-v)) })
}
