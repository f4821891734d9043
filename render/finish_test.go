package render_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/render/look"
	"karst/world"
)

var (
	rock    = world.Plain("", 180, 180, 180)
	masonry = rock.With(world.Blocky)
)

func dirThrough(s render.Scene, i int) mgl64.Vec3 {
	return s.Lens().Direction((float64(i%s.Width)+0.5)/float64(s.Width), (float64(i/s.Width)+0.5)/float64(s.Height))
}

func normalIn(pixel [3]float32) mgl64.Vec3 {
	return mgl64.Vec3{2*float64(pixel[0]) - 1, 2*float64(pixel[1]) - 1, 2*float64(pixel[2]) - 1}.Normalize()
}

// hollow is a sphere carved in rock, around a corner that eight chunks share.
func hollow(size int) render.Scene {
	w := fill(withMaterials(rock, masonry), world.Pos{-40, -40, -40}, world.Pos{40, 40, 40}, 1)
	s := scene(w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Sphere{Radius: 30}}), [3]float64{0.5, 0.5, 0.5}, [3]float64{5, 9, -3}, size)
	s.Camera.FOV, s.Look.Surface.Shape = 110, look.Contour
	return s
}

func TestTheContourOfACarvedSphereIsRound(t *testing.T) {
	r, s := newLiveRig(t), hollow(96)
	s.View = render.Normals
	degrees, worst, wobble, normals := 0.0, 0.0, 0.0, r.still(s, 1)
	for i, hit := range must(r.Hits()) {
		off := mgl64.RadToDeg(math.Acos(min(-normalIn(normals[i]).Dot(dirThrough(s, i)), 1)))
		degrees, worst, wobble = degrees+off/float64(len(normals)), max(worst, off), max(wobble, math.Abs(float64(hit.Distance)-30.7))
	}
	// The voxels themselves stray by nearly a whole one.
	if t.Logf("%.2f degrees on average, %.1f at worst; %.2f voxels", degrees, worst, wobble); degrees > 5 || worst > 15 || wobble > 0.65 {
		t.Error("the contour strays too far from the sphere")
	}
}

func TestPickingAgreesWithTheContour(t *testing.T) {
	r, s := newLiveRig(t), hollow(56)
	s.World = fill(fill(s.World, world.Pos{6, 12, -32}, world.Pos{9, 15, 32}, 2), world.Pos{-6, 14, -32}, world.Pos{-5, 15, 32}, 1)
	s.World = s.World.Apply(0, world.Edit{Shape: world.Sphere{Centre: world.Pos{10, 4, -8}, Radius: 6}, Material: 1})
	s.View = render.Depth
	r.still(s, 1)
	view, wrong, shaved := world.NewView(s.World), 0, 0
	for i, got := range must(r.Hits()) {
		ray := world.NewRay(s.Camera.Eye, dirThrough(s, i))
		want, _ := view.See(ray, 999, world.Sight{Contour: true})
		if blocky, _ := view.See(ray, 999, world.Sight{}); blocky.Cell != want.Cell {
			shaved++
		}
		if got.Cell != want.Cell || math.Abs(float64(got.Distance-want.Distance)) > 0.02 {
			wrong++
		}
	}
	if wrong > 6 || shaved < 300 {
		t.Fatalf("%d pixels disagree with the pick, and the contour moved %d to another voxel", wrong, shaved)
	}
}

