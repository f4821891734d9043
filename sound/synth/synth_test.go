package synth

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"karst/sound/soundtest"
)

func heard(t *testing.T, name string, fill func(middle, side []float64) bool, seconds float64) []float64 {
	samples := soundtest.Render(fill, seconds)
	kept := make([]float32, len(samples))
	for i, x := range samples {
		kept[i] = float32(x)
	}
	soundtest.Keep(t, name, 1, kept)
	if peak, click := soundtest.Peak(samples), soundtest.Click(slices.Concat(make([]float64, 50), samples)); !(peak > 0.03 && peak < 0.9 && click < 1e-3) {
		t.Errorf("%s has a peak of %g, and a jump of %g", name, peak, click)
	}
	return samples
}

func step(t *testing.T, f Footfall) []float64 {
	samples := heard(t, fmt.Sprintf("step-%02d-%g-%g", f.Floor, f.Effort, f.Water), Step(f, 3).Fill, 3)
	if end := soundtest.Peak(samples[len(samples)-130:]); end > 2e-4 {
		t.Errorf("%+v ends at %g", f, end)
	}
	return samples
}

func all(samples []float64) float64 { return soundtest.Energy(samples, 0, rate) }

// brightness is the decibels of a sound that are above 1.5 kHz.
func brightness(samples []float64) float64 {
	return soundtest.Energy(samples, 1500, rate) - all(samples)
}

func TestFloorsAndGaitsSoundAsTheyShould(t *testing.T) {
	var on [Floors][]float64
	for floor := range Floors {
		on[floor] = step(t, Footfall{Floor: floor, Effort: 1})
		if louder := all(on[floor]) - all(on[Rock]); math.Abs(louder) > 8 {
			t.Errorf("floor %d is %.1f dB louder than rock", floor, louder)
		}
	}
	for _, pair := range [][2]Floor{{Rock, Earth}, {Gravel, Earth}, {Glass, Wood}, {Masonry, Cloth}, {Gravel, Snow}} {
		if a, b := brightness(on[pair[0]]), brightness(on[pair[1]]); a < b+3 {
			t.Errorf("the floors %v have a brightness of %.1f and %.1f dB", pair, a, b)
		}
	}
	if metal, rock := all(on[SheetMetal][rate/5:]), all(on[Rock][rate/5:]); metal < rock+10 {
		t.Errorf("after a fifth of a second metal is at %.1f dB, and rock at %.1f", metal, rock)
	}
	creep, run, land := step(t, Footfall{Effort: 0.4}), step(t, Footfall{Effort: 1.5}), step(t, Footfall{Effort: 2.5, Both: true})
	if levels := []float64{all(creep) + 6, all(on[Rock]), all(run) - 2, all(land) - 6}; !slices.IsSorted(levels) {
		t.Errorf("creeping, walking, running and landing are at %.1f", levels)
	}
	if wade := step(t, Footfall{Effort: 1, Water: 0.6}); soundtest.Peak(wade[rate/4:]) < 5*soundtest.Peak(on[Rock][rate/4:]) {
		t.Error("wading is over as soon as a dry step")
	}
	step(t, Footfall{Effort: 1, Water: 0.1})
	heard(t, "stroke", Stroke(1).Fill, 3)
	heard(t, "splash", Splash(2, 1).Fill, 3)
	if slices.Equal(Step(Footfall{Effort: 1}, 1).samples, Step(Footfall{Effort: 1}, 2).samples) {
		t.Error("two steps are alike")
	}
}

func TestWaterAndWindKeepTheirLevelAndHaveTheirOwnColour(t *testing.T) {
	sounds := map[string][]float64{}
	for name, fill := range map[string]func(_, _ []float64) bool{
		"stream": NewStream(1).Fill, "waterfall": NewWaterfall(1).Fill, "rain": NewRain(1).Fill, "breeze": NewWind(3, 1).Fill, "gale": NewWind(18, 1).Fill,
	} {
		sounds[name] = heard(t, name, fill, 4)
		if level := soundtest.Level(sounds[name]); math.Abs(level+20) > 3.5 {
			t.Errorf("the %s is at %.1f dB", name, level)
		}
		sounds[name] = sounds[name][:rate]
	}
	bass := func(name string) float64 { return soundtest.Energy(sounds[name], 0, 250) - all(sounds[name]) }
	if bass("waterfall") < bass("stream")+8 || brightness(sounds["rain"]) < brightness(sounds["stream"])+2 || brightness(sounds["gale"]) < brightness(sounds["breeze"])+3 {
		t.Error("a fall should be deeper than a stream, rain brighter, and a gale brighter than a breeze")
	}
}

func TestDripsKeepTheirPace(t *testing.T) {
	for seed := range uint64(4) {
		samples, drops, since := heard(t, fmt.Sprint("drips-", seed), NewDrips(0.6, seed%2 == 0, seed).Fill, 6), 0, rate
		for _, x := range samples {
			if since++; math.Abs(x) > 0.02 && since > rate*3/10 {
				drops, since = drops+1, 0
			}
		}
		if drops < 9 || drops > 11 {
			t.Errorf("seed %d has %d drops", seed, drops)
		}
	}
}
