package editor

import (
	"fmt"
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/viewport"
)

// rulerTool measures between two points of the surface. A click measures straight
// across to the opposite one: a passage's width, or its height.
type rulerTool struct {
	idleTool
	e     *Editor
	line  viewport.Line
	shown bool
}

func (t *rulerTool) press(at imgui.Vec2) {
	pick, ok := t.e.scene.pick(t.e.view(), at)
	if t.shown = ok; !ok {
		return
	}
	t.line = viewport.Line{pick.Point, pick.Point}
	normal := viewport.Point(pick.Normal)
	ray := viewport.RayFrom(pick)
	if far, found := t.e.view().Cast(ray, 2000); found {
		t.line[1] = pick.Point.Add(normal.Mul(float64(far.Distance)))
	}
}

func (t *rulerTool) drag(_, to imgui.Vec2) {
	if pick, ok := t.e.scene.pick(t.e.view(), to); ok && t.shown && pick.Point.Sub(t.line[0]).Len() > 1 {
		t.line[1] = pick.Point
	}
}

func (t *rulerTool) cancel() bool {
	had := t.shown
	t.shown = false
	return had
}

func (t *rulerTool) metres() mgl64.Vec3 {
	return t.line[1].Sub(t.line[0]).Mul(t.e.doc.world().VoxelMetres)
}

// draw shows the last measurement, whichever tool is in use.
func (t *rulerTool) draw() {
	if t.shown {
		t.e.drawMeasure(t.line, kit.ColorText, fmt.Sprintf("%.2f m", t.metres().Len()))
	}
}

// drawMeasure shows a line with a dot at each end, and a label, if any, at its middle.
func (e *Editor) drawMeasure(line viewport.Line, colour color.NRGBA, label string) {
	list, end := e.overViewportList()
	defer end()
	e.drawLine(list, line, kit.ColorChrome, 4)
	e.drawLine(list, line, colour, 2)
	for _, p := range line {
		e.drawHandle(list, p, 3.5, colour)
	}
	if at, visible := e.pixelOf(line[0].Add(line[1]).Mul(0.5)); visible && label != "" {
		drawTag(list, at, label)
	}
}

func (t *rulerTool) options() {
	toolTitle("Ruler")
	kit.Hint("Drag between two points. Or click a floor or a wall, to measure straight across from it.")
	if !t.shown {
		return
	}
	d := t.metres()
	level := math.Hypot(d[0], d[1])
	kit.ValueRow("Length", fmt.Sprintf("%.2f m, %.0f voxels", d.Len(), t.line[1].Sub(t.line[0]).Len()))
	kit.ValueRow("On the level", fmt.Sprintf("%.2f m", level))
	kit.ValueRow("Rise", fmt.Sprintf("%.2f m", d[2]))
	kit.ValueRow("Slope", fmt.Sprintf("%.0f degrees", mgl64.RadToDeg(math.Atan2(math.Abs(d[2]), level))))
}

func (*rulerTool) hints() [][2]string {
	return [][2]string{{"Drag", "Measure"}, {"Click", "Measure across"}, {"Esc", "Clear"}}
}
