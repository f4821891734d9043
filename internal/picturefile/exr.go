package picturefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"
)

// Of the OpenEXR format.
const (
	exrMagic     = "\x76\x2f\x31\x01\x02\x00\x00\x00" // and version 2: one part, in scan lines
	exrFloat     = 2
	exrZip       = 3
	exrBlockRows = 16 // that ZIP compresses together
)

type exr struct {
	to       io.WriterAt
	size     image.Point
	channels []int // indices into a Pixel, in the order of their names
	row      int
	table    int64 // where the next block's offset goes
	end      int64
	block    []byte
	packed   bytes.Buffer
	zip      *zlib.Writer
}

// NewEXR starts an OpenEXR file of 32-bit floats, compressed without loss.
func NewEXR(to io.WriterAt, size image.Point, alpha bool) (Writer[Pixel], error) {
	e := &exr{to: to, size: size, channels: []int{3, 2, 1, 0}}
	if e.zip = zlib.NewWriter(&e.packed); !alpha {
		e.channels = e.channels[1:]
	}
	var channels []byte
	for _, c := range e.channels {
		channels = appendInts(append(channels, "RGBA"[c], 0), exrFloat, 0, 1, 1) // then no flags, and a sample in every pixel
	}
	header, window := []byte(exrMagic), appendInts(nil, 0, 0, size.X-1, size.Y-1)
	for _, a := range []struct {
		name, kind string
		value      []byte
	}{
		{"channels", "chlist", append(channels, 0)},
		{"chromaticities", "chromaticities", appendFloats(nil, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329)}, // sRGB's
		{"compression", "compression", []byte{exrZip}},
		{"dataWindow", "box2i", window},
		{"displayWindow", "box2i", window},
		{"lineOrder", "lineOrder", []byte{0}}, // from the top
		{"pixelAspectRatio", "float", appendFloats(nil, 1)},
		{"screenWindowCenter", "v2f", appendFloats(nil, 0, 0)},
		{"screenWindowWidth", "float", appendFloats(nil, 1)},
	} {
		header = append(appendInts(append(header, a.name+"\x00"+a.kind+"\x00"...), len(a.value)), a.value...)
	}
	n, err := to.WriteAt(append(header, 0), 0)
	e.table = int64(n)
	e.end = e.table + 8*int64((size.Y+exrBlockRows-1)/exrBlockRows)
	return e, err
}

func (e *exr) WriteRows(rows []Pixel) error {
	for ; len(rows) > 0; rows = rows[e.size.X:] {
		for _, c := range e.channels {
			for _, pixel := range rows[:e.size.X] {
				e.block = appendFloats(e.block, pixel[c])
			}
		}
		if e.row++; e.row%exrBlockRows == 0 || e.row == e.size.Y {
			if err := e.writeBlock(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *exr) writeBlock() error {
	data := e.compressed()
	chunk := append(appendInts(nil, (e.row-1)/exrBlockRows*exrBlockRows, len(data)), data...)
	if _, err := e.to.WriteAt(chunk, e.end); err != nil {
		return err
	}
	_, err := e.to.WriteAt(binary.LittleEndian.AppendUint64(nil, uint64(e.end)), e.table)
	e.table, e.end, e.block = e.table+8, e.end+int64(len(chunk)), e.block[:0]
	return err
}

// compressed deflates the differences of the block's even bytes and then its odd ones. If that is no smaller, the format wants the block as it is.
func (e *exr) compressed() []byte {
	differences, last := make([]byte, 0, len(e.block)), byte(128)
	for parity := range 2 {
		for i := parity; i < len(e.block); i += 2 {
			differences, last = append(differences, e.block[i]-last+128), e.block[i]
		}
	}
	e.packed.Reset()
	e.zip.Reset(&e.packed)
	_, _ = e.zip.Write(differences) // to memory, which cannot fail
	if _ = e.zip.Close(); e.packed.Len() >= len(e.block) {
		return e.block
	}
	return e.packed.Bytes()
}

func (e *exr) Close() error { return nil }

func appendInts(data []byte, values ...int) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(v))
	}
	return data
}
