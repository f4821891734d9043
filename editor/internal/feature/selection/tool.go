package selection

import (
	"context"
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/render"
	"karst/tools/brush"
	"karst/tools/selection"
	"karst/viewport"
	"karst/world"
)

// The ways to select.
const (
	byBox = iota
	byBrush
	byMaterial
	byConnection
)

// What a connected selection spreads through.
const (
	throughRock = iota
	throughMaterial
	throughAir
)

// selectTool chooses voxels.
type selectTool struct {
	stage.IdleTool
	e *selector
	settings

	// The last gesture met base with a shape, and made the selection. A box can be changed for as long as that stands.
	base, made selection.Set
	used       selection.Mode
	box        world.Box

	dragging bool
	atPress  selection.Set
	anchor   world.Box
	face     int // the one of box that is being dragged: twice its axis, and 1 more for the far one. -1 is none
	painted  selection.Set
	dabbed   world.Pos
}

func (t *selectTool) Size() stage.Size {
	if t.way != byBrush {
		return stage.Size{}
	}
	return stage.Size{Name: "Radius", Voxels: &t.radius, Least: brush.MinRadius, Most: brush.MaxRadius}
}

// heldMode returns the mode as the modifiers have it.
func (t *selectTool) heldMode() selection.Mode {
	switch t.e.Stage.Pointer.Mods & (input.Shift | input.Ctrl) {
	case input.Shift:
		return selection.Add
	case input.Ctrl:
		return selection.Subtract
	case input.Shift | input.Ctrl:
		return selection.Intersect
	}
	return t.mode
}

func (t *selectTool) hidden() world.Shape {
	if t.behindCut {
		return nil
	}
	return t.e.Stage.Hidden()
}

// meet returns a selection after a shape, less what is hidden of it, has met it.
func meet(s selection.Set, mode selection.Mode, shape, hidden world.Shape) (selection.Set, error) {
	if hidden != nil && !shape.Bounds().Empty() && hidden.Covers(shape.Bounds()) != world.None {
		seen, err := selection.Of(shape)
		if err == nil {
			shape, err = seen.Combine(selection.Subtract, hidden)
		}
		if err != nil {
			return s, err
		}
	}
	return s.Combine(mode, shape)
}

// apply makes the selection that the gesture gives with a shape, and reports whether it could.
func (t *selectTool) apply(shape world.Shape) bool {
	s, err := meet(t.base, t.used, shape, t.hidden())
	if t.e.Notices.Failed(err) {
		return false
	}
	t.e.Selection.Voxels, t.made = s, s
	return true
}

func (t *selectTool) setBox(box world.Box) {
	if (box != t.box || t.made != t.e.Selection.Voxels) && t.apply(box) {
		t.box = box
	}
}

func (t *selectTool) selectAll() {
	t.e.Stage.UseTool(t)
	t.e.deselect()
	t.way, t.base, t.used, t.box = byBox, selection.Set{}, selection.Replace, world.Box{}
	t.setBox(t.e.EditedView().World.Region())
}

func (t *selectTool) boxStands() bool {
	return t.way == byBox && !t.box.Empty() && t.made == t.e.Selection.Voxels && !t.made.Empty()
}

func faceMiddle(box world.Box, face int) mgl64.Vec3 {
	p := viewport.Point(box.Min).Add(viewport.Point(box.Max)).Mul(0.5)
	p[face/2] = float64([...]world.Pos{box.Min, box.Max}[face%2][face/2])
	return p
}

// faceAt returns the face whose handle is nearest a pixel and within reach, or -1.
func (t *selectTool) faceAt(at imgui.Vec2) int {
	found, best := -1, kit.Px(stage.HandleReach)
	for face := 0; face < 6 && t.boxStands(); face++ {
		if p, visible := t.e.Stage.PixelOf(faceMiddle(t.box, face)); visible {
			if away := kit.PixelLength(p.Sub(at)); away < best {
				found, best = face, away
			}
		}
	}
	return found
}

func (t *selectTool) cellAt(at imgui.Vec2) (world.Pos, bool) {
	if t.fromAbove() {
		return t.planCell(at)
	}
	pick, ok := t.e.Stage.Pick(t.e.Doc.View(), at)
	if pick.Ground {
		pick.Cell[2] = 0
	}
	return pick.Cell, ok
}

func (t *selectTool) Press(at imgui.Vec2) {
	e := t.e
	t.atPress = e.Selection.Voxels
	t.face = t.faceAt(at)
	if t.face >= 0 && t.heldMode() == t.mode {
		t.dragging, t.anchor = true, t.box
		return
	}
	t.face, t.base, t.used, t.box = -1, e.Selection.Voxels, t.heldMode(), world.Box{}
	cell, ok := t.cellAt(at)
	switch {
	case !ok && t.way != byBrush:
		if t.used == selection.Replace {
			e.deselect()
		}
	case t.way == byBox:
		t.dragging, t.anchor = true, world.Cube(cell, 1)
		t.setBox(t.anchor)
	case t.way == byBrush:
		t.dragging, t.painted = true, selection.Set{}
		t.paint(at, at)
	default:
		t.search(at)
	}
}

func (t *selectTool) Drag(from, to imgui.Vec2) {
	switch {
	case !t.dragging:
	case t.face >= 0:
		t.pull(to)
	case t.way == byBrush:
		t.paint(from, to)
	default:
		if cell, ok := t.cellAt(to); ok {
			t.setBox(t.anchor.Union(world.Cube(cell, 1)))
		}
	}
}

