package projects

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"karst/projects/internal/lock"
	"karst/projects/internal/record"
	"karst/scene"
	"karst/world"
)

// A Session is an editor's hold on one document, titled or untitled. It has the
// project's lock, keeps the recovery journal, and saves. It is safe for concurrent
// use, and only Flush, Close and Discard wait for the disk.
//
// It must end with [Session.Close] or [Session.Discard].
type Session struct {
	wake   chan struct{}
	ended  chan struct{}
	source string

	mu         sync.Mutex
	inbox      []request
	latest     State // as last given
	saved      State // as opened, begun or saved; the zero State after a recovery
	path       string
	filed      *scene.Document
	base       Revision // of the file
	writer     uint64   // of its own saves
	absorbing  int      // calls of Absorb that the recorder has yet to see
	journalErr error
	closed     bool
	closeErr   error
}

// A request is one thing for the recorder to do. With only a state, it is to record it.
type request struct {
	state   *State
	saving  *Saving
	saveAs  string
	flushed chan error
	hold    *holdChange
	end     ending
}

type ending int

const (
	goOn ending = iota
	closing
	discarding
)

// Begin starts an untitled document, such as a template, an imported model, or a
// copy of a project that could only be read. The state counts as unmodified. source is
// the file that it was read from, or "": it names the document, after a recovery too.
//
// Journals are kept in recoveryDir, which is made when needed; with "" there are
// none. The only error is a state that cannot be stored.
func Begin(recoveryDir, source string, state State, store *world.Store) (*Session, error) {
	r := newRecorder(recoveryDir, store)
	if r.source = source; source != "" {
		if absolute, err := filepath.Abs(source); err == nil {
			r.source = absolute
		}
	}
	if err := r.record(state); err != nil {
		return nil, err
	}
	r.saved = r.state
	return r.start(), nil
}

// Open takes a project for editing and loads it as [Read] does. See [Begin] for
// recoveryDir. After [ErrOpenElsewhere] or [ErrReadOnly], Read and Begin give an
// untitled copy.
//
// A damaged project opens with what could be read. If data was lost, the first
// save keeps the damaged file beside the new one: see [Saving.DamagedCopy].
func Open(recoveryDir, path string, store *world.Store) (*Session, State, Report, error) {
	return open(lock.Take, recoveryDir, path, store)
}

// Borrow is [Open] for a command that changes a project once, and keeps no journal. It works while an editor has the project
// open, which then finds it [Session.Replaced]; of two that save, the second gets [ErrChanged]. Beside an editor it adds no kept
// chunks, and a project that must be written anew, as one of version 1 must, gives [ErrOpenElsewhere] when it is saved.
func Borrow(path string, store *world.Store) (*Session, State, Report, error) {
	return open(lock.Borrow, "", path, store)
}

func open(how func(string) (*lock.Lock, error), recoveryDir, path string, store *world.Store) (*Session, State, Report, error) {
	file, err := takeProject(how, path)
	if err != nil {
		// What is wrong with the file matters more than that it cannot be had.
		if _, reason := readHead(path); reason != nil && errors.Is(err, ErrReadOnly) {
			err = reason
		}
		return nil, State{}, Report{}, named(path, err)
	}
	p, err := load(path, store, structural)
	if err != nil {
		file.lock.Release()
		return nil, State{}, Report{}, named(path, err)
	}
	if file.lock.Shared() {
		store = nil // the editor has an index of the kept chunks, which must stay true
	}
	r := newRecorder(recoveryDir, store)
	r.file, file.revision, r.filed = file, p.contents.Head.Revision, p.state.Document()
	r.state = p.state
	r.saved = r.state
	var ledger *record.Ledger
	if !p.report.Damaged {
		ledger, file.kept = p.document.Ledger(), p.keptIndex()
	}
	if ledger != nil && file.kept != nil {
		r.ledger = ledger
	} else {
		file.kept = nil
		if err := r.record(r.state); err != nil {
			file.lock.Release()
			return nil, State{}, Report{}, named(path, err)
		}
	}
	if p.lossy {
		p.report.note("Saving will keep the damaged file beside the new one.")
	}
	return r.start(), p.state, p.report, nil
}

