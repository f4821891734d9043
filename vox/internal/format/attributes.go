package format

import (
	"maps"
	"net/url"
	"slices"
)

// Attributes are the keys and values of a chunk, byte for byte.
type Attributes map[string]string

// maxAttributeBytes is hundreds of times what MagicaVoxel writes.
const maxAttributeBytes = 256 << 10

func (d dict) attributes() (a Attributes) {
	for c := (cursor{data: d}); len(c.data) > 0; {
		key, value := c.string(), c.string()
		a = a.With(string(key), string(value))
	}
	return a
}

// With sets a key, and returns a, which it makes if it is nil.
func (a Attributes) With(key, value string) Attributes {
	if a == nil {
		a = Attributes{}
	}
	a[key] = value
	return a
}

// Name returns a value as one short line of text.
func (a Attributes) Name(key string) string { return CleanName(a[key]) }

// On reports whether a switch is set.
func (a Attributes) On(key string) bool { return a[key] == "1" }

// Switched is [Attributes.With] for a switch. One that is off and was never given stays out.
func (a Attributes) Switched(key string, on bool) Attributes {
	if on {
		return a.With(key, "1")
	}
	if a.On(key) {
		delete(a, key)
	}
	return a
}

// Numbers fills into from a key, if its value is exactly that many finite numbers.
func (a Attributes) Numbers(key string, into []float64) bool {
	return parseNumbers([]byte(a[key]), into)
}

// MarshalText escapes the bytes, since a file's need not be UTF-8.
func (a Attributes) MarshalText() ([]byte, error) { return []byte(a.text()), nil }

// UnmarshalText is the inverse of [Attributes.MarshalText].
func (a *Attributes) UnmarshalText(text []byte) error {
	*a = attributesOf(string(text))
	return nil
}

func (a Attributes) text() string {
	values := url.Values{}
	for key, value := range a {
		values.Set(key, value)
	}
	return values.Encode()
}

func attributesOf(text string) (a Attributes) {
	values, _ := url.ParseQuery(text) // what can be read of a damaged text is still of use
	for key := range values {
		a = a.With(key, values.Get(key))
	}
	return a
}

func pairs(keysAndValues ...string) Attributes {
	a := Attributes{}
	for pair := range slices.Chunk(keysAndValues, 2) {
		a[pair[0]] = pair[1]
	}
	return a
}

// appendTo puts _type first, as some readers take it to decide what the other keys mean.
func (a Attributes) appendTo(b []byte) []byte {
	keys := slices.Sorted(maps.Keys(a))
	if i := slices.Index(keys, "_type"); i > 0 {
		keys = slices.Concat(keys[i:i+1], keys[:i], keys[i+1:])
	}
	b = appendInts(b, len(a))
	for _, key := range keys {
		b = appendString(appendString(b, key), a[key])
	}
	return b
}

func (a Attributes) dict() dict { return a.appendTo(nil)[4:] }

// amended returns a with just those keys changed that differ between two writings of one thing.
func (a Attributes) amended(was, is Attributes) Attributes {
	a = maps.Clone(a)
	for key := range was {
		if _, stays := is[key]; !stays {
			delete(a, key)
		}
	}
	for key, value := range is {
		if old, had := was[key]; !had || old != value {
			a = a.With(key, value)
		}
	}
	return a
}
