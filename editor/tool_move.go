package editor

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/imguizmo"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/tools"
	"karst/tools/layers"
	"karst/viewport"
	"karst/world"
)

// moveTool chooses a placed prefab, and moves, turns and scales it with a gizmo.
type moveTool struct {
	idleTool
	e        *Editor
	ref      tools.Ref
	handles  int        // an index into gizmoHandles
	dragging bool       // the gizmo
	matrix   mgl32.Mat4 // of the gizmo during a drag, relative to from
	from     world.Pos
	err      error
}

var gizmoHandles = []struct {
	label     string
	operation imguizmo.OPERATION
	snap      float32 // voxels, degrees or a ratio; Shift frees the last two
}{
	{"Move", imguizmo.TRANSLATE, 1},
	{"Turn", imguizmo.ROTATEX | imguizmo.ROTATEY | imguizmo.ROTATEZ, 15},
	{"Scale", imguizmo.SCALEU, 0.25},
}

func (t *moveTool) placement() (world.Placement, bool) {
	w := t.e.doc.shown()
	if i, err := layers.Unlocked(w, t.ref.Layer); err != nil || w.Layers[i].Hidden {
		return world.Placement{}, false
	}
	return tools.Lookup(w, t.ref)
}

func (t *moveTool) bounds() (world.Box, bool) {
	p, ok := t.placement()
	if !ok {
		return world.Box{}, false
	}
	return tools.PlacementBounds(p), true
}

func (t *moveTool) drafting() bool { return t.dragging }

func (t *moveTool) forgetIfGone() {
	if _, ok := t.placement(); !ok {
		t.ref = tools.Ref{}
	}
}

// propose shows the chosen prefab in another pose.
func (t *moveTool) propose(verb string, p world.Placement) {
	if now, _ := t.placement(); p == now {
		return
	}
	var w *world.World
	if w, t.err = tools.Move(t.e.doc.shown(), t.ref, p); t.err == nil {
		t.e.doc.propose(verb+" "+p.Prefab.Name, w)
	}
}

func (t *moveTool) press(at imgui.Vec2) {
	t.ref, t.err = tools.Ref{}, nil
	if pick, ok := t.e.scene.pick(t.e.view(), at); ok {
		if ref, ok := tools.Pick(t.e.doc.world(), pick.Hit); ok {
			if _, err := layers.Unlocked(t.e.doc.world(), ref.Layer); !t.e.failed(err) {
				t.ref = ref
			}
		}
	}
}

func (t *moveTool) cancel() bool {
	had := t.ref != tools.Ref{}
	if t.dragging {
		t.e.doc.draft = nil
		imguizmo.Enable(false)
		imguizmo.Enable(true)
	} else {
		t.ref = tools.Ref{}
	}
	t.dragging = false
	return had
}

// end applies something after which the chosen prefab is no longer one.
func (t *moveTool) end(verb string, apply func(*world.World, tools.Ref) (*world.World, error)) {
	p, _ := t.placement()
	if w, err := apply(t.e.doc.world(), t.ref); !t.e.failed(err) {
		t.e.doc.commit(verb+" "+p.Prefab.Name, w)
		t.ref = tools.Ref{}
	}
}

func (t *moveTool) bake()   { t.end("Bake", tools.Bake) }
func (t *moveTool) remove() { t.end("Remove", tools.Remove) }

func vec32(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func (t *moveTool) overlay() {
	p, ok := t.placement()
	if !ok || t.e.blocked() {
		t.dragging = false
		return
	}
	t.e.drawBox(tools.PlacementBounds(p), kit.ColorAccent)
	if !t.dragging {
		t.from, t.matrix = p.At, poseMatrix(p)
	}
	// All is relative to where the drag began, so float32 is exact enough anywhere in the world.
	lens, area := t.e.scene.lens(), t.e.scene.area
	eye := lens.Eye.Sub(viewport.Point(t.from))
	view := mgl32.LookAtV(vec32(eye), vec32(eye.Add(lens.Forward.Mul(max(eye.Len(), 1)))), vec32(lens.Up))
	projection := mgl32.Perspective(float32(2*math.Atan(lens.HalfHeight)), float32(t.e.scene.aspect()), 0.5, 20_000)
	handles := gizmoHandles[t.handles]
	snap := [3]float32{handles.snap, handles.snap, handles.snap}
	if t.e.pointer.shifted() {
		snap = [3]float32{}
	}
	list, end := t.e.overViewportList()
	defer end()
	imguizmo.SetImGuiContext(imgui.CurrentContext())
	imguizmo.BeginFrame()
	imguizmo.SetDrawlistV(list)
	imguizmo.SetRect(float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()))
	imguizmo.SetGizmoSizeClipSpace(2 * kit.Px(90) / float32(area.Dx()))
	imguizmo.ManipulateV(&view[0], &projection[0], handles.operation, imguizmo.WORLD, &t.matrix[0], nil, &snap[0], nil, nil)
	if t.dragging = imguizmo.IsUsing(); t.dragging {
		t.propose(handles.label, t.posed(p))
	}
}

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
func (t *moveTool) posed(p world.Placement) world.Placement {
	// A scale handle may pull one axis; a prefab scales evenly, by the one that moved most.
	lengths, scale := [3]float64{}, 0.0
	was, _ := tools.Lookup(t.e.doc.world(), t.ref)
	for axis := range lengths {
		if lengths[axis] = float64(t.matrix.Col(axis).Len()); axis == 0 || math.Abs(lengths[axis]-was.Scale) > math.Abs(scale-was.Scale) {
			scale = lengths[axis]
		}
	}
	switch gizmoHandles[t.handles].label {
	case "Move":
		for axis := range p.At {
			p.At[axis] = t.from[axis] + int32(math.Round(float64(t.matrix.At(axis, 3))))
		}
	case "Turn":
		var turn [3][3]float64
		for row := range turn {
			for column := range turn[row] {
				turn[row][column] = float64(t.matrix.At(row, column)) / lengths[column]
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

func (t *moveTool) options() {
	p, ok := t.placement()
	if !ok {
		kit.Hint("Click a placed prefab to move, turn or scale it. It stays movable, and follows its file, until it is baked.")
		return
	}
	kit.ValueRow("Prefab", p.Prefab.Name)
	kit.Tooltip(kit.Tip{Title: "Linked to", Help: p.Prefab.Source})
	var handles []kit.Segment
	for _, h := range gizmoHandles {
		handles = append(handles, kit.Segment{Label: h.label})
	}
	kit.Segmented("handles", &t.handles, kit.Fill, handles...)
	kit.Int3Row("Position", (*[3]int32)(&p.At), -world.Limit/2, world.Limit/2)
	poseRows(&p)
	modeRows(&p.Mode, &p.ClearInside)
	t.propose("Change", p)
	t.e.poseButtons()
	if t.err != nil {
		kit.Wrapped(sentence(t.err.Error()), kit.Small, kit.ColorDanger)
	}
	t.e.actionButton("prefab.bake", nil, kit.Secondary)
	t.e.actionButton("prefab.remove", nil, kit.Secondary)
}

func (*moveTool) hints() [][2]string {
	return [][2]string{{"Click", "Choose a prefab"}, {"Shift", "No snapping"}, {", .", "Turn"}, {"Delete", "Remove"}}
}
