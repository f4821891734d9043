package pose

import (
	"sync"

	"karst/world"
)

// A rule says what becomes of a cell that lies over several of the source.
type rule bool

const (
	anyCell   rule = false // it has the material of the first that is filled
	everyCell rule = true  // it is filled only if all are
)

// A sampler makes the chunks of a pose that does not take cells to cells.
type sampler struct {
	pose *Posed
	key  world.ChunkKey
}

// A stand is what all the bricks over one another share.
type stand struct {
	bricks  world.Box                                    // of the source, under the lowest
	columns [world.BrickSize * world.BrickSize]footprint // from the corner of those bricks
	known   bool                                         // the columns have been worked out
}

// cells returns the voxels of some cells of the chunk.
func (s *sampler) cells(corner world.Pos, edge int32) world.Box {
	return world.Cube(s.key.Corner().Add(corner.Shl(s.key.Level)), edge<<s.key.Level)
}

func (s *sampler) survey(st *stand, corner world.Pos) {
	origin, first, edge := st.bricks.Min.Shl(world.BrickShift), s.cells(corner, 1).Min, int32(1)<<s.key.Level
	var cell world.Box
	for i := range st.columns {
		cell.Min[0], cell.Min[1] = first[0]+int32(i&7)*edge, first[1]+int32(i>>3)*edge
		cell.Max[0], cell.Max[1] = cell.Min[0]+edge, cell.Min[1]+edge
		f := s.pose.under(&cell, s.key.Level)
		st.columns[i] = footprint{f.x0 - origin[0], f.y0 - origin[1], f.x1 - origin[0], f.y1 - origin[1], f.x - origin[0], f.y - origin[1]}
	}
	st.known = true
}

func (s *sampler) chunk(g *grid, r rule) *world.Chunk {
	if c, alike := g.uniform(); alike {
		return c
	}
	loose := unpackers.Get().(*unpacker)
	defer loose.release()
	level := s.key.Level
	heights := s.pose.from(s.cells(world.Pos{}, 1)).Coarsen(level) // of the source's cells under the lowest
	var out world.Builder
	var st stand
	for at := range (world.Box{Max: world.Pos{8, 8, 1}}).Positions {
		corner := at.Shl(world.BrickShift)
		st.bricks, st.known = s.pose.from(s.cells(corner, world.BrickSize)).Coarsen(level+world.BrickShift), false
		for z := range int32(8) {
			under := st.bricks.Moved(world.Pos{2: z})
			b, alike := g.uniformIn(under)
			if !alike {
				if !st.known {
					s.survey(&st, corner)
				}
				b = loose.at(g, under).brick(&st, heights.Min[2]&7, heights.Size()[2], r)
			}
			out.Set(world.BrickIndex(corner.Add(world.Pos{2: z << world.BrickShift})), b)
		}
	}
	return out.Chunk()
}

func (g *grid) uniformIn(bricks world.Box) (*world.Brick, bool) {
	first := g.brick(bricks.Min)
	if _, uniform := first.Uniform(); !uniform {
		return nil, false
	}
	for at := range bricks.Positions {
		if g.brick(at) != first {
			return nil, false
		}
	}
	return first, true
}

// A column is eight cells over one another.
type column = [world.BrickSize]world.MaterialID

// A looseBrick has a brick's columns, X fastest.
type looseBrick [world.BrickSize * world.BrickSize]column

// An unpacker keeps the bricks that it has unpacked for one chunk, as each is under several of the result's.
type unpacker struct {
	known map[*world.Brick]*looseBrick
	spare []*looseBrick
	near  nearBricks
}

var unpackers = sync.Pool{New: func() any { return &unpacker{known: map[*world.Brick]*looseBrick{}} }}

func (u *unpacker) release() {
	for _, b := range u.known {
		u.spare = append(u.spare, b)
	}
	clear(u.known)
	unpackers.Put(u)
}

func (u *unpacker) unpack(b *world.Brick) *looseBrick {
	loose := u.known[b]
	if loose != nil {
		return loose
	}
	if last := len(u.spare) - 1; last >= 0 {
		loose, u.spare = u.spare[last], u.spare[:last]
		clear(loose[:])
	} else {
		loose = new(looseBrick)
	}
	var room [8]world.Part
	parts := b.AppendParts(room[:0])
	for i := range parts {
		for p := range parts[i].Mask.Positions {
			loose[(p[0]|p[1]<<3)&63][p[2]&7] = parts[i].Material
		}
	}
	u.known[b] = loose
	return loose
}

// nearBricks are those under one of the result, by Y, X and Z.
type nearBricks [3][3][2]*looseBrick

func (u *unpacker) at(g *grid, bricks world.Box) *nearBricks {
	for at := range bricks.Positions {
		p, loose := at.Sub(bricks.Min), u.unpack(g.brick(at))
		if u.near[p[1]][p[0]][1] = loose; p[2] == 0 { // the upper one is never read where there is none
			u.near[p[1]][p[0]][0] = loose
		}
	}
	return &u.near
}

// tall returns a column of both bricks.
func (n *nearBricks) tall(x, y int32) (cells [2 * world.BrickSize]world.MaterialID) {
	pair, i := &n[y>>3][x>>3], x&7|y&7<<3
	*(*column)(cells[:]), *(*column)(cells[world.BrickSize:]) = pair[0][i], pair[1][i]
	return cells
}

// brick makes one whose lowest cells lie over those of the source from a height, and over one or two.
func (n *nearBricks) brick(st *stand, first, deep int32, r rule) *world.Brick {
	var voxels [world.BrickVoxels]world.MaterialID
	for i, f := range &st.columns {
		cells := n.tall(f.x, f.y)
		for y := f.y0; y <= f.y1; y++ {
			for x := f.x0; x <= f.x1; x++ {
				if x == f.x && y == f.y {
					continue
				}
				if other := n.tall(x, y); other != cells {
					for z := first; z < first+world.BrickSize+deep-1; z++ {
						cells[z&15] = r.join(cells[z&15], other[z&15])
					}
				}
			}
		}
		for z := range int32(world.BrickSize) {
			// The upper cell lends its material, so grass stays green from afar.
			voxels[i|int(z)<<6] = r.join(cells[(first+z+deep-1)&15], cells[(first+z)&15])
		}
	}
	return world.NewBrick(&voxels)
}

func (r rule) join(first, second world.MaterialID) world.MaterialID {
	if r == everyCell {
		return min(first, second)
	}
	if first == world.Air {
		return second
	}
	return first
}
