package stage

import (
	"math"
	"sync"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/scene"
	"karst/scene/stamp"
	"karst/world"
)

// Handles says what a gizmo's handles do.
type Handles int

// The handles.
const (
	Move Handles = iota
	Turn
	Scale
)

var handleKinds = [...]struct {
	label     string
	operation imguizmo.OPERATION
	snap      float32 // voxels, degrees or a ratio; Shift frees them
}{
	Move:  {"Move", imguizmo.TRANSLATE, 1},
	Turn:  {"Turn", imguizmo.ROTATEX | imguizmo.ROTATEY | imguizmo.ROTATEZ, 15},
	Scale: {"Scale", imguizmo.SCALEU, 0.25},
}

// String returns the verb of the handles.
func (h Handles) String() string { return handleKinds[h].label }

// A Gizmo is the handles that move, turn and scale a pose.
type Gizmo struct {
	Handles  Handles
	Upright  bool // it turns about Z alone
	Dragging bool
	From     scene.Pose // where the drag began

	matrix mgl32.Mat4 // during a drag, relative to From.At
}

// Chooser shows the handles up to the last that applies, to choose from, if there is a choice.
func (g *Gizmo) Chooser(last Handles) {
	if last == 0 {
		return
	}
	var segments []kit.Segment
	for _, h := range handleKinds[:last+1] {
		segments = append(segments, kit.Explained(h.label, "", "What the handles in the viewport do. Shift frees them from their steps."))
	}
	if chosen := int(min(g.Handles, last)); kit.Segmented("handles", &chosen, kit.Fill, segments...) {
		g.Handles = Handles(chosen)
	}
}

// Abort lets go of a drag, and reports whether there was one.
func (g *Gizmo) Abort() bool {
	had := g.Dragging
	g.Dragging = false
	if had {
		imguizmo.Enable(false)
		imguizmo.Enable(true)
	}
	return had
}

// Show draws the handles at a pose, and returns the pose that they have been dragged to.
func (g *Gizmo) Show(s *Stage, p scene.Pose) scene.Pose {
	// Handles that appeared under the held button would take hold of it.
	if s.dialogs.Blocked() || s.Pointer.Using {
		g.Abort()
		return p
	}
	if !g.Dragging {
		g.From, g.matrix = p, poseMatrix(p)
	}
	g.manipulate(s)
	if !g.Dragging {
		return p
	}
	return g.posed()
}

