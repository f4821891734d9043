package carve

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

// A section is a profile in radii: an ellipse, cut off by a floor if it has one.
type section struct {
	width, height float64 // from the middle
	floor         float64 // below the middle; 0 is none
}

var sections = [...]section{
	world.Round:     {1, 1, 0},
	world.Arch:      {1, 1.25, 0.45},
	world.Canyon:    {0.55, 1.5, 0},
	world.FlatFloor: {1.25, 0.9, 0.45},
}

// A style is all that a tunnel's walls depend on besides its curve.
type style struct {
	section
	roughness float64
	seed      uint64
	// pitch is the spacing, in voxels, of the points at which the field is computed.
	// Voxels interpolate between them, which is most of why carving is fast.
	pitch int32
	coat  world.Coat
	tidy  bool
	// On a globe each piece has its own up, away from the centre.
	round  bool
	centre vec
}

// Tunnels with a half-width under fineBelow voxels are computed at the finer pitch.
const (
	coarsePitch = 4
	finePitch   = 2
	fineBelow   = 8
)

// band is the distance from a wall, in voxels, at which the field is clamped. It
// is over a cell's diagonal, so that clamping does not move a wall.
const band = 7

// A piece is a straight stretch of a tunnel. Equal pieces carve the same voxels.
type piece struct {
	from           vec
	start          vec        // from, stretched
	along          vec        // to its end, stretched so that the section is round
	inverse        float64    // of along's squared length; 0 if it has none
	radius, growth float64    // at from, and from there to the end
	reach          float64    // voxels beyond the smooth wall past which the piece has no effect
	axes           mgl64.Mat3 // on a globe, the turn that brings its up to Z; along has had it
}

// A passage is a tunnel made ready to carve.
type passage struct {
	style
	pieces         []piece
	perWide, perUp float64 // the stretch that makes the section round
	least          float64 // voxels in a stretched unit, at least
}

func passageOf(t world.Tunnel) *passage {
	p := &passage{style: style{sections[t.Profile], t.Roughness, uint64(t.Seed) * 0x2545F4914F6CDD1D, coarsePitch, t.Coat, t.Tidy, t.OnGlobe, t.Centre}}
	p.perWide, p.perUp, p.least = 1/p.width, 1/p.height, min(p.width, p.height)
	if t.Dormant() {
		return p
	}
	for i := range max(len(t.Points)-1, 1) {
		s := spanOf(t.Points, i)
		// Any narrower, and the lattice could miss a canyon.
		s.from.Radius, s.to.Radius = max(s.from.Radius, MinRadius/p.least), max(s.to.Radius, MinRadius/p.least)
		narrowest := min(s.from.Radius, s.to.Radius)
		if narrowest*p.least < fineBelow {
			p.pitch = finePitch
		}
		n := s.steps(max(narrowest/2, 4))
		for step := range n {
			a, b := s.at(float64(step)/float64(n)), s.at(float64(step+1)/float64(n))
			next := piece{from: a.At, start: p.stretch(a.At), along: p.stretch(vec(b.At).Sub(a.At)), radius: a.Radius, growth: b.Radius - a.Radius}
			if p.round {
				next.axes = world.Globe{Centre: p.centre, Radius: 1}.Compass(vec(a.At).Add(b.At).Mul(0.5)).Transpose()
				next.along = p.stretch(next.axes.Mul3x1(vec(b.At).Sub(a.At)))
			}
			if square := next.along.Dot(next.along); square > coincident {
				next.inverse = 1 / square
			}
			next.reach = band + maxRelief(max(a.Radius, b.Radius)*p.least, t.Roughness)
			p.pieces = append(p.pieces, next)
		}
	}
	return p
}

func (p *passage) stretch(v vec) vec { return vec{v[0] * p.perWide, v[1] * p.perWide, v[2] * p.perUp} }

// A bearing is where a point lies from the nearest place on a piece, stretched.
type bearing struct {
	x, y, up float64
	radius   float64
	outside  float64 // the distance beyond the smooth wall
}

// nearest returns the place on a piece, from 0 to 1, nearest a stretched offset from its start.
func (c *piece) nearest(x, y, z float64) float64 {
	switch u := (x*c.along[0] + y*c.along[1] + z*c.along[2]) * c.inverse; {
	case u < 0:
		return 0
	case u < 1:
		return u
	}
	return 1
}

// upright returns a point's stretched offset from a piece's start, on a globe.
func (p *passage) upright(c *piece, at *vec) vec { return p.stretch(c.axes.Mul3x1(at.Sub(c.from))) }

// up returns the unit direction against gravity at a point.
func (s *style) up(at vec) vec { return world.Tunnel{OnGlobe: s.round, Centre: s.centre}.Up(at) }

func (p *passage) bearing(c *piece, at *vec) bearing {
	x, y, z := (at[0]-c.from[0])*p.perWide, (at[1]-c.from[1])*p.perWide, (at[2]-c.from[2])*p.perUp
	if p.round {
		x, y, z = p.upright(c, at).Elem()
	}
	u := c.nearest(x, y, z)
	x, y, z = x-u*c.along[0], y-u*c.along[1], z-u*c.along[2]
	radius := c.radius + u*c.growth
	return bearing{x, y, z, radius, math.Sqrt(x*x+y*y+z*z) - radius}
}

