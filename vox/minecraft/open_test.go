package minecraft

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/Tnze/go-mc/nbt"
	"pgregory.net/rapid"

	"karst/scene"
	"karst/vox"
	"karst/world"
)

func blockAt(d *scene.Document, p world.Pos) string {
	id := world.NewView(d.World).Chunk(world.ChunkKey{Pos: p.Shr(world.ChunkShift)}).At(p)
	if id == world.Air {
		return air
	}
	return d.World.Materials[id].Block
}

// East, north and up are right-handed in the game and in Karst. North is the game's -Z.
func TestYUpBecomesZUpWithNoMirror(t *testing.T) {
	marks := map[world.Pos]string{{0, 0, 3}: stone, {1, 0, 3}: "test:east", {0, 0, 2}: "test:north", {0, 1, 3}: "test:up"}
	d := opened(buildOf(world.Pos{2, 3, 4}, func(p world.Pos) string { return map[bool]string{true: marks[p], false: air}[marks[p] != ""] }).schem(2))
	for p, want := range map[world.Pos]string{{}: stone, {1, 0, 0}: "test:east", {0, 1, 0}: "test:north", {0, 0, 1}: "test:up", {1, 1, 1}: air} {
		if got := blockAt(d, p); got != want {
			t.Errorf("at %v is %s, not %s", p, got, want)
		}
	}
}

func drawBuild(t *rapid.T) build {
	size := world.Pos{rapid.Int32Range(1, 70).Draw(t, "x"), rapid.Int32Range(1, 10).Draw(t, "y"), rapid.Int32Range(1, 3).Draw(t, "z")}
	if rapid.Bool().Draw(t, "long") {
		size[0], size[2] = size[2], size[0]
	}
	states, seed := rapid.SampledFrom([]uint64{1, 2, 4, 5, 33, 130, 300}).Draw(t, "states"), rapid.Uint64().Draw(t, "seed")
	return buildOf(size, func(p world.Pos) string {
		seed = seed*6364136223846793005 + 1442695040888963407
		if n := seed >> 33 % states; n > 0 || p == (world.Pos{}) {
			return fmt.Sprintf("minecraft:note_block[note=%d,powered=false]", n)
		}
		return air
	})
}

func TestABuildComesBackFromEveryFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBuild(t)
		root, dataVersion := b.schem(rapid.Int32Range(1, 3).Draw(t, "version")), int32(2586)
		if rapid.Bool().Draw(t, "litematic") {
			flip, at := rapid.Bool(), rapid.Int32Range(-99, 99)
			low, backwards := world.Pos{at.Draw(t, "x"), at.Draw(t, "y"), at.Draw(t, "z")}, [3]bool{flip.Draw(t, "x"), flip.Draw(t, "y"), flip.Draw(t, "z")}
			root, dataVersion = litematicOf(compound{"a": b.region(low, backwards)}), 3700
		}
		d := opened(root)
		if rapid.Bool().Draw(t, "by way of version 3") {
			d = must(must(decode(export(d, ExportOptions{Version: 3}).Data)).Document(t.Context()))
		}
		x := export(d, ExportOptions{})
		if w, got := readBack(x); !reflect.DeepEqual(got, b) || w.DataVersion != dataVersion || x.Losses != nil {
			t.Fatalf("it came back as %v of data version %d, losing %q", got.size, w.DataVersion, x.Losses)
		}
	})
}

