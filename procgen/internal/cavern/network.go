package cavern

import (
	"sync"

	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// The grid of chambers, in voxels. Each site of it has one, and site 0,0,0 is the great hall.
const (
	siteWidth  = 512
	siteHeight = 256
)

// siteReach bounds a site's hollows and ornaments, about its point of the grid.
var siteReach = fixed.Box{Min: fixed.Vec{X: -416, Y: -416, Z: -192}, Max: fixed.Vec{X: 768, Y: 768, Z: 640}}

// A site is caves that are furnished together: a room or a stretch of passage. In version 1 it is one chamber,
// the tunnels that leave it towards +X and +Y, and what is in the square between those.
type site struct {
	index   fixed.Vec
	chamber chamber
	hollows []hollow
	box     fixed.Box // around the hollows and ornaments
	tunnels [][]fixed.Vec
	shaft   bool
	portal  *fixed.Vec // of its vault, if it has one
	inward  int        // the heading into that, in degrees
	table   int        // the lowest dry height

	room    *cavenet.Room
	passage cavenet.Passage

	furnished sync.Once
	ornaments []ornament
	vault     *csg.Drawing
}

// A chamber is a room's place and size, in voxels.
type chamber struct {
	centre         fixed.Vec // on the floor
	radius, height int
}

func (g *Generator) chamber(index fixed.Vec) chamber {
	if index == (fixed.Vec{}) {
		return chamber{radius: g.hallRadius(), height: g.HallHeight}
	}
	r := g.siteSeed.At(index.X, index.Y, index.Z).Rand()
	radius := r.Range(55, 100) * g.ChamberPercent / 100
	return chamber{
		fixed.Vec{X: index.X*siteWidth + r.Spread(50), Y: index.Y*siteWidth + r.Spread(50), Z: index.Z * siteHeight},
		radius, radius * r.Range(75, 115) / 100,
	}
}

// site returns a site from the cache, or plans it. Racing workers plan the same one.
func (g *Generator) site(index fixed.Vec) *site {
	place := index.X&15 | index.Y&15<<4 | index.Z&15<<8
	if s := sites.Find(g.owner, place, index); s != nil {
		return s
	}
	return sites.Keep(g.owner, place, index, g.plan(index))
}

func (g *Generator) plan(index fixed.Vec) *site {
	s := &site{index: index, chamber: g.chamber(index), hollows: make([]hollow, 0, 24), table: index.Z*siteHeight + g.waterTable()}
	r := g.siteSeed.At(index.X, index.Y, index.Z).Fork(1).Rand()
	if index == (fixed.Vec{}) {
		g.planHall(s, r)
	} else {
		g.planChamber(s, r)
	}
	for _, step := range [...]fixed.Vec{{X: 1}, {Y: 1}} {
		next := index.Add(step)
		if r.Chance(35) || g.homeward(index) == next || g.homeward(next) == index {
			g.planTunnel(s, next, r)
		}
	}
	switch {
	case g.hasShaft(index):
		g.planShaft(s, r)
	case besideHall(index) || g.hasShaft(index.Sub(fixed.Vec{Z: 1})):
	case r.Chance(g.VaultPercent):
		g.planVault(s, s.chamber.centre, squareOf(index).Sub(fixed.Vec{X: 10}), r)
	}
	s.enclose()
	return s
}

// enclose finds a site's box.
func (s *site) enclose() {
	s.box = s.hollows[0].box
	for i := range s.hollows {
		s.box = s.box.Union(s.hollows[i].box)
	}
	if s.portal != nil {
		s.box = s.box.Union(s.vaultBox())
	}
	s.box = s.box.Grow(2 * root)
}

// homeward returns a neighbour that is nearer to the middle of a site's storey,
// or the middle itself. There is always a tunnel to it, and shafts join the storeys, so all chambers connect.
func (g *Generator) homeward(index fixed.Vec) fixed.Vec {
	if index.X != 0 && (index.Y == 0 || g.siteSeed.At(index.X, index.Y, index.Z).Fork(4)&1 == 0) {
		index.X -= fixed.Clamp(index.X, -1, 1)
	} else {
		index.Y -= fixed.Clamp(index.Y, -1, 1)
	}
	return index
}

// passage carves a way that leaves room for a person however its walls bulge and its floor swells.
func (g *Generator) passage(s *site, from, to fixed.Vec, r *fixed.Rand) {
	const core = 15 // voxels of the radius that bulges leave, of which ledges, bumps and the lattice may take eleven
	radius := max(g.TunnelWidth*r.Range(42, 60)/100, 18)
	h := newHollow(from, to, radius, max(radius*r.Range(150, 190)/100, 38)+swell, min(radius*2/5*g.RoughPercent/100, radius-core))
	h.way = true
	s.hollows = append(s.hollows, h)
}

// carve adds a hollow whose walls are as rough as its size allows.
func (g *Generator) carve(s *site, from, to fixed.Vec, radius, height int) {
	rough := min(min(radius, height)*2/5, 24) * g.RoughPercent / 100
	s.hollows = append(s.hollows, newHollow(from, to, radius, height, rough))
}

func (g *Generator) planChamber(s *site, r *fixed.Rand) {
	c := s.chamber
	around := r.Range(0, 359)
	half := fixed.Heading(around, 0).Times(c.radius * r.Range(10, 35) / 100)
	g.carve(s, c.centre.Sub(half), c.centre.Add(half), c.radius, c.height)
	for range 2 {
		around += r.Range(80, 160)
		apse := c.centre.Add(fixed.Heading(around, 0).Times(c.radius * 3 / 4))
		g.carve(s, apse, apse, c.radius*r.Range(45, 65)/100, c.height*r.Range(55, 80)/100)
	}
}

// planTunnel winds from a site's chamber to that of the next.
func (g *Generator) planTunnel(s *site, next fixed.Vec, r *fixed.Rand) {
	const stretches = 8
	from, to := s.chamber, g.chamber(next)
	run := to.centre.Sub(from.centre)
	aside := fixed.Vec{X: -run.Y, Y: run.X}.Unit()
	phase, bend := r.Range(0, 359), r.Range(60, 95)
	path := make([]fixed.Vec, 0, stretches+1)
	for i := range stretches + 1 {
		p := from.centre.Add(run.Times(i * fixed.One / stretches))
		sway := fixed.Sin(phase+i*bend) * fixed.Sin(i*180/stretches) >> fixed.Shift
		p = p.Add(aside.Times(sway * 48 >> fixed.Shift))
		if s.index == (fixed.Vec{}) && i <= 4 || next == (fixed.Vec{}) && i >= stretches-4 {
			p = g.hallWay(s.index.Add(next), min(i, stretches-i))
		}
		if path = append(path, p); i > 0 {
			g.passage(s, path[i-1], p, r)
		}
	}
	s.tunnels = append(s.tunnels, path)
}

// eachSite visits the sites whose hollows or ornaments may lie in a box, always in the same order.
func (g *Generator) eachSite(box *fixed.Box, visit func(*site)) {
	if g.dug != nil {
		g.eachDugSite(box, visit)
		return
	}
	lo, hi := box.Min.Sub(siteReach.Max), box.Max.Sub(siteReach.Min)
	for z := -fixed.FloorDiv(-lo.Z, siteHeight); z*siteHeight <= hi.Z; z++ {
		for y := -fixed.FloorDiv(-lo.Y, siteWidth); y*siteWidth <= hi.Y; y++ {
			for x := -fixed.FloorDiv(-lo.X, siteWidth); x*siteWidth <= hi.X; x++ {
				if s := g.site(fixed.Vec{X: x, Y: y, Z: z}); s.box.Overlaps(box) {
					visit(s)
				}
			}
		}
	}
}

// appendHollows appends the hollows that may shape a box.
func (g *Generator) appendHollows(list []*hollow, box fixed.Box) []*hollow {
	g.eachSite(&box, func(s *site) { list = s.appendHollows(list, &box) })
	return list
}

func (s *site) appendHollows(list []*hollow, box *fixed.Box) []*hollow {
	for i := range s.hollows {
		if s.hollows[i].box.Overlaps(box) {
			list = append(list, &s.hollows[i])
		}
	}
	return list
}
