package walker

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/tools/reach"
	"karst/world"
)

// Distances in voxels.
const (
	standRadius = 128  // how far a place to stand is looked for
	longestDrop = 8192 // how far below an eye, or the last floor, a floor is looked for
	offWorld    = 64   // how far below a bounded world a fall ends
)

// EyeAt returns the eye of a body whose box has its lowest corner at a voxel.
func EyeAt(b reach.Body, corner world.Pos) mgl64.Vec3 {
	half := float64(b.Width) / 2
	return mgl64.Vec3{float64(corner[0]) + half, float64(corner[1]) + half, float64(corner[2]) + EyeShare*float64(b.Height)}
}

// Place stands the walker on the floor under an eye, or else at the nearest place
// with room, within 128 voxels. An eye outside a bounded world is first brought to
// its edge. If there is no such place it returns false, and nothing has changed.
func (w *Walker) Place(v world.View, eye mgl64.Vec3) bool {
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
	down := world.NewRay(eye, [3]float64{0, 0, -1})
	feet := raised(down.Cell, -int32(EyeShare*float64(w.body.Height)))
	switch hit, ok := v.Cast(down, longestDrop); {
	case ok && hit.Cell != down.Cell:
		feet = raised(hit.Cell, 1)
	case !ok && !v.World.Endless():
		// Beside the voxels: their foot is as good a guess as the eye's height, and the middle is the last.
		middle := bounds.Min.Add(bounds.Max).Shr(1)
		return w.standNear(v, feet) || w.standNear(v, world.Pos{feet[0], feet[1], bounds.Min[2]}) || w.standNear(v, middle)
	}
	return w.standNear(v, feet)
}

func (w *Walker) standNear(v world.View, feet world.Pos) bool {
	corner, ok := reach.NearestStand(v, w.body, feet, standRadius)
	if ok {
		w.putAt(corner)
	}
	return ok
}

func (w *Walker) putAt(corner world.Pos) {
	eye := EyeAt(w.body, corner)
	*w = Walker{body: w.body, corner: corner, lastStood: corner, standing: true, placed: true, eye: eye, oldEye: eye}
}

func (w *Walker) fellOff(in *world.World) bool {
	if in.Endless() {
		return w.corner[2] < w.lastStood[2]-longestDrop
	}
	return w.corner[2] < in.Region().Min[2]-offWorld
}

func raised(p world.Pos, by int32) world.Pos { return p.Add(world.Pos{0, 0, by}) }

// ground answers one frame's questions about where a body fits.
type ground struct {
	world.View
	body  reach.Body
	known map[world.Pos]bool
}

func (g *ground) fits(corner world.Pos) bool {
	free, known := g.known[corner]
	if !known {
		if g.known == nil {
			g.known = map[world.Pos]bool{}
		}
		free = g.empty(g.body.Box(corner))
		g.known[corner] = free
	}
	return free
}

func (g *ground) empty(box world.Box) bool {
	for pos := range box.Coarsen(world.ChunkShift).Positions {
		key := world.ChunkKey{Pos: pos}
		chunk := g.Chunk(key)
		for brick := range box.Intersect(key.Box()).Coarsen(world.BrickShift).Positions {
			corner := brick.Shl(world.BrickShift)
			if b := chunk.Brick(world.BrickIndex(corner)); b != nil {
				m := box.Mask(corner)
				if m.And(b.Solid()); !m.Empty() {
					return false
				}
			}
		}
	}
	return true
}

// stepDown returns where a body stands within a step below a place, or that place and false.
func (g *ground) stepDown(from world.Pos) (world.Pos, bool) {
	for drop := range int32(g.body.Step) + 1 {
		if !g.fits(raised(from, -drop-1)) {
			return raised(from, -drop), true
		}
	}
	return from, false
}
