package lang

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/solid"
)

type shape struct {
	opaque
	solid.Shape
	distance formula
}

func newShape(s solid.Shape) *shape { return &shape{Shape: s, distance: formula{Expr: s.Distance}} }

// made is newShape for what may have failed.
func (c *call) made(s solid.Shape, err error) *shape {
	c.check(err)
	return newShape(s)
}

func (*shape) String() string      { return "<shape>" }
func (*shape) Type() string        { return "shape" }
func (*shape) AttrNames() []string { return shapeMembers.names() }

func (s *shape) Attr(name string) (starlark.Value, error) { return shapeMembers.attr(s, name) }

func (s *shape) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	t, ok := other.(*shape)
	switch {
	case !ok || side == starlark.Right:
	case op == syntax.PIPE:
		return newShape(solid.Union([]solid.Shape{s.Shape, t.Shape}, 0)), nil
	case op == syntax.AMP:
		return newShape(s.Intersect(t.Shape, 0)), nil
	case op == syntax.MINUS:
		return newShape(s.Without(t.Shape, 0)), nil
	}
	return nil, nil
}

func (a argument) shape() solid.Shape {
	s, ok := a.value.(*shape)
	if !ok {
		a.must("a shape")
	}
	return s.Shape
}

// near refuses points so far apart that the square of their distance would not fit.
func (c *call) near(points ...solid.Point) {
	for i := 1; i < len(points); i++ {
		for axis, coordinate := range points[i] {
			if (coordinate - points[i-1][axis]).Abs() > maxSize*field.One {
				c.failf("one point may be %d voxels from the next at most", maxSize)
			}
		}
	}
}

func (c *call) ends() (start, end solid.Point) {
	start, end = c.arg("start").point(), c.arg("end").point()
	c.near(start, end)
	if start == end {
		c.failf("start and end must be apart")
	}
	return start, end
}

func (a argument) outline(least int) [][2]field.Num {
	outline := each(a, least, argument.pair)
	a.charge(len(outline) * cornerCost)
	for _, p := range outline {
		a.near(solid.Point{outline[0][0], outline[0][1]}, solid.Point{p[0], p[1]})
	}
	return outline
}

var shapes = []*function{
	def(`sphere(centre, radius)`,
		"Returns a ball. `radius` may be `(x, y, z)`.",
		func(c *call) starlark.Value {
			return newShape(solid.Ellipsoid(c.arg("centre").point(), perAxis(c.arg("radius"), argument.size)))
		}),
	def(`box(low, high, rounding=0)`,
		"Returns the box between two corners.",
		func(c *call) starlark.Value {
			return newShape(solid.Box(c.arg("low").point(), c.arg("high").point(), c.arg("rounding").length()))
		}),
	def(`cylinder(start, end, radius)`,
		"Returns a cylinder with flat ends, in any direction.",
		func(c *call) starlark.Value {
			start, end := c.ends()
			return newShape(solid.Cone(start, end, c.arg("radius").size(), c.arg("radius").size()))
		}),
	def(`cone(start, end, radius, end_radius=0)`,
		"Returns a cone with flat ends, in any direction.",
		func(c *call) starlark.Value {
			start, end := c.ends()
			return newShape(solid.Cone(start, end, c.arg("radius").length(), c.arg("end_radius").length()))
		}),
	def(`tube(points, radius)`,
		"Returns a line with round joints and ends. `radius` may be a list, with one for each point.",
		func(c *call) starlark.Value {
			points, radii := each(c.arg("points"), 1, argument.point), oneOrMore(c.arg("radius"), argument.length)
			for !c.arg("radius").listed() && len(radii) < len(points) {
				radii = append(radii, radii[0])
			}
			if c.near(points...); len(radii) != len(points) {
				c.failf("%d points need one radius or as many, not %d", len(points), len(radii))
			}
			c.charge(len(points) * cornerCost)
			return newShape(solid.Tube(points, radii))
		}),
	def(`torus(centre, radius, tube_radius)`,
		"Returns a ring that lies flat.",
		func(c *call) starlark.Value {
			return newShape(solid.Torus(c.arg("centre").point(), c.arg("radius").length(), c.arg("tube_radius").size()))
		}),
	def(`prism(outline, bottom, top)`,
		"Returns an upright polygon, whose outline is `(x, y)` points.",
		func(c *call) starlark.Value {
			return newShape(solid.Prism(c.arg("outline").outline(3), c.arg("bottom").coordinate(), c.arg("top").coordinate()))
		}),
	def(`lathe(base, profile)`,
		"Spins `(radius, height)` points about the upright line through `base`.",
		func(c *call) starlark.Value {
			profile := c.arg("profile").outline(2)
			for _, p := range profile {
				if p[0] < 0 || p[0] > maxSize*field.One {
					c.failf("each radius must be from 0 to %d, not %g", maxSize, p[0].Float())
				}
			}
			return newShape(solid.Lathe(c.arg("base").point(), profile))
		}),
	def(`below(height)`,
		"Returns all that is under a number or a field.",
		func(c *call) starlark.Value { return c.made(solid.Below(c.arg("height").ranged())) }),
	def(`above(height)`,
		"Returns all that is over a number or a field.",
		func(c *call) starlark.Value { return c.made(solid.Above(c.arg("height").ranged())) }),
	def(`where(field, low=None, high=None)`,
		"Returns the places where a field lies within limits. This shape has no true distance, so do not grow, shell or blend it.",
		func(c *call) starlark.Value {
			value, low, high := c.arg("field").field(), c.arg("low"), c.arg("high")
			switch {
			case !low.given() && !high.given():
				c.failf("it needs low, high or both")
			case !low.given():
				return newShape(solid.AtMost(value, high.field()))
			case !high.given():
				return newShape(solid.AtMost(low.field(), value))
			}
			return newShape(solid.AtMost(low.field(), value).Intersect(solid.AtMost(value, high.field()), 0))
		}),
	def(`implicit(distance)`,
		"Returns the places where a field of distances is at most 0.",
		func(c *call) starlark.Value { return newShape(solid.Implicit(c.arg("distance").field())) }),
	def(`union(shapes, blend=0)`,
		"Joins shapes. `blend` rounds the joins over about that many voxels.",
		func(c *call) starlark.Value {
			return newShape(solid.Union(each(c.arg("shapes"), 0, argument.shape), c.arg("blend").length()))
		}),
	def(`intersection(shapes, blend=0)`,
		"Returns what all the shapes share.",
		func(c *call) starlark.Value {
			all := each(c.arg("shapes"), 1, argument.shape)
			for _, s := range all[1:] {
				all[0] = all[0].Intersect(s, c.arg("blend").length())
			}
			return newShape(all[0])
		}),
	def(`difference(shape, holes, blend=0)`,
		"Returns a shape without its holes.",
		func(c *call) starlark.Value {
			holes := c.arg("holes")
			if holes.listed() && starlark.Len(holes.value) == 0 {
				return newShape(c.arg("shape").shape())
			}
			return newShape(c.arg("shape").shape().Without(solid.Union(oneOrMore(holes, argument.shape), 0), c.arg("blend").length()))
		}),
}

