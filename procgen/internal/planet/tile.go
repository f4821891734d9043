package planet

import (
	"math"
	"slices"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
)

const (
	// A tile has 16 posts along each side.
	tileShift = 4
	tilePosts = 1 << tileShift
	// Long octaves are sampled at every fourth post, and are bilinear between.
	sparseShift = 2
	every       = 1 << sparseShift
	sparse      = tilePosts/every + 1
	// An octave is left out if its wave spans fewer posts than the first of these, and is long if it spans the second.
	fewestPosts, longPosts = 3, 32
)

// postShift gives the voxels of a chart between the posts of a level: two cells, and at least four voxels.
func postShift(level int) int { return max(level+1, 2) }

// A tile is the posts of one level in a square of a chart. All the chunks over and under it share it.
type tile struct {
	posts [tilePosts][tilePosts]post
	extent
	props []prop // at the last level that has any, whose tiles hold them for all
}

// An extent is the heights of the lowest and highest tops of some posts, and the most that one has over its rock.
type extent struct {
	lo, hi int32
	deep   uint16
}

var noExtent = extent{math.MaxInt32, math.MinInt32, 0}

func (e *extent) include(o extent) {
	e.lo, e.hi, e.deep = min(e.lo, o.lo), max(e.hi, o.hi), max(e.deep, o.deep)
}

func (p *post) extent() extent { return extent{p.top, p.top, p.deep} }

type tileKey struct {
	square
	level int
}

// tiles takes about 5 KB for each slot in use.
var tiles = memo.NewTable[tileKey, tile](1 << 14)

// tile returns a tile from the cache, or surveys it.
func (g *Generator) tile(key tileKey) *tile {
	slot := key.slot()>>1 + key.level
	if t := tiles.Find(g.owner, slot, key); t != nil {
		return t
	}
	return tiles.Keep(g.owner, slot, key, g.survey(key))
}

// A grid is the spots of a tile and of the next row and column, which give its slopes.
type grid struct {
	dirs  [tilePosts + 1][tilePosts + 1]fixed.Vec
	spots [tilePosts + 1][tilePosts + 1]spot
}

func (g *Generator) survey(key tileKey) *tile {
	var s grid
	step := postShift(key.level)
	kept := g.octaves.longerThan(fewestPosts << step)
	omitted := g.octaves.omitting(kept)
	g.sample(&s, key.square, kept, &omitted)

	const mid = tilePosts / 2
	run := func(to fixed.Vec) int {
		return max(apart(s.dirs[mid][mid], to)*g.radius>>(unitShift-voxelShift), voxel<<step/4)
	}
	runU, runV := run(s.dirs[mid][mid+1]), run(s.dirs[mid+1][mid])
	t, seed := &tile{extent: noExtent}, key.seed(g.speckle)
	for j := range tilePosts {
		for i := range tilePosts {
			here := &s.spots[j][i]
			du, dv := (s.spots[j][i+1].height-here.height)*one/runU, (s.spots[j+1][i].height-here.height)*one/runV
			slope := fixed.Sqrt(du*du + dv*dv)
			t.posts[j][i] = g.postOf(here, slope, key.level, &omitted, seed.At(i, j, 0))
			t.include(t.posts[j][i].extent())
			if key.level == lastPropLevel && (i|j)&1 == 0 {
				t.props = g.appendProp(t.props, key.square, &s, i, j, slope)
			}
		}
	}
	t.props = g.clearOfCaves(t.props)
	return t
}

// sample fills a grid, with the first so many octaves.
func (g *Generator) sample(s *grid, q square, kept int, omitted *omission) {
	step := int(q.shift) - tileShift
	long := g.octaves.longerThan(longPosts << step)
	u, v := q.corner()
	var across [tilePosts + 1]int
	for i := range across {
		across[i] = g.tangent(u + i<<step)
	}
	for j := range s.dirs {
		along := g.tangent(v + j<<step)
		for i := range across {
			s.dirs[j][i] = direction(q.face.world(fixed.Vec{X: across[i], Y: along, Z: unit}))
		}
	}
	var slow [sparse + 1][sparse + 1]fields // the last row and column have no weight
	for j := range sparse {
		for i := range sparse {
			slow[j][i] = g.octaves[:long].at(s.dirs[j*every][i*every])
		}
	}
	between := func(f, a, b *fields, part int) {
		for n := range f {
			f[n] = a[n] + (b[n]-a[n])*part>>sparseShift
		}
	}
	short := g.octaves[long:kept]
	if g.ridgeless(s, &slow, short, omitted) {
		var room [32]octave
		short = slices.DeleteFunc(append(room[:0], short...), func(o octave) bool { return o.field == ridges })
	}
	var row [sparse + 1]fields
	var f fields
	for j := range s.dirs {
		for i := range sparse {
			between(&row[i], &slow[j/every][i], &slow[j/every+1][i], j%every)
		}
		for i, dir := range &s.dirs[j] {
			between(&f, &row[i/every], &row[i/every+1], i%every)
			p := pointOf(dir)
			short.add(&f, &p)
			omitted.add(&f)
			s.spots[j][i] = g.spotOf(dir, &f)
		}
	}
}

// ridgeless reports that a grid has no mountains, from its long octaves, and so that their short ones need not be worked out.
func (g *Generator) ridgeless(s *grid, slow *[sparse + 1][sparse + 1]fields, short octaves, omitted *omission) bool {
	if omitted.next[ranges] != 0 || slices.ContainsFunc(short, func(o octave) bool { return o.field == ranges }) {
		return false
	}
	for j := range sparse {
		for i := range sparse {
			if slow[j][i][ranges] > foothills {
				return false
			}
		}
	}
	return g.home.massif.at(s.dirs[0][0], 2*apart(s.dirs[0][0], s.dirs[tilePosts][tilePosts])) == 0
}

// A span is bounds on the ground's height.
type span struct{ lo, hi int }

var spans = memo.NewTable[square, span](1 << 16)

// spanOf returns bounds for a square, which hold for each level that has at least four posts along it.
func (g *Generator) spanOf(q square) *span {
	if s := spans.Find(g.owner, q.slot(), q); s != nil {
		return s
	}
	u, v := q.corner()
	side, chord := 1<<q.shift, 0
	middle := g.towards(q.face, u+side/2, v+side/2)
	for corner := range 4 {
		chord = max(chord, apart(middle, g.towards(q.face, u+corner&1*side, v+corner>>1*side)))
	}
	lo, hi := g.within(middle, max(chord+chord/64, g.chord(side/4))+4)
	return spans.Keep(g.owner, q.slot(), q, &span{lo, hi})
}
