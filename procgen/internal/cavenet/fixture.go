package cavenet

import (
	"slices"

	"karst/internal/memo"
	"karst/procgen/internal/fixed"
)

// A Fixture is what is placed before the routes: its own caves, the room that it takes, and where routes must come to it.
type Fixture struct {
	Layout
	discs []disc
	ports []port
}

// A disc is the room that a fixture takes on one level. Other fixtures keep off it, and if it is hard so do routes.
type disc struct {
	at            fixed.Vec
	level, radius int
	hard          bool
	private       bool // it is hard only to keep its looks, and a route could enter it on the level's floor
}

// A Need is what a port asks of the routes. They are served in this order.
type Need uint8

// The needs.
const (
	Spring Need = iota // all the level's routes lead to it
	Stream             // water leaves it for the spring
	Main               // it can be walked to
	Side               // it is joined to the rest somehow
)

type port struct {
	at    fixed.Vec
	level int
	need  Need
}

// Add joins more to a fixture.
func (f *Fixture) Add(more *Fixture) {
	f.add(&more.Layout)
	f.discs, f.ports = append(f.discs, more.discs...), append(f.ports, more.ports...)
}

// claim takes the room about an upright line from one height to another, on each level that it comes near. Unless it is private, routes may still
// enter it on the level that it lies on, which is noLevel if it has a floor of its own.
func (n *Net) claim(f *Fixture, at fixed.Vec, top, radius, liesOn int, private bool) {
	const under, over = 26, 22 // voxels of rock between it and a route's floor or roof
	for level := fixed.FloorDiv(at.Z, n.Gap) - 1; level*n.Gap <= top+n.Gap; level++ {
		if !n.hasLevel(level) {
			continue
		}
		floor := n.On(level, at).Z
		meets := top > floor-under && at.Z < floor+n.Tallest+over
		// A hall may rise where no route does.
		if meets || at.Z >= floor && at.Z < floor+n.Gap-2*under {
			f.discs = append(f.discs, disc{at, level, radius, meets && (private || level != liesOn), level == liesOn})
		}
	}
}

const noLevel = -1 << 40

// Dig adds a passage to a fixture. Routes keep clear of it if it has a floor of its own, or is private.
func (n *Net) Dig(f *Fixture, p Passage, private bool) {
	liesOn := p.Level
	if p.Free && p.Form != Shaft {
		liesOn = noLevel
	}
	const rough = 12 // voxels that walls may lie beyond their place
	if first, last := p.Points[0], p.Points[len(p.Points)-1]; p.Form == Shaft {
		n.claim(f, first.At, last.At.Z+last.Height, first.Half+rough+4, liesOn, private)
	} else {
		for _, point := range p.Points {
			n.claim(f, point.At, point.At.Z+point.Height, point.Half+rough, liesOn, private)
		}
	}
	f.Passages = append(f.Passages, p)
}

// Hollow adds a room to a fixture. Routes keep clear of it if it is private.
func (n *Net) Hollow(f *Fixture, room Room, private bool) {
	for _, l := range room.Lobes {
		liesOn := room.Level
		if l.Free {
			liesOn = noLevel
		}
		rough := min(l.Radius/3, 24)
		for _, at := range l.spine() {
			n.claim(f, at, at.Z+l.Height+rough/2, l.Radius+rough, liesOn, private)
		}
	}
	if v := room.Vault; v != nil {
		f.discs = append(f.discs, disc{at: v.Portal.Towards(v.Inward, 38), level: room.Level, radius: 58, hard: true})
	}
	if fall := room.Fall; fall != nil {
		n.claim(f, fall.Source, fall.Source.Z+36, fall.Half+20, noLevel, true)
	}
	f.Rooms = append(f.Rooms, room)
}

// spine returns places along a lobe, less than its radius apart.
func (l *Lobe) spine() []fixed.Vec {
	line := []fixed.Vec{l.From}
	for i, parts := 1, (fixed.Apart(l.From, l.To)+l.Radius-1)/l.Radius; i <= parts; i++ {
		line = append(line, between(l.From, l.To, i<<fixed.Shift/parts))
	}
	return line
}

