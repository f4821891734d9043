package editor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/vox"
	"karst/vox/mesh"
	"karst/world"
)

// exportScope is which voxels an export takes.
type exportScope = int

const (
	exportWorld exportScope = iota
	exportEdits             // of an endless world
	exportRegion
	exportSelection
)

// exportState is the export dialog's choices, which are kept so that one key can repeat them.
type exportState struct {
	path              string
	format            exportFormat
	scope             exportScope
	scopeChosen       bool        // by the user
	selected          world.Shape // as it was, so that repeating an export takes the same voxels
	region            world.Box
	edits             world.Box              // about all edits, when the dialog was opened or the export repeated
	overrides         map[world.LayerID]bool // layers whose choice is not their visibility
	dropHidden, split bool
	mesh              mesh.ExportOptions // those that only a mesh has
	repeatable        bool

	planning *job
	plan     *plannedExport
	err      error
	replaces bool // a file that is there
}

func (x *exportState) includes(l world.Layer) bool {
	if on, chosen := x.overrides[l.ID]; chosen {
		return on
	}
	return !l.Hidden
}

func (e *Editor) exportOptions() vox.ExportOptions {
	x := &e.export
	o := vox.ExportOptions{DropHidden: x.dropHidden, Split: x.split, Cameras: e.doc.state.Cameras, Layers: []world.LayerID{}}
	switch x.scope {
	case exportEdits:
		o.Region = x.edits
	case exportRegion:
		o.Region = x.region
	case exportSelection:
		o.Within = x.selected
	}
	for _, l := range e.doc.world().Layers {
		if x.includes(l) {
			o.Layers = append(o.Layers, l.ID)
		}
	}
	return o
}

// boxOfEdits returns the edits of an endless world, with enough rock about them to close a cave. It is empty for any other world.
func boxOfEdits(w *world.World) world.Box {
	const wall = 4 // voxels
	if w.Endless() {
		if edited := w.Edited(); !edited.Empty() {
			return edited.Grow(wall)
		}
	}
	return world.Box{}
}

func (e *Editor) askExport() {
	x, w := &e.export, e.doc.world()
	if x.edits = boxOfEdits(w); x.edits.Empty() && x.scope == exportEdits {
		x.scope = exportWorld
	}
	if !x.scopeChosen && !x.edits.Empty() && w.Home.Covers(x.edits) != world.All {
		x.scope, x.region = exportEdits, x.edits
	}
	if x.path == "" {
		// The .vox that was opened is not replaced unless the user asks.
		if x.path = e.doc.beside(".vox"); sameFile(x.path, e.doc.session.Source()) {
			x.path = e.doc.beside("-edited.vox")
		}
		x.path = x.target()
		x.region, x.overrides = cmp.Or(x.region, w.Region()), map[world.LayerID]bool{}
	}
	if !e.selection.Empty() {
		x.scope, x.region, x.selected = exportSelection, e.selection.Bounds(), e.selectedShape()
	} else if x.scope == exportSelection {
		x.scope = exportRegion
	}
	e.replan()
	e.ask(&dialog{
		title: "Export", width: 520, body: e.exportDialog,
		blocked: func() bool { return x.plan == nil || strings.TrimSpace(x.path) == "" },
		answers: []answer{dismiss("Cancel", func() { x.planning.stop() }), primary("Export", func() { e.writeExport(x.plan) })},
	})
}

// replan works out, in the background, what the present choices would write.
func (e *Editor) replan() {
	x, makePlan := &e.export, e.planner()
	x.planning.stop()
	x.plan, x.err = nil, nil
	var j *job
	j = e.startJob("Measuring the export", func(ctx context.Context, report func(float64)) func() {
		plan, err := makePlan(ctx, report)
		return func() {
			if x.planning == j {
				x.planning, x.plan, x.err = nil, plan, err
				x.checkTarget()
			}
		}
	})
	x.planning = j
}

// formatNamed returns the format that a file's extension stands for, or -1.
func formatNamed(path string) exportFormat {
	for i, f := range exportFormats {
		if strings.EqualFold(filepath.Ext(strings.TrimSpace(path)), f.extension) {
			return i
		}
	}
	return -1
}

