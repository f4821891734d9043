package grade

import (
	"cmp"
	"slices"
)

// A LUT is a colour table: a curve for each channel, a cube, or the one followed by the other.
type LUT struct {
	shaper, cube lutRange
	// Entries holds the curves and then the cube, in which red changes fastest.
	Entries [][3]float32
}

// A lutRange is the inputs that one table spans. It is LutRange in shaders/grade_params.glsl.
type lutRange struct {
	from  [3]float32
	size  int32 // 0 if there is no such table
	to    [3]float32
	first int32 // entry
}

// locate returns the entry before a value of a channel, and how far it is from there to the next.
func (r *lutRange) locate(channel int, value float64) (entry int, beyond float64) {
	at := unit((value-float64(r.from[channel]))/float64(r.to[channel]-r.from[channel])) * float64(r.size-1)
	entry = min(int(at), int(r.size)-2)
	return entry, at - float64(entry)
}

func (l *LUT) apply(c rgb) rgb {
	for i := 0; i < 3 && l.shaper.size > 0; i++ {
		entry, beyond := l.shaper.locate(i, c[i])
		c[i] = float64(l.Entries[entry][i])*(1-beyond) + float64(l.Entries[entry+1][i])*beyond
	}
	if l.cube.size == 0 {
		return c
	}
	// Tetrahedral interpolation, which keeps greys grey: it walks to the far corner along the longest axis first.
	size, at := int(l.cube.size), int(l.cube.first)
	strides, order := [3]int{1, size, size * size}, [3]int{0, 1, 2}
	var beyond rgb
	for i, stride := range strides {
		var entry int
		entry, beyond[i] = l.cube.locate(i, c[i])
		at += entry * stride
	}
	slices.SortFunc(order[:], func(a, b int) int { return cmp.Compare(beyond[b], beyond[a]) })
	c = widen(l.Entries[at])
	for _, axis := range order {
		c = c.Add(widen(l.Entries[at+strides[axis]]).Sub(widen(l.Entries[at])).Mul(beyond[axis]))
		at += strides[axis]
	}
	return c
}
