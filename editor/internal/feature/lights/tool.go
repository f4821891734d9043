package lights

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/scene/property"
	"karst/viewport"
	"karst/world"
)

// tool places lights off a surface, and aims them.
type tool struct {
	stage.IdleTool
	*lights
	next scene.Object  // what a click places, but for its name and pose
	lift int           // voxels between a new light and the surface
	seen *scene.Object // the chosen light, as it was in the last frame

	placed  *scene.Object // the new light that the button is held on
	aiming  bool          // the button is held to aim the chosen one
	pressed imgui.Vec2
}

const usualLift = 15 // voxels

var liftSchema = property.NewSchema(usualLift, property.Bind(func(lift *int) *int { return lift }, property.Property{
	Key: "lift", Title: "Off the surface", Unit: "voxels", Max: 100, Help: "How far from the clicked surface a light goes. It stops halfway across a narrow place.",
}))

func newTool(e *lights) *tool {
	return &tool{lights: e, next: scene.Light.New([3]float64{}), lift: usualLift}
}

func (*tool) Shows(k *scene.Kind) bool { return k == scene.Light }

// takeAfterChosen gives the next light what has been changed in the chosen one. An aimed light's power goes with how far it throws, so that stays.
func (t *tool) takeAfterChosen() {
	was := t.seen
	p, one := t.Selection.Object(scene.Light)
	t.seen = p.Object
	if !one || was == nil || was.ID != p.ID {
		return
	}
	if p.Get("flicker") != was.Get("flicker") && t.inWindow() {
		t.flickering = true // to show what has been chosen
	}
	for key, v := range p.Values.All() {
		if v != was.Get(key) && key != "on" && (key != "power" || !scene.IsAimed(p.Object)) {
			t.next.Values = t.next.Values.With(key, v)
		}
	}
}

// lightOff returns a new light off a picked surface, which points back at it.
func (t *tool) lightOff(pick viewport.Pick, picked bool) (scene.Object, bool) {
	o := t.next
	o.ID, o.Name = scene.NewID(), "Light 1"
	if isArea(&o) {
		o.Name = "Area 1"
	} else if scene.IsAimed(&o) {
		o.Name = "Spot 1"
	}
	if !picked || pick.Normal == (world.Pos{}) {
		return o, false
	}
	at, out := t.objects.OffSurface(pick)
	o.Pose.At, o.Pose.Turn = at.Add(out.Mul(t.objects.ClearWay(at, out, t.lift))), scene.TurnToShine(out.Mul(-1))
	return o, true
}

func (t *tool) addInView() {
	o, ok := t.lightOff(t.Stage.InView())
	if !ok {
		o.Pose.At = stage.MiddleOf(world.PosAt(t.Stage.Rig.Camera().Target))
	}
	t.objects.Add(o)
}

func (t *tool) aimedChosen() bool {
	p, one := t.Selection.Object(scene.Light)
	return one && scene.IsAimed(p.Object)
}

func (t *tool) Press(at imgui.Vec2) {
	t.pressed, t.placed, t.aiming = at, nil, t.Stage.Pointer.Shifted() && t.aimedChosen()
	if t.aiming {
		t.Drag(at, at)
		return
	}
	if t.objects.ChooseIconAt(at) {
		return
	}
	o, ok := t.lightOff(t.Stage.Pick(t.Doc.View(), at))
	if !ok {
		t.objects.Choose()
	} else if t.objects.Place(o) {
		t.placed = &o
	}
}

// Drag aims a spot or an area light, and slides a new point light over the surface.
func (t *tool) Drag(_, to imgui.Vec2) {
	pick, picked := t.Stage.Pick(t.Doc.View(), to)
	chosen, one := t.Selection.Object(scene.Light)
	if !picked || !one {
		return
	}
	switch way := pick.Point.Sub(chosen.InWorld.At); {
	case way.Len() < 0.01:
	case t.aiming:
		t.turnChosen(scene.TurnToShine(way))
	case t.placed == nil || kit.PixelLength(to.Sub(t.pressed)) < kit.Px(stage.ClickSlop):
	case scene.IsAimed(t.placed):
		// It makes its target as bright as a click would have, however far off that is.
		power, _ := scene.Light.Properties.Find("power")
		further := max(way.Len()/float64(max(t.lift, usualLift)), 1)
		wanted := math.Round(t.next.Get("power").Number()*further*further*100) / 100
		t.placed.Values = t.placed.Values.With("power", property.Number(min(wanted, power.SliderMax())))
		t.placed.Pose.Turn = scene.TurnToShine(way)
		t.objects.Place(*t.placed)
	default:
		if o, ok := t.lightOff(pick, true); ok {
			t.placed.Pose = o.Pose
			t.objects.Place(*t.placed)
		}
	}
}

func (t *tool) Finish() { t.placed, t.aiming = nil, false }

func (t *tool) Cancel() bool {
	held := t.placed != nil || t.aiming
	if held {
		t.Finish()
		t.Doc.Discard()
	}
	return held
}

func (t *tool) Options() {
	kit.ToolTitle("New light")
	inspect.TemplateRows(&t.next, "on")
	inspect.Fields(liftSchema, &t.lift)
	kit.Hint("Click a surface to place a light. Drag from there to aim a spot or an area light. The Inspector changes the one that is chosen.")
}

func (t *tool) Hints() [][2]string {
	hints := [][2]string{{"Click", "Place or choose a light"}}
	if scene.IsAimed(&t.next) {
		hints = append(hints, [2]string{"Drag", "Place and aim"})
	}
	if t.aimedChosen() {
		hints = append(hints, [2]string{"Shift+click", "Aim"})
	}
	if len(t.Selection.Objects()) > 0 {
		hints = append(hints, [2]string{t.Actions.Key("edit.delete"), "Remove"}, [2]string{t.Actions.Key("edit.duplicate"), "Duplicate"})
	}
	return hints
}

func (t *tool) Settings() stage.Settings {
	return stage.SettingsOf("light", liftSchema, &t.lift).With(&t.next, "on")
}

func (t *tool) Adjust(values property.Values) error {
	liftSchema.Take(&t.lift, values)
	stage.AdjustObject(&t.next, values)
	return nil
}
