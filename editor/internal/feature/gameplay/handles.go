package gameplay

import (
	"image/color"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/entities"
	"karst/tools/objects"
	"karst/viewport"
)

// A handle is a point of the chosen object that can be dragged.
type handle struct {
	at     mgl64.Vec3
	ink    color.NRGBA
	radius float32 // units
	// grab takes hold of it, and returns what a drag then does.
	grab func() func(to imgui.Vec2)
}

// pointOf is one point of a path. Its zero is none.
type pointOf struct {
	path  scene.ID
	index int
}

func (t *tool) handles() []handle {
	switch p, chosen := t.editable(); {
	case !chosen:
	case p.Kind == scene.Path:
		return t.pointHandles(p)
	case p.Kind == scene.Volume:
		return t.faceHandles(p)
	case p.Kind == scene.Marker || p.Kind == scene.Spawn:
		return []handle{t.facingHandle(p)}
	}
	return nil
}

// handleAt leaves the chosen object's icon to be dragged, where a handle lies under that.
func (t *tool) handleAt(at imgui.Vec2) (found handle, ok bool) {
	nearest := kit.Px(stage.HandleReach)
	if p, chosen := t.editable(); chosen && p.Kind != scene.Path {
		if icon, ahead := t.Stage.PixelOf(t.Doc.Shown().EntityOf(p).Middle()); ahead {
			nearest = min(nearest, kit.PixelLength(icon.Sub(at))-1)
		}
	}
	for _, h := range t.handles() {
		if pixel, ahead := t.Stage.PixelOf(h.at); ahead && kit.PixelLength(pixel.Sub(at)) < nearest {
			found, ok, nearest = h, true, kit.PixelLength(pixel.Sub(at))
		}
	}
	return found, ok
}

// drawHandles follows the outlines and the icons, so that it is over them.
func (t *tool) drawHandles() {
	if t.Stage.Tool() != t {
		return
	}
	hovered, _ := t.handleAt(t.Stage.Pointer.At)
	list, end := t.Stage.Canvas()
	defer end()
	for _, h := range t.handles() {
		if hovered.grab != nil && h.at == hovered.at && t.Stage.Pointer.Over {
			h.radius += 1.5
		}
		t.Stage.DrawHandle(list, h.at, h.radius, h.ink)
	}
}

func (t *tool) facingHandle(p scene.Placed) handle {
	return handle{p.Outline()[0][1], kit.ColorAccent, 4, func() func(imgui.Vec2) {
		return func(to imgui.Vec2) {
			if heading, ok := t.headingTo(p.InWorld.At, to); ok {
				t.objects.Repose("Turn", func(pose scene.Pose) scene.Pose {
					return t.headed(pose, p.InWorld.At, heading)
				})
			}
		}
	}}
}

func (t *tool) faceHandles(p scene.Placed) (all []handle) {
	size := p.Get("size").Vector()
	icon, _ := t.Stage.PixelOf(p.InWorld.At)
	for face := range 6 {
		axis, out := face/2, mgl64.Ident3().Col(face/2).Mul(float64(face%2*2-1))
		at := p.InWorld.Point(out.Mul(size[axis] / 2))
		if pixel, _ := t.Stage.PixelOf(at); kit.PixelLength(pixel.Sub(icon)) < kit.Px(iconRim) { // it would cover the icon, and move along the sightline
			continue
		}
		all = append(all, handle{at, kit.AxisColours[axis], 4, func() func(imgui.Vec2) { return t.moveFace(p, axis, out) }})
	}
	return all
}

