package mirror

import (
	"karst/render/gpu"
	"karst/world"
)

// The directory says what stands in each part of each shell's window, with levels counted from the shell's base. A top is 16x16x16
// entries of level 6; an entry may instead be a page of 8x8x8 entries of level 3,
// and each of those a page of level 0. A place between levels fills a cube of entries.
//
// An entry has the place's level in bits 0 to 2, the level of the chunk shown there
// in bits 3 to 5, the wanted bit, and from bit 7 the block's address in units.
type entry uint32

const (
	levelPage    = 7 // as a place's level: the address is a page's
	levelNothing = 7 // as a chunk's level: air, or with an address of 1, unknown
	wantedBit    = 1 << 6

	pageEntries = 512
	topEntries  = world.WindowChunks * world.WindowChunks * world.WindowChunks // of one shell; they all come before the pages
	topPages    = world.MaxShells * topEntries / pageEntries
)

func newEntry(placeLevel, dataLevel, address int, wanted bool) entry {
	e := entry(placeLevel | dataLevel<<3 | address/unitWords<<7)
	if wanted {
		e |= wantedBit
	}
	return e
}

func unknownEntry(level int) entry { return newEntry(level, levelNothing, unitWords, true) }

func (e entry) isPage() bool { return e&7 == levelPage }
func (e entry) address() int { return int(e>>7) * unitWords }

type directory struct {
	buffer    *gpu.Buffer
	entries   []entry
	corners   [world.MaxShells]world.Pos // of the windows, in top entries
	freePages []int
	dirty     []int
	isDirty   []bool
	covers    map[world.Pos]*cover
	recovered bool              // there are new ones
	top       [topEntries]entry // one of them, with its hints
}

// newDirectory makes one that may grow to so many pages.
func newDirectory(device *gpu.Device, pages int) (*directory, error) {
	buffer, err := device.NewBuffer(gpu.BufferDesc{Label: "chunk directory", Bytes: leastTableBytes})
	d := &directory{buffer: buffer, isDirty: make([]bool, pages)}
	d.empty()
	return d, err
}

// empty leaves only the tops, full of air.
func (d *directory) empty() {
	clear(d.isDirty)
	d.entries, d.freePages, d.dirty = make([]entry, topPages*pageEntries), nil, d.dirty[:0]
	for i := range d.entries {
		d.set(i, newEntry(world.MaxStreamLevel, levelNothing, 0, false))
	}
}

func (d *directory) fullness() float64 {
	return float64(len(d.entries)/pageEntries-len(d.freePages)) / float64(len(d.isDirty))
}

func (d *directory) touch(page int) {
	if !d.isDirty[page] {
		d.isDirty[page], d.dirty = true, append(d.dirty, page)
	}
}

// set replaces an entry, and frees the pages that were under it.
func (d *directory) set(index int, e entry) {
	if old := d.entries[index]; old != e {
		d.freeUnder(old)
		d.entries[index] = e
		d.touch(index / pageEntries)
	}
}

func (d *directory) freeUnder(e entry) {
	if e.isPage() {
		for _, under := range d.entries[e.address():][:pageEntries] {
			d.freeUnder(under)
		}
		d.freePages = append(d.freePages, e.address()/pageEntries)
	}
}

// pageUnder returns the address of the page under an entry, making one if there is room.
func (d *directory) pageUnder(index int) (int, bool) {
	old := d.entries[index]
	if old.isPage() {
		return old.address(), true
	}
	page := len(d.entries) / pageEntries
	switch n := len(d.freePages); {
	case n > 0:
		page, d.freePages = d.freePages[n-1], d.freePages[:n-1]
	case page < len(d.isDirty):
		d.entries = append(d.entries, make([]entry, pageEntries)...)
	default:
		return 0, false
	}
	for i := range pageEntries {
		d.entries[page*pageEntries+i] = old
	}
	d.touch(page)
	d.set(index, newEntry(levelPage, 0, page*pageEntries, false))
	return page * pageEntries, true
}

func topIndex(k world.Shell, p world.Pos) int { return int(k)*topEntries + int(p[0]|p[1]<<4|p[2]<<8) }
func pageSlot(p world.Pos) int                { return int(p.InBrick()) }

// show takes a place whose level is counted from the shell's base.
func (d *directory) show(k world.Shell, place world.ChunkKey, e entry) {
	if wider := place.Level - world.MaxStreamLevel; wider >= 0 {
		tops := world.Cube(place.Pos.Shl(wider).Sub(d.corners[k]), 1<<wider).Intersect(world.Cube(world.Pos{}, world.WindowChunks))
		for p := range tops.Positions {
			d.set(topIndex(k, p), e)
		}
		return
	}
	index := topIndex(k, place.Ancestor(world.MaxStreamLevel).Pos.Sub(d.corners[k]))
	for level := 3; ; level -= 3 {
		page, ok := d.pageUnder(index)
		if !ok {
			d.set(index, unknownEntry(level+3))
			return
		}
		if place.Level >= level {
			for p := range world.Cube(place.Pos.Shl(place.Level-level), 1<<(place.Level-level)).Positions {
				d.set(page+pageSlot(p), e)
			}
			return
		}
		index = page + pageSlot(place.Ancestor(level).Pos)
	}
}

// recentre moves a window. What leaves it is freed, and what enters is air until shown.
func (d *directory) recentre(k world.Shell, corner world.Pos) {
	first := topIndex(k, world.Pos{})
	old, window := [topEntries]entry(d.entries[first:]), world.Cube(world.Pos{}, world.WindowChunks)
	for p := range window.Positions {
		if !window.Contains(p.Add(d.corners[k]).Sub(corner)) {
			d.freeUnder(old[topIndex(0, p)])
		}
		d.entries[topIndex(k, p)] = newEntry(world.MaxStreamLevel, levelNothing, 0, false)
		if was := p.Add(corner).Sub(d.corners[k]); window.Contains(was) {
			d.entries[topIndex(k, p)] = old[topIndex(0, was)]
		}
	}
	if old != [topEntries]entry(d.entries[first:]) {
		d.touch(first / pageEntries)
	}
	d.corners[k] = corner
}

func (d *directory) flush(s *Staging) {
	covers := d.findCovers()
	s.fit(&d.buffer, "chunk directory", int64(len(d.entries))*4)
	var tops [world.MaxShells]bool
	for _, page := range d.dirty {
		if d.isDirty[page] = false; page < topPages {
			tops[page*pageEntries/topEntries] = true
			continue
		}
		hinted := [pageEntries]entry(d.entries[page*pageEntries:])
		for _, c := range covers[page] {
			hinted[c.index%pageEntries] = newEntry(0, 0, c.start, false)
		}
		hintAir(&hinted, pageLevel(&hinted))
		s.Write(d.buffer, int64(page)*pageEntries*4, Bytes(hinted[:]))
	}
	d.dirty = d.dirty[:0]
	for k, changed := range tops {
		if changed {
			s.Write(d.buffer, int64(k)*topEntries*4, Bytes(d.hintedTop(world.Shell(k))))
		}
	}
}
