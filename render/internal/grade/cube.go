package grade

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"karst/internal/textfile"
)

// The limits of a .cube file.
const (
	mostCubeBytes = 128 << 20
	mostCurveSize = 65536
	mostCubeSize  = 129
	mostValue     = 1e6
)

// DecodeCube reads a .cube file, as Adobe specifies it or as DaVinci Resolve writes it.
func DecodeCube(r io.Reader) (*LUT, error) {
	data, err := io.ReadAll(io.LimitReader(r, mostCubeBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > mostCubeBytes {
		return nil, fmt.Errorf("a .cube file may have at most %d MiB", mostCubeBytes>>20)
	}
	whole := lutRange{to: [3]float32{1, 1, 1}}
	l, number, last, badRange := &LUT{shaper: whole, cube: whole}, 0, 0, 0
	var videoIn, videoOut bool
	for line := range strings.Lines(textfile.Decode(data)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			videoIn = videoIn || strings.EqualFold(fields[0], videoInKeyword)
			videoOut = videoOut || strings.EqualFold(fields[0], videoOutKeyword)
			if last, err = number, l.readLine(fields); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
			if len(l.Entries) == 0 && l.shaper.rises() && l.cube.rises() {
				badRange = 0
			} else if len(l.Entries) == 0 && badRange == 0 {
				badRange = number // though a later line may put it right
			}
		}
	}
	switch {
	case l.wanted() == 0:
		return nil, errors.New("it has no LUT_3D_SIZE or LUT_1D_SIZE, so it is not a .cube table")
	case badRange > 0:
		return nil, fmt.Errorf("line %d: the table's inputs must rise, from a minimum to a greater maximum", badRange)
	case len(l.Entries) < l.wanted():
		return nil, fmt.Errorf("line %d: the table ends after %d of its %d rows", last, len(l.Entries), l.wanted())
	}
	l.cube.first = l.shaper.size
	if videoIn {
		l.widenInputs()
	}
	if videoOut {
		l.widenOutputs()
	}
	return l, nil
}

// These say that a table takes, or gives, black and white at the levels of video.
const videoInKeyword, videoOutKeyword = "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE"

// fromVideo moves black and white from 64 and 940, of 1,023, to 0 and 1.
func fromVideo(c [3]float32) [3]float32 {
	for i := range c {
		c[i] = (c[i]*1023 - 64) / (940 - 64)
	}
	return c
}

func (l *LUT) widenInputs() {
	first := &l.cube
	if l.shaper.size > 0 {
		first = &l.shaper
	}
	first.from, first.to = fromVideo(first.from), fromVideo(first.to)
}

func (l *LUT) widenOutputs() {
	last := l.Entries
	if l.cube.size > 0 {
		last = l.Entries[l.cube.first:]
	}
	for i := range last {
		last[i] = fromVideo(last[i])
	}
}

func (r *lutRange) rises() bool {
	return r.from[0] < r.to[0] && r.from[1] < r.to[1] && r.from[2] < r.to[2]
}

func (l *LUT) wanted() int { return int(l.shaper.size + l.cube.size*l.cube.size*l.cube.size) }

func (l *LUT) readLine(fields []string) error {
	if len(l.Entries) == 0 && unicode.IsLetter(rune(fields[0][0])) && !isNumber(fields[0]) {
		return l.readKeyword(strings.ToUpper(fields[0]), fields[1:])
	}
	var row [3]float32
	if err := readNumbers(row[:], fields); err != nil {
		return err
	}
	switch {
	case l.wanted() == 0:
		return errors.New("LUT_3D_SIZE or LUT_1D_SIZE must come before the rows")
	case len(l.Entries) == l.wanted():
		return fmt.Errorf("there are more rows than the %d that the table's size calls for", l.wanted())
	}
	l.Entries = append(l.Entries, row)
	return nil
}

func (l *LUT) readKeyword(keyword string, values []string) (err error) {
	switch keyword {
	case "TITLE", videoInKeyword, videoOutKeyword:
	case "LUT_1D_SIZE":
		err = l.shaper.readSize(values, mostCurveSize)
	case "LUT_3D_SIZE":
		err = l.cube.readSize(values, mostCubeSize)
	case "LUT_1D_INPUT_RANGE":
		err = l.shaper.readRange(values)
	case "LUT_3D_INPUT_RANGE":
		err = l.cube.readRange(values)
	case "DOMAIN_MIN":
		err = readNumbers(l.cube.from[:], values)
		l.shaper.from = l.cube.from
	case "DOMAIN_MAX":
		err = readNumbers(l.cube.to[:], values)
		l.shaper.to = l.cube.to
	default:
		return fmt.Errorf("%.24q is not a keyword of .cube files; a comment starts with #", keyword)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", keyword, err)
	}
	return nil
}

func (r *lutRange) readSize(values []string, most int) error {
	text := strings.Join(values, " ")
	size, err := strconv.Atoi(text)
	switch {
	case r.size != 0:
		return errors.New("it is given twice")
	case err != nil || size < 2 || size > most:
		return fmt.Errorf("it must be a whole number from 2 to %d, not %.24q", most, text)
	}
	r.size = int32(size)
	return nil
}

func (r *lutRange) readRange(values []string) error {
	var ends [2]float32
	err := readNumbers(ends[:], values)
	r.from, r.to = [3]float32{ends[0], ends[0], ends[0]}, [3]float32{ends[1], ends[1], ends[1]}
	return err
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

func readNumbers(into []float32, fields []string) error {
	if len(fields) != len(into) {
		return fmt.Errorf("expected %d numbers with spaces between them, not %.40q", len(into), strings.Join(fields, " "))
	}
	for i, text := range fields {
		// Spaces part the numbers, so a comma within one can only be a decimal comma.
		value, err := strconv.ParseFloat(strings.Replace(strings.TrimSuffix(text, ","), ",", ".", 1), 32)
		if err != nil || !(math.Abs(value) <= mostValue) {
			return fmt.Errorf("%.24q is not a number within a million of 0", text)
		}
		into[i] = float32(value)
	}
	return nil
}
