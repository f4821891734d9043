// Package caves shows the cave network in the viewport, saves its survey sheet, and turns its passages into tunnels.
package caves

import (
	"context"
	"path/filepath"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/guard"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/tools/caves"
	"karst/tools/caves/sheet"
	"karst/world"
)

type surveyor struct {
	feature.Env
	objects *inspect.Objects
	state
}

type state struct {
	shown bool
	tool  *passageTool
	job   *shell.Job
	asked scene.Document // that the last survey was begun on
	about world.Box      // and where it looked for caves besides the home region
	last  charted
}

// charted is a survey, with what the viewport and the tool need of it.
type charted struct {
	*caves.Survey // nil if there is none
	branches      []caves.Branch
	figures       caves.Measures
	err           error
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	e := &surveyor{Env: env, objects: objects}
	return feature.Feature{
		Actions: e.actions(), Overlay: e.overlay,
		Reset: func() {
			e.job.Stop()
			e.state = state{tool: &passageTool{e: e}}
		},
	}
}

func (e *surveyor) actions() []shell.Action {
	possible := func() bool { return caves.Possible(e.Doc.Current()) }
	return []shell.Action{
		{ID: "caves.show", Title: "Cave network", Icon: icons.SocialShare, Help: "The centre lines of the passages, through the rock. Streams are blue.",
			Enabled: func() bool { return e.shown || possible() }, Checked: func() bool { return e.shown }, Run: func() { e.Notices.Toggle("Cave network", &e.shown) }},
		{ID: "caves.sheet", Title: "Save a survey sheet…", Icon: icons.MapsMap, Help: "A plan and a profile of the caves, as SVG or PNG.", Run: e.askForSheet},
		e.Stage.ToolAction(shell.Action{ID: "caves.tunnels", Title: "Passages to tunnels", Icon: icons.ActionTimeline, Enabled: possible,
			Help: "Click a generated passage, and it becomes tunnels that you can move and resize."}, func() stage.Tool { return e.tool }),
		{ID: "caves.selection", Title: "Selected passages to tunnels", Icon: icons.ActionTimeline,
			Help:    "The generated passages in the selection's box become tunnels that you can move and resize.",
			Enabled: func() bool { return possible() && !e.Selection.Voxels.Empty() }, Run: func() {
				box := e.Selection.Voxels.Bounds()
				e.convert(box, box.Contains)
			}},
	}
}

// refresh surveys the document in the background, if it has changed or the view has gone elsewhere. The old lines stay meanwhile.
func (e *surveyor) refresh() {
	d, opened, store := e.Doc.Current(), e.Doc.Opened, e.Doc.Store
	const step = 9 // the view's surroundings move by 512 voxels at a time
	about := world.Cube(world.PosAt(e.Stage.Rig.Camera().Target).Offset(1<<step/2).Shr(step).Shl(step), 0).Grow(1 << step)
	if e.job != nil || d.World == e.asked.World && d.Objects == e.asked.Objects && about == e.about {
		return
	}
	e.asked, e.about = *d, about
	e.job = e.Jobs.Start("Surveying the caves", func(ctx context.Context, report func(float64)) func() {
		var c charted
		if c.Survey, c.err = caves.Of(ctx, d, store, report, about); c.err == nil {
			c.branches, c.figures = c.Branches(), c.Measure()
		}
		return func() {
			if e.Doc.Opened != opened {
				return
			}
			if e.job = nil; ctx.Err() == nil {
				e.last = c
			}
		}
	})
}

// convert turns the passages at some places into tunnels, in one step. It surveys the document as it is now, from a region.
func (e *surveyor) convert(from world.Box, chosen func(world.Pos) bool) {
	const label = "Passages to tunnels"
	d, store := e.Doc.Shown(), e.Doc.Store
	var made []scene.ID
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (next *scene.Document, _ error) {
		s, err := caves.Of(ctx, d, store, nil, from)
		if err == nil {
			next, made, err = s.ToTunnels(ctx, d, store, s.Where(chosen), report)
		}
		return next, err
	}, func(next *scene.Document) {
		e.Doc.Commit(label, next)
		e.objects.Choose(made...)
		e.Notices.Toast(kit.Success, "Made "+words.Counted(len(made), "tunnel")+". "+e.Actions.Key("tool.tunnel")+" edits their points.")
	})
}

func (e *surveyor) askForSheet() {
	if d := e.Doc.Current(); !caves.Possible(d) {
		_, err := caves.Of(context.Background(), d, e.Doc.Store, nil) // which has nothing to do but say why
		e.Notices.Failed(err)
		return
	}
	q := shell.FileQuestion{Purpose: shell.SaveFile, Title: "Save a survey sheet", Suggestion: e.Doc.Beside("-survey.svg"), Kind: "Survey sheets", Extensions: sheet.Extensions}
	e.Dialogs.AskFile(q, func(path string) {
		if filepath.Ext(path) == "" {
			path += ".svg"
		}
		if !e.Notices.Failed(sheet.CheckPath(path)) {
			guard.Write(e.Env, path, func() { e.saveSheet(path) })
		}
	})
}

func (e *surveyor) saveSheet(path string) {
	d, store, title := e.Doc.Current(), e.Doc.Store, e.Doc.Name()
	e.Jobs.Start("Drawing the survey sheet", func(ctx context.Context, report func(float64)) func() {
		s, err := caves.Of(ctx, d, store, nil)
		var drawn *sheet.Sheet
		if err == nil {
			drawn, err = sheet.Draw(ctx, d, store, s, title, report)
		}
		if err == nil {
			err = drawn.Save(ctx, path, sheet.UsualWidth)
		}
		return func() {
			if ctx.Err() == nil && !e.Notices.Failed(err) {
				e.Notices.Toast(kit.Success, "Saved "+filepath.Base(path)+".")
			}
		}
	}).Loss = "The survey sheet is not saved yet."
}
