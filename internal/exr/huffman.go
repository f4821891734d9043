package exr

import "encoding/binary"

const (
	longestCode = 58 // bits
	quickBits   = 12 // of the codes that one look finds
	symbolCount = 1<<16 + 1
)

// bitReader reads from the highest bit of each byte, and gives zeros past the end.
type bitReader struct {
	data []byte
	at   int
}

// peek returns the next bits in the top of a word, of which at least 57 are good. No block is large enough to need a longer code.
func (r *bitReader) peek() uint64 {
	if r.at>>3+8 <= len(r.data) {
		return binary.BigEndian.Uint64(r.data[r.at>>3:]) << (r.at & 7)
	}
	var tail [8]byte
	copy(tail[:], r.data[min(r.at>>3, len(r.data)):])
	return binary.BigEndian.Uint64(tail[:]) << (r.at & 7)
}

func (r *bitReader) take(bits int) int {
	value := r.peek() >> (64 - bits)
	r.at += bits
	return int(value)
}

// huffman is a canonical code for 16-bit words, in which longer codes have lower numbers.
type huffman struct {
	coded               []entry // in the order of their symbols
	symbols             []uint32
	first, count, start [longestCode + 1]uint64 // for each length: the lowest code, how many there are, and where their symbols begin
	quick               [1 << quickBits]entry
}

// An entry is a symbol over six bits of its code's length.
type entry uint32

func (h *huffman) readTable(r *bitReader, least, most int) error {
	const shortRun, longRun = 59, 63 // of symbols that have no code
	h.coded, h.count = h.coded[:0], [longestCode + 1]uint64{}
	for symbol := least; symbol <= most; {
		switch length := r.take(6); {
		case r.at > 8*len(r.data):
			return errDamaged
		case length == longRun:
			symbol += r.take(8) + longRun - shortRun + 2
		case length >= shortRun:
			symbol += length - shortRun + 2
		case length == 0:
			symbol++
		default:
			h.coded = append(h.coded, entry(symbol<<6|length))
			h.count[length]++
			symbol++
		}
	}
	for length, code, start := longestCode, uint64(0), uint64(0); length > 0; length-- {
		h.first[length], h.start[length] = code, start
		if code += h.count[length]; code > 1<<length {
			return errDamaged
		}
		code, start = code>>1, start+h.count[length]
	}
	h.symbols, h.quick = sized(h.symbols, len(h.coded)), [1 << quickBits]entry{}
	var seen [longestCode + 1]uint64
	for _, e := range h.coded {
		length := e & 63
		h.symbols[h.start[length]+seen[length]] = uint32(e >> 6)
		if length <= quickBits {
			looks := h.quick[(h.first[length]+seen[length])<<(quickBits-length):][:1<<(quickBits-length)]
			for i := range looks {
				looks[i] = e
			}
		}
		seen[length]++
	}
	return nil
}

// long finds a code that the quick table lacks, or returns 0.
func (h *huffman) long(bits uint64) entry {
	for length := quickBits + 1; length <= longestCode; length++ {
		if n := bits>>(64-length) - h.first[length]; n < h.count[length] {
			return entry(h.symbols[h.start[length]+n]<<6) | entry(length)
		}
	}
	return 0
}

// decode fills some words. The greatest symbol repeats the last word, as often as the next byte says.
func (h *huffman) decode(into []uint16, packed []byte) error {
	const headerBytes = 20
	if len(packed) < headerBytes {
		return errDamaged
	}
	least, repeat, bits, r := intAt(packed, 0), intAt(packed, 1), intAt(packed, 3), bitReader{data: packed[headerBytes:]}
	if least < 0 || repeat >= symbolCount {
		return errDamaged
	}
	if err := h.readTable(&r, least, repeat); err != nil {
		return err
	}
	r.at = (r.at + 7) &^ 7
	end := min(r.at+bits, 8*len(r.data))
	for n := 0; n < len(into); {
		next := r.peek()
		e := h.quick[next>>(64-quickBits)]
		if e == 0 {
			e = h.long(next)
		}
		if r.at += int(e & 63); e == 0 || r.at > end {
			return errDamaged
		}
		if int(e>>6) != repeat {
			into[n], n = uint16(e>>6), n+1
			continue
		}
		count := r.take(8)
		if n == 0 || n+count > len(into) {
			return errDamaged
		}
		for range count {
			into[n], n = into[n-1], n+1
		}
	}
	return nil
}
