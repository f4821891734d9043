// Package parallel spreads work over the cores, and reports how far it is.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"

	"karst/internal/crash"
)

// spread runs jobs 0 to n-1, starting them in order and no more once ctx has ended.
// The caller's goroutine is one of the workers, so one job alone starts no other.
func spread(ctx context.Context, workers, n int, newWorker func() func(job int)) {
	var next atomic.Int64
	work := func() {
		run := newWorker()
		for ctx.Err() == nil {
			job := int(next.Add(1)) - 1
			if job >= n {
				return
			}
			run(job)
		}
	}
	var others sync.WaitGroup
	for range min(workers, n) - 1 {
		crash.GoIn(&others, work)
	}
	if n > 0 {
		work()
	}
	others.Wait()
}

// Each runs jobs 0 to n-1 on all cores, starting no more once ctx has ended.
// progress, which may be nil, is told the rising share that is done, one call at a time.
func Each(ctx context.Context, n int, progress func(done float64), job func(i int)) {
	var mu sync.Mutex
	finished := 0
	run := func(i int) {
		job(i)
		if progress != nil {
			mu.Lock()
			defer mu.Unlock()
			finished++
			progress(float64(finished) / float64(n))
		}
	}
	spread(ctx, runtime.GOMAXPROCS(0), n, func() func(int) { return run })
}

// Map returns do's result for each item, in order. It is for background work, and
// leaves one core of several alone for whoever is drawing.
func Map[In, Out any](items []In, do func(In) Out) []Out {
	results := make([]Out, len(items))
	run := func(i int) { results[i] = do(items[i]) }
	spread(context.Background(), runtime.GOMAXPROCS(0)-1, len(items), func() func(int) { return run })
	return results
}

// maxWorkers bounds the memory of workers that own buffers: one that reads a .vox model holds up to 18 MB of it.
const maxWorkers = 8

// Workers runs jobs 0 to n-1, starting them in order, until one fails or ctx ends, and returns that cause.
// newWorker is called once on each goroutine, so a worker can own buffers.
func Workers(ctx context.Context, n int, newWorker func() func(ctx context.Context, job int) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	spread(ctx, min(runtime.GOMAXPROCS(0), maxWorkers), n, func() func(int) {
		run := newWorker()
		return func(job int) {
			if err := run(ctx, job); err != nil {
				stop(err)
			}
		}
	})
	return context.Cause(ctx)
}

// Stream visits items that are too many to list, on all cores and in any order, until a visit fails or ctx ends.
func Stream[T any](ctx context.Context, items iter.Seq[T], visit func(T) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	queue := make(chan T, 64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		crash.GoIn(&workers, func() {
			for item := range queue {
				if ctx.Err() != nil {
					continue
				}
				if err := visit(item); err != nil {
					stop(err)
				}
			}
		})
	}
	for item := range items {
		if ctx.Err() != nil {
			break
		}
		queue <- item
	}
	close(queue)
	workers.Wait()
	return context.Cause(ctx)
}
