// Package exr reads OpenEXR pictures a band of rows at a time. It knows every compression from none to DWAB,
// scan lines and tiles, layers and parts. Package picturefile writes them.
package exr

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/x448/float16"

	"karst/internal/parallel"
)

// Magic begins every file.
const Magic = "\x76\x2f\x31\x01"

// The limits of what is read. A 16384 x 8192 picture of four floats unpacks to 2 GiB, in blocks of up to 64 MiB.
const (
	maxSide          = 1 << 16 // pixels
	maxParts         = 256
	maxChannels      = 1024 // of a part
	maxAttributes    = 1 << 14
	maxChunks        = 1 << 20   // of a part
	maxBlockBytes    = 128 << 20 // of a chunk when it is unpacked, and of the chosen channels of a row of tiles
	maxUnpackedBytes = 4 << 30   // of a part
)

// batchBytes is how much is unpacked at once, unless one row of chunks is more.
const batchBytes = 128 << 20

var (
	errCutShort = errors.New("it is cut short")
	errDamaged  = errors.New("its pixels are damaged")
)

// An Image is the colours of one layer of a file.
type Image struct {
	Size image.Point // of the display window, which is the picture that its author meant
	// Primaries are the x and y of red, green, blue and white, or zero if the file does not say.
	Primaries [4][2]float32

	from   io.ReaderAt
	part   *part
	number int   // of the part; -1 in a file that can have only one
	chosen []int // channels: red, green and blue, or grey
}

// Open reads a file's headers, and chooses the layer that is its picture: the one with no name or a combined
// pass, else the first in colour, else the first of one channel.
func Open(from io.ReaderAt) (*Image, error) {
	parts, multi, err := readHeaders(from)
	if err != nil {
		return nil, err
	}
	m, best := &Image{from: from, number: -1}, 0
	for number, p := range parts {
		if chosen, rank := p.picture(); rank > best {
			if m.part, m.chosen, best = p, chosen, rank; multi {
				m.number = number
			}
		}
	}
	if m.part == nil {
		return nil, fmt.Errorf("it has no layer of red, green and blue or of grey; its first channel is %.40q", parts[0].channels[0].name)
	}
	m.Size, m.Primaries = m.part.display.Size(), m.part.primaries
	return m, m.part.check(len(m.chosen))
}

// picture returns the channels of the part's best layer, and a rank that is 0 if it has none.
func (p *part) picture() (chosen []int, best int) {
	layers, names := map[string]map[string]int{}, []string(nil)
	for i, c := range p.channels {
		layer, suffix := c.split()
		if layers[layer] == nil {
			layers[layer], names = map[string]int{}, append(names, layer)
		}
		layers[layer][strings.ToLower(suffix)] = i
	}
	for _, name := range names {
		for _, kind := range []struct {
			suffixes string
			rank     int
		}{{"r g b", 5}, {"red green blue", 5}, {"y", 3}, {"r", 3}, {"", 1}} {
			var found []int
			for suffix, i := range layers[name] {
				if kind.suffixes == "" && len(layers[name]) == 1 && suffix != "a" {
					found = []int{i}
				}
			}
			for suffix := range strings.FieldsSeq(kind.suffixes) {
				if i, has := layers[name][suffix]; has {
					found = append(found, i)
				}
			}
			if name == "" || strings.HasSuffix(name, "Combined") {
				kind.rank++
			}
			if len(found) == max(len(strings.Fields(kind.suffixes)), 1) && kind.rank > best {
				chosen, best = found, kind.rank
			}
		}
	}
	return chosen, best
}

