package cavern

import (
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/raster"
	"karst/world"
)

// paint gives the drawn layers their materials, starting from unbroken rock.
func (c *canvas) paint(buried *world.Chunk) *world.Chunk {
	b := buried.Edit()
	for i := range world.ChunkBricks {
		if air := c.air.Mask(i); air != nil {
			if solid := c.solid.Mask(i); solid != nil {
				air.AndNot(solid)
			}
			b.Set(i, c.paintBrick(i, air, buried.Brick(i)))
		}
	}
	return b.Chunk()
}

func (c *canvas) paintBrick(i int, air *world.Mask, buried *world.Brick) *world.Brick {
	skin := c.skin.Mask(i)
	if skin == nil && air.Empty() {
		return buried
	}
	c.parts = c.parts[:0]
	rock := world.FullMask
	rock.AndNot(air)
	at := world.BrickCorner(i)
	corner := c.Box.Min.Add(fixed.Vec{X: int(at[0]) << c.Level, Y: int(at[1]) << c.Level, Z: int(at[2]) << c.Level})
	for _, role := range bodyRoles {
		c.take(air, c.bodies[role-rubble].Mask(i), role)
	}
	if c.dug == nil {
		c.flood(corner, air)
	} else {
		c.fillBeds(corner, air)
	}
	if id, whole := buried.Uniform(); c.outdoors() && (!whole || id != c.Land.Rock) {
		c.paintLand(corner, buried, &rock, skin, c.floor.Mask(i))
		return world.BrickOf(c.parts)
	}
	if skin != nil {
		rock.AndNot(skin)
		for ore := len(ores) - 1; ore >= 0; ore-- {
			c.take(skin, c.veins[ore].Mask(i), ores[ore]+glowing)
		}
		c.paintFloor(corner, skin, c.floor.Mask(i))
		c.paintBeds(corner, skin)
	}
	if !rock.Empty() {
		c.parts = append(c.parts, world.Part{Material: buried.Palette()[0], Mask: rock})
	}
	return world.BrickOf(c.parts)
}

// paintLand keeps what the caves leave of a brick of land. Only its rock shows beds, and floors lie on all but its water.
func (c *canvas) paintLand(corner fixed.Vec, land *world.Brick, left, skin, floor *world.Mask) {
	c.land = land.AppendParts(c.land[:0])
	for _, part := range c.land {
		if part.Mask.And(left); skin != nil && part.Material != c.ids[water] {
			bare := part.Mask
			bare.And(skin)
			part.Mask.AndNot(skin)
			if c.paintFloor(corner, &bare, floor); part.Material == c.Land.Rock {
				c.paintBeds(corner, &bare)
			} else {
				part.Mask.Or(&bare)
			}
		}
		c.parts = append(c.parts, part)
	}
}

// take gives a role the cells of from that are in shape, which may be nil.
func (c *canvas) take(from, shape *world.Mask, role Role) {
	if shape == nil {
		return
	}
	part := world.Part{Material: c.ids[role], Mask: *shape}
	part.Mask.And(from)
	from.AndNot(shape)
	c.parts = append(c.parts, part)
}

// flood fills the air of a brick up to the water table.
func (c *canvas) flood(corner fixed.Vec, air *world.Mask) {
	var wet world.Mask
	for z := range world.BrickSize {
		height := corner.Z + z<<c.Level
		// A height that is dry at the origin is dry everywhere.
		if c.Level > lastExactLevel || !c.flooded(fixed.Vec{Z: height}) {
			continue
		}
		for word := range 4 {
			if c.flooded(fixed.Vec{X: corner.X + word&1*4<<c.Level, Y: corner.Y + word&2*2<<c.Level, Z: height}) {
				wet[word|z&4] |= 0xffff << (z & 3 * 16)
			}
		}
	}
	if !wet.Empty() {
		c.take(air, &wet, water)
	}
}

// paintFloor takes the cells of the skin that are floor, which may be nil, and covers them.
func (c *canvas) paintFloor(corner fixed.Vec, skin, floor *world.Mask) {
	if floor == nil {
		return
	}
	var covers [rubble - silt]world.Mask
	for word := range 4 {
		for i := range 16 {
			if column := uint64(raster.Same) << i; (floor[word]|floor[word+4])&column != 0 {
				cover := &covers[c.coverAt(corner.Add(fixed.Vec{X: (word&1*4 + i&3) << c.Level, Y: (word&2*2 + i>>2) << c.Level}))-silt]
				cover[word] |= floor[word] & column
				cover[word+4] |= floor[word+4] & column
			}
		}
	}
	for i := range covers {
		c.take(skin, &covers[i], silt+Role(i))
	}
}

// paintBeds colours the cells of a brick by the bed that each lies in.
func (c *canvas) paintBeds(corner fixed.Vec, cells *world.Mask) {
	var tones [silt]world.Mask
	step := 1 << c.Level
	for word := range 4 {
		if cells[word]|cells[word+4] == 0 {
			continue
		}
		// Neighbouring columns mostly share a dip, and are painted together.
		x, y := corner.X+word&1*4*step, corner.Y+word>>1*4*step
		var dips [16]int
		for i := range dips {
			dips[i] = c.strata.dip(x+i&3*step, y+i>>2*step)
		}
		for first, left := 0, uint64(0xffff); left != 0; first++ {
			if left>>first&1 == 0 {
				continue
			}
			var columns uint64
			for i := first; i < len(dips); i++ {
				if dips[i] == dips[first] {
					columns |= 1 << i
				}
			}
			left &^= columns
			for z := range world.BrickSize {
				tones[c.strata.tone[(corner.Z+z*step+dips[first])&(period-1)]][word|z&4] |= columns << (z & 3 * 16)
			}
		}
	}
	for role := range tones {
		if tones[role].And(cells); !tones[role].Empty() {
			c.parts = append(c.parts, world.Part{Material: c.Materials[role], Mask: tones[role]})
		}
	}
}