func TestTheContourHasNoSpeckleUnderAGrazingLampAndNoGapAtMasonry(t *testing.T) {
	// A slope of one in three, with a wall standing on it.
	w := withMaterials(rock, masonry)
	for y := int32(-60); y < 60; y++ {
		w = fill(w, world.Pos{-40, y, -30}, world.Pos{40, y + 1, (y + 60) / 3}, 1)
	}
	w = fill(w, world.Pos{-12, -60, 0}, world.Pos{-9, 60, 60}, 2)
	// The lamp is far up the slope and eight degrees above it, so that every step would shade the next.
	lights := render.NewLights(world.Lamp{At: [3]float64{400, 1000, 20 + 333 + 160}, Colour: [3]uint8{255, 255, 255}, Power: 1e4})
	r, s := newLiveRig(t), scene(w, [3]float64{8, -12, 34}, [3]float64{-4, 0, 20}, 64)
	s.Lights = lights
	s.Look.Light.Bounces, s.Camera.FOV = 0, 45
	black := func(id world.MaterialID) (n int) {
		pixels := r.still(s, 1)
		for i, hit := range must(r.Hits()) {
			if pixels[i][1] == 0 && hit.Material == id {
				n++
			}
		}
		return n
	}
	blocky := black(1)
	s.Look.Surface.Shape = look.Contour
	if smooth := black(1); blocky < 500 || smooth > 0 {
		t.Errorf("%d pixels of the slope are black when blocky, and %d with the contour", blocky, smooth)
	}
	s.Lights = render.NewLights(world.Lamp{At: s.Camera.Eye, Colour: [3]uint8{255, 255, 255}, Power: 1})
	if gap := black(world.Air) + black(2); gap > 0 {
		t.Errorf("a lamp at the eye leaves %d pixels black at the foot of the wall", gap)
	}
}

func TestTheContourKeepsThinWallsShut(t *testing.T) {
	w := fill(withMaterials(rock, perfectGlow), world.Pos{-30, -30, -30}, world.Pos{30, 30, 30}, 2)
	w = w.Apply(0, world.Edit{Op: world.Erase, Shape: world.Sphere{Radius: 22}})
	// A shell one voxel thick, at every slant.
	inside := world.NewView(fill(withMaterials(rock), world.Pos{}, world.Pos{1, 1, 1}, 1).Apply(0, world.Edit{Shape: world.Sphere{Radius: 9}, Material: 1}))
	for p := range world.Cube(world.Pos{}, 1).Grow(11).Positions {
		for side := 0; side < 6 && inside.At(p) == world.Air; side++ {
			q := p
			if q[side/2] += int32(1 - side%2*2); inside.At(q) != world.Air {
				w = fill(w, p, p.Offset(1), 1)
				break
			}
		}
	}
	r, s := newLiveRig(t), scene(w, [3]float64{1.3, 0.2, 2.7}, [3]float64{5, 9, -3}, 96)
	s.Camera.FOV, s.Look.Surface.Shape = 130, look.Contour
	s.Lights = render.NewLights(world.Lamp{At: [3]float64{9, 12, -4}, Colour: [3]uint8{255, 255, 255}, Power: 1})
	if leak := mean(r.still(s, 6))[1]; leak > 1e-3 {
		t.Fatalf("%g of the light outside gets in", leak)
	}
}

func TestTheContourOpensNoGapUnderAThinWallThatStandsOnIt(t *testing.T) {
	w := fill(withMaterials(rock, masonry, perfectGlow), world.Pos{-40, 30, -30}, world.Pos{60, 31, 60}, 3)
	for x := int32(-40); x < 60; x++ {
		// The floor slopes along the wall, which is slanted in one half.
		w = fill(w, world.Pos{x, -40, -30}, world.Pos{x + 1, 30, x / 3}, 1)
		w = fill(w, world.Pos{x, max(x, 0) / 3, x / 3}, world.Pos{x + 1, max(x, 0)/3 + 1, 60}, 2)
	}
	r, s := newLiveRig(t), scene(w, [3]float64{14, -24, 7}, [3]float64{0, 0, 0}, 96)
	s.Look.Surface.Shape, s.View = look.Contour, render.Depth
	r.still(s, 1)
	for i, hit := range must(r.Hits()) {
		if hit.Material == 3 {
			t.Fatalf("pixel %d sees beyond the wall", i)
		}
	}
}

