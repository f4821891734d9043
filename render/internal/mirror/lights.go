package mirror

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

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
}

func newLights(device *gpu.Device) (*lights, error) {
	buffer, err := device.NewBuffer(gpu.BufferDesc{Label: "light tree", Bytes: allRows * int64(unsafe.Sizeof(row{}))})
	return &lights{buffer: buffer, chunks: []*resident{nil}, records: []row{unlisted}, dirty: true}, err
}

// update gives r a slot if it has glowing faces, and takes it back if not.
func (l *lights) update(r *resident) {
	if r.lightSlot == 0 && r.glow.faces == 0 {
		return
	}
	if r.listedFaces > 0 {
		l.tree.remove(r.leaf)
		l.faces, r.listedFaces = l.faces-r.listedFaces, 0
	}
	l.dirty, l.records[r.lightSlot] = true, unlisted
	switch n := len(l.freeSlots); {
	case r.glow.faces == 0:
		l.chunks[r.lightSlot], l.freeSlots, r.lightSlot = nil, append(l.freeSlots, r.lightSlot), 0
	case r.lightSlot != 0:
	case n > 0:
		r.lightSlot, l.freeSlots = l.freeSlots[n-1], l.freeSlots[:n-1]
		l.chunks[r.lightSlot] = r
	case len(l.chunks) < maxLitChunks:
		r.lightSlot, l.chunks, l.records = len(l.chunks), append(l.chunks, r), append(l.records, unlisted)
	}
	// A chunk that stands in for finer ones has faces where there may be none.
	if r.lightSlot != 0 && r.final {
		l.list(r)
	}
}

func (l *lights) list(r *resident) {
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
	r.leaf, r.listedFaces, l.faces = newLeaf(b), g.faces, l.faces+g.faces
	l.tree.add(r.leaf)
}

// recentre lists everything again, from another corner.
func (l *lights) recentre(origin world.Pos) {
	l.origin = origin
	for _, r := range l.chunks {
		if r != nil {
			l.update(r)
		}
	}
	l.listLamps()
}

func (l *lights) setLamps(lamps []world.Lamp, voxelMetres float64) {
	if voxelMetres != l.voxelMetres || !slices.Equal(lamps, l.lamps) {
		l.lamps, l.voxelMetres = lamps, voxelMetres
		l.listLamps()
	}
}

// listLamps writes each lamp's three rows: its cell, its point in that and its radius; its
// intensity and the cosine at the edge of its beam; its aim and the cosine where it starts to fade.
func (l *lights) listLamps() {
	l.tree.leaves = slices.DeleteFunc(l.tree.leaves, func(l leaf) bool { return l.link&linkLamp != 0 })
	l.dirty, l.lampRows = true, l.lampRows[:0]
	floats := func(v [3]float32, w float64) row {
		return row{math.Float32bits(v[0]), math.Float32bits(v[1]), math.Float32bits(v[2]), math.Float32bits(float32(w))}
	}
	for _, lamp := range l.lamps[:min(len(l.lamps), world.MaxLamps)] {
		if lamp.Off || lamp.Check() != nil {
			continue
		}
		at, intensity := world.NewRay(lamp.At, [3]float64{0, 0, 1}), world.Material{Colour: lamp.Colour}.Linear()
		cell, b, fraction := at.Cell.Sub(l.origin), branch{link: linkLeaf | linkLamp | uint32(lampBase+len(l.lampRows))}, uint32(0)
		for axis := range 3 {
			intensity[axis] *= lamp.Power * float32(math.Pi/(l.voxelMetres*l.voxelMetres))
			b.bounds.min[axis], b.bounds.max[axis] = float32(cell[axis])-lamp.Radius, float32(cell[axis]+1)+lamp.Radius
			fraction |= uint32(at.Frac[axis]*1023+0.5) << (10 * axis)
		}
		if b.power = Luminance(intensity); b.power == 0 || !world.Cube(world.Pos{}, 1<<16).Contains(cell) {
			continue
		}
		aim, outer, inner := [3]float32{}, -2.0, -1.0
		if lamp.Cone > 0 {
			d, angle := mgl64.Vec3(lamp.Aim).Normalize(), mgl64.DegToRad(float64(lamp.Cone))/2
			aim, outer = [3]float32{float32(d[0]), float32(d[1]), float32(d[2])}, math.Cos(angle)
			inner = max(math.Cos(angle*float64(1-lamp.Blend)), outer+1e-6)
			// Between its intensity and its flux: the tree cannot tell whether a spot is in the beam.
			b.power *= float32(math.Sqrt((1 - outer) / 2))
		}
		place := row{uint32(cell[0]) | uint32(cell[1])<<16, uint32(cell[2]), fraction, math.Float32bits(lamp.Radius)}
		l.lampRows = append(l.lampRows, place, floats(intensity, outer), floats(aim, inner))
		l.tree.add(newLeaf(b))
	}
}

func (l *lights) flush(s *Staging) {
	if !l.dirty {
		return
	}
	const rowBytes = int64(unsafe.Sizeof(row{}))
	l.dirty, l.root = false, l.tree.build()
	s.Write(l.buffer, 0, Bytes(l.records))
	s.Write(l.buffer, lampBase*rowBytes, Bytes(l.lampRows))
	s.Write(l.buffer, nodeBase*rowBytes, Bytes(l.tree.nodes))
}
