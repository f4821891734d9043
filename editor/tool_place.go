package editor

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools"
	"karst/viewport"
	"karst/vox/prefab"
	"karst/world"
)

// placeTool puts down the chosen prefab. Its ghost is the real thing, in a world
// that is not committed, so it is lit as it will be.
type placeTool struct {
	idleTool
	e     *Editor
	held  world.Placement // its pose and mode, before snapping
	align bool
	grid  int

	// Each of these is made again only when what it was made from changes.
	adopted struct {
		from, world *world.World
		model       *prefab.Model
	}
	ghost struct {
		base, world *world.World
		placement   world.Placement
		ref         tools.Ref
		err         error
	}
}

func newPlaceTool(e *Editor) *placeTool {
	return &placeTool{e: e, held: world.Placement{Scale: 1}, grid: 1}
}

// aim makes the ghost for a pick, and reports whether there is one.
func (t *placeTool) aim(pick viewport.Pick, picked bool) bool {
	models, w := t.e.shelf.models(), t.e.doc.world()
	if !picked || len(models) == 0 {
		return false
	}
	if a := &t.adopted; a.from != w || a.model != models[0] {
		if a.world, t.held.Prefab, t.ghost.err = models[0].Adopt(w); t.ghost.err != nil {
			a.from = nil
			return false
		}
		a.from, a.model = w, models[0]
	}
	p := tools.SnapToGrid(tools.SnapToSurface(t.held, pick.Hit, t.align), t.grid, pick.Normal)
	if g := &t.ghost; g.base != t.adopted.world || g.placement != p {
		g.base, g.placement = t.adopted.world, p
		g.world, g.ref, g.err = tools.Place(g.base, p)
	}
	return t.ghost.err == nil
}

func (t *placeTool) press(at imgui.Vec2) {
	if !t.aim(t.e.scene.pick(t.e.view(), at)) {
		t.e.failed(t.ghost.err)
		return
	}
	t.e.doc.commit("Place "+t.held.Prefab.Name, t.ghost.world)
	t.e.chooseLayer(t.ghost.ref.Layer)
	// Going on to the gizmo also keeps a second ghost from standing on the first.
	if t.e.toolbox.move.ref = t.ghost.ref; !t.e.pointer.shifted() {
		t.e.tool = t.e.toolbox.move
	}
}

func (t *placeTool) commit() {
	if t.e.pointer.over {
		t.press(t.e.pointer.at)
	}
}

func (t *placeTool) cancel() bool {
	t.e.useTool(t.e.toolbox.brush)
	return true
}

func (t *placeTool) showing() bool {
	p := &t.e.pointer
	return !p.using && t.aim(p.hover, p.hovered)
}

func (t *placeTool) preview(s *render.Scene) {
	if t.showing() {
		s.World = t.ghost.world
	}
}

func (t *placeTool) overlay() {
	if t.showing() {
		t.e.drawBox(tools.PlacementBounds(t.ghost.placement), faded(kit.ColorText, 0.7))
	}
}

func (t *placeTool) options() {
	if models := t.e.shelf.models(); len(models) > 0 {
		kit.ValueRow("Prefab", models[0].Name)
	}
	poseRows(&t.held)
	t.e.poseButtons()
	modeRows(&t.held.Mode, &t.held.ClearInside)
	alignRow(&t.align)
	kit.IntSliderRow("Grid", &t.grid, kit.Range{Min: 1, Max: 64, Unit: "voxels", Log: true})
	tipped("Grid", "It rests on the surface, and snaps to this along it.")
	if t.ghost.err != nil {
		kit.Wrapped(sentence(t.ghost.err.Error()), kit.Small, kit.ColorDanger)
	}
}

func (*placeTool) hints() [][2]string {
	return [][2]string{{"Click", "Place"}, {"Shift", "Place more"}, {", .", "Turn"}, {"M", "Mirror"}, {"Esc", "Stop"}}
}

// poseRows edits how a placement is turned, scaled and mirrored.
func poseRows(p *world.Placement) {
	var turn [3]int32
	for axis, degrees := range p.Turn {
		turn[axis] = int32(math.Round(degrees))
	}
	if kit.Int3Row("Turn", &turn, -360, 360) {
		p.Turn = [3]float64{float64(turn[0]), float64(turn[1]), float64(turn[2])}
	}
	tipped("Turn", "Degrees about X, then Y, then Z.")
	if scale := float32(p.Scale); kit.SliderRow("Scale", &scale, kit.Range{Min: tools.MinScale, Max: tools.MaxScale, Unit: "×", Decimals: 2, Log: true}) {
		p.Scale = max(math.Round(float64(scale)*100)/100, tools.MinScale)
	}
	kit.Row("Mirror")
	for axis := range p.Mirror {
		if axis > 0 {
			imgui.SameLine()
		}
		kit.Checkbox("XYZ"[axis:axis+1], &p.Mirror[axis])
	}
}

func (e *Editor) poseButtons() {
	kit.Row("Quarter turn")
	e.actionIcons(kit.IconButton, "prefab.turn-left", "prefab.turn-right", "prefab.tip")
}

// modeChooser chooses how voxels land. replaces says what that mode does.
func modeChooser(mode *world.PlaceMode, replaces string) {
	chosen := int(*mode)
	kit.Segmented("mode", &chosen, kit.Fill,
		kit.Segment{Label: "Merge", Tip: kit.Tip{Title: "Merge", Help: "Its voxels are added to what is there."}},
		kit.Segment{Label: "Replace", Tip: kit.Tip{Title: "Replace", Help: replaces}},
		kit.Segment{Label: "Carve", Tip: kit.Tip{Title: "Carve", Help: "Its shape is dug out."}})
	*mode = world.PlaceMode(chosen)
}

func modeRows(mode *world.PlaceMode, clearInside *bool) {
	modeChooser(mode, "Its whole box, air included, replaces what is there.")
	kit.CheckRow("Clear inside", clearInside)
	tipped("Clear inside", "Dig out the room it encloses, as for a vault set into rock.")
}

func alignRow(align *bool) {
	kit.CheckRow("Follow walls", align)
	tipped("Follow walls", "Stand it on walls and hang it from ceilings. Otherwise it stays upright.")
}
