package world_test

import (
	"math/rand/v2"
	"testing"

	"karst/world"
	"karst/world/worldtest"
)

func noisyChunk(r *rand.Rand, materials int) *world.Chunk {
	var b world.Builder
	for range 40 {
		var voxels, back [world.BrickVoxels]world.MaterialID
		for i := range voxels {
			voxels[i] = world.MaterialID(r.IntN(materials + 1))
		}
		brick := world.NewBrick(&voxels)
		if brick.Unpack(&back); back != voxels || brick.At(world.Pos{3, 5, 6}) != voxels[3+5*8+6*64] {
			panic("a brick does not hold what it was given")
		}
		b.Set(r.IntN(world.ChunkBricks), brick)
	}
	return b.Chunk()
}

func TestPackingIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	var s world.Sculpt
	for i := range 40 {
		e, _ := worldtest.RandomEdit(r, world.Cube(world.Pos{}, 64), 8, 40)
		s = s.Apply(e)
		want := s.Patch(world.ChunkKey{})
		if got, err := world.UnpackPatch(s.Packed(world.Pos{})); !want.Empty() && (err != nil || !got.Equal(want)) {
			t.Fatalf("patch %d: %v", i, err)
		}
	}
	for _, c := range []*world.Chunk{nil, world.UniformChunk(65535), noisyChunk(r, 1), noisyChunk(r, 5), noisyChunk(r, 65535)} {
		if got, err := world.UnpackChunk(world.PackChunk(c)); err != nil || !got.Equal(c) {
			t.Fatalf("a chunk of %d voxels: %v", c.Count(), err)
		}
	}
}

func FuzzUnpackChunk(f *testing.F) {
	r := rand.New(rand.NewPCG(9, 10))
	for _, c := range []*world.Chunk{nil, world.UniformChunk(3), noisyChunk(r, 2)} {
		packed := world.PackChunk(c)
		f.Add(packed)
		f.Add(packed[:len(packed)-1])
	}
	f.Fuzz(func(t *testing.T, packed []byte) {
		c, err := world.UnpackChunk(packed)
		if err != nil {
			return
		}
		solid := 0
		for p := range world.Cube(world.Pos{}, world.ChunkSize).Positions {
			if c.At(p) != world.Air {
				solid++
			}
		}
		if solid != c.Count() {
			t.Fatalf("%d voxels read as solid, of %d", solid, c.Count())
		}
	})
}

func TestEvictedEditsComeBackWithoutGenerating(t *testing.T) {
	w := worldtest.OnGround(0)
	for x := range int32(30) {
		w = w.Apply(1, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: world.Pos{x * 64, 32, -32}, Radius: 25}})
	}
	w = w.Apply(1, world.Edit{Op: world.Erase, Shape: world.ChunkKey{Pos: world.Pos{31, 0, -1}}.Box()})
	store := world.NewStore(world.StoreOptions{BudgetBytes: 64 << 10, SpillDir: t.TempDir()})
	defer store.Close()
	exact := world.NewView(w)
	visit := func(y int32) {
		for x := range int32(32) {
			if key := (world.ChunkKey{Pos: world.Pos{x, y, -1}}); !store.Chunk(w, key).Equal(exact.Chunk(key)) {
				t.Fatalf("%v is wrong", key)
			}
		}
	}
	visit(0)
	visit(5)
	left := store.Stats()
	visit(0)
	back := store.Stats()
	if left.SpilledBytes == 0 || back.Generated != left.Generated+1 || back.Restored != 31 || back.Bytes+back.KeptBytes > 32<<10 {
		t.Fatalf("on leaving %+v, on return %+v; only the one unedited chunk should be generated", left, back)
	}
}

func TestStaleAndDamagedKeptChunksAreRebuilt(t *testing.T) {
	key := world.ChunkKey{Pos: world.Pos{0, 0, -1}}
	dig := func(w *world.World, x int32) *world.World {
		return w.Apply(1, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: world.Pos{x, 9, -9}, Radius: 5}})
	}
	old := dig(worldtest.OnGround(0), 9)
	w := dig(old, 30)
	stale, _ := world.NewView(old).Store.Keep(old, key)
	damaged, _ := world.NewView(w).Store.Keep(w, key)
	damaged.Packed = damaged.Packed[:len(damaged.Packed)/2]
	for i, k := range []world.KeptChunk{stale, damaged} {
		v := world.NewView(w)
		v.Store.Offer(k)
		if !v.Chunk(key).Equal(world.NewView(w).Chunk(key)) || v.Store.Stats().Restored != 0 || v.Store.Stats().Refused != int64(i) {
			t.Fatalf("case %d: %+v", i, v.Store.Stats())
		}
	}
}
