package stage

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/render/look"
	"karst/tools/chart"
	"karst/viewport"
	"karst/world"
)

// Aspect returns the viewport's width over its height.
func (s *Stage) Aspect() float64 {
	return float64(max(s.Area.Dx(), 1)) / float64(max(s.Area.Dy(), 1))
}

// Lens returns the camera's, for the viewport.
func (s *Stage) Lens() render.Lens {
	if l := &s.lens; l.of != s.Rig || l.area != s.Area { // overlays ask for it for every point that they draw
		l.of, l.area, l.Lens = s.Rig, s.Area, s.Rig.Lens(s.Aspect())
	}
	return s.lens.Lens
}

// Sight returns what a pick sees through and stops at, which is what the picture does.
func (s *Stage) Sight() world.Sight {
	return world.Sight{Cut: s.Cut, XRay: s.View == render.XRay, Contour: s.doc.Shown().Look.Surface.Shape != look.Blocky}
}

// Sightline returns the ray through a pixel of the window.
func (s *Stage) Sightline(at imgui.Vec2) viewport.Sightline {
	x, y := s.share(at)
	return viewport.Sightline{From: s.Lens().Origin(x, y), Along: s.Lens().Direction(x, y)}
}

// share returns where the middle of a pixel of the window is in the picture, from 0 to 1.
func (s *Stage) share(at imgui.Vec2) (x, y float64) {
	return (float64(at.X) + 0.5 - float64(s.Area.Min.X)) / float64(max(s.Area.Dx(), 1)), (float64(at.Y) + 0.5 - float64(s.Area.Min.Y)) / float64(max(s.Area.Dy(), 1))
}

// Pick returns what a pixel of the window shows of a world.
func (s *Stage) Pick(v world.View, at imgui.Vec2) (viewport.Pick, bool) {
	pick, ok := s.PickFar(v, at)
	return pick, ok && !pick.Far
}

// PickFar is [Stage.Pick] for the camera, which can also go by the far land of a globe.
func (s *Stage) PickFar(v world.View, at imgui.Vec2) (viewport.Pick, bool) {
	x, y := s.share(at)
	if v.World == s.doc.World() || v.World == s.doc.ShownWorld() {
		v.World = s.Seen(v.World)
	}
	if s.Lid.On && s.View != render.XRay {
		return viewport.PickUnder(v, s.Globe(), s.Sightline(at), float64(s.Lid.Height))
	}
	return viewport.PickAt(v, s.Lens(), s.Sight(), x, y)
}

// PixelAt returns the pixel of the window at a place in the picture, given from 0 to 1.
func (s *Stage) PixelAt(x, y float64) imgui.Vec2 {
	return imgui.Vec2{X: float32(float64(s.Area.Min.X) + x*float64(s.Area.Dx())), Y: float32(float64(s.Area.Min.Y) + y*float64(s.Area.Dy()))}
}

// PixelOf returns where a point of the world is in the window, and whether it is before the eye.
func (s *Stage) PixelOf(p mgl64.Vec3) (imgui.Vec2, bool) {
	x, y, depth := s.Lens().Project(p)
	return s.PixelAt(x, y), depth > 0
}

// LongestAxis returns the axis that a direction runs most nearly along.
func LongestAxis(v mgl64.Vec3) (axis int) {
	for i := range v {
		if math.Abs(v[i]) > math.Abs(v[axis]) {
			axis = i
		}
	}
	return axis
}

// Middle returns the pixel of the window that is in the middle of the picture.
func (s *Stage) Middle() imgui.Vec2 {
	return imgui.Vec2{X: float32(s.Area.Min.X+s.Area.Max.X) / 2, Y: float32(s.Area.Min.Y+s.Area.Max.Y) / 2}
}

// InView returns the surface under the pointer or, if that is off the picture, in the middle of it.
func (s *Stage) InView() (viewport.Pick, bool) { return s.Pick(s.doc.View(), s.Aim()) }

// Aim returns the pixel of [Stage.InView].
func (s *Stage) Aim() imgui.Vec2 {
	if at := s.Pointer.held; at != nil {
		return *at
	}
	if s.OverViewport() && s.Pointer.Gesture == NoGesture {
		return s.Pointer.At
	}
	return s.Middle()
}

