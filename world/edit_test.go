package world_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
	"karst/world/worldtest"
)

// site straddles the origin, so it has chunk borders and negative coordinates.
var site = world.Box{Min: world.Pos{-36, -28, -40}, Max: world.Pos{36, 28, 24}}

// dense is the plain twin of a world: one material for each voxel of site.
type dense []world.MaterialID

func newDense(at func(world.Pos) world.MaterialID) (d dense) {
	for p := range site.Positions {
		d = append(d, at(p))
	}
	return d
}

func (d dense) apply(e world.Edit, inside func(world.Pos) bool) dense {
	d, i := slices.Clone(d), 0
	for p := range site.Positions {
		switch {
		case !inside(p):
		case e.Op == world.Erase:
			d[i] = world.Air
		case e.Op == world.Add || d[i] != world.Air:
			d[i] = e.Material
		}
		i++
	}
	return d
}

func (d dense) check(t *testing.T, v world.View) {
	t.Helper()
	chunks, i := map[world.ChunkKey]*world.Chunk{}, 0
	for p := range site.Coarsen(world.ChunkShift).Positions {
		chunks[world.ChunkKey{Pos: p}] = v.Chunk(world.ChunkKey{Pos: p})
	}
	for p := range site.Positions {
		if got := chunks[world.ChunkAt(p, 0)].At(p); got != d[i] {
			t.Fatalf("voxel %v is %d, want %d", p, got, d[i])
		}
		i++
	}
}

func TestEditsUndoAndRedoMatchADenseArray(t *testing.T) {
	ground := &worldtest.Ground{Top: 3}
	for name, c := range map[string]struct {
		start  *world.World
		at     func(world.Pos) world.MaterialID
		budget int64
	}{
		"blank":                {worldtest.Blank(8), func(world.Pos) world.MaterialID { return world.Air }, 0},
		"ground":               {worldtest.OnGround(3), func(p world.Pos) world.MaterialID { return ground.At(p[2]) }, 0},
		"ground, all evicting": {worldtest.OnGround(3), func(p world.Pos) world.MaterialID { return ground.At(p[2]) }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			store := world.NewStore(world.StoreOptions{BudgetBytes: c.budget, SpillDir: t.TempDir()})
			defer store.Close()
			h, twins := scene.NewHistory("start", scene.New(c.start), 0), []dense{newDense(c.at)}
			for range 70 {
				switch w, layer := h.Document().World.StrokeLayer(); r.IntN(6) {
				case 0:
					h.Undo()
				case 1:
					h.Redo()
				case 2: // what the journal does
					for chunk := range w.Layers[layer].Sculpt.Chunks() {
						w.Layers[layer].Sculpt.Packed(chunk)
					}
					runtime.GC()
				default:
					e, inside := worldtest.RandomEdit(r, site, 8, 24)
					if next := w.Apply(layer, e); next != w {
						twins = append(twins[:h.At()+1], twins[h.At()].apply(e, inside))
						h.Commit("edit", h.Document().WithWorld(next))
					} else {
						twins[h.At()].apply(e, inside).check(t, world.View{World: w, Store: store})
					}
				}
				twins[h.At()].check(t, world.View{World: h.Document().World, Store: store})
			}
		})
	}
}

func TestOnePatchDoesWhatTwoDid(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	key := world.ChunkKey{}
	under := (&worldtest.Ground{Top: 40}).Generate(key).Solid
	for range 20 {
		var a, b world.Sculpt
		for range 6 {
			e, _ := worldtest.RandomEdit(r, key.Box(), 8, 30)
			f, _ := worldtest.RandomEdit(r, key.Box(), 8, 30)
			a, b = a.Apply(e), b.Apply(f)
		}
		if p, q := a.Patch(key), b.Patch(key); !p.Then(q).Over(under).Equal(q.Over(p.Over(under))) {
			t.Fatal("Then differs from laying one patch over the other")
		}
	}
}

func TestHandEditsOutliveTheGenerator(t *testing.T) {
	w := worldtest.OnGround(10)
	w = w.Apply(1, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: world.Pos{0, 0, -30}, Radius: 4}})
	w = w.Apply(1, world.Edit{Op: world.Paint, Shape: world.Sphere{Centre: world.Pos{0, 0, 5}, Radius: 3}, Material: 5})
	if got := world.NewView(w).At(world.Pos{0, 0, 5}); got != 5 {
		t.Fatalf("the painted voxel is %d", got)
	}
	lower := world.NewView(w.WithLayer(0, world.Layer{ID: 1, Generator: &worldtest.Ground{Top: 0}}))
	if lower.At(world.Pos{0, 0, 5}) != world.Air || lower.At(world.Pos{0, 0, -30}) != world.Air || lower.At(world.Pos{0, 0, -40}) != 1 {
		t.Fatal("after lowering the ground, paint should not float and the hole should stay")
	}
}

