package voxelise

import "slices"

// A verdict is what a line says of a stretch of itself.
type verdict int8

const (
	outside verdict = iota - 1
	unsure
	inside
)

// A stop is a crossing that has been judged and rounded to voxels. From bit 63 down it has the first line that
// it is on (16 bits), the first voxel beyond it (13), the verdict there (2), whether it paints the voxel before it
// instead of that one, and its paint (32).
type stop uint64

// blank is the paint of the lone stop that stands for lines that meet nothing.
const blank = 1<<32 - 1

func stopAt(line, after int32) stop { return stop(line)<<48 | stop(after)<<35 }

func newStop(after int32, beyond verdict, paintsBefore bool, paint uint32) stop {
	s := stopAt(0, after) | stop(beyond-outside)<<33 | stop(paint)
	if paintsBefore {
		s |= 1 << 32
	}
	return s
}

func (s stop) line() int32     { return int32(s >> 48) }
func (s stop) after() int32    { return int32(s >> 35 & (1<<13 - 1)) }
func (s stop) beyond() verdict { return verdict(s>>33&3) + outside }
func (s stop) paint() uint32   { return uint32(s) }

// voxel returns the one that the stop paints, on a line of some length.
func (s stop) voxel(length int32) int32 { return min(max(s.after()-int32(s>>32&1), 0), length-1) }

// A row is the stops of lines that lie side by side, in order of line and depth. A line that is like
// the one before it has none of its own, so a flat face of one colour costs a stop for each row.
type row []stop

// A rowMaker turns crossings into rows.
type rowMaker struct {
	sheet bool // what lies before the faces is outside, even between them, as a valley does
	open  bool // some line has left by a hole

	stops, line, last []stop
	verdicts          []verdict
}

// row returns the row of some crossings, which it reorders.
func (m *rowMaker) row(crossings []crossing) row {
	slices.Sort(crossings)
	nothing := newStop(0, outside, false, blank)
	m.stops, m.last = append(m.stops[:0], nothing), append(m.last[:0], nothing)
	for len(crossings) > 0 {
		line, n := crossings[0].line(), 1
		for n < len(crossings) && crossings[n].line() == line {
			n++
		}
		m.judge(crossings[:n])
		m.round(crossings[:n])
		if line == 0 {
			m.stops = m.stops[:0]
		}
		m.add(line)
		crossings = crossings[n:]
		if len(crossings) == 0 || crossings[0].line() > line+1 {
			m.line = append(m.line[:0], nothing)
			m.add(line + 1)
		}
	}
	return slices.Clone(m.stops)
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

// judge says what lies beyond each crossing of a line. Counting turns lets bodies overlap.
// Where faces are turned at random, only parity is left, and with an odd count the line cannot tell.
func (m *rowMaker) judge(line []crossing) {
	m.verdicts = m.verdicts[:0]
	turns := 0
	for _, c := range line {
		turns--
		if c.enters() {
			turns += 2
		}
		beyond := inside
		if turns == 0 || turns < 0 && m.sheet {
			beyond = outside
		}
		m.verdicts = append(m.verdicts, beyond)
	}
	for i := 0; turns != 0 && i < len(line); i++ {
		switch {
		case len(line)%2 == 1:
			m.verdicts[i], m.open = unsure, true
		case i%2 == 0:
			m.verdicts[i] = inside
		default:
			m.verdicts[i] = outside
		}
	}
}

// round makes a stop of each crossing of a judged line. Those between two centres always paint
// one of the two voxels, so the shell has no leak.
func (m *rowMaker) round(line []crossing) {
	m.line = m.line[:0]
	insideBefore := false
	for from, to := 0, 0; from < len(line); from = to {
		after := line[from].after()
		for to < len(line) && line[to].after() == after {
			to++
		}
		beyond := m.verdicts[to-1]
		for _, c := range line[from:to] {
			paintsBefore, paint := true, c.paint()
			switch {
			case beyond == inside:
				paintsBefore = insideBefore && !c.enters()
			case insideBefore:
				paint = line[to-1].paint() // the outermost is the one that shows
			case c.enters(): // a sheet, or a plate too thin to hold a centre
				paintsBefore = c.depth()/unit < after
			default:
				paintsBefore = (c.depth()-1)/unit < after
			}
			m.line = append(m.line, newStop(after, beyond, paintsBefore, paint))
		}
		insideBefore = beyond == inside
	}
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