// target returns the path with the chosen format's extension.
func (x *exportState) target() string {
	path := strings.TrimSpace(x.path)
	if named := formatNamed(path); named == x.format {
		return path
	} else if named >= 0 {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path + exportFormats[x.format].extension
}

// retarget follows a new path, whose extension may choose another format.
func (e *Editor) retarget() {
	x := &e.export
	if named := formatNamed(x.path); named >= 0 && named != x.format {
		x.format = named
		e.replan()
	}
	x.checkTarget()
}

func (x *exportState) checkTarget() {
	x.replaces = x.plan != nil && slices.ContainsFunc(x.plan.paths(x.target()), func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
}

func (e *Editor) exportDialog() {
	x := &e.export
	var formats []kit.Segment
	for _, f := range exportFormats {
		formats = append(formats, explained(f.label, "", f.help))
	}
	if kit.SegmentedRow("Format", &x.format, formats...) {
		x.path = x.target()
		e.replan()
	}
	kit.Row("File")
	imgui.SetNextItemWidth(imgui.ContentRegionAvail().X - kit.Px(34))
	if kit.TextField("path", &x.path, "Where to write it") {
		e.retarget()
	}
	imgui.SameLine()
	if kit.IconButton(icons.FileFolderOpen, false, kit.Tip{Title: "Choose the file"}) {
		f := exportFormats[x.format]
		e.askFile(FileQuestion{SaveFile, "Export", x.target(), f.kind, []string{f.extension[1:]}}, func(path string) {
			x.path = path
			e.retarget()
		})
	}
	changed := e.exportScopeRow()
	if x.scope == exportRegion {
		changed = boxRows(&x.region) || changed
	}
	changed = e.exportLayers() || changed
	if x.format == exportVox {
		kit.Row("Options")
		imgui.BeginGroup()
		changed = kit.Checkbox("Drop voxels nobody can see", &x.dropHidden) || changed
		changed = kit.Checkbox("Split if too big for MagicaVoxel", &x.split) || changed
		imgui.EndGroup()
	} else {
		changed = meshRows(&x.mesh, e.doc.world()) || changed
	}
	if changed {
		e.replan()
	}
	imgui.Separator()
	x.summary()
}

func (e *Editor) exportScopeRow() (changed bool) {
	x := &e.export
	var scopes []exportScope
	var segments []kit.Segment
	offer := func(when bool, scope exportScope, label, help string) {
		if when {
			scopes, segments = append(scopes, scope), append(segments, kit.Segment{Label: label, Tip: kit.Tip{Title: label, Help: help}})
		}
	}
	endless := e.doc.world().Endless()
	offer(!endless, exportWorld, "World", "Every voxel.")
	offer(endless, exportWorld, "Home", "The world is endless, so this is the region about its start.")
	offer(!x.edits.Empty(), exportEdits, "Edits", "The box around all that you have dug, built or painted.")
	offer(true, exportRegion, "Region", "A box that you type.")
	offer(!e.selection.Empty(), exportSelection, "Selection", "What is selected.")
	chosen := slices.Index(scopes, x.scope)
	if changed = kit.SegmentedRow("Voxels of", &chosen, segments...); changed {
		x.scope, x.scopeChosen = scopes[chosen], true
	}
	return changed
}

func (e *Editor) exportLayers() (changed bool) {
	const mostRows = 5
	x, layers := &e.export, e.doc.world().Layers
	if len(layers) < 2 {
		return false
	}
	kit.Row("Layers")
	if imgui.BeginChildStrV("layers", imgui.Vec2{Y: float32(min(len(layers), mostRows)) * imgui.FrameHeightWithSpacing()}, 0, 0) {
		for _, l := range slices.Backward(layers) {
			imgui.PushIDInt(int32(l.ID))
			if on := x.includes(l); kit.Checkbox(l.Name, &on) {
				x.overrides[l.ID], changed = on, true
			}
			imgui.PopID()
		}
	}
	imgui.EndChild()
	return changed
}

// summary shows what would be written and lost.
func (x *exportState) summary() {
	switch p := x.plan; {
	case x.planning != nil:
		kit.Row("Measuring")
		kit.Progress(x.planning.done(), kit.Fill)
	case p == nil:
		kit.Wrapped(sentence(x.err.Error()), kit.Regular, kit.ColorDanger)
	default:
		p.rows()
		kit.Row("Loses")
		imgui.BeginGroup()
		imgui.AlignTextToFramePadding()
		if len(p.losses()) == 0 {
			kit.Styled("Nothing", kit.Regular, kit.ColorSuccess)
		}
		for _, loss := range p.losses() {
			kit.Wrapped(loss, kit.Regular, kit.ColorAccent)
		}
		imgui.EndGroup()
		if x.replaces {
			kit.Wrapped("This replaces a file that is there.", kit.Regular, kit.ColorDanger)
		}
	}
}

// writeExport writes a plan or, given none, makes one from the last choices first.
func (e *Editor) writeExport(plan *plannedExport) {
	path, makePlan := e.export.target(), e.planner()
	e.export.repeatable = true
	unseen := plan == nil
	e.startJob("Exporting "+filepath.Base(path), func(ctx context.Context, report func(float64)) func() {
		var done string
		var err error
		if plan == nil {
			plan, err = makePlan(ctx, report)
		}
		if err == nil {
			done, err = plan.write(ctx, path, report)
		}
		return func() {
			switch {
			case err != nil && ctx.Err() != nil:
				e.kit.Toast(kit.Info, "The export was cancelled, and no file was changed.")
			case err != nil:
				e.tell("The export failed", sentence(err.Error()))
			default:
				e.kit.Toast(kit.Success, fmt.Sprintf("%s %s repeats this.", done, e.tip("file.export-again").Shortcut))
				if unseen && len(plan.losses()) > 0 {
					e.kit.Toast(kit.Warning, strings.Join(plan.losses(), " "))
				}
			}
		}
	}).outlasts = true
}

func exportName(paths []string) string {
	if len(paths) == 1 {
		return filepath.Base(paths[0])
	}
	return counted(len(paths), "file")
}

func (e *Editor) exportAgain() {
	if x := &e.export; x.repeatable {
		x.edits = boxOfEdits(e.doc.world())
		e.writeExport(nil)
	} else {
		e.askExport()
	}
}
