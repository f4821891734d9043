package terrain

import "karst/procgen/internal/fixed"

const (
	// maxSoil is the depth of soil and clay under level grass, in voxels.
	maxSoil = 12
	// deepest is the most cells of cover and soil that a column has.
	deepest = 56
	// screeBelt is how far below the snow the grass ends, in voxels.
	screeBelt = 240
	// beddedHeight is how far over the water bare rock shows level beds, in voxels. Mountains are mottled instead.
	beddedHeight = 800
	tallestReed  = 14 // voxels over the water
	// Slopes, in sixteenths of a voxel for each voxel.
	screeSlope = 17
	cragSlope  = 22
)

// column works out the cell at x, y voxels into a square. Chance frays the borders between covers.
func (g *Generator) column(c *column, s *square, x, y int, chance fixed.Seed) {
	p, level := s.posts[0], s.level
	highest, typical := s.crest(x, y)
	top := (highest + voxel<<level - 1) >> (4 + level)
	lush := p.lush + (int(int8(chance))+int(int8(chance>>8)))*20
	overWater := typical - g.water*voxel
	if overWater <= -voxel {
		top = min(top, g.waterTop(level)-1) // so that a river shows at every level
	}
	cover, soil := g.cover(typical, s.slope, lush, p.woods)
	*c = column{
		top: int16(top), cover: cover, soil: uint8(soil >> level), dip: int8(p.dip * 30 >> fixed.Shift),
		// The cover is thick enough to hide what lies under it from the side as well.
		thickness: uint8(1 + min((s.slope+voxel-1)/voxel, deepest-maxSoil-1)),
	}
	roll := int(chance >> 16 & 1023)
	switch grassy := cover >= DeepGrass && cover <= DryGrass; {
	case s.barren:
	case level > maxPropLevel:
		// From this far, a tree is a column.
		if overWater > treeMargin*voxel && s.slope < treeSlope && roll < g.treeChance(typical>>4, p.woods)>>(max(5-level, 0)) {
			c.plant, c.tall = DarkNeedles+Role(chance>>28&1), uint8((48+int(chance>>32&31))>>level)
		}
	case level > 1:
	case overWater > -4*voxel && overWater < voxel && p.bloom > fixed.One/8 && roll < 130:
		c.plant, c.tall = Reed, uint8((tallestReed-1-int(chance>>32&7))>>level)
	case !grassy || level > 0:
	case roll < (fixed.Abs(p.bloom)-fixed.One/4)>>7:
		c.plant, c.tall = flowerOf(p), uint8(1+chance>>32&1)
	case roll < (p.lush&(fixed.One/2-1)-fixed.One*2/5)>>6:
		c.plant, c.tall = cover, uint8(1+chance>>32%3)
	}
}

// flowerOf gives a drift of flowers one kind.
func flowerOf(p *post) Role {
	switch {
	case p.bloom > 0:
		return YellowFlower
	case p.dip > 0:
		return PurpleFlower
	}
	return WhiteFlower
}

// cover returns what lies on the land, and the voxels of soil beneath it. Lush runs from about -One to One.
func (g *Generator) cover(height, slope, lush, woods int) (cover Role, soil int) {
	overWater, overSnow := height-g.water*voxel, height>>4-g.snow+lush*260>>fixed.Shift
	// Growth clings to steeper ground on mountains, which would otherwise be bare.
	slope -= lush*6>>fixed.Shift + fixed.Clamp((overWater>>4-450)/30, 0, 6)
	switch {
	case overWater < -5*voxel && slope < cragSlope:
		return Silt, 0
	case overSnow > 0 && slope < 16+min(overSnow/28, 18):
		return Snow, 0
	case slope >= cragSlope && overWater+lush*300*voxel>>fixed.Shift > beddedHeight*voxel:
		return [...]Role{GreyBed, DarkBed, Rock, DarkBed}[lush>>15&3], 0
	case slope >= cragSlope:
		return bareRock, 0
	case overWater < voxel-lush*3*voxel>>fixed.Shift && overWater < 3*voxel || overWater <= 0:
		return Sand, 2
	case slope >= screeSlope || overSnow > -screeBelt:
		return Scree, 0
	}
	soil = maxSoil - max(slope, 0)*maxSoil/(screeSlope+3)
	// Grass dries with height, and is darker under trees.
	switch lush += fixed.Clamp(woods, 0, fixed.One/4)*2 - min(overWater, 900*voxel)*3/2; {
	case lush < -fixed.One*2/5:
		return DryGrass, soil
	case lush < -fixed.One/12:
		return LightGrass, soil
	case lush < fixed.One*3/10:
		return Grass, soil
	}
	return DeepGrass, soil
}
