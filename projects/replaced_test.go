package projects

import (
	"errors"
	"os"
	"testing"
)

func wantReplaced(t *testing.T, s *Session, want bool) {
	t.Helper()
	if _, replaced, err := s.Replaced(); err != nil || replaced != want {
		t.Fatalf("replaced is %v, want %v; %v", replaced, want, err)
	}
}

// putBack does what git does: it removes the file, and writes another of that name.
func putBack(t *testing.T, path string, contents []byte) {
	ok(t, os.Remove(path))
	ok(t, os.WriteFile(path, contents, 0o666))
}

func TestOnlyAnothersSaveCountsAsAReplacement(t *testing.T) {
	p := written(t, dug(2))
	session, s := p.open(t)
	for i := range 5 {
		s = digs(s, 2+i, 1)
		saving := session.Save(s)
		wantReplaced(t, session, false)
		ok(t, saving.WaitKept())
	}
	earlier := must(os.ReadFile(p.path))
	s = digs(s, 9, 1)
	ok(t, session.Save(s).WaitKept())
	latest := must(os.ReadFile(p.path))

	putBack(t, p.path, earlier) // this session's own, but not its last
	wantReplaced(t, session, true)
	wantError(t, session.Save(s).Wait(), ErrChanged)
	_, _, _, err := Open("", p.path, nil)
	wantError(t, err, ErrOpenElsewhere)

	putBack(t, p.path, latest)
	wantReplaced(t, session, false)
	s = digs(s, 10, 1)
	ok(t, session.Save(s).WaitKept())
	p.holds(t, s)
}

func TestACommandChangesAProjectBesideItsEditor(t *testing.T) {
	p := written(t, dug(2))
	editor, mine := p.open(t)
	command, theirs, _, err := Borrow(p.path, newStore())
	ok(t, err)
	_, _, _, err = Borrow(p.path, nil)
	wantError(t, err, ErrOpenElsewhere)
	wantError(t, editor.SaveAs(p.path, mine).Wait(), ErrOpenElsewhere) // which would take the file from under it
	theirs = digs(theirs, 2, 1)
	ok(t, command.Save(theirs).WaitKept())
	ok(t, command.Close())
	p.holds(t, theirs)

	wantReplaced(t, editor, true)
	mine = digs(mine, 5, 1)
	wantError(t, editor.Save(mine).Wait(), ErrChanged)
	p.holds(t, theirs)

	file := must(editor.ReadReplacement(nil))
	ok(t, difference(file.State, theirs))
	editor.Absorb(file)
	if wantReplaced(t, editor, false); !editor.Modified() || editor.Filed() != file.State.Document() {
		t.Error("what was absorbed counts as saved, or is not the next base")
	}
	ok(t, editor.Save(mine).WaitKept())
	p.holds(t, mine)

	// Of two that save, the second is told.
	command, theirs, _, err = Borrow(p.path, nil)
	ok(t, err)
	defer func() { _ = command.Discard() }()
	mine = digs(mine, 6, 1)
	ok(t, editor.Save(mine).WaitKept())
	wantError(t, command.Save(digs(theirs, 7, 1)).Wait(), ErrChanged)
	p.holds(t, mine)
}

func TestUnsavedWorkOutlivesTheFileThatItWasBasedOn(t *testing.T) {
	p := written(t, dug(4))
	session, s := p.open(t)
	s = digs(s, 4, 2)
	session.Record(s)
	ok(t, session.Flush())
	other := digs(started(template("rock")), 20, 1)
	putBack(t, p.path, must(os.ReadFile(written(t, other).path)))
	wantReplaced(t, session, true)
	ok(t, session.Close())
	again, got, _ := recovered(t, p.only(t))
	if ok(t, difference(got, s)); again.Path() != "" {
		t.Error("the work would be saved over the other file")
	}
	p.holds(t, other)
}

func TestASessionThatLetsGoCanBeFollowedOrGoOn(t *testing.T) {
	p := written(t, dug(2))
	session, s := p.open(t)
	session.LetGo()
	next, _ := p.open(t)
	s = digs(s, 2, 1)
	wantError(t, session.Save(s).Wait(), ErrOpenElsewhere)
	ok(t, next.Close())
	ok(t, session.Save(s).WaitKept())
	p.holds(t, s)
}

func TestACommandCostsNoUnsavedWorkEvenIfTheEditorDiesUnaware(t *testing.T) {
	p := written(t, dug(3))
	editor, mine := p.open(t)
	mine = digs(mine, 3, 2)
	editor.Record(mine)
	ok(t, editor.Flush())
	command, theirs, _, err := Borrow(p.path, nil)
	ok(t, err)
	theirs = digs(theirs, 9, 1)
	ok(t, errors.Join(command.Save(theirs).WaitKept(), command.Close(), editor.Close()))
	_, got, _ := recovered(t, p.only(t))
	ok(t, difference(got, mine))
	p.holds(t, theirs)
}

func TestOfACommandAndAnEditorThatSaveAtOnceOneIsRefused(t *testing.T) {
	for round := range 8 {
		p := written(t, dug(1))
		editor, mine := p.open(t)
		command, theirs, _, err := Borrow(p.path, nil)
		ok(t, err)
		states := []State{digs(mine, 1, 1+round%2), digs(theirs, 5, 2-round%2)}
		saves := []*Saving{editor.Save(states[0]), command.Save(states[1])}
		winner := 0
		if saves[0].Wait() != nil {
			winner = 1
		}
		ok(t, saves[winner].WaitKept())
		wantError(t, saves[1-winner].Wait(), ErrChanged)
		ok(t, command.Discard())
		p.holds(t, states[winner])
	}
}
