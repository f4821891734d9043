package render_test

import (
	"fmt"
	"math"
	"testing"

	"karst/render"
	"karst/world"
)

func inside(kind world.InteriorKind, density float32, colour uint8) world.Material {
	m := world.Plain("", colour, colour, colour)
	m.Interior = world.Interior{Kind: kind, Density: density}
	return m
}

// The materials of a furnace. It also has a cloud and wax, so that all furnaces need the same kernels.
const furnaceWall, specimen, soot, plaster world.MaterialID = 1, 2, 3, 6

// furnace returns a room whose walls all have a radiance of 1, with a material for what is put in it.
func furnace(m world.Material, half int32) *world.World {
	w := withMaterials(perfectGlow, m, world.Plain("", 0, 0, 0), inside(world.Cloud, 1, 255), inside(world.Subsurface, 1, 255), world.Plain("", 200, 200, 200))
	return fill(fill(w, world.Pos{-half - 1, -half - 1, -half - 1}, world.Pos{half + 1, half + 1, half + 1}, furnaceWall), world.Pos{-half, -half, -half}, world.Pos{half, half, half}, world.Air)
}

// bothWays returns the plain picture and the live one.
func (r rig) bothWays(s render.Scene, samples int) map[string][][3]float32 {
	r.Reset()
	return map[string][][3]float32{"plain": r.still(s, samples), "live": r.denoised(s, samples)}
}

func TestNothingWhiteGainsOrLosesLightInAWhiteFurnace(t *testing.T) {
	r := newLiveRig(t)
	ice := glass(1.31, 0)
	ice.Interior = world.Interior{Kind: world.Cloud, Density: 0.2}
	forward := inside(world.Cloud, 0.5, 255)
	forward.Interior.Forward = 0.6
	for _, m := range []world.Material{
		metal(0), metal(0.3), metal(0.6), metal(1), glass(1.5, 0), glass(1.33, 0.5), ice, forward, inside(world.Subsurface, 0.7, 255),
		white(func(m *world.Material) { m.Transparency = 0.6 }),
		white(func(m *world.Material) { m.Transparency, m.Roughness = 0.6, 0.4 }),
		white(func(m *world.Material) { m.Kind, m.Roughness = world.Plastic, 0.3 }),
		white(func(m *world.Material) { m.Metal = 0.5 }),
	} {
		w := fill(fill(furnace(m, 20), world.Pos{-5, -5, -5}, world.Pos{5, 5, 0}, specimen), world.Pos{-5, 0, 0}, world.Pos{2, 5, 5}, specimen)
		s := scene(w, [3]float64{11, -15, 12}, [3]float64{0, 0, -1}, 24)
		s.Camera.FOV, s.Look.Light.Bounces = 16, 24
		for way, pixels := range r.bothWays(s, 16) {
			within(t, fmt.Sprintf("the %s light of %+v", way, m), mean(pixels)[1], 1, 0.03)
		}
	}
}

func TestLightFadesThroughAnInteriorByBeerAndLambert(t *testing.T) {
	const thickness = 8
	tinted := glass(1, 0)
	tinted.Colour, tinted.Interior = [3]uint8{200, 200, 200}, world.Interior{Kind: world.Absorbing, Density: 0.25}
	grey, r := float64(tinted.Linear()[1]), newLiveRig(t)
	for name, c := range map[string]struct {
		material world.Material
		want     float64
	}{
		"smoke":           {inside(world.Absorbing, 0.25, 200), grey * grey},
		"tinted glass":    {tinted, grey * grey * grey},
		"a black cloud":   {inside(world.Cloud, 0.125, 0), math.Exp(-1)},
		"a luminous mist": {inside(world.Luminous, 0.125, 200), math.Exp(-1) + 4*grey*(1-math.Exp(-1))},
	} {
		s := scene(fill(furnace(c.material, 20), world.Pos{-5, 0, -5}, world.Pos{5, thickness, 5}, specimen), [3]float64{0, -15, 0}, [3]float64{}, 32)
		s.Camera.FOV = 4
		for way, pixels := range r.bothWays(s, 16) {
			within(t, way+" light through "+name, mean(pixels)[1], c.want, 0.02)
		}
	}
}

