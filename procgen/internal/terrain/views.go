package terrain

import (
	"math"

	"karst/procgen/internal/fixed"
	"karst/world"
)

// A View is a place worth looking from.
type View struct {
	Name        string
	Eye, Target fixed.Vec
	FOV         int
}

// over returns the point at a height above the land or the water.
func (g *Generator) over(x, y, height int) fixed.Vec {
	return fixed.Vec{X: x, Y: y, Z: max(g.Ground(x, y), g.water) + height}
}

// clear raises an eye until no prop or ground holds it.
func (g *Generator) clear(eye fixed.Vec) fixed.Vec {
	for {
		p := world.Pos{int32(eye.X), int32(eye.Y), int32(eye.Z)}
		if g.Chunk(world.ChunkAt(p, 0)).At(p) == world.Air {
			return eye
		}
		eye.Z += 12
	}
}

// before returns the place with the most open view of a cave's mouth.
func (g *Generator) before(c *cave) (eye fixed.Vec) {
	least := math.MaxInt
	for aside := -48; aside <= 48; aside += 12 {
		hidden := fixed.Abs(aside)
		for i := range 15 {
			p := c.mouth().Sub(fixed.Heading(c.heading+aside+(i%3-1)*25, 0).Times(20 + i/3*18))
			hidden += max(g.Ground(p.X, p.Y)-c.mouth().Z, 0)
		}
		if out := c.mouth().Sub(fixed.Heading(c.heading+aside, 0).Times(porchRadius - widestProp)); hidden < least {
			least, eye = hidden, g.over(out.X, out.Y, 0)
			eye.Z = max(eye.Z+18, c.mouth().Z+24)
		}
	}
	return eye
}

// Views lists the best views, the opening one first.
func (g *Generator) Views() (views []View) {
	if m, ok := g.shape.(*mapped); ok {
		x, y := m.half()
		far := min(max(x, y, 64), 8000)
		corner := g.over(-far*5/4, -far*5/4, 0)
		corner.Z = max(corner.Z, g.summit>>4) + far*2/3
		views = []View{{"Overview", corner, g.over(-far/8, -far/8, 0), 45}, {"Middle", g.over(0, 0, tallestProp), g.over(far/2, far/2, tallestProp/2), 55}}
	} else {
		at := func(right, ahead, height int) fixed.Vec {
			x, y := InView(g.hand*right, ahead)
			return g.over(x, y, height)
		}
		eye, target := at(-20, -110, 44), at(0, 900, 0)
		eye.Z = max(eye.Z, g.water+150)
		target.Z = eye.Z + 20
		views = []View{{"Valley", eye, target, 52}, {"River", at(270, 140, 22), at(-260, 900, 110), 55}, {"From above", at(500, -900, 900), at(-100, 1500, 0), 50}}
	}
	if c := g.caveAt(0, 0, 0); c != nil {
		rise := fixed.Vec{Z: 17}
		views = append(views,
			View{"Cave mouth", g.before(c), c.vaults[4].floor.Add(fixed.Vec{Z: 30}), 60},
			View{"Grotto", c.vaults[caveSteps-2].floor.Add(rise), c.grotto().floor.Add(rise), 68})
	}
	for i := range views {
		views[i].Eye = g.clear(views[i].Eye)
	}
	return views
}

// Home returns the middle of a heightmap, up to 1,024 voxels wide, from under its lowest land to over its highest tree.
func (g *Generator) Home() (home world.Box, ok bool) {
	m, ok := g.shape.(*mapped)
	if !ok {
		return home, false
	}
	x, y := m.half()
	x, y = min(x+1, 512), min(y+1, 512)
	lo, hi := g.land(patch{reach: -max(x, y)})>>4-32, max(g.land(patch{reach: max(x, y)})>>4, g.water)+tallestProp
	return world.Box{Min: world.Pos{int32(-x), int32(-y), int32(lo)}, Max: world.Pos{int32(x), int32(y), int32(hi)}}, true
}
