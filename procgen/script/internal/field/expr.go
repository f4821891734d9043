package field

type op uint8

// The operations, in order of how many operands they take. Those that end in K have a constant too.
const (
	opConst op = iota
	opX
	opY
	opZ
	opSlack

	opAddK
	opMulK
	opModK
	opNot
	opAbs
	opSquare
	opSqrt
	opFloor
	opSin

	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opAtan2

	opSelect
	opNoise
	opSpeckle

	// These two are gone once an Expr is compiled.
	opRemap
	opInside
)

func (o op) operands() int {
	switch {
	case o < opAddK:
		return 0
	case o < opAdd:
		return 1
	case o < opSelect:
		return 2
	}
	return 3
}

// apply is what each operation means. Reading boxes and words must agree with it.
func (o op) apply(a, b, c, k Num) Num {
	switch o {
	case opAddK:
		return a.Plus(k)
	case opMulK:
		return a.Times(k)
	case opModK:
		return a.mod(k)
	case opNot:
		return Num(1).Plus(-a)
	case opAbs:
		return a.Abs()
	case opSquare:
		return a.Times(a)
	case opSqrt:
		return a.Sqrt()
	case opFloor:
		return a &^ (One - 1)
	case opSin:
		return sine(a)
	case opAdd:
		return a.Plus(b)
	case opSub:
		return a.Plus(-b)
	case opMul:
		return a.Times(b)
	case opDiv:
		return a.Over(b)
	case opMin:
		return min(a, b)
	case opMax:
		return max(a, b)
	case opAtan2:
		return arctangent(a, b)
	case opSelect:
		if a <= 0 {
			return b
		}
		return c
	case opNoise:
		return newLattice(k).at(a, b, c)
	case opSpeckle:
		return speckle(k, a, b, c)
	}
	return k
}

// An Expr is a formula of position. It never changes.
type Expr struct {
	op   op
	in   [3]*Expr
	k    Num
	body *Expr // of opRemap
}

// A Vec is three formulas: a point or a direction.
type Vec [3]*Expr

// The variables. Slack is how far a cell reaches beyond the voxel in its middle: 0 at the finest level.
var (
	X     = &Expr{op: opX}
	Y     = &Expr{op: opY}
	Z     = &Expr{op: opZ}
	Here  = Vec{X, Y, Z}
	Slack = &Expr{op: opSlack}
)

// Const returns the formula that is n everywhere.
func Const(n Num) *Expr { return &Expr{k: n} }

// Constant returns the value of a formula that has only one.
func (e *Expr) Constant() (Num, bool) { return e.k, e.op == opConst }

func node(o op, k Num, in ...*Expr) *Expr {
	e, constant := &Expr{op: o, k: k}, true
	var values [3]Num
	for i, operand := range in {
		e.in[i], values[i], constant = operand, operand.k, constant && operand.op == opConst
	}
	if constant {
		return Const(o.apply(values[0], values[1], values[2], k))
	}
	return e
}

// Shifted returns e + k.
func (e *Expr) Shifted(k Num) *Expr {
	if k == 0 {
		return e
	}
	return node(opAddK, k, e)
}

// Scaled returns e * k.
func (e *Expr) Scaled(k Num) *Expr {
	switch k {
	case 0:
		return Const(0)
	case One:
		return e
	}
	return node(opMulK, k, e)
}

// Add returns e + f.
func (e *Expr) Add(f *Expr) *Expr {
	switch {
	case f.op == opConst:
		return e.Shifted(f.k)
	case e.op == opConst:
		return f.Shifted(e.k)
	}
	return node(opAdd, 0, e, f)
}

// Sub returns e - f.
func (e *Expr) Sub(f *Expr) *Expr {
	if f.op == opConst {
		return e.Shifted(-f.k)
	}
	return node(opSub, 0, e, f)
}

// Mul returns e * f.
func (e *Expr) Mul(f *Expr) *Expr {
	switch {
	case f.op == opConst:
		return e.Scaled(f.k)
	case e.op == opConst:
		return f.Scaled(e.k)
	case e == f:
		return node(opSquare, 0, e)
	}
	return node(opMul, 0, e, f)
}

// Div returns e / f, which is 0 where f is.
func (e *Expr) Div(f *Expr) *Expr { return node(opDiv, 0, e, f) }

// Mod returns e modulo a positive k.
func (e *Expr) Mod(k Num) *Expr { return node(opModK, k, e) }

// Not is -e, but at most 0 exactly where e is not.
func (e *Expr) Not() *Expr { return node(opNot, 0, e) }

// Abs returns e without its sign.
func (e *Expr) Abs() *Expr { return node(opAbs, 0, e) }

// Sqrt returns the root of e, which is 0 where e is negative.
func (e *Expr) Sqrt() *Expr { return node(opSqrt, 0, e) }

// Floor returns e rounded down.
func (e *Expr) Floor() *Expr { return node(opFloor, 0, e) }

// Sin returns the sine of e degrees.
func (e *Expr) Sin() *Expr { return node(opSin, 0, e) }

// Cos returns the cosine of e degrees.
func (e *Expr) Cos() *Expr { return e.Shifted(quarterTurn).Sin() }

// Atan2 returns the angle of the point x, e in degrees, from -180 to 180.
func (e *Expr) Atan2(x *Expr) *Expr { return node(opAtan2, 0, e, x) }

// Min returns the lesser of e and f.
func (e *Expr) Min(f *Expr) *Expr { return node(opMin, 0, e, f) }

// Max returns the greater of e and f.
func (e *Expr) Max(f *Expr) *Expr { return node(opMax, 0, e, f) }

// Clamp holds e from lo to hi.
func (e *Expr) Clamp(lo, hi Num) *Expr { return e.Max(Const(lo)).Min(Const(hi)) }

// Select returns low where e is at most 0, and high elsewhere.
func (e *Expr) Select(low, high *Expr) *Expr { return node(opSelect, 0, e, low, high) }

// Inside is [Expr.Select] for a distance, whose surface moves out by margin. Each
// member of a union or intersection is decided apart, so a box drops all that miss it.
func (e *Expr) Inside(margin, inside, outside *Expr) *Expr {
	return &Expr{op: opInside, body: e, in: [3]*Expr{margin, inside, outside}}
}

// At returns the formula that reads e at another point.
func (e *Expr) At(p Vec) *Expr {
	if e.op == opConst || p == Here {
		return e
	}
	return &Expr{op: opRemap, body: e, in: p}
}

// Length returns the root of the sum of the squares.
func Length(parts ...*Expr) *Expr {
	sum := Const(0)
	for _, p := range parts {
		sum = sum.Add(p.Mul(p))
	}
	return sum.Sqrt()
}

// Dot returns the scalar product with a constant.
func (v Vec) Dot(w [3]Num) *Expr {
	return v[0].Scaled(w[0]).Add(v[1].Scaled(w[1])).Add(v[2].Scaled(w[2]))
}

// From returns v - origin.
func (v Vec) From(origin [3]Num) Vec {
	return Vec{v[0].Shifted(-origin[0]), v[1].Shifted(-origin[1]), v[2].Shifted(-origin[2])}
}

// Per divides v by a size along each axis.
func (v Vec) Per(size [3]Num) Vec {
	return Vec{v[0].Div(Const(size[0])), v[1].Div(Const(size[1])), v[2].Div(Const(size[2]))}
}
