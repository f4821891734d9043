package editor

import (
	"context"
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/render"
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
	idleTool
	e         *Editor
	way       int
	mode      selection.Mode // with no modifier held
	through   int
	size      int  // the brush's radius
	reach     int  // voxels from the click that a search goes, where the world sets no bound
	thickness int  // voxels: of a hollow's wall, and of growing and shrinking
	behindCut bool // select what the cutaway hides, too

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

func newSelectTool(e *Editor) *selectTool {
	return &selectTool{e: e, size: 6, reach: 192, thickness: 2, face: -1}
}

func (t *selectTool) radius() *int { return &t.size }

// heldMode returns the mode as the modifiers have it.
func (t *selectTool) heldMode() selection.Mode {
	switch t.e.pointer.mods & (input.Shift | input.Ctrl) {
	case input.Shift:
		return selection.Add
	case input.Ctrl:
		return selection.Subtract
	case input.Shift | input.Ctrl:
		return selection.Intersect
	}
	return t.mode
}

func (t *selectTool) hidden() world.Box {
	if t.behindCut {
		return world.Box{}
	}
	return t.e.scene.cut
}

// meet returns a selection after a shape, less what is hidden of it, has met it.
func meet(s selection.Set, mode selection.Mode, shape world.Shape, hidden world.Box) (selection.Set, error) {
	if hidden.Overlaps(shape.Bounds()) {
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
	if t.e.failed(err) {
		return false
	}
	t.e.selection, t.made = s, s
	return true
}

func (t *selectTool) setBox(box world.Box) {
	if (box != t.box || t.made != t.e.selection) && t.apply(box) {
		t.box = box
	}
}

func (t *selectTool) selectAll() {
	t.e.useTool(t)
	t.e.deselect()
	t.way, t.base, t.used, t.box = byBox, selection.Set{}, selection.Replace, world.Box{}
	t.setBox(t.e.doc.world().Region())
}

func (t *selectTool) boxStands() bool {
	return t.way == byBox && !t.box.Empty() && t.made == t.e.selection && !t.made.Empty()
}

func faceMiddle(box world.Box, face int) mgl64.Vec3 {
	p := viewport.Point(box.Min).Add(viewport.Point(box.Max)).Mul(0.5)
	p[face/2] = float64([...]world.Pos{box.Min, box.Max}[face%2][face/2])
	return p
}

// faceAt returns the face whose handle is nearest a pixel and within reach, or -1.
func (t *selectTool) faceAt(at imgui.Vec2) int {
	found, best := -1, kit.Px(handleReach)
	for face := 0; face < 6 && t.boxStands(); face++ {
		if p, visible := t.e.pixelOf(faceMiddle(t.box, face)); visible {
			if away := pixelLength(p.Sub(at)); away < best {
				found, best = face, away
			}
		}
	}
	return found
}

func (t *selectTool) cellAt(at imgui.Vec2) (world.Pos, bool) {
	pick, ok := t.e.scene.pick(t.e.view(), at)
	if pick.Ground {
		pick.Cell[2] = 0
	}
	return pick.Cell, ok
}

func (t *selectTool) press(at imgui.Vec2) {
	e := t.e
	t.atPress = e.selection
	if t.face = t.faceAt(at); t.face >= 0 && t.heldMode() == t.mode {
		t.dragging, t.anchor = true, t.box
		return
	}
	t.face, t.base, t.used, t.box = -1, e.selection, t.heldMode(), world.Box{}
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

func (t *selectTool) drag(from, to imgui.Vec2) {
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
	by, ok := t.e.scene.sightline(to).OnAxis(middle, axis)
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
	along(from, to, func(at imgui.Vec2, last bool) {
		cell, ok := t.cellAt(at)
		if !ok || !last && viewport.Point(cell.Sub(t.dabbed)).Len() < float64(t.size)/3 {
			return
		}
		var err error
		t.dabbed = cell
		t.painted, err = t.painted.Combine(selection.Add, world.Sphere{Centre: cell, Radius: float64(t.size) - 0.5})
		t.e.failed(err)
	})
	t.apply(t.painted)
}

// bounded reports that a search is limited by reach, since the world does not limit it.
func (t *selectTool) bounded() bool {
	return t.e.doc.world().Endless() || t.way == byConnection && t.through == throughAir
}

// search selects by the material of the voxel at a pixel, or by what it is joined to.
func (t *selectTool) search(at imgui.Vec2) {
	e, view := t.e, t.e.view()
	pick, _ := e.scene.pick(view, at)
	// An X-ray picks air, with the rock before it.
	cell, wantAir := pick.Cell, t.way == byConnection && t.through == throughAir
	if (view.At(cell) == world.Air) != wantAir {
		cell = cell.Add(pick.Normal)
	}
	if pick.Ground || (view.At(cell) == world.Air) != wantAir {
		e.kit.Toast(kit.Warning, "Click a floor, a wall or a ceiling.")
		return
	}
	within := view.World.Region()
	if t.bounded() {
		within = world.Cube(cell, 1).Grow(int32(t.reach))
	}
	way, same, base, mode, hidden, cut := t.way, t.through == throughMaterial, t.base, t.used, t.hidden(), false
	perform(e, "Selecting", func(ctx context.Context, report func(float64)) (found selection.Set, err error) {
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
		if e.replaceSelection(s); cut {
			e.kit.Toast(kit.Info, fmt.Sprintf("It goes on beyond the reach of %d voxels, and was cut off there.", t.reach))
		}
	})
}

func (t *selectTool) finish() {
	if t.dragging && !t.atPress.Empty() && t.atPress != t.e.selection {
		t.e.selecting.dropped = t.atPress
	}
	t.dragging, t.face = false, -1
}

func (t *selectTool) cancel() bool {
	had := t.dragging
	if t.dragging = false; had {
		t.e.selection = t.atPress
	}
	return had
}

func (t *selectTool) preview(s *render.Scene) {
	if p := &t.e.pointer; t.way == byBrush && p.hovered && !p.hover.Ground {
		s.Overlay.Cursor = render.Cursor{Form: render.SphereCursor, Op: render.Highlight, Centre: p.hover.Cell, Radius: t.size}
	}
}

func (t *selectTool) overlay() {
	e := t.e
	if !t.boxStands() {
		return
	}
	if t.box != e.selection.Bounds() {
		e.drawBox(t.box, faded(kit.ColorText, 0.5))
	}
	list, end := e.overViewportList()
	defer end()
	if t.dragging {
		drawTag(list, e.pointer.at.Add(imgui.Vec2{Y: kit.Px(-26)}), dimensions(t.box.Size()))
		return
	}
	hovered := t.faceAt(e.pointer.at)
	for face := range 6 {
		if face == hovered {
			e.drawHandle(list, faceMiddle(t.box, face), 6, axisColours[face/2])
		} else {
			e.drawHandle(list, faceMiddle(t.box, face), 4, axisColours[face/2])
		}
	}
}

func (t *selectTool) hints() [][2]string {
	use := [...][2]string{byBox: {"Drag", "Select a box"}, byBrush: {"Drag", "Select"}, byMaterial: {"Click", "Select a material"}, byConnection: {"Click", "Select what is joined"}}
	return [][2]string{use[t.way], {"Shift", "Add"}, {"Ctrl", "Subtract"}, {t.e.tip("select.move").Shortcut, "Move"}, {"Esc", "Deselect"}}
}