// moveFace leaves the opposite face where it is.
func (t *tool) moveFace(p scene.Placed, axis int, out mgl64.Vec3) func(imgui.Vec2) {
	along := func(at imgui.Vec2) (float64, bool) {
		line := t.Stage.Sightline(at)
		own := func(point mgl64.Vec3) mgl64.Vec3 { return scene.PoseAt(point).Under(p.InWorld).At }
		from := own(line.From)
		return viewport.Sightline{From: from, Along: own(line.From.Add(line.Along)).Sub(from).Normalize()}.OnAxis(mgl64.Vec3{}, axis)
	}
	start, held := along(t.pressed)
	return func(to imgui.Vec2) {
		now, ok := along(to)
		if !ok || !held {
			return
		}
		o, size := *p.Object, p.Get("size").Vector()
		was := size[axis]
		size[axis] += math.Round((now - start) * out[axis])
		entities.Resize(&o, size)
		o.Pose.At = p.Pose.Point(out.Mul((o.Get("size").Vector()[axis] - was) / 2))
		t.objects.Propose("Resize "+p.Name, func(d *scene.Document) objects.Plan {
			return objects.Edit(d, []scene.ID{p.ID}, func(edited *scene.Object) error {
				edited.Pose, edited.Values = o.Pose, o.Values
				return nil
			})
		})
	}
}

// pointHandles has a small one between each two points, which becomes another.
func (t *tool) pointHandles(p scene.Placed) (all []handle) {
	points := scene.PointsOf(p)
	for i, at := range points {
		ink := kit.ColorAccent
		if t.point == (pointOf{p.ID, i}) {
			ink = kit.ColorText
		}
		all = append(all, handle{at, ink, 5, func() func(imgui.Vec2) { return t.movePoint(p, points, i) }})
		if i+1 < len(points) && t.extending == 0 {
			middle := stage.Rounded(at.Add(points[i+1]).Mul(0.5))
			all = append(all, handle{middle, kit.Faded(kit.ColorAccent, 0.6), 2.5, func() func(imgui.Vec2) {
				return t.movePoint(p, slices.Insert(slices.Clone(points), i+1, middle), i+1)
			}})
		}
	}
	return all
}

func (t *tool) movePoint(p scene.Placed, points []mgl64.Vec3, i int) func(imgui.Vec2) {
	if len(points) == len(p.Points) {
		t.point = pointOf{p.ID, i}
	}
	return func(to imgui.Vec2) {
		at, ok := t.floorAt(to)
		if t.Stage.Pointer.Shifted() {
			at, ok = t.Stage.DragPoint(to, points[i], true)
			at = points[i].Add(stage.Rounded(at))
		}
		if ok {
			t.point, points[i] = pointOf{p.ID, i}, at
			t.setPoints("Move a point of", p, points)
		}
	}
}

func (t *tool) setPoints(verb string, p scene.Placed, points []mgl64.Vec3) {
	t.objects.Propose(verb+" "+p.Name, func(d *scene.Document) objects.Plan { return objects.SetPoints(d, p.ID, points) })
}

// extend adds a point to a path. A double click ends it, and so does a click on its first point, which closes it.
func (t *tool) extend(p scene.Placed, at imgui.Vec2) {
	points := scene.PointsOf(p)
	first, _ := t.Stage.PixelOf(points[0])
	switch to, found := t.floorAt(at); {
	case t.Stage.Pointer.Doubles(t.last):
		t.extending = 0
	case len(points) > 2 && kit.PixelLength(first.Sub(at)) < kit.Px(stage.HandleReach):
		loop, _ := scene.Path.Properties.Find("loop")
		t.objects.Set(loop, property.Switch(true))
		t.extending = 0
	case found:
		t.last = t.Stage.Pointer.Click()
		t.setPoints("Lengthen", p, append(points, to))
	}
}

// Subject has Delete take away the point of a path that was last pressed.
func (t *tool) Subject() *feature.Subject {
	p, chosen := t.editable()
	if i := t.point.index; chosen && t.point.path == p.ID && i < len(p.Points) && len(p.Points) > 1 {
		s := t.objects.Subject()
		s.Copy, s.Delete = nil, func() {
			t.point = pointOf{}
			t.setPoints("Remove a point of", p, slices.Delete(scene.PointsOf(p), i, i+1))
		}
		return s
	}
	return nil
}
