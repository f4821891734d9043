package world

import (
	"math/bits"
	"slices"
	"sync/atomic"
	"unsafe"
)

// BrickVoxels is the number of voxels in a brick.
const BrickVoxels = BrickSize * BrickSize * BrickSize

// Brick is 8x8x8 voxels that never change. A nil Brick is all air.
//
// Its form is canonical, so equal voxels give equal fields: the palette is
// sorted and has no unused entry, and planes are zero where there is air.
type Brick struct {
	solid Mask
	mixed *mixture      // nil when every solid voxel is of one material
	only  [1]MaterialID // that material
}

// A mixture gives each solid voxel a palette index, one bit in each plane.
type mixture struct {
	palette []MaterialID
	planes  []Mask
}

// A Part is the voxels of one material within a brick.
type Part struct {
	Material MaterialID
	Mask     Mask
}

// uniformBricks shares one full brick for each material, so solid rock is free.
var uniformBricks [1 << 16]atomic.Pointer[Brick]

func interned[T any](slot *atomic.Pointer[T], create func() *T) *T {
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, create())
	}
	return slot.Load()
}

// UniformBrick returns the brick that is all of one material.
func UniformBrick(id MaterialID) *Brick {
	if id == Air {
		return nil
	}
	return interned(&uniformBricks[id], func() *Brick { return &Brick{solid: FullMask, only: [1]MaterialID{id}} })
}

// FillBrick returns the brick with one material at the bits of m.
func FillBrick(m *Mask, id MaterialID) *Brick {
	switch {
	case id == Air || m.Empty():
		return nil
	case m.Full():
		return UniformBrick(id)
	}
	return &Brick{solid: *m, only: [1]MaterialID{id}}
}

// BrickOf builds a brick from parts that do not overlap. A material may appear
// more than once. It reorders and overwrites parts.
func BrickOf(parts []Part) *Brick {
	parts = mergeParts(parts)
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return FillBrick(&parts[0].Mask, parts[0].Material)
	}
	mix := &mixture{make([]MaterialID, len(parts)), make([]Mask, bits.Len(uint(len(parts)-1)))}
	b := &Brick{mixed: mix}
	for i := range parts {
		mix.palette[i] = parts[i].Material
		b.solid.Or(&parts[i].Mask)
		for set := uint(i); set != 0; set &= set - 1 {
			mix.planes[bits.TrailingZeros(set)].Or(&parts[i].Mask)
		}
	}
	return b
}

// mergeParts leaves one sorted, non-empty part for each solid material.
func mergeParts(parts []Part) []Part {
	for i := 1; i < len(parts); i++ {
		if parts[i].Material < parts[i-1].Material {
			slices.SortFunc(parts, func(a, b Part) int { return int(a.Material) - int(b.Material) })
			break
		}
	}
	n := 0
	for i := range parts {
		switch p := &parts[i]; {
		case p.Material == Air || p.Mask.Empty():
		case n > 0 && parts[n-1].Material == p.Material:
			parts[n-1].Mask.Or(&p.Mask)
		default:
			parts[n] = *p
			n++
		}
	}
	return parts[:n]
}

// NewBrick packs voxels given at index x + 8y + 64z.
func NewBrick(voxels *[BrickVoxels]MaterialID) *Brick {
	var room [8]Part
	parts, last := room[:0], 0
	add := func(id MaterialID, y, z int, row uint8) {
		if id == Air {
			return
		}
		if last == len(parts) || parts[last].Material != id {
			for last = 0; last < len(parts) && parts[last].Material != id; last++ {
			}
			if last == len(parts) {
				parts = append(parts, Part{Material: id})
			}
		}
		parts[last].Mask.AddRow(y, z, row)
	}
	for i := range BrickSize * BrickSize {
		row := (*[BrickSize]MaterialID)(voxels[i*BrickSize:])
		if v := row[0]; (row[1]^v)|(row[2]^v)|(row[3]^v)|(row[4]^v)|(row[5]^v)|(row[6]^v)|(row[7]^v) == 0 {
			add(v, i&7, i>>3, 0xff)
			continue
		}
		start := 0
		for x := 1; x <= BrickSize; x++ {
			if x == BrickSize || row[x] != row[start] {
				add(row[start], i&7, i>>3, uint8(1<<x-1<<start))
				start = x
			}
		}
	}
	return BrickOf(parts)
}

var noMask Mask

// Solid returns the brick's occupancy, which the caller must not change.
func (b *Brick) Solid() *Mask {
	if b == nil {
		return &noMask
	}
	return &b.solid
}

// Palette returns the materials in use, in rising order. The caller must not change it.
func (b *Brick) Palette() []MaterialID {
	switch {
	case b == nil:
		return nil
	case b.mixed == nil:
		return b.only[:]
	}
	return b.mixed.palette
}

