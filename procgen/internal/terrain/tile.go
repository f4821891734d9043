package terrain

import (
	"math"
	"slices"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// latticeShift gives the voxels between samples of the height. Between them it is bilinear.
const latticeShift = 2

// A column is the cells at one X and Y: from the top, a plant, its cover, soil and rock. Lengths are in cells.
type column struct {
	top                   int16 // the first cell over the ground
	cover, plant          Role
	tall, thickness, soil uint8
	dip                   int8 // of its beds, in voxels
}

// A tile is the columns of all chunks that lie above one another.
type tile struct {
	key     world.ChunkKey // at height 0
	props   []prop
	columns [world.ChunkSize][world.ChunkSize]column
	bricks  [64]extent // X fastest
	extent
	sky int // the height over which there is no ground, prop or water
	wet bool
}

// An extent is the heights between which some columns are neither all rock nor all air.
type extent struct{ rock, top int }

func (e *extent) include(rock, top int) { e.rock, e.top = min(e.rock, rock), max(e.top, top) }

var noExtent = extent{math.MaxInt32, math.MinInt32}

// tiles holds what one view needs, and takes up to 160 MB.
var tiles = memo.NewTable[world.ChunkKey, tile](1 << 12)

// tile returns a tile from the cache, or surveys it. Racing workers survey the same one.
func (g *Generator) tile(key world.ChunkKey) *tile {
	key.Pos[2] = 0
	place := int(key.Pos[0]&31|key.Pos[1]&31<<5) + key.Level<<10 + key.Level>>2*0x210
	if t := tiles.Find(g.owner, place, key); t != nil {
		return t
	}
	return tiles.Keep(g.owner, place, key, g.survey(key))
}

// A post is what is sampled at a point of the lattice.
type post struct {
	height      int
	lush, woods int // from about -One to One
	bloom, dip  int // likewise
}

// post samples a point. Noise that is too fine for a level to show is left out.
func (g *Generator) post(x, y, level int) post {
	p := patch{x: x, y: y}
	s := post{height: g.land(p), lush: g.meadows[0].wave(p) + g.meadows[1].wave(p)/2, woods: g.woodland(p)}
	if level <= 3 {
		s.dip = g.dip.wave(p)
	}
	if level <= 1 {
		s.lush += g.meadows[2].wave(p) / 4
		s.bloom = g.blooms.wave(p)
	}
	return s
}

type row [world.ChunkSize + 1]post

// evenRow samples every other post of a row at a coarse level, and fills in the rest.
func (g *Generator) evenRow(r *row, x, y, level int) {
	for i := 0; i < len(r); i += 2 {
		if r[i] = g.post(x+i<<level, y, level); i > 0 {
			r[i-1] = g.between(&r[i-2], &r[i], x+(i-1)<<level, y, level)
		}
	}
}

// between returns the post at x, y from those a cell to either side. The mean is close to
// the height of gentle land, unless cells are so wide that a cliff fits between the two. A plateau's cliffs are too high to hide so.
func (g *Generator) between(a, b *post, x, y, level int) post {
	p := post{height: (a.height + b.height + 1) >> 1, lush: (a.lush + b.lush) >> 1, woods: (a.woods + b.woods) >> 1, dip: (a.dip + b.dip) >> 1}
	if level > 3 && g.Plateau == nil || fixed.Abs(a.height-b.height) > voxel<<level*5/4 {
		p.height = g.land(patch{x: x, y: y})
	}
	return p
}

// allowance is what a coarse cell adds to the heights at its corners for a crest that may lie between them.
func allowance(level int) int {
	if level <= latticeShift {
		return 0
	}
	return voxel << min(level, world.MaxStreamLevel) / 3
}

func (g *Generator) survey(key world.ChunkKey) *tile {
	t := &tile{key: key, extent: noExtent}
	for i := range t.bricks {
		t.bricks[i] = noExtent
	}
	level, stepShift := key.Level, max(key.Level, latticeShift)
	x0, y0 := int(key.Pos[0])<<(world.ChunkShift+level), int(key.Pos[1])<<(world.ChunkShift+level)
	cells := 1 << (stepShift - level) // along a square of the lattice
	squares, cave := world.ChunkSize/cells, g.caveAt(x0, y0, level)
	var openings []fixed.Box
	if g.Openings != nil && level <= maxPropLevel {
		corner := fixed.Vec{X: x0, Y: y0}
		openings = g.Openings(fixed.Around(corner, corner.Offset(world.ChunkSize<<level)).Grow(3 * widestProp))
	}
	var rows [4]row // by their number, modulo 4
	for j := range squares + 1 {
		near, far := &rows[(j+3)&3], &rows[j&3]
		switch {
		case level < latticeShift:
			for i := range squares + 1 {
				far[i] = g.post(x0+i<<stepShift, y0+j<<stepShift, level)
			}
		case j == 0:
			g.evenRow(far, x0, y0, level)
		case j&1 == 1:
			next := &rows[(j+1)&3]
			g.evenRow(next, x0, y0+(j+1)<<level, level)
			for i := range far {
				far[i] = g.between(&near[i], &next[i], x0+i<<level, y0+j<<level, level)
			}
		}
		for i := 0; i < squares && j > 0; i++ {
			s := newSquare([4]*post{&near[i], &near[i+1], &far[i], &far[i+1]}, level)
			s.barren = cave.opensNear(x0+i<<stepShift, y0+(j-1)<<stepShift) || opened(openings, x0+i<<stepShift, y0+(j-1)<<stepShift, 4)
			e := &t.bricks[i*cells>>3|(j-1)*cells&56]
			for y := range cells {
				for x := range cells {
					cx, cy := i*cells+x, (j-1)*cells+y
					c := &t.columns[cy][cx]
					g.column(c, &s, x<<level, y<<level, g.speckle.At(x0+cx<<level, y0+cy<<level, 0))
					g.stainCliff(c, &s, x0+cx<<level, y0+cy<<level)
					e.include(int(c.top)-int(c.thickness)-int(c.soil), int(c.top)+int(c.tall))
				}
			}
		}
	}
	for _, e := range t.bricks {
		t.include(e.rock, e.top)
	}
	t.wet, t.sky = t.rock < g.waterTop(level), max(t.top, g.waterTop(level))
	t.props = slices.DeleteFunc(g.propsOver(x0, y0, level), func(p prop) bool { return opened(openings, p.at.X, p.at.Y, p.model.levels[0].reach) })
	for _, p := range t.props {
		t.sky = max(t.sky, p.at.Z>>level+p.model.levels[level].height)
	}
	return t
}

// A square is four posts, X fastest, and the cells of a level between them.
type square struct {
	posts  [4]*post
	level  int
	slope  int  // sixteenths of a voxel for each voxel
	barren bool // a cave may open under it, and leave a plant in the air
}

func newSquare(p [4]*post, level int) square {
	dx, dy := p[1].height-p[0].height+p[3].height-p[2].height, p[2].height-p[0].height+p[3].height-p[1].height
	return square{posts: p, level: level, slope: length(dx, dy) >> (max(level, latticeShift) + 1)}
}

// length is that of a vector, to within 7%.
func length(x, y int) int {
	x, y = fixed.Abs(x), fixed.Abs(y)
	return max(x, y) + min(x, y)*3/8
}

// height returns the height at x, y voxels into a square of the finest lattice.
func (s *square) height(x, y int) int {
	p := &s.posts
	return ((p[0].height*(4-x)+p[1].height*x)*(4-y) + (p[2].height*(4-x)+p[3].height*x)*y) >> 4
}

// crest returns the highest land in the cell at x, y voxels into a square, and the height that is typical of it.
func (s *square) crest(x, y int) (highest, typical int) {
	switch p := &s.posts; s.level {
	case 0:
		h := s.height(x, y)
		return h, h
	case 1:
		h := s.height(x, y)
		return max(h, s.height(x+1, y), s.height(x, y+1), s.height(x+1, y+1)), h
	default:
		return max(p[0].height, p[1].height, p[2].height, p[3].height) + allowance(s.level), p[0].height
	}
}
