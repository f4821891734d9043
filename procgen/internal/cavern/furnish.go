package cavern

import (
	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
)

// furnishDug places the ornaments of a room or a stretch of passage in a network.
func (f *furnisher) furnishDug() {
	f.reserveLanes()
	s := f.site
	switch {
	case s.room == nil && s.passage.Form == cavenet.Shaft:
		f.furnishPitch()
	case s.room == nil:
		f.furnishPassage()
	case s.room.Kind == cavenet.GreatHall:
		f.furnishGreatHall()
	case s.room.Kind == cavenet.Well:
		f.furnishWell()
	case s.room.Kind != cavenet.Chamber:
		f.furnishDaylit()
	case f.outdoors():
		f.furnishBreakdown()
	default:
		f.furnishChamber()
		f.decorate(s.chamber.centre.Raised(min(eyeLevel, s.chamber.height/2)), s.chamber.radius, 2)
	}
	if s.portal != nil {
		ore := f.anyOre()
		if s.room.Kind == cavenet.GreatHall {
			ore = f.hall.ores[1]
		}
		s.vault = f.buildVault(*s.portal, ore)
	}
}

// reserveLanes keeps ornaments out of the room that a person needs along each passage, down to the bed of any pool, and off the axes of shafts.
func (f *furnisher) reserveLanes() {
	const half, under, height, stride = 7, 14, 27, 8 // voxels
	lane := func(p fixed.Vec, height int) {
		box := fixed.Box{Min: p.Sub(fixed.Vec{X: half, Y: half, Z: under}), Max: p.Add(fixed.Vec{X: half, Y: half, Z: height})}
		if box.Overlaps(&f.site.box) {
			f.keepClear = append(f.keepClear, box)
		}
	}
	for _, h := range f.near {
		if h.shaft > 0 {
			lane(h.from, h.shaft+height)
		}
		for i, n := 0, 1+fixed.Sqrt(h.run.Dot(h.run))/stride; i <= n && h.way; i++ {
			lane(h.from.Add(h.run.Times(i<<fixed.Shift/n)), height)
		}
	}
	f.reserveVault()
}

// dripping returns how much dripstone a place has, in hundredths of the usual. It grows in patches, under cracks that leak.
func (f *furnisher) dripping(p fixed.Vec) int {
	return 20 + fixed.Ramp(f.ribSeed.Noise2(p.X*170+p.Z*500, p.Y*170), -fixed.One/5, fixed.One/3)*180>>fixed.Shift
}

// furnishPassage leaves stones where a stream runs or ran, and dripstone where none has for long.
func (f *furnisher) furnishPassage() {
	p := &f.site.passage
	if p.Form == cavenet.Hall || p.Outdoors || p.Points[0].Height <= cavenet.CrawlHeight {
		return
	}
	for i, point := range p.Points[1:] {
		run := point.At.Sub(p.Points[i].At)
		side := 2*f.Range(0, 1) - 1
		middle, aside := point.At.Raised(16), fixed.Vec{X: -run.Y * side, Y: run.X * side}.Unit()
		beside := middle.Add(aside.Times(max(point.Half*2/3, 11)))
		if !f.outdoors() && i == (len(p.Points)-1)/2 && f.Chance(80) {
			f.outcrop(middle.Raised(14), aside.Add(fixed.Vec{Z: f.Range(0, fixed.One*2/3)}).Unit(), f.anyOre(), f.Range(10, 15))
		}
		if f.outdoors() && f.Chance(45) {
			f.seep(point.At.Raised(point.Height*f.Range(50, 85)/100), aside, f.Range(2, 4), point.Height*2/3, f.anyStain())
		}
		if f.Chance(55) {
			f.boulder(f.scatter(beside, 0, 4), f.Range(2, 4))
		}
		drips := f.dripping(point.At) * f.DripstonePercent / 100
		if p.Flows {
			drips /= 4 // floods break it off
			f.hangGlowWorms(middle, point.Half, 12)
		}
		if f.Chance(drips / 2) {
			f.curtain(f.scatter(middle, 0, point.Half*2/3), f.Range(3, 7), max(point.Height-28, 9))
		}
		if f.Chance(drips / 4) {
			f.straws(f.scatter(middle, 0, point.Half/2), point.Half/2, 9)
		}
		if f.Chance(drips / 8) {
			f.drapery(f.scatter(middle, point.Half/3, point.Half*2/3), f.Range(14, 26), min(point.Height/3, 18))
		}
		if f.Chance(drips / 9) {
			f.cascade(middle, aside, min(point.Height*2/3, 56), f.Range(5, 8))
		}
		if point.Half < 19 || p.Form == cavenet.Keyhole || p.Flows {
			continue
		}
		switch roll := f.Range(0, 399); {
		case roll < drips:
			f.grove(beside, f.Range(2, 4), point.Height/2)
		case roll < drips*5/4:
			f.column(beside, f.Range(2, 3))
		case roll < drips*3/2:
			f.gours(beside, aside, 3, 7)
		}
	}
}

