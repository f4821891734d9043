package editor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"karst/editor/internal/kit"
	"karst/exchange"
	"karst/world"
)

// exportScope is which voxels an export takes.
type exportScope = int

const (
	exportWorld exportScope = iota
	exportHome              // of an endless world
	exportEdits             // likewise
	exportRegion
	exportSelection
)

// exportState is the export dialog's choices, which are kept so that one key can repeat them.
type exportState struct {
	path       string
	format     *exchange.Format
	values     exchange.Values
	scope      exportScope
	selected   world.Shape // as it was, so that repeating an export takes the same voxels
	region     world.Box
	edits      world.Box              // about all that was made, when the dialog was opened or the export repeated
	overrides  map[world.LayerID]bool // layers whose choice is not their visibility
	repeatable bool
	allowed    []exchange.Conflict // the user has agreed to these, so that repeating need not ask again

	planning, checking *job
	plan               *exchange.Plan
	files              exchange.Files
	err                error // of the plan or, if there is one, of its files
}

func (x *exportState) includes(l world.Layer) bool {
	if on, chosen := x.overrides[l.ID]; chosen {
		return on
	}
	return !l.Hidden
}

func (e *Editor) exportOptions() exchange.Options {
	x, w := &e.export, e.doc.world()
	o := exchange.Options{Values: maps.Clone(x.values)}
	switch x.scope {
	case exportHome:
		o.Region = w.Home
	case exportEdits:
		o.Region = x.edits
	case exportRegion:
		o.Region = x.region
	case exportSelection:
		o.Within = x.selected
	}
	if slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return x.includes(l) == l.Hidden }) {
		o.Layers = []world.LayerID{}
		for _, l := range w.Layers {
			if x.includes(l) {
				o.Layers = append(o.Layers, l.ID)
			}
		}
	}
	return o
}

// follow brings the scope up to date with the world.
func (x *exportState) follow(w *world.World) {
	x.edits = world.Box{}
	if w.Endless() {
		x.edits = w.Made()
	}
	if x.scope == exportEdits && x.edits.Empty() || x.scope == exportHome && !w.Endless() {
		x.scope = exportWorld
	}
}

func (e *Editor) askExport() {
	x, w := &e.export, e.doc.world()
	x.follow(w)
	if x.format == nil {
		x.values, x.overrides, x.region = exchange.Values{}, map[world.LayerID]bool{}, w.Whole()
		x.path = e.doc.beside(exchange.Exports()[0].Extension)
		e.chooseFormat(exchange.Exports()[0])
	}
	if !e.selection.Empty() {
		x.scope, x.region, x.selected = exportSelection, e.selection.Bounds(), e.selectedShape()
	} else if x.scope == exportSelection {
		x.scope = exportRegion
	}
	e.replan()
	e.ask(&dialog{
		title: "Export", width: 520, body: e.exportDialog, notice: x.notice, blocked: x.blocked,
		answers: []answer{dismiss("Cancel", func() { x.planning.stop() }), primary("Export", func() { e.writeExport(x.plan, x.target(), e.guard()) })},
	})
}

// chooseFormat never suggests the file that the document came from.
func (e *Editor) chooseFormat(f *exchange.Format) {
	x := &e.export
	x.format = f
	x.path = x.target()
	if sameFile(x.path, e.doc.path()) || sameFile(x.path, e.doc.session.Source()) {
		x.path = strings.TrimSuffix(x.path, filepath.Ext(x.path)) + "-edited" + f.Extension
	}
}

