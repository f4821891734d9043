package planet

import "karst/procgen/internal/fixed"

const (
	// farLevel is the first at which the sea is seen as a surface, and so takes its colour from its depth.
	farLevel = 5
	// Depths and heights in voxels.
	soilDepth, glacierDepth, floeDepth = 8, 24, 10
	beachHeight                        = 9
	canopyHeight                       = 64
	// thickestTurf is in cells. It hides what lies under it on slopes of up to 75 degrees.
	thickestTurf = 6
	// Slopes, as a rise of one for each voxel.
	screeSlope = 90 * percent
	cragSlope  = 115 * percent
	// trodden is a spot's grove within 25 m of the top, where a flower would be a cube before the lens.
	trodden = 46 * percent
)

// A post is the ground at one point of a level's lattice. Each cell takes one of the two covers of one of the four posts about it, by chance.
type post struct {
	top        int32   // a height
	turf, deep uint16  // sixteenths of a cell from the top to the soil, and to the rock
	cover, sea [2]Role // the second is what the sea's surface would be
	soil       Role
	flower     Role // or none
}

// A dither is a few random numbers, each from -one to one.
type dither fixed.Seed

func (d dither) draw(n int) int { return int(int8(d>>(8*n))) << (fractionShift - 7) }

// roleAt picks from a list of roles, which begins at 0 and has a step for each one.
func roleAt(at int, roles ...Role) Role {
	return roles[fixed.Clamp(at>>fractionShift, 0, len(roles)-1)]
}

// postOf works out a post from a spot and its slope.
func (g *Generator) postOf(s *spot, slope, level int, omitted *omission, chance fixed.Seed) post {
	p, cell := post{soil: Soil, flower: none}, voxel<<level
	// From afar the crags are left out of the shape, but not out of the colours.
	hidden := mul(mul(s.rugged, ramp(omitted.ridges, one/8, one)), g.hilliest+mul(dither(chance).draw(2), g.hilliest/3))
	rough := fixed.Sqrt(slope*slope + hidden*hidden)
	woods, canopy, soil := 0, 0, 0
	if level > lastPropLevel {
		woods = g.woods(s, rough, omitted.patches)
	}
	for i := range p.cover {
		d := dither(chance.Fork(i))
		p.cover[i], p.sea[i] = g.cover(s, rough, level, omitted, d), g.seaSurface(s, level, d)
		switch wooded := woods + d.draw(5)/4; {
		case woods == 0:
		case level <= farLevel: // a post is about one tree
			if dither(chance).draw(0) < 2*woods-one {
				p.cover[i], canopy = canopyOf(s, d), canopyHeight*voxel*3/4+mul(dither(chance).draw(1), canopyHeight*voxel/2)
			}
		case wooded > 3*one/4:
			p.cover[i], canopy = canopyOf(s, d), mul(woods, canopyHeight*voxel*3/4)
		case wooded > one/3:
			p.cover[i], canopy = OpenWoods, mul(woods, canopyHeight*voxel*3/4)
		}
	}
	switch cover := p.cover[0]; {
	case cover == Snow || cover == OldSnow:
		p.soil, soil = Ice, mul(glacierDepth*voxel, ramp(-s.warmth, 0, 4*degree))
	case cover >= Sand && cover <= Scrub:
		p.soil, soil = Clay, soilDepth*voxel/2
	case cover >= DryGrass && cover <= Tundra:
		soil = mul(soilDepth*voxel, one-ramp(slope, 0, screeSlope)/2)
		if bloom := s.patch & (one/2 - 1); level == 0 && cover < Heath && bloom < one/12 && s.grove < trodden {
			p.flower = WhiteFlower + Role(s.patch>>(fractionShift-1)&1)
		}
	}
	// A cell is solid if the ground reaches its lowest voxel, and a slope reaches it from the side too. The coast stays where it is.
	crest := min(mul(cell-voxel, min(slope/2, one*3/4)), fixed.Abs(s.height)/2)
	p.top = int32(s.height + crest + canopy)
	turf := min(cell+mul(cell, slope)*3/2, thickestTurf*cell) + canopy
	if level >= farLevel || level == 0 {
		turf += cell // or it would show through where a finer level ends, or where the surface is drawn smooth
	}
	p.turf, p.deep = uint16(turf>>(level+4)+1), uint16((turf+soil)>>(level+4)+1)
	return p
}

