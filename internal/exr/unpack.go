package exr

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"
)

// compressions are in the order of their numbers.
var compressions = [...]struct {
	rows   int // in a chunk of scan lines
	unpack func(u *unpacker, into block, packed []byte) error
}{
	{1, func(*unpacker, block, []byte) error { return errDamaged }}, // none, so a chunk cannot be short
	{1, (*unpacker).rle},
	{1, (*unpacker).zip}, // ZIPS
	{16, (*unpacker).zip},
	{32, (*unpacker).piz},
	{16, (*unpacker).pxr24},
	{32, (*unpacker).b44},
	{32, (*unpacker).b44}, // B44A
	{32, (*unpacker).dwa}, // DWAA
	{256, (*unpacker).dwa},
}

// A block is a chunk's pixels as a file without compression has them: each row has one channel after another.
type block struct {
	*part
	size  image.Point
	bytes []byte
}

func (b block) row(channel, y int) []byte {
	c := &b.channels[channel]
	return b.bytes[(y*b.pixelBytes+c.before)*b.size.X:][:c.kind.bytes()*b.size.X]
}

// planeBytes is the size of all of a channel's rows.
func (b block) planeBytes(channel int) int { return b.size.Y * len(b.row(channel, 0)) }

// fill takes all of a channel's rows from the start of some bytes, and returns the rest.
func (b block) fill(channel int, from []byte) (rest []byte, err error) {
	if len(from) < b.planeBytes(channel) {
		return nil, errDamaged
	}
	for y := range b.size.Y {
		from = from[copy(b.row(channel, y), from):]
	}
	return from, nil
}

// An unpacker is the buffers of one goroutine.
type unpacker struct {
	packed, bytes, scratch []byte
	words                  []uint16
	huffman                huffman
	inflater               io.ReadCloser
}

// inflate returns so many bytes of a zlib stream, which are valid until the scratch is next used.
func (u *unpacker) inflate(packed []byte, size int) (_ []byte, err error) {
	if size == 0 {
		return nil, nil
	}
	if u.inflater == nil {
		u.inflater, err = zlib.NewReader(bytes.NewReader(packed))
	} else {
		err = u.inflater.(zlib.Resetter).Reset(bytes.NewReader(packed), nil)
	}
	if err != nil {
		u.inflater = nil
		return nil, errDamaged
	}
	// Asking for one more reaches the checksum.
	u.scratch = sized(u.scratch, size+1)
	n := 0
	for more := 0; err == nil && n <= size; n += more {
		more, err = u.inflater.Read(u.scratch[n:])
	}
	if n != size || err != io.EOF { //nolint:errorlint // a reader gives it bare
		return nil, errDamaged
	}
	return u.scratch[:size], nil
}

// interleave adds up differences, whose first half are of the even bytes.
func interleave(into, differences []byte) {
	sum, n := byte(128), 0
	for parity := range 2 {
		for i := parity; i < len(into); i += 2 {
			sum += differences[n] - 128
			into[i], n = sum, n+1
		}
	}
}

func (u *unpacker) zip(into block, packed []byte) error {
	differences, err := u.inflate(packed, len(into.bytes))
	if err == nil {
		interleave(into.bytes, differences)
	}
	return err
}

func (u *unpacker) rle(into block, packed []byte) error {
	u.scratch = sized(u.scratch, len(into.bytes))
	err := expandRuns(u.scratch, packed)
	interleave(into.bytes, u.scratch)
	return err
}

func expandRuns(into, runs []byte) error {
	for len(runs) > 1 {
		switch count := int(int8(runs[0])); {
		case count < 0 && -count < len(runs) && -count <= len(into):
			into, runs = into[copy(into, runs[1:1-count]):], runs[1-count:]
		case count >= 0 && count < len(into):
			for i := range count + 1 {
				into[i] = runs[1]
			}
			into, runs = into[count+1:], runs[2:]
		default:
			return errDamaged
		}
	}
	if len(into) > 0 {
		return errDamaged
	}
	return nil
}

// pxr24 has each row's differences as planes of bytes, the highest first. A float has lost its lowest.
func (u *unpacker) pxr24(into block, packed []byte) error {
	planes, size, width := [...]int{unsigned: 4, half: 2, float: 3}, 0, into.size.X
	for _, c := range into.channels {
		size += planes[c.kind] * width * into.size.Y
	}
	from, err := u.inflate(packed, size)
	if err != nil {
		return err
	}
	for y := range into.size.Y {
		for i, c := range into.channels {
			row, sum := into.row(i, y), uint32(0)
			for x := range width {
				difference := uint32(0)
				for plane := range planes[c.kind] {
					difference |= uint32(from[plane*width+x]) << (24 - 8*plane)
				}
				if sum += difference; c.kind == half {
					binary.LittleEndian.PutUint16(row[2*x:], uint16(sum>>16))
				} else {
					binary.LittleEndian.PutUint32(row[4*x:], sum)
				}
			}
			from = from[planes[c.kind]*width:]
		}
	}
	return nil
}
