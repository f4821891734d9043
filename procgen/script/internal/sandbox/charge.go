package sandbox

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// One step of the interpreter may copy, search or compare millions of items. So such
// steps go through hooks that charge the meter. The hooks' own steps are given back.

// Their names are not identifiers, so no script can redefine them.
const (
	hookOperand   = "right side"
	hookShift     = "shift by"
	hookInPlace   = "in place"
	hookCompare   = "compare "
	hookTrue      = "is true"
	hookSlice     = "to slice"
	hookWeigh     = "to weigh"
	hookMethod    = "method of"
	hookCallSteps = 2 // to fetch a hook and to call it
)

// Units of work.
const (
	bytesPerUnit = 32 // of text or of a large number
	hashWork     = 10 // for an item of a dict or a set
	equalWork    = 3  // for two items that are compared
	textWork     = 4  // for a value that is written as text
	movedPerUnit = 16 // items that shift along a list
)

// Weight returns the work of copying a value. It is 0 for one of fixed size.
func Weight(v starlark.Value) int {
	switch v := v.(type) {
	case starlark.Int:
		if _, small := v.Int64(); !small {
			return v.BigInt().BitLen() / 8 / bytesPerUnit
		}
	case starlark.String, starlark.Bytes:
		return starlark.Len(v) / bytesPerUnit
	case *starlark.Dict, *starlark.Set:
		return starlark.Len(v) * hashWork
	case starlark.Sequence:
		return v.Len()
	}
	return 0
}

func weights(values starlark.Tuple) (total int) {
	for _, v := range values {
		total += Weight(v)
	}
	return total
}

func isLiteral(e syntax.Expr) bool { _, ok := e.(*syntax.Literal); return ok }

func isNumber(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && (literal.Token == syntax.INT || literal.Token == syntax.FLOAT)
}

var comparisons = []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE}

// addHooks follows addGuards. It changes a node once the walk has left it, so that no hook is hooked.
func addHooks(file *syntax.File) {
	var entered []syntax.Node
	syntax.Walk(file, func(n syntax.Node) bool {
		if n != nil {
			entered = append(entered, n)
			return true
		}
		hookNode(entered[len(entered)-1])
		entered = entered[:len(entered)-1]
		return true
	})
}

func hookNode(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.BinaryExpr:
		switch n.Op {
		case syntax.PLUS, syntax.MINUS, syntax.PIPE, syntax.AMP, syntax.CIRCUMFLEX, syntax.IN, syntax.NOT_IN:
			// A sum of two literals is left for the compiler to fold.
			if !isNumber(n.Y) && (!isLiteral(n.X) || !isLiteral(n.Y)) {
				n.Y = through(hookOperand, n.Y)
			}
		case syntax.LTLT:
			n.X = through(hookWeigh, n.X)
		case syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE:
			if !isLiteral(n.X) && !isLiteral(n.Y) {
				name := &syntax.Ident{NamePos: n.OpPos, Name: hookCompare + n.Op.String()}
				n.X = &syntax.CallExpr{Fn: name, Lparen: n.OpPos, Args: []syntax.Expr{n.X, n.Y}, Rparen: n.OpPos}
				n.Op, n.Y = syntax.EQL, &syntax.Ident{NamePos: n.OpPos, Name: hookTrue}
			}
		}
	case *syntax.AssignStmt:
		switch n.Op {
		case syntax.PLUS_EQ, syntax.MINUS_EQ, syntax.PIPE_EQ, syntax.AMP_EQ, syntax.CIRCUMFLEX_EQ:
			if !isNumber(n.RHS) {
				n.RHS = through(hookInPlace, n.RHS)
			}
		case syntax.LTLT_EQ:
			if name, ok := n.LHS.(*syntax.Ident); ok {
				call := through(hookShift, n.RHS).(*syntax.CallExpr)
				call.Args, n.RHS = append(call.Args, &syntax.Ident{NamePos: name.NamePos, Name: name.Name}), call
			}
		}
	case *syntax.SliceExpr:
		n.X = through(hookSlice, n.X)
	case *syntax.CallExpr:
		for _, arg := range n.Args {
			if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
				spread.X = through(hookWeigh, spread.X)
			}
		}
	case *syntax.DotExpr:
		if costlyMethods[n.Name.Name] {
			n.X = through(hookMethod, n.X)
		}
	}
}

func hook(steps uint64, f func(m *Meter, args starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin("", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		thread.Steps -= steps
		return f(MeterOf(thread), args)
	})
}

