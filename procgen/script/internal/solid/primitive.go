package solid

import "karst/procgen/script/internal/field"

var zero = field.Const(0)

func around(a, b Point) (box field.Box) {
	for axis := range box {
		box[axis] = field.Span{Lo: min(a[axis], b[axis]), Hi: max(a[axis], b[axis])}
	}
	return box
}

// Below returns all that is under a height.
func Below(height *field.Expr) (Shape, error) {
	s := Implicit(field.Z.Sub(height))
	span, err := field.Range(height)
	s.box[2].Hi = span.Hi
	return s, err
}

// Above returns all that [Below] leaves.
func Above(height *field.Expr) (Shape, error) {
	s := Implicit(field.Z.Sub(height).Not())
	span, err := field.Range(height)
	s.box[2].Lo = span.Lo
	return s, err
}

// Ellipsoid has a positive radius along each axis.
func Ellipsoid(centre, radii Point) Shape {
	least, most := min(radii[0], radii[1], radii[2]), max(radii[0], radii[1], radii[2])
	p, s := field.Here.From(centre), Shape{spread: most.Over(least)}
	for axis, r := range radii {
		p[axis], s.box[axis] = p[axis].Scaled(least.Over(r)), field.Span{Lo: centre[axis] - r, Hi: centre[axis] + r}
	}
	s.Distance = field.Length(p[:]...).Shifted(-least)
	return s
}

// Box lies between two corners. Its edges are rounded by a radius.
func Box(a, b Point, rounding field.Num) Shape {
	box := around(a, b)
	for _, span := range box {
		rounding = min(rounding, (span.Hi-span.Lo)/2)
	}
	var beyond field.Vec
	for axis, span := range box {
		beyond[axis] = field.Here[axis].Shifted(-(span.Lo + span.Hi) / 2).Abs().Shifted(rounding - (span.Hi-span.Lo)/2)
	}
	distance := beyond[0].Max(beyond[1]).Max(beyond[2])
	if rounding > 0 {
		distance = field.Length(beyond[0].Max(zero), beyond[1].Max(zero), beyond[2].Max(zero)).Add(distance.Min(zero)).Shifted(-rounding)
	}
	return Shape{distance, box, field.One}
}

// Torus lies flat. radius is to the middle of its tube.
func Torus(centre Point, radius, tube field.Num) Shape {
	p, box := field.Here.From(centre), grown(around(centre, centre), tube)
	box[0], box[1] = box[0].Grow(radius), box[1].Grow(radius)
	return Shape{field.Length(field.Length(p[0], p[1]).Shifted(-radius), p[2]).Shifted(-tube), box, field.One}
}

func norm(v Point) field.Num {
	return v[0].Times(v[0]).Plus(v[1].Times(v[1])).Plus(v[2].Times(v[2])).Sqrt()
}

func unit(v Point) Point {
	n := norm(v)
	return Point{v[0].Over(n), v[1].Over(n), v[2].Over(n)}
}

func cross(v, w Point) Point {
	return Point{v[1].Times(w[2]) - v[2].Times(w[1]), v[2].Times(w[0]) - v[0].Times(w[2]), v[0].Times(w[1]) - v[1].Times(w[0])}
}

// A segment gives places by how far they are along it and how far to each side.
type segment struct {
	direction          Point
	length             field.Num
	along, side, other *field.Expr
}

// shortest is the least length whose direction rounding does not spoil.
const shortest = field.One / 16

func newSegment(a, b Point) segment {
	d := Point{b[0] - a[0], b[1] - a[1], b[2] - a[2]}
	s := segment{direction: unit(d), length: norm(d)}
	if s.length < shortest {
		s.direction, s.length = Point{2: field.One}, shortest
	}
	away := Point{2: field.One}
	if s.direction[2].Abs() > field.Half {
		away = Point{field.One}
	}
	side, p := unit(cross(s.direction, away)), field.Here.From(a)
	s.along, s.side, s.other = p.Dot(s.direction), p.Dot(side), p.Dot(cross(s.direction, side))
	return s
}

