package geology

import (
	"slices"
	"sync"

	"karst/tools/brush/internal/shape"
	"karst/tools/brush/internal/stencil"
	"karst/world"
)

// Voxels is a set that is quick to ask one voxel at a time. It is for one goroutine.
type Voxels struct {
	fill   func(corner world.Pos) world.Mask
	bricks map[world.Pos]*world.Mask
	recent [64]struct { // by the low bits of the brick's place, so that neighbours never displace each other
		at   world.Pos
		mask *world.Mask
	}
}

// NewVoxels returns a set that asks fill for each brick once. With nil it starts empty.
func NewVoxels(fill func(corner world.Pos) world.Mask) *Voxels {
	return &Voxels{fill: fill, bricks: map[world.Pos]*world.Mask{}}
}

func (v *Voxels) brick(p world.Pos) *world.Mask {
	at := world.Pos{p[0] &^ 7, p[1] &^ 7, p[2] &^ 7}
	slot := &v.recent[at[0]>>3&3|at[1]>>1&12|at[2]<<1&48]
	if slot.mask == nil || slot.at != at {
		m := v.bricks[at]
		if m == nil {
			if m = new(world.Mask); v.fill != nil {
				*m = v.fill(at)
			}
			v.bricks[at] = m
		}
		slot.at, slot.mask = at, m
	}
	return slot.mask
}

// Has reports whether a voxel is in the set.
func (v *Voxels) Has(p world.Pos) bool { return v.brick(p).Has(p) }

func (v *Voxels) set(p world.Pos) { v.brick(p).Set(p) }

// Shape returns a copy of what has been put in the set, for any goroutine.
func (v *Voxels) Shape() world.Shape {
	s := new(shape.Set)
	for corner, m := range v.bricks {
		if !m.Empty() {
			*s.Brick(corner) = *m
		}
	}
	return s
}

// all yields what has been put in the set, in any order. The set must not be asked meanwhile.
func (v *Voxels) all(yield func(world.Pos) bool) {
	for corner, m := range v.bricks {
		for p := range m.Positions {
			if !yield(corner.Add(p)) {
				return
			}
		}
	}
}

// addBall takes a radius in parts of One.
func (v *Voxels) addBall(centre world.Pos, radius int) {
	for z := -radius / One; z <= radius/One; z++ {
		v.addDisc(offset(centre, 0, 0, z), root(radius*radius-z*z*One*One))
	}
}

// addDisc adds a level one, a row at a time.
func (v *Voxels) addDisc(centre world.Pos, radius int) {
	for y := -radius / One; y <= radius/One; y++ {
		half := root(radius*radius/(One*One) - y*y)
		p, last := offset(centre, -half, y, 0), centre[0]+int32(half)
		for ; p[0] <= last; p[0] = p[0]&^7 + 8 {
			v.brick(p).AddRow(int(p[1]&7), int(p[2]&7), uint8(int(1)<<min(last-p[0]&^7+1, 8)-int(1)<<(p[0]&7)))
		}
	}
}

// beside returns the voxels of a brick that are in the set or share a face with it.
func (v *Voxels) beside(corner world.Pos) world.Mask {
	m := stencil.SpreadInBrick(v.brick(corner))
	for i := 0; i < 6 && !m.Full(); i++ {
		from, up := corner, i&1 == 0
		if from[i/2] += world.BrickSize; up {
			from[i/2] -= 2 * world.BrickSize
		}
		across := stencil.Across(v.brick(from), i/2, up)
		m.Or(&across)
	}
	return m
}

// joinedTo returns those of the set's voxels that a way through it, by faces, joins to another set.
func (v *Voxels) joinedTo(anchor *Voxels) *Voxels {
	kept := NewVoxels(nil)
	var front []world.Pos
	for corner, m := range v.bricks {
		if m.Empty() {
			continue
		}
		touching := anchor.beside(corner)
		touching.And(m)
		*kept.brick(corner) = touching
		for p := range touching.Positions {
			front = append(front, corner.Add(p))
		}
	}
	for len(front) > 0 {
		p := front[len(front)-1]
		front = front[:len(front)-1]
		for _, face := range world.Faces {
			if q := p.Add(face); v.Has(q) && !kept.Has(q) {
				kept.set(q)
				front = append(front, q)
			}
		}
	}
	return kept
}

