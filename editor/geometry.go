package editor

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/viewport"
	"karst/world"
)

// pixelAt returns the pixel of the window at a place in the picture, given from 0 to 1.
func (s *sceneView) pixelAt(x, y float64) imgui.Vec2 {
	return imgui.Vec2{X: float32(float64(s.area.Min.X) + x*float64(s.area.Dx())), Y: float32(float64(s.area.Min.Y) + y*float64(s.area.Dy()))}
}

// pixelOf returns where a point of the world is in the window, and whether it is before the eye.
func (e *Editor) pixelOf(p mgl64.Vec3) (imgui.Vec2, bool) {
	x, y, depth := e.scene.lens().Project(p)
	return e.scene.pixelAt(x, y), depth > 0
}

func cellOf(p mgl64.Vec3) (cell world.Pos) {
	for axis, c := range p {
		cell[axis] = int32(math.Floor(mgl64.Clamp(c, -world.Limit, world.Limit-1)))
	}
	return cell
}

// longestAxis returns the axis that a direction runs most nearly along.
func longestAxis(v mgl64.Vec3) (axis int) {
	for i := range v {
		if math.Abs(v[i]) > math.Abs(v[axis]) {
			axis = i
		}
	}
	return axis
}

// ring returns the sides of a circle about a unit axis.
func ring(centre, axis mgl64.Vec3, radius float64, sides int) []viewport.Line {
	var other mgl64.Vec3
	other[(longestAxis(axis)+1)%3] = 1
	u := axis.Cross(other).Normalize()
	corner := func(i int) mgl64.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i)/float64(sides) + 0.125))
		return centre.Add(u.Mul(radius * cos)).Add(axis.Cross(u).Mul(radius * sin))
	}
	lines := make([]viewport.Line, sides)
	for i := range lines {
		lines[i] = viewport.Line{corner(i), corner(i + 1)}
	}
	return lines
}

func pixelLength(v imgui.Vec2) float32 { return float32(math.Hypot(float64(v.X), float64(v.Y))) }
