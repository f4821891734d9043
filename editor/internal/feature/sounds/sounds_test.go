package sounds

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/feature/play"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/scene"
	"karst/scene/property"
	"karst/sound/acoustics"
	"karst/sound/mix"
	"karst/sound/soundtest"
	"karst/viewport"
	"karst/world"
	"karst/world/worldtest"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type studio struct {
	*rig.Rig
	e        *sounds
	device   *rig.Speaker
	recorded []float32
}

func newStudio(t *testing.T, dir string) *studio {
	s := &studio{device: new(rig.Speaker)}
	s.Rig = rig.New(t, rig.Options{Dir: dir, Features: rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		s.e = &sounds{Env: env, objects: objects, speaker: s.device}
		return []feature.Feature{play.New(env, objects), s.e.feature()}
	})})
	return s
}

func (s *studio) playing() bool {
	playing, _ := s.device.State()
	return playing
}

// record lets some seconds pass for the editor and the speaker alike, after some events, and returns what is played in them.
func (s *studio) record(seconds float64, events ...input.Event) []float32 {
	const frame = time.Second / 20
	from := len(s.recorded)
	for range int(math.Round(seconds / frame.Seconds())) {
		s.Update(events, frame)
		s.Draw(nil)
		for events = nil; s.e.scape != nil && (s.e.scape.Busy() || s.e.clips.Busy() || !s.playing() && !s.e.scape.Stopping()); {
			time.Sleep(100 * time.Microsecond)
		}
		s.recorded = append(s.recorded, s.device.Take(frame)...)
	}
	return s.recorded[from:]
}

func (s *studio) hold(key input.Key, seconds float64) []float32 {
	heard := s.record(seconds, input.Event{Kind: input.KeyDown, Key: key, Physical: key})
	s.record(0.3, input.Event{Kind: input.KeyUp, Key: key, Physical: key})
	return heard
}

// ringing claps, and returns how long that takes to die away and how long the rays say that it should.
func (s *studio) ringing() (heard, traced float64) {
	traced = rig.Must(acoustics.Hear(s.T.Context(), s.Doc.View(), s.Stage.Lens().Eye)).RT60[acoustics.Mid]
	s.Actions.Do("sound.clap")
	rung := s.record(0.15 + 0.7*traced)[2*mix.Rate/10:] // the clap itself and its first echoes are over by then
	return (soundtest.Decay(soundtest.Ear(rung, 0), 1000) + soundtest.Decay(soundtest.Ear(rung, 1), 1000)) / 2, traced
}

func hum(at [3]float64, loop bool) scene.Object {
	o := scene.Sound.New(at)
	o.Values = o.Values.With("file", property.FileValue(property.File{Path: "hum.wav", Contents: new(string(soundtest.Sine(44100, 220, 0.15, 0.5)))})).With("loop", property.Switch(loop))
	return o
}

func air(x0, y0, x1, y1, height int32) world.Edit {
	return world.Edit{Shape: world.Box{Min: world.Pos{x0, y0, 0}, Max: world.Pos{x1, y1, height}}}
}

// cave has a small room, a passage north from it with a sealed cell to its right, and a hall.
func cave() *world.World {
	w := worldtest.Blank(2).Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-128, -64, -64}, Max: world.Pos{128, 256, 128}}, Material: 1})
	for _, e := range []world.Edit{air(-15, -15, 15, 15, 25), air(-6, 0, 6, 110, 22), air(12, 40, 32, 70, 22), air(-60, 100, 60, 220, 70)} {
		w = w.Apply(0, e)
	}
	return w
}

func TestARecordedWalk(t *testing.T) {
	s := newStudio(t, "")
	s.Open(rig.Must(scene.New(cave()).Put(hum([3]float64{20, 55, 12}, true))), [3]float64{0, 0, 16}, [3]float64{0, 100, 16})
	if s.record(0.2); s.e.scape != nil {
		t.Fatal("it plays outside walk mode")
	}
	s.recorded = nil
	s.Stage.SetMode(viewport.Walk)
	s.record(0.5)
	walking := soundtest.Ear(s.hold('W', 1.8), 0)
	steps, highs := 0, soundtest.Energies(walking, 3000, 12000)
	for i, last := 2, -99; i < len(highs); i++ {
		if highs[i] > 4*highs[i-2] && highs[i] > slices.Max(highs)/10 && i-last > 20 {
			steps, last = steps+1, i
		}
	}
	if y := s.Stage.Lens().Eye[1]; steps != 4 || math.Abs(y-55) > 5 {
		t.Errorf("there were %d steps, to %g", steps, y)
	}
	s.record(0.9)
	humming := func() (left, right float64) {
		heard := s.record(0.2)
		return soundtest.Energy(soundtest.Ear(heard, 0), 170, 270), soundtest.Energy(soundtest.Ear(heard, 1), 170, 270)
	}
	_, sealed := humming()
	narrow, narrowTraced := s.ringing()

	s.Doc.CommitWorld("Carve", s.Doc.World().Apply(0, air(-35, 25, 35, 90, 45)))
	s.record(0.2)
	left, right := humming()
	wide, wideTraced := s.ringing()
	t.Logf("it rings for %.2f s and then %.2f; the rays say %.2f and %.2f. The hum goes from %.0f dB to %.0f and %.0f", narrow, wide, narrowTraced, wideTraced, sealed, left, right)
	if wide < 1.3*narrow || math.Abs(narrow/narrowTraced-1) > 0.15 || math.Abs(wide/wideTraced-1) > 0.15 || right < sealed+30 || right < left+1 {
		t.Error("after the carve it should ring longer, each as the rays say, and the hum should come from the right")
	}
	s.hold(input.KeySpace, 0.05)
	s.hold('W', 1.7)

	s.Settle()
	if seconds := float64(len(s.recorded)) / 2 / mix.Rate; s.e.scape.Updates() != int(10*seconds+1e-6) {
		t.Errorf("there were %d updates in %g s", s.e.scape.Updates(), seconds)
	}
	s.Picture("walking")
	s.Stage.SetMode(viewport.Fly)
	for s.playing() {
		s.record(0.05)
		time.Sleep(time.Millisecond) // for it to notice that it has faded out
	}
	s.record(0.05)
	soundtest.Keep(t, "walk", 2, s.recorded)
	for ear := range 2 {
		samples := soundtest.Ear(s.recorded, ear)
		peak, click := soundtest.Peak(samples), soundtest.Click(samples)
		if t.Logf("the peak is %.2f, and the largest jump %.2g", peak, click); !(peak > 0.2 && peak <= mix.Ceiling && click < 5e-4) {
			t.Error("it clips or clicks")
		}
	}
}