// beyond is how far a place is past the nearer end.
func (s segment) beyond() *field.Expr {
	return s.along.Shifted(-s.length / 2).Abs().Shifted(-s.length / 2)
}

// Cone has flat ends at a and b, with a radius at each.
func Cone(a, b Point, ra, rb field.Num) Shape {
	s := newSegment(a, b)
	slope := (rb - ra).Over(s.length)
	slant := norm(Point{field.One, slope})
	wall := field.Length(s.side, s.other).Sub(s.along.Scaled(slope)).Shifted(-ra).Scaled(field.One.Over(slant))
	box := around(a, b)
	for axis, d := range s.direction {
		box[axis] = box[axis].Grow(max(ra, rb).Times((field.One - d.Times(d)).Sqrt()))
	}
	return Shape{wall.Max(s.beyond()), box, field.One + slope.Abs() + slant}
}

// Tube joins points with round joints and ends. It has a radius at each.
func Tube(points []Point, radii []field.Num) Shape {
	var links []Shape
	for i := range max(len(points)-1, 1) {
		next := min(i+1, len(points)-1)
		s := newSegment(points[i], points[next])
		radius := s.along.Clamp(0, s.length).Scaled((radii[next] - radii[i]).Over(s.length)).Shifted(radii[i])
		links = append(links, Shape{
			field.Length(s.side, s.other, s.beyond().Max(zero)).Sub(radius),
			grown(around(points[i], points[next]), max(radii[i], radii[next])+shortest), field.One,
		})
	}
	return Union(links, 0)
}

// polygon is the signed distance of u, v from a closed outline, which may be concave.
func polygon(outline [][2]field.Num, u, v *field.Expr) (distance *field.Expr, extent [2]field.Span) {
	nearest, sign := field.Const(field.Huge), field.Const(field.One)
	keep, flip := field.Const(field.One), field.Const(-field.One)
	extent = [2]field.Span{nowhere, nowhere}
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		for axis, c := range a {
			extent[axis] = extent[axis].Join(field.Span{Lo: c, Hi: c})
		}
		if b[1] < a[1] {
			a, b = b, a
		}
		d, p := Point{b[0] - a[0], b[1] - a[1]}, field.Vec{u.Shifted(-a[0]), v.Shifted(-a[1]), zero}
		length, along := norm(d), unit(d)
		if length == 0 {
			continue
		}
		right := p.Dot(Point{along[1], -along[0]})
		nearest = nearest.Min(field.Length(right, p.Dot(along).Shifted(-length/2).Abs().Shifted(-length/2).Max(zero)))
		// A ray towards +U crosses the outline an odd number of times from inside.
		sign = sign.Mul(p[1].Not().Max(v.Shifted(-b[1])).Max(right).Select(flip, keep))
	}
	return nearest.Mul(sign), extent
}

// Prism raises an outline in X and Y from one height to another.
func Prism(outline [][2]field.Num, bottom, top field.Num) Shape {
	flat, extent := polygon(outline, field.X, field.Y)
	heights := field.Span{Lo: min(bottom, top), Hi: max(bottom, top)}
	return Shape{flat.Max(field.Z.Shifted(-(bottom + top) / 2).Abs().Shifted(-(heights.Hi - heights.Lo) / 2)), field.Box{extent[0], extent[1], heights}, field.One}
}

// Lathe spins a profile of radii and heights about the upright through base. It is solid from there to the axis.
func Lathe(base Point, profile [][2]field.Num) Shape {
	// The outline closes far beyond the axis, so that the axis is not a surface.
	far := -field.One
	for _, p := range profile {
		far = min(far, -p[0])
	}
	outline := append(profile[:len(profile):len(profile)], [2]field.Num{far, profile[len(profile)-1][1]}, [2]field.Num{far, profile[0][1]})
	p, box := field.Here.From(base), around(base, base)
	distance, extent := polygon(outline, field.Length(p[0], p[1]), p[2])
	return Shape{distance, field.Box{box[0].Grow(-far), box[1].Grow(-far), box[2].Plus(extent[1])}, field.One}
}
