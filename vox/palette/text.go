package palette

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"karst/internal/textfile"
)

func decodeText(data []byte) (Palette, error) {
	text := string(textfile.Unmarked(data))
	if strings.ContainsRune(text, 0) {
		return Palette{}, errors.New("it is neither a PNG nor UTF-8 text, nor Adobe's .ase, .aco or .act; save the palette as one of those, or as .gpl, .pal or .hex in UTF-8")
	}
	for _, line := range lines(text) {
		if isJASCHeader(line) {
			return decodeJASC(text)
		}
		if looksLikeGPL(line) {
			return decodeGPL(text)
		}
		if !isComment(line) {
			break
		}
	}
	return decodeHex(text)
}

// checkName refuses a name whose letters would be a guess. Comments may be in any encoding.
func checkName(line int, name string) error {
	if !utf8.ValidString(name) {
		return lineError(line, name, "is not UTF-8; save the file as UTF-8")
	}
	return nil
}

// invisible is white space, a byte order mark, a zero-width space or the end mark of DOS.
func invisible(r rune) bool { return unicode.IsSpace(r) || r == 0xfeff || r == 0x200b || r == 0x1a }

// separates is what may stand between two values, in a list pasted from code or a spreadsheet too.
func separates(r rune) bool { return invisible(r) || strings.ContainsRune(`,;|"'[]`, r) }

// lines yields the lines that are not blank, trimmed, with their numbers.
func lines(text string) iter.Seq2[int, string] {
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if strings.TrimFunc(line, separates) != "" && !yield(number, strings.TrimFunc(line, invisible)) {
				return
			}
		}
	}
}

// nextField splits off the first value of a line.
func nextField(line string) (field, rest string) {
	line = strings.TrimLeftFunc(line, separates)
	if end := strings.IndexFunc(line, separates); end >= 0 {
		return line[:end], line[end:]
	}
	return line, ""
}

// isComment tells "# Sunset" and "#Author: Ann" from "#ff8000" and its typos.
func isComment(line string) bool {
	if rest, hash := strings.CutPrefix(line, "#"); hash {
		word, _ := nextField(rest)
		hexDigits := len(word) - len(strings.Map(dropHex, word))
		return word == "" || !strings.HasPrefix(rest, word) || hexDigits < len(word)-1 && !strings.ContainsAny(word, "0123456789") ||
			strings.Contains(word, ":")
	}
	return strings.HasPrefix(line, ";") || strings.HasPrefix(line, "//")
}

func dropHex(r rune) rune {
	if unicode.Is(unicode.ASCII_Hex_Digit, r) {
		return -1
	}
	return r
}

// colourName returns the name that follows a colour, unless it is only a program's filler.
func colourName(rest string, rgb [3]uint8) string {
	name := strings.TrimFunc(rest, func(r rune) bool { return invisible(r) || r == ',' || r == ';' })
	if len(name) > 1 && name[0] == '"' && name[len(name)-1] == '"' {
		name = name[1 : len(name)-1]
	}
	if strings.EqualFold(name, "Untitled") || strings.EqualFold(strings.TrimPrefix(name, "#"), fmt.Sprintf("%x", rgb)) {
		return ""
	}
	return name
}

// lineError quotes a value, cut short enough for a dialog.
func lineError(line int, value, complaint string) error {
	return &LineError{line, fmt.Sprintf("%.40q %s", value, complaint)}
}
