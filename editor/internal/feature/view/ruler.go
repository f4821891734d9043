package view

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/tools"
	"karst/viewport"
	"karst/world"
)

// rulerTool measures between two points of the surface. A click measures straight
// across to the opposite one: a passage's width, or its height.
type rulerTool struct {
	stage.IdleTool
	e     *view
	line  viewport.Line
	shown bool
}

func (t *rulerTool) Press(at imgui.Vec2) {
	pick, ok := t.e.Stage.Pick(t.e.Doc.View(), at)
	if t.shown = ok; !ok {
		return
	}
	t.line = viewport.Line{pick.Point, pick.Point}
	normal := viewport.Point(pick.Normal)
	ray := viewport.RayFrom(pick)
	if c, hit := tools.Upright(t.e.Doc.View(), pick.Hit); c.Round() { // plumb or level, from clear of the surface's steps
		const off = 2 // voxels
		normal = c.Axes(pick.Point).Mul3x1(hit.Normal.Point())
		pick.Point = pick.Point.Add(normal.Mul(off))
		ray = world.NewRay(pick.Point, normal)
	}
	if far, found := t.e.Doc.View().Cast(ray, 2000); found {
		t.line[1] = pick.Point.Add(normal.Mul(float64(far.Distance)))
	}
}

func (t *rulerTool) Drag(_, to imgui.Vec2) {
	if pick, ok := t.e.Stage.Pick(t.e.Doc.View(), to); ok && t.shown && pick.Point.Sub(t.line[0]).Len() > 1 {
		t.line[1] = pick.Point
	}
}

func (t *rulerTool) Cancel() bool {
	had := t.shown
	t.shown = false
	return had
}

func (t *rulerTool) metres() mgl64.Vec3 {
	return t.line[1].Sub(t.line[0]).Mul(t.e.Doc.World().VoxelMetres)
}

// draw shows the last measurement, whichever tool is in use.
func (t *rulerTool) draw() {
	if t.shown {
		t.e.Stage.DrawMeasure(t.line, kit.ColorText, fmt.Sprintf("%.2f m", t.metres().Len()))
	}
}

func (t *rulerTool) Options() {
	kit.ToolTitle("Ruler")
	kit.Hint("Drag between two points. Or click a floor or a wall, to measure straight across from it.")
	if !t.shown {
		return
	}
	d := t.metres()
	up := t.e.Stage.Globe().Up(t.line[0].Add(t.line[1]).Mul(0.5))
	level, rise := d.Cross(up).Len(), d.Dot(up)
	kit.ValueRow("Length", fmt.Sprintf("%.2f m, %.0f voxels", d.Len(), t.line[1].Sub(t.line[0]).Len()))
	kit.ValueRow("On the level", fmt.Sprintf("%.2f m", level))
	kit.ValueRow("Rise", fmt.Sprintf("%.2f m", rise))
	kit.ValueRow("Slope", fmt.Sprintf("%.0f degrees", mgl64.RadToDeg(math.Atan2(math.Abs(rise), level))))
}

func (*rulerTool) Hints() [][2]string {
	return [][2]string{{"Drag", "Measure"}, {"Click", "Measure across"}, {"Esc", "Clear"}}
}
