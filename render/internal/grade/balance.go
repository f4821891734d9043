package grade

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// plainWhite is the white balance that changes nothing, in kelvin.
const plainWhite = 6500

// tintReach is how far from the black-body line a tint of 100 lies, in CIE 1960 uv.
const tintReach = 0.02

func byRows(m mgl64.Mat3) mgl64.Mat3 { return m.Transpose() }

var bradford = byRows(mgl64.Mat3{0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296})

// conesOf returns the cones' response to a light of luminance 1, which is greener than a black body if tint is positive.
func conesOf(kelvin, tint float64) mgl64.Vec3 {
	uv := world.BlackBody(kelvin)
	along := world.BlackBody(kelvin + 1).Sub(uv).Normalize()
	return bradford.Mul3x1(world.XYZOf(uv.Add(mgl64.Vec2{along[1], -along[0]}.Mul(tint / 100 * tintReach))))
}

// whiteBalance returns the matrix that shows the given light as it would one of [plainWhite]. It keeps a grey's luminance.
func whiteBalance(kelvin, tint float64) mgl64.Mat3 {
	from, to := conesOf(kelvin, tint), conesOf(plainWhite, 0)
	cones := bradford.Mul3(world.XYZFromRGB)
	m := cones.Inv().Mul3(mgl64.Diag3(mgl64.Vec3{to[0] / from[0], to[1] / from[1], to[2] / from[2]})).Mul3(cones)
	return m.Mul(1 / luminance(m.Mul3x1(grey(1))))
}
