// Package export is the dialog that writes any format of package exchange, and the key that repeats it.
package export

import (
	"context"
	"errors"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/guard"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/exchange"
	"karst/render/offline"
	"karst/scene"
	"karst/scene/property"
	"karst/vox"
	"karst/vox/mesh"
	"karst/world"
)

// Export is the feature.
type Export struct {
	feature.Env
	*choices
}

// New returns it.
func New(env feature.Env) *Export { return &Export{env, new(choices)} }

// Feature returns its commands.
func (e *Export) Feature() feature.Feature {
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "file.export", Title: "Export…", Keys: shell.Keys("Ctrl+E"), Icon: icons.FileFileDownload,
				Help: "Write the world, a region or the selection for MagicaVoxel, Minecraft or Teardown, or as a glTF or OBJ mesh for Blender, Godot, Unity or Unreal.", Run: e.ask},
			{ID: "file.export-again", Title: "Export again", Keys: shell.Keys("F5", "Ctrl+Shift+E"), Run: e.again},
		},
		Reset: func() { e.choices = new(choices) },
	}
}

// VoxOptions returns the dialog's choices as they apply to a .vox.
func (e *Export) VoxOptions() vox.ExportOptions { return e.options().Vox() }

// A scope is which voxels an export takes.
type scope int

const (
	wholeWorld scope = iota
	homeRegion       // of an endless world
	allEdits         // likewise
	typedRegion
	selectedVoxels
)

// choices is the dialog's, for one document. They are kept so that one key can repeat them.
type choices struct {
	Path       string           // as typed
	preset     *exchange.Preset // may be nil
	format     *exchange.Format
	values     exchange.Values
	scope      scope
	selected   world.Shape // as it was, so that repeating an export takes the same voxels
	region     world.Box
	edits      world.Box              // about all that was made, when the dialog was opened or the export repeated
	overrides  map[world.LayerID]bool // layers whose choice is not their visibility
	repeatable bool
	more       bool                // the rarer choices show
	allLosses  bool                // a long list of them shows whole
	onSave     bool                // the dialog's box; the document has the export that it led to
	allowed    []exchange.Conflict // the user has agreed to these, so that repeating need not ask again

	blocks blockTable

	planning, checking, afterSave *shell.Job
	Plan                          *exchange.Plan // of the choices, once it is made
	files                         exchange.Files
	err                           error // of the plan or, if there is one, of its files
}

func (x *choices) includes(l world.Layer) bool {
	if on, chosen := x.overrides[l.ID]; chosen {
		return on
	}
	return !l.Hidden
}

