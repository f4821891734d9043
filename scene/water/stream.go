package water

import (
	"cmp"
	"slices"

	"karst/world"
)

const (
	maxCut   = 3          // voxels of bank that a stream wears away to have its width
	slack    = maxCut + 1 // voxels by which its edge may be higher or lower than its middle
	maxDepth = 6          // voxels
	maxMists = 8          // which leaves half of the renderer's volumes of fog
)

// A column is one voxel of the surface of running water, and what is beneath it.
type column struct {
	floor   world.Pos // the air that rested on the ground there
	level   int32     // of the ground, once it is worn
	top     world.Pos // the highest voxel of the water
	depth   int32     // voxels that it would be deep, if the rock holds it
	point   int
	current world.Current
}

// A sheet is all the columns of one course.
type sheet struct {
	*course
	columns []column
	heads   []world.Pos // where it pours from a spring in the air
}

// lay paints the streams and the falls of every course, and returns their mists.
//
// The rock is worn first and the depth comes last, so that each voxel of it can be seen to be held.
func (s *solver) lay() (mists []Mist) {
	var sheets []*sheet
	for _, c := range s.courses {
		if len(c.points) == 0 || s.ctx.Err() != nil {
			continue
		}
		sh := &sheet{course: c}
		if c.drawn == nil {
			s.measure(c)
		}
		if falls := giveCurrents(c.points); c.Mist {
			mists = append(mists, falls...)
		}
		if c.drawn == nil {
			s.widen(sh)
		} else {
			s.surfaceOf(sh)
		}
		sheets = append(sheets, sh)
	}
	for _, step := range []func(*sheet){s.wear, s.cover, s.stir, s.pour, s.deepen} {
		for _, sh := range sheets {
			if s.ctx.Err() == nil {
				step(sh)
			}
		}
	}
	slices.SortStableFunc(mists, func(a, b Mist) int { return cmp.Compare(int64(b.Width)*int64(b.Drop), int64(a.Width)*int64(a.Drop)) })
	return mists[:min(len(mists), maxMists)]
}

// last returns where a course's water ends. One that joins another in a fall goes on down with it.
func (c *course) last() point {
	last := c.points[len(c.points)-1]
	if other := c.joins.course; last.falling && other != nil && len(other.points) > 0 {
		return other.last()
	}
	return last
}

// lowest returns the height below which no water of a course goes.
func (c *course) lowest() int32 { return c.last().at[2] - slack }

// land returns the cell in which water that falls from another comes to rest.
func (s *solver) land(c *course, p world.Pos) (_ world.Pos, lands bool) {
	for lowest := c.lowest(); s.free(under(p)); p = under(p) {
		if p[2] <= lowest {
			return p, false
		}
	}
	return p, true
}

// widen spreads a course over the floor on either side. The water never climbs, and never passes through rock.
func (s *solver) widen(sh *sheet) {
	taken := map[world.Pos]bool{}
	take := func(floor world.Pos, hint int, highest int32) {
		if !taken[floor] {
			if col, ok := s.columnAt(sh.course, floor, hint); ok && col.level <= highest {
				taken[floor], sh.columns = true, append(sh.columns, col)
			}
		}
	}
	for i, p := range sh.points {
		if !p.falling && s.free(p.at) {
			take(p.at, i, p.at[2])
		}
	}
	if sh.heads = s.headsOf(sh.course); sh.heads != nil {
		for _, head := range sh.heads {
			if floor, lands := s.land(sh.course, head); lands {
				take(floor, 0, head[2])
			}
		}
	}
	for i := 0; i < len(sh.columns) && s.ctx.Err() == nil; i++ {
		from := sh.columns[i]
		for _, step := range sides {
			next := from.floor.Add(step)
			for rise := 0; rise < maxCut && !s.free(next) && s.free(atHeight(from.floor, next[2]+1)); rise++ {
				next = over(next)
			}
			if !s.free(next) {
				continue
			}
			if floor, lands := s.land(sh.course, next); lands {
				take(floor, from.point, from.level)
			}
		}
	}
}

// headsOf returns the cells round a spring that has nothing beneath it, from which its water falls.
func (s *solver) headsOf(c *course) []world.Pos {
	const leastDrop = 3 // voxels; from less it only wells up
	first := c.points[0]
	if len(c.points) <= leastDrop || c.points[leastDrop].at != atHeight(first.at, first.at[2]-leastDrop) {
		return nil
	}
	heads, radius := []world.Pos{first.at}, max(first.radius/3, 1<<fine)
	for i := 0; i < len(heads); i++ {
		for _, step := range sides {
			if next := heads[i].Add(step); apart(next, first.at)<<(2*fine) <= radius*radius && s.free(next) && !slices.Contains(heads, next) {
				heads = append(heads, next)
			}
		}
	}
	return heads
}

