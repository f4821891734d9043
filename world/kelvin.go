package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The temperatures that [BlackBody] is good for, in kelvin.
const (
	MinKelvin = 1000
	MaxKelvin = 15000
)

// XYZFromRGB takes linear sRGB to CIE XYZ.
var XYZFromRGB = mgl64.Mat3{0.4124564, 0.3575761, 0.1804375, 0.2126729, 0.7151522, 0.0721750, 0.0193339, 0.1191920, 0.9503041}.Transpose()

// BlackBody is Krystek's fit of a glowing body's colour in CIE 1960 uv.
func BlackBody(t float64) mgl64.Vec2 {
	return mgl64.Vec2{
		(0.860117757 + 1.54118254e-4*t + 1.28641212e-7*t*t) / (1 + 8.42420235e-4*t + 7.08145163e-7*t*t),
		(0.317398726 + 4.22806245e-5*t + 4.20481691e-8*t*t) / (1 - 2.89741816e-5*t + 1.61456053e-7*t*t),
	}
}

// XYZOf returns the colour of luminance 1 that has a place in CIE 1960 uv.
func XYZOf(uv mgl64.Vec2) mgl64.Vec3 {
	u, v := uv.Elem()
	return mgl64.Vec3{1.5 * u / v, 1, (4 - u - 10*v) / (2 * v)}
}

// KelvinColour returns the brightest sRGB colour that has a black body's hue. Below 1,900 K that is redder than sRGB can be, and has no blue.
func KelvinColour(kelvin float64) [3]uint8 {
	rgb := XYZFromRGB.Inv().Mul3x1(XYZOf(BlackBody(mgl64.Clamp(kelvin, MinKelvin, MaxKelvin))))
	return SRGB(rgb.Mul(1 / max(rgb[0], rgb[1], rgb[2])))
}

// SRGB is the inverse of [Material.Linear]. It clips what is out of range.
func SRGB(linear [3]float64) (colour [3]uint8) {
	for i, v := range linear {
		encoded := 12.92 * max(v, 0)
		if v > 0.0031308 {
			encoded = 1.055*math.Pow(min(v, 1), 1/2.4) - 0.055
		}
		colour[i] = uint8(255*encoded + 0.5)
	}
	return colour
}
