package terrain

import (
	"math/bits"
	"sync"

	"karst/procgen/internal/fixed"
)

// The room that a model has, in voxels.
const (
	tallestProp = 128
	widestProp  = 32 // from its origin
	sunken      = 4  // of its height, under the ground
)

// The tones of a model. Each prop gives them roles.
const (
	core = iota // wood, or the underside of a boulder
	shade
	light
	tones
)

// A pile is a bit for each height of a model.
type pile [2]uint64

// raised returns the lowest 64 bits of the pile once it is moved up, by -127 to 63.
func (p pile) raised(by int) uint64 {
	switch {
	case by >= 0:
		return p[0] << uint(by)
	case by > -64:
		return p[0]>>uint(-by) | p[1]<<uint(64+by)
	}
	return p[1] >> uint(-by-64)
}

type modelColumn struct {
	x, y  int8
	cells [tones]pile
}

// A model is a tree or a stone, as the columns of each level.
type model struct {
	levels [maxPropLevel + 1]struct {
		columns       []modelColumn
		reach, height int
	}
}

// A clay is a model in the making. A voxel keeps the lowest tone that it is given.
type clay [2 * widestProp][2 * widestProp][tones]pile

func (c *clay) set(x, y, z, tone int) {
	if x, y = x+widestProp, y+widestProp; uint(x|y) < 2*widestProp && uint(z) < tallestProp {
		c[y][x][tone][z>>6] |= 1 << (z & 63)
	}
}

// blob adds a ball squashed to a height, whose upper part has the second tone. Lengths are in sixteenths of a voxel.
func (c *clay) blob(at fixed.Vec, radius, height, lower, upper int) {
	for y := (at.Y - radius) >> 4; y <= (at.Y+radius)>>4; y++ {
		for x := (at.X - radius) >> 4; x <= (at.X+radius)>>4; x++ {
			dx, dy := x<<4+8-at.X, y<<4+8-at.Y
			if left := radius*radius - dx*dx - dy*dy; left >= 0 {
				half := fixed.Sqrt(left) * height / radius
				for z := (at.Z - half) >> 4; z <= (at.Z+half)>>4; z++ {
					if z<<4 > at.Z-height/4 {
						c.set(x, y, z, upper)
					} else {
						c.set(x, y, z, lower)
					}
				}
			}
		}
	}
}

// limb adds a tapering line of blobs.
func (c *clay) limb(from, to fixed.Vec, thick, thin, tone int) {
	d := to.Sub(from)
	steps := fixed.Sqrt(d.Dot(d))/12 + 1
	for i := range steps + 1 {
		radius := thick + (thin-thick)*i/steps
		c.blob(from.Add(d.Times(i*fixed.One/steps)), radius, radius, tone, tone)
	}
}

// fired returns the model. Coarse cells hide its core, and take turns to favour the other two tones.
func (c *clay) fired() (m model) {
	for level := range m.levels {
		var coarse clay
		for y := range c {
			for x := range c[y] {
				for tone, p := range c[y][x] {
					for half, word := range p {
						for ; word != 0; word &= word - 1 {
							coarse.set((x-widestProp)>>level, (y-widestProp)>>level, (half<<6+bits.TrailingZeros64(word))>>level, tone)
						}
					}
				}
			}
		}
		l := &m.levels[level]
		for y := range coarse {
			for x, cells := range coarse[y] {
				var all pile
				for _, tone := range [...][tones]int{{core, shade, light}, {light, shade, core}, {shade, light, core}}[min(level, 1)<<((x+y)&1)] {
					cells[tone] = pile{cells[tone][0] &^ all[0], cells[tone][1] &^ all[1]}
					all = pile{all[0] | cells[tone][0], all[1] | cells[tone][1]}
				}
				if all != (pile{}) {
					l.columns = append(l.columns, modelColumn{int8(x - widestProp), int8(y - widestProp), cells})
					l.reach = max(l.reach, 1+fixed.Abs(x-widestProp), 1+fixed.Abs(y-widestProp))
					l.height = max(l.height, bits.Len64(all[0]), min(bits.Len64(all[1]), 1)*64+bits.Len64(all[1]))
				}
			}
		}
	}
	return m
}

