// Package fog places balls and boxes of fog.
package fog

import (
	"math"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
	"karst/tools"
	"karst/viewport"
	"karst/world"
)

// tool places fog on a surface, and draws it out.
type tool struct {
	stage.IdleTool
	feature.Env
	objects *inspect.Objects
	next    scene.Object  // what a click places, but for its name and position
	seen    *scene.Object // the chosen fog, as it was in the last frame
	placed  *scene.Object // the new fog that the button is held on
	on      mgl64.Vec3    // the point of the surface that it lies on
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	var t *tool
	objects.Declare(scene.Fog, inspect.Look{Icon: icons.ImageWBCloudy, Add: func() { t.addInView() }})
	return feature.Feature{
		Actions: []shell.Action{env.Stage.ToolAction(
			shell.Action{ID: "tool.fog", Title: "Fog", Keys: shell.Keys("Shift+M"), Icon: icons.ImageWBCloudy, Help: "Place balls and boxes of fog."},
			func() stage.Tool { return t },
		)},
		Reset: func() { t = &tool{Env: env, objects: objects, next: scene.Fog.New([3]float64{})} },
		Tick:  func(time.Duration) { t.takeAfterChosen() },
	}
}

func (*tool) Shows(k *scene.Kind) bool { return k == scene.Fog }

// takeAfterChosen has the next fog be like the chosen one, once that is changed by anything but the drag that made it.
func (t *tool) takeAfterChosen() {
	p, one := t.Selection.Object(scene.Fog)
	if one && t.seen != nil && t.seen.ID == p.ID && !t.seen.Values.Equal(p.Values) {
		t.next.Values = p.Values
	}
	t.seen = p.Object
}

// fogOn returns new fog that sinks a little into a surface, so that it lies on it and does not balance there.
func (t *tool) fogOn(point mgl64.Vec3, normal world.Pos) scene.Object {
	o := t.next
	o.ID, o.Name = scene.NewID(), "Fog 1"
	c, hit := tools.Upright(t.Doc.View(), world.Hit{Cell: world.PosAt(point.Sub(mgl64.Vec3(normal.Point()).Mul(0.5))), Normal: normal})
	for axis, size := range o.Get("size").Vector() {
		o.Pose.At[axis] = math.Round(c.Local(point)[axis] + float64(hit.Normal[axis])*size/4)
	}
	o.Pose = c.WorldPose(o.Pose)
	return o
}

func (t *tool) addInView() {
	pick, ok := t.Stage.InView()
	if !ok {
		pick = viewport.Pick{Point: t.Stage.Rig.Camera().Target}
	}
	t.objects.Add(t.fogOn(pick.Point, pick.Normal))
}

func (t *tool) Press(at imgui.Vec2) {
	if t.objects.ChooseIconAt(at) {
		return
	}
	pick, ok := t.Stage.Pick(t.Doc.View(), at)
	if o := t.fogOn(pick.Point, pick.Normal); !ok {
		t.objects.Choose()
	} else if t.objects.Place(o) {
		t.placed, t.on = &o, pick.Point
	}
}

// Drag draws new fog out to the cursor.
func (t *tool) Drag(_, to imgui.Vec2) {
	const least = 4 // voxels, within which it is a click
	pick, ok := t.Stage.Pick(t.Doc.View(), to)
	radius := pick.Point.Sub(t.on).Cross(t.Stage.Globe().Up(t.on)).Len()
	if t.placed == nil || !ok || radius <= least {
		return
	}
	size, _ := scene.Fog.Properties.Find("size")
	width := math.Round(2 * radius)
	t.placed.Values = t.placed.Values.With(size.Key, size.Clamp(property.Vector([3]float64{width, width, t.placed.Get(size.Key).Vector()[2]})))
	t.objects.Place(*t.placed)
	t.seen = nil
}

func (t *tool) Finish() { t.placed = nil }

func (t *tool) Cancel() bool {
	held := t.placed != nil
	if held {
		t.Finish()
		t.Doc.Discard()
	}
	return held
}

func (t *tool) Options() {
	kit.ToolTitle("New fog")
	inspect.TemplateRows(&t.next)
	kit.Hint("Click a surface to place fog, or drag to set its width. Lights, ore and the sun light it. The Inspector changes the fog that is chosen.")
}

func (t *tool) Hints() [][2]string {
	return [][2]string{{"Click", "Place or choose fog"}, {"Drag", "Place and size"}, {t.Actions.Key("edit.delete"), "Remove"}}
}

func (t *tool) Settings() stage.Settings { return stage.Settings{Tool: "fog"}.With(&t.next) }

func (t *tool) Adjust(values property.Values) error {
	stage.AdjustObject(&t.next, values)
	return nil
}
