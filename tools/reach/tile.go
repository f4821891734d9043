package reach

import (
	"math/bits"
	"sync"

	"karst/world"
)

const (
	edge = world.ChunkSize
	ones = ^uint64(0)
)

// A tile has a bit for each voxel of a chunk: word x + 64y is a column, with Z
// rising from its lowest bit. Uniform tiles are none and full, which are shared.
type tile [edge * edge]uint64

var none, full = new(tile), func() *tile {
	t := new(tile)
	for i := range t {
		t[i] = ones
	}
	return t
}()

func keyOf(p world.Pos) world.Pos { return p.Shr(world.ChunkShift) }

func columnOf(p world.Pos) int { return int(p[0]&(edge-1) | p[1]&(edge-1)<<world.ChunkShift) }

func bitOf(p world.Pos) uint64 { return 1 << (p[2] & (edge - 1)) }

// footOf returns the lowest voxel of one of a tile's columns.
func footOf(key world.Pos, column int) world.Pos {
	return key.Shl(world.ChunkShift).Add(world.Pos{int32(column % edge), int32(column / edge), 0})
}

func (t *tile) has(p world.Pos) bool { return t[columnOf(p)]&bitOf(p) != 0 }

func (t *tile) shared() *tile {
	switch *t {
	case *none:
		return none
	case *full:
		return full
	}
	return t
}

func (t *tile) inverse() *tile {
	switch t {
	case none:
		return full
	case full:
		return none
	}
	out := new(tile)
	for i, word := range t {
		out[i] = ^word
	}
	return out
}

// within returns the part of the tile at key that lies in a box.
func (t *tile) within(key world.Pos, box world.Box) *tile {
	chunk := world.ChunkKey{Pos: key}.Box()
	in := box.Intersect(chunk)
	switch {
	case t == none || in.Empty():
		return none
	case in == chunk:
		return t
	}
	lo, hi := in.Min.Sub(chunk.Min), in.Max.Sub(chunk.Min)
	out, heights := new(tile), ones<<lo[2]&(ones>>(edge-hi[2]))
	for y := lo[1]; y < hi[1]; y++ {
		for i := y*edge + lo[0]; i < y*edge+hi[0]; i++ {
			out[i] = t[i] & heights
		}
	}
	return out
}

// solidTile turns a chunk's masks into columns.
func solidTile(c *world.Chunk) *tile {
	filled, mixed := 0, false
	for _, b := range c.Bricks {
		if filled++; !b.Solid().Full() {
			mixed = true
			break
		}
	}
	switch {
	case filled == 0:
		return none
	case filled == world.ChunkBricks && !mixed:
		return full
	}
	// The four bits of a cell's column are 16 apart, and one product gathers them.
	const spaced, gather = 0x0001_0001_0001_0001, 1<<48 | 1<<33 | 1<<18 | 1<<3
	t := new(tile)
	for i, b := range c.Bricks {
		corner := world.BrickCorner(i)
		for j, cell := range b.Solid() {
			first, z := columnOf(corner)+j&1*4+j>>1&1*4*edge, int(corner[2])+j>>2*4
			for k := 0; k < 16 && cell != 0; k++ {
				t[first+k&3+k>>2*edge] |= (cell >> k & spaced * gather >> 48 & 15) << z
			}
		}
	}
	return t
}

// widen returns the tile whose bit at p is set if any is in the square of the
// given width that starts at p (sign 1) or ends there (sign -1).
func widen(get func(world.Pos) *tile, key world.Pos, width int, sign int32) *tile {
	if width == 1 {
		return get(key)
	}
	var quad [4]*tile
	for i := range quad {
		quad[i] = get(key.Add(world.Pos{sign * int32(i&1), sign * int32(i>>1), 0}))
	}
	if t := quad[0]; t == full || quad == [4]*tile{none, none, none, none} {
		return t
	}
	// Mirroring the indices makes one sign the other.
	mirror, n := int(sign>>1)&(edge-1), edge+width-1
	var rows [2 * edge][2 * edge]uint64
	for y := range n {
		row := rows[y][:n]
		for x := range row {
			row[x] = quad[x/edge+y/edge*2][(x%edge^mirror)+(y%edge^mirror)*edge]
		}
		for done := 1; done < width; done *= 2 {
			for x, word := range row[min(done, width-done):] {
				row[x] |= word
			}
		}
	}
	for done := 1; done < width; done *= 2 {
		for y, shift := 0, min(done, width-done); y+shift < n; y++ {
			for x := range edge {
				rows[y][x] |= rows[y+shift][x]
			}
		}
	}
	out := new(tile)
	for i := range out {
		out[i^(mirror*edge+mirror)] = rows[i/edge][i%edge]
	}
	return out.shared()
}

// lower returns the tile whose bit at p is set if any is in the height voxels from p upwards.
func lower(get func(world.Pos) *tile, key world.Pos, height int) *tile {
	stack, empty := make([]*tile, (height+edge-2)/edge+1), true
	for i := range stack {
		if stack[i] = get(above(key, int32(i))); stack[0] == full {
			return full
		}
		empty = empty && stack[i] == none
	}
	if empty {
		return none
	}
	out, words := new(tile), make([]uint64, len(stack)+1)
	for column := range out {
		for i, t := range stack {
			words[i] = t[column]
		}
		for done := 1; done < height; {
			shift := min(done, height-done, edge)
			for i := range stack {
				words[i] |= words[i]>>shift | words[i+1]<<(edge-shift)
			}
			done += shift
		}
		out[column] = words[0]
	}
	return out.shared()
}

// runsOf returns the unbroken runs of open that hold a bit of seeds, which must lie in open.
func runsOf(seeds, open uint64) uint64 {
	upwards := func(seeds, open uint64) uint64 { return ((open+seeds)^open)&open | seeds }
	return upwards(seeds, open) | bits.Reverse64(upwards(bits.Reverse64(seeds), bits.Reverse64(open)))
}

// A field is tiles without end, each made when first asked for. It is safe for concurrent use.
type field struct {
	build func(key world.Pos) *tile
	mu    sync.Mutex
	tiles map[world.Pos]*tile
	bytes int
}

func newField(build func(world.Pos) *tile) *field {
	return &field{build: build, tiles: map[world.Pos]*tile{}}
}

func (f *field) tile(key world.Pos) *tile {
	f.mu.Lock()
	t := f.tiles[key]
	f.mu.Unlock()
	if t != nil {
		return t
	}
	t = f.build(key)
	f.mu.Lock()
	defer f.mu.Unlock()
	const entryBytes = 256 // of this map and of those that follow it
	if f.tiles[key], f.bytes = t, f.bytes+entryBytes; t != none && t != full {
		f.bytes += len(t) * 8
	}
	return t
}

func (f *field) has(p world.Pos) bool { return f.tile(keyOf(p)).has(p) }

// A set is voxels that one goroutine adds to.
type set struct {
	tiles   map[world.Pos]*tile
	lastKey world.Pos
	last    *tile
}

// add reports whether p is new.
func (s *set) add(p world.Pos) bool {
	if key := keyOf(p); s.last == nil || key != s.lastKey {
		if s.tiles == nil {
			s.tiles = map[world.Pos]*tile{}
		}
		if s.tiles[key] == nil {
			s.tiles[key] = new(tile)
		}
		s.lastKey, s.last = key, s.tiles[key]
	}
	had := s.last.has(p)
	s.last[columnOf(p)] |= bitOf(p)
	return !had
}

func (s *set) tile(key world.Pos) *tile {
	if t := s.tiles[key]; t != nil {
		return t
	}
	return none
}
