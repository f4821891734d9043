package gameplay

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/input"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/classes"
	"karst/tools/chart"
	"karst/tools/entities"
	"karst/tools/objects"
	"karst/viewport"
	"karst/world"
)

// tool places gameplay objects on floors, and has handles for the chosen one.
type tool struct {
	stage.IdleTool
	*gameplay
	chosen sort   // in the list, as of some earlier set of classes
	search string // of that list
	ghost  ghost

	extending scene.ID    // the path that each click adds a point to
	point     pointOf     // that was last pressed
	last      stage.Click // that added a point

	pressed imgui.Vec2
	moved   bool                // far enough from pressed to be a drag
	drag    func(to imgui.Vec2) // what that does, or nil
}

// A ghost is what a click would place. It is worked out again when the question changes.
type ghost struct {
	sort
	site  entities.Site
	world *world.World

	object scene.Object
}

func (*tool) Shows(k *scene.Kind) bool { return k.TakesClass || k == scene.Spawn }

// Strokes keeps the gizmo away, as it would take the clicks that place things near the last.
func (*tool) Strokes() {}

// next returns what a click places.
func (t *tool) next() sort {
	set := t.Doc.Shown().Classes
	if t.chosen.class != nil && set.Named(t.chosen.class.Name) != nil {
		return sortOf(set.Named(t.chosen.class.Name))
	}
	if t.chosen.class != nil || t.chosen.kind == nil {
		return sortOf(set.All()[0])
	}
	return t.chosen
}

// snapped rounds degrees to a multiple of a step.
func snapped(degrees, step float64) float64 {
	return math.Remainder(math.Round(degrees/step)*step, 360)
}

// siteAt has what is placed face the camera.
func (e *gameplay) siteAt(pick viewport.Pick) entities.Site {
	at, out := e.objects.OffSurface(pick)
	lens := e.Stage.Lens()
	site := entities.Site{Air: world.PosAt(at), Out: world.PosAt(out), Hangs: e.Stage.Pointer.Mods&input.Ctrl != 0}
	if site.Chart = chart.Near(e.Stage.Globe(), at); site.Chart.Round() {
		hit := site.Chart.Hit(e.Doc.View(), world.Hit{Cell: world.PosAt(at.Sub(out))}, out)
		site.Air, site.Out = hit.Cell.Add(hit.Normal), hit.Normal
	}
	_, heading := scene.Bearing(site.Chart.Direction(at, lens.Level.Cross(lens.Zenith)))
	site.Heading = snapped(heading, 90)
	return site
}

func (e *gameplay) placed(s sort, at entities.Site) scene.Object {
	o := s.fresh()
	if s.kind == scene.Path {
		at.Heading = 0
	}
	entities.Place(e.Doc.Current(), e.Stage.Charted(at.Chart), &o, at)
	return o
}

// floorAt returns where a point of a path goes for a pixel.
func (t *tool) floorAt(at imgui.Vec2) (mgl64.Vec3, bool) {
	pick, picked := t.Stage.Pick(t.Doc.View(), at)
	site := t.siteAt(pick)
	if picked && !site.Hangs {
		site.Air = entities.Floor(t.Stage.Charted(site.Chart), site.Air)
	}
	return site.Chart.Voxel(site.Air).Point(), picked
}

// editable returns the one chosen object, if it can be changed.
func (t *tool) editable() (scene.Placed, bool) {
	p, one := t.Selection.Object(nil)
	if !one {
		return p, false
	}
	p, err := objects.Editable(t.objects.Ahead(), p.ID)
	return p, err == nil
}

func (t *tool) Tick(time.Duration) bool {
	if p, chosen := t.editable(); !chosen || p.ID != t.extending {
		t.extending = 0
	}
	return false
}

func (t *tool) Press(at imgui.Vec2) {
	t.pressed, t.moved, t.drag, t.point = at, false, nil, pointOf{}
	p, chosen := t.editable()
	switch h, onHandle := t.handleAt(at); {
	case chosen && t.extending == p.ID:
		t.extend(p, at)
	case chosen && t.Stage.Pointer.Shifted() && !onHandle:
		t.shiftClick(p, at)
	case onHandle:
		t.drag = h.grab()
	case t.objects.ChooseIconAt(at):
		if p, chosen := t.editable(); chosen {
			t.drag = t.slide(p)
		}
	default:
		t.place(at)
	}
}

