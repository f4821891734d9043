// Package rawheights reads the .r16 and .raw files of game engines and terrain tools: a square of 16-bit heights, with no header.
package rawheights

import (
	"math"
	"math/bits"
	"slices"
)

// Side returns the pixels along the edge of a file of so many bytes, or 0 if those make no square.
func Side(bytes int) int {
	if side := int(math.Sqrt(float64(bytes / 2))); 2*side*side == bytes {
		return side
	}
	return 0
}

// Read returns the heights of a file that has a [Side], row by row. The low byte comes first, unless
// the land is far smoother the other way round, as Unity and Photoshop can write it.
func Read(data string) []uint16 {
	little, big := make([]uint16, len(data)/2), make([]uint16, len(data)/2)
	for i := range little {
		little[i] = uint16(data[2*i]) | uint16(data[2*i+1])<<8
		big[i] = bits.ReverseBytes16(little[i])
	}
	if side := Side(len(data)); 2*roughness(big, side) < roughness(little, side) {
		return big
	}
	return little
}

// roughness is the sum of the steps between neighbours, in units of the whole range, so that being flat is not being smooth.
func roughness(heights []uint16, side int) float64 {
	sum := 0
	for i := side; i < len(heights); i++ {
		across, down := int(heights[i])-int(heights[i-1]), int(heights[i])-int(heights[i-side])
		sum += max(across, -across) + max(down, -down)
	}
	if sum == 0 {
		return 0
	}
	return float64(sum) / float64(slices.Max(heights)-slices.Min(heights))
}
