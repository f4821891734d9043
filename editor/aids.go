package editor

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/viewport"
	"karst/world"
)

// aids are what helps to see and measure. None of them is part of the world or of a render.
type aids struct {
	cut        cutaway
	clock      dayClock
	ruler      *rulerTool
	scopes     render.Scopes
	person     bool
	personAt   world.Pos
	viewUnder  render.View // to go back to from the X-ray
	beforePlan *planReturn // nil outside the plan view
}

// showAids adds the aids to the picture.
func (e *Editor) showAids(s *render.Scene) {
	s.Overlay.WorkLight, s.Scopes = e.prefs.WorkLight, e.takeScopes()
	if e.prefs.Grid {
		s.Overlay.Grid = max(int(math.Round(e.prefs.GridMetres/s.World.VoxelMetres)), 1)
	}
}

func (e *Editor) toggle(name string, on *bool) {
	if *on = !*on; *on {
		e.kit.Toast(kit.Info, name+" on")
	} else {
		e.kit.Toast(kit.Info, name+" off")
	}
}

func (e *Editor) toggleXRay() {
	if e.scene.view == render.XRay {
		e.scene.view = e.aids.viewUnder
		e.kit.Toast(kit.Info, "X-ray off")
		return
	}
	e.aids.viewUnder, e.scene.view = e.scene.view, render.XRay
	// The cave that the eye is in cannot be seen from outside, so the eye backs out of it.
	lens := e.scene.lens()
	if wall, enclosed := e.view().Cast(world.NewRay(lens.Eye, lens.Forward.Mul(-1)), 400); enclosed && e.view().At(cellOf(lens.Eye)) == world.Air {
		const clearance = 220 // voxels: enough to take in a hall
		c := e.scene.rig.Camera()
		c.Eye = lens.Eye.Sub(lens.Forward.Mul(float64(wall.Distance) + clearance))
		e.scene.rig.Mode = viewport.Orbit
		e.scene.rig.Set(c)
	}
	e.kit.Toast(kit.Info, "X-ray: rock is clear, and the air in it is solid.")
}

func (e *Editor) toggleParallel() {
	e.toggle("Orthographic view", &e.scene.rig.Parallel)
	e.scene.rig.Mode = viewport.Orbit
}

// lookAlong takes an orthographic view of the camera's target.
func (e *Editor) lookAlong(name string, direction mgl64.Vec3) {
	e.scene.rig.LookAlong(direction)
	e.scene.rig.Mode, e.scene.rig.Parallel = viewport.Orbit, true
	e.kit.Toast(kit.Info, name+", orthographic. "+e.tip("view.parallel").Shortcut+" goes back to perspective.")
}

// togglePerson stands a figure on the surface under the cursor, or in the middle of the view.
func (e *Editor) togglePerson() {
	at := e.pointer.at
	if middle := e.scene.area.Min.Add(e.scene.area.Max).Div(2); !e.pointer.over {
		at = imgui.Vec2{X: float32(middle.X), Y: float32(middle.Y)}
	}
	pick, ok := e.scene.pick(e.view(), at)
	feet := pick.Cell.Add(pick.Normal)
	if floor, found := e.view().Cast(world.Ray{Cell: feet, Frac: [3]float32{0.5, 0.5, 0.5}, Dir: [3]float32{0, 0, -1}}, 500); ok && found {
		feet[2] = floor.Cell[2] + 1
	}
	switch a := &e.aids; {
	case a.person && (!ok || !e.pointer.over || viewport.Point(feet.Sub(a.personAt)).Len() < 6):
		e.toggle("Person for scale", &a.person)
	case !ok:
		e.kit.Toast(kit.Warning, "Point at a floor to stand the person on.")
	default:
		a.person, a.personAt = true, feet
		e.kit.Toast(kit.Info, "A person 1.8 m tall. "+e.tip("view.person").Shortcut+" moves them, or on the same spot takes them away.")
	}
}

// figure is a person's outline as thick strokes: two ends across and up, and a width, in metres.
var figure = [][5]float64{
	{0, 1.68, 0, 1.68, 0.24}, {0, 1.36, 0, 1, 0.32}, {-0.09, 0.95, -0.11, 0.07, 0.15}, {0.09, 0.95, 0.11, 0.07, 0.15},
	{-0.2, 1.42, -0.28, 0.86, 0.1}, {0.2, 1.42, 0.28, 0.86, 0.1},
}

// drawPerson draws the figure facing the eye, and faintly where rock is in the way.
func (e *Editor) drawPerson() {
	lens, metre := e.scene.lens(), 1/e.doc.world().VoxelMetres
	feet := viewport.Point(e.aids.personAt).Add(mgl64.Vec3{0.5, 0.5, 0})
	chest := feet.Add(mgl64.Vec3{0, 0, 1.2 * metre})
	u, v, depth := lens.Project(chest)
	if depth < 1 {
		return
	}
	ink := kit.ColorText
	if pick, ok := viewport.PickAt(e.view(), lens, e.scene.sight(), u, v); ok && float64(pick.Distance) < chest.Sub(lens.Origin(u, v)).Len()-4 {
		ink = kit.ColorFaint
	}
	list, end := e.overViewportList()
	defer end()
	pixels := float32(metre * float64(e.scene.area.Dy()) / (2 * lens.HalfHeight * lens.Spread(depth))) // to a metre
	for _, rim := range []float32{kit.Px(2), 0} {
		colour := kit.Pack(ink)
		if rim > 0 {
			colour = kit.Pack(kit.ColorChrome)
		}
		for _, stroke := range figure {
			var ends [2]imgui.Vec2
			for i := range ends {
				ends[i], _ = e.pixelOf(feet.Add(lens.Right.Mul(stroke[2*i] * metre)).Add(mgl64.Vec3{0, 0, stroke[2*i+1] * metre}))
				list.AddCircleFilled(ends[i], (float32(stroke[4])*pixels+rim)/2, colour)
			}
			list.AddLineV(ends[0], ends[1], colour, float32(stroke[4])*pixels+rim)
		}
	}
}
