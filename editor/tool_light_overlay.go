package editor

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/viewport"
	"karst/world"
)

// lampIcons is the lamps that are in the picture, nearest first. It is worked out again when the picture changes.
type lampIcons struct {
	of    lampPicture
	shown []lampIcon
}

type lampPicture struct {
	world  *world.World
	lens   render.Lens
	sight  world.Sight
	area   image.Rectangle
	chosen int
}

type lampIcon struct {
	index    int
	at       imgui.Vec2
	distance float64
	hidden   bool // behind rock
}

const (
	lampIconRadius = 11 // units
	// Only the nearest lamps get an icon, and a ray to see whether rock hides them. The list in the panel has them all.
	mostLampIcons = 128
	smallBeam     = 8   // voxels: the length of the cone of a lamp that is not chosen
	longestBeam   = 120 // voxels: that of the chosen one ends sooner if it meets rock
)

func (t *lightTool) inPicture() []lampIcon {
	e, c := t.e, &t.icons
	now := lampPicture{e.doc.shown(), e.scene.lens(), e.scene.sight(), e.scene.area, t.chosen()}
	if c.of == now {
		return c.shown
	}
	c.of, c.shown = now, c.shown[:0]
	for i, l := range now.world.Lamps {
		if at, ahead := e.pixelOf(l.At); ahead && image.Pt(int(at.X), int(at.Y)).In(now.area) {
			c.shown = append(c.shown, lampIcon{index: i, at: at, distance: mgl64.Vec3(l.At).Sub(e.scene.sightline(at).From).Len()})
		}
	}
	rank := func(icon lampIcon) float64 {
		if icon.index == now.chosen {
			return -1
		}
		return icon.distance
	}
	slices.SortFunc(c.shown, func(a, b lampIcon) int { return cmp.Compare(rank(a), rank(b)) })
	c.shown = c.shown[:min(len(c.shown), mostLampIcons)]
	for i := range c.shown {
		if icon := &c.shown[i]; !now.sight.XRay {
			pick, ok := e.scene.pick(e.view(), icon.at)
			icon.hidden = ok && !pick.Ground && float64(pick.Distance) < icon.distance-1
		}
	}
	return c.shown
}

// lampAt returns the index of the lamp whose icon is nearest to a pixel and under it, or -1.
func (t *lightTool) lampAt(at imgui.Vec2) int {
	index, nearest := -1, kit.Px(lampIconRadius+2)
	for _, icon := range t.inPicture() {
		if d := pixelLength(icon.at.Sub(at)); d < nearest {
			index, nearest = icon.index, d
		}
	}
	return index
}

func lampColour(l world.Lamp) color.NRGBA {
	return color.NRGBA{l.Colour[0], l.Colour[1], l.Colour[2], 255}
}

func lampSymbol(l world.Lamp) kit.Icon {
	if l.Cone > 0 {
		return icons.EditorHighlight
	}
	return icons.ImageWBIncandescent
}

// lampInk is the lamp's colour, lightened to read on a dark plate.
func lampInk(l world.Lamp) color.NRGBA {
	if l.Off {
		return kit.ColorFaint
	}
	lighten := func(c uint8) uint8 { return 90 + uint8(int(c)*165/255) }
	return color.NRGBA{lighten(l.Colour[0]), lighten(l.Colour[1]), lighten(l.Colour[2]), 255}
}

func (t *lightTool) overlay() {
	t.drawBeams()
	t.showGizmo()
	t.drawIcons()
}

func (t *lightTool) showGizmo() {
	i := t.chosen()
	// A gizmo that appeared under the held button would take hold of it.
	if i < 0 || t.e.pointer.using || t.e.blocked() {
		t.gizmo.dragging = false
		return
	}
	l := t.lamps()[i]
	if !t.gizmo.dragging {
		t.dragFrom = l
	}
	if l.Cone == 0 {
		t.gizmo.handles = moveHandles
	}
	shift, turn, dragged := t.gizmo.showAt(t.e, t.dragFrom.At)
	if !dragged {
		return
	}
	verb := "Move"
	if l.At, l.Aim = shift.Add(t.dragFrom.At), turn.Mul3x1(t.dragFrom.Aim); t.gizmo.handles != moveHandles {
		verb = "Aim"
	}
	t.propose(verb, l)
}

