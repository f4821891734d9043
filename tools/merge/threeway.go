package merge

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"karst/scene/classes"
	"karst/world"
)

// A clash is a property that two sides changed in different ways.
type clash struct {
	path         []string
	mine, theirs any
}

type clashes []clash

// merge joins two values that come from one. It returns the result twice: with our side of each clash, and with theirs.
func (c *clashes) merge(path []string, base, ours, theirs any) (mine, yours any) {
	switch {
	case same(base, theirs) || same(ours, theirs):
		return ours, ours
	case same(base, ours):
		return theirs, theirs
	}
	if !sameType(base, ours) {
		base = nil
	}
	_, keyed := ours.(byFrame)
	mine, yours = ours, theirs
	if own, join := open(ours); join != nil && sameType(ours, theirs) && (base != nil || keyed) {
		old, _ := open(base)
		others, _ := open(theirs)
		a, b := parts{}, parts{}
		for _, key := range keysOf(old, own, others) {
			x, y := c.merge(below(path, key), old[key], own[key], others[key])
			a.set(key, x)
			b.set(key, y)
		}
		return join(a), join(b)
	} else if base != nil && sameType(ours, theirs) {
		var clashed bool
		if mine, yours, clashed = mergeSequence(base, ours, theirs); !clashed {
			return mine, yours
		}
	}
	*c = append(*c, clash{path, mine, yours})
	return mine, yours
}

// mergeSequence merges what has items in an order: a list, a text or the files of classes. Anything else clashes.
func mergeSequence(base, ours, theirs any) (mine, yours any, clashed bool) {
	switch own := ours.(type) {
	case text:
		return mergeText(base.(text), own, theirs.(text), false)
	case classFiles:
		if set := mergeClasses(base.(classFiles), own, theirs.(classFiles)); set != nil {
			return classFiles{set}, classFiles{set}, false
		}
	}
	t := reflect.TypeOf(ours)
	if t.Kind() != reflect.Slice || !t.Elem().Comparable() {
		return ours, theirs, true
	}
	items := func(list any) (all []any) {
		for _, item := range reflect.ValueOf(list).Seq2() {
			all = append(all, item.Interface())
		}
		return all
	}
	list := func(items []any) any {
		all := reflect.Zero(t)
		for _, item := range items {
			all = reflect.Append(all, reflect.ValueOf(item))
		}
		return all.Interface()
	}
	// Pins have no order that matters, as the points of a tunnel do.
	a, b, clashed := mergeLists(items(base), items(ours), items(theirs), t.Elem() == reflect.TypeFor[world.GeneratorPin]())
	return list(a), list(b), clashed
}

func mergeText(base, ours, theirs text, keepsBoth bool) (mine, yours text, clashed bool) {
	if strings.Contains(string(base+ours+theirs), "\x00") {
		return ours, theirs, true
	}
	lines := func(t text) []string { return slices.Collect(strings.Lines(string(t))) }
	a, b, clashed := mergeLists(lines(base), lines(ours), lines(theirs), keepsBoth)
	return text(strings.Join(a, "")), text(strings.Join(b, "")), clashed
}

// mergeClasses returns nil unless the sides have the same files, which merge line by line into classes that can be read.
func mergeClasses(base, ours, theirs classFiles) *classes.Set {
	old, merged, others := base.Files(), slices.Clone(ours.Files()), theirs.Files()
	if base.Set == nil || len(old) != len(merged) || len(old) != len(others) {
		return nil
	}
	for i, own := range merged {
		if own.Path != others[i].Path || old[i].Contents == nil || own.Contents == nil || others[i].Contents == nil {
			return nil
		}
		joined, _, clashed := mergeText(text(*old[i].Contents), text(*own.Contents), text(*others[i].Contents), true)
		if merged[i].Contents = new(string(joined)); clashed {
			return nil
		}
	}
	if set := classes.Carried(merged); set.Fault() == nil {
		return set
	}
	return nil
}

// A hunk puts some items in the place of those of the base from one index up to another.
type hunk[T any] struct {
	from, to int
	items    []T
	theirs   bool
}

// hunks returns what turns one list into another. It goes by the items that each has once, as a patience diff does.
func hunks[T comparable](old, now []T, theirs bool) (all []hunk[T]) {
	counts, at := map[T][2]int{}, map[T]int{}
	for _, item := range old {
		counts[item] = [2]int{counts[item][0] + 1, 0}
	}
	for j, item := range now {
		counts[item], at[item] = [2]int{counts[item][0], counts[item][1] + 1}, j
	}
	indexes := slices.Repeat([]int{none}, len(old))
	for i, item := range old {
		if counts[item] == [2]int{1, 1} {
			indexes[i] = at[item]
		}
	}
	from, start := 0, 0
	gap := func(to, end int) {
		for from < to && start < end && old[from] == now[start] {
			from, start = from+1, start+1
		}
		for from < to && start < end && old[to-1] == now[end-1] {
			to, end = to-1, end-1
		}
		if to-from != end-start {
			all = append(all, hunk[T]{from, to, now[start:end], theirs})
			return
		}
		for ; from < to; from, start = from+1, start+1 {
			if old[from] != now[start] {
				all = append(all, hunk[T]{from, from + 1, now[start : start+1], theirs})
			}
		}
	}
	for i, stays := range rising(indexes) {
		if stays {
			gap(i, indexes[i])
			from, start = i+1, indexes[i]+1
		}
	}
	gap(len(old), len(now))
	return all
}

