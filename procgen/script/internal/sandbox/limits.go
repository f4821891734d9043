// Package sandbox keeps a script within its limits and its folders. Starlark
// itself can reach nothing but the functions it is given.
package sandbox

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"

	"karst/internal/crash"
)

// Limits bound one run. None is by the clock.
type Limits struct {
	Steps uint64 // of the interpreter
	Work  int    // of built-ins and operators, in the units of a [Meter]
	Bytes int    // of memory
}

// Usual is what a script may use.
var Usual = Limits{Steps: 100_000_000, Work: 3_000_000_000, Bytes: 1 << 30}

// A Meter counts the work that is done within steps of the interpreter. A unit is about
// what it takes to copy an item of a list: 15 ns. It is safe for concurrent use.
//
// Stored scripts must go on running, so a charge may be lowered but never raised.
type Meter struct {
	ctx   context.Context
	limit int
	used  atomic.Int64
}

// NewMeter returns a meter that allows so much work, until ctx ends.
func NewMeter(ctx context.Context, limit int) *Meter { return &Meter{ctx: ctx, limit: limit} }

const meterKey = "meter"

// MeterOf returns the meter of a thread from [Limits.Run].
func MeterOf(thread *starlark.Thread) *Meter { return thread.Local(meterKey).(*Meter) }

// Used returns the work so far.
func (m *Meter) Used() int { return int(m.used.Load()) }

// Left returns the work that may still be done.
func (m *Meter) Left() int { return m.limit - m.Used() }

// Add counts work, for a later [Meter.Charge] to judge.
func (m *Meter) Add(work int) { m.used.Add(int64(work)) }

// Charge counts work, and returns an error if the script must stop.
func (m *Meter) Charge(work int) error {
	m.Add(work)
	if m.Left() < 0 {
		return fmt.Errorf("the script was stopped for too much work, over %d million units; look for a loop that never ends, or for queries, brushes or copies of long lists in a loop", m.limit/1_000_000)
	}
	return context.Cause(m.ctx)
}

const (
	// watchEvery is how many steps pass before the watch on memory is told of them.
	watchEvery = 1 << 12
	// grace is how long a stopped script has to return. One step of the interpreter cannot be broken off.
	grace = 5 * time.Second
	// The most that a step and a unit of work allocate, over a run.
	bytesPerStep, bytesPerWork = 256, 64
)

// Run calls work with a thread and a context that both end at the first limit, or with ctx.
// stopped says why they did, and err is what work returned, if it has.
func (l Limits) Run(ctx context.Context, work func(context.Context, *starlark.Thread) error) (stopped, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	thread, meter := new(starlark.Thread), NewMeter(ctx, l.Work)
	thread.SetLocal(meterKey, meter)
	var steps atomic.Uint64
	thread.SetMaxExecutionSteps(min(watchEvery, l.Steps))
	thread.OnMaxSteps = func(*starlark.Thread) {
		steps.Store(thread.Steps)
		thread.SetMaxExecutionSteps(min(thread.Steps+watchEvery, l.Steps))
		if thread.Steps >= l.Steps {
			stop(fmt.Errorf("the script was stopped after %d million steps; look for a loop that never ends, and draw shapes and not single voxels", l.Steps/1_000_000))
			thread.Cancel("steps")
		}
	}
	ceiling, done := heapBytes()+l.Bytes, make(chan error, 1)
	crash.Go(func() {
		defer func() {
			if p := recover(); p != nil {
				done <- fmt.Errorf("internal error: %v", p)
			}
		}()
		if err := work(ctx, thread); err != nil {
			done <- err
			return
		}
		done <- meter.Charge(0)
	})
	watch := time.NewTicker(5 * time.Millisecond)
	defer watch.Stop()
	for ctx.Err() == nil {
		select {
		case err := <-done:
			return context.Cause(ctx), err
		case <-ctx.Done():
		case <-watch.C:
			// The heap is all of Karst's, so it is held only against a script that has done enough to fill it.
			if int(steps.Load())*bytesPerStep+meter.Used()*bytesPerWork > l.Bytes && exceeds(ceiling, l.Bytes/4) {
				stop(fmt.Errorf("the script was stopped for using over %d MiB of memory; look for a list that grows without end", l.Bytes>>20))
			}
		}
	}
	thread.Cancel("stopped")
	select {
	case err = <-done:
	case <-time.After(grace):
	}
	return context.Cause(ctx), err
}

func heapBytes() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// exceeds reports whether memory in use is over a ceiling. It lets garbage reach
// margin above that, so that a script just under it is not collected all the time.
func exceeds(ceiling, margin int) bool {
	if heapBytes() <= ceiling+margin {
		return false
	}
	runtime.GC()
	return heapBytes() > ceiling
}
