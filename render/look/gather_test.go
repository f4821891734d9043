package look

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/scene/property"
)

func TestAWrittenLookNeedsNothingOutsideItsFolder(t *testing.T) {
	private, folder, moved := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "moved")
	sources := map[string]string{"a": filepath.Join(private, "teal.cube"), "b": filepath.Join(private, "teal.cube"), "c": "teal.cube"}
	for name, source := range sources {
		l := Default()
		l.Grade.LUT = property.File{Path: source, Contents: &name}
		if err := l.WriteFile(filepath.Join(folder, name+Extension)); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Rename(folder, moved); err != nil {
		t.Fatal(err)
	}
	for name := range sources {
		l, err := ReadFile(filepath.Join(moved, name+Extension))
		if err == nil {
			l, err = l.Carried()
		}
		if lut := l.Grade.LUT; err != nil || !strings.HasPrefix(lut.Path, moved) || *lut.Contents != name {
			t.Errorf("%s has the LUT %q: %v", name, lut.Path, err)
		}
	}
}
