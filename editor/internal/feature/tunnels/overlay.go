package tunnels

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/render"
	"karst/scene/carve"
	"karst/tools/tunnel"
	"karst/viewport"
	"karst/world"
)

// Overlay draws every tunnel that can be edited, through the rock, and what a click would dig.
func (t *tool) Overlay() {
	e := t.e
	t.sync()
	list, end := e.Stage.Canvas()
	defer end()
	for id, other := range t.all() {
		if id != t.id && e.Selection.Has(id) {
			t.drawTunnel(list, other, kit.ColorAccent, 3.5)
		} else if id != t.id {
			t.drawTunnel(list, other, kit.ColorText, 3.5)
		}
	}
	if chosen := t.tunnel(); t.chosen() {
		if t.drawTunnel(list, chosen, kit.ColorAccent, 4.5); t.hasPoint() {
			e.Stage.DrawHandle(list, chosen.Points[t.point].At, 7, kit.ColorAccent)
			e.Stage.DrawHandle(list, chosen.Points[t.point].At, 2, kit.ColorText)
		}
	}
	if p := &e.Stage.Pointer; p.Over && !p.Using && p.Gesture == stage.NoGesture {
		t.drawHover(list, p.At)
	}
}

// drawTunnel draws a curve and its handles, of a radius in units. What is behind rock is faint, or else a cave is a tangle from within.
func (t *tool) drawTunnel(list *imgui.DrawList, drawn world.Tunnel, c color.NRGBA, radius float32) {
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
			t.drawCurve(list, spots[:end], kit.Faded(c, 0.25))
		}
		spots = spots[end-1:]
	}
	for i, p := range drawn.Points {
		if seen[i] {
			t.e.Stage.DrawHandle(list, p.At, radius, c)
		} else {
			t.e.Stage.DrawHandle(list, p.At, radius-1.5, kit.Faded(c, 0.5))
		}
	}
}

func (t *tool) inSight(p mgl64.Vec3) bool {
	s, lens := t.e.Stage, t.e.Stage.Lens()
	u, v, depth := lens.Project(p)
	if s.View == render.XRay || depth <= 0 || u < 0 || u > 1 || v < 0 || v > 1 {
		return s.View == render.XRay
	}
	_, hidden := t.e.Doc.ViewOf(t.e.Doc.ShownWorld()).See(lens.Ray(u, v), float32(p.Sub(lens.Origin(u, v)).Len()), s.Sight())
	return !hidden
}

func spotsOf(t world.Tunnel) []carve.Spot {
	const spacing = 8 // voxels
	return carve.Sample(t, spacing)
}

func (t *tool) drawCurve(list *imgui.DrawList, spots []carve.Spot, c color.NRGBA) {
	for _, pass := range []struct {
		ink   color.NRGBA
		width float32
	}{{kit.Faded(kit.ColorChrome, float64(c.A)/510), 4}, {c, 2}} {
		for i := 1; i < len(spots); i++ {
			t.e.Stage.DrawLine(list, viewport.Line{spots[i-1].At, spots[i].At}, pass.ink, pass.width)
		}
	}
}

// drawHover shows what a click at a pixel would do.
func (t *tool) drawHover(list *imgui.DrawList, at imgui.Vec2) {
	e := t.e
	if !t.laying() {
		ray, slack := t.rayAt(at)
		if id, index, ok := t.pointAt(at); ok {
			under := t.lookup(id)
			e.Stage.DrawHandle(list, under.Points[index].At, 7, kit.ColorText)
			return
		}
		if id, spot, ok := tunnel.CurveNear(t.all(), ray, slack); ok {
			if under := t.lookup(id); id == t.id {
				e.Stage.DrawHandle(list, spot.At, 4.5, kit.ColorSuccess)
			} else {
				t.drawCurve(list, spotsOf(under), kit.ColorText)
			}
			return
		}
	}
	to, ok := t.aimAt(at)
	if !ok {
		return
	}
	next, ink := t.pointOn(to.floor), kit.ColorSuccess
	up := e.Stage.Globe().Up(to.floor)
	heading := e.Stage.Lens().Level.Cross(up)
	if t.laying() {
		by := to.floor.Sub(t.floor())
		t.drawCurve(list, t.stretchTo(next, to.shaft), ink)
		kit.DrawTag(list, at.Add(imgui.Vec2{Y: kit.Px(-28)}), t.describe(to, by))
		if level := by.Sub(up.Mul(by.Dot(up))); level.Len() > 1 {
			heading = level.Normalize()
		}
	}
	t.drawSection(list, next, heading, ink)
	e.Stage.DrawHandle(list, next.At, 4.5, ink)
}

// stretchTo returns the curve from the chosen point to a next one.
func (t *tool) stretchTo(next world.TunnelPoint, shaft bool) []carve.Spot {
	points := t.tunnel().Points
	switch {
	case shaft || t.growth == asBranch:
		points = []world.TunnelPoint{t.pointOn(t.floor())}
	case t.growth == atStart:
		slices.Reverse(points)
	}
	points = append(points[max(len(points)-2, 0):], next)
	spots := spotsOf(world.Tunnel{Points: points})
	return spots[max(slices.IndexFunc(spots, func(s carve.Spot) bool { return s.Before == len(points)-1 })-1, 0):]
}

func (t *tool) describe(to aim, by mgl64.Vec3) string {
	length, way := by.Len()*t.e.Doc.World().VoxelMetres, "up"
	up := t.e.Stage.Globe().Up(to.floor.Sub(by.Mul(0.5)))
	if by.Dot(up) < 0 {
		way = "down"
	}
	degrees := math.Abs(mgl64.RadToDeg(math.Atan2(by.Dot(up), by.Cross(up).Len())))
	switch {
	case by.Len() < 1:
		return "Finish"
	case to.shaft:
		return fmt.Sprintf("Shaft, %.1f m %s", length, way)
	case to.joins:
		return fmt.Sprintf("Join, %.1f m", length)
	case degrees < 0.5:
		return fmt.Sprintf("%.1f m, level", length)
	}
	return fmt.Sprintf("%.1f m, %.0f° %s", length, degrees, way)
}

// drawSection outlines the passage at a point: across a level heading, and as seen from above.
func (t *tool) drawSection(list *imgui.DrawList, p world.TunnelPoint, heading mgl64.Vec3, c color.NRGBA) {
	const sides = 32
	side, up, down := carve.Extent(t.profile)
	zenith := t.e.Stage.Globe().Up(p.At)
	across := heading.Cross(zenith)
	var upright, level viewport.Line
	for i := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		out := across.Mul(cos * side * p.Radius).Add(p.At)
		upright = viewport.Line{upright[1], out.Add(zenith.Mul(max(sin*up, -down) * p.Radius))}
		if level = (viewport.Line{level[1], out.Add(heading.Mul(sin * side * p.Radius))}); i == 0 {
			continue
		}
		if t.e.Stage.DrawLine(list, upright, c, 1.6); t.e.Stage.Overhead() {
			t.e.Stage.DrawLine(list, level, c, 1.6)
		}
	}
}