// Planes returns the bits of each voxel's palette index, lowest first. The
// caller must not change them.
func (b *Brick) Planes() []Mask {
	if b == nil || b.mixed == nil {
		return nil
	}
	return b.mixed.planes
}

// Uniform reports whether the brick is all air or all one material, and which.
func (b *Brick) Uniform() (MaterialID, bool) {
	if b == nil {
		return Air, true
	}
	return b.only[0], b.mixed == nil && b == uniformBricks[b.only[0]].Load()
}

// At returns the material at p, taken modulo 8.
func (b *Brick) At(p Pos) MaterialID {
	word, bit := maskBit(p)
	if b == nil || b.solid[word]>>bit&1 == 0 {
		return Air
	}
	if b.mixed == nil {
		return b.only[0]
	}
	index := uint64(0)
	for i := range b.mixed.planes {
		index |= b.mixed.planes[i][word] >> bit & 1 << i
	}
	return b.mixed.palette[index]
}

// AppendParts appends the voxels of each material to parts.
func (b *Brick) AppendParts(parts []Part) []Part {
	planes := b.Planes()
	for index, id := range b.Palette() {
		parts = append(parts, Part{id, b.solid})
		m := &parts[len(parts)-1].Mask
		for i := range planes {
			if index>>i&1 != 0 {
				m.And(&planes[i])
			} else {
				m.AndNot(&planes[i])
			}
		}
	}
	return parts
}

// Unpack writes the voxels at index x + 8y + 64z.
func (b *Brick) Unpack(voxels *[BrickVoxels]MaterialID) {
	if id, ok := b.Uniform(); ok {
		for i := range voxels {
			voxels[i] = id
		}
		return
	}
	clear(voxels[:])
	var room [8]Part
	parts := b.AppendParts(room[:0])
	for i := range parts {
		for p := range parts[i].Mask.Positions {
			voxels[p[0]|p[1]<<3|p[2]<<6] = parts[i].Material
		}
	}
}

// Equal reports whether two bricks hold the same voxels.
func (b *Brick) Equal(o *Brick) bool {
	return b == o || b != nil && o != nil && b.solid == o.solid &&
		slices.Equal(b.Palette(), o.Palette()) && slices.Equal(b.Planes(), o.Planes())
}

// Without returns b with air at the bits of m: b itself if that changes nothing.
func (b *Brick) Without(m *Mask) *Brick {
	if b == nil {
		return nil
	}
	left := b.solid
	left.AndNot(m)
	return b.Within(&left)
}

// Within returns b with air outside the bits of m: b itself if that changes nothing.
func (b *Brick) Within(m *Mask) *Brick {
	if b == nil {
		return nil
	}
	left := b.solid
	left.And(m)
	switch {
	case left == b.solid:
		return b
	case b.mixed == nil || left.Empty():
		return FillBrick(&left, b.only[0])
	}
	var room [8]Part
	parts := b.AppendParts(room[:0])
	for i := range parts {
		parts[i].Mask.And(&left)
	}
	return BrickOf(parts)
}

// Under returns the solid voxels of top laid over b: b itself if that changes nothing.
func (b *Brick) Under(top *Brick) *Brick {
	if top == nil {
		return b
	}
	if b == nil {
		return top
	}
	result := top
	if !top.solid.Full() {
		var room [8]Part
		parts := b.AppendParts(room[:0])
		for i := range parts {
			parts[i].Mask.AndNot(&top.solid)
		}
		result = BrickOf(top.AppendParts(parts))
	}
	if result.Equal(b) {
		return b
	}
	return result
}

// Filled returns b with one material at the bits of m: b itself if that changes nothing.
func (b *Brick) Filled(m *Mask, id MaterialID) *Brick {
	if id == Air {
		return b.Without(m)
	}
	if b == nil || b.mixed != nil || b.only[0] != id {
		return b.Under(FillBrick(m, id))
	}
	all := b.solid
	if all.Or(m); all == b.solid {
		return b
	}
	return FillBrick(&all, id)
}

// Remap returns b with each material replaced. Mapping to Air removes voxels.
func (b *Brick) Remap(to func(MaterialID) MaterialID) *Brick {
	var room [8]Part
	parts, changed := b.AppendParts(room[:0]), false
	for i := range parts {
		id := to(parts[i].Material)
		changed = changed || id != parts[i].Material
		parts[i].Material = id
	}
	if !changed {
		return b
	}
	return BrickOf(parts)
}

// bytes is the memory the brick owns, as the allocator rounds it.
func (b *Brick) bytes() int {
	if _, shared := b.Uniform(); shared {
		return 0
	}
	n := int(unsafe.Sizeof(*b))
	if b.mixed != nil {
		n += int(unsafe.Sizeof(*b.mixed)) + (2*len(b.mixed.palette)+7)&^7 + len(b.mixed.planes)*int(unsafe.Sizeof(Mask{}))
	}
	return n
}
