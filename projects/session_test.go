package projects

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"karst/render/look"
	"karst/scene"
	"karst/world"
)

// Saves that overlap with editing and with each other must each leave what a fresh
// write of their state would, with no record left over.
func TestIncrementalSavesMatchAWholeWrite(t *testing.T) {
	for seed := range uint64(setting("KARST_SEEDS", 3)) {
		e, r := newEditor(seed), rand.New(rand.NewPCG(seed, 1))
		p := written(t, e.state)
		for range 3 {
			var session *Session
			session, e.state = p.open(t)
			var saved State
			var saving *Saving
			for range 50 {
				e.move()
				session.Record(e.state)
				switch r.IntN(12) {
				case 0, 1:
					saved, saving = e.state, session.Save(e.state)
				case 2:
					ok(t, session.Flush())
				case 3:
					if saving != nil {
						ok(t, saving.Wait())
						p.holds(t, saved)
					}
				}
			}
			// A save may carry a patch that only the one before it needed; the next drops it.
			ok(t, session.Save(e.state).Wait())
			p.holds(t, e.state)
			ok(t, session.Save(e.state).WaitKept())
			ok(t, session.Close())
			p.holds(t, e.state)
			p.nothingToRecover(t)
			if report := must(Check(p.path)); len(report.Notes) > 0 {
				t.Fatal(report.Notes)
			}
		}
		if got, want := patchesInUse(t, p.path), patchesInUse(t, written(t, e.state).path); got != want {
			t.Errorf("seed %d: %d patches, where a whole write has %d", seed, got, want)
		}
	}
}

// patchesInUse counts the patches and differences that changes refer to, and the parts that some model shows. The rest must be their bases.
func patchesInUse(t *testing.T, path string) int {
	r := newSpecReader(t)
	r.read(path)
	used, needed := map[uint64]bool{}, map[uint64]bool{}
	for by, id := range r.patchOf {
		needed[id] = true
		if ask[int](path, fmt.Sprint("SELECT kind FROM records WHERE id = ", by)) == 3 {
			used[id] = true
		}
	}
	for _, voxels := range r.modelVoxels {
		for covered := map[string]bool{}; voxels != 0; voxels = r.baseOf[voxels] {
			for chunk, part := range r.partsOf[voxels] {
				if id, has := r.patchOf[part]; has && !covered[chunk] {
					used[id] = true
				}
				covered[chunk] = true
			}
		}
	}
	if all := ask[int](path, "SELECT count(*) FROM records WHERE kind IN (1, 20)"); all != len(needed) {
		t.Errorf("of %d patches, only %d are needed", all, len(needed))
	}
	return len(used)
}

func TestAStrokeWritesOnlyItself(t *testing.T) {
	p := written(t, dug(300))
	session, s := p.open(t)
	last := ask[int64](p.path, "SELECT max(id) FROM records")
	s = digs(s, 300, 1)
	session.Record(s)
	ok(t, session.Flush())
	journal := must(filepath.Glob(filepath.Join(p.recovery, "*")))[0]
	if patches, rows := ask[int](journal, "SELECT count(*) FROM records WHERE kind = 1"), ask[int](journal, "SELECT count(*) FROM records"); patches != 1 || rows > 15+len(look.Sections())+10 {
		t.Errorf("the journal has %d patches in %d rows", patches, rows)
	}
	before := must(os.Stat(p.path))
	ok(t, session.Save(s).WaitKept())
	if added := ask[int](p.path, fmt.Sprint("SELECT count(*) FROM records WHERE id > ", last)); added > 3 || !os.SameFile(before, must(os.Stat(p.path))) {
		t.Error("the save wrote more than a step, a patch and a change")
	}
	p.holds(t, s)
}

func TestAnUnrelatedHistoryIsSavedToo(t *testing.T) {
	p := written(t, dug(6))
	session, s := p.open(t)
	for _, s := range []State{started(dig(s.Steps[3].World, rock, 9)), started(world.New()), dug(2)} {
		ok(t, session.Save(s).Wait())
		p.holds(t, s)
	}
}

func TestRecordReachesTheJournalUnasked(t *testing.T) {
	p, s := newPlace(t), dug(0)
	session := must(Begin(p.recovery, "", s, nil))
	defer session.Close()
	ok(t, session.Flush())
	session.Record(digs(s, 0, 1))
	journal := must(filepath.Glob(filepath.Join(p.recovery, "*")))[0]
	for deadline := time.Now().Add(time.Minute); ask[int](journal, "SELECT count(*) FROM records WHERE kind = 1") == 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the stroke never arrived")
		}
	}
}

func TestModified(t *testing.T) {
	session, s := written(t, dug(1)).open(t)
	expect := func(want bool, when string) {
		t.Helper()
		if session.Record(s); session.Modified() != want {
			t.Errorf("%s: modified is %v", when, !want)
		}
	}
	s.View.FOV, s.Thumbnail = 30, []byte("new")
	expect(false, "after looking around")
	s = digs(s, 1, 1)
	expect(true, "after a stroke")
	s.At--
	expect(false, "after undoing it")
	s = s.withObjects("Add", scene.Camera.New([3]float64{}))
	expect(true, "with a new camera")
	ok(t, session.Save(s).Wait())
	expect(false, "after saving")
	s = s.withSettings(func(s *scene.Settings) { s.Look.Sky.Hour++ })
	expect(true, "with another look")
	s = s.withSettings(func(s *scene.Settings) { s.Look.Sky.Hour-- })
	expect(false, "with the saved look again")
}