func vec32(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// colourGizmo gives the handles the colours of the editor's axes, since ImGuizmo's own are lost in a dark cave.
var colourGizmo = sync.OnceFunc(func() {
	const arrows, planes = 0, 3 // where each three begin in ImGuizmo's list
	style := imguizmo.GetStyle()
	colours := style.Colors()
	for axis, c := range kit.AxisColours {
		colours[arrows+axis] = imgui.Vec4{X: float32(c.R) / 255, Y: float32(c.G) / 255, Z: float32(c.B) / 255, W: 1}
		colours[planes+axis] = colours[arrows+axis]
		colours[planes+axis].W = 0.5
	}
	style.SetColors(&colours)
})

// manipulate draws the handles of g.matrix about where the drag began.
func (g *Gizmo) manipulate(s *Stage) {
	// All is relative to where the drag began, so float32 is exact enough anywhere in the world.
	lens, area := s.Lens(), s.Area
	if lens.AllRound {
		lens = tangentLens(s.Globe(), lens, g.From.At)
	}
	eye := lens.Eye.Sub(g.From.At)
	far := float32(max(20_000, 2*eye.Len())) // a camera in orbit has handles too
	near := far / 40_000
	view := mgl32.LookAtV(vec32(eye), vec32(eye.Add(lens.Forward.Mul(max(eye.Len(), 1)))), vec32(lens.Up))
	projection := mgl32.Perspective(float32(2*math.Atan(lens.HalfHeight)), float32(lens.HalfWidth/lens.HalfHeight), near, far)
	if lens.Parallel > 0 {
		across, rise := float32(lens.HalfWidth*lens.Parallel), float32(lens.HalfHeight*lens.Parallel)
		projection = mgl32.Ortho(-across, across, -rise, rise, near, far)
	}
	projection = mgl32.Translate3D(float32(-2*lens.Shift[0]), float32(2*lens.Shift[1]), 0).Mul4(projection)
	handles := handleKinds[g.Handles]
	if g.Upright && g.Handles == Turn {
		handles.operation = imguizmo.ROTATEZ
	}
	snap := [3]float32{handles.snap, handles.snap, handles.snap}
	if s.Pointer.Shifted() {
		snap = [3]float32{}
	}
	list, end := s.Canvas()
	defer end()
	imguizmo.SetImGuiContext(imgui.CurrentContext())
	imguizmo.BeginFrame()
	colourGizmo()
	imguizmo.SetOrthographic(lens.Parallel > 0)
	imguizmo.SetDrawlistV(list)
	imguizmo.SetRect(float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()))
	imguizmo.SetGizmoSizeClipSpace(2 * kit.Px(90) / float32(area.Dx()))
	imguizmo.ManipulateV(&view[0], &projection[0], handles.operation, imguizmo.WORLD, &g.matrix[0], nil, &snap[0], nil, nil)
	g.Dragging = imguizmo.IsUsing()
	s.Pointer.overHandles = !g.Dragging && imguizmo.IsOver() && !imgui.IsWindowHoveredV(imgui.HoveredFlagsAnyWindow) && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
}

// tangentLens returns the flat lens that agrees with a panorama's about a point, since handles can be drawn with no other.
func tangentLens(g world.Globe, round render.Lens, at mgl64.Vec3) render.Lens {
	if at == round.Eye {
		at = at.Add(round.Forward)
	}
	u, v, _ := round.Project(at)
	flat := render.NewLens(world.Camera{Eye: round.Eye, Target: at, Globe: g}, 1)
	flat.HalfWidth, flat.HalfHeight = round.HalfWidth*max(flat.Up.Dot(flat.Zenith), 0.1), round.HalfHeight
	flat.Shift = [2]float64{0.5 - u, 0.5 - v}
	return flat
}

func poseMatrix(p scene.Pose) mgl32.Mat4 {
	m := mgl32.Ident4()
	for row, values := range stamp.Rotation(p.Turn) {
		for column, value := range values {
			m.Set(row, column, float32(value*p.Scale))
		}
	}
	return m
}

// posed returns the pose that the drag began from, with the part that the handles change.
func (g *Gizmo) posed() scene.Pose {
	// A scale handle may pull one axis; a pose scales evenly, by the one that moved most.
	p, lengths, scale := g.From, [3]float64{}, 0.0
	for axis := range lengths {
		lengths[axis] = float64(g.matrix.Col(axis).Len())
		if axis == 0 || math.Abs(lengths[axis]-p.Scale) > math.Abs(scale-p.Scale) {
			scale = lengths[axis]
		}
	}
	// Rounding takes float32's error off whole steps, and brings quarter turns back to exact ones, which lose no voxel.
	switch g.Handles {
	case Move:
		for axis := range p.At {
			p.At[axis] += math.Round(float64(g.matrix.At(axis, 3))*100) / 100
		}
	case Turn:
		var turn stamp.Matrix
		for row := range turn {
			for column := range turn[row] {
				turn[row][column] = float64(g.matrix.At(row, column)) / lengths[column]
			}
		}
		if g.matrix != poseMatrix(p) {
			for axis, degrees := range turn.Degrees() {
				p.Turn[axis] = math.Round(degrees*10) / 10
			}
		}
	case Scale:
		p.Scale = mgl64.Clamp(math.Round(scale*100)/100, stamp.MinScale, stamp.MaxScale)
	}
	return p
}
