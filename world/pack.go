package world

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The packed form of chunks, which projects store. docs/format.md specifies it.

// Tags of a chunk, a group or a brick.
const (
	tagAir     = 0
	tagUniform = 1 // a material follows
	tagMixed   = 2 // its parts follow
	// Only bricks have these two.
	tagSameUniform = 3 // uniform, of the last material named
	tagSamePalette = 4 // mixed, with the last palette named
)

// States of a 4x4x4 cell in a mask, two bits each.
const (
	cellEmpty  = 0
	cellFull   = 1 // in a plane: set wherever the brick is solid
	cellSlices = 2 // four slice codes follow
)

// sliceEscape is the code of a slice that is not a staircase; its 16 bits are stored apart.
const sliceEscape = 255

// staircases lists, in rising order, the 4x4 patterns that rise or fall steadily
// along both axes. A smooth surface cuts nearly every slice into one of them,
// and there are few enough to name by a byte.
var staircases, staircaseCodes = func() ([]uint16, *[1 << 16]uint8) {
	var all []uint16
	for widths := range 5 * 5 * 5 * 5 {
		w := [4]int{widths % 5, widths / 5 % 5, widths / 25 % 5, widths / 125}
		// Two shapes with a right angle in them are left out, which brings 262 down to 254.
		if !slices.IsSorted(w[:]) || w == [4]int{1, 1, 1, 4} || w == [4]int{0, 3, 3, 3} {
			continue
		}
		for flips := range 4 {
			var pattern uint16
			for y, width := range w {
				row := uint16(1)<<width - 1
				if flips&1 != 0 {
					row <<= 4 - width
				}
				pattern |= row << (4 * (y ^ flips>>1*3))
			}
			all = append(all, pattern)
		}
	}
	slices.Sort(all)
	all = slices.Compact(all)
	codes := new([1 << 16]uint8)
	for i := range codes {
		codes[i] = sliceEscape
	}
	for code, pattern := range all {
		codes[pattern] = uint8(code)
	}
	return all, codes
}()

var compressor = sync.OnceValue(func() *zstd.Encoder {
	// The options are constants, so there is no error to handle.
	z, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<18), zstd.WithAllLitEntropyCompression(true))
	return z
})

// A packer sorts what it writes into streams of like bytes, which compress better.
type packer struct {
	structure, codes, escapes []byte
	uniform                   MaterialID
	palette                   []MaterialID
}

var packers = sync.Pool{New: func() any { return new(packer) }}

// PackChunk returns the stored form of a chunk.
func PackChunk(c *Chunk) []byte { return packChunks(c) }

func packPatch(p Patch) []byte { return packChunks(p.Carved, p.Solid, p.Painted) }

func packChunks(chunks ...*Chunk) []byte {
	p := packers.Get().(*packer)
	defer packers.Put(p)
	*p = packer{structure: p.structure[:0], codes: p.codes[:0], escapes: p.escapes[:0]}
	for _, c := range chunks {
		p.chunk(c)
	}
	head := binary.AppendUvarint(nil, uint64(len(p.structure)))
	head = binary.AppendUvarint(head, uint64(len(p.escapes)))
	head = append(append(head, p.structure...), p.escapes...)
	return compress(head, p.codes)
}

// compress gives the codes a frame, and so entropy tables, of their own. It comes last and needs no length.
func compress(head, codes []byte) []byte {
	packed := compressor().EncodeAll(head, nil)
	if len(codes) > 0 {
		packed = compressor().EncodeAll(codes, packed)
	}
	return slices.Clone(packed)
}

func (p *packer) number(n int) { p.structure = binary.AppendUvarint(p.structure, uint64(n)) }

// whole writes the tag of a chunk or group, and reports whether that said it all.
func (p *packer) whole(id MaterialID, uniform bool) bool {
	switch {
	case !uniform:
		p.number(tagMixed)
	case id == Air:
		p.number(tagAir)
	default:
		p.number(tagUniform)
		p.number(int(id))
		p.uniform = id
	}
	return uniform
}

func (p *packer) chunk(c *Chunk) {
	if p.whole(c.Uniform()) {
		return
	}
	for _, g := range c.groups {
		if !p.whole(g.uniform()) {
			for _, b := range g {
				p.brick(b)
			}
		}
	}
}

func (p *packer) brick(b *Brick) {
	switch id, uniform := b.Uniform(); {
	case uniform && id != Air && id == p.uniform:
		p.number(tagSameUniform)
		return
	case uniform:
		p.whole(id, true)
		return
	case slices.Equal(b.Palette(), p.palette):
		p.number(tagSamePalette)
	default:
		p.palette = b.Palette()
		p.number(tagMixed)
		p.number(len(p.palette))
		for _, id := range p.palette {
			p.number(int(id))
		}
	}
	p.mask(&b.solid, &FullMask)
	planes := b.Planes()
	for i := range planes {
		p.mask(&planes[i], &b.solid)
	}
}

func (p *packer) mask(m, full *Mask) {
	var states uint16
	for i, cell := range m {
		switch cell {
		case 0:
		case full[i]:
			states |= cellFull << (2 * i)
		default:
			states |= cellSlices << (2 * i)
			for z := range 4 {
				slice := uint16(cell >> (16 * z))
				code := staircaseCodes[slice]
				p.codes = append(p.codes, code)
				if code == sliceEscape {
					p.escapes = binary.LittleEndian.AppendUint16(p.escapes, slice)
				}
			}
		}
	}
	p.structure = binary.LittleEndian.AppendUint16(p.structure, states)
}
