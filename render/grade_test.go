package render_test

import (
	"context"
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"karst/render"
	"karst/render/look"
	"karst/world"
)

// glowingWall fills the view with one luminance.
func glowingWall(light float32) render.Scene {
	w := fill(withMaterials(world.Glowing("", 255, 255, 255, light)), world.Pos{-20, 10, -20}, world.Pos{20, 11, 20}, 1)
	s := scene(w, [3]float64{}, [3]float64{0, 1, 0}, 16)
	s.Look.Light.Bounces = 0
	return s
}

// stainedGlass is a wall of every colour, over fifteen stops.
func stainedGlass() render.Scene {
	s, random := glowingWall(1), rand.New(rand.NewPCG(8, 8))
	s.Width, s.Height = 75, 51
	for i := range int32(80) {
		channel := func() uint8 { return uint8(random.IntN(256)) }
		pane := world.Glowing("", channel(), channel(), channel(), float32(math.Exp2(15*random.Float64()-11)))
		corner := world.Pos{i%10*2 - 10, 10, i/10*2 - 8}
		s.World = s.World.WithMaterials(append(slices.Clone(s.World.Materials), pane))
		s.World = fill(s.World, corner, corner.Add(world.Pos{2, 1, 2}), world.MaterialID(len(s.World.Materials)-1))
	}
	return s
}

func setAll(t *testing.T, l *look.Look, settings string) {
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		if err := l.SetGiven(key, value); err != nil {
			t.Fatal(err)
		}
	}
}

// developed grades radiance on the CPU, in uneven bands.
func developed(s render.Scene, radiance [][3]float32) *image.RGBA {
	size := image.Pt(s.Width, s.Height)
	d, whole := must(render.NewDeveloper(s.Look, size)), image.NewRGBA(image.Rectangle{Max: size})
	bands := []image.Rectangle{image.Rect(0, 7, size.X, size.Y), image.Rect(0, 0, size.X, 7)}
	for _, band := range bands {
		must(0, d.Measure(band, radiance[band.Min.Y*size.X:band.Max.Y*size.X]))
	}
	for _, band := range bands {
		draw.Draw(whole, band, must(d.Develop(size, band, radiance[band.Min.Y*size.X:band.Max.Y*size.X], render.Behind{})), band.Min, draw.Src)
	}
	return whole
}

func levelsApart(a, b *image.RGBA) (most int) {
	for i := range a.Pix {
		most = max(most, int(max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i])))
	}
	return most
}

func TestEachGradeMatchesItsTwinAndKeepsTheSamples(t *testing.T) {
	table := "LUT_1D_SIZE 3\nLUT_3D_SIZE 3\n0 0 0\n.6 .5 .3\n1 1 1\n"
	for i := range 27 {
		table += fmt.Sprintln(float64(i*i%7)/6, float64(i%3)/2, float64(i*5%11)/10)
	}
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("odd.cube", []byte(table), 0o600))
	r, s := newRig(t, render.Options{}), stainedGlass()
	s.Look.Quality.Samples = 2
	r.converge(s)
	radiance, last := must(r.Radiance()), image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
	for _, settings := range []string{
		"", "exposure.ev=1.5", "grade.curve=aces", "grade.curve=pbr-neutral", "grade.curve=exponential",
		"exposure.metered=true exposure.ev=0", "exposure.area=spot", "exposure.area=ground", "exposure.area=whole", "exposure.follow=0.1",
		"exposure.lock=true exposure.locked_at=2", "grade.contrast=1.3 grade.saturation=0.7 grade.highlights=0.8 grade.temperature=4000 grade.tint=30",
		"grade.bloom=12 grade.vignette=1.5 grade.dither=true grade.lift=0.03 grade.gamma_tint=#c08060 grade.gain=0.9", "grade.bloom_spread=1",
		"grade.lut=odd.cube grade.lut_strength=0.5", "grade.lut_strength=1 grade.bloom=0", // so steep a table would magnify the rounding of the bloom
	} {
		setAll(t, &s.Look, settings)
		r.ResetTimers()
		r.converge(s)
		screen := must(r.Screen())
		if apart, moved := levelsApart(screen, developed(s, radiance)), levelsApart(screen, last); apart > 4 || moved < 4 {
			t.Errorf("with %q the screen is %d levels from its twin, and %d from the last", settings, apart, moved)
		}
		if last = screen; r.Metrics().PrimaryRays > 0 || !slices.Equal(radiance, must(r.Radiance())) {
			t.Fatalf("%q changed the radiance", settings)
		}
	}

	if allocations := testing.AllocsPerRun(20, func() {
		s.Look.Exposure.EV += 0.01
		r.frame(s)
	}); allocations > 0 {
		t.Errorf("a frame that is only graded again allocates %g times", allocations)
	}

	s.Look.Grade.LUT.Path = "odd.cube" // a bare name is of a file on another machine, whatever the working folder has
	if status := r.converge(s); len(status.Problems) != 1 || levelsApart(must(r.Screen()), last) == 0 {
		t.Errorf("a missing table gave the problems %v", status.Problems)
	}
	must(0, os.WriteFile("short.cube", []byte(table[:50]), 0o600))
	s.Look.Grade.LUT.Path = "./short.cube"
	if err := r.Still(context.Background(), s, render.StillOptions{}); err == nil || !strings.Contains(err.Error(), "short.cube: line 6") {
		t.Errorf("a short table gave %v", err)
	}
}

