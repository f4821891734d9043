package sculpt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render"
	"karst/tools/brush"
	"karst/tools/chart"
	"karst/viewport"
	"karst/world"
)

type maskKind int

const (
	materialMask maskKind = iota
	selectionMask
	surfaceMask
	heightMask
	slopeMask
	noiseMask
	maskKinds
)

var maskLooks = [maskKinds]struct {
	name string
	icon kit.Icon
	help string
}{
	{"Material", icons.ImagePalette, "Brushes touch only some materials, or all but those."},
	{"Selection", icons.ImageCropFree, "Brushes touch only what is selected."},
	{"Surface", icons.MapsLayers, "Brushes touch only the rock and the air near a surface."},
	{"Height", icons.EditorVerticalAlignCenter, "Brushes work only between two heights."},
	{"Slope", icons.DeviceSignalCellular4Bar, "Brushes touch only floors, walls or ceilings."},
	{"Noise", icons.ImageGrain, "Brushes work in irregular patches."},
}

func (k maskKind) id() string { return "mask." + strings.ToLower(maskLooks[k].name) }

type maskState struct {
	on        [maskKinds]bool
	materials []world.MaterialID
	except    bool
	low, high int32 // both included
	slopes    brush.Slopes
	seed      uint32 // of the noise, which all strokes share so that their patches join up
	reveal    int    // frames for which the panel scrolls to the masks; it learns its new height a frame late
}

// outside is the voxels that are not in a shape.
type outside struct{ shape world.Shape }

func (outside) Bounds() world.Box { return world.Everywhere }

func (o outside) Covers(b world.Box) world.Coverage {
	return [...]world.Coverage{world.None: world.All, world.Some: world.Some, world.All: world.None}[o.shape.Covers(b)]
}

func (o outside) Mask(corner world.Pos) world.Mask {
	all, inside := world.FullMask, o.shape.Mask(corner)
	all.AndNot(&inside)
	return all
}

// brushMasks returns a copy of the masks in use, with the cutaway.
func (e *sculpt) brushMasks() (masks brush.Masks) {
	b, m := &e.brush, &e.brush.masks
	if masks.Globe = e.Stage.Globe(); e.Stage.Hidden() != nil {
		masks.Clip = outside{e.Stage.Hidden()}
	}
	if m.on[materialMask] {
		masks.Materials, masks.ExceptMaterials = slices.Clone(m.materials), m.except
	}
	if m.on[selectionMask] {
		masks.Selection = e.Selection.Shape()
		if masks.Selection == nil {
			masks.Selection = world.Box{}
		}
	}
	if m.on[surfaceMask] {
		masks.Surface = b.SurfaceDepth
	}
	if m.on[slopeMask] {
		masks.Slopes = m.slopes
	}
	if m.on[noiseMask] {
		masks.Noise = brush.Patches{Size: b.NoiseSize, Cover: b.NoiseCover, Seed: m.seed}
	}
	masks.Height = brush.Heights{On: m.on[heightMask], Min: m.low, Max: m.high}
	return masks
}

// masksInUse names them, as "height and noise".
func (e *sculpt) masksInUse() string {
	var names []string
	for kind, on := range e.brush.masks.on {
		switch {
		case on && maskKind(kind) == selectionMask && e.Selection.Voxels.Empty():
			names = append(names, "an empty selection")
		case on:
			names = append(names, strings.ToLower(maskLooks[kind].name))
		}
	}
	return words.Listed(names)
}

func (e *sculpt) toggleMask(kind maskKind) {
	m := &e.brush.masks
	e.Notices.Toggle(maskLooks[kind].name+" mask", &m.on[kind])
	if !m.on[kind] {
		return
	}
	m.reveal = 2
	switch {
	case kind == materialMask && len(m.materials) == 0:
		m.materials = []world.MaterialID{e.Selection.Material}
		if pick, ok := e.Stage.InView(); ok && !pick.Ground {
			m.materials[0] = pick.Material
		}
	case kind == heightMask && m.low == m.high:
		e.maskFromFloor()
	}
}

// floorHere returns the height of the floor under the camera or, failing that, of the surface in view.
func (e *sculpt) floorHere() int32 {
	if floor, ok := e.Stage.FloorUnder(e.Stage.Rig.Camera().Eye, 1000); ok {
		return floor
	}
	pick, _ := e.Stage.InView()
	return chart.Layer(e.Stage.Globe(), pick.Cell.Add(pick.Normal))
}

// keepsFloor reports whether an operation spares what is under the floor.
func (b *brushState) keepsFloor(op brush.Op) bool {
	return b.KeepFloor && op == brush.Erase && b.mode <= lineMode
}

// keepFloor limits the stroke that has just begun, if it is to, to what is above the floor before a pick.
func (t *brushTool) keepFloor(op brush.Op, pick viewport.Pick) {
	if floor, ok := t.keptFloor(op, pick); ok {
		t.stroke.narrow(floor, world.Limit)
		t.stroke.idle = cmp.Or(t.stroke.idle, "Nothing changed. The brush is keeping the floor.")
	}
}

