package editor

import (
	"os"
	"path/filepath"
	"testing"

	"karst/exchange"
	"karst/tools"
	"karst/world"
)

func TestAMeshIsExportedAndPlacedAgain(t *testing.T) {
	const floor = 200 * 200 * 40
	r := rigOn(t, slab().Apply(0, world.Edit{Shape: world.Box{Min: world.Pos{-60, 0, 0}, Max: world.Pos{-30, 20, 10}}, Material: 2}), [3]float64{0, -130, 150}, [3]float64{})
	r.play("key Ctrl+E")
	r.chooseFormat(exchange.Exports().Named(".glb"))
	r.setExportOption("levels", 2)
	r.setExportOption("collision", 1)
	r.export.scope, r.export.region = exportRegion, world.Box{Min: world.Pos{-64, 0, 0}, Max: world.Pos{0, 64, 64}}
	r.replan()
	r.settle()
	r.picture("export-mesh")
	plan := r.export.plan
	r.play("key Enter")
	path := filepath.Join(r.dir, "test.glb")
	var size int64
	for _, suffix := range []string{"", "-lod1", "-lod2", "-collision"} {
		size += must(os.Stat(filepath.Join(r.dir, "test"+suffix+".glb"))).Size()
	}
	if plan.Contents[0].N != 12 || size != plan.Bytes {
		t.Fatalf("the dialog showed %+v, and the files have %d bytes", plan, size)
	}
	r.play("drop %s", path)
	r.picture("import-mesh")
	if r.play("key Enter"); r.tool != r.toolbox.place || r.steps() != 0 {
		t.Fatal("the mesh should be a ghost, and no step")
	}
	r.play("move %s", r.at(20.5, 0.5, 0))
	r.picture("mesh-ghost")
	r.play("click %s", r.at(20.5, 0.5, 0))
	if box := tools.PlacementBounds(r.placed()[0]); box.Size() != (world.Pos{30, 20, 10}) || summarise(r.doc.world()).Voxels != floor+2*6000 || r.steps() != 1 {
		t.Fatalf("it was placed at %v, in %d steps", box, r.steps())
	}
	if got := r.doc.world().Materials; got[r.voxel(20, 0, 5)].Colour != got[2].Colour {
		t.Error("it lost its colour")
	}
}

func TestAMeshAsksBeforeReadingOutsideItsFolder(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.dir, "props", "a.obj")
	must(0, os.Mkdir(filepath.Dir(path), 0o700))
	must(0, os.WriteFile(path, []byte("mtllib ../a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"), 0o600))
	must(0, os.WriteFile(filepath.Join(r.dir, "a.mtl"), []byte("newmtl a\nKd 1 0 0"), 0o600))
	for leave, red := range map[string]bool{"Import without it": false, "Allow this once": true} {
		r.host.paths = []string{path}
		r.play("key Ctrl+I")
		r.picture("mesh-outside")
		r.answer(leave)
		r.answer("Place")
		if colour := r.shelf.models()[0].Materials[1].Colour; (colour == [3]uint8{255, 0, 0}) != red {
			t.Errorf("after %q it is %v", leave, colour)
		}
	}
}