// mergeLists is [clashes.merge] for lists. With keepsBoth, what the two sides insert at one place is no clash.
func mergeLists[T comparable](base, ours, theirs []T, keepsBoth bool) (mine, yours []T, clashed bool) {
	all := append(hunks(base, ours, false), hunks(base, theirs, true)...)
	slices.SortStableFunc(all, func(a, b hunk[T]) int { return slices.Compare([]int{a.from, a.to}, []int{b.from, b.to}) })
	done := 0
	for len(all) > 0 {
		from, to, n := all[0].from, all[0].to, 1
		for ; n < len(all) && (all[n].from < to || all[n].to == from); n++ {
			to = max(to, all[n].to)
		}
		side := func(theirs bool) (items []T) {
			at := from
			for _, h := range all[:n] {
				if h.theirs == theirs {
					items, at = slices.Concat(items, base[at:h.from], h.items), h.to
				}
			}
			return append(items, base[at:to]...)
		}
		old, a, b := base[from:to], side(false), side(true)
		switch {
		case slices.Equal(old, a):
			a = b
		case slices.Equal(old, b) || slices.Equal(a, b):
			b = a
		case len(old) == 0 && keepsBoth:
			if fmt.Sprint(b) < fmt.Sprint(a) {
				a, b = b, a
			}
			a = append(a, b...)
			b = a
		case len(old) == 1 && len(a) == 1 && len(b) == 1:
			var within clashes
			x, y := within.merge(nil, old[0], a[0], b[0])
			a[0], b[0], clashed = x.(T), y.(T), clashed || len(within) > 0
		default:
			clashed = true
		}
		mine, yours = append(append(mine, base[done:from]...), a...), append(append(yours, base[done:from]...), b...)
		done, all = to, all[n:]
	}
	return append(mine, base[done:]...), append(yours, base[done:]...), clashed
}

// mergeOrder returns every item of three lists once, where the side that added or moved it has it. An item that both
// moved to different places clashes. before settles the order of those that the two sides put at one place.
func mergeOrder[T comparable](base, ours, theirs []T, before func(a, b T) bool) (mine, yours []T, clashed bool) {
	moved := [2]map[T]bool{movedAmong(base, ours), movedAmong(base, theirs)}
	var fixed []T
	after := map[T]int{} // for each item of the base, how many fixed ones there are up to it, or none if it is not fixed
	for _, item := range base {
		if after[item] = none; !moved[0][item] && !moved[1][item] {
			fixed = append(fixed, item)
			after[item] = len(fixed)
		}
	}
	runs, slots := [2]map[int][]T{{}, {}}, [2]map[T]int{{}, {}}
	for side, list := range [][]T{ours, theirs} {
		has, slot := make(map[T]bool, len(list)), 0
		for _, item := range list {
			has[item] = true
		}
		for _, item := range list {
			for slot < len(fixed) && !has[fixed[slot]] {
				slot++
			}
			if n, old := after[item]; old && n != none {
				slot = n
			} else if !old || moved[side][item] {
				runs[side][slot], slots[side][item] = append(runs[side][slot], item), slot
			}
		}
	}
	build := func(preferred int) (all []T) {
		for slot := 0; slot <= len(fixed); slot++ {
			pair := [2][]T{runs[0][slot], runs[1][slot]}
			pair[1-preferred] = slices.DeleteFunc(slices.Clone(pair[1-preferred]), func(item T) bool {
				own, placed := slots[preferred][item]
				clashed = clashed || placed && own != slot && moved[preferred][item]
				return placed && own != slot
			})
			if all = append(all, zipped(pair[0], pair[1], before)...); slot < len(fixed) {
				all = append(all, fixed[slot])
			}
		}
		return all
	}
	mine, yours = build(0), build(1)
	return mine, yours, clashed
}

// zipped returns each item of two lists once, in the order of both as far as they agree.
func zipped[T comparable](a, b []T, before func(a, b T) bool) (all []T) {
	lists, done := map[T]int{}, map[T]bool{}
	for _, item := range slices.Concat(a, b) {
		lists[item]++
	}
	for len(a)+len(b) > 0 {
		from := &a
		if len(a) == 0 || len(b) > 0 && !done[a[0]] && (done[b[0]] || lists[b[0]] < lists[a[0]] || lists[b[0]] == lists[a[0]] && before(b[0], a[0])) {
			from = &b
		}
		if item := (*from)[0]; !done[item] {
			all, done[item] = append(all, item), true
		}
		*from = (*from)[1:]
	}
	return all
}
