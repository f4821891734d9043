package exr

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// b44 has halves in squares of four, and other channels as they are.
func (*unpacker) b44(into block, packed []byte) (err error) {
	across := (into.size.X + 3) / 4
	for i, c := range into.channels {
		if c.kind != half {
			if packed, err = into.fill(i, packed); err != nil {
				return err
			}
			continue
		}
		for n := range across * ((into.size.Y + 3) / 4) {
			square, used := readSquare(packed)
			if used == 0 {
				return errDamaged
			}
			packed = packed[used:]
			for at, bits := range square {
				if x, y := n%across*4+at%4, n/across*4+at/4; x < into.size.X && y < into.size.Y {
					binary.LittleEndian.PutUint16(into.row(i, y)[2*x:], unordered(bits, c.linear))
				}
			}
		}
	}
	return nil
}

// readSquare reads a first value, a shift, and steps of six bits: down the first column, and then from each column to the next.
// A shift that is too great marks a flat square. It uses no bytes if there are too few.
func readSquare(from []byte) (square [16]uint16, used int) {
	const flatBytes, wholeBytes, flatShift = 3, 14, 13
	if len(from) < flatBytes {
		return square, 0
	}
	first, shift := binary.BigEndian.Uint16(from), from[2]>>2
	for i := range square {
		square[i] = first
	}
	if shift >= flatShift {
		return square, flatBytes
	}
	if len(from) < wholeBytes {
		return square, 0
	}
	for n := 1; n < 16; n++ {
		group := from[2+n/4*3:]
		step := uint16((uint32(group[0])<<16|uint32(group[1])<<8|uint32(group[2]))>>(18-n%4*6)) & 63
		at, before := n%4*4+n/4, 1
		if n < 4 {
			before = 4
		}
		square[at] = square[at-before] + (step-32)<<shift
	}
	return square, wholeBytes
}

// unordered returns the half that was mapped to an integer in the order of its value.
func unordered(bits uint16, linear bool) uint16 {
	if bits&0x8000 != 0 {
		bits &= 0x7fff
	} else {
		bits = ^bits
	}
	if !linear {
		return bits
	}
	v := float16.Frombits(bits)
	if !v.IsFinite() || v.Float32() < 0 {
		return 0
	}
	return float16.Fromfloat32(float32(8 * math.Log(float64(v.Float32())))).Bits()
}
