package vox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
)

// The tests write files with these few functions, which share no code with the encoder.

func ints(values ...int) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(v))
	}
	return b
}

func dict(pairs ...string) []byte {
	b := ints(len(pairs) / 2)
	for _, s := range pairs {
		b = append(append(b, ints(len(s))...), s...)
	}
	return b
}

func chunk(tag string, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	return slices.Concat([]byte(tag), ints(len(content), 0), content)
}

func voxFile(version int, chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	return slices.Concat([]byte("VOX "), ints(version), []byte("MAIN"), ints(0, len(body)), body)
}

// model takes four bytes for each voxel: X, Y, Z and index.
func model(x, y, z int, voxels ...byte) []byte {
	return append(chunk("SIZE", ints(x, y, z)), chunk("XYZI", ints(len(voxels)/4), voxels)...)
}

func dot(index byte) []byte { return model(1, 1, 1, 0, 0, 0, index) }

func solidModel(edge int) []byte {
	var voxels []byte
	for p := range world.Cube(world.Pos{}, int32(edge)).Positions {
		voxels = append(voxels, byte(p[0]), byte(p[1]), byte(p[2]), 1)
	}
	return model(edge, edge, edge, voxels...)
}

func transform(id, child, layer int, frame ...string) []byte {
	return chunk("nTRN", ints(id), dict(), ints(child, -1, layer, 1), dict(frame...))
}

func group(id int, children ...int) []byte {
	return chunk("nGRP", ints(id), dict(), ints(len(children)), ints(children...))
}

func shape(id, model int) []byte { return chunk("nSHP", ints(id), dict(), ints(1, model), dict()) }

func layer(id int, pairs ...string) []byte { return chunk("LAYR", ints(id), dict(pairs...), ints(-1)) }

func decodeBytes(t testing.TB, data []byte, o Options) (*Scene, error) {
	return Decode(t.Context(), bytes.NewReader(data), int64(len(data)), o)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type cells = map[world.Pos]world.MaterialID

// cellsOf lists the visible voxels of a world.
func cellsOf(w *world.World) cells {
	all, v := cells{}, world.NewView(w)
	for key := range v.Keys(world.Everywhere, 0) {
		for i, b := range v.Chunk(key).Bricks {
			for p := range b.Solid().Positions {
				all[key.Corner().Add(world.BrickCorner(i)).Add(p)] = b.At(p)
			}
		}
	}
	return all
}

func looksOf(w *world.World, shift world.Pos) map[world.Pos]world.Material {
	looks := map[world.Pos]world.Material{}
	for p, id := range cellsOf(w) {
		looks[p.Add(shift)] = w.Materials.At(id).Appearance()
	}
	return looks
}

func sameCells[T comparable](t testing.TB, got, want map[world.Pos]T) {
	t.Helper()
	if maps.Equal(got, want) {
		return
	}
	for p, v := range want {
		if got[p] != v {
			t.Fatalf("at %v: %v, want %v", p, got[p], v)
		}
	}
	t.Fatalf("%d voxels, want %d", len(got), len(want))
}

// worldOf returns a world with one empty layer, and these materials from id 1.
func worldOf(materials ...world.Material) *world.World {
	w := world.New().Push(world.Layer{Name: "Sculpt"})
	return w.WithMaterials(append(w.Materials, materials...))
}

func fill(w *world.World, s world.Shape, id int) *world.World {
	return w.Apply(len(w.Layers)-1, world.Edit{Op: world.Add, Shape: s, Material: world.MaterialID(id)})
}

// swatches returns a world with one voxel of each material.
func swatches(materials ...world.Material) *world.World {
	w := worldOf(materials...)
	for i := range materials {
		w = fill(w, world.Cube(swatchAt(i), 1), i+1)
	}
	return w
}

func swatchAt(i int) world.Pos { return world.Pos{int32(i % 64), int32(i / 64), 0} }

func box(x0, y0, z0, x1, y1, z1 int32) world.Box {
	return world.Box{Min: world.Pos{x0, y0, z0}, Max: world.Pos{x1, y1, z1}}
}

// trip exports a world, flattened, to one file and reads it back.
func trip(t testing.TB, w *world.World, o ExportOptions, objects ...scene.Object) (*ExportPlan, *Scene) {
	t.Helper()
	o.Flatten = true
	p := must(PlanDocument(t.Context(), must(scene.New(w).Put(objects...)), world.NewView(w).Store, o))
	path := filepath.Join(t.TempDir(), "out.vox")
	if paths := must(p.Write(t.Context(), path, nil)); !slices.Equal(paths, []string{path}) {
		t.Fatalf("wrote %v", paths)
	}
	if size := must(os.Stat(path)).Size(); size != p.Bytes {
		t.Fatalf("planned %d bytes and wrote %d", p.Bytes, size)
	}
	return p, must(ReadFile(t.Context(), path, Options{}))
}

func mentions(t testing.TB, said any, words ...string) {
	t.Helper()
	for _, word := range words {
		if !bytes.Contains(fmt.Append(nil, said), []byte(word)) {
			t.Errorf("%q does not mention %q", said, word)
		}
	}
}
