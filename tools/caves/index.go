package caves

import (
	"slices"

	"karst/world"
)

// An index finds numbered boxes by place. The zero index is empty.
type index struct {
	cells map[world.Pos][]indexed
}

type indexed struct {
	number int
	box    world.Box
}

// indexShift makes a cell 128 voxels wide, which is a few passages.
const indexShift = 7

func (x *index) add(number int, box world.Box) {
	if x.cells == nil {
		x.cells = map[world.Pos][]indexed{}
	}
	for cell := range box.Coarsen(indexShift).Positions {
		x.cells[cell] = append(x.cells[cell], indexed{number, box})
	}
}

// overlapping returns the numbers of the boxes that overlap one, in order.
func (x *index) overlapping(box world.Box) (numbers []int) {
	for cell := range box.Coarsen(indexShift).Positions {
		for _, each := range x.cells[cell] {
			if each.box.Overlaps(box) {
				numbers = append(numbers, each.number)
			}
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}
