package vox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/scene"
	"karst/vox/internal/format"
	"karst/world"
)

var (
	silent = parallel.NewMeter(nil, 0)
	stone  = world.Plain("stone", 120, 120, 120)
	glass  = world.Material{Name: "glass", Colour: [3]uint8{200, 220, 255}, Kind: world.Glass, Transparency: 0.8, IOR: 1.5}
)

// randomMaterial is anything that the material editor can make.
func randomMaterial(r *rand.Rand) world.Material {
	sometimes := func(most float32) float32 { return float32(r.IntN(3)/2) * r.Float32() * most }
	return world.Material{
		Colour: [3]uint8{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32())}, Kind: world.MaterialKind(r.IntN(7)),
		Roughness: r.Float32(), Metal: sometimes(1), Emission: sometimes(100), Transparency: sometimes(1), IOR: 3 * r.Float32(),
		Slot: uint8(r.IntN(2) * r.IntN(256)), Flux: uint8(r.IntN(5)),
	}
}

func randomPos(r *rand.Rand, reach int32) world.Pos {
	return world.Pos{r.Int32N(2*reach) - reach, r.Int32N(2*reach) - reach, r.Int32N(2*reach) - reach}
}

// randomWorld has two layers of balls, rods, holes and paint within reach of the origin.
func randomWorld(r *rand.Rand, reach int32) *world.World {
	materials := make([]world.Material, 1+r.IntN(255))
	for i := range materials {
		materials[i] = randomMaterial(r)
	}
	w := worldOf(materials...).Push(world.Layer{Name: "Top"})
	for range 30 {
		at := randomPos(r, reach)
		var s world.Shape = world.Sphere{Centre: at, Radius: 7 * r.Float64()}
		if r.IntN(3) == 0 {
			rod := world.Cube(at, 2)
			rod.Max[r.IntN(3)] += r.Int32N(reach)
			s = rod
		}
		op := []world.Op{world.Add, world.Add, world.Add, world.Erase, world.Paint}[r.IntN(5)]
		w = w.Apply(r.IntN(2), world.Edit{Op: op, Shape: s, Material: world.MaterialID(1 + r.IntN(len(materials)))})
	}
	return w
}

func hashOf(t testing.TB, w *world.World) string {
	return must(world.NewView(w).Summarise(t.Context(), w.Region())).Hash
}

func TestEncodingThenDecodingChangesNothing(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			w := randomWorld(rand.New(rand.NewPCG(seed, 2)), []int32{12, 300}[seed%2])
			p, back := trip(t, w, ExportOptions{})
			want := looksOf(w, world.Pos{})
			sameCells(t, looksOf(back.World, world.Pos{}), want)
			if hashOf(t, w) != hashOf(t, back.World) || p.Voxels != int64(len(want)) {
				t.Errorf("the hash changed, or the plan's %d voxels are not %d", p.Voxels, len(want))
			}
		})
	}
}

// plainExport picks voxels one at a time, as the options describe.
func plainExport(w *world.World, o ExportOptions) map[world.Pos]world.Material {
	all := looksOf(w, world.Pos{})
	maps.DeleteFunc(all, func(p world.Pos, _ world.Material) bool {
		return !o.Region.Empty() && !o.Region.Contains(p) || o.Within != nil && o.Within.Covers(world.Cube(p, 1)) == world.None
	})
	opaque := func(p world.Pos) bool {
		m, solid := all[p]
		return solid && m.Transparency == 0 && m.Kind != world.Glass && m.Kind != world.Media
	}
	kept := maps.Clone(all)
	maps.DeleteFunc(kept, func(p world.Pos, _ world.Material) bool {
		return o.DropHidden && !slices.ContainsFunc([]world.Pos{{}, {1}, {-1}, {0, 1}, {0, -1}, {0, 0, 1}, {0, 0, -1}},
			func(d world.Pos) bool { return !opaque(p.Add(d)) })
	})
	return kept
}

