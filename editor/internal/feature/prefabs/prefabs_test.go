package prefabs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/editor/internal/feature"
	"karst/editor/internal/feature/models"
	"karst/editor/internal/inspect"
	"karst/editor/internal/rig"
	"karst/internal/statetest"
	"karst/scene"
	"karst/scene/stamp"
	"karst/tools/selection"
	"karst/tools/toolstest"
	"karst/viewport"
	"karst/vox"
	"karst/vox/mesh"
	"karst/vox/prefab"
	"karst/world"
	"karst/world/worldtest"
)

func TestMain(m *testing.M) { statetest.Main(m) }

type bench struct {
	*rig.Rig
	e *Prefabs
}

func newBench(t testing.TB, o rig.Options) *bench {
	r := new(bench)
	o.Features = rig.With(func(env feature.Env, objects *inspect.Objects) []feature.Feature {
		var inPlace *models.Models
		r.e = New(env, objects, func(id scene.ID) bool { return inPlace.Enter(id) })
		inPlace = models.New(env, objects)
		r.e.NoThumbnails = true
		return []feature.Feature{inPlace.Feature(), r.e.Feature()}
	})
	r.Rig = rig.New(t, o)
	return r
}

func writeVox(path string, w *world.World) string {
	rig.Must(rig.Must(vox.Plan(context.Background(), world.NewView(w), vox.ExportOptions{})).Write(context.Background(), path, nil))
	return path
}

func block(edge int32) *world.World {
	return worldtest.Blank(3).Apply(0, world.Edit{Shape: world.Box{Max: world.Pos{2 * edge, edge, edge}}, Material: 3})
}

func (r *bench) placed() (all []world.Placement) {
	for p := range r.Doc.Current().Objects.Shown(scene.Prefab) {
		all = append(all, scene.PlacementOf(p))
	}
	return all
}

// withBlock puts a block in the library, and chooses it.
func (r *bench) withBlock(edge int32) string {
	path := writeVox(filepath.Join(r.Dir, "block.vox"), block(edge))
	r.Play("drop %s", r.Dir)
	r.Until("the prefab", func() bool { entry, _ := r.e.snapshot.Find(path); return entry.Model != nil })
	r.e.chosen = []string{path}
	return path
}

func TestAPrefabIsPlacedMovedRelinkedAndBaked(t *testing.T) {
	const floor = 200 * 200 * 40
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	path := r.withBlock(10)
	if r.Play("key P\nmove %s\nkey ,", r.At(0.5, 0.5, 0)); r.Steps() != 0 || rig.Summarise(r.e.place.ghost.in.World).Voxels != floor+2000 {
		t.Fatal("the ghost should be whole, and no step")
	}
	r.Play("click %s", r.At(0.5, 0.5, 0))
	before := stamp.Bounds(r.placed()[0])
	if before.Size() != (world.Pos{10, 20, 10}) || before.Min[2] != 0 {
		t.Fatalf("it was placed at %v", before)
	}
	r.Picture("gizmo")
	r.Play("move %s\nwait 2\ndrag %[1]s %s", r.At(14, 0, 0), r.At(44, 0, 0))
	if moved := stamp.Bounds(r.placed()[0]).Min.Sub(before.Min); moved != (world.Pos{30, 0, 0}) || r.Steps() != 2 {
		t.Fatalf("the gizmo moved it by %v, in %d steps", moved, r.Steps())
	}
	writeVox(path, block(6))
	r.Until("the copy to follow its file", func() bool { return r.Steps() == 3 })
	want := r.Hash()
	if r.Do("prefab.bake"); len(r.placed()) != 0 || r.Hash() != want || rig.Summarise(r.Doc.World()).Voxels != floor+432 {
		t.Fatal("baking should keep the voxels of the new version")
	}
}

func TestScatteringIsOneStep(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	r.withBlock(3)
	r.Play("key X\ndrag %s %s", r.At(-50, 0, 0), r.At(50, 0, 0))
	r.Picture("scatter")
	if len(r.placed()) < 8 || r.Steps() != 1 {
		t.Fatalf("%d prefabs in %d steps", len(r.placed()), r.Steps())
	}
	all := r.Doc.Current().Objects
	if group, one := r.Selection.Object(scene.Group); !one || all.CountChildren(0) != 1 || all.CountChildren(group.ID) != len(r.placed()) {
		t.Fatal("the copies should be in one group, which is chosen")
	}
	if r.Play("move %s\ndown\nmove %s\nkey Esc\nup", r.At(-50, 70, 0), r.At(50, 70, 0)); r.Doc.Shown().Objects != all {
		t.Error("Esc did not take back a stroke")
	}
	if r.Play("key Ctrl+Z"); r.Doc.Current().Objects.Len() != 0 {
		t.Error("undo left some")
	}
}

func TestAScatterStrokeMayBeginWhereTheLastDid(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	r.withBlock(3)
	r.Play("key X\ndrag %s %s", r.At(0, 0, 0), r.At(-50, 0, 0))
	first := len(r.placed())
	if r.Play("move %[1]s\nwait 3\ndrag %[1]s %s", r.At(0, 0, 0), r.At(70, 0, 0)); len(r.placed()) <= first {
		t.Errorf("there are still %d copies", first)
	}
}