func TestRegionsAreLayersInTheirPlaces(t *testing.T) {
	tower := buildOf(world.Pos{2, 9, 3}, func(p world.Pos) string { return map[bool]string{true: chest, false: stone}[p == world.Pos{1, 8, 0}] })
	d := opened(litematicOf(compound{
		"Tower": tower.region(world.Pos{-70, 3, -5}, [3]bool{true, false, true}, compound{"x": int32(1), "y": int32(8), "z": int32(0), "Lock": "key"}),
		"Path":  rowOf("minecraft:gravel", "minecraft:cave_air", "minecraft:gravel").region(world.Pos{4, -1, 2}, [3]bool{false, true, false}),
		"None":  compound{"Size": compound{"x": int32(0), "y": int32(1), "z": int32(1)}},
	}))
	w, b := readBack(export(d, ExportOptions{}))
	if len(d.World.Layers) != 2 || d.World.Layers[1].Name != "Tower" || b.size != (world.Pos{77, 13, 8}) {
		t.Fatalf("there are %d layers, in %v", len(d.World.Layers), b.size)
	}
	if got := []string{b.at(world.Pos{1, 12, 0}), b.at(world.Pos{0, 4, 2}), b.at(world.Pos{74, 0, 7}), b.at(world.Pos{75, 0, 7})}; !slices.Equal(got, []string{chest, stone, "minecraft:gravel", air}) {
		t.Errorf("the blocks are %q", got)
	}
	if want := []compound{{"Id": "minecraft:chest", "Pos": []int32{1, 12, 0}, "Lock": "key"}}; !reflect.DeepEqual(w.BlockEntities, want) {
		t.Errorf("the block entities are %v", w.BlockEntities)
	}
	if w.Metadata["WEOffsetX"] != int32(-70) || w.Metadata["WEOffsetY"] != int32(-1) || w.Metadata["WEOffsetZ"] != int32(-5) {
		t.Errorf("it is pasted at %v", w.Metadata)
	}
}

func furnished() compound {
	held := compound{"Items": []compound{{"id": "minecraft:apple", "Count": int8(3)}}, "Data": []byte{1, 2}}
	root := rowOf(air, stone, chest).schem(3, compound{"Id": "minecraft:chest", "Pos": []int32{2, 0, 0}, "Data": held})
	s := root["Schematic"].(compound)
	s["Offset"], s["Metadata"] = []int32{1, 2, 3}, compound{"WorldEdit": compound{"Origin": []int32{100, 60, -100}}}
	s["Entities"], s["Biomes"] = []compound{{"Id": "minecraft:item_frame"}}, compound{"Palette": compound{"minecraft:plains": int32(0)}, "Data": []byte{0, 0, 0}}
	return root
}

func TestBlockEntitiesAreKeptOrNamed(t *testing.T) {
	file := must(decode(plain(furnished()))) // not even zipped
	says(t, file.Warnings, "item_frame (1)", "biomes")
	d := must(file.Document(t.Context()))
	x := export(d, ExportOptions{})
	says(t, x.Losses, "item_frame (1)", "biomes")
	says(t, Losses(d), "chest (1)")
	want := compound{"Id": "minecraft:chest", "Pos": []int32{2, 0, 0}, "Items": []any{compound{"id": "minecraft:apple", "Count": int8(3)}}, "Data": []byte{1, 2}}
	if w, _ := readBack(x); !reflect.DeepEqual(w.BlockEntities, []compound{want}) || !slices.Equal(w.Offset, []int32{101, 62, -97}) || w.Metadata["WEOffsetZ"] != int32(3) {
		t.Errorf("it comes back as %+v", w)
	}

	twice := scene.New(world.New())
	for _, at := range []world.Pos{{10, 0, 0}, {10, -4, 6}} {
		var err error
		if twice, _, err = file.ImportInto(t.Context(), twice, "house", at); err != nil {
			t.Fatal(err)
		}
	}
	w, b := readBack(export(twice, ExportOptions{}))
	if len(w.BlockEntities) != 2 || len(twice.World.Materials) != 3 || w.DataVersion != 2586 {
		t.Fatalf("imported twice, it has %d materials and is %+v", len(twice.World.Materials), w)
	}
	for _, e := range w.BlockEntities {
		if got := b.at(world.Pos(e["Pos"].([]int32))); got != chest {
			t.Errorf("a chest's items are in %s", got)
		}
	}

	x = export(d.WithWorld(d.World.Apply(0, world.Edit{Shape: world.Cube(world.Pos{2, 0, 0}, 1), Material: 1})), ExportOptions{})
	if w, _ = readBack(x); len(w.BlockEntities) != 0 {
		t.Errorf("stone holds %v", w.BlockEntities)
	}
	says(t, x.Losses, "replaced or scaled: chest (1)")
	if x = export(d, ExportOptions{Voxels: vox.ExportOptions{Region: world.Cube(world.Pos{}, 2)}}); strings.Contains(fmt.Sprint(x.Losses), "chest") {
		t.Errorf("a chest outside the region is a loss: %q", x.Losses)
	}
}

