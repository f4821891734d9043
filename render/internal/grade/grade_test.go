package grade

import (
	"image"
	"math"
	"strings"
	"testing"

	"karst/render/look"
	"karst/world"
)

func near(t *testing.T, what string, got, want rgb, tolerance float64) {
	t.Helper()
	if !(greatest(each(got.Sub(want), math.Abs)) <= tolerance) {
		t.Errorf("%s is %.5f, want %.5f", what, got, want)
	}
}

// plain returns the look with no effects and manual exposure, after settings such as "grade.gain=2".
func plain(t testing.TB, settings string) look.Look {
	l := look.Default()
	l.Grade, l.Exposure.Metered = look.PlainGrade(), false
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		if err := l.Set(key, value); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

func shown(t *testing.T, settings string, c rgb) rgb {
	l := plain(t, settings)
	p := NewParams(&l, nil, image.Pt(1, 1))
	return p.show(c, nil)
}

func TestCurvesMatchPublishedValues(t *testing.T) {
	// Rows of AgX_Default_Contrast.spi1d in Troy Sobotka's configuration, which has 4,096 from -10 to +6.5 stops.
	for row, want := range map[float64]float64{1024: 0.0390305, 1536: 0.1154386, 2048: 0.2928964, 3449: 0.9055470, 4095: 1} {
		near(t, "AgX", agx(grey(0.18*math.Exp2(row/4095*16.5-10))), grey(want), 2e-4)
	}
	// The full ACES 1 transform to sRGB, of which Hill's is a fit.
	for light, want := range map[float64]float64{0.18: 0.355954, 1: 0.811971, 3: 0.937427} {
		near(t, "ACES", aces(grey(light)), grey(want), 0.005)
	}
	// Khronos's specification: colours from 0.08 to 0.8 lose exactly 0.04, and the rest is by hand from its equations.
	for light, want := range map[rgb]rgb{
		{0.08, 0.5, 0.8}: {0.04, 0.46, 0.76}, {0.04, 0.04, 0.04}: grey(0.01), {1.04, 1.04, 1.04}: grey(0.88), {1, 0, 0}: {0.88, 0.01556, 0.01556},
	} {
		near(t, "PBR Neutral", each(pbrNeutral(light), decode), want, 1e-5)
	}
	near(t, "the exponential", each(exponential(rgb{math.Ln2, 1, 3}), decode), rgb{0.5, 0.632121, 0.950213}, 1e-5)
}

func TestEveryCurveHoldsMiddleGreyAndRises(t *testing.T) {
	for _, curve := range []string{"agx", "aces", "pbr-neutral", "exponential"} {
		for _, settings := range []string{"", " grade.contrast=1.6 grade.saturation=0.3 grade.highlights=1"} {
			settings = "grade.curve=" + curve + settings
			near(t, settings, each(shown(t, settings, grey(0.18)), decode), grey(0.18), 2e-4)
			near(t, settings, shown(t, settings, rgb{}), rgb{}, 1e-6)
			for stops, last := -12.0, 0.0; stops < 12; stops += 0.25 {
				now := shown(t, settings, grey(math.Exp2(stops)))[1]
				if now < last {
					t.Fatalf("%s falls at %g stops", settings, stops)
				}
				last = now
			}
		}
	}
}

func TestWhiteBalance(t *testing.T) {
	// CIE illuminant A is a black body at 2,856 K, and one at 6,500 K is at x = 0.3135, y = 0.3237.
	lightAt := func(x, y float64) rgb { return world.XYZFromRGB.Inv().Mul3x1(rgb{x / y, 1, (1 - x - y) / y}) }
	got := whiteBalance(2856, 0).Mul3x1(lightAt(0.44757, 0.40745))
	near(t, "tungsten light, balanced", got.Mul(1/luminance(got)), lightAt(0.3135, 0.3237), 0.008)
	if warm, pink := shown(t, "grade.temperature=9000", grey(0.18)), shown(t, "grade.tint=50", grey(0.18)); warm[0] < warm[2]+0.03 || pink[1] > min(pink[0], pink[2])-0.02 {
		t.Errorf("9000 K shows grey as %v, and a tint of 50 as %v", warm, pink)
	}
}

func TestColourControls(t *testing.T) {
	orange, white := rgb{0.6, 0.2, 0.05}, grey(1000)
	near(t, "a stop at contrast 2", shown(t, "grade.contrast=2", grey(0.36)), shown(t, "", grey(0.72)), 1e-6)
	near(t, "no saturation", shown(t, "grade.saturation=0", orange), shown(t, "", grey(luminance(orange))), 1e-6)
	near(t, "lifted black", shown(t, "grade.lift=0.1", rgb{}), grey(0.1), 1e-6)
	near(t, "lifted white", shown(t, "grade.lift=0.1", white), grey(1), 1e-3)
	near(t, "gain", shown(t, "grade.gain=0.5", orange), shown(t, "", orange).Mul(0.5), 1e-6)
	near(t, "gamma", shown(t, "grade.gamma=2", orange), each(shown(t, "", orange), math.Sqrt), 1e-6)
	for key, light := range map[string]float64{"lift": 0, "gamma": 0.18, "gain": 2} {
		if c := shown(t, "grade."+key+"_tint=#4060c0", grey(light)); c[2] < c[0]+0.04 {
			t.Errorf("a blue %s gives %v", key, c)
		}
	}
	if l := plain(t, "grade.gain_tint=#333333"); NewParams(&l, nil, image.Pt(1, 1)).Steps != 0 {
		t.Error("a plain grade with a grey tint has steps")
	}
	if burnt, held := shown(t, "", orange.Mul(100)), shown(t, "grade.highlights=1", orange.Mul(100)); burnt[2] < 0.9 || held[2] > 0.65 {
		t.Errorf("a crystal shows as %v, and held as %v", burnt, held)
	}
}

func measured(l look.Look, size image.Point, light func(u, v float64) rgb) (*Developer, [][3]float32) {
	d, radiance := NewDeveloper(l, nil, size), make([][3]float32, size.X*size.Y)
	for i := range radiance {
		c := light((float64(i%size.X)+0.5)/float64(size.X), (float64(i/size.X)+0.5)/float64(size.Y))
		radiance[i] = [3]float32{float32(c[0]), float32(c[1]), float32(c[2])}
	}
	d.Measure(image.Rectangle{Max: size}, radiance)
	d.settle()
	return d, radiance
}

func TestTheMeter(t *testing.T) {
	stops := func(settings string, light func(u, v float64) float64) float64 {
		d, _ := measured(plain(t, "exposure.metered=true exposure.follow=1 "+settings), image.Pt(128, 128), func(u, v float64) rgb { return grey(light(u, v)) })
		return d.Stops()
	}
	even := func(_, _ float64) float64 { return 0.18 / 16 }
	in := func(part func(u, v float64) bool, inside float64) func(u, v float64) float64 {
		return func(u, v float64) float64 {
			if part(u, v) {
				return inside
			}
			return even(u, v)
		}
	}
	for _, c := range []struct {
		settings string
		light    func(u, v float64) float64
		want     float64
	}{
		{"", even, 4}, {"exposure.ev=-1", even, 3}, {"exposure.max=2", even, 2}, {"exposure.min=5", even, 5},
		{"exposure.lock=true exposure.locked_at=-3 exposure.ev=1", even, -2},
		{"exposure.area=whole", in(func(u, v float64) bool { return u < 0.1 && v < 0.1 }, 1000), 4}, // a lamp
		{"exposure.area=whole", in(func(u, _ float64) bool { return u < 0.7 }, 0), 4},               // empty space
		{"exposure.area=ground", in(func(_, v float64) bool { return v < 0.4 }, 5), 4},
		{"exposure.area=spot", in(func(u, v float64) bool { return math.Hypot(u-0.5, v-0.5) < 0.1 }, 0.36), -1},
	} {
		if got := stops(c.settings, c.light); math.Abs(got-c.want) > 0.02 {
			t.Errorf("%q chose %.3f stops, want %g", c.settings, got, c.want)
		}
	}
	rim := in(func(u, v float64) bool { return math.Hypot(u-0.5, v-0.5) > 0.45 }, 1)
	if whole, centre := stops("exposure.area=whole", rim), stops("exposure.area=centre", rim); centre < whole+0.5 {
		t.Errorf("a bright rim gives %.2f stops over the whole, and %.2f on the centre", whole, centre)
	}
}

func TestBloomConservesLightAndKeepsAStar(t *testing.T) {
	size := image.Pt(333, 201)
	for _, star := range []image.Point{{160, 100}, {0, 0}, {332, 77}} {
		d, radiance := measured(plain(t, "grade.bloom=30 grade.bloom_spread=0.8"), size, func(u, v float64) rgb {
			if image.Pt(int(u*333), int(v*201)) == star {
				return grey(100)
			}
			return rgb{}
		})
		var total, peak float64
		for i, c := range radiance {
			light := d.bloomed(widen(c), (float64(i%size.X)+0.5)/333, (float64(i/size.X)+0.5)/201)[1]
			total, peak = total+light, max(peak, light)
		}
		if math.Abs(total-100) > 0.3 || peak < 70 || peak > 73 {
			t.Errorf("a star of 100 at %v becomes %.2f in all, and %.2f at its peak", star, total, peak)
		}
	}
}

func TestBloomIsTheSameAtAnySize(t *testing.T) {
	lamp := func(u, v float64) rgb {
		if math.Abs(u-0.3) < 0.025 && math.Abs(v-0.5) < 0.05 {
			return grey(50)
		}
		return rgb{}
	}
	small, _ := measured(plain(t, "grade.bloom=10"), image.Pt(160, 100), lamp)
	large, _ := measured(plain(t, "grade.bloom=10"), image.Pt(1280, 800), lamp)
	for _, u := range []float64{0.35, 0.4, 0.45, 0.5} {
		if a, b := small.bloomed(rgb{}, u, 0.5)[1], large.bloomed(rgb{}, u, 0.5)[1]; !(math.Abs(a/b-1) < 0.08) {
			t.Errorf("the glow at %g is %g in a small picture and %g in a large one", u, a, b)
		}
	}
}

func TestVignetteAndRods(t *testing.T) {
	green := rgb{0.5, 1.2, 0.3}
	under := func(settings string, level float64) *Developer {
		d, _ := measured(plain(t, settings), image.Pt(32, 18), func(_, _ float64) rgb { return green.Mul(level) })
		return d
	}
	near(t, "a corner", under("grade.vignette=2", 1).exposed(green, 1, 0, 0), green.Mul(0.25), 1e-6)
	near(t, "the middle, a stop up", under("grade.vignette=2", 1).exposed(green, 0.5, 0.5, 1), green.Mul(2), 1e-9)
	const dusk, night = 0.008, 0.0005
	near(t, "a shadow at dusk", under("grade.rods=1", dusk).exposed(green.Mul(night), 0.5, 0.5, 0), green.Mul(night), 1e-12)
	near(t, "a lamp at night", under("grade.rods=1", night).exposed(green, 0.5, 0.5, 0), green, 1e-9)
	if c := under("grade.rods=1", night).exposed(green.Mul(night), 0.5, 0.5, 0); c[1] > c[2] || c[2] > 2.5*c[0] {
		t.Errorf("grass at night is %v", c)
	}
}

func BenchmarkDevelopMegapixel(b *testing.B) {
	size := image.Pt(1000, 1000)
	d, radiance := measured(look.Default(), size, func(u, v float64) rgb { return rgb{u, v, u * v} })
	for b.Loop() {
		d.Develop(size, image.Rectangle{Max: size}, radiance, Behind{})
	}
}
