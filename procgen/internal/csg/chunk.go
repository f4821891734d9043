package csg

import (
	"math/bits"
	"sync"

	"karst/procgen/internal/raster"
	"karst/world"
)

// A claim is the cells of one row that one step decides.
type claim struct {
	paint *Paint
	cells uint64
	y, z  int32
}

// A band is a row of eight bricks along X: a word for each of its 8 x 8 rows of cells, for each role in it.
type band struct {
	slot  [256]uint8 // a role's index in roles, plus one
	roles []Role
	rows  [][world.BrickSize * world.BrickSize]uint64
}

// An easel is the working memory for one chunk.
type easel struct {
	window          Window
	decided, opaque [Edge][Edge]Row // by y, then z
	rows            [Edge]Row
	claims          []claim
	bands           [world.BrickSize * world.BrickSize]band
	parts           [world.BrickSize][]world.Part
}

var easels = sync.Pool{New: func() any { return new(easel) }}

// Generate implements [world.Generator].
func (d *Drawing) Generate(key world.ChunkKey) world.Patch {
	e := easels.Get().(*easel)
	defer easels.Put(e)
	w := &e.window
	w.Level, w.Corner = key.Level, raster.FrameOf(key).Box.Min
	box, begun := w.Box(), false
	for s := range d.reaching(&box) {
		if key.Level > s.coarsest {
			continue
		}
		if stratum, ok := s.shape.(*Stratum); ok {
			switch covered := stratum.covers(w); {
			case covered == world.None:
				continue
			case covered == world.All && !begun:
				return world.Patch{Solid: world.UniformChunk(d.Materials[s.paint.Core])}
			}
		}
		if !begun {
			begun, e.decided, e.opaque, e.claims = true, [Edge][Edge]Row{}, [Edge][Edge]Row{}, e.claims[:0]
		}
		e.lay(s)
	}
	if !begun {
		return world.Patch{}
	}
	e.paint()
	return e.pack(d.Materials)
}

// lay gives a step the cells of its shape that no later step has taken.
func (e *easel) lay(s *step) {
	w := &e.window
	within := s.box.Intersect(w.Box())
	lo, hi := within.Min.Sub(w.Corner), within.Max.Sub(w.Corner)
	z0 := lo.Z >> w.Level
	rows, cuts := e.rows[:hi.Z>>w.Level-z0+1], s.paint.Core == 0
	for y := lo.Y >> w.Level; y <= hi.Y>>w.Level; y++ {
		s.shape.slice(w, y, z0, rows, cuts)
		decided, opaque := e.decided[y+1][z0+1:], e.opaque[y+1][z0+1:]
		for i, row := range rows {
			if row = row.andNot(decided[i]); row == (Row{}) {
				continue
			}
			decided[i] = decided[i].or(row)
			if !cuts && !s.paint.Clear {
				opaque[i] = opaque[i].or(row)
			}
			if z := z0 + i; row.cells != 0 && uint(y|z) < world.ChunkSize {
				e.claims = append(e.claims, claim{&s.paint, row.cells, int32(y), int32(z)})
			}
		}
	}
}

// paint sorts the claimed cells by role.
func (e *easel) paint() {
	for _, c := range e.claims {
		y, z, core := int(c.y), int(c.z), c.cells
		b, row := &e.bands[y>>3|z>>3<<3], y&7|z&7<<3
		if c.paint.Face != nil {
			here, above := e.opaque[y+1][z+1], e.opaque[y+1][z+2].cells
			core &= (here.cells<<1 | here.ends&1) & (here.cells>>1 | here.ends>>1<<63) &
				above & e.opaque[y+1][z].cells & e.opaque[y][z+1].cells & e.opaque[y+2][z+1].cells
			for seen := c.cells &^ core; seen != 0; seen &= seen - 1 {
				bit := seen & -seen
				b.add(c.paint.Face(e.window.Middle(bits.TrailingZeros64(seen), y, z), above&bit == 0), row, bit)
			}
		}
		if core != 0 {
			b.add(c.paint.Core, row, core)
		}
	}
}

func (b *band) add(role Role, row int, cells uint64) {
	if b.slot[role] == 0 {
		b.roles, b.rows = append(b.roles, role), append(b.rows, [len(b.rows[0])]uint64{})
		b.slot[role] = uint8(len(b.roles))
	}
	b.rows[b.slot[role]-1][row] |= cells
}

// pack makes bricks of the bands, and empties them.
func (e *easel) pack(materials []world.MaterialID) world.Patch {
	var solid, carved world.Builder
	for i := range e.bands {
		b := &e.bands[i]
		for slot, role := range b.roles {
			rows, all, some := &b.rows[slot], fullRow.cells, uint64(0)
			for _, cells := range rows {
				all, some = all&cells, some|cells
			}
			for x := range world.BrickSize {
				if uint8(some>>(8*x)) == 0 {
					continue
				}
				mask := world.FullMask
				if uint8(all>>(8*x)) != 0xff {
					mask = gather(rows, x)
				}
				if role == 0 {
					carved.Set(raster.BrickIndex(x, i&7, i>>3), world.FillBrick(&mask, world.Mark))
				} else {
					e.parts[x] = append(e.parts[x], world.Part{Material: materials[role], Mask: mask})
				}
			}
			b.slot[role] = 0
		}
		b.roles, b.rows = b.roles[:0], b.rows[:0]
		for x, parts := range e.parts {
			solid.Set(raster.BrickIndex(x, i&7, i>>3), world.BrickOf(parts))
			e.parts[x] = parts[:0]
		}
	}
	return world.Patch{Solid: solid.Chunk(), Carved: carved.Chunk()}
}

// gather returns one brick of a band's rows.
func gather(rows *[world.BrickSize * world.BrickSize]uint64, brick int) (mask world.Mask) {
	for i, cells := range rows {
		if row := uint8(cells >> (8 * brick)); row != 0 {
			mask.AddRow(i&7, i>>3, row)
		}
	}
	return mask
}
