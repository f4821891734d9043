// Package ticks chooses the round lengths that scale bars and grids show.
package ticks

import "math"

// Step returns the greatest of 1, 2 and 5 times a power of ten that is no more than a length.
func Step(most float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(most)))
	for _, times := range []float64{5, 2} {
		if times*power <= most {
			return times * power
		}
	}
	return power
}
