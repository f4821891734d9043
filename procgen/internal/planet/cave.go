package planet

import (
	"math/bits"
	"slices"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
)

// Lengths in voxels.
const (
	caveReach  = 704 // from its mouth
	caveStride = 8   // from one vault to the next
	caveDrop   = 3   // in a stride, where it descends
	porch      = 72  // about its mouth nothing stands
	lining     = 3   // of its walls and floor
)

// The strides from a cave's mouth to its first chamber, where it forks, and on from there to its hall and to its grotto.
const chamberStrides, hallStrides, grottoStrides = 34, 28, 20

// A vault is a ball of air over a floor, which may slope.
type vault struct {
	floor  fixed.Vec // under its middle
	frame            // which faces into the cave
	radius int
	tilt   fixed.Vec // the floor's normal
}

// rise is the height of a vault's middle over its floor.
func (v *vault) rise() int { return v.radius * 9 / 20 }

func (v *vault) middle() fixed.Vec { return v.floor.Add(v.up.Times(v.rise())) }

// A cave is a passage that leads down from a mouth to a chamber, and forks there. The zero cave is none.
type cave struct {
	box    fixed.Box // voxels, with its porch
	vaults []vault
	way    []vault // the main one, from the mouth
	// The tones of these three are roles.
	pockets, ornaments, stones []ball
	openings                   []ball // where it is near the surface
}

func (c *cave) opensNear(at fixed.Vec) bool {
	return slices.ContainsFunc(c.openings, func(b ball) bool {
		d := at.Sub(b.at)
		return d.Dot(d) < b.radius*b.radius
	})
}

var caves = memo.NewTable[square, cave](1 << 12)

// cavesNear returns those that may reach a box.
func (g *Generator) cavesNear(box fixed.Box) (near []*cave) {
	if g.CavePercent == 0 {
		return nil
	}
	add := func(c *cave) {
		if len(c.vaults) > 0 && c.box.Overlaps(&box) {
			near = append(near, c)
		}
	}
	add(g.homeCave)
	// A square of 102 m has one at most. Those of an asteroid are smaller.
	g.under(box.Grow(caveReach), min(bits.Len(uint(g.radius)), 10), 0, func(q square) {
		c := caves.Find(g.owner, q.slot(), q)
		if c == nil {
			c = caves.Keep(g.owner, q.slot(), q, g.planCaveIn(q))
		}
		add(c)
	})
	return near
}

func (g *Generator) planCaveIn(q square) *cave {
	r := q.seed(g.hollows).Rand()
	u, v := q.corner()
	side := min(1<<q.shift, g.edge())
	// On an asteroid a square is wider than its quarter of a face.
	u, v = max(u, -g.edge())+r.Range(0, side-1), max(v, -g.edge())+r.Range(0, side-1)
	dir := g.towards(q.face, u, v)
	if !r.Chance(g.CavePercent) || max(fixed.Abs(u), fixed.Abs(v)) > g.edge() || apart(dir, top) < g.chord(min(caveReach, g.radius)) {
		return new(cave)
	}
	return g.planCave(g.uphill(dir), dir, r)
}

// planHomeCave tries places behind the opening view until one has room for a whole cave, and otherwise takes the longest.
func (g *Generator) planHomeCave() *cave {
	best, r := new(cave), g.hollows.Rand()
	for try := 0; try < 32 && g.CavePercent > 0 && len(best.way) < chamberStrides+hallStrides; try++ {
		heading := 270 + r.Spread(50+4*try)
		out := fixed.Heading(heading, 0).Times(min(r.Range(130, 200), g.radius/2))
		dir := g.nearTop(out.X, out.Y)
		if c := g.planCave(frameAt(dir).turned(heading), dir, r); len(c.way) > len(best.way) {
			best = c
		}
	}
	return best
}

// uphill returns the frame that faces up the slope at a place.
func (g *Generator) uphill(dir fixed.Vec) frame {
	f, here := frameAt(dir), g.ground(dir)
	rise := func(along fixed.Vec) int {
		return g.ground(direction(g.at(dir, 0).Add(along.Times(porch*voxel)))) - here
	}
	f.ahead = f.vector(fixed.Vec{X: rise(f.ahead) | 1, Y: rise(f.left)}.Unit())
	return f.carried(dir)
}

// A digger plans one cave.
type digger struct {
	*Generator
	*cave
	*fixed.Rand
}

