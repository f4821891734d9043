package cavern

import (
	"karst/procgen/internal/cavenet"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// A bed is what a hollow of a network has at its floor. Lengths are in voxels.
type bed struct {
	level             int
	laid              bool      // its floor is the level's
	low               bool      // it is too low for a slope of rubble at its walls
	lit               bool      // daylight reaches it
	shaft             int       // how far up its axis is kept clear
	dish, shore, bank int       // the depth of its channel, how far that reaches from the middle line, and the width of its sides
	current           fixed.Vec // the way that its water runs, if it does
}

// channel sinks a bed for water of some depth.
func (b *bed) channel(depth, shore int) {
	b.dish, b.shore, b.bank = depth+cavenet.Bank, shore, min(shore*2/3, 44)
}

// floorsAt remembers the floor that was last asked for at one place in plan.
type floorsAt struct{ level, floor int }

// lift returns how far a hollow's floor lies over its middle line, in sixteenths. p is so high over that line, and the
// root of squared from it.
func (f *floorsAt) lift(g *Generator, h *hollow, p fixed.Vec, height, squared int) (lift int) {
	if g.dug == nil {
		if f.level == unknown {
			f.level, f.floor = 0, g.lift(p.X, p.Y)
		}
		return f.floor
	}
	if h.laid {
		if f.level != h.level {
			f.level, f.floor = h.level, g.Net.Ground.Floor(h.level, p.X, p.Y)
		}
		lift = fixed.Clamp(f.floor-p.Z*voxel+height, -h.swell*voxel, h.swell*voxel)
	}
	if shore := h.shore * voxel; squared < shore*shore {
		lift -= h.dish * voxel * fixed.Ramp(shore-fixed.Sqrt(squared), 0, h.bank*voxel) >> fixed.Shift
	}
	return lift
}

// leansAt is how canyons lean over one place in plan. A stream's bends move as it cuts down, so both walls lean together.
type leansAt struct {
	x, y  fixed.Shaft
	ready bool
}

func (l *leansAt) at(g *Generator, p fixed.Vec, z, most int) (x, y int) {
	if !l.ready {
		u, v := p.X*700+p.Y*400, p.Y*700-p.X*400
		*l = leansAt{g.floorSeed.Shaft(u, v), g.siteSeed.Shaft(u, v), true}
	}
	return l.x.At(z*2100+p.X*150) * most >> fixed.Shift, l.y.At(z*2100+p.Y*150+30000) * most >> fixed.Shift
}

func (c *canvas) sortHollows() {
	c.wet, c.lit = c.wet[:0], c.lit[:0]
	for _, h := range c.hollows {
		if h.dish > 0 {
			c.wet = append(c.wet, h)
		}
		if h.lit {
			c.lit = append(c.lit, h)
		}
	}
}

// A pool is the water over one place in plan.
type pool struct {
	bottom, table int // heights; the table is the first that is dry
	role          Role
}

// poolAt returns the water of those hollows whose level is near a height. Floors lie over their table except in a channel,
// so all the air under the table near one is water, and none of it can spill.
func (g *Generator) poolAt(wet []*hollow, p fixed.Vec) (found pool) {
	const margin = 12 // voxels by which sampling may widen a channel
	level, nearest := fixed.FloorDiv(p.Z+g.Net.Gap/2, g.Net.Gap), 1<<40
	var current fixed.Vec
	dish := 0
	for _, h := range wet {
		if h.level != level || p.X < h.box.Min.X || p.X > h.box.Max.X || p.Y < h.box.Min.Y || p.Y > h.box.Max.Y {
			continue
		}
		x, y, _ := h.locate(p)
		if squared, reach := x*x+y*y, (h.shore+margin)*voxel; squared < reach*reach {
			if dish = max(dish, h.dish); h.current != (fixed.Vec{}) && squared < nearest {
				nearest, current = squared, fixed.Vec{X: h.current.X, Y: h.current.Y}
			}
		}
	}
	if dish == 0 {
		return pool{}
	}
	ground := g.Net.Ground
	table := ground.Table(level, p.X, p.Y)
	found = pool{table - dish - 3, table, water}
	// Water is white where it runs over a step, and for a way below.
	for _, near := range [...]fixed.Vec{{X: 4}, {X: -4}, {Y: 4}, {Y: -4}, current.Unit().Times(-14)} {
		if ground.Table(level, p.X+near.X, p.Y+near.Y) != table {
			found.role = foam
			return found
		}
	}
	if current != (fixed.Vec{}) {
		// Twice the headings, turned by half of one, round to the nearest.
		turned := fixed.Vec{X: current.X*64277 - current.Y*12785, Y: current.Y*64277 + current.X*12785}
		found.role = stream + Role(world.HeadingOf(int64(turned.X), int64(turned.Y))/2)
	}
	return found
}

// fillBeds fills the air of a brick with the water of its channels. Every 4x4 voxels in plan share a pool.
func (c *canvas) fillBeds(corner fixed.Vec, air *world.Mask) {
	if len(c.wet) == 0 || c.Level > lastExactLevel || air.Empty() {
		return
	}
	// No table is far from a multiple of the gap.
	const under, over = 20, 24
	edge := world.BrickSize << c.Level
	base := fixed.FloorDiv(corner.Z+edge/2+c.Net.Gap/2, c.Net.Gap) * c.Net.Gap
	if corner.Z >= base+over || corner.Z+edge <= base-under {
		return
	}
	cells := 4 >> c.Level
	for y := 0; y < world.BrickSize; y += cells {
		for x := 0; x < world.BrickSize; x += cells {
			p := c.poolAt(c.wet, fixed.Vec{X: corner.X + x<<c.Level + 2, Y: corner.Y + y<<c.Level + 2, Z: base})
			var wet world.Mask
			for z := range world.BrickSize {
				if height := corner.Z + z<<c.Level; height < p.table && height+1<<c.Level > p.bottom && p.role != 0 {
					for row := range cells {
						wet.AddRow(y+row, z, (1<<cells-1)<<x)
					}
				}
			}
			if wet.And(air); !wet.Empty() {
				c.take(air, &wet, p.role)
			}
		}
	}
}

// coverAt returns what lies on the floor at a place in a brick's lowest layer. Under land, moss grows only where there is daylight.
func (c *canvas) coverAt(p fixed.Vec) Role {
	if !c.outdoors() {
		return c.cover(p.X, p.Y)
	}
	return c.coverUnderLand(c.lit, p)
}

func (g *Generator) coverUnderLand(lit []*hollow, p fixed.Vec) Role {
	n := g.floorSeed.Noise2(p.X*1900-p.Y*800, p.Y*1900+p.X*800) + g.wallSeed.Noise2(p.X*15000, p.Y*15000)/3
	for _, h := range lit {
		if p.Z+world.BrickSize <= h.box.Min.Z || p.Z > h.box.Max.Z {
			continue
		}
		// It thins out over the last voxels of the light's reach.
		x, y, _ := h.locate(p)
		if within := (h.radius+12)*voxel - fixed.Sqrt(x*x+y*y); within > 0 && n > fixed.One/3-min(within, 20*voxel)*88 {
			return moss
		}
	}
	if n < -fixed.One/10 {
		return gravel
	}
	return silt
}
