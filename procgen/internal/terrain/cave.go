package terrain

import (
	"math"

	"karst/procgen/internal/fixed"
)

// The land is divided into districts, each with at most one cave, which lies wholly within it.
const (
	districtShift = 11
	districtEdge  = 1 << districtShift
	caveReach     = 480 // the most that a cave extends from its mouth, in voxels
	caveSteps     = 42  // vaults from the mouth to the grotto
	caveStride    = 6   // voxels from one to the next, which is one lower
	porchSteps    = 11  // those that may be open to the sky
	porchRadius   = 124 // voxels about the mouth that hold them all
	headroom      = 24  // nothing hangs lower over a floor
	poolDepth     = 6
	wallDepth     = 3 // how far beds show behind a wall
)

// A vault is the upper part of an ellipsoid, over a level floor.
type vault struct {
	floor          fixed.Vec
	radius, height int
}

// A cave is a winding passage from a mouth in a hillside down to a grotto with a pool and crystals.
type cave struct {
	district [2]int
	vaults   []vault // from the mouth to the grotto; none if the district has no cave
	heading  int     // of the mouth, inwards, in degrees
	pool     vault   // upside down
	props    []prop
	box      fixed.Box
}

func (c *cave) mouth() fixed.Vec { return c.vaults[0].floor }

func (c *cave) grotto() vault { return c.vaults[caveSteps] }

// opensNear reports whether the ground at a place may be cut away. c may be nil.
func (c *cave) opensNear(x, y int) bool {
	return c != nil && length(x-c.mouth().X, y-c.mouth().Y) < porchRadius
}

// caveAt returns the cave of the district that holds a place, if there is one and a level shows it.
func (g *Generator) caveAt(x, y, level int) *cave {
	if level > maxPropLevel || g.CavePercent == 0 {
		return nil
	}
	// The origin is well within a district, and no tile with props lies in two.
	district := [2]int{(x + districtEdge/4) >> districtShift, (y + districtEdge/4) >> districtShift}
	slot := &g.caves[district[0]&7|district[1]&7<<3]
	c := slot.Load()
	if c == nil || c.district != district {
		c = g.prospect(district)
		slot.Store(c)
	}
	if c.vaults == nil {
		return nil
	}
	return c
}

// prospect gives a district a cave at the best of some places: level, dry ground at the foot of a steep rise.
func (g *Generator) prospect(district [2]int) *cave {
	r, best, bestScore, tries := g.lots.At(district[0], district[1], 1).Rand(), &cave{district: district}, -150, 100
	if !r.Chance(g.CavePercent) && district != [2]int{} {
		return best
	}
	if district == [2]int{} {
		bestScore, tries = math.MinInt, 300 // the template has cameras at this one
	}
	within := func(d int) int { return d<<districtShift - districtEdge/4 + r.Range(caveReach, districtEdge-caveReach) }
	for range tries {
		at := fixed.Vec{X: within(district[0]), Y: within(district[1])}
		if at.Z = g.Ground(at.X, at.Y) + 1; at.Z < g.water+6 || at.Z > g.snow {
			continue
		}
		uphill := fixed.Vec{X: g.Ground(at.X+40, at.Y) - g.Ground(at.X-40, at.Y), Y: g.Ground(at.X, at.Y+40) - g.Ground(at.X, at.Y-40)}
		if length(uphill.X, uphill.Y) < 12 {
			continue
		}
		for heading := r.Range(0, 44); heading < 360; heading += 45 {
			if fixed.Heading(heading, 0).Dot(uphill.Unit()) < fixed.One*fixed.One*9/10 {
				continue
			}
			along := func(n int) int { p := at.Add(fixed.Heading(heading, 0).Times(n)); return g.Ground(p.X, p.Y) - at.Z }
			score := min(along(36), 70) + min(along(60), 70)
			if district == [2]int{} && fixed.Heading(heading, 0).Dot(at.Unit()) > fixed.One*fixed.One/2 {
				score *= 2 // it faces the opening view
			}
			if score -= 3 * fixed.Abs(along(8)); score <= bestScore {
				continue
			}
			// The ground before it should be open, and no cleft.
			for _, aside := range [...]int{115, 150, 180, 210, 245} {
				p := at.Add(fixed.Heading(heading+aside, 0).Times(50))
				score -= 2 * fixed.Abs(g.Ground(p.X, p.Y)-at.Z)
			}
			if score -= 2 * fixed.Abs(along(-24)); score > bestScore {
				if c := g.dig(at, heading, g.lots.At(at.X, at.Y, 2).Rand()); c != nil {
					best, bestScore, c.district = c, score, district
				}
			}
		}
	}
	return best
}

