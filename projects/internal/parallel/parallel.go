// Package parallel spreads background work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"karst/internal/crash"
)

// Map returns do's result for each item, in order. It leaves one core of
// several alone, for whoever is drawing.
func Map[In, Out any](items []In, do func(In) Out) []Out {
	results := make([]Out, len(items))
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
			results[i] = do(items[i])
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0)-1, len(items)) - 1 {
		crash.GoIn(&others, work)
	}
	work()
	others.Wait()
	return results
}
