package editor

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/projects"
	"karst/world"
)

func TestSavingACopyToShare(t *testing.T) {
	r := rigOnSlab(t)
	own, copied := r.doc.path(), filepath.Join(r.dir, "copy.karst")
	before := must(os.ReadFile(own))
	r.doc.commit("Add", r.doc.world().Apply(0, world.Edit{Shape: world.Sphere{Radius: 9}, Material: 2}))
	r.doc.state.Look.Sky.Panorama.Path = filepath.Join(r.dir, "dusk.hdr")

	r.host.paths = []string{own}
	r.do("file.share")
	if r.picture("share"); len(r.dialogs) != 1 || !strings.Contains(r.dialogs[0].message, `"dusk.hdr"`) {
		t.Fatal("the losses are not shown")
	}
	r.answer("Save a copy…")
	if len(r.dialogs) != 1 || !strings.Contains(r.dialogs[0].message, "is the project that is open") {
		t.Fatal("the open project is not refused")
	}
	r.answer("OK")

	must(0, os.WriteFile(copied, []byte("other work"), 0o666))
	for _, reply := range []string{"Cancel", "Replace"} {
		if string(must(os.ReadFile(copied))) != "other work" {
			t.Fatal("a file was replaced without leave")
		}
		r.host.paths = []string{filepath.Join(r.dir, "copy")}
		r.do("file.share")
		r.answer("Save a copy…")
		r.answer(reply)
	}
	state, _, err := projects.Read(copied, nil)
	if err != nil || len(state.Steps) != 1 || summarise(state.World()).Hash != r.hash() || state.Look.Sky.Panorama.Path != "" {
		t.Errorf("the copy has %d steps, or another world or look: %v", len(state.Steps), err)
	}
	if r.doc.path() != own || !r.doc.session.Modified() || !bytes.Equal(must(os.ReadFile(own)), before) {
		t.Error("the open project has changed")
	}
}
