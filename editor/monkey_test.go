package editor

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"karst/editor/input"
	"karst/internal/faults"
	"karst/procgen"
	"karst/projects"
	"karst/render"
	"karst/render/gpu"
	"karst/render/gputest"
	"karst/world"
)

var (
	soakFor   = flag.Duration("soak", 0, "how long the monkey goes on; by default it has a few short rounds")
	soakSeed  = flag.Uint64("seed", 1, "of the monkey's input")
	soakBlind = flag.Bool("blind", false, "leave out the viewport's picture, for several times the input")
	soakHeap  = flag.String("heap", "", "a file for a profile of the heap after the latest round")
)

// The monkey drives the whole editor with random input, in rounds. Each starts on a new world,
// and ends with undo to the first step, redo to the last, and a save that is read back.
func TestMonkey(t *testing.T) {
	rounds, gestures := 3, 150
	if *soakFor > 0 {
		rounds, gestures = 0, 400
	}
	m := newMonkey(t, *soakSeed)
	var footprints []footprint
	for round, began := 0, time.Now(); (round < rounds || time.Since(began) < *soakFor) && !t.Failed(); round++ {
		m.begin(round)
		for range gestures {
			m.gesture()
		}
		m.calmDown()
		m.checkHistory()
		footprints = append(footprints, m.footprint())
		t.Logf("%5.0f s, %d gestures, %d frames: %v", time.Since(began).Seconds(), m.gestures, m.frameCount, footprints[round])
	}
	t.Logf("%d steps undone, %d of %d actions run, %d devices lost, %d shortages of memory", m.undone, len(m.ran), len(m.actions.all), m.losses, m.shortages)
	if m.undone == 0 {
		t.Error("the monkey changed nothing")
	}
	if *soakFor > 0 { // three rounds show no trend
		checkFlat(t, footprints)
	}
}

type monkey struct {
	*rig
	*rand.Rand
	files   []string // what it can open
	pending []func() // file dialogs that are still open
	trail   []string // its last gestures
	x, y    float32
	mods    input.Mods
	window  input.Event // its last Resize
	target  *gpu.Target
	drawnBy *gpu.Device // target's

	origin struct { // of the history, which a new world or a command replaces
		history *world.History
		world   *world.World
		box     world.Box
		hash    string
		looks   *lookSet // nil if it was opened later in its history
	}
	ran                                             map[string]bool
	gestures, frameCount, undone, losses, shortages int
}

func newMonkey(t *testing.T, seed uint64) *monkey {
	runtime.LockOSThread() // as the window does; each thread that calls C has a heap of its own
	dir := t.TempDir()
	m := &monkey{Rand: rand.New(rand.NewPCG(seed, 0)), files: monkeyFiles(t, dir), ran: map[string]bool{}}
	t.Chdir(dir)
	m.rig = newRig(t, dir, filepath.Join(dir, "slab.vox"))
	m.window = input.Event{Kind: input.Resize, Width: rigWidth, Height: rigHeight, Scale: 1}
	m.strokes.patient, m.host.ask, m.scene.shrink = false, m.askFile, fairLook
	m.shelf.thumbnails.off = *soakFor == 0 || *soakBlind
	for i := range m.actions.all {
		if a := &m.actions.all[i]; a.run != nil {
			run := a.run
			a.run = func(e *Editor) { m.ran[a.id] = true; run(e) }
		}
	}
	t.Cleanup(func() {
		faults.DeviceLoss.Arm(0, 0)
		faults.NoMemory.Arm(0, 0)
		if t.Failed() {
			t.Logf("seed %d ended with:\n%s", seed, strings.Join(m.trail, "\n"))
		}
	})
	return m
}

func (m *monkey) note(format string, args ...any) {
	m.trail = append(m.trail[max(len(m.trail)-40, 0):], fmt.Sprintf(format, args...))
}

