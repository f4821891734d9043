package adobe

import "fmt"

// IsACO reports whether a file begins as Photoshop's swatches do, which have no magic: a version, a count and a colour space.
func IsACO(data []byte) bool {
	r := reader{rest: data}
	version, count := r.number(2), r.number(2)
	const swatchBytes = 10
	switch rest := r.rest[min(count*swatchBytes, len(r.rest)):]; {
	case version != 1 && version != 2:
		return false
	case !IsACTSize(len(data)):
		return true
	case version == 1: // it has the size of a colour table too, so the rest must fit
		return count*swatchBytes == len(r.rest) || len(rest) > 4 && rest[1] == 2 && string(rest[2:4]) == string(data[2:4])
	}
	swatches, err := DecodeACO(data)
	return err == nil && len(swatches) > 0
}

// DecodeACO reads version 1, or version 2 that has names, or the one after the other.
func DecodeACO(data []byte) (swatches []Swatch, err error) {
	r := reader{rest: data}
	for version, last := r.number(2), 0; version > last && version <= 2; version, last = r.number(2), version {
		swatches = nil
		for count := r.number(2); count > 0 && !r.short; count-- {
			s, err := acoSwatch(&r)
			if version == 2 {
				s.Name = r.name(4)
			}
			if err != nil {
				return nil, fmt.Errorf("swatch %d: %w", len(swatches)+1, err)
			}
			swatches = append(swatches, s)
		}
		if r.short {
			return nil, errCutShort
		}
	}
	return swatches, nil
}

func acoSwatch(r *reader) (s Swatch, err error) {
	const rgb, hsb, cmyk, lab, grey, wideCMYK = 0, 1, 2, 7, 8, 9
	const whole, percent = 65535, 10000
	space := r.number(2)
	var v [4]float64
	for i := range v {
		v[i] = float64(r.number(2))
	}
	switch space {
	case rgb:
		s.RGB = fromShares(v[0]/whole, v[1]/whole, v[2]/whole)
		// Some programs shift a byte up, where Photoshop repeats it.
		if (int(v[0])|int(v[1])|int(v[2]))&255 == 0 {
			s.RGB = [3]uint8{uint8(v[0] / 256), uint8(v[1] / 256), uint8(v[2] / 256)}
		}
	case hsb:
		s.RGB = fromHSB(v[0]/whole, v[1]/whole, v[2]/whole)
	case cmyk:
		s.RGB = fromInks(1-v[0]/whole, 1-v[1]/whole, 1-v[2]/whole, 1-v[3]/whole)
	case wideCMYK:
		s.RGB = fromInks(v[0]/percent, v[1]/percent, v[2]/percent, v[3]/percent)
	case lab:
		s.RGB = fromLab(v[0]/100, float64(int16(int(v[1])))/100, float64(int16(int(v[2])))/100)
	case grey:
		s.RGB = fromInks(0, 0, 0, v[0]/percent)
	default:
		err = fmt.Errorf("it is of a colour book, such as Pantone's (space %d), which is not read; convert it to RGB", space)
	}
	return s, err
}

// EncodeACO writes both versions, as Photoshop does. There must be no more than 65,535 swatches.
func EncodeACO(swatches []Swatch) (file []byte) {
	for _, version := range [...]uint16{1, 2} {
		file = appendWords(file, version, uint16(len(swatches)))
		for _, s := range swatches {
			file = appendWords(file, 0, 257*uint16(s.RGB[0]), 257*uint16(s.RGB[1]), 257*uint16(s.RGB[2]), 0)
			if version == 2 {
				file = appendName(appendWords(file, 0), s.Name)
			}
		}
	}
	return file
}