// dig plans a cave, or returns nil if it would break out of the ground beyond its porch, or meet water.
func (g *Generator) dig(at fixed.Vec, heading int, r *fixed.Rand) *cave {
	c, bend := &cave{heading: heading}, r.Range(3, 5)*(2*r.Range(0, 1)-1)
	for step := range caveSteps {
		// The passage is wide at its mouth, and bends one way and then the other.
		flare := max(8-step, 0)
		c.vaults = append(c.vaults, vault{at, 14 + flare*3/2 + r.Range(0, 5), 28 + 5*flare/2 + r.Range(0, 6)})
		if step > 4 {
			heading += bend * fixed.Cos((step-4)*9) >> fixed.Shift
		}
		if at = at.Add(fixed.Heading(heading, 0).Times(caveStride)); step > 3 && step < caveSteps-9 {
			at.Z--
		}
	}
	around := func(angle, distance int) fixed.Vec { return at.Add(fixed.Heading(heading+angle, 0).Times(distance)) }
	at = around(0, 36)
	c.vaults = append(c.vaults, vault{at, 62, 66})
	for angle := -110; angle <= 110; angle += 55 {
		c.vaults = append(c.vaults, vault{around(angle+r.Spread(15), r.Range(42, 58)), r.Range(30, 42), r.Range(36, 56)})
	}
	c.pool = vault{around(r.Spread(30), 20), 32, poolDepth}
	c.box = fixed.Around(at, at)
	for i, v := range c.vaults {
		reach := v.radius * 5 / 4
		for _, side := range [...]fixed.Vec{{}, {X: reach}, {X: -reach}, {Y: reach}, {Y: -reach}} {
			if ground := g.Ground(v.floor.X+side.X, v.floor.Y+side.Y); ground < g.water+3 || i >= porchSteps && ground < v.floor.Z+v.height+8 {
				return nil
			}
		}
		c.box = c.box.Union(fixed.Around(v.floor.Sub(fixed.Vec{X: reach, Y: reach, Z: poolDepth}), v.floor.Add(fixed.Vec{X: reach, Y: reach, Z: v.height})).Grow(2 * wallDepth))
	}
	c.furnish(r, around)
	return c
}

// furnish lights the way with crystals, and rings the pool with them and with stalagmites.
func (c *cave) furnish(r *fixed.Rand, around func(angle, distance int) fixed.Vec) {
	all := models()
	put := func(m *model, at fixed.Vec, tip Role) {
		at.Z -= sunken
		c.props = append(c.props, prop{m, at, uint8(r.Range(0, 7)), [...]Role{DarkBed, tip, tip}})
	}
	for step := 9; step < caveSteps; step += 7 {
		v := c.vaults[step]
		side := c.vaults[step+1].floor.Sub(v.floor).Unit().Cross(fixed.Vec{Z: fixed.One}).Times((v.radius - 3) * (step&1*2 - 1))
		put(&all.crystals[r.Range(0, 1)], v.floor.Add(side), Crystal)
	}
	put(&all.crystals[3], around(r.Spread(12), 62), Crystal)
	for angle := -130; angle <= 130; angle += r.Range(9, 17) {
		if at := around(angle, r.Range(50, 68)); r.Chance(40) {
			put(&all.crystals[r.Range(0, 2)], at, Crystal)
		} else {
			put(&all.stalagmites[r.Range(0, len(all.stalagmites)-1)], at, PaleBed)
		}
	}
}

