package editor

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/editor/internal/rig"
	"karst/scene"
	"karst/world"
)

// sixBlocks returns a .vox of named cubes, 8 wide and each of its own colour, that stand 24 apart in two rows.
func sixBlocks() []byte {
	numbers := func(all ...int32) []byte { return rig.Must(binary.Append(nil, binary.LittleEndian, all)) }
	text := func(s string) []byte { return append(numbers(int32(len(s))), s...) }
	pair := func(key, value string) []byte { return slices.Concat(numbers(1), text(key), text(value)) }
	chunk := func(id string, parts ...[]byte) []byte {
		body := slices.Concat(parts...)
		return slices.Concat([]byte(id), numbers(int32(len(body)), 0), body)
	}
	var models []byte
	nodes := slices.Concat(chunk("nTRN", numbers(0, 0, 1, -1, -1, 1, 0)), chunk("nGRP", numbers(1, 0, 6, 2, 4, 6, 8, 10, 12)))
	for i := range int32(6) {
		voxels := numbers(8 * 8 * 8)
		for p := range world.Cube(world.Pos{}, 8).Positions {
			voxels = append(voxels, byte(p[0]), byte(p[1]), byte(p[2]), byte(9+31*i))
		}
		models = slices.Concat(models, chunk("SIZE", numbers(8, 8, 8)), chunk("XYZI", voxels))
		nodes = slices.Concat(nodes,
			chunk("nTRN", numbers(2+2*i), pair("_name", fmt.Sprint("Block ", i)), numbers(3+2*i, -1, 0, 1), pair("_t", fmt.Sprint(i%3*24-24, i/3*24, 4))),
			chunk("nSHP", numbers(3+2*i, 0, 1, i, 0)))
	}
	return slices.Concat([]byte("VOX "), numbers(150), []byte("MAIN"), numbers(0, int32(len(models)+len(nodes))), models, nodes)
}

func TestOnlyAnObjectOfAFileAndItsTwinAreRecoloured(t *testing.T) {
	r := startRig(t, rig.Options{})
	path := filepath.Join(r.Dir, "blocks.vox")
	rig.Must(0, os.WriteFile(path, sixBlocks(), 0o600))
	r.open(path)
	r.Stage.LookFrom(world.Camera{Eye: [3]float64{0, -60, 80}, Target: [3]float64{0, 10, 0}, FOV: 50})
	opened := r.Doc.Current()
	if !r.Actions.Get("tool.move").On() {
		t.Error("it opened with a brush in hand")
	}
	r.Play("key R")
	if n := opened.Objects.Count(scene.Prefab); n != 6 || *r.Stage.Tool().Size().Voxels != 1 {
		t.Fatalf("it opened as %d objects, with a brush of %d", n, *r.Stage.Tool().Size().Voxels)
	}

	r.Play("key V\nclick %s", r.At(0, 0, 8))
	r.Do("object.rename")
	r.Play("wait 3\nkey Ctrl+A\ntype Desk\nkey Enter")
	r.OneStep("Duplicate Desk", "move %s\nkey Ctrl+D", r.At(0, -20, 0))
	r.Play("key Shift+Down")
	twin, _ := r.Selection.Object(scene.Prefab)
	before, colour := r.Doc.Current(), r.Voxel(24, 24, 4)
	r.OneStep("Flood paint", "key 0\nclick %s Alt+left\nclick %s", r.At(24, 24, 8), r.At(0, 0, 8))
	r.Picture("recoloured")

	after, desk := r.Doc.Current(), rig.Must(before.Objects.Find("Desk"))
	for was := range after.Objects.ChangedSince(before.Objects) {
		if was.ID != desk.ID && was.ID != twin.ID {
			t.Errorf("%s changed", was.Label())
		}
	}
	was, recoloured := world.NewView(before.World), 0
	for p := range before.World.Region().Grow(1).Positions {
		want := was.At(p)
		if before.Objects.Place(desk).Bounds().Contains(p) || twin.Bounds().Contains(p) {
			want, recoloured = colour, recoloured+1
		}
		if got := r.Doc.View().At(p); got != want {
			t.Fatalf("voxel %v is %d, not %d", p, got, want)
		}
	}
	if recoloured != 2*8*8*8 || len(after.World.Layers) != len(opened.World.Layers) {
		t.Errorf("%d voxels were recoloured, and there are %d layers", recoloured, len(after.World.Layers))
	}
	if r.End(); r.saved().Brush.Radius != 8 {
		t.Errorf("the radius for caves became %d", r.saved().Brush.Radius)
	}
}
