package editor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"testing"

	"karst/editor/internal/rig"
	"karst/internal/heap"
	"karst/projects"
	"karst/render/gputest"
)

// A footprint is what the editor holds once it is back on the same small world.
type footprint struct {
	heapMB, cMB, gpuMB, residentMB float64
	goroutines, files              int
}

func (f footprint) String() string {
	return fmt.Sprintf("Go heap %.1f MB, C heap %.0f MB, GPU %.1f MB, resident %.0f MB, %d goroutines, %d files", f.heapMB, f.cMB, f.gpuMB, f.residentMB, f.goroutines, f.files)
}

func (m *monkey) footprint() (f footprint) {
	m.note("back to the slab")
	m.Selection.Clip = nil
	m.Stage.Picture.ForgetKernels() // a cache with a limit, which takes many rounds to fill, and hundreds of megabytes on lavapipe
	state, _, err := projects.Read(filepath.Join(m.Dir, "slab.karst"), m.Doc.Store)
	_, opened := m.device.State()
	m.replace(rig.Must(state, err))
	m.await("the last world's sound to fade", func() bool { playing, again := m.device.State(); return !playing || again > opened })
	m.await("the slab", func() bool { return len(m.Jobs.All()) == 0 && !m.Stage.Picture.Status.Loading })
	m.Doc.AwaitReleased()
	runtime.GC()
	heap.Trim()
	debug.FreeOSMemory() // pools are emptied in two steps
	if *soakHeap != "" {
		file := rig.Must(os.Create(*soakHeap))
		if err := errors.Join(pprof.WriteHeapProfile(file), file.Close()); err != nil {
			m.T.Error(err)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	stored := m.Doc.Store.Stats()
	f.heapMB = float64(int64(stats.HeapAlloc)-stored.Bytes-stored.KeptBytes) / 1e6 // the store is a cache with a budget
	f.goroutines = runtime.NumGoroutine()
	if !m.blind() {
		f.gpuMB = float64(m.Stage.Picture.GPU().AllocatedBytes()) / 1e6
	}
	f.cMB = float64(gputest.CHeapBytes()) / 1e6
	var pages int
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(text), new(int), &pages)
	}
	open, _ := os.ReadDir("/proc/self/fd")
	f.residentMB, f.files = float64(pages*os.Getpagesize())/1e6, len(open)
	return f
}

// checkFlat compares the least of the last third of the rounds with the most of the first third.
// Caches come and go between those; what leaks raises the floor.
func checkFlat(t testing.TB, all []footprint) {
	third := max(len(all)/3, 2) // one round alone cannot tell a cache from a floor
	if len(all) < 2*third {
		t.Logf("%d rounds are too few to show a leak", len(all))
		return
	}
	for _, measure := range []struct {
		name  string
		of    func(footprint) float64
		slack float64
	}{
		{"MB of Go heap", func(f footprint) float64 { return f.heapMB }, 16},
		{"MB of C heap", func(f footprint) float64 { return f.cMB }, 64},
		{"MB resident", func(f footprint) float64 { return f.residentMB }, 128},
		{"MB on the GPU", func(f footprint) float64 { return f.gpuMB }, 48},
		{"goroutines", func(f footprint) float64 { return float64(f.goroutines) }, 8},
		{"open files", func(f footprint) float64 { return float64(f.files) }, 8},
	} {
		var values []float64
		for _, f := range all {
			values = append(values, measure.of(f))
		}
		if early, late := slices.Max(values[:third]), slices.Min(values[len(values)-third:]); late > early+measure.slack {
			t.Errorf("%s grew from %.0f to %.0f", measure.name, early, late)
		}
	}
}
