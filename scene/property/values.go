package property

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Values holds values by key. It never changes, so copies share their memory. The zero Values is empty.
type Values struct{ sorted []entry }

type entry struct {
	key   string
	value Value
}

// ValuesOf returns the values of a map.
func ValuesOf(all map[string]Value) (s Values) {
	for _, key := range slices.Sorted(maps.Keys(all)) {
		s.sorted = append(s.sorted, entry{key, all[key]})
	}
	return s
}

func (s Values) find(key string) (int, bool) {
	return slices.BinarySearchFunc(s.sorted, key, func(e entry, key string) int { return strings.Compare(e.key, key) })
}

// Lookup returns the value of a key, if it has one.
func (s Values) Lookup(key string) (Value, bool) {
	i, found := s.find(key)
	if !found {
		return Value{}, false
	}
	return s.sorted[i].value, true
}

// Get returns the value of a key, or the zero Value.
func (s Values) Get(key string) Value {
	v, _ := s.Lookup(key)
	return v
}

// With returns the values with one set.
func (s Values) With(key string, v Value) Values {
	i, found := s.find(key)
	if found && s.sorted[i].value == v {
		return s
	}
	rest := s.sorted[i:]
	if found {
		rest = rest[1:]
	}
	return Values{slices.Concat(s.sorted[:i], []entry{{key, v}}, rest)}
}

// Without returns the values with one taken away.
func (s Values) Without(key string) Values {
	i, found := s.find(key)
	if !found {
		return s
	}
	return Values{slices.Concat(s.sorted[:i], s.sorted[i+1:])}
}

// Len returns how many keys there are.
func (s Values) Len() int { return len(s.sorted) }

// Equal reports whether two sets have the same keys and values.
func (s Values) Equal(o Values) bool { return slices.Equal(s.sorted, o.sorted) }

// All yields the values in the order of their keys.
func (s Values) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, e := range s.sorted {
			if !yield(e.key, e.value) {
				return
			}
		}
	}
}