func TestStatesGoThroughAVox(t *testing.T) {
	for states, kept := range map[int]int{255: 255, 400: 255} {
		b := buildOf(world.Pos{int32(states), 1, 1}, func(p world.Pos) string { return fmt.Sprintf("minecraft:oak_stairs[n=%d]", p[0]) })
		plan := must(vox.PlanDocument(t.Context(), opened(b.schem(2)), world.NewStore(world.StoreOptions{}), vox.ExportOptions{}))
		path := filepath.Join(t.TempDir(), "a.vox")
		must(plan.Write(t.Context(), path, nil))
		w, got := readBack(export(must(must(vox.Open(t.Context(), path, vox.Options{})).Document(t.Context())), ExportOptions{}))
		same := 0
		for i, s := range got.states {
			if s == b.states[i] {
				same++
			}
		}
		if named := strings.Contains(fmt.Sprint(plan.Losses), "block state"); same != kept || w.DataVersion != 2586 || named != (kept < states) {
			t.Errorf("%d of %d states are kept, in data version %d, and the losses are %q", same, states, w.DataVersion, plan.Losses)
		}
	}
}

func TestBlocksOfTwoReleasesTakeTheLaterNames(t *testing.T) {
	d, _, err := must(decode(plain(litematicOf(compound{"a": rowOf(stone).region(world.Pos{}, [3]bool{})})))).
		ImportInto(t.Context(), opened(rowOf("minecraft:grass_path", "minecraft:grass").schem(2)), "", world.Pos{2, 0, 0})
	x := export(must(d, err), ExportOptions{})
	if _, b := readBack(x); x.Version != 3700 || !slices.Equal(b.states, []string{"minecraft:dirt_path", "minecraft:short_grass", stone}) {
		t.Errorf("data version %d has %q", x.Version, b.states)
	}
	says(t, x.Losses, "several releases")
}

func changed(root compound, key string, value any) []byte {
	root[key] = value
	return zipped(plain(root))
}

// claiming is the start of a file, whose first tag claims a length.
func claiming(kind byte, name string, length uint32, of ...byte) []byte {
	return zipped(binary.BigEndian.AppendUint32(slices.Concat([]byte{nbt.TagCompound, 0, 0, kind, 0, byte(len(name))}, []byte(name), of), length))
}

func badFiles() map[string][]byte {
	good := func() compound { return rowOf(stone, air).schem(2) }
	region := func(key string, value any) []byte {
		r := rowOf(stone, air).region(world.Pos{}, [3]bool{})
		r[key] = value
		return plain(litematicOf(compound{"a": r}))
	}
	whole, huge, flipped := zipped(plain(good())), good(), zipped(plain(good()))
	huge["Width"], huge["Length"], flipped[len(flipped)-6] = int16(-1), int16(-1), ^flipped[len(flipped)-6]
	return map[string][]byte{
		"does not begin as NBT":        []byte("<html>"),
		"cut short":                    whole[:len(whole)-20],
		"damaged: it is cut short, as": claiming(nbt.TagByteArray, "BlockData", 1<<30),
		"checksum":                     flipped,
		"over 1024 MB":                 claiming(nbt.TagLongArray, "BlockStates", 1<<30),
		"over 64 MB":                   claiming(nbt.TagIntArray, "Offset", 1<<30),
		"members of lists":             claiming(nbt.TagList, "Entities", 1<<30, nbt.TagCompound),
		"negative length":              claiming(nbt.TagList, "Entities", 1<<31, nbt.TagCompound),
		"unknown type 0":               claiming(nbt.TagList, "Entities", 1<<20, nbt.TagEnd),
		"nest over 512":                zipped(bytes.Repeat([]byte{nbt.TagCompound, 0, 0}, 1<<20)),
		"65535 × 65535 blocks":         plain(huge),
		"version 4":                    changed(good(), "Version", int32(4)),
		"has 1 bytes of them":          changed(good(), "BlockData", []byte{0}),
		"fewer blocks":                 changed(good(), "BlockData", []byte{0, 0x80}),
		"more blocks":                  changed(good(), "BlockData", []byte{0, 0, 0}),
		"number 7":                     changed(good(), "BlockData", []byte{0, 7}),
		"to both":                      changed(good(), "Palette", compound{air: int32(0), stone: int32(0)}),
		"no block state":               changed(good(), "Palette", compound{"a b": int32(0), stone: int32(1)}),
		`"Width"`:                      changed(good(), "Width", "wide"),
		"take 16 words":                region("Size", compound{"x": int32(8), "y": int32(-8), "z": int32(8)}),
		"2147483648 × 1 blocks":        region("Size", compound{"x": int32(-1 << 31), "y": int32(1), "z": int32(1)}),
		"from the origin":              region("Position", compound{"x": int32(1<<31 - 1)}),
		"MCEdit":                       plain(compound{"Materials": "Alpha", "Blocks": []byte{1}, "Data": []byte{0}, "Width": int16(1)}),
		"structure block":              plain(compound{"size": []int32{1, 1, 1}, "blocks": []compound{{}}, "DataVersion": int32(3700)}),
		"saved Minecraft world":        plain(compound{"Data": compound{"LevelName": "a"}}),
		"neither a .schem":             plain(compound{}),
	}
}

