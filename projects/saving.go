package projects

import (
	"context"
	"math"
	"sync/atomic"
)

// A Saving is a save that runs in the background. It is safe for concurrent use.
type Saving struct {
	ctx        context.Context
	done, kept chan struct{}
	progress   atomic.Uint64 // the bits of a float64
	err        error
	aside      string
	keptErr    error
}

func newSaving(ctx context.Context) *Saving {
	return &Saving{ctx: ctx, done: make(chan struct{}), kept: make(chan struct{})}
}

// Done is closed once the state is durably in the file, or the save has failed.
// [Session.Path] and [Session.Modified] are up to date by then.
func (s *Saving) Done() <-chan struct{} { return s.done }

// Wait waits for [Saving.Done] and returns the outcome. After an error the file
// has its last save, the journal has the work, and saving can be tried again.
func (s *Saving) Wait() error {
	<-s.done
	return s.err
}

// Progress returns the share that is done, from 0 to 1.
func (s *Saving) Progress() float64 { return math.Float64frombits(s.progress.Load()) }

// DamagedCopy waits for [Saving.Done]. If the save replaced a file that had lost
// data, it returns the path where that file now is, and otherwise "".
func (s *Saving) DamagedCopy() string {
	<-s.done
	return s.aside
}

// WaitKept waits also for the kept chunks, which are written after Done. An editor
// need not; a command that is about to exit should. An error that is not Wait's
// costs only time at the next load. A later save interrupts the work and takes it over.
func (s *Saving) WaitKept() error {
	<-s.kept
	return s.keptErr
}

// Writing reports, without waiting, whether the file may still change: [Saving.WaitKept] would wait.
func (s *Saving) Writing() bool {
	select {
	case <-s.kept:
		return false
	default:
		return true
	}
}

func (s *Saving) advance(share float64) {
	s.progress.Store(math.Float64bits(max(share, s.Progress())))
}

func (s *Saving) fail(err error) *Saving {
	s.err = err
	close(s.done)
	s.endKept(err)
	return s
}

func (s *Saving) endKept(err error) {
	s.keptErr = err
	close(s.kept)
}
