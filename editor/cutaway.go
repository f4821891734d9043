package editor

import (
	"math"

	"karst/editor/internal/kit"
	"karst/viewport"
	"karst/world"
)

// The kinds of cutaway.
const (
	noCut = iota
	planeCut
	boxCut
)

// A cutaway hides part of the world from the eye and from the brushes.
type cutaway struct {
	kind    int
	follows bool // the camera

	axis  int   // of the plane
	at    int32 // its coordinate; the side that the eye is on is hidden
	ahead int32 // or, when it follows, its distance from the eye in voxels

	box   world.Box
	reach int32 // of a box that follows: voxels from the eye to each side
}

// hidden returns the voxels that are cut away for a camera.
func (c *cutaway) hidden(rig *viewport.Rig) world.Box {
	lens := rig.Lens(1)
	eye := cellOf(lens.Eye)
	switch c.kind {
	case planeCut:
		if c.follows {
			c.axis = longestAxis(lens.Forward)
			c.at = eye[c.axis] + int32(math.Copysign(float64(c.ahead), lens.Forward[c.axis]))
		}
		side := world.Everywhere
		if eye[c.axis] >= c.at {
			side.Min[c.axis] = c.at
		} else {
			side.Max[c.axis] = c.at
		}
		return side
	case boxCut:
		if c.follows {
			c.box = world.Cube(eye, 1).Grow(c.reach)
		}
		return c.box
	}
	return world.Box{}
}

// setCutaway changes the kind, and puts the cut where it shows something: through what the camera looks at.
func (e *Editor) setCutaway(kind int) {
	c, rig := &e.aids.cut, &e.scene.rig
	target := cellOf(rig.Camera().Target)
	c.kind, c.axis = kind, longestAxis(e.scene.lens().Forward)
	if math.Abs(e.scene.lens().Forward[2]) > 0.4 {
		c.axis = 2 // looking down at all, a floor plan is what is wanted
	}
	c.at, c.ahead = target[c.axis], int32(min(rig.Distance(), 2000))
	c.box, c.reach = world.Cube(target, 1).Grow(40).Union(world.Cube(cellOf(rig.Camera().Eye), 1)), max(c.ahead/2, 8)
	if !e.selection.Empty() {
		c.box = e.selection.Bounds()
	}
	e.kit.Toast(kit.Info, [...]string{
		noCut:    "Cutaway off",
		planeCut: "Cutaway plane: Page Up and Page Down move it. Brushes leave what it hides alone.",
		boxCut:   "Cutaway box: Page Up and Page Down size it. Brushes leave what it hides alone.",
	}[kind])
}

// nudgeCutaway hides less or more.
func (e *Editor) nudgeCutaway(less int32) {
	const step = 4 // voxels
	switch c := &e.aids.cut; {
	case c.kind == planeCut && c.follows:
		c.ahead = max(c.ahead-less*step, 1)
	case c.kind == planeCut && e.scene.cut.Min[c.axis] == c.at:
		c.at += less * step
	case c.kind == planeCut:
		c.at -= less * step
	case c.follows:
		c.reach = max(c.reach-less*step, 1)
	case !c.box.Grow(-less * step).Empty():
		c.box = c.box.Grow(-less * step)
	}
}

func (e *Editor) cutawayRows() {
	c := &e.aids.cut
	tip := e.tip("view.cutaway")
	if kind := c.kind; kit.SegmentedRow("Cutaway", &kind, kit.Segment{Label: "Off", Tip: tip}, kit.Segment{Label: "Plane", Tip: tip}, kit.Segment{Label: "Box", Tip: tip}) {
		e.setCutaway(kind)
	}
	if c.kind == noCut {
		return
	}
	kit.CheckRow("Follows camera", &c.follows)
	tipped("Follows camera", "The plane stays ahead of the eye and faces it; the box stays about the eye.")
	switch {
	case c.kind == planeCut && c.follows:
		kit.IntRow("Ahead", &c.ahead, 1, 4000)
	case c.kind == planeCut:
		if kit.SegmentedRow("Across", &c.axis, kit.Segment{Label: "X"}, kit.Segment{Label: "Y"}, kit.Segment{Label: "Z"}) {
			c.at = cellOf(e.scene.rig.Camera().Target)[c.axis]
		}
		kit.IntRow("At", &c.at, -world.Limit, world.Limit)
	case c.follows:
		kit.IntRow("Reach", &c.reach, 1, 4000)
	default:
		boxRows(&c.box)
	}
	kit.Tooltip(kit.Tip{Title: "In voxels", Shortcut: e.tip("view.cut-less").Shortcut + " and " + e.tip("view.cut-more").Shortcut})
}
