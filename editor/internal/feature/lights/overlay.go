package lights

import (
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/scene"
	"karst/world"
)

// symbol gives a light its own colour, lightened to read on a dark plate.
func symbol(p scene.Placed) (kit.Icon, color.NRGBA) {
	icon, c := kit.Icon(icons.ImageWBIncandescent), scene.LampOf(p).Colour
	if isArea(p.Object) {
		icon = icons.ImageWBIridescent
	} else if scene.IsAimed(p.Object) {
		icon = icons.EditorHighlight
	}
	if !p.Get("on").On() {
		return icon, kit.ColorFaint
	}
	lighten := func(c uint8) uint8 { return 90 + uint8(int(c)*165/255) }
	return icon, color.NRGBA{lighten(c[0]), lighten(c[1]), lighten(c[2]), 255}
}

// drawReach shows a light's size, and its beam as far as the rock that it points at.
func (e *lights) drawReach(list *imgui.DrawList, p scene.Placed) {
	const longestBeam = 120 // voxels
	l := scene.LampOf(p)
	_, ink := symbol(p)
	for _, edge := range scene.Ring(l.At, e.Stage.Lens().Gaze, float64(l.Radius), 32) {
		e.Stage.DrawLine(list, edge, kit.Faded(ink, 0.7), 1)
	}
	if l.Cone == 0 && l.Area.Shape == world.NoArea {
		return
	}
	aim, length := mgl64.Vec3(l.Aim).Normalize(), float64(longestBeam)
	if hit, found := e.Doc.View().Cast(world.NewRay(l.At, aim), longestBeam); found {
		length = max(float64(hit.Distance), 2)
	}
	e.Stage.DrawEdged(list, scene.Line{l.At, aim.Mul(length).Add(l.At)}, kit.Faded(ink, 0.5))
	e.Stage.DrawHandle(list, aim.Mul(length).Add(l.At), 2.5, ink)
	if l.Area.Shape != world.NoArea {
		e.drawSpread(list, l, length, kit.Faded(ink, 0.6))
		return
	}
	cone := func(degrees float64, ink color.NRGBA, every int) {
		// The rim lies on a wall that faces the light, unless the beam is so wide that it would lie far off.
		slant := length / max(math.Cos(mgl64.DegToRad(degrees)/2), 0.5)
		for _, line := range scene.Cone(l, degrees, slant, 48, every) {
			e.Stage.DrawEdged(list, line, ink)
		}
	}
	cone(float64(l.Cone), ink, 12)
	if inner := l.Cone * (1 - l.Blend); l.Blend > 0 && inner > 0 {
		cone(float64(inner), kit.Faded(ink, 0.45), 0)
	}
}

// drawSpread shows where an area light's beam ends, if that is near enough to mean anything.
func (e *lights) drawSpread(list *imgui.DrawList, l world.Lamp, length float64, ink color.NRGBA) {
	const widest = 120 // degrees
	if l.Area.Spread > widest {
		return
	}
	own := scene.Rim(l, 0)
	for i, line := range scene.Rim(l, length) {
		e.Stage.DrawEdged(list, line, ink)
		if i%(len(own)/4) == 0 {
			e.Stage.DrawEdged(list, scene.Line{own[i][0], line[0]}, ink)
		}
	}
}

// Overlay shows where a click would put a light: on a stalk from the surface.
func (t *tool) Overlay() {
	t.sizeHandles()
	p := &t.Stage.Pointer
	if !p.Hovered || p.Using || p.Shifted() || t.objects.OverIcon() {
		return
	}
	if o, ok := t.lightOff(p.Hover, true); ok {
		list, end := t.Stage.Canvas()
		defer end()
		_, ink := symbol(scene.Placed{Object: &o, InWorld: o.Pose})
		t.Stage.DrawEdged(list, scene.Line{p.Hover.Point, o.Pose.At}, kit.ColorText)
		t.Stage.DrawHandle(list, o.Pose.At, 4, ink)
		if isArea(&o) {
			for _, line := range scene.Rim(scene.LampOf(scene.Placed{Object: &o, InWorld: o.Pose}), 0) {
				t.Stage.DrawEdged(list, line, kit.Faded(ink, 0.7))
			}
		}
	}
}
