// Package stage is the viewport as the features meet it: the camera, picking, the tool in hand,
// the gizmo, lines and labels over the picture, and the picture itself. Only the last needs a GPU.
package stage

import (
	"fmt"
	"image"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/document"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/words"
	"karst/render"
	"karst/render/look"
	"karst/scene"
	"karst/tools/chart"
	"karst/tools/reach"
	"karst/viewport"
	"karst/world"
)

// Services is what a stage works with.
type Services struct {
	Doc     *document.Open
	Actions *shell.Actions
	Dialogs *shell.Dialogs
	Notices *shell.Notices
	Panels  *shell.Panels
	Kit     *kit.Context
}

// A Stage is the viewport: the camera, what is under the cursor, the tool in hand, and what is drawn over the picture.
type Stage struct {
	Rig     viewport.Rig
	View    render.View
	Usual   render.View     // that every document opens in: the draft, once a device has struggled
	Room    image.Rectangle // the viewport's pixels of the window
	Area    image.Rectangle // those of the picture, which are fewer with the frame guide or a panorama
	Guide   Guide
	Cutaway Cutaway
	Cut     world.Box  // what the cutaway hides in this frame; empty for none
	Lid     render.Lid // the same, for one by height on a globe
	Pointer Pointer
	Picture Picture

	// Flicker is the time that lights flicker by, while it runs: see [render.Scene].
	Flicker float64
	// Flow is the same for running water, and Blow for the wind.
	Flow, Blow float64
	// Gait is how the body gets along, in walk mode.
	Gait reach.Gait
	// Played is the world as a walk has left it, with its doors opened. It is nil while that is the document's own.
	Played *world.World
	// Restless asks for another frame at once. It is cleared at the start of each.
	Restless bool
	// Unframed says that the document came with no view, and that the user has not chosen one yet.
	Unframed bool

	// Features set these, and each may be nil.

	UsualTool Tool                // what Esc comes back to
	QuietTool Tool                // it changes no voxels, and is the usual one in every workspace but the first
	AltClick  func(at imgui.Vec2) // with any tool
	// BesideTitle shows a control at the right of the title of a tool that is [Adjustable].
	BesideTitle func()
	Menu        func(at imgui.Vec2) // a click of the right button
	EnterWalk   func() bool         // it stands the camera on a floor, and reports whether there is one
	// StandIn returns what is seen and picked in place of a world, while a turned or scaled copy is edited. It reaches no render.
	StandIn func(*world.World) *world.World
	Retouch func(l *look.Look) // a change to the look that is not in the document, as while the day plays

	doc     *document.Open
	actions *shell.Actions
	dialogs *shell.Dialogs
	notices *shell.Notices
	panels  *shell.Panels
	kit     *kit.Context

	tool       Tool
	wipe       *Wipe
	underXRay  render.View // to go back to
	beforePlan *planReturn // nil outside the plan view
	charted    chart.Viewer
	journey    *journey
	framed     world.Camera
	framedFor  image.Rectangle
	lens       struct {
		render.Lens
		of   viewport.Rig
		area image.Rectangle
	}
	pictured struct { // the look of one document, whose ground can be slow to find
		of   scene.Document
		look look.Look
	}
	lit struct { // the lights of one set of objects
		of     scene.Objects
		lights *render.Lights
	}
}

// New returns a stage with no picture: see [Picture.Open].
func New(with Services) *Stage {
	return &Stage{
		doc: with.Doc, actions: with.Actions, dialogs: with.Dialogs, notices: with.Notices, panels: with.Panels, kit: with.Kit,
		tool: IdleTool{}, Pointer: Pointer{Held: map[input.Key]bool{}, Speed: 1}, Picture: Picture{notices: with.Notices},
		Guide: Guide{Size: UsualRenderSize, In: map[string]bool{"rendering": true}},
	}
}