// shiftClick links the chosen object to another, or lengthens the chosen path.
func (t *tool) shiftClick(p scene.Placed, at imgui.Vec2) {
	if other, found := t.objects.At(at, linkable); found && other.ID != p.ID {
		t.link(p.Object, other.Object, nil)
	} else if p.Kind == scene.Path {
		t.extend(p, at)
	} else {
		t.Notices.Toast(kit.Info, "Shift+click another object to link the chosen one to it.")
	}
}

func (t *tool) place(at imgui.Vec2) {
	pick, picked := t.Stage.Pick(t.Doc.View(), at)
	if !picked {
		t.objects.Choose()
		t.Notices.Toast(kit.Info, "There is no floor under the cursor.")
		return
	}
	site := t.siteAt(pick)
	o := t.placed(t.next(), site)
	if o.Kind == scene.Path {
		o.Points = []world.TunnelPoint{{}}
	}
	switch e := t.Doc.Shown().EntityOf(scene.Placed{Object: &o, InWorld: o.Pose}); {
	case !t.objects.Place(o):
	case o.Kind == scene.Path:
		t.extending, t.last = o.ID, t.Stage.Pointer.Click()
	case o.Kind == scene.Volume && e.Role() != classes.Ladder:
		t.drag = t.drawOut(o, pick.Point, e.Role() == classes.Door, site.Hangs)
	default:
		t.drag = func(to imgui.Vec2) {
			if heading, ok := t.headingTo(pick.Point, to); ok {
				o.Pose = t.headed(o.Pose, pick.Point, heading)
				t.objects.Place(o)
			}
		}
	}
}

// level returns the place under a pixel that is as high as a point.
func (t *tool) level(through mgl64.Vec3, at imgui.Vec2) (mgl64.Vec3, bool) {
	const furthest = 2048 // voxels, as near the horizon a pixel is worth any length
	p, ok := t.Stage.Sightline(at).OnPlane(through, t.Stage.Globe().Up(through))
	return p, ok && p.Sub(through).Len() < furthest
}

// headingTo goes by 15 degrees or, with Shift, by one.
func (t *tool) headingTo(from mgl64.Vec3, at imgui.Vec2) (float64, bool) {
	to, ok := t.level(from, at)
	heading := scene.HeadingOn(t.Stage.Globe(), from, to.Sub(from))
	if t.Stage.Pointer.Shifted() {
		return snapped(heading, 1), ok
	}
	return snapped(heading, 15), ok
}

// headed returns a pose with a heading that [tool.headingTo] gave from a place.
func (t *tool) headed(p scene.Pose, from mgl64.Vec3, heading float64) scene.Pose {
	level := scene.Standing(p.At, t.Stage.Globe().Level(from))
	turned := p.Under(level)
	turned.Turn[2] = heading
	p.Turn = level.Times(turned).Turn
	return p
}

// drawOut has a drag give a new volume its floor, from corner to corner, or a door its two ends.
func (t *tool) drawOut(o scene.Object, from mgl64.Vec3, door, hangs bool) func(imgui.Vec2) {
	c := chart.Near(t.Stage.Globe(), from)
	size, height, start := mgl64.Vec3(o.Get("size").Vector()), c.Local(from)[2], from
	from = stage.Rounded(c.Local(from))
	if !hangs {
		height = c.Local(o.Pose.At)[2]
	}
	return func(at imgui.Vec2) {
		to, ok := t.level(start, at)
		if !ok {
			return
		}
		span := stage.Rounded(c.Local(to)).Sub(from)
		o.Pose.At, o.Pose.Turn = from.Add(span.Mul(0.5)), [3]float64{}
		if o.Pose.At[2] = height; door {
			_, heading := scene.Bearing(span)
			o.Pose.Turn[2], size[0] = snapped(heading+90, 1), math.Round(span.Vec2().Len())
		} else {
			size[0], size[1] = math.Abs(span[0]), math.Abs(span[1])
		}
		o.Pose = c.WorldPose(o.Pose)
		entities.Resize(&o, size)
		t.objects.Place(o)
	}
}

