// Package work spreads numbered jobs over the cores and reports how far they are.
package work

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"karst/internal/crash"
)

// maxWorkers bounds memory: a worker that reads a model holds up to 18 MB of it.
const maxWorkers = 8

// Each runs jobs 0 to n-1, starting them in order, until one fails or ctx ends.
// newWorker is called once on each goroutine, so a worker can own buffers.
func Each(ctx context.Context, n int, newWorker func() func(ctx context.Context, job int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, n) {
		crash.GoIn(&workers, func() {
			run := newWorker()
			for job := int(next.Add(1) - 1); job < n && ctx.Err() == nil; job = int(next.Add(1) - 1) {
				if err := run(ctx, job); err != nil {
					stop(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

// Turns lets the jobs of [Each] finish in order.
type Turns []chan struct{}

// NewTurns returns the turns of n jobs.
func NewTurns(n int) Turns {
	t := make(Turns, n+1)
	for i := range t {
		t[i] = make(chan struct{})
	}
	close(t[0])
	return t
}

// Take runs step once every earlier job has run its own, unless ctx ends first.
func (t Turns) Take(ctx context.Context, job int, step func() error) error {
	select {
	case <-t[job]:
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := step(); err != nil {
		return err
	}
	close(t[job+1])
	return nil
}

// A Meter turns work done on any goroutine into rising shares, reported one at a time.
type Meter struct {
	report      func(done float64)
	mu          sync.Mutex
	done, total int64
	reported    float64
}

// meterStep is the least rise worth reporting.
const meterStep = 1.0 / 512

// NewMeter returns a meter for the given amount of work. report may be nil.
func NewMeter(report func(done float64), total int64) *Meter {
	return &Meter{report: report, total: max(total, 1)}
}

// Add counts work done. It never reports 1, which is for [Meter.Finish].
func (m *Meter) Add(n int64) {
	if m.report == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.done += n
	if share := float64(m.done) / float64(m.total); share >= m.reported+meterStep && share < 1 {
		m.reported = share
		m.report(share)
	}
}

// Finish reports that all is done.
func (m *Meter) Finish() {
	if m.report != nil {
		m.report(1)
	}
}
