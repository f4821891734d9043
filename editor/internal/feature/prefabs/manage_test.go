package prefabs

import (
	"os"
	"path/filepath"
	"testing"

	"karst/editor/internal/rig"
	"karst/scene"
	"karst/tools/workpiece"
	"karst/vox/prefab"
	"karst/world"
)

func (r *bench) menu(tile, item string) {
	r.T.Helper()
	r.choose(tile, "right")
	r.Picture("tile-menu")
	r.Play("click %s", r.Control(item, 0.5))
}

// grow adds some voxels on top of the model that is being edited, as a brush would.
func (r *bench) grow(voxels int32) {
	piece := rig.Must(workpiece.Model(r.Doc.Current(), r.Selection.Editing))
	box := piece.Object.Bounds()
	top := world.Pos{box.Min[0], box.Min[1], box.Max[2]}
	w := piece.View.World.Apply(piece.Layer, world.Edit{Shape: world.Box{Min: top, Max: top.Add(world.Pos{1, 1, voxels})}, Material: 2})
	r.Doc.Commit("Add", rig.Must(piece.Result(r.T.Context(), w)))
	r.Settle()
}

func (r *bench) awaitFile(path string, voxels int64) {
	r.T.Helper()
	r.Until("the library to read "+path, func() bool {
		entry, _ := r.e.snapshot.Find(path)
		return entry.Model != nil && entry.Model.Count == voxels
	})
	r.Settle()
}

func TestAPrefabIsMadeEditedRenamedAndDeleted(t *testing.T) {
	const floor = 200 * 200 * 40
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	added := func() int64 { return rig.Summarise(r.Doc.World()).Voxels - floor }
	r.Do("prefab.new")
	r.Play("type Crate\nkey Enter")
	path := filepath.Join(r.Dirs.Prefabs, "Crate.vox")
	if r.awaitFile(path, 512); r.Selection.Editing == 0 || r.Steps() != 1 || len(r.Doc.World().Materials) != len(rig.Slab().Materials) {
		t.Fatalf("it is not being edited, after %d steps", r.Steps())
	}
	r.Control("Crate", 0.5) // its tile has been scrolled into view
	r.Picture("new-prefab")
	r.Do("model.done")
	r.Play("key Ctrl+D")

	r.menu("Crate", "Edit prefab")
	r.grow(3)
	r.Do("model.done")
	r.Picture("save-question")
	r.Answer("Save")
	steps := r.Steps()
	if r.awaitFile(path, 515); added() != 2*515 || r.Steps() != steps || r.placed()[1].Prefab.Edited {
		t.Fatalf("the copies have %d voxels, and the watcher made %d steps", added(), r.Steps()-steps)
	}

	// Another program saves the file over edits that are only in the project.
	r.menu("Crate", "Edit prefab")
	r.grow(2)
	writeVox(path, block(3))
	if r.awaitFile(path, 54); added() != 2*517 {
		t.Fatal("the file overwrote the edits")
	}
	r.Do("model.done")
	r.Answer("Save")
	r.Answer("Cancel")
	r.Reopen()
	r.e.objects.Choose(rig.Must(r.Doc.Current().Objects.Find("Crate")).ID)
	if r.Do("prefab.revert"); added() != 2*54 {
		t.Fatalf("reverting leaves %d voxels", added())
	}

	r.menu("Crate", "Rename prefab…")
	r.Play("type Box\nkey Enter")
	path = filepath.Join(r.Dirs.Prefabs, "Box.vox")
	if r.awaitFile(path, 54); r.placed()[0].Prefab.Source != path {
		t.Fatalf("the copies follow %s", r.placed()[0].Prefab.Source)
	}
	r.Control("Box", 0.5) // though the search was for its old name
	r.Play("key Ctrl+Z")
	writeVox(path, block(2))
	if r.awaitFile(path, 16); added() != 2*16 {
		t.Fatal("after an undo they do not follow the renamed file")
	}

	r.menu("Box", "Delete prefab…")
	r.Picture("delete-question")
	r.Answer("Delete")
	r.Until("its tile to go", func() bool { _, listed := r.e.snapshot.Find(path); return !listed })
	if left := rig.Must(os.ReadDir(r.Dirs.Prefabs)); len(left) != 0 || added() != 2*16 {
		t.Errorf("the folder has %v, and the copies %d voxels", left, added())
	}
}

func TestABuiltInIsEditedAsACopyWhoseLightFollows(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	r.menu("Torch", "Edit a copy of the prefab…")
	r.Play("type Lamp\nkey Enter")
	path := filepath.Join(r.Dirs.Prefabs, "Lamp.vox")
	r.awaitFile(path, prefab.Builtins()[0].Count)
	r.Do("model.done")
	first, _ := r.Selection.Object(scene.Prefab)
	r.Stage.Rig.Set(world.Camera{Eye: [3]float64{0, -130, 150}, FOV: 50})
	r.Play("key X\ndrag %s %s", r.At(-50, -50, 0), r.At(50, -50, 0))
	copies := len(r.placed())

	light := *rig.Must(r.Doc.Current().Objects.Find("Torch light"))
	extra := scene.Light.New([3]float64{0, 0, 40})
	extra.Parent = first.ID
	rig.Must(0, light.Set("power", "9"))
	r.Doc.Commit("Change", rig.Must(r.Doc.Current().Put(light, extra)))
	r.e.objects.Choose(first.ID)
	r.Do("prefab.update")
	bright := 0
	for _, l := range r.Doc.Current().Lamps() {
		if l.Power == 9 {
			bright++
		}
	}
	if lamps := len(r.Doc.Current().Lamps()); copies < 4 || bright != copies || lamps != 2*copies {
		t.Errorf("%d copies have %d lights, of which %d are bright", copies, lamps, bright)
	}
}
