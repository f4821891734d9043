// Package geotiff reads the first band of a TIFF or BigTIFF as numbers, as GIS programs write elevations.
// It pays no heed to where on Earth they are.
package geotiff

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
)

// The limits of what is read. The caller has one for the picture's size.
const (
	maxBands         = 16
	maxBlocks        = 1 << 17   // 4097 x 4097 pixels in the smallest tiles are half as many
	maxBlockWidth    = 1 << 16   // pixels
	maxBlockBytes    = 288 << 20 // of a strip or a tile when it is unpacked: 4097 x 4097 pixels of four floats fit
	maxUnpackedBytes = 1 << 30   // of them all
)

// The tags that are read.
const (
	tagWidth, tagHeight, tagBits, tagCompression = 256, 257, 258, 259
	tagStripOffsets, tagBands, tagRowsPerStrip   = 273, 277, 278
	tagStripSizes, tagPlanar, tagPredictor       = 279, 284, 317
	tagTileWidth, tagTileHeight                  = 322, 323
	tagTileOffsets, tagTileSizes                 = 324, 325
	tagFormat, tagNoData                         = 339, 42113
)

// A Format is the kind of number that a sample is.
type Format int

// The formats, as TIFF numbers them.
const (
	Unsigned Format = 1 + iota
	Signed
	Float
)

var (
	errCutShort = errors.New("it is cut short")
	errHeader   = errors.New("its header is damaged")
)

// A File is the first picture of a TIFF.
type File struct {
	Size      image.Point
	Format    Format
	Bits      int
	HasNoData bool // it names a value that stands for no measurement

	data   []byte
	order  binary.ByteOrder
	fields map[int]field
	noData float64
}

// A field is the values of a tag, each of so many bytes.
type field struct {
	each   int
	values []byte
}

// Recognises reports whether a file begins as a TIFF does.
func Recognises(data string) bool {
	switch data[:min(len(data), 4)] {
	case "II*\x00", "MM\x00*", "II+\x00", "MM\x00+":
		return true
	}
	return false
}

// number reads one of 1, 2, 4 or 8 bytes.
func number(order binary.ByteOrder, b []byte) uint64 {
	switch len(b) {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(order.Uint16(b))
	case 4:
		return uint64(order.Uint32(b))
	}
	return order.Uint64(b)
}

// span returns so many things of a size from an offset, if the file has them.
func (f *File) span(offset, count uint64, each int) ([]byte, error) {
	if size := uint64(len(f.data)); offset > size || count > (size-offset)/uint64(each) {
		return nil, errCutShort
	}
	return f.data[offset:][:int(count)*each], nil
}

// Open reads the header.
func Open(data []byte) (*File, error) {
	const leastBytes = 16
	if len(data) < leastBytes || !Recognises(string(data[:4])) {
		return nil, errHeader
	}
	f := &File{data: data, order: binary.LittleEndian, fields: map[int]field{}}
	if data[0] == 'M' {
		f.order = binary.BigEndian
	}
	if err := f.readDirectory(); err != nil {
		return nil, err
	}
	f.Size, f.Format, f.Bits = image.Pt(f.value(tagWidth, 0), f.value(tagHeight, 0)), Format(f.value(tagFormat, 1)), f.value(tagBits, 1)
	if text := strings.Trim(string(f.fields[tagNoData].values), "\x00 "); text != "" {
		var err error
		f.noData, err = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // some write it in the user's locale
		if f.HasNoData = err == nil; f.Format == Float && f.Bits == 32 {
			f.noData = float64(float32(f.noData))
		}
	}
	return f, nil
}

func (f *File) readDirectory() error {
	word, countBytes := 4, 2
	if f.order.Uint16(f.data[2:]) == '+' {
		word, countBytes = 8, 8
	}
	at, entryBytes := number(f.order, f.data[word:2*word]), 4+2*word
	count, err := f.span(at, 1, countBytes)
	if err != nil {
		return err
	}
	entries, err := f.span(at+uint64(countBytes), number(f.order, count), entryBytes)
	if err != nil {
		return err
	}
	integers := map[uint16]int{1: 1, 2: 1, 3: 2, 4: 4, 16: 8} // the bytes of each type that a tag of ours may have
	for ; len(entries) > 0; entries = entries[entryBytes:] {
		each, count, values := integers[f.order.Uint16(entries[2:])], number(f.order, entries[4:4+word]), entries[4+word:entryBytes]
		switch {
		case each == 0:
			continue
		case count <= uint64(word/each):
			values = values[:int(count)*each]
		default:
			if values, err = f.span(number(f.order, values), count, each); err != nil {
				return err
			}
		}
		f.fields[int(f.order.Uint16(entries))] = field{each, values}
	}
	return nil
}

func (f *File) count(tag int) int { return len(f.fields[tag].values) / max(f.fields[tag].each, 1) }

func (f *File) at(tag, i int) uint64 {
	each := f.fields[tag].each
	return number(f.order, f.fields[tag].values[i*each:][:each])
}

// value returns a tag's first, held to what can be multiplied by another.
func (f *File) value(tag, otherwise int) int {
	if f.count(tag) == 0 {
		return otherwise
	}
	return int(min(f.at(tag, 0), 1<<24))
}

// A layout is how the first band is cut into blocks, which are strips or tiles.
type layout struct {
	block          image.Point
	across, down   int
	bands          int // that a block has
	offsets, sizes int // tags
}

func (f *File) layout() (l layout, err error) {
	const separate = 2
	l = layout{block: image.Pt(f.Size.X, min(f.value(tagRowsPerStrip, math.MaxInt32), f.Size.Y)), bands: f.value(tagBands, 1), offsets: tagStripOffsets, sizes: tagStripSizes}
	if f.count(tagTileOffsets) > 0 {
		l.block, l.offsets, l.sizes = image.Pt(f.value(tagTileWidth, 0), f.value(tagTileHeight, 0)), tagTileOffsets, tagTileSizes
	}
	if f.value(tagPlanar, 1) == separate {
		l.bands = 1
	}
	switch {
	case f.Format < Unsigned || f.Format > Float:
		return l, errors.New("its samples are complex numbers or of no known kind, which are not read")
	case f.Bits != 16 && f.Bits != 32 && f.Bits != 64 && (f.Bits != 8 || f.Format == Float):
		return l, fmt.Errorf("its samples have %d bits, and only 8, 16, 32 and 64 are read", f.Bits)
	case min(f.Size.X, f.Size.Y, l.block.X, l.block.Y, l.bands) < 1:
		return l, errHeader
	case l.bands > maxBands:
		return l, fmt.Errorf("it has %d bands, and the limit is %d; save the one with the heights by itself", l.bands, maxBands)
	}
	l.across, l.down = (f.Size.X+l.block.X-1)/l.block.X, (f.Size.Y+l.block.Y-1)/l.block.Y
	switch blockBytes := l.block.X * l.block.Y * l.bands * f.Bits / 8; {
	case blockBytes > maxBlockBytes || l.across*l.down > maxUnpackedBytes/blockBytes:
		return l, fmt.Errorf("it unpacks to over %d MiB in one strip or tile, or %d MiB in all, which are the limits", maxBlockBytes>>20, maxUnpackedBytes>>20)
	case l.across*l.down > maxBlocks || l.block.X > maxBlockWidth:
		return l, fmt.Errorf("it has over %d strips or tiles, or they are over %d pixels wide, which are the limits", maxBlocks, maxBlockWidth)
	case min(f.count(l.offsets), f.count(l.sizes)) < l.across*l.down:
		return l, errHeader
	}
	return l, nil
}
