package editor

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/rig"
	"karst/editor/internal/shell"
	"karst/exchange"
	"karst/internal/faults"
	"karst/procgen"
	"karst/projects"
	"karst/render"
	"karst/render/gpu"
	"karst/scene"
	"karst/sound/mix"
	"karst/sound/soundtest"
	"karst/world"
)

var (
	soakFor   = flag.Duration("soak", 0, "how long the monkey goes on; by default it has a few short rounds")
	soakSeed  = flag.Uint64("seed", 1, "of the monkey's input")
	soakBlind = flag.Bool("blind", false, "soak without a GPU, for many times the input")
	soakHeap  = flag.String("heap", "", "a file for a profile of the heap after the latest round")
)

// The monkey drives the whole editor with random input, in rounds. Each starts on a new world,
// and ends with undo to the first step, redo to the last, and a save that is read back.
func TestMonkey(t *testing.T) {
	if *soakFor > 0 {
		newMonkey(t, !*soakBlind).soak()
		return
	}
	t.Run("blind", func(t *testing.T) {
		m := newMonkey(t, false)
		m.round(250)
		m.round(250)
		changed := m.where(func(g *goal) bool { return g.sort == "kind changed" && g.reached })
		if !t.Failed() && (m.undone == 0 || m.menus == 0 || len(changed) == 0) {
			t.Error("the monkey did not reach the document, the menus or the objects")
		}
	})
	t.Run("drawn", func(t *testing.T) { newMonkey(t, true).round(100) })
}

const (
	soakGestures = 300 // in a round
	// A soak of fullSoak or longer goes on after its time, until each goal that is needed is reached or has had its tries.
	fullSoak = 10 * time.Minute
)

// tinyRender is the pixels of a render, until the monkey types others.
var tinyRender = [2]int32{32, 18}

func (m *monkey) overdue() bool { return *soakFor > 0 && time.Since(m.began) > *soakFor }

func (m *monkey) due() bool {
	return !m.overdue() || *soakFor >= fullSoak && m.owes()
}

// drawModels has the generators draw their trees and rocks. They do so once in a process, which would pass for a leak in the round that first met them.
func drawModels() {
	for _, info := range procgen.Templates() {
		t := rig.Must(procgen.NewTemplate(info.Name, 1, procgen.Choices{}))
		view := world.NewView(t.World)
		for level := range 3 {
			middle := world.ChunkAt(world.PosAt(t.Cameras[0].Eye), level).Pos
			for p := range world.Cube(middle.Sub(world.Pos{5, 5, 5}), 11).Positions {
				view.Chunk(world.ChunkKey{Level: level, Pos: p})
			}
		}
	}
}

func (m *monkey) soak() {
	drawModels()
	for len(m.footprints) == 0 || m.due() && !m.T.Failed() {
		m.round(soakGestures)
	}
	checkFlat(m.T, m.footprints)
	m.checkReach()
	m.T.Logf("first round: %v", m.footprints[0])
	m.T.Logf("last round: %v", m.footprints[len(m.footprints)-1])
	m.T.Logf("seed %d, %v: %d rounds, %d gestures, %d steps undone, %d devices lost, %d shortages of memory",
		*soakSeed, time.Since(m.began).Round(time.Second), len(m.footprints), m.gestures, m.undone, m.losses, m.shortages)
}

func (m *monkey) round(gestures int) {
	m.begin()
	for i := 0; i < gestures && m.due(); i++ {
		m.gesture()
	}
	m.calmDown()
	m.checkHistory()
	f := m.footprint()
	m.footprints = append(m.footprints, f)
	m.T.Logf("%5.0f s, %d gestures, %d frames: %v", time.Since(m.began).Seconds(), m.gestures, m.frameCount, f)
}

