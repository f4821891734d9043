package viewport

import (
	"math"

	"karst/world"
)

// IsAxonometric reports whether a camera is as [world.Camera.Axonometric] leaves it.
func IsAxonometric(c world.Camera, pitch float64) bool {
	const slack = 1e-4 // degrees
	yaw, own := c.OrbitAngles()
	return c.Orthographic && !c.Panorama && c.Roll == 0 && math.Abs(own-pitch) < slack && math.Abs(math.Remainder(yaw-45, 90)) < slack
}

// NextAxonometric returns the nearest axonometric view with a pitch or, if the camera has that already, the one from the next corner.
func NextAxonometric(c world.Camera, pitch float64) world.Camera {
	if yaw, _ := c.OrbitAngles(); IsAxonometric(c, pitch) {
		return c.Orbited(yaw+90, pitch)
	}
	return c.Axonometric(pitch)
}
