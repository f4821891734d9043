package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path, broke := filepath.Join(dir, "cave.vox"), errors.New("broke")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := Write(path, func(f *os.File) error {
		_, _ = f.WriteString("half")
		return broke
	})
	data, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(dir); !errors.Is(err, broke) || !strings.Contains(err.Error(), "cave.vox") || string(data) != "old" || len(left) != 1 {
		t.Fatalf("got %v, %q and %v", err, data, left)
	}
}

func TestALinkAndItsModeSurvive(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o640), os.Symlink(target, link), WriteBytes(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(target)
	if info, err := os.Stat(target); err != nil || string(data) != "new" || info.Mode().Perm() != 0o640 {
		t.Fatalf("the target holds %q, as %v: %v", data, info, err)
	}
}
