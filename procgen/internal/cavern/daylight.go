package cavern

import (
	"slices"

	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// furnishDaylit is for a porch, a rift or a pit, where frost brings down blocks and plants grow towards the light.
func (f *furnisher) furnishDaylit() {
	room := f.site.room
	if room.Fall != nil {
		f.waterfall(room.Fall)
	}
	for _, l := range room.Lobes {
		anywhere := func(lo int) fixed.Vec {
			return f.scatter(l.From.Add(l.To.Sub(l.From).Times(f.Range(0, fixed.One))).Raised(eyeLevel), l.Radius*lo/100, l.Radius)
		}
		if room.Kind == cavenet.Rift && l.From == l.To {
			f.furnishPothole(l.From.Raised(l.Height / 2))
			continue
		}
		size := l.Radius + fixed.Apart(l.From, l.To)/6
		for i := 0; i < size/24 && !l.Free; i++ {
			at := anywhere(60)
			f.block(at, f.Range(6, 11))
			f.rockfall(f.scatter(at, 12, 20), f.Range(3, 5))
		}
		for range size / 3 {
			if !l.Free {
				f.boulder(anywhere(15), f.Range(2, 4))
			}
			f.fern(anywhere(50))
		}
		for range size / 12 {
			f.creepers(anywhere(45), f.Range(2, 6))
		}
		for range size / 4 {
			at, out := anywhere(0).Raised(f.Range(-10, min(l.Height/2, 110))), fixed.Heading(f.Range(0, 359), 0)
			wall, ok := f.meet(at, out)
			switch roll := f.Range(0, 9); {
			case !ok:
			case roll < 4 || !f.nearDaylight(wall):
				f.seep(at, out, f.Range(2, 5), f.Range(40, 90), f.anyStain())
			case roll < 7:
				f.seep(at, out, f.Range(4, 7), f.Range(24, 60), wallMoss)
			default:
				f.tuft(wall, out, f.Range(4, 7))
			}
		}
		for range f.dripCount(size / 16) {
			f.curtain(anywhere(0), f.Range(4, 8), min(l.Height*f.Range(14, 32)/100, 40))
		}
		for range f.dripCount(size / 60) {
			f.grove(anywhere(55), f.Range(2, 4), f.Range(16, 30))
		}
	}
	if room.Kind == cavenet.Porch {
		f.decorate(room.At.Raised(eyeLevel), room.Lobes[0].Radius, 1)
	}
}

// furnishPothole leaves a hollow in a canyon's wall bare but for what seeps into it.
func (f *furnisher) furnishPothole(middle fixed.Vec) {
	for range 2 {
		f.seep(middle.Raised(f.Range(0, 16)), fixed.Heading(f.Range(0, 359), 0), f.Range(3, 6), 70, f.anyStain())
	}
	if f.Chance(f.DripstonePercent / 3) {
		f.drapery(f.scatter(middle, 6, 16), f.Range(18, 30), f.Range(12, 20))
	}
}

// nearDaylight reports whether a place in a porch is close to its mouth. In a rift or a pit every place is.
func (f *furnisher) nearDaylight(p fixed.Vec) bool {
	room := f.site.room
	return room.Kind != cavenet.Porch || fixed.Apart(p, room.Lobes[0].From) < room.Lobes[0].Radius+40
}

func (f *furnisher) leafTone() Role { return vine + Role(f.Range(0, 1)) }

// creepers hangs a bunch of them from the roof over p.
func (f *furnisher) creepers(p fixed.Vec, count int) {
	for i := 0; i < count && f.nearDaylight(p); i++ {
		if roof, ok := f.meet(f.scatter(p, 0, 9), up); ok {
			f.creeper(roof, f.Range(10, fixed.Clamp((roof.Z-p.Z)*3/5, 10, 70)))
		}
	}
}

// creeper hangs a leafy strand from a point of the rock or of a bush.
func (f *furnisher) creeper(from fixed.Vec, length int) {
	discs := make([]raster.Disc, length+root)
	for i := range discs {
		discs[i] = raster.Disc{X: int16(f.Spread(5)), Y: int16(f.Spread(5)), Radius: int16(8 + f.Range(0, 6+i*22/len(discs)))}
	}
	f.add(raster.NewSpire(from.Raised(-length), discs), f.leafTone(), body)
}

// cushion roots a dome in a wall that lies in a direction, and reports whether there was room.
func (f *furnisher) cushion(wall, out fixed.Vec, radius int, role Role) (ok bool) {
	discs := f.turn(0, radius+2, func(t int) int {
		return radius * voxel * fixed.Sqrt((fixed.One-t*t>>fixed.Shift)<<fixed.Shift) >> fixed.Shift
	})
	dome := raster.NewSpire(wall, discs)
	if ok = f.fits(dome, body) && f.peg(wall.Raised(1), out, role); ok {
		f.add(dome, role, body)
	}
	return ok
}

// tuft is a bush on a wall, which trails down it.
func (f *furnisher) tuft(wall, out fixed.Vec, radius int) {
	ok := f.cushion(wall, out, radius, f.leafTone())
	for i := 0; i < radius && ok; i++ {
		f.creeper(f.scatter(wall, 1, radius-2).Raised(3-root), f.Range(2, 4*radius))
	}
}

// fern raises a shuttlecock of fronds on the dry floor below p.
func (f *furnisher) fern(p fixed.Vec) {
	floor, ok := f.footing(p)
	if !ok || floor.Z < f.site.table || !f.nearDaylight(f.scatter(p, 0, 40)) {
		return
	}
	height, tone, held := f.Range(3, 6), f.leafTone(), f.bears(floor, -1)
	if !f.fits(rod(floor, height+2, (height+2)*voxel), body) {
		return
	}
	for angle := f.Range(0, 50); angle < 360; angle += f.Range(55, 80) {
		discs := slices.Repeat([]raster.Disc{{Radius: voxel}}, root+height)
		for z := range height {
			out := fixed.Heading(angle, 0).Times((z + 1) * voxel * 7 / 8)
			discs[root+z] = raster.Disc{X: int16(out.X), Y: int16(out.Y), Radius: 19}
		}
		if held {
			f.add(raster.NewSpire(floor.Raised(1-root), discs), tone, body)
		}
	}
}

// waterfall runs a stream along its inlet, over a spout of its own flowstone, and down into the room's pool.
func (f *furnisher) waterfall(fall *cavenet.Fall) {
	room, way := f.site.room, fixed.Heading(fall.Heading, 0)
	back := way.Times(-fixed.One)
	wall, ok := f.meet(fixed.Vec{X: room.At.X, Y: room.At.Y, Z: fall.Source.Z - 5}, back)
	if !ok {
		return
	}
	const overhang, behind = 7, 30 // voxels by which the spout stands out, and reaches into the rock at the back
	length := fixed.Apart(wall, fall.Source) + overhang
	lip, middle := fall.Source.Towards(fall.Heading, length).Raised(3), fall.Source.Towards(fall.Heading, (length-behind)/2)
	f.add(slab(middle.Raised(-1), way, 0, fixed.Vec{X: (length+behind)/2 - 1, Y: fall.Half + 3, Z: 3}), wetRock, body)
	f.add(slab(middle.Raised(2), way, 0, fixed.Vec{X: (length+behind)/2 + 1, Y: fall.Half, Z: 1}), foam, body)
	f.veil(lip, fall.Heading, fall.Half, 22)
	// Spray darkens the wall behind, and moss grows about that.
	drop := lip.Z - f.site.table
	for across := -5 * fall.Half; across <= 5*fall.Half; across += 4 {
		top := wall.Towards(fall.Heading+90, across).Raised(10 - fixed.Abs(across)*f.Range(2, 14)/10)
		if fixed.Abs(across) < 2*fall.Half {
			f.stain(top, drop+20, 12, wetRock)
		} else if f.Chance(60) {
			f.seep(fixed.Vec{X: room.At.X, Y: room.At.Y, Z: top.Z}, fixed.Vec{X: top.X - room.At.X, Y: top.Y - room.At.Y}.Unit(), 3, drop, [...]Role{wallMoss, wallMoss, wetRock}[f.Range(0, 2)])
		}
	}
	for range 3 * fall.Half {
		out := fixed.Heading(fall.Heading+180+f.Range(9, 44)*(2*f.Range(0, 1)-1), 0)
		if at, ok := f.meet(room.At.Raised(f.Range(drop/5, drop)), out); ok {
			f.tuft(at, out, f.Range(4, 6))
		}
	}
	// One side has more lesser springs than the other.
	side := 2*f.Range(0, 1) - 1
	for _, count := range [...]int{f.Range(fall.Half/3, fall.Half*3/5), f.Range(0, fall.Half/3)} {
		bearing := 10
		for range count {
			bearing += f.Range(8, 17)
			f.weep(fall.Heading+180+side*bearing, drop*f.Range(32, 100)/100)
		}
		side = -side
	}
}

// weep is a lesser spring in a pit's wall, on a bearing from its middle. It drips from the moss that it has turned to stone.
func (f *furnisher) weep(bearing, height int) {
	out, radius := fixed.Heading(bearing, 0), f.Range(8, 12)
	wall, ok := f.meet(f.site.room.At.Raised(height), out)
	if !ok {
		return
	}
	f.stain(wall, height+10, radius, wetRock)
	for i := range 4 {
		f.tuft(wall.Towards(bearing+90, f.Spread(radius+4)).Raised(f.Range(2, 6)+3*i), out, f.Range(4, 7))
	}
	if f.cushion(wall, out, radius, wallMoss) {
		for range 2 * radius {
			f.creeper(wall.Towards(bearing+180+f.Spread(100), radius-3).Raised(3-root), f.Range(1, 12))
		}
		f.veil(wall.Towards(bearing, 3-radius), bearing+180, f.Range(0, 3), 18)
	}
}

// veil is a sheet of water that leaves a lip at a speed, in sixteenths of a voxel out after the first voxel down. It spreads as it falls, and the pool boils under it.
func (f *furnisher) veil(lip fixed.Vec, heading, half, speed int) {
	drop, way := lip.Z-f.site.table+2, fixed.Heading(heading, 0)
	plunge := lip.Towards(heading, fixed.Sqrt(drop<<8)*speed>>8)
	if bed, ok := f.meet(plunge.Raised(-drop/2), down); drop < eyeLevel || !ok || bed.Z >= f.site.table-1 {
		return // it would fall on the shore
	}
	for across := -half * voxel; across <= half*voxel; across += voxel * 3 / 4 {
		// Its edges are slower, so it is curved in plan.
		discs, own := make([]raster.Disc, drop), speed*voxel-across*across*speed/(4*voxel*(half*half+1))
		for i := range discs {
			fallen := drop - 1 - i
			out := way.Times(fixed.Sqrt(fallen<<8)*own>>8).Towards(heading+90, across+across*fallen/130)
			discs[i] = raster.Disc{X: int16(out.X), Y: int16(out.Y), Radius: int16(20 + 12/(fallen+1))}
		}
		f.add(raster.NewSpire(lip.Raised(1-drop), discs), falling, body)
	}
	plunge.Z = f.site.table - 2
	// The foam breaks up as it drifts away.
	for i := range 24 + 8*half {
		away := i * (2*half + 12) / (24 + 8*half)
		f.add(rod(f.scatter(plunge.Towards(heading+90, f.Spread(half*3/2)), away, away), 2, f.Range(10, 52-away)), foam, body)
	}
}