// Lead runs a passage from a point of a fixture until it is in open rock and clear of all that is hard, there and in others.
// It ends in a port. A stream flows along it towards the fixture if that is the spring, and else away.
func (n *Net) Lead(f *Fixture, level int, from fixed.Vec, heading func(stride int) int, s Section, need Need, others ...disc) {
	const most = 70 // strides
	line := []fixed.Vec{from}
	for i := range most {
		at := line[i].Towards(heading(i), Stride)
		if line = append(line, at); i > 0 && n.roomFor(f.discs, level, at) && n.roomFor(others, level, at) && n.Ground.Open(level, at.X, at.Y) {
			break
		}
	}
	f.ports = append(f.ports, port{line[len(line)-1], level, need})
	if need == Spring {
		slices.Reverse(line)
	}
	p := n.Lay(level, s, line)
	p.Flows = s.Water > 0
	n.Dig(f, p, false)
}

// roomFor reports whether a route may pass through a place.
func (n *Net) roomFor(discs []disc, level int, at fixed.Vec) bool {
	for i := range discs {
		if d := &discs[i]; d.hard && d.level == level && within(d.at, at, d.radius+n.clearance+2) {
			return false
		}
	}
	return true
}

func within(a, b fixed.Vec, distance int) bool {
	x, y := a.X-b.X, a.Y-b.Y
	return x*x+y*y < distance*distance
}

// clashes counts the discs of a fixture that are too near to others, up to a limit. Routes must be able to reach the ports of both.
func (n *Net) clashes(f *Fixture, others []disc, most int) (count int) {
	for i := range f.discs {
		a := &f.discs[i]
		for j := range others {
			if b := &others[j]; a.level == b.level && within(a.at, b.at, a.radius+b.radius+n.clearance-10) {
				if count++; count >= most {
					return count
				}
				break
			}
		}
	}
	return count
}

// Fits reports whether a fixture leaves room for others, and its ports lie in a catchment's open rock.
func (n *Net) Fits(c Catchment, f *Fixture, others []Fixture) bool {
	for i := range others {
		if n.clashes(f, others[i].discs, 1) > 0 {
			return false
		}
	}
	o := n.outline(c)
	return !slices.ContainsFunc(f.ports, func(p port) bool { return !o.holds(p.at, n.clearance) || !n.Ground.Open(p.level, p.at.X, p.at.Y) })
}

// A site is fixtures taken together.
type site struct {
	Fixture
	openings []fixed.Box // in plan, at height 0
}

// findOpenings notes where the site's caves come near the surface.
func (n *Net) findOpenings(s *site) {
	note := func(at fixed.Vec, radius, height int) {
		radius += 10
		for _, side := range [...]fixed.Vec{{X: radius}, {X: -radius}, {Y: radius}, {Y: -radius}} {
			if n.Ground.Land(at.X+side.X, at.Y+side.Y) < at.Z+height+12 {
				reach := fixed.Vec{X: radius, Y: radius}
				at.Z = 0
				s.openings = append(s.openings, fixed.Box{Min: at.Sub(reach), Max: at.Add(reach)})
				return
			}
		}
	}
	for _, p := range s.Passages {
		for i, point := range p.Points {
			if p.Form != Shaft || i == len(p.Points)-1 {
				note(point.At, point.Half, point.Height)
			}
		}
	}
	for _, room := range s.Rooms {
		for _, l := range room.Lobes {
			for _, at := range l.spine() {
				note(at, l.Radius, l.Height)
			}
		}
	}
}

var landmarkSites = memo.NewTable[Catchment, site](1 << 10)

func (n *Net) landmarks(c Catchment) *site {
	place := c.U&31 | c.V&31<<5
	if s := landmarkSites.Find(n.owner, place, c); s != nil {
		return s
	}
	s := new(site)
	for _, f := range n.Ground.Landmarks(n, c) {
		s.Add(&f)
	}
	n.findOpenings(s)
	return landmarkSites.Keep(n.owner, place, c, s)
}