// Rows gives visit each row from the top, as three channels or one of grey. A pixel that the file
// leaves out is NaN. The values are valid until visit returns.
func (m *Image) Rows(visit func(y int, channels [][]float32)) error {
	p := m.part
	across, down := p.chunks()
	table := make([]byte, 8*across*down)
	if err := readAt(m.from, table, p.table); err != nil {
		return err
	}
	nan, row, next := float32(math.NaN()), make([][]float32, len(m.chosen)), p.display.Min.Y
	for c := range row {
		row[c] = make([]float32, m.Size.X)
	}
	// give passes on the rows before one. A band has those of the data window from its top, a channel after another.
	shown, width := p.data.Intersect(p.display), p.data.Dx()
	give := func(end int, band []float32, top int) {
		for ; next < min(end, p.display.Max.Y); next++ {
			for c, values := range row {
				for x := range values {
					values[x] = nan
				}
				if band != nil && next >= top {
					copy(values[shown.Min.X-p.display.Min.X:], band[((next-top)*len(row)+c)*width+shown.Min.X-p.data.Min.X:][:shown.Dx()])
				}
			}
			visit(next-p.display.Min.Y, row)
		}
	}
	bands := make([][]float32, min(max(batchBytes/(p.chunk.Y*width*max(p.pixelBytes, 4*len(row))), 1), 2*runtime.GOMAXPROCS(0)))
	workers := make([]unpacker, len(bands))
	for first := 0; first < down && !shown.Empty(); first += len(bands) {
		errs := make([]error, min(len(bands), down-first))
		parallel.Each(context.Background(), len(errs), nil, func(i int) {
			for column := 0; column < across && errs[i] == nil; column++ {
				at := image.Pt(column, first+i)
				errs[i] = m.readChunk(&workers[i], at, int64(binary.LittleEndian.Uint64(table[8*(at.Y*across+at.X):])), &bands[i])
			}
		})
		for i, err := range errs {
			area := p.areaOf(image.Pt(0, first+i))
			if err != nil {
				return fmt.Errorf("%w at row %d of %d", err, area.Min.Y-p.data.Min.Y+1, p.data.Dy())
			}
			give(area.Max.Y, bands[i], area.Min.Y)
		}
	}
	give(p.display.Max.Y, nil, 0)
	return nil
}

func readAt(from io.ReaderAt, into []byte, at int64) error {
	if at <= 0 { // a writer that was stopped leaves zeros in the table
		return errCutShort
	}
	n, err := from.ReadAt(into, at)
	switch {
	case n == len(into):
		return nil
	case errors.Is(err, io.EOF):
		return errCutShort
	}
	return err
}

// readChunk puts the chosen channels of a chunk in their place in a band.
func (m *Image) readChunk(u *unpacker, at image.Point, offset int64, band *[]float32) error {
	p := m.part
	area := p.areaOf(at)
	place := []int{area.Min.Y}
	if p.tiled {
		place = []int{at.X, at.Y, 0, 0} // the finest level comes first in the table
	}
	if m.number >= 0 {
		place = slices.Insert(place, 0, m.number)
	}
	head := make([]byte, 4*len(place)+4)
	if err := readAt(m.from, head, offset); err != nil {
		return err
	}
	for i, want := range place {
		if intAt(head, i) != want {
			return errDamaged
		}
	}
	size, whole := intAt(head, len(place)), area.Dx()*area.Dy()*p.pixelBytes
	if size <= 0 || size > whole {
		return errDamaged
	}
	offset += int64(len(head))
	if err := readAt(m.from, head[:1], offset+int64(size)-1); err != nil { // before that much is allocated
		return err
	}
	u.packed = sized(u.packed, size)
	if err := readAt(m.from, u.packed, offset); err != nil {
		return err
	}
	// A chunk that would not shrink is stored as it is.
	b := block{part: p, size: area.Size(), bytes: u.packed}
	if size < whole {
		u.bytes = sized(u.bytes, whole)
		b.bytes = u.bytes
		if err := compressions[p.compression].unpack(u, b, u.packed); err != nil {
			return err
		}
	}
	*band = sized(*band, area.Dy()*len(m.chosen)*p.data.Dx())
	for y := range area.Dy() {
		for n, c := range m.chosen {
			p.channels[c].kind.convert((*band)[(y*len(m.chosen)+n)*p.data.Dx()+area.Min.X-p.data.Min.X:][:area.Dx()], b.row(c, y))
		}
	}
	return nil
}

func (k kind) convert(into []float32, from []byte) {
	for x := range into {
		switch k {
		case half:
			into[x] = float16.Frombits(binary.LittleEndian.Uint16(from[2*x:])).Float32()
		case float:
			into[x] = math.Float32frombits(binary.LittleEndian.Uint32(from[4*x:]))
		default:
			into[x] = float32(binary.LittleEndian.Uint32(from[4*x:]))
		}
	}
}

// sized returns a buffer with a length, and any contents.
func sized[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	return buffer[:n]
}

func intAt(data []byte, i int) int { return int(int32(binary.LittleEndian.Uint32(data[4*i:]))) }
