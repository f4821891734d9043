package editor

import (
	"math"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/tools"
	"karst/viewport"
	"karst/world"
)

// A gizmo is the handles that move, turn and scale a pose.
type gizmo struct {
	handles  int // an index into gizmoHandles
	dragging bool
	from     world.Placement // where the drag began
	matrix   mgl32.Mat4      // during a drag, relative to from.At
}

// moveHandles is the first of gizmoHandles.
const moveHandles = 0

var gizmoHandles = []struct {
	label     string
	operation imguizmo.OPERATION
	snap      float32 // voxels, degrees or a ratio; Shift frees the last two
}{
	{"Move", imguizmo.TRANSLATE, 1},
	{"Turn", imguizmo.ROTATEX | imguizmo.ROTATEY | imguizmo.ROTATEZ, 15},
	{"Scale", imguizmo.SCALEU, 0.25},
}

// chooser shows which handles there are, to choose from.
func (g *gizmo) chooser() {
	var segments []kit.Segment
	for _, h := range gizmoHandles {
		segments = append(segments, kit.Segment{Label: h.label})
	}
	kit.Segmented("handles", &g.handles, kit.Fill, segments...)
}

// abort lets go of a drag, and reports whether there was one.
func (g *gizmo) abort() bool {
	had := g.dragging
	if g.dragging = false; had {
		imguizmo.Enable(false)
		imguizmo.Enable(true)
	}
	return had
}

func vec32(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// show draws the handles at a pose, and returns the pose that they have been dragged to.
func (g *gizmo) show(e *Editor, p world.Placement) world.Placement {
	if e.blocked() {
		g.dragging = false
		return p
	}
	if !g.dragging {
		g.from, g.matrix = p, poseMatrix(p)
	}
	if g.manipulate(e, viewport.Point(g.from.At)) {
		return g.posed(p)
	}
	return p
}

// showAt draws the handles at a point, which must stay the same during a drag, and returns how far they have been moved and turned.
func (g *gizmo) showAt(e *Editor, origin mgl64.Vec3) (shift mgl64.Vec3, turn mgl64.Mat3, dragging bool) {
	if !g.dragging {
		g.matrix = mgl32.Ident4()
	}
	g.manipulate(e, origin)
	// Rounding takes float32's error off snapped steps and quarter turns.
	for row := range 3 {
		shift[row] = math.Round(float64(g.matrix.At(row, 3))*100) / 100
		for column := range 3 {
			turn.Set(row, column, math.Round(float64(g.matrix.At(row, column))*1e5)/1e5)
		}
	}
	return shift, turn, g.dragging
}

// manipulate draws the handles of g.matrix about an origin, and reports whether they are being dragged.
func (g *gizmo) manipulate(e *Editor, origin mgl64.Vec3) bool {
	// All is relative to where the drag began, so float32 is exact enough anywhere in the world.
	lens, area := e.scene.lens(), e.scene.area
	eye := lens.Eye.Sub(origin)
	view := mgl32.LookAtV(vec32(eye), vec32(eye.Add(lens.Forward.Mul(max(eye.Len(), 1)))), vec32(lens.Up))
	projection := mgl32.Perspective(float32(2*math.Atan(lens.HalfHeight)), float32(e.scene.aspect()), 0.5, 20_000)
	if lens.Parallel > 0 {
		across, rise := float32(lens.HalfWidth*lens.Parallel), float32(lens.HalfHeight*lens.Parallel)
		projection = mgl32.Ortho(-across, across, -rise, rise, 0.5, 20_000)
	}
	handles := gizmoHandles[g.handles]
	snap := [3]float32{handles.snap, handles.snap, handles.snap}
	if e.pointer.shifted() {
		snap = [3]float32{}
	}
	list, end := e.overViewportList()
	defer end()
	imguizmo.SetImGuiContext(imgui.CurrentContext())
	imguizmo.BeginFrame()
	colourGizmo()
	imguizmo.SetOrthographic(lens.Parallel > 0)
	imguizmo.SetDrawlistV(list)
	imguizmo.SetRect(float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()))
	imguizmo.SetGizmoSizeClipSpace(2 * kit.Px(90) / float32(area.Dx()))
	imguizmo.ManipulateV(&view[0], &projection[0], handles.operation, imguizmo.WORLD, &g.matrix[0], nil, &snap[0], nil, nil)
	g.dragging = imguizmo.IsUsing()
	return g.dragging
}

// colourGizmo gives the handles the colours of the editor's axes, since ImGuizmo's own are lost in a dark cave.
var colourGizmo = sync.OnceFunc(func() {
	const arrows, planes = 0, 3 // where each three begin in ImGuizmo's list
	style := imguizmo.GetStyle()
	colours := style.Colors()
	for axis, c := range axisColours {
		colours[arrows+axis] = imgui.Vec4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: 1}
		colours[planes+axis] = colours[arrows+axis]
		colours[planes+axis].W = 0.5
	}
	style.SetColors(&colours)
})

func poseMatrix(p world.Placement) mgl32.Mat4 {
	m := mgl32.Ident4()
	for row, values := range tools.TurnMatrix(p.Turn) {
		for column, value := range values {
			m.Set(row, column, float32(value*p.Scale))
		}
	}
	return m
}

// posed returns p with the part of its pose that the gizmo's handles change.
func (g *gizmo) posed(p world.Placement) world.Placement {
	// A scale handle may pull one axis; a pose scales evenly, by the one that moved most.
	lengths, scale := [3]float64{}, 0.0
	for axis := range lengths {
		if lengths[axis] = float64(g.matrix.Col(axis).Len()); axis == 0 || math.Abs(lengths[axis]-g.from.Scale) > math.Abs(scale-g.from.Scale) {
			scale = lengths[axis]
		}
	}
	switch gizmoHandles[g.handles].label {
	case "Move":
		for axis := range p.At {
			p.At[axis] = g.from.At[axis] + int32(math.Round(float64(g.matrix.At(axis, 3))))
		}
	case "Turn":
		var turn [3][3]float64
		for row := range turn {
			for column := range turn[row] {
				turn[row][column] = float64(g.matrix.At(row, column)) / lengths[column]
			}
		}
		// Rounding brings float32's quarter turns back to exact ones, which lose no voxel.
		for axis, degrees := range tools.TurnOf(turn) {
			p.Turn[axis] = math.Round(degrees*10) / 10
		}
	default:
		p.Scale = mgl64.Clamp(math.Round(scale*100)/100, tools.MinScale, tools.MaxScale)
	}
	return p
}
