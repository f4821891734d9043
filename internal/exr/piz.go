package exr

import "encoding/binary"

// piz numbers the 16-bit words that occur, takes a wavelet of each channel's numbers, and codes those by Huffman's method.
func (u *unpacker) piz(into block, packed []byte) error {
	const bitmapBytes = 1 << 13
	if len(packed) < 4 {
		return errDamaged
	}
	first, last := int(binary.LittleEndian.Uint16(packed)), int(binary.LittleEndian.Uint16(packed[2:]))
	used := max(last-first+1, 0)
	if packed = packed[4:]; last >= bitmapBytes || len(packed) < used+4 {
		return errDamaged
	}
	occurring := []uint16{0} // which the bitmap leaves out
	for bit := range 8 * used {
		if word := 8*first + bit; word > 0 && packed[bit/8]>>(bit%8)&1 != 0 {
			occurring = append(occurring, uint16(word))
		}
	}
	size, packed := intAt(packed[used:], 0), packed[used+4:]
	if size < 0 || size > len(packed) {
		return errDamaged
	}
	u.words = sized(u.words, len(into.bytes)/2)
	words := u.words
	if err := u.huffman.decode(words, packed[:size]); err != nil {
		return err
	}
	for i, c := range into.channels {
		each := c.kind.bytes() / 2
		for word := range each {
			undoWavelet(words[word:], into.size.X, into.size.Y, each, len(occurring) <= 1<<14)
		}
		for y := range into.size.Y {
			row := into.row(i, y)
			for x, number := range words[:len(row)/2] {
				if int(number) >= len(occurring) {
					return errDamaged
				}
				binary.LittleEndian.PutUint16(row[2*x:], occurring[number])
			}
			words = words[len(row)/2:]
		}
	}
	return nil
}

// undoWavelet inverts a Haar transform, from its coarsest level. Values are a stride apart. Narrow ones have 14 bits, and did not wrap round.
func undoWavelet(words []uint16, width, height, stride int, narrow bool) {
	pair := func(a, b int) {
		mean, difference := words[a], words[b]
		if narrow {
			first := mean + difference&1 + uint16(int16(difference)>>1)
			words[a], words[b] = first, first-difference
		} else {
			second := mean - difference>>1
			words[a], words[b] = second+difference-0x8000, second
		}
	}
	side := 1
	for 2*side <= min(width, height) {
		side *= 2
	}
	for step := side / 2; step >= 1; step /= 2 {
		right, down := step*stride, step*stride*width
		for y := 0; y+step <= height; y += 2 * step {
			for x := 0; x+step <= width; x += 2 * step {
				at, wide, tall := (y*width+x)*stride, x+2*step <= width, y+2*step <= height
				if tall {
					pair(at, at+down)
				}
				if tall && wide {
					pair(at+right, at+right+down)
					pair(at+down, at+right+down)
				}
				if wide {
					pair(at, at+right)
				}
			}
		}
	}
}
