package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// The great hall is composed for its opening view: dark dripstone close by, a lake, a centrepiece of crystals to one side,
// and another colour and the vault's portal to the other.

// ashore returns a place near one along the hall, and so many hundredths of the way from its middle to the wall on the
// vault's side. So what is put there suits a hall of any plan.
func (f *furnisher) ashore(along, percent int) fixed.Vec {
	h := f.hall
	middle, heading := h.at(along+f.Spread(4), 0, eyeLevel), h.heading(90)
	if percent < 0 {
		heading, percent = heading+180, -percent
	}
	width := h.radius * 11 / 10
	if wall, ok := f.meet(middle, fixed.Heading(heading, 0)); ok {
		width = min(width, fixed.Apart(middle, wall))
	}
	return middle.Towards(heading, width*(percent+f.Spread(4))/100)
}

func (f *furnisher) furnishGreatHall() {
	h := f.hall
	f.Rand = f.Seed.Fork(11).Rand() // its own stream, so that it does not change with the height of its floor
	f.lightGreatHall()
	for i, c := range [...]struct{ along, aside, radius int }{{-18, -62, 6}, {-42, 62, 5}, {78, -40, 4}, {-80, -60, 6}} {
		if at := f.ashore(c.along, c.aside); i*25 < f.DripstonePercent {
			f.column(at, min(c.radius+f.Range(0, 1), h.radius/14))
		}
	}
	for range f.dripCount(h.columns) {
		f.column(f.ashore(f.Range(-5, 95), f.Range(30, 85)*(2*f.Range(0, 1)-1)), f.Range(3, 5))
	}
	for _, g := range [...]struct{ along, aside, tallest int }{
		{-42, -44, 24}, {-44, 42, 20}, {104, -50, 40}, {122, 60, 30}, {20, -70, 26}, {-54, 70, 30}, {68, -66, 26}, {-86, -50, 24}, {-4, 44, 16},
	} {
		if f.DripstonePercent > 0 {
			f.grove(f.ashore(g.along, g.aside), f.dripCount(5), g.tallest+f.Spread(5))
		}
	}
	for i := range f.dripCount(34) {
		longest := f.Range(16, 30)
		if i%4 == 0 {
			longest = h.height * f.Range(26, 38) / 100
		}
		f.curtain(f.ashore(f.Range(-60, 90), f.Spread(85)), f.Range(5, 9), longest)
	}
	for range f.dripCount(7) {
		f.drapery(f.ashore(f.Range(-25, 75), f.Spread(75)), f.Range(26, 48), f.Range(16, 28))
	}
	for i := range f.dripCount(4) {
		f.cascade(h.at(20, 0, eyeLevel), fixed.Heading(h.heading([...]int{-32, -62, 84, -100}[i&3]+f.Spread(10)), 0), h.height*f.Range(38, 56)/100, f.Range(9, 13))
	}
	for _, g := range [...][2]int{{6, -62}, {-30, 56}, {52, -20}} {
		if f.DripstonePercent > 0 {
			f.gours(f.ashore(g[0], g[1]), fixed.Heading(h.heading(90*fixed.Clamp(g[1], -1, 1)), 0), f.Range(4, 6), f.Range(8, 11))
		}
	}
	for _, r := range [...]struct{ along, aside, size int }{{-44, -28, 8}, {-43, 30, 7}, {-18, 46, 9}, {-2, -44, 8}, {-42, -66, 11}, {34, 72, 9}} {
		f.rockfall(f.ashore(r.along, r.aside), r.size+f.Spread(1))
	}
	for _, along := range [...]int{-50, 0, 50} {
		f.litter(h.at(along, 0, eyeLevel), h.radius, 60)
	}
	for _, m := range [...][2]int{{-52, -50}, {-50, 52}, {-28, -76}, {-22, 78}, {22, -78}, {30, 74}, {-74, 50}} {
		f.mushrooms(f.ashore(m[0], m[1]), 7)
	}
}

// stand grows a cluster on the floor below p.
func (f *furnisher) stand(p fixed.Vec, ore Role, size int) {
	if floor, ok := f.meet(p, down); ok {
		f.cluster(floor, up, ore, size+f.Spread(size/12))
	}
}

