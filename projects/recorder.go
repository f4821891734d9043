package projects

import (
	"cmp"
	"context"
	"errors"
	"time"

	"karst/internal/crash"
	"karst/projects/internal/record"
	"karst/scene"
	"karst/world"
)

const (
	// journalRest is the least time between two writes, so that dragging a slider
	// does not sync the disk every frame.
	journalRest = 100 * time.Millisecond
	// journalRetry is the time before a failed write is tried again.
	journalRetry = time.Second
	// keptGrace is how long closing waits for kept chunks.
	keptGrace = 2 * time.Second
)

// A recorder is the goroutine behind a Session. It owns the ledger and the journal.
// Writing the project is handed to other goroutines, so strokes are journalled meanwhile.
type recorder struct {
	session *Session
	store   *world.Store
	ledger  *record.Ledger
	state   State // what the ledger has
	saved   State
	refused error // why the ledger does not have the latest state

	journal   journal
	behind    bool // the journal lacks something that the ledger has
	nextWrite time.Time
	flushes   []chan error

	source   string // see Session.Source
	file     *projectFile
	base     record.Revision // file's revision, which a running save may be changing
	filed    *scene.Document // see Session.Filed
	apart    bool            // another file has taken its place
	holds    []*holdChange   // wait for the saves
	saves    []*save         // the first may be running
	finished chan outcome
	stopKept func(grace time.Duration)
	end      ending
}

type save struct {
	*Saving
	state    State
	path     string // "" is the session's own file
	snapshot *record.Snapshot
	awaited  int // chunks that were unpacked when it was asked for
	whole    bool
	running  bool
}

type outcome struct {
	file  *projectFile
	aside string
	err   error
}

func newRecorder(recoveryDir string, store *world.Store) *recorder {
	return &recorder{
		store: store, ledger: record.New(), journal: newJournal(recoveryDir),
		finished: make(chan outcome, 1), stopKept: func(time.Duration) {},
	}
}

func (r *recorder) start() *Session {
	r.session = &Session{wake: make(chan struct{}, 1), ended: make(chan struct{}), source: r.source, latest: r.state}
	if r.file != nil {
		r.base = r.file.revision
	}
	r.publish()
	crash.Go(r.run)
	return r.session
}

func (r *recorder) run() {
	for {
		r.receive()
		packing := r.ledger.Unpacked() > 0
		if packing {
			r.ledger.Pack()
			r.behind = true
		}
		if r.startSave(); len(r.saves) == 0 {
			r.changeHolds()
		}
		if r.end == closing && len(r.saves) == 0 && r.state.sameWork(r.saved) && r.refused == nil {
			r.end = discarding
		}
		if r.end == discarding && len(r.saves) == 0 {
			break
		}
		packed, ending := r.ledger.Unpacked() == 0, r.end == closing && len(r.saves) == 0
		urgent := packed && (len(r.flushes) > 0 || ending) || packing && r.journal.err == nil
		if r.behind && (urgent || !time.Now().Before(r.nextWrite)) {
			r.writeJournal()
		}
		if packed {
			r.answerFlushes(r.trouble())
			if ending {
				break
			}
		}
		r.wait(packed)
	}
	r.shutDown()
}

func (r *recorder) receive() {
	s := r.session
	s.mu.Lock()
	inbox := s.inbox
	s.inbox = nil
	s.mu.Unlock()
	for _, request := range inbox {
		if request.state != nil {
			r.refused = r.record(*request.state)
			if request.saving != nil && r.refused == nil {
				r.refused = r.ledger.Carry(r.state.stored(), newCarrier().read)
			}
			r.publish()
		}
		switch {
		case request.saving != nil && r.refused != nil:
			request.saving.fail(r.refused)
		case request.saving != nil:
			snapshot := r.ledger.Snapshot()
			r.saves = append(r.saves, &save{Saving: request.saving, state: r.state, path: request.saveAs, snapshot: snapshot, awaited: r.ledger.Awaited(snapshot)})
		case request.flushed != nil:
			r.flushes = append(r.flushes, request.flushed)
		case request.hold != nil:
			if r.holds = append(r.holds, request.hold); len(r.saves) == 0 { // before any save that was asked for after it
				r.changeHolds()
			}
		case request.end != goOn:
			r.end = request.end
		}
	}
}

func (r *recorder) record(state State) error {
	if err := r.ledger.Update(state.stored()); err != nil {
		return err
	}
	r.state, r.behind = state, true
	return nil
}

