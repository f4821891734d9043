package voxelise

import (
	"slices"

	"karst/vox/mesh/internal/shells"
)

// A painter decides which voxel each face of a judged line paints and, where several share one, which of them shows.
type painter struct {
	*voxeliser
	axis  int
	stack []*face
	twins map[int32][2]int32 // by two-sided shell, the depths of its first and last faces on the line
}

func (p *painter) paint(line []face) {
	p.findFills(line)
	p.place(line)
	clear(p.twins)
	for i := range line {
		if f := &line[i]; f.kind == shells.TwoSided {
			ends, met := p.twins[f.shell]
			if ends[1] = f.depth; !met {
				ends[0] = f.depth
			}
			p.twins[f.shell] = ends
		}
	}
	for from, to := 0, 0; from < len(line); from = to {
		for to = from + 1; to < len(line) && line[to].voxel == line[from].voxel && !line[to].buried && !line[from].buried; {
			to++
		}
		if to-from > 1 {
			shown := p.choose(line, from, to)
			for i := from; i < to; i++ {
				line[i].paint, line[i].grazes = shown.paint, shown.grazes
			}
		}
	}
}

func insideBefore(line []face, i int) bool { return i > 0 && line[i-1].beyond == inside }

// findFills gives each stretch that is inside the paint of the far side of the nearest body that it is in.
// So neither a rug nor a part that is sunk in another colours all that lies beneath it.
func (p *painter) findFills(line []face) {
	const deepest = 8 // bodies that are looked through for one that ends
	p.stack = p.stack[:0]
	for i := range slices.Backward(line) {
		f, n := &line[i], len(p.stack)
		switch {
		case !insideBefore(line, i):
			p.stack = p.stack[:0]
			continue
		case n > 0 && (f.turn() == 0 || f.kind == shells.Sheet):
		case !f.enters || n == 0:
			p.stack = append(p.stack, f)
		case n > 1:
			ended := n - 1
			for k := max(n-deepest, 0); k < n; k++ {
				if p.stack[k].shell == f.shell {
					ended = k
				}
			}
			p.stack = slices.Delete(p.stack, ended, ended+1)
		}
		f.fill = p.stack[len(p.stack)-1].paint
	}
}

// place has the faces between two centres paint one of the two voxels, so the shell has no leak.
func (p *painter) place(line []face) {
	const flush = unit / 4 // faces as close as this are one surface, as a rug and its floor are
	for from, to := 0, 0; from < len(line); from = to {
		after, largest := line[from].after(), from
		for ; to < len(line) && line[to].after() == after; to++ {
			if p.shells.All[line[to].shell].Area > p.shells.All[line[largest].shell].Area {
				largest = to
			}
		}
		before, beyond := insideBefore(line, from), line[to-1].beyond == inside
		isFlush := line[to-1].depth-line[from].depth <= flush
		for i := from; i < to; i++ {
			f, guide := &line[i], &line[i]
			if isFlush {
				guide = &line[largest]
			}
			switch f.buried = before && beyond; {
			case beyond && (!before || f.enters):
				f.voxel = after
			case before:
				f.voxel = after - 1
			case isFlush && (guide.kind == shells.Room || guide.kind == shells.Holed): // behind it, so that the air keeps all its voxels
				if f.voxel = after - 1; guide.enters {
					f.voxel = after
				}
			case guide.enters: // a sheet, or a plate too thin to hold a centre
				f.voxel = guide.depth / unit
			default:
				f.voxel = (guide.depth - 1) / unit
			}
			f.voxel = min(max(f.voxel, 0), p.size[p.axis]-1)
		}
	}
}

// choose returns the face that shows of several in one voxel, with its paint as it is seen.
func (p *painter) choose(line []face, from, to int) face {
	run := line[from:to]
	low, high := p.outermost(run, true, false), p.outermost(run, false, false)
	showsLow := !insideBefore(line, from)
	if showsLow && run[len(run)-1].beyond != inside {
		showsLow = p.prefersLow(low, high, from == 0, to == len(line))
	}
	shown := *high
	if showsLow {
		shown = *low
	}
	if under := p.outermost(run, showsLow, true); shown.clear && under != nil {
		shown.paint = p.palette.number(p.model.Over(p.palette.paints[shown.paint], p.palette.paints[under.paint]))
	}
	return shown
}

// sameDepth is the units by which rounding may part two faces that lie in one plane.
const sameDepth = 1

// outermost returns the face that is seen first from one end of some, or nil. Of those in one plane that is one that
// faces the eye, and then that of the smaller shell, as a decal is, and then the later in the file.
func (p *painter) outermost(run []face, fromBelow, opaque bool) (best *face) {
	var plane int32
	for i := range run {
		f := &run[i]
		if !fromBelow {
			f = &run[len(run)-1-i]
		}
		if opaque && f.clear {
			continue
		}
		if best == nil {
			best, plane = f, f.depth
		}
		own, other := p.shells.All[f.shell].Area, p.shells.All[best.shell].Area
		switch {
		case max(f.depth-plane, plane-f.depth) > sameDepth:
			return best
		case f.enters != best.enters:
			if f.enters == fromBelow {
				best = f
			}
		case own < other || own == other && f.triangle > best.triangle:
			best = f
		}
	}
	return best
}

func (p *painter) liesOn(decal, under *face) bool {
	own := &p.shells.All[decal.shell]
	return own.Flat && own.Area < p.shells.All[under.shell].Area
}

func (p *painter) looksOut(f *face) bool {
	return p.shells.All[f.shell].LooksOut(&p.model.Triangles[f.triangle])
}

// prefersLow chooses between the two sides of something thin, which may be the first or the last on its line.
func (p *painter) prefersLow(low, high *face, first, last bool) bool {
	upright := p.axis == 2
	switch ends := p.twins[low.shell]; {
	case upright && p.liesOn(high, low):
		return false
	case low.enters == high.enters: // one shows its back
		return low.enters
	case p.liesOn(low, high) != p.liesOn(high, low):
		return p.liesOn(low, high)
	case high.depth-low.depth > sameDepth && low.kind != shells.TwoSided:
		return !upright && (first || !last)
	// What is left is one face with two sides, of which the outer shows.
	case low.kind == shells.TwoSided && ends[1]-ends[0] > unit && min(low.depth-ends[0], ends[1]-low.depth) <= unit/2:
		return low.depth-ends[0] <= unit/2
	case p.looksOut(low) != p.looksOut(high):
		return p.looksOut(low)
	}
	return low.triangle < high.triangle
}
