package projects

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"karst/projects/internal/record"
	"karst/world"
)

// abandoned returns a project of five digs, and a journal of two more.
func abandoned(t *testing.T) (p place, unsaved State) {
	saved := dug(5)
	saved.Thumbnail = []byte("first")
	p = written(t, saved)
	session, s := p.open(t)
	s = digs(s, 5, 2)
	session.Record(s)
	ok(t, session.Close())
	return p, s
}

func TestRecoverThenSave(t *testing.T) {
	p, want := abandoned(t)
	r := p.only(t)
	if r.Name != "cave" || r.Project != p.path || r.Steps != 8 || r.Missing || r.Err != nil || r.Time.IsZero() {
		t.Errorf("%+v", r)
	}
	// Being recovered and left again must lose nothing.
	session, _, _ := recovered(t, r)
	_, _, _, err := Recover(r, nil)
	wantError(t, err, ErrOpenElsewhere)
	wantError(t, r.Discard(), ErrOpenElsewhere)
	ok(t, session.Close())
	ok(t, worldDifference(must(load(p.path, nil, trusting)).state.World(), dug(5).World()))

	session, got, report := recovered(t, p.only(t))
	ok(t, difference(got, want))
	if session.Path() != p.path || !session.Modified() || len(report.Notes) > 0 || report.Kept != 5 {
		t.Errorf("%q, %v, %+v", session.Path(), session.Modified(), report)
	}
	ok(t, session.Save(got).Wait())
	p.nothingToRecover(t)
	p.holds(t, want)
}

func TestRecoverUntitled(t *testing.T) {
	p, e := newPlace(t), newEditor(3)
	session := must(Begin(p.recovery, "", e.state, nil))
	for i := range 120 {
		e.move()
		if session.Record(e.state); i%5 == 0 {
			ok(t, session.Flush())
		}
	}
	ok(t, session.Close())
	session, got, report := recovered(t, p.only(t))
	ok(t, difference(got, e.state))
	if session.Path() != "" || len(report.Notes) > 0 {
		t.Error(session.Path(), report.Notes)
	}
	ok(t, session.Close())
	ok(t, p.only(t).Discard())
	p.nothingToRecover(t)
}

func TestRecoveredWorkKeepsTheNameOfItsSource(t *testing.T) {
	p := newPlace(t)
	source := filepath.Join(filepath.Dir(p.path), "grotto.vox")
	session := must(Begin(p.recovery, source, dug(0), nil))
	session.Record(dug(1))
	for range 2 {
		ok(t, session.Close())
		offered := p.only(t)
		if session, _, _ = recovered(t, offered); offered.Name != "grotto" || session.Name() != "grotto" || session.Source() != source || session.Path() != "" {
			t.Fatalf("%+v is recovered as %q, from %q", offered, session.Name(), session.Source())
		}
	}
}

func TestRecoverFindsARenamedProject(t *testing.T) {
	p, want := abandoned(t)
	renamed := filepath.Join(filepath.Dir(p.path), "grotto.karst")
	ok(t, os.Rename(p.path, renamed))
	session, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, want))
	if session.Path() != renamed {
		t.Error(session.Path())
	}
}

func TestRecoverWithoutTheProjectThenWithIt(t *testing.T) {
	p, want := abandoned(t)
	moved := newPlace(t).path
	ok(t, os.Rename(p.path, moved))
	r := p.only(t)
	session, got, report := recovered(t, r)
	wantNote(t, report, "Only the chunks edited since the last save")
	ok(t, worldDifference(got.World(), digs(dug(0), 5, 2).World()))
	if !r.Missing || session.Path() != "" {
		t.Error(r, session.Path())
	}
	ok(t, session.Close())
	r.Project = moved
	_, got, _ = recovered(t, r)
	ok(t, difference(got, want))
}

func TestRecoverAfterTheProjectWasSavedAgain(t *testing.T) {
	p, want := abandoned(t)
	session, theirs := p.open(t)
	theirs = digs(theirs, 20, 1)
	theirs.Thumbnail = []byte("second")
	ok(t, session.Save(theirs).Wait())
	ok(t, session.Close())
	session, got, report := recovered(t, p.only(t))
	ok(t, difference(got, want))
	wantNote(t, report, "has been saved since")
	wantError(t, session.Save(got).Wait(), ErrUntitled)
	p.holds(t, theirs)
}

