package lang

import (
	"math"

	"go.starlark.net/starlark"

	"karst/procgen/script/internal/field"
)

// Versions of the language. A run has the lowest that gives its result.
const (
	// FirstVersion holds all maths within a field's range, squares included. Stored layers depend on that.
	FirstVersion = 1
	// WideVersion is right for numbers of any size, and for hypot of fields all over the world.
	WideVersion = 2
)

// narrow is the most that three numbers may be for the sum of their squares to fit a field.
const narrow = 200_000

// wide reports whether the run has the maths of WideVersion, and notes that it has used them.
func (r *run) wide() bool {
	if r.Stored != FirstVersion {
		r.Version = WideVersion
	}
	return r.Version == WideVersion
}

// wideMaths is each function in floats. The conversions keep a processor from fusing a product with a sum.
var wideMaths = map[string]func(v []float64) float64{
	"sin": func(v []float64) float64 { return constant(field.Const(field.Of(math.Mod(v[0], 360))).Sin()) },
	"cos": func(v []float64) float64 { return constant(field.Const(field.Of(math.Mod(v[0], 360))).Cos()) },
	"atan2": func(v []float64) float64 {
		unit := max(math.Abs(v[0]), math.Abs(v[1])) / narrow
		return constant(field.Const(field.Of(v[0] / unit)).Atan2(field.Const(field.Of(v[1] / unit))))
	},
	"sqrt": func(v []float64) float64 { return math.Sqrt(max(v[0], 0)) },
	"hypot": func(v []float64) float64 {
		return math.Sqrt(float64(v[0]*v[0]) + float64(v[1]*v[1]) + float64(v[2]*v[2]))
	},
	"clamp": func(v []float64) float64 { return min(max(v[0], v[1]), v[2]) },
	"lerp":  func(v []float64) float64 { return v[0] + float64((v[1]-v[0])*v[2]) },
	"smoothstep": func(v []float64) float64 {
		if v[0] == v[1] {
			return 0
		}
		t := min(max((v[2]-v[0])/(v[1]-v[0]), 0), 1)
		return t * t * (3 - float64(2*t))
	},
}

func constant(e *field.Expr) float64 { n, _ := e.Constant(); return n.Float() }

// ofLargeNumbers works out a call of plain numbers, if one is too large for a field's arithmetic.
func (c *call) ofLargeNumbers() (result starlark.Value, large bool) {
	values := make([]float64, len(c.args))
	for i, arg := range c.args {
		values[i], _ = starlark.AsFloat(arg)
		large = large || math.Abs(values[i]) > narrow
	}
	if !large || !c.wide() {
		return nil, false
	}
	if c.name != "clamp" {
		for _, name := range c.params {
			c.arg(name).float(-1e150, 1e150) // so that squares are finite
		}
	}
	return starlark.Float(wideMaths[c.name](values)), true
}

// hypot is the length of fields. Where their squares would not fit, it is taken of a smaller copy.
func (c *call) hypot(parts []*field.Expr) *field.Expr {
	const shrink, fits = 4096, 370_000
	near := field.Length(parts...)
	if !anyFormula(c.args) || !c.wide() {
		return near
	}
	var small []*field.Expr
	for _, p := range parts {
		small = append(small, p.Scaled(field.One/shrink))
	}
	// The squares hold near at a little over fits, so the greater of the two is right.
	far := field.Length(small...).Scaled(shrink * field.One)
	return near.Max(far.Shifted(-fits*field.One).Select(field.Const(0), far))
}
