package solid

import "karst/procgen/script/internal/field"

// Move shifts the shape. An offset that varies bends it.
func (s Shape) Move(by field.Vec) (Shape, error) {
	var from field.Vec
	for axis, offset := range by {
		span, err := field.Range(offset)
		if err != nil {
			return s, err
		}
		from[axis], s.box[axis] = field.Here[axis].Sub(offset), s.box[axis].Plus(span)
	}
	s.Distance = s.Distance.At(from)
	return s, nil
}

// Turn turns the shape anticlockwise about an axis through the origin. An angle that varies twists it.
func (s Shape) Turn(axis int, degrees *field.Expr) (Shape, error) {
	sin, cos := degrees.Sin(), degrees.Cos()
	sines, err := field.Range(sin)
	if err != nil {
		return s, err
	}
	cosines, err := field.Range(cos)
	u, v, from := (axis+1)%3, (axis+2)%3, field.Here
	from[u], from[v] = from[u].Mul(cos).Add(from[v].Mul(sin)), from[v].Mul(cos).Sub(from[u].Mul(sin))
	s.Distance = s.Distance.At(from)
	s.box[u], s.box[v] = s.box[u].Times(cosines).Plus(s.box[v].Times(sines).Negated()), s.box[u].Times(sines).Plus(s.box[v].Times(cosines))
	s.spread = s.spread.Times(sines.Abs().Hi + cosines.Abs().Hi)
	return s, err
}

// Scale stretches the shape from the origin by positive factors.
func (s Shape) Scale(by Point) Shape {
	least, most := min(by[0], by[1], by[2]), max(by[0], by[1], by[2])
	s.Distance, s.spread = s.Distance.At(field.Here.Per(by)).Scaled(least), s.spread.Times(most.Over(least))
	for axis, factor := range by {
		s.box[axis] = field.Span{Lo: s.box[axis].Lo.Times(factor), Hi: s.box[axis].Hi.Times(factor)}
	}
	return s
}

// Mirror reflects the shape in the plane across an axis at a coordinate.
func (s Shape) Mirror(axis int, at field.Num) Shape {
	from := field.Here
	from[axis] = field.Const(2 * at).Sub(from[axis])
	s.Distance, s.box[axis] = s.Distance.At(from), s.box[axis].Negated().Plus(field.Span{Lo: 2 * at, Hi: 2 * at})
	return s
}

// Repeat tiles space with the part of the shape within half a spacing of the origin, along each axis whose spacing is not 0.
func (s Shape) Repeat(spacing Point) Shape {
	from := field.Here
	for axis, period := range spacing {
		if period > 0 {
			from[axis], s.box[axis] = from[axis].Shifted(period/2).Mod(period).Shifted(-period/2), field.All
		}
	}
	s.Distance = s.Distance.At(from)
	return s
}
