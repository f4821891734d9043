package files

import (
	"os"
	"path/filepath"
	"testing"

	"karst/editor/internal/rig"
)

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