// run counts the voxels from p on, up or down, that are all in the set or all out of it.
func (v *Voxels) run(p world.Pos, step int, in bool, most int) (n int) {
	for ; n < most && v.Has(p) == in; n++ {
		p[2] += int32(step)
	}
	return n
}

// skin returns the air that shares a face with rock.
func (s State) skin() *Voxels {
	return NewVoxels(func(corner world.Pos) world.Mask {
		m := *s.Air.brick(corner)
		if !m.Empty() {
			near := s.Rock.beside(corner)
			m.And(&near)
		}
		return m
	})
}

// within lists the set's voxels in a ball, in an order that depends only on their places.
func (v *Voxels) within(centre world.Pos, radius int, stopped func() bool) (found []world.Pos) {
	ball := world.Sphere{Centre: centre, Radius: float64(radius) + 0.5}
	for at := range ball.Bounds().Coarsen(world.BrickShift).Positions {
		corner := at.Shl(world.BrickShift)
		if ball.Covers(world.Cube(corner, world.BrickSize)) == world.None || stopped() || v.brick(corner).Empty() {
			continue
		}
		m := shape.In(ball, corner)
		m.And(v.brick(corner))
		for p := range m.Positions {
			found = append(found, corner.Add(p))
		}
	}
	return found
}

// nearby is the offsets within four voxels, the nearest first.
var nearby = sync.OnceValue(func() []world.Pos {
	square := func(p world.Pos) int { return vectorOf(p).dot(vectorOf(p)) }
	all := slices.DeleteFunc(slices.Collect(world.Cube(world.Pos{}, 1).Grow(4).Positions), func(p world.Pos) bool { return square(p) > 17 })
	slices.SortStableFunc(all, func(a, b world.Pos) int { return square(a) - square(b) })
	return all
})

// normal returns the unit vector away from the rock about a voxel, or zero.
func (s State) normal(p world.Pos) vector {
	var away world.Pos
	for _, d := range nearby() {
		if s.Rock.Has(p.Add(d)) {
			away = away.Sub(d)
		}
	}
	return vectorOf(away).unit()
}

// farthest is how far a roof or a floor is looked for, in voxels.
const farthest = 400

// A gap is the heights in one column that have no rock, both included.
type gap struct {
	low, high       int
	floored, roofed bool
}

func (g gap) height() int { return g.high - g.low + 1 }

func (s State) gapThrough(p world.Pos) gap {
	down, up := s.Rock.run(p, -1, false, farthest), s.Rock.run(p, 1, false, farthest)
	return gap{int(p[2]) - down + 1, int(p[2]) + up - 1, down < farthest, up < farthest}
}

// A room is the part of a cave that a dab is in, and a height in it that is by the dab.
type room struct {
	gap
	level int
}

// room takes the tallest of a few columns, as the one at the brush may be in a niche or under a stalactite.
func (d *Dab) room() (r room, found bool) {
	i := slices.IndexFunc(nearby(), func(o world.Pos) bool { return !d.Start.Rock.Has(d.Centre.Add(o)) })
	if i < 0 {
		return r, false
	}
	open := d.Centre.Add(nearby()[i])
	r = room{d.Start.gapThrough(open), int(open[2])}
	for _, way := range compass {
		for out := 1; out <= min(d.Radius, 8); out++ {
			p := open.Add(way.times(out * One).voxel())
			if d.Start.Rock.Has(p) {
				break
			}
			if g := d.Start.gapThrough(p); g.height() > r.height() {
				r.gap = g
			}
		}
	}
	return r, true
}
