// Package solid is the shapes of scripts: signed distances that know their bounds.
// A voxel is in a shape if the distance at its middle is at most 0.
package solid

import (
	"karst/procgen/script/internal/field"
	"karst/world"
)

// A Point is a place in voxels. Whole numbers are the corners of voxels.
type Point = [3]field.Num

// A Shape never changes.
type Shape struct {
	Distance *field.Expr
	// Wherever Distance is at most r, for r from 0 up, lies in box grown by r * spread.
	box    field.Box
	spread field.Num
}

// Implicit returns the shape of any distance. It has no bounds.
func Implicit(distance *field.Expr) Shape { return Shape{distance, field.Everywhere, field.One} }

// Nothing is the shape with no voxel.
var Nothing = Shape{field.Const(field.Huge), field.Box{nowhere, nowhere, nowhere}, field.One}

var nowhere = field.Span{Lo: field.Huge, Hi: -field.Huge}

// steep makes a distance of a value that is none, so that margins meant in voxels barely move its surface.
const steep = 4096 * field.One

// AtMost returns the places where a is no more than b.
func AtMost(a, b *field.Expr) Shape { return Implicit(a.Sub(b).Scaled(steep)) }

// Bounds returns a box around the shape's voxels. It reaches the world's edge where the shape is endless.
func (s Shape) Bounds() (b world.Box) {
	const rounding = field.One / 16 // more than turning and scaling can lose
	hold := func(n int) int32 { return int32(min(max(n, -world.Limit), world.Limit)) }
	for axis, span := range s.box {
		span = span.Grow(rounding)
		b.Min[axis], b.Max[axis] = hold((span.Lo + field.Half).Floor()), hold((span.Hi + field.Half).Floor())
	}
	if b.Empty() {
		return world.Box{}
	}
	return b
}

func grown(b field.Box, by field.Num) field.Box {
	return field.Box{b[0].Grow(by), b[1].Grow(by), b[2].Grow(by)}
}

// smoothMin rounds the crease between two distances. It is at most blend/4 under the lesser.
func smoothMin(a, b *field.Expr, blend field.Num) *field.Expr {
	if blend == 0 {
		return a.Min(b)
	}
	overlap := field.Const(blend).Sub(a.Sub(b).Abs()).Max(field.Const(0))
	return a.Min(b).Sub(overlap.Mul(overlap).Div(field.Const(4 * blend)))
}

func smoothMax(a, b *field.Expr, blend field.Num) *field.Expr {
	if blend == 0 {
		return a.Max(b)
	}
	return smoothMin(a.Not(), b.Not(), blend).Not()
}

// Union returns what is in any of the shapes, with fillets about blend voxels wide.
func Union(shapes []Shape, blend field.Num) Shape {
	switch len(shapes) {
	case 0:
		return Nothing
	case 1:
		return shapes[0]
	}
	// Halving keeps fillets from piling up along the list.
	a, b := Union(shapes[:len(shapes)/2], blend), Union(shapes[len(shapes)/2:], blend)
	s := Shape{Distance: smoothMin(a.Distance, b.Distance, blend), spread: max(a.spread, b.spread)}
	for axis := range s.box {
		s.box[axis] = a.box[axis].Join(b.box[axis]).Grow((blend / 4).Times(s.spread))
	}
	return s
}

// Intersect returns what is in both shapes.
func (s Shape) Intersect(t Shape, blend field.Num) Shape {
	s.Distance, s.spread = smoothMax(s.Distance, t.Distance, blend), max(s.spread, t.spread)
	for axis := range s.box {
		s.box[axis] = s.box[axis].Meet(t.box[axis])
	}
	return s
}

// Without returns what is in s and not in t.
func (s Shape) Without(t Shape, blend field.Num) Shape {
	return s.Intersect(Implicit(t.Distance.Not()), blend)
}

// Grow moves the surface outwards by an amount, which may vary and be negative.
func (s Shape) Grow(by *field.Expr) (Shape, error) {
	most, err := field.Range(by)
	return Shape{s.Distance.Sub(by), grown(s.box, max(most.Hi, 0).Times(s.spread)), s.spread}, err
}

// Shell returns the outermost part of the shape.
func (s Shape) Shell(thickness *field.Expr) Shape {
	return s.Without(Implicit(s.Distance.Add(thickness)), 0)
}