// frame gives the editor events. One frame in sixteen is drawn, as drawing takes most of the time.
func (m *monkey) frame(events ...input.Event) {
	for i := range events {
		events[i].X, events[i].Y, events[i].Mods = m.x, m.y, m.mods
	}
	if len(m.pending) > 0 && m.IntN(4) == 0 {
		answer := m.pending[0]
		m.pending = m.pending[1:]
		answer()
	}
	if m.keepFilesAtHome(); *soakBlind {
		m.scene.frames, m.scene.status = 0, render.Status{}
	}
	m.Update(events, time.Duration(1+m.IntN(50))*time.Millisecond)
	m.done, m.frameCount = false, m.frameCount+1
	device := m.device
	err := m.Present(func(*gpu.Commands) (_ *gpu.Target, err error) {
		size := m.window
		if m.frameCount%16 != 0 || size.Width == 0 {
			return nil, nil
		}
		if m.drawnBy != device || m.target.Size().X != size.Width || m.target.Size().Y != size.Height {
			m.target.Release()
			m.drawnBy = device
			m.target, err = device.NewTarget(size.Width, size.Height)
		}
		return m.target, err
	})
	if err != nil {
		m.t.Fatal(err)
	}
	if m.device != device {
		m.losses, m.trouble.losses = m.losses+1, 0 // or it would rightly give up
	}
	if m.doc.history != m.origin.history {
		m.noteOrigin()
	}
}

// keepFilesAtHome undoes typing that took a path out of the test's folder.
func (m *monkey) keepFilesAtHome() {
	for _, path := range []*string{&m.export.path, &m.rendering.stem} {
		if filepath.IsAbs(*path) && !strings.HasPrefix(*path, m.dir+string(filepath.Separator)) {
			*path = filepath.Join(m.dir, "stray")
		}
	}
}

func (m *monkey) noteOrigin() {
	o := &m.origin
	o.history, o.world, o.looks = m.doc.history, m.doc.history.Steps()[0].World, nil
	target := m.scene.rig.Camera().Target
	o.box = world.Cube(world.Pos{int32(target[0]), int32(target[1]), int32(target[2])}, 1).Grow(96)
	if o.hash = m.hashOf(world.NewView(o.world)); m.doc.history.At() == 0 {
		looks := m.doc.settledLooks
		o.looks = &looks
	}
}

func (m *monkey) hashOf(v world.View) string {
	return must(v.Summarise(context.Background(), m.origin.box)).Hash
}

// await takes frames until something holds. Only a hang takes as long as it allows.
func (m *monkey) await(what string, holds func() bool) {
	trail := slices.Clone(m.trail)
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if m.frame(); time.Now().After(deadline) {
			m.trail = trail
			for _, j := range m.jobs {
				m.note("still at work: %s, stopped %v", j.label, j.stopped)
			}
			for _, d := range m.dialogs {
				m.note("still asking: %s", d.title)
			}
			m.t.Fatalf("still waiting for %s; keyboard taken %v, draft %v (%q), generator %v, script %v, picture %+v",
				what, m.kit.WantsKeyboard(), m.doc.draft != nil, m.doc.draftLabel, m.generator.busy(), m.scripts.waiting(), m.scene.status)
		}
	}
}

// calmDown backs out of whatever is under way, with Esc, and cancels the jobs.
func (m *monkey) calmDown() {
	m.note("calm down")
	faults.DeviceLoss.Arm(0, 0)
	faults.NoMemory.Arm(0, 0)
	m.pending, m.mods, m.scene.view = nil, 0, render.Draft
	m.resize(rigWidth, rigHeight, 1)
	m.frame(input.Event{Kind: input.Focus}, input.Event{Kind: input.Gamepad})
	m.frame(input.Event{Kind: input.Focus, Focused: true})
	calm := 0
	m.await("calm", func() bool {
		m.stopJobs()
		m.tap(input.Shortcut{Key: input.KeyEscape})
		if calm++; m.blocked() || len(m.jobs) > 0 || m.kit.WantsKeyboard() || m.doc.draft != nil || m.doc.dayPlays || m.generator.busy() || m.scripts.waiting() || len(m.pending) > 0 {
			calm = 0
		}
		return calm > 4
	})
}

func (m *monkey) stopJobs() {
	for _, j := range m.jobs {
		if !j.mustEnd {
			j.stop()
		}
	}
}

