package derived

import (
	"context"
	"slices"
	"sync"

	"karst/internal/parallel"
	"karst/world"
)

// Unseen says which air is to be filled in, so that it leaves no faces.
type Unseen struct {
	Sealed  bool // spaces that neither reach the box's sides nor hold the spawn point
	Outside bool // spaces that reach the box's sides, if the spawn point is shut in
	Spawn   *world.Pos
	Kept    []world.Pos // the spaces that hold these stay too
}

// Spaces are the connected air and clear voxels of a box. They keep a few bytes
// for each room of each chunk, and find the voxels of a room again when asked.
type Spaces struct {
	chunks     Chunks
	box        world.Box
	seeThrough []bool
	rooms      func(world.Pos) *rooms

	mu      sync.Mutex
	first   map[world.Pos]int32 // by chunk, the number of its first room
	sets    forest
	voxels  []int64
	outside []bool // the room reaches a side of the box
}

// FindSpaces reads every chunk of a box. It adds one to the meter for each.
func FindSpaces(ctx context.Context, chunks Chunks, box world.Box, seeThrough []bool, meter *parallel.Meter) (*Spaces, error) {
	s := &Spaces{chunks: chunks, box: box, seeThrough: seeThrough, first: map[world.Pos]int32{}}
	sky := findRooms(nil, world.Cube(world.Pos{}, world.ChunkSize), seeThrough)
	s.rooms = remember(func(at world.Pos) *rooms {
		c, within := chunks(at), s.within(at)
		if c == nil && within == world.Cube(world.Pos{}, world.ChunkSize) {
			return sky
		}
		return findRooms(c, within, seeThrough)
	})
	// Blocks, and not rows, keep most of a chunk's neighbours among those remembered.
	const blockShift = 2
	all := box.Coarsen(world.ChunkShift)
	blocks := slices.Collect(all.Coarsen(blockShift).Positions)
	visit := func(ctx context.Context, i int) error {
		for at := range world.Cube(blocks[i].Shl(blockShift), 1<<blockShift).Intersect(all).Positions {
			if err := ctx.Err(); err != nil {
				return err
			}
			s.connect(at)
			meter.Add(1)
		}
		return nil
	}
	return s, parallel.Workers(ctx, len(blocks), func() func(context.Context, int) error { return visit })
}

// within returns the part of the box in a chunk, from the chunk's corner.
func (s *Spaces) within(at world.Pos) world.Box {
	return s.box.Moved(world.Pos{}.Sub(at.Shl(world.ChunkShift))).Intersect(world.Cube(world.Pos{}, world.ChunkSize))
}

// enrol returns the number of a chunk's first room. The lock is held.
func (s *Spaces) enrol(at world.Pos, r *rooms) int32 {
	first, ok := s.first[at]
	if !ok {
		first = int32(len(s.sets))
		s.first[at] = first
		for i, n := range r.voxels {
			s.sets, s.voxels, s.outside = append(s.sets, first+int32(i)), append(s.voxels, n), append(s.outside, false)
		}
	}
	return first
}

// connect joins a chunk's rooms to those of its lower neighbours, and notes which reach a side.
func (s *Spaces) connect(at world.Pos) {
	own, within, corner := s.rooms(at), s.within(at), at.Shl(world.ChunkShift)
	if len(own.voxels) == 0 {
		return
	}
	for axis := range 3 {
		low, high, before := within, within, at
		low.Max[axis], high.Min[axis], before[axis] = low.Min[axis]+1, high.Max[axis]-1, at[axis]-1
		if corner[axis]+within.Max[axis] == s.box.Max[axis] {
			s.reachOut(at, own, high)
		}
		if corner[axis]+within.Min[axis] == s.box.Min[axis] {
			s.reachOut(at, own, low)
			continue
		}
		other := s.rooms(before)
		s.mu.Lock()
		first, otherFirst := s.enrol(at, own), s.enrol(before, other)
		for p := range low.Positions {
			q := p
			q[axis]--
			if a, b := own.at(p), other.at(q); a >= 0 && b >= 0 {
				s.sets.join(first+a, otherFirst+b)
			}
		}
		s.mu.Unlock()
	}
}

func (s *Spaces) reachOut(at world.Pos, r *rooms, face world.Box) {
	s.mu.Lock()
	defer s.mu.Unlock()
	first := s.enrol(at, r)
	for p := range face.Positions {
		if room := r.at(p); room >= 0 {
			s.outside[first+room] = true
		}
	}
}

// Filled returns the chunks with unseen spaces made solid, and how many sealed ones those are.
func (s *Spaces) Filled(u Unseen) (filled Chunks, pockets int) {
	for i := range s.sets {
		if root := s.sets.root(int32(i)); root != int32(i) {
			s.voxels[root] += s.voxels[i]
			s.outside[root] = s.outside[root] || s.outside[i]
		}
	}
	home, unseen := s.home(u), make([]bool, len(s.sets))
	kept := map[int32]bool{home: true}
	for _, p := range u.Kept {
		kept[s.spaceAt(p)] = true
	}
	for i := range s.sets {
		switch root := s.sets.root(int32(i)); {
		case kept[root]:
		case s.outside[root]:
			unseen[i] = u.Outside && home >= 0 && !s.outside[home]
		case u.Sealed:
			if unseen[i] = true; root == int32(i) {
				pockets++
			}
		}
	}
	return remember(func(at world.Pos) *world.Chunk {
		first, ok := s.first[at]
		if !ok {
			return s.chunks(at)
		}
		c, r := s.chunks(at), s.rooms(at)
		if chosen := unseen[first:][:len(r.voxels)]; slices.Contains(chosen, true) {
			return r.fill(c, chosen, s.filler(c))
		}
		return c
	}), pockets
}

// spaceAt returns the space that holds a voxel, or -1.
func (s *Spaces) spaceAt(p world.Pos) int32 {
	if at := p.Shr(world.ChunkShift); s.box.Contains(p) {
		if room := s.rooms(at).at(p); room >= 0 {
			return s.sets.root(s.first[at] + room)
		}
	}
	return -1
}

// home returns the space that is kept whatever else goes, or -1. With no spawn point
// in a cave whose outside is left out too, that is the largest, or nothing would be left.
func (s *Spaces) home(u Unseen) int32 {
	if u.Spawn != nil && s.spaceAt(*u.Spawn) >= 0 {
		return s.spaceAt(*u.Spawn)
	}
	if !u.Outside || len(s.sets) == 0 || slices.Contains(s.outside, true) {
		return -1
	}
	return s.sets.root(int32(slices.Index(s.voxels, slices.Max(s.voxels))))
}

// filler returns an opaque material, and one of the chunk's own if it can, as a coarse level may show it.
func (s *Spaces) filler(c *world.Chunk) world.MaterialID {
	for _, b := range c.Bricks {
		for _, id := range b.Palette() {
			if !s.seeThrough[id] {
				return id
			}
		}
	}
	return world.MaterialID(slices.Index(s.seeThrough[1:], false) + 1)
}
