// Package loop joins the shell, the stage, a document and any list of features, and takes them through a frame.
package loop

import (
	"errors"
	"slices"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/input"
	"karst/editor/internal/document"
	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/render/gpu"
	"karst/scene"
	"karst/tools/workpiece"
	"karst/world"
)

// Options is what a loop is made of.
type Options struct {
	Store *world.Store
	Host  shell.Host
	Dirs  shell.Dirs
	// GPU has no device in tests that look at no picture.
	GPU stage.GPU
	// Features makes them, in their order.
	Features func(feature.Env) []feature.Feature
	// Arrangement puts their actions in the menus and the bars.
	Arrangement shell.Arrangement
}

// A Loop is for one goroutine, and there is one at a time.
type Loop struct {
	feature.Env

	kit      *kit.Context
	features features
	lists    *imgui.DrawData
	prefs    preferences
	ahead    typeAhead
	timed    int // the renderer's moving frames that have the editor's stages
}

// New returns a loop that has no document until [document.Open.Replace] gives it one.
func New(o Options) (*Loop, error) {
	l := &Loop{kit: kit.New(kit.Options{Width: 1600, Height: 900, Clipboard: o.Host, CacheDir: o.Dirs.Cache})}
	e := &l.Env
	e.Host, e.Dirs, e.Prefs, e.Panels, e.Features = o.Host, o.Dirs, shell.NewPreferences(o.Dirs.Config), new(shell.Panels), &l.features
	e.Jobs, e.Notices, e.Actions = shell.NewJobs(o.Host.Wake, l.kit.Unsettle), shell.NewNotices(l.kit), shell.NewActions(l.admit)
	e.Dialogs = shell.NewDialogs(o.Host, e.Jobs, e.Notices, func() { e.Stage.Tool().Finish() })
	e.Doc = document.New(o.Store, document.Hooks{
		Leaving: func() { e.Stage.Tool().Cancel() }, Opened: l.opened, View: func() world.Camera { return e.Stage.KeptCamera() },
	})
	e.Selection = document.NewSelection(e.Doc)
	e.Stage = stage.New(stage.Services{Doc: e.Doc, Actions: e.Actions, Dialogs: e.Dialogs, Notices: e.Notices, Panels: e.Panels, Kit: l.kit})
	if err := l.openPicture(o); err != nil {
		e.Stage.Picture.Close()
		l.kit.Close()
		return nil, err
	}
	l.keepPreferences()
	e.Panels.Add(shell.Panel{Title: shell.ToolPanel, Place: shell.LeftTop, Icon: icons.ActionBuild,
		Help: "The settings of the tool in hand.", Body: e.Stage.ToolOptions})
	l.features = features{env: *e, all: o.Features(*e)}
	for _, f := range l.features.all {
		e.Actions.Add(f.Actions...)
		e.Panels.Add(f.Panels...)
	}
	e.Actions.Add(slices.Concat(l.workspaceActions(), l.actions(), e.Panels.Actions(), stage.MotionActions())...)
	e.Actions.Arrange(o.Arrangement)
	l.loadPreferences()
	l.features.call(func(f *feature.Feature) func() { return f.Start })
	return l, nil
}

func (l *Loop) openPicture(o Options) error {
	if o.GPU.Device == nil {
		return nil
	}
	o.GPU.Options.Store, o.GPU.Options.Wake = o.Store, o.Host.Wake
	o.GPU.Struggling = func() { l.Stage.View, l.Stage.Usual = render.Draft, render.Draft }
	o.GPU.Moved = func(to *gpu.Device) {
		l.kit.Unsettle()
		for _, f := range l.features.all {
			if f.DeviceMoved != nil {
				f.DeviceMoved(to)
			}
		}
	}
	return l.Stage.Picture.Open(o.GPU)
}

func (l *Loop) opened(view world.Camera) {
	l.Dialogs.CloseTransient()
	l.Selection.Reset()
	l.Stage.Reset(view)
	l.features.call(func(f *feature.Feature) func() { return f.Reset })
	// In a scene of several models the first click is meant to choose one, and should not dig into it.
	if d := l.Doc.Current(); workpiece.Rockless(d) && d.Objects.Count(scene.Prefab) > 1 {
		l.Stage.PassTo(l.Stage.QuietTool)
	} else {
		l.Stage.PassTo(nil)
	}
}

// admit ends what the user's hand is doing before an action, unless the action can be done in its midst.
func (l *Loop) admit(a *shell.Action) bool {
	for _, f := range l.features.all {
		if f.Intercept != nil && f.Intercept(a) {
			return false
		}
	}
	if !a.Can() {
		return false
	}
	if !a.InStroke {
		l.Stage.Release()
		l.Doc.Settle()
	}
	return true
}

// Close lets go of everything. Work that is unsaved, and was not discarded, stays in the recovery journal.
func (l *Loop) Close() error {
	l.Jobs.End()
	opened := l.Doc.Session != nil
	if opened && !l.Doc.Quit {
		l.Stage.Tool().Finish()
	}
	l.features.call(func(f *feature.Feature) func() { return f.Close })
	err := l.Doc.Close()
	if opened {
		err = errors.Join(err, l.savePreferences())
	}
	l.Stage.Picture.Close()
	l.kit.Close()
	return err
}

