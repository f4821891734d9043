package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// Where two hollows nearly meet, bumps and ledges leave flakes of rock hanging
// in the air. A flake is a set of joined voxels that is all skin and has at most
// maxFlake of them. That does not depend on the chunk from which it is seen.
const maxFlake = 2000

// wordsAlong is the 4x4x4 words along a chunk, and one of margin at each end.
const wordsAlong = world.ChunkSize/4 + 2

// A sifter is the working memory for finding flakes.
type sifter struct {
	held   [wordsAlong * wordsAlong * wordsAlong]uint64 // rock that is known to be no flake
	doubts []doubt
	beyond map[fixed.Vec]*rockBrick // outside the chunk, by corner
	seen   map[fixed.Vec]bool
	trail  []fixed.Vec
}

// A doubt is a word of the chunk that has skin.
type doubt struct {
	corner fixed.Vec
	skin   uint64
}

type rockBrick struct{ solid, skin world.Mask }

func heldIndex(p fixed.Vec) int { return p.X>>2 + 1 + wordsAlong*(p.Y>>2+1+wordsAlong*(p.Z>>2+1)) }

func wordBit(p fixed.Vec) uint64 { return 1 << (p.X&3 | p.Y&3<<2 | p.Z&3<<4) }

func posOf(p fixed.Vec) world.Pos { return world.Pos{int32(p.X), int32(p.Y), int32(p.Z)} }

// dropFlakes spreads a hold from deep rock through the skin, a word at a time, and traces the few voxels that it misses.
func (c *canvas) dropFlakes() {
	clear(c.held[:])
	c.doubts = c.doubts[:0]
	for i := range world.ChunkBricks {
		at, solid, skin := world.BrickCorner(i), c.solid.Mask(i), c.skin.Mask(i)
		for word := range 8 {
			corner := fixed.Vec{X: int(at[0]) + word&1*4, Y: int(at[1]) + word&2*2, Z: int(at[2]) + word&4}
			switch held := &c.held[heldIndex(corner)]; {
			case c.air.Mask(i) == nil:
				*held = ^uint64(0)
			case skin != nil && skin[word] != 0:
				*held, c.doubts = solid[word]&^skin[word], append(c.doubts, doubt{corner, skin[word]})
			case solid != nil:
				*held = solid[word]
			}
		}
	}
	for c.spreadHold() {
	}
	clear(c.beyond)
	for _, d := range c.doubts {
		for bit := range 64 {
			if p := d.corner.Add(fixed.Vec{X: bit & 3, Y: bit >> 2 & 3, Z: bit >> 4}); d.skin&^c.held[heldIndex(p)]>>bit&1 != 0 {
				c.trace(p)
			}
		}
	}
}

// spreadHold makes one pass over the doubts, keeps those that remain, and reports whether it got anywhere.
func (s *sifter) spreadHold() (spread bool) {
	const x0, y0 = 0x1111_1111_1111_1111, 0x000f_000f_000f_000f
	const x3, y3, row, sheet = x0 << 3, y0 << 12, wordsAlong, wordsAlong * wordsAlong
	left := s.doubts[:0]
	for _, d := range s.doubts {
		i := heldIndex(d.corner)
		h := s.held[i] | d.skin&(s.held[i-1]&x3>>3|s.held[i+1]&x0<<3|s.held[i-row]&y3>>12|s.held[i+row]&y0<<12|s.held[i-sheet]>>48|s.held[i+sheet]<<48)
		for last := uint64(0); h != last; {
			last, h = h, h|d.skin&(h&^x3<<1|h&^x0>>1|h&^y3<<4|h&^y0>>4|h<<16|h>>16)
		}
		if spread, s.held[i] = spread || h != s.held[i], h; d.skin&^h != 0 {
			left = append(left, d)
		}
	}
	s.doubts = left
	return spread
}

func inChunk(p fixed.Vec) bool { return uint(p.X|p.Y|p.Z) < world.ChunkSize }

// rockAt reports whether a voxel, counted from the chunk's corner, is rock, and whether it is surely no flake.
func (c *canvas) rockAt(p fixed.Vec) (rock, held bool) {
	if inChunk(p) {
		held = c.held[heldIndex(p)]&wordBit(p) != 0
		solid := c.solid.Mask(raster.BrickIndex(p.X>>3, p.Y>>3, p.Z>>3))
		return held || solid != nil && solid.Has(posOf(p)), held
	}
	corner := fixed.Vec{X: p.X &^ 7, Y: p.Y &^ 7, Z: p.Z &^ 7}
	b := c.beyond[corner]
	if b == nil {
		b = c.loneBrick(c.Box.Min.Add(corner))
		c.beyond[corner] = b
	}
	rock = b.solid.Has(posOf(p))
	return rock, rock && !b.skin.Has(posOf(p))
}

// loneBrick works out the rock of one brick anywhere.
func (c *canvas) loneBrick(corner fixed.Vec) *rockBrick {
	var l lattice
	hollows := c.appendHollows(nil, fixed.Box{Min: corner, Max: corner.Offset(world.BrickSize)})
	for i := range 4 {
		c.shape(hollows, corner.Add(fixed.Vec{X: i & 1 * world.BrickSize, Y: i >> 1 * world.BrickSize}), world.BrickSize, far, l[i&1][i>>1][:2])
	}
	var depth, gain columns
	c.refine(&l, fixed.Vec{}, corner, &depth, &gain)
	b := new(rockBrick)
	for word := range 8 {
		b.solid[word], b.skin[word] = depth.rock(word)
	}
	return b
}

// trace follows the rock from a voxel until it finds a hold, and removes it if there is none.
func (c *canvas) trace(from fixed.Vec) {
	clear(c.seen)
	c.trail, c.seen[from] = append(c.trail[:0], from), true
	anchored := false
	for i := 0; i < len(c.trail) && !anchored; i++ {
		for _, step := range [...]fixed.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
			p := c.trail[i].Add(step)
			rock, held := c.rockAt(p)
			if anchored = held || len(c.trail) > maxFlake; anchored {
				break
			}
			if rock && !c.seen[p] {
				c.trail, c.seen[p] = append(c.trail, p), true
			}
		}
	}
	for _, p := range c.trail {
		if !inChunk(p) {
			continue
		}
		// A flake is marked too, as dealt with: no other rock touches it.
		if c.held[heldIndex(p)] |= wordBit(p); !anchored {
			var voxel world.Mask
			voxel.Set(posOf(p))
			brick := raster.BrickIndex(p.X>>3, p.Y>>3, p.Z>>3)
			c.solid.Draw(brick).AndNot(&voxel)
			c.skin.Draw(brick).AndNot(&voxel)
		}
	}
}
