package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// The great hall is composed for its opening view, which looks along +X over a
// lake: dark dripstone close by, a warm crystal on terraces against the cool glow
// of a grotto, and a vault's portal to one side. The seed mirrors that and moves each part.

// inHall returns a point given in hundredths of the hall's half length and half
// width, at a height in voxels.
func (g *Generator) inHall(along, aside, z int) fixed.Vec {
	return fixed.Vec{X: along * g.HallLength / 200, Y: g.hand * aside * g.hallRadius() / 100, Z: z}
}

func (g *Generator) hallRadius() int { return g.HallLength * 29 / 100 }

// hallPortal is where the hall's own vault stands.
func (g *Generator) hallPortal() fixed.Vec {
	return fixed.Vec{X: g.HallLength * 34 / 100, Y: g.hand * max(g.hallRadius(), 104)}
}

// hallLift shapes the hall's floor from noise: the lake's basin, its shores, and level ground before the vault.
func (g *Generator) hallLift(x, y, noise int) int {
	portal := g.hallPortal()
	level := fixed.Ramp(max(fixed.Abs(x-portal.X-10), fixed.Abs(y-portal.Y)), 44, 80)
	x, y = (x+g.HallLength/50)*1000/g.HallLength, y*400/g.hallRadius()
	basin := fixed.Lerp(-fixed.One, fixed.One/4, fixed.Ramp(fixed.Sqrt(x*x+y*y), 170, 350))
	return (basin + noise/3) * level >> fixed.Shift
}

// hallWay returns a point of the way from the hall's middle to a neighbour. The ways pass between what stands in the hall.
func (g *Generator) hallWay(towards fixed.Vec, point int) fixed.Vec {
	p := fixed.Vec{X: towards.X * point * siteWidth / 8, Y: towards.Y * point * siteWidth / 8}
	if towards.X > 0 {
		p.Y = g.hand * [...]int{0, 30, 26, 0, -10}[point]
	} else if towards.Y != 0 {
		p.X = min(point, 1) * 16
	}
	return p
}

func (g *Generator) planHall(s *site, r *fixed.Rand) {
	radius, height := g.hallRadius(), g.HallHeight
	g.carve(s, g.inHall(-42, r.Spread(8), 0), g.inHall(-10, 0, 0), radius*9/10, height*4/5)
	g.carve(s, g.inHall(5, 0, 0), g.inHall(42, r.Spread(12), 0), radius, height)
	// A high arch leads on from the far end, to a grotto whose light is hidden from the hall.
	grotto := g.inHall(140, 2+r.Spread(6), 0)
	g.carve(s, g.inHall(70, 4, 0), grotto, radius/2, height*r.Range(72, 80)/100)
	g.carve(s, grotto, g.inHall(140, -60, 0), radius/2, height*3/4)
	// Bays with raised floors break the outline and give the walls galleries.
	for _, bay := range [...]struct{ along, aside, floor, size int }{
		{52, -86, 18, 44}, {-28, -82, 7, 42}, {30, 72, 70, 38}, {18, -80, 62, 36},
	} {
		at := g.inHall(bay.along+r.Spread(7), bay.aside+r.Spread(7), bay.floor*height/145+r.Spread(3))
		size := radius * (bay.size + r.Spread(5)) / 100
		g.carve(s, at, at, size, min(size*r.Range(130, 170)/100, height-at.Z))
	}
	if g.VaultPercent > 0 {
		g.planVault(s, g.hallWay(fixed.Vec{X: 1}, 1), g.hallPortal(), r)
	}
}

// A View is a place to look from, in voxels.
type View struct {
	Name        string
	Eye, Target fixed.Vec
}

// Views returns places in the air. The hall is composed for the first.
func (g *Generator) Views() []View {
	if g.dug != nil {
		return g.views()
	}
	portal, well := g.hallPortal(), squareOf(fixed.Vec{X: -1, Y: -1})
	views := []View{
		{"Great hall", g.inHall(-68, 0, 16), g.inHall(40, 2, 38)},
		{"Crystal", g.inHall(-16, 4, 8), g.inHall(38, -40, 36)},
		{"Looking back", g.inHall(34, 20, 14), g.inHall(-40, 4, 34)},
		{"Shaft", well.Add(fixed.Vec{X: 22, Y: 24, Z: 216}), well.Add(fixed.Vec{X: -14, Y: -16, Z: 60})},
	}
	if g.VaultPercent > 0 {
		views = append(views, View{"Vault", portal.Add(fixed.Vec{X: -76, Y: -g.hand * 14, Z: 19}), portal.Add(fixed.Vec{Z: 35})})
	}
	return views
}

