package exr

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/x448/float16"
)

// Products here are rounded by a conversion, so that no processor fuses them with a sum: a heightmap must be the same on all.

// coefficients are the halves of a DWA chunk that have not been used yet.
type coefficients struct {
	dc []byte   // the mean of each square, a channel after another
	ac []uint16 // the other terms, a square after another, with runs of zeros
}

// A square is eight rows of eight.
type square [64]float32

// zigzag is the place of each term, and basis[k][x] the weight of frequency k at x.
var zigzag, basis = func() (order [64]int, basis [8][8]float32) {
	n := 0
	for diagonal := range 15 {
		for step := max(diagonal-7, 0); step <= min(diagonal, 7); step++ {
			if order[n] = 8*step + diagonal - step; diagonal%2 == 0 {
				order[n] = 8*(diagonal-step) + step
			}
			n++
		}
	}
	for i := range 64 {
		if basis[i/8][i%8] = float32(math.Cos(float64(i/8*(2*(i%8)+1))*math.Pi/16) / 2); i < 8 {
			basis[0][i] = math.Sqrt2 / 4
		}
	}
	return order, basis
}()

// next returns the values of a square, given its mean's term.
func (c *coefficients) next(dc uint16) (values square, ok bool) {
	// Most terms are zero, so each is spread along its row as it comes.
	var rows square
	used := 0 // a bit for each row
	spread := func(at int, bits uint16) {
		term := float16.Frombits(bits).Float32()
		for x, weight := range &basis[at%8] {
			rows[at&^7+x] += float32(term * weight)
		}
		used |= 1 << (at / 8)
	}
	spread(0, dc)
	for n := 1; n < 64; c.ac = c.ac[1:] {
		switch {
		case len(c.ac) == 0:
			return values, false
		case c.ac[0] == 0xff00:
			n = 64
		case c.ac[0] > 0xff00:
			n += int(c.ac[0] & 0xff)
		default:
			spread(zigzag[n], c.ac[0])
			n++
		}
	}
	for k := range 8 {
		for i := 0; used>>k&1 != 0 && i < 64; i++ {
			values[i] += float32(rows[8*k+i&7] * basis[k][i>>3])
		}
	}
	return values, true
}

// toLinear undoes the scale that DWA rounds on: a gamma of 2.2 up to 1, and a logarithm above.
var toLinear = sync.OnceValue(func() *[1 << 16]uint16 {
	table := new([1 << 16]uint16)
	for bits := range table {
		if h := float16.Frombits(uint16(bits)); h.IsFinite() {
			v := math.Abs(float64(h.Float32()))
			if v <= 1 {
				v = math.Pow(v, 2.2)
			} else {
				v = math.Exp(2.2 * (v - 1))
			}
			table[bits] = float16.Fromfloat32(float32(math.Copysign(v, float64(h.Float32())))).Bits()
		}
	}
	return table
})

// decode fills one channel, or three from the luma and chroma of Rec. 709.
func (c *coefficients) decode(into block, channels []int) error {
	across, linear := (into.size.X+7)/8, toLinear()
	count := across * ((into.size.Y + 7) / 8)
	var s [3]square
	for n := range count {
		for i := range channels {
			var ok bool
			if s[i], ok = c.next(binary.LittleEndian.Uint16(c.dc[2*(i*count+n):])); !ok {
				return errDamaged
			}
		}
		for at := 0; len(channels) == 3 && at < 64; at++ {
			luma, blue, red := s[0][at], s[1][at], s[2][at]
			s[0][at], s[1][at], s[2][at] = luma+float32(1.5747*red), luma-float32(0.1873*blue)-float32(0.4682*red), luma+float32(1.8556*blue)
		}
		left, top := n%across*8, n/across*8
		for i, index := range channels {
			channel := &into.channels[index]
			for y := range min(8, into.size.Y-top) {
				row := into.row(index, top+y)
				for x := range min(8, into.size.X-left) {
					bits := float16.Fromfloat32(s[i][8*y+x]).Bits()
					if len(channels) == 3 || !channel.linear {
						bits = linear[bits]
					}
					if channel.kind == half {
						binary.LittleEndian.PutUint16(row[2*(left+x):], bits)
					} else {
						binary.LittleEndian.PutUint32(row[4*(left+x):], math.Float32bits(float16.Frombits(bits).Float32()))
					}
				}
			}
		}
	}
	c.dc = c.dc[2*count*len(channels):]
	return nil
}
