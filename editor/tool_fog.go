package editor

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render/look"
	"karst/scene/property"
	"karst/viewport"
	"karst/world"
)

// fogTool places and changes the look's fog volumes.
type fogTool struct {
	idleTool
	e       *Editor
	choice  int            // counted from 1; 0 is none
	next    look.FogVolume // what a click places, but for its position
	placing bool
	gizmo   gizmo
	before  look.Fog // as it was when the drag began
}

func newFogTool(e *Editor) *fogTool {
	return &fogTool{e: e, next: look.FogVolume{Size: [3]float64{80, 80, 40}, Density: 150, Colour: property.Colour{255, 255, 255}}}
}

func (t *fogTool) fog() *look.Fog { return &t.e.doc.state.Look.Fog }

func (t *fogTool) chosen() (v look.FogVolume, ok bool) {
	if all := t.fog().Volumes(); t.choice > 0 && t.choice <= len(all) {
		return all[t.choice-1], true
	}
	return v, false
}

func (e *Editor) fogChosen() bool {
	_, ok := e.toolbox.fog.chosen()
	return ok && e.tool == e.toolbox.fog
}

// replace puts some volumes, or none, in the place of the chosen one.
func (t *fogTool) replace(with ...look.FogVolume) {
	t.e.failed(t.fog().SetVolumes(slices.Replace(slices.Clone(t.fog().Volumes()), t.choice-1, t.choice, with...)))
}

func (t *fogTool) remove() {
	t.replace()
	t.choice, t.e.doc.lookLabel = 0, "Look: delete fog"
}

func (t *fogTool) press(at imgui.Vec2) {
	const grip = 12 // units round a volume's middle
	for i, v := range t.fog().Volumes() {
		if middle, visible := t.e.pixelOf(v.At); visible && pixelLength(middle.Sub(at)) < kit.Px(grip) {
			t.choice = i + 1
			return
		}
	}
	pick, ok := t.e.scene.pick(t.e.view(), at)
	if t.choice, t.before = 0, *t.fog(); !ok {
		return
	}
	v := t.next
	// It sinks a little into the surface, so that it lies on it and does not balance there.
	for axis := range v.At {
		v.At[axis] = math.Round(pick.Point[axis] + float64(pick.Normal[axis])*v.Size[axis]/4)
	}
	if t.placing = !t.e.failed(t.fog().SetVolumes(append(t.fog().Volumes(), v))); t.placing {
		t.choice = len(t.fog().Volumes())
	}
}

// drag draws a new volume out to the cursor.
func (t *fogTool) drag(_, to imgui.Vec2) {
	const least = 4 // voxels, within which it is a click
	v, ok := t.chosen()
	if !ok || !t.placing {
		return
	}
	on := mgl64.Vec3(v.At).Sub(mgl64.Vec3{0, 0, t.next.Size[2] / 4})
	if pick, ok := t.e.scene.pick(t.e.view(), to); ok && pick.Point.Sub(on).Vec2().Len() > least {
		width := min(math.Round(2*pick.Point.Sub(on).Vec2().Len()), mostFogSize)
		v.Size[0], v.Size[1] = width, width
		t.replace(v)
	}
}

const mostFogSize = 20_000 // voxels

func (t *fogTool) finish() {
	if t.placing {
		t.placing, t.e.doc.lookLabel = false, "Look: place fog"
	}
}

func (t *fogTool) drafting() bool { return t.gizmo.dragging }

func (t *fogTool) cancel() bool {
	_, had := t.chosen()
	if t.gizmo.abort() || t.placing {
		*t.fog(), t.placing = t.before, false
	} else {
		t.choice = 0
	}
	return had
}

// fogOutline returns a box's edges, or three rings round a ball.
func fogOutline(v look.FogVolume) (lines []viewport.Line) {
	if v.Box {
		for edge := range viewport.Edges(world.Cube(world.Pos{-1, -1, -1}, 2)) {
			lines = append(lines, edge)
		}
	} else {
		for axis := range 3 {
			lines = append(lines, ring(mgl64.Vec3{}, mgl64.Ident3().Col(axis), 1, 40)...)
		}
	}
	for i := range lines {
		for end, p := range lines[i] {
			lines[i][end] = mgl64.Diag3(v.Size).Mul3x1(p).Mul(0.5).Add(v.At)
		}
	}
	return lines
}

