package palette

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const jascHeader = "JASC-PAL"

func isJASCHeader(line string) bool {
	first, _ := nextField(line)
	return strings.EqualFold(first, jascHeader)
}

// decodeJASC reads Paint Shop Pro's: the header, a version, a count, and then colours as GIMP has them.
func decodeJASC(text string) (p Palette, err error) {
	alone, count, countLine := 0, 0, 0 // alone is the lines of one number so far
	for number, line := range lines(text) {
		var fields []string
		for field, rest := nextField(line); field != "" && len(fields) < 4; field, rest = nextField(rest) {
			fields = append(fields, field)
		}
		switch {
		case line[0] == '#' || isComment(line) || isJASCHeader(line):
		case len(fields) == 1 && len(p.Colours) == 0 && alone < 2:
			if alone++; alone == 2 {
				countLine = number
				if count, err = strconv.Atoi(fields[0]); err != nil {
					return p, lineError(number, line, "is not a number of colours")
				}
			}
		case len(p.Colours) == maxColours:
			return p, errTooMany
		default:
			channels := 3
			if len(fields) == 4 && strings.Trim(fields[3], "0123456789") == "" {
				channels = 4
			}
			c, err := gplColour(number, line, channels)
			if err != nil {
				return p, err
			}
			p.Colours = append(p.Colours, c)
		}
	}
	if len(p.Colours) < count {
		return p, &LineError{countLine, fmt.Sprintf("it promises %d colours and has %d; if it is not cut short, correct that number", count, len(p.Colours))}
	}
	return p, nil
}

func encodeJASC(p Palette) []byte {
	text, alpha := fmt.Appendf(nil, "%s\r\n0100\r\n%d\r\n", jascHeader, len(p.Colours)), p.hasAlpha()
	for _, c := range p.Colours {
		if text = fmt.Appendf(text, "%d %d %d", c.RGB[0], c.RGB[1], c.RGB[2]); alpha {
			text = fmt.Appendf(text, " %d", c.Alpha)
		}
		text = append(text, "\r\n"...)
	}
	return text
}

// riffHeaderBytes is what Microsoft's .pal has before its colours. The last two are their count.
const riffHeaderBytes = 24

func isRIFF(data []byte) bool {
	return len(data) >= riffHeaderBytes && string(data[:4]) == "RIFF" && string(data[8:16]) == "PAL data"
}

func decodeRIFF(data []byte) (p Palette, err error) {
	count, entries := int(binary.LittleEndian.Uint16(data[riffHeaderBytes-2:])), data[riffHeaderBytes:]
	if 4*count > len(entries) {
		return p, errors.New("it is cut short")
	}
	for i := range count {
		p.Colours = append(p.Colours, Colour{RGB: [3]uint8(entries[4*i:]), Alpha: opaque}) // the fourth byte is flags
	}
	return p, nil
}