func (t *lightTool) drawBeams() {
	lamps, chosen := t.lamps(), t.chosen()
	list, end := t.e.overViewportList()
	defer end()
	for _, icon := range t.inPicture() {
		if l := lamps[icon.index]; l.Cone > 0 && icon.index != chosen && !icon.hidden {
			t.drawCone(list, l, l.Cone, smallBeam, 12, faded(lampInk(l), 0.8), 3)
		}
	}
	if chosen >= 0 {
		t.drawReach(list, lamps[chosen])
	}
}

func (t *lightTool) drawIcons() {
	e, lamps, chosen := t.e, t.lamps(), t.chosen()
	list, end := e.overViewportList()
	defer end()
	hovered := -1
	if p := &e.pointer; p.over && !p.using && p.gesture == noGesture {
		if hovered = t.lampAt(p.at); hovered < 0 && !p.shifted() {
			t.drawPlacement(list)
		}
	}
	for _, icon := range slices.Backward(t.inPicture()) {
		l, strength := lamps[icon.index], 1.0
		if icon.hidden && icon.index != chosen && icon.index != hovered {
			strength = 0.35
		}
		ring := faded(lampInk(l), 0.6*strength)
		if icon.index == chosen {
			ring = kit.ColorAccent
		}
		list.AddCircleFilled(icon.at, kit.Px(lampIconRadius), kit.Pack(faded(kit.ColorChrome, strength)))
		list.AddCircleV(icon.at, kit.Px(lampIconRadius), kit.Pack(ring), 0, 1.5*kit.Scale())
		kit.DrawIcon(list, lampSymbol(l), icon.at, 16, faded(lampInk(l), strength))
		if icon.index == hovered {
			drawTag(list, icon.at.Sub(imgui.Vec2{Y: kit.Px(lampIconRadius + 15)}), kit.Elide(kit.Literal(lampName(l)), kit.Px(200)))
		}
	}
}

// drawPlacement shows where a click would put a light: on a stalk from the surface.
func (t *lightTool) drawPlacement(list *imgui.DrawList) {
	if position, _, ok := t.offSurface(t.e.pointer.at); ok && t.e.pointer.hovered {
		t.e.drawEdged(list, viewport.Line{t.e.pointer.hover.Point, position}, kit.ColorText)
		t.e.drawHandle(list, position, 4, lampInk(t.next))
	}
}

// drawReach shows the chosen lamp's size, and its beam as far as the rock that it points at.
func (t *lightTool) drawReach(list *imgui.DrawList, l world.Lamp) {
	lens := t.e.scene.lens()
	for _, edge := range ring(l.At, lens.Forward, float64(l.Radius), 32) {
		t.e.drawLine(list, edge, faded(lampInk(l), 0.7), 1)
	}
	if l.Cone == 0 {
		return
	}
	aim, length := mgl64.Vec3(l.Aim).Normalize(), float64(longestBeam)
	if hit, found := t.e.view().Cast(world.NewRay(l.At, aim), longestBeam); found {
		length = max(float64(hit.Distance), 2)
	}
	t.e.drawEdged(list, viewport.Line{l.At, aim.Mul(length).Add(l.At)}, faded(lampInk(l), 0.5))
	t.e.drawHandle(list, aim.Mul(length).Add(l.At), 2.5, lampInk(l))
	// The rim lies on a wall that faces the lamp, unless the beam is so wide that it would lie far off.
	slant := func(degrees float32) float64 { return length / max(math.Cos(mgl64.DegToRad(float64(degrees))/2), 0.5) }
	t.drawCone(list, l, l.Cone, slant(l.Cone), 48, lampInk(l), 12)
	if inner := l.Cone * (1 - l.Blend); l.Blend > 0 && inner > 0 {
		t.drawCone(list, l, inner, slant(inner), 48, faded(lampInk(l), 0.45), 0)
	}
}

// drawCone shows the rim of a beam so many degrees across, with a line from the lamp to every so many of its corners.
func (t *lightTool) drawCone(list *imgui.DrawList, l world.Lamp, degrees float32, slant float64, corners int, c color.NRGBA, every int) {
	aim := mgl64.Vec3(l.Aim).Normalize()
	sin, cos := math.Sincos(mgl64.DegToRad(float64(degrees)) / 2)
	for i, edge := range ring(aim.Mul(slant*cos).Add(l.At), aim, slant*sin, corners) {
		if t.e.drawEdged(list, edge, c); every > 0 && i%every == 0 {
			t.e.drawEdged(list, viewport.Line{l.At, edge[0]}, c)
		}
	}
}