type monkey struct {
	*editorRig
	*rand.Rand
	coverage
	paths    []string // what it can open
	fixtures []string // projects of each version of the format
	pending  []func() // file dialogs that are still open
	nextFile string   // answers the next of them, if it is set
	eager    bool     // it is on an errand for a goal that it has yet to reach
	trail    []string // its last gestures
	x, y     float32
	mods     input.Mods
	window   input.Event // its last Resize
	target   *gpu.Target
	drawnBy  *gpu.Device // target's

	// What it is doing, and what came of the last frame, for the goals.
	inPanel           string // whose control it is working
	onWorld, padHeld  bool
	heldTool          map[*shell.Action]bool // at the last press
	pressed, eyeMoved bool
	peak              float64 // of the sound

	origin struct { // of the history, which a new world or a command replaces
		history  *scene.History
		document *scene.Document
		view     world.Camera
		box      world.Box
		hash     string
		seen     map[*scene.Document][]string // each step, as it was when it was first the current one
		came     []scene.Step                 // with the document
	}
	began                                                  time.Time
	footprints                                             []footprint
	gestures, frameCount, undone, menus, losses, shortages int
}

func newMonkey(t *testing.T, drawn bool) *monkey {
	runtime.LockOSThread() // as the window does; each thread that calls C has a heap of its own
	dir := t.TempDir()
	m := &monkey{Rand: rand.New(rand.NewPCG(*soakSeed, 0)), paths: monkeyFiles(t, dir), fixtures: copyFixtures(dir), began: time.Now()}
	t.Chdir(dir)
	m.editorRig = startRig(t, rig.Options{Dir: dir, GPU: drawn, OwnGPU: true}).open(filepath.Join(dir, "slab.karst"))
	m.window = input.Event{Kind: input.Resize, Width: rig.Width, Height: rig.Height, Scale: 1}
	m.Host.Ask, m.Stage.Picture.Shrink, m.Jobs.Patient = m.askFile, rig.FairLook, false
	m.library.NoThumbnails = *soakFor == 0
	m.setGoals()
	t.Cleanup(func() {
		faults.DeviceLoss.Arm(0, 0)
		faults.NoMemory.Arm(0, 0)
		if t.Failed() {
			t.Logf("seed %d ended with:\n%s", *soakSeed, strings.Join(m.trail, "\n"))
		}
	})
	return m
}

func (m *monkey) note(format string, args ...any) {
	m.trail = append(m.trail[max(len(m.trail)-80, 0):], fmt.Sprintf(format, args...))
}

// frame gives the editor events.
func (m *monkey) frame(events ...input.Event) {
	for i := range events {
		events[i].X, events[i].Y, events[i].Mods = m.x, m.y, m.mods
	}
	if len(m.pending) > 0 && m.IntN(4) == 0 {
		answer := m.pending[0]
		m.pending = m.pending[1:]
		answer()
	}
	m.keepFilesAtHome()
	presses, eye, hovered := m.Stage.Pointer.Presses, m.Stage.Rig.Camera().Eye, m.Stage.Pointer.Hovered
	if len(events) > 0 && events[0].Kind == input.MouseDown {
		m.heldTool = map[*shell.Action]bool{}
		for _, a := range m.family("tool") {
			m.heldTool[a] = a.On()
		}
	}
	m.Update(events, time.Duration(1+m.IntN(50))*time.Millisecond)
	m.Doc.Quit, m.frameCount = false, m.frameCount+1
	m.noteStep()
	if m.peak = soundtest.Peak(soundtest.Ear(m.device.Take(5*time.Millisecond), m.frameCount%2)); !(m.peak <= mix.Ceiling) {
		m.T.Fatalf("a sample of %g was played", m.peak)
	}
	m.pressed, m.eyeMoved = hovered && m.Stage.Pointer.Presses > presses, m.Stage.Rig.Camera().Eye != eye
	m.noteFrame()
	if !m.blind() {
		m.present()
	}
}

func (m *monkey) blind() bool { return m.Stage.Picture.GPU() == nil }

// present draws one frame in sixteen, as drawing takes most of the time.
func (m *monkey) present() {
	device := m.Stage.Picture.GPU()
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
		m.T.Fatal(err)
	}
	if m.Stage.Picture.GPU() != device {
		m.losses++
		m.Stage.Picture.ForgetTrouble() // or it would rightly give up
	}
}

