package editor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/projects"
	"karst/world"
)

func TestAVoxOpensFramedAndExportsWhatWasSculpted(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, dir, writeVox(filepath.Join(dir, "slab.vox"), slab()))
	if eye := r.scene.lens().Ray(0.5, 0.5).Cell; r.Title() != "slab - Karst" || slab().Region().Contains(eye) {
		t.Fatalf("title %q, eye %v", r.Title(), eye)
	}
	r.play("click %s\nkey Ctrl+E", r.at(0, 0, 0))
	r.picture("export")
	out := filepath.Join(dir, "slab-edited.vox")
	if r.play("key Enter"); summarise(readVox(out)).Hash != r.hash() || r.hash() == summarise(slab()).Hash {
		t.Fatal("the export is not the sculpted world")
	}
	if r.play("click %s\nkey F5", r.at(40, 0, 0)); summarise(readVox(out)).Hash != r.hash() || r.steps() != 2 {
		t.Fatal("F5 did not export the second stroke")
	}
}

func TestExportingASelectionOfChosenLayers(t *testing.T) {
	r := rigOn(t, slab().Push(world.Layer{Name: "Top"}).Apply(1, world.Edit{Shape: world.Cube(world.Pos{}, 5), Material: 2}), [3]float64{0, -130, 150}, [3]float64{})
	r.play("key B\ndrag %s %s\nkey Ctrl+E", r.at(-10.5, -10.5, 0), r.at(2.5, 2.5, 5))
	if got := r.export.plan.Contents[0].N; got != 14*14+3*3*5 {
		t.Fatalf("the selection has %d voxels", got)
	}
	r.export.overrides[1] = false
	r.replan()
	r.settle()
	if r.play("key Enter"); summarise(readVox(r.export.path)).Voxels != 3*3*5 {
		t.Fatal("the unticked layer was exported")
	}
}

func TestUnsavedWorkIsAskedAbout(t *testing.T) {
	r := rigOnSlab(t)
	path := r.doc.session.Path()
	r.play("click %s\nkey Ctrl+Q", r.at(0, 0, 0))
	r.picture("unsaved")
	if r.play("key Esc"); r.Done() || r.steps() != 1 {
		t.Fatal("Cancel should keep the editor and the stroke")
	}
	carved := r.hash()
	if r.play("key Ctrl+Q\nwait 3\nkey Enter"); !r.Done() {
		t.Fatal("Save should then quit")
	}
	r.close()

	r = newRig(t, r.dir, path)
	if r.hash() != carved || len(must(projects.Thumbnail(path))) == 0 || len(r.dialogs) != 0 {
		t.Fatal("the saved project should have the stroke and a thumbnail, and leave nothing to recover")
	}
	if r.play("key Ctrl+Z"); r.hash() != summarise(slab()).Hash {
		t.Fatal("undo did not survive reopening")
	}
	r.play("key Ctrl+Q")
	r.answer("Don't save")
	r.close()
	if r = newRig(t, r.dir, path); r.hash() != carved || len(r.dialogs) != 0 {
		t.Fatal("Don't save should leave the project as it was, and nothing to recover")
	}
}

func TestWorkThatWasNeverSavedIsOfferedAgain(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, dir, writeVox(filepath.Join(dir, "slab.vox"), slab()))
	r.play("click %s\nmove %s\ndown\nmove %s", r.at(0, 0, 0), r.at(30, 0, 0), r.at(50, 0, 0))
	want := summarise(r.doc.shown()).Hash
	r.close() // as on a signal, in the middle of a stroke

	r = newRig(t, dir, writeVox(filepath.Join(dir, "other.vox"), slab()))
	r.picture("recover")
	if r.play("key Enter"); r.hash() != want || r.steps() != 2 || !strings.Contains(r.Title(), "*") {
		t.Fatalf("recovered %d steps as %q", r.steps(), r.Title())
	}
	r.host.paths = []string{filepath.Join(dir, "slab.vox")}
	r.play("key Ctrl+S")
	if r.Title() != "slab.vox - Karst" || summarise(readVox(filepath.Join(dir, "slab.vox"))).Hash != summarise(slab()).Hash {
		t.Fatalf("saved as %q; a project must not replace a .vox", r.Title())
	}
	if r.play("key Ctrl+N"); len(r.start.recent) != 1 {
		t.Fatalf("the recent projects are %v", r.start.recent)
	}
	r.picture("new")
}

func TestAFileThatCannotBeOpenedCostsNothing(t *testing.T) {
	r := rigOnSlab(t)
	broken := filepath.Join(r.dir, "broken.karst")
	whole := must(os.ReadFile(r.doc.session.Path()))
	if err := os.WriteFile(broken, whole[:len(whole)/2], 0o600); err != nil {
		t.Fatal(err)
	}
	r.play("click %s\ndrop %s", r.at(0, 0, 0), broken)
	r.answer("Don't save")
	if !strings.Contains(r.dialogs[0].message, "broken.karst") || r.steps() != 1 || !r.doc.session.Modified() {
		t.Fatalf("the message is %q, with %d steps left", r.dialogs[0].message, r.steps())
	}
}

func TestAProjectOpenElsewhereOpensAsACopy(t *testing.T) {
	r := rigOnSlab(t)
	other := filepath.Join(r.dir, "other.karst")
	if err := projects.Write(t.Context(), other, projects.NewState(slab()), nil); err != nil {
		t.Fatal(err)
	}
	session, _, _, err := projects.Open("", other, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	r.play("drop %s", other)
	if r.answer("Open a copy"); r.doc.session.Path() != "" || r.Title() != "other - Karst" {
		t.Fatalf("it opened as %q", r.Title())
	}
}

func TestImportAndPalettes(t *testing.T) {
	r := rigOnSlab(t)
	cube := writeVox(filepath.Join(r.dir, "cube.vox"), world.New().WithMaterials(slab().Materials).Push(world.Layer{}).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 4), Material: 5}))
	r.play("drop %s", cube)
	if r.answer("Import"); r.doc.world().Materials[r.voxel(1, 1, 1)].Colour != slab().Materials[5].Colour || r.steps() != 1 {
		t.Fatal("the cube was not imported in one step")
	}
	hex := filepath.Join(r.dir, "two.hex")
	if err := os.WriteFile(hex, []byte("\ufeff#ff0000\r\n00ff00\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.play("drop %s", hex)
	r.answer("Recolour")
	r.host.paths = []string{filepath.Join(r.dir, "out.hex")}
	r.do("palette.export")
	if lines := strings.Fields(strings.ToLower(string(must(os.ReadFile(filepath.Join(r.dir, "out.hex")))))); !slices.Equal(lines[:2], []string{"ff0000", "00ff00"}) {
		t.Fatalf("exported %v", lines)
	}
}
