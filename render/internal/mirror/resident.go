package mirror

import (
	"unsafe"
	"weak"

	"karst/world"
)

// A resident is a chunk in the pool.
type resident struct {
	key     world.ChunkKey
	block   block
	used    int                        // words of the block
	chunk   weak.Pointer[world.Chunk]  // weak, so that the store alone decides what stays in RAM
	offsets *[world.ChunkBricks]uint32 // of its mixed bricks, once an edit has moved any
	written uint64                     // the frame in which it was last

	materials world.Materials // that its bricks were marked by

	glow        glowSummary
	glowAt      int
	glowHash    uint64
	lightSlot   int
	leaf        leaf
	listedFaces int  // in the light tree, under that leaf
	final       bool // it is shown in its own place, and not for finer chunks
}

// Drop frees a chunk.
func (m *Mirror) Drop(key world.ChunkKey) {
	r := m.residents[key]
	m.pool.release(r.block)
	r.glow = glowSummary{}
	m.lights.update(r)
	m.coarse -= min(key.Level, 1)
	delete(m.residents, key)
	m.tell(key, false, nil)
}

// Put stores a chunk. For an edit it uploads only the table and the changed
// bricks, into the room left at the end of the block, until that runs out.
func (m *Mirror) Put(key world.ChunkKey, p *Parcel) bool {
	r, edited := m.residents[key]
	if !edited {
		r = &resident{key: key}
	}
	head := p.words[:headWords]
	if amended := edited && m.amend(r, p); !amended && !m.rewrite(r, p, edited) {
		return false
	}
	if m.residents[key] = r; !edited {
		m.coarse += min(key.Level, 1)
	}
	r.chunk, r.written = p.weak, m.frame
	r.materials, r.glow, r.glowHash, m.lightTime = p.materials, p.glow.glowSummary, p.glowHash, m.lightTime+p.glowTime
	m.lights.update(r)
	head[lightSlotWord] = uint32(r.lightSlot)
	m.write(r.block.start, head)
	m.tell(key, true, p.chunk)
	return true
}

// Room left in a block for edits, in words: a few dabs' worth at first, and a
// stroke's worth once the chunk has been edited.
const (
	firstRoom  = 512
	editedRoom = 8192
)

// rewrite gives r a new block, if there is one, and writes all but its head.
func (m *Mirror) rewrite(r *resident, p *Parcel, edited bool) bool {
	used, room := len(p.words)+len(p.glow.words), firstRoom
	if edited && m.Fullness() < 0.5 {
		room = editedRoom
	}
	b, ok := m.pool.take(used + room)
	if !ok {
		return false
	}
	if edited {
		m.pool.release(r.block)
	}
	r.block, r.used, r.glowAt, r.offsets = b, used, len(p.words), nil
	m.write(b.start+headWords, p.words[headWords:])
	m.write(b.start+r.glowAt, p.glow.words)
	return true
}

// amend appends what changed to r's block and points p's table at it, if it all fits.
func (m *Mirror) amend(r *resident, p *Parcel) bool {
	old := r.chunk.Value()
	if old == nil || r.written == m.frame {
		return false
	}
	if r.offsets == nil {
		r.offsets = new([world.ChunkBricks]uint32)
		layOut(old, r.offsets)
	}
	added, at, glowAt := m.scratch[:0], *r.offsets, r.glowAt
	remarked := len(p.materials) != len(r.materials) || unsafe.SliceData(p.materials) != unsafe.SliceData(r.materials) // a table never changes
	for i, b := range p.chunk.Bricks {
		if slot := slots[i]; p.words[slot] >= brickMixed && (!b.Equal(old.Brick(i)) || remarked && hasClear(b, p.materials) != hasClear(b, r.materials)) {
			at[slot] = uint32(r.used + len(added))
			added = appendBrick(added, b, p.materials)
		}
	}
	if p.glowHash != r.glowHash {
		glowAt, added = r.used+len(added), append(added, p.glow.words...)
	}
	m.scratch = added
	if r.used+len(added) > min(r.block.size, maxOffset) {
		return false
	}
	for slot, word := range p.words[:world.ChunkBricks] {
		if word >= brickMixed {
			p.words[slot] = word&^(maxOffset<<offsetShift) | at[slot]<<offsetShift
		}
	}
	m.write(r.block.start+r.used, added)
	*r.offsets, r.used, r.glowAt = at, r.used+len(added), glowAt
	return true
}

func (m *Mirror) write(address int, words []uint32) {
	if len(words) > 0 {
		page, offset := m.pool.locate(address)
		m.Staging.Write(page, offset, Bytes(words))
	}
}