func TestAMovingContourLooksAsAStillOneDoes(t *testing.T) {
	r, s := newLiveRig(t), hollow(64)
	s.World = fill(s.World, world.Pos{-8, 12, -32}, world.Pos{-1, 19, 32}, 1)
	s.Look.Quality, s.Look.Light.Bounces = look.Quality{Scale: 1}, 0
	s.Lights = render.NewLights(world.Lamp{At: [3]float64{6, -4, 5}, Colour: [3]uint8{255, 255, 255}, Power: 1})
	still, blocky := r.still(s, 24), s
	blocky.Look.Surface.Shape = look.Blocky
	if apart, steps := rootMeanSquare(r.drift(&s, 24), still), rootMeanSquare(r.still(blocky, 8), still); !(apart < steps/3) {
		t.Errorf("a moving picture is %g from the still one, and the voxels themselves are %g", apart, steps)
	}
}

func writeMap(t *testing.T, at func(x, y int) color.NRGBA) string {
	t.Helper()
	picture, path := image.NewNRGBA(image.Rect(0, 0, 64, 64)), filepath.Join(t.TempDir(), "map.png")
	for i := range 64 * 64 {
		picture.SetNRGBA(i%64, i/64, at(i%64, i/64))
	}
	f := must(os.Create(path))
	if err := png.Encode(f, picture); err != nil || f.Close() != nil {
		t.Fatal(err)
	}
	return path
}

func TestANormalMapTiltsAllSixFacesTowardsItsOwnRightAndTop(t *testing.T) {
	// The colour map's red rises to the right and its green to the top, which shows how it lies on each face.
	colours := writeMap(t, func(x, y int) color.NRGBA { return color.NRGBA{uint8(64 + x), uint8(128 - y), 128, 255} })
	normals := writeMap(t, func(int, int) color.NRGBA { return color.NRGBA{179, 153, 242, 255} })
	r := newLiveRig(t)
	for face := range 6 {
		var out mgl64.Vec3
		out[face/2] = float64(1 - face%2*2)
		middle := mgl64.Vec3{20, 20, 20}
		s := scene(fill(withMaterials(rock), world.Pos{}, world.Pos{40, 40, 40}, 1), out.Mul(60).Add(middle), middle, 8)
		s.Camera.FOV, s.View = 20, render.Albedo
		finish := &s.Look.Surface
		finish.Texture, finish.Bump, finish.ColourMap.Path, finish.NormalMap.Path = 1, 1, colours, normals
		albedo, lens := r.still(s, 1), s.Lens()
		rising := func(channel int) mgl64.Vec3 {
			return lens.Right.Mul(float64(albedo[39][channel] - albedo[32][channel])).Add(lens.Up.Mul(float64(albedo[4][channel] - albedo[60][channel]))).Normalize()
		}
		right, up := rising(0), rising(1)
		if right.Cross(up).Dot(out) < 0.99 || face < 4 && up[2] < 0.99 {
			t.Errorf("on face %d the texture is mirrored or on its side: right is %v and up is %v", face, right, up)
		}
		for _, green := range []float64{1, -1} {
			s.View, finish.GreenDown = render.Normals, green < 0
			if got, want := normalIn(r.still(s, 1)[36]), right.Mul(0.4).Add(up.Mul(0.2*green)).Add(out.Mul(0.9)).Normalize(); got.Dot(want) < 0.999 {
				t.Errorf("face %d with green %+g has the normal %v, not %v", face, green, got, want)
			}
		}
	}
}

func TestAMaterialThatBleedsTakesTheBorderAndOneThatResistsKeepsIt(t *testing.T) {
	r := newLiveRig(t)
	share := func(left, right world.Traits) (white float64) {
		w := withMaterials(world.Plain("", 255, 255, 255).With(left), world.Plain("", 0, 0, 0).With(right))
		w = fill(fill(w, world.Pos{-9, -99, -1}, world.Pos{0, 99, 0}, 1), world.Pos{0, -99, -1}, world.Pos{9, 99, 0}, 2)
		s := scene(w, [3]float64{0, 0, 20}, [3]float64{}, 400)
		s.Width, s.View, s.Look.Surface.Blend = 18, render.Albedo, 1 // about a voxel wide
		return mean(r.still(s, 1))[0]
	}
	even, bleeding, resisted := share(0, 0), share(world.Bleeds, 0), share(world.Bleeds, world.Resists)
	if math.Abs(even-0.5) > 0.08 || even == 0.5 || bleeding < even+0.1 || math.Abs(resisted-0.5) > 1e-6 {
		t.Fatalf("white has %.3f of the border, %.3f if it bleeds, and %.3f if black resists", even, bleeding, resisted)
	}
}

