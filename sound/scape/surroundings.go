package scape

import (
	"context"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// surroundReach is the voxels within which water and drips are looked for.
const surroundReach = 256

// chunksALook bounds the work of an update. A chunk with nothing in it counts for less, and one that an edit has left alone for less again.
const chunksALook = 12

// The sounds of water.
const (
	running = iota
	falling
	waterSounds
)

// A manner is what a material does that can be heard.
type manner struct {
	open   bool                 // sound goes on through it
	liquid bool                 // a drop that lands in it plinks
	water  [waterSounds]float64 // the power of a face of it, as a share of the liveliest's
	drips  float64              // how likely a roof of it is to; 0 for never, and 1 for plain rock
}

// named reports whether a material's name has one of some words.
func named(m world.Material, words ...string) bool {
	return slices.ContainsFunc(slices.Collect(m.Words()), func(word string) bool {
		return slices.Contains(words, strings.TrimSuffix(word, "s"))
	})
}

func mannerOf(m world.Material) manner {
	n := manner{open: !m.Collides(), liquid: m.Liquid()}
	switch c := m.Current.Clamped(); {
	case c.Falling:
		n.water[falling] = 1
	case m.Runs():
		n.water[running] = [world.MaxSpeed + 1]float64{0, 0.01, 0.2, 0.5}[c.Speed] + 0.15*float64(c.Foam)
		if c.Foam == world.MaxFoam {
			n.water[falling] = 0.2
		}
	case n.open:
	case named(m, "dripstone", "flowstone", "calcite", "stalactite", "wet", "damp"):
		n.drips = 8
	case m.MadeOf() == world.OfRock:
		n.drips = 1
	}
	return n
}

// surroundings are the water and the drips in the chunks that open on one another about the listener.
// Rock that nothing leads to is never read, and so never made.
type surroundings struct {
	patches []patch
	drips   []drip

	view    world.View
	manners []manner // by material
	edit    int      // it rises with each change of the world
	chunks  map[world.Pos]*chunkSounds
}

func (s *surroundings) manner(id world.MaterialID) *manner {
	return &s.manners[min(int(id), len(s.manners)-1)]
}

// follow takes up a world, which may be another.
func (s *surroundings) follow(v world.View) {
	if v == s.view {
		return
	}
	if s.view.World == nil || !slices.Equal(v.World.Materials, s.view.World.Materials) {
		manners := make([]manner, max(len(v.World.Materials), 1)+1) // the last is for any that the table lacks
		for id, m := range v.World.Materials {
			manners[id] = mannerOf(m)
		}
		manners[world.Air] = manner{open: true}
		if !slices.Equal(manners, s.manners) {
			for _, c := range s.chunks {
				c.scanned = false
			}
		}
		s.manners = manners
	}
	s.view = v
	s.edit++
}

// look spreads out from the listener's chunk. Those that there is no time for are as they were, or left for the next look.
func (s *surroundings) look(ctx context.Context, v world.View, eye mgl64.Vec3) {
	s.follow(v)
	s.patches, s.drips = s.patches[:0], s.drips[:0]
	start := world.ChunkAt(world.PosAt(eye), 0).Pos
	reached, queue, left := map[world.Pos]*chunkSounds{start: s.chunks[start]}, []world.Pos{start}, float64(chunksALook)
	for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		key, c := world.ChunkKey{Pos: queue[0]}, reached[queue[0]]
		if left > 0 && (c == nil || c.edit != s.edit) {
			if c == nil {
				c = new(chunkSounds)
			}
			left -= s.refresh(c, key)
		}
		if c == nil {
			delete(reached, key.Pos)
			continue
		}
		reached[key.Pos], s.patches, s.drips = c, append(s.patches, c.patches...), append(s.drips, c.drips...)
		for face, step := range world.Faces {
			next := world.ChunkKey{Pos: key.Pos.Add(step)}
			_, has := reached[next.Pos]
			if middle := mgl64.Vec3(next.Corner().Offset(world.ChunkSize / 2).Point()); c.open[face] && !has && middle.Sub(eye).Len() < surroundReach && next.Box().Overlaps(world.Everywhere) {
				reached[next.Pos], queue = s.chunks[next.Pos], append(queue, next.Pos)
			}
		}
	}
	for pos, c := range reached {
		if c == nil {
			delete(reached, pos)
		}
	}
	s.chunks = reached
}

// refresh brings a chunk's sounds up to date with the world, and returns the work that it took.
func (s *surroundings) refresh(c *chunkSounds, key world.ChunkKey) (work float64) {
	chunk := s.view.Chunk(key)
	r := reader{surroundings: s, key: key, chunk: chunk, down: s.view.World.Globe().Up(middleOf(key)).Mul(-1)}
	if work = 1.0 / 32; !c.scanned || chunk != c.chunk {
		*c = chunkSounds{chunk: chunk, scanned: true, open: r.openFaces(), patches: r.patches(), roofs: r.roofs()}
		if work = 1; chunk == nil {
			work = 1.0 / 8
		}
	}
	c.edit, c.drips = s.edit, r.drips(c.roofs)
	return work
}