func TestADeepCloudIsAsBrightAsChandrasekharFound(t *testing.T) {
	// Evenly lit, a half-space that scatters all ways alike gives back 1 - H(1)√(1 - albedo) straight up. H is his table's.
	const albedo, h = 0.8, 1.5982
	cloud := inside(world.Cloud, 1, 231)
	within(t, "the cloud's albedo", float64(cloud.Linear()[1]), albedo, 0.002)
	s := scene(fill(furnace(cloud, 20), world.Pos{-20, -20, -20}, world.Pos{20, 20, 0}, specimen), [3]float64{0, -0.1, 15}, [3]float64{}, 20)
	s.Camera.FOV = 10
	for way, pixels := range newLiveRig(t).bothWays(s, 64) {
		within(t, "the "+way+" cloud", mean(pixels)[1], 1-h*math.Sqrt(1-albedo), 0.03)
	}
}

func TestFrostedGlassBlursAsMuchLiveAsConverged(t *testing.T) {
	// The wall behind a pane is black on one side, and the eye looks a little way into that side.
	r := newLiveRig(t)
	seen := func(roughness float32) map[string][][3]float32 {
		w := fill(furnace(glass(1.5, roughness), 20), world.Pos{-20, 0, -20}, world.Pos{20, 1, 20}, specimen)
		s := scene(fill(w, world.Pos{-20, 19, -20}, world.Pos{0, 20, 20}, soot), [3]float64{-3, -15, 0}, [3]float64{-3, 0, 0}, 32)
		s.Camera.FOV = 2
		return r.bothWays(s, 32)
	}
	const reflected = 2 * 0.04 / 1.04 // by both faces
	within(t, "a clear pane before black", mean(seen(0)["plain"])[1], reflected, 0.1)
	frosted := seen(0.5)
	if got := mean(frosted["live"])[1]; got < 3*reflected || got > 0.5+reflected {
		t.Errorf("a frosted pane there has %g, so little or none of the light beside it", got)
	}
	within(t, "the live frosted pane", mean(frosted["live"])[1], mean(frosted["plain"])[1], 0.03)
}

func TestThinWaxShinesWithTheLightBehindIt(t *testing.T) {
	// The eye is shut in a black room, but for a wall of wax.
	r := newLiveRig(t)
	through := func(thickness int32) float64 {
		w := fill(furnace(inside(world.Subsurface, 0.5, 255), 20), world.Pos{-20, -20, -20}, world.Pos{20, 0, 20}, soot)
		w = fill(fill(w, world.Pos{-19, -19, -19}, world.Pos{19, 0, 19}, world.Air), world.Pos{-20, 0, -20}, world.Pos{20, thickness, 20}, specimen)
		s := scene(w, [3]float64{0, -10, 0}, [3]float64{}, 32)
		s.Camera.FOV = 10
		r.Reset()
		return mean(r.denoised(s, 16))[1]
	}
	// A slab of so many free ways that scatters without loss lets 1 / (1.07 + 0.75 x) of even light through.
	within(t, "two voxels of wax", through(2), 1/(1.07+0.75), 0.08)
	if thick := through(16); thick > 0.25 {
		t.Errorf("sixteen voxels of wax let %g through", thick)
	}
}

func TestAHotCoreIsOnlyForTheEye(t *testing.T) {
	ember := world.Glowing("", 255, 110, 30, 4)
	w := fill(furnace(ember, 20), world.Pos{-20, -20, -20}, world.Pos{20, 20, 20}, soot)
	w = fill(fill(w, world.Pos{-19, -19, -19}, world.Pos{19, 19, 19}, world.Air), world.Pos{-4, -4, -4}, world.Pos{4, 4, 4}, specimen)
	w = fill(w, world.Pos{-19, -19, -19}, world.Pos{19, 19, -8}, plaster)
	r := newLiveRig(t)
	at := func(target [3]float64, core float64) [3]float64 {
		s := scene(w, [3]float64{15, -15, 0}, target, 8)
		s.Camera.FOV, s.Look.Surface.Core = 0.2, core
		return mean(r.still(s, 2))
	}
	middle, edge, floor := [3]float64{4, -3.9, 0}, [3]float64{4, 3.9, 0}, [3]float64{8, -8, -8}
	within(t, "the edge of a glowing cube", at(edge, 1)[0], 4, 0.04)
	if flat, hot := at(middle, 0), at(middle, 1); hot[0] < 1.5*flat[0] || hot[1]/hot[0] < 2*flat[1]/flat[0] {
		t.Errorf("its middle is %v with a hot core, and %v without", hot, flat)
	}
	if with, without := at(floor, 1), at(floor, 0); with != without || with[0] == 0 {
		t.Errorf("the floor beside it has %v with a hot core, and %v without", with, without)
	}
}
