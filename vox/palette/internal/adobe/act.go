package adobe

import "fmt"

// A colour table is 256 colours, and may end in how many are used and which is clear.
const actColours, actBytes = 256, 3 * 256

// IsACTSize reports whether so many bytes could be a colour table, which has no other mark.
func IsACTSize(bytes int) bool { return bytes == actBytes || bytes == actBytes+4 }

// DecodeACT reads a colour table.
func DecodeACT(data []byte) ([]Swatch, error) {
	if !IsACTSize(len(data)) {
		return nil, fmt.Errorf("it has %d bytes, and a colour table has %d or %d", len(data), actBytes, actBytes+4)
	}
	r := reader{rest: data[actBytes:]}
	count, clearOne := r.number(2), r.number(2)
	if count == 0 || count > actColours {
		count, clearOne = actColours, -1
	}
	swatches := make([]Swatch, count)
	for i := range swatches {
		swatches[i] = Swatch{RGB: [3]uint8(data[3*i:]), Clear: i == clearOne}
	}
	return swatches, nil
}

// EncodeACT writes a colour table, in which only the first clear swatch can be so.
func EncodeACT(swatches []Swatch) ([]byte, error) {
	if len(swatches) > actColours {
		return nil, fmt.Errorf("a colour table holds %d colours, and this palette has %d; use .ase or .aco", actColours, len(swatches))
	}
	file, clearOne := make([]byte, actBytes), uint16(0xffff)
	for i, s := range swatches {
		if copy(file[3*i:], s.RGB[:]); s.Clear {
			clearOne = min(clearOne, uint16(i))
		}
	}
	return appendWords(file, uint16(len(swatches)), clearOne), nil
}