// slide has a drag of an icon take a marker that stands over the floors, and anything else through a plane.
func (t *tool) slide(p scene.Placed) func(imgui.Vec2) {
	d := t.Doc.Shown()
	c, flat := chart.Near(t.Stage.Globe(), p.InWorld.At), p
	flat.InWorld = c.LocalPose(p.InWorld)
	foot := entities.Bottom(d.EntityOf(flat))
	feet := world.PosAt(foot.Add(mgl64.Vec3{2: 0.5}))
	footPixel, _ := t.Stage.PixelOf(c.World(foot))
	grip, _ := t.Stage.DragPlane(t.pressed, p.InWorld.At)
	stands := (p.Kind == scene.Marker || p.Kind == scene.Spawn) && (entities.Solid(t.Doc.View(), c.Voxel(feet.Sub(world.Pos{2: 1}))) ||
		c.Round() && entities.Solid(t.Doc.View(), c.Voxel(feet.Sub(world.Pos{2: 2}))))
	return func(to imgui.Vec2) {
		o := *p.Object
		o.Pose = p.InWorld
		if floor, found := t.floorAt(to.Add(footPixel.Sub(t.pressed))); stands && found {
			o.Pose = flat.InWorld
			entities.Stand(d, &o, c.Cell(world.PosAt(floor)))
			o.Pose = c.WorldPose(o.Pose)
		} else if now, ok := t.Stage.DragPlane(to, p.InWorld.At); ok && !stands {
			o.Pose.At = stage.Rounded(now.Sub(grip)).Add(o.Pose.At)
		} else {
			return
		}
		t.objects.Propose("Move "+p.Name, func(d *scene.Document) objects.Plan { return objects.SetPose(d, p.ID, o.Pose) })
	}
}

func (t *tool) Drag(_, to imgui.Vec2) {
	t.moved = t.moved || kit.PixelLength(to.Sub(t.pressed)) >= kit.Px(stage.ClickSlop)
	if t.moved && t.drag != nil {
		t.drag(to)
	}
}

func (t *tool) Finish() { t.drag = nil }

func (t *tool) Commit() { t.extending = 0 }

func (t *tool) Cancel() bool {
	busy := t.drag != nil || t.extending != 0
	if t.drag != nil {
		t.objects.GiveUp()
		t.Doc.Discard()
	}
	t.drag, t.extending = nil, 0
	return busy
}

func (t *tool) Overlay() {
	pointer := &t.Stage.Pointer
	if _, onHandle := t.handleAt(pointer.At); !pointer.Hovered || pointer.Using || onHandle && t.extending == 0 {
		return
	}
	list, end := t.Stage.Canvas()
	defer end()
	switch p, chosen := t.editable(); {
	case chosen && p.Kind == scene.Path && (t.extending == p.ID || pointer.Shifted()):
		if to, found := t.floorAt(pointer.At); found {
			t.Stage.DrawEdged(list, scene.Line{scene.PointsOf(p)[len(p.Points)-1], to}, kit.Faded(kit.ColorAccent, 0.6))
		}
	case chosen && pointer.Shifted():
		t.drawTether(list, p)
	case !t.objects.OverIcon():
		t.drawGhost(list)
	}
}

func (t *tool) drawGhost(list *imgui.DrawList) {
	g, s, site := &t.ghost, t.next(), t.siteAt(t.Stage.Pointer.Hover)
	if g.sort != s || g.site != site || g.world != t.Doc.World() {
		*g = ghost{s, site, t.Doc.World(), t.placed(s, site)}
	}
	e := t.Doc.Shown().EntityOf(scene.Placed{Object: &g.object, InWorld: g.object.Pose})
	icon, ink := classSymbol(s.class, s.kind)
	if s.kind != scene.Path {
		for _, line := range e.Lines() {
			t.Stage.DrawEdged(list, line, kit.Faded(ink, 0.7))
		}
	}
	if at, ahead := t.Stage.PixelOf(e.Middle()); ahead {
		kit.DrawIcon(list, icon, at, 18, kit.Faded(ink, 0.8))
	}
}

func (t *tool) Hints() [][2]string {
	if t.extending != 0 {
		return [][2]string{{"Click", "Add a point"}, {"Click the first", "Close the loop"}, {"Enter", "Finish"}}
	}
	s := t.next()
	hints := [][2]string{{"Click", "Place"}, {"Drag", "Place and turn"}}
	if s.kind == scene.Path {
		hints = [][2]string{{"Click", "Start a path"}}
	} else if s.kind == scene.Volume && (s.class == nil || s.class.Role != classes.Ladder) {
		hints[1][1] = "Draw it out"
	}
	if p, chosen := t.editable(); chosen && p.Kind == scene.Path {
		hints = append(hints, [2]string{"Shift+click", "Lengthen, or link"})
	} else if chosen {
		hints = append(hints, [2]string{"Shift+click", "Link to"})
	}
	return append(hints, [2]string{"Ctrl+click", "Place off the floor"}, [2]string{"Drag an icon", "Move"})
}