// wait handles the end of a save, and if idle sleeps until there is something to do.
func (r *recorder) wait(idle bool) {
	var due <-chan time.Time
	if !idle {
		due = time.After(0)
	} else if r.behind {
		due = time.After(time.Until(r.nextWrite))
	}
	select {
	case o := <-r.finished:
		r.finishSave(o)
	case <-r.session.wake:
	case <-due:
	}
}

func (r *recorder) trouble() error { return cmp.Or(r.refused, r.journal.err) }

// publish shows the session what has changed.
func (r *recorder) publish() {
	s := r.session
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.writer = r.ledger.Writer(); s.absorbing == 0 {
		s.saved, s.filed, s.base = r.saved, r.filed, r.base
	}
	if s.journalErr = r.trouble(); r.file != nil {
		s.path = r.file.path
	}
}

func (r *recorder) answerFlushes(err error) {
	for _, flushed := range r.flushes {
		flushed <- err
	}
	r.flushes = nil
}

func (r *recorder) writeJournal() {
	// A document that no file backs is journalled from the start, so that its first stroke finds the rest there.
	unchanged := r.state.sameHistory(r.saved)
	if r.apart && !unchanged && r.ledger.Saved() && len(r.saves) == 0 && r.journal.path != "" {
		r.standAlone()
	}
	if unchanged && r.ledger.Saved() {
		r.journal.err = r.journal.remove()
	} else {
		r.journal.write(r.ledger, func(head *record.Head) {
			if head.Unchanged, head.Source = unchanged, r.source; r.file != nil {
				head.Project, head.Base = r.file.path, r.base
			}
			head.Links = r.state.journalLinks(head.Links, head.Project)
		})
	}
	r.behind, r.nextWrite = false, time.Now().Add(journalRest)
	if r.journal.err != nil {
		r.behind, r.nextWrite = true, time.Now().Add(journalRetry)
	}
	r.publish()
}

func (r *recorder) startSave() {
	for len(r.saves) > 0 && !r.saves[0].running {
		err := r.saves[0].ctx.Err()
		if r.saves[0].path == "" && r.file == nil {
			err = ErrUntitled
		}
		if err == nil {
			break
		}
		r.finishSave(outcome{err: err})
	}
	if len(r.saves) == 0 || r.saves[0].running {
		return
	}
	// Packing and writing each count as half of the progress.
	s, file, stopKept := r.saves[0], r.file, r.stopKept
	if awaited := r.ledger.Awaited(s.snapshot); awaited > 0 {
		s.advance(0.5 - 0.5*float64(awaited)/float64(s.awaited))
		return
	}
	s.running, s.whole = true, s.whole || s.path != "" || file.kept == nil
	c := commit{progress: func(share float64) { s.advance(0.5 + 0.49*share) }}
	c.delta, c.head = r.ledger.ProjectDelta(s.snapshot, s.whole)
	crash.Go(func() {
		stopKept(0)
		o, path := outcome{file: file}, s.path
		if path == "" {
			path = file.path
		}
		c.head.Links = s.state.projectLinks(c.head.Links, path)
		if s.whole {
			o.file, o.aside, o.err = rewrite(s.ctx, path, file, s.path == "", c)
		} else {
			o.err = file.update(s.ctx, c)
		}
		o.err = named(path, o.err)
		r.finished <- o
	})
}

func (r *recorder) finishSave(o outcome) {
	s := r.saves[0]
	if errors.Is(o.err, errRewrite) {
		s.running, s.whole = false, true
		return
	}
	r.saves[0] = nil
	r.saves = r.saves[1:]
	r.ledger.Finish(s.snapshot, o.err == nil)
	if o.err != nil {
		s.fail(o.err)
		return
	}
	r.file, r.base, r.saved, s.aside = o.file, o.file.revision, s.state, o.aside
	r.filed, r.apart = s.state.Document(), false
	r.journal.restart()
	if r.behind = true; r.state.sameHistory(r.saved) {
		r.writeJournal()
	}
	r.publish()
	s.advance(1)
	close(s.done)

	ctx, cancel := context.WithCancel(s.ctx)
	r.stopKept = func(grace time.Duration) {
		defer time.AfterFunc(grace, cancel).Stop()
		<-s.kept
	}
	crash.Go(func() {
		defer cancel()
		scrubErr := o.file.scrub()
		s.endKept(named(o.file.path, cmp.Or(o.file.keep(ctx, s.state.World(), r.store), scrubErr)))
	})
}

func (r *recorder) shutDown() {
	s := r.session
	if r.end == discarding {
		s.closeErr = r.journal.remove()
	} else {
		s.closeErr = r.trouble()
		r.journal.lock.Release()
	}
	r.answerFlushes(s.closeErr)
	r.stopKept(keptGrace)
	if r.file != nil {
		r.file.lock.Release()
	}
	close(s.ended)
}