// planCave plans the one whose mouth is in a direction, and which goes in the way that a frame faces.
func (g *Generator) planCave(f frame, dir fixed.Vec, r *fixed.Rand) *cave {
	d := digger{g, new(cave), r}
	mouth := vault{floor: g.at(dir, g.ground(dir)), frame: f}
	if d.way = d.passage(mouth, chamberStrides, 42*voxel); len(d.way) < chamberStrides/2 {
		return new(cave)
	}
	if fork := d.way[len(d.way)-1]; len(d.way) == chamberStrides {
		side := 2*r.Range(0, 1) - 1
		fork.frame = fork.turned(-20 * side)
		d.way = append(d.way, d.passage(fork, hallStrides, 64*voxel)...)
		fork.frame = fork.turned(100 * side)
		d.passage(fork, grottoStrides, 30*voxel)
	}
	d.openings = append(d.openings, ball{at: mouth.floor, radius: porch * voxel})
	at := shr(mouth.floor, voxelShift)
	d.box = fixed.Around(at, at).Grow(porch)
	for i := range d.vaults {
		at := shr(d.vaults[i].middle(), voxelShift)
		d.box = d.box.Union(fixed.Around(at, at).Grow(d.vaults[i].radius>>voxelShift + widestProp))
	}
	for _, b := range d.stones {
		at := shr(b.at, voxelShift)
		d.box = d.box.Union(fixed.Around(at, at).Grow(2 * widestProp))
		d.openings = append(d.openings, ball{at: b.at, radius: b.radius * 5 / 4})
	}
	return d.cave
}

// roof returns the height of the ground over a vault's floor, and whether that ground is dry.
func (d digger) roof(v *vault) (height int, dry bool) {
	ground := d.ground(direction(v.floor))
	return ground - d.heightOf(v.floor), ground > 4*voxel || !d.wet()
}

// passage digs on from a vault to a room, and returns its own vaults. It ends early at the sea, or where it comes out of a hillside.
func (d digger) passage(v vault, strides, room int) (way []vault) {
	const level = 7                                 // strides to either side of a room, whose floor would undercut a slope
	last := max(level, room/voxel*4/3/caveStride+1) // a hall's bays reach further
	first, bend, radius := len(d.vaults) == 0, 0, 19*voxel
	for i := range strides {
		roof, dry := d.roof(&v)
		if !dry || roof < 0 && i > 2 {
			return way
		}
		drop := caveDrop * voxel
		if i >= strides-last || i < level && !first || d.heightOf(v.floor) < -d.radius*voxel*2/5 {
			drop = 0
		}
		radius = fixed.Clamp(radius+d.Spread(2*voxel), 17*voxel, 23*voxel)
		v.radius, v.tilt = radius, v.up.Add(v.ahead.Times(drop*fixed.One/(caveStride*voxel))).Unit()
		way = append(way, v)
		d.add(v, roof)
		// An alcove to one side makes the walls uneven.
		alcove := v
		alcove.floor, alcove.radius = v.floor.Add(v.left.Times(d.Spread(radius*2/3))), radius*d.Range(55, 105)/100
		d.add(alcove, roof)
		d.pock(&v, roof, 3)
		if first && d.airy() && i >= 4 && i <= 12 {
			d.outcrop(&v)
		}
		if roof > 2*radius && i%6 == 3 {
			d.crystals(&v, d.Range(0, 1)*180+90, d.Range(6, 10)*voxel, AmberCrystal)
		}
		if i == strides-1 {
			d.room(v, min(room, (roof-12*voxel)*2/3))
		}
		if bend = fixed.Clamp(bend+d.Spread(3), -5, 5); i < level || i >= strides-level {
			bend = 0
		}
		v.floor = v.floor.Add(v.vector(fixed.Vec{X: caveStride * voxel, Z: -drop}))
		v.frame = v.turned(bend).carried(direction(v.floor))
	}
	return way
}

func (d digger) add(v vault, roof int) {
	d.vaults = append(d.vaults, v)
	if roof < 2*v.radius+sunken*voxel {
		d.openings = append(d.openings, ball{at: v.floor.Add(v.up.Times(roof)), radius: v.radius + 14*voxel})
	}
}

// pock leaves so many hollows in a vault's walls and roof, where water swirled.
func (d digger) pock(v *vault, roof, count int) {
	if roof < 3*v.radius/2+16*voxel {
		return
	}
	for range count {
		out := fixed.Heading(d.Range(0, 359), d.Range(0, 55)+d.Range(0, 1)*d.Range(0, 35)).Times(v.radius * 9 / 10)
		role := [...]Role{Limestone, Limestone, Flowstone}[d.Range(0, 2)]
		d.pockets = append(d.pockets, ball{v.middle().Add(v.vector(out)), 3*voxel + d.Range(0, v.radius/5), int(role)})
	}
}

