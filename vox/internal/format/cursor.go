package format

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A cursor reads the content of one chunk. After its first failure it gives
// zeros, which ends every loop, so callers check once at the end.
type cursor struct {
	data   []byte
	tag    string
	offset int64 // of the chunk
	err    error
}

func (c *cursor) fail(reason string, args ...any) {
	if c.err == nil {
		c.err = Corrupt(c.offset, "the %s chunk %s", c.tag, fmt.Sprintf(reason, args...))
	}
	c.data = nil
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.fail("is cut short: %d bytes are wanted and %d are left", n, len(c.data))
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *cursor) int() int32 {
	if b := c.take(4); len(b) == 4 {
		return int32(binary.LittleEndian.Uint32(b))
	}
	return 0
}

func (c *cursor) float() float64 { return float64(math.Float32frombits(uint32(c.int()))) }

// count reads the length of a list whose items take at least itemBytes each.
func (c *cursor) count(itemBytes int) int {
	n := int(c.int())
	if n < 0 || n > len(c.data)/itemBytes {
		c.fail("lists %d items in %d bytes", n, len(c.data))
		return 0
	}
	return n
}

func (c *cursor) string() []byte { return c.take(int(c.int())) }

// A dict is checked pairs of counted strings. It points into the chunk, so
// reading one allocates nothing, however many keys a file gives it.
type dict []byte

func (c *cursor) dict() dict {
	pairs := c.count(8)
	start := c.data
	for i := 0; i < 2*pairs && c.err == nil; i++ {
		c.string()
	}
	if c.err != nil {
		return nil
	}
	return start[:len(start)-len(c.data)]
}

// get returns the last value given for a key.
func (d dict) get(key string) (value []byte, found bool) {
	for c := (cursor{data: d}); len(c.data) > 0; {
		if k, v := c.string(), c.string(); string(k) == key {
			value, found = v, true
		}
	}
	return value, found
}

func (d dict) hidden() bool {
	value, _ := d.get(HiddenKey)
	return string(value) == "1"
}

// numbers fills into from a key. It reports false, and changes nothing, unless
// the value is exactly that many finite numbers.
func (d dict) numbers(key string, into []float64) bool {
	value, _ := d.get(key)
	return parseNumbers(value, into)
}

func parseNumbers(value []byte, into []float64) bool {
	parsed := make([]float64, 0, 8)
	for field := range bytes.FieldsSeq(value) {
		// Some writers follow the user's locale and put a decimal comma.
		v, err := strconv.ParseFloat(strings.Replace(string(field), ",", ".", 1), 64)
		if err != nil || math.IsNaN(v) || math.IsInf(v, 0) || len(parsed) == len(into) {
			return false
		}
		parsed = append(parsed, v)
	}
	if len(parsed) != len(into) {
		return false
	}
	copy(into, parsed)
	return true
}

// number returns the value of the first of the keys that holds a number.
func (d dict) number(otherwise float64, keys ...string) float64 {
	value := []float64{otherwise}
	for _, key := range keys {
		if d.numbers(key, value) {
			break
		}
	}
	return value[0]
}

// integers fills into from a key if it is present. These values place voxels,
// so a bad one is damage, where a bad material value only falls back.
func (c *cursor) integers(d dict, key string, into []int64) {
	value, found := d.get(key)
	if !found {
		return
	}
	n := 0
	for field := range bytes.FieldsSeq(value) {
		v, err := strconv.ParseInt(string(field), 10, 32)
		if err != nil || n == len(into) {
			n = -1
			break
		}
		into[n] = v
		n++
	}
	if n != len(into) {
		c.fail("has a bad %s value, %.40q", key, value)
	}
}

// name returns a value as one short line of text. Bytes that are not UTF-8 are
// taken as Latin-1, which keeps different names different.
func (d dict) name(key string) string {
	value, _ := d.get(key)
	return cleanName(value)
}

// CleanName returns a text as a name is read from a file.
func CleanName(text string) string { return cleanName([]byte(text)) }

func cleanName(raw []byte) string {
	var name strings.Builder
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			r = rune(raw[0])
		}
		if unicode.IsControl(r) {
			r = ' '
		}
		if name.Len()+utf8.RuneLen(r) > maxNameBytes {
			break
		}
		name.WriteRune(r)
		raw = raw[size:]
	}
	return strings.TrimSpace(name.String())
}
