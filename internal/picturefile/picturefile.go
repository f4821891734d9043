// Package picturefile writes PNG, OpenEXR and PFM files a few rows at a time, so that a picture never has to be in memory whole.
package picturefile

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
)

// A Pixel is red, green, blue and alpha, or up to four values of another kind.
type Pixel = [4]float32

// A Writer takes whole rows, from the top. Close finishes the file, and leaves it open.
type Writer interface {
	WriteRows(rows []Pixel) error
	io.Closer
}

type pfm struct {
	to       io.WriterAt
	width    int
	end      int64 // of the next row, since the format has them from the bottom
	rowBytes []byte
}

// NewPFM starts a Portable Float Map, which has no alpha.
func NewPFM(to io.WriterAt, size image.Point) (Writer, error) {
	n, err := to.WriteAt(fmt.Appendf(nil, "PF\n%d %d\n-1.0\n", size.X, size.Y), 0) // a negative scale means little-endian
	return &pfm{to: to, width: size.X, end: int64(n) + 12*int64(size.X)*int64(size.Y)}, err
}

func (p *pfm) WriteRows(rows []Pixel) error {
	for ; len(rows) > 0; rows = rows[p.width:] {
		p.rowBytes = p.rowBytes[:0]
		for _, pixel := range rows[:p.width] {
			p.rowBytes = appendFloats(p.rowBytes, pixel[:3]...)
		}
		p.end -= int64(len(p.rowBytes))
		if _, err := p.to.WriteAt(p.rowBytes, p.end); err != nil {
			return err
		}
	}
	return nil
}

func (p *pfm) Close() error { return nil }

func appendFloats(data []byte, values ...float32) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}
