package editor

import (
	"fmt"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/brush"
	"karst/viewport"
	"karst/world"
)

// brushTool is every tool that is built on package brush. The brush's mode says which.
type brushTool struct {
	idleTool
	e       *Editor
	drawing drawing // nil between drags
	stroke  *stroke // of the drawing, if it changes the world
	digs    []digStart
	face    hoveredFace
}

// A drawing turns the moves of one drag into calls for its stroke.
type drawing interface {
	drag(from, to imgui.Vec2)
	// tick is called every frame, and reports whether it needs another at once.
	tick(elapsed time.Duration) bool
	overlay()
}

func newBrushTool(e *Editor) *brushTool { return &brushTool{e: e} }

// holds reports whether the brush tool is in use, in a mode.
func (e *Editor) holds(mode brushMode) bool { return e.tool == e.toolbox.brush && e.brush.mode == mode }

// opposite returns what Shift makes of an operation.
func opposite(op brush.Op) brush.Op {
	switch op {
	case brush.Add, brush.Erase:
		return brush.Add + brush.Erase - op
	case brush.Inflate, brush.Erode:
		return brush.Inflate + brush.Erode - op
	}
	return op
}

// op returns the operation as the modifiers have it.
func (t *brushTool) op() brush.Op {
	if t.e.pointer.shifted() {
		return opposite(t.e.brush.op)
	}
	return t.e.brush.op
}

// brushAt returns the brush that a press on a surface would draw with.
func (t *brushTool) brushAt(pick viewport.Pick) brush.Brush {
	state := &t.e.brush
	tip := state.tip(state.op)
	b := brush.Brush{
		Op: t.op(), Form: tip.Shape.form(), Radius: state.Radius, Seed: state.seed, Coat: state.currentCoat(), From: state.replaces,
		Hardness: tip.Hardness, Strength: tip.Strength, Spacing: tip.Spacing, Roughness: tip.Roughness, Grain: tip.Grain,
	}
	if state.mode == voxelMode || state.mode == boxMode {
		b.Form, b.Radius, b.Hardness, b.Strength = brush.Box, 1, 1, 1
	}
	if b.Radius > smallRadius && (b.Form == brush.Sphere || b.Form == brush.Rock) {
		// Round dabs a tenth of a radius apart leave ridges of at most a third of a voxel, and closer ones only cost time.
		b.Spacing = max(b.Spacing, 0.1)
	}
	if b.From == world.Air {
		b.From = pick.Material
	}
	switch {
	case !b.Form.Offers(brush.AxisControl) || tip.Stance == upwards:
		b.Axis = world.Pos{2: 1}
	case tip.Stance == downwards:
		b.Axis = world.Pos{2: -1}
	case b.Op == brush.Erase: // a hole narrows inwards
		b.Axis = world.Pos{}.Sub(facing(t.e.view(), pick))
	default:
		b.Axis = facing(t.e.view(), pick)
	}
	return b
}

// facing returns the axis that the surface about a pick faces along. On rough rock one voxel's face may point anywhere.
func facing(v world.View, pick viewport.Pick) (axis world.Pos) {
	away := viewport.Point(pick.Normal) // it settles a tie, as on a thin sheet
	for d := range world.Cube(world.Pos{}, 1).Grow(2).Positions {
		if v.At(pick.Cell.Add(d.Shl(1))) != world.Air {
			away = away.Sub(viewport.Point(d))
		}
	}
	longest := longestAxis(away)
	if axis[longest] = 1; away[longest] < 0 {
		axis[longest] = -1
	}
	return axis
}

// centreOn returns where a dab goes: in the air before a face to add, and else in its voxel.
func centreOn(pick viewport.Pick, op brush.Op) world.Pos {
	if op == brush.Add {
		return pick.Cell.Add(pick.Normal)
	}
	return pick.Cell
}

