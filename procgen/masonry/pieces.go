package masonry

import (
	"cmp"
	"errors"
	"fmt"

	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
	"karst/world"
)

// The largest piece, in voxels.
const (
	MaxLength = 1024 // between its two points, in plan
	MaxHeight = 512  // of the piece, and between its two points
	MaxWidth  = 256
)

// HollowRadius is the least radius of a tower that has a door and a stair.
const HollowRadius = stonework.HollowRadius

// footing is how far a piece goes below its points, to meet uneven ground.
const footing = 8

// A Wall has a level top. Its outer face, with the battlements and buttresses, is on the right going from From to To.
type Wall struct {
	From, To    world.Pos
	Height      int // above the higher point: 4 to MaxHeight, default 50
	Thickness   int // 2 to 64, default 12
	Battlements bool
	Buttresses  bool
}

// A Tower is round, with a top that overhangs on corbels. From [HollowRadius] up
// it has a door, and a spiral stair to the top floor.
type Tower struct {
	At     world.Pos
	Radius int  // 6 to MaxWidth/2, default 30
	Height int  // to the top floor: 40 to MaxHeight, default 120
	Facing int  // of the door, in degrees from +X towards +Y
	Roofed bool // a cone in place of battlements
}

// An Arch is an archway whose opening reaches from From to To, at the height of the lower.
type Arch struct {
	From, To  world.Pos
	Height    int // of the opening: 8 to MaxHeight; by default 24 more than its curve
	Thickness int // 2 to MaxWidth, default 8
	Pointed   bool
}

// Stairs are a straight, solid flight between two points, no steeper than 45 degrees.
type Stairs struct {
	From, To world.Pos
	Width    int // 3 to MaxWidth, default 15; an even one gains a voxel
	Parapets bool
}

// A Roof has its ridge over the line from From to To, and its eaves at the height of the higher.
type Roof struct {
	From, To world.Pos
	Width    int  // of the walls beneath: 5 to MaxWidth, default 51; an even one gains a voxel
	Height   int  // 4 to MaxHeight, default two thirds of the width
	Hipped   bool // sloping ends in place of stone gables
}

// A Bridge is a humped deck on round arches, with a balustrade along each side. It climbs by at most 1 in 2.
type Bridge struct {
	From, To world.Pos
	Width    int // between the balustrades: 7 to MaxWidth, default 25; an even one gains a voxel
	Depth    int // of the piers, below the lower point: 4 to MaxHeight, default 50
}

// A survey checks a piece's measures, and keeps the first fault.
type survey struct {
	piece string
	err   error
}

func (s *survey) fault(cause error) { s.err = cmp.Or(s.err, fmt.Errorf("the %s %w", s.piece, cause)) }

func (s *survey) size(name string, value, lo, hi, usual int) int {
	if value = cmp.Or(value, usual); value < lo || value > hi {
		s.fault(fmt.Errorf("needs a %s from %d to %d voxels, not %d", name, lo, hi, value))
	}
	return value
}

func (s *survey) point(p world.Pos) fixed.Vec {
	if !world.Everywhere.Grow(-2 * MaxLength).Contains(p) {
		s.fault(errors.New("is too near the edge of the world"))
	}
	return fixed.Vec{X: int(p[0]), Y: int(p[1]), Z: int(p[2])}
}

// line returns the frame at from that points at to, how far that is in plan, and how much higher.
func (s *survey) line(from, to world.Pos, shortest int) (f csg.Frame, length, rise int) {
	a, b := s.point(from), s.point(to)
	d := b.Sub(a)
	if length = max(fixed.Abs(d.X), fixed.Abs(d.Y)); length <= MaxLength {
		f, length = csg.Between(a, b)
	}
	if length < shortest || length > MaxLength {
		s.fault(fmt.Errorf("needs ends from %d to %d voxels apart on the level, not %d", shortest, MaxLength, length))
	}
	if fixed.Abs(d.Z) > MaxHeight {
		s.fault(fmt.Errorf("needs ends within %d voxels of each other in height, not %d", MaxHeight, fixed.Abs(d.Z)))
	}
	return f, length, d.Z
}