// Update acts on events, advances the picture and lays out the interface.
// elapsed is the time since the last call.
func (l *Loop) Update(events []input.Event, elapsed time.Duration) {
	l.lists = nil
	defer func() {
		if l.lists == nil { // a panic is on its way out, and the rescue can only write what it has been handed
			l.Doc.RecordAll()
		}
	}()
	l.followWorkspace()
	l.Actions.FollowKeyboard(events)
	events = l.takeRebinding(l.inTurn(events))
	l.kit.Feed(events...)
	l.kit.Begin(elapsed)
	began := time.Now()
	l.act(events, elapsed)
	acted := time.Now()
	l.layOut()
	l.settle()
	l.Doc.Record(elapsed)
	l.savePreferencesAtRest(elapsed)
	laidOut := time.Now()
	if l.Stage.Draw(l.features.preview) {
		l.time(acted.Sub(began), laidOut.Sub(acted))
		l.features.call(func(f *feature.Feature) func() { return f.Drawn })
	}
	l.lists = l.kit.End()
}

func (l *Loop) act(events []input.Event, elapsed time.Duration) {
	l.Stage.Restless = false
	l.Jobs.Finish()
	l.features.call(func(f *feature.Feature) func() { return f.Poll })
	l.Stage.Handle(events, elapsed, l.features.event)
	if l.Stage.Tool().Tick(elapsed) {
		l.Stage.Restless = true
	}
	for _, f := range l.features.all {
		if f.Tick != nil {
			f.Tick(elapsed)
		}
	}
}

func (l *Loop) layOut() {
	l.Actions.MenuBar()
	camera := [2]string{"Right drag", [...]string{"Orbit", "Look", "Look"}[l.Stage.Rig.Mode]}
	shell.StatusBar(l.Jobs, append(l.Stage.Tool().Hints(), camera, [2]string{l.Actions.Key("help.keys"), "All keys"}), l.features.status())
	l.Actions.ToolBar(func() { l.features.call(func(f *feature.Feature) func() { return f.ToolBar }) })
	l.Actions.Rail(l.Panels.Sculpting())
	held := l.features.any(func(f *feature.Feature) func() bool { return f.HoldsPanels })
	l.Stage.FitInto(l.Panels.Dock(held))
	l.Panels.Show(held)
	l.Stage.DrawFrame()
	l.Stage.Tool().Overlay()
	l.features.call(func(f *feature.Feature) func() { return f.Overlay })
	l.Dialogs.Show()
}

// settle makes one step of what a control or a tool proposed, once the user has let go of it.
func (l *Loop) settle() {
	switch {
	case imgui.IsAnyItemActive() || l.Stage.Pointer.Using:
	case l.features.HoldsProposal():
		l.Doc.SettleSettings()
	default:
		l.Doc.Settle()
	}
}

// time adds the editor's stages to the budget of the frame just drawn, if it was a moving one.
func (l *Loop) time(tools, layout time.Duration) {
	times := l.Stage.Picture.Renderer.CPUTimes()
	if times.Frames() != l.timed && times.Frames() > 0 {
		times.Add("tools", tools)
		times.Add("interface", layout)
	}
	l.timed = times.Frames()
}

// Present draws the interface of the last Update: see [stage.Picture.Present].
func (l *Loop) Present(target func(*gpu.Commands) (*gpu.Target, error)) error {
	return l.Stage.Picture.Present(l.lists, target)
}

// NextFrame says how soon Update is due if no event comes and the host is not
// woken. When due is false the editor is at rest.
func (l *Loop) NextFrame() (after time.Duration, due bool) {
	const (
		progressStep = 100 * time.Millisecond
		// journalWait is long enough for the status bar to know whether a change reached the journal.
		journalWait = 1500 * time.Millisecond
	)
	retry, urgent, retrying := l.Stage.Picture.Retry()
	if urgent {
		return retry, true
	}
	if len(l.ahead.events) > 0 || l.Stage.Picture.Status.Busy || l.Stage.Restless || l.Stage.Pointer.Flying() || l.features.any(func(f *feature.Feature) func() bool { return f.Due }) {
		return 0, true
	}
	after, due = l.kit.NextFrame()
	if (len(l.Jobs.All()) > 0 || l.Doc.SinceChange() < journalWait) && (!due || after > progressStep) {
		return progressStep, true
	}
	if retrying && !due {
		return max(retry, progressStep), true
	}
	return after, due
}

// Working reports whether a file, a thumbnail, a font or chunks for the view are on their way.
func (l *Loop) Working() bool {
	return len(l.Jobs.All()) > 0 || len(l.ahead.events) > 0 || l.Stage.Picture.Loading() || l.kit.SeekingFonts() || l.features.any(func(f *feature.Feature) func() bool { return f.Working })
}

// Refined reports whether the viewport is at its full size, with so many samples or all it will take.
func (l *Loop) Refined(samples int) bool {
	s := l.Stage.Picture.Status
	return !s.Busy || s.Full && s.Samples >= samples
}
