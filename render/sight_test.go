package render_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"karst/internal/worldtest"
	"karst/render"
	"karst/world"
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
		"parallel":     func(s *render.Scene) { s.Parallel = true },
		"parallel cut": func(s *render.Scene) { s.Parallel, s.Cut = true, above },
	} {
		s := scene(w, [3]float64{30.3, -130.2, 190.1}, [3]float64{}, side)
		s.View = render.Draft
		change(&s)
		r.still(s, 1)
		v, lens, differ, found := world.NewView(w), s.Lens(), 0, 0
		for i, got := range must(r.Hits()) {
			want, ok := v.See(lens.Ray((float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side), 900, world.Sight{Cut: s.Cut, XRay: s.View == render.XRay})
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

func TestTheWorkLightShowsOnScreenAndNeverInRadiance(t *testing.T) {
	r, s := newRig(t, render.Options{}), litRoom()
	s.World = s.World.WithMaterials(s.World.Materials.With(3, world.Plain("", 9, 9, 9)))
	s.Overlay.WorkLight = true
	radiance := r.still(s, 1)
	if darkest := slices.Min(must(r.Screen()).Pix); mean(radiance) != [3]float64{} || darkest < 20 {
		t.Fatalf("the radiance is %v, and the darkest byte %d", mean(radiance), darkest)
	}
}
