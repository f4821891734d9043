package wind

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/procgen"
	"karst/render/look"
	"karst/world"
)

func blowing(speed, from float64) *look.Look {
	l := look.Default()
	l.Weather.Wind, l.Weather.WindFrom, l.Wind.Sway, l.Wind.Waves = speed, from, 1, 1
	return &l
}

// turned returns the turns by which an angle has grown, if they are under a half.
func turned(from, to uint32) float64 { return float64(int32(to-from)) / (1 << 32) }

// A wave's velocity is its fall of phase over its rise with distance. Those of the gusts, by their strength, must go with the clouds.
func TestGustsTravelDownwindOnAFlatWorldAndAllOverAGlobe(t *testing.T) {
	const step = 0.01
	ball := world.Globe{Radius: 6e7}
	for _, g := range []Ground{{}, {Globe: ball, Eye: mgl64.Vec3{0, 0, -6e7}}, {Globe: ball, Eye: mgl64.Vec3{5e7, 1e7, -3e7}}, {Globe: ball, Eye: mgl64.Vec3{1e7, -5e7, 3e7}}} {
		for from := 0.0; from < 360; from += 25 {
			g.VoxelMetres = 0.1
			now, next := At(blowing(8, from), g, 7e6), At(blowing(8, from), g, 7e6+step)
			var travel mgl64.Vec3
			for i, gust := range now.Gusts {
				rise := mgl64.Vec3{float64(gust.Steps[0]), float64(gust.Steps[1]), float64(gust.Steps[2])}
				travel = travel.Add(rise.Normalize().Mul(-math.Copysign(math.Hypot(float64(gust.Push[0]), float64(gust.Push[1])), turned(gust.Phase, next.Gusts[i].Phase))))
			}
			sin, cos := math.Sincos(mgl64.DegToRad(from))
			if level := g.Globe.Compass(g.Eye).Transpose().Mul3x1(travel).Vec2().Normalize(); level.Dot(mgl64.Vec2{-sin, -cos}) < 0.9 {
				t.Errorf("at %v, with the wind from %g, gusts go %v", g.Eye, from, level)
			}
		}
	}
}

func TestWavesGrowWithTheWindAndRunDownwindAtTheSpeedOfDeepWater(t *testing.T) {
	const step, metres = 0.01, 0.05
	var lastSlope, lastLength float64
	for _, speed := range []float64{1, 3, 6, 12, 24} {
		now, next := At(blowing(speed, 90), Ground{VoxelMetres: metres}, 100), At(blowing(speed, 90), Ground{VoxelMetres: metres}, 100+step)
		var variance, length, west float64
		for i, w := range now.Waves {
			own := float64(w.Voxels) * metres
			if got, want := -turned(w.Phase, next.Waves[i].Phase)/step*own, math.Sqrt(9.81*own/(2*math.Pi)); math.Abs(got/want-1) > 1e-3 {
				t.Errorf("a wave of %g m runs at %g m/s, want %g", own, got, want)
			}
			power := float64(w.Slope*w.Slope) / 4
			variance, length, west = variance+power, length+power*own, west-power*float64(w.Along[0])
		}
		slope := math.Sqrt(variance)
		if math.Abs(slope/float64(now.Slope)-1) > 1e-3 || slope <= lastSlope || length/variance < lastLength*0.999 || west < 0.8*variance || now.Breaking() != (speed > 7) {
			t.Errorf("at %g m/s the slope is %g, the mean length %g m, the share that runs west %g, and crests break at %g", speed, slope, length/variance, west/variance, now.Breaks)
		}
		lastSlope, lastLength = slope, length/variance
	}
}

// The clock is millions of seconds, so any speed or direction that followed a keyed wind would make the pattern race.
func TestASlightChangeOfWindChangesLittle(t *testing.T) {
	push := func(l *look.Look) (sum float64) {
		p := At(l, Ground{VoxelMetres: 0.1}, 7e6)
		for _, g := range p.Gusts {
			sum += float64(g.Push[0]) * math.Sin(2*math.Pi*turned(0, g.Phase+uint32(g.Steps[0])*123456))
		}
		for _, w := range p.Waves {
			sum += float64(w.Crest) * math.Sin(2*math.Pi*turned(0, w.Phase+w.Steps[1]*654321))
		}
		return sum
	}
	for from := 0.0; from < 360; from += 0.5 {
		if a, b := push(blowing(5, from)), push(blowing(5.01, from+0.5)); math.Abs(a-b) > 0.1 {
			t.Fatalf("half a degree on from %g, %g becomes %g", from, a, b)
		}
	}
}

// BenchmarkForm makes the glade's chunks about a tree ready, from chunks that are in the store.
func BenchmarkForm(b *testing.B) {
	template, err := procgen.NewTemplate("glade", 1, procgen.Choices{})
	if err != nil {
		b.Fatal(err)
	}
	w := template.World
	view, sways := world.NewView(w), []world.Sway{}
	for _, m := range w.Materials {
		sways = append(sways, m.Sways())
	}
	all := func() {
		for chunk := range (world.Box{Min: world.Pos{-6, 4, 0}, Max: world.Pos{-3, 7, 3}}).Positions {
			newForm(view, sways, chunk)
		}
	}
	for all(); b.Loop(); {
		all()
	}
}
