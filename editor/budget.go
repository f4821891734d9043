package editor

import (
	"context"
	"slices"
	"time"
	"unsafe"

	"karst/render/budget"
	"karst/vox"
	"karst/world"
)

// budgetState is the figures behind the Budget panel. None is worked out while the panel is out of sight.
type budgetState struct {
	usage    budget.Usage
	lines    []budget.Line
	rows     []budgetRow // one for each line
	judged   budget.Budget
	judgedAt time.Time
	counted  int    // the CPU's moving frames that have the editor's stages
	chosen   string // the key of the line whose limit is shown
	export   exportMeasure
}

// budgetRefresh is how often the figures change while frames come: any faster and they cannot be read.
const budgetRefresh = 200 * time.Millisecond

// followBudget adds the editor's stages to the frame just drawn, if it was a moving one.
func (e *Editor) followBudget(tools, layout time.Duration) {
	if times := e.scene.renderer.CPUTimes(); times.Frames() != e.budget.counted {
		if e.budget.counted = times.Frames(); e.budget.counted > 0 {
			times.Add("tools", tools)
			times.Add("interface", layout)
		}
	}
	if x := &e.budget.export; x.job != nil && !sameVoxels(x.of, e.doc.shown()) {
		x.job.stop() // it would take cores from the edit, for an answer that is out of date
		x.job, x.of = nil, nil
	}
}

// judgeBudget brings the lines up to date. A frame that may be the last before a rest always does, so the panel asks for none of its own.
func (e *Editor) judgeBudget() {
	s, b := &e.budget, e.doc.state.Budget
	if e.scene.status.Busy && e.scene.status.Samples < e.scene.status.Goal && time.Since(s.judgedAt) < budgetRefresh && b.Equal(s.judged) {
		return
	}
	s.usage = e.scene.renderer.Usage()
	s.usage.UndoBytes, s.usage.Export = e.doc.history.Bytes(), s.export.size
	s.lines, s.judged, s.judgedAt = b.Judge(s.usage, e.doc.state.Look), b, time.Now()
	s.rows = s.rows[:0]
	for i := range s.lines {
		s.rows = append(s.rows, newBudgetRow(&s.lines[i]))
	}
}

// exportMeasure is the size of the export that the export dialog's choices would write.
type exportMeasure struct {
	of      *world.World // that size, err or job is for
	choices exportChoices
	job     *job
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
// It is within the time for which frames follow a change anyway; see journalUnchecked.
const exportRest = time.Second

// measureExport starts measuring, if the last figures are out of date. It reports whether they are.
func (e *Editor) measureExport() (outdated bool) {
	x, w, o := &e.budget.export, e.doc.world(), e.exportOptions().Vox()
	now := exportChoices{o.Region, o.Layers, o.DropHidden}
	if o.Within != nil {
		now.region = o.Within.Bounds()
	}
	if sameVoxels(x.of, w) && now.region == x.choices.region && now.dropHidden == x.choices.dropHidden && slices.Equal(now.layers, x.choices.layers) {
		return x.job != nil
	}
	if e.doc.draft != nil || e.blocked() || time.Since(e.doc.journal.at) < exportRest {
		return true
	}
	x.job.stop()
	var j *job
	view := e.view()
	j = e.startJob("Measuring an export", func(ctx context.Context, report func(float64)) func() {
		o.Progress, o.Split = report, true // so that one too big for a file is measured, and not refused
		plan, err := vox.Plan(ctx, view, o)
		return func() {
			if x.job != j {
				return
			}
			if x.job, x.size, x.err, e.budget.judgedAt = nil, nil, err, (time.Time{}); err == nil {
				x.size = &budget.ExportSize{Voxels: plan.Voxels, Tiles: plan.Tiles, Slots: plan.Slots}
			}
		}
	})
	x.of, x.choices, x.job, x.err = w, now, j, nil
	return true
}

// closeBudget forgets the figures of the document that is being left.
func (e *Editor) closeBudget() {
	e.budget.export.job.stop()
	e.budget = budgetState{}
}
