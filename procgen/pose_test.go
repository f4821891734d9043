package procgen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"karst/world"
)

func posed(t testing.TB, name string, pose world.GeneratorPose) world.Generator {
	spec := defaultSpec(t, name, 1)
	spec.Pose = pose
	return mustNew(t, spec)
}

var somePoses = []world.GeneratorPose{
	{Move: world.Pos{128, -64, 64}}, {Move: world.Pos{13, -7, 5}}, {Move: world.Pos{-3, 70, 0}, Turn: 90}, {Turn: 180},
	{Move: world.Pos{1 << 28, 11, -9}, Turn: 270}, {Turn: 45}, {Move: world.Pos{-500_001, 33, 21}, Turn: 163},
}

// plainSource is the twin of a pose: the source's voxel under the middle of one, in floating point. It is false within rounding of a face.
func plainSource(pose world.GeneratorPose, p world.Pos) (world.Pos, bool) {
	sin, cos := math.Sincos(float64(pose.Turn) * math.Pi / 180)
	d := p.Sub(pose.Move).Middle()
	x, y := cos*d[0]+sin*d[1], cos*d[1]-sin*d[0]
	return world.PosAt([3]float64{x, y, d[2]}), min(math.Abs(x-math.Round(x)), math.Abs(y-math.Round(y))) > 1e-5
}

func TestAPosedGeneratorMatchesItsTwin(t *testing.T) {
	own := viewOf(posed(t, "terrain", world.GeneratorPose{}))
	for _, pose := range somePoses {
		v, solid := viewOf(posed(t, "terrain", pose)), 0
		for p := range world.Cube(pose.Move.Offset(-21), 43).Positions { // across the faces of chunks on both sides
			from, sure := plainSource(pose, p)
			if got := v.At(p); sure && got != own.At(from) {
				t.Fatalf("%+v: %v is %d, want %d", pose, p, got, own.At(from))
			} else if got != world.Air {
				solid++
			}
		}
		if solid < 10_000 || solid > 70_000 {
			t.Fatalf("%+v: %d voxels are solid, so the sample misses the surface", pose, solid)
		}
	}
}

func TestPosedCoarseLevelsErrTowardsSolid(t *testing.T) {
	own, r := viewOf(posed(t, "terrain", world.GeneratorPose{})), rand.New(rand.NewPCG(4, 4))
	for _, pose := range somePoses {
		v := viewOf(posed(t, "terrain", pose))
		for _, level := range []int{1, 3, 9} {
			const samples = 2000
			excess := 0
			for range samples {
				p := pointIn(r, world.Cube(pose.Move.Offset(-20<<level), 40<<level))
				from, sure := plainSource(pose, p)
				was, is := own.Chunk(world.ChunkAt(from, level)).At(from.Shr(level)), v.Chunk(world.ChunkAt(p, level)).At(p.Shr(level))
				if sure && was != world.Air && is == world.Air {
					t.Fatalf("%+v, level %d: the cell at %v has opened", pose, level, p)
				} else if was == world.Air && is != world.Air {
					excess++
				}
			}
			// A layer of one cell is 2.5% of the samples.
			if excess > samples*8/100 {
				t.Errorf("%+v, level %d: %d of %d samples were filled", pose, level, excess, samples)
			}
		}
	}
}

// speckles carves, fills and paints at random within one chunk of every level.
type speckles struct{}

func (speckles) Untouched(key world.ChunkKey) bool { return key.Pos != world.Pos{} }

func (s speckles) Generate(key world.ChunkKey) world.Patch {
	if s.Untouched(key) {
		return world.Patch{}
	}
	var sculpt world.Sculpt
	r := rand.New(rand.NewPCG(5, 5))
	for i := range 30 {
		sculpt = sculpt.Apply(world.Edit{Op: world.Op(i % 3), Shape: world.Sphere{Centre: pointIn(r, world.Cube(world.Pos{}, 64)), Radius: 12}, Material: world.MaterialID(2 + i%4)})
	}
	return sculpt.Patch(world.ChunkKey{})
}

