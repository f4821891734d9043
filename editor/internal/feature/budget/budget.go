// Package budget is the Budget panel: time, memory, lights and export size, against the project's limits.
package budget

import (
	"context"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/render/budget"
	"karst/render/gpu"
	"karst/vox"
	"karst/world"
)

const panelTitle = shell.BudgetPanel

type meter struct {
	feature.Env
	figures
	voxOptions func() vox.ExportOptions

	ownTimes    bool                // the GPU's lines are this device's, and not projected
	calibration *render.Calibration // nil until the panel is first shown
	speed       float64             // what it found; zero until then
	speedErr    error
}

// New returns the feature. voxOptions gives the export dialog's choices, which the export is measured with.
func New(env feature.Env, voxOptions func() vox.ExportOptions) feature.Feature {
	return (&meter{Env: env, voxOptions: voxOptions}).feature()
}

func (e *meter) feature() feature.Feature {
	return feature.Feature{
		Actions: []shell.Action{{ID: "view.budget", Title: "Budget", Help: "Time, memory, lights and export size, against the project's limits.",
			Run: func() { e.Panels.Reveal(panelTitle) }}},
		Panels: []shell.Panel{{Title: panelTitle, Place: shell.RightTop, Rank: 4, Special: true, Icon: icons.ImageTimer,
			Help: "What the frame costs in time and memory, against the limits of a target machine.", Body: e.panel}},
		Reset: e.reset, Poll: func() {
			e.dropOutdated()
			e.calibrate()
		},
		DeviceMoved: func(*gpu.Device) { e.calibration, e.speed, e.speedErr = nil, 0, nil },
	}
}

func (e *meter) reset() {
	e.export.job.Stop()
	e.figures = figures{}
}

// figures is what the panel shows. None is worked out while it is out of sight.
type figures struct {
	usage    budget.Usage
	lines    []budget.Line
	rows     []row // one for each line
	judged   budget.Budget
	judgedAt time.Time
	chosen   string // the key of the line whose limit is shown
	export   exportMeasure
}

// refresh is how often the figures change while frames come: any faster and they cannot be read.
const refresh = 200 * time.Millisecond

// dropOutdated stops a measuring that would take cores from an edit, for an answer that is out of date.
func (e *meter) dropOutdated() {
	if x := &e.export; x.job != nil && !sameVoxels(x.of, e.Doc.ShownWorld()) {
		x.job.Stop()
		x.job, x.of = nil, nil
	}
}

// calibrate times the device a little in each frame, until its speed is known.
func (e *meter) calibrate() {
	if e.calibration != nil && e.speed == 0 && e.speedErr == nil {
		e.speed, e.speedErr = e.calibration.Step()
		e.Stage.Restless = true
	}
}

// projecting reports whether the GPU's lines are for the preset's card.
func (e *meter) projecting() bool { return !e.ownTimes && e.speedErr == nil }

// judge brings the lines up to date. A frame that may be the last before a rest always does, so the panel asks for none of its own.
func (e *meter) judge() {
	s, b := &e.figures, e.Doc.Shown().Budget
	if e.Stage.Picture.Status.Busy && e.Stage.Picture.Status.Samples < e.Stage.Picture.Status.Goal && time.Since(s.judgedAt) < refresh && b.Equal(s.judged) {
		return
	}
	s.usage = e.Stage.Picture.Renderer.Usage()
	s.usage.UndoBytes, s.usage.Export = e.Doc.History.Bytes(), s.export.size
	if e.projecting() {
		s.usage.GPU, s.usage.Speed = nil, e.speed
	}
	s.lines, s.judged, s.judgedAt = b.Judge(s.usage, e.Stage.Look()), b, time.Now()
	s.rows = s.rows[:0]
	for i := range s.lines {
		s.rows = append(s.rows, newRow(&s.lines[i]))
	}
}

// exportMeasure is the size of the export that the export dialog's choices would write.
type exportMeasure struct {
	of      *world.World // that size, err or job is for
	choices exportChoices
	job     *shell.Job
	size    *budget.ExportSize // the last found, which stands until there is another
	err     error
}

// exportChoices is what the size of an export depends on, beside the world.
type exportChoices struct {
	region     world.Box
	layers     []world.LayerID
	dropHidden bool
}

// sameVoxels reports whether two worlds differ at most in what no export holds.
func sameVoxels(a, b *world.World) bool {
	return a == b || a != nil && a.Home == b.Home && len(a.Layers) == len(b.Layers) && len(a.Materials) == len(b.Materials) &&
		unsafe.SliceData(a.Layers) == unsafe.SliceData(b.Layers) && unsafe.SliceData(a.Materials) == unsafe.SliceData(b.Materials)
}

// exportRest is how long the world must be left alone before it is measured again.
// It is within the time for which frames follow a change anyway.
const exportRest = time.Second

// measureExport starts measuring, if the last figures are out of date. It reports whether they are.
func (e *meter) measureExport() (outdated bool) {
	x, w, o := &e.export, e.Doc.World(), e.voxOptions()
	now := exportChoices{o.Region, o.Layers, o.DropHidden}
	if o.Within != nil {
		now.region = o.Within.Bounds()
	}
	if sameVoxels(x.of, w) && now.region == x.choices.region && now.dropHidden == x.choices.dropHidden && slices.Equal(now.layers, x.choices.layers) {
		return x.job != nil
	}
	if e.Doc.Proposing() || e.Dialogs.Blocked() || e.Doc.SinceChange() < exportRest {
		return true
	}
	x.job.Stop()
	var j *shell.Job
	view := e.Doc.View()
	j = e.Jobs.Start("Measuring an export", func(ctx context.Context, report func(float64)) func() {
		o.Progress, o.Split = report, true // so that one too big for a file is measured, and not refused
		o.KeepPositions = true             // a level that is too wide still has a size
		plan, err := vox.Plan(ctx, view, o)
		return func() {
			if x.job != j {
				return
			}
			x.job, x.size, x.err, e.judgedAt = nil, nil, err, time.Time{}
			if err == nil {
				x.size = &budget.ExportSize{Voxels: plan.Voxels, Tiles: plan.Tiles, Slots: plan.Slots, DropsHidden: o.DropHidden}
			}
		}
	})
	x.of, x.choices, x.job, x.err = w, now, j, nil
	return true
}
