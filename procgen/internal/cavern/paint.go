package cavern

import (
	"karst/procgen/internal/fixed"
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
	for ore := range ores {
		c.take(air, c.cores[ore].Mask(i), WarmSpar+ore)
	}
	for role := Roles - 1; role >= Rubble; role-- {
		c.take(air, c.bodies[role-Rubble].Mask(i), role)
	}
	if skin != nil {
		rock.AndNot(skin)
		for role := Roles - 1; role >= WarmOre; role-- {
			c.take(skin, c.veins[role-WarmOre].Mask(i), role)
		}
		c.take(skin, c.floor.Mask(i), Silt)
		c.paintBeds(i, skin)
	}
	if !rock.Empty() {
		c.parts = append(c.parts, world.Part{Material: buried.Palette()[0], Mask: rock})
	}
	return world.BrickOf(c.parts)
}

// take gives a role the cells of from that are in shape, which may be nil.
func (c *canvas) take(from, shape *world.Mask, role Role) {
	if shape == nil {
		return
	}
	part := world.Part{Material: c.Materials[role], Mask: *shape}
	part.Mask.And(from)
	from.AndNot(shape)
	c.parts = append(c.parts, part)
}

// paintBeds colours the cells of a brick by the bed that each lies in.
func (c *canvas) paintBeds(brick int, cells *world.Mask) {
	var tones [Silt]world.Mask
	at := world.BrickCorner(brick)
	corner := c.Box.Min.Add(fixed.Vec{X: int(at[0]) << c.Level, Y: int(at[1]) << c.Level, Z: int(at[2]) << c.Level})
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