// rise returns the height of a vault over its floor at a place, in voxels, were it larger by a margin.
func (v *vault) rise(x, y, rough, margin int) int {
	dx, dy, radius := x-v.floor.X, y-v.floor.Y, v.radius+margin
	left := radius*radius - (dx*dx+dy*dy)*(fixed.One+rough/3)>>fixed.Shift
	if left <= 0 {
		return 0
	}
	return fixed.Sqrt(left<<8) * (v.height + margin) / radius >> 4
}

// A section is a cave at one X and Y. Heights are in voxels, and each range excludes its end.
type section struct {
	bed, floor, roof int  // water from bed to floor, and air from there to roof
	wallFrom, wallTo int  // the rock in this range shows its beds
	ground           Role // of the floor
}

// sectionAt works out a section from those of a cave's vaults that are near.
func (g *Generator) sectionAt(c *cave, near []vault, x, y, margin int) (s section, found bool) {
	const far = 1 << 30
	s = section{floor: far, roof: -far, wallFrom: far, wallTo: -far}
	p := patch{x: x, y: y}
	rough := g.meadows[2].wave(p)
	for i := range near {
		v := &near[i]
		if outer := v.rise(x, y, rough, wallDepth); outer > 0 {
			s.wallFrom, s.wallTo = min(s.wallFrom, v.floor.Z-1), max(s.wallTo, v.floor.Z+outer)
			if inner := v.rise(x, y, rough, margin); inner > 0 {
				s.floor, s.roof = min(s.floor, v.floor.Z), max(s.roof, v.floor.Z+inner)
			}
		}
	}
	if s.bed = s.floor; s.floor == c.pool.floor.Z {
		s.bed -= c.pool.rise(x, y, rough, 0)
	}
	s.ground = [...]Role{DarkBed, Scree, Scree, GreyBed}[fixed.Clamp(rough>>14+2, 0, 3)]
	// The roof breaks off in slabs, and stalactites hang where it is high.
	if room := s.roof - s.floor - headroom; room > 0 {
		slabs := max(g.meadows[2].wave(patch{x: 2*y + 500, y: 2 * x})+fixed.One/4, 0) >> (fixed.Shift - 2) * 2
		drip := max(g.meadows[2].wave(patch{x: 3 * x, y: 3 * y})-fixed.One/5, 0) * room * 2 >> fixed.Shift
		s.roof -= min(slabs+drip, room)
	}
	return s, s.wallFrom < far
}

func (g *Generator) paintCave(c *canvas, t *tile, cave *cave) {
	for i := range cave.props {
		c.stamp(&cave.props[i])
	}
	var near []vault
	for _, v := range cave.vaults {
		if box := fixed.Around(v.floor, v.floor).Grow((v.radius + wallDepth) * 5 / 4); box.Min.X <= c.Box.Max.X && box.Max.X >= c.Box.Min.X && box.Min.Y <= c.Box.Max.Y && box.Max.Y >= c.Box.Min.Y {
			near = append(near, v)
		}
	}
	level := c.Level
	up := func(z int) int { return (z + 1<<level - 1) >> level }
	for y := 0; y < len(t.columns) && near != nil; y++ {
		for x := range t.columns[y] {
			// A coarse cave is smaller, so that no wall opens with distance.
			s, found := g.sectionAt(cave, near, c.Box.Min.X+x<<level+1<<level/2, c.Box.Min.Y+y<<level+1<<level/2, -(1 << level / 2))
			if !found {
				continue
			}
			column := &t.columns[y][x]
			ground := c.below(int(column.top))
			if s.floor < s.roof {
				c.taken[y][x] |= c.between(up(s.floor), s.roof>>level) & ground
				c.paint(x, y, Water, c.between(up(s.bed), up(s.floor)))
				c.paint(x, y, s.ground, c.between(up(s.bed)-1, up(s.bed))&ground)
			}
			g.strata.paint(c, x, y, int(column.dip), c.between(s.wallFrom>>level, up(s.wallTo))&c.below(int(column.top)-int(column.thickness)))
		}
	}
}