func TestRegionsSelectionsAndHiddenVoxels(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 3))
			w := randomWorld(r, 12)
			w = w.WithMaterials(w.Materials.With(1, stone)).Apply(0, world.Edit{Shape: box(-17, -17, -17, 17, 17, 3), Material: 1})
			o := ExportOptions{DropHidden: seed&1 != 0}
			if seed&2 != 0 {
				o.Region = world.Cube(randomPos(r, 6), 1).Grow(9)
			}
			if seed&4 != 0 {
				o.Within = world.Union{world.Sphere{Centre: randomPos(r, 6), Radius: 11}, world.Cube(world.Pos{5e8, 5e8, 5e8}, 1)}
			}
			p, back := trip(t, w, o)
			sameCells(t, looksOf(back.World, world.Pos{}), plainExport(w, o))
			if o.DropHidden {
				o.DropHidden = false
				mentions(t, p.Losses, "nobody can see are left out: "+words.Grouped(int64(len(plainExport(w, o)))-p.Voxels))
			}
		})
	}
}

func TestChosenLayers(t *testing.T) {
	w := fill(worldOf(stone), box(0, 0, 0, 1, 1, 1), 1)
	w = fill(w.Push(world.Layer{Name: "Attic", Hidden: true}), box(5, 0, 0, 6, 1, 1), 1)
	p, back := trip(t, w, ExportOptions{})
	sameCells(t, cellsOf(back.World), cells{{}: 1})
	mentions(t, p.Losses, `Hidden layers are left out: "Attic"`)
	p, back = trip(t, w, ExportOptions{Layers: []world.LayerID{w.Layers[1].ID}})
	if sameCells(t, cellsOf(back.World), cells{{5, 0, 0}: 1}); len(p.Losses) > 0 {
		t.Errorf("losses %q", p.Losses)
	}
	_, err := Plan(t.Context(), world.NewView(w), ExportOptions{Layers: []world.LayerID{99}})
	mentions(t, err, "no layer 99")
}

func TestPlacedLightsAreALossWhenFlattenedAndSlotsAreCounted(t *testing.T) {
	w := fill(fill(worldOf(stone, glass, stone), box(0, 0, 0, 1, 1, 1), 1), box(1, 0, 0, 2, 1, 1), 2)
	p, _ := trip(t, w, ExportOptions{}, called("Porch", scene.Light.New([3]float64{})))
	if mentions(t, p.Losses, `These objects are left out: light "Porch"`); p.Slots != 2 {
		t.Errorf("two materials take %d slots", p.Slots)
	}
}

func TestTraitsComeBackThoughOthersWillNotShowThem(t *testing.T) {
	wall, pond, unused := world.Plain("wall", 9, 9, 9).With(world.Blocky), glass.With(world.Water), world.Plain("fern", 0, 99, 0).With(world.Leaves)
	w := fill(worldOf(stone, wall, pond, unused), box(0, 0, 0, 3, 1, 1), 1)
	if p, _ := trip(t, w, ExportOptions{}); len(p.Losses) > 0 {
		t.Errorf("with no trait in use: %q", p.Losses)
	}
	w = fill(fill(w, box(1, 0, 0, 2, 1, 1), 2), box(2, 0, 0, 3, 1, 1), 3)
	p, back := trip(t, w, ExportOptions{})
	if !slices.Equal(p.Losses, []string{`Other programs will not show traits such as Blocky and Water, though Karst reads them back: "wall", "glass".`}) {
		t.Errorf("losses %q", p.Losses)
	}
	if got := back.World.Materials; got[2].Traits != wall.Traits || got[3].Traits != pond.Traits || hashOf(t, back.World) != hashOf(t, w) {
		t.Errorf("the materials came back as %+v", got[:5])
	}
}

