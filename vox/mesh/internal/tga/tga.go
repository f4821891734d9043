// Package tga reads Truevision TGA pictures: mapped, true-colour and grey, plain or run-length coded.
package tga

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"
)

const (
	headBytes                = 18
	mapped, trueColour, grey = 1, 2, 3
	packed                   = 8 // added to a kind
	longestRun               = 128
	fromRight, fromTop       = 1 << 4, 1 << 5
)

var errShort = errors.New("it is a TGA that ends before its last pixel")

type file struct {
	kind, bits, entryBits, flags byte
	packed                       bool
	width, height, firstEntry    int
	entries, pixels              []byte
}

func bytesOf(bits byte) int { return (int(bits) + 7) / 8 }

func parse(data []byte) (*file, error) {
	if len(data) < headBytes {
		return nil, image.ErrFormat
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	f := &file{
		kind: data[2] &^ packed, packed: data[2]&packed != 0, firstEntry: word(3), entryBits: data[7],
		width: word(12), height: word(14), bits: data[16], flags: data[17],
	}
	hasMap, colourBits, narrow := data[1], []byte{15, 16, 24, 32}, f.bits == 8 || f.bits == 16
	switch {
	case hasMap > 1:
		return nil, image.ErrFormat
	case f.kind == mapped && hasMap == 1 && narrow && slices.Contains(colourBits, f.entryBits):
	case f.kind == trueColour && slices.Contains(colourBits, f.bits):
	case f.kind == grey && narrow:
	default:
		return nil, image.ErrFormat
	}
	start, mapBytes := headBytes+int(data[0]), int(hasMap)*word(5)*bytesOf(f.entryBits)
	least := int64(f.width) * int64(f.height) * int64(bytesOf(f.bits))
	if f.packed {
		least = int64(f.width) * int64(f.height) / longestRun * int64(1+bytesOf(f.bits))
	}
	if int64(len(data)-start-mapBytes) < least {
		return nil, errShort
	}
	f.entries, f.pixels = data[start:start+mapBytes], data[start+mapBytes:]
	return f, nil
}

// DecodeConfig returns a picture's size, if the data is long enough to hold it. The error for another format is [image.ErrFormat].
func DecodeConfig(data []byte) (image.Config, error) {
	f, err := parse(data)
	if err != nil {
		return image.Config{}, err
	}
	return image.Config{Width: f.width, Height: f.height}, nil
}

// Decode returns a picture, or the error that cancelled gives.
func Decode(data []byte, cancelled func() error) (*image.NRGBA, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	picture, rest, size := image.NewNRGBA(image.Rect(0, 0, f.width, f.height)), f.pixels, bytesOf(f.bits)
	var colour [4]byte
	var anyAlpha byte
	left, repeats := 0, false // of the packet in hand, which may go on in the next row
	for y := range f.height {
		if err := cancelled(); err != nil {
			return nil, err
		}
		for x := range f.width {
			fresh := !repeats || left == 0
			if f.packed && left == 0 && len(rest) > 0 {
				left, repeats, rest = int(rest[0]%longestRun)+1, rest[0] >= longestRun, rest[1:]
			}
			if left--; fresh {
				if len(rest) < size {
					return nil, errShort
				}
				colour, rest = f.colour(rest[:size]), rest[size:]
				anyAlpha |= colour[3]
			}
			copy(picture.Pix[picture.PixOffset(f.place(x, y)):], colour[:])
		}
	}
	// Many programs write a fourth byte and leave it zero.
	for i := 3; anyAlpha == 0 && i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture, nil
}

func (f *file) place(x, y int) (int, int) {
	if f.flags&fromRight != 0 {
		x = f.width - 1 - x
	}
	if f.flags&fromTop == 0 {
		y = f.height - 1 - y
	}
	return x, y
}

func (f *file) colour(pixel []byte) [4]byte {
	switch {
	case f.kind == grey && len(pixel) == 1:
		return [4]byte{pixel[0], pixel[0], pixel[0], 255}
	case f.kind == grey:
		return [4]byte{pixel[0], pixel[0], pixel[0], pixel[1]}
	case f.kind == mapped:
		entry, size := int(pixel[0])-f.firstEntry, bytesOf(f.entryBits)
		if len(pixel) == 2 {
			entry += int(pixel[1]) << 8
		}
		if entry < 0 || (entry+1)*size > len(f.entries) {
			return [4]byte{3: 255}
		}
		pixel = f.entries[entry*size:][:size]
	}
	switch len(pixel) {
	case 3:
		return [4]byte{pixel[2], pixel[1], pixel[0], 255}
	case 4:
		return [4]byte{pixel[2], pixel[1], pixel[0], pixel[3]}
	}
	v := binary.LittleEndian.Uint16(pixel)
	level := func(shift int) byte { return byte(v>>shift&31<<3 | v>>shift&31>>2) }
	if alphaBits := f.flags & 15; alphaBits == 1 && v>>15 == 0 {
		return [4]byte{level(10), level(5), level(0), 0}
	}
	return [4]byte{level(10), level(5), level(0), 255}
}
