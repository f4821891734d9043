package planet

import (
	"karst/procgen/internal/fixed"
	"karst/world"
)

// A sheet is the posts that a chunk has needed, side by side. It wraps round, and is wider than any brick.
type sheet struct {
	posts  [sheetPosts][sheetPosts]post
	loaded [sheetTiles * sheetTiles]struct {
		square // the zero square is no tile's
		extent
	}
}

const (
	sheetTiles = 8
	sheetPosts = sheetTiles * tilePosts
)

func (s *sheet) post(i, j int) *post { return &s.posts[j&(sheetPosts-1)][i&(sheetPosts-1)] }

// A window is the posts from i0, j0 to i1, j1, all included.
type window struct{ i0, j0, i1, j1 int }

// load puts a window of a face on the sheet, and returns the extent of the tiles that it lies in.
func (c *canvas) load(f face, w window) extent {
	all := noExtent
	for j := w.j0 >> tileShift; j <= w.j1>>tileShift; j++ {
		for i := w.i0 >> tileShift; i <= w.i1>>tileShift; i++ {
			q := square{f, uint8(postShift(c.Level) + tileShift), int32(i), int32(j)}
			slot := &c.sheet.loaded[i&(sheetTiles-1)+j&(sheetTiles-1)*sheetTiles]
			if slot.square != q {
				t := c.tile(tileKey{q, c.Level})
				slot.square, slot.extent = q, t.extent
				for row := range t.posts {
					copy(c.sheet.posts[(j<<tileShift+row)&(sheetPosts-1)][i<<tileShift&(sheetPosts-1):], t.posts[row][:])
				}
			}
			all.include(slot.extent)
		}
	}
	return all
}

func (s *sheet) extent(w window) extent {
	all := noExtent
	for j := w.j0; j <= w.j1; j++ {
		for i := w.i0; i <= w.i1; i++ {
			all.include(s.post(i, j).extent())
		}
	}
	return all
}

// A linear is a quantity over a cube of cells.
type linear struct {
	middle int
	step   fixed.Vec // from one cell to the next
}

// sum is the change along a cell's steepest diagonal.
func (l *linear) sum() int { return fixed.Abs(l.step.X) + fixed.Abs(l.step.Y) + fixed.Abs(l.step.Z) }

// ends returns its least and greatest over a cube with so many cells to a side.
func (l *linear) ends(cells int) (lo, hi int) {
	reach := l.sum()*(cells-1)/2 + 2
	return l.middle - reach, l.middle + reach
}

// first returns its value at the first cell of a word.
func (l *linear) first() int { return l.middle - (l.step.X+l.step.Y+l.step.Z)*3/2 }

// A block is a brick or a word of it: where its cells are on a chart, in posts with the fraction of package fixed, and the heights of their lowest voxels.
type block struct{ u, v, height linear }

func (b *block) window(cells int) window {
	u0, u1 := b.u.ends(cells)
	v0, v1 := b.v.ends(cells)
	return window{u0 >> fixed.Shift, v0 >> fixed.Shift, u1>>fixed.Shift + 1, v1>>fixed.Shift + 1}
}

// word returns one of a brick's eight.
func (b block) word(n int) block {
	offset := fixed.Vec{X: n&1*4 - 2, Y: n&2*2 - 2, Z: n&4 - 2}
	b.u.middle += b.u.step.Dot(offset)
	b.v.middle += b.v.step.Dot(offset)
	b.height.middle += b.height.step.Dot(offset)
	return b
}