func (f *furnisher) inHallNear(along, aside int) fixed.Vec {
	return f.inHall(along+f.Spread(3), aside+f.Spread(4), eyeLevel)
}

func (f *furnisher) furnishHall() {
	f.lightHall()
	near := f.inHallNear
	for i, c := range [...]struct{ along, aside, radius int }{{-22, -62, 6}, {-38, 62, 6}, {74, 22, 4}, {-80, -44, 6}} {
		if i*25 < f.DripstonePercent {
			f.column(near(c.along, c.aside), c.radius+f.Range(0, 1))
		}
	}
	for _, g := range [...]struct{ along, aside, tallest int }{
		{-42, -36, 24}, {-44, 34, 20}, {104, -14, 40}, {122, 16, 30}, {20, -62, 26}, {-54, 62, 30}, {68, -58, 26}, {-86, -24, 24}, {-4, 34, 16},
	} {
		if f.DripstonePercent > 0 {
			f.grove(near(g.along, g.aside), f.dripCount(5), g.tallest+f.Spread(4))
		}
	}
	for i := range f.dripCount(30) {
		longest := f.Range(16, 30)
		if i%4 == 0 {
			longest = f.HallHeight * f.Range(26, 38) / 100
		}
		f.curtain(f.inHall(f.Range(-60, 85), f.Spread(80), eyeLevel), f.Range(5, 9), longest)
	}
	for _, r := range [...]struct{ along, aside, size int }{{-44, -22, 9}, {-43, 22, 8}, {-18, 40, 10}, {-2, -40, 9}, {-42, -58, 11}, {34, 66, 9}} {
		f.rockfall(near(r.along, r.aside), r.size+f.Spread(1))
	}
	for _, along := range [...]int{-50, 0, 50} {
		f.litter(f.inHall(along, 0, eyeLevel), f.hallRadius(), 60)
	}
	for _, m := range [...][2]int{{-50, -24}, {-48, 26}, {-28, -62}, {-22, 66}, {22, -68}, {30, 62}, {-74, 30}} {
		f.mushrooms(near(m[0], m[1]), 7)
	}
}

// lightHall places the ore. The brightest is out of the opening view, so that what is in it keeps its colour.
func (f *furnisher) lightHall() {
	standing := func(along, aside int, ore Role, size int) {
		if floor, ok := f.meet(f.inHallNear(along, aside), down); ok {
			f.cluster(floor, up, ore, size+f.Spread(size/12))
		}
	}
	mound := f.inHallNear(38, -40)
	mound.Z = -6
	f.cluster(f.rimstone(mound, 52, 5), up, amber, f.HallHeight*f.Range(50, 54)/100)
	standing(-8, 70, azure, 42)
	standing(20, -58, amber, 26)
	standing(-84, 40, jade, 30)
	standing(-78, -52, amethyst, 22)
	standing(24, 46, azure, 16)
	for _, o := range [...]struct {
		along, around, rise int
		ore                 Role
		size                int
	}{{14, 30, 62, amethyst, 36}, {-8, -80, 26, amethyst, 20}, {30, 58, 40, azure, 18}, {50, -42, 44, amber, 14}} {
		f.outcrop(f.inHall(o.along, 0, eyeLevel), fixed.Heading(f.hand*o.around+f.Spread(4), o.rise+f.Spread(3)), o.ore, o.size)
	}
	f.glowWorms()
	f.lustre = 130
	standing(140, -64, azure, 62)
	standing(134, 42, azure, 26)
	standing(-28, 92, azure, 36)
	standing(-10, -90, amber, 28)
	standing(44, 70, azure, 24)
	standing(58, -62, amber, 44)
	f.lustre = 0
}

// glowWorms hangs specks of light under the roof, in drifts.
func (f *furnisher) glowWorms() {
	for range 14 * f.OrePercent / 100 {
		drift := f.inHall(f.Range(-10, 90), f.Spread(70), 2*eyeLevel)
		for range 14 {
			if roof, ok := f.meet(f.scatter(drift, 0, 30), up); ok && f.shapeAt(f.along, roof).gain <= 0 {
				f.add(raster.NewSpire(roof.Sub(fixed.Vec{Z: f.Range(1, 2)}), make([]raster.Disc, root+2)), [...]Role{jade + dim, azure + glowing}[f.Range(0, 1)], body)
			}
		}
	}
}
