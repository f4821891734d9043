package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

const (
	// blockEdge is the edge in voxels of the cubes that are sampled as one.
	blockEdge = 32
	// skinDepth is how deep the rock shows its thin beds, silt and veins.
	skinDepth = 5 * voxel / 2
	// maxRelief is the most that bumps and ledges add to the depth or take from it.
	maxRelief = maxGrain + maxLedge*voxel/4
	// siltGain is the gain below which a surface is floor.
	siltGain = -6
)

// excavate draws a cube, placed in voxels from the chunk's corner, and reports
// whether a cave may show in it. It splits the cube only where bounds cannot
// tell that it is all rock or all air.
func (c *canvas) excavate(hollows []*hollow, at fixed.Vec, edge int) (open bool) {
	corner, mark := c.Box.Min.Add(at), len(c.hollows)
	defer func() { c.hollows = c.hollows[:mark] }()
	box := fixed.Box{Min: corner, Max: corner.Offset(edge)}
	for _, h := range hollows {
		// From afar, one that a cell cannot fit into is closed.
		if !h.box.Overlaps(&box) || c.Level > lastExactLevel && min(h.radius, h.crown) < 3<<c.Level/2 {
			continue
		}
		switch lo, hi := h.bounds(corner.Offset(edge/2), edge/2); {
		case hi < -maxRelief:
			cell := fixed.Vec{X: at.X >> c.Level, Y: at.Y >> c.Level, Z: at.Z >> c.Level}
			c.air.AddCube(cell, edge>>c.Level)
			return true
		case lo < far && (c.Level <= lastExactLevel || lo < -maxRelief):
			c.hollows = append(c.hollows, h)
		}
	}
	switch near := c.hollows[mark:]; {
	case len(near) == 0:
	case c.Level <= lastExactLevel && edge == blockEdge:
		open = c.excavateBlock(near, at)
	case c.Level > lastExactLevel && edge == 4<<c.Level:
		open = c.excavateCoarse(near, at)
	default:
		for i := range 8 {
			open = c.excavate(near, at.Add(fixed.Vec{X: i & 1 * edge / 2, Y: i >> 1 & 1 * edge / 2, Z: i >> 2 * edge / 2}), edge/2) || open
		}
	}
	return open
}

// A lattice is the samples at the corners of 4x4x4 cubes eight voxels wide, by X, Y and Z.
type lattice [5][5][5]sample

func (c *canvas) sampleLattice(l *lattice, hollows []*hollow, at fixed.Vec) {
	const step = world.BrickSize
	corner := c.Box.Min.Add(at)
	for x := range l {
		for y := range l[x] {
			c.shape(hollows, corner.Add(fixed.Vec{X: x * step, Y: y * step}), step, far, l[x][y][:])
		}
	}
}

// depths returns the least and greatest depth at the corners of one cube.
func (l *lattice) depths(x, y, z int) (lo, hi int) {
	a, b, c, d := &l[x][y], &l[x+1][y], &l[x][y+1], &l[x+1][y+1]
	return min(a[z].depth, b[z].depth, c[z].depth, d[z].depth, a[z+1].depth, b[z+1].depth, c[z+1].depth, d[z+1].depth),
		max(a[z].depth, b[z].depth, c[z].depth, d[z].depth, a[z+1].depth, b[z+1].depth, c[z+1].depth, d[z+1].depth)
}

// excavateCoarse opens those of 4x4x4 cells whose corners are all well clear of the rock.
func (c *canvas) excavateCoarse(hollows []*hollow, at fixed.Vec) bool {
	// Cells wider than the voxels' own lattice could hide a wall between their corners.
	clearance := min(maxRelief+(1<<c.Level-world.BrickSize)*voxel/2, far-1)
	const known = 0x80
	var columns [5][5]uint8 // a bit for each height of cell that is clear along the edge
	edge := func(x, y int) uint8 {
		if columns[x][y] == 0 {
			var corners [5]sample
			c.shape(hollows, c.Box.Min.Add(at).Add(fixed.Vec{X: x << c.Level, Y: y << c.Level}), 1<<c.Level, -clearance, corners[:])
			var open uint8
			for z, s := range corners {
				if s.depth < -clearance {
					open |= 1 << z
				}
			}
			columns[x][y] = open&(open>>1) | known
		}
		return columns[x][y]
	}
	var air uint64
	for i := range 16 {
		// Four cells share the edge at odd X and Y, so it rules out the most.
		x, y, open := i&3, i>>2, uint8(15)
		for j := 0; j < 4 && open != 0; j++ {
			open &= edge(x+(^x^j)&1, y+(^y^j>>1)&1)
		}
		for z := range 4 {
			air |= uint64(open>>z&1) << (i + 16*z)
		}
	}
	c.air.AddWord(0, at.X>>c.Level, at.Y>>c.Level, at.Z>>c.Level, air)
	return air != 0
}