// clip gives a cursor the heights that a stroke from a pick would keep between.
func (t *brushTool) clip(c *render.Cursor, op brush.Op, pick viewport.Pick) {
	c.Lowest, c.Highest = -world.Limit, world.Limit
	if m := &t.e.brush.masks; m.on[heightMask] {
		c.Clipped, c.Lowest, c.Highest = true, m.low, m.high
	}
	if floor, ok := t.keptFloor(op, pick); ok {
		c.Clipped, c.Lowest = true, max(c.Lowest, floor)
	}
}

// keptFloor returns the height of the floor before a pick, if an operation is to keep it.
// Walls have a foot and floors have stones, so that is the commonest height on the way there.
func (t *brushTool) keptFloor(op brush.Op, pick viewport.Pick) (floor int32, ok bool) {
	if !t.e.brush.keepsFloor(op) {
		return 0, false
	}
	const samples, approach, deepest = 12, 48, 512 // the last two are voxels
	way, votes := t.e.Stage.Lens().Eye.Sub(pick.Point), map[int32]int{}
	way = way.Mul(min(approach/max(way.Len(), 1), 1) / samples)
	for i := range samples {
		if z, ok := t.e.Stage.FloorUnder(pick.Point.Add(way.Mul(float64(i+1))), deepest); ok {
			votes[z]++
			if votes[z] >= votes[floor] {
				floor = z
			}
		}
	}
	return floor, len(votes) > 0
}

// narrow keeps a stroke between two heights, both included, as well as within its masks.
func (s *stroke) narrow(low, high int32) {
	h := &s.target.Masks.Height
	if h.On {
		low, high = max(low, h.Min), min(high, h.Max)
	}
	*h = brush.Heights{On: true, Min: low, Max: high}
	if low > high {
		s.target.Masks.Selection = world.Box{}
	}
}

// maskFromFloor leaves room above the floor for the largest brush.
func (e *sculpt) maskFromFloor() {
	m := &e.brush.masks
	m.low = e.floorHere()
	m.high = m.low + 2*brush.MaxRadius
}

func (e *sculpt) maskRows() {
	m := &e.brush.masks
	var toggles []kit.Toggle
	for kind := range maskKinds {
		toggles = append(toggles, kit.Toggle{Segment: kit.Segment{Icon: maskLooks[kind].icon, Tip: e.Actions.Tip(kind.id())}, On: m.on[kind]})
	}
	if kind := kit.ToggleRow("Masks", toggles...); kind >= 0 {
		e.toggleMask(maskKind(kind))
	}
	if m.reveal > 0 {
		m.reveal--
		imgui.SetScrollHereYV(0)
	}
	imgui.PushIDStr("masks")
	defer imgui.PopID()
	if m.on[materialMask] {
		kit.SwitchRow("Materials", &m.except, kit.Segment{Label: "Only", Tip: kit.Tip{Title: "Only these materials", Help: "And the air beside them, so that you can build on them."}},
			kit.Segment{Label: "All but", Tip: kit.Tip{Title: "All but these materials"}})
		m.materials = e.materialList(m.materials, nil, 1)
	}
	if m.on[selectionMask] && e.Selection.Voxels.Empty() {
		kit.Hint("Nothing is selected, so the brush can change nothing.")
	}
	if m.on[surfaceMask] {
		e.rows("surface_depth")
	}
	if m.on[heightMask] {
		kit.IntRow("Highest", &m.high, -world.Limit, world.Limit-1)
		kit.Tipped("Highest", "The greatest Z that the brush reaches, in voxels. On a planet it is a height over the sea's level.")
		m.low = min(m.low, m.high)
		kit.IntRow("Lowest", &m.low, -world.Limit, world.Limit-1)
		kit.Tipped("Lowest", "The least Z that the brush reaches, in voxels. On a planet it is a height over the sea's level.")
		m.high = max(m.low, m.high)
		if kit.ButtonRow("From this floor", "Brushes leave alone all that is beneath the floor under the camera.") {
			e.maskFromFloor()
		}
	}
	if m.on[slopeMask] {
		toggles = nil
		for i, name := range []string{"Floor", "Wall", "Ceiling"} {
			toggles = append(toggles, kit.Toggle{Segment: kit.Segment{Label: name, Tip: kit.Tip{Title: name, Help: "Walls begin at 50 degrees."}}, On: m.slopes>>i&1 != 0})
		}
		if i := kit.ToggleRow("Slopes", toggles...); i >= 0 && m.slopes != 1<<i {
			m.slopes ^= 1 << i
		}
	}
	if m.on[noiseMask] {
		e.rows("noise_size", "noise_cover")
		if kit.ButtonRow("Other patches", "The patches stay in place from stroke to stroke, until this draws new ones.") {
			m.seed++
		}
	}
}
