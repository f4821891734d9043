// Package editor is the document, the action table and the panels. It takes input
// events and draws to a target, and knows no window: the real one, `karst shot`
// and the tests all drive it the same way.
package editor

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/internal/crash"
	"karst/render/gpu"
	"karst/render/ui"
	"karst/tools/selection"
	"karst/world"
)

// Options configures an [Editor]. Device, Store and Host are needed.
type Options struct {
	Device *gpu.Device
	// Reopen closes a device that was lost, and opens another in its place. With none, a loss is an error.
	Reopen         func() (*gpu.Device, error)
	Store          *world.Store
	Host           Host
	Dirs           Dirs
	GPUBudgetBytes int64 // zero is the renderer's default
	// Path is the world to open. With none, the editor opens on a cavern and its start screen.
	Path string
}

// An Editor is for one goroutine, and there is one at a time.
type Editor struct {
	host      Host
	dirs      Dirs
	device    *gpu.Device
	reopen    func() (*gpu.Device, error)
	trouble   deviceTrouble
	store     *world.Store
	gpuBudget int64
	kit       *kit.Context
	painter   *ui.Renderer
	lists     *imgui.DrawData
	actions   actionTable
	prefs     preferences
	rebinding *action // it waits for a new key

	doc     *document
	closing sync.WaitGroup // documents that are being let go of
	scene   sceneView
	pointer pointer
	jobs    []*job
	dialogs []*dialog
	start   startScreen

	tool      tool
	toolbox   toolbox
	brush     brushState
	selection selection.Set
	selecting selectionAids
	clipboard *selection.Clip // it outlives its document
	strokes   strokeQueue
	layers    layerState
	generator generatorState
	scripts   scriptState
	playing   playState
	restless  bool // something moves by itself, so another frame is due
	aids      aids
	shelf     shelf
	export    exportState
	budget    budgetState
	looks     lookState
	rendering renderState
	shots     screenshotState
	panels    panelState
	done      bool
}

// New opens an editor. A world that cannot be read is an error.
func New(o Options) (*Editor, error) {
	e := &Editor{host: o.Host, dirs: o.Dirs, reopen: o.Reopen, store: o.Store, gpuBudget: o.GPUBudgetBytes, actions: newActionTable()}
	e.useDevice(o.Device)
	e.brush.brushSettings, e.strokes.e = &e.prefs.Brush, e
	e.toolbox = newToolbox(e)
	e.tool = e.toolbox.brush
	prefsErr := e.prefs.load(o.Dirs.Config)
	if err := e.actions.applyKeys(e.prefs.Keys); err != nil {
		prefsErr = errors.Join(prefsErr, fmt.Errorf("some keys in %s are not in use: %w", preferencesFile, err))
	}
	e.prefs.HintSeen = e.prefs.HintSeen || o.Dirs.Config == "" // it could never be put away for good
	e.kit = kit.New(kit.Options{Width: 1600, Height: 900, Clipboard: o.Host, Layout: e.prefs.Layout})
	e.kit.SetZoom(e.prefs.Zoom)
	var err error
	if e.painter, err = ui.New(o.Device); err != nil {
		e.kit.Close()
		return nil, err
	}
	e.painter.Background = kit.ColorChrome
	if err := e.scene.open(e, o.GPUBudgetBytes); err != nil {
		e.painter.Close()
		e.kit.Close()
		return nil, err
	}
	e.shelf.open(e)
	if err := e.openFirst(o.Path); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	if prefsErr != nil {
		e.kit.Toast(kit.Warning, sentence(prefsErr.Error()))
	}
	return e, nil
}

// Close lets go of everything. Work that is unsaved, and was not discarded,
// stays in the recovery journal.
func (e *Editor) Close() (err error) {
	e.endJobs()
	e.shelf.close()
	e.scripts.close()
	e.looks.close()
	e.closePlay()
	if e.doc != nil {
		if e.done {
			err = e.doc.session.Discard()
		} else {
			e.tool.finish()
			e.recordAll()
			err = e.doc.session.Close()
		}
		e.prefs.Layout = e.kit.SaveLayout()
		err = errors.Join(err, e.prefs.save(e.dirs.Config))
	}
	e.closing.Wait()
	crash.SetRescue(nil)
	e.scene.renderer.Close()
	e.painter.Close()
	e.kit.Close()
	return err
}

