package view

import (
	"math"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/tools/chart"
	"karst/world"
)

// setCutaway changes the kind, and puts the cut where it shows something: through what the camera looks at.
func (e *view) setCutaway(kind int) {
	c, rig := &e.Stage.Cutaway, &e.Stage.Rig
	target := world.PosAt(rig.Camera().Target)
	c.Kind, c.Axis = kind, stage.LongestAxis(e.Stage.Lens().Gaze)
	if math.Abs(math.Sin(e.Stage.Lens().Rise())) > 0.4 {
		c.Axis = 2 // looking down at all, a floor plan is what is wanted
		if e.Stage.Globe().Round() {
			c.Axis = stage.AcrossUp
		}
	}
	c.At, c.Ahead = e.targetAlong(c.Axis), int32(min(rig.Distance(), 2000))
	c.Box, c.Reach = world.Cube(target, 1).Grow(40).Union(world.Cube(world.PosAt(rig.Camera().Eye), 1)), max(c.Ahead/2, 8)
	if !e.Selection.Voxels.Empty() {
		c.Box = e.Selection.Voxels.Bounds()
	}
	e.Notices.Toast(kit.Info, [...]string{
		stage.NoCut:    "Cutaway off",
		stage.PlaneCut: "Cutaway plane: Page Up and Page Down move it. Brushes leave what it hides alone.",
		stage.BoxCut:   "Cutaway box: Page Up and Page Down size it. Brushes leave what it hides alone.",
	}[kind])
}

// targetAlong returns the place of what the camera looks at, along a cutaway's axis.
func (e *view) targetAlong(axis int) int32 {
	target := world.PosAt(e.Stage.Rig.Camera().Target)
	if axis == stage.AcrossUp {
		return chart.Layer(e.Stage.Globe(), target)
	}
	return target[axis]
}

// nudgeCutaway hides less or more.
func (e *view) nudgeCutaway(less int32) {
	const step = 4 // voxels
	switch c := &e.Stage.Cutaway; {
	case c.Kind == stage.PlaneCut && c.Follows:
		c.Ahead = max(c.Ahead-less*step, 1)
	case c.Kind == stage.PlaneCut && (c.Axis == stage.AcrossUp || e.Stage.Cut.Min[c.Axis] == c.At):
		c.At += less * step
	case c.Kind == stage.PlaneCut:
		c.At -= less * step
	case c.Follows:
		c.Reach = max(c.Reach-less*step, 1)
	case !c.Box.Grow(-less * step).Empty():
		c.Box = c.Box.Grow(-less * step)
	}
}

func (e *view) cutawayRows() {
	c := &e.Stage.Cutaway
	tip := e.Actions.Tip("view.cutaway")
	if kind := c.Kind; kit.SegmentedRow("Cutaway", &kind, kit.Segment{Label: "Off", Tip: tip}, kit.Segment{Label: "Plane", Tip: tip}, kit.Segment{Label: "Box", Tip: tip}) {
		e.setCutaway(kind)
	}
	if c.Kind == stage.NoCut {
		return
	}
	kit.CheckRow("Follows camera", &c.Follows)
	kit.Tipped("Follows camera", "The plane stays ahead of the eye and faces it; the box stays about the eye.")
	switch {
	case c.Kind == stage.PlaneCut && c.Follows:
		kit.IntRow("Ahead", &c.Ahead, 1, 4000)
	case c.Kind == stage.PlaneCut:
		axes := []kit.Segment{{Label: "X"}, {Label: "Y"}, {Label: "Z"}}
		if e.Stage.Globe().Round() {
			axes = append(axes, kit.Explained("Up", "", "Hides what is above a height over the sea's level, while the eye is too."))
		}
		if kit.SegmentedRow("Across", &c.Axis, axes...) {
			c.At = e.targetAlong(c.Axis)
		}
		kit.IntRow("At", &c.At, -world.Limit, world.Limit)
	case c.Follows:
		kit.IntRow("Reach", &c.Reach, 1, 4000)
	default:
		inspect.BoxRows(&c.Box)
	}
	kit.Tooltip(kit.Tip{Title: "In voxels", Shortcut: e.Actions.Key("view.cut-less") + " and " + e.Actions.Key("view.cut-more")})
}
