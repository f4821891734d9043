package viewport

import "karst/world"

// Refit moves a camera, without turning it, to where a box fills its picture.
func Refit(box world.Box, c world.Camera, aspect float64) world.Camera {
	plain := c
	plain.Upright, plain.Panorama, plain.Shift = false, false, [2]float64{}
	plain = fit(box, plain, aspect)
	c.Eye, c.Target = plain.Eye, plain.Target
	return c
}
