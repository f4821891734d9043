package raster

import "karst/procgen/internal/fixed"

// A Solid is a set of voxels that meets each row along X in one span. Ranges
// include both ends, are empty when reversed, and count only within Bounds.
type Solid interface {
	Bounds() fixed.Box
	// Rows returns a range of Y beyond which there is no voxel at that height.
	Rows(z int) (y0, y1 int)
	Span(y, z int) (x0, x1 int)
}

// A Disc is one slice of a [Spire], in sixteenths of a voxel from its foot.
type Disc struct{ X, Y, Radius int16 }

// A Spire is a pile of discs, each one voxel thick.
type Spire struct {
	foot  fixed.Vec
	discs []Disc
	box   fixed.Box
}

// NewSpire piles discs upwards from a voxel.
func NewSpire(foot fixed.Vec, discs []Disc) *Spire {
	reach := 0
	for _, d := range discs {
		reach = max(reach, (max(fixed.Abs(int(d.X)), fixed.Abs(int(d.Y)))+int(d.Radius))>>4)
	}
	return &Spire{foot, discs, fixed.Box{
		Min: foot.Sub(fixed.Vec{X: reach, Y: reach}), Max: foot.Add(fixed.Vec{X: reach, Y: reach, Z: len(discs) - 1}),
	}}
}

// Bounds implements [Solid].
func (s *Spire) Bounds() fixed.Box { return s.box }

// Rows implements [Solid].
func (s *Spire) Rows(z int) (y0, y1 int) {
	d := s.discs[z-s.foot.Z]
	return s.foot.Y + int(d.Y-d.Radius+15)>>4, s.foot.Y + int(d.Y+d.Radius)>>4
}

// Span implements [Solid].
func (s *Spire) Span(y, z int) (x0, x1 int) {
	d := s.discs[z-s.foot.Z]
	across := (y-s.foot.Y)<<4 - int(d.Y)
	square := int(d.Radius)*int(d.Radius) - across*across
	if square < 0 {
		return 1, 0
	}
	half := fixed.Sqrt(square)
	return s.foot.X + (int(d.X)-half+15)>>4, s.foot.X + (int(d.X)+half)>>4
}

// A Face keeps the voxels that lie no farther than Reach along Normal from a
// polyhedron's centre. Reach is in units of 1/fixed.One voxel.
type Face struct {
	Normal fixed.Vec
	Reach  int
}

// A Polyhedron is the voxels of a box that lie behind every face.
type Polyhedron struct {
	Centre fixed.Vec
	Box    fixed.Box
	Faces  []Face
}

// Bounds implements [Solid].
func (p *Polyhedron) Bounds() fixed.Box { return p.Box }

// Rows implements [Solid].
func (p *Polyhedron) Rows(int) (y0, y1 int) { return p.Box.Min.Y, p.Box.Max.Y }

// Span implements [Solid].
func (p *Polyhedron) Span(y, z int) (x0, x1 int) {
	x0, x1 = p.Box.Min.X-p.Centre.X, p.Box.Max.X-p.Centre.X
	y, z = y-p.Centre.Y, z-p.Centre.Z
	for i := range p.Faces {
		f := &p.Faces[i]
		room := f.Reach - f.Normal.Y*y - f.Normal.Z*z
		switch cuts0, cuts1 := f.Normal.X*x0 > room, f.Normal.X*x1 > room; {
		case cuts0 && cuts1:
			return 1, 0
		case cuts1:
			x1 = fixed.FloorDiv(room, f.Normal.X)
		case cuts0:
			x0 = -fixed.FloorDiv(room, -f.Normal.X)
		}
	}
	return p.Centre.X + x0, p.Centre.X + x1
}
