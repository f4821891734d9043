package procgen

import (
	"math/rand/v2"
	"strings"
	"testing"

	"karst/world"
)

var paddock = world.Box{Min: world.Pos{-150, -93, -77}, Max: world.Pos{141, 130, 90}}

// boxedRock has no chamber, so its voxels are the shape of its fence.
func boxedRock(t testing.TB, soft int32) world.Generator {
	spec := defaultSpec(t, "rock", 5)
	spec.Params["chamber_radius"], spec.Within, spec.Soft = 0, paddock, soft
	return mustNew(t, spec)
}

func viewOf(generators ...world.Generator) world.View {
	w := world.New()
	for _, g := range generators {
		w = w.Push(world.Layer{Generator: g})
	}
	return world.NewView(w)
}

func pointIn(r *rand.Rand, b world.Box) world.Pos {
	size := b.Size()
	return b.Min.Add(world.Pos{r.Int32N(size[0]), r.Int32N(size[1]), r.Int32N(size[2])})
}

func TestSoftEdgesLieBetweenTheCoreAndTheBox(t *testing.T) {
	for _, soft := range []int32{0, 1, 7, 40, MaxSoft} {
		v, r := viewOf(boxedRock(t, soft)), rand.New(rand.NewPCG(1, 1))
		core, band, kept := paddock.Grow(-min(soft, 83)), 0, 0
		for range 100_000 {
			p := pointIn(r, paddock.Grow(9))
			solid := v.At(p) != world.Air
			switch {
			case core.Contains(p) && !solid, !paddock.Contains(p) && solid:
				t.Fatalf("softness %d: %v is solid: %v", soft, p, solid)
			case paddock.Contains(p) && !core.Contains(p):
				if band++; solid {
					kept++
				}
			}
		}
		if soft > 1 && (kept < band/10 || kept > band*3/4 || v.At(paddock.Min) != world.Air) {
			t.Errorf("softness %d keeps %d of %d voxels of its band, or a sharp corner", soft, kept, band)
		}
		if v.World.Endless() || v.World.Region() != paddock {
			t.Errorf("the world's region is %v", v.World.Region())
		}
	}
}

func TestASoftFaceWandersWithoutSteps(t *testing.T) {
	v := viewOf(boxedRock(t, 40))
	top := func(x, y int32) int32 {
		z := paddock.Max[2]
		for v.At(world.Pos{x, y, z}) == world.Air {
			z--
		}
		return z
	}
	lo, hi := paddock.Max[2], paddock.Min[2]
	for y := int32(-50); y < 90; y += 7 {
		for x := int32(-110); x < 100; x++ {
			z := top(x, y)
			if lo, hi = min(lo, z), max(hi, z); max(z-top(x+1, y), top(x+1, y)-z) > 4 {
				t.Fatalf("a step from %d to %d at %d,%d", z, top(x+1, y), x, y)
			}
		}
	}
	if hi-lo < 15 {
		t.Errorf("the top lies only from %d to %d", lo, hi)
	}
}

func TestCoarseEdgesErrTowardsSolid(t *testing.T) {
	for _, soft := range []int32{0, 5, 24, 70} {
		// Terrain far below its box is all air, so it digs a pit in the shape of the fence.
		air, lift := defaultSpec(t, "terrain", 5), world.Pos{0, 0, 1 << 16}
		air.Within, air.Soft, air.Mode = paddock.Moved(lift), soft, world.Carve
		for name, c := range map[string]struct {
			world.View
			world.Box
		}{"block": {viewOf(boxedRock(t, soft)), paddock}, "pit": {viewOf(mustNew(t, defaultSpec(t, "rock", 1)), mustNew(t, air)), air.Within}} {
			for level := 1; level <= 12; level++ {
				r, opened, excess := rand.New(rand.NewPCG(2, 2)), 0, 0
				const samples = 20_000
				for range samples {
					p := pointIn(r, c.Grow(20))
					fine, coarse := c.At(p) != world.Air, c.Chunk(world.ChunkAt(p, level)).At(p.Shr(level)) != world.Air
					if fine && !coarse {
						opened++
					} else if coarse && !fine {
						excess++
					}
				}
				// A shell one voxel thick is 1.5% of the samples.
				if opened > samples/2000 || excess > samples*3/100<<level {
					t.Errorf("%s of softness %d, level %d: %d opened, %d filled", name, soft, level, opened, excess)
				}
			}
		}
	}
}

func TestModesMeetTheLayersBeneath(t *testing.T) {
	land, spec := mustNew(t, defaultSpec(t, "terrain", 1)), defaultSpec(t, "rock", 5)
	spec.Materials["rock"] = 999
	under, own, fence := viewOf(land), viewOf(mustNew(t, spec)), viewOf(boxedRock(t, 20))
	for _, spec.Within = range []world.Box{{}, paddock} {
		for spec.Mode = world.Merge; spec.Mode <= world.Carve; spec.Mode++ {
			spec.Soft = 20
			v, r := viewOf(land, mustNew(t, spec)), rand.New(rand.NewPCG(3, 3))
			for i := range 20_000 {
				p := pointIn(r, [...]world.Box{paddock.Grow(9), world.Cube(world.Pos{-45, -45, -9}, 90)}[i&1])
				want := under.At(p)
				if solid := own.At(p) != world.Air; spec.Within.Empty() || fence.At(p) != world.Air {
					if spec.Mode == world.Replace || solid == (spec.Mode == world.Merge) {
						want = own.At(p)
					}
				}
				if got := v.At(p); got != want {
					t.Fatalf("mode %d in %v: %v is %d, want %d", spec.Mode, spec.Within, p, got, want)
				}
			}
		}
	}
}

func TestTheFenceIsTheRecordedOne(t *testing.T) {
	if got := digest(boxedRock(t, 30), sampleKeys(), 3); got != 0x70f9d1c8e52a9f98 {
		t.Errorf("it hashes to %#x", got)
	}
}

func TestBadBoxesAndFilesAreExplained(t *testing.T) {
	for want, spoil := range map[string]func(*world.GeneratorSpec){
		"reaches beyond the world":        func(s *world.GeneratorSpec) { s.Within = world.Cube(world.Pos{}, world.Limit+1) },
		"softness must be from 0 to 1024": func(s *world.GeneratorSpec) { s.Soft = -1 },
		"has no mode 3":                   func(s *world.GeneratorSpec) { s.Mode = 3 },
		`reads no file "map"`:             func(s *world.GeneratorSpec) { s.Files = map[string]world.File{"map": {}} },
		"may take 96 MiB together": func(s *world.GeneratorSpec) {
			s.Files = map[string]world.File{"map": {Data: strings.Repeat("x", MaxFileBytes+1)}}
		},
	} {
		spec := defaultSpec(t, "rock", 1)
		spoil(&spec)
		if _, err := New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkFence(b *testing.B) {
	spec := defaultSpec(b, "rock", 1)
	spec.Within, spec.Soft = world.Cube(world.Pos{}, 640), 40
	g := mustNew(b, spec)
	for name, x := range map[string]int32{"core": 5, "edge": 9, "outside": 10} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				g.Generate(world.ChunkKey{Pos: world.Pos{x, 5, 5}})
			}
		})
	}
}
