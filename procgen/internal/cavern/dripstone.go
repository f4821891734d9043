package cavern

import (
	"slices"

	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// headroom is what stalactites leave above the floor, in voxels.
const headroom = 24

// A profile gives the radius of a dripstone, in sixteenths, at t from 0 at its base to One at its end.
type profile func(t int) int

// turn returns the discs of a dripstone from its root out, with the swellings that dripping leaves.
func (f *furnisher) turn(buried, length int, radius profile) []raster.Disc {
	discs := make([]raster.Disc, buried+length)
	rings := fixed.Seed(f.Range(0, 1<<30))
	x, y := int16(f.Spread(4)), int16(f.Spread(4))
	for i := range discs {
		r := radius(max(i-buried, 0) << fixed.Shift / length)
		r += min(r/4, 20) * rings.Noise2(i*11000, 20000) >> (fixed.Shift - 1)
		discs[i] = raster.Disc{X: x, Y: y, Radius: int16(max(r, 8))}
	}
	return discs
}

func cube(t int) int { return t * t * t >> (2 * fixed.Shift) }

func (f *furnisher) dripTone() Role {
	if f.Chance(35) {
		return flowstone
	}
	return calcite
}

// stalactite hangs a spike that flares where it meets the roof.
func (f *furnisher) stalactite(roof fixed.Vec, length int) {
	base := voxel + length*f.Range(22, 32)/10
	buried := root + base/8
	discs := f.turn(buried, length, func(t int) int { return base * (3*(fixed.One-t) + 2*cube(fixed.One-t)) / 5 >> fixed.Shift })
	slices.Reverse(discs)
	f.hang(roof, raster.NewSpire(roof.Sub(fixed.Vec{Z: length - 1}), discs), f.dripTone())
}

// stalagmite raises a blunt spike from a spreading foot.
func (f *furnisher) stalagmite(floor fixed.Vec, length int) {
	base := 2*voxel + length*f.Range(26, 36)/10
	discs := f.turn(root, length, func(t int) int {
		left := fixed.One - t
		return base * (fixed.Sqrt(left<<fixed.Shift) + 2*left + 2*cube(cube(left))) / 5 >> fixed.Shift
	})
	f.add(raster.NewSpire(floor.Sub(fixed.Vec{Z: root}), discs), f.dripTone(), body)
}

// curtain hangs stalactites along a crack in the roof above p, the longest in the middle.
func (f *furnisher) curtain(p fixed.Vec, count, longest int) {
	crack := fixed.Heading(f.Range(0, 179), 0)
	for i := range count {
		at, length := p, longest
		if i > 0 {
			at = f.scatter(p.Add(crack.Times(f.Spread(6+longest*2/3))), 2, 4+longest/5)
			length = longest * f.Range(22, 70) / 100
		}
		floor, height, ok := f.span(at)
		if length = min(length, height-headroom); ok && length >= 5 {
			f.stalactite(floor.Add(fixed.Vec{Z: height}), length)
		}
	}
}

// grove raises stalagmites on the floor below p, the tallest under a stalactite that feeds it.
func (f *furnisher) grove(p fixed.Vec, count, tallest int) {
	for i := range count {
		at, length := p, tallest
		if i > 0 {
			at, length = f.scatter(p, 3+tallest/6, 6+tallest/2), tallest*f.Range(25, 65)/100
		}
		floor, height, ok := f.span(at)
		if length = min(length, height*2/5); !ok || length < 5 {
			continue
		}
		f.stalagmite(floor, length)
		if i == 0 {
			f.stalactite(floor.Add(fixed.Vec{Z: height}), min(length*5/4, height/3))
		}
	}
}

// column joins the floor below p to the roof, with ribs that flow down its flared ends.
func (f *furnisher) column(p fixed.Vec, radius int) {
	floor, height, ok := f.span(p)
	if !ok {
		return
	}
	// The roof may slope steeply, so the head runs on into it.
	head, waist := root+2*radius, f.Range(40, 58)*fixed.One/100
	discs := f.turn(root, height+head, func(t int) int {
		t = min(t*(height+head)/height, fixed.One)
		flare := max((waist-t)<<fixed.Shift/waist, (t-waist)<<fixed.Shift/(fixed.One-waist))
		return radius * voxel * (3*fixed.One + 2*flare + 4*cube(flare)) / 4 >> fixed.Shift
	})
	f.add(raster.NewSpire(floor.Sub(fixed.Vec{Z: root}), discs), calcite, body)
	around := f.Range(0, 359)
	for i := range 7 {
		rib := p.Add(fixed.Heading(around+i*51+f.Spread(14), 0).Times(radius * f.Range(120, 190) / 100))
		if foot, room, ok := f.span(rib); ok {
			f.stalagmite(foot, min(room/3, radius*f.Range(20, 50)/10)+1)
			f.stalactite(foot.Add(fixed.Vec{Z: room}), min(room/2, radius*f.Range(35, 70)/10)+1)
		}
	}
}

// rimstone builds a mound of lobed steps that can be walked up, and returns its top.
func (f *furnisher) rimstone(floor fixed.Vec, radius, steps int) fixed.Vec {
	const rise = 3
	for step := range steps {
		reach := radius * (steps + 1 - step) / (steps + 1)
		for range 6 {
			at := f.scatter(floor, reach/3, reach*3/5)
			discs := make([]raster.Disc, root+swell+rise*(step+1))
			lobe := int16(reach * voxel * f.Range(40, 55) / 100)
			for i := range discs {
				// Each step's lip overhangs its riser.
				discs[i].Radius = lobe - int16(min(len(discs)-1-i, 1)*voxel)
			}
			f.add(raster.NewSpire(at.Sub(fixed.Vec{Z: root + swell}), discs), flowstone, body)
		}
	}
	return floor.Add(fixed.Vec{Z: rise * steps})
}
