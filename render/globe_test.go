package render_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/render/internal/sky"
	"karst/world"
	"karst/world/worldtest"
)

// A ball is a globe about the origin that is all sea.
type ball struct {
	worldtest.Ball
	air  float64
	bare bool      // it has no voxels at all
	box  world.Box // or only those that are in this
}

const earthRadius, earthAir = 63_600_000, 80_000

func bareBall(radius, air float64) ball {
	return ball{Ball: worldtest.Ball{Radius: radius}, air: air, bare: true}
}

func (b *ball) Spec() world.GeneratorSpec {
	return world.GeneratorSpec{Name: fmt.Sprint(*b), Version: 1, Within: b.box}
}

func (b *ball) Globe() world.Globe { return world.Globe{Radius: b.Radius, Air: b.air} }
func (b *ball) Untouched(key world.ChunkKey) bool {
	return b.bare || key.Box().Intersect(b.box).Empty() || b.Ball.Untouched(key)
}

func (b *ball) Generate(key world.ChunkKey) world.Patch {
	if b.Untouched(key) {
		return world.Patch{}
	}
	return b.Ball.Generate(key)
}

// onBall is a scene whose eye and target are so far east, north and up from the sea's level in a direction. All such have the same kernels.
func onBall(b ball, up, eye, target mgl64.Vec3, pairs ...string) render.Scene {
	w := withMaterials(glass(1.33, 0).With(world.Water), world.Plain("", 255, 255, 255))
	w.Materials[1].Colour = [3]uint8{120, 200, 220}
	w = w.WithLayers([]world.Layer{{ID: 1, Generator: &b}, {ID: 2}})
	foot := up.Normalize().Mul(b.Radius)
	b.box = world.Cube(world.PosAt(foot), 1).Grow(64)
	compass := b.Globe().Compass(foot)
	s := scene(w, foot.Add(compass.Mul3x1(eye)), foot.Add(compass.Mul3x1(target)), 8)
	s.Camera.FOV, s.Look.Light.Bounces, s.Look.Surface.Ripples = 0.01, 0, 0
	return set(set(s, "sun.strength=1", "sky.strength=1", "sun.manual=true"), pairs...)
}

var zenith = mgl64.Vec3{0, 0, 1}

func bearing(azimuth, elevation float64) mgl64.Vec3 {
	return mgl64.SphericalToCartesian(1, mgl64.DegToRad(90-elevation), mgl64.DegToRad(90-azimuth))
}

func TestTheSkyOnAnEarthIsThatOfAFlatWorld(t *testing.T) {
	r := newRig(t, render.Options{})
	var flat sky.Light
	for _, sun := range []float64{50, 8, -3} {
		for _, row := range []int{38, 48, 62} {
			// The flat table's rows are evenly spaced in the root of the elevation, and its middle column is opposite the sun.
			elevation, up := 90*math.Pow(float64(row)/32-1, 2), mgl64.Vec3{1, -2, -3}
			s := onBall(bareBall(earthRadius, earthAir), up, zenith, zenith.Add(bearing(0, elevation)), "sky.local=true", "sun.azimuth=180", fmt.Sprint("sun.elevation=", sun))
			flat.Update(&s.Look.Outdoors, nil)
			for c, got := range mean(r.still(s, 1)) {
				within(t, fmt.Sprintf("channel %d at %.0f degrees, with the sun at %g,", c, elevation, sun), got, float64(flat.Tables[sky.Clear][row][32][c]), 0.06+0.1*float64(min(sun, 0)/-3))
			}
		}
	}
}

func TestTheLimbDimsTheSunByItsOpticalDepth(t *testing.T) {
	r, earth := newRig(t, render.Options{}), bareBall(earthRadius, earthAir)
	sunPast := func(b ball, km float64) [3]float64 {
		eye := mgl64.Vec3{0, -3e7, km * 1e4}
		return mean(r.still(onBall(b, zenith, eye, eye.Add(mgl64.Vec3{0, 1e3, 0}), "sun.azimuth=0", "sun.elevation=0", "sky.strength=0.001"), 1))
	}
	whole := sunPast(earth, 200)
	for _, km := range []float64{12, 25} {
		for c, got := range sunPast(earth, km) {
			depth := 2 * integral(1000, func(along float64) float64 {
				_, _, extinction := sky.Coefficients(1, math.Hypot(6360+km, along)-6360)
				return extinction[c]
			})
			within(t, fmt.Sprintf("the depth of channel %d at %g km", c, km), -math.Log(got/whole[c]), depth, 0.04)
		}
	}
}

func TestDistanceHazeThinsWithHeight(t *testing.T) {
	r := newRig(t, render.Options{})
	for _, km := range []float64{0.1, 6} {
		// A wall stands 2 km off. The view of the air is blue by the share of green light that is lost.
		s := onBall(bareBall(earthRadius, earthAir), zenith, mgl64.Vec3{0, 0, km * 1e4}, mgl64.Vec3{0, 2e4, km * 1e4}, "sky.aerial=2")
		wall := world.Cube(world.PosAt(s.Camera.Target), 1).Grow(8)
		s.World, s.View = fill(s.World, wall.Min, wall.Max, 2), render.Air
		r.Reset()
		got := mean(r.still(s, 1))
		_, _, extinction := sky.Coefficients(1, km)
		gain := 2 * (1 - 0.5*sky.Smoothstep(0, 48, km))
		within(t, fmt.Sprintf("the haze at %g km", km), got[2]-got[0], 1-math.Exp(-2*gain*extinction[1]), 0.03)
	}
}

