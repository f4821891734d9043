package tunnels

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/scene"
	"karst/scene/carve"
	"karst/scene/property"
	"karst/viewport"
	"karst/world"
)

func (t *tool) Options() {
	t.sync()
	if kit.ToolTitle(t.kind.Title); t.kind == scene.River {
		t.riverOptions()
		return
	}
	t.styleRow("profile")
	inspect.Fields(schema, t, "radius")
	side, up, down := carve.Extent(t.profile)
	metres := float64(t.size) * t.e.Doc.World().VoxelMetres
	kit.ValueRow("Passage", fmt.Sprintf("%.1f m wide, %.1f high", 2*side*metres, (up+down)*metres))
	if t.laying() {
		inspect.Fields(schema, t, "slope")
	}
	t.buttons()
	if kit.Fold("Walls and more", &t.unfolded) {
		t.fineRows()
	}
}

// setStyle changes a property of the next tunnel, and of the chosen one, which the next takes after.
func (t *tool) setStyle(p property.Property, v property.Value) {
	next := t.next()
	next.Values = next.Values.With(p.Key, v)
	t.takeStyle(&next)
	if t.chosen() && t.growth != asBranch {
		t.objects.Set(p, v)
	}
}

func (t *tool) styleRow(key string) {
	p, _ := scene.Tunnel.Properties.Find(key) // it has them all
	next := t.next()
	if v, changed := inspect.Row(p, next.Get(key)); changed {
		t.setStyle(p, v)
	}
}

// buttons has what can be done next.
func (t *tool) buttons() {
	actions := t.e.Actions
	if !t.hasPoint() {
		if t.e.Stage.Planning() {
			t.button("tunnel.plan", "Leave the plan view", kit.Fill)
		} else {
			t.button("tunnel.plan", "Plan view", kit.Fill)
		}
		if t.chosen() {
			kit.Hint("Click one of its points to dig on from there, or drag it. A click on its line inserts one.")
		} else {
			kit.Hint("Click a floor or a wall to start a tunnel, or a point to go on from it. The plan view is the easiest place for that.")
		}
		return
	}
	label, emphasis := "Dig on", kit.Secondary
	if t.laying() {
		label, emphasis = "Finish", kit.Primary
	}
	if kit.ButtonWith(label, nil, emphasis, kit.HalfLine()) {
		t.Commit()
	}
	kit.Tooltip(kit.Tip{Title: label, Shortcut: actions.Key("edit.commit"), Help: "Digging on from an end lengthens the tunnel, and from another point makes a branch."})
	imgui.SameLine()
	if t.Chamber() != 0 {
		t.button("room.make", "Make a room", kit.Fill)
	} else {
		t.button("tunnel.chamber", "Chamber", kit.Fill)
	}
	for _, pair := range [][4]string{{"tunnel.shaft-down", "Shaft down", "tunnel.shaft-up", "Shaft up"}, {"tunnel.entrance", "Entrance", "tunnel.skylight", "Skylight"}} {
		t.button(pair[0], pair[1], kit.HalfLine())
		imgui.SameLine()
		t.button(pair[2], pair[3], kit.Fill)
	}
}

// button shows an action under a label of its own.
func (t *tool) button(id, label string, width float32) {
	a := t.e.Actions.Get(id)
	imgui.BeginDisabledV(!a.Can())
	if kit.ButtonWith(label, nil, kit.Secondary, width) {
		t.e.Actions.Run(a)
	}
	imgui.EndDisabled()
	kit.Tooltip(t.e.Actions.Tip(id))
}

func (t *tool) fineRows() {
	t.styleRow("roughness")
	next := t.next()
	t.coatRows(&next, t.setStyle)
	if t.hasPoint() && !t.laying() {
		was := world.PosAt(t.floor().Add(mgl64.Vec3{0, 0, 0.5}))
		if at := was; kit.Int3Row("Floor at", (*[3]int32)(&at), -world.Limit/4, world.Limit/4) {
			t.movePoint(t.gripsOf(t.id, t.point), viewport.Point(at.Sub(was)))
		}
		kit.Tipped("Floor at", "The floor under the chosen point, in voxels.")
	}
	inspect.Fields(schema, t, "step")
	if t.chosen() {
		for _, id := range []string{"tunnel.visit", "tunnel.remove-point", "tunnel.reseed", "tunnel.bake", "tunnel.remove"} {
			t.e.Actions.Button(id, t.e.Actions.Get(id).Icon, kit.Secondary)
		}
	}
}