func pond(floor world.Material, depth int32) (world.Material, render.Scene) {
	water := glass(1.33, 0).With(world.Water)
	water.Colour = [3]uint8{120, 200, 230}
	w := fill(fill(withMaterials(water, floor), world.Pos{-99, -99, -depth}, world.Pos{99, 99, 0}, 1), world.Pos{-99, -99, -depth - 1}, world.Pos{99, 99, -depth}, 2)
	s := scene(w, [3]float64{0.5, 0.5, 20}, [3]float64{0.5, 0.5, 0}, 16)
	s.Camera.FOV, s.Look.Light.Bounces, s.Look.Surface.Ripples, s.Look.Surface.WaterScatter = 1, 0, 0, 0
	return water, s
}

func TestWaterFollowsBeerFresnelAndTheSquareOfItsIndex(t *testing.T) {
	r := newLiveRig(t)
	water, s := pond(perfectGlow, 40)
	below := s
	below.Camera.Eye[2], below.Camera.Target[2] = -10, -40
	for name, c := range map[string]struct {
		pixels         [][3]float32
		voxels, factor float64
	}{
		"from above": {r.still(s, 64), 40, 0.98 / (1.33 * 1.33)}, "from above, live": {r.denoised(s, 4), 40, 0.98 / (1.33 * 1.33)},
		"from within": {r.still(below, 2), 30, 1}, "from within, live": {r.denoised(below, 4), 30, 1},
	} {
		for i, got := range mean(c.pixels) {
			within(t, fmt.Sprint("channel ", i, " of the bed ", name), got, c.factor*math.Pow(float64(water.Linear()[i]), c.voxels/25), 0.02)
		}
	}
}

func TestCloudyWaterGlowsOnlyWhenItIsLitAndTheSameLiveAsConverged(t *testing.T) {
	r := newLiveRig(t)
	_, s := pond(world.Plain("", 0, 0, 0), 60)
	s.Width, s.Height, s.Look.Surface.WaterScatter = 48, 48, 0.5
	if dark := mean(r.denoised(s, 4)); dark != [3]float64{} {
		t.Errorf("unlit water gives %v", dark)
	}
	s.Lights = render.NewLights(world.Lamp{At: [3]float64{20, 0, 100}, Colour: [3]uint8{255, 255, 255}, Power: 100})
	plain := mean(r.still(s, 16))
	if within(t, "the live glow", mean(r.denoised(s, 4))[1], plain[1], 0.04); plain[1] < 0.01 || plain[0] > plain[1] {
		t.Errorf("blue water over a black bed gives %v", plain)
	}
}

func TestLeavesGlowWithTheSunBehindThem(t *testing.T) {
	leaf := world.Plain("", 90, 200, 60).With(world.Leaves)
	r, s := newLiveRig(t), scene(fill(withMaterials(leaf), world.Pos{-50, -50, 10}, world.Pos{50, 50, 11}, 1), [3]float64{}, [3]float64{0, 1, 9}, 8)
	s.Look.Sun.Strength, s.Look.Sky.Hour, s.Look.Light.Bounces = 1, 12, 0
	opaque := mean(r.still(s, 1))
	s.Look.Surface.Leaves = 0.5
	behind := mean(r.still(s, 4))
	s.Camera.Eye[2] = 20
	front := mean(r.still(s, 4))
	if share := behind[1] / front[1]; opaque[1] != 0 || share < 0.3 || share > 0.5 || behind[0]/behind[1] > front[0]/front[1]/2 {
		t.Fatalf("a leaf gives %v in front, %v from behind, and %v from behind if it is opaque", front, behind, opaque)
	}
}