func (t *brushTool) press(at imgui.Vec2) {
	e := t.e
	if k, ok := e.knobAt(at); ok {
		t.drawing = &knobDrag{e, k}
		return
	}
	if len(e.strokes.commands) > 0 {
		// One of them may take up another tool.
		e.kit.Toast(kit.Warning, "That click did nothing, as the brush is still at work. "+e.tip("edit.cancel").Shortcut+" cancels its stroke.")
		return
	}
	e.brush.seed++
	view := e.viewOf(e.doc.shown())
	pick, ok := e.scene.pick(view, at)
	if !ok && e.brush.mode != digMode && view.At(cellOf(e.scene.rig.Camera().Eye)) != world.Air {
		e.kit.Toast(kit.Info, "The camera is inside rock, with no surface under the cursor. Fly back out, or press "+e.tip("tool.dig").Shortcut+" to dig from here.")
	}
	switch {
	case e.brush.mode == pickMode:
		if e.brush.mode = e.brush.beforePick; !e.pickMaterial(at) {
			e.brush.mode = pickMode
		}
	case e.brush.mode == digMode:
		t.drawing = t.dig()
	case e.brush.mode == freehandMode || e.brush.mode == voxelMode:
		t.drawing = &freehand{t: t, view: view}
	case !ok:
	case e.brush.mode == lineMode:
		t.drawing = t.line(view, pick)
	case e.brush.mode == boxMode:
		t.drawing = t.box(view, pick)
	case e.brush.mode == extrudeMode && !pick.Ground:
		t.drawing = t.extrude(pick)
	case e.brush.mode == floodMode:
		t.flood(pick)
	}
	t.drag(at, at)
}

// begin queues the stroke of the drag that has just begun.
func (t *brushTool) begin(s stroke) *stroke {
	s.held, s.target = true, brush.Target{Mirror: t.e.brush.mirror.Mirror, Masks: t.e.brushMasks()}
	if masks := t.e.masksInUse(); masks != "" {
		s.idle = "Nothing changed. The brush is masked by " + masks + "."
	}
	t.stroke = &s
	t.e.strokes.add(t.stroke)
	return t.stroke
}

// live reports whether a drag is under way. An error, or the status bar's Cancel, may have ended its stroke.
func (t *brushTool) live() bool {
	if t.stroke != nil && !t.stroke.held {
		t.forget()
	}
	return t.drawing != nil
}

func (t *brushTool) forget() {
	if p := &t.e.pointer; t.e.digging() && p.button == input.Left {
		p.gesture = noGesture
	}
	t.drawing, t.stroke = nil, nil
}

func (t *brushTool) drag(from, to imgui.Vec2) {
	if t.live() {
		t.drawing.drag(from, to)
	}
}

func (t *brushTool) tick(elapsed time.Duration) bool {
	t.backOut()
	return t.live() && t.drawing.tick(elapsed)
}

// lift ends the drag. A large stroke goes on in the background.
func (t *brushTool) lift() {
	if t.stroke != nil {
		t.stroke.held, t.e.strokes.lifted = false, time.Now()
	}
	t.forget()
	t.e.strokes.work(t.e.strokes.patient)
}

func (t *brushTool) finish() {
	t.lift()
	t.e.strokes.work(true)
}

func (t *brushTool) cancel() bool {
	had := t.drawing != nil
	t.forget()
	if t.e.strokes.cancel() {
		t.e.kit.Toast(kit.Info, "Stroke cancelled")
		return true
	}
	return had
}

// pickMaterial chooses the material under a pixel, and reports whether there is one.
func (e *Editor) pickMaterial(at imgui.Vec2) bool {
	pick, ok := e.scene.pick(e.viewOf(e.doc.shown()), at)
	if !ok || pick.Ground {
		return false
	}
	e.brush.material, e.panels.revealMaterial = pick.Material, true
	*e.brush.coatKind() = plainCoat
	e.kit.Toast(kit.Info, "Picked "+materialName(e.doc.world().Materials, pick.Material)+".")
	return true
}

