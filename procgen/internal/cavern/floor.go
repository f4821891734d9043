package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
)

// footing returns the floor below p, unless it is a wall, where a cut-back bed could leave a thing in the air.
func (f *furnisher) footing(p fixed.Vec) (floor fixed.Vec, ok bool) {
	floor, ok = f.meet(p, down)
	return floor, ok && f.shapeAt(f.along, floor).gain < 0
}

// boulder leaves one, half buried, on the floor below p.
func (f *furnisher) boulder(p fixed.Vec, radius int) {
	floor, ok := f.footing(p)
	if !ok {
		return
	}
	rock := &raster.Polyhedron{Centre: floor, Box: fixed.Around(floor, floor).Grow(radius * 3 / 2)}
	around := f.Range(0, 359)
	for face := range 13 {
		tilt := [...]int{-10, 40}[face%2] + f.Spread(15)
		if face == 12 {
			tilt = f.Range(65, 85)
		}
		rock.Faces = append(rock.Faces, raster.Face{
			Normal: fixed.Heading(around+face*30+f.Spread(12), tilt), Reach: radius * fixed.One * f.Range(72, 110) / 100,
		})
	}
	if f.bears(floor, -1) {
		f.add(rock, rubble, body)
	}
}

// rockfall leaves a boulder and smaller ones on the floor below p.
func (f *furnisher) rockfall(p fixed.Vec, size int) {
	f.boulder(p, size)
	for range 7 {
		f.boulder(f.scatter(p, size, 3*size), f.Range(2, max(size*2/3, 3)))
	}
}

// litter strews stones and young stalagmites over the floor within a radius of p.
func (f *furnisher) litter(p fixed.Vec, radius, count int) {
	for range count {
		at := f.scatter(p, radius/3, radius)
		if f.dripCount(1) == 0 || f.Chance(75) {
			f.boulder(at, f.Range(2, 3))
		} else if floor, ok := f.footing(at); ok {
			f.stalagmite(floor, f.Range(4, 9))
		}
	}
}

// mushrooms raises a few with glowing caps on the dry floor below p.
func (f *furnisher) mushrooms(p fixed.Vec, count int) {
	for i := range count * min(f.OrePercent, 1) {
		floor, ok := f.footing(f.scatter(p, 0, 4+2*count))
		if !ok || floor.Z < f.site.table-1 {
			continue
		}
		hood, height := int16(voxel*f.Range(12, 30-min(4*i, 16))/10), f.Range(4, 9-min(i, 4))
		stem := make([]raster.Disc, root+height)
		for z := range stem {
			stem[z].Radius = voxel / 2
		}
		stem[len(stem)-1].Radius = hood
		// The stem has the cap's outline at its top, so where it fits the cap does.
		placed := len(f.site.ornaments)
		if f.add(raster.NewSpire(floor.Sub(fixed.Vec{Z: root}), stem), calcite, body); len(f.site.ornaments) > placed {
			top := floor.Add(fixed.Vec{Z: height - 1})
			f.add(raster.NewSpire(top, []raster.Disc{{Radius: hood}}), jade+glowing, body)
			f.add(raster.NewSpire(top.Add(fixed.Vec{Z: 1}), []raster.Disc{{Radius: hood - voxel*3/4}}), jade+dim, body)
		}
	}
}

// waterTable returns the height over a storey's level below which its air is water, in voxels.
func (g *Generator) waterTable() int { return g.WaterDepth - swell }

// flooded reports whether air would be water. The squares stay dry, as their shafts pass through the table.
func (g *Generator) flooded(p fixed.Vec) bool {
	const lowest = -swell - 4 // under any floor
	return g.WaterDepth > 0 && (p.Z-lowest)&(siteHeight-1) < g.waterTable()-lowest && fromSquare(p.X&^7+4, p.Y&^7+4) > squareHalf
}

// cover returns what lies on floors at a place.
func (g *Generator) cover(x, y int) Role {
	switch n := g.floorSeed.Noise2(x*1900-y*800, y*1900+x*800) + g.wallSeed.Noise2(x*15000, y*15000)/3; {
	case n > fixed.One/8:
		return moss
	case n < -fixed.One/12:
		return gravel
	}
	return silt
}
