package planet

import (
	"slices"

	"karst/procgen/internal/fixed"
)

// lastPropLevel is the coarsest with trees, boulders and caves. Beyond it woods are a canopy.
const lastPropLevel = 3

// A prop is a plant or a boulder in its place.
type prop struct {
	model  *model    // nil for a boulder
	foot   fixed.Vec // to within a few voxels of the ground
	height int       // a boulder's is its radius
	seed   fixed.Seed
	roles  [tones]Role
}

// appendProp adds what stands in the lot of four posts that begins at i, j: a tree, a bush, a boulder or nothing.
func (g *Generator) appendProp(props []prop, q square, s *grid, i, j, slope int) []prop {
	step := postShift(lastPropLevel)
	u, v := q.corner()
	p := prop{seed: q.seed(g.lots).At(i, j, 0)}
	r := p.seed.Rand()
	du, dv, roll := r.Range(2, 2<<step-3), r.Range(2, 2<<step-3), r.Range(0, one-1)
	u, v = u+i<<step+du, v+j<<step+dv
	i, j = i+du>>step, j+dv>>step
	here := &s.spots[j][i]
	if max(fixed.Abs(u), fixed.Abs(v)) > g.edge() || g.radius < caveRadius || slope > cragSlope || g.wet() && here.height < voxel {
		return props
	}
	// Trees are small on a small world, and where it is cold.
	size := min(2+g.radius/1000, 2+here.warmth/(2*degree), 7)
	pick := func(from []model) *model { return &from[fixed.Clamp(size-r.Range(0, 5), 0, len(from)-1)] }
	woods, open := g.woods(here, slope, 0), g.home.clearing.at(s.dirs[j][i], 0) > one
	stones := 2*percent + min(slope, one)/10 + max(here.patch, 0)/8 + here.ejecta/6
	switch all := models(); {
	case roll < mul(woods, 80*percent) && !open:
		if p.model, p.roles = pick(all.broadleaves), [...]Role{Bark, Leaves, LightLeaves}; here.warmth+r.Spread(5*degree) < needleWarmth {
			p.model, p.roles = pick(all.conifers), [...]Role{Bark, DarkNeedles, Needles}
		}
	case roll > one-stones && (here.warmth > 0 || g.IcePercent == 0):
		p.height, p.roles[core] = r.Range(3*voxel, 5*voxel)+r.Range(0, 3*voxel)*r.Range(0, 2), PaleCrag+Role(r.Range(0, 2))
		if g.airy() && here.damp < -36*percent {
			p.roles[core] = StonyDesert
		}
	case roll > 78*percent && roll < 78*percent+min(woods*4, 10*percent):
		p.model, p.roles = &all.bushes[r.Range(0, len(all.bushes)-1)], [...]Role{Bark, Leaves, LightLeaves}
	default:
		return props
	}
	if p.model != nil {
		p.height = p.model.height
	}
	dir := g.towards(q.face, u, v)
	if apart(dir, top) < g.chord(24) {
		return props // the opening view and the spawn are there
	}
	du, dv = du<<(fractionShift-step)&(one-1), dv<<(fractionShift-step)&(one-1)
	p.foot = g.at(dir, lerp(lerp(here.height, s.spots[j][i+1].height, du), lerp(s.spots[j+1][i].height, s.spots[j+1][i+1].height, du), dv))
	return append(props, p)
}

// clearOfCaves removes the props that would hang over a cave's mouth, or hide it.
func (g *Generator) clearOfCaves(props []prop) []prop {
	if len(props) == 0 {
		return nil
	}
	box := fixed.Around(props[0].foot, props[0].foot)
	for i := range props {
		box = box.Union(fixed.Around(props[i].foot, props[i].foot))
	}
	for _, c := range g.cavesNear(fixed.Box{Min: shr(box.Min, voxelShift), Max: shr(box.Max, voxelShift)}) {
		props = slices.DeleteFunc(props, func(p prop) bool { return c.opensNear(p.foot) })
	}
	return slices.Clone(props)
}

// drawProps draws those that reach the chunk.
func (c *canvas) drawProps() {
	// A prop that reaches the chunk stands under the part of it that it reaches, or beside that.
	c.under(c.Box.Grow(widestProp+1<<c.Level), postShift(lastPropLevel)+tileShift, 0, func(q square) {
		props := c.tile(tileKey{q, lastPropLevel}).props
		for i := range props {
			c.drawProp(&props[i])
		}
	})
}

func (c *canvas) drawProp(p *prop) {
	foot := shr(p.foot, voxelShift)
	if room := fixed.Around(foot, foot).Grow(p.height>>voxelShift + widestProp); !room.Overlaps(&c.Box) || p.model == nil && c.Level == lastPropLevel {
		return
	}
	dir, r := direction(p.foot), p.seed.Fork(1).Rand()
	crown := shr(p.foot.Add(shr(dir, unitShift-fixed.Shift).Times(p.height)), voxelShift)
	if room := fixed.Around(foot, crown).Grow(widestProp + 1<<c.Level); !room.Overlaps(&c.Box) {
		return
	}
	at, f := p.foot, frameAt(dir).turned(r.Range(0, 359))
	if c.Level <= 1 {
		at = c.at(dir, c.relief.ground(dir))
	}
	if p.model == nil {
		c.drawStone(ball{at, p.height, int(p.roles[core])}, &f, r)
		return
	}
	for _, b := range p.model.levels[c.Level] {
		c.drawBall(c.layer(p.roles[b.tone]), at.Add(f.vector(b.at)), b.radius+c.swell(), nil)
	}
}

// swell is what a solid's radius gains, since coarse cells err towards solid.
func (c *canvas) swell() int { return (voxel<<c.Level - voxel) / 3 }

// drawStone draws a ball with facets, whose tone is its role.
func (c *canvas) drawStone(b ball, f *frame, r *fixed.Rand) {
	var facets [12]cut
	for i := range facets {
		facets[i] = cut{f.vector(fixed.Heading(i*137+r.Spread(25), 80-i*9)), b.radius*r.Range(55, 90)/100 + c.swell()}
	}
	c.drawBall(c.layer(Role(b.tone)), b.at, b.radius*5/4+c.swell(), facets[:])
}