func TestRodsScopesAndWhatIsOff(t *testing.T) {
	r, s := newRig(t, render.Options{}), glowingWall(0.0005)
	middle := func() []uint8 {
		r.still(s, 1)
		return must(r.Screen()).Pix[4*8*17:][:3]
	}
	s.Look.Exposure.EV = math.Log2(0.18 / 0.0005)
	if got := middle(); got[0] != 118 || got[2] != 118 {
		t.Errorf("middle grey shows as %v", got)
	}
	for _, pass := range r.Metrics().Passes {
		if slices.Contains([]string{"meter", "bloom", "lens"}, pass.Name) {
			t.Errorf("the neutral look runs the %s pass", pass.Name)
		}
	}
	s.Look.Grade.Rods = 1
	if got := middle(); got[2] < got[0]+15 || levelsApart(must(r.Screen()), developed(s, must(r.Radiance()))) > 1 {
		t.Errorf("rods see a grey night as %v", got)
	}

	s.Look.Grade.Rods, s.Scopes = 0, render.Scopes{Histogram: true, FalseColour: true}
	grey := s.Look.Exposure.EV
	for _, stops := range []float64{-6.1, -4.1, -2.1, -0.6, 0.4, 1.9, 3.9, 5.9, 8} {
		s.Look.Exposure.EV = grey + stops
		got, want := middle(), render.FalseColour(stops)
		within(t, "a false colour", float64(got[0])+2*float64(got[1])+4*float64(got[2]), float64(want.R)+2*float64(want.G)+4*float64(want.B), 0.02)
		m, _ := r.Metering()
		mean := 0.0
		for bin, share := range m.Histogram {
			mean += float64(share) * (m.First + float64(bin)*m.Step)
		}
		within(t, "the histogram's mean", math.Exp2(mean), math.Exp2(stops), 0.01)
	}
	m, _ := r.Metering()
	s.Scopes = render.Scopes{Clipping: true}
	for stops, want := range map[float64]int{m.White + 0.1: 1, m.White - 0.3: 0, m.Black + 0.3: 0, m.Black - 0.1: -1} {
		s.Look.Exposure.EV = grey + stops
		if got := middle(); (int(got[0])-int(got[2]))/150 != want {
			t.Errorf("%.1f stops from grey shows as %v", stops, got)
		}
	}
}

func TestTheEyeAdaptsEvenlyAtAnyFrameRate(t *testing.T) {
	now := time.Unix(0, 0)
	r, s := newRig(t, render.Options{Clock: func() time.Time { return now }}), glowingWall(0.18)
	setAll(t, &s.Look, "exposure.metered=true exposure.follow=1 exposure.to_dark=2 exposure.to_bright=8 quality.samples=3")
	relight := func(light float32) {
		s.World = s.World.WithMaterials(s.World.Materials.With(1, world.Glowing("", 255, 255, 255, light)))
	}
	stops := func() float64 {
		m, _ := r.Metering()
		return m.Stops
	}
	// journey returns the exposure at each quarter of a second after the light changes.
	journey := func(light float32, framesAQuarter int) (quarters []float64) {
		now = now.Add(time.Hour) // of rest
		relight(light)
		r.frame(s)
		way := math.Copysign(1, math.Log2(0.18/float64(light))-stops())
		for busy := true; busy || len(quarters) < 16; {
			quarters = append(quarters, stops())
			for frame := range framesAQuarter {
				before := stops()
				if now = now.Add(time.Second / 4 / time.Duration(framesAQuarter)); frame == 2 && len(quarters) < 4 {
					s.Width ^= 64 // which loses the picture, but must not lose the exposure
				}
				if busy = r.frame(s).Busy; (stops()-before)*way < -0.002 || !busy && math.Abs(stops()-math.Log2(0.18/float64(light))) > 0.02 {
					t.Fatalf("the exposure went from %g to %g, and Busy is %v", before, stops(), busy)
				}
			}
			if len(quarters) > 400 {
				t.Fatal("the renderer never rests")
			}
		}
		return quarters
	}
	r.converge(s)
	slow := journey(0.18/32, 1)
	back := journey(0.18, 3)
	fast := journey(0.18/32, 10)
	for i := range 16 {
		if seconds := float64(i) / 4; math.Abs(slow[i]-fast[i]) > 0.005 || seconds <= 2 && math.Abs(slow[i]-2*seconds) > 0.02 {
			t.Errorf("%g s after dark there are %.3f stops at 4 frames a second, and %.3f at 40", seconds, slow[i], fast[i])
		}
	}
	within(t, "the exposure half a second after the light came back", back[2], 1, 0.02)

	s.Look.Exposure.ToBright = 0
	relight(0.18 * 4)
	r.frame(s)
	within(t, "the exposure with no adaptation", -stops(), 2, 0.01)
}
