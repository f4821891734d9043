package mix

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/sound/soundtest"
	"karst/sound/synth"
)

type impulse struct{}

func (impulse) Fill(middle, _ []float64) bool {
	middle[0] = 0.25
	return false
}

// impulseLevel is the energy of an [impulse], in decibels.
var impulseLevel = 20 * math.Log10(0.25)

type sine struct{ hertz, at float64 }

func (s *sine) Fill(middle, _ []float64) bool {
	for i := range middle {
		middle[i], s.at = 0.3*math.Sin(s.at), s.at+2*math.Pi*s.hertz/Rate
	}
	return true
}

func record(m *Mixer, seconds float64) []float32 {
	samples := make([]float32, 2*int(seconds*Rate))
	m.Read(samples)
	return samples
}

// settled returns a mixer that has glided to a scene.
func settled(s Scene) *Mixer {
	m := New()
	m.SetVolume(1)
	m.Set(s)
	record(m, 0.5)
	return m
}

func TestTheRoomRingsAsLongAndAsLoudAsItIsAskedTo(t *testing.T) {
	for _, decay := range []Bands{{0.5, 0.5, 0.4}, {2.4, 1.8, 0.9}, {1, 1.5, 2}, {5, 4, 1.6}} {
		m := settled(Scene{Room: Room{Decay: decay, Late: Evenly(0.5), Onset: 0.03}})
		m.Play(impulse{}, Path{Late: Evenly(1)})
		rung := record(m, 0.7*max(decay[0], decay[2])+0.1)
		left, right := soundtest.Ear(rung, 0), soundtest.Ear(rung, 1)
		for band, hertz := range []float64{250, 1000, 4000} {
			got := (soundtest.Decay(left, hertz) + soundtest.Decay(right, hertz)) / 2
			if t.Logf("%g s at %g Hz: %.3f", decay[band], hertz, got); math.Abs(got/decay[band]-1) > []float64{0.15, 0.07, 0.07}[band] {
				t.Errorf("asked for %v, it rings for %.2f s at %g Hz", decay, got, hertz)
			}
		}
		want := impulseLevel + 20*math.Log10(0.5) + 10*math.Log10(600.0/(Rate/2))
		if got := soundtest.Energy(left, 700, 1300); math.Abs(got-want) > 2.5 {
			t.Errorf("asked for %v, its energy is %.1f dB, and not %.1f", decay, got, want)
		}
		var alike, all float64
		for i := range left {
			alike, all = alike+left[i]*right[i], all+left[i]*left[i]
		}
		if math.Abs(alike/all) > 0.2 {
			t.Errorf("asked for %v, the ears are %.2f alike", decay, alike/all)
		}
	}
}

func TestAnEchoComesOnTimeAndFromItsSide(t *testing.T) {
	m := settled(Scene{Room: Room{Echoes: []Echo{{Delay: 0.25, Gain: Evenly(0.5), From: mgl64.Vec3{1, 0, 0}}}}})
	m.Play(impulse{}, Path{Direct: Evenly(1), Early: Evenly(1)})
	heard := record(m, 0.3)
	left, right := soundtest.Ear(heard, 0)[block:], soundtest.Ear(heard, 1)[block:]
	const at = Rate / 4
	if math.Abs(left[0]-0.25) > 1e-4 || soundtest.Peak(right[1:at]) > 1e-4 || right[at] < 0.125 || left[at] > right[at]/3 {
		t.Errorf("the sound is %g, and its echo %g and %g, with %g between", left[0], left[at], right[at], soundtest.Peak(right[1:at]))
	}
}

func TestASoundStaysInItsPlaceAsTheHeadTurns(t *testing.T) {
	m := settled(Scene{Voices: []Placed{{NewVoice(&sine{hertz: 1000}), Path{Direct: Evenly(1), From: mgl64.Vec3{1, 0, 0}}}}})
	rightLess := func() float64 {
		heard := record(m, 0.2)[Rate/5:]
		return soundtest.Level(soundtest.Ear(heard, 1)) - soundtest.Level(soundtest.Ear(heard, 0))
	}
	before := rightLess()
	m.Face(Head{Right: mgl64.Vec3{-1, 0, 0}, Forward: mgl64.Vec3{0, -1, 0}})
	if after := rightLess(); before < 6 || math.Abs(before+after) > 0.2 {
		t.Errorf("the right ear gets %.1f dB more, and after turning about %.1f", before, after)
	}
}

