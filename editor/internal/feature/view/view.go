// Package view is the ways of seeing and measuring: the camera's modes, the X-ray and the cutaway,
// the grid, the ruler, and what the status bar says of the picture. None of it is part of the document.
package view

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/scene/property"
	"karst/viewport"
	"karst/world"
)

type view struct {
	feature.Env
	prefs struct {
		Grid          bool
		GridMetres    float64
		WorkLight     bool
		Edges, Ground bool
	}
	ruler    *rulerTool
	landing  *shell.Job
	visitor  feature.Visitor
	person   bool
	personAt world.Pos
	more     []func()
}

// New returns the feature. more are other features' rows at the foot of the View panel.
func New(env feature.Env, more ...func()) feature.Feature {
	e := &view{Env: env, more: more}
	e.prefs.GridMetres = gridProperty.Default.Number()
	shell.Keep(e.Prefs, "grid", &e.prefs.Grid, nil)
	shell.Keep(e.Prefs, "grid_metres", &e.prefs.GridMetres, func() {
		if gridProperty.Check(property.Number(e.prefs.GridMetres)) != nil {
			e.prefs.GridMetres = gridProperty.Default.Number()
		}
	})
	shell.Keep(e.Prefs, "work_light", &e.prefs.WorkLight, nil)
	e.prefs.Ground = true
	shell.Keep(e.Prefs, "voxel_edges", &e.prefs.Edges, nil)
	shell.Keep(e.Prefs, "ground_grid", &e.prefs.Ground, nil)
	e.keepGuide()
	return feature.Feature{
		Actions: slices.Concat(e.actions(), e.debugViewActions()),
		Panels: []shell.Panel{{Title: shell.ViewPanel, Place: shell.LeftTop, Rank: 3, Special: true, Icon: icons.ActionVisibility,
			Help: "The settings of the cutaway, the grid and the other aids.", Body: e.panel}},
		Reset:   e.reset,
		ToolBar: e.viewSwitches, Status: e.status, Overlay: e.overlays, Preview: e.showAids,
	}
}

// reset puts every aid away. Only the document that Karst starts with has those that the preferences ask for.
func (e *view) reset() {
	e.visitor.Stop()
	e.ruler, e.person = &rulerTool{e: e}, false
	if e.Doc.Opened > 1 {
		e.prefs.Grid, e.prefs.WorkLight, e.prefs.Edges, e.prefs.Ground = false, false, false, true
	}
}

func (e *view) sideAction(id, title string, direction mgl64.Vec3, shortcuts ...string) shell.Action {
	return shell.Action{ID: id, Title: title, Keys: shortcuts, Run: func() { e.Stage.LookAlong(title, direction) }}
}