func (e *Export) options() exchange.Options {
	x, w := e.choices, e.Doc.World()
	o := exchange.Options{For: x.preset, Values: maps.Clone(x.values)}
	switch x.scope {
	case homeRegion:
		o.Region = w.Home
	case allEdits:
		o.Region = x.edits
	case typedRegion:
		o.Region = x.region
	case selectedVoxels:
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
func (x *choices) follow(w *world.World) {
	x.edits = world.Box{}
	if w.Endless() {
		x.edits = w.Made()
	}
	if x.scope == allEdits && x.edits.Empty() || x.scope == homeRegion && !w.Endless() {
		x.scope = wholeWorld
	}
}

func (e *Export) ask() {
	e.recall()
	x, w := e.choices, e.Doc.World()
	x.follow(w)
	if x.onSave = e.Doc.Current().Export != (scene.Export{}); x.format == nil {
		x.values, x.overrides, x.region = exchange.Values{}, map[world.LayerID]bool{}, w.Whole()
		x.Path = e.Doc.Beside(exchange.Exports()[0].Extension)
		e.chooseFormat(exchange.Exports()[0])
	}
	if !e.Selection.Voxels.Empty() {
		x.scope, x.region, x.selected = selectedVoxels, e.Selection.Voxels.Bounds(), e.Selection.Shape()
	} else if x.scope == selectedVoxels {
		x.scope = typedRegion
	}
	e.replan()
	e.Dialogs.Ask(&shell.Dialog{
		Title: "Export", Width: 660, Body: e.rows, Notice: x.notice, Blocked: x.blocked,
		Answers: []shell.Answer{shell.Dismiss("Cancel", func() { x.planning.Stop() }), shell.Primary("Export", e.confirm)},
	})
}

func (e *Export) confirm() {
	e.remember()
	e.write(e.Plan, e.target(), guard.Of(e.Env))
}

// choosePreset sets every option as the preset has it. With nil they all have their defaults again.
func (e *Export) choosePreset(p *exchange.Preset) {
	x := e.choices
	x.preset, x.values = p, exchange.Options{For: p}.Chosen()
	switch {
	case p != nil:
		e.chooseFormat(p.Format)
	case x.format.IsFolder():
		e.chooseFormat(exchange.Exports()[0])
	}
}

// chooseFormat never suggests the file that the document came from.
func (e *Export) chooseFormat(f *exchange.Format) {
	x := e.choices
	x.format = f
	x.Path = x.target()
	if guard.SameFile(x.Path, e.Doc.Path()) || guard.SameFile(x.Path, e.Doc.Session.Source()) || e.mayBeOriginal(x.Path) {
		x.Path = strings.TrimSuffix(x.Path, filepath.Ext(x.Path)) + "-edited" + f.Extension
	}
}

// mayBeOriginal reports whether a path is a .vox of the project's own name, and the project was made from a .vox.
// A project does not record which file that was, and is usually saved beside it.
func (e *Export) mayBeOriginal(path string) bool {
	return !e.Doc.Current().Foreign.Equal(property.Values{}) && guard.SameFile(path, e.Doc.Beside(".vox"))
}

// target returns the path with the chosen format's extension.
func (x *choices) target() string {
	path := strings.TrimSpace(x.Path)
	if named := exchange.Exports().Named(path); named == x.format {
		return path
	} else if named != nil {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path + x.format.Extension
}

// retarget follows a new path, whose extension may choose another format.
func (e *Export) retarget() {
	x := e.choices
	if named := exchange.Exports().Named(strings.TrimSpace(x.Path)); named != nil && named != x.format {
		x.preset, x.format = nil, named
		e.replan()
	}
	e.checkTarget()
}

// planner returns a function that plans with the present choices, on any goroutine.
func (e *Export) planner() func(context.Context, func(float64)) (*exchange.Plan, error) {
	format, d, o, aside := e.format, guard.Document(e.Env), e.options(), e.Stage.Picture.Aside()
	o.Baker = func(d *scene.Document, samples int) mesh.Baker {
		return offline.Baker{Document: d, Samples: samples, With: aside}
	}
	if format.IsFolder() {
		o.Preview = e.preview()
	}
	return func(ctx context.Context, report func(float64)) (*exchange.Plan, error) {
		o.Progress = report
		return format.Plan(ctx, d, o)
	}
}

// preview gives what the viewport shows now.
func (e *Export) preview() func(context.Context, image.Point) (image.Image, error) {
	shown := e.Stage.Picture.Snapshot()
	return func(_ context.Context, size image.Point) (image.Image, error) {
		if shown == nil {
			return nil, errors.New("the viewport has no picture")
		}
		return stage.Fitted(shown, size), nil
	}
}

// replan works out, in the background, what the present choices would write.
func (e *Export) replan() {
	x, makePlan := e.choices, e.planner()
	x.planning.Stop()
	x.checking.Stop()
	x.Plan, x.checking, x.files, x.err = nil, nil, exchange.Files{}, nil
	var j *shell.Job
	j = e.Jobs.Start("Measuring the export", func(ctx context.Context, report func(float64)) func() {
		plan, err := makePlan(ctx, report)
		return func() {
			if x.planning == j && e.choices == x {
				x.planning, x.Plan, x.err = nil, plan, err
				x.more = x.more || err != nil // the way out of a refusal may be there
				e.checkTarget()
			}
		}
	})
	x.planning = j
}

var errOpenProject = errors.New("that is the project which is open here; choose another name")

// checkTarget finds which files the plan would touch.
func (e *Export) checkTarget() {
	x := e.choices
	if x.Plan == nil {
		return
	}
	plan, target, g, own := x.Plan, x.target(), guard.Of(e.Env), e.Doc.Session.Path()
	x.checking.Stop()
	x.checking = e.Jobs.Attempt("Checking the export's files", shell.DragPatience, func(ctx context.Context, _ func(float64)) func() {
		files, err := plan.Files(ctx, target, g)
		if guard.SameFile(target, own) {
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
func (x *choices) blocked() bool {
	return x.Plan == nil || x.checking != nil || strings.TrimSpace(x.Path) == "" || x.err != nil && guard.Conflicts(x.err) == nil
}

// allows reports whether err is only about files that the user has agreed to replace before. A project may have new work in it.
func (x *choices) allows(err error) bool {
	conflicts := guard.Conflicts(err)
	return conflicts != nil && !slices.ContainsFunc(conflicts, func(c exchange.Conflict) bool {
		return c.Reason != exchange.IsRead || !slices.Contains(x.allowed, c)
	})
}

// write writes a plan or, given none, makes one from the last choices first.
func (e *Export) write(plan *exchange.Plan, path string, g exchange.Guard) {
	x, makePlan, unseen := e.choices, e.planner(), plan == nil
	x.repeatable = true
	e.Jobs.Start("Exporting "+filepath.Base(path), func(ctx context.Context, report func(float64)) func() {
		var files exchange.Files
		var err error
		if plan == nil {
			plan, err = makePlan(ctx, report)
		}
		if err == nil {
			files, err = plan.Write(ctx, path, g, report)
		}
		again := func() {
			x.allowed, g.Force = guard.Conflicts(err), true
			e.write(plan, path, g)
		}
		return func() {
			switch {
			case err != nil && ctx.Err() != nil:
				e.Notices.Toast(kit.Info, "The export was cancelled, and no file was changed.")
			case e.choices == x && x.allows(err):
				again()
			case e.choices == x && guard.AsksToReplace(e.Env, err, again):
			case err != nil:
				e.Dialogs.Tell("The export failed", guard.Refusal(err))
			default:
				e.Notices.Toast(kit.Success, fmt.Sprintf("Exported %s to %s. %s repeats this.",
					words.Counted(plan.Contents[0].N, plan.Contents[0].Noun), fileNames(files.Writes), e.Actions.Key("file.export-again")))
				if unseen && len(plan.Losses) > 0 {
					e.Notices.Toast(kit.Warning, strings.Join(plan.Losses, " "))
				}
			}
		}
	}).Outlasts = true
}

func fileNames(paths []string) string {
	if len(paths) == 1 {
		return filepath.Base(paths[0])
	}
	return words.Counted(len(paths), "file")
}

func (e *Export) again() {
	e.recall()
	if x := e.choices; x.repeatable {
		x.follow(e.Doc.World())
		e.write(nil, x.target(), guard.Of(e.Env))
	} else {
		e.ask()
	}
}