// lightGreatHall places the ore. The brightest is out of the opening view, so that what is in it keeps its colour.
func (f *furnisher) lightGreatHall() {
	h := f.hall
	main, answer, high := h.ores[0], h.ores[1], h.ores[2]
	f.raiseCentrepiece(h.at(h.centrepiece[0]+f.Spread(3), h.centrepiece[1]+f.Spread(3), eyeLevel), main)
	f.stand(f.ashore(h.answer[0], h.answer[1]), answer, min(44, h.radius*11/20))
	f.stand(f.ashore(20, -66), main, 26)
	f.stand(f.ashore(-84, 60), jade, 30)
	f.stand(f.ashore(-78, -66), high, 22)
	f.stand(f.ashore(f.Range(10, 50), 56), answer, 16)
	for _, o := range [...]struct {
		along, around, rise int
		ore                 Role
		size                int
	}{{14, 30, 62, high, 36}, {-8, -80, 26, high, 20}, {30, 58, 40, answer, 18}, {50, -42, 44, main, 14}} {
		f.outcrop(h.at(o.along+f.Spread(8), 0, eyeLevel), fixed.Heading(h.heading(o.around+f.Spread(10)), o.rise+f.Spread(6)), o.ore, o.size)
	}
	for range 14 * f.OrePercent / 100 {
		drift := f.ashore(f.Range(-10, 90), f.Spread(70))
		for range 14 {
			if roof, ok := f.meet(f.scatter(drift, 0, 30), up); ok && f.shapeAt(f.along, roof).gain <= 0 {
				f.hang(roof, rod(roof.Raised(-f.Range(1, 2)), root+2, 0), [...]Role{jade + dim, azure + glowing}[f.Range(0, 1)])
			}
		}
	}
	f.lustre = 130
	// Each dome but those in view has a light at its far end.
	for _, l := range f.site.room.Lobes[2:len(h.domes)] {
		f.stand(l.To.Towards(h.heading(-90), max(l.Radius*2/5, 28)).Raised(eyeLevel), answer, min(l.Height/2, 54))
	}
	f.stand(f.ashore(h.eye[0]+18, 92), answer, 36)
	f.stand(f.ashore(h.eye[0]+22, -92), main, 26)
	f.stand(f.ashore(44, 80), answer, 24)
	f.stand(f.ashore(60, -74), main, 44)
	f.lustre = 0
}

// centrepieces is how many kinds there are.
const centrepieces = 5

// raiseCentrepiece grows the hall's great crystals about a place in its air.
func (f *furnisher) raiseCentrepiece(p fixed.Vec, ore Role) {
	h := f.hall
	size, bed := fixed.Clamp(h.height*f.Range(50, 56)/100, 54, 92), fixed.Vec{X: p.X, Y: p.Y, Z: dryHeight - 2}
	switch h.centrepieceKind {
	case 0: // a great cluster on terraces
		f.cluster(f.rimstone(bed, 52, 5), up, ore, size)
	case 1: // a chandelier over an island
		if roof, ok := f.meet(p, up); ok {
			f.cluster(roof, down, ore, min(size, (roof.Z-bed.Z)/2))
		}
		f.cluster(f.rimstone(bed, 36, 3), up, ore, size*11/20)
	case 2: // beams that cross the hall
		for i := range 6 * min(f.OrePercent, 1) {
			foot, ok := f.meet(f.scatter(p, 4, 26).Towards(h.heading(0), (i-2)*12), down)
			axis := fixed.Heading(h.heading(90+f.Spread(55)+i%3/2*150), f.Range(42, 72))
			if length := size * f.Range(110, 170) / 100 * f.OrePercent / 100; ok {
				f.add(newCrystal(foot, axis, length, f.Range(35, 55)*fixed.One/10, f.Range(0, 59), ore, f.Range(75, 110)), ore, body)
				f.cluster(foot, up, ore, f.Range(14, 22))
			}
		}
	case 3: // a geode, burst open in the wall
		for i := range 6 {
			f.outcrop(p, fixed.Heading(h.heading(-50+f.Spread(min(i, 1)*30)), 10+min(i, 1)*f.Range(-15, 40)), ore, size*[...]int{110, 70, 52}[min(i, 2)]/100)
		}
		f.cluster(f.rimstone(bed, 30, 2), up, ore, size*2/3)
	default: // a grove of them on stepping stones
		for i := range 5 {
			at := bed.Towards(h.heading(i*144-90), min(i, 1)*f.Range(26, 44))
			f.add(raster.NewSpire(at.Raised(-root), f.turn(root, 5, func(t int) int { return 15*voxel - t>>10 })), flowstone, body)
			f.cluster(at.Raised(4), up, ore, size*(95-12*i)/100)
		}
	}
}
