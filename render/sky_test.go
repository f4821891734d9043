package render_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// set changes a scene's look by "key=value" pairs.
func set(s render.Scene, pairs ...string) render.Scene {
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		must(0, s.Look.Set(key, value))
	}
	return s
}

// pencil is a scene whose rays are all but one.
func pencil(w *world.World, eye, target [3]float64) render.Scene {
	s := scene(w, eye, target, 32)
	s.Camera.FOV, s.Look.Light.Bounces = 0.05, 0
	return s
}

// integral is the midpoint rule.
func integral(length float64, f func(t float64) float64) (sum float64) {
	const steps = 4000
	for i := range steps {
		sum += f((float64(i)+0.5)*length/steps) * length / steps
	}
	return sum
}

func TestFogFollowsBeerAndLambert(t *testing.T) {
	// Black fog before a wall that emits 1. A density of 100 is 0.01 for each voxel.
	w := fill(withMaterials(world.Glowing("", 255, 255, 255, 1)), world.Pos{-9, 160, 80}, world.Pos{9, 161, 120}, 1)
	eye, end := mgl64.Vec3{0, 0, -20}, mgl64.Vec3{0, 160, 100}
	s := set(pencil(w, eye, end), "fog.colour=#000000", "fog.density=40", "fog.height=1", "fog.falloff=5", "fog.ground=120", "fog.ground_top=-1", "fog.ground_falloff=0.5",
		"fog.volumes=ball 5,80,44 60,80,50 90 #000000; box 0,130,80 10,20,90 150 #000000")
	depth := integral(200, func(t float64) float64 {
		p := eye.Add(end.Sub(eye).Mul(t / 200))
		density := 0.004*math.Exp(-max(p[2]-10, 0)/50) + 0.012*math.Exp(-max(p[2]+10, 0)/5)
		if p[1] > 120 && p[1] < 140 {
			density += 0.015
		}
		return density + 0.009*max(1-mgl64.Vec3{5.0 / 30, (p[1] - 80) / 40, (p[2] - 44) / 25}.LenSqr(), 0)
	})
	r := newRig(t, render.Options{})
	within(t, "the wall, plain", mean(r.still(s, 1))[1], math.Exp(-depth), 0.005)
	within(t, "the wall, denoised", mean(r.denoised(s, 1))[1], math.Exp(-depth), 0.005)
}

func TestFogScattersLampsAndOreByTheirIntegrals(t *testing.T) {
	w := fill(withMaterials(world.Plain("", 0, 0, 0), world.Glowing("", 255, 255, 255, 40)), world.Pos{-3, 100, -3}, world.Pos{3, 101, 3}, 1)
	disc, _ := areaAbove([3]float64{12.5, 40.5, 0.5}, world.Disc, 2, 2, 180)
	disc.Aim = [3]float64{-0.8, -0.6, 0}
	r := newRig(t, render.Options{})
	for name, c := range map[string]struct {
		w         *world.World
		lights    *render.Lights
		intensity func(toLight mgl64.Vec3) float64
	}{
		"a lamp": {w, render.NewLights(world.Lamp{At: [3]float64{12.5, 40.5, 0.5}, Colour: [3]uint8{255, 255, 255}, Power: 1}), func(mgl64.Vec3) float64 { return 100 * math.Pi }},
		"a disc": {w, render.NewLights(disc), func(d mgl64.Vec3) float64 { return 100 * math.Pi * max(d.Dot(mgl64.Vec3{0.8, 0.6, 0}), 0) }},
		"ore":    {fill(w, world.Pos{12, 40, 0}, world.Pos{13, 41, 1}, 2), nil, func(d mgl64.Vec3) float64 { return 40 * (math.Abs(d[0]) + math.Abs(d[1])) }},
	} {
		s := set(pencil(c.w, [3]float64{0, 0, 0.5}, [3]float64{0, 1, 0.5}), "fog.density=100", "fog.height=100", "fog.forward=0.5")
		s.Lights = c.lights
		want := integral(100, func(t float64) float64 {
			to := mgl64.Vec3{12.5, 40.5 - t, 0}
			if name == "ore" {
				to[0] -= 0.3 // the faces that show are nearer than its middle
			}
			return 0.01 * math.Exp(-0.01*t) * c.intensity(to.Normalize()) / to.LenSqr() * 0.75 / (4 * math.Pi * math.Pow(1.25-to.Normalize()[1], 1.5))
		})
		r.Reset()
		within(t, "the fog round "+name, mean(r.still(s, 24))[1], want, 0.02)
	}
}

