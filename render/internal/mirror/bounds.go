package mirror

import "math"

// bounds is a box, Max included.
type bounds struct{ min, max [3]float32 }

// include uses comparisons, because the built-in min and max are slow to mind NaNs.
func (b *bounds) include(o *bounds) {
	for axis := range 3 {
		if o.min[axis] < b.min[axis] {
			b.min[axis] = o.min[axis]
		}
		if o.max[axis] > b.max[axis] {
			b.max[axis] = o.max[axis]
		}
	}
}

func (b bounds) ball() (centre [3]float32, radius float32) {
	for axis := range 3 {
		half := (b.max[axis] - b.min[axis]) / 2
		centre[axis], radius = b.min[axis]+half, radius+half*half
	}
	return centre, float32(math.Sqrt(float64(radius)))
}
