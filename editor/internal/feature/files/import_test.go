package files

import (
	"os"
	"path/filepath"
	"testing"

	"karst/editor/internal/rig"
	"karst/exchange"
	"karst/projects"
	"karst/world"
)

func TestARegionThatIsImportedOrDroppedIsTakenBack(t *testing.T) {
	r := rigOnSlab(t)
	path, hole := filepath.Join(r.Dir, "part.karst"), world.Pos{1, 1, -1}
	plan := rig.Must(exchange.Exports().Named(path).Plan(t.Context(), exchange.Document{State: r.Doc.State(), Store: r.Doc.Store}, exchange.Options{Region: world.Cube(world.Pos{-8, -8, -8}, 16)}))
	rig.Must(plan.Write(t.Context(), path, exchange.Guard{}, nil))
	part, _, err := projects.Read(path, nil)
	dug := rig.Must(part, err).World().Apply(0, world.Edit{Op: world.Erase, Shape: world.Cube(hole, 1)})
	rig.Must(0, projects.Write(t.Context(), path, part.WithStep("Dig", part.Document().WithWorld(dug)), nil))
	r.Save()
	for _, bring := range []func(){
		func() { r.Host.Paths = []string{path}; r.Play("key Ctrl+I") },
		func() { r.Play("drop %s", path); r.Answer("Import") },
	} {
		materials := len(r.Doc.World().Materials)
		if r.Voxel(hole[0], hole[1], hole[2]) == world.Air {
			t.Fatal("there is a hole already")
		}
		bring()
		if label := r.Doc.History.Steps()[r.Steps()].Label; r.Voxel(hole[0], hole[1], hole[2]) != world.Air || len(r.Doc.World().Materials) != materials || label != "Take back part" {
			t.Errorf("after %q the hole has not come, or materials have", label)
		}
		r.Doc.Jump(r.Steps() - 1)
	}
}

func TestAMeshAsksBeforeReadingOutsideItsFolder(t *testing.T) {
	r := rigOnSlab(t)
	path := filepath.Join(r.Dir, "props", "a.obj")
	rig.Must(0, os.Mkdir(filepath.Dir(path), 0o700))
	rig.Must(0, os.WriteFile(path, []byte("mtllib ../a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"), 0o600))
	rig.Must(0, os.WriteFile(filepath.Join(r.Dir, "a.mtl"), []byte("newmtl a\nKd 1 0 0"), 0o600))
	for reply, red := range map[string]bool{"Import without it": false, "Allow this once": true} {
		r.Host.Paths = []string{path}
		r.Play("key Ctrl+I")
		r.Picture("mesh-outside")
		r.Answer(reply)
		r.Answer("Place")
		if colour := r.held.Materials[1].Colour; (colour == [3]uint8{255, 0, 0}) != red {
			t.Errorf("after %q it is %v", reply, colour)
		}
	}
}
