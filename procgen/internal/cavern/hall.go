package cavern

import "karst/procgen/internal/fixed"

// The great hall is composed for its opening view, which looks along +X: dark
// dripstone close by, cool light from one side, and warm light beyond. The seed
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
	// Bays with raised floors break the outline and give the walls galleries.
	for _, bay := range [...]struct{ along, aside, floor, size int }{
		{42, 88, 10, 50}, {62, -78, 18, 46}, {-28, -82, 7, 42}, {84, 40, 58, 40}, {18, -80, 62, 36},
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
		{"Great hall", g.inHall(-62, -6, 36), g.inHall(40, 0, 46)},
		{"Crystal", g.inHall(8, 12, 22), g.inHall(44, -26, 34)},
		{"Looking back", g.inHall(70, 12, 48), g.inHall(-40, -8, 34)},
	}
}

func (f *furnisher) furnishHall() {
	near := func(along, aside int) fixed.Vec { return f.inHall(along+f.Spread(4), aside+f.Spread(5), eyeLevel) }
	towards := func(along, aside, z int) (from, direction fixed.Vec) {
		from = f.inHall(along, 0, eyeLevel)
		return from, f.inHall(along+f.Spread(4), aside, z+f.Spread(5)).Sub(from).Unit()
	}
	standing := func(p fixed.Vec, ore Role, size int) {
		if floor, ok := f.meet(p, down); ok {
			f.cluster(floor, up, ore, size)
		}
	}
	if floor, ok := f.meet(near(44, -26), down); ok {
		f.cluster(f.rimstone(floor, 48, 4), up, WarmOre, f.Range(38, 44))
	}
	standing(near(4, 66), CoolOre, f.Range(26, 32))
	standing(near(46, 92), CoolOre, f.Range(20, 24))
	standing(near(-66, -52), WarmOre, f.Range(12, 15))
	from, direction := towards(-14, -100, 62)
	f.outcrop(from, direction, RareOre, f.Range(17, 21))
	f.outcrop(f.inHall(60, 20, 80), f.inHall(40, 34, -10).Unit(), CoolOre, f.Range(14, 18))

	for i, c := range [...]struct{ along, aside, radius int }{{-16, 46, 8}, {20, -62, 6}, {56, 44, 5}, {-74, 40, 6}} {
		if i*25 < f.DripstonePercent {
			f.column(near(c.along, c.aside), c.radius+f.Range(0, 1))
		}
	}
	for _, g := range [...]struct{ along, aside, tallest int }{
		{-26, -42, 34}, {-36, 22, 15}, {22, 36, 26}, {72, -20, 40}, {2, -58, 24}, {-48, 62, 30}, {68, -58, 26}, {-86, -20, 24},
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
	for _, r := range [...]struct{ along, aside, size int }{{-28, -14, 6}, {-6, 42, 8}, {12, -34, 7}, {-42, -58, 11}, {34, 66, 10}} {
		f.rockfall(near(r.along, r.aside), r.size+f.Spread(1))
	}
}
