package viewport

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// DefaultFOV is the vertical field of view of a framing camera, in degrees.
const DefaultFOV = 40

// threeQuarters is the direction a model is first seen along: from the front right, above.
var threeQuarters = mgl64.Vec3{-0.5, 0.75, -0.43}

// Point returns a voxel's lowest corner as a point.
func Point(p world.Pos) mgl64.Vec3 { return mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])} }

// cornersOf returns the eight corners of a box, X in the lowest bit of the index.
func cornersOf(b world.Box) (corners [8]mgl64.Vec3) {
	for i := range corners {
		p := b.Min
		for axis := range p {
			if i>>axis&1 != 0 {
				p[axis] = b.Max[axis]
			}
		}
		corners[i] = Point(p)
	}
	return corners
}

// Overview returns a camera that shows all of a world from outside, and so never from within rock.
func Overview(w *world.World, fov, aspect float64) world.Camera {
	return OverviewOf(w.Region(), fov, aspect)
}

// OverviewOf is [Overview] for a box.
func OverviewOf(box world.Box, fov, aspect float64) world.Camera {
	return fit(box, world.Camera{Target: threeQuarters, FOV: fov}, aspect)
}

// fit moves a camera, without turning it, to where a box just fills its picture.
func fit(box world.Box, c world.Camera, aspect float64) world.Camera {
	const margin = 1.12
	if box.Empty() {
		box = world.Box{Min: world.Pos{-32, -32, 0}, Max: world.Pos{32, 32, 24}}
	}
	lens, centre, distance := render.NewLens(c, aspect), Point(box.Min).Add(Point(box.Max)).Mul(0.5), 0.0
	for _, corner := range cornersOf(box) {
		d := corner.Sub(centre)
		needed := margin * max(math.Abs(d.Dot(lens.Right))/lens.HalfWidth, math.Abs(d.Dot(lens.Up))/lens.HalfHeight)
		distance = max(distance, max(needed, 2)-d.Dot(lens.Forward))
	}
	c.Eye, c.Target = centre.Sub(lens.Forward.Mul(distance)), centre
	return c
}

// Frame fits a box in the picture without turning. If that would put the eye in
// rock, as in a cave, it comes forward to the nearest air.
func (r *Rig) Frame(v world.View, box world.Box, aspect float64) {
	c := r.camera
	if c.Globe.Round() { // it takes its angles along to the box's side of the globe
		middle := Point(box.Min).Add(Point(box.Max)).Mul(0.5)
		if float64(slices.Max(new(box.Size())[:])) > c.Globe.Radius {
			r.Set(FromOrbit(c, aspect))
			return
		}
		c = carried(steady(c), middle)
	}
	c = fit(box, c, aspect)
	lens := render.NewLens(c, aspect)
	const mostSteps = 4096 // of a voxel each, or longer for a vast box: each may have to generate a chunk
	distance := mgl64.Vec3(c.Target).Sub(c.Eye).Len()
	for left := distance; left > 1; left -= max(distance/mostSteps, 1) {
		eye := mgl64.Vec3(c.Target).Sub(lens.Forward.Mul(left))
		if v.At(world.NewRay(eye, lens.Forward).Cell) == world.Air {
			c.Eye = eye
			break
		}
	}
	r.Set(c)
}
