package field

// A Span is the numbers from Lo to Hi, both included.
type Span struct{ Lo, Hi Num }

// A Box is a span along each axis.
type Box [3]Span

// All is every number.
var All = Span{-Huge, Huge}

// Everywhere is all of space.
var Everywhere = Box{All, All, All}

func (s Span) with(n Num) Span { return Span{min(s.Lo, n), max(s.Hi, n)} }

// Join returns the span around both.
func (s Span) Join(t Span) Span { return Span{min(s.Lo, t.Lo), max(s.Hi, t.Hi)} }

// Meet returns what is in both. Its ends are reversed if nothing is.
func (s Span) Meet(t Span) Span { return Span{max(s.Lo, t.Lo), min(s.Hi, t.Hi)} }

// Grow moves both ends outwards.
func (s Span) Grow(n Num) Span { return s.Plus(Span{-n, n}) }

// Plus bounds a sum.
func (s Span) Plus(t Span) Span { return Span{s.Lo.Plus(t.Lo), s.Hi.Plus(t.Hi)} }

// Negated bounds the opposite.
func (s Span) Negated() Span { return Span{-s.Hi, -s.Lo} }

// Times bounds a product.
func (s Span) Times(t Span) Span { return opMul.corners(s, t) }

// Abs bounds the size.
func (s Span) Abs() Span { return Span{max(s.Lo, -s.Hi, 0), max(-s.Lo, s.Hi)} }

func (s Span) holds(n Num) bool { return s.Lo <= n && n <= s.Hi }

func between(a, b Num) Span { return Span{min(a, b), max(a, b)} }

// corners bounds an operation that only rises or only falls with each operand.
func (o op) corners(a, b Span) Span {
	return between(o.apply(a.Lo, b.Lo, 0, 0), o.apply(a.Lo, b.Hi, 0, 0)).Join(between(o.apply(a.Hi, b.Lo, 0, 0), o.apply(a.Hi, b.Hi, 0, 0)))
}

// bound returns a span that holds every result of apply for operands in the given spans.
func (o op) bound(a, b, c Span, k Num) Span {
	switch o {
	case opAddK:
		return a.Plus(Span{k, k})
	case opMulK:
		return between(a.Lo.Times(k), a.Hi.Times(k))
	case opNot, opSqrt, opFloor:
		return between(o.apply(a.Lo, 0, 0, 0), o.apply(a.Hi, 0, 0, 0))
	case opModK:
		if lo, hi := a.Lo.mod(k), a.Hi.mod(k); hi-lo == a.Hi-a.Lo {
			return Span{lo, hi}
		}
		return Span{0, k - 1}
	case opAbs:
		return a.Abs()
	case opSquare:
		a = a.Abs()
		return Span{a.Lo.Times(a.Lo), a.Hi.Times(a.Hi)}
	case opSin:
		return sineSpan(a)
	case opAdd:
		return a.Plus(b)
	case opSub:
		return a.Plus(b.Negated())
	case opMul:
		return a.Times(b)
	case opDiv:
		if b.holds(0) {
			return All
		}
		return o.corners(a, b)
	case opMin:
		return Span{min(a.Lo, b.Lo), min(a.Hi, b.Hi)}
	case opMax:
		return Span{max(a.Lo, b.Lo), max(a.Hi, b.Hi)}
	case opAtan2:
		if a.holds(0) && b.Lo <= 0 {
			return Span{-halfTurn, halfTurn}
		}
		return o.corners(a, b).Grow(arctangentError)
	case opSelect:
		return b.Join(c)
	case opNoise:
		return noiseSpan(k, Box{a, b, c})
	case opSpeckle:
		if a.Lo.Floor() != a.Hi.Floor() || b.Lo.Floor() != b.Hi.Floor() || c.Lo.Floor() != c.Hi.Floor() {
			return Span{0, One - 1}
		}
		k = speckle(k, a.Lo, b.Lo, c.Lo)
	}
	return Span{k, k}
}

func sineSpan(angle Span) Span {
	s := between(sine(angle.Lo), sine(angle.Hi)).Grow(sineError)
	passes := func(peak Num) bool { return (peak - angle.Lo).mod(fullTurn) <= angle.Hi-angle.Lo }
	if passes(quarterTurn) {
		s.Hi = One
	}
	if passes(-quarterTurn) {
		s.Lo = -One
	}
	return s.Meet(Span{-One, One})
}
