package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The watch on memory acts between steps, and one step can ask for any amount, as
// [0] * 1000000000 does. So the steps that can multiply a value's size are checked first.
const (
	maxItems   = 10_000_000 // of a list, a string or a range
	maxIntBits = 4096
	maxNesting = 1000
)

var errTooLarge = fmt.Errorf("the script was stopped for making a list, string or range of over %d million items, which takes too much memory", maxItems/1_000_000)

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}

// Exec runs one file with some names predeclared, and returns its globals.
func Exec(thread *starlark.Thread, filename, text string, names starlark.StringDict) (starlark.StringDict, error) {
	file, err := dialect.Parse(filename, text, 0)
	if err != nil {
		return nil, err
	}
	if tooDeep(file) {
		return nil, errTooDeep
	}
	syntax.Walk(file, addGuards)
	addHooks(file)
	all := maps.Clone(hooked)
	maps.Copy(all, names)
	program, err := starlark.FileProgram(file, all.Has)
	if err != nil {
		return nil, err
	}
	return program.Init(thread, all)
}

// hooked is all that a file is given by this package.
var hooked = func() starlark.StringDict {
	all := maps.Clone(guards)
	maps.Copy(all, hooks(guards))
	return all
}()

// maxDepth is the most levels of a file's syntax. The parser bounds brackets, but not a chain such as
// 1+1+1, and walking a million levels overflows the stack, which Go cannot recover from.
const maxDepth = 20_000

var errTooDeep = fmt.Errorf("one expression has over %d operations in a row; use a list and a loop", maxDepth)

func tooDeep(file *syntax.File) (found bool) {
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		switch {
		case n == nil: // the end of a node that was entered
			depth--
		case found || depth == maxDepth:
			found = true
			return false
		default:
			depth++
		}
		return true
	})
	return found
}

// The guards' names are not identifiers, so no script can redefine them.
const (
	guardSum     = "+"
	guardProduct = "*"
	guardFormat  = "%"
	guardMethod  = "."
	guardKey     = "[]"
	guardLoop    = "while" // it checks nothing, but gives an empty loop a line to be stopped at
)

var guardOf = map[syntax.Token]string{
	syntax.PLUS: guardSum, syntax.PLUS_EQ: guardSum,
	syntax.STAR: guardProduct, syntax.STAR_EQ: guardProduct,
	syntax.PERCENT: guardFormat, syntax.PERCENT_EQ: guardFormat,
}

func addGuards(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.BinaryExpr:
		if n.Y = guardOperand(n.Op, n.Y); n.Op == syntax.IN || n.Op == syntax.NOT_IN {
			n.X = guardedKey(n.X)
		}
	case *syntax.IndexExpr:
		n.Y = guardedKey(n.Y)
	case *syntax.DictEntry:
		n.Key = guardedKey(n.Key)
	case *syntax.AssignStmt:
		n.RHS = guardOperand(n.Op, n.RHS)
	case *syntax.WhileStmt:
		n.Cond = through(guardLoop, n.Cond)
	case *syntax.DotExpr:
		if name := n.Name.Name; methodSize[name] != nil || keyedMethods["dict"][name] != nil || keyedMethods["set"][name] != nil {
			n.X = through(guardMethod, n.X)
		}
	}
	return true
}

func guardOperand(op syntax.Token, operand syntax.Expr) syntax.Expr {
	literal, _ := operand.(*syntax.Literal)
	if name := guardOf[op]; name != "" && (literal == nil || name == guardProduct && literal.Token != syntax.FLOAT) {
		return through(name, operand)
	}
	return operand
}

func through(guard string, e syntax.Expr) syntax.Expr {
	start, end := e.Span()
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: start, Name: guard}, Lparen: start, Args: []syntax.Expr{e}, Rparen: end}
}

func guard(check func(starlark.Value) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin("", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return check(args[0])
	})
}

func within(items int) error {
	if items > maxItems {
		return errTooLarge
	}
	return nil
}

var guards = starlark.StringDict{
	guardLoop: guard(func(v starlark.Value) (starlark.Value, error) { return v, nil }),
	guardSum:  guard(func(v starlark.Value) (starlark.Value, error) { return v, within(starlark.Len(v)) }),
	guardFormat: hook(0, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
		return args[0], cmp.Or(within(textSize(args[0], 0)), m.Charge(ofText(args, nil)))
	}),
	guardProduct: hook(0, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
		if _, whole := args[0].(starlark.Int); whole || starlark.Len(args[0]) >= 0 {
			return factor{args[0], m}, nil
		}
		return args[0], nil
	}),
	guardMethod: guard(func(v starlark.Value) (starlark.Value, error) {
		switch v := v.(type) {
		case starlark.String, *starlark.Dict, *starlark.Set:
			return receiver{v.(starlark.HasAttrs)}, nil
		}
		return v, nil
	}),
	guardKey: hook(0, func(m *Meter, args starlark.Tuple) (starlark.Value, error) {
		return args[0], cmp.Or(checkKey(args[0]), m.Charge(Weight(args[0])))
	}),
	"dict":    keyed(starlark.Universe["dict"], itemsArePairs),
	"set":     keyed(starlark.Universe["set"], itemsAreKeys),
	"range":   after("range", func(v starlark.Value) (starlark.Value, error) { return v, within(starlark.Len(v)) }),
	"getattr": after("getattr", func(v starlark.Value) (starlark.Value, error) { return checkedMethod(v), nil }),
	"str":     sized(starlark.Universe["str"], printedSize),
	"repr":    sized(starlark.Universe["repr"], printedSize),
	"print":   sized(starlark.Universe["print"], printedSize),
	"fail":    sized(starlark.Universe["fail"], printedSize),
}

