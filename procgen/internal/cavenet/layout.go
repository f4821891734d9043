package cavenet

import "karst/procgen/internal/fixed"

// A Form is the shape that water gave a passage.
type Form uint8

// The forms, in the order of procgen's.
const (
	Tube Form = iota
	Canyon
	Keyhole
	Shaft
	Maze
	Hall
)

// Lengths, in voxels.
const (
	// Stride is the usual distance between a passage's points.
	Stride = 26
	// Narrowest is the least half width that leaves room for a person between rough walls.
	Narrowest = 13
	// CrawlHeight is that of a passage that is too low to walk.
	CrawlHeight = 17
	lowestWay   = 36
	eyeHeight   = 12 // of a station over the floor
)

// A Section is the cut across a passage. Lengths are in voxels.
type Section struct {
	Form         Form
	Half, Height int
	Water        int // the depth of its stream or pool
}

// A Point is a place on the middle line of a passage's floor, and its size there.
type Point struct {
	At           fixed.Vec
	Half, Height int
}

// A Passage is a line of points. Passages are joined wherever they share one. A shaft's points rise from its foot.
type Passage struct {
	Points   []Point
	Form     Form
	Level    int
	Water    int  // the depth of its stream or pool, in voxels
	Flows    bool // from its first point to its last
	Free     bool // its floor runs straight between its points, and is not the level's
	Walkable bool
	Outdoors bool // it is a stream's bed under the sky, and no part of the cave
}

// Last returns where a passage ends.
func (p *Passage) Last() fixed.Vec { return p.Points[len(p.Points)-1].At }

// A RoomKind decides how a room is furnished.
type RoomKind uint8

// The kinds of room.
const (
	Chamber   RoomKind = iota
	GreatHall          // the cavern's opening view
	Well               // an open shaft with a ramp about it
	Pit                // where a shaft from the surface ends
	Porch              // a mouth in a cliff
	Rift               // the potholes in the walls of a high canyon, and the windows in its roof
)

// A Room is a union of lobes. The first is the main one.
type Room struct {
	At    fixed.Vec
	Kind  RoomKind
	Level int
	Lobes []Lobe
	Vault *Vault
	Fall  *Fall
}

// A Lobe is a dome swept along a stretch of floor. Lengths are in voxels.
type Lobe struct {
	From, To       fixed.Vec
	Radius, Height int
	Free           bool // its floor runs straight between its ends, and is not the level's
	Smooth         bool // its walls keep close to their place
	Pool, Shore    int  // the depth of its water, and how far that reaches from the stretch
}

// A Vault is a built room behind a portal.
type Vault struct {
	Portal fixed.Vec
	Inward int // degrees, a multiple of 90
}

// A Fall is a stream that leaves an inlet high in a room's wall.
type Fall struct {
	Source  fixed.Vec // on the floor at the back of the inlet
	Heading int       // of the stream, in degrees
	Half    int       // of its width, in voxels
}

// A Mark says more of a point.
type Mark struct {
	At       fixed.Vec
	Entrance bool // it is open to the sky, or meant to be
	WayIn    bool // a walk starts here
	Pinned   bool
}

// A Layout is some of the network.
type Layout struct {
	Passages []Passage
	Rooms    []Room
	Marks    []Mark
}

func (l *Layout) add(more *Layout) {
	l.Passages, l.Rooms, l.Marks = append(l.Passages, more.Passages...), append(l.Rooms, more.Rooms...), append(l.Marks, more.Marks...)
}

// Section returns a random one of a form, high and wide enough to walk.
func (n *Net) Section(form Form, r *fixed.Rand) Section {
	of := func(lo, hi int) int { return n.Half * r.Range(lo, hi) / 100 }
	s := Section{Form: form}
	switch form {
	case Canyon:
		s.Half, s.Height = of(60, 80), max(of(260, 400), 48)
	case Keyhole:
		s.Half, s.Height = max(of(110, 135), 22), max(of(320, 380), 64)
	case Maze:
		s.Half, s.Height = of(55, 62), of(190, 260)
	default:
		s.Half = max(of(85, 135), 17)
		s.Height = s.Half * r.Range(145, 180) / 100
	}
	s.Half, s.Height = max(s.Half, Narrowest), fixed.Clamp(s.Height, lowestWay, n.Tallest)
	return s
}

