package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// An ornament is a solid drawn over the caves.
type ornament struct {
	box   fixed.Box
	solid raster.Solid
	role  Role
	use   use
}

// A use is where an ornament shows.
type use uint8

const (
	body use = iota // in the air
	vein            // in the skin of the rock
)

// root is how far ornaments reach into the rock, in voxels, so that no bump or ledge leaves them loose.
const root = maxRelief/voxel + 2

var (
	up   = fixed.Vec{Z: fixed.One}
	down = fixed.Vec{Z: -fixed.One}
)

// A furnisher places the ornaments of one site against the smooth shape of the caves.
type furnisher struct {
	*Generator
	*fixed.Rand
	site      *site
	keepClear []fixed.Box
	lustre    int       // hundredths of a tone, added to the crystals being placed
	near      []*hollow // all that may shape the site
	along     []*hollow // those of them that may shape the place being probed
}

// furnish returns a site's ornaments, placing them the first time.
func (g *Generator) furnish(s *site) []ornament {
	s.furnished.Do(func() {
		f := furnisher{Generator: g, Rand: g.siteSeed.At(s.index.X, s.index.Y, s.index.Z).Fork(2).Rand(), site: s}
		f.near = g.appendHollows(nil, s.box)
		for _, v := range g.Views() {
			f.keepClear = append(f.keepClear, fixed.Around(v.Eye, v.Eye).Grow(10))
		}
		if g.dug != nil {
			f.furnishDug()
			return
		}
		f.reserveWays()
		ore := azure
		if s.index == (fixed.Vec{}) {
			f.furnishHall()
		} else {
			f.furnishChamber()
			ore = f.anyOre()
		}
		if s.shaft {
			f.furnishShaft()
		}
		if s.portal != nil {
			s.vault = f.buildVault(*s.portal, ore)
		}
		for _, path := range s.tunnels {
			f.furnishTunnel(path)
		}
	})
	return s.ornaments
}

// reserveWays keeps ornaments out of the room that a person needs along each way, and out of the site's vault.
func (f *furnisher) reserveWays() {
	const half, height, stride = 7, 28, 8 // voxels; the height allows for a floor that rises towards a wall
	for _, h := range f.near {
		for i, n := 0, 1+fixed.Sqrt(h.run.Dot(h.run))/stride; i <= n && h.way; i++ {
			p := h.from.Add(h.run.Times(i << fixed.Shift / n))
			p.Z = max(p.Z, h.sill) + f.lift(p.X, p.Y)/voxel
			f.keepClear = append(f.keepClear, fixed.Box{Min: p.Add(fixed.Vec{X: -half, Y: -half, Z: 2}), Max: p.Add(fixed.Vec{X: half, Y: half, Z: height})})
		}
	}
	f.reserveVault()
}

func (f *furnisher) reserveVault() {
	if f.site.portal != nil {
		f.keepClear = append(f.keepClear, f.site.vaultBox())
	}
}

// enters reports whether a solid has a voxel in a box that its bounds overlap.
func enters(s raster.Solid, box fixed.Box) bool {
	box = box.Intersect(s.Bounds())
	for z := box.Min.Z; z <= box.Max.Z; z++ {
		for y := box.Min.Y; y <= box.Max.Y; y++ {
			if x0, x1 := s.Span(y, z); max(x0, box.Min.X) <= min(x1, box.Max.X) {
				return true
			}
		}
	}
	return false
}

func (f *furnisher) anyOre() Role { return ores[f.Range(0, 5)*2/3] }

// add keeps an ornament unless it leaves the site, where no chunk would look for it, or blocks a view or a way.
func (f *furnisher) add(solid raster.Solid, role Role, u use) {
	if f.fits(solid, u) {
		f.site.ornaments = append(f.site.ornaments, ornament{solid.Bounds(), solid, role, u})
	}
}

// bears reports whether the rock is thick behind a point that was just met, going up if rise is 1 and down if it is -1.
// Where the passages of a network overlap, they may leave a sheet so thin that scallops take it away.
func (f *furnisher) bears(p fixed.Vec, rise int) bool {
	return f.dug == nil || max(f.depth(p.Raised(rise*(root-3))), f.depth(p.Raised(rise*(root-1)))) >= 11*voxel/2
}

// hang adds an ornament under a point of the roof, if that bears it.
func (f *furnisher) hang(roof fixed.Vec, solid raster.Solid, role Role) {
	if f.bears(roof, 1) {
		f.add(solid, role, body)
	}
}

func (f *furnisher) fits(solid raster.Solid, u use) bool {
	box := solid.Bounds()
	if f.site.box.Union(box) != f.site.box {
		return false
	}
	for i := range f.keepClear {
		if u == body && box.Overlaps(&f.keepClear[i]) && enters(solid, f.keepClear[i]) {
			return false
		}
	}
	return true
}

