package editor

import (
	"image/color"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/viewport"
	"karst/world"
)

var axisColours = [3]color.NRGBA{{236, 104, 96, 255}, {132, 200, 104, 255}, {104, 160, 244, 255}}

func faded(c color.NRGBA, strength float64) color.NRGBA {
	c.A = uint8(float64(c.A) * strength)
	return c
}

// overViewportList returns the list that is drawn over the picture and under the panels.
// Call end when done with it.
func (e *Editor) overViewportList() (list *imgui.DrawList, end func()) {
	area := e.scene.area
	from, size := imgui.Vec2{X: float32(area.Min.X), Y: float32(area.Min.Y)}, imgui.Vec2{X: float32(area.Dx()), Y: float32(area.Dy())}
	imgui.SetNextWindowPos(from)
	imgui.SetNextWindowSize(size)
	imgui.BeginV("##over the viewport", nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsNoInputs|imgui.WindowFlagsNoBackground|
		imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoBringToFrontOnFocus|imgui.WindowFlagsNoDocking)
	list = imgui.WindowDrawList()
	list.PushClipRect(from, from.Add(size))
	return list, func() {
		list.PopClipRect()
		imgui.End()
	}
}

func (e *Editor) drawLine(list *imgui.DrawList, line viewport.Line, c color.NRGBA, width float32) {
	if from, to, visible := line.Project(e.scene.lens()); visible {
		list.AddLineV(e.scene.pixelAt(from.Elem()), e.scene.pixelAt(to.Elem()), kit.Pack(c), width*kit.Scale())
	}
}

// drawEdged draws a line with a dark edge, so that it shows in any light.
func (e *Editor) drawEdged(list *imgui.DrawList, line viewport.Line, c color.NRGBA) {
	e.drawLine(list, line, faded(kit.ColorChrome, 0.45*float64(c.A)/255), 3)
	e.drawLine(list, line, c, 1.2)
}

func (e *Editor) drawBox(box world.Box, c color.NRGBA) {
	if box.Empty() {
		return
	}
	list, end := e.overViewportList()
	defer end()
	for edge := range viewport.Edges(box) {
		e.drawLine(list, edge, faded(kit.ColorChrome, 0.5), 3)
	}
	for edge := range viewport.Edges(box) {
		e.drawLine(list, edge, c, 1.4)
	}
}

// handleReach is how near, in units, the pointer takes hold of a handle.
const handleReach = 10

// drawHandle marks a point that can be dragged, with a dot of a radius in units.
func (e *Editor) drawHandle(list *imgui.DrawList, p mgl64.Vec3, radius float32, c color.NRGBA) {
	if at, visible := e.pixelOf(p); visible {
		list.AddCircleFilled(at, kit.Px(radius+1.5), kit.Pack(kit.ColorChrome))
		list.AddCircleFilled(at, kit.Px(radius), kit.Pack(c))
	}
}

// drawTag writes a short text on a plate about a pixel.
func drawTag(list *imgui.DrawList, at imgui.Vec2, text string) {
	half := imgui.CalcTextSize(text).Mul(0.5)
	pad := half.Add(imgui.Vec2{X: kit.Px(7), Y: kit.Px(3)})
	list.AddRectFilledV(at.Sub(pad), at.Add(pad), kit.Pack(kit.ColorChrome), kit.Px(4), 0)
	list.AddTextVec2(at.Sub(half), kit.Pack(kit.ColorText), text)
}

// drawGround shows a patch of the plane that a world with an end is built on, in squares of a metre.
func (e *Editor) drawGround(centre world.Pos, squares int32) {
	list, end := e.overViewportList()
	defer end()
	for line, strength := range viewport.GroundGrid(centre, 10, squares) {
		e.drawLine(list, line, faded(kit.ColorText, 0.5*strength), 1)
	}
}

// overlays draws what is over the picture whatever the tool.
func (e *Editor) overlays() {
	if w := e.doc.shown(); !slices.ContainsFunc(w.Layers, func(l world.Layer) bool { return l.Generator != nil || !l.Sculpt.Empty() }) {
		e.drawGround(world.Pos{}, 12)
	}
	e.outlineSelection()
	e.generatorBox()
	if e.aids.person {
		e.drawPerson()
	}
	e.aids.ruler.draw()
	e.axisGizmo()
	e.scriptFault()
	if !e.scene.arrived && e.scene.err == nil && !e.scene.area.Empty() {
		e.drawPill(e.scene.pixelAt(0.5, 1).Sub(imgui.Vec2{Y: kit.Px(28)}), "Loading the world…", kit.ColorText)
	}
	if err := e.scene.err; err != nil && e.device.Err() == nil {
		kit.Overlay("no picture", imgui.Vec2{X: 0.5, Y: 0.5}, func() {
			imgui.Dummy(imgui.Vec2{X: kit.Px(380)})
			kit.Wrapped("The viewport cannot be drawn. "+sentence(err.Error())+" Your work is safe, and can be saved.", kit.Regular, kit.ColorText)
		})
	}
}

// drawPill writes on a dark pill, centred on a pixel of the viewport.
func (e *Editor) drawPill(centre imgui.Vec2, text string, ink color.NRGBA) {
	list, end := e.overViewportList()
	defer end()
	half, pad := imgui.CalcTextSize(text).Mul(0.5), imgui.Vec2{X: kit.Px(9), Y: kit.Px(4)}
	list.AddRectFilledV(centre.Sub(half).Sub(pad), centre.Add(half).Add(pad), kit.Pack(faded(kit.ColorChrome, 0.85)), half.Y+pad.Y, 0)
	list.AddTextVec2(centre.Sub(half), kit.Pack(ink), text)
}
