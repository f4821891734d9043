package brush

import (
	"math"
	"testing"
)

func TestTheCourseIsLevelARampOrAShaft(t *testing.T) {
	for gaze, want := range map[float64]float64{0: 0, -13: 0, 20: 12.8, -45: -26.6, 62: 26.6, 65: 90, -90: -90} {
		sin, cos := math.Sincos(gaze * math.Pi / 180)
		c := Course([3]float64{3 * cos, -4 * cos, 5 * sin})
		flat := math.Hypot(c[0], c[1])
		if got := math.Atan2(c[2], flat) * 180 / math.Pi; math.Abs(got-want) > 0.1 || math.Abs(math.Hypot(flat, c[2])-1)+math.Abs(c[0]-0.6*flat) > 1e-9 {
			t.Errorf("a gaze of %g degrees gives %v, which is %.1f degrees and not %g", gaze, c, got, want)
		}
	}
}