func TestFogShowsBeyondGlassAndInMirrors(t *testing.T) {
	pane, mirror := world.Plain("", 255, 255, 255), world.Plain("", 255, 255, 255)
	pane.Kind, pane.Transparency, pane.IOR, pane.Roughness = world.Glass, 1, 1.5, 0
	mirror.Kind, mirror.Metal, mirror.Roughness = world.Metal, 1, 0
	blank := withMaterials(world.Glowing("", 255, 255, 255, 1), pane, mirror)
	r := newRig(t, render.Options{})
	for name, c := range map[string]struct {
		wall int32
		face world.MaterialID
	}{"glass": {100, 2}, "a mirror": {-101, 3}} {
		w := fill(fill(blank, world.Pos{-9, c.wall, -9}, world.Pos{9, c.wall + 1, 9}, 1), world.Pos{-9, 10, -9}, world.Pos{9, 11, 9}, c.face)
		bare := pencil(w, [3]float64{0.5, 0, 0.5}, [3]float64{0.5, 1, 0.5})
		middle := c.wall / 2
		fog := func(colour string) render.Scene {
			return set(bare, "fog.forward=0", fmt.Sprintf("fog.volumes=box 0,%d,0 40,60,40 100 %s", middle, colour))
		}
		r.Reset()
		through, plain := mean(r.denoised(bare, 16))[1], mean(r.still(bare, 16))[1]
		within(t, "the wall by "+name, mean(r.denoised(fog("#000000"), 16))[1], through*math.Exp(-0.6), 0.01)
		within(t, "the wall by "+name+", plain", mean(r.still(fog("#000000"), 16))[1], plain*math.Exp(-0.6), 0.02)

		// A lamp beside the fog lights it as it would for an eye that stood past the face.
		dark := fill(w, world.Pos{-9, c.wall, -9}, world.Pos{9, c.wall + 1, 9}, world.Air)
		s := fog("#ffffff")
		s.World, s.Lights = dark, render.NewLights(world.Lamp{At: [3]float64{12.5, float64(middle), 0.5}, Colour: [3]uint8{255, 255, 255}, Power: 1})
		want := integral(60, func(t float64) float64 { return 0.01 * math.Exp(-0.01*t) * 25 / (144 + (t-30)*(t-30)) })
		r.Reset()
		within(t, "the lit fog by "+name, mean(r.denoised(s, 64))[1], through*want, 0.04)
		within(t, "the lit fog by "+name+", plain", mean(r.still(s, 32))[1], plain*want, 0.04)
	}
}

// cellOf is a room with walls one voxel thick.
func cellOf(shade uint8, half int32) *world.World {
	w := fill(withMaterials(world.Plain("", shade, shade, shade)), world.Pos{-half - 1, -half - 1, -21}, world.Pos{half + 1, half + 1, 21}, 1)
	return fill(w, world.Pos{-half, -half, -20}, world.Pos{half, half, 20}, world.Air)
}

func TestAShaftOfSunStandsUnderAHole(t *testing.T) {
	closed := cellOf(0, 40)
	outdoors := []string{"sun.strength=1", "sun.manual=true", "sun.elevation=90", "sun.size=0.1"}
	r := newRig(t, render.Options{})
	white := fill(withMaterials(world.Plain("", 255, 255, 255)), world.Pos{-9, -9, -1}, world.Pos{9, 9, 0}, 1)
	irradiance := math.Pi * mean(r.still(set(pencil(white, [3]float64{0, 0, 9}, [3]float64{}), outdoors...), 1))[1]

	w := fill(closed, world.Pos{-6, -5, 20}, world.Pos{6, 5, 21}, world.Air)
	s := set(set(pencil(w, [3]float64{0, -35, 0}, [3]float64{}), outdoors...), "fog.density=100", "fog.height=100", "fog.forward=0")
	r.Reset()
	want := irradiance / (4 * math.Pi) * (math.Exp(-0.3) - math.Exp(-0.4))
	within(t, "the shaft, plain", mean(r.still(s, 16))[1], want, 0.02)
	within(t, "the shaft, denoised", mean(r.denoised(s, 32))[1], want, 0.02)
	// It is quiet while the camera moves, when the picture keeps few frames of its own.
	r.AsOnAGPU()
	s.Look.Quality.Auto = false
	for i := range 24 {
		s.Camera.Eye[1] = -35 + 1e-3*float64(i%2)
		r.frame(s)
	}
	for _, p := range must(r.Radiance()) {
		if within(t, "a live pixel of the shaft", float64(p[1]), want, 0.1); t.Failed() {
			return
		}
	}
}

