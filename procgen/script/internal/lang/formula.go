package lang

import (
	"errors"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/plan"
	"karst/procgen/script/internal/sandbox"
)

// A formula is what scripts call a field: a number that depends on where it is read.
type formula struct {
	opaque
	*field.Expr
	tape field.Tape // once it has been read at a point
}

func (*formula) String() string      { return "<field>" }
func (*formula) Type() string        { return "field" }
func (*formula) AttrNames() []string { return fieldMembers.names() }

func (f *formula) Attr(name string) (starlark.Value, error) { return fieldMembers.attr(f, name) }

// CompareSameType refuses, since the answer would differ from place to place.
func (*formula) CompareSameType(syntax.Token, starlark.Value, int) (bool, error) {
	return false, errors.New("fields cannot be compared; where(a - b, low=0) is the shape in which a >= b")
}

// valueOf gives a plain number for a formula that is the same everywhere.
func valueOf(e *field.Expr) starlark.Value {
	if n, ok := e.Constant(); ok {
		return starlark.Float(n.Float())
	}
	return &formula{Expr: e}
}

func exprOf(v starlark.Value) (*field.Expr, bool) {
	if f, ok := v.(*formula); ok {
		return f.Expr, true
	}
	n, ok := starlark.AsFloat(v)
	if !ok || math.IsNaN(n) {
		return nil, false
	}
	return field.Const(field.Of(n)), true
}

func (a argument) field() *field.Expr {
	e, ok := exprOf(a.value)
	if !ok {
		a.must("a number or a field")
	}
	return e
}

// Binary keeps a field a field, even times 0, so that a parameter at the end of its range changes no type.
func (f *formula) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	b, ok := exprOf(other)
	if !ok {
		return nil, nil
	}
	a := f.Expr
	if side == starlark.Right {
		a, b = b, a
	}
	divisor, constant := b.Constant()
	switch op {
	case syntax.PLUS:
		return &formula{Expr: a.Add(b)}, nil
	case syntax.MINUS:
		return &formula{Expr: a.Sub(b)}, nil
	case syntax.STAR:
		return &formula{Expr: a.Mul(b)}, nil
	case syntax.SLASH, syntax.SLASHSLASH:
		if _, varies := other.(*formula); !varies && constant && divisor == 0 {
			return nil, errors.New("division of a field by zero")
		}
		if op == syntax.SLASH {
			return &formula{Expr: a.Div(b)}, nil
		}
		return &formula{Expr: a.Div(b).Floor()}, nil
	case syntax.PERCENT:
		if !constant || divisor <= 0 {
			return nil, errors.New("with a field, the right side of % must be a positive number")
		}
		return &formula{Expr: a.Mod(divisor)}, nil
	}
	return nil, nil
}

func (f *formula) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return f, nil
	case syntax.MINUS:
		return &formula{Expr: f.Scaled(-field.One)}, nil
	}
	return nil, nil
}

func (f *formula) read(c *call, p [3]field.Num) field.Num {
	if f.tape.Len() == 0 {
		var err error
		f.tape, err = field.Compile(f.Expr)
		c.check(err)
		c.charge(f.tape.Len() * plan.CompileCost)
	}
	c.charge(f.tape.Len() * 2)
	return new(field.Reader).At(f.tape, p)
}

var fieldMembers = members{
	def(`at(x, y, z=0)`,
		"Returns the field's value at a point. Given fields, it returns a field that reads this one at that other place.",
		func(c *call) starlark.Value {
			f, p := c.self.(*formula), field.Vec{c.arg("x").field(), c.arg("y").field(), c.arg("z").field()}
			if anyFormula(c.args) {
				return &formula{Expr: f.At(p)}
			}
			return starlark.Float(f.read(c, [3]field.Num{c.arg("x").coordinate(), c.arg("y").coordinate(), c.arg("z").coordinate()}).Float())
		}),
}

func anyFormula(values []starlark.Value) bool {
	return slices.ContainsFunc(values, func(v starlark.Value) bool { _, ok := v.(*formula); return ok })
}

func constants(seed int64) starlark.StringDict {
	return starlark.StringDict{
		"X": &formula{Expr: field.X}, "Y": &formula{Expr: field.Y}, "Z": &formula{Expr: field.Z},
		"SEED": starlark.MakeInt64(seed), "PI": starlark.Float(math.Pi),
	}
}

// maths defines a function that gives a field if any argument is one, and otherwise a float.
func maths(signature, help string, f func(c *call, in []*field.Expr) *field.Expr) *function {
	return def(signature, help, func(c *call) starlark.Value {
		in := make([]*field.Expr, len(c.params))
		for i, name := range c.params {
			in[i] = c.arg(name).field()
		}
		if anyFormula(c.args) {
			return &formula{Expr: f(c, in)}
		}
		if result, large := c.ofLargeNumbers(); large {
			return result
		}
		return valueOf(f(c, in))
	})
}

const maxOctaves = 8

func noise(flat bool) func(c *call) starlark.Value {
	return func(c *call) starlark.Value {
		p := field.Here.Per(perAxis(c.arg("size"), argument.size))
		if flat {
			p[2] = field.Const(0)
		}
		return &formula{Expr: field.Noise(c.seed(noiseFork), p, c.arg("octaves").whole(1, maxOctaves))}
	}
}

