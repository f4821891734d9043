package looks

import (
	"math"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/rig"
	"karst/projects"
	"karst/render"
	"karst/render/look"
	"karst/scene"
)

func TestTheSunGoesWhereItIsDragged(t *testing.T) {
	r := newBench(t, false)
	r.Open(scene.New(rig.Slab()), [3]float64{0, -130, 20}, [3]float64{0, 0, 20})
	before, steps := r.present(), r.Steps()
	r.Play("key Shift+O\nclick %s", r.At(40, 0, 50))
	azimuth, elevation := render.SunPlace(r.present())
	if math.Abs(azimuth-mgl64.RadToDeg(math.Atan2(40, 130))) > 0.5 || math.Abs(elevation-mgl64.RadToDeg(math.Atan2(30, math.Hypot(40, 130)))) > 0.5 {
		t.Fatalf("the sun is at %g, %g", azimuth, elevation)
	}
	r.Play("drag %s %s", r.At(0, -30, 0), r.At(20, -30, 0))
	r.Picture("sun")
	if turned, level := render.SunPlace(r.present()); turned < azimuth+5 || math.Abs(level-elevation) > 0.5 || r.Steps() != steps+2 {
		t.Fatalf("a level drag on the land left it at %g, %g, in %d steps", turned, level, r.Steps()-steps)
	}
	if r.Play("key Ctrl+Z\nkey Ctrl+Z"); r.present() != before {
		t.Fatal("undo did not bring the sun back")
	}
}

func TestALookThatIsStoredWhileItChangesCanBeUndoneAndRedone(t *testing.T) {
	for name, reopen := range map[string]func(*bench){
		"saved": func(r *bench) { r.Reopen() },
		"journalled as the editor closes": func(r *bench) {
			r.End()
			work := rig.Must(projects.Recoverable(filepath.Join(r.Dirs.State, "recovery")))
			*r = *newBench(r.T, false)
			session, state, _, err := projects.Recover(work[0], r.Doc.Store)
			if err != nil {
				r.T.Fatal(err)
			}
			r.Doc.Replace(session, state)
			r.Show()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := onSlab(t)
			r.set(func(l *look.Look) { l.Sky.Hour = 3 })
			r.Do("look.play-day")
			r.Update(nil, 250*time.Millisecond)
			reopen(r)
			stored, steps := r.present(), r.Steps()
			if r.Features.Jump(1); stored.Sky.Hour <= 3 || r.present().Sky.Hour != 3 {
				t.Fatalf("it was stored at %g h, and undone to %g h", stored.Sky.Hour, r.present().Sky.Hour)
			}
			r.Features.Jump(0)
			if r.Features.Jump(steps); r.present() != stored {
				t.Errorf("redo reaches %g h, not %g h", r.present().Sky.Hour, stored.Sky.Hour)
			}
		})
	}
}

func TestAJumpDropsAChangeThatIsNotYetAStep(t *testing.T) {
	r := onSlab(t)
	r.set(func(l *look.Look) { l.Sky.Hour = 3 })
	r.looks.change("test", func(l *look.Look) { l.Exposure.EV = 2 }) // as when a click in the History panel ends the typing of a number
	if r.Features.Jump(0); r.present() != look.Default() {
		t.Errorf("the first step has %g stops", r.present().Exposure.EV)
	}
}

func TestPlayingTheDayIsOneStep(t *testing.T) {
	r := onSlab(t)
	r.set(func(l *look.Look) { l.Sky.Hour = 23.5 })
	before, steps := r.present(), r.Steps()
	r.Do("look.play-day")
	for range 10 {
		r.Update(nil, 250*time.Millisecond)
	}
	if r.Doc.Shown().Look != before || r.Stage.Look() != r.present() {
		t.Fatal("the playing day is in the document, or not in the picture")
	}
	// A day a minute is an hour in 2.5 s.
	if sky := r.present().Sky; sky.Hour < 0.5 || sky.Hour > 1.5 || sky.Day != before.Sky.Day+1 || r.Steps() != steps {
		t.Fatalf("it is %g h on day %g, after %d steps", sky.Hour, sky.Day, r.Steps()-steps)
	}
	if r.Play("key Shift+T"); r.Stage.Retouch != nil || r.Steps() != steps+1 {
		t.Fatalf("stopping made %d steps", r.Steps()-steps)
	}
	if r.Do("edit.undo"); r.present() != before {
		t.Fatalf("undo left %+v", r.present().Sky)
	}
}

func TestTheWindPlaysInRealTimeAndIsTurnedOnInOneStep(t *testing.T) {
	r := onSlab(t)
	before, steps := r.present(), r.Steps()
	r.Do("look.play-wind")
	r.Update(nil, 0)
	start := r.Stage.Blow
	for range 10 {
		r.Update(nil, 100*time.Millisecond)
	}
	if !r.present().Blows() || r.Steps() != steps+1 || math.Abs(r.Stage.Blow-start-1) > 1e-6 {
		t.Fatalf("after a second and %d steps the wind is %+v, and has blown for %g s", r.Steps()-steps, r.present().Wind, r.Stage.Blow-start)
	}
	r.Do("look.play-wind")
	if r.Update(nil, 0); r.Stage.Blow != 0 || !r.present().Blows() {
		t.Fatal("pausing does not go back to the look's clock, or takes the wind away")
	}
	if r.Do("edit.undo"); r.present() != before {
		t.Fatalf("undo left %+v", r.present().Wind)
	}
}

func TestEscapeAndUndoStopTheDay(t *testing.T) {
	r := onSlab(t)
	play := func() {
		r.Do("look.play-day")
		r.Update(nil, 250*time.Millisecond)
	}
	play()
	r.set(func(l *look.Look) { l.Exposure.EV = 1 })
	if r.Play("key Esc"); r.Stage.Retouch != nil || r.Steps() != 2 || r.label() != "Look: play the day" {
		t.Fatalf("Esc left %d steps, the last %q", r.Steps(), r.label())
	}
	stopped := r.present()
	play()
	if r.Play("key Ctrl+Z"); r.Stage.Retouch != nil || r.present() != stopped {
		t.Fatal("undo did not take back the day alone")
	}
	if r.Play("key Ctrl+Y"); r.present().Sky.Hour <= stopped.Sky.Hour {
		t.Error("the day cannot be redone")
	}
}