// blockAt returns the brick whose middle is at a point, in halves of a voxel, and at a distance from the centre.
func (c *canvas) blockAt(f face, middle fixed.Vec, far int) (b block) {
	local, step := f.local(middle), postShift(c.Level)
	coordinate := func(across int) (at, along, out int) {
		divisor := 5*local.Z + 2*fixed.Abs(across)
		scale := 10 * c.span << fixed.Shift / divisor
		return c.chart(across, local.Z) << (fixed.Shift - voxelShift) >> step, scale * local.Z / divisor << c.Level >> step, -scale * across / divisor << c.Level >> step
	}
	at, along, out := coordinate(local.X)
	b.u = linear{at, f.world(fixed.Vec{X: along, Z: out})}
	at, along, out = coordinate(local.Y)
	b.v = linear{at, f.world(fixed.Vec{Y: along, Z: out})}
	rise := func(part int) int { return part << (2*voxelShift - 1 + 4) / far << c.Level >> 4 }
	b.height.step = fixed.Vec{X: rise(middle.X), Y: rise(middle.Y), Z: rise(middle.Z)}
	diagonal := b.height.sum()
	b.height.middle = far - c.radius<<voxelShift - (diagonal-diagonal>>c.Level)/2
	return b
}

// mixed is the role of a block whose cells differ.
const mixed = Roles

// seaSkin is the depth to which the sea may differ from the rest of it.
func seaSkin(level int) int { return max(floeDepth*voxel, leastDepth(level)) }

// leastDepth is that which the sea is given, so that it shows however shallow it is.
func leastDepth(level int) int {
	switch {
	case level == 0:
		return 0
	case level < farLevel:
		return voxel << level
	}
	return 2 * voxel << level // where a finer level ends, the side of this one shows
}

func seaBody(level int) Role {
	if level < farLevel {
		return Water
	}
	return DeepSea
}

// uniform returns the role of all the cells of a block that lies over some posts, or none for air, or mixed.
func (c *canvas) uniform(b *block, cells int, e extent) Role {
	lo, hi := b.height.ends(cells)
	ground := int(e.lo)
	if ground < 0 && c.wet() {
		ground = min(ground, -leastDepth(c.Level))
	}
	switch {
	case hi < ground-int(e.deep)<<(c.Level+4):
		return Rock
	case lo <= int(e.hi)+voxel:
		return mixed
	case lo >= 0 || !c.wet():
		return none
	case hi < -seaSkin(c.Level):
		return seaBody(c.Level)
	}
	return mixed
}

// paintGround returns the role of all the cells of the brick with a corner, or none for air. Or else it paints them, and returns mixed.
func (c *canvas) paintGround(corner fixed.Vec) Role {
	middle := shl(corner, 1).Offset(world.BrickSize << c.Level)
	far, reach := distance(middle), 7*voxel<<c.Level // half a brick's diagonal
	switch height := far - c.radius<<voxelShift; {
	case height-reach > c.sky(c.ground.hi, c.Level):
		return none
	case height+reach < bedrock(c.ground.lo, c.Level):
		return Rock
	case !c.charted(c.Level):
		c.paintFromAfar(corner)
		return mixed
	}
	f := faceOf(middle)
	b := c.blockAt(f, middle, far)
	w := b.window(world.BrickSize)
	all := c.uniform(&b, world.BrickSize, c.load(f, w))
	if all == mixed {
		all = c.uniform(&b, world.BrickSize, c.sheet.extent(w))
	}
	if all != mixed {
		return all
	}
	seed := c.speckle.At(middle.X, middle.Y, middle.Z)
	for n := range len(world.Mask{}) {
		word := b.word(n)
		switch all := c.uniform(&word, 4, c.sheet.extent(word.window(4))); all {
		case none:
		case mixed:
			c.paintWord(&word, n, uint64(seed)+uint64(n)*strideY)
		default:
			c.masks[all][n], c.roles = ^uint64(0), c.roles|1<<all
		}
	}
	return mixed
}

// A stratum says what a cell is made of, from its height and that of the ground over it.
type stratum struct {
	level, least, skin int
	wet                bool
	body               Role
}

func (c *canvas) stratum() stratum {
	return stratum{c.Level, leastDepth(c.Level), seaSkin(c.Level), c.wet(), seaBody(c.Level)}
}