var formulas = []*function{
	def(`noise(size, octaves=1, seed=0)`,
		"Returns a smooth field from -1 to 1, with features `size` apart. `size` may be `(x, y, z)`. Each of up to 8 octaves adds detail of half the size.",
		noise(false)),
	def(`noise2d(size, octaves=1, seed=0)`,
		"Is like `noise`, but is the same at every height, and faster.",
		noise(true)),
	def(`speckle(size=1, seed=0)`,
		"Returns a field with one random value from 0 to 1 in each block of that size.",
		func(c *call) starlark.Value {
			return &formula{Expr: field.Speckle(c.seed(speckleFork), field.Here.Per(perAxis(c.arg("size"), argument.size)))}
		}),
	maths(`sin(degrees)`,
		"Returns the sine of an angle.",
		func(_ *call, in []*field.Expr) *field.Expr { return in[0].Sin() }),
	maths(`cos(degrees)`,
		"Returns the cosine of an angle.",
		func(_ *call, in []*field.Expr) *field.Expr { return in[0].Cos() }),
	maths(`atan2(y, x)`,
		"Returns the angle of a direction, in degrees.",
		func(_ *call, in []*field.Expr) *field.Expr { return in[0].Atan2(in[1]) }),
	maths(`sqrt(value)`,
		"Returns the square root, or 0 for a negative value.",
		func(_ *call, in []*field.Expr) *field.Expr { return in[0].Sqrt() }),
	maths(`hypot(x, y, z=0)`,
		"Returns the length of a vector. It is right all over the world, where `X * X` would overflow.",
		(*call).hypot),
	maths(`clamp(value, low=0, high=1)`,
		"Holds a value within limits.",
		func(_ *call, in []*field.Expr) *field.Expr { return in[0].Max(in[1]).Min(in[2]) }),
	maths(`lerp(start, end, share)`,
		"Blends evenly from `start`, at a share of 0, to `end`, at 1.",
		func(_ *call, in []*field.Expr) *field.Expr { return in[0].Add(in[1].Sub(in[0]).Mul(in[2])) }),
	maths(`smoothstep(low, high, value)`,
		"Rises smoothly from 0 to 1 as the value goes from `low` to `high`.",
		func(_ *call, in []*field.Expr) *field.Expr {
			t := in[2].Sub(in[0]).Div(in[1].Sub(in[0])).Clamp(0, field.One)
			return t.Mul(t).Mul(t.Scaled(-2 * field.One).Shifted(3 * field.One)).Min(field.Const(field.One))
		}),
	def(`floor(value)`,
		"Rounds down to a whole number.",
		func(c *call) starlark.Value {
			if anyFormula(c.args) {
				return &formula{Expr: c.arg("value").field().Floor()}
			}
			return starlark.MakeInt64(int64(math.Floor(c.arg("value").float(-1<<62, 1<<62))))
		}),
	def(`random(low=0, high=1)`,
		"Returns the next random number from the layer's seed.",
		func(c *call) starlark.Value {
			low, high := c.arg("low").coordinate(), c.arg("high").coordinate()
			return starlark.Float((low + (high - low).Times(field.Num(c.random.Range(0, int(field.One)-1)))).Float())
		}),
	def(`random_int(low, high)`,
		"Returns a random whole number. Both ends are included.",
		func(c *call) starlark.Value {
			low := c.arg("low").whole(-1<<30, 1<<30)
			return starlark.MakeInt(c.random.Range(low, c.arg("high").whole(low, 1<<30)))
		}),
	def(`pick(items)`,
		"Returns a random item of a list.",
		func(c *call) starlark.Value {
			items := c.arg("items")
			if !items.listed() || starlark.Len(items.value) == 0 {
				items.must("a list of at least 1")
			}
			return items.value.(starlark.Indexable).Index(c.random.Range(0, starlark.Len(items.value)-1))
		}),
}

// overloads are Starlark's own functions that take fields too. Each folds its arguments from the left.
var overloads = map[string]func(sofar, next *field.Expr) *field.Expr{
	"min": (*field.Expr).Min,
	"max": (*field.Expr).Max,
	"abs": func(e, _ *field.Expr) *field.Expr { return e.Abs() },
}

func overloaded(name string, fold func(sofar, next *field.Expr) *field.Expr) *starlark.Builtin {
	plain := starlark.Universe[name].(*starlark.Builtin)
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if work := sandbox.Weight(only(args)); work > 0 {
			if err := sandbox.MeterOf(thread).Charge(6 * work); err != nil {
				return nil, err
			}
		}
		values := args
		if list, ok := only(args).(*starlark.List); ok && name != "abs" {
			values = slices.Collect(list.Elements())
		}
		if !anyFormula(values) || len(named) > 0 || name == "abs" && len(args) != 1 {
			return plain.CallInternal(thread, args, named)
		}
		return (&call{function: &function{name: name, body: func(c *call) starlark.Value {
			in := each(argument{c, "its arguments", values}, 1, argument.field)
			result := fold(in[0], in[len(in)-1])
			for _, next := range in[1:max(len(in)-1, 1)] {
				result = fold(result, next)
			}
			return &formula{Expr: result}
		}}}).finish()
	})
}

func only(args starlark.Tuple) starlark.Value {
	if len(args) != 1 {
		return nil
	}
	return args[0]
}
