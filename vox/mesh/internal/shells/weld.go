package shells

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/mesh/internal/model"
)

// weldSteps is how finely the longest side is divided to find corners that are one: a 32nd of a voxel at the largest size.
const weldSteps = 1 << 17

// stopped reports, now and then as a count rises, whether the work has been cancelled.
func stopped(ctx context.Context, count int) bool { return count%(1<<16) == 0 && ctx.Err() != nil }

// weld numbers the places of the triangles' corners, and returns how many there are.
func weld(ctx context.Context, m *model.Model) (corners []int32, places int) {
	size := wide(m.Max).Sub(wide(m.Min))
	scale, numbers := weldSteps/max(size[0], size[1], size[2]), make(map[uint64]int32, len(m.Triangles)/2)
	corners = make([]int32, 3*len(m.Triangles))
	for i := 0; i < len(corners) && !stopped(ctx, i); i++ {
		var key uint64
		for axis, c := range m.Triangles[i/3].At[i%3] {
			const offGrid = 0.4142 // so that round numbers, which rounding may have nudged, are not on a step's edge
			key = key<<20 | uint64((float64(c)-float64(m.Min[axis]))*scale+offGrid)
		}
		number, known := numbers[key]
		if !known {
			number = int32(len(numbers))
			numbers[key] = number
		}
		corners[i] = number
	}
	return corners, len(numbers)
}

func wide(v [3]float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// areaOf is as long as a triangle's area, and points the way that it faces.
func areaOf(t *model.Triangle) mgl64.Vec3 {
	a := wide(t.At[0])
	return wide(t.At[1]).Sub(a).Cross(wide(t.At[2]).Sub(a)).Mul(0.5)
}

func centreOf(t *model.Triangle) mgl64.Vec3 {
	return wide(t.At[0]).Add(wide(t.At[1])).Add(wide(t.At[2])).Mul(1.0 / 3)
}

// ends returns the places that a side runs between. A side has the number of the corner that it starts from.
func ends(corners []int32, side int32) (from, to int32) {
	return corners[side], corners[side-side%3+(side+1)%3]
}

// collapsed reports whether two corners of a triangle are at one place.
func collapsed(corners []int32, triangle int) bool {
	c := corners[3*triangle:]
	return c[0] == c[1] || c[1] == c[2] || c[2] == c[0]
}

// eachEdge visits the sides that join each two places, but for those of collapsed triangles.
func eachEdge(ctx context.Context, corners []int32, places int, visit func(sides []int32)) {
	limits, sides := make([]int32, places+1), make([]int32, len(corners))
	for pass := range 2 { // count the sides at each lower end, and then put them there
		for side := range int32(len(corners)) {
			if collapsed(corners, int(side/3)) {
				continue
			}
			from, to := ends(corners, side)
			if pass == 0 {
				limits[min(from, to)+1]++
			} else {
				sides[limits[min(from, to)]] = side
				limits[min(from, to)]++
			}
		}
		for i := 0; pass == 0 && i < places; i++ {
			limits[i+1] += limits[i]
		}
	}
	upper := func(side int32) int32 {
		from, to := ends(corners, side)
		return max(from, to)
	}
	for place, start := 0, int32(0); place < places && !stopped(ctx, place); place, start = place+1, limits[place] {
		here := sides[start:limits[place]]
		slices.SortFunc(here, func(a, b int32) int { return cmp.Compare(upper(a), upper(b)) })
		for len(here) > 0 {
			n := 1
			for n < len(here) && upper(here[n]) == upper(here[0]) {
				n++
			}
			visit(here[:n])
			here = here[n:]
		}
	}
}

// sets joins things into groups, and keeps whether each is turned over from the first of its group.
type sets struct {
	parents []int32 // at a root, minus the size
	turned  []bool  // from its parent
}

func newSets(n int) sets {
	return sets{slices.Repeat([]int32{-1}, n), make([]bool, n)}
}

func (s sets) find(i int32) (root int32, turned bool) {
	for root = i; s.parents[root] >= 0; root = s.parents[root] {
		turned = turned != s.turned[root]
	}
	if root != i {
		s.parents[i], s.turned[i] = root, turned
	}
	return root, turned
}

// join does nothing for two that are in one group, even if they disagree, as on a Möbius strip.
func (s sets) join(a, b int32, turned bool) {
	a, aTurned := s.find(a)
	b, bTurned := s.find(b)
	if a == b {
		return
	}
	if s.parents[a] > s.parents[b] {
		a, b = b, a
	}
	s.parents[a] += s.parents[b]
	s.parents[b], s.turned[b] = a, turned != (aTurned != bTurned)
}

// numbered returns the group of each thing, counted from zero, and how many there are.
func (s sets) numbered() (groups []int32, count int) {
	groups = make([]int32, len(s.parents))
	for i, parent := range s.parents {
		if parent < 0 {
			groups[i] = int32(count)
			count++
		}
	}
	for i := range groups {
		root, _ := s.find(int32(i))
		groups[i] = groups[root]
	}
	return groups, count
}
