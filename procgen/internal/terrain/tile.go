package terrain

import (
	"math"

	"karst/procgen/internal/fixed"
	"karst/world"
)

const (
	// latticeShift gives the voxels between samples of the height. Between them it is bilinear.
	latticeShift = 2
	// maxSoil is the depth of soil under level grass, in voxels.
	maxSoil = 9
	// screeBelt is how far below the snow the grass ends, in voxels.
	screeBelt = 280
	// maxDent is how far chance lowers a voxel's height, in sixteenths, to fray the contours.
	maxDent = 7
	// Slopes, in sixteenths of a voxel for each voxel.
	screeSlope = 13
	cragSlope  = 17
)

// A column is the cells at one X and Y. Its heights are in cells, and each is the first above its layer.
type column struct {
	rock, soil, top int32
	cover           Role // from soil to top
}

// A tile is the columns of all chunks that lie above one another.
type tile struct {
	key     world.ChunkKey // at height 0
	columns [world.ChunkSize][world.ChunkSize]column
	bricks  [8][8]extent // by Y and X, as the columns are
	extent
}

// An extent is the heights between which some columns are neither all rock nor all air.
type extent struct{ rock, top int32 }

func (e *extent) include(rock, top int32) { e.rock, e.top = min(e.rock, rock), max(e.top, top) }

var noExtent = extent{math.MaxInt32, math.MinInt32}

// tile returns a tile from the cache, or surveys it. Racing workers survey the same one.
func (g *Generator) tile(key world.ChunkKey) *tile {
	key.Pos[2] = 0
	slot := &g.tiles[(int(key.Pos[0]&15|key.Pos[1]&15<<4)+key.Level*0x57)%len(g.tiles)]
	t := slot.Load()
	if t == nil || t.key != key {
		t = g.survey(key)
		slot.Store(t)
	}
	return t
}

// A post is what is sampled at a point of the lattice.
type post struct{ height, lush int }

func (g *Generator) post(x, y int) post {
	p := patch{x: x, y: y}
	return post{g.height(p), g.meadows[0].wave(p) + g.meadows[1].wave(p)/2}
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
	for i := range 64 {
		t.bricks[i>>3][i&7] = noExtent
	}
	level, stepShift := key.Level, max(key.Level, latticeShift)
	x0, y0 := int(key.Pos[0])<<(world.ChunkShift+level), int(key.Pos[1])<<(world.ChunkShift+level)
	cells := 1 << (stepShift - level) // along a square of the lattice
	squares := world.ChunkSize / cells
	var rows [2][world.ChunkSize + 1]post
	for j := range squares + 1 {
		near, far := &rows[(j+1)&1], &rows[j&1]
		for i := range squares + 1 {
			far[i] = g.post(x0+i<<stepShift, y0+j<<stepShift)
		}
		for i := 0; i < squares && j > 0; i++ {
			s := square{[4]post{near[i], near[i+1], far[i], far[i+1]}, stepShift}
			for y := range cells {
				for x := range cells {
					cx, cy := i*cells+x, (j-1)*cells+y
					c := g.column(&s, level, x<<level, y<<level, g.speckle.At(x0+cx<<level, y0+cy<<level, 0))
					t.columns[cy][cx] = c
					t.bricks[cy>>3][cx>>3].include(c.rock, c.top)
				}
			}
		}
	}
	for i := range 64 {
		t.include(t.bricks[i>>3][i&7].rock, t.bricks[i>>3][i&7].top)
	}
	return t
}

// A square is four posts, X fastest, 2^shift voxels apart.
type square struct {
	posts [4]post
	shift int
}

// height returns the height at x, y voxels into a square of the finest lattice.
func (s *square) height(x, y int) int {
	p := &s.posts
	return ((p[0].height*(4-x)+p[1].height*x)*(4-y) + (p[2].height*(4-x)+p[3].height*x)*y) >> 4
}

// column works out the cell at x, y voxels into a square. Chance frays the borders between covers.
func (g *Generator) column(s *square, level, x, y int, chance fixed.Seed) column {
	p := &s.posts
	var height int
	switch level {
	case 0:
		height = s.height(x, y) - int(chance>>16&maxDent)
	case 1:
		height = max(s.height(x, y), s.height(x+1, y), s.height(x, y+1), s.height(x+1, y+1))
	default:
		height = max(p[0].height, p[1].height, p[2].height, p[3].height) + allowance(level)
	}
	dx, dy := fixed.Abs(p[1].height-p[0].height+p[3].height-p[2].height), fixed.Abs(p[2].height-p[0].height+p[3].height-p[1].height)
	slope := (max(dx, dy) + min(dx, dy)*3/8) >> (s.shift + 1)
	fray := int(int8(chance)) + int(int8(chance>>8)) // -256 to 254
	cover, soil := g.cover(height, slope, p[0].lush+fray*16)

	// The cover is thick enough to hide what lies under it from the side as well.
	top := (height + voxel<<level - 1) >> (4 + level)
	under := top - 1 - min((slope+voxel-1)/voxel, deepest-maxSoil-1)
	return column{rock: int32(under - soil>>level), soil: int32(under), top: int32(top), cover: cover}
}

// cover returns what lies on the land, and the voxels of soil beneath it. Lush runs from about -One to One.
func (g *Generator) cover(height, slope, lush int) (cover Role, soil int) {
	aboveSnow := height/voxel - g.SnowLine + lush*260>>fixed.Shift
	slope -= lush * 6 >> fixed.Shift
	switch {
	case aboveSnow > 0 && slope < screeSlope+min(aboveSnow/40, 12):
		return Snow, 0
	case slope >= cragSlope:
		return Crag, 0
	case slope >= screeSlope || aboveSnow > -screeBelt:
		return Scree, 0
	}
	soil = maxSoil - max(slope, 0)*maxSoil/(screeSlope+3)
	// Grass dries with height.
	switch lush -= height * 2; {
	case lush < -fixed.One/4:
		return DryGrass, soil
	case lush > fixed.One/4:
		return DeepGrass, soil
	}
	return Grass, soil
}
