package render_test

import (
	"context"
	"image"
	"image/color"
	"math"
	"testing"

	"karst/render"
	"karst/render/look"
	"karst/scene/property"
	"karst/world"
)

// The materials of a court.
const chalk, pitch, mirror, pane, pool world.MaterialID = 1, 2, 3, 4, 5

// court returns a scene with nothing in it, under a sun that stands 30 degrees up towards +X, and with no bounces. All that are made from it need the same kernels.
func court(eye, target [3]float64, fov float64) render.Scene {
	w := withMaterials(world.Plain("", 255, 255, 255), world.Plain("", 0, 0, 0), metal(0), glass(1.5, 0), glass(1.33, 0).With(world.Water))
	s := scene(w, eye, target, 32)
	s.Camera.FOV, s.Look.Light.Bounces, s.Look.Surface.Ripples, s.Look.Surface.WaterScatter = fov, 0, 0, 0
	s.Look.Sun.Strength, s.Look.Sun.Manual, s.Look.Sun.Azimuth, s.Look.Sun.Elevation = 1, true, 90, 30
	s.Look.Ground = look.Ground{On: true, Colour: property.Colour{255, 255, 255}, Height: -10, Blend: true}
	s.Look.Backdrop = look.Backdrop{Kind: look.ColourBackdrop, Colour: property.Colour{255, 255, 255}}
	s.Lights = render.NewLights(world.Lamp{At: [3]float64{0, 0, 9000}, Colour: [3]uint8{1, 1, 1}, Power: 1e-6})
	return s
}

// sunlit returns the radiance of a white floor in a court.
func (r rig) sunlit() float64 {
	s := court([3]float64{0, -3, 5}, [3]float64{}, 1)
	s.World = fill(s.World, world.Pos{-9, -9, -1}, world.Pos{9, 9, 0}, chalk)
	return mean(r.still(s, 2))[1]
}

func fresnel(cosine, index float64) float64 {
	in := math.Acos(cosine)
	out := math.Asin(math.Sin(in) / index)
	return (math.Pow(math.Sin(in-out)/math.Sin(in+out), 2) + math.Pow(math.Tan(in-out)/math.Tan(in+out), 2)) / 2
}

// underARoof looks up at a white roof 30 voxels over a pool.
func underARoof() render.Scene {
	s := court([3]float64{0, -0.1, 3}, [3]float64{0, 0, 30}, 90)
	s.World = fill(fill(s.World, world.Pos{-150, -90, -3}, world.Pos{150, 90, -2}, pitch), world.Pos{-150, -90, -2}, world.Pos{150, 90, 0}, pool)
	s.World = fill(s.World, world.Pos{-30, -30, 30}, world.Pos{30, 30, 31}, chalk)
	return s
}

func TestAPoolThrowsSunlightOnItsRoofByFresnelAndRipplesOnlyMoveIt(t *testing.T) {
	r, s := newLiveRig(t), underARoof()
	want := r.sunlit() * fresnel(0.5, 1.33)
	for _, s.Look.Surface.Ripples = range []float64{0, 1} {
		for way, pixels := range r.bothWays(s, 24) {
			within(t, "the "+way+" roof", mean(pixels)[1], want, 0.03)
			spread := 0.0
			for _, p := range pixels {
				spread += math.Abs(float64(p[1])/want-1) / float64(len(pixels))
			}
			if rippled := s.Look.Surface.Ripples > 0; rippled && spread < 0.1 || !rippled && spread > 0.02 {
				t.Errorf("with ripples of %g, the %s light varies by %.2f", s.Look.Surface.Ripples, way, spread)
			}
		}
	}
}

func TestALampShinesOffAPoolAndOffAWallAsItsImageWould(t *testing.T) {
	r, s := newLiveRig(t), underARoof()
	lamp := world.Lamp{At: [3]float64{0, 0, 10}, Aim: [3]float64{0, 0, -1}, Cone: 90, Colour: [3]uint8{255, 255, 255}, Power: 100}
	s.Camera.FOV, s.Look.Sun.Strength, s.Lights = 1, 1e-6, render.NewLights(lamp)
	for way, pixels := range r.bothWays(s, 4) {
		within(t, "the "+way+" roof, four metres from the image", mean(pixels)[1], 100.0/16*fresnel(0.99999, 1.33), 0.02)
	}

	s.World = fill(s.World, world.Pos{20, -30, 0}, world.Pos{21, 30, 30}, mirror)
	lamp.Aim, lamp.Cone = [3]float64{1, 0, 0.5}, 30
	s.Lights = render.NewLights(lamp)
	within(t, "the roof by way of a wall", mean(r.still(s, 24))[1], 100/(16+4.0)*2/math.Sqrt(16+4), 0.04)
}

