package projects

import (
	"errors"
	"fmt"

	"karst/projects/internal/record"
	"karst/scene"
	"karst/world"
)

// A Revision names one save of a project, whichever file has it.
type Revision = record.Revision

// follows reports whether a file's revision is the base that a session started from or last saved, or a later save by its writer.
// An earlier save by that writer, as git may put back, is not.
func follows(saved, base Revision, writer uint64) bool {
	return saved == base || saved.Writer == writer && (saved.Writer != base.Writer || saved.Serial > base.Serial)
}

// Replaced reads the head of the project's file, and reports whether that is now another than was opened or last saved, as after
// git or a command has been at it. The session's own saves never count, even one that is under way. It waits for the disk.
//
// From then on the journal holds all of any unsaved work, since the file no longer has what that was based on.
func (s *Session) Replaced() (by Revision, replaced bool, err error) {
	s.mu.Lock()
	path, base := s.path, s.base
	s.mu.Unlock()
	if path == "" {
		return by, false, nil
	}
	head, err := readHead(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.path != path {
		return by, false, nil
	}
	replaced = err == nil && !follows(head.Revision, base, s.writer) && !follows(head.Revision, s.base, s.writer)
	s.post(request{hold: &holdChange{path: path, base: s.base, foreign: replaced || err != nil}})
	return head.Revision, replaced, named(path, err)
}

// Filed returns the document that the project's file had when it was opened or last saved, or nil while it is untitled.
func (s *Session) Filed() *scene.Document {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.filed
}

// A Replacement is the project that has taken the place of a session's own.
type Replacement struct {
	State    State
	path     string
	revision Revision
}

// ReadReplacement reads the project's file as it is now, so that it can be merged in. One that has lost data, or that is another project, is refused.
func (s *Session) ReadReplacement(store *world.Store) (*Replacement, error) {
	s.mu.Lock()
	path, family := s.path, s.latest.Family
	s.mu.Unlock()
	p, err := load(path, store, trusting)
	if err == nil && p.lossy {
		err = fmt.Errorf("%w, and a merge would take its losses for changes", ErrDamaged)
	} else if err == nil && family != 0 && p.state.Family != family {
		err = errors.New("it is now another project altogether, so there is nothing to merge by; use Save As to keep both")
	}
	if err != nil {
		return nil, named(path, err)
	}
	return &Replacement{p.state, path, p.contents.Head.Revision}, nil
}

// Absorb says that the document now has the changes of a replacement, so a save may replace that, though no later one.
// The session is modified until then.
func (s *Session) Absorb(r *Replacement) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed && s.path == r.path {
		s.absorbing++
		s.saved, s.base, s.filed = State{}, r.revision, r.State.Document()
		s.post(request{hold: &holdChange{absorbed: r}})
	}
}

// LetGo gives up the lock once the saves under way have ended, so that [Open] can take the project again. The session goes
// on: it keeps its journal, and takes the file back when it saves, or at the next [Session.Replaced].
func (s *Session) LetGo() {
	done := make(chan struct{})
	s.mu.Lock()
	if s.closed {
		close(done)
	} else {
		s.post(request{hold: &holdChange{released: done}})
	}
	s.mu.Unlock()
	<-done
}

// A holdChange lets go of the project, absorbs a replacement, or else tells what was found at the project's path.
type holdChange struct {
	released chan struct{}
	absorbed *Replacement

	path    string
	base    Revision // that the session had then
	foreign bool     // the file is another, or unreadable
}

// changeHolds must not be called during a save.
func (r *recorder) changeHolds() {
	for _, h := range r.holds {
		switch f := r.file; {
		case h.released != nil:
			if f != nil {
				r.stopKept(0)
				f.lock.Release()
			}
			close(h.released)
		case h.absorbed != nil:
			r.absorb(h.absorbed)
		case f != nil && f.path == h.path && r.base == h.base:
			r.apart, r.behind = r.apart || h.foreign, r.behind || h.foreign
			r.retake()
		}
	}
	r.holds = nil
}

func (r *recorder) absorb(a *Replacement) {
	if f := r.file; f.path == a.path {
		r.stopKept(0)
		f.revision, f.kept = a.revision, nil
		r.base, r.saved, r.filed, r.apart, r.behind = a.revision, State{}, a.State.Document(), true, true
	}
	r.session.mu.Lock()
	r.session.absorbing--
	r.session.mu.Unlock()
	r.publish()
}

// retake moves the lock to the file that now has the project's name, so that it still has one editor at a time.
func (r *recorder) retake() {
	f := r.file
	if f.lock.IsAt(f.path) {
		return
	}
	r.stopKept(0)
	f.lock.Release()
	f.kept = nil // a copy of the same save may have other kept chunks
	if held, err := take(f.path); err == nil {
		f.lock = held
	}
}

// standAlone starts a ledger that counts on no file, so that the next journal is whole without one.
func (r *recorder) standAlone() {
	ledger := record.New()
	if ledger.Update(r.state.stored()) != nil {
		return
	}
	// The old journal is replaced by nothing less than itself.
	for ledger.Unpacked() > 0 {
		ledger.Pack()
	}
	r.stopKept(0)
	r.ledger, r.file.kept = ledger, nil
	r.journal.restart()
}