// keepFilesAtHome undoes typing that took a path out of the test's folder.
func (m *monkey) keepFilesAtHome() {
	for _, path := range []*string{&m.export.Path, &m.pictures.Stem} {
		if filepath.IsAbs(*path) && !strings.HasPrefix(*path, m.Dir+string(filepath.Separator)) {
			*path = filepath.Join(m.Dir, "stray")
		}
	}
}

func (m *monkey) noteStep() {
	o, h := &m.origin, m.Doc.History
	if o.history != h {
		o.history, o.document, o.seen = h, h.Steps()[0].Document, map[*scene.Document][]string{}
		o.view, o.came = m.Stage.Rig.Camera(), slices.Clone(h.Steps())
		o.box = world.Cube(world.PosAt(m.Stage.Rig.Camera().Target), 1).Grow(96)
		o.hash = m.hashOf(world.NewView(o.document.World))
	}
	if d := h.Document(); o.seen[d] == nil {
		o.seen[d] = describe(d)
		m.checkLayers(h.Steps()[h.At()].Label, d)
		if step := h.Steps()[h.At()]; h.At() > 0 && !slices.Contains(o.came, step) {
			m.noteEdit(madeStep{step.Label, h.Steps()[h.At()-1].Document, d})
		}
	}
}

func (m *monkey) hashOf(v world.View) string {
	return rig.Must(v.Summarise(context.Background(), m.origin.box)).Hash
}

// await takes frames until something holds. Only a hang takes as long as it allows.
func (m *monkey) await(what string, holds func() bool) {
	trail := slices.Clone(m.trail)
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if m.frame(); time.Now().After(deadline) {
			m.trail = trail
			for _, j := range m.Jobs.All() {
				m.note("still at work: %s, stopped %v", j.Label, j.Stopped)
			}
			for _, d := range m.Dialogs.All() {
				m.note("still asking: %s", d.Title)
			}
			m.T.Fatalf("still waiting for %s; keyboard taken %v, proposal %v (%q), tool %T, picture %+v",
				what, m.Stage.Typing(), m.Doc.Proposing(), m.Doc.ProposalLabel(), m.Stage.Tool(), m.Stage.Picture.Status)
		}
	}
}

// calmDown backs out of whatever is under way, with Esc, and cancels the jobs.
func (m *monkey) calmDown() {
	m.note("calm down")
	faults.DeviceLoss.Arm(0, 0)
	faults.NoMemory.Arm(0, 0)
	m.pending, m.mods, m.Stage.View = nil, 0, render.Draft
	m.resize(rig.Width, rig.Height, 1)
	m.frame(input.Event{Kind: input.Focus}, input.Event{Kind: input.Gamepad})
	m.frame(input.Event{Kind: input.Focus, Focused: true})
	calm := 0
	m.await("calm", func() bool {
		m.stopJobs()
		m.tap(input.Shortcut{Key: input.KeyEscape})
		calm++
		if m.Dialogs.Blocked() || m.Working() || m.Stage.Typing() || m.Doc.Shown() != m.Doc.Current() || m.Stage.Retouch != nil || len(m.pending) > 0 {
			calm = 0
		}
		return calm > 4
	})
}

func (m *monkey) stopJobs() {
	for _, j := range m.Jobs.All() {
		if !j.MustEnd {
			j.Stop()
		}
	}
}

// catchUpWater visits each step that has water, since one that was left before its water had followed is amended then.
func (m *monkey) catchUpWater() {
	history, at := m.Doc.History, m.Doc.History.At()
	visit := func(step int) {
		m.Features.Jump(step)
		if m.Actions.Get("water.update").Can() {
			m.Actions.Do("water.update")
		}
		m.frame()
		m.await("the water", func() bool { return !m.Working() })
	}
	for i, step := range history.Steps() {
		if step.HasWater() && i != at {
			visit(i)
		}
	}
	if history.At() != at || history.Document().HasWater() {
		visit(at)
	}
}

