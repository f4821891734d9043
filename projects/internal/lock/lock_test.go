package lock

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestMain makes the test binary a rival, which holds a file until it is killed or its input ends.
func TestMain(m *testing.M) {
	if path := os.Getenv("KARST_TEST_HOLD"); path != "" {
		held, err := Take(path)
		fmt.Println(err)
		_, _ = io.Copy(io.Discard, os.Stdin)
		held.Release()
		return
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileWith(dir, name, contents string) string {
	path := filepath.Join(dir, name)
	return must(path, os.WriteFile(path, []byte(contents), 0o600))
}

func isHeld(path string) bool {
	l, err := Take(path)
	l.Release()
	return errors.Is(err, ErrHeld)
}

func TestALockEndsWithItsProcessAndNeverHindersReading(t *testing.T) {
	path := fileWith(t.TempDir(), "é a", "contents")
	rival := exec.Command(os.Args[0])
	rival.Env = append(os.Environ(), "KARST_TEST_HOLD="+path)
	defer must(rival.StdinPipe()).Close()
	out := must(rival.StdoutPipe())
	if said := must(must(bufio.NewReader(out), rival.Start()).ReadString('\n')); said != "<nil>\n" {
		t.Fatalf("the rival said %q", said)
	}
	if _, err := Create(path); !errors.Is(err, ErrHeld) || string(must(os.ReadFile(path))) != "contents" {
		t.Errorf("a held file was not kept whole: %v", err)
	}
	_ = rival.Process.Kill()
	_ = rival.Wait()
	if isHeld(path) {
		t.Error("the lock outlived its process")
	}
}

func TestALockFollowsItsFileOverAnother(t *testing.T) {
	dir := t.TempDir()
	from, to := fileWith(dir, "temporary", "new"), fileWith(dir, "project", "old")
	temporary, old := must(Take(from)), must(Take(to))
	defer temporary.Release()
	defer old.Release()
	if err := temporary.Rename(filepath.Join(dir, "gone"), to, old); err == nil || !old.IsAt(to) || !isHeld(to) || !temporary.IsAt(from) && movesOpenFiles {
		t.Fatalf("a rename that cannot work gave %v, or lost a lock", err)
	}
	temporary.Release()
	temporary = must(Take(from))
	if err := temporary.Rename(from, to, old); err != nil || string(must(os.ReadFile(to))) != "new" {
		t.Fatal(err)
	}
	if !temporary.IsAt(to) || old.IsAt(to) || !isHeld(to) {
		t.Error("the lock did not move with the file")
	}
	if err := temporary.Remove(to); err != nil || len(must(os.ReadDir(dir))) > 0 {
		t.Errorf("a file is left: %v", err)
	}
}

func TestAReleasedFileIsFreeThoughItsCloseMustWait(t *testing.T) {
	path := fileWith(t.TempDir(), "project", "")
	defer Guard()()
	if must(Take(path)).Release(); isHeld(path) {
		t.Error("it is still held")
	}
}
