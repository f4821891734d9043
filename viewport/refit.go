package viewport

import (
	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// Refit is [Tightly] for a camera with any lens but a panorama's. It takes a shift off.
func Refit(v world.View, c world.Camera, aspect float64) world.Camera {
	c = placedAs(c, func(plain world.Camera) world.Camera { return Tightly(v, plain, aspect) })
	box := v.World.Region()
	if !c.Upright || c.Orthographic || box.Empty() {
		return c
	}
	// A film that is held upright stretches the picture, so the eye backs away until each side is clear again.
	const margin, mostChunks = 0.03, 2048
	lens := render.NewLens(c, aspect)
	corners, outwards := [...][2]float64{{margin, margin}, {margin, 1 - margin}, {1 - margin, 1 - margin}, {1 - margin, margin}}, [5]mgl64.Vec3{}
	for i, from := range corners {
		to := corners[(i+1)%4]
		outwards[i] = lens.Direction(from[0], from[1]).Cross(lens.Direction(to[0], to[1]))
	}
	back := 0.0
	clearOf := func(i int, reach float64) {
		back = max(back, (reach-lens.Eye.Dot(outwards[i]))/-lens.Gaze.Dot(outwards[i]))
	}
	if v.World.Endless() || v.Exceeds(box, mostChunks) {
		for n := range 4 * 8 {
			clearOf(n%4, cornersOf(box)[n/4].Dot(outwards[n%4]))
		}
	} else {
		reach := reaches(v, box, outwards)
		for i := range corners {
			clearOf(i, reach[i])
		}
	}
	c.Eye = lens.Eye.Sub(lens.Gaze.Mul(back))
	return c
}

// RefitBox is [Refit] for all of a box, and for each of so many even steps of a turn round it.
func RefitBox(box world.Box, c world.Camera, aspect float64, steps int) world.Camera {
	return placedAs(c, func(plain world.Camera) world.Camera {
		yaw, pitch := plain.OrbitAngles()
		furthest := fit(box, plain, aspect)
		for step := 1; step < steps; step++ {
			if turned := fit(box, plain.Orbited(yaw+360*float64(step)/float64(steps), pitch), aspect); turned.Distance() > furthest.Distance() {
				furthest = turned.Orbited(yaw, pitch)
			}
		}
		return furthest
	})
}

// placedAs returns a camera where a way of framing puts it. Those know nothing of a shifted lens or a panorama.
func placedAs(c world.Camera, frame func(plain world.Camera) world.Camera) world.Camera {
	plain := frame(world.Camera{Eye: c.Eye, Target: c.Target, FOV: c.FOV, Roll: c.Roll, Orthographic: c.Orthographic, Globe: c.Globe})
	c.Eye, c.Target, c.Shift = plain.Eye, plain.Target, [2]float64{}
	return c
}

// FrameWithLens is [Rig.Frame] for a rig with any lens.
func (r *Rig) FrameWithLens(v world.View, box world.Box, aspect float64) {
	r.Set(placedAs(r.camera, func(plain world.Camera) world.Camera {
		framed := Rig{camera: plain}
		framed.Frame(v, box, aspect)
		return framed.camera
	}))
}
