package exchange

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestAVoxComesOutTheSameThroughAProject(t *testing.T) {
	convert := func(from *Format, path string, to *Format) string {
		d, out := block(), filepath.Join(t.TempDir(), "out"+to.Extension)
		d.State = must(from.Read(t.Context(), path, ReadOptions{})).State
		must(must(to.Plan(t.Context(), d, Options{})).Write(t.Context(), out, Guard{}, nil))
		return out
	}
	for _, name := range []string{"keyframes", "hidden-node-group-layer", "imap-reordered", "material-types", "name-not-utf8", "unknown-chunk", "empty-model", "overlap-v200"} {
		path := "../vox/testdata/cases/" + name + ".vox"
		direct, through := convert(voxFormat, path, voxFormat), convert(projectFormat, convert(voxFormat, path, projectFormat), voxFormat)
		if !bytes.Equal(must(os.ReadFile(direct)), must(os.ReadFile(through))) {
			t.Errorf("%s comes out otherwise", name)
		}
	}
}

func TestAnImportOfOneFrameHasNoAnimation(t *testing.T) {
	for _, o := range []ReadOptions{{ToImport: true}, {ToImport: true, Still: true}, {ToImport: true, Still: true, Frame: 1}} {
		animated := false
		for object := range must(voxFormat.Read(t.Context(), "../vox/testdata/cases/keyframes.vox", o)).Vox.Objects.All() {
			animated = animated || object.Animated()
		}
		if animated == o.Still {
			t.Errorf("with %+v, animated is %v", o, animated)
		}
	}
}
