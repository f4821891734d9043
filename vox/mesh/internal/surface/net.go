package surface

import (
	"math"
	"slices"

	"karst/world"
)

const (
	// rounds is how often each corner moves to the mean of its neighbours. A round
	// reaches one cell further and a corner reads two, so the apron bounds it.
	rounds = apron - 2
	// normalRounds is fewer, or small bumps would be shaded as the ground about them.
	normalRounds = 4
	// Cells. Under a half, a corner never passes a cell's centre, so the solid cells
	// stay the ones inside. The lesser slack keeps a pole one voxel thick from withering.
	mostSlack, leastSlack = 0.46, 0.2
	// offsetSteps is the grid, to a cell, on which corners end. It keeps sums exact.
	offsetSteps = 256
)

// A knot is a corner of the surface.
type knot struct{ offset, normal [3]float32 }

// A tie is how a knot is held.
type tie struct {
	corner int32
	links  uint8      // a bit for each side along which an edge of the surface leaves
	slack  [3]float32 // how far it may move, in cells
}

// A net is the corners of a block's opaque surface, and of the apron's.
type net struct {
	number      []int32 // by corner: the place in knots, where 0 is for corners off the surface
	knots, next []knot
	ties        []tie
}

func (n *net) at(corner int) *knot { return &n.knots[n.number[corner]] }

func (n *net) relax(g *grid) {
	n.gather(g)
	n.next = slices.Grow(n.next[:0], len(n.knots))[:len(n.knots)]
	n.next[0] = knot{}
	for round := range rounds {
		for i := 1; i < len(n.knots); i++ {
			if n.next[i] = n.mean(i); round >= normalRounds {
				n.next[i].normal = n.knots[i].normal
			}
		}
		n.knots, n.next = n.next, n.knots
	}
	for i := range n.knots {
		k := &n.knots[i]
		k.normal = unit(k.normal, [3]float32{})
		for axis, d := range k.offset {
			k.offset[axis] = float32(math.Round(float64(d)*offsetSteps)) / offsetSteps
		}
	}
}

func (n *net) mean(i int) knot {
	t, sum, count := &n.ties[i], n.knots[i], float32(1)
	for s := range side(6) {
		if t.links>>s&1 != 0 {
			other := n.at(int(t.corner) + s.sign()*strides[s>>1])
			for axis := range 3 {
				sum.offset[axis] += other.offset[axis]
				sum.normal[axis] += other.normal[axis]
			}
			sum.offset[s>>1] += float32(s.sign())
			count++
		}
	}
	for axis, slack := range t.slack {
		sum.normal[axis] /= count
		if sum.offset[axis] /= count; sum.offset[axis] > slack {
			sum.offset[axis] = slack
		} else if sum.offset[axis] < -slack {
			sum.offset[axis] = -slack
		}
	}
	return sum
}

func (n *net) gather(g *grid) {
	if n.number == nil {
		n.number = make([]int32, len(g.cells))
	}
	for _, t := range n.ties {
		n.number[t.corner] = 0
	}
	n.knots, n.ties = append(n.knots[:0], knot{}), append(n.ties[:0], tie{})
	reach := world.Box{Max: g.box.Size().Offset(1)}.Grow(rounds)
	for b := range g.own.Grow(1).Positions {
		if !g.kindsAmong(world.Box{Min: b.Offset(-1), Max: b.Offset(1)}).parted() {
			continue
		}
		for p := range world.Cube(b.Shl(world.BrickShift), world.BrickSize).Intersect(reach).Positions {
			const y, z = gridSide, gridSide * gridSide
			corner := cellIndex(p)
			c := g.cells[corner-1-y-z : corner+1]
			if eight := [8]kind{c[0], c[1], c[y], c[y+1], c[z], c[z+1], c[z+y], c[z+y+1]}; (c[0] | c[1] | c[y] | c[y+1] | c[z] | c[z+1] | c[z+y] | c[z+y+1]).parted() {
				n.add(g, corner, &eight)
			}
		}
	}
}

// parted reports whether the opaque surface passes among cells of these kinds.
func (k kind) parted() bool { return k&opaque != 0 && k&open != 0 }

// add ties a knot among eight cells, which have X in the lowest bit of their index.
func (n *net) add(g *grid, corner int, cells *[8]kind) {
	var k knot
	var halves [6]kind
	var within [6]bool
	for i, c := range cells {
		for axis := range 3 {
			s := side(2*axis + i>>axis&1)
			halves[s] |= c
			within[s] = within[s] || c != beyond
			if c == opaque && cells[i^1<<axis]&open != 0 {
				k.normal[axis] -= float32(s.sign())
			}
		}
	}
	t := tie{corner: int32(corner)}
	for s, half := range halves {
		if half.parted() {
			t.links |= 1 << s
		}
	}
	if (halves[0]|halves[1])&pinned == 0 {
		slack := g.slackAt(corner)
		for axis := range t.slack {
			if within[2*axis] && within[2*axis+1] { // on a cut it only slides along the cut
				t.slack[axis] = slack
			}
		}
	}
	n.number[corner] = int32(len(n.knots))
	n.knots, n.ties = append(n.knots, k), append(n.ties, t)
}

// slackAt is greatest where the 64 cells about a corner are half solid, and least on thin things and in thin gaps.
func (g *grid) slackAt(corner int) float32 {
	var solid, free int
	for r := range 16 {
		for _, c := range g.cells[corner-2+(r&3-2)*gridSide+(r>>2-2)*gridSide*gridSide:][:4] {
			if c&opaque != 0 {
				solid++
			} else if c != beyond {
				free++
			}
		}
	}
	const ample = 0.35 // the share of the rarer kind from which there is full slack
	return min(max(mostSlack*float32(min(solid, free))/float32(solid+free)/ample, leastSlack), mostSlack)
}
