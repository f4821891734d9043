package projects

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"karst/scene"
	"karst/world"
)

// provisional returns the state with a last step that stands in for a stroke still being drawn.
func provisional(s State, label string, w *world.World) State {
	s.Steps = append(slices.Clip(s.Steps[:s.At+1]), scene.Step{Label: label, Document: s.Document().WithWorld(w)})
	s.At++
	return s
}

// journalled records a state and returns the journal that then has it, or "" if there is none.
func (p place) journalled(t *testing.T, session *Session, s State) string {
	t.Helper()
	session.Record(s)
	ok(t, session.Flush())
	if files := must(filepath.Glob(filepath.Join(p.recovery, "*"+journalSuffix))); len(files) > 0 {
		return files[0]
	}
	return ""
}

// survives checks that a crash just after recording a state would lose none of it.
func (p place) survives(t *testing.T, session *Session, want State) {
	t.Helper()
	crashed := newPlace(t)
	if journal := p.journalled(t, session, want); journal != "" {
		ok(t, os.Mkdir(crashed.recovery, 0o777))
		ok(t, os.WriteFile(filepath.Join(crashed.recovery, filepath.Base(journal)), must(os.ReadFile(journal)), 0o666))
	}
	if len(must(Recoverable(crashed.recovery))) == 0 {
		p.holds(t, want)
		return
	}
	recovery, got, report := recovered(t, crashed.only(t))
	ok(t, difference(got, want))
	ok(t, recovery.Discard())
	if report.Damaged {
		t.Fatal(report.Notes)
	}
}

func TestAStrokeInProgressIsRecoveredAtEveryPoint(t *testing.T) {
	undone := dug(4)
	undone.At = 2
	for name, start := range map[string]func(*testing.T) (place, *Session, State){
		"saved": func(t *testing.T) (place, *Session, State) {
			p := written(t, undone)
			session, s := p.open(t)
			return p, session, s
		},
		"untitled": func(t *testing.T) (place, *Session, State) {
			p := newPlace(t)
			session := must(Begin(p.recovery, "", dug(0), nil))
			t.Cleanup(func() { _ = session.Close() })
			return p, session, undone
		},
	} {
		t.Run(name, func(t *testing.T) {
			p, session, s := start(t)
			draw := func(first int, midway func()) *world.World {
				w := s.World()
				for i := range 4 {
					w = dig(w, digCentre(first+i/2).Offset(int32(3*i)), 9) // by turns a new chunk and the same one
					if p.survives(t, session, provisional(s, "Drawing", w)); i == 1 {
						midway()
					}
				}
				return w
			}
			draw(1, func() {})
			p.survives(t, session, s) // withdrawn, so the redos are back
			draw(10, func() { ok(t, session.SaveAs(p.path, s).Wait()) })
			p.survives(t, session, s)
			draw(20, func() { ok(t, session.Save(provisional(s, "Drawing", dig(s.World(), rock, 5))).Wait()) })
			p.survives(t, session, s)
			s = provisional(s, "Erase", draw(30, func() {})) // the same world under its final name
			p.survives(t, session, s)
			ok(t, session.Save(s).Wait())
			p.holds(t, s)
			p.nothingToRecover(t)
		})
	}
}

func TestProvisionalStepsLeaveNothingInTheJournal(t *testing.T) {
	undone := dug(4)
	undone.At = 2
	p := written(t, undone)
	session, s := p.open(t)
	s = s.replaced(unstamped(s.Document(), scene.Camera.New([3]float64{}))) // unsaved, so that there is always a journal
	var first string
	for stroke := range 20 {
		w := s.World()
		for i := range 3 {
			w = dig(w, digCentre(10+stroke+i), 12)
			p.journalled(t, session, provisional(s, "Drawing", w))
		}
		journal := p.journalled(t, session, s)
		size := fmt.Sprintf("%d rows in %d bytes", ask[int](journal, "SELECT (SELECT count(*) FROM records) + count(*) FROM spares"), must(os.Stat(journal)).Size())
		if stroke == 0 {
			first = size
		} else if size != first {
			t.Fatalf("after stroke %d the journal has %s, and after the first it had %s", stroke, size, first)
		}
	}
	p.survives(t, session, s)
}

// Were they written again, a long stroke would cost more with every step, and a
// crash in the middle of that would lose chunks that had been safe.
func TestALongerStrokeKeepsThePatchesItAlreadyHad(t *testing.T) {
	p := written(t, dug(0))
	session, s := p.open(t)
	w := digs(s, 0, 10).World()
	journal := p.journalled(t, session, provisional(s, "Drawing", w))
	last := ask[int64](journal, "SELECT max(id) FROM records")
	p.survives(t, session, provisional(s, "Drawing", dig(dig(w, digCentre(9), 25), digCentre(10), 9)))
	if written := ask[int](journal, fmt.Sprint("SELECT count(*) FROM records WHERE kind = 1 AND id > ", last)); written != 2 {
		t.Errorf("%d patches were written for two chunks", written)
	}
}
