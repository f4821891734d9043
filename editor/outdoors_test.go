package editor

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/render/look"
)

func TestTheSunGoesWhereItIsDragged(t *testing.T) {
	r := rigOn(t, slab(), [3]float64{0, -130, 20}, [3]float64{0, 0, 20})
	before, steps := r.doc.state.Look, r.steps()
	r.play("key Shift+O\nclick %s", r.at(40, 0, 50))
	azimuth, elevation := render.SunPlace(r.doc.state.Look)
	if math.Abs(azimuth-mgl64.RadToDeg(math.Atan2(40, 130))) > 0.5 || math.Abs(elevation-mgl64.RadToDeg(math.Atan2(30, math.Hypot(40, 130)))) > 0.5 {
		t.Fatalf("the sun is at %g, %g", azimuth, elevation)
	}
	r.play("drag %s %s", r.at(0, -30, 0), r.at(20, -30, 0))
	r.picture("sun")
	if turned, level := render.SunPlace(r.doc.state.Look); turned < azimuth+5 || math.Abs(level-elevation) > 0.5 || r.steps() != steps+2 {
		t.Fatalf("a level drag on the land left it at %g, %g, in %d steps", turned, level, r.steps()-steps)
	}
	if r.play("key Ctrl+Z\nkey Ctrl+Z"); r.doc.state.Look != before {
		t.Fatal("undo did not bring the sun back")
	}
}

func TestALookThatIsStoredWhileItChangesCanBeUndoneAndRedone(t *testing.T) {
	for name, reopen := range map[string]func(*rig) *rig{
		"saved": (*rig).reopened,
		"journalled in a stroke": func(r *rig) *rig {
			r.play("key R\nmove %s\ndown\nmove %s", r.at(-40, 0, 0), r.at(0, 0, 0))
			r.Update(nil, draftEvery)
			r.adopt(must(r.untitled(loaded{state: *r.recovered()}, nil)))
			return r
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := rigOnSlab(t)
			r.doc.state.Look.Sky.Hour = 3
			r.settle()
			r.do("look.play-day")
			r.Update(nil, 250*time.Millisecond)
			r = reopen(r)
			stored, steps := r.doc.state.Look, r.steps()
			if r.jump(1); stored.Sky.Hour <= 3 || r.doc.state.Look.Sky.Hour != 3 {
				t.Fatalf("it was stored at %g h, and undone to %g h", stored.Sky.Hour, r.doc.state.Look.Sky.Hour)
			}
			r.jump(0)
			if r.jump(steps); r.doc.state.Look != stored {
				t.Errorf("redo reaches %g h, not %g h", r.doc.state.Look.Sky.Hour, stored.Sky.Hour)
			}
		})
	}
}

func TestAJumpDropsAChangeThatIsNotYetAStep(t *testing.T) {
	r := rigOnSlab(t)
	r.doc.state.Look.Sky.Hour = 3
	r.settle()
	r.doc.state.Look.Exposure.EV = 2 // as when a click in the History panel ends the typing of a number
	if r.jump(0); r.doc.state.Look != look.Default() {
		t.Errorf("the first step has %g stops", r.doc.state.Look.Exposure.EV)
	}
}

func TestPlayingTheDayIsOneStep(t *testing.T) {
	r := rigOnSlab(t)
	r.doc.state.Look.Sky.Hour = 23.5
	r.settle()
	before, steps := r.doc.state.Look, r.steps()
	r.do("look.play-day")
	for range 10 {
		r.Update(nil, 250*time.Millisecond)
	}
	// A day a minute is an hour in 2.5 s.
	if sky := r.doc.state.Look.Sky; sky.Hour < 0.5 || sky.Hour > 1.5 || sky.Day != before.Sky.Day+1 || r.steps() != steps {
		t.Fatalf("it is %g h on day %g, after %d steps", sky.Hour, sky.Day, r.steps()-steps)
	}
	if r.play("key Shift+T"); r.doc.dayPlays || r.steps() != steps+1 {
		t.Fatalf("stopping made %d steps", r.steps()-steps)
	}
	if r.do("edit.undo"); r.doc.state.Look != before {
		t.Fatalf("undo left %+v", r.doc.state.Look.Sky)
	}
}

func TestFogIsPlacedSizedSavedAndRemoved(t *testing.T) {
	r := rigOnSlab(t)
	steps := r.steps()
	r.play("key Shift+M\nclick %s\ndrag %s %s", r.at(-30, 10, 0), r.at(25, -10, 0), r.at(40, -10, 0))
	r.picture("fog")
	placed := r.doc.state.Look.Fog
	all := placed.Volumes()
	if len(all) != 2 || mgl64.Vec3(all[0].At).Sub(mgl64.Vec3{-30, 10, 10}).Len() > 1.5 || math.Abs(all[1].Size[0]-30) > 3 || r.steps() != steps+2 {
		t.Fatalf("%d steps placed %+v", r.steps()-steps, all)
	}
	r.play("click %s\nkey Delete", r.at(all[0].At[0], all[0].At[1], all[0].At[2]))
	if left := r.doc.state.Look.Fog.Volumes(); len(left) != 1 || left[0] != all[1] {
		t.Fatalf("deleting the first left %+v", left)
	}
	if r.do("edit.undo"); r.reopened().doc.state.Look.Fog != placed {
		t.Fatal("the fog did not outlast undo and a save")
	}
}
