package voxelise

import (
	"slices"

	"karst/vox/mesh/internal/shells"
)

// A rank settles which line's paint a voxel takes. At the same rank the order of [axes] does.
type rank uint8

const (
	fills   rank = iota // it paints no voxel of the surface, but what is inside before it
	buried              // no air touches the face
	grazing             // another axis meets the face more squarely
	square
)

// A stop is a crossing that has been judged and rounded to voxels. From bit 63 down it has the first line that
// it is on (16 bits), the first voxel beyond it (13), the verdict there (2), whether it paints the voxel before it
// instead of that one, its rank (2) and its paint (30).
type stop uint64

// blank is the paint of the lone stop that stands for lines that meet nothing.
const blank = 1<<30 - 1

func stopAt(line, after int32) stop { return stop(line)<<48 | stop(after)<<35 }

func newStop(after int32, beyond verdict, paintsBefore bool, r rank, paint uint32) stop {
	s := stopAt(0, after) | stop(beyond-outside)<<33 | stop(r)<<30 | stop(paint)
	if paintsBefore {
		s |= 1 << 32
	}
	return s
}

func (s stop) line() int32     { return int32(s >> 48) }
func (s stop) after() int32    { return int32(s >> 35 & (1<<13 - 1)) }
func (s stop) beyond() verdict { return verdict(s>>33&3) + outside }
func (s stop) rank() rank      { return rank(s >> 30 & 3) }
func (s stop) paint() uint32   { return uint32(s & blank) }

// voxel returns the one that the stop paints, on a line of some length.
func (s stop) voxel(length int32) int32 { return min(max(s.after()-int32(s>>32&1), 0), length-1) }

// A row is the stops of lines that lie side by side, in order of line and depth. A line that is like
// the one before it has none of its own, so a flat face of one colour costs a stop for each row.
type row []stop

// nothing is the stop of a line that meets no face.
var nothing = newStop(0, outside, false, fills, blank)

// A rowMaker turns crossings into rows.
type rowMaker struct {
	judge
	painter

	stops, line, last []stop
	faces             []face
}

// row returns the row of some crossings, which it reorders.
func (m *rowMaker) row(crossings []crossing, hits []hit) row {
	slices.Sort(crossings)
	m.stops, m.last = append(m.stops[:0], nothing), append(m.last[:0], nothing)
	for len(crossings) > 0 {
		line := crossings[0].line()
		for m.faces = m.faces[:0]; len(crossings) > 0 && crossings[0].line() == line; crossings = crossings[1:] {
			c := crossings[0]
			m.faces = append(m.faces, face{hit: hits[c.hit()], depth: c.depth(), enters: c.enters(), kind: m.kindOf(hits[c.hit()].shell)})
		}
		m.judge.judge(m.faces)
		m.paint(m.faces)
		m.round(m.faces)
		if line == 0 {
			m.stops = m.stops[:0]
		}
		m.add(line)
		if len(crossings) == 0 || crossings[0].line() > line+1 {
			m.line = append(m.line[:0], nothing)
			m.add(line + 1)
		}
	}
	return slices.Clone(m.stops)
}

// kindOf returns what a shell is taken for.
func (v *voxeliser) kindOf(shell int32) shells.Kind {
	switch s := &v.shells.All[shell]; {
	case !v.Solid || s.Kind == shells.Sheet || s.Kind == shells.TwoSided || s.Kind == shells.Cage && s.Flat && !s.Closed:
		return s.Kind
	case s.Closed:
		return shells.Body
	}
	return shells.Holed
}

// add puts the line in hand in the row, unless it is like the last.
func (m *rowMaker) add(line int32) {
	if slices.Equal(m.line, m.last) {
		return
	}
	for _, s := range m.line {
		m.stops = append(m.stops, s|stopAt(line, 0))
	}
	m.line, m.last = m.last, m.line
}

// round makes the stops of a line that has been judged and painted.
func (m *rowMaker) round(line []face) {
	m.line = m.line[:0]
	for from, to := 0, 0; from < len(line); from = to {
		after := line[from].after()
		for to < len(line) && line[to].after() == after {
			to++
		}
		beyond := line[to-1].beyond
		if f := &line[from]; insideBefore(line, from) && f.fill != f.paint {
			m.line = append(m.line, newStop(after, beyond, false, fills, f.fill))
		}
		for _, f := range line[from:to] {
			r := square
			if f.buried {
				r = buried
			} else if f.grazes {
				r = grazing
			}
			m.line = append(m.line, newStop(after, beyond, f.voxel < after, r, f.paint))
		}
	}
	m.line = slices.Compact(m.line)
}

// A cursor goes up one line.
type cursor struct {
	stops []stop // those of a row, up to the end of the line's
	next  int
}

// cursor returns one at the first stop of a line that is not before a voxel's near face.
func (r row) cursor(line, depth int32) cursor {
	end, _ := slices.BinarySearch(r, stopAt(line+1, 0))
	next, _ := slices.BinarySearch(r[:end], stopAt(r[end-1].line(), depth))
	return cursor{r[:end], next}
}

// at moves up to a voxel. It returns the verdict there, the first voxel for which that may
// not hold and, inside, the paint of the surface ahead.
func (c *cursor) at(depth int32) (said verdict, until int32, paint uint32) {
	for c.next < len(c.stops) && c.stops[c.next].after() <= depth {
		c.next++
	}
	last := c.stops[len(c.stops)-1]
	if c.next == len(c.stops) {
		return last.beyond(), MaxSize, blank
	}
	ahead := c.stops[c.next]
	said = last.beyond() // a line ends as it begins, outside or unsure
	if c.next > 0 && c.stops[c.next-1].line() == ahead.line() {
		said = c.stops[c.next-1].beyond()
	}
	return said, ahead.after(), ahead.paint()
}