// Reset fits the stage to a document that has just been opened, with the view that it was saved with or none.
func (s *Stage) Reset(view world.Camera) {
	s.journey, s.charted, s.Lid = nil, chart.Viewer{}, render.Lid{}
	s.followGlobe()
	s.Rig.Set(world.Camera{Eye: [3]float64{0, -100, 50}, FOV: viewport.DefaultFOV})
	s.Rig.Set(view)
	s.Rig.Parallel, s.Unframed, s.framed, s.framedFor = view.Orthographic && !view.Panorama, view.FOV == 0, world.Camera{}, image.Rectangle{}
	if s.Rig.Mode == viewport.Walk || s.Rig.Parallel {
		s.Rig.Mode = viewport.Orbit
	}
	s.View = s.Usual
	s.tool, s.Cutaway, s.Cut, s.underXRay, s.beforePlan, s.Pointer.Using = IdleTool{}, Cutaway{}, world.Box{}, render.Lit, nil, false
	s.Pointer.orbit = orbit{}
	s.Picture.reset()
}

// Seen returns a world of the document as the user sees it: see [Stage.StandIn].
func (s *Stage) Seen(w *world.World) *world.World {
	if s.StandIn == nil {
		return w
	}
	return s.StandIn(w)
}

// Look returns the look that the picture is made with.
func (s *Stage) Look() look.Look {
	if d := s.doc.Shown(); s.pictured.of != *d {
		s.pictured.of, s.pictured.look = *d, d.Pictured(d.Look)
	}
	l := s.pictured.look
	if s.Retouch != nil {
		s.Retouch(&l)
	}
	return l
}

// Scene returns what the viewport shows, without aids or a size.
func (s *Stage) Scene() render.Scene {
	d := s.doc.Shown()
	if s.lit.of != d.Objects {
		s.lit.of = d.Objects
		if lamps := d.Lamps(); !slices.Equal(lamps, s.lit.lights.Lamps()) {
			s.lit.lights = render.NewLights(lamps...)
		}
	}
	return render.Scene{World: d.World, Lights: s.lit.lights, Camera: s.Camera(), Look: s.Look(), View: s.View, Cut: s.Cut, Lid: s.Lid}
}

// Draw advances the picture and puts it behind the panels. aids adds what is no part of a render, after which the tool
// adds its preview. It reports whether there was a frame.
func (s *Stage) Draw(aids func(*render.Scene)) bool {
	if !s.Picture.due(s.Area) {
		return false
	}
	s.followGlobe()
	s.keepFramed()
	s.followCutaway()
	scene := s.Scene()
	if !s.Picture.Bare {
		scene.World = s.Seen(scene.World)
		scene.Flicker, scene.Flow, scene.Blow = s.Flicker, s.Flow, s.Blow
		if s.Blow == 0 && s.Flicker != 0 {
			scene.Blow = scene.LookSeconds() // or it would go by the lights
		}
		aids(&scene)
		s.tool.Preview(&scene)
	}
	return s.Picture.draw(scene, s.Area)
}

// keepFramed fits a world that came with no view to the viewport, whose size takes
// a few frames to settle, until the user moves the camera or edits.
func (s *Stage) keepFramed() {
	s.Unframed = s.Unframed && (s.framed == world.Camera{} || s.framed == s.Rig.Camera() && !s.doc.Session.Modified())
	if s.Unframed && s.Area != s.framedFor {
		d := s.doc.Current()
		s.Rig.Set(viewport.Opening(d, s.doc.View().Store, viewport.OpeningFOV(d), s.Aspect()))
		s.framed, s.framedFor = s.Rig.Camera(), s.Area
	}
}

// InMetres returns a length as "12 voxels, 1.2 m".
func (s *Stage) InMetres(voxels int) string {
	return fmt.Sprintf("%s, %.3g m", words.Counted(voxels, "voxel"), float64(voxels)*s.doc.World().VoxelMetres)
}