func TestUntitledThenSaveAs(t *testing.T) {
	p, s := newPlace(t), dug(2)
	session := must(Begin(p.recovery, "", s, newStore()))
	wantError(t, session.Save(s).Wait(), ErrUntitled)
	if session.Name() != "Untitled" || session.Modified() {
		t.Error(session.Name(), session.Modified())
	}
	next := digs(s, 2, 1)
	first, second := session.SaveAs(p.path, s), session.Save(next)
	ok(t, first.Wait())
	ok(t, second.WaitKept())
	if session.Name() != "cave" || session.Path() != p.path || second.Progress() != 1 {
		t.Error(session.Name(), session.Path(), second.Progress())
	}
	other, last := newPlace(t), digs(next, 3, 1)
	ok(t, session.SaveAs(other.path, last).WaitKept())
	ok(t, session.SaveAs(other.path, last).WaitKept())
	p.open(t) // the first file is free again
	p.holds(t, next)
	other.holds(t, last)
	if kept := must(Check(other.path)).Kept; kept != 4 {
		t.Errorf("%d kept chunks, want 4", kept)
	}
	ok(t, session.Close())
	ok(t, session.Close())
	wantError(t, session.Save(s).Wait(), ErrClosed)
	p.nothingToRecover(t)
}

func TestAnOpenProjectIsReadButNotTaken(t *testing.T) {
	p := written(t, dug(3))
	session, s := p.open(t)
	other := must(Begin("", "", dug(1), nil))
	defer other.Close()
	link := p.path + ".link"
	ok(t, os.Link(p.path, link))
	for _, path := range []string{p.path, link} {
		_, _, _, err := Open(p.recovery, path, nil)
		wantError(t, err, ErrOpenElsewhere)
		wantError(t, Write(context.Background(), path, dug(1), nil), ErrOpenElsewhere)
		wantError(t, other.SaveAs(path, dug(1)).Wait(), ErrOpenElsewhere)
	}
	var readers sync.WaitGroup
	readers.Go(func() {
		for range 20 {
			if report, err := Check(p.path); err != nil {
				t.Error(err, report.Notes)
			}
		}
	})
	for i := range 10 {
		s = digs(s, 3+i, 1)
		ok(t, session.Save(s).Wait())
	}
	readers.Wait()
	p.holds(t, s)
}

func TestAReadOnlyProjectIsReadButNotReplaced(t *testing.T) {
	s := dug(2)
	p := written(t, s)
	ok(t, os.Chmod(p.path, 0o444))
	_, _, _, err := Open(p.recovery, p.path, nil)
	wantError(t, err, ErrReadOnly)
	wantError(t, Write(context.Background(), p.path, dug(1), nil), ErrReadOnly)
	p.holds(t, s)
}

func TestSavingAfterTheFileWasMeddledWith(t *testing.T) {
	p := written(t, dug(3))
	session, s := p.open(t)
	s = digs(s, 3, 1)
	ok(t, os.Remove(p.path))
	ok(t, session.Save(s).WaitKept())
	p.holds(t, s)

	ok(t, os.Truncate(p.path, 5000))
	saving := session.Save(s)
	ok(t, saving.WaitKept())
	p.holds(t, s)
	if must(os.Stat(saving.DamagedCopy())).Size() != 5000 {
		t.Error("the truncated file was not kept")
	}

	theirs := dug(9)
	ok(t, os.WriteFile(p.path, must(os.ReadFile(written(t, theirs).path)), 0o666))
	wantError(t, session.Save(s).Wait(), ErrChanged)
	ok(t, os.Rename(written(t, theirs).path, p.path))
	wantError(t, session.Save(s).Wait(), ErrChanged)
	p.holds(t, theirs)
	ok(t, session.SaveAs(p.path, s).Wait())
	p.holds(t, s)
}

func TestDiscardLeavesNothing(t *testing.T) {
	saved := dug(2)
	p := written(t, saved)
	session, s := p.open(t)
	session.Record(digs(s, 2, 3))
	ok(t, session.Flush())
	if list := must(Recoverable(p.recovery)); len(list) > 0 {
		t.Errorf("a live session's journal is offered: %+v", list)
	}
	ok(t, session.Discard())
	p.nothingToRecover(t)
	p.holds(t, saved)
}

func TestTheJournalOutlivesItsFolder(t *testing.T) {
	p := written(t, dug(1))
	session, s := p.open(t)
	s = digs(s, 1, 1)
	session.Record(s)
	ok(t, session.Flush())
	ok(t, os.RemoveAll(p.recovery))
	ok(t, os.WriteFile(p.recovery, nil, 0o666)) // a file is in the folder's way
	s = digs(s, 2, 1)
	session.Record(s)
	if session.Flush() == nil || session.JournalError() == nil {
		t.Fatal("no error, though the journal cannot be written")
	}
	ok(t, os.Remove(p.recovery))
	ok(t, session.Flush())
	ok(t, session.JournalError())
	ok(t, session.Close())
	_, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, s))
}
