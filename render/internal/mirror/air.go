package mirror

import (
	"slices"

	"karst/world"
)

// hintShift is where an entry of plain air has its hints, on the GPU alone. They are as a brick's, but count boxes of the entry's own size.
const hintShift = 8

func (e entry) level() int { return int(e & 7) }

// isAir reports whether a ray has nothing to do there: nothing to meet, and nothing to ask for.
func (e entry) isAir() bool { return e>>3 == levelNothing && !e.isPage() }

// pageLevel returns the level of a page's entries, given that it is not the top. A page of level 0 is only ever made for a place finer than level 3.
func pageLevel(page *[pageEntries]entry) int {
	if slices.ContainsFunc(page[:], func(e entry) bool { return e.level() < 3 }) {
		return 0
	}
	return 3
}

// hintAir lets rays cross the air of a page in a few steps, however finely it is divided.
func hintAir(page *[pageEntries]entry, level int) {
	var occupied [8]uint64
	for slot, e := range page {
		if !e.isAir() {
			occupied[slot>>6] |= 1 << (slot & 63)
		}
	}
	var cells [pageEntries]uint32
	addHints(cells[:], occupied)
	for slot, e := range page {
		switch wider := e.level() - level; {
		case !e.isAir() || wider > 2:
		case wider == 0:
			page[slot] |= entry(cells[slot]) << hintShift
		default:
			page[slot] |= boxHints(&cells, slot, wider) << hintShift
		}
	}
}

// boxHints turns the hints of single entries into those of the box around one, which is 1<<wider entries wide.
func boxHints(cells *[pageEntries]uint32, slot, wider int) (hints entry) {
	last := 1<<wider - 1
	for octant := range 8 {
		// A ray's cube starts at the corner of the box that lies behind it.
		behind := slot&^(last*0o111) | last*(octant&1|octant&2<<2|octant&4<<4)
		hints |= entry(max(int(cells[behind]>>(3*octant)&7+1)>>wider-1, 0)) << (3 * octant)
	}
	return hints
}

// hintedTop returns a shell's top, with each of its eighths hinted as a page.
func (d *directory) hintedTop(k world.Shell) []entry {
	for eighth := range world.Cube(world.Pos{}, 2).Positions {
		var page [pageEntries]entry
		for p := range world.Cube(eighth.Shl(3), 8).Positions {
			page[pageSlot(p)] = d.entries[topIndex(k, p)]
		}
		hintAir(&page, world.MaxStreamLevel)
		for p := range world.Cube(eighth.Shl(3), 8).Positions {
			d.top[topIndex(0, p)] = page[pageSlot(p)]
		}
	}
	return d.top[:]
}
