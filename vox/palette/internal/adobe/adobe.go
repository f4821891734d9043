// Package adobe reads and writes Adobe's palettes: swatch exchange (.ase), Photoshop's swatches (.aco) and colour tables (.act).
// The caller limits a file's size, and so its colours: no count is believed before its bytes are there.
package adobe

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
	"unicode/utf16"

	"karst/world"
)

// A Swatch is one colour.
type Swatch struct {
	RGB   [3]uint8 // sRGB
	Name  string
	Clear bool // only a colour table has one
}

var errCutShort = errors.New("it is cut short")

// A reader takes big-endian values from the start of a file. Past the end it gives zeros, and remembers that.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(n int) (taken []byte) {
	if n > len(r.rest) {
		r.rest, r.short = nil, true
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *reader) number(bytes int) (n int) {
	for _, b := range r.take(bytes) {
		n = n<<8 | int(b)
	}
	return n
}

// name reads UTF-16 that ends in a zero, after its length in so many bytes.
func (r *reader) name(lengthBytes int) string {
	data := r.take(2 * r.number(lengthBytes))
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.BigEndian.Uint16(data[2*i:])
	}
	name, _, _ := strings.Cut(string(utf16.Decode(units)), "\x00")
	return name
}

func appendWords(data []byte, words ...uint16) []byte {
	for _, w := range words {
		data = binary.BigEndian.AppendUint16(data, w)
	}
	return data
}

// appendName cuts a name to what its length can count.
func appendName(data []byte, name string) []byte {
	units := utf16.Encode([]rune(name))
	units = append(units[:min(len(units), math.MaxUint16-1)], 0)
	return appendWords(appendWords(data, uint16(len(units))), units...)
}

// fromShares rounds values from 0 to 1. NaN is 0.
func fromShares(r, g, b float64) (rgb [3]uint8) {
	for i, v := range [...]float64{r, g, b} {
		if v > 0 {
			rgb[i] = uint8(math.Round(255 * min(v, 1)))
		}
	}
	return rgb
}

// fromInks knows no press, so its colours are purer than Adobe's.
func fromInks(c, m, y, k float64) [3]uint8 { return fromShares((1-c)*(1-k), (1-m)*(1-k), (1-y)*(1-k)) }

// fromLab takes CIELAB under D50, as Adobe has it.
func fromLab(l, a, b float64) [3]uint8 {
	linear := func(f float64) float64 {
		if f > 6.0/29 {
			return f * f * f
		}
		return (116*f - 16) * 27 / 24389
	}
	f := (l + 16) / 116
	x, y, z := 0.96422*linear(f+a/500), linear(f), 0.82521*linear(f-b/200)
	return world.SRGB([3]float64{3.13386*x - 1.61687*y - 0.49061*z, -0.97877*x + 1.91614*y + 0.03345*z, 0.07195*x - 0.22899*y + 1.40524*z})
}

// fromHSB takes values from 0 to 1.
func fromHSB(hue, saturation, brightness float64) [3]uint8 {
	channel := func(sixths float64) float64 {
		k := math.Mod(sixths+6*hue, 6)
		return brightness * (1 - saturation*max(min(k, 4-k, 1), 0))
	}
	return fromShares(channel(5), channel(3), channel(1))
}
