package mirror

import (
	"time"
	"unsafe"
	"weak"

	"github.com/zeebo/xxh3"

	"karst/world"
)

// A chunk's block in the pool, in 32-bit words. shaders/mirror.glsl reads it.
//
//	0 to 511  the table: a word for each brick, at x + 8y + 64z
//	512       the chunk's slot among the lit chunks
//	then      the mixed bricks, the glowing faces, and room for edits
//
// A mixed brick is 16 words of occupancy, then a word with the number of planes
// and, in its high half, the first material. If there are planes they follow, 16
// words each, and then the palette, two materials to a word.
const (
	lightSlotWord = world.ChunkBricks
	headWords     = lightSlotWord + 1

	brickMixed   = 1 << 31 // with a bit for each cell that is not empty, and the offset from bit 8
	brickUniform = 1 << 30 // with the material. A word with neither bit is air, and holds hints.
	brickClear   = 1 << 4  // beside the number of planes: some material lets light through
	deepShift    = 16      // of a uniform brick's bit for each octant: see addDepths
	offsetShift  = 8
	maxOffset    = 1<<22 - 1
)

// A Parcel is a chunk in the GPU's form, made on a worker so that the frame only copies it.
type Parcel struct {
	chunk     *world.Chunk
	materials world.Materials
	words     []uint32 // the head and the mixed bricks
	glow      glow
	weak      weak.Pointer[world.Chunk]
	glowHash  uint64
	glowTime  time.Duration // that finding it took
}

// slots gives the table slot of each of world's brick indices.
var slots = func() (s [world.ChunkBricks]uint16) {
	for i := range s {
		p := world.BrickCorner(i).Shr(world.BrickShift)
		s[i] = uint16(p[0] | p[1]<<3 | p[2]<<6)
	}
	return s
}()

func brickWords(b *world.Brick) int {
	if _, uniform := b.Uniform(); uniform {
		return 0
	}
	if planes := len(b.Planes()); planes > 0 {
		return 17 + 16*planes + (len(b.Palette())+1)/2
	}
	return 17
}

// layOut finds where each mixed brick lies in a freshly packed block, by table slot, and returns where they end.
func layOut(c *world.Chunk, at *[world.ChunkBricks]uint32) (end int) {
	end = headWords
	for i, b := range c.Bricks {
		at[slots[i]] = uint32(end)
		end += brickWords(b)
	}
	return end
}

// Prepare packs a chunk. It is safe for concurrent use.
func (*Mirror) Prepare(c *world.Chunk, t world.Materials) *Parcel {
	var at [world.ChunkBricks]uint32
	p := &Parcel{chunk: c, materials: t, words: make([]uint32, headWords, layOut(c, &at))}
	var occupied [8]uint64 // a bit for each brick: a word for each z
	for i, b := range c.Bricks {
		slot := slots[i]
		occupied[slot>>6] |= 1 << (slot & 63)
		if id, uniform := b.Uniform(); uniform {
			p.words[slot] = brickUniform | uint32(id)
			continue
		}
		p.words[slot] = mixedWord(b, at[slot])
		p.words = appendBrick(p.words, b, t)
	}
	addHints(p.words, occupied)
	addDepths(p.words[:world.ChunkBricks], t)
	start := time.Now()
	p.glow = newGlow(c, t)
	p.weak, p.glowHash, p.glowTime = weak.Make(c), xxh3.Hash(Bytes(p.glow.words)), time.Since(start)
	return p
}

// mixedWord returns the table's word for a mixed brick that lies at an offset.
func mixedWord(b *world.Brick, at uint32) uint32 {
	word := brickMixed | at<<offsetShift
	for cell, solid := range b.Solid() {
		word |= uint32((solid|-solid)>>63) << cell // 1 unless it is empty
	}
	return word
}

func appendMask(words []uint32, m *world.Mask) []uint32 {
	return append(words, (*[2 * len(m)]uint32)(unsafe.Pointer(m))[:]...) // low halves first, as with all that [Bytes] gives
}

func appendBrick(words []uint32, b *world.Brick, t world.Materials) []uint32 {
	palette, planes := b.Palette(), b.Planes()
	words = append(appendMask(words, b.Solid()), uint32(len(planes))|uint32(palette[0])<<16)
	if hasClear(b, t) {
		words[len(words)-1] |= brickClear
	}
	if len(planes) == 0 {
		return words
	}
	for i := range planes {
		words = appendMask(words, &planes[i])
	}
	return appendPalette(words, palette)
}

func appendPalette(words []uint32, palette []world.MaterialID) []uint32 {
	for i, id := range palette {
		if i%2 == 0 {
			words = append(words, uint32(id))
		} else {
			words[len(words)-1] |= uint32(id) << 16
		}
	}
	return words
}
