// Package sandbox keeps a script within its limits and its folders. Starlark
// itself can reach nothing but the functions it is given.
package sandbox

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"go.starlark.net/starlark"

	"karst/internal/crash"
)

// Limits bound one run.
type Limits struct {
	Time  time.Duration
	Steps uint64 // of the interpreter
	Bytes uint64 // by which the program's memory may grow
}

// Usual is what a script may use.
var Usual = Limits{Time: 20 * time.Second, Steps: 100_000_000, Bytes: 1 << 30}

const (
	watchEvery = 5 * time.Millisecond
	// grace is how long a stopped script has to return. One step of the interpreter cannot be broken off.
	grace = 5 * time.Second
)

// Run calls work with a thread and a context that both end at the first limit, or with ctx.
// stopped says why they did, and err is what work returned, if it has.
func (l Limits) Run(ctx context.Context, work func(context.Context, *starlark.Thread) error) (stopped, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	thread := new(starlark.Thread)
	thread.SetMaxExecutionSteps(l.Steps)
	thread.OnMaxSteps = func(*starlark.Thread) {
		stop(fmt.Errorf("the script was stopped after %d million steps; look for a loop that never ends, and draw shapes and not single voxels", l.Steps/1_000_000))
		thread.Cancel("steps")
	}
	ceiling, done := heapBytes()+l.Bytes, make(chan error, 1)
	crash.Go(func() {
		defer func() {
			if p := recover(); p != nil {
				done <- fmt.Errorf("internal error: %v", p)
			}
		}()
		done <- work(ctx, thread)
	})
	deadline, watch := time.After(l.Time), time.NewTicker(watchEvery)
	defer watch.Stop()
	for ctx.Err() == nil {
		select {
		case err := <-done:
			return context.Cause(ctx), err
		case <-ctx.Done():
		case <-deadline:
			stop(fmt.Errorf("the script was stopped after %v, the most that one may take", l.Time))
		case <-watch.C:
			if exceeds(ceiling, l.Bytes/4) {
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

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// exceeds reports whether memory in use is over a ceiling. It lets garbage reach
// margin above that, so that a script just under it is not collected all the time.
func exceeds(ceiling, margin uint64) bool {
	if heapBytes() <= ceiling+margin {
		return false
	}
	runtime.GC()
	return heapBytes() > ceiling
}
