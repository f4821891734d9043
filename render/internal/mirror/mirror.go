// Package mirror keeps the GPU's copy of the streamed world: a directory of
// places, a pool of chunks and a table of lights. It is the sink of a [world.Stream].
//
// It uploads only the bricks that changed, through a mapped ring, under a budget of bytes a frame. Air says how far it goes on
// for each octant of directions: by bricks in a chunk's table, and by chunks in the directory.
//
// It starts at about 2 MB. The pool and the tables grow by a copy on the GPU into a larger buffer, so addresses and kernels stay as they
// are, and frames in flight go on with the old buffer. They shrink in the same way when a world is closed.
//
// The pool takes only what is spare, so all renderers on a GPU share it. That is the budget which VK_EXT_memory_budget reports, or else three
// quarters of the heap, less what the whole process uses and a reserve of up to 256 MB. While the pool grows, its old buffer is held too.
package mirror

import (
	"time"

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
	watcher   func(chunk world.Pos, held bool, c *world.Chunk)
}

// New makes an empty mirror, which grows as it is filled and stays within a budget of GPU memory.
func New(device *gpu.Device, budgetBytes int64) (*Mirror, error) {
	m := &Mirror{Staging: &Staging{device: device}, residents: map[world.ChunkKey]*resident{}}
	// A page serves about thirty chunks, so a sixty-fourth of the budget is ample.
	pages := int(min(max(budgetBytes/64/(pageEntries*4), 256), 1<<14)) + topPages
	var errs [4]error
	m.directory, errs[0] = newDirectory(device, pages)
	m.lights, errs[1] = newLights(device)
	m.wants, errs[2] = newWants(device)
	m.pool, errs[3] = newPool(m.Staging, max(budgetBytes-int64(pages)*pageEntries*4, leastPageBytes))
	for _, err := range errs {
		if err != nil {
			m.Release()
			return nil, err
		}
	}
	return m, nil
}

// Release frees the mirror's buffers. It may follow any error, or a frame that was given up.
func (m *Mirror) Release() {
	m.Staging.release()
	for _, b := range []*gpu.Buffer{m.directory.buffer, m.lights.buffer, m.wants.table, m.wants.readback} {
		b.Release()
	}
	for _, page := range m.pool.pages {
		page.Release()
	}
}

// Forget follows a reset of the stream, which has dropped every chunk. The next frame gives back their memory.
func (m *Mirror) Forget() {
	m.directory.empty()
	m.Staging.releaseRing()
}

// Begin starts the uploads of a submission.
func (m *Mirror) Begin(cmd *gpu.Commands) {
	m.frame, m.lightTime = m.frame+1, 0
	m.Staging.begin(cmd)
	m.pool.beginFrame()
}

// Sync stages the directory, and the lights with the world's lamps among them.
func (m *Mirror) Sync(w *world.World, lamps []world.Lamp) {
	m.directory.flush(m.Staging)
	start := time.Now()
	m.lights.setLamps(lamps, w.VoxelMetres)
	m.lights.flush(m.Staging)
	m.lightTime += time.Since(start)
	m.pool.endFrame()
}

// Flush records the uploads, and reports whether there were any. After an error, or a Begin with no
// Flush, the GPU's copy lacks some for good: every later Flush fails, and it takes a new mirror.
func (m *Mirror) Flush(cmd *gpu.Commands) (bool, error) {
	m.uploaded += int64(m.Staging.total)
	return m.Staging.flush(cmd)
}

// Origin returns the voxel that shaders count from.
func (m *Mirror) Origin() world.Pos { return m.Corner(0) }

// Corner returns the lowest voxel of a shell's window.
func (m *Mirror) Corner(k world.Shell) world.Pos {
	return m.directory.corners[k].Shl(world.ChunkShift + k.Top())
}

// Bindings is how many buffers AppendBindings appends.
const Bindings = mostPages + 2

// AppendBindings appends the buffers that shaders/mirror.glsl declares.
func (m *Mirror) AppendBindings(buffers []*gpu.Buffer) []*gpu.Buffer {
	buffers = append(buffers, m.directory.buffer)
	for page := range mostPages {
		buffers = append(buffers, m.pool.pages[min(page, len(m.pool.pages)-1)])
	}
	return append(buffers, m.wants.table)
}

// Constants returns the specialisation constants that shaders/mirror.glsl declares.
func (m *Mirror) Constants() (pages, pageShift uint32) { return m.constantsFor(len(m.pool.pages)) }

// NextConstants returns what they will be if the pool goes on growing. Where one page can hold it all, they never change.
func (m *Mirror) NextConstants() (pages, pageShift uint32) {
	if m.pool.nearNewPage() {
		return m.constantsFor(len(m.pool.pages) + 1)
	}
	return m.Constants()
}

func (m *Mirror) constantsFor(count int) (pages, pageShift uint32) {
	if count == 1 {
		return 1, 0 // the same for every budget, so that compiled kernels are reused
	}
	return uint32(count), uint32(m.pool.pageShift)
}

// A LightTable is the tree of lights that shaders/lights.glsl descends.
type LightTable struct {
	Buffer *gpu.Buffer
	Root   uint32 // 0 if there are no lights
	Lamps  int
	Areas  int // of those
}

// Lights returns the table as of the last Sync, which may have moved it to another buffer.
func (m *Mirror) Lights() LightTable {
	return LightTable{m.lights.buffer, m.lights.root, len(m.lights.lampRows) / lampRows, m.lights.areas}
}

// Stats is what a mirror holds.
type Stats struct {
	UsedBytes, BudgetBytes int64 // the budget is less than was asked for while the device has no more to spare
	UploadedBytes          int64 // since it was made
	GlowingFaces           int
	LightTime              time.Duration // to find the lights of the last frame's chunks, and to build the tree
	CoarseChunks           int
}

// Stats returns the figures as of the last Flush.
func (m *Mirror) Stats() Stats {
	return Stats{m.pool.usedBytes(), m.pool.roomBytes, m.uploaded, m.lights.faces, m.lightTime, m.coarse}
}

// Busy reports that the frame's upload budget is spent.
func (m *Mirror) Busy() bool {
	return m.Staging.total+len(m.directory.dirty)*pageEntries*4 >= frameBytes
}

// Fullness is that of the pool or the directory, whichever is greater.
func (m *Mirror) Fullness() float64 {
	return max(float64(m.pool.usedBytes())/float64(m.pool.roomBytes), m.directory.fullness())
}

// Recentre moves a shell's window. Only the near one has lights.
func (m *Mirror) Recentre(k world.Shell, corner world.Pos) {
	m.directory.recentre(k, corner)
	if k == 0 {
		m.lights.recentre(m.Origin())
	}
}

// Show points a shell's entries for a place at what stands there.
func (m *Mirror) Show(k world.Shell, place world.ChunkKey, s world.Showing) {
	own := world.ChunkKey{Level: place.Level - k.Base(), Pos: place.Pos}
	level := min(own.Level, world.MaxStreamLevel)
	e := newEntry(level, levelNothing, 0, s.Wanted)
	switch s.Content {
	case world.Unknown:
		e = unknownEntry(level)
	case world.Voxels:
		r := m.residents[s.Source]
		e = newEntry(level, s.Source.Level-k.Base(), r.block.start, s.Wanted)
		if final := place == s.Source; k == 0 && final != r.final {
			r.final = final
			m.lights.relist(r)
		}
	}
	m.directory.show(k, own, e)
}
