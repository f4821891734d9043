package editor

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"karst/editor/internal/rig"
	"karst/procgen/script"
	"karst/projects"
	"karst/tools/selection"
	"karst/world"
)

func TestAVoxOpensFramedAndExportsWhatWasSculpted(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, dir, rig.WriteVox(filepath.Join(dir, "slab.vox"), rig.Slab()))
	if eye := r.Stage.Lens().Ray(0.5, 0.5).Cell; r.Title() != "slab - Karst" || rig.Slab().Region().Contains(eye) {
		t.Fatalf("title %q, eye %v", r.Title(), eye)
	}
	r.Play("click %s\nkey Ctrl+E", r.At(0, 0, 0))
	r.Picture("export")
	out := filepath.Join(dir, "slab-edited.vox")
	if r.Play("key Enter"); rig.Summarise(rig.ReadVox(out)).Hash != r.Hash() || r.Hash() == rig.Summarise(rig.Slab()).Hash {
		t.Fatal("the export is not the sculpted world")
	}
	if r.Play("click %s\nkey F5", r.At(40, 0, 0)); rig.Summarise(rig.ReadVox(out)).Hash != r.Hash() || r.Steps() != 2 {
		t.Fatal("F5 did not export the second stroke")
	}
}

func TestUnsavedWorkIsAskedAbout(t *testing.T) {
	r := rigOnSlab(t)
	path := r.Doc.Session.Path()
	r.Play("click %s\nkey Ctrl+Q", r.At(0, 0, 0))
	r.Picture("unsaved")
	if r.Play("key Esc"); r.Done() || r.Steps() != 1 {
		t.Fatal("Cancel should keep the editor and the stroke")
	}
	carved := r.Hash()
	if r.Play("key Ctrl+Q\nwait 3\nkey Enter"); !r.Done() {
		t.Fatal("Save should then quit")
	}
	r.End()

	r = newRig(t, r.Dir, path)
	if r.Hash() != carved || len(r.Dialogs.All()) != 0 {
		t.Fatal("the saved project should have the stroke, and leave nothing to recover")
	}
	if r.Play("key Ctrl+Z"); r.Hash() != rig.Summarise(rig.Slab()).Hash {
		t.Fatal("undo did not survive reopening")
	}
	r.Play("key Ctrl+Q")
	r.Answer("Don't save")
	r.End()
	if r = newRig(t, r.Dir, path); r.Hash() != carved || len(r.Dialogs.All()) != 0 {
		t.Fatal("Don't save should leave the project as it was, and nothing to recover")
	}
}

func TestWorkThatWasNeverSavedIsOfferedAgain(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, dir, rig.WriteVox(filepath.Join(dir, "slab.vox"), rig.Slab()))
	r.Play("click %s\nmove %s\ndown\nmove %s", r.At(0, 0, 0), r.At(30, 0, 0), r.At(50, 0, 0))
	want := rig.Summarise(r.Doc.ShownWorld()).Hash
	r.End() // as on a signal, in the middle of a stroke

	r = newRig(t, dir, rig.WriteVox(filepath.Join(dir, "other.vox"), rig.Slab()))
	r.Picture("recover")
	if r.Play("key Enter"); r.Hash() != want || r.Steps() != 2 || !strings.Contains(r.Title(), "*") {
		t.Fatalf("recovered %d steps as %q", r.Steps(), r.Title())
	}
	r.Host.Paths = []string{filepath.Join(dir, "slab.vox")}
	r.Play("key Ctrl+S")
	if r.Title() != "slab.vox - Karst" || rig.Summarise(rig.ReadVox(filepath.Join(dir, "slab.vox"))).Hash != rig.Summarise(rig.Slab()).Hash {
		t.Fatalf("saved as %q; a project must not replace a .vox", r.Title())
	}
	r.Play("key Ctrl+N\nwait 3")
	r.Control("slab.vox", 0.5) // among the recent projects
	r.Picture("new")
}

