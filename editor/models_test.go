package editor

import (
	"fmt"
	"path/filepath"
	"testing"

	"karst/editor/internal/rig"
	"karst/scene"
	"karst/world"
)

func TestOnlyAnObjectOfAFileAndItsTwinAreRecoloured(t *testing.T) {
	// Six blocks in two rows, each of its own colour, are saved as a .vox.
	w := rig.Slab().WithLayers(nil)
	d := scene.New(w)
	for i := range int32(6) {
		model := &world.Prefab{Name: fmt.Sprint("Block ", i), Voxels: world.Sculpt{}.Apply(world.Edit{Shape: world.Cube(world.Pos{-4, -4, 0}, 8), Material: world.MaterialID(1 + i)})}
		d = rig.Must(d.Put(scene.NewPrefab(world.Placement{Prefab: model, At: world.Pos{i%3*24 - 24, i / 3 * 24, 0}})))
	}
	r := startRig(t, rig.Options{})
	r.open(rig.WriteVoxScene(filepath.Join(r.Dir, "blocks.vox"), d))
	r.Stage.LookFrom(world.Camera{Eye: [3]float64{0, -60, 80}, Target: [3]float64{0, 10, 0}, FOV: 50})
	opened := r.Doc.Current()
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
