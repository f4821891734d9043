package walker

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// Distances in voxels.
const (
	standRadius = 128  // how far a place to stand is looked for
	longestDrop = 8192 // how far below an eye, or the last floor, a floor is looked for
	offWorld    = 64   // how far below a bounded world a fall ends
)

// Place stands the walker on the floor under an eye, or else at the nearest place
// with room, within 128 voxels, or 32 on a globe. An eye outside a bounded world is first brought to
// its edge. If there is no such place it returns false, and nothing has changed. It keeps its keys.
func (w *Walker) Place(eye mgl64.Vec3) bool {
	before := w.ground
	if g := w.level.View.World.Globe(); g.Round() && !math.IsNaN(eye.Len()) {
		eye = w.chartUnder(g, eye)
	}
	placed := w.standUnder(eye)
	if !placed {
		w.ground = before
	} else {
		here := save{chart: w.ground.Chart, corner: w.corner, progress: w.progress}
		w.placed, w.stuck, w.saved, w.recent = true, false, here, here
	}
	return placed
}

func (w *Walker) standUnder(eye mgl64.Vec3) bool {
	v := w.ground.View
	if math.IsNaN(eye.Len()) {
		return false
	}
	bounds := world.Everywhere
	if !v.World.Endless() {
		if bounds = v.World.Region(); bounds.Empty() {
			return false
		}
		bounds.Max[2]++
	}
	for axis := range eye {
		eye[axis] = mgl64.Clamp(eye[axis], float64(bounds.Min[axis])+0.5, float64(bounds.Max[axis])-0.5)
	}
	head := world.PosAt(eye)
	feet := raised(head, -int32(EyeShare*float64(w.ground.Body.Height)))
	switch floor, ok := w.floorUnder(head); {
	case ok && floor != head:
		feet = raised(floor, 1)
	case !ok && !v.World.Endless():
		// Beside the voxels: their foot is as good a guess as the eye's height, and the middle is the last.
		middle := bounds.Min.Add(bounds.Max).Shr(1)
		return w.standNear(feet) || w.standNear(world.Pos{feet[0], feet[1], bounds.Min[2]}) || w.standNear(middle)
	}
	return w.standNear(feet)
}

// floorUnder returns the first voxel at or under another that collides or is water.
func (w *Walker) floorUnder(p world.Pos) (world.Pos, bool) {
	v := w.ground.View
	for lowest := p[2] - longestDrop; p[2] > lowest; p[2]-- {
		hit, ok := v.Cast(world.NewRay(mgl64.Vec3{0.5, 0.5, 0.5}.Add(p.Point()), [3]float64{0, 0, -1}), longestDrop)
		if !ok {
			break
		}
		p = hit.Cell
		if m := v.World.Materials.At(v.At(p)); m.Collides() || m.Liquid() {
			return p, true
		}
	}
	return p, false
}

func (w *Walker) standNear(feet world.Pos) bool {
	radius := int32(standRadius)
	if w.ground.Chart.Round() {
		radius /= 4 // all of it has to be resampled while the frame waits
	}
	corner, ok := w.ground.NearestStand(feet, radius)
	if ok {
		w.putAt(corner)
	}
	return ok
}

func (w *Walker) putAt(corner world.Pos) {
	w.motion = motion{corner: corner}
	w.stoop = w.ducked(false)
	w.eye, w.oldEye = w.eyeNow(), w.eyeNow()
}

func (w *Walker) fellOff() bool {
	if in := w.ground.View.World; !in.Endless() {
		return w.corner[2] < w.ground.Whole().Min[2]-offWorld
	}
	return w.flight.Fallen() > longestDrop
}

func raised(p world.Pos, by int32) world.Pos { return p.Add(world.Pos{0, 0, by}) }
