package editor

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools"
	"karst/viewport"
	"karst/world"
)

// brushState is the brush's settings. The rest of the editor uses only its Material.
type brushState = tools.Brush

func newBrushState() brushState { return tools.Brush{Op: world.Erase, Radius: 8, Material: 1} }

// resetBrush fits the brush to a document that has just been opened.
func (e *Editor) resetBrush() {
	if e.brush.Material = 1; e.doc.world().Region().Empty() {
		e.brush.Op = world.Add // there is nothing to erase yet
	}
}

func newBrushTool(e *Editor) *brushTool { return &brushTool{e: e} }

// brushTool adds, erases and paints.
type brushTool struct {
	idleTool
	e      *Editor
	stroke *tools.Stroke
	brush  tools.Brush // of the stroke
	last   viewport.Pick
	down   bool      // last is on a surface
	dabbed world.Pos // the last point that the stroke was given
}

// held returns the brush as the modifiers have it: Shift swaps adding and erasing.
func (t *brushTool) held() tools.Brush {
	b := t.e.brush
	if t.e.pointer.shifted() && b.Op != world.Paint {
		b.Op = world.Add + world.Erase - b.Op
	}
	return b
}

// centreOn returns where a dab goes: in the air before a face to add, and else in its voxel.
func centreOn(pick viewport.Pick, op world.Op) world.Pos {
	if op == world.Add {
		return pick.Cell.Add(pick.Normal)
	}
	return pick.Cell
}

func (t *brushTool) press(at imgui.Vec2) {
	if t.brush = t.held(); t.brush.Op != world.Erase && int(t.brush.Material) >= len(t.e.doc.world().Materials) {
		t.e.kit.Toast(kit.Warning, "Choose a material first.")
		return
	}
	t.stroke, t.down = tools.NewStroke(t.e.view(), t.brush), false
	t.drag(at, at)
}

func (t *brushTool) drag(from, to imgui.Vec2) {
	if t.stroke == nil {
		return
	}
	// Picking in the world as it was keeps a stroke from climbing towards the eye, or boring away from it.
	start := t.e.viewOf(t.stroke.Start())
	along(from, to, func(at imgui.Vec2, last bool) {
		pick, ok := t.e.scene.pick(start, at)
		if t.down && (!ok || t.leaps(pick)) {
			t.reach(t.last)
			t.stroke.Lift()
			t.down = false
		}
		if !ok {
			return
		}
		// The stroke joins its points, so a large brush needs few of them.
		moved := viewport.Point(centreOn(pick, t.brush.Op).Sub(t.dabbed)).Len()
		if !t.down || last || moved >= float64(t.brush.Radius)/2 {
			t.reach(pick)
		}
		t.last, t.down = pick, true
	})
	t.e.doc.propose(t.stroke.Label(), t.stroke.World())
}

func (t *brushTool) reach(pick viewport.Pick) {
	t.dabbed = centreOn(pick, t.brush.Op)
	t.stroke.To(t.dabbed)
}

// leaps reports that the cursor has crossed an outline, to a surface so far before
// or behind the last that joining the two would put a beam across the room.
func (t *brushTool) leaps(to viewport.Pick) bool {
	// A surface seen at two degrees from edge-on moves this many pixel widths in depth for each pixel.
	const grazing = 28
	lens := t.e.scene.lens()
	pixel := lens.Spread(float64(to.Distance)) * 2 * lens.HalfHeight / float64(t.e.scene.area.Dy())
	return to.Point.Sub(t.last.Point).Len() > max(2*float64(t.brush.Radius)+4, grazing*dragStep*pixel)
}

func (t *brushTool) finish() {
	if t.stroke != nil {
		t.e.doc.commit(t.stroke.Label(), t.stroke.World())
		t.stroke = nil
	}
}

func (t *brushTool) cancel() bool {
	had := t.stroke != nil
	t.stroke, t.e.doc.draft = nil, nil
	return had
}

func (t *brushTool) preview(s *render.Scene) {
	p, b := &t.e.pointer, t.held()
	if p.hovered && !p.using && p.mods&input.Alt == 0 && (b.Op == world.Add || !p.hover.Ground) {
		form := [...]render.CursorForm{tools.Sphere: render.SphereCursor, tools.Box: render.BoxCursor}[b.Form]
		s.Overlay.Cursor = render.Cursor{Form: form, Op: b.Op, Centre: centreOn(p.hover, b.Op), Radius: b.Radius, Material: b.Material}
	}
}

func (t *brushTool) overlay() {
	if p := &t.e.pointer; p.hovered && p.hover.Ground && t.held().Op == world.Add {
		t.e.drawGround(p.hover.Cell, 6)
	}
}

func (t *brushTool) options() {
	e := t.e
	op, form := int(e.brush.Op), int(e.brush.Form)
	kit.Segmented("op", &op, kit.Fill,
		kit.Segment{Label: "Add", Tip: e.tip("tool.add")}, kit.Segment{Label: "Erase", Tip: e.tip("tool.erase")}, kit.Segment{Label: "Paint", Tip: e.tip("tool.paint")})
	kit.SegmentedRow("Shape", &form, kit.Segment{Label: "Sphere", Icon: kit.IconSphere}, kit.Segment{Label: "Box", Icon: kit.IconCube})
	e.brush.Op, e.brush.Form = world.Op(op), tools.Form(form)
	kit.IntSliderRow("Radius", &e.brush.Radius, kit.Range{Min: tools.MinRadius, Max: tools.MaxRadius, Log: true})
	kit.Tooltip(kit.Tip{Title: "Radius", Shortcut: "[ and ]", Help: "In voxels. 1 is a single voxel."})
	across := 2*e.brush.Radius - 1
	kit.ValueRow("Across", fmt.Sprintf("%s, %.3g m", counted(across, "voxel"), float64(across)*e.doc.world().VoxelMetres))
	if e.brush.Op != world.Erase {
		kit.ValueRow("Material", materialName(e.doc.shown().Materials, e.brush.Material))
	}
}

func (t *brushTool) hints() [][2]string {
	names := [...]string{world.Add: "Add", world.Erase: "Erase", world.Paint: "Paint"}
	hints := [][2]string{{"Drag", names[t.e.brush.Op]}}
	if op := t.e.brush.Op; op != world.Paint {
		hints = append(hints, [2]string{"Shift", names[world.Add+world.Erase-op]})
	}
	return append(hints, [2]string{"Alt", "Pick material"})
}

// resize changes the radius of the tool in use by about a fifth, and by at least one.
func (e *Editor) resize(direction int) {
	radius := e.tool.radius()
	if radius == nil {
		radius = &e.brush.Radius
	}
	*radius = min(max(*radius+direction*max(*radius/5, 1), tools.MinRadius), tools.MaxRadius)
	e.kit.Toast(kit.Info, fmt.Sprintf("Radius %d", *radius))
}
