package field

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"karst/procgen/internal/fixed"
)

func randomExpr(r *rand.Rand, depth int) *Expr {
	if depth == 0 {
		return []*Expr{X, Y, Z, Const(Of(r.NormFloat64() * 20))}[r.IntN(4)]
	}
	a, b := randomExpr(r, depth-1), randomExpr(r, r.IntN(depth))
	seed, size := fixed.Seed(r.Uint64()), Whole(1+r.IntN(60))
	p := Vec{a, b, Z}
	choices := []*Expr{
		a.Add(b), a.Sub(b), a.Mul(b), a.Mul(a), a.Div(b), a.Min(b), a.Max(b), a.Atan2(b), a.Select(b, Y), a.Mod(size), a.Not(), a.Abs(),
		a.Sqrt(), a.Floor(), a.Scaled(size).Sin(), b.At(p), a.Min(b).Not().Max(X).Inside(Const(One), b, Z),
		Noise(seed, p.Per([3]Num{size, size, size}), 1+r.IntN(3)), Speckle(seed, p.Per([3]Num{size, size, size})),
	}
	return choices[r.IntN(len(choices))]
}

// walk reads a formula with no compiling, sharing or narrowing.
func walk(e *Expr, p [3]Num) Num {
	if e.op >= opX && e.op <= opZ {
		return p[e.op-opX]
	}
	var in [3]Num
	for i := range e.op.operands() {
		in[i] = walk(e.in[i], p)
	}
	switch e.op {
	case opRemap:
		return walk(e.body, in)
	case opInside:
		return opSelect.apply(walk(e.body, p).Plus(-in[0]), in[1], in[2], 0)
	}
	return e.op.apply(in[0], in[1], in[2], e.k)
}

func TestBoxesAndWordsAgreeWithPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var reader Reader
	for trial := range 6000 {
		e := randomExpr(random, 1+trial%4)
		tape, err := Compile(e)
		if err != nil {
			t.Fatal(err)
		}
		step, reach := One<<random.IntN(5), []int{20, 300, 1 << 28}[trial%3]
		var first [3]Num
		var box Box
		for axis := range first {
			first[axis] = Whole(random.IntN(2*reach)-reach) + Half
			box[axis] = Span{first[axis], first[axis] + 3*step}
		}
		narrow, span := reader.Narrow(tape, box, Span{}, Tape{})
		for i, got := range *reader.Word(narrow, first, step, 0) {
			p := [3]Num{first[0] + Num(i&3)*step, first[1] + Num(i>>2&3)*step, first[2] + Num(i>>4)*step}
			if want := walk(e, p); got != want || reader.At(tape, p) != want || !span.holds(want) {
				t.Fatalf("trial %d at %v: %v by word, %v by tape and %v by walking, in the span %v", trial, p, got, reader.At(tape, p), want, span)
			}
		}
	}
}

func TestAnglesAgreeWithTheLibrary(t *testing.T) {
	for degrees := -720.0; degrees <= 720; degrees += 0.37 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		if got := sine(Of(degrees)).Float(); math.Abs(got-sin) > 1e-6 {
			t.Fatalf("sin %g is %g, not %g", degrees, got, sin)
		}
		if got, want := arctangent(Of(50*sin), Of(50*cos)).Float(), math.Atan2(sin, cos)*180/math.Pi; math.Abs(got-want) > 1e-4 {
			t.Fatalf("the angle at %g is %g, not %g", degrees, got, want)
		}
	}
	for quarter, want := range []Num{0, One, 0, -One} {
		if got := sine(Whole(90 * quarter)); got != want {
			t.Errorf("sin %d is %v", 90*quarter, got.Float())
		}
	}
}

func TestAFormulaThatDoublesIsRefused(t *testing.T) {
	moved, shared := X, X
	for i := range 80 {
		moved, shared = moved.Min(moved.At(Vec{X.Shifted(Whole(i + 1)), Y, Z})), shared.Min(shared)
	}
	for _, e := range []*Expr{moved, shared.Inside(Slack, X, Y)} {
		if _, err := Compile(e); !errors.Is(err, ErrTooLong) {
			t.Errorf("got %v", err)
		}
	}
}
