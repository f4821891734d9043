package voxelise

import "karst/vox/mesh/internal/shells"

// A verdict is what a line says of a stretch of itself.
type verdict int8

const (
	outside verdict = iota - 1
	unsure
	inside
)

// A face is a crossing of the line in hand, with what is found out about it.
type face struct {
	hit
	depth  int32
	enters bool // it faces down the line
	kind   shells.Kind
	level  int     // how many bodies the line is in beyond it
	beyond verdict // what lies there
	fill   uint32  // the paint of what is before it, if that is inside
	voxel  int32   // the one that it paints
	buried bool    // both sides are inside
}

// after returns the first voxel whose centre is beyond the face.
func (f *face) after() int32 { return (f.depth + unit/2) / unit }

// turn is what the face adds to the count of bodies that the line is in.
func (f *face) turn() int {
	switch {
	case f.kind == shells.Cage || f.kind == shells.TwoSided || f.kind == shells.Passage:
		return 0
	case f.enters:
		return 1
	}
	return -1
}

// findings are what the lines have shown of a mesh.
type findings struct {
	unsure bool // some line cannot tell what is inside
	holed  bool // because of a hole, and not a sheet
	room   bool
}

// A judge says what lies beyond each face of a line.
type judge struct {
	findings
	solid bool // what faces inwards is filled too
	spans []span
}

// A span is the inside of a room or a cavity, from one of its faces on.
type span struct{ first, least int } // a face, and the lowest level since

// judge counts turns, which lets bodies overlap.
func (j *judge) judge(line []face) {
	level, simple := 0, true
	for i := range line {
		level += line[i].turn()
		line[i].level, simple = level, simple && level >= 0
	}
	sure, doubtsInside := true, false
	if !simple || level != 0 {
		sure = j.countApart(line)
		doubtsInside = j.carveCavities(line, sure)
	}
	if j.solid {
		fillTwoSided(line)
	}
	for i := range line {
		switch f := &line[i]; {
		case f.level > 0 && !doubtsInside:
			f.beyond = inside
		case f.level > 0 || !sure:
			f.beyond, j.unsure = unsure, true
		default:
			f.beyond = outside
		}
	}
}

// countApart counts closed bodies by themselves, so that a sheet or a room about them does not empty them.
// The other faces count only if the line leaves them as often as it enters, which it reports.
func (j *judge) countApart(line []face) (sure bool) {
	var sums [shells.Passage + 1]int
	valleys := false // what is before a landscape's faces is outside, even between them
	for i := range line {
		sums[line[i].kind] += line[i].turn()
		valleys = valleys || line[i].kind == shells.Sheet
	}
	sure = sums[shells.Body]+sums[shells.Holed]+sums[shells.Sheet] == 0
	j.holed = j.holed || !sure && (sums[shells.Body] != 0 || sums[shells.Holed] != 0)
	bodies, others := 0, 0
	for i := range line {
		switch f := &line[i]; {
		case f.kind == shells.Body && sums[shells.Body] == 0:
			bodies += f.turn()
		case f.kind != shells.Room && sure:
			others += f.turn()
		}
		if line[i].level = max(bodies, 0) + max(others, 0); j.solid && !valleys {
			line[i].level = max(bodies, -bodies) + max(others, -others)
		}
	}
	return sure
}

// carveCavities empties each stretch between a room's faces that is wholly in a body.
// It reports whether one in a body has no end, so that the line cannot tell how much of that is left.
func (j *judge) carveCavities(line []face, sure bool) (doubt bool) {
	const deepest = 64 // rooms within rooms, or that have no far side
	j.spans = j.spans[:0]
	for i := range line {
		f, n := &line[i], len(j.spans)
		switch {
		case f.kind != shells.Room:
		case !f.enters && n < deepest:
			j.spans = append(j.spans, span{i, f.level})
		case !f.enters || n == 0:
			doubt = doubt || f.level > 0
		default:
			s := j.spans[n-1]
			j.spans = j.spans[:n-1]
			j.room = j.room || sure && line[s.first].level == 0 && f.after() > line[s.first].after()
			for k := s.first; k < i && s.least > 0; k++ {
				line[k].level--
			}
			if n > 1 {
				j.spans[n-2].least = min(j.spans[n-2].least, s.least)
			}
		}
		if n = len(j.spans); n > 0 {
			j.spans[n-1].least = min(j.spans[n-1].least, f.level)
		}
	}
	for _, s := range j.spans {
		doubt = doubt || line[s.first].level > 0
	}
	return doubt
}

// fillTwoSided puts inside what lies between every other pair of faces that are back to back.
func fillTwoSided(line []face) {
	total, met := 0, 0
	for i := range line {
		if line[i].kind == shells.TwoSided {
			total++
		}
	}
	for i := 0; i < len(line) && total%4 == 0; i++ {
		if line[i].kind == shells.TwoSided {
			met++
		}
		if met%4 != 0 {
			line[i].level++
		}
	}
}
