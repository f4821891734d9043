package sandbox

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark hashes a tuple by recursion, in one step and with no limit. A deep one would overflow
// the stack, which Go cannot recover from, and one that holds itself twice at every level would
// never end. So whatever is about to be a key of a dict or a set is measured first.

var errKey = fmt.Errorf("the script was stopped for using as a key a tuple that is over %d levels deep, or has over %d million items", maxNesting, maxItems/1_000_000)

// guardedKey wraps an expression in a check, unless its form shows that it is no tuple.
func guardedKey(e syntax.Expr) syntax.Expr {
	switch e.(type) {
	case *syntax.Literal, *syntax.UnaryExpr:
		return e
	}
	return through(guardKey, e)
}

func checkKey(v starlark.Value) error {
	if t, ok := v.(starlark.Tuple); ok && itemsLeft(t, maxItems, 1) < 0 {
		return errKey
	}
	return nil
}

// itemsLeft takes a tuple's items, and theirs, from an allowance. It is negative for one that is too large or too deep.
func itemsLeft(t starlark.Tuple, allowance, depth int) int {
	if allowance -= len(t); depth > maxNesting {
		return -1
	}
	for _, item := range t {
		if inner, ok := item.(starlark.Tuple); ok && allowance >= 0 {
			allowance = itemsLeft(inner, allowance, depth+1)
		}
	}
	return allowance
}

// A keyCheck checks what a function will hash, given its arguments.
type keyCheck func(args starlark.Tuple) error

func firstIsKey(args starlark.Tuple) error {
	if len(args) == 0 {
		return nil
	}
	return checkKey(args[0])
}

func itemsAreKeys(args starlark.Tuple) error { return eachItem(args, checkKey) }

func itemsArePairs(args starlark.Tuple) error {
	return eachItem(args, func(item starlark.Value) error {
		if pair, ok := item.(starlark.Iterable); ok {
			for key := range starlark.Elements(pair) {
				return checkKey(key)
			}
		}
		return nil
	})
}

func eachItem(args starlark.Tuple, check func(starlark.Value) error) error {
	for _, arg := range args {
		if items, ok := arg.(starlark.Iterable); ok {
			for item := range starlark.Elements(items) {
				if err := check(item); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// keyedMethods has the methods that hash, by the type that has them.
var keyedMethods = map[string]map[string]keyCheck{
	"dict": {"get": firstIsKey, "pop": firstIsKey, "setdefault": firstIsKey, "update": itemsArePairs},
	"set": {
		"add": firstIsKey, "discard": firstIsKey, "remove": firstIsKey,
		"difference": itemsAreKeys, "intersection": itemsAreKeys, "issubset": itemsAreKeys, "issuperset": itemsAreKeys,
		"symmetric_difference": itemsAreKeys, "union": itemsAreKeys, "update": itemsAreKeys,
	},
}

// keyed returns a built-in function that is refused if one of its keys is.
func keyed(function starlark.Value, check keyCheck) *starlark.Builtin {
	return before(function, func(args starlark.Tuple, _ []starlark.Tuple) error { return check(args) })
}
