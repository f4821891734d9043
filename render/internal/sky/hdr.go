package sky

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

const maxHeaderLines = 256

var errCutShort = errors.New("the picture is cut short")

// readHDR reads a Radiance picture.
func readHDR(in *bufio.Reader) (*Panorama, error) {
	width, height, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	s, err := newShrinker(width, height)
	if err != nil {
		return nil, err
	}
	line := make([][4]byte, width)
	for y := range s.Height * s.by {
		if err := readLine(in, line); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, fmt.Errorf("%w at row %d of %d", errCutShort, y+1, height)
		} else if err != nil {
			return nil, fmt.Errorf("row %d: %w", y+1, err)
		}
		s.addRow(func(x int) rgb { return decode(binary.LittleEndian.Uint32(line[x][:])) })
	}
	s.analyse()
	return s.Panorama, nil
}

func readHeader(in *bufio.Reader) (width, height int, err error) {
	for blank, lines := false, 0; lines < maxHeaderLines; lines++ {
		raw, err := in.ReadSlice('\n')
		if err != nil {
			break
		}
		line := strings.TrimSpace(string(raw))
		if format, ok := strings.CutPrefix(line, "FORMAT="); ok && format != "32-bit_rle_rgbe" {
			return 0, 0, fmt.Errorf("its format is %.40q; only 32-bit_rle_rgbe is read", format)
		}
		if !blank {
			blank = line == ""
			continue
		}
		if _, err := fmt.Sscanf(line, "-Y %d +X %d", &height, &width); err != nil {
			return 0, 0, fmt.Errorf("its size is given as %.40q; only \"-Y height +X width\" is read", line)
		}
		return width, height, nil
	}
	return 0, 0, errors.New("its header has no end")
}

// readLine reads one row, which is either plain pixels or four channels of runs.
func readLine(in *bufio.Reader, line [][4]byte) error {
	if _, err := io.ReadFull(in, line[0][:]); err != nil {
		return err
	}
	if head := line[0]; len(line) < 8 || head[0] != 2 || head[1] != 2 || head[2] >= 128 {
		for x := 1; x < len(line); x++ {
			if _, err := io.ReadFull(in, line[x][:]); err != nil {
				return err
			}
		}
		return nil
	} else if int(head[2])<<8|int(head[3]) != len(line) {
		return errors.New("it is not as wide as the header says")
	}
	var values [128]byte
	for channel := range 4 {
		for x := 0; x < len(line); {
			code, err := in.ReadByte()
			if err != nil {
				return err
			}
			count, stored := int(code), int(code)
			if code > 128 {
				count, stored = count-128, 1
			}
			if count == 0 || x+count > len(line) {
				return errors.New("a run of pixels is damaged")
			}
			if _, err := io.ReadFull(in, values[:stored]); err != nil {
				return err
			}
			for i := range count {
				line[x+i][channel] = values[min(i, stored-1)]
			}
			x += count
		}
	}
	return nil
}

// The exponents that are kept. Below is black, and above would overflow a sum of floats.
const leastExponent, mostExponent = 64, 160

func decode(pixel uint32) rgb {
	if pixel>>24 < leastExponent {
		return rgb{}
	}
	scale := math.Float64frombits(uint64(min(pixel>>24, mostExponent)-136+1023) << 52)
	return rgb{float64(pixel&255) * scale, float64(pixel>>8&255) * scale, float64(pixel>>16&255) * scale}
}

func encode(c rgb) uint32 {
	fraction, exponent := math.Frexp(max(c[0], c[1], c[2]))
	if fraction == 0 || exponent+128 < leastExponent {
		return 0
	}
	byteOf := func(v float64) uint32 { return uint32(min(math.Ldexp(v, 8-exponent)+0.5, 255)) }
	return byteOf(c[0]) | byteOf(c[1])<<8 | byteOf(c[2])<<16 | uint32(exponent+128)<<24
}