func TestImportAndPalettes(t *testing.T) {
	r := rigOnSlab(t)
	cube := rig.WriteVox(filepath.Join(r.Dir, "cube.vox"), world.New().WithMaterials(rig.Slab().Materials).Push(world.Layer{}).Apply(0, world.Edit{Shape: world.Cube(world.Pos{}, 4), Material: 5}))
	r.Play("drop %s", cube)
	if r.Answer("Import"); r.Doc.World().Materials[r.Voxel(1, 1, 1)].Colour != rig.Slab().Materials[5].Colour || r.Steps() != 1 {
		t.Fatal("the cube was not imported in one step")
	}
	hex := filepath.Join(r.Dir, "two.hex")
	if err := os.WriteFile(hex, []byte("\ufeff#ff0000\r\n00ff00\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.Play("drop %s", hex)
	r.Answer("Recolour")
	r.Host.Paths = []string{filepath.Join(r.Dir, "out.hex")}
	r.Do("palette.export")
	if lines := strings.Fields(strings.ToLower(string(rig.Must(os.ReadFile(filepath.Join(r.Dir, "out.hex")))))); !slices.Equal(lines[:2], []string{"ff0000", "00ff00"}) {
		t.Fatalf("exported %v", lines)
	}
}

func TestASavedProjectHasAThumbnail(t *testing.T) {
	r := drawnRig(t)
	r.Play("key Ctrl+S")
	if len(rig.Must(projects.Thumbnail(r.Doc.Path()))) == 0 {
		t.Error("it has none")
	}
}

// exportTo opens the export dialog, and chooses a file in it.
func (r *editorRig) exportTo(path string) {
	r.Do("file.export")
	r.Host.Paths = []string{path}
	r.clickOn("Choose the file")
}

func TestNoWriterSilentlyReplacesAProject(t *testing.T) {
	r := drawnRig(t)
	project := rig.Must(os.ReadFile(r.Doc.Session.Path()))
	picked := func(action string) func(string) {
		return func(path string) {
			r.Host.Paths = []string{path}
			r.Do(action)
		}
	}
	export := func(path string) {
		r.exportTo(path)
		r.Play("key Enter")
	}
	for name, write := range map[string]func(path string){
		"other.karst": export, "a.vox": export, "a.glb": export, "palette.png": picked("palette.export"),
		"look.toml": picked("look.export"),
		"film-0002.png": func(string) {
			r.Do("file.render")
			r.pictures.Stem = filepath.Join(r.Dir, "film")
			r.clickOn("Turntable")
			r.clickOn("Pictures")
			r.clickOn("section More options")
			r.typeInto("Frames", 0.5, "2")
			r.typeInto("Pixels", 0.25, "8")
			r.typeInto("Pixels", 0.75, "8")
			r.typeInto("Samples", 0.5, "1")
			r.Play("key Enter\nwait 3\nkey Enter")
		},
	} {
		path := filepath.Join(r.Dir, name)
		rig.Must(0, os.WriteFile(path, project, 0o600))
		write(path)
		r.Play("wait 3\nkey Enter")
		if len(r.Dialogs.All()) != 1 || !strings.Contains(r.Dialogs.All()[0].Message, name+" is a project") || !bytes.Equal(rig.Must(os.ReadFile(path)), project) {
			t.Fatalf("%s was replaced, or nothing was asked", name)
		}
		r.Picture("replace")
		r.Answer("Replace")
		if bytes.Equal(rig.Must(os.ReadFile(path)), project) || projects.Is(path) != (name == "other.karst") {
			t.Errorf("%s was not replaced when that was allowed", name)
		}
	}
}

func TestExportingOverTheOpenedModelAsksOnce(t *testing.T) {
	dir := t.TempDir()
	path := rig.WriteVox(filepath.Join(dir, "slab.vox"), rig.Slab())
	r := newRig(t, dir, path)
	r.Play("click %s", r.At(0, 0, 0))
	r.exportTo(path)
	if r.Play("key Enter"); rig.Summarise(rig.ReadVox(path)).Hash != rig.Summarise(rig.Slab()).Hash {
		t.Fatal("it was replaced unasked")
	}
	r.Answer("Replace")
	if r.Play("wait 3\nclick %s\nkey F5", r.At(40, 0, 0)); rig.Summarise(rig.ReadVox(path)).Hash != r.Hash() || r.Steps() != 2 {
		t.Fatal("F5 did not repeat what was allowed")
	}
}

func TestAFailedScriptIsNeitherExportedNorRendered(t *testing.T) {
	r := rigOnSlab(t)
	spec := world.GeneratorSpec{Name: script.Name, Version: 1, Files: map[string]world.File{"script": {Source: "a.star", Data: "fail('broken')"}}}
	r.Doc.CommitWorld("Add", r.Doc.World().Push(world.Layer{Name: "Script", Generator: rig.Must(script.Reopen(spec))}))
	for _, action := range []string{"file.export", "file.render"} {
		r.Do(action)
		if r.Play("wait 3\nkey Enter"); len(r.Dialogs.All()) != 1 || !strings.Contains(r.Dialogs.All()[0].Notice().Text, "broken") {
			t.Fatalf("%s was not refused", action)
		}
		r.Answer("Cancel")
	}
}

func TestAMeshIsExportedAndPlacedAgain(t *testing.T) {
	const floor = 200 * 200 * 40
	block := world.Box{Min: world.Pos{-60, 0, 0}, Max: world.Pos{-30, 20, 10}}
	r := rigOn(t, rig.Slab().Apply(0, world.Edit{Shape: block, Material: 2}), [3]float64{0, -130, 150}, [3]float64{})
	path := filepath.Join(r.Dir, "block.glb")
	r.Selection.Voxels = rig.Must(selection.Of(block))
	r.exportTo(path)
	r.Play("key Enter")
	r.Do("select.none")
	r.Play("drop %s", path)
	r.Picture("import-mesh")
	r.Play("key Enter")
	if !r.Actions.Get("tool.place").On() || r.Steps() != 0 {
		t.Fatal("the mesh should be a ghost, and no step")
	}
	r.Play("move %s", r.At(20.5, 0.5, 0))
	r.Picture("mesh-ghost")
	r.Play("click %s", r.At(20.5, 0.5, 0))
	if box := r.placed()[0].Bounds(); box.Size() != block.Size() || rig.Summarise(r.Doc.World()).Voxels != floor+2*6000 || r.Steps() != 1 {
		t.Fatalf("it was placed at %v, in %d steps", box, r.Steps())
	}
	if got := r.Doc.World().Materials; got[r.Voxel(20, 0, 5)].Colour != got[2].Colour {
		t.Error("it lost its colour")
	}
}

func TestAWorldThatOpensBeneathADialogTakesItAway(t *testing.T) {
	r := rigOnSlab(t)
	var answer func(string, error)
	r.Host.Ask = func(_ FileQuestion, later func(string, error)) { answer = later }
	r.Play("key Ctrl+O\nkey Ctrl+E")
	answer(rig.WriteVox(filepath.Join(r.Dir, "other.vox"), rig.Slab()), nil)
	r.Settle()
	if r.Doc.Name() != "other" || len(r.Dialogs.All()) > 0 {
		t.Errorf("%s is open, beneath %d dialogs", r.Doc.Name(), len(r.Dialogs.All()))
	}
}
