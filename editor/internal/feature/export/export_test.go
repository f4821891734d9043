package export

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/exchange"
	"karst/procgen/script"
	"karst/projects"
	"karst/world"
)

func (r *rig) setExportOption(flag string, value int) {
	for _, o := range r.export.format.Options {
		if o.Flag == flag {
			r.export.values[o] = value
		}
	}
	r.replan()
	r.settle()
}

func (r *rig) exportTo(path string) {
	r.do("file.export")
	r.export.path = path
	r.retarget()
	r.settle()
}

func TestNoWriterSilentlyReplacesAProject(t *testing.T) {
	r := rigOnSlab(t)
	project := must(os.ReadFile(r.doc.session.Path()))
	picked := func(action string) func(string) {
		return func(path string) {
			r.host.paths = []string{path}
			r.do(action)
		}
	}
	export := func(path string) {
		r.exportTo(path)
		r.play("key Enter")
	}
	for name, write := range map[string]func(path string){
		"other.karst": export, "a.vox": export, "a.glb": export, "palette.png": picked("palette.export"),
		"look.toml": func(path string) {
			r.host.paths = []string{path}
			r.exportLook()
		},
		"film-0002.png": func(string) {
			r.do("file.render")
			x := &r.rendering
			x.kind, x.first, x.last, x.width, x.height, x.samples = renderTurntable, 1, 2, 8, 8, 1
			x.setPath(filepath.Join(r.dir, "film.png"))
			r.play("key Enter")
		},
	} {
		path := filepath.Join(r.dir, name)
		must(0, os.WriteFile(path, project, 0o600))
		write(path)
		r.play("wait 3\nkey Enter")
		if len(r.dialogs) != 1 || !strings.Contains(r.dialogs[0].message, name+" is a project") || !bytes.Equal(must(os.ReadFile(path)), project) {
			t.Fatalf("%s was replaced, or nothing was asked", name)
		}
		r.picture("replace")
		r.answer("Replace")
		if bytes.Equal(must(os.ReadFile(path)), project) || projects.Is(path) != (name == "other.karst") {
			t.Errorf("%s was not replaced when that was allowed", name)
		}
	}
	if r.exportTo(r.doc.session.Path()); !r.export.blocked() {
		t.Error("the open project can be exported over")
	}
}

func TestExportingOverTheOpenedModelAsksOnce(t *testing.T) {
	dir := t.TempDir()
	path := writeVox(filepath.Join(dir, "slab.vox"), slab())
	r := newRig(t, dir, path)
	r.play("click %s", r.at(0, 0, 0))
	r.exportTo(path)
	if r.play("key Enter"); summarise(readVox(path)).Hash != summarise(slab()).Hash {
		t.Fatal("it was replaced unasked")
	}
	r.answer("Replace")
	if r.play("wait 3\nclick %s\nkey F5", r.at(40, 0, 0)); summarise(readVox(path)).Hash != r.hash() || r.steps() != 2 {
		t.Fatal("F5 did not repeat what was allowed")
	}
}

func TestTheReplaceNoticeStaysByTheButtons(t *testing.T) {
	r := rigOn(t, slab().Push(world.Layer{Name: "Top"}), [3]float64{0, -130, 150}, [3]float64{})
	path := filepath.Join(r.dir, "there.glb")
	must(0, os.WriteFile(path, []byte("old"), 0o600))
	r.exportTo(path)
	for _, scale := range []float32{1, 1.5, 2.5} {
		r.frames([]input.Event{{Kind: input.Resize, Width: rigWidth, Height: rigHeight, Scale: scale}})
		r.play("wait 8")
		// The notice is outside the part that scrolls, so it shows if the dialog as a whole does not.
		dialog := imgui.InternalFindWindowByName("###dialog")
		if notice := r.dialogs[0].notice().Text; !strings.Contains(notice, "This replaces a file") || dialog.ScrollMax().Y > 0 || dialog.Pos().Y+dialog.Size().Y > rigHeight {
			t.Errorf("at scale %g the notice is %q, and the dialog scrolls by %g", scale, notice, dialog.ScrollMax().Y)
		}
	}
	r.picture("export-cramped")
	if r.export.format != exchange.Exports().Named(path) {
		t.Error("the extension did not choose the format")
	}
}

func TestAFailedScriptIsNeitherExportedNorRendered(t *testing.T) {
	r := rigOnSlab(t)
	spec := world.GeneratorSpec{Name: script.Name, Version: 1, Files: map[string]world.File{"script": {Source: "a.star", Data: "fail('broken')"}}}
	r.doc.commit("Add", r.doc.world().Push(world.Layer{Name: "Script", Generator: must(script.Reopen(spec))}))
	for _, action := range []string{"file.export", "file.render"} {
		r.do(action)
		if r.play("wait 3\nkey Enter"); len(r.dialogs) != 1 || !strings.Contains(r.dialogs[0].notice().Text, "broken") {
			t.Fatalf("%s was not refused", action)
		}
		r.answer("Cancel")
	}
}
