package mirror

import (
	"math"
	"unsafe"

	"karst/render/gpu"
	"karst/world"
)

// maxLitChunks is the number of records. Chunks beyond it still light the scene,
// through the rays that happen to hit them.
const maxLitChunks = 1 << 15

// unlisted is the record of a chunk that the tree lacks: all its light counts as near.
var unlisted = row{3: math.Float32bits(1e15)}

// lights keeps the light table. Slot 0 is that of every chunk with no light.
type lights struct {
	buffer    *gpu.Buffer
	chunks    []*resident // by slot
	records   []row
	freeSlots []int
	tree      tree
	origin    world.Pos
	root      uint32
	faces     int // that can be picked
	dirty     bool

	lamps       []world.Lamp
	voxelMetres float64
	lampRows    []row
	areas       int // of the lamps that are listed
	areaLeaves  []leaf
	areaRows    []row
}

func newLights(device *gpu.Device) (*lights, error) {
	buffer, err := device.NewBuffer(gpu.BufferDesc{Label: "light tree", Bytes: leastTableBytes})
	return &lights{buffer: buffer, chunks: []*resident{nil}, records: []row{unlisted}, dirty: true}, err
}

// update follows a change of r's block: it gives r a slot if it has glowing faces, and takes it back if not.
// The block holds the slot, so no other call may change it.
func (l *lights) update(r *resident) {
	switch n := len(l.freeSlots); {
	case r.glow.faces == 0 || r.lightSlot != 0:
	case n > 0:
		r.lightSlot, l.freeSlots = l.freeSlots[n-1], l.freeSlots[:n-1]
		l.chunks[r.lightSlot] = r
	case len(l.chunks) < maxLitChunks:
		r.lightSlot, l.chunks, l.records = len(l.chunks), append(l.chunks, r), append(l.records, unlisted)
	}
	if l.relist(r); r.glow.faces == 0 && r.lightSlot != 0 {
		l.chunks[r.lightSlot], l.freeSlots, r.lightSlot = nil, append(l.freeSlots, r.lightSlot), 0
	}
}

// relist brings r's record and leaf up to date.
func (l *lights) relist(r *resident) {
	if r.lightSlot == 0 {
		return
	}
	if r.listedFaces > 0 {
		l.tree.remove(r.leaf)
	}
	l.dirty, l.records[r.lightSlot] = true, unlisted
	l.faces, r.listedFaces = l.faces-r.listedFaces, 0
	// A chunk that stands in for finer ones has faces where there may be none.
	if r.final && r.glow.faces > 0 && l.holds(r) {
		l.describe(r)
		l.faces, r.listedFaces = l.faces+r.glow.faces, r.glow.faces
		l.tree.add(r.leaf)
	}
}

// holds reports whether a chunk lies in the near window.
func (l *lights) holds(r *resident) bool {
	return world.Cube(l.origin, world.WindowChunks*world.ChunkSize<<world.MaxStreamLevel).Overlaps(r.key.Box())
}

// describe writes r's record and makes its leaf.
func (l *lights) describe(r *resident) {
	g, corner, cell := r.glow, r.key.Box().Min.Sub(l.origin), float32(int(1)<<r.key.Level)
	l.records[r.lightSlot] = row{
		uint32(corner[0]) | uint32(corner[1])<<16, uint32(corner[2]) | uint32(r.key.Level|g.clusters<<3)<<16,
		uint32(r.block.start + r.glowAt + g.materials), math.Float32bits(g.near() * cell),
	}
	// Seen from a random side, a face shows a quarter of its area.
	b := branch{power: g.power * cell * cell / 4, link: linkLeaf | uint32(r.lightSlot)}
	for axis, c := range corner {
		b.bounds.min[axis], b.bounds.max[axis] = float32(c)+g.bounds.min[axis]*cell, float32(c)+g.bounds.max[axis]*cell
	}
	r.leaf = newLeaf(b)
}

// recentre lists everything again, from another corner.
func (l *lights) recentre(origin world.Pos) {
	var leaves []leaf
	l.origin, l.tree.leaves = origin, l.tree.leaves[:0]
	for _, r := range l.chunks {
		switch {
		case r == nil || r.listedFaces == 0:
		case l.holds(r):
			l.describe(r)
			leaves = append(leaves, r.leaf)
		default: // a far shell has it now
			l.records[r.lightSlot], l.faces, l.dirty = unlisted, l.faces-r.listedFaces, true
			r.listedFaces, r.final = 0, false
		}
	}
	l.tree.add(leaves...)
	l.listLamps()
}

func (l *lights) flush(s *Staging) {
	if !l.dirty {
		return
	}
	const rowBytes = int64(unsafe.Sizeof(row{}))
	l.dirty, l.root = false, l.tree.build()
	l.listAreas()
	areaBase := nodeBase + len(l.tree.nodes)
	l.records[0] = row{math.Float32bits(l.hedge()), uint32(areaBase), uint32(areaBase + len(l.areaRows)), unlisted[3]}
	rows := len(l.records)
	if len(l.lampRows)+len(l.tree.nodes) > 0 {
		rows = areaBase + len(l.areaRows)
	}
	s.fit(&l.buffer, "light tree", int64(rows)*rowBytes)
	s.Write(l.buffer, 0, Bytes(l.records))
	s.Write(l.buffer, lampBase*rowBytes, Bytes(l.lampRows))
	s.Write(l.buffer, nodeBase*rowBytes, Bytes(l.tree.nodes))
	s.Write(l.buffer, int64(areaBase)*rowBytes, Bytes(l.areaRows))
}
