package sculpt

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/render"
	"karst/tools/brush"
	"karst/tools/workpiece"
	"karst/viewport"
	"karst/world"
)

// brushTool is every tool that is built on package brush. The brush's mode says which.
type brushTool struct {
	stage.IdleTool
	e       *sculpt
	drawing drawing // nil between drags
	stroke  *stroke // of the drawing, if it changes the world
	digs    []digStart
	face    hoveredFace
	first   objectPress
}

// A drawing turns the moves of one drag into calls for its stroke.
type drawing interface {
	drag(from, to imgui.Vec2)
	// tick is called every frame, and reports whether it needs another at once.
	tick(elapsed time.Duration) bool
	overlay()
}

// holds reports whether the brush tool is in use, in a mode.
func (e *sculpt) holds(mode brushMode) bool { return e.Stage.Tool() == e.tool && e.brush.mode == mode }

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
	if t.e.Stage.Pointer.Shifted() {
		return opposite(t.e.brush.op)
	}
	return t.e.brush.op
}

// brushAt returns the brush that a press on a surface would draw with.
func (t *brushTool) brushAt(pick viewport.Pick) brush.Brush {
	state := &t.e.brush
	tip := state.tip(state.op)
	b := brush.Brush{
		Op: t.op(), Form: tip.Shape.form(), Radius: *state.radius(), Seed: state.seed, Coat: state.currentCoat(t.e.Stage.Globe(), t.e.Selection.Material), From: state.replaces,
		Hardness: tip.Hardness, Strength: tip.Strength, Spacing: tip.Spacing, Roughness: tip.Roughness, Grain: tip.Grain,
	}
	if b.Op.OfCave() {
		return state.caveBrush(b)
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
		b.Axis = t.e.Stage.Globe().UpStep(pick.Point)
	case tip.Stance == downwards:
		b.Axis = world.Pos{}.Sub(t.e.Stage.Globe().UpStep(pick.Point))
	case b.Op == brush.Erase: // a hole narrows inwards
		b.Axis = world.Pos{}.Sub(facing(t.e.Doc.View(), pick))
	default:
		b.Axis = facing(t.e.Doc.View(), pick)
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
	longest := stage.LongestAxis(away)
	axis[longest] = 1
	if away[longest] < 0 {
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

func (t *brushTool) Press(at imgui.Vec2) {
	e := t.e
	if k, ok := e.knobAt(at); ok {
		t.drawing = &knobDrag{e, k}
		return
	}
	if t.entersObject(at) {
		return
	}
	if len(e.strokes.commands) > 0 {
		// One of them may take up another tool.
		e.Notices.Toast(kit.Warning, "That click did nothing, as the brush is still at work. "+e.Actions.Key("edit.cancel")+" cancels its stroke.")
		return
	}
	e.brush.seed++
	view := e.Doc.ViewOf(e.Stage.Seen(e.Doc.ShownWorld()))
	pick, ok := e.Stage.Pick(view, at)
	if !ok && e.brush.mode != digMode && view.At(world.PosAt(e.Stage.Rig.Camera().Eye)) != world.Air {
		e.Notices.Toast(kit.Info, "The camera is inside rock, with no surface under the cursor. Fly back out, or press "+e.Actions.Key("tool.dig")+" to dig from here.")
	}
	switch {
	case e.brush.mode == pickMode:
		e.brush.mode = e.brush.beforePick // whose coat the material is for
		if !e.pickMaterial(at) {
			e.brush.mode = pickMode
		}
	case e.brush.mode == digMode:
		t.drawing = t.dig()
	case e.brush.mode == freehandMode || e.brush.mode == voxelMode:
		t.drawing = &freehand{t: t, view: view}
	case !ok:
	case t.needsOwnVoxel() && t.spares(pick) != "":
		e.Notices.Toast(kit.Info, t.spares(pick))
	case e.brush.mode == lineMode:
		t.drawing = t.line(view, pick)
	case e.brush.mode == boxMode:
		t.drawing = t.box(view, pick)
	case e.brush.mode == extrudeMode && !pick.Ground:
		t.drawing = t.extrude(pick)
	case e.brush.mode == floodMode:
		t.flood(pick)
	}
	t.Drag(at, at)
}

// begin queues the stroke of the drag that has just begun.
func (t *brushTool) begin(s stroke, on viewport.Pick) *stroke {
	s.aim = workpiece.At(on.Hit)
	if why := t.spares(on); why != "" {
		s.idle = why
		if t.op() != brush.Add && t.e.Selection.Editing == 0 {
			s.spared = why
		}
	}
	s.held, s.target = true, brush.Target{Mirror: t.e.brush.mirror.Mirror, Masks: t.e.brushMasks()}
	if masks := t.e.masksInUse(); masks != "" {
		s.idle = "Nothing changed. The brush is masked by " + masks + "."
	}
	t.stroke = &s
	t.e.strokes.add(t.stroke)
	return t.stroke
}

// needsOwnVoxel reports that a press works on the very voxel that it meets.
func (t *brushTool) needsOwnVoxel() bool {
	b := &t.e.brush
	return b.mode == extrudeMode || b.mode == floodMode && b.FloodAir == t.e.Stage.Pointer.Shifted()
}

// spares says why the brush leaves a picked voxel alone, if that is another object's.
func (t *brushTool) spares(pick viewport.Pick) string {
	e := t.e
	if pick.Material == world.Air {
		return ""
	}
	if e.Selection.Editing != 0 {
		if e.EditedView().At(pick.Cell) != world.Air {
			return ""
		}
		return "That is not the object being edited. " + e.Actions.Key("edit.cancel") + " leaves it."
	}
	if p, spared := e.Spared(pick.Cell); spared {
		return "Brushes leave “" + p.Name + "” alone. Double-click it to edit it."
	}
	return ""
}

// live reports whether a drag is under way. An error, or the status bar's Cancel, may have ended its stroke.
func (t *brushTool) live() bool {
	if t.stroke != nil && !t.stroke.held {
		t.forget()
	}
	return t.drawing != nil
}

func (t *brushTool) forget() {
	if p := &t.e.Stage.Pointer; t.Driving() && p.Button == input.Left {
		p.Gesture = stage.NoGesture
	}
	t.drawing, t.stroke = nil, nil
}

func (t *brushTool) Drag(from, to imgui.Vec2) {
	if t.live() {
		t.drawing.drag(from, to)
	}
}

func (t *brushTool) Tick(elapsed time.Duration) bool {
	t.backOut()
	return t.live() && t.drawing.tick(elapsed)
}

// Lift ends the drag. A large stroke goes on in the background.
func (t *brushTool) Lift() {
	if t.stroke != nil {
		t.stroke.held, t.e.strokes.lifted = false, time.Now()
	}
	t.forget()
	t.e.strokes.work(t.e.Jobs.Patient)
}

func (t *brushTool) Finish() {
	t.Lift()
	t.e.strokes.work(true)
}

func (t *brushTool) Cancel() bool {
	had := t.drawing != nil
	t.forget()
	if t.e.strokes.cancel() {
		t.e.Notices.Toast(kit.Info, "Stroke cancelled")
		return true
	}
	return had
}

// pickMaterial chooses the material under a pixel, and reports whether there is one.
func (e *sculpt) pickMaterial(at imgui.Vec2) bool {
	pick, ok := e.Stage.Pick(e.Doc.ViewOf(e.Doc.ShownWorld()), at)
	if !ok || pick.Ground {
		return false
	}
	e.Selection.Material = e.Doc.ShownWorld().Materials.StillOf(pick.Material)
	*e.brush.coatKind() = plainCoat
	e.Notices.Toast(kit.Info, "Picked "+words.MaterialName(e.Doc.World().Materials, pick.Material)+".")
	return true
}

// cursor returns what a press would do under the pointer.
func (t *brushTool) cursor() render.Cursor {
	e, p := t.e, &t.e.Stage.Pointer
	if _, onKnob := e.knobAt(p.At); !p.Hovered || p.Using || onKnob || len(e.strokes.strokes) > 0 || e.brush.mode == digMode {
		return render.Cursor{}
	}
	c := render.Cursor{Form: render.BoxCursor, Op: render.Highlight, Centre: p.Hover.Cell, Radius: 1, Material: e.brush.shownMaterial(e.Selection.Material)}
	switch mode := e.brush.mode; {
	case p.Mods&input.Alt != 0:
	case mode == floodMode:
		c.Form, c.Radius = render.SphereCursor, e.brush.FloodReach
	case mode <= voxelMode:
		b := t.brushAt(p.Hover)
		c.Centre, c.Radius, c.Axis = centreOn(p.Hover, b.Op), b.Radius, b.Axis
		c.Form = [...]render.CursorForm{
			brush.Sphere: render.SphereCursor, brush.Box: render.BoxCursor, brush.Cylinder: render.CylinderCursor,
			brush.Cone: render.ConeCursor, brush.Rock: render.SphereCursor,
		}[b.Form]
		if mode <= lineMode {
			t.clip(&c, b.Op, p.Hover)
		}
		// The ghost has one colour, and one that held the eye would give that to the whole picture.
		if b.Op == brush.Paint && *e.brush.coatKind() == plainCoat || b.Op < brush.Paint && float64(p.Hover.Distance) > float64(b.Radius) {
			c.Op = [...]world.Op{brush.Add: world.Add, brush.Erase: world.Erase, brush.Paint: world.Paint}[b.Op]
		}
	}
	if p.Hover.Ground && c.Op != world.Add {
		return render.Cursor{}
	}
	return c
}

func (t *brushTool) Preview(s *render.Scene) {
	s.Overlay.Cursor = t.cursor()
	if t.e.brush.mode == extrudeMode && s.Overlay.Cursor.Form != render.NoCursor {
		s.Overlay.Marks[0] = t.face.over(t.e, s.Overlay.Marks[0])
	}
}

func (t *brushTool) Overlay() {
	e, p := t.e, &t.e.Stage.Pointer
	cursor := t.cursor()
	e.drawMirror(cursor)
	switch {
	case t.live():
		t.drawing.overlay()
	case e.brush.mode == digMode:
		e.drawBore()
	case cursor.Form == render.NoCursor:
	case p.Hover.Ground:
		e.Stage.DrawGround(p.Hover.Cell, 6)
	case e.brush.mode == extrudeMode:
		e.drawPull(p.Hover, 0)
	}
	e.drawKnobs()
	e.showBrushLimits()
}

func (t *brushTool) Hints() [][2]string {
	b, key := &t.e.brush, t.e.Actions.Key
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
	if b.op.OfCave() {
		hints = append(hints, [2]string{key("tool.cave"), "Next mode"})
	}
	if s := t.Size(); s.Voxels != nil {
		hints = append(hints, [2]string{size, s.Name})
	}
	return append(hints, pick)
}

// size returns the setting that [ and ] change and its key, or nil.
func (b *brushState) size() (key string, voxels *int) {
	switch {
	case b.mode <= lineMode && b.op.OfCave():
		return "cave.radius", b.radius()
	case b.mode <= lineMode:
		return "radius", b.radius()
	case b.mode == boxMode && !b.BoxCorners:
		return "box_depth", &b.BoxDepth
	case b.mode == floodMode:
		return "flood_reach", &b.FloodReach
	case b.mode == digMode:
		return "dig_radius", &b.DigRadius
	}
	return "", nil
}

func (t *brushTool) Size() stage.Size {
	key, voxels := t.e.brush.size()
	if voxels == nil {
		return stage.Size{}
	}
	f := schema.Only(key)[0]
	return stage.Size{Name: f.Title, Voxels: voxels, Least: int(f.Min), Most: int(f.Max)}
}