// after returns a built-in function whose result is checked.
func after(name string, check func(starlark.Value) (starlark.Value, error)) *starlark.Builtin {
	plain := starlark.Universe[name].(*starlark.Builtin)
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		v, err := plain.CallInternal(thread, args, named)
		if err != nil {
			return nil, err
		}
		return check(v)
	})
}

// before returns a built-in function whose arguments are checked.
func before(function starlark.Value, check func(args starlark.Tuple, named []starlark.Tuple) error) *starlark.Builtin {
	plain := function.(*starlark.Builtin)
	return starlark.NewBuiltin(plain.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if err := check(args, named); err != nil {
			return nil, err
		}
		return plain.CallInternal(thread, args, named)
	})
}

// sized returns a built-in function that is refused if its result could be too large.
func sized(function starlark.Value, size func(args starlark.Tuple) int) *starlark.Builtin {
	return before(function, func(args starlark.Tuple, named []starlark.Tuple) error {
		all := args[:len(args):len(args)]
		for _, pair := range named {
			all = append(all, pair[1])
		}
		return within(size(all))
	})
}

func printedSize(args starlark.Tuple) int { return textSize(args, 0) }

// textSize is about the length of a value as text. It gives up once that is over maxItems.
func textSize(v starlark.Value, depth int) int {
	size := 1
	switch v := v.(type) {
	case starlark.String, starlark.Bytes:
		return starlark.Len(v)
	case starlark.Iterable:
		if depth > maxNesting {
			return maxItems + 1
		}
		for item := range starlark.Elements(v) {
			if size += 1 + textSize(item, depth+1); size > maxItems {
				break
			}
			if dict, ok := v.(*starlark.Dict); ok {
				value, _, _ := dict.Get(item) // it is a key, so it can be hashed
				size += textSize(value, depth+1)
			}
		}
	}
	return size
}

// methodSize bounds the results of the string methods that can multiply a length.
var methodSize = map[string]func(s string, args starlark.Tuple) int{
	"format": func(s string, args starlark.Tuple) (longest int) {
		for _, arg := range args {
			longest = max(longest, textSize(arg, 0))
		}
		return strings.Count(s, "{") * longest
	},
	"join": func(s string, args starlark.Tuple) int {
		if len(args) == 0 {
			return 0
		}
		return printedSize(args) + len(s)*max(starlark.Len(args[0]), 0)
	},
	"replace": func(s string, args starlark.Tuple) int {
		if len(args) < 2 {
			return 0
		}
		old, _ := starlark.AsString(args[0])
		return strings.Count(s, old) * textSize(args[1], 0)
	},
}

func checkedMethod(v starlark.Value) starlark.Value {
	if method, ok := v.(*starlark.Builtin); ok && method.Receiver() != nil {
		if check := keyedMethods[method.Receiver().Type()][method.Name()]; check != nil {
			return keyed(method, check)
		}
		if s, ok := method.Receiver().(starlark.String); ok && methodSize[method.Name()] != nil {
			return sized(method, func(args starlark.Tuple) int { return methodSize[method.Name()](string(s), args) })
		}
	}
	return v
}

// A receiver is a string, a dict or a set whose methods are checked.
type receiver struct{ starlark.HasAttrs }

func (r receiver) Attr(name string) (starlark.Value, error) {
	method, err := r.HasAttrs.Attr(name)
	return checkedMethod(method), err
}

// A factor is the right side of a product. Starlark knows no such type, so it hands it the left side to multiply.
type factor operand

func (f factor) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	for _, pair := range [][2]starlark.Value{{left, f.Value}, {f.Value, left}} {
		n, ok := pair[0].(starlark.Int)
		if !ok {
			continue
		}
		times, small := n.Int64()
		if !small && n.BigInt().BitLen() > maxIntBits {
			return nil, fmt.Errorf("the script was stopped for multiplying a number of over %d bits", maxIntBits)
		}
		if length := starlark.Len(pair[1]); length > 0 && small && times > int64(maxItems/length) {
			return nil, errTooLarge
		}
	}
	product, err := starlark.Binary(op, left, f.Value)
	if err != nil || Weight(product) == 0 {
		return product, err
	}
	return product, f.meter.Charge(Weight(product))
}