// furnishPitch leaves what has fallen down a shaft at its foot, and hangs creepers in it if it is open to the sky.
func (f *furnisher) furnishPitch() {
	p := &f.site.passage
	foot := p.Points[0]
	f.litter(foot.At.Raised(16), foot.Half, 12)
	if !f.outdoors() {
		f.outcrop(foot.At.Raised(f.site.hollows[0].shaft/2), fixed.Heading(f.Range(0, 359), 0), f.anyOre(), f.Range(12, 16))
	}
	if !f.site.hollows[0].lit {
		return
	}
	for range foot.Half * 3 / 2 {
		if wall, ok := f.meet(p.Last().Raised(-f.Range(15, min(f.site.hollows[0].shaft, 260))), fixed.Heading(f.Range(0, 359), 0)); ok {
			f.creeper(wall, f.Range(20, 70))
		}
	}
}

// furnishWell lights a well from its foot and its ramp from the outer wall.
func (f *furnisher) furnishWell() {
	foot, ore := f.site.chamber.centre, f.Range(0, 1)*f.Range(1, 2)
	f.cluster(foot, up, ores[ore], f.Range(54, 66))
	for height := 50; height < f.site.chamber.height-60; height += f.Range(22, 34) {
		f.outcrop(foot.Raised(height), fixed.Heading(height*5, 0), ores[(ore+1)%2], f.Range(15, 20))
	}
	f.curtain(foot.Raised(f.site.chamber.height-110), f.dripCount(7), 60)
}

// decorate puts so many each of flowstone, rimstone pools and draperies about the middle of a room.
func (f *furnisher) decorate(middle fixed.Vec, radius, count int) {
	for range f.dripCount(count) {
		out := fixed.Heading(f.Range(0, 359), 0)
		f.cascade(middle, out, min(f.site.chamber.height*f.Range(40, 60)/100, 80), f.Range(8, 13))
		// The water that leaves the flowstone builds the pools.
		if wall, ok := f.meet(middle, out); ok && f.Chance(70) {
			f.gours(wall.Sub(out.Times(30)), out, f.Range(4, 7), f.Range(9, 12))
		}
		f.drapery(f.scatter(middle, radius/3, radius*3/4), f.Range(24, 44), f.Range(14, 26))
	}
}

// furnishBreakdown fills a hall with the blocks that have fallen from its roof, and the dripstone that has grown since.
func (f *furnisher) furnishBreakdown() {
	for i, l := range f.site.room.Lobes {
		middle := l.From.Add(l.To.Sub(l.From).Times(fixed.One / 2)).Raised(min(eyeLevel, l.Height/2))
		// Most places are too near a lane for a great block.
		for tries, heaps := 0, 0; tries < 30 && heaps < l.Radius/18; tries++ {
			heap, size := f.scatter(middle, l.Radius/4, l.Radius*4/5), f.Range(10, 12+l.Radius/7)
			if !f.block(heap, size) {
				continue
			}
			heaps++
			for range 7 {
				f.block(f.scatter(heap, size*2/3, 2*size), f.Range(4, size*2/3))
			}
		}
		f.litter(middle, l.Radius, l.Radius/2)
		for range f.dripCount(l.Radius / 10) {
			f.curtain(f.scatter(middle, 0, l.Radius), f.Range(4, 9), l.Height*f.Range(18, 38)/100)
		}
		for range f.dripCount(l.Radius / 24) {
			f.grove(f.scatter(middle, l.Radius/3, l.Radius*5/6), f.Range(3, 6), l.Height*f.Range(22, 40)/100)
		}
		if f.hangGlowWorms(middle, l.Radius, l.Pool*40); i == 0 {
			f.decorate(middle, l.Radius, 3)
			for range f.dripCount(2) {
				f.column(f.scatter(middle, l.Radius/3, l.Radius*3/4), f.Range(4, 7))
			}
		}
	}
}
