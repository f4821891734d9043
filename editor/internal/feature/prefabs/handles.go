package prefabs

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/course"
	"karst/scene/property"
	"karst/tools/objects"
)

// What a grip is on, if not a point.
const (
	noPoint = -1
	onSag   = -2
)

// A grip is the handle of an array that was last pressed.
type grip struct {
	of    scene.ID
	point int

	held    bool
	pressed imgui.Vec2
	moved   bool         // far enough from pressed to be a drag
	at, by  mgl64.Vec3   // where the handle was, and how far it has been dragged
	points  []mgl64.Vec3 // as they were
	sag     float64
}

// nearest returns the index of the point whose handle is under a pixel.
func (t *arrayTool) nearest(points []mgl64.Vec3, at imgui.Vec2) int {
	found, least := noPoint, kit.Px(stage.HandleReach)
	for i, p := range points {
		if pixel, ahead := t.e.Stage.PixelOf(p); ahead && kit.PixelLength(pixel.Sub(at)) < least {
			found, least = i, kit.PixelLength(pixel.Sub(at))
		}
	}
	return found
}

// middles returns the middle of each span, where it is dragged to sag.
func middles(p scene.Placed) (at []mgl64.Vec3) {
	if isRing(p) {
		return nil
	}
	return course.Middles(scene.PointsOf(p), p.Get("path").Int() == scene.CurvePath, p.Get("sag").Number()*p.InWorld.Scale)
}

// Handling keeps the gizmo away, as it would stand on the first point.
func (*arrayTool) Handling() bool { return true }

// grab takes hold of the handle at a pixel, or of a new point if that is on the line.
func (t *arrayTool) grab(p scene.Placed, at imgui.Vec2) bool {
	points, sags := scene.PointsOf(p), middles(p)
	g := grip{of: p.ID, point: t.nearest(points, at), held: true, pressed: at, points: points, sag: p.Get("sag").Number()}
	if span := t.nearest(sags, at); g.point != noPoint {
		g.at = points[g.point]
	} else if span != noPoint {
		g.point, g.at = onSag, sags[span]
	} else if g.point, g.at = t.onLine(p, at); g.point != noPoint {
		g.points = slices.Insert(points, g.point, g.at)
		t.setPoints("Insert a point in", p, g.points)
	}
	g.held = g.point != noPoint
	t.grip = g
	return g.held
}

// onLine returns the place on an array's path that is under a pixel, and the index that a point there would have.
func (t *arrayTool) onLine(p scene.Placed, at imgui.Vec2) (int, mgl64.Vec3) {
	const samples = 1024
	path, points := scene.CourseOf(p), scene.PointsOf(p)
	along := make([]mgl64.Vec3, samples)
	for i := range along {
		along[i], _ = path.At(path.Length() * float64(i) / samples)
	}
	i := t.nearest(along, at)
	if i == noPoint || isRing(p) {
		return noPoint, mgl64.Vec3{}
	}
	index := 1
	for _, corner := range path.Before(path.Length() * float64(i) / samples) {
		if index < len(points)-1 && corner == points[index] {
			index++
		}
	}
	return index, stage.Rounded(along[i])
}

func (t *arrayTool) Drag(from, to imgui.Vec2) {
	g, view := &t.grip, t.e.Stage
	p, chosen := t.chosen()
	if !g.held || !chosen || !g.moved && kit.PixelLength(to.Sub(g.pressed)) < kit.Px(stage.ClickSlop) {
		return
	}
	if !g.moved {
		g.moved, from = true, g.pressed
	}
	upright := g.point == onSag || view.Pointer.Shifted()
	a, okFrom := view.DragPoint(from, g.at.Add(g.by), upright)
	b, okTo := view.DragPoint(to, g.at.Add(g.by), upright)
	if !okFrom || !okTo {
		return
	}
	if g.by = g.by.Add(b.Sub(a)); g.point != onSag {
		t.movePoint(p, g.points, stage.Rounded(g.by))
		return
	}
	sag, _ := scene.Array.Properties.Find("sag")
	t.e.objects.Set(sag, sag.Clamp(property.Number(math.Round(g.sag-g.by.Dot(t.e.Stage.Globe().Up(g.at))/p.InWorld.Scale))))
}

// movePoint moves the chosen one from where it is among some. A ring goes with its centre.
func (t *arrayTool) movePoint(p scene.Placed, points []mgl64.Vec3, by mgl64.Vec3) {
	points = slices.Clone(points)
	for i := range points {
		if i == t.grip.point || t.grip.point == 0 && isRing(p) {
			points[i] = points[i].Add(by)
		}
	}
	t.setPoints("Move a point of", p, points)
}

func (t *arrayTool) setPoints(verb string, p scene.Placed, points []mgl64.Vec3) {
	t.e.objects.Propose(verb+" "+p.Name, func(d *scene.Document) objects.Plan { return objects.SetPoints(d, p.ID, points) })
}

func (t *arrayTool) Overlay() {
	e, pointer := t.e, &t.e.Stage.Pointer
	if p, laying := t.laid(); laying {
		e.Stage.DrawReadout(pointer.At, fmt.Sprintf("%d over %.1f m", len(scene.PosesOf(p)), scene.CourseOf(p).Length()*e.Doc.World().VoxelMetres))
	}
	chosen, _ := t.chosen()
	list, end := e.Stage.Canvas()
	defer end()
	for p := range e.objects.Ahead().Objects.Shown(scene.Array) {
		ink, radius := kit.Faded(kit.ColorText, 0.7), float32(3)
		if p.ID == t.laying || p.Object == chosen.Object {
			ink, radius = kit.ColorAccent, 5
			for _, line := range p.Outline() {
				e.Stage.DrawEdged(list, line, ink)
			}
		}
		for i, point := range scene.PointsOf(p) {
			e.Stage.DrawHandle(list, point, radius, ink)
			if p.Object == chosen.Object && t.grip.of == p.ID && t.grip.point == i {
				e.Stage.DrawHandle(list, point, 2, kit.ColorText)
			}
		}
		if p.Object == chosen.Object {
			for _, middle := range middles(p) {
				e.Stage.DrawHandle(list, middle, 4, kit.AxisColours[2])
			}
		}
	}
}