func TestAPoseKeepsHolesPaintAndUntouchedChunks(t *testing.T) {
	own := speckles{}.Generate(world.ChunkKey{})
	for _, pose := range somePoses {
		g, err := Assemble(Info{}, world.GeneratorSpec{Pose: pose}, speckles{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for level := range 3 {
			skipped := 0
			for at := range world.Cube(world.ChunkAt(pose.Move, level).Pos, 1).Grow(2).Positions {
				key := world.ChunkKey{Level: level, Pos: at}
				p := g.Generate(key)
				if g.Untouched(key) {
					if skipped++; !p.Empty() {
						t.Fatalf("%+v: %v is not untouched", pose, key)
					}
					continue
				}
				for cell := range (world.Box{Min: world.Pos{2: 20}, Max: world.Pos{64, 64, 21}}).Positions {
					got := [3]world.MaterialID{p.Carved.At(cell), p.Solid.At(cell), p.Painted.At(cell)}
					from, sure := plainSource(pose, key.Corner().Add(cell))
					if max(min(got[0], got[1]), min(got[1], got[2]), min(got[0], got[2])) != world.Air {
						t.Fatalf("%+v: %v of %v is in two grids", pose, cell, key)
					}
					if level == 0 && sure && world.Cube(world.Pos{}, 64).Contains(from) && got != [3]world.MaterialID{own.Carved.At(from), own.Solid.At(from), own.Painted.At(from)} {
						t.Fatalf("%+v: %v of %v is %v", pose, cell, key, got)
					}
				}
			}
			if skipped < 100 {
				t.Errorf("%+v: only %d of 125 chunks of level %d are untouched", pose, skipped, level)
			}
		}
	}
}

func TestPosesAreTheRecordedOnes(t *testing.T) {
	for turn := range int32(360) {
		sin, cos := math.Sincos(float64(turn) * math.Pi / 180)
		for _, v := range []float64{sin, cos} {
			if _, part := math.Modf(math.Abs(v) * (1 << world.TurnShift)); math.Abs(part-0.5) < 1e-4 {
				t.Errorf("%d degrees could round otherwise on another machine", turn)
			}
		}
	}
	if got := digest(posed(t, "rock", world.GeneratorPose{Move: world.Pos{13, -7, 5}, Turn: 31}), sampleKeys(), 3); got != 0xd6be4146f85c643e {
		t.Errorf("it hashes to %#x", got)
	}
}

func TestABoxGoesWithItsGeneratorAndALevelStays(t *testing.T) {
	to := world.GeneratorPose{Move: world.Pos{100, 0, 7}, Turn: -270}
	boxed := Reposed(world.GeneratorSpec{Within: world.Box{Min: world.Pos{10, 20, 0}, Max: world.Pos{41, 30, 5}}}, to)
	if want := (world.Box{Min: world.Pos{70, 10, 7}, Max: world.Pos{80, 41, 12}}); boxed.Within != want || boxed.Pose.Turn != 90 {
		t.Errorf("the box is %v at %d degrees, want %v", boxed.Within, boxed.Pose.Turn, want)
	}
	if got := Reposed(world.GeneratorSpec{Within: world.Above(9)}, to).Within; got != world.Above(9) {
		t.Errorf("the level has become %v", got)
	}
}

// BenchmarkPose makes the land's surface, with the rock and the sky about it, over 16 by 16 chunks from cold caches.
func BenchmarkPose(b *testing.B) {
	for _, level := range []int{0, 2} {
		for name, pose := range map[string]world.GeneratorPose{"none": {}, "moved": {Move: world.Pos{13, -7, 5}}, "quarter": {Turn: 90}, "angle": {Turn: 30}} {
			b.Run(fmt.Sprint(name, "/level ", level), func(b *testing.B) {
				for b.Loop() {
					g := posed(b, "terrain", pose)
					for at := range (world.Box{Min: world.Pos{-8, -8, -3}, Max: world.Pos{8, 8, 5}}).Positions {
						if key := (world.ChunkKey{Level: level, Pos: at}); !g.Untouched(key) {
							g.Generate(key)
						}
					}
				}
			})
		}
	}
}