func (t *fogTool) overlay() {
	list, end := t.e.overViewportList()
	for i, v := range t.fog().Volumes() {
		colour := faded(kit.ColorText, 0.5)
		if i+1 == t.choice {
			colour = kit.ColorAccent
		}
		for _, line := range fogOutline(v) {
			t.e.drawEdged(list, line, colour)
		}
		t.e.drawHandle(list, v.At, 5, colour)
	}
	end()
	v, ok := t.chosen()
	if !ok || t.e.pointer.using || t.e.blocked() {
		t.gizmo.dragging = false
		return
	}
	if !t.gizmo.dragging {
		t.before = *t.fog()
	}
	from := t.before.Volumes()[t.choice-1].At
	if shift, _, dragged := t.gizmo.showAt(t.e, from); dragged {
		v.At = shift.Add(from)
		t.replace(v)
	}
}

func (t *fogTool) options() {
	toolTitle("Fog")
	v, ok := t.chosen()
	if !ok {
		kit.Hint("Click a surface to place fog, or drag to set its width. Lights, ore and the sun light it.")
		fogRows(&t.next)
	} else {
		changed := fogRows(&v)
		changed = kit.Halves3Row("Position", &v.At, -world.Limit/2, world.Limit/2) || changed
		if tipped("Position", "Of its middle, in voxels."); changed {
			t.replace(v)
			t.next = v
		}
		if kit.ButtonWith("Delete", icons.ActionDelete, kit.Secondary, kit.Fill) {
			t.remove()
		}
	}
	for i, v := range t.fog().Volumes() {
		entry := kit.Entry{Text: fmt.Sprint("Fog ", i+1), Color: color.NRGBA{v.Colour[0], v.Colour[1], v.Colour[2], 255}, Selected: i+1 == t.choice,
			Detail: fmt.Sprintf("%.1f m wide", v.Size[0]*t.e.doc.world().VoxelMetres)}
		if kit.ListEntry(i, entry) {
			t.choice = i + 1
		}
	}
}

func fogRows(v *look.FogVolume) (changed bool) {
	shape, density, c := 0, float32(v.Density), color.NRGBA{v.Colour[0], v.Colour[1], v.Colour[2], 255}
	if v.Box {
		shape = 1
	}
	changed = kit.SegmentedRow("Shape", &shape, kit.Segment{Label: "Ball", Tip: kit.Tip{Title: "Ball", Help: "Thins out towards its edge."}},
		kit.Segment{Label: "Box", Tip: kit.Tip{Title: "Box", Help: "Even throughout, to fill a room."}})
	if kit.SliderRow("Density", &density, kit.Range{Min: 1, Max: 3000, Limit: 10000, Unit: "per km", Log: true}) {
		v.Density, changed = math.Round(float64(density)), true
	}
	tipped("Density", "At 100, ten metres of it leave 37% of the light behind.")
	changed = kit.ColorRow("Colour", &c) || changed
	tipped("Colour", "The share of the light that it scatters. Dark fog is smoke.")
	changed = kit.Halves3Row("Size", &v.Size, 1, mostFogSize) || changed
	tipped("Size", "Its whole width along X, Y and Z, in voxels.")
	v.Box, v.Colour = shape == 1, property.Colour{c.R, c.G, c.B}
	return changed
}

// volumesRow is the Look panel's way to the tool.
func (t *fogTool) volumesRow(title string) {
	kit.Row(title)
	if kit.ButtonWith(fmt.Sprintf("%d placed…", len(t.fog().Volumes())), icons.ImageWBCloudy, kit.Secondary, kit.Fill) {
		t.e.announceTool(t, "Fog")
		t.e.panels.reveal = toolPanel
	}
}

func (t *fogTool) hints() [][2]string {
	return [][2]string{{"Click", "Place or choose fog"}, {"Drag", "Place and size"}, {t.e.tip("edit.delete").Shortcut, "Remove"}}
}
