package editor

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/tools/tunnel"
	"karst/viewport"
	"karst/world"
)

// overlay draws every tunnel that can be edited, through the rock, and what a click would dig.
func (t *tunnelTool) overlay() {
	e := t.e
	t.sync()
	t.carver.follow()
	t.sync() // an edit that was refused has just been taken back
	list, end := e.overViewportList()
	defer end()
	for ref := range tunnel.All(e.doc.shown()) {
		if other, _ := t.carver.lookup(ref); ref != t.ref {
			t.drawTunnel(list, other, kit.ColorText, 3.5)
		}
	}
	if chosen := t.tunnel(); t.chosen() {
		if t.drawTunnel(list, chosen, kit.ColorAccent, 4.5); t.hasPoint() {
			e.drawHandle(list, chosen.Points[t.point].At, 7, kit.ColorAccent)
			e.drawHandle(list, chosen.Points[t.point].At, 2, kit.ColorText)
		}
	}
	if p := &e.pointer; p.over && !p.using && p.gesture == noGesture {
		t.drawHover(list, p.at)
	}
}

// drawTunnel draws a curve and its handles, of a radius in units. What is behind rock is faint, or else a cave is a tangle from within.
func (t *tunnelTool) drawTunnel(list *imgui.DrawList, drawn world.Tunnel, c color.NRGBA, radius float32) {
	seen := make([]bool, len(drawn.Points))
	for i, p := range drawn.Points {
		seen[i] = t.inSight(p.At)
	}
	spots := spotsOf(drawn)
	for len(spots) > 1 {
		to, end := spots[1].Before, 1
		for end < len(spots) && spots[end].Before == to {
			end++
		}
		if seen[to-1] || seen[to] {
			t.drawCurve(list, spots[:end], c)
		} else {
			t.drawCurve(list, spots[:end], faded(c, 0.25))
		}
		spots = spots[end-1:]
	}
	for i, p := range drawn.Points {
		if seen[i] {
			t.e.drawHandle(list, p.At, radius, c)
		} else {
			t.e.drawHandle(list, p.At, radius-1.5, faded(c, 0.5))
		}
	}
}

func (t *tunnelTool) inSight(p mgl64.Vec3) bool {
	s, lens := &t.e.scene, t.e.scene.lens()
	u, v, depth := lens.Project(p)
	if s.view == render.XRay || depth <= 0 || u < 0 || u > 1 || v < 0 || v > 1 {
		return s.view == render.XRay
	}
	_, hidden := t.e.viewOf(t.e.doc.shown()).See(lens.Ray(u, v), float32(p.Sub(lens.Origin(u, v)).Len()), s.sight())
	return !hidden
}

func spotsOf(t world.Tunnel) []tunnel.Spot {
	const spacing = 8 // voxels
	return tunnel.Sample(t, spacing)
}

func (t *tunnelTool) drawCurve(list *imgui.DrawList, spots []tunnel.Spot, c color.NRGBA) {
	for _, pass := range []struct {
		ink   color.NRGBA
		width float32
	}{{faded(kit.ColorChrome, float64(c.A)/510), 4}, {c, 2}} {
		for i := 1; i < len(spots); i++ {
			t.e.drawLine(list, viewport.Line{spots[i-1].At, spots[i].At}, pass.ink, pass.width)
		}
	}
}

// drawHover shows what a click at a pixel would do.
func (t *tunnelTool) drawHover(list *imgui.DrawList, at imgui.Vec2) {
	e := t.e
	if !t.laying() {
		ray, slack := t.rayAt(at)
		if ref, index, ok := t.pointAt(at); ok {
			under, _ := t.carver.lookup(ref)
			e.drawHandle(list, under.Points[index].At, 7, kit.ColorText)
			return
		}
		if ref, spot, ok := tunnel.CurveNear(e.doc.shown(), ray, slack); ok {
			if under, _ := t.carver.lookup(ref); ref == t.ref {
				e.drawHandle(list, spot.At, 4.5, kit.ColorSuccess)
			} else {
				t.drawCurve(list, spotsOf(under), kit.ColorText)
			}
			return
		}
	}
	aim, ok := t.aim(at)
	if !ok {
		return
	}
	next, ink := t.pointOn(aim.floor), kit.ColorSuccess
	heading := e.scene.lens().Right.Cross(mgl64.Vec3{0, 0, 1})
	if t.laying() {
		by := aim.floor.Sub(t.floor())
		t.drawCurve(list, t.stretchTo(next, aim.shaft), ink)
		drawTag(list, at.Add(imgui.Vec2{Y: kit.Px(-28)}), t.describe(aim, by))
		if level := (mgl64.Vec3{by[0], by[1], 0}); level.Len() > 1 {
			heading = level.Normalize()
		}
	}
	t.drawSection(list, next, heading, ink)
	e.drawHandle(list, next.At, 4.5, ink)
}

// stretchTo returns the curve from the chosen point to a next one.
func (t *tunnelTool) stretchTo(next world.TunnelPoint, shaft bool) []tunnel.Spot {
	points := t.tunnel().Points
	switch {
	case shaft || t.growth == asBranch:
		points = []world.TunnelPoint{t.pointOn(t.floor())}
	case t.growth == atStart:
		slices.Reverse(points)
	}
	points = append(points[max(len(points)-2, 0):], next)
	spots := spotsOf(world.Tunnel{Points: points})
	return spots[max(slices.IndexFunc(spots, func(s tunnel.Spot) bool { return s.Before == len(points)-1 })-1, 0):]
}

func (t *tunnelTool) describe(aim tunnelAim, by mgl64.Vec3) string {
	length, way := by.Len()*t.e.doc.world().VoxelMetres, "up"
	if by[2] < 0 {
		way = "down"
	}
	degrees := math.Abs(mgl64.RadToDeg(math.Atan2(by[2], math.Hypot(by[0], by[1]))))
	switch {
	case by.Len() < 1:
		return "Finish"
	case aim.shaft:
		return fmt.Sprintf("Shaft, %.1f m %s", length, way)
	case aim.joins:
		return fmt.Sprintf("Join, %.1f m", length)
	case degrees < 0.5:
		return fmt.Sprintf("%.1f m, level", length)
	}
	return fmt.Sprintf("%.1f m, %.0f° %s", length, degrees, way)
}

// drawSection outlines the passage at a point: across a level heading, and as seen from above.
func (t *tunnelTool) drawSection(list *imgui.DrawList, p world.TunnelPoint, heading mgl64.Vec3, c color.NRGBA) {
	const sides = 32
	side, up, down := tunnel.Extent(t.profile)
	across := heading.Cross(mgl64.Vec3{0, 0, 1})
	var upright, level viewport.Line
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		out := across.Mul(cos * side * p.Radius).Add(p.At)
		upright = viewport.Line{upright[1], out.Add(mgl64.Vec3{0, 0, max(sin*up, -down) * p.Radius})}
		if level = (viewport.Line{level[1], out.Add(heading.Mul(sin * side * p.Radius))}); i == 0 {
			continue
		}
		if t.e.drawLine(list, upright, c, 1.6); t.e.overhead() {
			t.e.drawLine(list, level, c, 1.6)
		}
	}
}
