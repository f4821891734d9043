package cavern

import (
	"math/bits"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// Where two hollows nearly meet, bumps and ledges leave flakes of rock hanging
// in the air. A flake is a set of at most maxFlake joined voxels that holds no
// whole 4x4x4 word under its skin. That does not depend on the chunk from which it is seen.
// Under land, only the land's voxels count, and those in a brick that no cave comes near hold whatever they touch.
const maxFlake = 2000

// wordsAlong is the 4x4x4 words along a chunk, and one of margin at each end.
const wordsAlong = world.ChunkSize/4 + 2

// A sifter is the working memory for finding flakes.
type sifter struct {
	held   [wordsAlong * wordsAlong * wordsAlong]uint64 // rock that is known to be no flake
	doubts []doubt
	beyond map[fixed.Vec]*rockBrick // outside the chunk, by corner
	around []*hollow                // all that may shape the chunk and its margin; empty until needed
	seen   map[fixed.Vec]uint64     // what a trace has reached, by the corners of words
	trail  []fixed.Vec
	uncut  *world.Chunk // the rock or the land, before its caves
}

// A doubt is a word of the chunk that is not all deep rock.
type doubt struct {
	corner fixed.Vec
	rock   uint64
}

// A rockBrick is its solid voxels, and those of its words that are all deep.
type rockBrick struct{ solid, deep world.Mask }

func heldIndex(p fixed.Vec) int { return p.X>>2 + 1 + wordsAlong*(p.Y>>2+1+wordsAlong*(p.Z>>2+1)) }

// The faces of a word that lie towards -X, +X, -Y and +Y.
const (
	lowX, highX = 0x1111_1111_1111_1111, 0x8888_8888_8888_8888
	lowY, highY = 0x000f_000f_000f_000f, 0xf000_f000_f000_f000
)

// joined returns the voxels of a word's rock that are joined to some of them within the word.
func joined(some, rock uint64) uint64 {
	for last := uint64(0); some != last; {
		last, some = some, some|rock&(some&^highX<<1|some&^lowX>>1|some&^highY<<4|some&^lowY>>4|some<<16|some>>16)
	}
	return some
}

func wordIndex(corner fixed.Vec) int { return corner.X>>2&1 | corner.Y>>1&2 | corner.Z&4 }

// dropFlakes spreads a hold out from deep rock, a word at a time, and traces the few voxels that it misses.
func (c *canvas) dropFlakes() {
	clear(c.held[:])
	c.doubts = c.doubts[:0]
	for i := range world.ChunkBricks {
		at, solid, skin := world.BrickCorner(i), c.solid.Mask(i), c.skin.Mask(i)
		uncut := c.uncut.Brick(i).Solid()
		for word := range 8 {
			corner := fixed.Vec{X: int(at[0]) + word&1*4, Y: int(at[1]) + word&2*2, Z: int(at[2]) + word&4}
			switch held := &c.held[heldIndex(corner)]; {
			case c.air.Mask(i) == nil:
				*held = uncut[word]
			case solid == nil || solid[word]&uncut[word] == 0:
			case solid[word]&uncut[word] == ^uint64(0) && (skin == nil || skin[word] == 0):
				*held = solid[word]
			default:
				c.doubts = append(c.doubts, doubt{corner, solid[word] & uncut[word]})
			}
		}
	}
	for c.spreadHold() {
	}
	clear(c.beyond)
	c.around = c.around[:0]
	for _, d := range c.doubts {
		for held := &c.held[heldIndex(d.corner)]; d.rock&^*held != 0; {
			loose := d.rock &^ *held
			c.trace(d.corner, joined(loose&-loose, d.rock))
		}
	}
}

// spreadHold makes one pass over the doubts, keeps those that remain, and reports whether it got anywhere.
func (s *sifter) spreadHold() (spread bool) {
	const row, sheet = wordsAlong, wordsAlong * wordsAlong
	left := s.doubts[:0]
	for _, d := range s.doubts {
		i := heldIndex(d.corner)
		h := s.held[i] | d.rock&(s.held[i-1]&highX>>3|s.held[i+1]&lowX<<3|s.held[i-row]&highY>>12|s.held[i+row]&lowY<<12|s.held[i-sheet]>>48|s.held[i+sheet]<<48)
		h = joined(h, d.rock)
		if spread, s.held[i] = spread || h != s.held[i], h; d.rock&^h != 0 {
			left = append(left, d)
		}
	}
	s.doubts = left
	return spread
}

func inChunk(p fixed.Vec) bool { return uint(p.X|p.Y|p.Z) < world.ChunkSize }

// rockAt returns the rock of the word at a corner, counted from the chunk's, and that of it which is surely no flake.
func (c *canvas) rockAt(p fixed.Vec) (rock, held uint64) {
	if inChunk(p) {
		held = c.held[heldIndex(p)]
		brick := raster.BrickIndex(p.X>>3, p.Y>>3, p.Z>>3)
		if solid := c.solid.Mask(brick); solid != nil {
			return solid[wordIndex(p)] & c.uncut.Brick(brick).Solid()[wordIndex(p)], held
		}
		return held, held
	}
	corner := fixed.Vec{X: p.X &^ 7, Y: p.Y &^ 7, Z: p.Z &^ 7}
	b := c.beyond[corner]
	if b == nil {
		b = c.loneBrick(c.Box.Min.Add(corner))
		c.beyond[corner] = b
	}
	return b.solid[wordIndex(p)], b.deep[wordIndex(p)]
}

// loneBrick works out the rock of one brick anywhere.
func (c *canvas) loneBrick(corner fixed.Vec) *rockBrick {
	var l lattice
	var room [16]*hollow
	hollows, box, margin := room[:0], fixed.Box{Min: corner, Max: corner.Offset(world.BrickSize)}, c.Box.Grow(blockEdge+1)
	if margin.Union(box) != margin {
		hollows = c.appendHollows(nil, box)
	} else {
		if len(c.around) == 0 {
			c.around = c.appendHollows(c.around, margin)
		}
		for _, h := range c.around {
			if h.box.Overlaps(&box) {
				hollows = append(hollows, h)
			}
		}
	}
	for i := range 4 {
		c.shape(hollows, corner.Add(fixed.Vec{X: i & 1 * world.BrickSize, Y: i >> 1 * world.BrickSize}), world.BrickSize, far, l[i&1][i>>1][:2])
	}
	uncut := &world.FullMask
	if c.outdoors() {
		at := world.Pos{int32(corner.X), int32(corner.Y), int32(corner.Z)}
		uncut = c.Land.Chunk(world.ChunkAt(at, 0)).Brick(world.BrickIndex(at)).Solid()
		if lo, _ := l.depths(0, 0, 0); lo >= maxRelief+skinDepth {
			return &rockBrick{*uncut, *uncut}
		}
	}
	var depth, gain columns
	c.refine(&l, fixed.Vec{}, corner, &depth, &gain)
	b := new(rockBrick)
	for word := range 8 {
		solid, skin := depth.rock(word)
		if b.solid[word] = solid & uncut[word]; b.solid[word]&^skin == ^uint64(0) {
			b.deep[word] = solid
		}
	}
	return b
}

// trace follows the rock from some voxels of a word until it finds a hold, and removes it if there is none.
func (c *canvas) trace(from fixed.Vec, voxels uint64) {
	clear(c.seen)
	c.trail, c.seen[from] = append(c.trail[:0], from), voxels
	count, anchored := bits.OnesCount64(voxels), false
	for i := 0; i < len(c.trail) && !anchored; i++ {
		here := c.seen[c.trail[i]]
		for side, step := range [...]fixed.Vec{{X: 4}, {X: -4}, {Y: 4}, {Y: -4}, {Z: 4}, {Z: -4}} {
			facing := [...]uint64{here & highX >> 3, here & lowX << 3, here & highY >> 12, here & lowY << 12, here >> 48, here << 48}[side]
			if facing == 0 || anchored {
				continue
			}
			p := c.trail[i].Add(step)
			rock, held := c.rockAt(p)
			if fresh := joined(facing&rock, rock) &^ c.seen[p]; fresh != 0 {
				c.trail, c.seen[p], count = append(c.trail, p), c.seen[p]|fresh, count+bits.OnesCount64(fresh)
				anchored = fresh&held != 0 || count > maxFlake
			}
		}
	}
	for _, p := range c.trail {
		if !inChunk(p) {
			continue
		}
		// A flake is marked too, as dealt with: no other rock touches it.
		if c.held[heldIndex(p)] |= c.seen[p]; !anchored {
			brick := raster.BrickIndex(p.X>>3, p.Y>>3, p.Z>>3)
			c.solid.Draw(brick)[wordIndex(p)] &^= c.seen[p]
			c.skin.Draw(brick)[wordIndex(p)] &^= c.seen[p]
		}
	}
}
