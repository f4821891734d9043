package water

import (
	"slices"

	"karst/scene/carve"
	"karst/world"
)

// A river is one that is being filled.
type river struct {
	River
	*carve.Channel
	levels  []int32 // of the water's top voxel at each section: as drawn, or lower where the banks do not hold that
	columns map[[2]int32]carve.Column
}

// A reach is a stretch of a river's water that is all of a piece. A dam or a breach ends one.
type reach struct {
	*river
	first, last int32 // sections
	plumbs      []plumb
	meetsLake   bool
}

// A plumb is a river's water at one place on the map.
type plumb struct {
	top    world.Pos
	bottom int32
	carve.Column
}

func (r *reach) upstreamOf(other *reach) bool {
	return other != nil && r.river == other.river && r.first <= other.first
}

// runRiver fills a river's bed from its higher end. Where that holds it no further, the water goes on as a spring's
// does, and the river goes on where that comes back to it.
func (s *solver) runRiver(drawn River) (o Outcome) {
	if s.spent() || s.ctx.Err() != nil {
		return Outcome{End: TooMuch, At: world.PosAt(drawn.Bed.Points[0].At)}
	}
	r := &river{River: drawn, Channel: carve.NewChannel(drawn.Bed), columns: map[[2]int32]carve.Column{}}
	for _, tile := range r.Tiles() {
		r.Survey(tile, func(x, y int32, c carve.Column) { r.columns[[2]int32{x, y}] = c })
	}
	reaches := s.hold(r)
	s.steps, r.columns = s.steps+len(r.columns), nil
	for _, part := range reaches {
		s.mark(part, true)
	}
	onward := drawn.Onward
	onward.At = over(r.middle(0))
	var from *reach
	if len(reaches) > 0 && reaches[0].first == 0 {
		from = reaches[0]
	}
	for section := int32(0); ; {
		if from != nil {
			reaches = slices.DeleteFunc(reaches, func(other *reach) bool { return other == from })
			s.fillReach(from)
			section, o.Length = from.last, o.Length+from.last-from.first+1
			onward.At = over(r.middle(section))
		}
		atMouth := from != nil && len(r.levels)-int(section) <= int(drawn.Bed.Depth+r.Sections[section].Radius>>fine)+2
		if o.End, o.At = Joins, onward.At; atMouth && from.meetsLake {
			break
		} else if atMouth && !drawn.RunsOn {
			o.End = Stops
			break
		}
		// A stream is shallower than the river, and would be as wide for the same flow.
		onward.Flow = s.flowOf(int64(r.Sections[section].Radius) * 3 / 2)
		c := s.trace(onward, from)
		o.End, o.At, o.Length, o.Pooled = c.End, c.Outcome.At, o.Length+c.Length, o.Pooled+c.Pooled
		if !slices.Contains(reaches, c.enters) {
			o.Leaves, o.Left = !atMouth, onward.At
			break
		}
		from = c.enters
	}
	for _, dry := range reaches {
		s.mark(dry, false)
	}
	return o
}

// middle returns the top voxel of the water in the middle of a section.
func (r *river) middle(section int32) world.Pos {
	at := r.Sections[section]
	return world.Pos{at.X >> fine, at.Y >> fine, r.levels[section]}
}

// hold finds the levels at which the ground holds a river's water, and returns its reaches in order.
func (s *solver) hold(r *river) []*reach {
	r.levels = make([]int32, len(r.Sections))
	for i, section := range r.Sections {
		r.levels[i] = section.Level
	}
	s.backUp(r)
	for i := range r.levels {
		// Over a hollow it can stand no higher than it would be deep, which spares most rounds.
		floor, drawn := r.middle(int32(i)), r.Sections[i].Level
		for floor[2] = min(floor[2], drawn); s.free(floor) && floor[2] > max(drawn-r.Onward.Reach, s.bottom); {
			floor = under(floor)
		}
		if drawn-floor[2] > r.deepest() {
			r.levels[i] = floor[2] + r.Bed.Depth
		}
		r.levels[i] = min(r.levels[i], r.levels[max(i-1, 0)])
	}
	for round := int32(0); ; round++ {
		reaches, leaks := s.flood(r)
		if len(leaks) == 0 || round > r.deepest() || s.ctx.Err() != nil {
			return reaches
		}
		lowered := slices.Clone(r.levels)
		for _, section := range leaks {
			// The water slopes down to a breach at 45 degrees.
			level := r.levels[section] - 1
			for i := section; i >= 0 && lowered[i] > level+max(section-i-2, 0) && section-i <= r.deepest(); i-- {
				lowered[i] = level + max(section-i-2, 0)
			}
		}
		for i := range lowered {
			r.levels[i] = min(lowered[i], r.levels[max(i-1, 0)])
		}
	}
}

// deepest is how far under its surface a river's water may go before that is a hole in its bed.
func (r *river) deepest() int32 { return 2*r.Bed.Depth + 8 }

