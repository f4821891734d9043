package grade

import "github.com/go-gl/mathgl/mgl64"

// plainWhite is the white balance that changes nothing, in kelvin.
const plainWhite = 6500

// tintReach is how far from the black-body line a tint of 100 lies, in CIE 1960 uv.
const tintReach = 0.02

func byRows(m mgl64.Mat3) mgl64.Mat3 { return m.Transpose() }

var (
	xyzFromRGB = byRows(mgl64.Mat3{0.4124564, 0.3575761, 0.1804375, 0.2126729, 0.7151522, 0.0721750, 0.0193339, 0.1191920, 0.9503041})
	bradford   = byRows(mgl64.Mat3{0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296})
)

// blackBody is Krystek's fit of a glowing body's colour in CIE 1960 uv, good from 1,000 to 15,000 K.
func blackBody(t float64) mgl64.Vec2 {
	return mgl64.Vec2{
		(0.860117757 + 1.54118254e-4*t + 1.28641212e-7*t*t) / (1 + 8.42420235e-4*t + 7.08145163e-7*t*t),
		(0.317398726 + 4.22806245e-5*t + 4.20481691e-8*t*t) / (1 - 2.89741816e-5*t + 1.61456053e-7*t*t),
	}
}

// conesOf returns the cones' response to a light of luminance 1, which is greener than a black body if tint is positive.
func conesOf(kelvin, tint float64) mgl64.Vec3 {
	uv := blackBody(kelvin)
	along := blackBody(kelvin + 1).Sub(uv).Normalize()
	u, v := uv.Add(mgl64.Vec2{along[1], -along[0]}.Mul(tint / 100 * tintReach)).Elem()
	return bradford.Mul3x1(mgl64.Vec3{1.5 * u / v, 1, (4 - u - 10*v) / (2 * v)})
}

// whiteBalance returns the matrix that shows the given light as it would one of [plainWhite]. It keeps a grey's luminance.
func whiteBalance(kelvin, tint float64) mgl64.Mat3 {
	from, to := conesOf(kelvin, tint), conesOf(plainWhite, 0)
	cones := bradford.Mul3(xyzFromRGB)
	m := cones.Inv().Mul3(mgl64.Diag3(mgl64.Vec3{to[0] / from[0], to[1] / from[1], to[2] / from[2]})).Mul3(cones)
	return m.Mul(1 / luminance(m.Mul3x1(grey(1))))
}
