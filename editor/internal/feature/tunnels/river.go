package tunnels

import (
	"cmp"
	"fmt"
	"math"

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
	"karst/world"
)

// NewRivers returns the feature that draws rivers. Its tool is that of tunnels, with points that lie on the ground.
func NewRivers(env feature.Env, objects *inspect.Objects) feature.Feature {
	fresh := func() tool {
		t := newTool(env, objects)
		t.kind, t.coat = scene.River, scene.River.Properties.Defaults()
		t.size, t.sizeWas, t.passage = scene.RiverRadius, scene.RiverRadius, scene.RiverRadius
		t.profile, t.passageProfile = world.Channel, world.Channel
		return *t
	}
	t := new(fresh())
	objects.Declare(scene.River, inspect.Look{
		Icon: icons.ContentGesture, Actions: []string{"river.edit", "river.bake"}, Enter: "river.edit", Last: []string{"seed"},
		Add: func() { objects.Choose(); env.Actions.Do("tool.river") },
	})
	chosen := func() bool { return len(t.lookup(t.chosenID()).Points) > 0 }
	return feature.Feature{
		Actions: []shell.Action{
			env.Stage.ToolAction(shell.Action{ID: "tool.river", Title: "River", Icon: icons.ContentGesture,
				Help: "Draw a river through points, which can be moved later. It cuts its own bed."}, func() stage.Tool { return t }),
			{ID: "river.edit", Title: "Edit the river's points", Icon: icons.ActionTimeline, Help: "Take up the River tool, with the chosen river.",
				Enabled: func() bool { return chosen() && env.Stage.Tool() != t }, Run: func() { env.Stage.UseTool(t) }},
			{ID: "river.bake", Title: "Bake the river's bed", Icon: icons.SocialWhatsHot, Enabled: chosen,
				Help: "Turn it into plain voxels, and dry. To keep its water, bake the layer of running water first.",
				Run:  func() { p, _ := env.Selection.Object(scene.River); objects.Bake(p) }},
		},
		Reset: func() { *t = fresh() }, Renumbered: t.renumber, Poll: t.poll,
	}
}

// aimOnGround returns where a click would put a river's point: a little under the ground, or on the surface of water.
func (t *tool) aimOnGround(at imgui.Vec2) (aim, bool) {
	const sunk = 1 // voxels, so that it has a bank
	if id, index, ok := t.pointAt(at); ok && t.laying() {
		return aim{floor: t.lookup(id).Points[index].At, joins: true}, true
	}
	view := t.e.Doc.View()
	pick, ok := t.e.Stage.Pick(view, at)
	if !ok {
		return aim{}, false
	}
	floor, cell := pick.Point, pick.Cell
	// Under a tree, and not in its crown.
	for depth := 0; !pick.Ground && depth < stage.TallestCave; depth++ {
		if id := view.At(cell); id != world.Air && (view.World.Materials.At(id).Collides() || view.World.Materials.At(id).Liquid()) {
			if floor[2] = float64(cell[2] + 1); !view.World.Materials.At(id).Liquid() {
				floor[2] -= sunk
			}
			break
		}
		cell[2]--
	}
	if t.laying() && floor.Sub(t.floor()).Len() > maxStretch {
		floor = t.floor().Add(floor.Sub(t.floor()).Normalize().Mul(maxStretch))
	}
	return aim{floor: mgl64.Vec3{floor[0], floor[1], math.Round(floor[2])}}, true
}

// newRiver returns one like the last. If it is to be lined, that is with what lies under its first point.
func (t *tool) newRiver(points []world.TunnelPoint) scene.Object {
	first := world.PosAt(points[0].At)
	o := scene.River.New(first.Point())
	o.Values = t.coat
	if lining := world.MaterialID(o.Get("lining").Number()); !t.unlined {
		view := t.e.Doc.View()
		if under := view.At(first.Sub(world.Pos{0, 0, 3})); under != world.Air && view.World.Materials.At(under).Collides() {
			lining = cmp.Or(lining, under)
		}
		o.Values = o.Values.With("lining", property.Number(float64(lining)))
	} else {
		o.Values = o.Values.With("lining", property.Number(0))
	}
	return scene.WithCurve(scene.Placed{Object: &o, InWorld: o.Pose}, points)
}

func (t *tool) riverOptions() {
	inspect.Fields(schema, t, "radius")
	kit.ValueRow("Width", fmt.Sprintf("%.1f m", 2*float64(t.size)*t.coat.Get("width").Number()*t.e.Doc.World().VoxelMetres))
	label, emphasis, hint := "Draw on", kit.Secondary, "Click the ground to start a river, or a river's line to edit it. Water runs from the higher end."
	if t.laying() {
		label, emphasis, hint = "Finish", kit.Primary, "Click where it should go next. It cuts through higher ground, and falls where the way is steep."
	} else if t.chosen() {
		hint = "Drag a point, and the bed follows. Click the line to insert one."
	}
	imgui.BeginDisabledV(!t.hasPoint())
	if kit.ButtonWith(label, nil, emphasis, kit.Fill) {
		t.Commit()
	}
	imgui.EndDisabled()
	if kit.Hint(hint); kit.Fold("Bed and banks", &t.unfolded) {
		t.bedRows()
	}
}

func (t *tool) bedRows() {
	next := scene.Object{Kind: scene.River, Values: t.coat}
	if p, v, changed := inspect.ObjectRows(&next, "width", "headroom", "lining", "filled", "reach", "mist", "water", "seed"); changed {
		if t.coat = t.coat.With(p.Key, v); t.chosen() && t.growth != asBranch {
			t.objects.Set(p, v)
		}
	}
	if lined := !t.unlined; !t.chosen() {
		kit.CheckRow("Build banks", &lined)
		kit.Tipped("Build banks", "Line the next river with the ground at its first point, so that low ground holds it too.")
		t.unlined = !lined
	}
}

func (t *tool) riverHints() [][2]string {
	radius := [2]string{t.e.Actions.SizeKeys(), "Radius"}
	switch {
	case t.laying():
		return [][2]string{{"Click", "Draw to here"}, {"Enter", "Finish"}, radius}
	case t.hasPoint():
		return [][2]string{{"Drag", "Move a point"}, {"Shift", "Up and down"}, {"Enter", "Draw on"}, radius, {"Delete", "Remove it"}}
	}
	return [][2]string{{"Click", "Start a river, or choose one"}, radius}
}