func TestAMirrorDoublesTheSunAndThickGlassMovesItBySnellsLaw(t *testing.T) {
	r := newLiveRig(t)
	s := court([3]float64{0, -3, 5}, [3]float64{}, 1)
	floor := fill(s.World, world.Pos{-99, -40, -1}, world.Pos{99, 40, 0}, chalk)
	s.World = fill(floor, world.Pos{-6, -20, 0}, world.Pos{-5, 20, 20}, mirror)
	within(t, "the floor before a mirror", mean(r.still(s, 2))[1], 2*r.sunlit(), 0.01)

	// Light falls through a slit in the cover of a slab, which is 20 voxels thick and 10 over the floor.
	shift := 10*math.Sqrt(3) + 20*math.Tan(math.Asin(math.Sqrt(3)/2/1.5))
	s = court([3]float64{-shift - math.Sqrt(3)/2, -0.01, 9}, [3]float64{-shift - math.Sqrt(3)/2, 0, 0}, 90)
	s.World = fill(fill(floor, world.Pos{-99, -40, 10}, world.Pos{99, 40, 30}, pane), world.Pos{-99, -40, 30}, world.Pos{99, 40, 31}, pitch)
	s.World = fill(s.World, world.Pos{-3, -40, 30}, world.Pos{3, 40, 31}, world.Air)
	pixels, through := r.still(s, 16), 1-fresnel(0.5, 1.5)
	if off := 9 * brightestColumn(pixels, 32); math.Abs(off) > 0.2 {
		t.Errorf("the streak is %.2f voxels from where Snell's law puts it", off)
	}
	within(t, "the light of the streak", mean(pixels)[1], r.sunlit()*through*through*(6-math.Sqrt(3))/18, 0.03)
}

// onTheGround looks straight down on the ground at a block, whose shadow lies to its left.
func onTheGround() (s render.Scene, open, shaded, block int) {
	s = court([3]float64{0, -0.1, 200}, [3]float64{}, 18)
	s.World, s.Look.Ground.UnderModel = fill(s.World, world.Pos{0, -8, 0}, world.Pos{12, 8, 12}, chalk), true
	return s, 32*3 + 3, 32*16 + 11, 32*16 + 19
}

func TestTheGroundIsLitAsAFloorIsAndReflectsAsItIsAsked(t *testing.T) {
	r := newLiveRig(t)
	s, open, shaded, _ := onTheGround()
	pixels := r.still(s, 2)
	within(t, "open ground", float64(pixels[open][1]), r.sunlit(), 0.01)
	if pixels[shaded][1] != 0 {
		t.Errorf("its shadow has %v", pixels[shaded])
	}

	// From beside the block, the ground shows its sunlit face.
	s.Camera = world.Camera{Eye: [3]float64{16, 0, 36}, Target: [3]float64{12.5, 0, 0}, FOV: 0.2}
	s.Look.Ground.Colour, s.Look.Ground.Reflection = property.Colour{}, 0.25
	for way, pixels := range r.bothWays(s, 8) {
		within(t, "the "+way+" reflection", mean(pixels)[1], 0.25*r.sunlit()*math.Sqrt(3), 0.02)
	}
}

func TestABackdropKeepsItsColourWhateverTheExposure(t *testing.T) {
	r := newLiveRig(t)
	s, open, shaded, block := onTheGround()
	s.Look.Sky.Strength, s.Look.Sky.Kind, s.Look.Ground.Reflection = 0.3, look.GradientSky, 0.05
	s.Look.Sky.Zenith = s.Look.Sky.Horizon
	var first color.RGBA
	for _, c := range []struct {
		colour property.Colour
		stops  float64
	}{{property.Colour{255, 255, 255}, -2}, {property.Colour{}, -2}, {property.Colour{20, 140, 250}, 3}} {
		s.Look.Backdrop.Colour, s.Look.Exposure.EV = c.colour, c.stops
		radiance := r.denoised(s, 8)
		screen := must(r.Screen())
		at := func(i int) color.RGBA { return screen.RGBAAt(i%32, i/32) }
		if got := at(open); [3]uint8{got.R, got.G, got.B} != c.colour {
			t.Errorf("a backdrop of %v shows as %v", c.colour, got)
		}
		if first == (color.RGBA{}) {
			if first = at(block); at(shaded).G > 200 || at(shaded).G < 40 {
				t.Errorf("a shadow on white is %v", at(shaded))
			}
		} else if c.stops < 0 && at(block) != first {
			t.Errorf("the block is %v before black, and %v before white", at(block), first)
		}

		developer := must(render.NewDeveloper(s.Look, screen.Rect.Size()))
		if err := developer.Measure(screen.Rect, radiance); err != nil {
			t.Fatal(err)
		}
		for i, v := range must(developer.Develop(screen.Rect.Size(), image.Rect(0, 0, 32, 32), radiance, must(r.Behind()))).Pix {
			if math.Abs(float64(v)-float64(screen.Pix[i])) > 1 {
				t.Fatalf("byte %d is %d on the CPU and %d on the GPU", i, v, screen.Pix[i])
			}
		}
	}
}

func TestATransparentPictureKeepsShadowsAndSeesThroughGlass(t *testing.T) {
	r := newLiveRig(t)
	s, open, shaded, block := onTheGround()
	s.World, s.Look.Ground.Blend = fill(s.World, world.Pos{-99, -60, 3}, world.Pos{99, -16, 4}, pane), false
	if err := r.Still(context.Background(), s, render.StillOptions{Samples: 16, Denoise: true, Transparent: true}); err != nil {
		t.Fatal(err)
	}
	radiance, coverage := must(r.Radiance()), must(r.Coverage())
	// The ground under the pane has lost 17% of the sun, and 4% of its light is turned back.
	for i, want := range map[int]float32{open: 0, shaded: 1, block: 1, 32*30 + 16: 0.2} {
		colour, alpha := radiance[i], coverage[i]
		if math.Abs(float64(alpha-want)) > 0.005*float64(want)+0.15*float64(want*(1-want)) || (i == open || i == shaded) && colour != [3]float32{} {
			t.Errorf("pixel %d is %v with an alpha of %g, want %g", i, colour, alpha, want)
		}
	}
}
