package cavern

import "karst/procgen/internal/fixed"

// The great hall is composed for its opening view, which looks along +X: dark
// dripstone close by, cool light from one side, and a warm crystal
// against the cool glow of a grotto. The seed
// mirrors that and moves each part.

// inHall returns a point given in hundredths of the hall's half length and half
// width, at a height in voxels.
func (g *Generator) inHall(along, aside, z int) fixed.Vec {
	return fixed.Vec{X: along * g.HallLength / 200, Y: g.hand * aside * g.hallRadius() / 100, Z: z}
}

func (g *Generator) hallRadius() int { return g.HallLength * 29 / 100 }

// hallLift shapes the hall's floor, from -One to One: a rise to stand on, a basin, and a rise beyond.
func (g *Generator) hallLift(x, y int) int {
	x, y = x-g.HallLength/40, y-g.hand*g.hallRadius()/6
	return 2*fixed.Ramp(fixed.Sqrt(x*x+2*y*y), 15, g.HallLength*2/5) - fixed.One
}

func (g *Generator) planHall(s *site, r *fixed.Rand) {
	radius, height := g.hallRadius(), g.HallHeight
	g.carve(s, g.inHall(-42, r.Spread(8), 0), g.inHall(-10, 0, 0), radius*9/10, height*4/5)
	g.carve(s, g.inHall(5, 0, 0), g.inHall(42, r.Spread(12), 0), radius, height)
	// A high arch leads on from the far end, to a grotto whose light is hidden from the hall.
	grotto := g.inHall(140, -22+r.Spread(8), 0)
	g.carve(s, g.inHall(70, -12, 0), grotto, radius/2, height*r.Range(72, 80)/100)
	g.carve(s, grotto, g.inHall(140, -70, 0), radius/2, height*3/4)
	// Bays with raised floors break the outline and give the walls galleries.
	for _, bay := range [...]struct{ along, aside, floor, size int }{
		{42, 88, 10, 50}, {52, -86, 18, 44}, {-28, -82, 7, 42}, {70, 62, 64, 38}, {18, -80, 62, 36},
	} {
		at := g.inHall(bay.along+r.Spread(7), bay.aside+r.Spread(7), bay.floor*height/145+r.Spread(3))
		size := radius * (bay.size + r.Spread(5)) / 100
		g.carve(s, at, at, size, min(size*r.Range(130, 170)/100, height-at.Z))
	}
}

// A View is a place to look from, in voxels.
type View struct {
	Name        string
	Eye, Target fixed.Vec
}

// Views returns places in the air of the great hall. The hall is composed for the first.
func (g *Generator) Views() []View {
	return []View{
		{"Great hall", g.inHall(-68, -6, 34), g.inHall(40, 0, 50)},
		{"Crystal", g.inHall(8, 12, 22), g.inHall(44, -26, 34)},
		{"Looking back", g.inHall(84, -14, 46), g.inHall(-40, 4, 40)},
	}
}

func (f *furnisher) furnishHall() {
	near := func(along, aside int) fixed.Vec { return f.inHall(along+f.Spread(6), aside+f.Spread(7), eyeLevel) }
	towards := func(along, aside, z int) (from, direction fixed.Vec) {
		from = f.inHall(along, 0, eyeLevel)
		return from, f.inHall(along+f.Spread(4), aside, z+f.Spread(5)).Sub(from).Unit()
	}
	standing := func(p fixed.Vec, ore Role, size int) {
		if floor, ok := f.meet(p, down); ok {
			f.cluster(floor, up, ore, size)
		}
	}
	if floor, ok := f.meet(near(42, -22), down); ok {
		f.cluster(f.rimstone(floor.Sub(fixed.Vec{Z: 5}), 60, 5), up, WarmOre, f.Range(38, 44))
	}
	standing(near(20, 56), CoolOre, f.Range(28, 34))
	standing(near(-2, 80), CoolOre, f.Range(18, 22))
	standing(near(142, -80), CoolOre, f.Range(40, 44))
	standing(near(-70, -58), WarmOre, f.Range(8, 10))
	from, direction := towards(-2, -100, 58)
	f.outcrop(from, direction, RareOre, f.Range(15, 18))
	f.outcrop(f.inHall(40, 30, 70), f.inHall(f.Range(0, 20), 50, 12).Unit(), CoolOre, f.Range(15, 19))

	for i, c := range [...]struct{ along, aside, radius int }{{-22, 60, 7}, {14, -66, 6}, {50, 34, 5}, {-74, 40, 6}} {
		if i*25 < f.DripstonePercent {
			f.column(near(c.along, c.aside), c.radius+f.Range(0, 1))
		}
	}
	for _, g := range [...]struct{ along, aside, tallest int }{
		{-26, -42, 34}, {-28, 16, 14}, {30, 24, 20}, {104, 4, 30}, {2, -58, 24}, {-48, 62, 30}, {68, -58, 26}, {-86, -20, 24},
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
	for _, r := range [...]struct{ along, aside, size int }{{-28, -14, 6}, {-8, 4, 4}, {-6, 42, 8}, {12, -34, 7}, {-42, -58, 11}, {34, 66, 10}} {
		f.rockfall(near(r.along, r.aside), r.size+f.Spread(1))
	}
}
