package lang

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A function is one entry of the table that scripts are given. Its signature is
// written as in Starlark, and is the only statement of its parameters and defaults.
type function struct {
	name, signature string
	help            string // for the manual, in Markdown
	params          []string
	defaults        []starlark.Value // nil for a parameter that is needed
	property        bool             // it is read without a call
	body            func(c *call) starlark.Value
}

// def panics if the signature does not parse: that is a mistake in the table.
func def(signature, help string, body func(c *call) starlark.Value) *function {
	f := &function{name: signature, signature: signature, help: help, body: body}
	parsed, err := new(syntax.FileOptions).ParseExpr("", signature, 0)
	if err != nil {
		panic(err)
	}
	header, called := parsed.(*syntax.CallExpr)
	if f.property = !called; f.property {
		return f
	}
	f.name = header.Fn.(*syntax.Ident).Name
	for _, param := range header.Args {
		var usual starlark.Value
		if assigned, ok := param.(*syntax.BinaryExpr); ok {
			if usual, err = starlark.EvalExprOptions(new(syntax.FileOptions), new(starlark.Thread), assigned.Y, nil); err != nil {
				panic(err)
			}
			usual.Freeze()
			param = assigned.X
		}
		f.params, f.defaults = append(f.params, param.(*syntax.Ident).Name), append(f.defaults, usual)
	}
	return f
}

func (f *function) String() string { return f.signature }

// A call is the arguments of one call. Its readers end the call if an argument is wrong.
type call struct {
	*run
	*function
	thread *starlark.Thread
	self   starlark.Value // of a method
	args   []starlark.Value
}

// A refusal carries an error from the depths of a call to its top.
type refusal struct{ error }

func (c *call) check(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

func (c *call) failf(format string, values ...any) { c.check(fmt.Errorf(format, values...)) }

func (c *call) finish() (result starlark.Value, err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case refusal:
			// An error from a function that this one called has a position and a name already.
			if _, inner := errors.AsType[*starlark.EvalError](p.error); inner {
				err = p.error
			} else {
				err = fmt.Errorf("%s: %w", c.name, p.error)
			}
		default:
			panic(p)
		}
	}()
	return c.body(c), nil
}

// bind makes the function callable. r may be nil for a method, which needs nothing but its value.
func (f *function) bind(r *run, self starlark.Value) *starlark.Builtin {
	return starlark.NewBuiltin(f.name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		values, err := f.arrange(args, named)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; it is %v", f.name, err, f)
		}
		return (&call{r, f, thread, self, values}).finish()
	})
}

func (f *function) arrange(args starlark.Tuple, named []starlark.Tuple) ([]starlark.Value, error) {
	if len(args) > len(f.params) {
		return nil, fmt.Errorf("%d arguments are too many", len(args))
	}
	values := slices.Clone(f.defaults)
	copy(values, args)
	for _, pair := range named {
		name, _ := starlark.AsString(pair[0])
		switch i := slices.Index(f.params, name); {
		case i < 0:
			return nil, fmt.Errorf("it has no argument called %s", name)
		case i < len(args):
			return nil, fmt.Errorf("%s is given twice", name)
		default:
			values[i] = pair[1]
		}
	}
	if i := slices.Index(values, nil); i >= 0 {
		return nil, fmt.Errorf("%s is missing", f.params[i])
	}
	return values, nil
}

// members are the methods and properties of one type.
type members []*function

func (m members) names() (names []string) {
	for _, f := range m {
		names = append(names, f.name)
	}
	return names
}

func (m members) attr(self starlark.Value, name string) (starlark.Value, error) {
	switch i := slices.IndexFunc(m, func(f *function) bool { return f.name == name }); {
	case i < 0:
		return nil, nil
	case m[i].property:
		return (&call{function: m[i], self: self}).finish()
	default:
		return m[i].bind(nil, self), nil
	}
}

// opaque is what the values that scripts cannot look into have in common.
type opaque struct{}

func (opaque) Freeze()              {}
func (opaque) Truth() starlark.Bool { return true }
func (opaque) Hash() (uint32, error) {
	return 0, errors.New("of Karst's values, only a material can be a key")
}

func quoted(options []string) string { return `"` + strings.Join(options, `", "`) + `"` }