// backUp raises a river to the level of a lake that its cutting has broken into.
func (s *solver) backUp(r *river) {
	for at, c := range r.columns {
		for _, step := range sides {
			if _, inside := r.columns[[2]int32{at[0] + step[0], at[1] + step[1]}]; inside {
				continue
			}
			for p := (world.Pos{at[0] + step[0], at[1] + step[1], c.Floor + 1}); p[2] <= c.Ceiling; p = over(p) {
				if s.standing(p) && !s.standing(over(p)) && s.sortOf(s.material(p)) == Liquid && s.isLake(p) {
					r.levels[c.Section] = max(r.levels[c.Section], p[2])
				}
			}
		}
	}
	for i := len(r.levels) - 2; i >= 0; i-- {
		r.levels[i] = max(r.levels[i], r.levels[i+1])
	}
}

// plumbAt returns the water that a river would have at a place, and whether that is a hole in its bed.
func (s *solver) plumbAt(r *river, at [2]int32) (p plumb, wet, hole bool) {
	c, inside := r.columns[at]
	if !inside {
		return p, false, true
	}
	p = plumb{top: world.Pos{at[0], at[1], r.levels[c.Section]}, Column: c}
	// It runs under a low bridge too.
	for !s.free(p.top) && p.top[2] > c.Floor+1 && p.top[2] > r.levels[c.Section]-r.Bed.Depth && !s.standing(p.top) {
		p.top = under(p.top)
	}
	if !s.free(p.top) {
		return p, false, false
	}
	for p.bottom = p.top[2]; s.free(atHeight(p.top, p.bottom-1)); p.bottom-- {
		if min(p.top[2], r.Sections[c.Section].Level)-p.bottom > r.deepest() {
			return p, false, true
		}
	}
	return p, true, false
}

// flood returns the water that is joined to the middle of a river at its present levels, and the sections that it leaks from.
func (s *solver) flood(r *river) (reaches []*reach, leaks []int32) {
	taken, leaking := make(map[[2]int32]bool, len(r.columns)/2), make([]bool, len(r.levels))
	for section := range int32(len(r.levels)) {
		middle := r.middle(section)
		start := [2]int32{middle[0], middle[1]}
		if taken[start] {
			continue
		}
		first, wet, _ := s.plumbAt(r, start)
		if !wet {
			continue
		}
		part := &reach{river: r, first: section, last: section, plumbs: []plumb{first}}
		taken[start], reaches = true, append(reaches, part)
		for i := 0; i < len(part.plumbs); i++ {
			from := part.plumbs[i]
			if m := r.middle(from.Section); apart(m, from.top) <= 2 {
				part.last = max(part.last, from.Section)
			}
			for _, step := range sides {
				side := from.top.Add(step)
				at := [2]int32{side[0], side[1]}
				if taken[at] {
					continue
				}
				next, wet, hole := s.plumbAt(r, at)
				switch {
				case wet && (s.free(side) || s.free(atHeight(from.top, next.top[2]))):
					taken[at], part.plumbs = true, append(part.plumbs, next)
				case s.standing(side) || s.standing(under(side)) && s.free(side):
					part.meetsLake = part.meetsLake || int(from.Section) >= len(r.levels)-1-int(r.Sections[from.Section].Radius>>fine)
				case hole && s.free(side):
					leaking[from.Section] = true
				}
			}
		}
	}
	for section, leak := range leaking {
		if leak {
			leaks = append(leaks, int32(section))
		}
	}
	return reaches, leaks
}

// mark makes a reach's water a part of the ground, or takes that back.
func (s *solver) mark(r *reach, wet bool) {
	for _, p := range r.plumbs {
		for voxel := p.top; voxel[2] >= p.bottom; voxel = under(voxel) {
			b, level, bit := s.locate(voxel)
			if wet {
				b.open[level], b.liquid[level] = b.open[level]&^bit, b.liquid[level]|bit
			} else {
				b.open[level], b.liquid[level] = b.open[level]|bit, b.liquid[level]&^bit
			}
		}
		if wet {
			s.reaches[p.top] = r
		} else {
			delete(s.reaches, p.top)
		}
	}
}

// fillReach paints a reach as still water, and adds its course, which is later given its surface.
func (s *solver) fillReach(r *reach) {
	still := s.palette.of(r.Onward.Material, world.Current{})
	for _, p := range r.plumbs {
		for voxel := p.top; voxel[2] >= p.bottom; voxel = under(voxel) {
			s.paint(voxel, still)
		}
	}
	c := &course{Spring: r.Onward, Outcome: Outcome{End: Stops}, drawn: r}
	for section := r.first; section <= r.last; section++ {
		c.points = append(c.points, point{at: over(r.middle(section)), radius: int64(r.Sections[section].Radius)})
	}
	s.courses = append(s.courses, c)
}

// surfaceOf gives a river's course a column for each voxel of its water that is open to the air, above or beside.
func (s *solver) surfaceOf(sh *sheet) {
	r := sh.drawn
	for _, p := range r.plumbs {
		current := sh.points[min(max(p.Section, r.first), r.last)-r.first].current
		if 4*p.Away > 3*r.Sections[p.Section].Radius {
			current.Speed--
		}
		for voxel := p.top; voxel[2] >= p.bottom; voxel = under(voxel) {
			if s.free(over(voxel)) || slices.ContainsFunc(sides[:], func(step world.Pos) bool { return s.free(voxel.Add(step)) }) {
				sh.columns = append(sh.columns, column{floor: over(voxel), top: voxel, current: current})
			}
		}
	}
}
