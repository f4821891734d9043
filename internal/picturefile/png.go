package picturefile

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"
)

// Of the PNG format.
const (
	pngMagic = "\x89PNG\r\n\x1a\n"
	pngRGB   = 2
	pngRGBA  = 6
	pngPaeth = 4
)

type png struct {
	to          io.Writer
	width       int
	channels    int
	bytes       int    // of each
	above, row  []byte // each after one pixel of zeros
	filtered    []byte
	zip         *zlib.Writer
	beforeChunk *bufio.Writer
}

// A PNGLayout says what a PNG holds.
type PNGLayout struct {
	Alpha bool
	Deep  bool // 16 bits a channel, and not 8
	Data  bool // its values are not colours, so it does not claim to be sRGB
}

// NewPNG starts a PNG. It takes values from 0 to 1 as they are to be stored, not premultiplied.
func NewPNG(to io.Writer, size image.Point, l PNGLayout) (Writer, error) {
	p, kind := &png{to: to, width: size.X, channels: 3, bytes: 1}, byte(pngRGB)
	if l.Alpha {
		p.channels, kind = 4, pngRGBA
	}
	if l.Deep {
		p.bytes = 2
	}
	p.above, p.row = make([]byte, (size.X+1)*p.channels*p.bytes), make([]byte, (size.X+1)*p.channels*p.bytes)
	p.beforeChunk = bufio.NewWriterSize(pngChunks{to, "IDAT"}, 1<<18)
	p.zip = zlib.NewWriter(p.beforeChunk)
	_, magic := io.WriteString(to, pngMagic)
	_, header := pngChunks{to, "IHDR"}.Write(append(binary.BigEndian.AppendUint64(nil, uint64(size.X)<<32|uint64(size.Y)), byte(8*p.bytes), kind, 0, 0, 0))
	var space error
	if !l.Data {
		_, space = pngChunks{to, "sRGB"}.Write([]byte{0})
	}
	return p, errors.Join(magic, header, space)
}

func (p *png) WriteRows(rows []Pixel) error {
	for n := p.channels * p.bytes; len(rows) > 0; rows = rows[p.width:] {
		p.row = p.row[:n]
		for _, pixel := range rows[:p.width] {
			for _, v := range pixel[:p.channels] {
				if v = min(max(v, 0), 1); p.bytes == 1 {
					p.row = append(p.row, byte(v*255+0.5))
				} else {
					p.row = binary.BigEndian.AppendUint16(p.row, uint16(v*65535+0.5))
				}
			}
		}
		p.filtered = append(p.filtered[:0], pngPaeth)
		for i := n; i < len(p.row); i++ {
			p.filtered = append(p.filtered, p.row[i]-paeth(p.row[i-n], p.above[i], p.above[i-n]))
		}
		if _, err := p.zip.Write(p.filtered); err != nil {
			return err
		}
		p.above, p.row = p.row, p.above
	}
	return nil
}

// paeth returns whichever neighbour is nearest to the plane through all three.
func paeth(left, above, corner byte) byte {
	across, down := int(above)-int(corner), int(left)-int(corner)
	switch toLeft, toAbove, toCorner := max(across, -across), max(down, -down), max(across+down, -across-down); {
	case toLeft <= toAbove && toLeft <= toCorner:
		return left
	case toAbove <= toCorner:
		return above
	}
	return corner
}

func (p *png) Close() error {
	if err := errors.Join(p.zip.Close(), p.beforeChunk.Flush()); err != nil {
		return err
	}
	_, err := pngChunks{p.to, "IEND"}.Write(nil)
	return err
}

// pngChunks makes a chunk of each write.
type pngChunks struct {
	to   io.Writer
	kind string
}

func (c pngChunks) Write(data []byte) (int, error) {
	chunk := append(append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), c.kind...), data...)
	if _, err := c.to.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))); err != nil {
		return 0, err
	}
	return len(data), nil
}
