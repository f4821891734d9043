// Package lights places point, spot and area lights, aims, sizes and switches them, and lets them flicker.
package lights

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/words"
	"karst/render/gpu"
	"karst/scene"
	"karst/scene/property"
	"karst/tools/objects"
	"karst/world"
)

type lights struct {
	feature.Env
	objects *inspect.Objects
	tool    *tool
	grip    grip
	held    string // the id of the handle that is being dragged

	flickering bool // in the viewport
}

// New returns the feature.
func New(env feature.Env, objects *inspect.Objects) feature.Feature {
	return (&lights{Env: env, objects: objects}).feature()
}

func (e *lights) feature() feature.Feature {
	e.objects.Declare(scene.Light, inspect.Look{
		Icon: icons.ImageWBIncandescent, Symbol: symbol, Overlay: e.drawReach, Rows: e.rows, Enter: "light.switch",
		Add: func() { e.tool.addInView() },
	})
	return feature.Feature{
		Actions: []shell.Action{
			e.Stage.ToolAction(shell.Action{ID: "tool.light", Title: "Light", Keys: shell.Keys("Shift+L"), Icon: icons.ImageWBIncandescent,
				Help: "Place a lamp, which may be a point, a spot or an area, and move, aim and colour it."}, func() stage.Tool { return e.tool }),
			{ID: "light.switch", Title: "Switch the light on or off", Keys: shell.Keys("Ctrl+Shift+L"), Icon: icons.ActionPowerSettingsNew,
				Enabled: func() bool { return len(e.chosen()) > 0 }, Checked: e.anyOn, Run: e.toggle},
			e.flickerAction(),
		},
		// With no GPU a picture that keeps changing stays coarse, so flicker waits until it is asked for.
		Reset: func() {
			e.tool, e.flickering = newTool(e), e.inWindow() && e.Stage.Picture.Device().Kind != gpu.Software
		},
		Tick: func(elapsed time.Duration) {
			e.tool.takeAfterChosen()
			e.advanceFlicker(elapsed)
		},
	}
}

// chosen returns the lights among the chosen objects.
func (e *lights) chosen() []scene.ID {
	all := e.Doc.Shown().Objects
	return slices.DeleteFunc(slices.Clone(e.Selection.Objects()), func(id scene.ID) bool { return all.Get(id).Kind != scene.Light })
}

func (e *lights) anyOn() bool {
	return slices.ContainsFunc(e.chosen(), func(id scene.ID) bool { return e.Doc.Shown().Objects.Get(id).Get("on").On() })
}

func (e *lights) toggle() {
	ids, on, verb := e.chosen(), !e.anyOn(), "Switch off "
	if on {
		verb = "Switch on "
	}
	name := words.Counted(len(ids), "light")
	if len(ids) == 1 {
		name = e.Doc.Shown().Objects.Get(ids[0]).Name
	}
	e.objects.Propose(verb+name, func(d *scene.Document) objects.Plan {
		return objects.Edit(d, ids, func(o *scene.Object) error {
			o.Values = o.Values.With("on", property.Switch(on))
			return nil
		})
	})
}

func isArea(o *scene.Object) bool {
	return scene.LampOf(scene.Placed{Object: o, InWorld: o.Pose}).Area.Shape != world.NoArea
}

// turnChosen proposes a turn in the world for the chosen light.
func (e *lights) turnChosen(turn [3]float64) {
	e.objects.Repose("Aim", func(p scene.Pose) scene.Pose {
		p.Turn, p.Mirror = turn, [3]bool{}
		return p
	})
}

// A bearing is where a light points, in degrees.
type bearing struct{ heading, tilt float64 }

var bearingSchema = property.NewSchema(bearing{},
	property.Bind(func(b *bearing) *float64 { return &b.heading },
		property.Property{Key: "heading", Title: "Heading", Unit: "degrees", Min: -180, Max: 180, Help: "0 is towards +X, and 90 towards +Y."}),
	property.Bind(func(b *bearing) *float64 { return &b.tilt },
		property.Property{Key: "tilt", Title: "Tilt", Unit: "degrees", Min: -90, Max: 90, Help: "-90 is straight down."}),
)

func (e *lights) rows(p scene.Placed) {
	l := scene.LampOf(p)
	if l.Flickers() {
		e.flickerRow()
	}
	if aim := l.Aim; scene.IsAimed(p.Object) {
		tilt, fromY := scene.Bearing(aim)
		if aim[0] == 0 && aim[1] == 0 { // only its turn knows the heading of a light that points straight down
			fromY = p.InWorld.Turn[2]
		}
		if b := (bearing{math.Remainder(fromY+90, 360), tilt}); inspect.Fields(bearingSchema, &b) {
			e.turnChosen([3]float64{b.tilt + 90, 0, math.Remainder(b.heading-90, 360)})
		}
	}
	if around, shut := e.shutIn(p); shut {
		kit.Wrapped("It is inside "+around+", which shuts its light in.", kit.Small, kit.ColorAccent)
	}
}

// shutIn names the opaque material that a light is inside, if it is.
func (e *lights) shutIn(p scene.Placed) (string, bool) {
	at := p.Feet()
	if isArea(p.Object) { // which may lie on a wall
		at = world.PosAt(p.InWorld.Direction(mgl64.Vec3{0, 0, -0.1}).Add(p.InWorld.At))
	}
	materials, id := e.Doc.World().Materials, e.Doc.View().At(at)
	return words.MaterialName(materials, id), id != world.Air && !materials.At(id).Clear()
}