// hooks returns the hooks, and the built-in functions of guarded with their charges.
func hooks(guarded starlark.StringDict) starlark.StringDict {
	all := starlark.StringDict{
		hookTrue:    starlark.True,
		hookOperand: hook(hookCallSteps, func(m *Meter, args starlark.Tuple) (starlark.Value, error) { return asOperand(m, args[0]), nil }),
		hookShift: hook(hookCallSteps+1, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			return args[0], m.Charge(4 * Weight(args[1]))
		}),
		hookWeigh: hook(hookCallSteps, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			return args[0], m.Charge(4 * Weight(args[0]))
		}),
		hookInPlace: hook(hookCallSteps, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			switch v := args[0].(type) {
			case starlark.Tuple:
				return iterableOperand{operand{v, m}}, nil
			case *starlark.Set:
				return iterableOperand{operand{v, m}}, nil
			case starlark.Iterable: // the left side grows in place
				return v, m.Charge(Weight(v))
			}
			return asOperand(m, args[0]), nil
		}),
		hookSlice: hook(hookCallSteps, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			if s, ok := args[0].(starlark.Sliceable); ok && s.Type() != "range" {
				return sliced{s, m}, m.Charge(0)
			}
			return args[0], nil
		}),
		hookMethod: hook(hookCallSteps, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			switch v := args[0].(type) {
			case starlark.String, *starlark.List, *starlark.Dict, *starlark.Set:
				return owner{v.(starlark.HasAttrs), v}, nil
			case receiver:
				return owner{v, v.HasAttrs}, nil
			}
			return args[0], nil
		}),
	}
	for _, op := range comparisons {
		all[hookCompare+op.String()] = hook(hookCallSteps+1, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
			holds, err := starlark.Compare(op, args[0], args[1])
			if err == nil && Weight(args[1]) > 0 {
				err = m.Charge(alike(args[0], args[1]))
			}
			return starlark.Bool(holds), err
		})
	}
	for name, work := range functionWork {
		function, ok := guarded[name]
		if !ok {
			function = starlark.Universe[name]
		}
		all[name] = charged(function.(*starlark.Builtin), work)
	}
	plain := guarded["getattr"].(*starlark.Builtin)
	all["getattr"] = starlark.NewBuiltin("getattr", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		v, err := plain.CallInternal(thread, args, named)
		if err != nil {
			return nil, err
		}
		return chargedMethod(args[0], v), nil
	})
	return all
}

// alike returns the work of comparing two values, which ends where they first differ.
func alike(a, b starlark.Value) (work int) {
	x, ok := a.(starlark.Indexable)
	y, both := b.(starlark.Indexable)
	if _, text := a.(starlark.String); text || !ok || !both {
		if starlark.Len(a) != starlark.Len(b) {
			return 0
		}
		return Weight(a) / 4
	}
	if x.Len() != y.Len() {
		return 0
	}
	for i := range x.Len() {
		work += equalWork + Weight(x.Index(i))
		if same, _ := starlark.Equal(x.Index(i), y.Index(i)); !same {
			break
		}
	}
	return work
}

// An operand is the right side of an operator. Starlark knows no such type, so it hands it the left side.
type operand struct {
	starlark.Value
	meter *Meter
}

func asOperand(m *Meter, v starlark.Value) starlark.Value {
	switch v.(type) {
	case starlark.String, starlark.Bytes, starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set:
		return operand{v, m}
	case starlark.Int:
		if Weight(v) > 0 {
			return operand{v, m}
		}
	}
	return v
}

func (o operand) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	work := 0
	switch in := o.Value.(type) {
	case *starlark.List, starlark.Tuple:
		if op == syntax.IN {
			at, err := find(in.(starlark.Indexable), left)
			if err != nil {
				return nil, err
			}
			return starlark.Bool(at < starlark.Len(in)), o.meter.Charge(at)
		}
	case starlark.String:
		work = Weight(in) / 8
	}
	result, err := starlark.Binary(op, left, o.Value)
	if err != nil {
		return nil, err
	}
	if op != syntax.IN {
		work = max(Weight(result), Weight(left))
	}
	return result, o.meter.Charge(work)
}

// find returns the index of an item, or the length if it is not there.
func find(in starlark.Indexable, item starlark.Value) (int, error) {
	for i := range in.Len() {
		if same, err := starlark.Equal(in.Index(i), item); same || err != nil {
			return i, err
		}
	}
	return in.Len(), nil
}

// An iterableOperand can also extend a list in place.
type iterableOperand struct{ operand }

