// Package parallel spreads a tool's work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"karst/internal/crash"
)

// Each runs jobs 0 to n-1, starting no more once ctx has ended. One job alone starts no goroutine.
// progress, which may be nil, is told the rising share that is done, one call at a time.
func Each(ctx context.Context, n int, progress func(done float64), job func(i int)) {
	var next atomic.Int64
	var mu sync.Mutex
	finished := 0
	work := func() {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if job(i); progress != nil {
				mu.Lock()
				finished++
				progress(float64(finished) / float64(n))
				mu.Unlock()
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		crash.GoIn(&others, work)
	}
	work()
	others.Wait()
}