func (m *monkey) checkHistory() {
	m.note("undo all")
	history, o := m.doc.history, m.origin
	at, last, lastLooks := history.At(), m.hashOf(m.view()), looksOf(&m.doc.state)
	if history.Steps()[0].World != o.world {
		if history.Bytes() < world.DefaultHistoryBytes/8 {
			m.t.Errorf("the first step is forgotten, though the history takes only %d bytes", history.Bytes())
		}
		return
	}
	for steps := history.Steps(); history.At() > 0; {
		from := history.At()
		if m.perform("edit.undo"); history.At() != from-1 || !slices.Equal(history.Steps(), steps) {
			m.t.Fatalf("undoing %q, step %d of %d, leads to %q, step %d of %d", steps[from].Label, from, len(steps), history.Steps()[history.At()].Label, history.At(), len(history.Steps()))
		}
	}
	if hash := m.hashOf(m.view()); hash != o.hash {
		m.t.Errorf("%d undos reach %s, not %s", at, hash, o.hash)
	}
	if o.looks != nil && m.doc.state.Look != o.looks.current {
		m.t.Errorf("undo left the look changed: %+v", o.looks.changesTo(&m.doc.state))
	}
	for range at {
		m.perform("edit.redo")
	}
	if hash := m.hashOf(m.view()); history.At() != at || hash != last {
		m.t.Errorf("%d redos reach step %d and %s, not %s", at, history.At(), hash, last)
	}
	if m.doc.state.Look != lastLooks.current {
		m.t.Errorf("redo left the look changed: %+v, after %+v", lastLooks.changesTo(&m.doc.state), history.Steps()[:at+1])
	}
	m.undone += at

	path := filepath.Join(m.dir, "round.karst")
	if err := projects.Write(context.Background(), path, m.state(), nil); err != nil {
		m.t.Fatal(err)
	}
	if err := m.doc.session.Flush(); err != nil {
		m.t.Errorf("the journal: %v", err)
	}
	if read, _, err := projects.Read(path, nil); err != nil {
		m.t.Error(err)
	} else if hash := m.hashOf(world.NewView(read.World())); hash != last || len(read.Steps) != len(history.Steps()) {
		m.t.Errorf("the save has %s in %d steps, not %s in %d", hash, len(read.Steps), last, len(history.Steps()))
	}
}

// perform runs an action as its menu item would, since the monkey may have changed its key.
func (m *monkey) perform(id string) {
	m.run(m.actions.byID[id])
	m.frame()
}

// replace gives up the document for another.
func (m *monkey) replace(l loaded) {
	m.adopt(l)
	m.dialogs = nil
	m.prefs.Zoom = 1
	m.kit.SetZoom(1)
	m.kit.ResetLayout()
	m.scene.retryAt = time.Now() // the picture's size is as it was
	m.frame()
}

// begin starts a round: on the slab one time in two, where every click hits, and else on each template in turn.
func (m *monkey) begin(round int) {
	if templates := procgen.Templates(); round%2 == 1 {
		name := templates[round/2%len(templates)].Name
		m.note("begin on %s", name)
		m.replace(must(m.fromTemplate(name, m.Int64N(100))))
	}
}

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
	m.clipboard = nil
	m.looks.endWipe()
	m.replace(must(m.readCopy(filepath.Join(m.dir, "slab.karst"))))
	m.await("the slab", func() bool { return len(m.jobs) == 0 && !m.scene.status.Loading })
	m.closing.Wait()
	runtime.GC()
	debug.FreeOSMemory() // pools are emptied in two steps
	if *soakHeap != "" {
		file := must(os.Create(*soakHeap))
		if err := errors.Join(pprof.WriteHeapProfile(file), file.Close()); err != nil {
			m.t.Error(err)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	stored := m.store.Stats()
	f.heapMB = float64(int64(stats.HeapAlloc)-stored.Bytes-stored.KeptBytes) / 1e6 // the store is a cache with a budget
	f.gpuMB, f.goroutines = float64(m.device.AllocatedBytes())/1e6, runtime.NumGoroutine()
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
func checkFlat(t *testing.T, all []footprint) {
	third := max(len(all)/3, 1)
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
