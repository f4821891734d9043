// Package mirror keeps the GPU's copy of the streamed world: a directory of
// places, a pool of chunks and a table of lights. It is the sink of a [world.Stream].
package mirror

import (
	"time"
	"weak"

	"karst/render/gpu"
	"karst/world"
)

// A Mirror is used between Begin and Flush by one goroutine.
type Mirror struct {
	Staging *Staging

	pool      *pool
	directory *directory
	lights    *lights
	wants     *wants
	residents map[world.ChunkKey]*resident
	frame     uint64
	uploaded  int64
	coarse    int // residents above level 0
	lightTime time.Duration
	scratch   []uint32
}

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

// New allocates a mirror that stays within a budget of GPU memory.
func New(device *gpu.Device, budgetBytes int64) (*Mirror, error) {
	m := &Mirror{residents: map[world.ChunkKey]*resident{}}
	// A page serves about thirty chunks, so a sixty-fourth of the budget is ample.
	pages := int(min(max(budgetBytes/64/(pageEntries*4), 256), 1<<14))
	var errs [5]error
	m.Staging, errs[0] = newStaging(device)
	m.directory, errs[1] = newDirectory(device, pages)
	m.lights, errs[2] = newLights(device)
	m.wants, errs[3] = newWants(device)
	m.pool, errs[4] = newPool(device, max(budgetBytes-int64(pages)*pageEntries*4, leastPageBytes))
	for _, err := range errs {
		if err != nil {
			m.Release()
			return nil, err
		}
	}
	return m, nil
}

// Release frees the mirror's buffers.
func (m *Mirror) Release() {
	for _, b := range []*gpu.Buffer{m.Staging.ring, m.directory.buffer, m.lights.buffer, m.wants.table, m.wants.readback} {
		b.Release()
	}
	if m.pool != nil {
		for _, page := range m.pool.pages {
			page.Release()
		}
	}
}

// Begin starts the uploads of a submission.
func (m *Mirror) Begin(cmd *gpu.Commands) {
	m.frame, m.lightTime = m.frame+1, 0
	m.Staging.begin(cmd.Slot())
}

// Sync stages the directory, and the lights with the world's lamps among them.
func (m *Mirror) Sync(w *world.World) {
	m.directory.flush(m.Staging)
	start := time.Now()
	m.lights.setLamps(w.Lamps, w.VoxelMetres)
	m.lights.flush(m.Staging)
	m.lightTime += time.Since(start)
	m.pool.endFrame()
}

// Flush records the uploads, and reports whether there were any.
func (m *Mirror) Flush(cmd *gpu.Commands) (bool, error) {
	m.uploaded += int64(m.Staging.total)
	return m.Staging.flush(cmd)
}

// Origin returns the voxel that shaders count from.
func (m *Mirror) Origin() world.Pos {
	return m.directory.corner.Shl(world.ChunkShift + world.MaxStreamLevel)
}

// AppendBindings appends the buffers that shaders/mirror.glsl declares.
func (m *Mirror) AppendBindings(buffers []*gpu.Buffer) []*gpu.Buffer {
	buffers = append(buffers, m.directory.buffer)
	for page := range MaxPages {
		buffers = append(buffers, m.pool.pages[min(page, len(m.pool.pages)-1)])
	}
	return append(buffers, m.wants.table)
}

// Constants returns the specialisation constants that shaders/mirror.glsl declares.
func (m *Mirror) Constants() (pages, pageShift uint32) {
	if len(m.pool.pages) == 1 {
		return 1, 0 // the same for every budget, so that compiled kernels are reused
	}
	return uint32(len(m.pool.pages)), uint32(m.pool.pageShift)
}

// A LightTable is the tree of lights that shaders/lights.glsl descends.
type LightTable struct {
	Buffer *gpu.Buffer
	Root   uint32 // 0 if there are no lights
	Lamps  int
}

// Lights returns the table as of the last Sync.
func (m *Mirror) Lights() LightTable {
	return LightTable{m.lights.buffer, m.lights.root, len(m.lights.lampRows) / lampRows}
}

// Stats is what a mirror holds.
type Stats struct {
	UsedBytes, BudgetBytes int64
	UploadedBytes          int64 // since it was made
	GlowingFaces           int
	LightTime              time.Duration // to find the lights of the last frame's chunks, and to build the tree
	CoarseChunks           int
}

// Stats returns the figures as of the last Flush.
func (m *Mirror) Stats() Stats {
	return Stats{m.pool.usedBytes(), m.pool.budgetBytes(), m.uploaded, m.lights.faces, m.lightTime, m.coarse}
}

// Busy reports that the frame's upload budget is spent.
func (m *Mirror) Busy() bool {
	return m.Staging.total+len(m.directory.dirty)*pageEntries*4 >= frameBytes
}

// Fullness is that of the pool or the directory, whichever is greater.
func (m *Mirror) Fullness() float64 {
	return max(float64(m.pool.usedBytes())/float64(m.pool.budgetBytes()), m.directory.fullness())
}

// Recentre moves the window.
func (m *Mirror) Recentre(corner world.Pos) {
	m.directory.recentre(corner)
	m.lights.recentre(m.Origin())
}

// Show points the directory's entries for a place at what stands there.
func (m *Mirror) Show(place world.ChunkKey, s world.Showing) {
	e := newEntry(place.Level, levelNothing, 0, s.Wanted)
	switch s.Content {
	case world.Unknown:
		e = unknownEntry(place.Level)
	case world.Voxels:
		r := m.residents[s.Source]
		e = newEntry(place.Level, s.Source.Level, r.block.start, s.Wanted)
		if final := place == s.Source; final != r.final {
			r.final = final
			m.lights.update(r)
		}
	}
	m.directory.show(place, e)
}

// Drop frees a chunk.
func (m *Mirror) Drop(key world.ChunkKey) {
	r := m.residents[key]
	m.pool.release(r.block)
	r.glow = glowSummary{}
	m.lights.update(r)
	m.coarse -= min(key.Level, 1)
	delete(m.residents, key)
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
		r.offsets, _ = offsets(old)
	}
	added, at, glowAt := m.scratch[:0], *r.offsets, r.glowAt
	for i, b := range p.chunk.Bricks {
		if slot := slots[i]; p.words[slot] >= brickMixed && (!b.Equal(old.Brick(i)) || hasClear(b, p.materials) != hasClear(b, r.materials)) {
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
