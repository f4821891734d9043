// Package bench measures the figures of docs/performance.md.
package bench

import (
	"context"
	"math"
	"runtime"
	"slices"
	"time"

	"karst/projects"
	"karst/render/gpu"
	"karst/world"
)

// started is as near to the launch of the process as Go code can tell.
var started = time.Now()

// A Figure is one measurement.
type Figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
	What  string  `json:"what"`
}

// A Rig is what the measurements run on. Only those that draw need a Device.
type Rig struct {
	Ctx           context.Context
	Device        *gpu.Device
	Width, Height int
	BudgetBytes   int64
	NewStore      func() *world.Store
	Add           func(Figure)
}

// A Loader reads the world to measure, with the view to take of it.
type Loader func() (projects.State, error)

func (r *Rig) time(name string, d time.Duration, what string) {
	r.Add(Figure{name, d.Seconds() * 1000, "ms", what})
}

func (r *Rig) bytes(name string, n int64, what string) {
	r.Add(Figure{name, float64(n) / (1 << 20), "MB", what})
}

func (r *Rig) ratio(name string, a, b time.Duration, what string) {
	r.Add(Figure{name, float64(a) / float64(max(b, 1)), "times", what})
}

// quantile returns the time that a share of the times are within. It sorts them.
func quantile(times []time.Duration, share float64) time.Duration {
	slices.Sort(times)
	return times[max(int(math.Ceil(share*float64(len(times))))-1, 0)]
}

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

// liveHeap returns the bytes that are in use once garbage is collected.
func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied by the second
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