func TestTilesAndPositions(t *testing.T) {
	for _, c := range []struct {
		rod   world.Box
		keep  bool
		tiles int
		shift world.Pos
		loss  string
	}{
		{rod: box(-100, -1, -1, 156, 1, 1), tiles: 1},
		{rod: box(-100, -1, -1, 157, 1, 1), tiles: 2},
		{rod: box(-1000, 999, -1000, 1000, 1000, -999), tiles: 8},
		{rod: box(991, 0, 7, 1001, 2, 8), tiles: 1, shift: world.Pos{-996, -1, -7}, loss: "recentred"},
		{rod: box(-world.Limit, 0, world.Limit-1, 3-world.Limit, 1, world.Limit), tiles: 1, shift: world.Pos{world.Limit - 1, 0, 1 - world.Limit}, loss: "recentred"},
		{rod: box(991, 0, 7, 1001, 2, 8), keep: true, tiles: 1, loss: "will clip"},
		{rod: box(0, 0, 0, 2001, 1, 1), keep: true, tiles: 8, loss: "Splitting"},
		{rod: box(0, 0, -600, 1, 1, 600), keep: true, tiles: 5, loss: "Splitting"},
	} {
		w := fill(worldOf(stone), c.rod, 1)
		camera := world.Camera{Name: "Door", Eye: [3]float64{40, 7, -30.5}, Target: [3]float64{3, -20, -1}, FOV: 50}
		camera = moved(camera, c.rod.Min)
		p, back := trip(t, w, ExportOptions{KeepPositions: c.keep}, scene.NewCamera(camera))
		if p.Tiles != c.tiles || p.Shift != c.shift || back.Shift != c.shift || (c.loss == "") != (len(p.Losses) == 0) {
			t.Errorf("%v: %d tiles, shift %v and %v, losses %q", c.rod, p.Tiles, p.Shift, back.Shift, p.Losses)
		}
		mentions(t, p.Losses, c.loss)
		sameCells(t, looksOf(back.World, world.Pos{}), looksOf(w, c.shift))
		sameCameras(t, back.Cameras, moved(camera, c.shift))
	}
}

func moved(c world.Camera, by world.Pos) world.Camera {
	for axis, d := range by {
		c.Eye[axis] += float64(d)
		c.Target[axis] += float64(d)
	}
	return c
}

func TestSplitFilesFitAndJoinUpAgain(t *testing.T) {
	long := fill(fill(worldOf(stone, glass), box(-2500, 0, 0, 2500, 2, 1), 1), box(7, 7, -100, 8, 8, 1500), 2)
	dense := fill(worldOf(stone), box(0, 0, 0, 1024, 40, 40), 1) // four tiles of 1.6 MB
	for _, c := range []struct {
		w         *world.World
		mostBytes int64
		files     int
	}{{long, format.MaxFileBytes, 5}, {dense, 5 << 20, 2}} {
		p := must(plan(t.Context(), scene.New(c.w), world.NewView(c.w).Store, ExportOptions{Split: true}, c.mostBytes))
		paths := must(p.Write(t.Context(), filepath.Join(t.TempDir(), "big.vox"), nil))
		if len(paths) != c.files || p.Files != c.files || filepath.Base(paths[1]) != "big-2.vox" {
			t.Fatalf("wrote %v", paths)
		}
		joined := scene.New(world.New())
		for _, path := range paths {
			part := must(Open(t.Context(), path, Options{}))
			if at := must(part.Document(t.Context())).World.Region(); magicaRange.Covers(at) != world.All || !fitsMagica(at) || must(os.Stat(path)).Size() > c.mostBytes {
				t.Errorf("%s spans %v, or has too many bytes", path, at)
			}
			joined = imported(t, part, joined, "part", world.Pos{})
		}
		if hashOf(t, joined.World) != hashOf(t, c.w) {
			t.Error("the parts do not make the whole")
		}
	}
}

// rock is a generator that is solid everywhere.
type rock struct{}

func (rock) Spec() world.GeneratorSpec           { return world.GeneratorSpec{Name: "rock"} }
func (rock) Generate(world.ChunkKey) world.Patch { return world.Patch{Solid: world.UniformChunk(1)} }
func (rock) Untouched(world.ChunkKey) bool       { return false }