func TestBadFilesAreNamedInLittleMemory(t *testing.T) {
	for want, data := range badFiles() {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := decode(data)
		runtime.ReadMemStats(&after)
		if took := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || took > 4<<20 {
			t.Errorf("for %q it took %d bytes, and the error is %v", want, took, err)
		}
	}
}

func TestOtherFilesOfTheGameAreNamed(t *testing.T) {
	save := t.TempDir()
	must(0, os.WriteFile(filepath.Join(save, "level.dat"), nil, 0o600))
	for path, want := range map[string]string{save: "saved Minecraft world", "r.0.0.mca": "saved Minecraft world", "a.MCSTRUCTURE": "Bedrock", "a.bp": "Axiom", "a.schem": "<nil>"} {
		says(t, []string{fmt.Sprint(Unread(path))}, want)
	}
}

// fuzz holds that whatever opens goes out, and comes in again as the same voxels.
func fuzz(f *testing.F, seeds ...compound) {
	for _, seed := range seeds {
		f.Add(plain(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := decode(data)
		if err != nil {
			return
		}
		d := must(file.Document(t.Context()))
		if size := originOf(d).Box.Size(); float64(size[0])*float64(size[1])*float64(size[2]) > 1<<20 || slices.Max(size[:]) > 1<<10 {
			return // regions far apart make a large export of a small file
		}
		x := export(d, ExportOptions{})
		if again := export(must(must(decode(x.Data)).Document(t.Context())), ExportOptions{}); again.Blocks != x.Blocks || again.States != x.States || again.Size != x.Size {
			t.Fatalf("%d blocks in %v came back as %d in %v", x.Blocks, x.Size, again.Blocks, again.Size)
		}
	})
}

func FuzzSchem(f *testing.F) {
	fuzz(f, furnished(), rowOf(chest, air, stone).schem(2, compound{"Id": "minecraft:chest", "Pos": []int32{0, 0, 0}}))
}

func FuzzLitematic(f *testing.F) {
	b := rowOf(chest, air, stone, "a:b", "a:c")
	fuzz(f, litematicOf(compound{"a": b.region(world.Pos{}, [3]bool{true}, compound{"x": int32(0)}), "b": b.region(world.Pos{3, 1, 0}, [3]bool{})}))
}

// BenchmarkTenfold has rolling land of 200 states, and ten times as much.
func BenchmarkTenfold(b *testing.B) {
	var states []string
	for n := range 200 {
		states = append(states, fmt.Sprintf("minecraft:stone[n=%d]", n))
	}
	for _, times := range []int32{1, 10} {
		land := buildOf(world.Pos{256 * times, 64, 128}, func(p world.Pos) string {
			if p[1] > 20+(p[0]/3+p[2]/5)%24 {
				return air
			}
			return states[(p[0]*7+p[1]*13+p[2]*p[2])%200]
		})
		schem, litematic := zipped(plain(land.schem(2))), zipped(plain(litematicOf(compound{"a": land.region(world.Pos{}, [3]bool{})})))
		d := must(must(decode(schem)).Document(b.Context()))
		for name, work := range map[string]func(){
			"schem": func() { must(decode(schem)) }, "litematic": func() { must(decode(litematic)) },
			"export": func() { export(d, ExportOptions{}) }, "halve": func() { export(d, ExportOptions{Scale: 0.5}) },
		} {
			b.Run(fmt.Sprint(name, "/", times), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					work()
				}
			})
		}
	}
}
