package view

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/viewport"
	"karst/world"
)

// togglePerson stands a figure on the surface under the cursor, or in the middle of the view.
func (e *view) togglePerson() {
	at := e.Stage.Pointer.At
	if middle := e.Stage.Area.Min.Add(e.Stage.Area.Max).Div(2); !e.Stage.Pointer.Over {
		at = imgui.Vec2{X: float32(middle.X), Y: float32(middle.Y)}
	}
	pick, ok := e.Stage.Pick(e.Doc.View(), at)
	feet := pick.Cell.Add(pick.Normal)
	if floor, found := e.Doc.View().Cast(world.NewRay(feet.Middle(), e.Stage.Globe().Up(feet.Middle()).Mul(-1)), 500); ok && found {
		feet = floor.Cell.Add(e.Stage.Globe().UpStep(feet.Middle()))
	}
	switch {
	case e.person && (!ok || !e.Stage.Pointer.Over || viewport.Point(feet.Sub(e.personAt)).Len() < 6):
		e.Notices.Toggle("Person for scale", &e.person)
	case !ok:
		e.Notices.Toast(kit.Warning, "Point at a floor to stand the person on.")
	default:
		e.person, e.personAt = true, feet
		e.Notices.Toast(kit.Info, "A person 1.8 m tall. "+e.Actions.Key("view.person")+" moves them, or on the same spot takes them away.")
	}
}

// figure is a person's outline as thick strokes: two ends across and up, and a width, in metres.
var figure = [][5]float64{
	{0, 1.68, 0, 1.68, 0.24}, {0, 1.36, 0, 1, 0.32}, {-0.09, 0.95, -0.11, 0.07, 0.15}, {0.09, 0.95, 0.11, 0.07, 0.15},
	{-0.2, 1.42, -0.28, 0.86, 0.1}, {0.2, 1.42, 0.28, 0.86, 0.1},
}

// drawPerson draws the figure facing the eye, and faintly where rock is in the way.
func (e *view) drawPerson() {
	lens, metre := e.Stage.Lens(), 1/e.Doc.World().VoxelMetres
	up := e.Stage.Globe().Up(e.personAt.Middle())
	feet := up.Mul(-0.5).Add(e.personAt.Middle())
	chest := feet.Add(up.Mul(1.2 * metre))
	u, v, depth := lens.Project(chest)
	if depth < 1 {
		return
	}
	ink := kit.ColorText
	if pick, ok := viewport.PickAt(e.Doc.View(), lens, e.Stage.Sight(), u, v); ok && float64(pick.Distance) < chest.Sub(lens.Origin(u, v)).Len()-4 {
		ink = kit.ColorFaint
	}
	list, end := e.Stage.Canvas()
	defer end()
	pixels := float32(metre * float64(e.Stage.Area.Dy()) / (2 * lens.HalfHeight * lens.Spread(depth))) // to a metre
	for _, rim := range []float32{kit.Px(2), 0} {
		colour := kit.Pack(ink)
		if rim > 0 {
			colour = kit.Pack(kit.ColorChrome)
		}
		for _, stroke := range figure {
			var ends [2]imgui.Vec2
			for i := range ends {
				ends[i], _ = e.Stage.PixelOf(feet.Add(lens.Level.Mul(stroke[2*i] * metre)).Add(up.Mul(stroke[2*i+1] * metre)))
				list.AddCircleFilled(ends[i], (float32(stroke[4])*pixels+rim)/2, colour)
			}
			list.AddLineV(ends[0], ends[1], colour, float32(stroke[4])*pixels+rim)
		}
	}
}