func TestTheDevicePlaysOnlyWhileSoundIsWantedAndItsLossIsToldOnce(t *testing.T) {
	s := newStudio(t, "")
	s.Open(rig.Must(scene.New(rig.Slab()).Put(hum([3]float64{0, 0, 5}, true))), [3]float64{0, -15, 10}, [3]float64{})
	if _, opened := s.device.State(); opened > 0 {
		t.Fatal("the device was opened unasked")
	}
	level := func() float64 { return soundtest.Level(soundtest.Ear(s.record(0.5), 0)[mix.Rate*4/10:]) }
	s.Play("key Ctrl+Shift+M")
	whole := level()
	var mute, clap, y float64 // the slider is between them
	rig.Must(fmt.Sscan(s.Control("Mute", 0.5)+" "+s.Control("Clap", 0.5), &mute, &y, &clap))
	s.Play("click %g %g", (mute+clap)/2, y)
	if half := level(); whole < -25 || math.Abs(whole-half-12) > 1.5 {
		t.Errorf("it is at %.1f dB, and at half the volume at %.1f", whole, half)
	}
	s.Play("key Ctrl+M")
	s.record(0.6)
	s.Until("the device to be let go of", func() bool { return s.e.scape == nil })
	s.Play("key Ctrl+M")
	s.record(0.05)
	s.device.Lose(errors.New("it was unplugged"))
	s.Until("the news", func() bool { return s.e.failure != nil })
	if !strings.HasPrefix(s.Notices.Last, "It was unplugged.") {
		t.Errorf("the notice is %q", s.Notices.Last)
	}
	s.Stage.SetMode(viewport.Walk)
	s.Notices.Last = ""
	s.record(0.2)
	if _, opened := s.device.State(); opened != 2 || s.Notices.Last != "" {
		t.Errorf("the device was opened %d times, and the notice is %q", opened, s.Notices.Last)
	}
	kept := s.e.prefs
	s.End()
	if again := newStudio(t, s.Dir); again.e.prefs != kept || !kept.WhileEditing {
		t.Errorf("the preferences were %+v, and are %+v", kept, again.e.prefs)
	}
}

func TestADroppedFileIsCarriedAndAuditioned(t *testing.T) {
	s := newStudio(t, "")
	s.OpenSlab()
	path, contents := filepath.Join(s.Dir, "Bell.WAV"), soundtest.Sine(22050, 880, 0.5, 0.3)
	drop := func(contents []byte) {
		rig.Must(0, os.WriteFile(path, contents, 0o600))
		s.Frames([]input.Event{{Kind: input.Drop, Paths: []string{path}}})
		s.Settle()
	}
	if drop(contents[:1000]); s.Steps() != 0 || !strings.Contains(s.Notices.Last, "Bell.WAV cannot be played: it is cut short") {
		t.Fatalf("the notice is %q", s.Notices.Last)
	}
	drop(contents)
	s.Picture("sound-inspector")
	s.Play("click %s", s.Control("Loop", 0.05))
	rig.Must(0, os.Remove(path))
	s.Reopen()
	s.e.objects.Choose(rig.Must(s.Doc.Current().Objects.Find("Bell")).ID)
	s.Settle()
	s.Play("click %s", s.Control("Listen", 0.5))
	heard := soundtest.Ear(s.record(0.8), 1)
	if peak := soundtest.Peak(heard); math.Abs(peak-0.5) > 0.02 || soundtest.Energy(heard, 800, 960) < soundtest.Energy(heard, 0, 24000)-0.2 || s.e.audition != 0 {
		t.Errorf("its peak is %g, and the audition is of %v", peak, s.e.audition)
	}
	s.Host.Paths = []string{filepath.Join(s.Dir, "copy.wav")}
	s.Do("sound.save-copy")
	if !slices.Equal(rig.Must(os.ReadFile(filepath.Join(s.Dir, "copy.wav"))), contents) {
		t.Error("the copy differs")
	}
	s.Do("object.add.sound")
	s.Host.Paths = []string{filepath.Join(s.Dir, "copy.wav")}
	s.Play("click %s", s.Control("Choose…", 0.5))
	if f := s.e.chosenFile(); f.Contents == nil || *f.Contents != string(contents) || s.Doc.Current().Objects.Count(scene.Sound) != 2 {
		t.Errorf("the new one has %v", f.Path)
	}
}
