package render_test

import (
	"math/rand/v2"
	"testing"

	"karst/render"
	documents "karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

// hardRays starts rays in a box: any way, along axes, along diagonals, and from borders of cells, bricks and chunks.
func hardRays(r *rand.Rand, box world.Box, n int) []world.Ray {
	rays := make([]world.Ray, n)
	for i := range rays {
		var from, along [3]float64
		for along == [3]float64{} {
			for axis := range from {
				from[axis], along[axis] = float64(box.Min[axis])+r.Float64()*float64(box.Size()[axis]), r.NormFloat64()
				if i&1 != 0 {
					grid := []int{1, 1, 8, 64}[r.IntN(4)]
					from[axis] = float64(int(from[axis]) / grid * grid)
				}
				if i&2 != 0 {
					along[axis] = float64(r.IntN(3) - 1)
				}
			}
		}
		rays[i] = world.NewRay(from, along)
	}
	return rays
}

// matchWalk demands the same cell, face, material and distance, to the bit.
func (r rig) matchWalk(v world.View, rays []world.Ray) (hits int) {
	r.Helper()
	for i, got := range must(r.Cast(rays)) {
		want, found := v.Cast(rays[i], 2000)
		if got.Found != found || got.Unknown || got.Hit != want {
			r.Fatalf("ray %+v: the GPU found %+v, and Go %+v", rays[i], got, want)
		}
		if found {
			hits++
		}
	}
	return hits
}

func TestHitsEqualTheGoWalk(t *testing.T) {
	r := newRig(t, render.Options{})
	for _, centre := range []world.Pos{{}, {1_000_000, -1_000_000, 1_000_000}, {4096, 4096, -4096}} {
		random, box := rand.New(rand.NewPCG(1, 2)), world.Cube(centre.Offset(-128), 256)
		w := rubble(random, box, 500)
		r.Reset()
		s := scene(w, point(centre.Offset(-160)), point(centre), 96)
		s.View = render.Depth
		r.still(s, 1)
		v := world.NewView(w)
		if hits := r.matchWalk(v, hardRays(random, box, 40_000)); hits < 10_000 {
			t.Fatalf("only %d rays hit anything", hits)
		}

		// A picture's rays are aimed on the GPU, whose rounding may tip a few across an edge.
		lens, differ := render.NewLens(s.Camera, 1), 0
		for i, got := range must(r.Hits()) {
			want, _ := v.Cast(lens.Ray((float64(i%96)+0.5)/96, (float64(i/96)+0.5)/96), 2000)
			if got.Cell != want.Cell || got.Material != want.Material {
				differ++
			}
		}
		if differ > 96*96/500 {
			t.Fatalf("%d pixels differ from the Go walk near %v", differ, centre)
		}
	}
}

func TestTheMirrorFollowsEditsUndoAndRedo(t *testing.T) {
	r, random := newRig(t, render.Options{}), rand.New(rand.NewPCG(3, 4))
	box := world.Cube(world.Pos{-40, -40, -40}, 80)
	start := worldtest.Blank(8)
	h := documents.NewHistory("start", documents.New(start.WithMaterials(start.Materials.With(3, world.Glowing("", 255, 200, 90, 2)))), 0)
	s, v := scene(h.Document().World, [3]float64{0, -150, 0}, [3]float64{}, 8), world.NewView(nil)
	for range 150 {
		switch random.IntN(5) {
		case 0:
			h.Undo()
		case 1:
			h.Redo()
		default:
			e, _ := worldtest.RandomEdit(random, box, 8, 16)
			h.Commit("edit", h.Document().WithWorld(h.Document().World.Apply(0, e)))
		}
		s.World, v.World = h.Document().World, h.Document().World
		for r.frame(s).Stream.Queued > 0 {
		}
		r.matchWalk(v, hardRays(random, box, 600))
	}
	// A ray that starts in a voxel reads it, so this compares every one.
	var rays []world.Ray
	for p := range box.Positions {
		rays = append(rays, world.Ray{Cell: p, Frac: [3]float32{0.5, 0.5, 0.5}, Dir: [3]float32{0, 0, 1}})
	}
	if hits := r.matchWalk(v, rays); hits < 20_000 {
		t.Fatalf("only %d voxels were read", hits)
	}
}

func TestAnEditUploadsOnlyItsBricks(t *testing.T) {
	r, random := newRig(t, render.Options{}), rand.New(rand.NewPCG(5, 6))
	s := scene(rubble(random, world.Cube(world.Pos{22, 22, 22}, 20), 60), [3]float64{32, -80, 32}, [3]float64{32, 32, 32}, 8)
	r.still(s, 1)
	before, held := r.Metrics(), world.NewView(s.World)
	s.World = s.World.Apply(0, world.Edit{Shape: world.Cube(world.Pos{30, 30, 30}, 1), Material: 299})
	r.frame(s)
	const table, aFewBricks = 2052, 1000
	if sent := r.Metrics().UploadBytes - before.UploadBytes; before.VoxelBytes < 5*table || sent > table+aFewBricks+render.FrameBytes {
		t.Fatalf("one voxel sent %d bytes, of a chunk of %d", sent, before.VoxelBytes)
	}
	held.World = s.World
	r.matchWalk(held, hardRays(random, world.Cube(world.Pos{}, 64), 2000))
}

func TestAnEyeInRockSeesTheCave(t *testing.T) {
	w := worldtest.OnGround(0).Apply(1, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{-50, 40, -150}, 100)})
	r, s := newRig(t, render.Options{}), scene(w, [3]float64{0.5, 0.5, -100.5}, [3]float64{0.5, 9, -100.5}, 9)
	r.still(s, 1)
	if got := must(r.Hits())[40]; got.Cell != (world.Pos{0, 140, -101}) {
		t.Fatalf("the middle pixel sees %+v", got)
	}
}
