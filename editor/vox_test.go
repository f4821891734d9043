package editor

import (
	"path/filepath"
	"testing"

	"karst/editor/internal/rig"
	"karst/scene"
	"karst/vox"
)

func TestAnAnimatedVoxIsOpenedImportedAndExportedAsObjectsOrFlat(t *testing.T) {
	const animated = "../vox/testdata/cases/keyframes.vox"
	r := newRig(t, t.TempDir(), animated)
	if d := r.Doc.Current(); len(r.Dialogs.All()) != 0 || d.Objects.Frames() != 11 {
		t.Fatalf("it opened with %d frames and %d questions", d.Objects.Frames(), len(r.Dialogs.All()))
	}
	r.Host.Paths = []string{animated}
	r.OneStep("Import keyframes", "key Ctrl+I")
	if d := r.Doc.Current(); len(r.Dialogs.All()) != 0 || d.Objects.CountChildren(rig.Must(d.Objects.Find("keyframes")).ID) != 1 {
		t.Fatal("the import asked, or is not in a group")
	}
	out := filepath.Join(r.Dir, "out.vox")
	check := func(prefabs, frames int) {
		t.Helper()
		r.Play("key Enter")
		f := rig.Must(vox.Open(t.Context(), out, vox.Options{}))
		if n := f.Objects.Count(scene.Prefab); n != prefabs || f.Frames != frames || rig.Summarise(rig.ReadVox(out)).Hash != r.Hash() {
			t.Errorf("the file has %d objects and %d frames, or other voxels", n, f.Frames)
		}
	}
	r.exportTo(out)
	r.Picture("export-objects")
	check(2, 11)
	out = filepath.Join(r.Dir, "flat.vox")
	r.exportTo(out)
	r.clickOn("Flatten objects into plain voxels")
	r.Picture("export-flat")
	check(1, 1)
}