func TestNoChangeClicksOrClips(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	bands := func(most float64) Bands { return Bands{most * r.Float64(), most * r.Float64(), most * r.Float64()} }
	way := func() mgl64.Vec3 { return mgl64.Vec3{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Normalize() }
	m, voices := New(), []*Voice{NewVoice(&sine{hertz: 110}), NewVoice(&sine{hertz: 440, at: 1}), NewVoice(&sine{hertz: 700, at: 2})}
	var heard []float32
	for i := range 50 {
		s := Scene{Underwater: r.IntN(5) == 0, Room: Room{Decay: bands(8), Late: bands(1), Onset: r.Float64() / 5}}
		for range r.IntN(2 * MaxEchoes) {
			s.Room.Echoes = append(s.Room.Echoes, Echo{1.5 * r.Float64(), bands(0.3), way()})
		}
		for _, v := range voices[r.IntN(3):] {
			s.Voices = append(s.Voices, Placed{v, Path{Direct: bands(3), From: way(), Early: bands(1), Late: bands(1)}})
		}
		if i == 20 {
			s.Room.Decay[1], s.Room.Onset, s.Voices[0].Path.From[0], s.Voices[0].Path.Late[0] = math.NaN(), math.Inf(1), math.NaN(), math.NaN()
		}
		m.Set(s)
		m.Face(Head{way(), way()})
		m.SetVolume(float64(r.IntN(3)))
		heard = append(heard, record(m, r.Float64()/5)...)
	}
	for ear := range 2 {
		samples := soundtest.Ear(heard, ear)
		if peak, click := soundtest.Peak(samples), soundtest.Click(samples); !(peak <= Ceiling+1e-6 && peak > Ceiling-0.01 && click < 2e-3) {
			t.Errorf("the peak is %g, and the largest jump %g", peak, click)
		}
	}
}

// busy is more than a walk through a wet cave plays.
func busy() Scene {
	s := Scene{Room: Room{Decay: Bands{4, 3, 1.5}, Late: Evenly(0.4), Echoes: make([]Echo, MaxEchoes)}}
	sources := []Source{synth.NewStream(1), synth.NewWaterfall(1), synth.NewWind(8, 1), synth.NewRain(1)}
	for i := range 8 {
		sources = append(sources, synth.NewDrips(0.3, i%2 == 0, uint64(i)))
	}
	for _, source := range sources {
		s.Voices = append(s.Voices, Placed{NewVoice(source), Path{Direct: Evenly(0.3), Early: Evenly(0.3), Late: Evenly(0.3), Width: 1}})
	}
	return s
}

func TestReadingAllocatesNothingAndBeatsTenTimesASecond(t *testing.T) {
	m, scenes, samples, beats := New(), []Scene{busy(), busy()}, make([]float32, 2*Rate/50), 0
	for i := range 8 {
		m.Play(synth.Step(synth.Footfall{Effort: 1}, uint64(i)), Path{Direct: Evenly(1)})
	}
	m.scene.Store(&scenes[0])
	allocations := testing.AllocsPerRun(1, func() {
		for i := range 25 {
			m.scene.Store(&scenes[i/5%2])
			if m.Read(samples); len(m.Beats()) > 0 {
				<-m.Beats()
				beats++
			}
		}
	})
	if allocations != 0 || beats != 10 || m.Frames() != Rate {
		t.Errorf("%d frames took %g allocations, and had %d beats", m.Frames(), allocations, beats)
	}
}

func BenchmarkASecond(b *testing.B) {
	m, samples := settled(busy()), make([]float32, 2*Rate)
	for b.Loop() {
		m.Read(samples)
	}
}