func TestEndlessWorlds(t *testing.T) {
	w := worldOf(stone).Push(world.Layer{Name: "Rock", Generator: rock{}})
	_, err := Plan(t.Context(), world.NewView(w), ExportOptions{})
	mentions(t, err, "choose a region")
	w.Home = box(-5, -5, -5, 5, 5, 5)
	if p, _ := trip(t, w, ExportOptions{DropHidden: true}); p.Voxels != 1000-512 {
		t.Errorf("%d voxels in the shell of a cube of 10", p.Voxels)
	}
	for cause, region := range map[string]world.Box{"32-bit": world.Cube(world.Pos{}, 1000), "cube of 4,096": world.Everywhere} {
		_, err := Plan(t.Context(), world.NewView(w), ExportOptions{Region: region})
		if mentions(t, err, cause); !errors.As(err, new(*LimitError)) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnEmptyWorldIsAValidFile(t *testing.T) {
	for _, w := range []*world.World{world.New(), {}} {
		p, back := trip(t, w, ExportOptions{Split: true, DropHidden: true})
		if p.Tiles != 0 || len(cellsOf(back.World)) != 0 || len(back.Warnings) != 0 {
			t.Errorf("%d tiles, warnings %q", p.Tiles, back.Warnings)
		}
	}
}

func TestReadingBackCatchesAnyChangedVoxel(t *testing.T) {
	w := fill(fill(worldOf(stone, glass), box(-3, 0, 0, 2, 3, 2), 1), box(300, 0, 0, 302, 2, 2), 2)
	p := must(Plan(t.Context(), world.NewView(w), ExportOptions{}))
	file := must(encodeBytes(t.Context(), p))
	check := func() error { return p.verify(t.Context(), bytes.NewReader(file), &p.Parts[0], silent) }
	if err := check(); err != nil {
		t.Fatal(err)
	}
	places := []int{bytes.Index(file, []byte("RGBA")) + 12, bytes.Index(file, []byte("301 1 1")), bytes.Index(file, []byte("0.8")) + 2}
	for at := format.HeadBytes; at < len(file)-len(p.Parts[0].written.Tail); at++ {
		places = append(places, at)
	}
	for _, at := range places {
		if file[at] ^= 1; check() == nil {
			t.Errorf("a change to byte %d passed", at)
		}
		file[at] ^= 1
	}
}

func TestAFailedWriteLeavesWhatWasThere(t *testing.T) {
	w := fill(worldOf(stone), box(0, 0, 0, 4000, 8, 8), 1)
	for _, cancelled := range []bool{true, false} {
		folder := t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		p := must(Plan(ctx, world.NewView(w), ExportOptions{Split: true}))
		paths := p.Paths(filepath.Join(folder, "out.vox"))
		if err := errors.Join(os.WriteFile(paths[0], []byte("old"), 0o600), os.Mkdir(paths[2], 0o700)); err != nil {
			t.Fatal(err)
		}
		_, err := p.Write(ctx, filepath.Join(folder, "out.vox"), func(done float64) {
			if cancelled && done > 0.6 {
				cancel()
			}
		})
		if cancel(); err == nil || errors.Is(err, context.Canceled) != cancelled {
			t.Errorf("got %v", err)
		}
		if left := must(os.ReadDir(folder)); len(left) != 2 || string(must(os.ReadFile(paths[0]))) != "old" {
			t.Errorf("left %v", left)
		}
	}
}

// BenchmarkTrip reads, plans, writes and checks more and more tiles. The time for a voxel should not grow.
func BenchmarkTrip(b *testing.B) {
	for _, tiles := range []int32{1, 4, 16} {
		b.Run(fmt.Sprint(tiles, " tiles"), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 1))
			region := box(0, 0, 0, 256*tiles, 256, 128)
			w := fill(worldOf(stone, glass), region, 1)
			for range 60 * tiles {
				w = fill(w, world.Sphere{Centre: world.Pos{r.Int32N(region.Max[0]), r.Int32N(256), r.Int32N(128)}, Radius: 24}, 2*r.IntN(2))
			}
			p := must(Plan(b.Context(), world.NewView(w), ExportOptions{Region: region}))
			file := must(encodeBytes(b.Context(), p))
			for b.Loop() {
				p := must(Plan(b.Context(), world.NewView(must(decodeBytes(b, file, Options{})).World), ExportOptions{}))
				part := &p.Parts[0]
				if err := errors.Join(p.encode(b.Context(), file, part, silent), p.verify(b.Context(), bytes.NewReader(file), part, silent)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(p.Voxels), "ns/voxel")
		})
	}
}