// takeProject locks a project, provided that it could be saved.
func takeProject(how func(string) (*lock.Lock, error), path string) (*projectFile, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	held, err := takeBy(how, path)
	if err != nil {
		return nil, err
	}
	// Saving needs the folder too. Trying also clears away a temporary file that a crash left.
	switch d, err := newTemporary(path); {
	case err == nil:
		d.abandon()
	case errors.Is(err, ErrReadOnly):
		held.Release()
		return nil, err
	}
	return &projectFile{path: path, lock: held}, nil
}

// Path returns the absolute path of the project, or "" while it is untitled.
func (s *Session) Path() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.path
}

// Source returns the absolute path that the session was begun from, or "".
func (s *Session) Source() string { return s.source }

// Name returns that of the project or else of the source, without its folder and extension, or "Untitled".
func (s *Session) Name() string { return nameOf(cmp.Or(s.Path(), s.source)) }

func nameOf(path string) string {
	if path == "" {
		return "Untitled"
	}
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// Modified reports whether the state last given to Record, Save or SaveAs has
// unsaved work: another document than was opened, begun or
// saved. Moving the view is no work, and undoing back to the save leaves none.
// A recovered document is modified until it is saved.
func (s *Session) Modified() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.latest.sameWork(s.saved)
}

// JournalError returns why the recovery journal cannot be written, or nil if it
// can. The session tries again every second, and loses nothing by the wait.
func (s *Session) JournalError() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.journalErr
}

// Record notes the state, and returns at once. Within a second it is durably in the
// journal, at a cost that follows the change. A very large change takes longer, but
// strokes made after it go first.
//
// The last step may stand for a stroke that is still being drawn, and be replaced or
// withdrawn by the next call. The chunks that it keeps are not written again.
//
// It is cheap enough to call every frame: a state that differs from the last only
// in View or Thumbnail writes nothing.
func (s *Session) Record(state State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || state.sameHistory(s.latest) {
		return
	}
	s.latest = state
	if n := len(s.inbox); n > 0 && s.inbox[n-1].state != nil && s.inbox[n-1].saving == nil {
		s.inbox = s.inbox[:n-1] // the newer state has its steps too
	}
	s.post(request{state: &state})
}

// Save records the state and writes it to the project in the background: only what
// has changed, and all of it or none. Saves run in the order they were asked for.
// An untitled document gives [ErrUntitled].
func (s *Session) Save(state State) *Saving { return s.SaveContext(context.Background(), state) }

// SaveContext is [Session.Save] that is given up when ctx ends. The file then has its last save or, if
// this one was in it by then, lacks only kept chunks.
func (s *Session) SaveContext(ctx context.Context, state State) *Saving {
	return s.save(ctx, "", state)
}

// SaveAs is [Session.Save] to a new file, which then is the session's project.
// It replaces what is at path, so ask first; but never a project that is open
// elsewhere, read-only, or from a newer Karst. It does not add [Extension].
func (s *Session) SaveAs(path string, state State) *Saving {
	if path == "" {
		return newSaving(context.Background()).fail(errors.New("the project needs a file name"))
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return newSaving(context.Background()).fail(named(path, err))
	}
	return s.save(context.Background(), absolute, state)
}

func (s *Session) save(ctx context.Context, path string, state State) *Saving {
	s.mu.Lock()
	defer s.mu.Unlock()
	saving := newSaving(ctx)
	if s.closed {
		return saving.fail(ErrClosed)
	}
	s.latest = state
	s.post(request{state: &state, saving: saving, saveAs: path})
	return saving
}

// Flush waits until all that was recorded is durable, or returns why it cannot be.
func (s *Session) Flush() error {
	flushed := make(chan error, 1)
	s.mu.Lock()
	if s.closed {
		flushed <- ErrClosed
	} else {
		s.post(request{flushed: flushed})
	}
	s.mu.Unlock()
	return <-flushed
}

// Close waits for the saves under way, gives their kept chunks up to two seconds,
// and lets go of the project. If nothing is [Session.Modified] the journal is
// removed. Otherwise it stays for [Recoverable], and an error means that it is
// incomplete. Closing again does nothing.
func (s *Session) Close() error { return s.end(closing) }

// Discard is [Session.Close] for "Don't save": the journal is removed whatever it holds.
func (s *Session) Discard() error { return s.end(discarding) }

func (s *Session) end(how ending) error {
	s.mu.Lock()
	if !s.closed {
		s.closed = true
		s.post(request{end: how})
	}
	s.mu.Unlock()
	<-s.ended
	return s.closeErr
}

// post needs s.mu.
func (s *Session) post(r request) {
	s.inbox = append(s.inbox, r)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}