// cursor returns what a press would do under the pointer.
func (t *brushTool) cursor() render.Cursor {
	e, p := t.e, &t.e.pointer
	if _, onKnob := e.knobAt(p.at); !p.hovered || p.using || onKnob || len(e.strokes.strokes) > 0 || e.brush.mode == digMode {
		return render.Cursor{}
	}
	c := render.Cursor{Form: render.BoxCursor, Op: render.Highlight, Centre: p.hover.Cell, Radius: 1, Material: e.brush.shownMaterial()}
	switch mode := e.brush.mode; {
	case p.mods&input.Alt != 0:
	case mode == floodMode:
		c.Form, c.Radius = render.SphereCursor, e.brush.FloodReach
	case mode <= voxelMode:
		b := t.brushAt(p.hover)
		c.Centre, c.Radius, c.Axis = centreOn(p.hover, b.Op), b.Radius, b.Axis
		c.Form = [...]render.CursorForm{
			brush.Sphere: render.SphereCursor, brush.Box: render.BoxCursor, brush.Cylinder: render.CylinderCursor,
			brush.Cone: render.ConeCursor, brush.Rock: render.SphereCursor,
		}[b.Form]
		if mode <= lineMode {
			t.clip(&c, b.Op, p.hover)
		}
		// The ghost has one colour, and one that held the eye would give that to the whole picture.
		if b.Op == brush.Paint && *e.brush.coatKind() == plainCoat || b.Op < brush.Paint && float64(p.hover.Distance) > float64(b.Radius) {
			c.Op = [...]world.Op{brush.Add: world.Add, brush.Erase: world.Erase, brush.Paint: world.Paint}[b.Op]
		}
	}
	if p.hover.Ground && c.Op != world.Add {
		return render.Cursor{}
	}
	return c
}

func (t *brushTool) preview(s *render.Scene) {
	if s.Overlay.Cursor = t.cursor(); t.e.brush.mode == extrudeMode && s.Overlay.Cursor.Form != render.NoCursor {
		s.Overlay.Marks[0] = t.face.over(t.e, s.Overlay.Marks[0])
	}
}

func (t *brushTool) overlay() {
	e, p := t.e, &t.e.pointer
	cursor := t.cursor()
	e.drawMirror(cursor)
	switch {
	case t.live():
		t.drawing.overlay()
	case e.brush.mode == digMode:
		e.drawBore()
	case cursor.Form == render.NoCursor:
	case p.hover.Ground:
		e.drawGround(p.hover.Cell, 6)
	case e.brush.mode == extrudeMode:
		e.drawPull(p.hover, 0)
	}
	e.drawKnobs()
	e.showBrushLimits()
}

func (t *brushTool) hints() [][2]string {
	b, key := &t.e.brush, func(id string) string { return t.e.tip(id).Shortcut }
	size, pick := key("tool.smaller")+" "+key("tool.larger"), [2]string{"Alt", "Pick material"}
	switch b.mode {
	case pickMode:
		return [][2]string{{"Click", "Pick material"}}
	case digMode:
		return [][2]string{{"Hold", "Dig ahead; the mouse steers"}, {key("move.up") + " " + key("move.down"), "Shaft"}, {size, "Radius"}}
	case extrudeMode:
		return [][2]string{{"Drag", "Pull or push a face"}, {"Click", "Out by one"}, {"Shift", "In by one"}}
	case floodMode:
		return [][2]string{{"Click", floodNames[b.FloodAir]}, {"Shift", floodNames[!b.FloodAir]}, {size, "Reach"}, pick}
	}
	hints := [][2]string{{"Drag", b.op.String()}}
	if other := opposite(b.op); other != b.op {
		hints = append(hints, [2]string{"Shift", other.String()})
	}
	if name, value := t.size(); value != nil {
		hints = append(hints, [2]string{size, name})
	}
	return append(hints, pick)
}

// size returns what [ and ] change, or nil.
func (t *brushTool) size() (name string, voxels *int) {
	switch b := &t.e.brush; {
	case b.mode <= lineMode:
		return "Radius", &b.Radius
	case b.mode == boxMode && !b.BoxCorners:
		return "Depth", &b.BoxDepth
	case b.mode == floodMode:
		return "Reach", &b.FloodReach
	case b.mode == digMode:
		return "Radius", &b.DigRadius
	}
	return "", nil
}

// resize changes the size of the tool in use by about a fifth, and by at least one.
func (e *Editor) resize(direction int) {
	name, size := "Radius", e.tool.radius()
	if e.tool == e.toolbox.brush {
		name, size = e.toolbox.brush.size()
	}
	if size == nil {
		e.kit.Toast(kit.Info, "This tool has no size to change.")
		return
	}
	*size = min(max(*size+direction*max(*size/5, 1), brush.MinRadius), brush.MaxRadius)
	e.brush.clamp()
	e.kit.Toast(kit.Info, fmt.Sprintf("%s %s", name, e.inMetres(*size)))
}

// inMetres returns a length as "12 voxels, 1.2 m".
func (e *Editor) inMetres(voxels int) string {
	return fmt.Sprintf("%s, %.3g m", counted(voxels, "voxel"), float64(voxels)*e.doc.world().VoxelMetres)
}
