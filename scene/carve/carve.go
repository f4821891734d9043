package carve

import (
	"context"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/world"
)

// A block is the cube that is carved at a time, with one list of the pieces near it.
const (
	blockShift = 4
	blockSize  = 1 << blockShift
)

// halfDiagonal is the distance from a cube's centre to its corners, in edges, rounded up.
const halfDiagonal = 0.8661

func vecOf(p world.Pos) vec { return p.Point() }

// Again returns a sculpt as all the tunnels would carve and coat it afresh. changed lists, as they were and
// as they are, those that differ from when it was carved; one without points is none. Only the blocks that a
// piece reaches which has come or gone are carved again. progress may be nil.
func Again(ctx context.Context, s world.Sculpt, all []world.Tunnel, changed [][2]world.Tunnel, progress func(done float64)) (world.Sculpt, error) {
	var passages []*passage
	var pins []*pinned
	tidy := false
	for _, t := range all {
		if err := Check(t); err != nil {
			return s, err
		}
		if tidy = tidy || t.Tidy; t.Pin != nil {
			pins = append(pins, pinnedOf(t))
		} else {
			passages = append(passages, passageOf(t))
		}
	}
	jobs := jobs{}
	for _, pair := range changed {
		var sides []*passage
		for _, t := range pair {
			if len(t.Points) == 0 {
				continue
			}
			if err := Check(t); err != nil {
				return s, err
			}
			if tidy = tidy || t.Tidy; t.Pin != nil {
				jobs.markPinned(pinnedOf(t))
			} else {
				sides = append(sides, passageOf(t))
			}
		}
		if len(sides) == 2 {
			jobs.markDifference(sides[0], sides[1])
		} else if len(sides) == 1 {
			jobs.mark(sides[0], sides[0].pieces)
		}
	}
	if tidy {
		jobs.markBeside()
	}
	s = jobs.run(ctx, s, passages, pins, progress)
	return s, ctx.Err()
}

// A job is the carving of one chunk.
type job struct {
	stale  [64]bool // its blocks, X fastest
	beside [64]bool // those next to a stale one, where a sliver may have come or gone

	chunk world.Pos
	near  []stretch
	pins  []*pinned
	cuts  map[world.Pos]*cut // by corner, its neighbours' too
	patch world.Patch
}

// jobReach is how far beyond its chunk a job reads: a block for slivers, and the one under that for floors.
const jobReach = 2 * blockSize

// A stretch is the pieces of one passage that may reach a chunk.
type stretch struct {
	*passage
	indices []int
	known   []float64 // the field on the chunk's lattice, which its blocks share at their faces; 0 is not yet computed
}

// jobs are keyed by chunk.
type jobs map[world.Pos]*job

// at returns the job of a block, and the block's index in it.
func (js jobs) at(corner world.Pos) (*job, int) {
	chunk, b := corner.Shr(world.ChunkShift), corner.Shr(blockShift)
	if js[chunk] == nil {
		js[chunk] = new(job)
	}
	return js[chunk], int(b[0]&3 | b[1]&3<<2 | b[2]&3<<4)
}

func blockCorner(chunk world.Pos, i int) world.Pos {
	return chunk.Shl(world.ChunkShift).Add(world.Pos{int32(i & 3), int32(i >> 2 & 3), int32(i >> 4)}.Shl(blockShift))
}

// markDifference marks what lies between the pieces that two passages begin and end with alike.
func (js jobs) markDifference(old, fresh *passage) {
	a, b := old.pieces, fresh.pieces
	if old.style == fresh.style {
		for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
			a, b = a[1:], b[1:]
		}
		for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
	}
	js.mark(old, a)
	js.mark(fresh, b)
}

func (js jobs) mark(p *passage, pieces []piece) {
	for i := range pieces {
		c := &pieces[i]
		bounds := p.bounds(c)
		for chunk := range bounds.Coarsen(world.ChunkShift).Positions {
			j := js[chunk]
			for n := range len(j.stale) {
				corner := blockCorner(chunk, n)
				if j != nil && j.stale[n] || !bounds.Overlaps(world.Cube(corner, blockSize)) || !p.reaches(c, vecOf(corner.Offset(blockSize/2)), halfDiagonal*blockSize) {
					continue
				}
				if j == nil {
					j = new(job)
					js[chunk] = j
				}
				j.stale[n] = true
			}
		}
	}
}

// run carves the stale blocks of a sculpt, on all cores.
func (js jobs) run(ctx context.Context, s world.Sculpt, passages []*passage, pins []*pinned, progress func(float64)) world.Sculpt {
	for _, p := range passages {
		for i := range p.pieces {
			for chunk := range p.bounds(&p.pieces[i]).Grow(jobReach).Coarsen(world.ChunkShift).Positions {
				j := js[chunk]
				if j == nil {
					continue
				}
				if n := len(j.near); n == 0 || j.near[n-1].passage != p {
					j.near = append(j.near, stretch{passage: p})
				}
				last := &j.near[len(j.near)-1]
				last.indices = append(last.indices, i)
			}
		}
	}
	for chunk, j := range js {
		j.chunk = chunk
		for _, p := range pins {
			if p.reach.Overlaps(world.ChunkKey{Pos: chunk}.Box().Grow(jobReach)) {
				j.pins = append(j.pins, p)
			}
		}
	}
	all := slices.Collect(maps.Values(js))
	parallel.Each(ctx, len(all), progress, func(i int) { all[i].carve(s.Patch(world.ChunkKey{Pos: all[i].chunk})) })
	for chunk, j := range js {
		if j.patch != s.Patch(world.ChunkKey{Pos: chunk}) {
			s = s.With(chunk, j.patch)
		}
	}
	return s
}

// carve makes the stale blocks anew. Equal bricks keep their pointers, so that they
// are not composed, uploaded or saved again.
func (j *job) carve(old world.Patch) {
	carved, painted := old.Carved.Edit(), old.Painted.Edit()
	j.cuts = map[world.Pos]*cut{}
	for n, stale := range j.stale {
		corner := blockCorner(j.chunk, n)
		if !stale && (!j.beside[n] || !j.mayCross(corner)) {
			continue
		}
		c := j.cut(corner)
		air := c.air
		if c.crossing() {
			j.clearSlivers(&air, corner)
		}
		for i := range air {
			index := world.BrickIndex(corner.Add(brickOffset(i)))
			if air[i] != *old.Carved.Brick(index).Solid() {
				carved.Set(index, world.FillBrick(&air[i], world.Mark))
			}
			if paint := c.paint[i].Without(&air[i]); !paint.Equal(old.Painted.Brick(index)) {
				painted.Set(index, paint)
			}
		}
	}
	j.patch, j.near, j.cuts = world.Patch{Carved: carved.Chunk(), Painted: painted.Chunk()}, nil, nil
}