// probe narrows the hollows that depth looks at to those of a box.
func (f *furnisher) probe(box fixed.Box) {
	f.along = f.along[:0]
	for _, h := range f.near {
		if h.box.Overlaps(&box) {
			f.along = append(f.along, h)
		}
	}
}

func (f *furnisher) depth(p fixed.Vec) int { return f.shapeAt(f.along, p).depth }

// meet returns where a line from a point in the air first meets rock.
func (f *furnisher) meet(from, direction fixed.Vec) (p fixed.Vec, ok bool) {
	const reach = 240
	f.probe(fixed.Around(from, from.Add(direction.Times(reach))))
	for t := 0; t < reach; {
		p = from.Add(direction.Times(t))
		depth := f.depth(p)
		if depth >= 0 {
			return p, t > 0 && f.underLand(p, direction)
		}
		t += max(-depth/voxel, 1)
	}
	return p, false
}

// outward returns the direction away from the rock at a point of its surface.
func (f *furnisher) outward(p fixed.Vec) fixed.Vec {
	f.probe(fixed.Around(p, p).Grow(5))
	slope := func(d fixed.Vec) int { return f.depth(p.Sub(d)) - f.depth(p.Add(d)) }
	return fixed.Vec{X: slope(fixed.Vec{X: 5}), Y: slope(fixed.Vec{Y: 5}), Z: slope(fixed.Vec{Z: 5})}.Unit()
}

// span returns the floor below a point in the air, and the height from it to the roof.
func (f *furnisher) span(p fixed.Vec) (floor fixed.Vec, height int, ok bool) {
	floor, grounded := f.meet(p, down)
	roof, covered := f.meet(p, up)
	return floor, roof.Z - floor.Z, grounded && covered
}

// scatter returns a point level with p and from lo to hi voxels away.
func (f *furnisher) scatter(p fixed.Vec, lo, hi int) fixed.Vec {
	return p.Add(fixed.Heading(f.Range(0, 359), 0).Times(f.Range(lo, hi)))
}

// dripCount scales a number of dripstones by the parameter, rounding by chance.
func (f *furnisher) dripCount(n int) int { return (n*f.DripstonePercent + f.Range(0, 99)) / 100 }

// eyeLevel is a height above a chamber's floor that is clear of its swell and fillet, in voxels.
const eyeLevel = 30

func (f *furnisher) furnishChamber() {
	c := f.site.chamber
	middle := c.centre.Add(fixed.Vec{Z: min(eyeLevel, c.height*2/3)})
	ore, around := f.Range(0, 3), f.Range(0, 359)
	f.outcrop(middle, fixed.Heading(around, -18), ores[ore], f.Range(30, 44))
	f.outcrop(middle, fixed.Heading(around+f.Range(130, 230), f.Range(-15, 40)), ores[(ore+1)%4], f.Range(18, 26))
	f.outcrop(middle, fixed.Heading(around+f.Range(70, 110), f.Range(-10, 60)), ores[ore], f.Range(14, 22))
	f.litter(middle, c.radius, c.radius/2)
	f.mushrooms(f.scatter(middle, c.radius/3, c.radius*3/4), 6)
	for range f.dripCount(c.radius / 16) {
		f.curtain(f.scatter(middle, 0, c.radius), f.Range(3, 7), c.height/3)
	}
	for range f.dripCount(3) {
		f.grove(f.scatter(middle, c.radius/2, c.radius), f.Range(2, 4), c.height/3)
	}
	for range f.dripCount(1) {
		f.column(f.scatter(middle, c.radius/2, c.radius*3/4), f.Range(4, 7))
	}
	for range 2 {
		f.rockfall(f.scatter(middle, c.radius*2/3, c.radius), f.Range(6, 10))
	}
}

// furnishTunnel lights a tunnel from its walls and leaves the way through it free.
func (f *furnisher) furnishTunnel(path []fixed.Vec) {
	for i := 2; i < len(path)-2; i++ {
		middle, run := path[i].Add(fixed.Vec{Z: 22}), path[i+1].Sub(path[i])
		if i%2 == 1 {
			side := 2*f.Range(0, 1) - 1
			aside := fixed.Vec{X: -run.Y * side, Y: run.X * side, Z: f.Range(0, 40)}.Unit()
			f.outcrop(middle, aside, f.anyOre(), f.Range(10, 15))
		}
		f.litter(middle, 26, 5)
		for range f.dripCount(1) {
			f.curtain(f.scatter(middle, 0, 14), 3, 14)
		}
	}
}
