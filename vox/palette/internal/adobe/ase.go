package adobe

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
)

// ASEMagic begins a swatch exchange file.
const ASEMagic = "ASEF"

// The kinds of block.
const aseColour, aseGroup, aseGroupEnd = 1, 0xc001, 0xc002

// DecodeASE returns the swatches of all groups in order, and the name of the group if there is only one.
func DecodeASE(data []byte) (name string, swatches []Swatch, err error) {
	r, groups := reader{rest: data}, 0
	r.take(len(ASEMagic) + 4) // and its version
	for blocks := r.number(4); blocks > 0 && !r.short; blocks-- {
		kind := r.number(2)
		if kind == aseGroupEnd && len(r.rest) < 4 {
			break // some programs end the file without this block's length
		}
		block := reader{rest: r.take(r.number(4))}
		switch {
		case r.short:
		case kind == aseGroup:
			if name, groups = block.name(2), groups+1; groups > 1 {
				name = ""
			}
		case kind == aseColour:
			s, err := aseSwatch(&block)
			if err != nil {
				return "", nil, fmt.Errorf("swatch %d: %w", len(swatches)+1, err)
			}
			swatches = append(swatches, s)
		}
	}
	if r.short {
		return "", nil, errCutShort
	}
	return name, swatches, nil
}

func aseSwatch(r *reader) (s Swatch, err error) {
	s.Name = r.name(2)
	next := func() float64 { return float64(math.Float32frombits(uint32(r.number(4)))) }
	switch model := strings.ToUpper(string(r.take(4))); model {
	case "RGB ":
		s.RGB = fromShares(next(), next(), next())
	case "CMYK":
		s.RGB = fromInks(next(), next(), next(), next())
	case "LAB ":
		s.RGB = fromLab(100*next(), next(), next())
	case "GRAY":
		v := next()
		s.RGB = fromShares(v, v, v)
	default:
		err = fmt.Errorf("its colour model %q is not RGB, CMYK, Lab or grey", model)
	}
	if r.short {
		err = errCutShort
	}
	return s, err
}

// EncodeASE puts the swatches in a group, if there is a name for it.
func EncodeASE(name string, swatches []Swatch) []byte {
	const ordinary = 2 // and not a spot colour or a global one
	file, blocks := append(appendWords([]byte(ASEMagic), 1, 0), 0, 0, 0, 0), uint32(0)
	add := func(kind uint16, block []byte) {
		file, blocks = append(binary.BigEndian.AppendUint32(appendWords(file, kind), uint32(len(block))), block...), blocks+1
	}
	if name != "" {
		add(aseGroup, appendName(nil, name))
	}
	for _, s := range swatches {
		block := append(appendName(nil, s.Name), "RGB "...)
		for _, v := range s.RGB {
			block = binary.BigEndian.AppendUint32(block, math.Float32bits(float32(v)/255))
		}
		add(aseColour, appendWords(block, ordinary))
	}
	if name != "" {
		add(aseGroupEnd, nil)
	}
	binary.BigEndian.PutUint32(file[8:], blocks)
	return file
}