// HoldPointer has [Stage.InView] mean one pixel, as that at which a menu was opened, until [Stage.FreePointer].
func (s *Stage) HoldPointer(at imgui.Vec2) { s.Pointer.held = &at }

// FreePointer ends [Stage.HoldPointer].
func (s *Stage) FreePointer() { s.Pointer.held = nil }

// PixelWidth returns how many voxels a pixel spans at a depth.
func (s *Stage) PixelWidth(depth float64) float64 {
	lens := s.Lens()
	return lens.Spread(depth) * 2 * lens.HalfHeight / float64(max(s.Area.Dy(), 1))
}

// MiddleOf returns the middle of a voxel.
func MiddleOf(cell world.Pos) mgl64.Vec3 { return viewport.Point(cell).Add(mgl64.Vec3{0.5, 0.5, 0.5}) }

// Rounded returns the nearest corner of a voxel.
func Rounded(v mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{math.Round(v[0]), math.Round(v[1]), math.Round(v[2])}
}

// TallestCave is how far down, in voxels, a floor is looked for.
const TallestCave = 512

// FloorUnder returns the height of the lowest air beneath a point that is in air, if there is rock within reach.
// On a globe it is a [chart.Layer], and goes by the highest of the ground's steps about there.
func (s *Stage) FloorUnder(p mgl64.Vec3, reach float32) (int32, bool) {
	v, g := s.doc.ViewOf(s.doc.ShownWorld()), s.Globe()
	hit, ok := v.Cast(world.NewRay(p, g.Up(p).Mul(-1)), reach)
	top := chart.Layer(g, hit.Cell)
	for beside := range world.Cube(hit.Cell, 1).Grow(1).Positions {
		if ok && g.Round() && v.At(beside) != world.Air {
			top = max(top, chart.Layer(g, beside))
		}
	}
	return top + 1, ok && hit.Cell != world.PosAt(p)
}

// AtHeight returns a point moved straight up or down to a height.
func (s *Stage) AtHeight(p mgl64.Vec3, height float64) mgl64.Vec3 {
	if g := s.Globe(); g.Round() {
		return p.Add(g.Up(p).Mul(height - g.Height(p)))
	}
	return mgl64.Vec3{p[0], p[1], height}
}

// Charted returns the committed world as a chart has it. It is quick while neither changes.
func (s *Stage) Charted(c chart.Chart) world.View { return s.charted.View(c, s.doc.View()) }

// Overhead reports that the camera looks down, or up, steeply enough to point at a level plane.
func (s *Stage) Overhead() bool {
	const steep = 0.3 // the sine of about 17 degrees
	return math.Abs(math.Sin(s.Lens().Rise())) > steep
}

// DragPlane returns the place under a pixel in the plane that a point is dragged in:
// level when seen from above, and else upright and facing the camera.
func (s *Stage) DragPlane(at imgui.Vec2, through mgl64.Vec3) (mgl64.Vec3, bool) {
	normal := s.Globe().Up(through)
	if !s.Overhead() {
		normal = s.Lens().Level.Cross(normal).Normalize()
	}
	return s.Sightline(at).OnPlane(through, normal)
}

// PointUnderCursor returns the surface there or, failing that, the point as far away as the camera's target.
func (s *Stage) PointUnderCursor() mgl64.Vec3 {
	at := s.Pointer.At
	if pick, ok := s.PickFar(s.doc.View(), at); ok && (!pick.Ground || float64(pick.Distance) < 1.5*s.Rig.Distance()) {
		return pick.Point
	}
	line := s.Sightline(at)
	if g := s.Globe(); s.Rig.FarOut() {
		return g.Above(g.Up(line.From), 0)
	}
	return line.From.Add(line.Along.Mul(s.Rig.Distance()))
}

// DragPoint is [Stage.DragPlane] or, for a drag straight up and down, the height under a pixel on the upright through the point.
func (s *Stage) DragPoint(at imgui.Vec2, through mgl64.Vec3, upright bool) (mgl64.Vec3, bool) {
	if !upright {
		return s.DragPlane(at, through)
	}
	up := s.Globe().Up(through)
	height, ok := s.Sightline(at).OnLine(through, up)
	return up.Mul(height), ok
}
