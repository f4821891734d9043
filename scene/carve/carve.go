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

// Again returns a sculpt as all the tunnels would carve it afresh. changed lists, as they were and
// as they are, those that differ from when it was carved; one without points is none. Only the blocks that a
// piece reaches which has come or gone are carved again. progress may be nil.
func Again(ctx context.Context, s world.Sculpt, all []world.Tunnel, changed [][2]world.Tunnel, progress func(done float64)) (world.Sculpt, error) {
	passages := make([]*passage, len(all))
	for i, t := range all {
		if err := Check(t); err != nil {
			return s, err
		}
		passages[i] = passageOf(t)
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
			sides = append(sides, passageOf(t))
		}
		if len(sides) == 2 {
			jobs.markDifference(sides[0], sides[1])
		} else if len(sides) == 1 {
			jobs.mark(sides[0], sides[0].pieces)
		}
	}
	s = jobs.run(ctx, s, passages, progress)
	return s, ctx.Err()
}

// A job is the carving of one chunk.
type job struct {
	stale  [64]bool // its blocks, X fastest
	near   []stretch
	carved *world.Chunk
}

// A stretch is the pieces of one passage that may reach a chunk.
type stretch struct {
	*passage
	indices []int
	known   []float64 // the field on the chunk's lattice, which its blocks share at their faces; 0 is not yet computed
}

// jobs are keyed by chunk.
type jobs map[world.Pos]*job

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
func (js jobs) run(ctx context.Context, s world.Sculpt, passages []*passage, progress func(float64)) world.Sculpt {
	for _, p := range passages {
		for i := range p.pieces {
			for chunk := range p.bounds(&p.pieces[i]).Coarsen(world.ChunkShift).Positions {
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
	chunks := slices.Collect(maps.Keys(js))
	parallel.Each(ctx, len(chunks), progress, func(i int) {
		js[chunks[i]].carve(chunks[i], s.Patch(world.ChunkKey{Pos: chunks[i]}).Carved)
	})
	for chunk, j := range js {
		if j.carved != s.Patch(world.ChunkKey{Pos: chunk}).Carved {
			s = s.With(chunk, world.Patch{Carved: j.carved})
		}
	}
	return s
}

// carve makes the stale blocks anew. Equal bricks keep their pointers, so that they
// are not composed, uploaded or saved again.
func (j *job) carve(chunk world.Pos, old *world.Chunk) {
	out := old.Edit()
	var near []int
	for n, stale := range j.stale {
		if !stale {
			continue
		}
		corner := blockCorner(chunk, n)
		centre := vecOf(corner.Offset(blockSize / 2))
		var air block
		for k := range j.near {
			s := &j.near[k]
			near = near[:0]
			for _, i := range s.indices {
				if s.reaches(&s.pieces[i], centre, halfDiagonal*blockSize) {
					near = append(near, i)
				}
			}
			if len(near) > 0 && s.open(near, centre, halfDiagonal*blockSize) {
				for i := range air {
					air[i] = world.FullMask
				}
				break
			}
			if len(near) > 0 {
				air.add(s, near, corner)
			}
		}
		for i := range air {
			index := world.BrickIndex(corner.Add(world.Pos{int32(i & 1), int32(i >> 1 & 1), int32(i >> 2)}.Shl(world.BrickShift)))
			if air[i] != *old.Brick(index).Solid() {
				out.Set(index, world.FillBrick(&air[i], world.Mark))
			}
		}
	}
	j.carved, j.near = out.Chunk(), nil
}

// A block holds the air of its eight bricks, X fastest.
type block [8]world.Mask

// add computes a passage's field on a lattice, and marks the voxels at whose centres it is negative.
func (b *block) add(p *stretch, near []int, corner world.Pos) {
	const side = blockSize/finePitch + 1
	var lattice [side][side][side]float64
	pitch, cells := int(p.pitch), blockSize/int(p.pitch)
	edge := world.ChunkSize/pitch + 1
	if p.known == nil {
		p.known = make([]float64, edge*edge*edge)
	}
	local := corner.Sub(world.ChunkAt(corner, 0).Corner())
	known := p.known[(int(local[0])+edge*(int(local[1])+edge*int(local[2])))/pitch:]
	for z := range cells + 1 {
		for y := range cells + 1 {
			for x := range cells + 1 {
				value := &known[x+edge*(y+edge*z)]
				if *value == 0 {
					*value = p.field(near, vec{float64(int(corner[0]) + x*pitch), float64(int(corner[1]) + y*pitch), float64(int(corner[2]) + z*pitch)})
				}
				lattice[z][y][x] = *value
			}
		}
	}
	for z := range cells {
		for y := range cells {
			for x := range cells {
				lo, hi := &lattice[z], &lattice[z+1]
				bits := cellAir(&[8]float64{lo[y][x], lo[y][x+1], lo[y+1][x], lo[y+1][x+1], hi[y][x], hi[y][x+1], hi[y+1][x], hi[y+1][x+1]}, pitch)
				vx, vy, vz := x*pitch, y*pitch, z*pitch
				b[vx>>3|vy>>3<<1|vz>>3<<2][vx>>2&1|vy>>2&1<<1|vz>>2&1<<2] |= bits << (vx&3 | vy&3<<2 | vz&3<<4)
			}
		}
	}
}

// cellAir interpolates between a cell's corners, and returns its air as in a word of a mask.
func cellAir(c *[8]float64, pitch int) (bits uint64) {
	negative := 0
	for _, value := range c {
		if value < 0 {
			negative++
		}
	}
	switch {
	case negative == 0:
		return 0
	case negative == len(c) && pitch == coarsePitch:
		return ^uint64(0)
	}
	step := 1 / float64(pitch)
	for z := range pitch {
		w := (float64(z) + 0.5) * step
		c0, c1, c2, c3 := lerp(c[0], c[4], w), lerp(c[1], c[5], w), lerp(c[2], c[6], w), lerp(c[3], c[7], w)
		for y := range pitch {
			v := (float64(y) + 0.5) * step
			left, right := lerp(c0, c2, v), lerp(c1, c3, v)
			for x := range pitch {
				if lerp(left, right, (float64(x)+0.5)*step) < 0 {
					bits |= 1 << (x | y<<2 | z<<4)
				}
			}
		}
	}
	return bits
}
