package editor

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"karst/tools"
	"karst/world"
	"karst/world/worldtest"
)

func block(edge int32) *world.World {
	return worldtest.Blank(3).Apply(0, world.Edit{Shape: world.Box{Max: world.Pos{2 * edge, edge, edge}}, Material: 3})
}

func (r *rig) placed() (all []world.Placement) {
	for _, l := range r.doc.world().Layers {
		all = append(all, l.Placements...)
	}
	return all
}

// withBlock puts a block in the library, and chooses it.
func (r *rig) withBlock(edge int32) string {
	path := writeVox(filepath.Join(r.dir, "block.vox"), block(edge))
	r.play("drop %s", r.dir)
	r.until("the prefab", func() bool { entry, _ := r.shelf.snapshot.Find(path); return entry.Model != nil })
	r.shelf.chosen = []string{path}
	return path
}

func TestAPrefabIsPlacedMovedRelinkedAndBaked(t *testing.T) {
	const floor = 200 * 200 * 40
	r := rigOnSlab(t)
	path := r.withBlock(10)
	if r.play("key P\nmove %s\nkey ,", r.at(0.5, 0.5, 0)); r.steps() != 0 || summarise(r.toolbox.place.ghost.world).Voxels != floor+2000 {
		t.Fatal("the ghost should be whole, and no step")
	}
	r.play("click %s", r.at(0.5, 0.5, 0))
	before := tools.PlacementBounds(r.placed()[0])
	if before.Size() != (world.Pos{10, 20, 10}) || before.Min[2] != 0 {
		t.Fatalf("it was placed at %v", before)
	}
	r.picture("gizmo")
	r.play("move %s\nwait 2\ndrag %[1]s %s", r.at(14, 0, 0), r.at(44, 0, 0))
	if moved := tools.PlacementBounds(r.placed()[0]).Min.Sub(before.Min); moved != (world.Pos{30, 0, 0}) || r.steps() != 2 {
		t.Fatalf("the gizmo moved it by %v, in %d steps", moved, r.steps())
	}
	writeVox(path, block(6))
	r.until("the copy to follow its file", func() bool { return r.steps() == 3 })
	want := r.hash()
	if r.do("prefab.bake"); len(r.placed()) != 0 || r.hash() != want || summarise(r.doc.world()).Voxels != floor+432 {
		t.Fatal("baking should keep the voxels of the new version")
	}
}

func TestScatteringIsOneStep(t *testing.T) {
	r := rigOnSlab(t)
	r.withBlock(3)
	r.play("key X\ndrag %s %s", r.at(-50, 0, 0), r.at(50, 0, 0))
	r.picture("scatter")
	if len(r.placed()) < 8 || r.steps() != 1 {
		t.Fatalf("%d prefabs in %d steps", len(r.placed()), r.steps())
	}
}

func TestASelectionBecomesAPrefabWithAThumbnail(t *testing.T) {
	r := rigOnSlab(t)
	r.play("key B\ndrag %s %s", r.at(0.5, 0.5, 0), r.at(9.5, 4.5, 0))
	r.do("prefab.save")
	r.play("type Tile: 1\nkey Enter")
	r.until("the prefab", func() bool { return len(r.shelf.models()) == 1 })
	m := r.shelf.models()[0]
	if m.Count != 50 || filepath.Dir(m.Source) != r.dirs.Prefabs {
		t.Fatalf("%s has %d voxels", m.Source, m.Count)
	}
	r.shelf.query, r.shelf.thumbnails.off = "tile", false
	r.until("its thumbnail", func() bool { return r.shelf.thumbnails.made[m] != nil })
}

func TestCopiesFollowAMovedFileAndNoNamesake(t *testing.T) {
	r := rigOnSlab(t)
	old := r.withBlock(10)
	r.play("key P\nclick %s\nkey Ctrl+S", r.at(0.5, 0.5, 0))
	r.close()
	namesake, moved := filepath.Join(r.dir, "a", "block.vox"), filepath.Join(r.dir, "b", "block.vox")
	if err := errors.Join(os.Mkdir(filepath.Dir(namesake), 0o700), os.Mkdir(filepath.Dir(moved), 0o700), os.Rename(old, moved)); err != nil {
		t.Fatal(err)
	}
	writeVox(namesake, block(3))
	r = newRig(t, r.dir, filepath.Join(r.dir, "test.karst"))
	r.until("the library", func() bool { return !r.shelf.relinkDue })
	if len(r.shelf.strays) != 1 || tools.PlacementBounds(r.placed()[0]).Size()[2] != 10 {
		t.Fatalf("it follows %v", r.shelf.strays)
	}
	writeVox(moved, block(6))
	r.until("the copy to follow its file", func() bool { return tools.PlacementBounds(r.placed()[0]).Size()[2] == 6 })
}