func TestASelectionBecomesAPrefabWithAThumbnail(t *testing.T) {
	r := newBench(t, rig.Options{GPU: true})
	r.OpenSlab()
	r.Selection.Voxels = rig.Must(selection.Of(world.Box{Min: world.Pos{0, 0, -1}, Max: world.Pos{10, 5, 0}}))
	r.Do("prefab.save")
	r.Play("type Tile: 1\nkey Enter")
	r.Until("the prefab", func() bool { return len(r.e.models()) == 1 && r.e.models()[0] != r.e.imported })
	m := r.e.models()[0]
	if m.Count != 50 || filepath.Dir(m.Source) != r.Dirs.Prefabs {
		t.Fatalf("%s has %d voxels", m.Source, m.Count)
	}
	r.e.query, r.e.NoThumbnails = "tile", false
	r.Until("its thumbnail", func() bool { return r.e.thumbnails.made[m] != nil })
}

func TestCopiesFollowAMovedFileAndNoNamesake(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	old := r.withBlock(10)
	r.Play("key P\nclick %s", r.At(0.5, 0.5, 0))
	saved := r.Save()
	r.End()
	namesake, moved := filepath.Join(r.Dir, "a", "block.vox"), filepath.Join(r.Dir, "b", "block.vox")
	if err := errors.Join(os.Mkdir(filepath.Dir(namesake), 0o700), os.Mkdir(filepath.Dir(moved), 0o700), os.Rename(old, moved)); err != nil {
		t.Fatal(err)
	}
	writeVox(namesake, block(3))
	r = newBench(t, rig.Options{Dir: r.Dir})
	r.OpenFile(saved)
	r.Until("the library", func() bool { return !r.e.links.due })
	if len(r.e.links.strays) != 1 || stamp.Bounds(r.placed()[0]).Size()[2] != 10 {
		t.Fatalf("it follows %v", r.e.links.strays)
	}
	writeVox(moved, block(6))
	r.Until("the copy to follow its file", func() bool { return stamp.Bounds(r.placed()[0]).Size()[2] == 6 })
}

func TestAHeldModelIsPlacedAndTheFoldersAreKept(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	r.withBlock(4)
	r.e.Hold(modelAt(r.e.models()[0], "a mesh"))
	r.Play("click %s Shift+left\nclick %s", r.At(-30, 0, 0), r.At(30, 0, 0))
	if all := r.placed(); len(all) != 2 || all[0].Prefab != all[1].Prefab || all[0].Prefab.Source != "a mesh" {
		t.Fatalf("it placed %+v", all)
	}
	if d := r.OneStep("Delete block 2", "key Delete"); d.Objects.Len() != 1 {
		t.Error("the last one placed should be chosen")
	}
	if got := Folders(r.Dirs); !slices.Equal(got, []string{r.Dirs.Prefabs, r.Dir}) {
		t.Errorf("the command line would look in %v", got)
	}
}

func TestAMeshIsPutDownAsItsPartsWhereItsGhostStood(t *testing.T) {
	r := newBench(t, rig.Options{})
	r.OpenSlab()
	path := filepath.Join(r.Dir, "sign.obj")
	rig.Must(0, os.WriteFile(path, []byte("v 5 0 0\nv 6 0 0\nv 6 1 0\nv 5 1 0\nv 7 0 0\nv 7 1 0\no left\nf 1 2 3 4\no right\nf 2 5 6 3\n"), 0o600))
	whole, parts, err := rig.Must(mesh.ReadFile(t.Context(), path, mesh.ReadOptions{})).VoxeliseParts(t.Context(), mesh.VoxelOptions{Size: 20})
	rig.Must(0, err)
	r.e.Hold(rig.Must(prefab.FromParts(t.Context(), whole, parts, path)))
	r.e.place.next.Pose.Turn[2] = 90
	d := r.OneStep("Place sign", "click %s", r.At(0, 0, 0))
	hash := func(w *world.World) string {
		return rig.Must(world.NewView(w).Summarise(t.Context(), w.Region())).Hash
	}
	group := rig.Must(d.Objects.Find("sign"))
	if d.Objects.CountChildren(group.ID) != 2 || rig.Must(d.Objects.Find("right")).Parent != group.ID || hash(d.World) != hash(r.e.place.ghost.in.World) {
		t.Errorf("it placed %+v", r.placed())
	}
}

// BenchmarkGhost is the work of a mouse move with the place tool, among so many copies.
func BenchmarkGhost(b *testing.B) {
	for _, copies := range []int32{100, 10_000} {
		b.Run(fmt.Sprint(copies), func(b *testing.B) {
			r := newBench(b, rig.Options{})
			r.OpenSlab()
			r.withBlock(2)
			d, p, _ := r.e.models()[0].Adopt(r.Doc.Current())
			var all []world.Placement
			for i := range copies {
				all = append(all, world.Placement{Prefab: p, Scale: 1, At: world.Pos{i % 100 * 8, i / 100 * 8, 0}})
			}
			d, _, _ = toolstest.Place(d, all...)
			r.Doc.Commit("Place", d)
			b.ReportAllocs()
			for i := int32(0); b.Loop(); i++ {
				if !r.e.place.aim(viewport.Pick{Hit: world.Hit{Cell: world.Pos{i % 100, 0, -1}, Normal: world.Pos{0, 0, 1}}}, true) {
					b.Fatal(r.e.place.ghost.err)
				}
			}
		})
	}
}