// Update acts on events, advances the picture and lays out the interface.
// elapsed is the time since the last call.
func (e *Editor) Update(events []input.Event, elapsed time.Duration) {
	e.lists = nil
	defer func() {
		if e.lists == nil { // a panic is on its way out, and the rescue can only write what it has been handed
			e.recordAll()
		}
	}()
	events = e.takeRebinding(events)
	e.kit.Feed(events...)
	e.kit.Begin(elapsed)
	began := time.Now()
	e.finishJobs()
	e.regenerate()
	e.shelf.poll()
	e.followScripts()
	e.followLookFiles()
	e.scene.cut = e.aids.cut.hidden(&e.scene.rig)
	e.handle(events, elapsed)
	e.holdPlan()
	e.restless = e.tool.tick(elapsed)
	e.restless = e.advancePlay(elapsed) || e.restless
	e.restless = e.advanceClock(elapsed) || e.restless
	e.strokes.advance()
	handled := time.Now()

	e.menuBar()
	e.statusBar()
	e.toolBar()
	e.scene.area = kit.Dock(defaultLayout)
	e.showPanels()
	e.playOverlay()
	e.tool.overlay()
	e.overlays()
	e.wipeControls()
	e.start.show(e)
	e.firstSteps()
	e.showDialog()
	// A control that is being dragged has a draft; letting go of it makes one step.
	if !imgui.IsAnyItemActive() && !e.pointer.using && !e.tool.drafting() && !e.generator.busy() {
		e.doc.settle()
	}
	if !imgui.IsAnyItemActive() && !e.pointer.using && !e.toolbox.fog.drafting() {
		e.doc.settleLooks()
	}
	e.record(elapsed)
	e.keepPreferences(elapsed)
	laidOut := time.Now()
	e.scene.draw(e)
	e.followBudget(handled.Sub(began), laidOut.Sub(handled))
	e.shelf.thumbnails.advance(e)
	e.lists = e.kit.End()
}

// NextFrame says how soon Update is due if no event comes and the host is not
// woken. When due is false the editor is at rest.
func (e *Editor) NextFrame() (after time.Duration, due bool) {
	if e.trouble.dropped > 0 {
		return memoryRetry, true
	}
	if e.scene.status.Busy || e.restless || e.generator.due() || e.scripts.waiting() || e.pointer.flying() || e.shelf.thumbnails.busy() {
		return 0, true
	}
	after, due = e.kit.NextFrame()
	const progressStep = 100 * time.Millisecond
	if (len(e.jobs) > 0 || e.journalUnchecked()) && (!due || after > progressStep) {
		return progressStep, true
	}
	if retry := e.scene.retryAt; !retry.IsZero() && !due {
		return max(time.Until(retry), progressStep), true
	}
	return after, due
}

// Working reports whether a file, a thumbnail or chunks for the view are on their way.
func (e *Editor) Working() bool {
	return len(e.jobs) > 0 || e.shots.due || e.generator.busy() || e.scripts.waiting() || e.playWorking() || e.shelf.thumbnails.busy() || e.shelf.snapshot.Loading || e.scene.err == nil && (e.scene.status.Loading || e.scene.status.Stream.Outdated)
}

// Refined reports whether the viewport is at its full size, with so many samples or all it will take.
func (e *Editor) Refined(samples int) bool {
	s := e.scene.status
	return !s.Busy || s.Full && s.Samples >= samples
}

// Title returns the window's title.
func (e *Editor) Title() string {
	if e.doc.session.Modified() {
		return e.doc.name() + "* - Karst"
	}
	return e.doc.name() + " - Karst"
}

// Cursor returns the pointer's shape.
func (e *Editor) Cursor() input.Cursor {
	switch p := &e.pointer; {
	case p.gesture == looking:
		return input.CursorCaptured
	case p.gesture != noGesture:
		return input.CursorHand
	case p.over || p.using:
		return input.CursorCrosshair
	}
	return e.kit.Cursor()
}

// Done reports that the user has quit, having saved or given up any changes.
func (e *Editor) Done() bool { return e.done }

// view reads the committed world.
func (e *Editor) view() world.View { return e.viewOf(e.doc.world()) }

func (e *Editor) viewOf(w *world.World) world.View { return world.View{World: w, Store: e.store} }

// failed shows an error, if there is one, and reports whether there was.
func (e *Editor) failed(err error) bool {
	if err != nil {
		e.kit.Toast(kit.Failure, sentence(err.Error()))
	}
	return err != nil
}