// columnAt returns the water that a course has on a cell of floor, if it reaches that far.
func (s *solver) columnAt(c *course, floor world.Pos, hint int) (col column, ok bool) {
	index, found := c.nearest(floor, hint)
	p := &c.points[index]
	across, ground := apart(floor, p.at)<<(2*fine), under(floor)
	if !found || across > p.radius*p.radius {
		return col, false
	}
	// A stream is about a sixth as deep as it is wide, and shallows towards its edges.
	deepest := min(max(p.radius/3>>fine, 2), maxDepth)
	col = column{floor: floor, level: ground[2], top: ground, point: index, current: p.current}
	col.depth = int32(deepest - deepest*across/(p.radius*p.radius+1))
	if 4*across > 3*p.radius*p.radius {
		col.current.Speed = max(col.current.Speed-1, 1)
	}
	switch level := p.at[2] - 1; {
	case s.standing(ground):
	case p.afloat:
		return col, false
	case c.Wears && !p.falling && level < col.level && s.canWear(ground, level):
		col.level, col.top[2] = level, level
	case !c.Wears || !s.canWear(ground, col.level):
		col.top, col.depth = floor, 1
	}
	return col, true
}

// canWear reports whether the ground can be worn down from a voxel to a level that becomes water.
// That must leave a floor, and open no side of a pool.
func (s *solver) canWear(ground world.Pos, level int32) bool {
	if ground[2]-level > maxCut || s.free(atHeight(ground, level-1)) {
		return false
	}
	for p := ground; p[2] >= level; p = under(p) {
		if !s.wears(p) || p[2] > level && slices.ContainsFunc(sides[:], func(step world.Pos) bool { return s.standing(p.Add(step)) }) {
			return false
		}
	}
	return true
}

// wear takes away the banks that a stream cuts.
func (s *solver) wear(sh *sheet) {
	for _, col := range sh.columns {
		for p := under(col.floor); p[2] > col.top[2]; p = under(p) {
			s.paint(p, worn)
		}
	}
}

// cover paints the surface. Where two streams differ about a column, the one that has cut deeper has it.
func (s *solver) cover(sh *sheet) {
	sh.columns = slices.DeleteFunc(sh.columns, func(col column) bool { return s.paintAt(col.top) == worn || s.paintAt(under(col.top)) == worn })
	for _, col := range sh.columns {
		water := sh.Material
		if s.standing(col.top) {
			water = s.waterAt(col.top)
		}
		s.paint(col.top, s.palette.of(water, col.current))
	}
}

// stir spreads rings of current and foam where a course comes into standing water.
func (s *solver) stir(sh *sheet) {
	for i, p := range sh.points {
		enters := p.afloat && (i == 0 || !sh.points[i-1].afloat) || i == len(sh.points)-1 && sh.End == Joins && sh.joins.course == nil && sh.enters == nil
		if !enters || !s.standing(under(p.at)) {
			continue
		}
		foam := int64(p.current.Foam)
		radius := (3+foam)*p.radius/2>>fine + 2
		for cell := range (world.Box{Min: p.at.Sub(world.Pos{int32(radius), int32(radius), 0}), Max: p.at.Add(world.Pos{int32(radius), int32(radius), 0}).Offset(1)}).Positions {
			away, surface := root(apart(cell, p.at)), under(cell)
			if away >= radius || away == 0 || !s.free(cell) || !s.standing(surface) {
				continue
			}
			by := cell.Sub(p.at)
			c := world.Current{Heading: world.HeadingOf(int64(by[0]), int64(by[1])), Speed: 1 + uint8(bit(2*away < radius)), Foam: uint8((foam + 1) * (radius - away) / radius)}
			s.paint(surface, s.palette.of(s.waterAt(surface), c))
		}
	}
}

// pour hangs a fall from each edge of the surface that has more water two voxels or further below.
func (s *solver) pour(sh *sheet) {
	falling, last := s.palette.of(sh.Material, world.Current{Falling: true}), sh.last()
	lowest := sh.lowest()
	drop := func(from world.Pos, least int32) {
		if !s.empty(from) {
			return
		}
		foot := from
		for foot[2] > lowest && s.empty(under(foot)) {
			foot = under(foot)
		}
		if s.empty(under(foot)) { // the course may end in the air too
			if foot[2] = last.at[2]; !last.falling || apart(from, last.at)<<(2*fine) > last.radius*last.radius {
				return
			}
		} else if !s.wet(under(foot)) || from[2]-foot[2]+1 < least && s.paintAt(under(foot)) != falling {
			return
		}
		for p := from; p[2] >= foot[2]; p = under(p) {
			s.paint(p, falling)
		}
	}
	for _, head := range sh.heads {
		drop(head, 1)
	}
	for _, col := range sh.columns {
		for _, step := range sides {
			drop(col.top.Add(step), 2)
		}
	}
}

// deepen wears the bed under the surface, as far as it stays closed beneath and all round.
func (s *solver) deepen(sh *sheet) {
	still := s.palette.of(sh.Material, world.Current{})
	for _, col := range sh.columns {
		for p := under(col.top); sh.Wears && p[2] > col.top[2]-col.depth; p = under(p) {
			if s.wet(p) {
				continue
			}
			if !s.wears(p) || s.empty(under(p)) || slices.ContainsFunc(sides[:], func(step world.Pos) bool { return s.empty(p.Add(step)) }) {
				break
			}
			s.paint(p, still)
		}
	}
}
