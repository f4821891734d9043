package shell

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"karst/internal/crash"
)

// A Job is slow work on a goroutine of its own. The status bar shows its progress.
type Job struct {
	Label    string
	Modal    bool // it changes the document, so editing waits for it
	MustEnd  bool // it cannot be cancelled, as a save cannot
	Outlasts bool // quitting waits for it
	Stopped  bool
	// Loss, if not empty, says what stopping it would lose, so that quitting asks first.
	Loss string

	cancel   context.CancelFunc
	progress atomic.Uint64
	outcome  chan func()
}

// A Task does a job's work. It returns what to do with the result, which is run between frames.
type Task func(ctx context.Context, report func(done float64)) (then func())

// Progress returns the share that is done.
func (j *Job) Progress() float32 { return float32(math.Float64frombits(j.progress.Load())) }

// Stop cancels the job, which may be nil. Its result still arrives, so that what it holds can be let go of.
func (j *Job) Stop() {
	if j != nil {
		j.Stopped = true
		j.cancel()
	}
}

// Jobs is those that are under way.
type Jobs struct {
	// Patient has each frame wait for the brush, however large its stroke, and for a command that editing waits for, whose
	// progress would take the keys that follow. A test then goes the same way on any machine.
	Patient bool

	all      []*Job
	wake     func()
	finished func()
}

// NewJobs returns an empty list. wake is called from a job's goroutine when it is done, and finished between frames.
func NewJobs(wake, finished func()) *Jobs { return &Jobs{wake: wake, finished: finished} }

// All returns the jobs, oldest first.
func (s *Jobs) All() []*Job { return s.all }

// Start begins a job.
func (s *Jobs) Start(label string, work Task) *Job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &Job{Label: label, cancel: cancel, outcome: make(chan func(), 1)}
	s.all = append(s.all, j)
	crash.Go(func() {
		j.outcome <- work(ctx, func(done float64) { j.progress.Store(math.Float64bits(done)) })
		s.wake()
	})
	return j
}

// Waits that spare quick work a frame's delay, and a progress bar that would only flash.
const (
	ClickPatience = 200 * time.Millisecond
	DragPatience  = 20 * time.Millisecond
)

// Attempt finishes a task at once if it is done within patience, and returns nil. Else it goes on as a job.
func (s *Jobs) Attempt(label string, patience time.Duration, work Task) *Job {
	j := s.Start(label, work)
	select {
	case then := <-j.outcome:
		s.conclude(j, then)
		return nil
	case <-time.After(patience):
		return j
	}
}

// Await finishes one job, unless the timeout comes first. A nil timeout never comes.
func (s *Jobs) Await(j *Job, timeout <-chan time.Time) (finished bool) {
	select {
	case then := <-j.outcome:
		s.conclude(j, then)
		s.finished()
		return true
	case <-timeout:
		return false
	}
}

// Finish takes the results of the jobs that are done.
func (s *Jobs) Finish() {
	for _, j := range slices.Clone(s.all) {
		if len(j.outcome) > 0 {
			s.Await(j, nil)
		}
	}
}

func (s *Jobs) conclude(j *Job, then func()) {
	s.all = slices.DeleteFunc(s.all, func(other *Job) bool { return other == j })
	then()
	j.cancel()
}

// End cancels what can be, and waits for all.
func (s *Jobs) End() {
	for len(s.all) > 0 {
		j := s.all[0]
		if !j.Outlasts {
			j.Stop()
		}
		s.conclude(j, <-j.outcome)
	}
}

// Modal returns a job that editing waits for, or nil.
func (s *Jobs) Modal() *Job {
	if i := slices.IndexFunc(s.all, func(j *Job) bool { return j.Modal }); i >= 0 {
		return s.all[i]
	}
	return nil
}

// Pause has a task wait a while, unless it is cancelled.
func Pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
