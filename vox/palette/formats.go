package palette

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"karst/internal/textfile"
	"karst/vox/palette/internal/adobe"
)

// Format is a kind of palette file, named by its extension.
type Format string

// The formats.
const (
	PNG Format = ".png" // one row of pixels, padded with clear ones to MagicaVoxel's 256
	GPL Format = ".gpl" // GIMP's, with Aseprite's alpha channel if any colour needs it
	Hex Format = ".hex" // RRGGBB a line, and RRGGBBAA where there is alpha
	PAL Format = ".pal" // JASC's, with Aseprite's fourth number where there is alpha
	ASE Format = ".ase" // Adobe's swatch exchange
	ACO Format = ".aco" // Photoshop's swatches
	ACT Format = ".act" // Photoshop's colour table
)

// formats are tried in order. What none recognises is text, which tells its own kinds apart.
var formats = []struct {
	Format
	recognises func(data []byte) bool // nil for text
	decode     func(data []byte) (Palette, error)
	encode     func(p Palette) ([]byte, error)
}{
	{PNG, begins("\x89PNG"), decodePNG, func(p Palette) ([]byte, error) {
		var file bytes.Buffer
		err := encodePNG(&file, p)
		return file.Bytes(), err
	}},
	{GPL, nil, nil, sure(encodeGPL)},
	{Hex, nil, nil, sure(encodeHex)},
	{PAL, isRIFF, decodeRIFF, sure(encodeJASC)},
	{ASE, begins(adobe.ASEMagic), func(data []byte) (Palette, error) {
		name, swatches, err := adobe.DecodeASE(data)
		p, err := fromSwatches(swatches, err)
		p.Name = name
		return p, err
	}, sure(func(p Palette) []byte { return adobe.EncodeASE(p.Name, p.swatches(true)) })},
	{ACO, adobe.IsACO, func(data []byte) (Palette, error) { return fromSwatches(adobe.DecodeACO(data)) },
		sure(func(p Palette) []byte { return adobe.EncodeACO(p.swatches(true)) })},
	{ACT, isTable, decodeTable, func(p Palette) ([]byte, error) { return adobe.EncodeACT(p.swatches(false)) }},
}

// Extensions lists those of the formats, without their dots.
func Extensions() (all []string) {
	for _, f := range formats {
		all = append(all, string(f.Format[1:]))
	}
	return all
}

func begins(magic string) func([]byte) bool {
	return func(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }
}

func sure(encode func(Palette) []byte) func(Palette) ([]byte, error) {
	return func(p Palette) ([]byte, error) { return encode(p), nil }
}

// decode goes by the contents. Only a bare table of colours, which may hold any bytes, needs what the file is called.
func decode(data []byte, called Format) (Palette, error) {
	const asepriteMagic, brightestVGA = "\xe0\xa5", 63
	if called == ACT && adobe.IsACTSize(len(data)) {
		return decodeTable(data)
	}
	if called == PAL && len(data) == 3*256 && isTable(data) && slices.Max(data) <= brightestVGA {
		for i, v := range data { // a DOS game's, of six bits
			data[i] = v<<2 | v>>4
		}
		return decodeTable(data)
	}
	for _, f := range formats {
		if f.recognises != nil && f.recognises(data) {
			return f.decode(data)
		}
	}
	if len(data) > 6 && string(data[4:6]) == asepriteMagic {
		return Palette{}, errors.New("it is an Aseprite sprite, and not Adobe's .ase; in Aseprite, save its palette as .gpl or .pal")
	}
	return decodeText(data)
}

func encode(p Palette, format Format) ([]byte, error) {
	for _, f := range formats {
		if f.Format == format {
			return f.encode(p)
		}
	}
	return nil, fmt.Errorf("%q is not a palette format; end the name in one of .%s", string(format), strings.Join(Extensions(), ", ."))
}

// isTable tells one from text of the same size by its control characters.
func isTable(data []byte) bool {
	return adobe.IsACTSize(len(data)) && slices.ContainsFunc(textfile.Unmarked(data), func(b byte) bool { return b < '\t' })
}

func decodeTable(data []byte) (Palette, error) { return fromSwatches(adobe.DecodeACT(data)) }

func fromSwatches(swatches []adobe.Swatch, err error) (p Palette, _ error) {
	if len(swatches) > maxColours {
		return p, errTooMany
	}
	for _, s := range swatches {
		c := Colour{s.RGB, opaque, s.Name}
		if s.Clear {
			c.Alpha = 0
		}
		if colourName(s.Name, s.RGB) == "" {
			c.Name = ""
		}
		p.Colours = append(p.Colours, c)
	}
	return p, err
}

// swatches may name each colour that has no name by its digits, since Adobe's programs merge swatches of one name.
func (p Palette) swatches(named bool) (all []adobe.Swatch) {
	for _, c := range p.Colours {
		s := adobe.Swatch{RGB: c.RGB, Clear: c.Alpha == 0}
		if named {
			s.Name = cmp.Or(c.Name, fmt.Sprintf("#%x", c.RGB))
		}
		all = append(all, s)
	}
	return all
}
