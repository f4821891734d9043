package editor

import (
	"context"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"karst/editor/internal/kit"
	"karst/internal/crash"
)

// A job is slow work on a goroutine of its own. The status bar shows its progress.
type job struct {
	label    string
	modal    bool // it replaces the world, so editing waits for it
	cancel   context.CancelFunc
	stopped  bool
	mustEnd  bool // it cannot be cancelled, as a save cannot
	outlasts bool // quitting waits for it
	progress atomic.Uint64
	outcome  chan func()
}

// A task does a job's work. It returns what to do with the result, which is run between frames.
type task func(ctx context.Context, report func(done float64)) (then func())

func (e *Editor) startJob(label string, work task) *job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{label: label, cancel: cancel, outcome: make(chan func(), 1)}
	e.jobs = append(e.jobs, j)
	crash.Go(func() {
		j.outcome <- work(ctx, func(done float64) { j.progress.Store(math.Float64bits(done)) })
		e.host.Wake()
	})
	return j
}

func (j *job) done() float32 { return float32(math.Float64frombits(j.progress.Load())) }

// stop cancels the job, which may be nil. Its result still arrives, so that what it holds can be let go of.
func (j *job) stop() {
	if j != nil {
		j.stopped = true
		j.cancel()
	}
}

func (e *Editor) finishJobs() {
	for _, j := range slices.Clone(e.jobs) {
		select {
		case then := <-j.outcome:
			e.conclude(j, then)
		default:
		}
	}
}

// awaitJob finishes one job, unless the timeout comes first. A nil timeout never comes.
func (e *Editor) awaitJob(j *job, timeout <-chan time.Time) (finished bool) {
	select {
	case then := <-j.outcome:
		e.conclude(j, then)
		return true
	case <-timeout:
		return false
	}
}

func (e *Editor) conclude(j *job, then func()) {
	e.jobs = slices.DeleteFunc(e.jobs, func(other *job) bool { return other == j })
	then()
	j.cancel()
	e.kit.Unsettle() // a dialog may have to grow, or a list to scroll
}

// endJobs cancels what can be, and waits for all.
func (e *Editor) endJobs() {
	for len(e.jobs) > 0 {
		j := e.jobs[0]
		e.jobs = e.jobs[1:]
		if !j.outlasts {
			j.stop()
		}
		(<-j.outcome)()
	}
}

func (e *Editor) modalJob() *job {
	if i := slices.IndexFunc(e.jobs, func(j *job) bool { return j.modal }); i >= 0 {
		return e.jobs[i]
	}
	return nil
}

// Waits that spare quick work a frame's delay, and a progress bar that would only flash.
const (
	clickPatience = 200 * time.Millisecond
	dragPatience  = 20 * time.Millisecond
)

// attempt finishes a task at once if it is done within patience, and returns nil. Else it goes on as a job.
func (e *Editor) attempt(label string, patience time.Duration, work task) *job {
	j := e.startJob(label, work)
	select {
	case then := <-j.outcome:
		e.jobs = e.jobs[:len(e.jobs)-1]
		then()
		j.cancel()
		return nil
	case <-time.After(patience):
		return j
	}
}

// perform does work that editing must wait for, and then passes on its result, unless it fails or is cancelled.
func perform[T any](e *Editor, label string, work func(context.Context, func(float64)) (T, error), then func(T)) {
	from := e.doc.shown()
	j := e.attempt(label, clickPatience, func(ctx context.Context, report func(float64)) func() {
		result, err := work(ctx, report)
		return func() {
			switch {
			case ctx.Err() != nil || e.failed(err):
			case e.doc.shown() != from:
				e.kit.Toast(kit.Warning, label+" was given up, as the world changed meanwhile.")
			default:
				then(result)
			}
		}
	})
	if j != nil {
		j.modal = true
	}
}
