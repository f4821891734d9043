package editor

import (
	"math"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/tools"
	"karst/viewport"
	"karst/world"
)

// scatterTool strews the chosen prefabs over a surface.
type scatterTool struct {
	idleTool
	e         *Editor
	brush     tools.Scatter
	turns     bool
	spacedFor int32        // the width of the widest prefab that the spacing was set for
	world     *world.World // the drag so far; nil between drags
	placed    int
	lastDab   mgl64.Vec3
	anywhere  bool // there has been a dab in this drag
}

const usualSpacing, widestSpacing = 20, 256 // voxels

func newScatterTool(e *Editor) *scatterTool {
	return &scatterTool{e: e, brush: tools.Scatter{Radius: 32, Spacing: usualSpacing, Scale: [2]float64{0.7, 1.2}}, turns: true}
}

func (t *scatterTool) press(at imgui.Vec2) {
	w := t.e.doc.world()
	t.brush.Prefabs, t.brush.Seed, t.brush.Turn = nil, t.brush.Seed+1, [2]float64{}
	if t.turns {
		t.brush.Turn = [2]float64{-180, 180}
	}
	for _, m := range t.e.shelf.models() {
		next, p, err := m.Adopt(w)
		if t.e.failed(err) {
			return
		}
		w, t.brush.Prefabs = next, append(t.brush.Prefabs, p)
	}
	t.world, t.placed, t.anywhere = w, 0, false
	t.drag(at, at)
}

func (t *scatterTool) drag(from, to imgui.Vec2) {
	along(from, to, func(at imgui.Vec2, _ bool) {
		if t.world == nil {
			return
		}
		pick, ok := t.e.scene.pick(t.e.view(), at)
		if !ok || pick.Ground || t.anywhere && pick.Point.Sub(t.lastDab).Len() < float64(t.brush.Radius)/2 {
			return
		}
		t.lastDab, t.anywhere = pick.Point, true
		placements, err := t.brush.Dab(t.e.viewOf(t.world), pick.Cell, pick.Normal)
		if err == nil && len(placements) > 0 {
			var first tools.Ref
			t.world, first, err = tools.Place(t.world, placements...)
			t.e.chooseLayer(first.Layer)
		}
		if t.e.failed(err) {
			t.finish()
		} else if t.placed += len(placements); t.placed > 0 {
			t.e.doc.propose("Scatter "+counted(t.placed, "prefab"), t.world)
		}
	})
}

// tick sets the spacing when wider or narrower prefabs are chosen, so that copies stand apart.
func (t *scatterTool) tick(time.Duration) bool {
	const apart = 1.75 // widths
	var widest int32
	for _, m := range t.e.shelf.models() {
		widest = max(widest, m.Bounds.Size()[0], m.Bounds.Size()[1])
	}
	if widest != t.spacedFor {
		t.spacedFor, t.brush.Spacing = widest, mgl64.Clamp(math.Round(apart*float64(widest)), usualSpacing, widestSpacing)
	}
	return false
}

func (t *scatterTool) radius() *int { return &t.brush.Radius }

func (t *scatterTool) finish() {
	if t.world != nil {
		t.e.doc.settle()
		t.world = nil
	}
}

func (t *scatterTool) cancel() bool {
	had := t.world != nil
	t.world, t.e.doc.draft = nil, nil
	return had
}

// overlay rings the patch of surface that a dab would reach.
func (t *scatterTool) overlay() {
	p := &t.e.pointer
	if !p.hovered || p.hover.Ground || p.hover.Normal == (world.Pos{}) {
		return
	}
	list, end := t.e.overViewportList()
	defer end()
	for _, side := range ring(p.hover.Point, viewport.Point(p.hover.Normal), float64(t.brush.Radius), 48) {
		t.e.drawLine(list, side, kit.ColorAccent, 1.6)
	}
}

func (t *scatterTool) options() {
	var names []string
	for _, m := range t.e.shelf.models() {
		names = append(names, m.Name)
	}
	kit.ValueRow("Prefabs", strings.Join(names, ", "))
	kit.Hint("Ctrl+click in the library mixes several.")
	b := &t.brush
	number := func(label string, value *float64, r kit.Range) {
		if v := float32(*value); kit.SliderRow(label, &v, r) {
			*value = float64(v)
		}
	}
	kit.IntSliderRow("Radius", &b.Radius, kit.Range{Min: tools.MinRadius, Max: tools.MaxRadius, Unit: "voxels", Log: true})
	number("Spacing", &b.Spacing, kit.Range{Min: 2, Max: widestSpacing, Unit: "voxels", Log: true})
	scales := kit.Range{Min: 0.25, Max: 4, Unit: "×", Decimals: 2, Log: true}
	number("Smallest", &b.Scale[0], scales)
	b.Scale[1] = max(b.Scale[0], b.Scale[1])
	number("Largest", &b.Scale[1], scales)
	b.Scale[0] = min(b.Scale[0], b.Scale[1])
	kit.CheckRow("Random turn", &t.turns)
	alignRow(&b.Align)
	modeRows(&b.Mode, &b.ClearInside)
}

func (*scatterTool) hints() [][2]string { return [][2]string{{"Drag", "Scatter"}, {"[ ]", "Radius"}} }
