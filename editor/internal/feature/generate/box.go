package generate

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/viewport"
	"karst/world"
)

// generatorBoxColour is unlike the selection's, since both may show.
var generatorBoxColour = color.NRGBA{196, 150, 250, 255}

// A grip is a drag of one face of a generator's box, as it began.
type grip struct {
	mouse    imgui.Vec2
	perVoxel imgui.Vec2 // how far the face moves on screen
	from     int32
}

// generatorBox draws the box of the generator in the panel, with a dot to drag on each face.
func (e *generate) generatorBox() {
	l, _, ok := e.shownLayer()
	if !e.Panels.InFront(panelTitle) || !ok {
		return
	}
	box := e.requestedSpec(l).Within
	if box.Endless() {
		return
	}
	e.Stage.DrawBox(box, generatorBoxColour)
	if box.Empty() || l.Locked || e.Dialogs.Blocked() {
		return
	}
	for face := range 6 {
		if moved := e.faceHandle(box, face%3, face >= 3); moved != box {
			e.changeGenerator(l.ID, l.Name+": box", func(spec *world.GeneratorSpec) { spec.Within = moved })
		}
	}
}

// faceHandle shows the dot of one face, and returns the box as the dot has been dragged.
func (e *generate) faceHandle(box world.Box, axis int, upper bool) world.Box {
	face, lo, hi := &box.Min[axis], int32(-world.Limit), box.Max[axis]-1
	if upper {
		face, lo, hi = &box.Max[axis], box.Min[axis]+1, world.Limit
	}
	centre := viewport.Point(box.Min).Add(viewport.Point(box.Max)).Mul(0.5)
	centre[axis] = float64(*face)
	at, ahead := e.Stage.PixelOf(centre)
	const radius = 9 // units
	if !ahead || !image.Pt(int(at.X), int(at.Y)).In(e.Stage.Area.Inset(int(kit.Px(radius)))) {
		return box
	}
	kit.Handle(fmt.Sprint("face ", axis, upper), at, radius, func() {
		dot := kit.Px(radius) * 0.55
		if imgui.IsItemHovered() || imgui.IsItemActive() {
			dot = kit.Px(radius) * 0.75
		}
		imgui.WindowDrawList().AddCircleFilled(at, dot+kit.Px(1.5), kit.Pack(kit.ColorChrome))
		imgui.WindowDrawList().AddCircleFilled(at, dot, kit.Pack(kit.AxisColours[axis]))
		kit.Tooltip(kit.Tip{Title: "Drag along " + "XYZ"[axis:axis+1], Help: "The box is " + words.Dimensions(box.Size()) + " voxels."})

		g := &e.grip
		if imgui.IsItemActivated() {
			centre[axis]++
			next, _ := e.Stage.PixelOf(centre)
			*g = grip{imgui.MousePos(), next.Sub(at), *face}
		}
		if imgui.IsItemActive() {
			// A face seen head on would leap at the least move, so a pixel is worth at most ten voxels.
			d, squared := imgui.MousePos().Sub(g.mouse), max(g.perVoxel.X*g.perVoxel.X+g.perVoxel.Y*g.perVoxel.Y, 0.01)
			voxels := math.Round(float64((d.X*g.perVoxel.X + d.Y*g.perVoxel.Y) / squared))
			*face = int32(mgl64.Clamp(float64(g.from)+voxels, float64(lo), float64(hi)))
		}
	})
	return box
}
