package offline

import (
	"math"
	"testing"

	"karst/world"
)

// Half a turn brings the seam to the middle, where there is none.
func TestAPanoramaHasNoSeam(t *testing.T) {
	s, p := newStudio(t), yard()
	p.Width, p.Height, p.Look.Grade.Bloom, p.Look.Exposure.Metered = 96, 48, 60, false
	// The pillar is just to one side of the seam, so its glow has to cross it.
	p.Camera = world.Camera{Eye: [3]float64{1, -10, 8}, Target: [3]float64{1, -20, 8}, FOV: 45, Panorama: true}
	behind := p
	behind.Camera.Target[1] = 0
	check(t, s.Write(t.Context(), behind, "behind.png"))
	want := readPNG("behind.png")
	for _, p.TileSide = range []int{0, 48} {
		check(t, s.Write(t.Context(), p, "ahead.png"))
		got := readPNG("ahead.png")
		for x := range p.Width {
			off := 0.0
			for y := range p.Height {
				off += (green(got, x, y) - green(want, (x+p.Width/2)%p.Width, y)) / float64(p.Height)
			}
			if math.Abs(off) > 2.5 {
				t.Errorf("with tiles of %d, column %d is out by %.1f levels", p.TileSide, x, off)
			}
		}
	}
}
