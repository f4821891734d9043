package terrain

import (
	"karst/procgen/internal/fixed"
	"karst/world"
)

const (
	// lotShift gives the edge of a lot, which has at most one prop: 32 voxels.
	lotShift = 5
	// maxPropLevel is the coarsest level with props.
	maxPropLevel = 3
	treeSlope    = 19 // sixteenths of a voxel for each voxel
	treeMargin   = 3  // voxels over the water
	// lowestTreeLine is in voxels over the water. A snow line under it is winter, and leaves the woods standing.
	lowestTreeLine = 900
)

// A prop is a model in its place.
type prop struct {
	model *model
	at    fixed.Vec // of the model's origin
	turn  uint8     // bits that mirror X, mirror Y and swap the two
	roles [tones]Role
}

// woodland is above zero where trees grow close.
func (g *Generator) woodland(p patch) int {
	shelter := 0
	if g.Plateau != nil {
		shelter = g.Plateau.shelter(p)
	}
	return shelter + g.woods[0].wave(p) + g.woods[1].wave(p)*2/3 + (g.ForestPercent-50)*fixed.One/64 + g.clearing.sunk(p)*3/2 +
		(g.groves[0].raised(p)+g.groves[1].raised(p))*5/2
}

// treeChance returns how many lots in 1,024 have a tree. Woods thin out towards the snow, and a few trees stand alone.
func (g *Generator) treeChance(height, woods int) int {
	if g.ForestPercent == 0 {
		return 0
	}
	chance := fixed.Ramp(woods, -fixed.One/16, fixed.One/5)*820>>fixed.Shift + fixed.Ramp(woods, -fixed.One*3/4, 0)*24>>fixed.Shift
	return chance * fixed.Ramp(max(g.snow-screeBelt, g.water+lowestTreeLine)-height, 0, 500) >> fixed.Shift
}

// propsOver lists the props that reach the tile with a corner at x, y.
func (g *Generator) propsOver(x, y, level int) (props []prop) {
	if level > maxPropLevel {
		return nil
	}
	margin, last := widestProp+1<<level, world.ChunkSize<<level-1
	reach := fixed.Box{Min: fixed.Vec{X: x - margin, Y: y - margin}, Max: fixed.Vec{X: x + last + margin, Y: y + last + margin}}
	for j := (y - margin) >> lotShift; j <= (y+last+margin)>>lotShift; j++ {
		for i := (x - margin) >> lotShift; i <= (x+last+margin)>>lotShift; i++ {
			if p, ok := g.propOn(i, j, &reach, level); ok {
				props = append(props, p)
			}
		}
	}
	return props
}

// propOn returns what stands on a lot: a tree, a bush, a boulder or nothing. It leaves out
// one that is not within a box at height 0, or is too small for a level.
func (g *Generator) propOn(i, j int, within *fixed.Box, level int) (p prop, ok bool) {
	const bushes, boulders = 110, 70 // the most lots in 1,024
	r := g.lots.At(i, j, 0).Rand()
	x, y, roll := i<<lotShift+r.Range(3, 28), j<<lotShift+r.Range(3, 28), r.Range(0, 1023)
	here := patch{x: x, y: y}
	small := roll >= 1024-bushes-boulders
	if x < within.Min.X || x > within.Max.X || y < within.Min.Y || y > within.Max.Y || small && level == maxPropLevel {
		return p, false
	}
	woods := g.woodland(here)
	if !small && roll >= g.treeChance(-world.Limit, woods) || g.caveAt(x, y, 0).opensNear(x, y) {
		return p, false
	}
	// A prop stands on the lowest ground about its foot, so that none hangs over an edge.
	const foot = 6
	west, east, south, north := g.Ground(x-foot, y), g.Ground(x+foot, y), g.Ground(x, y-foot), g.Ground(x, y+foot)
	ground, slope := min(west, east, south, north), length(east-west, north-south)*voxel/(2*foot)
	p = prop{at: fixed.Vec{X: x, Y: y, Z: ground - sunken}, turn: uint8(r.Range(0, 7))}
	all, overWater, mood := models(), ground-g.water, g.dip.wave(here)+r.Spread(fixed.One/3)
	pick := func(from []model) *model { return &from[r.Range(0, len(from)-1)] }
	switch {
	case slope >= treeSlope:
	case roll >= 1024-boulders:
		// Boulders gather under slopes and along the water.
		if overWater > -7 && (slope > 6 || overWater < 2 || mood > fixed.One/3) && ground < g.snow {
			p.model, p.roles = pick(all.boulders), [...]Role{DarkBed, GreyBed, PaleBed}
		}
	case overWater <= treeMargin:
	case small:
		if g.ForestPercent > 0 && mood+woods/2 > -fixed.One/8 && ground < g.snow-screeBelt {
			p.model, p.roles = pick(all.bushes), [...]Role{Bark, Leaves, LightLeaves}
		}
	case roll >= g.treeChance(ground, woods):
	case ground > g.snow:
		p.model, p.roles = pick(all.conifers), [...]Role{Bark, DarkNeedles, Snow}
	case overWater+mood*260>>fixed.Shift > 30+g.Broadleaves:
		tone := Role(r.Range(0, 1))
		p.model, p.roles = pick(all.conifers), [...]Role{Bark, DarkNeedles + tone, Needles + tone}
	case g.blooms.wave(patch{x: x / 3, y: y / 3})+r.Spread(fixed.One/4) > fixed.One/16:
		p.model, p.roles = pick(all.broadleaves), [...]Role{Bark, AmberLeaves, GoldLeaves}
	default:
		p.model, p.roles = pick(all.broadleaves), [...]Role{Bark, Leaves, LightLeaves}
	}
	return p, p.model != nil
}

// turned returns where a column of a model lies, in cells from the prop's origin.
func (p *prop) turned(x, y int) (int, int) {
	if p.turn&1 != 0 {
		x = -1 - x
	}
	if p.turn&2 != 0 {
		y = -1 - y
	}
	if p.turn&4 != 0 {
		return y, x
	}
	return x, y
}

func (c *canvas) stamp(p *prop) {
	m := &p.model.levels[c.Level]
	x0, y0, rise := p.at.X>>c.Level-c.Box.Min.X>>c.Level, p.at.Y>>c.Level-c.Box.Min.Y>>c.Level, p.at.Z>>c.Level-c.bottom
	if rise >= world.ChunkSize || rise+m.height <= 0 || min(x0, y0) < -m.reach || max(x0, y0) >= world.ChunkSize+m.reach {
		return
	}
	for i := range m.columns {
		column := &m.columns[i]
		x, y := p.turned(int(column.x), int(column.y))
		if x, y = x+x0, y+y0; uint(x|y) < world.ChunkSize {
			for tone, role := range p.roles {
				c.paint(x, y, role, column.cells[tone].raised(rise))
			}
		}
	}
}
