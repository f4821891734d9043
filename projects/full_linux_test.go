package projects

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"karst/world"
)

// noisy returns the state after a step of about 200 KB that does not compress.
func noisy(s State) State {
	r := rand.New(rand.NewPCG(1, 2))
	w, i := s.World().StrokeLayer()
	layer := w.Layers[i]
	for x := range int32(6) {
		var chunk world.Builder
		for brick := range world.ChunkBricks {
			var m world.Mask
			for word := range m {
				m[word] = r.Uint64()
			}
			chunk.Set(brick, world.FillBrick(&m, 1))
		}
		layer.Sculpt = layer.Sculpt.With(world.Pos{x, 90, 90}, world.Patch{Solid: chunk.Chunk()})
	}
	return s.withWorld("Noise", w.WithLayer(i, layer))
}

// fillAndFree saves while fill has left too little room, and again after it is freed.
func fillAndFree(t *testing.T, p place, fill func(spare int64) (free func())) {
	saved := dug(5)
	ok(t, Write(context.Background(), p.path, saved, newStore()))
	for _, spare := range []int64{0, 8 << 10, 40 << 10, 100 << 10} {
		session, s := p.open(t)
		s = digs(s, 5, 1)
		session.Record(s)
		ok(t, session.Flush())
		free := fill(spare)
		s = noisy(s)
		wantError(t, session.Save(s).Wait(), ErrDiskFull)
		wantError(t, session.SaveAs(p.path, s).Wait(), ErrDiskFull)
		wantError(t, Write(context.Background(), p.path+".copy", s, nil), ErrDiskFull)
		wantError(t, session.Flush(), ErrDiskFull)
		wantError(t, session.JournalError(), ErrDiskFull)
		p.holds(t, saved)
		if left := must(filepath.Glob(filepath.Join(filepath.Dir(p.path), "*karst*"))); len(left) != 1 || !session.Modified() {
			t.Fatalf("the folder has %v; modified is %v", left, session.Modified())
		}
		if spare == 0 {
			// Leaving now must say so, and keep what the journal had.
			wantError(t, session.Close(), ErrDiskFull)
			free()
			session, got, _ := recovered(t, p.only(t))
			ok(t, difference(got, digs(saved, 5, 1)))
			ok(t, session.Discard())
			continue
		}
		free()
		ok(t, session.Flush())
		ok(t, session.Save(s).Wait())
		ok(t, session.Close())
		p.holds(t, s)
		ok(t, Write(context.Background(), p.path, saved, nil))
	}
}

func TestFileSizeLimit(t *testing.T) {
	dir := os.Getenv("KARST_TEST_CHILD")
	if dir == "" {
		if out, err := child(t.Name(), t.TempDir()).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	signal.Ignore(syscall.SIGXFSZ)
	var usual syscall.Rlimit
	ok(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	p := placeIn(dir)
	fillAndFree(t, p, func(spare int64) func() {
		ok(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(must(os.Stat(p.path)).Size() + spare), Max: usual.Max}))
		return func() { ok(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
	})
}

// The disk is a tmpfs of 2 MB that only a child process sees.
func TestFullDisk(t *testing.T) {
	dir := os.Getenv("KARST_TEST_CHILD")
	if dir == "" {
		cmd := child(t.Name(), t.TempDir())
		cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS}
		switch out, err := cmd.CombinedOutput(); {
		case errors.Is(err, os.ErrPermission) || strings.Contains(string(out), "--- SKIP"):
			t.Skip("mounting is not allowed here; TestFileSizeLimit stands in")
		case err != nil:
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=2m"); err != nil {
		t.Skip(err)
	}
	p, filler := placeIn(dir), filepath.Join(dir, "filler")
	fillAndFree(t, p, func(spare int64) func() {
		wantError(t, os.WriteFile(filler, make([]byte, 3<<20), 0o666), syscall.ENOSPC)
		ok(t, os.Truncate(filler, must(os.Stat(filler)).Size()-spare))
		return func() { ok(t, os.Remove(filler)) }
	})
	if kept := must(Check(p.path)).Kept; kept != 0 {
		t.Errorf("%d kept chunks took room on a nearly full disk", kept)
	}
	ok(t, syscall.Mount("", dir, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	p.holds(t, dug(5))
	_, _, _, err := Open("", p.path, nil)
	wantError(t, err, ErrReadOnly)
}
