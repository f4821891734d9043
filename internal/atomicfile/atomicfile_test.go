package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"karst/internal/filelock"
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

func TestAWriteClearsAwayOnlyWhatDeadWritersLeft(t *testing.T) {
	dir := t.TempDir()
	stays := map[string]bool{
		".karst-00000000000000aa.tmp": false, ".karst-00000000000000bb.saving": false,
		".karst-00000000000000cc.tmp": true, ".karst-notes.tmp": true,
	}
	for name := range stays {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("half"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	live, err := os.OpenFile(filepath.Join(dir, ".karst-00000000000000cc.tmp"), os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	if err := errors.Join(filelock.Lock(live), WriteBytes(filepath.Join(dir, "new"), nil)); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAFileBeingWrittenOutlivesASweep(t *testing.T) {
	dir := t.TempDir()
	err := Write(filepath.Join(dir, "slow"), func(f *os.File) error {
		_, err := f.WriteString("half")
		swept.Clear()
		Sweep(dir)
		return err
	})
	if data, _ := os.ReadFile(filepath.Join(dir, "slow")); err != nil || string(data) != "half" {
		t.Fatalf("got %q: %v", data, err)
	}
}
