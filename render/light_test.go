package render_test

import (
	"math"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/world"
	"karst/world/worldtest"
)

func withMaterials(materials ...world.Material) *world.World {
	w := worldtest.Blank(0)
	return w.WithMaterials(append(w.Materials, materials...))
}

func fill(w *world.World, lo, hi world.Pos, id world.MaterialID) *world.World {
	return w.Apply(len(w.Layers)-1, world.Edit{Shape: world.Box{Min: lo, Max: hi}, Material: id})
}

func within(t *testing.T, what string, got, want, share float64) {
	t.Helper()
	if !(math.Abs(got-want) <= share*want) {
		t.Errorf("%s is %.5g, want %.5g within %g%%", what, got, want, 100*share)
	}
}

// cornerFactor is the form factor from a point to a parallel a x b rectangle with a corner straight above it.
func cornerFactor(a, b, height float64) float64 {
	x, y := a/height, b/height
	sx, sy := math.Hypot(1, x), math.Hypot(1, y)
	return (x/sx*math.Atan(y/sx) + y/sy*math.Atan(x/sy)) / (2 * math.Pi)
}

func TestAGlowingPanelLightsAFloorByItsFormFactor(t *testing.T) {
	floor, panel := world.Plain("", 200, 160, 120), world.Glowing("", 255, 240, 220, 5)
	r := newRig(t, render.Options{})
	// The panel spans four chunks unevenly, and a second light shines in vain under the floor.
	for _, c := range []struct{ left, right, height int32 }{{-10, 30, 20}, {-3, 2, 40}} {
		w := fill(withMaterials(floor, panel), world.Pos{-200, -200, -4}, world.Pos{200, 200, 0}, 1)
		w = fill(w, world.Pos{c.left, -12, c.height}, world.Pos{c.right, 8, c.height + 1}, 2)
		w = fill(w, world.Pos{70, 70, -30}, world.Pos{76, 76, -24}, 2)
		s := scene(w, [3]float64{0, -3, 10}, [3]float64{}, 48)
		s.Camera.FOV, s.Look.Light.Bounces = 0.5, 0
		factor := 0.0
		for _, x := range []int32{-c.left, c.right} {
			factor += cornerFactor(float64(x), 12, float64(c.height)) + cornerFactor(float64(x), 8, float64(c.height))
		}
		r.Reset()
		for i, got := range mean(r.still(s, 64)) {
			within(t, "the floor's radiance", got, float64(floor.Linear()[i]*panel.Linear()[i])*5*factor, 0.01)
		}
	}
}

func TestAClosedBoxThatGlowsAndReflectsSumsItsSeries(t *testing.T) {
	wall := world.Glowing("", 210, 170, 100, 0.5)
	w := fill(withMaterials(wall), world.Pos{-9, -12, -7}, world.Pos{12, 9, 10}, 1)
	w = fill(w, world.Pos{-8, -11, -6}, world.Pos{11, 8, 9}, world.Air)
	r, s := newRig(t, render.Options{}), scene(w, [3]float64{1.3, -4, 2}, [3]float64{5, 5, 0}, 48)
	for _, bounces := range []float64{0, 1, 3, 40} {
		s.Look.Light.Bounces = bounces
		for i, got := range mean(r.still(s, 24)) {
			// Emission, direct light, and then each bounce: a geometric series in the albedo.
			albedo := float64(wall.Linear()[i])
			within(t, "the box's radiance", got, 0.5*albedo*(1-math.Pow(albedo, bounces+2))/(1-albedo), 0.01)
		}
	}
}

func TestSunAndHeadlampFollowTheirLaws(t *testing.T) {
	w := fill(withMaterials(world.Plain("", 255, 255, 255)), world.Pos{-400, -400, -4}, world.Pos{400, 400, 0}, 1)
	r := newRig(t, render.Options{})
	radiance := func(height float64, change func(*look.Look)) float64 {
		s := scene(w, [3]float64{0, 0, height}, [3]float64{}, 8)
		s.Camera.FOV = 0.5
		change(&s.Look)
		return mean(r.still(s, 8))[0]
	}
	lamp := func(l *look.Look) { l.Light.Headlamp = 1 }
	within(t, "the lamp at twice the distance", radiance(1200, lamp)/radiance(600, lamp), 0.25, 0.01)

	sunAt := func(hour float64) float64 {
		return radiance(50, func(l *look.Look) { l.Sun.Strength, l.Sky.Hour = 1, hour })
	}
	within(t, "the morning sun against the afternoon's", sunAt(9), sunAt(15), 0.01)
	// Red passes the air almost whole, so its ratio is nearly that of the sun's heights.
	within(t, "the sun at 10 against noon", sunAt(10)/sunAt(12), math.Sin(math.Pi/3), 0.015)
	for name, light := range map[string]func(*look.Look){
		"sun":      func(l *look.Look) { l.Sun.Strength, l.Sun.Kelvin = 1, 2856 },
		"headlamp": func(l *look.Look) { l.Light.Headlamp, l.Light.HeadlampKelvin = 1, 2856 },
	} {
		s := scene(w, [3]float64{0, 0, 50}, [3]float64{}, 8)
		light(&s.Look)
		// Illuminant A, in linear sRGB.
		got := mean(r.still(s, 8))
		within(t, "the green of a "+name+" of 2856 K", got[1]/got[0], 0.448, 0.02)
		within(t, "its blue", got[2]/got[0], 0.126, 0.03)
	}
	if night := sunAt(0); night != 0 {
		t.Errorf("the sun gives %g at midnight", night)
	}
}

func TestASealedRoomIsBlackAtNoon(t *testing.T) {
	w := fill(withMaterials(world.Plain("", 255, 255, 255), world.Glowing("", 255, 255, 255, 50)), world.Pos{-9, -9, -9}, world.Pos{9, 9, 9}, 1)
	w = fill(fill(w, world.Pos{-8, -8, -8}, world.Pos{8, 8, 8}, world.Air), world.Pos{9, -9, -9}, world.Pos{10, 9, 9}, 2)
	s := scene(w, [3]float64{-2, -3, 1}, [3]float64{8, 8, 8}, 64)
	s.Look = must(look.Preset("daylight"))
	if got := mean(newRig(t, render.Options{}).still(s, 8)); got != [3]float64{} {
		t.Fatalf("light leaks through walls one voxel thick: %v", got)
	}
}

func TestExposureAndTheToneCurve(t *testing.T) {
	// A wall that fills the view and emits 0.18.
	w := fill(withMaterials(world.Glowing("", 255, 255, 255, 0.18)), world.Pos{-50, 10, -50}, world.Pos{50, 11, 50}, 1)
	r, s := newRig(t, render.Options{}), scene(w, [3]float64{}, [3]float64{0, 1, 0}, 8)
	shown := func() float64 {
		r.still(s, 1)
		return float64(must(r.Screen()).Pix[4*27+1])
	}
	within(t, "middle grey through AgX", shown(), 118, 0.02)
	s.Look.Exposure.EV = 2
	brighter := shown()
	s.Look.Exposure.EV, s.World = 0, w.WithMaterials(w.Materials.With(1, world.Glowing("", 255, 255, 255, 0.72)))
	within(t, "four times the light against two stops", shown(), brighter, 0.01)
	s.Look.Exposure.Metered, s.Look.Exposure.Follow = true, 1
	within(t, "a metered wall", shown(), 118, 0.02)
}