func TestASealedRoomStaysBlackInAnyWeather(t *testing.T) {
	// The far end is beyond the chunks of full detail.
	w := fill(withMaterials(world.Plain("", 255, 255, 255)), world.Pos{-13, -13, -13}, world.Pos{13, 6001, 13}, 1)
	w = fill(w, world.Pos{-12, -12, -12}, world.Pos{12, 6000, 12}, world.Air)
	s := set(scene(w, [3]float64{1, 0, 2}, [3]float64{0, 6000, 0}, 24), "sun.strength=1", "sky.strength=1", "sky.aerial=5", "sky.hour=12", "fog.density=2", "weather.rain=20", "light.bounces=0")
	r := newRig(t, render.Options{})
	for _, s.Camera.FOV = range []float64{90, 1} {
		r.Reset()
		for frame := 0; frame < 4 || r.frame(s).Loading; frame++ {
			if status := r.frame(s); status.Image != nil && mean(must(r.Radiance())) != [3]float64{} {
				t.Fatalf("frame %d has %v", frame, mean(must(r.Radiance())))
			}
		}
		if got := mean(r.still(s, 2)); got != [3]float64{} {
			t.Fatalf("the plain picture has %v", got)
		}
	}
}

func TestRainWetsOpenGroundAndSnowLiesHigherUp(t *testing.T) {
	w := fill(withMaterials(world.Plain("", 128, 128, 128)), world.Pos{-60, -20, -1}, world.Pos{60, 20, 0}, 1)
	w = fill(fill(w, world.Pos{-10, -20, 8}, world.Pos{10, 20, 9}, 1), world.Pos{30, -9, 0}, world.Pos{50, 9, 60}, 1)
	r := newRig(t, render.Options{})
	for name, c := range map[string]struct {
		at  [3]float64
		hue func(rgb [3]float64) bool
	}{
		"open ground is not wet":     {[3]float64{-40, 0, 0}, func(c [3]float64) bool { return c[0] < 0.01 && c[2] > 0.5 }},
		"the shelter is not dry":     {[3]float64{0, 0, 0}, func(c [3]float64) bool { return c[0] > 0.2 && c[2] == 0 }},
		"the tower's top lacks snow": {[3]float64{40, 0, 60}, func(c [3]float64) bool { return c[0] > 0.5 && c[2] > 0.5 }},
	} {
		s := set(pencil(w, mgl64.Vec3{0, -1, 5}.Add(c.at), c.at), "sky.strength=1", "weather.rain=20", "weather.temperature=3", "weather.lapse=1000")
		s.View = render.Weather
		if got := mean(r.still(s, 1)); !c.hue(got) {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestCloudShadowsDriftDownwind(t *testing.T) {
	w := fill(withMaterials(world.Plain("", 128, 128, 128)), world.Pos{-640, -256, -64}, world.Pos{640, 256, 0}, 1)
	r := newRig(t, render.Options{})
	shadows := func(x float64, hour string) [][3]float32 {
		s := set(scene(w, [3]float64{x, 0, 400}, [3]float64{x, 0, 0}, 32), "sun.strength=1", "sun.manual=true", "clouds.cover=0.5", "clouds.size=20", "weather.wind=1", "weather.wind_from=270", hour)
		s.View = render.Clouds
		return r.still(s, 1)
	}
	apart := func(a, b [][3]float32) (sum float64) {
		for i := range a {
			sum += math.Abs(float64(a[i][0]-b[i][0])) / float64(len(a))
		}
		return sum
	}
	// A west wind of 1 m/s takes them 360 voxels east in 36 s.
	first := shadows(-180, "sky.hour=12")
	if followed, left := apart(first, shadows(180, "sky.hour=12.01")), apart(first, shadows(-180, "sky.hour=12.01")); followed > 0.01 || left < 0.1 {
		t.Fatalf("the shadows differ by %g downwind, and by %g in place", followed, left)
	}
	if !slices.Equal(first, shadows(-180, "sky.hour=12")) {
		t.Fatal("the same hour gives other clouds")
	}
}

func TestTheRainbowStandsAt42Degrees(t *testing.T) {
	// The sun is 10 degrees up in the south, and the view is 32 degrees up in the north.
	s := scene(withMaterials(), [3]float64{}, [3]float64{0, math.Cos(mgl64.DegToRad(32)), math.Sin(mgl64.DegToRad(32))}, 64)
	s = set(s, "sun.strength=1", "sun.manual=true", "sun.azimuth=180", "sun.elevation=10", "weather.rain=0.3")
	s.Camera.FOV, s.Width = 8, 8
	pixels := newRig(t, render.Options{}).still(s, 1)
	var angles [3]float64
	for c := range angles {
		most := 0.0
		for y := range 64 {
			row := slices.SortedFunc(slices.Values(pixels[8*y:8*y+8]), func(a, b [3]float32) int { return int(math.Copysign(1, float64(a[c]-b[c]))) })
			if median := float64(row[4][c]); median > most { // which leaves out the drops
				most, angles[c] = median, 46-(float64(y)+0.5)/8
			}
		}
	}
	if math.Abs(angles[0]-42.3) > 0.3 || angles[1] >= angles[0] || angles[2] >= angles[1] || angles[2] < 40 {
		t.Fatalf("red, green and blue peak at %v degrees", angles)
	}
}

func TestAPanoramaLightsAFloorWithoutSparks(t *testing.T) {
	// An even 0.5, and one pixel of 4096 in the row that is 60.5 degrees up.
	pixels := slices.Repeat([]byte{128}, 4*128*64)
	pixels[4*(128*10+96)+3] = 141
	path := filepath.Join(t.TempDir(), "noon.hdr")
	must(0, os.WriteFile(path, append([]byte("#?RADIANCE\n\n-Y 64 +X 128\n"), pixels...), 0o600))
	w := fill(withMaterials(world.Plain("", 255, 255, 255)), world.Pos{-9, -9, -1}, world.Pos{9, 9, 0}, 1)
	s := set(pencil(w, [3]float64{0, 0, 9}, [3]float64{}), "sun.strength=1", "sky.strength=1", "sky.kind=panorama", "sky.panorama="+path)
	sin, cos := math.Sincos(math.Pi * (0.5 - 10.5/64))
	r := newRig(t, render.Options{})
	got, want := r.still(s, 4), 0.5+4096*(math.Pi/64)*(math.Pi/64)*cos*sin/math.Pi
	within(t, "the floor", mean(got)[0], want, 0.01)
	within(t, "its brightest pixel", float64(slices.MaxFunc(got, func(a, b [3]float32) int { return int(math.Copysign(1, float64(a[0]-b[0]))) })[0]), want, 0.4)

	// The eye finds that pixel in the east.
	s.Camera.Target = mgl64.Vec3{cos * math.Cos(math.Pi/128), -cos * math.Sin(math.Pi/128), sin}.Add(s.Camera.Eye)
	if seen := mean(r.still(s, 1))[0]; seen < 100 {
		t.Errorf("the panorama's sun shows as %g", seen)
	}
	if err := r.Still(context.Background(), set(s, "sky.panorama="+path+"x"), render.StillOptions{}); err == nil || !strings.Contains(err.Error(), "noon.hdrx") {
		t.Errorf("a missing panorama gave %v", err)
	}
}

func TestADayIsMeteredWithoutAJumpOrABlackFrame(t *testing.T) {
	w := fill(fill(withMaterials(world.Plain("", 140, 140, 140)), world.Pos{-64, -64, -1}, world.Pos{64, 64, 0}, 1), world.Pos{-6, -6, 0}, world.Pos{6, 6, 12}, 1)
	s := set(scene(w, [3]float64{20, -24, 10}, [3]float64{0, 0, 4}, 16), "sun.strength=1", "sky.strength=1", "night.moon=1", "exposure.metered=true", "light.bounces=0")
	r := newRig(t, render.Options{})
	last, worst, least := 0.0, 0.0, 255.0
	for step := range 24*6 + 1 {
		s.Look.Sky.Hour = float64(step) / 6
		r.still(s, 1)
		shown := 0.0
		for i, b := range must(r.Screen()).Pix {
			if i%4 == 1 {
				shown += float64(b) / 256
			}
		}
		if step > 0 {
			worst = max(worst, math.Abs(shown-last))
		}
		last, least = shown, min(least, shown)
	}
	if t.Logf("the mean changes by at most %.1f of 255 in ten minutes, and is at least %.1f", worst, least); worst > 16 || least < 30 {
		t.Fail()
	}
}
