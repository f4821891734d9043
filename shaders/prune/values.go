package prune

import "slices"

// The opcodes that are evaluated.
const (
	opConstantTrue      = 41
	opConstantFalse     = 42
	opConstant          = 43
	opSpecConstant      = 50
	opSpecConstantOp    = 52
	opLogicalOr         = 166
	opLogicalAnd        = 167
	opLogicalNot        = 168
	opSelect            = 169
	opIEqual            = 170
	opINotEqual         = 171
	opUGreaterThan      = 172
	opShiftRightLogical = 194
	opBitwiseOr         = 197
	opBitwiseAnd        = 199
)

const specIDDecoration = 1

// A value is what is known of an id. It is taken to be constant until it is seen to vary, as Wegman and Zadeck (1991) have it.
type value struct {
	kind kind
	bits uint32 // of a scalar; true is 1
	seen bool   // its instruction has been evaluated
}

type kind uint8

const (
	varying kind = iota
	constant
)

func known(bits uint32) value { return value{kind: constant, bits: bits} }

func truth(is bool) value {
	if is {
		return known(1)
	}
	return known(0)
}

func (v value) is(bits uint32) bool { return v.kind == constant && v.bits == bits }

// meet returns what is known of a value that may be either.
func (v value) meet(other value) value {
	if other.kind == constant && v.is(other.bits) {
		return v
	}
	return value{}
}

func (m *module) evaluateGlobals(constants []uint32) {
	given := map[uint32]uint32{}
	for _, in := range m.code {
		switch op := in.op(); {
		case op == opFunction:
			return
		case op == opDecorate && in[2] == specIDDecoration && int(in[3]) < len(constants):
			given[in[1]] = constants[in[3]]
		case op == opConstantTrue || op == opConstantFalse:
			m.values[in[2]] = truth(op == opConstantTrue)
		case (op == opConstant || op == opSpecConstant) && len(in) == 4:
			bits, is := given[in[2]]
			if !is {
				bits = in[3]
			}
			m.values[in[2]] = known(bits)
		case op == opSpecConstantOp:
			m.values[in[2]], _ = m.result(in[3], in[4:])
		}
	}
}

// evaluate reports whether what is known of an instruction's result has changed. That happens twice at most, so the sweeps end.
func (m *module) evaluate(b *block, in instruction) (changed bool) {
	if len(in) < 4 {
		return false
	}
	v, evaluated := m.result(in.op(), in[3:])
	if in.op() == opPhi {
		for pair := range slices.Chunk(in[3:], 2) {
			if !slices.Contains(b.from, pair[1]) {
				continue
			}
			if !evaluated {
				v, evaluated = m.values[pair[0]], true
			}
			v = v.meet(m.values[pair[0]])
		}
	}
	if !evaluated {
		return false
	}
	was := m.values[in[2]]
	if was.seen {
		v = was.meet(v)
	}
	v.seen = true
	m.values[in[2]] = v
	return v != was
}

// result returns that of an operation, if it is one that is evaluated. A vector is never known, so nothing that is made of one is.
func (m *module) result(op uint32, operands []uint32) (_ value, evaluated bool) {
	switch op {
	case opLogicalNot:
		if a := m.values[operands[0]]; a.kind == constant {
			return truth(a.bits == 0), true
		}
	case opSelect:
		if condition := m.values[operands[0]]; condition.kind == constant {
			return m.values[operands[2-condition.bits]], true
		}
		return m.values[operands[1]].meet(m.values[operands[2]]), true
	case opLogicalOr, opLogicalAnd, opIEqual, opINotEqual, opUGreaterThan, opShiftRightLogical, opBitwiseOr, opBitwiseAnd:
		return binaryResult(op, m.values[operands[0]], m.values[operands[1]]), true
	default:
		return value{}, false
	}
	return value{}, true
}

func binaryResult(op uint32, a, b value) value {
	switch {
	case op == opLogicalAnd && (a.is(0) || b.is(0)):
		return truth(false)
	case op == opLogicalOr && (a.is(1) || b.is(1)):
		return truth(true)
	case a.kind != constant || b.kind != constant:
		return value{}
	}
	switch op {
	case opIEqual, opINotEqual:
		return truth(a.bits == b.bits == (op == opIEqual))
	case opUGreaterThan:
		return truth(a.bits > b.bits)
	case opShiftRightLogical:
		return known(a.bits >> b.bits)
	case opLogicalOr, opBitwiseOr:
		return known(a.bits | b.bits)
	}
	return known(a.bits & b.bits)
}