// field returns about the distance from a point to the wall, negative in the air,
// clamped to the band. Near lists, in order, at least the pieces that reach the point.
//
// Each time the curve passes the point, only its nearest piece counts. A union of
// all pieces would cut a sloping floor into terraces.
func (p *passage) field(near []int, at vec) float64 {
	value, falling, previous, last := float64(band), false, -2, 0.0
	x0, y0, z0 := at[0]*p.perWide, at[1]*p.perWide, at[2]*p.perUp
	for _, i := range near {
		// This is bearing's distance alone, written out because most of carving is spent here.
		c := &p.pieces[i]
		x, y, z := x0-c.start[0], y0-c.start[1], z0-c.start[2]
		if p.round {
			x, y, z = p.upright(c, &at).Elem()
		}
		u := c.nearest(x, y, z)
		x, y, z = x-u*c.along[0], y-u*c.along[1], z-u*c.along[2]
		outside := math.Sqrt(x*x+y*y+z*z) - c.radius - u*c.growth
		if outside*p.least > c.reach {
			continue
		}
		nearer := i != previous+1 || outside <= last
		if falling && (!nearer || i != previous+1) {
			value = min(value, p.wall(&p.pieces[previous], &at))
		}
		last, falling, previous = outside, nearer, i
	}
	if falling {
		value = min(value, p.wall(&p.pieces[previous], &at))
	}
	return max(value, -band)
}

// fillet is the width, in radii, of the curve in which a floor meets a wall.
const fillet = 0.2

func (p *passage) wall(c *piece, at *vec) float64 {
	b := p.bearing(c, at)
	under := -b.up*p.height - p.floor*b.radius
	if p.floor > 0 && under > band+hummocks.depth {
		return band
	}
	size, across := b.radius*p.least, b.x*b.x+b.y*b.y+coincident
	// Dividing by the slope turns a stretched distance back into voxels.
	level, up := across*p.perWide*p.perWide, b.up*b.up*p.perUp*p.perUp
	distance := b.outside * math.Sqrt((across+b.up*b.up)/(level+up))
	blend := min(fillet*b.radius, band)
	if most := maxRelief(size, p.roughness); most > 0 && distance < band+most && distance > -band-blend-most*inward/outward {
		// Relief is read on the smooth wall, so it is the same all along a line from the
		// middle. However deep it is, that line crosses the wall once and no rock floats.
		back := b.outside / (b.outside + b.radius + coincident)
		onWall := vec{at[0] - b.x*p.width*back, at[1] - b.y*p.width*back, at[2] - b.up*p.height*back}
		height := onWall[2]
		if p.round {
			onWall = at.Sub(c.axes.Transpose().Mul3x1(vec{b.x * p.width, b.y * p.width, b.up * p.height}.Mul(back)))
			height = onWall.Sub(p.centre).Len()
		}
		distance -= relief(p.seed, onWall, height, size, p.roughness, level/(level+up))
	}
	if p.floor == 0 || under < -band-blend-hummocks.depth {
		return distance
	}
	onFloor := vec{at[0], at[1]}
	if p.round {
		onFloor = at.Add(p.up(*at).Mul(under))
	}
	under += p.roughness * floorRelief(p.seed, onFloor, b.radius)
	overlap := max(blend-math.Abs(distance-under), 0)
	return max(distance, under) + overlap*overlap/(4*blend)
}

// reaches reports whether a piece may affect a point within some voxels of a centre.
func (p *passage) reaches(c *piece, centre vec, voxels float64) bool {
	b := p.bearing(c, &centre)
	return (b.outside+b.radius-c.radius-max(c.growth, 0))*p.least <= c.reach+voxels
}

// open reports that all within some voxels of a centre is far out in the air.
func (p *passage) open(near []int, centre vec, voxels float64) bool {
	deepest, margin := 0.0, 0.0
	for _, i := range near {
		c := &p.pieces[i]
		b := p.bearing(c, &centre)
		narrowest, top := c.radius+min(c.growth, 0), c.from[2]+max(c.along[2], 0)*p.height
		height := centre[2]
		if p.round {
			height = c.from[2] + p.upright(c, &centre)[2]*p.height
		}
		if p.floor > 0 && height-voxels < top-p.floor*narrowest+2*band+hummocks.depth {
			return false
		}
		deepest, margin = min(deepest, (b.outside+b.radius-narrowest)*p.least), max(margin, c.reach)
	}
	return deepest+voxels+margin < 0
}

// bounds returns a box around the points that a piece affects.
func (p *passage) bounds(c *piece) (box world.Box) {
	girth := c.radius + max(c.growth, 0) + c.reach/p.least
	if p.round {
		end := c.from.Add(c.axes.Transpose().Mul3x1(vec{c.along[0] * p.width, c.along[1] * p.width, c.along[2] * p.height}))
		return world.Cube(world.PosAt(c.from), 1).Union(world.Cube(world.PosAt(end), 1)).Grow(int32(girth*max(p.width, p.height)) + 2)
	}
	for axis, scale := range [3]float64{p.width, p.width, p.height} {
		box.Min[axis] = int32(math.Floor(c.from[axis] + (min(c.along[axis], 0)-girth)*scale))
		box.Max[axis] = int32(math.Ceil(c.from[axis] + (max(c.along[axis], 0)+girth)*scale))
	}
	return box.Grow(1)
}
