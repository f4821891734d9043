package editor

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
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
