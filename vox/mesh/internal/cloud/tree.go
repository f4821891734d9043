package cloud

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"
)

// A tree is a k-d tree with no nodes: the middle entry of any stretch divides the rest along its axis.
type tree []entry

type entry struct {
	at    mgl32.Vec3
	point int32
	axis  uint8
}

const leafSize = 12

func newTree(ctx context.Context, points []mgl32.Vec3) tree {
	t := make(tree, len(points))
	for i, at := range points {
		t[i] = entry{at: at, point: int32(i)}
	}
	t.divide(ctx)
	return t
}

func (t tree) divide(ctx context.Context) {
	if len(t) <= leafSize || len(t) > 1<<12 && ctx.Err() != nil {
		return
	}
	low, high := t[0].at, t[0].at
	for i := range t {
		for axis, c := range t[i].at {
			low[axis], high[axis] = min(low[axis], c), max(high[axis], c)
		}
	}
	size, axis, middle := high.Sub(low), uint8(0), len(t)/2
	for other := range uint8(3) {
		if size[other] > size[axis] {
			axis = other
		}
	}
	t.partition(middle, axis)
	t[middle].axis = axis
	t[:middle].divide(ctx)
	t[middle+1:].divide(ctx)
}

// partition puts the nth entry along an axis in its place, with none higher before it and none lower after.
func (t tree) partition(n int, axis uint8) {
	random := uint64(len(t)) // the same every time, but no order of points is slow
	for first, last := 0, len(t)-1; first < last; {
		random = random*6364136223846793005 + 1442695040888963407
		pivot, i, j := t[first+int(random>>33)%(last-first+1)].at[axis], first, last
		for i <= j {
			for t[i].at[axis] < pivot {
				i++
			}
			for t[j].at[axis] > pivot {
				j--
			}
			if i <= j {
				t[i], t[j] = t[j], t[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			first = i
		}
		if n < i {
			last = j
		}
	}
}

// neighbours is how many of a point's nearest it may be joined to. In a random scan that leaves about one gap in ten thousand.
const neighbours = 24

// A search holds the nearest others to a point, nearest first.
type search struct {
	from    entry
	count   int
	found   [neighbours]*entry
	squares [neighbours]float32
	limit   float32 // the square of the distance at which nothing more is taken
}

func (s *search) offer(e *entry) {
	square := e.at.Sub(s.from.at).LenSqr()
	if square >= s.limit || e.point == s.from.point {
		return
	}
	s.count = min(s.count+1, neighbours)
	i := s.count - 1
	for ; i > 0 && s.squares[i-1] > square; i-- {
		s.found[i], s.squares[i] = s.found[i-1], s.squares[i-1]
	}
	if s.found[i], s.squares[i] = e, square; s.count == neighbours {
		s.limit = s.squares[neighbours-1]
	}
}

func (t tree) search(s *search) {
	if len(t) <= leafSize {
		for i := range t {
			s.offer(&t[i])
		}
		return
	}
	middle := &t[len(t)/2]
	near, far, gap := t[:len(t)/2], t[len(t)/2+1:], s.from.at[middle.axis]-middle.at[middle.axis]
	if gap > 0 {
		near, far = far, near
	}
	if near.search(s); gap*gap < s.limit {
		s.offer(middle)
		far.search(s)
	}
}
