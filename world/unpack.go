package world

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// ErrDamaged is returned for packed bytes that are not what packing writes.
var ErrDamaged = errors.New("packed voxels are damaged")

// maxUnpackedBytes is above the 4 MB of a patch in which no two voxels of a brick are alike.
const maxUnpackedBytes = 8 << 20

var decompressor = sync.OnceValue(func() *zstd.Decoder {
	// The options are constants, so there is no error to handle.
	z, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxUnpackedBytes), zstd.WithDecoderConcurrency(0))
	return z
})

var unpackBuffers = sync.Pool{New: func() any { return new([]byte) }}

// UnpackChunk is the inverse of [PackChunk].
func UnpackChunk(packed []byte) (*Chunk, error) {
	var c [1]*Chunk
	if err := unpackChunks(packed, c[:]); err != nil {
		return nil, err
	}
	return c[0], nil
}

// UnpackPatch is the inverse of [Sculpt.Packed].
func UnpackPatch(packed []byte) (Patch, error) {
	var c [3]*Chunk
	if err := unpackChunks(packed, c[:]); err != nil {
		return Patch{}, err
	}
	return Patch{c[0], c[1], c[2]}, nil
}

func unpackChunks(packed []byte, into []*Chunk) error {
	buffer := unpackBuffers.Get().(*[]byte)
	defer unpackBuffers.Put(buffer)
	raw, err := decompressor().DecodeAll(packed, (*buffer)[:0])
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	*buffer = raw
	u := unpacker{structure: raw}
	structure, escapes := u.number(len(raw)), u.number(len(raw))
	if u.damaged || structure+escapes > len(u.structure) {
		return fmt.Errorf("%w: the streams are longer than the data", ErrDamaged)
	}
	u.structure, u.escapes, u.codes = u.structure[:structure], u.structure[structure:structure+escapes], u.structure[structure+escapes:]
	for i := range into {
		into[i] = u.chunk()
	}
	if u.damaged || len(u.structure)+len(u.codes)+len(u.escapes) > 0 {
		return fmt.Errorf("%w: the bricks do not match their data", ErrDamaged)
	}
	return nil
}

// An unpacker reads zeros once it is damaged, which ends every loop.
type unpacker struct {
	structure, codes, escapes []byte
	uniform                   MaterialID
	palette                   []MaterialID
	damaged                   bool
}

func (u *unpacker) fail() { *u = unpacker{damaged: true} }

func (u *unpacker) number(limit int) int {
	n, size := binary.Uvarint(u.structure)
	if size <= 0 || n > uint64(limit) {
		u.fail()
		return 0
	}
	u.structure = u.structure[size:]
	return int(n)
}

func (u *unpacker) uint16(stream *[]byte) uint16 {
	if len(*stream) < 2 {
		u.fail()
		return 0
	}
	v := binary.LittleEndian.Uint16(*stream)
	*stream = (*stream)[2:]
	return v
}

// whole reads what follows a tag of air or of one material.
func (u *unpacker) whole(tag int) MaterialID {
	if tag == tagAir {
		return Air
	}
	u.uniform = MaterialID(u.number(math.MaxUint16))
	return u.uniform
}

func (u *unpacker) chunk() *Chunk {
	if tag := u.number(tagMixed); tag != tagMixed {
		return UniformChunk(u.whole(tag))
	}
	var groups [8]*group
	for i := range groups {
		if tag := u.number(tagMixed); tag != tagMixed {
			groups[i] = uniformGroup(u.whole(tag))
			continue
		}
		g := new(group)
		for j := range g {
			g[j] = u.brick()
		}
		groups[i] = g.shared()
	}
	return chunkOf(&groups)
}

func (u *unpacker) brick() *Brick {
	switch tag := u.number(tagSamePalette); tag {
	case tagAir, tagUniform:
		return UniformBrick(u.whole(tag))
	case tagSameUniform:
		return UniformBrick(u.uniform)
	case tagMixed:
		palette, last := make([]MaterialID, u.number(BrickVoxels)), Air
		for i := range palette {
			if palette[i] = MaterialID(u.number(math.MaxUint16)); palette[i] <= last {
				u.fail()
				return nil
			}
			last = palette[i]
		}
		u.palette = palette
	}
	palette := u.palette
	var solid Mask
	u.mask(&solid, &FullMask)
	switch len(palette) {
	case 0:
		u.fail()
		return nil
	case 1:
		return FillBrick(&solid, palette[0])
	}
	mix := &mixture{palette, make([]Mask, bits.Len(uint(len(palette)-1)))}
	for i := range mix.planes {
		u.mask(&mix.planes[i], &solid)
	}
	if solid.Empty() || !mix.inRange() {
		u.fail()
		return nil
	}
	return &Brick{solid: solid, mixed: mix}
}

// inRange reports whether every index is within the palette, comparing all of a
// cell's voxels with the last index at once, from the lowest plane up.
func (m *mixture) inRange() bool {
	last := len(m.palette) - 1
	for word := range 8 {
		var greater uint64
		for i := range m.planes {
			if last>>i&1 != 0 {
				greater &= m.planes[i][word]
			} else {
				greater |= m.planes[i][word]
			}
		}
		if greater != 0 {
			return false
		}
	}
	return true
}

func (u *unpacker) mask(m, full *Mask) {
	states := u.uint16(&u.structure)
	for i := range m {
		switch states >> (2 * i) & 3 {
		case cellEmpty:
		case cellFull:
			m[i] = full[i]
		case cellSlices:
			m[i] = u.cell() & full[i]
		default:
			u.fail()
		}
	}
}

func (u *unpacker) cell() (cell uint64) {
	if len(u.codes) < 4 {
		u.fail()
		return 0
	}
	codes := u.codes[:4]
	u.codes = u.codes[4:]
	for z, code := range codes {
		switch {
		case int(code) < len(staircases):
			cell |= uint64(staircases[code]) << (16 * z)
		case code == sliceEscape:
			cell |= uint64(u.uint16(&u.escapes)) << (16 * z)
		default:
			u.fail()
		}
	}
	return cell
}
