package picturefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zlib"
	"github.com/x448/float16"

	"karst/internal/parallel"
)

// Of the OpenEXR format.
const (
	exrMagic     = "\x76\x2f\x31\x01\x02\x00\x00\x00" // and version 2: one part, in scan lines
	exrHalf      = 1
	exrFloat     = 2
	exrZip       = 3
	exrBlockRows = 16 // that ZIP compresses together
)

// An EXRChannel is one value of the pixels of one of the planes that [EXR.WritePlanes] takes.
type EXRChannel struct {
	Name         string // of up to 31 bytes; a dot follows that of its layer
	Plane, Index int
	Half         bool // 16 bits, and not 32
}

// An EXR writes an OpenEXR file, compressed without loss.
type EXR struct {
	to       io.WriterAt
	size     image.Point
	channels []EXRChannel // in the order of their names
	row      int
	written  int   // blocks
	table    int64 // of the blocks' offsets
	end      int64
	blocks   [][]byte // that are full, and not written yet
	block    []byte
}

// NewEXR starts a file. The notes become its attributes of text.
func NewEXR(to io.WriterAt, size image.Point, channels []EXRChannel, notes map[string]string) (*EXR, error) {
	e := &EXR{to: to, size: size, channels: slices.SortedFunc(slices.Values(channels), func(a, b EXRChannel) int { return strings.Compare(a.Name, b.Name) })}
	var list []byte
	for _, c := range e.channels {
		kind := exrFloat
		if c.Half {
			kind = exrHalf
		}
		list = appendInts(append(list, c.Name+"\x00"...), kind, 0, 1, 1) // then no flags, and a sample in every pixel
	}
	header, window := []byte(exrMagic), appendInts(nil, 0, 0, size.X-1, size.Y-1)
	add := func(name, kind string, value []byte) {
		header = append(appendInts(append(header, name+"\x00"+kind+"\x00"...), len(value)), value...)
	}
	add("channels", "chlist", append(list, 0))
	add("chromaticities", "chromaticities", appendFloats(nil, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329)) // sRGB's
	add("compression", "compression", []byte{exrZip})
	add("dataWindow", "box2i", window)
	add("displayWindow", "box2i", window)
	add("lineOrder", "lineOrder", []byte{0}) // from the top
	add("pixelAspectRatio", "float", appendFloats(nil, 1))
	add("screenWindowCenter", "v2f", appendFloats(nil, 0, 0))
	add("screenWindowWidth", "float", appendFloats(nil, 1))
	for _, name := range slices.Sorted(maps.Keys(notes)) {
		add(name, "string", []byte(notes[name]))
	}
	n, err := to.WriteAt(append(header, 0), 0)
	e.table = int64(n)
	e.end = e.table + 8*int64((size.Y+exrBlockRows-1)/exrBlockRows)
	return e, err
}

// mostHalf is the greatest number that 16 bits hold. Anything brighter would become infinite.
const mostHalf = 65504

// WritePlanes takes the same whole rows of each plane, from the top. The file is finished with the last row.
func (e *EXR) WritePlanes(planes ...[]Pixel) error {
	for from := 0; from < len(planes[0]); from += e.size.X {
		for _, c := range e.channels {
			for _, pixel := range planes[c.Plane][from:][:e.size.X] {
				if c.Half {
					e.block = binary.LittleEndian.AppendUint16(e.block, float16.Fromfloat32(min(pixel[c.Index], mostHalf)).Bits())
				} else {
					e.block = appendFloats(e.block, pixel[c.Index])
				}
			}
		}
		if e.row++; e.row%exrBlockRows == 0 || e.row == e.size.Y {
			e.blocks, e.block = append(e.blocks, e.block), make([]byte, 0, len(e.block))
		}
	}
	parallel.Each(context.Background(), len(e.blocks), nil, func(i int) { e.blocks[i] = zipped(e.blocks[i]) })
	for _, data := range e.blocks {
		chunk := append(appendInts(nil, e.written*exrBlockRows, len(data)), data...)
		_, err := e.to.WriteAt(chunk, e.end)
		if err == nil {
			_, err = e.to.WriteAt(binary.LittleEndian.AppendUint64(nil, uint64(e.end)), e.table+8*int64(e.written))
		}
		if err != nil {
			return err
		}
		e.written, e.end = e.written+1, e.end+int64(len(chunk))
	}
	e.blocks = nil
	return nil
}

var zippers = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// zipped deflates the differences of a block's even bytes and then its odd ones. If that is no smaller, the format wants the block as it is.
func zipped(block []byte) []byte {
	differences, last := make([]byte, 0, len(block)), byte(128)
	for parity := range 2 {
		for i := parity; i < len(block); i += 2 {
			differences, last = append(differences, block[i]-last+128), block[i]
		}
	}
	var packed bytes.Buffer
	zip := zippers.Get().(*zlib.Writer)
	defer zippers.Put(zip)
	zip.Reset(&packed)
	_, _ = zip.Write(differences) // to memory, which cannot fail
	_ = zip.Close()
	if packed.Len() >= len(block) {
		return block
	}
	return packed.Bytes()
}

func appendInts(data []byte, values ...int) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(v))
	}
	return data
}