// role returns that of a cell, or none. It takes the bits of chance from the 32nd to the 47th.
func (s *stratum) role(p *post, height, ground int, chance uint64) Role {
	if ground < 0 && s.wet {
		ground = min(ground, -s.least)
	}
	switch depth := (ground - height - 1) >> (s.level + 4); {
	case depth >= int(p.deep):
		return Rock
	case depth >= int(p.turf):
		return p.soil
	case depth >= 0:
		return p.cover[chance>>32&1]
	case height < 0 && s.wet && height < -s.skin:
		return s.body
	case height < 0 && s.wet:
		return p.sea[chance>>32&1]
	case depth >= -8 && chance>>33&31 == 0:
		return p.flower // it is within half a voxel of the ground, and so rests on it
	}
	return none
}

func (c *canvas) paintWord(b *block, word int, seed uint64) {
	s, sheet := c.stratum(), &c.sheet
	u0, v0, height0 := b.u.first(), b.v.first(), b.height.first()
	roles, bit := c.roles, uint64(1)
	for row := range 16 {
		y, z := row&3, row>>2
		u, v := u0+y*b.u.step.Y+z*b.u.step.Z, v0+y*b.v.step.Y+z*b.v.step.Z
		height := height0 + y*b.height.step.Y + z*b.height.step.Z
		for range 4 {
			i, j, across := u>>fixed.Shift, v>>fixed.Shift, u&(fixed.One-1)
			near := fixed.Lerp(int(sheet.post(i, j).top), int(sheet.post(i+1, j).top), across)
			far := fixed.Lerp(int(sheet.post(i, j+1).top), int(sheet.post(i+1, j+1).top), across)
			if ground := fixed.Lerp(near, far, v&(fixed.One-1)); height < ground+voxel/2 || height < 0 {
				seed += strideX
				chance := (seed ^ seed>>29) * strideZ
				p := sheet.post((u+int(chance>>56)<<8)>>fixed.Shift, (v+int(chance>>48&255)<<8)>>fixed.Shift)
				if role := s.role(p, height, ground, chance); role < Roles {
					c.masks[role][word&7] |= bit
					roles |= 1 << (role & 63)
				}
			}
			u, v, height, bit = u+b.u.step.X, v+b.v.step.X, height+b.height.step.X, bit<<1
		}
	}
	c.roles = roles
}

// paintFromAfar paints a brick of a planet that is only a few cells wide, each cell from the spot under it.
func (c *canvas) paintFromAfar(corner fixed.Vec) {
	kept := c.octaves.longerThan(min(fewestPosts<<c.Level, c.radius/4))
	s, omitted := c.stratum(), c.octaves.omitting(kept)
	for at := range world.Cube(world.Pos{}, world.BrickSize).Positions {
		first := corner.Add(shl(fixed.Vec{X: int(at[0]), Y: int(at[1]), Z: int(at[2])}, c.Level))
		height, _ := c.heights(&fixed.Box{Min: first, Max: first.Offset(1<<c.Level - 1)})
		if c.Level == 0 { // a voxel goes by its middle
			height = distance(shl(first, 1).Offset(1)) - c.radius<<voxelShift
		}
		role := Rock
		switch {
		case height > c.sky(c.whole.hi, c.Level):
			continue
		case height > c.whole.lo-2*voxel<<c.Level:
			dir, chance := direction(shl(first, 1).Offset(1<<c.Level)), c.speckle.At(first.X, first.Y, first.Z)
			f := c.octaves[:kept].at(dir)
			omitted.add(&f)
			spot := c.spotOf(dir, &f)
			post := c.postOf(&spot, 0, c.Level, &omitted, chance)
			role = s.role(&post, height, int(post.top), uint64(chance))
		}
		if role < Roles {
			c.masks[role].Set(at)
			c.roles |= 1 << role
		}
	}
}
