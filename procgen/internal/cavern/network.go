package cavern

import (
	"sync"

	"karst/procgen/internal/fixed"
)

// The grid of chambers, in voxels. Each site of it has one, and site 0,0,0 is the great hall.
const (
	siteWidth  = 512
	siteHeight = 256
)

// siteReach bounds a site's hollows and ornaments, about its point of the grid.
var siteReach = fixed.Box{Min: fixed.Vec{X: -416, Y: -416, Z: -192}, Max: fixed.Vec{X: 768, Y: 768, Z: 576}}

// A site is one chamber and the tunnels that leave it towards +X, +Y and upwards.
type site struct {
	index   fixed.Vec
	chamber chamber
	hollows []hollow
	box     fixed.Box // around the hollows and ornaments
	tunnels [][]fixed.Vec

	furnished sync.Once
	ornaments []ornament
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
		fixed.Vec{X: index.X*siteWidth + r.Spread(70), Y: index.Y*siteWidth + r.Spread(70), Z: index.Z*siteHeight + r.Spread(24)},
		radius, radius * r.Range(75, 115) / 100,
	}
}

// site returns a site from the cache, or plans it. Racing workers plan the same one.
func (g *Generator) site(index fixed.Vec) *site {
	slot := &g.sites[index.X&15|index.Y&15<<4|index.Z&15<<8]
	s := slot.Load()
	if s == nil || s.index != index {
		s = g.plan(index)
		slot.Store(s)
	}
	return s
}

func (g *Generator) plan(index fixed.Vec) *site {
	s := &site{index: index, chamber: g.chamber(index), hollows: make([]hollow, 0, 24)}
	r := g.siteSeed.At(index.X, index.Y, index.Z).Fork(1).Rand()
	if index == (fixed.Vec{}) {
		g.planHall(s, r)
	} else {
		g.planChamber(s, r)
	}
	// Every site leads on along X or Y, so no chamber is shut in. All four ways lead from the hall.
	alongX := r.Chance(50)
	for _, way := range [...]struct {
		step fixed.Vec
		open bool
	}{
		{fixed.Vec{X: 1}, r.Chance(45) || alongX},
		{fixed.Vec{Y: 1}, r.Chance(45) || !alongX},
		{fixed.Vec{X: 1, Y: 1, Z: 1}, r.Chance(25)},
	} {
		next := index.Add(way.step)
		if index == (fixed.Vec{}) || next == (fixed.Vec{}) {
			way.open = way.step.Z == 0
		}
		if way.open {
			g.planTunnel(s, g.chamber(next), r)
		}
	}
	s.box = s.hollows[0].box
	for i := range s.hollows {
		s.box = s.box.Union(s.hollows[i].box)
	}
	s.box = s.box.Grow(2 * root)
	return s
}

// carve adds a hollow whose walls are as rough as its size allows.
func (g *Generator) carve(s *site, from, to fixed.Vec, radius, height int) {
	rough := min(min(radius, height)*2/5, 24) * g.RoughPercent / 100
	s.hollows = append(s.hollows, newHollow(from, to, radius, height, rough))
}

func (g *Generator) planChamber(s *site, r *fixed.Rand) {
	c := s.chamber
	around := r.Range(0, 359)
	half := fixed.Heading(around, 0).Times(c.radius * r.Range(10, 45) / 100)
	g.carve(s, c.centre.Sub(half), c.centre.Add(half), c.radius, c.height)
	for range 2 {
		around += r.Range(80, 160)
		apse := c.centre.Add(fixed.Heading(around, 0).Times(c.radius * 3 / 4))
		g.carve(s, apse, apse, c.radius*r.Range(45, 65)/100, c.height*r.Range(55, 80)/100)
	}
}

// planTunnel winds from a site's chamber to another. It is level where it meets either.
func (g *Generator) planTunnel(s *site, to chamber, r *fixed.Rand) {
	const stretches = 8
	from := s.chamber
	run := to.centre.Sub(from.centre)
	aside := fixed.Vec{X: -run.Y, Y: run.X}.Unit()
	phase, bend := r.Range(0, 359), r.Range(60, 95)
	path := make([]fixed.Vec, 0, stretches+1)
	for i := range stretches + 1 {
		p := from.centre.Add(run.Times(i * fixed.One / stretches))
		p.Z = from.centre.Z + run.Z*fixed.Clamp(i-2, 0, stretches-4)/(stretches-4)
		if run.Z > siteHeight/2 {
			p.Z = from.centre.Z + run.Z*fixed.Clamp(i-1, 0, stretches-2)/(stretches-2)
		}
		sway := fixed.Sin(phase+i*bend) * fixed.Sin(i*180/stretches) >> fixed.Shift
		path = append(path, p.Add(aside.Times(sway*48>>fixed.Shift)))
		if i > 0 {
			radius := g.TunnelWidth * r.Range(42, 60) / 100
			g.carve(s, path[i-1], path[i], radius, radius*r.Range(150, 190)/100+swell)
		}
	}
	s.tunnels = append(s.tunnels, path)
}

// eachSite visits the sites whose hollows or ornaments may lie in a box, always in the same order.
func (g *Generator) eachSite(box *fixed.Box, visit func(*site)) {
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
	g.eachSite(&box, func(s *site) {
		for i := range s.hollows {
			if s.hollows[i].box.Overlaps(&box) {
				list = append(list, &s.hollows[i])
			}
		}
	})
	return list
}
