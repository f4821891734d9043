package glade

import (
	"karst/procgen/internal/fixed"
	"karst/world"
)

// A piece is a sprite at a place or, if it has none, a limb: a ball swept from one voxel to another.
type piece struct {
	box      fixed.Box
	from, to fixed.Vec
	sprite   *sprite
	radii    [2]int16 // at each end, in sixteenths
	flat     bool     // it sweeps a level disc instead
	role     Role     // of a sprite, this is added to its own
	coarsest uint8    // the last level that shows it
}

func place(s *sprite, at fixed.Vec, shift Role, coarsest uint8) piece {
	return piece{box: fixed.Box{Min: s.box.Min.Add(at), Max: s.box.Max.Add(at)}, from: at, sprite: s, role: shift, coarsest: coarsest}
}

// limb returns one that shows until a cell is four times as thick.
func limb(from, to fixed.Vec, r0, r1 int, role Role) piece {
	p := piece{box: fixed.Around(from, to).Grow(max(r0, r1) / voxel), from: from, to: to, radii: [2]int16{int16(r0), int16(r1)}, role: role, coarsest: 1}
	for voxel<<(p.coarsest+1) <= 6*max(r0, r1) {
		p.coarsest++
	}
	return p
}

// trace visits a line of cells from a to b, each of which shares a face with the last. t goes from 0 to One.
func trace(a, b fixed.Vec, visit func(p fixed.Vec, t int)) {
	d := b.Sub(a)
	steps := max(fixed.Abs(d.X), fixed.Abs(d.Y), fixed.Abs(d.Z))
	p := a
	visit(p, 0)
	for i := 1; i <= steps; i++ {
		t := i << fixed.Shift / steps
		next := a.Add(d.Times(t))
		for _, q := range [...]fixed.Vec{{X: p.X, Y: p.Y, Z: next.Z}, {X: next.X, Y: p.Y, Z: next.Z}, next} {
			if q != p {
				p = q
				visit(p, t)
			}
		}
	}
}

// eachBall visits the balls of a limb at a level, in cells and sixteenths of one. Thick ones are spaced out.
func (p *piece) eachBall(level int, visit func(centre fixed.Vec, radius int)) {
	wait := 0
	trace(cellOf(p.from, level), cellOf(p.to, level), func(at fixed.Vec, t int) {
		if wait--; wait < 0 || t == fixed.One {
			radius := fixed.Lerp(int(p.radii[0]), int(p.radii[1]), t) >> level
			if visit(at, radius); !p.flat {
				wait = radius / (3 * voxel)
			}
		}
	})
}

func (c *canvas) draw(p *piece) {
	if p.sprite == nil {
		p.eachBall(c.level, func(centre fixed.Vec, radius int) { c.drawBall(p, centre.Sub(c.corner), radius) })
		return
	}
	at := cellOf(p.from, c.level).Sub(c.corner)
	for _, r := range p.sprite.rowsFrom(c.level, -at.Z) {
		x, y, z := at.X+int(r.x), at.Y+int(r.y), at.Z+int(r.z)
		switch {
		case z >= world.ChunkSize:
			return
		case uint(y) < world.ChunkSize:
			c.layers[r.role+p.role].AddRow(r.bits<<max(x, 0)>>max(-x, 0), y, z)
		}
	}
}

func (c *canvas) drawBall(p *piece, at fixed.Vec, radius int) {
	const last = world.ChunkSize - 1
	reach, rise := radius/voxel, radius/voxel
	if p.flat {
		rise = 0
	}
	if at.X+reach < 0 || at.X-reach > last {
		return
	}
	for z := max(at.Z-rise, 0); z <= min(at.Z+rise, last); z++ {
		for y := max(at.Y-reach, 0); y <= min(at.Y+reach, last); y++ {
			if left := radius*radius/(voxel*voxel) - (y-at.Y)*(y-at.Y) - (z-at.Z)*(z-at.Z); left >= 0 {
				if x0, x1 := max(at.X-fixed.Sqrt(left), 0), min(at.X+fixed.Sqrt(left), last); x0 <= x1 {
					c.layers[p.role].AddSpan(x0, x1, y, z)
				}
			}
		}
	}
}