// Course returns so many strides from a place, each on the heading that is given for it.
func Course(from fixed.Vec, strides int, heading func(stride int) int) []fixed.Vec {
	line := append(make([]fixed.Vec, 0, strides+1), from)
	for i := range strides {
		line = append(line, line[i].Towards(heading(i), Stride))
	}
	return line
}

// Winding returns headings that swing to either side of one, by up to so many degrees.
func Winding(heading, swing int, r *fixed.Rand) func(stride int) int {
	pace := r.Range(42, 62) * (2*r.Range(0, 1) - 1)
	return func(stride int) int { return heading + fixed.Sin(stride*pace)*swing>>fixed.Shift }
}

// Bow returns a line between two places that stands out to the left by so many hundredths of its length.
func Bow(from, to fixed.Vec, out int) []fixed.Vec {
	length := fixed.Apart(from, to)
	legs, left := max(length*(100+fixed.Abs(out))/100/Stride+1, 2), fixed.Vec{X: from.Y - to.Y, Y: to.X - from.X}
	line := make([]fixed.Vec, legs+1)
	for i := range line {
		line[i] = between(from, to, i<<fixed.Shift/legs).Add(left.Times(fixed.Sin(180*i/legs) * out / 100))
	}
	return line
}

// Lay returns a passage along a line on a level's floor. It widens and narrows as it goes, and stays under the land.
func (n *Net) Lay(level int, s Section, line []fixed.Vec) Passage {
	p := Passage{Points: make([]Point, len(line)), Form: s.Form, Level: level, Water: s.Water, Walkable: s.Height > CrawlHeight}
	for i, at := range line {
		at = n.On(level, at)
		swell := 100 + fixed.Clamp(n.Seed.Noise2(at.X*610+level<<20, at.Y*610)*40>>fixed.Shift, -18, 18)
		height := s.Height
		if p.Walkable && height <= n.Tallest {
			const roof = 30 // voxels of rock
			height = fixed.Clamp(height*swell/100, lowestWay, max(min(n.Tallest, n.Ground.Land(at.X, at.Y)-at.Z-roof), lowestWay))
		}
		p.Points[i] = Point{at, max(s.Half*swell/100, Narrowest), height}
	}
	return p
}

// Slope returns a passage along a line, from one height to another. Its foot is eased, since the end of the level passage
// that meets it cuts a step there.
func Slope(level int, s Section, line []fixed.Vec, from, to int) Passage {
	p := Passage{Points: make([]Point, len(line)), Form: s.Form, Level: level, Free: true, Walkable: true}
	legs := len(line) - 1
	risen := func(legs int) int { return max(legs, 3*legs-3) }
	for i, at := range line {
		if at.Z = from + (to-from)*risen(i)/risen(legs); to < from {
			at.Z = to + (from-to)*risen(legs-i)/risen(legs)
		}
		p.Points[i] = Point{at, s.Half, s.Height}
	}
	return p
}

// stridesFor returns how many strides a slope needs to climb so many voxels on foot.
func stridesFor(rise int) int { return fixed.Abs(rise)/10 + 3 }

// Upright returns a shaft from a point of the floor to a height.
func Upright(level int, foot fixed.Vec, top, radius int) Passage {
	legs := (top-foot.Z)/Stride + 1
	p := Passage{Points: make([]Point, legs+1), Form: Shaft, Level: level, Free: true}
	for i := range p.Points {
		p.Points[i] = Point{foot.Raised((top - foot.Z) * i / legs), radius, lowestWay + radius}
	}
	return p
}