// conifer has whorls of drooping boughs, which are lighter at their tips.
func conifer(c *clay, r *fixed.Rand, height int) {
	c.limb(fixed.Vec{}, fixed.Vec{Z: height * 11}, 16+height/6, 12, core)
	c.limb(fixed.Vec{Z: height * 11}, fixed.Vec{Z: height * 16}, 34, 12, shade)
	widest := height * r.Range(30, 38) / 10
	for z, first := (height-5)*16, (sunken+height/6)*16; z > first; z -= r.Range(70, 95) + (height*16-z)/24 {
		reach := 24 + widest*(height*16-z)/(height*16-first)
		for angle := r.Range(0, 60); angle < 360; angle += r.Range(34, 56) {
			from := fixed.Vec{Z: z}
			tip := from.Add(fixed.Heading(angle, -r.Range(18, 32)).Times(reach * r.Range(75, 108) / 100))
			mid := from.Add(tip.Sub(from).Times(fixed.One * 3 / 5))
			c.limb(from, mid, 24+reach/12, 20+reach/12, shade)
			c.limb(mid, tip, 20+reach/12, 14, light)
		}
	}
}

// tuft is a mass of leaves with smaller ones on it.
func tuft(c *clay, r *fixed.Rand, at fixed.Vec, radius int) {
	c.blob(at, radius, radius*2/3, shade, light)
	for range 12 {
		out := fixed.Heading(r.Range(0, 359), r.Range(-25, 70)).Times(radius * 9 / 10)
		out.Z = out.Z * 2 / 3
		c.blob(at.Add(out), radius*r.Range(25, 45)/100+8, radius/4+6, shade, light)
	}
}

func broadleaf(c *clay, r *fixed.Rand, height int) {
	fork := fixed.Vec{X: r.Spread(36), Y: r.Spread(36), Z: height * 6}
	c.limb(fixed.Vec{}, fork, 22+height/4, 18+height/8, core)
	const boughs = 11
	for i := range boughs {
		// Boughs wind up the crown by the golden angle.
		out := fixed.Heading(i*137+r.Spread(20), 8+i*80/boughs).Times(height * r.Range(36, 46) / 10)
		out.Z *= 2
		c.limb(fork, fork.Add(out), 14+height/10, 12, core)
		tuft(c, r, fork.Add(out), height*r.Range(16, 22)/10)
	}
}

func bush(c *clay, r *fixed.Rand, height int) {
	for range 3 {
		tuft(c, r, fixed.Vec{X: r.Spread(height * 6), Y: r.Spread(height * 6), Z: sunken*16 + height*3}, height*r.Range(6, 9))
	}
}

// boulder is a ball cut by planes.
func boulder(c *clay, r *fixed.Rand, radius int) {
	var faces [14]struct {
		normal fixed.Vec
		reach  int
	}
	for i := range faces {
		faces[i].normal, faces[i].reach = fixed.Heading(i*137+r.Spread(25), 80-i*8), radius*fixed.One*r.Range(55, 90)/100
	}
	within := func(v fixed.Vec) bool {
		for _, f := range faces {
			if f.normal.Dot(fixed.Vec{X: v.X * 3 / 4, Y: v.Y, Z: v.Z - sunken - radius/4}) > f.reach {
				return false
			}
		}
		return true
	}
	for z := range sunken + 2*radius {
		for y := -2 * radius; y < 2*radius; y++ {
			for x := -2 * radius; x < 2*radius; x++ {
				if within(fixed.Vec{X: x, Y: y, Z: z}) {
					c.set(x, y, z, fixed.Clamp((z-sunken+x/4)*3/(radius+2), core, light))
				}
			}
		}
	}
}

// crystals is a cluster of spikes on a stone.
func crystals(c *clay, r *fixed.Rand, height int) {
	foot := fixed.Vec{Z: sunken * 16}
	c.blob(foot, height*5+16, 36, core, core)
	for i := range 6 {
		c.limb(foot, foot.Add(fixed.Heading(i*137, 88-i*r.Range(7, 11)).Times(height*(16-2*i))), 12+height*3/2, 12, light)
	}
}

func stalagmite(c *clay, r *fixed.Rand, height int) {
	c.limb(fixed.Vec{}, fixed.Vec{X: r.Spread(16), Y: r.Spread(16), Z: height * 16}, 30+height*2, 12, light)
}

type modelSet struct{ conifers, broadleaves, bushes, boulders, crystals, stalagmites []model }

// models are the same for every seed, and made when first needed.
var models = sync.OnceValue(func() *modelSet {
	r := fixed.Seed(1).Rand()
	series := func(shape func(*clay, *fixed.Rand, int), sizes ...int) (made []model) {
		for _, size := range sizes {
			c := new(clay)
			shape(c, r, size)
			made = append(made, c.fired())
		}
		return made
	}
	return &modelSet{
		series(conifer, 38, 50, 60, 68, 76, 84, 94, 108), series(broadleaf, 36, 44, 50, 56, 62, 68), series(bush, 6, 8, 10, 13),
		series(boulder, 3, 4, 4, 5, 6, 8, 11), series(crystals, 6, 9, 14, 26), series(stalagmite, 12, 18, 26, 36),
	}
})