func TestRecoverAfterTheProjectWasRewritten(t *testing.T) {
	p, want := abandoned(t)
	ok(t, Write(context.Background(), p.path, digs(dug(5), 20, 1), nil))
	_, got, report := recovered(t, p.only(t))
	ok(t, worldDifference(got.World(), digs(want, 20, 1).World()))
	wantNote(t, report, "laid over")
}

func TestRecoverWhileTheProjectIsOpen(t *testing.T) {
	p, want := abandoned(t)
	p.open(t)
	session, got, report := recovered(t, p.only(t))
	ok(t, difference(got, want))
	if wantNote(t, report, "open in another Karst"); session.Path() != "" {
		t.Error(session.Path())
	}
}

func TestDamagedJournals(t *testing.T) {
	p, want := abandoned(t)
	journal := p.only(t).Journal
	tamper(t, journal, "UPDATE records SET sum = sum + 1 WHERE id = (SELECT min(id) FROM records WHERE kind = 1)")
	session, got, report := recovered(t, p.only(t))
	if lost := differing(topSculpt(got.World()), topSculpt(want.World())); len(lost) != 1 || len(report.LostChunks) != 1 || !report.Damaged {
		t.Errorf("lost %v; %+v", lost, report)
	}
	ok(t, session.Close())
	ok(t, os.Truncate(journal, 10))
	r := p.only(t)
	wantError(t, r.Err, ErrTruncated)
	ok(t, r.Discard())
	p.nothingToRecover(t)
}

// manyChunks returns a world with a small box in each of n chunks.
func manyChunks(n int32) *world.World {
	var sculpt world.Sculpt
	for i := range n {
		sculpt = sculpt.Apply(world.Edit{Shape: world.Cube(world.Pos{i % 128, i / 128, 0}.Shl(6).Offset(i%50), 1+i%9), Material: 1})
	}
	return world.New().Push(world.Layer{Name: "Import", Sculpt: sculpt})
}

// The recorder is driven by hand here, to stop it at a known moment.
func TestAStrokeOvertakesAHugeImport(t *testing.T) {
	p, s := newPlace(t), started(manyChunks(10_000))
	ledger, j := record.New(), newJournal(p.recovery)
	step := func(s State) {
		ok(t, ledger.Update(s.stored()))
		ledger.Pack()
		j.write(ledger, func(*record.Head) {})
		ok(t, j.err)
	}
	step(s)
	stroke := world.Edit{Shape: world.Sphere{Centre: world.Pos{0, 0, 500}, Radius: 20}, Material: 2}
	step(s.withWorld("Stroke", s.World().Apply(0, stroke)))
	j.lock.Release()
	_, got, report := recovered(t, p.only(t))
	wantNote(t, report, "still being written")
	if got.World().Apply(0, stroke) != got.World() {
		t.Error("the stroke is not all there")
	}
}

func TestASaveHoldsItsOwnStateWhileEditingGoesOn(t *testing.T) {
	p, s := newPlace(t), started(manyChunks(6000))
	session := must(Begin(p.recovery, "", dug(0), nil))
	saving := session.SaveAs(p.path, s)
	later := dug(2) // ends every record of the save before most are packed
	session.Record(later)
	ok(t, saving.Wait())
	ok(t, session.Close())
	p.holds(t, s)
	session, got, report := recovered(t, p.only(t))
	ok(t, difference(got, later))
	if len(report.Notes) > 0 || session.Path() != p.path {
		t.Error(report.Notes, session.Path())
	}
}

// The first file has the journal's lineage and writer, as a renamed project would.
func TestRecoverDoesNotTakeAnEarlierSaveAsForItsProject(t *testing.T) {
	p, first := newPlace(t), dug(2)
	second := filepath.Join(filepath.Dir(p.path), "grotto.karst")
	session := must(Begin(p.recovery, "", first, nil))
	ok(t, session.SaveAs(p.path, first).Wait())
	want := digs(first, 2, 2)
	ok(t, session.SaveAs(second, want).Wait())
	want = digs(want, 4, 1)
	session.Record(want)
	ok(t, session.Close())
	moved := newPlace(t).path
	ok(t, os.Rename(second, moved))
	r := p.only(t)
	if r.Project != second || !r.Missing {
		t.Errorf("%+v", r)
	}
	session, _, _ = recovered(t, r)
	ok(t, session.Close())
	ok(t, os.Rename(moved, second))
	_, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, want))
}