// outcrop heaps rock over a vault near the mouth, which makes a porch even on level ground.
func (d digger) outcrop(v *vault) {
	for side := -1; side <= 1; side += 2 {
		dir := direction(v.floor.Add(v.left.Times(side * d.Range(4, 24) * voxel)))
		d.stones = append(d.stones, ball{d.at(dir, d.ground(dir)+d.Range(0, 5)*voxel), d.Range(16, 27) * voxel, int(PaleCrag) + d.Range(0, 1)})
	}
}

// room widens a vault into a dome with bays, and hangs it with dripstone. The middle is left free.
func (d digger) room(v vault, radius int) {
	if radius < v.radius {
		return
	}
	v.radius = radius
	roof, _ := d.roof(&v)
	d.add(v, roof)
	for i := range 7 {
		bay := v
		bay.floor, bay.radius = v.floor.Add(v.vector(fixed.Heading(i*137, 0).Times(radius*d.Range(35, 55)/100))), radius*d.Range(45, 70)/100
		d.add(bay, roof)
		d.pock(&bay, roof, 10)
		if fallen := fixed.Heading(i*137+60, 0).Times(radius * 3 / 4); fixed.Abs(fallen.Y) > 20*voxel {
			d.stones = append(d.stones, ball{v.floor.Add(v.vector(fallen)), d.Range(radius/12, radius/6), int(Rock)})
		}
	}
	d.pock(&v, roof, radius/voxel*2)
	for i := range radius / voxel / 2 {
		out := radius * d.Range(30, 85) / 100
		across := fixed.Heading(i*137+d.Spread(20), 0).Times(out)
		foot, ceiling := v.floor.Add(v.vector(across)), v.rise()+fixed.Sqrt(radius*radius-out*out)
		long, aside := ceiling*d.Range(15, 45)/100, fixed.Abs(across.Y) > 14*voxel
		if !aside {
			long = min(long, ceiling-24*voxel) // it clears a person's head
		}
		d.spike(foot.Add(v.up.Times(ceiling+8*voxel)), foot.Add(v.up.Times(ceiling-long)), 2*voxel+long/9, Calcite)
		if aside && d.Chance(45) {
			d.spike(foot, foot.Add(v.up.Times(long*3/4)), 2*voxel+long/8, Calcite)
		}
	}
	for i := range 4 {
		d.crystals(&v, 45+90*i+d.Spread(15), radius*d.Range(18, 30)/100, [...]Role{BlueCrystal, AmberCrystal, AmberCrystal, AmberCrystal}[i])
	}
}

func (d digger) spike(from, to fixed.Vec, thick int, role Role) {
	taper(from, to, thick, voxel*5/4, int(role), voxel, func(b ball) { d.ornaments = append(d.ornaments, b) })
}

// crystals puts a cluster at the foot of a vault's wall, at an angle from the way ahead.
func (d digger) crystals(v *vault, angle, height int, role Role) {
	foot := v.floor.Add(v.vector(fixed.Heading(angle, 0).Times(v.radius * 3 / 4)))
	for i := range 4 {
		d.spike(foot, foot.Add(v.vector(fixed.Heading(i*137, 88-i*d.Range(9, 14)).Times(height*(8-i)/8))), voxel+height/10, role)
	}
}

func (c *canvas) drawCave(cave *cave) {
	shrink := (voxel<<c.Level - voxel) / 2 // coarse cells err towards solid
	for i := range cave.vaults {
		v := &cave.vaults[i]
		middle, down := v.middle(), fixed.Vec{}.Sub(v.tilt)
		floor := v.rise() * (v.tilt.Dot(v.up) >> fixed.Shift) >> fixed.Shift
		c.drawBall(&c.hollow, middle, v.radius-shrink, []cut{{down, floor - shrink}})
		c.drawBall(c.layer(Clay), middle, v.radius+lining*voxel, []cut{{v.tilt, voxel - floor}, {down, floor + lining*voxel}})
		c.drawBall(c.layer(Limestone), middle, v.radius+lining*voxel, []cut{{down, floor}})
	}
	for i, b := range cave.stones {
		c.drawStone(b, &cave.way[0].frame, fixed.Seed(b.at.X+i).Rand())
	}
	if c.Level < lastPropLevel-1 {
		for _, b := range cave.pockets {
			c.drawBall(&c.hollow, b.at, b.radius-shrink, nil)
			c.drawBall(c.layer(Role(b.tone)), b.at, b.radius+2*voxel, nil)
		}
		for _, b := range cave.ornaments {
			c.drawBall(c.layer(Role(b.tone)), b.at, b.radius+c.swell(), nil)
		}
	}
}