func TestAnEditSharesWhatItDidNotTouch(t *testing.T) {
	v := world.NewView(worldtest.OnGround(40).Apply(1, world.Edit{Op: world.Erase, Shape: world.Sphere{Centre: world.Pos{30, 30, 30}, Radius: 25}}))
	before, old := v.Chunk(world.ChunkKey{}), v.World
	v.World = old.Apply(1, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{1, 1, 1}, 2)})
	after, changed := v.Chunk(world.ChunkKey{}), 0
	for i := range world.ChunkBricks {
		if after.Brick(i) != before.Brick(i) {
			changed++
		}
	}
	chunks, everywhere := v.World.ChangedSince(old)
	if got := slices.Collect(chunks); changed != 1 || everywhere || !slices.Equal(got, []world.Pos{{}}) {
		t.Fatalf("%d bricks and chunks %v changed, want one of each", changed, got)
	}
	if again := v.World.Apply(1, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{1, 1, 1}, 2)}); again != v.World {
		t.Fatal("an edit that changes nothing should return the same world")
	}
}

func TestCoarseLevelsErrTowardsSolid(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	var s world.Sculpt
	for range 60 {
		e, _ := worldtest.RandomEdit(r, world.Cube(world.Pos{-128, 0, -128}, 128), 8, 30)
		s = s.Apply(e)
	}
	for level := 1; level <= 2; level++ {
		key := world.ChunkKey{Level: level, Pos: world.Pos{-1, 0, -1}}
		coarse := s.Patch(key)
		var fine [8]world.Patch
		for i := range fine {
			fine[i] = s.Patch(key.Child(i))
		}
		for p := range world.Cube(world.Pos{}, world.ChunkSize).Positions {
			f, carved, top := fine[p[0]>>5|p[1]>>5<<1|p[2]>>5<<2], true, world.Air
			for q := range world.Cube(p.Shl(1), 2).Positions {
				carved = carved && f.Carved.At(q) != world.Air
				if id := f.Solid.At(q); id != world.Air {
					top = id
				}
			}
			if coarse.Solid.At(p) != top || (coarse.Carved.At(p) != world.Air) != carved || top != world.Air && coarse.Painted.At(p) != world.Air {
				t.Fatalf("cell %v of level %d: solid %d, want %d; carved should be %v", p, level, coarse.Solid.At(p), top, carved)
			}
		}
	}
}

func TestHashFollowsVoxelsAndNotIDs(t *testing.T) {
	summary := func(w *world.World) world.Summary {
		s, err := world.NewView(w).Summarise(context.Background(), w.Region())
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	far := world.Pos{1_000_000, -3, 60}
	box, half := world.Cube(far, 10), world.Box{Min: far, Max: far.Add(world.Pos{5, 10, 10})}
	a := worldtest.Blank(3).Apply(0, world.Edit{Shape: box, Material: 1})
	b := worldtest.Blank(3)
	b = b.WithMaterials(b.Materials.With(2, b.Materials[1]).With(3, b.Materials[1])).Push(world.Layer{})
	b = b.Apply(0, world.Edit{Shape: box, Material: 2}).Apply(1, world.Edit{Shape: half, Material: 3})
	if sa, sb := summary(a), summary(b); sa.Hash != sb.Hash || sa.Voxels != 1000 || sa.Bounds != box {
		t.Fatalf("got %+v and %+v", sa, sb)
	}
	if summary(a).Hash == summary(a.Apply(0, world.Edit{Shape: world.Cube(far, 1), Material: 2})).Hash {
		t.Fatal("one repainted voxel should change the hash")
	}
}

func TestWhatALayerCoversIsNotGenerated(t *testing.T) {
	store, key, ground := world.NewStore(world.StoreOptions{}), world.ChunkKey{}, worldtest.OnGround(40)
	dug := ground.Apply(1, world.Edit{Op: world.Erase, Shape: key.Box()})
	if c := store.Chunk(dug, key); c != nil || store.Stats().Generated != 0 {
		t.Fatalf("got %v, with %+v", c, store.Stats())
	}
	// The same store must make the ground once some of it shows again.
	half := ground.Apply(1, world.Edit{Op: world.Erase, Shape: world.Cube(world.Pos{}, 32)})
	for _, w := range []*world.World{half, dug, ground, half} {
		if !store.Chunk(w, key).Equal(world.NewView(w).Chunk(key)) {
			t.Fatal("the chunk is not that of a fresh store")
		}
	}
}
