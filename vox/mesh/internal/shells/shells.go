// Package shells finds the connected surfaces of a mesh, mends their flipped faces, and says which of them hold something.
//
// A flipped face is turned the way of its neighbours. A shell of which a third or more faces each way is turned outwards.
package shells

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/vox/mesh/internal/model"
)

// A Kind is what a shell is the surface of.
type Kind uint8

// The kinds.
const (
	Body     Kind = iota // closed, and facing outwards
	Holed                // the same, but not closed
	Sheet                // it faces mostly one way, as a rug or a landscape does
	Room                 // it faces inwards. Within a body it is a cavity
	Cage                 // it can be seen into, by cut-outs or windows
	TwoSided             // each face has another on its back, so it holds nothing
	Passage              // a scan that faces outwards, but is open and as wide and long as a cave
)

// A Shell is a connected surface.
type Shell struct {
	Kind   Kind
	Closed bool
	Flat   bool // it has next to no volume, and so may be a decal
	Area   float32
	centre [3]float32
}

// Shells are those of a model.
type Shells struct {
	All []Shell
	Of  []int32 // by triangle
}

const (
	leastGap   = 0.002 // of a shell's area: a small window in a house, and more than the stray texels at a seam
	oneWay     = 0.6   // the net area of a sheet, as a share of all of it; a floor with two walls has less
	leastPlump = 1e-3  // the volume over the area to the power of 1.5, which is 0.07 for a cube
	flatPlump  = 0.01  // the same for a plate 17 times as wide as it is thick
)

// Find returns the shells of a model, some of whose triangles it flips.
func Find(ctx context.Context, m *model.Model) (*Shells, error) {
	corners, places := weld(ctx, m)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	patchOf, patches := findPatches(ctx, m, corners, places)
	// A patch with no border is a shell by itself, whatever it touches. Others join where they share a corner.
	joined, first := newSets(len(patches)), make([]int32, places)
	for i, place := range corners {
		if own := patchOf[i/3]; patches[own].bordered {
			if first[place] == 0 {
				first[place] = own + 1
			}
			joined.join(own, first[place]-1, false)
		}
	}
	shellOf, count := joined.numbered()
	measures := make([]measure, count)
	for i := range patches {
		measures[shellOf[i]].add(patches[i].measure)
	}
	s := &Shells{All: make([]Shell, count), Of: patchOf}
	for i, own := range patchOf {
		s.Of[i] = shellOf[own]
	}
	for i := range measures {
		s.All[i] = measures[i].shell(m.Scan)
	}
	s.findLooseRoom(measures)
	s.findWindows(m, measures)
	return s, context.Cause(ctx)
}

func (m *measure) shell(scan bool) Shell {
	plump, centre := m.volume()/math.Pow(m.area, 1.5), m.centre()
	s := Shell{Closed: !m.unclosed, Flat: math.Abs(plump) < flatPlump, Area: float32(m.area), centre: [3]float32{float32(centre[0]), float32(centre[1]), float32(centre[2])}}
	switch {
	case m.net.Len() >= oneWay*m.area:
		if s.Kind, s.Flat = Sheet, true; m.gaps > leastGap*m.area {
			s.Kind = Cage
		}
	case s.Closed && math.Abs(plump) < leastPlump*leastPlump:
		s.Kind = TwoSided
	case plump < -leastPlump:
		s.Kind = Room
	case m.gaps > leastGap*m.area:
		s.Kind = Cage
	case s.Closed:
		s.Kind = Body
	case scan && m.isPassage():
		s.Kind = Passage
	default:
		s.Kind = Holed
	}
	return s
}

// isPassage takes the shell as a tube in metres.
func (m *measure) isPassage() bool {
	const narrowest, widest, leastWidths = 1.5, 20, 4
	width := 4 * m.volume() / m.area
	return width >= narrowest && width <= widest && m.area/(math.Pi*width) >= leastWidths*width
}

// findLooseRoom makes a room of sheets that share no corners, if nearly all of them look towards their middle.
func (s *Shells) findLooseRoom(measures []measure) {
	const leastWalls, agreement = 4, 0.8
	var all measure
	var walls []int
	for i, shell := range s.All {
		if shell.Kind == Sheet && shell.Area > 0 {
			all.add(measures[i])
			walls = append(walls, i)
		}
	}
	either, centre := 0.0, all.centre()
	for _, i := range walls {
		either += math.Abs(measures[i].volumeAbout(centre))
	}
	if len(walls) >= leastWalls && all.shell(false).Kind == Room && -all.volume() > agreement*either {
		for _, i := range walls {
			s.All[i].Kind = Room
		}
	}
}

// findWindows makes a cage of each shell with holes that has a pane of glass within its box, as a car's body has.
func (s *Shells) findWindows(m *model.Model, measures []measure) {
	const (
		mostPanes = 256  // the largest are tried, so that the cost follows the shells
		margin    = 0.02 // of a box's longest side, by which a pane may stand proud
	)
	var panes []Shell
	for i, shell := range s.All {
		if shell.Flat && measures[i].clear > measures[i].area/2 {
			panes = append(panes, shell)
		}
	}
	slices.SortFunc(panes, func(a, b Shell) int { return cmp.Compare(b.Area, a.Area) })
	panes = panes[:min(len(panes), mostPanes)]
	boxes := map[int32]*[2]mgl64.Vec3{}
	for i := 0; i < len(s.Of) && len(panes) > 0; i++ {
		if s.All[s.Of[i]].Kind != Holed {
			continue
		}
		if boxes[s.Of[i]] == nil {
			boxes[s.Of[i]] = &[2]mgl64.Vec3{wide(m.Max), wide(m.Min)}
		}
		box := boxes[s.Of[i]]
		for _, corner := range m.Triangles[i].At {
			for axis, c := range wide(corner) {
				box[0][axis], box[1][axis] = min(box[0][axis], c), max(box[1][axis], c)
			}
		}
	}
	for i, box := range boxes {
		size := box[1].Sub(box[0])
		if own := &s.All[i]; measures[i].clear == 0 && slices.ContainsFunc(panes, func(pane Shell) bool {
			below, above := box[0].Sub(wide(pane.centre)), wide(pane.centre).Sub(box[1])
			return pane.Area > leastGap*own.Area && max(slices.Max(below[:]), slices.Max(above[:])) < margin*slices.Max(size[:])
		}) {
			own.Kind = Cage
		}
	}
}

// LooksOut reports whether one of a shell's triangles faces away from its middle. None of a flat shell does.
func (s *Shell) LooksOut(t *model.Triangle) bool {
	const level = 1e-3 // the sine of an angle that rounding may give
	away := centreOf(t).Sub(wide(s.centre))
	facing := areaOf(t)
	return facing.Dot(away) > level*facing.Len()*away.Len()
}

// MostlyRooms reports whether rooms and passages have most of the area.
func (s *Shells) MostlyRooms() bool {
	var balance float64
	for _, shell := range s.All {
		if shell.Kind == Room || shell.Kind == Passage {
			balance += float64(shell.Area)
		} else {
			balance -= float64(shell.Area)
		}
	}
	return balance > 0
}
