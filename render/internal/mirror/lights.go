package mirror

import (
	"unsafe"

	"karst/render/gpu"
	"karst/world"
)

// maxLitChunks is the size of the table. Chunks beyond it still light the scene,
// through the rays that happen to hit them.
const maxLitChunks = 1 << 15

// anchorStep is how far the eye moves before the table is weighed again, in voxels.
const anchorStep = 32

// nearLight is the distance, in voxels, within which lights count as equally near:
// about the size of a hall, all of which is in view.
const nearLight = 160

// A litChunk is an entry of the table in shaders/emitters.glsl.
type litChunk struct {
	threshold              float32
	alias                  uint32
	density                float32
	count, faces           uint32
	cornerXY, cornerZLevel uint32
	_                      uint32
}

// lights is the alias table from which a ray picks a chunk with glowing faces: by
// power over squared distance from the eye, so that none is ever left out. Slot 0
// is never picked, and is that of every chunk with no light.
type lights struct {
	buffer       *gpu.Buffer
	chunks       []*resident
	freeSlots    []int
	table        []litChunk
	shares       []float64
	small, large []uint32
	anchor       world.Pos
	dirty        bool
	faces        int // that can be picked
}

func newLights(device *gpu.Device) (*lights, error) {
	buffer, err := device.NewBuffer(gpu.BufferDesc{Label: "lit chunks", Bytes: maxLitChunks * int64(unsafe.Sizeof(litChunk{}))})
	return &lights{buffer: buffer, chunks: []*resident{nil}, dirty: true}, err
}

// update gives r a slot if it has glowing faces, and takes it back if not.
func (l *lights) update(r *resident) {
	l.dirty = l.dirty || r.lightSlot != 0 || r.faceCount > 0
	switch n := len(l.freeSlots); {
	case r.faceCount == 0 && r.lightSlot != 0:
		l.chunks[r.lightSlot], l.freeSlots, r.lightSlot = nil, append(l.freeSlots, r.lightSlot), 0
	case r.faceCount == 0 || r.lightSlot != 0:
	case n > 0:
		r.lightSlot, l.freeSlots = l.freeSlots[n-1], l.freeSlots[:n-1]
		l.chunks[r.lightSlot] = r
	case len(l.chunks) < maxLitChunks:
		r.lightSlot, l.chunks = len(l.chunks), append(l.chunks, r)
	}
}

func (l *lights) flush(s *Staging, eye, origin world.Pos) {
	if moved := !world.Cube(l.anchor, 1).Grow(anchorStep).Contains(eye); !l.dirty && (!moved || l.faces == 0) {
		return
	}
	l.anchor, l.dirty, l.faces = eye, false, 0
	l.table, l.shares = l.table[:0], l.shares[:0]
	total := 0.0
	for _, r := range l.chunks {
		// A chunk that stands in for finer ones has faces where there may be none.
		if r == nil || !r.final {
			l.table, l.shares = append(l.table, litChunk{}), append(l.shares, 0)
			continue
		}
		box, squared := r.key.Box(), float64(nearLight*nearLight)
		for axis, e := range eye {
			d := float64(max(box.Min[axis]-e, e-box.Max[axis], 0))
			squared += d * d
		}
		share, corner := max(float64(r.power), 1e-9)*r.faceArea()/squared, box.Min.Sub(origin)
		l.table = append(l.table, litChunk{
			count: uint32(r.faceCount), faces: uint32(r.block.start + r.facesAt),
			cornerXY: uint32(corner[0] | corner[1]<<16), cornerZLevel: uint32(corner[2]) | uint32(r.key.Level)<<16,
		})
		l.shares, total, l.faces = append(l.shares, share), total+share, l.faces+r.faceCount
	}
	if total > 0 {
		l.balance(total)
	}
	s.Write(l.buffer, 0, Bytes(l.table))
}

// balance fills in the densities and builds the alias table, by Vose's method.
func (l *lights) balance(total float64) {
	l.small, l.large = l.small[:0], l.large[:0]
	var someLit uint32
	for i, share := range l.shares {
		if share > 0 {
			l.table[i].density, someLit = float32(share/total/float64(l.table[i].count)/l.chunks[i].faceArea()), uint32(i)
		}
		if l.shares[i] = share / total * float64(len(l.shares)); l.shares[i] < 1 {
			l.small = append(l.small, uint32(i))
		} else {
			l.large = append(l.large, uint32(i))
		}
	}
	for len(l.small) > 0 && len(l.large) > 0 {
		poor, rich := l.small[len(l.small)-1], l.large[len(l.large)-1]
		l.small = l.small[:len(l.small)-1]
		l.table[poor].threshold, l.table[poor].alias = float32(l.shares[poor]), rich
		if l.shares[rich] -= 1 - l.shares[poor]; l.shares[rich] < 1 {
			l.large, l.small = l.large[:len(l.large)-1], append(l.small, rich)
		}
	}
	// What is left is full, but for rounding.
	for _, left := range [2][]uint32{l.small, l.large} {
		for _, i := range left {
			l.table[i].alias = someLit
			if l.table[i].count > 0 {
				l.table[i].threshold = 1
			}
		}
	}
}
