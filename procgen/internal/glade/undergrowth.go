package glade

import "karst/procgen/internal/fixed"

// Each plot of a grid holds at most one plant. These are its edge, and how far the plant may reach beyond it, in voxels.
const (
	herbPlot, widestHerb   = 8, 26
	shrubPlot, widestShrub = 48, 64
)

// Depths of water, in voxels.
const (
	deepestReed    = 7
	shallowestLily = 9
)

// sow picks a place in a plot. The post is only near enough to choose a plant by.
func (g *Generator) sow(stream, plotX, plotY, edge int) (x, y int, p post, r *fixed.Rand) {
	r = g.seeds[stream].At(plotX, plotY, 0).Rand()
	x, y = plotX*edge+r.Range(0, edge-1), plotY*edge+r.Range(0, edge-1)
	return x, y, g.post(x, y), r
}

// herb returns the small plant of a plot, by the depth of water and the light.
func (g *Generator) herb(plotX, plotY int) (piece, bool) {
	x, y, p, r := g.sow(herbSeed, plotX, plotY, herbPlot)
	drift := g.wave(driftSeed, x, y, 90) * 100 >> fixed.Shift
	var s *sprite
	switch depth := -p.height / voxel; {
	case depth >= shallowestLily:
		if !r.Chance(min(g.lilyBed(x, y, drift)*3, 50) - depth/2) {
			return piece{}, false
		}
		return place(lilies.pick(r.Range(0, 2), r), fixed.Vec{X: x, Y: y, Z: -1}, 0, lastHerbLevel), true
	case depth > deepestReed:
	case depth > -2:
		if r.Chance(min(g.reedBed(x, y, drift)*5, 85)) {
			s = reeds.pick((depth+1)/3, r)
		} else if depth < 3 && r.Chance(12) {
			s = boulders.pick(0, r)
		}
	case p.open > r.Range(fixed.One/5, fixed.One*3/5):
		if r.Chance(min((drift-2)*2, 50) * g.FlowerPercent / 100) {
			kind := g.wave(driftSeed, x, y, 210)*9>>fixed.Shift + r.Range(0, 5)/5
			s = flowers.pick((kind+2*bluebell)%bluebell, r)
		} else if tall := p.lush * 100 >> fixed.Shift; r.Chance(35 + tall) {
			s = tussocks.pick(fixed.Clamp((tall+r.Range(0, 30))/18, 0, 2), r)
		}
	case r.Range(0, 999) < fixed.Clamp(26-drift*2, 4, 60)*g.UndergrowthPercent/100:
		s = ferns.pick(r.Range(0, 2), r)
	case r.Chance(min((drift-14)*3, 55) * g.FlowerPercent / 100):
		s = flowers.pick(bluebell, r)
	case r.Range(0, 9999) < g.UndergrowthPercent:
		s = toadstools.pick(0, r)
	case p.lush > 0 && r.Chance(14):
		s = tussocks.pick(r.Range(0, 1), r)
	}
	if s == nil {
		return piece{}, false
	}
	return place(s, g.ground(x, y), 0, lastHerbLevel), true
}

// shrub returns the bush, boulder or log of a plot. Bushes crowd the edge of the forest.
func (g *Generator) shrub(plotX, plotY int) (piece, bool) {
	x, y, p, r := g.sow(shrubSeed, plotX, plotY, shrubPlot)
	if p.height < -4*voxel || !r.Chance(g.UndergrowthPercent/2) || g.inForeground(x, y, 90) {
		return piece{}, false
	}
	at, dry := g.ground(x, y), p.height > 4*voxel
	edge := min(p.open, fixed.One-p.open) * 200 >> fixed.Shift
	var s *sprite
	switch {
	case dry && r.Chance(edge*2/3+12*(fixed.One-p.open)>>fixed.Shift):
		s = bushes.pick(r.Range(0, 2), r)
	case r.Chance(13) || !dry && r.Chance(50):
		s = boulders.pick(1+r.Range(0, 3)*r.Range(1, 3)/3, r)
	case dry && p.open < fixed.One/2 && r.Chance(9):
		size, heading := r.Range(0, 1), r.Range(0, logHeadings-1)
		half := fixed.Heading(heading*360/logHeadings, 0).Times(logHalf(size))
		// On a slope one end would hang in the air.
		if min(g.ground(x+half.X, y+half.Y).Z, g.ground(x-half.X, y-half.Y).Z) < at.Z-4 {
			return piece{}, false
		}
		s = logs.get(size, heading)
	default:
		return piece{}, false
	}
	return place(s, at, 0, lastShrubLevel), true
}
