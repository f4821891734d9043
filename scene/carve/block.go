package carve

import "karst/world"

// A block holds the air of its eight bricks, X fastest.
type block [8]world.Mask

var fullBlock = block{world.FullMask, world.FullMask, world.FullMask, world.FullMask, world.FullMask, world.FullMask, world.FullMask, world.FullMask}

func brickOffset(i int) world.Pos {
	return world.Pos{int32(i & 1), int32(i >> 1 & 1), int32(i >> 2)}.Shl(world.BrickShift)
}

// brickOf is the inverse of brickOffset, for any voxel of the world.
func brickOf(p world.Pos) int { return int(p[0]>>3&1 | p[1]>>3&1<<1 | p[2]>>3&1<<2) }

func (b *block) has(p world.Pos) bool { return b[brickOf(p)].Has(p) }

// A cut is what the tunnels do to one block, before any sliver is cleared.
type cut struct {
	air   block
	loose block // the air of those that are not pinned, before any floor is spared
	paint [8]*world.Brick
	walls int  // how many passes have a wall in the block or near it
	tidy  bool // one of those is
}

// crossing reports that the block is searched for slivers.
func (c *cut) crossing() bool { return c.tidy && c.walls > 1 && c.air != fullBlock }

// reaching appends the pieces that may affect a block.
func (s *stretch) reaching(near []int, corner world.Pos) []int {
	centre := vecOf(corner.Offset(blockSize / 2))
	for _, i := range s.indices {
		if s.reaches(&s.pieces[i], centre, halfDiagonal*blockSize) {
			near = append(near, i)
		}
	}
	return near
}

// passes returns how many times a curve comes by, up to two, given the pieces that do.
func passes(near []int) int {
	if len(near) > 0 && near[len(near)-1]-near[0] >= len(near) {
		return 2
	}
	return min(len(near), 1)
}

// cut works out a block once.
func (j *job) cut(corner world.Pos) *cut {
	c := j.cuts[corner]
	if c == nil {
		c = j.cutLoose(corner)
		j.cuts[corner] = c
		for _, p := range j.pins {
			j.spareFloor(c, p, corner)
		}
		for _, p := range j.pins {
			c.addPinned(p, corner)
		}
	}
	return c
}

func (j *job) cutLoose(corner world.Pos) *cut {
	c, near := new(cut), make([]int, 0, 64)
	for k := range j.near {
		s := &j.near[k]
		if near = s.reaching(near[:0], corner); len(near) == 0 {
			continue
		}
		if s.open(near, vecOf(corner.Offset(blockSize/2)), halfDiagonal*blockSize) {
			c.air = fullBlock
			break
		}
		c.add(s, near, corner, corner.Shr(world.ChunkShift) == j.chunk)
	}
	c.loose = c.air
	return c
}

// wallNear is the field, in voxels, under which a wall may bound a sliver in the block.
const wallNear = 4

// add computes a passage's field on a lattice, and marks the voxels at whose centres it is negative.
// own says that the block is in the job's chunk.
func (c *cut) add(p *stretch, near []int, corner world.Pos, own bool) {
	const side = blockSize/finePitch + 1
	var lattice [side][side][side]float64
	pitch, cells := int(p.pitch), blockSize/int(p.pitch)
	edge, least := world.ChunkSize/pitch+1, float64(band)
	if p.known == nil && own {
		p.known = make([]float64, edge*edge*edge)
	}
	local := corner.Sub(world.ChunkAt(corner, 0).Corner())
	first := (int(local[0]) + edge*(int(local[1])+edge*int(local[2]))) / pitch
	for z := range cells + 1 {
		for y := range cells + 1 {
			for x := range cells + 1 {
				value := &lattice[z][y][x]
				if own {
					value = &p.known[first+x+edge*(y+edge*z)]
				}
				if *value == 0 {
					*value = p.field(near, vec{float64(int(corner[0]) + x*pitch), float64(int(corner[1]) + y*pitch), float64(int(corner[2]) + z*pitch)})
				}
				lattice[z][y][x], least = *value, min(least, *value)
			}
		}
	}
	if least >= band {
		return
	}
	if least < wallNear {
		c.walls, c.tidy = c.walls+passes(near), c.tidy || p.tidy
	}
	var coat *blockCoat
	up := p.up(vecOf(corner.Offset(blockSize / 2)))
	if p.coat.Depth > 0 {
		coat = new(blockCoat)
	}
	for z := range cells {
		for y := range cells {
			for x := range cells {
				lo, hi := &lattice[z], &lattice[z+1]
				cell := [8]float64{lo[y][x], lo[y][x+1], lo[y+1][x], lo[y+1][x+1], hi[y][x], hi[y][x+1], hi[y+1][x], hi[y+1][x+1]}
				vx, vy, vz := x*pitch, y*pitch, z*pitch
				c.air[vx>>3|vy>>3<<1|vz>>3<<2][vx>>2&1|vy>>2&1<<1|vz>>2&1<<2] |= cellAir(&cell, pitch) << (vx&3 | vy&3<<2 | vz&3<<4)
				if coat != nil {
					coat.addCell(&p.style, &cell, world.Pos{int32(vx), int32(vy), int32(vz)}, up)
				}
			}
		}
	}
	if coat != nil {
		coat.layOver(&c.paint, p.coat)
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
