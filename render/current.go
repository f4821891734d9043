package render

import (
	"cmp"
	"math"

	"karst/world"
)

// fastestCurrent is the metres a second that a packed velocity of 1 stands for, as shaders/current.glsl has it.
const fastestCurrent = 2

// packCurrent returns four signed bytes: the velocity along X and Y, the foam, and whether it falls.
func packCurrent(c world.Current) (packed uint32) {
	v := c.Velocity()
	for i, part := range [4]float64{v[0] / fastestCurrent, v[1] / fastestCurrent, float64(c.Foam) / world.MaxFoam, float64(flag(c.Falling))} {
		packed |= uint32(uint8(int8(math.Round(127*part)))) << (8 * i)
	}
	return packed
}

// flowSeconds returns the clock that water runs by. It starts again every quarter of an hour, which keeps a float32 fine enough.
func (s *Scene) flowSeconds() float32 {
	return float32(math.Mod(cmp.Or(s.Flow, s.Flicker, s.LookSeconds()), 1024))
}

// memoryOnFlow keeps the light, which running water does not change, and lets go of the picture, in which its foam has moved.
var memoryOnFlow = memory{light: 31, bounce: 31, picture: 1, cache: 1}