// pull moves a face of the box. Pulled past the opposite one, it becomes that one.
func (t *selectTool) pull(to imgui.Vec2) {
	axis, middle := t.face/2, faceMiddle(t.anchor, t.face)
	by, ok := t.e.Stage.Sightline(to).OnAxis(middle, axis)
	if !ok {
		return
	}
	box, at := t.anchor, int32(math.Round(middle[axis]+by))
	if t.face%2 == 0 {
		box.Min[axis] = box.Max[axis] - 1
	}
	box.Min[axis], box.Max[axis] = min(box.Min[axis], at), max(box.Min[axis]+1, at)
	t.setBox(box)
}

func (t *selectTool) paint(from, to imgui.Vec2) {
	stage.Along(from, to, func(at imgui.Vec2, last bool) {
		cell, ok := t.cellAt(at)
		if !ok || !last && viewport.Point(cell.Sub(t.dabbed)).Len() < float64(t.radius)/3 {
			return
		}
		var err error
		t.dabbed = cell
		t.painted, err = t.painted.Combine(selection.Add, world.Sphere{Centre: cell, Radius: float64(t.radius) - 0.5})
		t.e.Notices.Failed(err)
	})
	t.apply(t.painted)
}

// bounded reports that a search is limited by reach, since the world does not limit it.
func (t *selectTool) bounded() bool {
	return t.e.Selection.Editing == 0 && t.e.Doc.World().Endless() || t.way == byConnection && t.through == throughAir
}

// search selects by the material of the voxel at a pixel, or by what it is joined to.
func (t *selectTool) search(at imgui.Vec2) {
	e, view := t.e, t.e.EditedView()
	pick, _ := e.Stage.Pick(view, at)
	// An X-ray picks air, with the rock before it.
	cell, wantAir := pick.Cell, t.way == byConnection && t.through == throughAir
	if (view.At(cell) == world.Air) != wantAir {
		cell = cell.Add(pick.Normal)
	}
	if pick.Ground || (view.At(cell) == world.Air) != wantAir {
		e.Notices.Toast(kit.Warning, "Click a floor, a wall or a ceiling.")
		return
	}
	within := view.World.Region()
	if t.bounded() {
		within = world.Cube(cell, 1).Grow(int32(t.reach))
	}
	way, same, base, mode, hidden, cut := t.way, t.through == throughMaterial, t.base, t.used, t.hidden(), false
	feature.Perform(e.Env, "Selecting", func(ctx context.Context, report func(float64)) (found selection.Set, err error) {
		switch {
		case way == byConnection:
			found, cut, err = selection.Connected(ctx, view, cell, within, same, report)
		case mode == selection.Subtract || mode == selection.Intersect:
			found, err = selection.ByMaterial(ctx, view, base, view.At(cell), report)
		default:
			found, err = selection.ByMaterial(ctx, view, within, view.At(cell), report)
		}
		if err != nil {
			return base, err
		}
		return meet(base, mode, found, hidden)
	}, func(s selection.Set) {
		e.replaceSelection(s)
		if cut {
			e.Notices.Toast(kit.Info, fmt.Sprintf("It goes on beyond the reach of %d voxels, and was cut off there.", t.reach))
		}
	})
}

func (t *selectTool) Finish() {
	if t.dragging && !t.atPress.Empty() && t.atPress != t.e.Selection.Voxels {
		t.e.dropped = t.atPress
	}
	if t.dragging && t.face < 0 && t.fromAbove() {
		t.deepen()
	}
	t.dragging, t.face = false, -1
}

func (t *selectTool) Cancel() bool {
	had := t.dragging
	t.dragging = false
	if had {
		t.e.Selection.Voxels = t.atPress
	}
	return had
}

func (t *selectTool) Preview(s *render.Scene) {
	if p := &t.e.Stage.Pointer; t.way == byBrush && p.Hovered && !p.Hover.Ground {
		s.Overlay.Cursor = render.Cursor{Form: render.SphereCursor, Op: render.Highlight, Centre: p.Hover.Cell, Radius: t.radius}
	}
}

func (t *selectTool) Overlay() {
	e := t.e
	if !t.boxStands() {
		return
	}
	if t.box != e.Selection.Voxels.Bounds() {
		e.Stage.DrawBox(t.box, kit.Faded(kit.ColorText, 0.5))
	}
	list, end := e.Stage.Canvas()
	defer end()
	if t.dragging {
		kit.DrawTag(list, e.Stage.Pointer.At.Add(imgui.Vec2{Y: kit.Px(-26)}), words.Dimensions(t.box.Size()))
		return
	}
	hovered := t.faceAt(e.Stage.Pointer.At)
	for face := range 6 {
		if face == hovered {
			e.Stage.DrawHandle(list, faceMiddle(t.box, face), 6, kit.AxisColours[face/2])
		} else {
			e.Stage.DrawHandle(list, faceMiddle(t.box, face), 4, kit.AxisColours[face/2])
		}
	}
}

func (t *selectTool) Hints() [][2]string {
	use := [...][2]string{byBox: {"Drag", "Select a box"}, byBrush: {"Drag", "Select"}, byMaterial: {"Click", "Select a material"}, byConnection: {"Click", "Select what is joined"}}
	return [][2]string{use[t.way], {"Shift", "Add"}, {"Ctrl", "Subtract"}, {t.e.Actions.Key("select.move"), "Move"}, {"Esc", "Deselect"}}
}