func (w Wall) draw(m *stonework.Mason) error {
	s := survey{piece: "wall"}
	f, length, rise := s.line(w.From, w.To, 4)
	wall := stonework.Wall{
		Length: length, Height: s.size("height", w.Height, 4, MaxHeight, 50) + fixed.Abs(rise), Thickness: s.size("thickness", w.Thickness, 2, 64, 12),
		Footing: footing, Battlements: w.Battlements, Buttresses: w.Buttresses,
	}
	if s.err == nil {
		m.Wall(f.Move(0, 0, min(rise, 0)), wall)
	}
	return s.err
}

func (t Tower) draw(m *stonework.Mason) error {
	s := survey{piece: "tower"}
	at := s.point(t.At)
	tower := stonework.Tower{Radius: s.size("radius", t.Radius, 6, MaxWidth/2, HollowRadius), Height: s.size("height", t.Height, 40, MaxHeight, 120), Footing: footing}
	if t.Roofed {
		tower.Roof = tower.Radius*2 + 12
	}
	if tower.Radius >= HollowRadius {
		tower.Doors = []stonework.Door{{Facing: t.Facing % 360}}
	}
	if s.err == nil {
		m.Tower(at, tower)
	}
	return s.err
}

func (a Arch) draw(m *stonework.Mason) error {
	s := survey{piece: "arch"}
	f, length, rise := s.line(a.From, a.To, 4)
	o := stonework.Opening{Half: min(length, MaxLength) / 2, Pointed: a.Pointed}
	o.Height = s.size("height", a.Height, 8, MaxHeight, min(24-o.Spring(), MaxHeight))
	if thickness := s.size("thickness", a.Thickness, 2, MaxWidth, 8); s.err == nil {
		m.Arch(f.Move(o.Half, 0, min(rise, 0)), o, thickness, footing)
	}
	return s.err
}

func (t Stairs) draw(m *stonework.Mason) error {
	if t.To[2] < t.From[2] {
		t.From, t.To = t.To, t.From
	}
	s := survey{piece: "flight of stairs"}
	f, length, rise := s.line(t.From, t.To, 2)
	if rise > length {
		s.fault(fmt.Errorf("is too steep: to climb %d voxels its ends must be as far apart on the level, not %d", rise, length))
	}
	if width := s.size("width", t.Width, 3, MaxWidth, 15); s.err == nil {
		m.Stairs(f, stonework.Stairs{Length: length, Rise: rise, Half: width / 2, Footing: footing, Left: t.Parapets, Right: t.Parapets})
	}
	return s.err
}

func (r Roof) draw(m *stonework.Mason) error {
	s := survey{piece: "roof"}
	f, length, rise := s.line(r.From, r.To, 4)
	width := s.size("width", r.Width, 5, MaxWidth, 51)
	if height := s.size("height", r.Height, 4, MaxHeight, max(width*2/3, 4)); s.err == nil {
		m.Roof(f.Move(0, 0, max(rise, 0)), stonework.Roof{
			Length: length, Half: width / 2, Height: height, Hipped: r.Hipped, Gable: m.Coursed(m.Straight(f), f.At(0, 0, -100).Z),
		})
	}
	return s.err
}

func (b Bridge) draw(m *stonework.Mason) error {
	s := survey{piece: "bridge"}
	f, length, rise := s.line(b.From, b.To, 12)
	if 2*fixed.Abs(rise) > length {
		s.fault(fmt.Errorf("is too steep: to climb %d voxels its ends must be twice as far apart on the level, not %d", fixed.Abs(rise), length))
	}
	bridge := stonework.Bridge{Length: length, Rise: rise, Half: s.size("width", b.Width, 7, MaxWidth, 25) / 2, Depth: s.size("depth", b.Depth, 4, MaxHeight, 50)}
	if s.err == nil {
		m.Bridge(f, bridge)
	}
	return s.err
}
