package editor

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/tools/tunnel"
	"karst/viewport"
	"karst/world"
)

func tunnelActions() []action {
	chosen := func(e *Editor) bool { return e.tool == e.toolbox.tunnel && e.toolbox.tunnel.chosen() }
	pointed := func(e *Editor) bool { return chosen(e) && e.toolbox.tunnel.hasPoint() }
	on := func(do func(*tunnelTool)) func(*Editor) { return func(e *Editor) { do(e.toolbox.tunnel) } }
	return []action{
		toolAction("tool.tunnel", "Tunnel", "N", "select", func(e *Editor) tool { return e.toolbox.tunnel }, icons.ActionTimeline,
			"Dig a passage through points, which can be moved later."),
		{id: "tunnel.plan", title: "Plan view", menu: "View", group: true, keys: keys("Shift+N"), icon: icons.MapsMap,
			help:    "Lay tunnels from above, through the rock. Again goes back to where you were.",
			checked: (*Editor).planning, run: (*Editor).togglePlan},
		{id: "tunnel.chamber", title: "Chamber", keys: keys("Shift+C"), icon: icons.ImageLens, enabled: pointed,
			help: "Hollow out a room at the chosen point. It has a point of its own, to size it by.", run: on((*tunnelTool).chamber)},
		{id: "tunnel.shaft-up", title: "Shaft up", keys: keys("Shift+PageUp"), icon: icons.NavigationArrowUpward, enabled: pointed,
			help: "Dig one step straight up from the chosen point.", run: on(func(t *tunnelTool) { t.shaft(1) })},
		{id: "tunnel.shaft-down", title: "Shaft down", keys: keys("Shift+PageDown"), icon: icons.NavigationArrowDownward, enabled: pointed,
			help: "Dig one step straight down from the chosen point.", run: on(func(t *tunnelTool) { t.shaft(-1) })},
		{id: "tunnel.visit", title: "Go to the tunnel point", keys: keys("Shift+V"), icon: icons.MapsDirectionsWalk, enabled: pointed,
			help: "Leave the plan, and look at the chosen point from within the cave.", run: on((*tunnelTool).visit)},
		{id: "tunnel.remove-point", title: "Remove tunnel point", icon: icons.ContentRemoveCircleOutline, enabled: pointed, run: on((*tunnelTool).removePoint)},
		{id: "tunnel.reseed", title: "Other tunnel walls", icon: icons.AVShuffle, enabled: chosen,
			help: "New crags, of the same roughness.", run: on((*tunnelTool).reseed)},
		{id: "tunnel.bake", title: "Bake tunnel", icon: icons.SocialWhatsHot, enabled: chosen,
			help: "Turn it into plain voxels, which have no points to move.", run: on((*tunnelTool).bake)},
		{id: "tunnel.remove", title: "Remove tunnel", icon: icons.ActionDelete, enabled: chosen, help: "The rock closes again.", run: on((*tunnelTool).remove)},
	}
}

func (t *tunnelTool) options() {
	e := t.e
	t.sync()
	profile := int(t.profile)
	if kit.Segmented("profile", &profile, kit.Fill, explained("Round", "", "A tube."), explained("Arch", "", "A vault on a level floor."),
		explained("Canyon", "", "A high, narrow slot."), explained("Flat", "", "Wide and low, on a level floor.")) {
		t.profile = world.Profile(profile)
		t.restyle("Change tunnel profile")
	}
	if percent := int(math.Round(100 * t.roughness)); kit.IntSliderRow("Roughness", &percent, kit.Range{Max: 100, Unit: "%"}) {
		t.roughness = float64(percent) / 100
		t.restyle("Change tunnel roughness")
	}
	tipped("Roughness", "Swells, pockets and crags, along the whole tunnel.")
	kit.IntSliderRow("Radius", &t.size, kit.Range{Min: tunnel.MinRadius, Max: tunnel.MaxRadius, Unit: "voxels", Log: true})
	kit.Tooltip(kit.Tip{Title: "Radius", Shortcut: "[ and ]", Help: "At the chosen point, or while digging at the next. The floor stays where it is."})
	side, up, down := tunnel.Extent(t.profile)
	metres := float64(t.size) * e.doc.world().VoxelMetres
	kit.ValueRow("Passage", fmt.Sprintf("%.1f m wide, %.1f high", 2*side*metres, (up+down)*metres))
	if t.laying() {
		kit.IntSliderRow("Slope", &t.slope, kit.Range{Min: -45, Max: 45, Unit: "degrees"})
		tipped("Slope", "How steeply the next stretch climbs, or below zero falls.")
	} else if t.hasPoint() {
		was := cellOf(t.floor().Add(mgl64.Vec3{0, 0, 0.5}))
		if at := was; kit.Int3Row("Floor at", (*[3]int32)(&at), -world.Limit/4, world.Limit/4) {
			t.carver.movePoint(t.carver.gripsOf(t.ref, t.point), viewport.Point(at.Sub(was)))
		}
		tipped("Floor at", "The floor under the chosen point, in voxels.")
	}
	if t.hasPoint() {
		kit.IntSliderRow("Step", &t.step, kit.Range{Min: 10, Max: 500, Unit: "voxels", Log: true})
		tipped("Step", "How far a click digs from inside a cave, and the height of a shaft.")
	}
	if t.chosen() {
		imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(4))
		e.actionIcons(kit.IconButton, "tunnel.chamber", "tunnel.shaft-up", "tunnel.shaft-down", "tunnel.visit", "tunnel.remove-point", "tunnel.reseed", "tunnel.bake", "tunnel.remove")
		imgui.PopStyleVar()
	}
	t.buttons()
}

func (t *tunnelTool) buttons() {
	label, emphasis := "Dig on", kit.Secondary
	hint := "Click a floor or a wall to start a tunnel, or a tunnel's line to edit it."
	switch {
	case t.laying():
		label, emphasis, hint = "Finish", kit.Primary, "Click where it should go next, into the rock. A click on another point joins the two."
	case t.chosen():
		hint = "Drag a point, and the rock follows. Click the line to insert one, and a junction again for the next tunnel there."
	}
	imgui.BeginDisabledV(!t.hasPoint())
	if kit.ButtonWith(label, nil, emphasis, halfLine()) {
		t.commit()
	}
	imgui.EndDisabled()
	kit.Tooltip(kit.Tip{Title: label, Shortcut: t.e.tip("edit.commit").Shortcut, Help: "Digging on from an end lengthens the tunnel, and from another point makes a branch."})
	imgui.SameLine()
	if label = "Plan view"; t.e.planning() {
		label = "Go back"
	}
	if kit.ButtonWith(label, nil, kit.Secondary, kit.Fill) {
		t.e.togglePlan()
	}
	kit.Tooltip(t.e.tip("tunnel.plan"))
	kit.Hint(hint)
}