// target returns the path with the chosen format's extension.
func (x *exportState) target() string {
	path := strings.TrimSpace(x.path)
	if named := exchange.Exports().Named(path); named == x.format {
		return path
	} else if named != nil {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path + x.format.Extension
}

// retarget follows a new path, whose extension may choose another format.
func (e *Editor) retarget() {
	x := &e.export
	if named := exchange.Exports().Named(strings.TrimSpace(x.path)); named != nil && named != x.format {
		x.format = named
		e.replan()
	}
	e.checkTarget()
}

// planner returns a function that plans with the present choices, on any goroutine.
func (e *Editor) planner() func(context.Context, func(float64)) (*exchange.Plan, error) {
	format, d, o := e.export.format, e.exported(), e.exportOptions()
	return func(ctx context.Context, report func(float64)) (*exchange.Plan, error) {
		o.Progress = report
		return format.Plan(ctx, d, o)
	}
}

// replan works out, in the background, what the present choices would write.
func (e *Editor) replan() {
	x, makePlan := &e.export, e.planner()
	x.planning.stop()
	x.checking.stop()
	x.plan, x.checking, x.files, x.err = nil, nil, exchange.Files{}, nil
	var j *job
	j = e.startJob("Measuring the export", func(ctx context.Context, report func(float64)) func() {
		plan, err := makePlan(ctx, report)
		return func() {
			if x.planning == j {
				x.planning, x.plan, x.err = nil, plan, err
				e.checkTarget()
			}
		}
	})
	x.planning = j
}

var errOpenProject = errors.New("that is the project which is open here; choose another name")

// checkTarget finds which files the plan would touch.
func (e *Editor) checkTarget() {
	x := &e.export
	if x.plan == nil {
		return
	}
	plan, target, guard, own := x.plan, x.target(), e.guard(), e.doc.session.Path()
	x.checking.stop()
	x.checking = e.attempt("Checking the export's files", dragPatience, func(ctx context.Context, _ func(float64)) func() {
		files, err := plan.Files(ctx, target, guard)
		if sameFile(target, own) {
			err = errOpenProject
		}
		return func() {
			if ctx.Err() == nil {
				x.checking, x.files, x.err = nil, files, err
			}
		}
	})
}

// blocked leaves Export enabled for a refusal that the user may overrule.
func (x *exportState) blocked() bool {
	return x.plan == nil || x.checking != nil || strings.TrimSpace(x.path) == "" || x.err != nil && conflictsOf(x.err) == nil
}

// allows reports whether err is only about files that the user has agreed to replace before. A project may have new work in it.
func (x *exportState) allows(err error) bool {
	conflicts := conflictsOf(err)
	return conflicts != nil && !slices.ContainsFunc(conflicts, func(c exchange.Conflict) bool {
		return c.Reason != exchange.IsRead || !slices.Contains(x.allowed, c)
	})
}

// writeExport writes a plan or, given none, makes one from the last choices first.
func (e *Editor) writeExport(plan *exchange.Plan, path string, guard exchange.Guard) {
	x, doc, makePlan, unseen := &e.export, e.doc, e.planner(), plan == nil
	x.repeatable = true
	e.startJob("Exporting "+filepath.Base(path), func(ctx context.Context, report func(float64)) func() {
		var files exchange.Files
		var err error
		if plan == nil {
			plan, err = makePlan(ctx, report)
		}
		if err == nil {
			files, err = plan.Write(ctx, path, guard, report)
		}
		again := func() {
			x.allowed, guard.Force = conflictsOf(err), true
			e.writeExport(plan, path, guard)
		}
		return func() {
			switch {
			case err != nil && ctx.Err() != nil:
				e.kit.Toast(kit.Info, "The export was cancelled, and no file was changed.")
			case e.doc == doc && x.allows(err):
				again()
			case e.doc == doc && e.asksToReplace(err, again):
			case err != nil:
				e.tell("The export failed", refusal(err))
			default:
				e.kit.Toast(kit.Success, fmt.Sprintf("Exported %s to %s. %s repeats this.",
					counted(plan.Contents[0].N, plan.Contents[0].Noun), fileNames(files.Writes), e.tip("file.export-again").Shortcut))
				if unseen && len(plan.Losses) > 0 {
					e.kit.Toast(kit.Warning, strings.Join(plan.Losses, " "))
				}
			}
		}
	}).outlasts = true
}

func fileNames(paths []string) string {
	if len(paths) == 1 {
		return filepath.Base(paths[0])
	}
	return counted(len(paths), "file")
}

func (e *Editor) exportAgain() {
	if x := &e.export; x.repeatable {
		x.follow(e.doc.world())
		e.writeExport(nil, x.target(), e.guard())
	} else {
		e.askExport()
	}
}