// cover returns what lies on the ground, apart from woods.
func (g *Generator) cover(s *spot, slope, level int, omitted *omission, d dither) Role {
	warmth := s.warmth + mul(d.draw(0), degree/2)
	if omitted.ridges > 0 {
		// Peaks that are left out are still white, and their valleys green.
		tall := mul(mul(s.rugged, g.peak), ramp(omitted.ridges, 60*percent, one))
		warmth += mul(d.draw(1), g.colderAt(tall/5))
	}
	slope += mul(d.draw(2), 10*percent) - s.patch/5
	grain := d.draw(6) / 2 // blends the rungs of a roles
	if level < lastPropLevel {
		grain /= 3 // near by, the patches do that
	}
	frozen, near := g.IcePercent > 0 && warmth < 0, level < farLevel
	shore := s.height - beachHeight*voxel + mul(s.patch, 8*voxel) + mul(d.draw(3), voxel)
	switch {
	case g.wet() && near && s.height < -24*voxel+mul(d.draw(3), 10*voxel) && slope < cragSlope:
		return Silt
	case frozen && slope < screeSlope+min(-warmth*5, 90*percent):
		if warmth > -degree/2 {
			return OldSnow
		}
		return Snow
	case !g.airy():
		// Old lava lies dark in the basins.
		return roleAt(mul(ramp(s.inland, -16*percent, 4*percent), 170*percent)+90*percent+s.ejecta*2+s.damp/2-g.rain/2+s.patch/2+s.mineral/2+grain, DarkDust, DimDust, Dust, PaleDust, BrightDust)
	case g.wet() && shore < 0 && (near || s.height > 0 && level < 2*farLevel) && slope < screeSlope>>min(level/2, 2):
		return Sand
	}
	damp := s.damp + s.patch/4 + mul(d.draw(4), 6*percent)
	switch dry := damp < -36*percent; {
	case slope >= cragSlope && dry:
		return roleAt(one+s.patch*2+grain, StonyDesert, RedDesert)
	case slope >= screeSlope && omitted.ridges > 2*one/3 && !dry && warmth > 7*degree:
		return roleAt((slope-screeSlope)*5, Heath, Tundra, DarkCrag) // a cell holds both crags and the green between them
	case slope >= cragSlope:
		return roleAt(3*one/2+s.patch*2+grain, DarkCrag, Crag, PaleCrag)
	case dry && warmth > 5*degree:
		return roleAt(17*one/10+s.mineral*3+s.rugged*4+slope+s.patch+(damp-g.rain+one/2)*3/2+grain, Dune, Desert, OchreDesert, RedDesert, StonyDesert)
	case slope >= screeSlope || warmth < mul(s.rugged, 4*degree):
		return Scree
	case warmth < 7*degree+mul(d.draw(6), degree):
		return roleAt(mul(warmth, 7*one)+damp/2, Tundra, Heath)
	}
	lush := min(s.damp, 10*percent) + s.patch/3 + mul(d.draw(4), 6*percent)
	return roleAt((lush+36*percent)*8, Scrub, DryGrass, LightGrass, Grass, DeepGrass)
}

// woods returns the share of the ground that is under trees. Their edges blur as the patches are left out.
func (g *Generator) woods(s *spot, slope, blur int) int {
	if g.WoodsPercent == 0 || !g.airy() || g.wet() && s.height < (beachHeight+5)*voxel {
		return 0
	}
	blur = mul(blur, 30*percent)
	share := ramp(s.damp+mul(s.patch, 70*percent)+s.grove+(g.WoodsPercent-50)*2*percent, 4*percent-blur, 20*percent+blur)
	share = mul(max(share, 2*percent), ramp(s.damp, -34*percent, -12*percent))
	return mul(mul(share, ramp(s.warmth, 4*degree, 8*degree)), one-ramp(slope, screeSlope*9/10, cragSlope))
}

// Broad leaves give way to needles, and to those of the jungle, at these warmths.
const (
	needleWarmth = 14 * degree
	jungleWarmth = 27 * degree
)

func canopyOf(s *spot, d dither) Role {
	switch warmth := s.warmth + mul(d.draw(7), 4*degree); {
	case warmth < needleWarmth:
		return Taiga
	case warmth > jungleWarmth:
		return Jungle
	}
	return Forest
}

// depths gives the rung of the sea's colour by its depth, as a share of the abyss.
var depths = curve{{0, 0}, {percent / 2, one}, {6 * percent, 2 * one}, {60 * percent, 3 * one}, {one, 4 * one}}

func (g *Generator) seaSurface(s *spot, level int, d dither) Role {
	switch {
	case g.IcePercent > 0 && s.warmth < 0:
		return SeaIce
	case level < farLevel:
		return Water
	}
	// A post on land colours the sea beside it, which is the deeper the wider a cell is.
	depth := max(-s.height, min(voxel<<level/8, g.abyss/80))
	return roleAt(depths.at(depth*one/g.abyss)+d.draw(7)/2, Shallows, ShelfSea, OpenSea, DeepSea)
}
