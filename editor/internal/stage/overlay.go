package stage

import (
	"image/color"
	"iter"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/viewport"
	"karst/world"
)

// Canvas returns the list that is drawn over the picture and under the panels.
// Call end when done with it.
func (s *Stage) Canvas() (list *imgui.DrawList, end func()) {
	area := s.Area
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

// DrawLine draws a line of the world, so many units wide.
func (s *Stage) DrawLine(list *imgui.DrawList, line [2]mgl64.Vec3, c color.NRGBA, width float32) {
	if lens := s.Lens(); lens.AllRound {
		for piece := range viewport.Line(line).Pieces(lens) {
			s.drawStraight(list, piece, c, width)
		}
		return
	}
	s.drawStraight(list, line, c, width)
}

func (s *Stage) drawStraight(list *imgui.DrawList, line viewport.Line, c color.NRGBA, width float32) {
	if from, to, visible := line.Project(s.Lens()); visible {
		list.AddLineV(s.PixelAt(from.Elem()), s.PixelAt(to.Elem()), kit.Pack(c), width*kit.Scale())
	}
}

// DrawEdged draws a line with a dark edge, so that it shows in any light.
func (s *Stage) DrawEdged(list *imgui.DrawList, line [2]mgl64.Vec3, c color.NRGBA) {
	s.DrawLine(list, line, kit.Faded(kit.ColorChrome, 0.45*float64(c.A)/255), 3)
	s.DrawLine(list, line, c, 1.2)
}

// DrawBox draws the edges of a box, unless it is empty.
func (s *Stage) DrawBox(box world.Box, c color.NRGBA) {
	if !box.Empty() {
		s.DrawEdges(viewport.Edges(box), c)
	}
}

// DrawEdges draws any lines as those of a box are.
func (s *Stage) DrawEdges(edges iter.Seq[viewport.Line], c color.NRGBA) {
	s.drawLines(edges, c, 1.4, 3)
}

// drawLines draws lines over dark ones that are wider, so that they show on light rock and on dark. Widths are in units.
func (s *Stage) drawLines(lines iter.Seq[viewport.Line], c color.NRGBA, width, darkWidth float32) {
	list, end := s.Canvas()
	defer end()
	for line := range lines {
		s.DrawLine(list, line, kit.Faded(kit.ColorChrome, 0.5), darkWidth)
	}
	for line := range lines {
		s.DrawLine(list, line, c, width)
	}
}

// HandleReach is how near, in units, the pointer takes hold of a handle.
const HandleReach = 10

// DrawHandle marks a point that can be dragged, with a dot of a radius in units.
func (s *Stage) DrawHandle(list *imgui.DrawList, p mgl64.Vec3, radius float32, c color.NRGBA) {
	if at, visible := s.PixelOf(p); visible {
		list.AddCircleFilled(at, kit.Px(radius+1.5), kit.Pack(kit.ColorChrome))
		list.AddCircleFilled(at, kit.Px(radius), kit.Pack(c))
	}
}

// DrawGround shows a patch of the plane that a world with an end is built on, in squares of a metre.
func (s *Stage) DrawGround(centre world.Pos, squares int32) {
	list, end := s.Canvas()
	defer end()
	for line, strength := range viewport.GroundGrid(centre, 10, squares) {
		s.DrawLine(list, line, kit.Faded(kit.ColorText, 0.5*strength), 1)
	}
}

// DrawPill writes on a dark pill, centred on a pixel of the viewport.
func (s *Stage) DrawPill(centre imgui.Vec2, text string, ink color.NRGBA) {
	list, end := s.Canvas()
	defer end()
	half, pad := imgui.CalcTextSize(text).Mul(0.5), imgui.Vec2{X: kit.Px(9), Y: kit.Px(4)}
	list.AddRectFilledV(centre.Sub(half).Sub(pad), centre.Add(half).Add(pad), kit.Pack(kit.Faded(kit.ColorChrome, 0.85)), half.Y+pad.Y, 0)
	list.AddTextVec2(centre.Sub(half), kit.Pack(ink), text)
}

// DrawReadout writes beside a pixel.
func (s *Stage) DrawReadout(at imgui.Vec2, text string) {
	list, end := s.Canvas()
	defer end()
	kit.DrawTag(list, at.Add(imgui.Vec2{X: kit.Px(21) + kit.TextWidth(text)/2, Y: kit.Px(24)}), text)
}

// DrawGuide draws lines that show on light rock and on dark.
func (s *Stage) DrawGuide(lines ...viewport.Line) {
	s.drawLines(slices.Values(lines), kit.ColorAccent, 1.6, 3.5)
}

// DrawRing draws a circle that faces the eye.
func (s *Stage) DrawRing(centre mgl64.Vec3, radius int) {
	at, visible := s.PixelOf(centre)
	if !visible {
		return
	}
	_, _, depth := s.Lens().Project(centre)
	pixels := float32(max(float64(radius)-0.5, 0.5) / s.PixelWidth(max(depth, 1)))
	list, end := s.Canvas()
	defer end()
	list.AddCircleV(at, pixels, kit.Pack(kit.Faded(kit.ColorChrome, 0.4)), 64, 3*kit.Scale())
	list.AddCircleV(at, pixels, kit.Pack(kit.Faded(kit.ColorText, 0.8)), 64, 1.2*kit.Scale())
}

// DrawMeasure shows a line with a dot at each end, and a label, if any, at its middle.
func (s *Stage) DrawMeasure(line viewport.Line, colour color.NRGBA, label string) {
	list, end := s.Canvas()
	defer end()
	s.DrawLine(list, line, kit.ColorChrome, 4)
	s.DrawLine(list, line, colour, 2)
	for _, p := range line {
		s.DrawHandle(list, p, 3.5, colour)
	}
	if at, visible := s.PixelOf(line[0].Add(line[1]).Mul(0.5)); visible && label != "" {
		kit.DrawTag(list, at, label)
	}
}
