package sky

import (
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/internal/exr"
)

func readEXR(from io.ReaderAt) (*Panorama, error) {
	m, err := exr.Open(from)
	if err != nil {
		return nil, err
	}
	s, err := newShrinker(m.Size.X, m.Size.Y)
	if err != nil {
		return nil, err
	}
	toSRGB, converts := conversionFrom(m.Primaries)
	err = m.Rows(func(_ int, channels [][]float32) {
		s.addRow(func(x int) (c rgb) {
			for i := range c {
				c[i] = light(float64(channels[i%len(channels)][x]))
			}
			if converts {
				c = toSRGB.Mul3x1(c)
				c = rgb{light(c[0]), light(c[1]), light(c[2])}
			}
			return c
		})
	})
	if err != nil {
		return nil, err
	}
	s.analyse()
	return s.Panorama, nil
}

// light makes black of what is negative or NaN. A sun too bright for 16 bits is infinite there, and becomes the most that they hold.
func light(v float64) float64 {
	const mostHalf, mostKept = 65504, 1 << (mostExponent - 129)
	switch {
	case v > math.MaxFloat32:
		return mostHalf
	case v > 0:
		return min(v, mostKept)
	}
	return 0
}

var srgbPrimaries = [4][2]float32{{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, {0.3127, 0.329}}

// conversionFrom returns the matrix from other primaries, such as those of ACES. Bradford's transform keeps white white.
func conversionFrom(primaries [4][2]float32) (_ mgl64.Mat3, needed bool) {
	bradford := mgl64.Mat3FromRows(mgl64.Vec3{0.8951, 0.2664, -0.1614}, mgl64.Vec3{-0.7502, 1.7135, 0.0367}, mgl64.Vec3{0.0389, -0.0685, 1.0296})
	toCones := func(p [4][2]float32) mgl64.Mat3 {
		cones := func(i int) mgl64.Vec3 {
			return bradford.Mul3x1(mgl64.Vec3{float64(p[i][0]), float64(p[i][1]), float64(1 - p[i][0] - p[i][1])})
		}
		m, white := mgl64.Mat3FromCols(cones(0), cones(1), cones(2)), cones(3)
		return mgl64.Diag3(white).Inv().Mul3(m).Mul3(mgl64.Diag3(m.Inv().Mul3x1(white)))
	}
	m := toCones(srgbPrimaries).Inv().Mul3(toCones(primaries))
	return m, primaries != srgbPrimaries && m.Det() > 0 // none, or nonsense, is taken for sRGB's
}
