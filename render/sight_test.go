package render_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/render"
	"karst/world"
	"karst/world/worldtest"
)

// warren is endless ground with random holes in it.
func warren() *world.World {
	w, random := worldtest.OnGround(100), rand.New(rand.NewPCG(7, 8))
	for range 60 {
		e, _ := worldtest.RandomEdit(random, world.Cube(world.Pos{-90, -90, -90}, 180), 8, 30)
		e.Op = world.Erase
		w = w.Apply(1, e)
	}
	return w
}

func TestCutawayXRayAndParallelViewsMatchTheGoWalk(t *testing.T) {
	const side = 64
	r, w := newRig(t, render.Options{}), warren()
	above := world.Box{Min: world.Pos{-world.Limit, -world.Limit, 10}, Max: world.Everywhere.Max}
	for name, change := range map[string]func(*render.Scene){
		"plane":        func(s *render.Scene) { s.Cut = above },
		"box":          func(s *render.Scene) { s.Cut = world.Box{Min: world.Pos{-50, -70, -20}, Max: world.Pos{60, 40, 120}} },
		"x-ray":        func(s *render.Scene) { s.View = render.XRay },
		"parallel":     func(s *render.Scene) { s.Camera.Orthographic = true },
		"parallel cut": func(s *render.Scene) { s.Camera.Orthographic, s.Cut = true, above },
	} {
		s := scene(w, [3]float64{30.3, -130.2, 190.1}, [3]float64{}, side)
		s.View = render.Draft
		change(&s)
		r.still(s, 1)
		v, lens, differ, found := world.NewView(w), s.Lens(), 0, 0
		for i, got := range must(r.Hits()) {
			want, ok := v.See(lens.Ray((float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side), 900, world.Sight{Cut: s.Cut, XRay: s.View == render.XRay})
			if s.View == render.XRay && got.Material != world.Air {
				got.Found, got.Hit = false, world.Hit{} // the land, which is drawn and not picked
			}
			if ok {
				found++
			}
			if (ok || got.Distance < 900) && (got.Found != ok || got.Cell != want.Cell || got.Normal != want.Normal) {
				differ++
			}
		}
		if differ > side*side/500 || found < side*side/10 {
			t.Errorf("%s: %d of %d hits differ", name, differ, found)
		}
	}
}

func TestMarksTintExactlyTheirVoxels(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	s.View = render.Albedo
	r.still(s, 1)
	plain, ball := must(r.Screen()), world.Sphere{Centre: world.Pos{5, 30, 10}, Radius: 9}
	s.Overlay.Marks[1] = world.Sculpt{}.Apply(world.Edit{Shape: ball, Material: render.Green})
	r.converge(s)
	r.still(s, 1)
	marked, tinted := must(r.Screen()), 0
	for i, hit := range must(r.Hits()) {
		changed := !bytes.Equal(plain.Pix[4*i:4*i+4], marked.Pix[4*i:4*i+4])
		if changed != (ball.Covers(world.Cube(hit.Cell, 1)) == world.All) {
			t.Fatalf("voxel %v: tinted is %v", hit.Cell, changed)
		}
		if changed {
			tinted++
		}
	}
	if tinted < 100 {
		t.Fatalf("only %d pixels are tinted", tinted)
	}
}

func TestDimmingEdgesAndTheGroundAreOfTheScreenAlone(t *testing.T) {
	const side = 96
	box := world.Cube(world.Pos{-3, -3, 0}, 6)
	w := worldtest.Blank(2).Apply(0, world.Edit{Shape: box, Material: 1}).Apply(0, world.Edit{Shape: box.Moved(world.Pos{7}), Material: 1})
	r, s := newRig(t, render.Options{}), scene(w.WithMaterials(w.Materials.With(1, world.Plain("", 200, 200, 200))), [3]float64{3.2, -14.1, 11.3}, [3]float64{3, 0, 2}, side)
	s.View = render.Albedo
	samples := r.converge(s).Samples
	plain, radiance, hits := must(r.Screen()), must(r.Radiance()), must(r.Hits())
	// changes calls visit with each pixel's green, without and with an overlay.
	changes := func(o render.Overlay, visit func(i int, was, is float64)) {
		s.Overlay = o
		if got := r.frame(s).Samples; got != samples {
			t.Fatalf("the picture began again: %d samples after %d", got, samples)
		}
		r.converge(s)
		if !slices.Equal(radiance, must(r.Radiance())) {
			t.Fatal("the radiance changed")
		}
		for i, screen := 0, must(r.Screen()); i < len(hits); i++ {
			visit(i, float64(plain.Pix[4*i+1]), float64(screen.Pix[4*i+1]))
		}
	}

	kept, dimmed := 0, 0
	changes(render.Overlay{Dim: true, Focus: world.Sculpt{}.Apply(world.Edit{Shape: box, Material: render.InFocus})}, func(i int, was, is float64) {
		want := was
		switch {
		case !hits[i].Found:
			return
		case box.Contains(hits[i].Cell):
			kept++
		default:
			want, dimmed = 0.42*was, dimmed+1
		}
		if math.Abs(is-want) > 2 {
			t.Fatalf("voxel %v went from %g to %g, not %g", hits[i].Cell, was, is, want)
		}
	})
	if kept < 300 || dimmed < 300 {
		t.Fatalf("%d pixels are in focus, and %d dimmed", kept, dimmed)
	}

	lined := 0
	changes(render.Overlay{Edges: true}, func(i int, was, is float64) {
		if is > was || is < was && !hits[i].Found {
			t.Fatalf("pixel %d went from %g to %g", i, was, is)
		}
		if is < was-30 {
			lined++
		}
	})
	if all := kept + dimmed; lined < all/10 || lined > all*3/4 {
		t.Errorf("%d of %d pixels are on an edge", lined, all)
	}

	onLines := 0
	changes(render.Overlay{Ground: world.Box{Min: world.Pos{-40, -40, 0}, Max: world.Pos{40, 40, 1}}}, func(i int, was, is float64) {
		along := s.Lens().Direction((float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side)
		at := s.Lens().Eye.Add(along.Mul(-s.Lens().Eye[2] / along[2]))
		switch {
		case hits[i].Found && hits[i].Cell[2] > 0 && is != was:
			t.Fatalf("the grid shows through voxel %v", hits[i].Cell)
		case !hits[i].Found && along[2] < 0 && at.Len() < 20 && math.Abs(at[0]-10*math.Round(at[0]/10)) < 0.04:
			if onLines++; math.Abs(is-was) < 20 {
				t.Fatalf("there is no line at %v", at)
			}
		}
	})
	if onLines == 0 {
		t.Error("no pixel is on a line of the ground")
	}
}

func TestTheWorkLightShowsOnScreenAndNeverInRadiance(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	s.World = s.World.WithMaterials(s.World.Materials.With(3, world.Plain("", 9, 9, 9)))
	s.Overlay.WorkLight = true
	radiance := r.still(s, 1)
	if darkest := slices.Min(must(r.Screen()).Pix); mean(radiance) != [3]float64{} || darkest < 20 {
		t.Fatalf("the radiance is %v, and the darkest byte %d", mean(radiance), darkest)
	}
}

func TestAnXRayFromAfarShowsTheCave(t *testing.T) {
	const side = 32
	cave := world.Cube(world.Pos{-40, -40, -140}, 80)
	w := worldtest.OnGround(0).Apply(1, world.Edit{Op: world.Erase, Shape: cave})
	r, s := newRig(t, render.Options{}), scene(w, [3]float64{0.3, -200.2, 1500.1}, [3]float64{0, 0, -60}, side)
	s.View, s.Camera.FOV = render.XRay, 8
	r.still(s, 1)
	want, ok := world.NewView(w).See(s.Lens().Ray(0.5, 0.5), world.MaxWalk, world.Sight{XRay: true})
	got, light := must(r.Hits())[side*side/2+side/2], must(r.Radiance())
	if !ok || !cave.Contains(want.Cell) || !got.Found || !cave.Contains(got.Cell) {
		t.Fatalf("the Go walk sees %+v, and the GPU %+v", want, got)
	}
	if air, rock := light[side*side/2+side/2][2], light[0][2]; air < 5*rock {
		t.Errorf("the cave has faded to %g, against %g for rock", air, rock)
	}
}

func TestAClippedCursorShowsWhatTheClippedDabDoes(t *testing.T) {
	const side = 96
	r, centre := newRig(t, render.Options{}), world.Pos{0, 0, -1}
	for _, op := range []world.Op{world.Add, world.Erase} {
		s := scene(worldtest.OnGround(0), [3]float64{20.3, -200.2, 260.1}, [3]float64{}, side)
		s.View = render.Albedo
		r.still(s, 1)
		plain := must(r.Screen())
		cursor := render.Cursor{Form: render.BoxCursor, Op: op, Centre: centre, Radius: 100, Material: 5, Clipped: true, Lowest: -6, Highest: 9}
		s.Overlay.Cursor = cursor
		r.still(s, 1)
		previewed, dab := must(r.Screen()), world.Cube(centre, 1).Grow(99)
		dab.Min[2], dab.Max[2] = cursor.Lowest, cursor.Highest+1
		s.World, s.Overlay.Cursor = s.World.Apply(1, world.Edit{Op: op, Shape: dab, Material: 5}), render.Cursor{}
		r.still(s, 1)
		// A face of the preview has one colour, but for the dither.
		var level [][]byte
		wrong := 0
		for i, hit := range must(r.Hits()) {
			pixel := previewed.Pix[4*i : 4*i+4]
			if inDab := dab.Contains(hit.Cell) || dab.Contains(hit.Cell.Add(hit.Normal)); inDab == bytes.Equal(plain.Pix[4*i:4*i+4], pixel) {
				wrong++
			} else if inDab && hit.Normal[2] == 1 {
				level = append(level, pixel)
			}
		}
		reddest, palest := slices.MaxFunc(level, bytes.Compare)[0], slices.MinFunc(level, bytes.Compare)[0]
		if wrong > 8 || len(level) < 500 || reddest-palest > 30 {
			t.Errorf("%v: %d pixels disagree with the dab, and its %d level ones are from %d to %d", op, wrong, len(level), palest, reddest)
		}
	}
}

func TestTheDraftViewSeesTheBedFromUnderWater(t *testing.T) {
	const side = 8
	materials := worldtest.Materials(2)
	materials[1] = world.Material{Colour: [3]uint8{255, 0, 0}}
	materials[2] = world.Material{Colour: [3]uint8{0, 0, 255}, Kind: world.Glass, Transparency: 1, IOR: 1.33, Traits: world.Water}
	w := worldtest.Blank(2).WithMaterials(materials).Apply(0, world.Edit{Shape: world.Cube(world.Pos{-64, -64, -128}, 128), Material: 1}).
		Apply(0, world.Edit{Shape: world.Cube(world.Pos{-64, -64, 0}, 128), Material: 2})
	r := newRig(t, render.Options{})
	redAt := func(height float64) float64 {
		s := scene(w, [3]float64{0.5, 0.5, height}, [3]float64{0.5, 1, 0}, side)
		s.View = render.Draft
		r.still(s, 1)
		seen := mean(must(r.Radiance()))
		if seen[2] == 0 {
			t.Errorf("from %g voxels over the bed, the water has no colour", height)
		}
		return float64(seen[0])
	}
	if near, far := redAt(12), redAt(60); near < 0.2 || math.Abs(far/near-0.5) > 0.06 {
		t.Errorf("the bed shows as %g, and 48 voxels further off as %g and not half that", near, far)
	}
}