// checkHistory compares whole documents: each step with what it was when it was made, and then with what a save gives back.
func (m *monkey) checkHistory() {
	m.catchUpWater()
	m.note("undo all")
	history, o := m.Doc.History, m.origin
	steps, at, last := history.Steps(), history.At(), m.hashOf(m.Doc.ViewOf(history.Document().World))
	if steps[0].Document != o.document {
		if history.Bytes() < scene.DefaultHistoryBytes/8 && !o.document.HasWater() {
			m.T.Errorf("the first step is forgotten, though the history takes only %d bytes", history.Bytes())
		}
		return
	}
	walk := func(id string, by int, hash string) {
		for range at {
			to := history.At() + by
			m.perform(id)
			if history.At() != to || !slices.Equal(history.Steps(), steps) {
				m.T.Fatalf("%s leads to %q, step %d of %d, and not to %q, step %d of %d",
					id, history.Steps()[history.At()].Label, history.At(), len(history.Steps()), steps[to].Label, to, len(steps))
			}
			// Undo shows the step at the frame where the undone edit was made.
			step, shown := steps[to].Document, m.Doc.Shown()
			posed := rig.Must(step.AtFrame(m.T.Context(), shown.Objects.Frame()))
			if change := cmp.Or(difference(o.seen[step], describe(step)), difference(describe(posed), describe(shown))); change != "" {
				m.T.Fatalf("after %s to %q, %s", id, steps[to].Label, change)
			}
		}
		if got := m.hashOf(m.Doc.ViewOf(history.Document().World)); got != hash {
			m.T.Errorf("%d times %s reach %s, not %s", at, id, got, hash)
		}
	}
	walk("edit.undo", -1, o.hash)
	walk("edit.redo", 1, last)
	m.undone += at
	m.checkSave(last)
}

func (m *monkey) checkSave(hash string) {
	path, state := filepath.Join(m.Dir, "round.karst"), m.Doc.State()
	if err := errors.Join(projects.Write(context.Background(), path, state, nil), m.Doc.Session.Flush()); err != nil {
		m.T.Fatal(err)
	}
	read, _, err := projects.Read(path, nil)
	if err != nil {
		m.T.Fatal(err)
	}
	if got := m.hashOf(world.NewView(read.World())); got != hash || len(read.Steps) != len(state.Steps) {
		m.T.Fatalf("the save has %s in %d steps, not %s in %d", got, len(read.Steps), hash, len(state.Steps))
	}
	for i, step := range state.Steps {
		if change := difference(describe(step.Document), describe(read.Steps[i].Document)); change != "" {
			m.T.Fatalf("read back at %q, %s", step.Label, change)
		}
	}
}

// perform runs an action as its menu item would, since the monkey may have changed its key.
func (m *monkey) perform(id string) {
	m.Actions.Do(id)
	m.frame()
}

// replace gives up the document for another, and puts the window back as it was.
func (m *monkey) replace(state projects.State) {
	m.Doc.Replace(rig.Must(projects.Begin(filepath.Join(m.Dirs.State, "recovery"), "", state, m.Doc.Store)), state)
	for len(m.Dialogs.All()) > 0 {
		m.Dialogs.Close(m.Dialogs.All()[0])
	}
	m.Stage.Picture.ForgetTrouble()
	m.resetWindow()
}

func (m *monkey) resetWindow() {
	for kit.Scale() != 1 {
		m.perform(map[bool]string{true: "view.zoom-in", false: "view.zoom-out"}[kit.Scale() < 1])
	}
	m.perform("view.reset-layout")
}

func (m *monkey) onSlab() bool { return len(m.footprints)%2 == 0 }

// begin starts a round: on the slab one time in two, where every click hits, and else on each template in turn.
func (m *monkey) begin() {
	m.Stage.Guide.Size = tinyRender
	for _, g := range m.goals {
		g.triesNow = 0
	}
	if templates := procgen.Templates(); !m.onSlab() {
		name := templates[(len(m.footprints)/2+int(*soakSeed-1))%len(templates)].Name
		m.note("begin on %s", name)
		var choices procgen.Choices
		if name == "planet" {
			choices.Preset = []string{"Asteroid", "Small world", "Earth"}[m.IntN(3)]
		}
		m.replace(rig.Must(exchange.FromTemplateWith(name, m.Int64N(100), choices)))
	}
}
