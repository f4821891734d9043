package render_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"karst/render"
	"karst/world"
)

func white(change func(*world.Material)) world.Material {
	m := world.Plain("", 255, 255, 255)
	change(&m)
	return m
}

func metal(roughness float32) world.Material {
	return white(func(m *world.Material) { m.Metal, m.Roughness = 1, roughness })
}

func glass(ior, roughness float32) world.Material {
	return white(func(m *world.Material) { m.Transparency, m.IOR, m.Roughness = 1, ior, roughness })
}

// perfectGlow emits 1 and reflects next to nothing.
var perfectGlow = world.Glowing("", 1, 1, 1, 1/world.Plain("", 1, 1, 1).Linear()[0])

// brightestColumn returns the middle of the light across a picture, from -1 to 1.
func brightestColumn(pixels [][3]float32, size int) float64 {
	sum, total := 0.0, 0.0
	for i, p := range pixels {
		sum, total = sum+float64(p[1])*(2*(float64(i%size)+0.5)/float64(size)-1), total+float64(p[1])
	}
	return sum / total
}

func TestGlassBendsBySnellsLawAndTints(t *testing.T) {
	const size, thickness, ior = 64, 20.0, 1.5
	pane := glass(ior, 0)
	pane.Colour = [3]uint8{255, 188, 60}
	// A glowing stripe lies just behind a slab, and is seen at 45 degrees.
	w := fill(withMaterials(pane, perfectGlow), world.Pos{-200, 0, -200}, world.Pos{200, thickness, 200}, 1)
	inside := thickness * math.Tan(math.Asin(math.Sqrt(0.5)/ior))
	w = fill(w, world.Pos{-1, thickness + 2, -200}, world.Pos{1, thickness + 3, 200}, 2)
	entry := -inside - 2.5
	r, s := newLiveRig(t), scene(w, [3]float64{entry - 400, -400, 0}, [3]float64{entry, 0, 0}, size)
	s.Camera.FOV, s.Look.Light.Bounces = 1.5, 0
	voxelsAcross := math.Tan(0.75*math.Pi/180) * 400 * math.Sqrt2
	for name, pixels := range map[string][][3]float32{"plain": r.still(s, 16), "live": r.denoised(s, 16)} {
		if off := brightestColumn(pixels, size) * voxelsAcross; math.Abs(off) > 0.15 {
			t.Errorf("%s: the stripe is %.2f voxels from where Snell's law puts it", name, off)
		}
		rgb := mean(pixels)
		within(t, name+" tint", rgb[1]/rgb[0], float64(pane.Linear()[1]), 0.03)
	}
}

func TestPolishedSurfacesReflectByFresnel(t *testing.T) {
	gold := metal(0)
	gold.Colour = [3]uint8{255, 200, 90}
	r := newLiveRig(t)
	// At Brewster's angle glass reflects only one polarisation.
	brewster := math.Atan(1.5)
	for _, c := range []struct {
		floor       world.Material
		angle, want float64
	}{
		{gold, 0.1, float64(gold.Linear()[1])}, {glass(1.5, 0), 0.1, 0.04}, {glass(1.5, 0), brewster, 0.5 * math.Pow(math.Cos(2*brewster), 2)},
	} {
		w := fill(withMaterials(c.floor, perfectGlow, world.Plain("", 0, 0, 0)), world.Pos{-99, -99, -4}, world.Pos{99, 99, 0}, 1)
		w = fill(fill(w, world.Pos{-99, -99, 30}, world.Pos{99, 99, 31}, 2), world.Pos{-99, -99, -5}, world.Pos{99, 99, -4}, 3)
		s := scene(w, [3]float64{0, -10 * math.Tan(c.angle), 10}, [3]float64{}, 32)
		s.Camera.FOV = 0.5
		r.Reset()
		within(t, fmt.Sprint("the plain reflection at ", c.angle), mean(r.still(s, 16))[1], c.want, 0.02)
		within(t, fmt.Sprint("the live reflection at ", c.angle), mean(r.denoised(s, 4))[1], c.want, 0.02)
	}
}

func TestLightThroughStainedGlassTakesItsColour(t *testing.T) {
	pane := glass(1.5, 0)
	pane.Colour = [3]uint8{255, 120, 0}
	w := fill(withMaterials(world.Plain("", 255, 255, 255), pane), world.Pos{-9, -9, -1}, world.Pos{9, 9, 0}, 1)
	lights := render.NewLights(world.Lamp{At: [3]float64{0, 0, 100}, Colour: [3]uint8{255, 255, 255}, Power: 100})
	s := scene(fill(w, world.Pos{-3, -3, 80}, world.Pos{3, 3, 81}, 2), [3]float64{0, -5, 5}, [3]float64{}, 16)
	s.Lights = lights
	s.Camera.FOV, s.Look.Light.Bounces = 1, 0
	got := mean(newLiveRig(t).still(s, 4))
	for i, tint := range pane.Linear() {
		within(t, "the floor under the pane", got[i], 0.96*float64(tint), 0.01)
	}
}

func TestLampsFollowTheirLaws(t *testing.T) {
	floor := fill(withMaterials(world.Plain("", 255, 255, 255)), world.Pos{-200, -200, -1}, world.Pos{200, 200, 0}, 1)
	r := newLiveRig(t)
	radiance := func(w *world.World, lamps ...world.Lamp) float64 {
		s := scene(w, [3]float64{0, -3, 5}, [3]float64{}, 32)
		s.Lights = render.NewLights(lamps...)
		s.Camera.FOV, s.Look.Light.Bounces = 0.5, 0
		return mean(r.still(s, 24))[1]
	}
	lamp := world.Lamp{At: [3]float64{0, 0, 10}, Colour: [3]uint8{255, 255, 255}, Power: 2}
	within(t, "a white floor a metre from a lamp", radiance(floor, lamp), 2, 0.01)

	// However near or far, every lamp counts in full.
	var many []world.Lamp
	random, want := rand.New(rand.NewPCG(7, 7)), 0.0
	for i := range 300 {
		reach := 20 * math.Pow(1.015, float64(i))
		l := lamp
		l.At, l.Power = [3]float64{reach * random.NormFloat64(), reach * random.NormFloat64(), reach}, float32(reach*reach/1000)
		distance := math.Sqrt(l.At[0]*l.At[0] + l.At[1]*l.At[1] + reach*reach)
		many, want = append(many, l), want+float64(l.Power)*100/(distance*distance)*reach/distance
	}
	within(t, "the floor under 300 lamps", radiance(floor, many...), want, 0.01)

	spot := lamp
	spot.Aim, spot.Cone, spot.Blend = [3]float64{0.3, 0, -1}, 60, 0.2
	within(t, "the floor in a beam", radiance(floor, spot), 2, 0.01)
	spot.Aim = [3]float64{0.7, 0, -1}
	off := lamp
	off.Off = true
	if beside, shaded, dark := radiance(floor, spot), radiance(fill(floor, world.Pos{-1, -1, 8}, world.Pos{1, 1, 9}, 1), lamp), radiance(floor, off); beside+shaded+dark != 0 {
		t.Errorf("there is light beside a beam (%g), in a shadow (%g), or from a lamp that is off (%g)", beside, shaded, dark)
	}
}
