package palette

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

const gplHeader = "GIMP Palette"

func isGPLHeader(line string) bool {
	first, rest := nextField(line)
	second, _ := nextField(rest)
	return strings.EqualFold(first+" "+second, gplHeader)
}

// looksLikeGPL also takes a list of "R G B" that has lost its header.
func looksLikeGPL(line string) bool {
	first, _ := nextField(line)
	_, err := strconv.Atoi(first)
	return isGPLHeader(line) || strings.HasPrefix(strings.ToLower(line), "name:") || err == nil && len(first) <= 3
}

func decodeGPL(text string) (p Palette, err error) {
	channels := 3
	for number, line := range lines(text) {
		key, value, _ := strings.Cut(line, ":")
		value = strings.TrimFunc(value, invisible)
		switch key = strings.ToLower(strings.TrimFunc(key, invisible)); {
		case key == "name", key == "#palette name" && p.Name == "": // the second is Lospec's
			p.Name = value
			if err := checkName(number, value); err != nil {
				return p, err
			}
		case key == "columns":
			if p.Columns, err = strconv.Atoi(cmp.Or(value, "0")); err != nil || p.Columns < 0 {
				return p, lineError(number, value, "is not a number of columns")
			}
		case key == "channels":
			if !strings.EqualFold(value, "RGB") && !strings.EqualFold(value, "RGBA") {
				return p, lineError(number, value, "is not a known list of channels; it must be RGB or RGBA")
			}
			channels = len(value)
		case line[0] == '#' || isComment(line) || isGPLHeader(line):
		case len(p.Colours) == maxColours:
			return p, errTooMany
		default:
			c, err := gplColour(number, line, channels)
			if err != nil {
				return p, err
			}
			p.Colours = append(p.Colours, c)
		}
	}
	return p, nil
}

func gplColour(number int, line string, channels int) (Colour, error) {
	values, rest := [4]uint8{3: opaque}, line
	for i := range channels {
		var field string
		if field, rest = nextField(rest); field == "" {
			return Colour{}, lineError(number, line, fmt.Sprintf("is not a colour; it needs %d numbers from 0 to 255", channels))
		}
		value, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return Colour{}, lineError(number, field, "is not a whole number from 0 to 255; a colour is written like 255 128 0")
		}
		values[i] = uint8(value)
	}
	rgb := [3]uint8(values[:3])
	name := colourName(rest, rgb)
	return Colour{rgb, values[3], name}, checkName(number, name)
}

func encodeGPL(p Palette) []byte {
	text, alpha := []byte(gplHeader+"\n"), p.hasAlpha()
	if alpha {
		text = append(text, "Channels: RGBA\n"...)
	}
	const mostColumns = 255 // GIMP refuses more
	text = fmt.Appendf(text, "Name: %s\nColumns: %d\n#\n", oneLine(p.Name), max(0, min(p.Columns, mostColumns)))
	for _, c := range p.Colours {
		text = fmt.Appendf(text, "%3d %3d %3d", c.RGB[0], c.RGB[1], c.RGB[2])
		if alpha {
			text = fmt.Appendf(text, " %3d", c.Alpha)
		}
		text = fmt.Appendf(text, "\t%s\n", oneLine(c.Name))
	}
	return text
}

// oneLine keeps a name from starting a line of its own.
func oneLine(name string) string {
	return cmp.Or(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return unicode.IsControl(r) || invisible(r) }), " "), "Untitled")
}