func (o iterableOperand) Iterate() starlark.Iterator {
	o.meter.Add(Weight(o.Value))
	return starlark.Iterate(o.Value)
}

// A sliced is a value whose slices are charged for.
type sliced struct {
	starlark.Sliceable
	meter *Meter
}

func (s sliced) Slice(start, end, step int) starlark.Value {
	part := s.Sliceable.Slice(start, end, step)
	if _, copied := part.(*starlark.List); copied || step != 1 {
		s.meter.Add(Weight(part))
	}
	return part
}

// A cost gives the work that a call has done.
type cost func(args starlark.Tuple, result starlark.Value) int

func ofArguments(args starlark.Tuple, _ starlark.Value) int { return weights(args) }

func ofResult(each int) cost {
	return func(_ starlark.Tuple, result starlark.Value) int { return each * Weight(result) }
}

// until is the cost of reading up to the first item of a given truth.
func until(truth starlark.Bool) cost {
	return func(args starlark.Tuple, _ starlark.Value) (work int) {
		for item := range starlark.Elements(args[0].(starlark.Iterable)) {
			if work++; item.Truth() == truth {
				break
			}
		}
		return work
	}
}

func ofText(args starlark.Tuple, _ starlark.Value) (work int) {
	for _, arg := range args {
		if _, text := arg.(starlark.String); !text {
			work += textWork * textSize(arg, 0)
		}
		work += Weight(arg)
	}
	return work
}

var functionWork = map[string]cost{
	"any": until(true), "all": until(false), "str": ofText, "repr": ofText, "print": ofText,
	"list": ofResult(1), "tuple": ofResult(1), "reversed": ofResult(1), "enumerate": ofResult(3), "zip": ofResult(3), "sorted": ofResult(8),
	"dict": ofArguments, "set": func(args starlark.Tuple, _ starlark.Value) int { return hashWork * weights(args) },
	"bytes": ofArguments, "hash": ofArguments, "int": ofArguments, "float": ofArguments,
}

func charged(plain *starlark.Builtin, work cost) *starlark.Builtin {
	return starlark.NewBuiltin(plain.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		result, err := plain.CallInternal(thread, args, named)
		if err != nil {
			return nil, err
		}
		return result, MeterOf(thread).Charge(work(args, result))
	})
}

// costlyMethods are those whose work grows with their value or their arguments.
var costlyMethods = func() map[string]bool {
	names := map[string]bool{}
	for _, v := range []starlark.HasAttrs{starlark.String(""), new(starlark.List), new(starlark.Dict), new(starlark.Set)} {
		for _, name := range v.AttrNames() {
			names[name] = true
		}
	}
	for _, name := range []string{"add", "append", "clear", "discard", "endswith", "get", "popitem", "setdefault", "startswith"} {
		delete(names, name)
	}
	return names
}()

// An owner is a value whose methods are charged for.
type owner struct {
	starlark.HasAttrs
	value starlark.Value
}

func (o owner) Attr(name string) (starlark.Value, error) {
	method, err := o.HasAttrs.Attr(name)
	return chargedMethod(o.value, method), err
}

func chargedMethod(of, v starlark.Value) starlark.Value {
	method, ok := v.(*starlark.Builtin)
	if !ok || !costlyMethods[method.Name()] {
		return v
	}
	list, isList := of.(*starlark.List)
	if isList && method.Name() == "remove" {
		return starlark.NewBuiltin("remove", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			if len(args) == 1 {
				at, _ := find(list, args[0]) // the method itself reports an error
				MeterOf(thread).Add(equalWork * at)
			}
			return charged(method, func(starlark.Tuple, starlark.Value) int { return list.Len() / movedPerUnit }).CallInternal(thread, args, named)
		})
	}
	return charged(method, func(args starlark.Tuple, result starlark.Value) int {
		_, text := of.(starlark.String)
		switch name := method.Name(); {
		case text && slices.Contains([]string{"capitalize", "join", "lower", "title", "upper"}, name):
			return weights(args) + 8*Weight(result)
		case text:
			return Weight(of)/8 + Weight(result)
		case name == "items":
			return 6 * Weight(result)
		case isList && name == "index":
			at, _ := starlark.AsInt32(result)
			return at
		case isList && len(args) > 0 && name != "extend": // insert and pop shift what follows
			at, _ := starlark.AsInt32(args[0])
			if at < 0 {
				return min(-at, list.Len()) / movedPerUnit
			}
			return max(list.Len()-at, 0) / movedPerUnit
		case name == "pop" || name == "remove":
			return 0
		}
		return weights(args) + Weight(result)
	})
}
