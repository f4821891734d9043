package model

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"karst/internal/textfile"
)

// A Line is one statement of a text format.
type Line struct {
	Number int
	Words  [][]byte // at least one
}

// Keyword returns the first word.
func (l Line) Keyword() string { return string(l.Words[0]) }

// Rest returns the words from the ith on, as a name that may have spaces.
func (l Line) Rest(i int) string {
	return string(bytes.Join(l.Words[min(i, len(l.Words)):], []byte(" ")))
}

// Numbers reads as many of the words after the first as fit, and returns how many. It needs least of them.
func (l Line) Numbers(into []float64, least int) (n int, err error) {
	for ; n < len(into) && n+1 < len(l.Words); n++ {
		if into[n], err = ParseNumber(l.Words[n+1]); err != nil {
			if n >= least {
				return n, nil
			}
			return n, fmt.Errorf("%.24q is not a number", l.Words[n+1])
		}
	}
	if n < least {
		return n, fmt.Errorf("%.24q needs %d numbers, and has %d", l.Words[0], least, n)
	}
	return n, nil
}

// ParseNumber also takes the decimal comma of an exporter that followed its user's locale.
func ParseNumber(word []byte) (float64, error) {
	v, err := strconv.ParseFloat(string(word), 64)
	if comma := bytes.IndexByte(word, ','); err != nil && comma > 0 && comma < len(word)-1 {
		return strconv.ParseFloat(string(word[:comma])+"."+string(word[comma+1:]), 64)
	}
	return v, err
}

// longestLine is in words: a polygon of a million corners.
const longestLine = 1 << 20

// EachLine visits the statements of a text, without comments and with continued lines joined.
// Lines may end in any system's way. An error from visit gets its line's number.
func EachLine(ctx context.Context, text []byte, progress func(float64), visit func(Line) error) error {
	text = textfile.Unmarked(text)
	line := Line{}
	for at := 0; at < len(text); {
		if line.Number++; line.Number%4096 == 0 {
			if progress(float64(at) / float64(len(text))); ctx.Err() != nil {
				return ctx.Err()
			}
		}
		line.Words, at = appendWords(line.Words, text, at)
		n := len(line.Words)
		switch {
		case n > longestLine:
			return Damaged("line %d has over a million words", line.Number)
		case n == 0:
		case string(line.Words[n-1]) == `\` && at < len(text):
			line.Words = line.Words[:n-1]
		default:
			if err := visit(line); err != nil {
				return fmt.Errorf("line %d: %w", line.Number, err)
			}
			line.Words = line.Words[:0]
		}
	}
	return nil
}

// appendWords splits the line that starts at a place, and returns where the next does.
func appendWords(words [][]byte, text []byte, at int) ([][]byte, int) {
	for comment := false; at < len(text) && len(words) <= longestLine; {
		switch c := text[at]; {
		case c == '\r' && at+1 < len(text) && text[at+1] == '\n':
			return words, at + 2
		case c == '\n' || c == '\r':
			return words, at + 1
		case c <= ' ' || comment || c == '#' && !inName(words, text[at+1:]):
			at, comment = at+1, comment || c == '#'
		default:
			start := at
			for at < len(text) && text[at] > ' ' {
				at++
			}
			words = append(words, text[start:at])
		}
	}
	return words, at
}

// inName reports whether a # that follows some words, and comes before rest, starts no comment:
// it begins a name, as in "#ff8000", or numbers one, as in the "Material #25" of 3ds Max.
func inName(words [][]byte, rest []byte) bool {
	if len(words) == 0 || len(rest) == 0 || rest[0] <= ' ' {
		return false
	}
	keyword := bytes.ToLower(words[0])
	names := string(keyword) == "o" || string(keyword) == "g" || bytes.Contains(keyword, []byte("mtl")) || bytes.HasPrefix(keyword, []byte("map_"))
	return names && (len(words) == 1 || rest[0] >= '0' && rest[0] <= '9')
}
