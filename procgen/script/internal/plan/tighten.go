package plan

import (
	"sort"

	"karst/procgen/script/internal/field"
	"karst/world"
)

// tighten finds the ends of a box that seems endless, as that of a bent shape or of a bare
// formula does, by shaving off slabs in which a tape is nowhere above 0.
func tighten(tape field.Tape, box world.Box) world.Box {
	const longest = 20_000 // instructions; the search reads the tape some hundreds of times
	if !Endless(box) || tape.Len() > longest {
		return box
	}
	var reader field.Reader
	// shave returns how thick a slab at one face is empty.
	shave := func(axis int, far bool) int32 {
		occupied := func(depth int) bool {
			slab := box
			if far {
				slab.Min[axis] = box.Max[axis] - 1 - int32(depth)
			} else {
				slab.Max[axis] = box.Min[axis] + 1 + int32(depth)
			}
			return reader.Span(tape, middles(slab, 0), field.Span{}).Hi > 0
		}
		if box.Empty() || occupied(0) {
			return 0
		}
		return int32(sort.Search(int(box.Size()[axis]), occupied))
	}
	// One axis may come to an end only once another has.
	for range 3 {
		for axis := range box.Min {
			box.Min[axis] += shave(axis, false)
			box.Max[axis] -= shave(axis, true)
		}
	}
	return box
}