func (c *canvas) excavateBlock(hollows []*hollow, at fixed.Vec) (open bool) {
	var l lattice
	c.sampleLattice(&l, hollows, at)
	for i := range 64 {
		x, y, z := i&3, i>>2&3, i>>4
		brick := at.Add(fixed.Vec{X: x * world.BrickSize, Y: y * world.BrickSize, Z: z * world.BrickSize})
		lo, hi := l.depths(x, y, z)
		if lo >= maxRelief+skinDepth {
			continue
		}
		open = true
		c.air.AddCube(fixed.Vec{X: brick.X >> c.Level, Y: brick.Y >> c.Level, Z: brick.Z >> c.Level}, world.BrickSize>>c.Level)
		if hi >= -maxRelief {
			c.fillBrick(&l, fixed.Vec{X: x, Y: y, Z: z}, brick)
		}
	}
	return open
}

// columns holds a value at each height of a brick, by half its height and then by X and Y, four voxels apart.
type columns [2][3][3]raster.Lanes

// refine works out the columns of one cube of a lattice, whose corner is at a voxel.
func (c *canvas) refine(l *lattice, cube, corner fixed.Vec, depth, gain *columns) {
	x, y, z := cube.X, cube.Y, cube.Z
	for i := range 3 {
		for j := range 3 {
			a, b, d, e := &l[x+i/2][y+j/2], &l[x+(i+1)/2][y+j/2], &l[x+i/2][y+(j+1)/2], &l[x+(i+1)/2][y+(j+1)/2]
			lo := sample{a[z].depth + b[z].depth + d[z].depth + e[z].depth, a[z].gain + b[z].gain + d[z].gain + e[z].gain}
			hi := sample{a[z+1].depth + b[z+1].depth + d[z+1].depth + e[z+1].depth, a[z+1].gain + b[z+1].gain + d[z+1].gain + e[z+1].gain}
			mid := sample{(lo.depth + hi.depth) >> 3, (lo.gain + hi.gain) >> 3}
			lo, hi = sample{lo.depth >> 2, lo.gain >> 2}, sample{hi.depth >> 2, hi.gain >> 2}
			px, py, s := corner.X+4*i, corner.Y+4*j, &c.strata
			dip, middle := s.dip(px, py), s.roughened(mid, px, py, corner.Z+4)
			depth[0][i][j] = raster.Rise(s.roughened(lo, px, py, corner.Z), middle) + s.relief((lo.gain+mid.gain)>>1, px, py, corner.Z, dip)
			depth[1][i][j] = raster.Rise(middle, s.roughened(hi, px, py, corner.Z+8)) + s.relief((mid.gain+hi.gain)>>1, px, py, corner.Z+4, dip)
			gain[0][i][j], gain[1][i][j] = raster.Rise(lo.gain, mid.gain), raster.Rise(mid.gain, hi.gain)
		}
	}
}

// rock returns the voxels of a word at which a depth is not negative, and those of them that are skin.
func (depth *columns) rock(word int) (solid, skin uint64) {
	const deep = 4 * skinDepth * raster.Same
	i, j, d := word&1, word>>1&1, &depth[word>>2]
	if solid = ^raster.Negative(d[i][j], d[i+1][j], d[i][j+1], d[i+1][j+1]); solid == 0 {
		return 0, 0
	}
	return solid, solid & raster.Negative(d[i][j]-deep, d[i+1][j]-deep, d[i][j+1]-deep, d[i+1][j+1]-deep)
}

// fillBrick puts back the rock of one cube of the lattice, eight voxels wide.
func (c *canvas) fillBrick(l *lattice, cube, at fixed.Vec) {
	var depth, gain columns
	if c.refine(l, cube, c.Box.Min.Add(at), &depth, &gain); c.Level == 2 {
		c.fillCells(&depth, &gain, at)
		return
	}
	for word := range 8 {
		i, j, k := word&1, word>>1&1, word>>2
		wx, wy, wz := at.X+4*i, at.Y+4*j, at.Z+4*k
		solid, skin := depth.rock(word)
		if c.solid.AddWord(c.Level, wx, wy, wz, solid); skin == 0 {
			continue
		}
		c.skin.AddWord(c.Level, wx, wy, wz, skin)
		const level = -4 * siltGain * raster.Same
		g := &gain[k]
		c.floor.AddWord(c.Level, wx, wy, wz, skin&raster.Negative(g[i][j]+level, g[i+1][j]+level, g[i][j+1]+level, g[i+1][j+1]+level))
	}
}

// fillCells is for the level at which a brick of voxels is 2x2x2 cells. One is
// solid if any column at its edges is, so nothing need be interpolated.
func (c *canvas) fillCells(depth, gain *columns, at fixed.Vec) {
	var solid, floor uint64
	for cell := range 8 {
		i, j, k := cell&1, cell>>1&1, cell>>2
		if d := &depth[k]; !raster.AllNegative(d[i][j], d[i+1][j], d[i][j+1], d[i+1][j+1]) {
			bit := uint64(1) << (i + 4*j + 16*k)
			solid |= bit
			if int16(gain[k][i][j]) < 4*siltGain {
				floor |= bit
			}
		}
	}
	x, y, z := at.X>>2, at.Y>>2, at.Z>>2
	c.solid.AddWord(0, x, y, z, solid)
	c.skin.AddWord(0, x, y, z, solid)
	c.floor.AddWord(0, x, y, z, floor)
}
