package geotiff

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
	"github.com/x448/float16"
	"golang.org/x/image/tiff/lzw"
)

// Band returns the samples, row by row from the top, with NaN where there is no data. Check the size first.
func (f *File) Band() ([]float32, error) {
	l, err := f.layout()
	if err != nil {
		return nil, err
	}
	unpack, err := unpackerOf(f.value(tagCompression, 1))
	if err != nil {
		return nil, err
	}
	blocks := make([][]byte, l.across*l.down)
	for i := range blocks {
		if blocks[i], err = f.span(f.at(l.offsets, i), f.at(l.sizes, i), 1); err != nil {
			return nil, err
		}
	}
	each, whole := f.Bits/8, image.Rectangle{Max: f.Size}
	values, row, spare := make([]float32, f.Size.X*f.Size.Y), make([]byte, l.block.X*l.bands*each), make([]byte, l.block.X*l.bands*each)
	for i, packed := range blocks {
		corner := image.Pt(i%l.across*l.block.X, i/l.across*l.block.Y)
		area := image.Rectangle{corner, corner.Add(l.block)}.Intersect(whole)
		var in io.Reader // none for a block that GDAL has left out, as having no data
		if len(packed) > 0 {
			in, err = unpack(packed)
		}
		for y := area.Min.Y; y < area.Max.Y && err == nil; y++ {
			into := values[y*f.Size.X+area.Min.X:][:area.Dx()]
			if in == nil {
				for x := range into {
					into[x] = f.absent()
				}
			} else if _, err = io.ReadFull(in, row); err == nil {
				err = f.convert(into, row, spare, l.bands)
			}
		}
		if errors.Is(err, errPredictor) {
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("its pixels are damaged at row %d of %d", area.Min.Y+1, f.Size.Y)
		}
	}
	return values, nil
}

func (f *File) absent() float32 {
	if f.HasNoData {
		return float32(math.NaN())
	}
	return 0
}

var errPredictor = errors.New("its predictor is not one of 1, 2 and 3")

// convert undoes the predictor of a row, which it spoils, and takes its first band.
func (f *File) convert(into []float32, row, spare []byte, bands int) error {
	const none, horizontal, floating = 1, 2, 3
	each, order, predictor := f.Bits/8, f.order, f.value(tagPredictor, none)
	switch predictor {
	case none, horizontal:
	case floating: // differences of bytes, which are in planes with the highest first
		for i := bands; i < len(row); i++ {
			row[i] += row[i-bands]
		}
		samples := len(row) / each
		for plane := range each {
			for i, b := range row[plane*samples:][:samples] {
				spare[i*each+plane] = b
			}
		}
		row, order = spare, binary.BigEndian
	default:
		return errPredictor
	}
	bits, slack := uint64(0), 0.0
	if f.Format == Float && f.Bits == 16 {
		slack = math.Abs(f.noData) / 1024 // which its ten bits lose, rounded either way
	}
	for x := range into {
		if predictor != horizontal {
			bits = 0
		}
		bits += number(order, row[x*bands*each:][:each])
		v := f.numberOf(bits)
		if into[x] = float32(v); f.HasNoData && (v == f.noData || math.Abs(v-f.noData) < slack) {
			into[x] = f.absent()
		}
	}
	return nil
}

func (f *File) numberOf(bits uint64) float64 {
	switch unused := 64 - f.Bits; {
	case f.Format == Unsigned:
		return float64(bits << unused >> unused)
	case f.Format == Signed:
		return float64(int64(bits<<unused) >> unused)
	case f.Bits == 16:
		return float64(float16.Frombits(uint16(bits)).Float32())
	case f.Bits == 32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// unpackerOf returns what opens a block. Only as much is unpacked as is read, so no block can swell past its size.
func unpackerOf(compression int) (func(packed []byte) (io.Reader, error), error) {
	switch compression {
	case 1:
		return func(packed []byte) (io.Reader, error) { return bytes.NewReader(packed), nil }, nil
	case 5:
		return func(packed []byte) (io.Reader, error) { return lzw.NewReader(bytes.NewReader(packed), lzw.MSB, 8), nil }, nil
	case 8, 32946:
		return func(packed []byte) (io.Reader, error) { return zlib.NewReader(bytes.NewReader(packed)) }, nil
	case 32773:
		return func(packed []byte) (io.Reader, error) { return &packBits{rest: packed}, nil }, nil
	case 50000:
		const mostWindow = 128 << 20 // which its highest level uses
		// With no concurrency it has no goroutine, and so need not be closed.
		d, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(mostWindow))
		return func(packed []byte) (io.Reader, error) { return d, d.Reset(bytes.NewReader(packed)) }, err
	}
	name, known := map[int]string{6: "JPEG", 7: "JPEG", 34712: "JPEG 2000", 34887: "LERC", 34925: "LZMA", 50001: "WebP", 50002: "JPEG XL"}[compression]
	if !known {
		name = fmt.Sprint("method ", compression)
	}
	return nil, fmt.Errorf("it is compressed with %s, which is not read; save it with Deflate or LZW", name)
}

// packBits reads runs: a count, and then either so many bytes or one to repeat.
type packBits struct{ rest, run []byte }

func (p *packBits) Read(into []byte) (int, error) {
	for len(p.run) == 0 {
		if len(p.rest) < 2 {
			return 0, io.EOF
		}
		switch count := int(int8(p.rest[0])); {
		case count == -128:
			p.rest = p.rest[1:]
		case count < 0:
			p.run, p.rest = bytes.Repeat(p.rest[1:2], 1-count), p.rest[2:]
		default:
			end := min(count+2, len(p.rest))
			p.run, p.rest = p.rest[1:end], p.rest[end:]
		}
	}
	n := copy(into, p.run)
	p.run = p.run[n:]
	return n, nil
}