func TestAnyAirIsBlueAndNoneIsBlack(t *testing.T) {
	r := newRig(t, render.Options{})
	overhead := func(b ball, height float64) [3]float64 {
		return mean(r.still(onBall(b, zenith, zenith.Mul(height), zenith.Mul(height+1)), 1))
	}
	earth := overhead(bareBall(earthRadius, earthAir), 1)
	if small := overhead(bareBall(5000, 200), 1); small[2] < 2*small[0] || small[2] < earth[2] || small[2] > 2*earth[2] {
		t.Errorf("a small planet's sky is %v, and the Earth's %v", small, earth)
	}
	if none, space := overhead(bareBall(5000, 0), 1), overhead(bareBall(5000, 200), 2100); none != [3]float64{} || space != none {
		t.Errorf("the sky is %v with no air, and %v above it", none, space)
	}
	// On the way down it only ever brightens, and by no sudden step.
	last := 0.0
	for height := 10.5; height > 0; height -= 0.5 {
		blue := overhead(bareBall(earthRadius, earthAir), height*earthAir)[2]
		if blue < last || blue > 2.1*last+1e-4 {
			t.Errorf("at %g scale heights the sky goes from %g to %g", height, last, blue)
		}
		last = blue
	}
}

func TestTheTerminatorIsAQuarterTurnFromTheSun(t *testing.T) {
	r := newRig(t, render.Options{})
	// With no air, the sun over the top lights level ground by the cosine.
	ground := func(degrees float64) float64 {
		up, b := bearing(90, 90-degrees), bareBall(earthRadius, 0)
		s := onBall(b, up, mgl64.Vec3{-6, 0, 0}, mgl64.Vec3{}, "sun.elevation=90", "sky.strength=0.001")
		// A block stands there, whose top faces the sun wherever it is.
		foot := world.PosAt(up.Mul(earthRadius + 4))
		s.World = fill(s.World, foot, foot.Add(world.Pos{2, 2, 1}), 2)
		s.Camera.Target = point(foot.Add(world.Pos{1, 1, 1}))
		s.Camera.Eye = mgl64.Vec3{0, -1, 3}.Add(s.Camera.Target)
		r.Reset()
		return mean(r.still(s, 1))[1]
	}
	within(t, "the block at noon", ground(0), sky.Solar[1]/math.Pi, 0.01)
	if lit, dark := ground(89.7), ground(90.8); lit < 1.3 || dark > 1e-3 {
		t.Errorf("the block has %g just before the terminator, and %g just after", lit, dark)
	}
}

func TestABakeKnowsAGlobesDayFromItsNight(t *testing.T) {
	s := onBall(bareBall(5000, 0), zenith, zenith, mgl64.Vec3{}, "sun.elevation=90", "sky.strength=0.001")
	s.World = s.World.WithMaterials(s.World.Materials[:1]) // with no water its kernel is quicker to compile
	probes := []world.Probe{{At: [3]float64{0, 0, 5002}, Normal: [3]float32{0, 0, 1}}, {At: [3]float64{0, 0, -5002}, Normal: [3]float32{0, 0, 1}}}
	found := must(newRig(t, render.Options{}).Bake(t.Context(), s, probes, render.BakeOptions{Samples: 2}))
	if within(t, "the day", meanLight(found[:1], 1), sky.Solar[1]/math.Pi, 0.01); meanLight(found[1:], 1) > 1e-3 {
		t.Errorf("the night has %g", meanLight(found[1:], 1))
	}
}

func TestTheSeaIsLevelAllRoundAGlobe(t *testing.T) {
	r := newRig(t, render.Options{})
	// From low down it mirrors the sky, and from above it shows the light that it scatters.
	sea := func(up mgl64.Vec3, pitch float64) [3]float64 {
		s := onBall(ball{Ball: worldtest.Ball{Radius: earthRadius}, air: earthAir}, up, bearing(200, pitch).Mul(25), mgl64.Vec3{}, "sky.local=true", "water.clarity=0.7")
		s.Camera.FOV, s.Width, s.Height = 2, 24, 24
		must(0, r.Load(context.Background(), s))
		return mean(r.still(s, 6))
	}
	for _, pitch := range []float64{10, 50} {
		top := sea(zenith, pitch)
		for _, up := range []mgl64.Vec3{{0, 0, -1}, {1, 1, 1}} {
			for channel, got := range sea(up, pitch) {
				within(t, fmt.Sprintf("channel %d of the sea from %g degrees where up is %v", channel, pitch, up), got, top[channel], 0.08)
			}
		}
	}
}
