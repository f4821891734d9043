package lang

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"karst/procgen/internal/fixed"
	"karst/procgen/script/internal/field"
	"karst/procgen/script/internal/solid"
	"karst/world"
)

// Limits of arguments, in voxels.
const (
	maxCoordinate = world.Limit / 2
	// maxSize keeps the squares of lengths within a field's range.
	maxSize   = 100_000
	leastSize = 0.01
)

// An argument is a value that is read as one type or another, and what to call it if it is not of that type.
type argument struct {
	*call
	label string
	value starlark.Value
}

func (c *call) arg(name string) argument {
	return argument{c, name, c.args[slices.Index(c.params, name)]}
}

func (a argument) given() bool { return a.value != starlark.None }

func (a argument) must(be string) {
	is := a.value.Type()
	switch v := a.value.(type) {
	case starlark.Int, starlark.Float, starlark.Bool, starlark.NoneType:
		is = v.String()
	case starlark.String:
		is = fmt.Sprintf("%.40q", string(v))
	case starlark.Sequence:
		is = fmt.Sprintf("a %s of %d", is, v.Len())
	default:
		is = "a " + is
	}
	a.failf("%s must be %s, not %s", a.label, be, is)
}

func (a argument) float(lo, hi float64) float64 {
	v, ok := starlark.AsFloat(a.value)
	if !ok {
		a.must("a number")
	}
	if !(v >= lo && v <= hi) {
		a.must(fmt.Sprintf("from %.10g to %.10g", lo, hi))
	}
	return v
}

func (a argument) whole(lo, hi int) int {
	v := a.float(float64(lo), float64(hi))
	if v != math.Floor(v) {
		a.must("a whole number")
	}
	return int(v)
}

// rounded is whole for a length that is likely to have been worked out.
func (a argument) rounded(lo, hi int) int { return int(math.Round(a.float(float64(lo), float64(hi)))) }

func (a argument) num(lo, hi float64) field.Num { return field.Of(a.float(lo, hi)) }

func (a argument) coordinate() field.Num { return a.num(-maxCoordinate, maxCoordinate) }

func (a argument) size() field.Num { return a.num(leastSize, maxSize) }

func (a argument) length() field.Num { return a.num(0, maxSize) }

func (a argument) flag() bool {
	v, ok := a.value.(starlark.Bool)
	if !ok {
		a.must("True or False")
	}
	return bool(v)
}

func (a argument) text() string {
	const longest = 1000 // bytes
	s, ok := starlark.AsString(a.value)
	if !ok || len(s) > longest {
		a.must("a short string")
	}
	if !utf8.ValidString(s) {
		a.must("whole letters (a slice of a string counts bytes)")
	}
	return s
}

// oneOf returns the index of the option that the argument names, in any case.
func (a argument) oneOf(options ...string) int {
	s, _ := starlark.AsString(a.value)
	i := slices.Index(options, s) // a script's own options may differ in case alone
	if i < 0 {
		i = slices.IndexFunc(options, func(option string) bool { return strings.EqualFold(option, s) })
	}
	if i < 0 {
		a.must("one of " + strings.ToLower(quoted(options)))
	}
	return i
}

func (a argument) axis() int { return a.oneOf("x", "y", "z") }

func (a argument) listed() bool {
	switch a.value.(type) {
	case *starlark.List, starlark.Tuple:
		return true
	}
	return false
}

// each reads every item of a list or tuple that has at least so many.
func each[T any](a argument, least int, read func(argument) T) []T {
	if !a.listed() {
		a.must("a list")
	}
	list := a.value.(starlark.Indexable)
	if list.Len() < least {
		a.must(fmt.Sprintf("a list of at least %d", least))
	}
	a.charge(list.Len() * itemCost)
	items := make([]T, list.Len())
	for i := range items {
		items[i] = read(argument{a.call, "each of " + strings.TrimPrefix(a.label, "each of "), list.Index(i)})
	}
	return items
}

// oneOrMore is each, but takes a lone value for a list of one.
func oneOrMore[T any](a argument, read func(argument) T) []T {
	if !a.listed() {
		return []T{read(a)}
	}
	return each(a, 1, read)
}

func triple[T any](a argument, read func(argument) T) [3]T {
	if !a.listed() || starlark.Len(a.value) != 3 {
		a.must("(x, y, z)")
	}
	return [3]T(each(a, 3, read))
}

// perAxis is triple, but takes a lone value for all three.
func perAxis[T any](a argument, read func(argument) T) [3]T {
	if a.listed() {
		return triple(a, read)
	}
	v := read(a)
	return [3]T{v, v, v}
}

func (a argument) point() solid.Point { return triple(a, argument.coordinate) }

// voxel returns the voxel that holds a point.
func (a argument) voxel() world.Pos {
	return triple(a, func(a argument) int32 { return int32(a.coordinate().Floor()) })
}

func (a argument) pair() [2]field.Num {
	if !a.listed() || starlark.Len(a.value) != 2 {
		a.must("a pair of numbers")
	}
	return [2]field.Num(each(a, 2, argument.coordinate))
}

// seed joins the call's seed argument to the layer's, for one use.
func (c *call) seed(use int) fixed.Seed {
	return fixed.Seed(c.Seed).Fork(use).Fork(c.arg("seed").whole(-1<<53, 1<<53))
}

func position(p world.Pos) starlark.Tuple {
	return starlark.Tuple{starlark.MakeInt(int(p[0])), starlark.MakeInt(int(p[1])), starlark.MakeInt(int(p[2]))}
}

func corners(b world.Box) starlark.Tuple { return starlark.Tuple{position(b.Min), position(b.Max)} }
