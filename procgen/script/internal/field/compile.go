package field

import "fmt"

// MaxInstructions is the longest tape: about ten thousand simple shapes.
const MaxInstructions = 200_000

// ErrTooLong is returned for a formula of more than MaxInstructions.
var ErrTooLong = fmt.Errorf("one shape, field or coat may take %d operations, and this takes more; draw it in parts", MaxInstructions)

// An instruction's operands are the results of earlier ones, by index.
type instruction struct {
	op   op
	flat bool // it does not depend on Z, so one layer of a word gives all four
	in   [3]int32
	k    Num
}

// A Tape is a formula as instructions, of which the last gives its value. It is safe for concurrent use.
type Tape struct{ code []instruction }

// Len returns the number of instructions.
func (t Tape) Len() int { return len(t.code) }

type compiler struct {
	code   []instruction
	known  map[instruction]int32
	done   map[visit]int32
	visits int
}

// A visit is a formula and the instructions that stand for X, Y and Z in it.
type visit struct {
	e  *Expr
	at [3]int32
}

// Compile turns a formula into a tape, in which what is repeated is worked out once.
func Compile(e *Expr) (Tape, error) {
	c := compiler{known: map[instruction]int32{}, done: map[visit]int32{}}
	var here [3]int32
	for axis, variable := range Here {
		here[axis] = c.emit(instruction{op: variable.op})
	}
	result := c.value(e, here)
	if c.overrun() {
		return Tape{}, ErrTooLong
	}
	// Narrowing to all of space drops what the result does not need.
	tape, _ := new(Reader).Narrow(Tape{c.code[:result+1]}, Everywhere, All, Tape{})
	return tape, nil
}

// overrun also stops a formula whose parts are shared so often that walking it would never end.
func (c *compiler) overrun() bool {
	return len(c.code) > MaxInstructions || c.visits > 4*MaxInstructions
}

func (c *compiler) emit(in instruction) int32 {
	index, ok := c.known[in]
	if !ok {
		index = int32(len(c.code))
		c.known[in], c.code = index, append(c.code, in)
	}
	return index
}

func (c *compiler) value(e *Expr, at [3]int32) int32 {
	if e.op >= opX && e.op <= opZ {
		return at[e.op-opX]
	}
	index, ok := c.done[visit{e, at}]
	if ok {
		return index
	}
	if c.visits++; c.overrun() {
		return 0
	}
	switch in := c.operands(e, at); e.op {
	case opRemap:
		index = c.value(e.body, in)
	case opInside:
		index = c.decide(e.body, at, opSub, in[0], in[1], in[2])
	default:
		index = c.emit(instruction{op: e.op, in: in, k: e.k})
	}
	c.done[visit{e, at}] = index
	return index
}

func (c *compiler) operands(e *Expr, at [3]int32) (in [3]int32) {
	for i := range e.op.operands() {
		in[i] = c.value(e.in[i], at)
	}
	return in
}

// decide turns a distance into a tree of choices. widen applies the margin: opSub, or opAdd within a hole.
func (c *compiler) decide(e *Expr, at [3]int32, widen op, margin, inside, outside int32) int32 {
	if c.visits++; c.overrun() {
		return 0
	}
	switch e.op {
	case opMin:
		return c.decide(e.in[0], at, widen, margin, inside, c.decide(e.in[1], at, widen, margin, inside, outside))
	case opMax:
		return c.decide(e.in[0], at, widen, margin, c.decide(e.in[1], at, widen, margin, inside, outside), outside)
	case opNot:
		return c.decide(e.in[0], at, opAdd+opSub-widen, margin, outside, inside)
	case opRemap:
		return c.decide(e.body, c.operands(e, at), widen, margin, inside, outside)
	}
	distance := c.emit(instruction{op: widen, in: [3]int32{c.value(e, at), margin}})
	return c.emit(instruction{op: opSelect, in: [3]int32{distance, inside, outside}})
}

// Range returns a span that holds the formula's value at every point.
func Range(e *Expr) (Span, error) {
	if n, ok := e.Constant(); ok {
		return Span{n, n}, nil
	}
	tape, err := Compile(e)
	if err != nil {
		return Span{}, err
	}
	return new(Reader).Span(tape, Everywhere, Span{}), nil
}
