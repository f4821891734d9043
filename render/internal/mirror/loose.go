package mirror

import (
	"math/bits"
	"slices"

	"karst/world"
)

// A chunk of level 0 may be covered by a block of another's making, which rays then find in its place. So may air.
// The directory keeps what the stream has shown, and covers are put into its pages on their way to the GPU.

// A Block is a run of the pool that is not the stream's. The zero Block is none.
type Block struct{ block }

// Start returns its address, in words.
func (b Block) Start() uint32 { return uint32(b.start) }

// Bytes returns its size.
func (b Block) Bytes() int64 { return 4 * int64(b.size) }

type cover struct {
	Block
	air   bool // is what it covers
	index int  // in the directory, when last found; 0 if it was not
}

// paletteShift is where a loose brick has the length of its palette, beside the number of its planes.
const paletteShift = 5

// PackLoose packs the still voxels of a chunk, and leaves its table to a pass. A brick that some materials may arrive in, by its slot,
// is loose: it has those in its palette too, and its still voxels in 16 words before it. at says where each of those is.
func PackLoose(c *world.Chunk, t world.Materials, arrivals *[world.ChunkBricks][]world.MaterialID) (words []uint32, at [world.ChunkBricks]uint32) {
	words = make([]uint32, headWords)
	var parts []world.Part
	for i, slot := range slots {
		b := c.Brick(i)
		id, uniform := b.Uniform()
		switch {
		case b == nil && arrivals[slot] == nil:
		case b != nil && uniform:
			words[slot] = brickUniform | uint32(id)
		case arrivals[slot] == nil:
			words[slot] = mixedWord(b, uint32(len(words)))
			words = appendBrick(words, b, t)
		default:
			words, parts = appendMask(words, b.Solid()), b.AppendParts(parts[:0])
			at[slot] = uint32(len(words))
			words = appendLoose(appendMask(words, b.Solid()), parts, arrivals[slot], b != nil && hasClear(b, t))
		}
	}
	return words, at
}

func appendLoose(words []uint32, still []world.Part, arrivals []world.MaterialID, clear bool) []uint32 {
	palette := slices.Clone(arrivals) // first, since the pass looks them up
	for _, part := range still {
		if !slices.Contains(palette, part.Material) {
			palette = append(palette, part.Material)
		}
	}
	planes := bits.Len(uint(len(palette) - 1))
	words = append(words, uint32(planes|len(palette)<<paletteShift)|uint32(palette[0])<<16)
	if clear {
		words[len(words)-1] |= brickClear
	}
	for plane := range planes {
		var m world.Mask
		for i := range still {
			if slices.Index(palette, still[i].Material)>>plane&1 != 0 {
				m.Or(&still[i].Mask)
			}
		}
		words = appendMask(words, &m)
	}
	return appendPalette(words, palette)
}

// Store uploads a block that starts as a chunk's does, if there is room.
func (m *Mirror) Store(words []uint32) Block {
	b, ok := m.pool.take(len(words))
	if ok {
		m.write(b.start, words[:lightSlotWord])
		m.write(b.start+headWords, words[headWords:])
	}
	return Block{b}
}

// Free takes back a block that covers nothing.
func (m *Mirror) Free(b Block) {
	if b != (Block{}) {
		m.pool.release(b.block)
	}
}

// Crowded reports that the frame's uploads have all but filled their ring.
func (m *Mirror) Crowded() bool { return m.Staging.total >= ringBytes-3*frameBytes/2 }

// Cover has rays find a block wherever a chunk is shown in full detail, until the stream next puts or drops it. It is for once in a frame.
func (m *Mirror) Cover(chunk world.Pos, b Block, air bool) {
	if r := m.residents[world.ChunkKey{Pos: chunk}]; r != nil {
		m.write(b.start+lightSlotWord, []uint32{uint32(r.lightSlot)})
	}
	if m.directory.covers == nil {
		m.directory.covers = map[world.Pos]*cover{}
	}
	m.directory.covers[chunk], m.directory.recovered = &cover{Block: b, air: air}, true
}

// Uncover shows a chunk as the stream has it.
func (m *Mirror) Uncover(chunk world.Pos) {
	d := m.directory
	if c := d.covers[chunk]; c != nil && c.index > 0 && c.index < len(d.entries) {
		d.touch(c.index / pageEntries)
	}
	delete(d.covers, chunk)
}

// Watch has a function told of each chunk of level 0 that the mirror holds, and of each that is put or dropped from then on. nil ends that.
// Of one that is held it is given the voxels, unless they are no longer in RAM.
func (m *Mirror) Watch(watcher func(chunk world.Pos, held bool, c *world.Chunk)) {
	m.watcher = watcher
	for key, r := range m.residents {
		m.tell(key, true, r.chunk.Value())
	}
}

func (m *Mirror) tell(key world.ChunkKey, held bool, c *world.Chunk) {
	if m.watcher != nil && key.Level == 0 {
		m.Uncover(key.Pos)
		m.watcher(key.Pos, held, c)
	}
}

// findCovers returns the covers of each page that is about to be uploaded.
func (d *directory) findCovers() (byPage map[int][]*cover) {
	if len(d.covers) == 0 || len(d.dirty) == 0 && !d.recovered {
		return nil
	}
	for chunk, c := range d.covers {
		index := d.indexOf(chunk, c.air)
		if index != c.index && index > 0 {
			d.touch(index / pageEntries)
		}
		c.index = index
	}
	byPage, d.recovered = map[int][]*cover{}, false
	for _, c := range d.covers {
		if page := c.index / pageEntries; c.index > 0 && d.isDirty[page] {
			byPage[page] = append(byPage[page], c)
		}
	}
	return byPage
}

// indexOf returns where a chunk's own entry is, or 0 if it is not shown as plain air or in full detail, whichever is asked for.
// It divides any larger box of air that the chunk is in, which rays would cross in one step.
func (d *directory) indexOf(chunk world.Pos, air bool) int {
	top := chunk.Shr(world.MaxStreamLevel).Sub(d.corners[0])
	if !world.Cube(world.Pos{}, world.WindowChunks).Contains(top) {
		return 0
	}
	index := topIndex(0, top)
	for level := 3; level >= 0; level -= 3 {
		if e := d.entries[index]; !e.isPage() && (!air || !e.isAir()) {
			return 0
		}
		page, ok := d.pageUnder(index)
		if !ok {
			return 0
		}
		at := chunk.Shr(level)
		index = page + pageSlot(at)
		if e := d.entries[index]; air && e.isAir() && e.level() > level {
			wider := min(e.level()-level, 3)
			for p := range world.Cube(at.Shr(wider).Shl(wider), 1<<wider).Positions {
				d.set(page+pageSlot(p), newEntry(level, levelNothing, 0, false))
			}
		}
	}
	if e := d.entries[index]; air && e.isAir() || !air && e == newEntry(0, 0, e.address(), false) {
		return index
	}
	return 0
}
