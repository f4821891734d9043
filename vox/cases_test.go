package vox

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"karst/world"
)

// A digest is a flattened scene as testdata/expected.jsonl describes it. Those
// lines come from a reader that shares no code with this one.
type digest struct {
	Voxels    int
	Min, Size world.Pos
	Colour    string // a hash of every position and colour
	Materials map[string]int
}

func digestOf(w *world.World) digest {
	all, bounds, hash := cellsOf(w), w.Region(), sha256.New()
	d := digest{Voxels: len(all), Min: bounds.Min, Size: bounds.Size(), Materials: map[string]int{}}
	for _, p := range slices.SortedFunc(maps.Keys(all), func(a, b world.Pos) int { return slices.Compare(a[:], b[:]) }) {
		m, at := w.Materials[all[p]], p.Sub(bounds.Min)
		fmt.Fprintf(hash, "%d %d %d %x\n", at[0], at[1], at[2], m.Colour)
		d.Materials[m.Kind.String()]++
	}
	d.Colour = fmt.Sprintf("%x", hash.Sum(nil)[:8])
	return d
}

func TestCasesMatchAnIndependentReader(t *testing.T) {
	for line := range bytes.Lines(must(os.ReadFile("testdata/expected.jsonl"))) {
		var want struct {
			digest
			File, Error string
			Defects     []string
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(want.File), func(t *testing.T) {
			scene, err := ReadFile(t.Context(), filepath.Join("testdata", want.File), Options{})
			if (err != nil) != (want.Error != "") {
				t.Fatalf("error %v, want %q", err, want.Error)
			}
			if err != nil {
				mentions(t, err, filepath.Base(want.File), "damaged")
				return
			}
			if len(want.Defects) > 0 && len(scene.Warnings) == 0 {
				t.Errorf("no warning of %v", want.Defects)
			}
			_, back := trip(t, scene.World, ExportOptions{})
			for _, s := range []*Scene{scene, back} {
				if got := digestOf(s.World); !reflect.DeepEqual(got, want.digest) {
					t.Errorf("got %+v, want %+v", got, want.digest)
				}
			}
			sameCells(t, cellsOf(back.World), cellsOf(scene.World))
			if !slices.Equal(back.World.Materials, scene.World.Materials) {
				t.Error("the palette changed on the trip")
			}
		})
	}
}
