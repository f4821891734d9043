package video

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"os"
	"slices"
)

const (
	// leastDelay is in hundredths of a second. Browsers show a shorter frame for ten.
	leastDelay = 2
	// mostSampled is how many frames, spread over the film, the palette is made from.
	mostSampled = 48
	clearIndex  = 255
)

// writeGIF holds one frame at a time, which image/gif cannot. All frames share one palette, and the dither is fixed
// to the picture, so that what does not change does not flicker.
func (v Video) writeGIF(ctx context.Context, to io.Writer, frames []string, progress func(float64)) error {
	sampled, colours := min(len(frames), mostSampled), newHistogram()
	each := func(count, done int, visit func(index int, picture *image.NRGBA)) error {
		for i := range count {
			index := i * (len(frames) - 1) / max(count-1, 1)
			picture, err := v.read(ctx, frames[index])
			if err != nil {
				return err
			}
			visit(index, picture)
			progress(float64(done+i+1) / float64(sampled+len(frames)))
		}
		return nil
	}
	if err := each(sampled, 0, func(_ int, picture *image.NRGBA) { colours.add(picture) }); err != nil {
		return err
	}
	size := 256
	if v.Transparent {
		size = clearIndex
	}
	p, w := colours.palette(size), bufio.NewWriter(to) // w keeps its first error for Flush
	v.writeHead(w, p)
	shown := 0 // hundredths of a second
	err := each(len(frames), sampled, func(index int, picture *image.NRGBA) {
		// A frame that would be too short gives its time to the next.
		delay := int(math.Round(100*float64(index+1)/v.Rate)) - shown
		if delay >= leastDelay || index+1 == len(frames) && shown == 0 {
			v.writeFrame(w, p.dithered(picture), min(max(delay, leastDelay), math.MaxUint16))
			shown += delay
		}
	})
	if err != nil {
		return err
	}
	_ = w.WriteByte(';')
	return w.Flush()
}

func (v Video) read(ctx context.Context, path string) (*image.NRGBA, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	} else if size := decoded.Bounds().Size(); size != v.Size {
		return nil, fmt.Errorf("%s is %d x %d, and not the film's size", path, size.X, size.Y)
	}
	switch picture := decoded.(type) {
	case *image.NRGBA:
		return picture, ctx.Err()
	case *image.RGBA: // which a PNG is only if it is opaque
		return (*image.NRGBA)(picture), ctx.Err()
	}
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, ctx.Err()
}

func (v Video) appendSize(b []byte) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(b, uint16(v.Size.X)), uint16(v.Size.Y))
}

func (v Video) writeHead(w *bufio.Writer, p *palette) {
	const globalTableOf256, loopForEver = 0xf7, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	var table [3 * 256]byte
	for i, c := range p.colours {
		table[3*i], table[3*i+1], table[3*i+2] = byte(c[0]), byte(c[1]), byte(c[2])
	}
	_, _ = w.Write(slices.Concat(v.appendSize([]byte("GIF89a")), []byte{globalTableOf256, clearIndex, 0}, table[:], []byte(loopForEver)))
}

func (v Video) writeFrame(w *bufio.Writer, indexes []byte, delay int) {
	const stays, isWipedAndHasHoles, bitsAnIndex, longestBlock = 1 << 2, 2<<2 | 1, 8, 255
	flags := byte(stays)
	if v.Transparent {
		flags = isWipedAndHasHoles
	}
	control := append(binary.LittleEndian.AppendUint16([]byte{0x21, 0xf9, 4, flags}, uint16(delay)), clearIndex, 0)
	_, _ = w.Write(append(v.appendSize(append(control, ',', 0, 0, 0, 0)), 0, bitsAnIndex))
	var packed bytes.Buffer
	packer := lzw.NewWriter(&packed, lzw.LSB, bitsAnIndex)
	_, _ = packer.Write(indexes) // a buffer cannot fail
	_ = packer.Close()
	for block := range slices.Chunk(packed.Bytes(), longestBlock) {
		_ = w.WriteByte(byte(len(block)))
		_, _ = w.Write(block)
	}
	_ = w.WriteByte(0)
}
