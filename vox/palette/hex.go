package palette

import (
	"encoding/hex"
	"fmt"
	"strings"
)

const hexAdvice = "is not a colour; write six hex digits, like ff8000"

// A wideColour is eight digits, whose order only the whole file can tell.
type wideColour struct {
	index, line int
	field       string
	bytes       [4]uint8
}

func decodeHex(text string) (p Palette, err error) {
	var wide []wideColour
	var remarks strings.Builder
	for number, line := range lines(text) {
		if isComment(line) {
			remarks.WriteString(strings.ToLower(line))
			continue
		}
		for n := 0; ; n++ {
			field, rest := nextField(line)
			if field == "" || n > 0 && (field == "#" || strings.HasPrefix(field, "//")) {
				break
			}
			value := hexBytes(field)
			if value == nil {
				// Words after a line's only colour are its name. Anything like a colour is a typo.
				if n != 1 || resemblesColours(line) {
					return p, lineError(number, field, hexAdvice)
				}
				last := &p.Colours[len(p.Colours)-1]
				last.Name = colourName(line, last.RGB)
				if err := checkName(number, last.Name); err != nil {
					return p, err
				}
				break
			}
			if len(p.Colours) == maxColours {
				return p, errTooMany
			}
			if len(value) == 4 {
				wide = append(wide, wideColour{len(p.Colours), number, field, [4]uint8(value)})
			}
			p.Colours, line = append(p.Colours, Colour{RGB: [3]uint8(value), Alpha: opaque}), rest
		}
	}
	first, err := alphaFirst(wide, remarks.String())
	for _, w := range wide {
		if c := &p.Colours[w.index]; first {
			c.RGB, c.Alpha = [3]uint8(w.bytes[1:]), w.bytes[0]
		} else {
			c.Alpha = w.bytes[3]
		}
	}
	return p, err
}

// hexBytes returns the three or four bytes of a colour, or nil.
func hexBytes(field string) []uint8 {
	digits, css := strings.CutPrefix(strings.ToLower(field), "#")
	if !css {
		digits = strings.TrimPrefix(strings.TrimPrefix(digits, "0x"), "$")
	} else if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if value, err := hex.DecodeString(digits); err == nil && (len(value) == 3 || len(value) == 4) {
		return value
	}
	return nil
}

func resemblesColours(text string) bool {
	for field := range strings.FieldsFuncSeq(text, separates) {
		nearlyHex := len(field) >= 5 && len(strings.Map(dropHex, field)) <= 2 && strings.ContainsAny(field, "0123456789")
		if nearlyHex || hexBytes(field) != nil || field[0] == '#' {
			return true
		}
	}
	return false
}

// alphaFirst tells AARRGGBB, as Paint.NET and much code write it, from RRGGBBAA.
// A comment can say which. Otherwise alpha is the end that is always ff or 00,
// and failing that a # means CSS.
func alphaFirst(wide []wideColour, remarks string) (bool, error) {
	switch {
	case len(wide) == 0 || strings.Contains(remarks, "rrggbbaa"):
		return false, nil
	case strings.Contains(remarks, "aarrggbb") || strings.Contains(remarks, "paint.net"):
		return true, nil
	}
	all := func(test func(wideColour) bool) bool {
		for _, w := range wide {
			if !test(w) {
				return false
			}
		}
		return true
	}
	css := all(func(w wideColour) bool { return w.field[0] == '#' })
	const enough = 3 // colours; fewer may share their red by chance
	switch {
	case all(func(w wideColour) bool { return w.bytes[3] == opaque }):
		return false, nil
	case all(func(w wideColour) bool { return w.bytes[0] == opaque }) && (!css || len(wide) >= enough):
		return true, nil
	case css:
		return false, nil
	}
	first := all(func(w wideColour) bool { return w.bytes[0] == 0 || w.bytes[0] == opaque })
	last := all(func(w wideColour) bool { return w.bytes[3] == 0 || w.bytes[3] == opaque })
	if first == last {
		return false, lineError(wide[0].line, wide[0].field, `could have its alpha first or last; add a first line that says "; RRGGBBAA" or "; AARRGGBB"`)
	}
	return first, nil
}

func encodeHex(p Palette) (text []byte) {
	if p.hasAlpha() {
		text = []byte("; RRGGBBAA\n")
	}
	for _, c := range p.Colours {
		if text = fmt.Appendf(text, "%x", c.RGB); c.Alpha != opaque {
			text = fmt.Appendf(text, "%02x", c.Alpha)
		}
		text = append(text, '\n')
	}
	return text
}