func (e *view) actions() []shell.Action {
	cutting := func() bool { return e.Stage.Cutaway.Kind != stage.NoCut }
	return slices.Concat([]shell.Action{
		{ID: "view.frame", Title: "Frame", Keys: shell.Keys("F"), Icon: icons.ImageCenterFocusStrong,
			Help: "Show what is chosen or selected, or else the whole world.", Run: e.frame},
		{ID: "view.camera-mode", Title: "Next camera mode", Keys: shell.Keys("Tab"),
			Run: func() { e.Stage.SetMode((e.Stage.Rig.Mode + 1) % (viewport.Walk + 1)) }},

		{ID: "view.parallel", Title: "Orthographic", Keys: shell.Keys("O"), Help: "No perspective: sizes compare anywhere in the picture.",
			Checked: func() bool { return e.Stage.Rig.Parallel }, Run: e.toggleParallel},
		e.sideAction("view.top", "From above", mgl64.Vec3{0, 0, -1}, "F2"),
		e.sideAction("view.front", "From the front", mgl64.Vec3{0, 1, 0}, "F3"),
		e.sideAction("view.side", "From the side", mgl64.Vec3{-1, 0, 0}, "F4"),
	}, e.projectionActions(), e.globeActions(), e.guideActions(), []shell.Action{
		{ID: "view.draft", Title: "Draft view", Keys: shell.Keys("L"), InStroke: true, Help: "Flat shading, which is several times faster.",
			Checked: func() bool { return e.Stage.View == render.Draft }, Run: e.toggleDraft},
		{ID: "view.xray", Title: "X-ray", Keys: shell.Keys("Z"), Icon: icons.ImageBlurOn, Help: "See the air of the caves as a solid, through the rock.",
			Checked: func() bool { return e.Stage.View == render.XRay }, Run: e.toggleXRay},
		{ID: "view.cutaway", Title: "Cutaway", Keys: shell.Keys("C"), Icon: icons.ImageFlip,
			Help: "Hide what is before a plane, or in a box. Brushes leave it alone.", Checked: cutting,
			Run: func() { e.setCutaway((e.Stage.Cutaway.Kind + 1) % (stage.BoxCut + 1)) }},
		{ID: "view.cut-less", Title: "Cut away less", Keys: shell.Keys("PageUp"), Repeats: true, Enabled: cutting, Run: func() { e.nudgeCutaway(1) }},
		{ID: "view.cut-more", Title: "Cut away more", Keys: shell.Keys("PageDown"), Repeats: true, Enabled: cutting, Run: func() { e.nudgeCutaway(-1) }},
		{ID: "view.debug", Title: "All views", Submenu: e.viewsMenu},

		{ID: "view.work-light", Title: "Work light", Keys: shell.Keys("Shift+H"), Icon: icons.ActionLightbulbOutline, InStroke: true,
			Help:    "Fills in the shadows while you work. It is never part of the look, or of a render.",
			Checked: func() bool { return e.prefs.WorkLight }, Run: func() { e.Notices.Toggle("Work light", &e.prefs.WorkLight) }},
		{ID: "view.grid", Title: "Grid", Keys: shell.Keys("'"), InStroke: true, Help: "Lines on every surface, a metre apart unless changed.",
			Checked: func() bool { return e.prefs.Grid }, Run: func() { e.Notices.Toggle("Grid", &e.prefs.Grid) }},
		{ID: "view.edges", Title: "Voxel edges", Keys: shell.Keys("Shift+'"), InStroke: true, Help: "A line round every voxel that is near enough to tell apart.",
			Checked: func() bool { return e.prefs.Edges }, Run: func() { e.Notices.Toggle("Voxel edges", &e.prefs.Edges) }},
		{ID: "view.ground", Title: "Ground grid", InStroke: true, Help: "Squares under a scene of models, and under an object that is edited in place.",
			Checked: func() bool { return e.prefs.Ground }, Run: func() { e.Notices.Toggle("Ground grid", &e.prefs.Ground) }},
		{ID: "view.person", Title: "Person", Keys: shell.Keys("J"), Help: "Stand a figure 1.8 m tall under the cursor, for scale.",
			Checked: func() bool { return e.person }, Run: e.togglePerson},
		e.Stage.ToolAction(shell.Action{ID: "tool.ruler", Title: "Ruler", Keys: shell.Keys("K"), Icon: icons.ImageStraighten, Help: "Measure in metres."}, func() stage.Tool { return e.ruler }),
	})
}

// frame shows the subject, or else the whole world. An endless one has no outside to see it from, so it goes to its first camera.
func (e *view) frame() {
	d := e.Doc.Current()
	switch bounds, cameras := e.Features.Subject().Bounds, d.Cameras(); {
	case bounds != nil:
		e.Stage.FrameBox(bounds())
	case e.Selection.Editing != 0:
		e.Stage.FrameBox(e.EditedView().World.Region().Grow(2))
	case e.Stage.Globe().Round():
		e.toOrbit()
	case d.World.Endless() && len(cameras) > 0:
		e.goHome(cameras)
	default:
		e.Stage.FrameBox(d.World.Region())
	}
}

// goHome looks from the first camera that is in the open, as a reroll may bury any of them, or else from the air beside the first.
func (e *view) goHome(cameras []world.Camera) {
	for _, c := range cameras {
		if e.Stage.LookFrom(c); !e.Stage.EyeInRock() {
			return
		}
	}
	e.Stage.LookFrom(cameras[0])
	e.visitor.Visit(e.Env, func(context.Context) (viewport.Landmark, *world.World) {
		return viewport.LandmarkOf(world.Cube(world.PosAt(cameras[0].Eye), 1)), nil
	}, "Every camera is inside rock.")
}

var (
	gridProperty = property.Property{Key: "grid_metres", Title: "Squares", Unit: "m", Min: 0.1, Max: 100, Default: property.Number(1), Help: "The width of a square of the grid."}
	fovProperty  = property.Property{Key: "fov", Title: "Field of view", Unit: "degrees", Min: 10, Max: 110, Help: "From the top of the picture to the bottom."}
)

func (e *view) panel() {
	e.cutawayRows()
	for _, id := range []string{"view.xray", "view.parallel", "view.work-light", "view.person", "view.edges", "view.ground", "view.grid"} {
		e.Actions.Check(id)
	}
	if e.prefs.Grid {
		v, _ := inspect.Row(gridProperty, property.Number(e.prefs.GridMetres))
		e.prefs.GridMetres = v.Number()
	}
	c := e.Stage.Rig.Camera()
	if v, changed := inspect.Row(fovProperty, property.Number(c.FOV)); changed {
		c.FOV = v.Number()
		e.Stage.Rig.Set(c)
	}
	e.Actions.Button("view.camera", icons.ImageCameraAlt, kit.Secondary)
	for _, rows := range e.more {
		rows()
	}
}