func (c *call) receiver() solid.Shape { return c.self.(*shape).Shape }

var shapeMembers = members{
	def(`move(offset)`,
		"Moves the shape by `(x, y, z)`. Fields in the offset bend it.",
		func(c *call) starlark.Value {
			return c.made(c.receiver().Move(triple(c.arg("offset"), argument.ranged)))
		}),
	def(`turn(degrees, axis="z")`,
		"Turns the shape anticlockwise about the origin. A field twists it.",
		func(c *call) starlark.Value {
			return c.made(c.receiver().Turn(c.arg("axis").axis(), c.arg("degrees").ranged()))
		}),
	def(`scale(factor)`,
		"Scales the shape from the origin. `factor` may be `(x, y, z)`.",
		func(c *call) starlark.Value {
			return newShape(c.receiver().Scale(perAxis(c.arg("factor"), func(a argument) field.Num { return a.num(leastSize, 1000) })))
		}),
	def(`mirror(axis, at=0)`,
		"Returns the shape's reflection.",
		func(c *call) starlark.Value {
			return newShape(c.receiver().Mirror(c.arg("axis").axis(), c.arg("at").coordinate()))
		}),
	def(`repeat(spacing)`,
		"Tiles what lies within half a spacing of the origin, without end, along each axis whose spacing is not 0.",
		func(c *call) starlark.Value {
			return newShape(c.receiver().Repeat(triple(c.arg("spacing"), argument.length)))
		}),
	def(`grow(amount)`,
		"Moves the surface outwards. Noise makes it rough.",
		func(c *call) starlark.Value { return c.made(c.receiver().Grow(c.arg("amount").ranged())) }),
	def(`shell(thickness)`,
		"Hollows the shape.",
		func(c *call) starlark.Value { return newShape(c.receiver().Shell(c.arg("thickness").field())) }),
	def(`contains(point)`,
		"Tells whether the shape holds the voxel at a point.",
		func(c *call) starlark.Value {
			return starlark.Bool(c.self.(*shape).distance.read(c, plan.Middle(c.arg("point").voxel())) <= 0)
		}),
	def(`distance`,
		"Is a field that says about how far outside the shape a place is. It is negative inside.",
		func(c *call) starlark.Value { return &c.self.(*shape).distance }),
	def(`bounds`,
		"Is two corners around the shape, or `None` if it has no known end or is over a million voxels long.",
		func(c *call) starlark.Value {
			if b := c.receiver().Bounds(); !plan.Endless(b) {
				return corners(b)
			}
			return starlark.None
		}),
}
