package exr

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strings"
)

// A kind is how a channel stores a value.
type kind uint8

const (
	unsigned kind = iota
	half
	float
)

func (k kind) bytes() int {
	if k == half {
		return 2
	}
	return 4
}

type channel struct {
	name       string
	kind       kind
	linear     bool // to the eye, so that a lossy compression leaves its scale alone
	subsampled bool
	before     int // bytes of a pixel that the channels before it take
}

func (c channel) split() (layer, suffix string) {
	dot := strings.LastIndexByte(c.name, '.')
	return c.name[:max(dot, 0)], c.name[dot+1:]
}

// A part is one picture of a file.
type part struct {
	channels      []channel
	pixelBytes    int
	compression   int
	data, display image.Rectangle
	primaries     [4][2]float32
	tiled, deep   bool
	chunk         image.Point // pixels
	chunkCount    int         // of all levels, which only a file of several parts has to say
	table         int64       // where the offsets of its chunks are
}

// The flags of a file's version.
const tiledFlag, deepFlag, multiPartFlag = 1 << 9, 1 << 11, 1 << 12

var errHeader = errors.New("its header is damaged")

func readHeaders(from io.ReaderAt) (parts []*part, multi bool, err error) {
	file := io.NewSectionReader(from, 0, math.MaxInt64)
	in := bufio.NewReader(file)
	var start [8]byte
	if _, err := io.ReadFull(in, start[:]); err != nil || string(start[:4]) != Magic {
		return nil, false, errors.New("it is not an OpenEXR picture")
	}
	if start[4] != 2 {
		return nil, false, fmt.Errorf("it is in version %d of OpenEXR's format, and only version 2 is read", start[4])
	}
	flags := intAt(start[:], 1)
	multi = flags&multiPartFlag != 0
	for more := true; more; {
		p := &part{tiled: flags&tiledFlag != 0, deep: !multi && flags&deepFlag != 0}
		if err := p.readAttributes(in); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, false, errCutShort
		} else if err != nil {
			return nil, false, err
		}
		if parts = append(parts, p); len(parts) > maxParts {
			return nil, false, fmt.Errorf("it has over %d parts, which is the limit", maxParts)
		}
		next, _ := in.Peek(1) // the next read tells of a failure
		more = multi && !bytes.Equal(next, []byte{0})
	}
	at, _ := file.Seek(0, io.SeekCurrent) // which cannot fail
	if at -= int64(in.Buffered()); multi {
		at++ // past the empty header that ends them
	}
	for _, p := range parts {
		p.table, at = at, at+8*int64(p.chunkCount)
	}
	return parts, multi, nil
}

func readName(in *bufio.Reader) (string, error) {
	name, err := in.ReadSlice(0)
	if errors.Is(err, bufio.ErrBufferFull) {
		err = errHeader
	}
	return string(bytes.TrimSuffix(name, []byte{0})), err
}

// leastBytes is the size of each attribute that is used.
var leastBytes = map[string]int{"channels": 1, "compression": 1, "dataWindow": 16, "displayWindow": 16, "tiles": 9, "type": 0, "chunkCount": 4, "chromaticities": 32}

func (p *part) readAttributes(in *bufio.Reader) error {
	const mostBytes = maxChannels * (256 + 16) // which the longest list of channels takes
	for range maxAttributes {
		name, err := readName(in)
		if err != nil {
			return err
		}
		if name == "" && (len(p.channels) == 0 || p.data.Empty() || p.display.Empty()) {
			return errHeader
		} else if name == "" {
			return nil
		}
		var size int32
		if _, err = readName(in); err == nil { // its type follows from its name
			err = binary.Read(in, binary.LittleEndian, &size)
		}
		switch least, used := leastBytes[name]; {
		case err != nil:
		case int(size) < least || used && size > mostBytes:
			err = errHeader
		case used:
			value := make([]byte, size)
			if _, err = io.ReadFull(in, value); err == nil {
				err = p.set(name, value)
			}
		default:
			_, err = in.Discard(int(size))
		}
		if err != nil {
			return err
		}
	}
	return fmt.Errorf("it has over %d attributes, which is the limit", maxAttributes)
}

func (p *part) set(name string, value []byte) (err error) {
	window := func() image.Rectangle {
		return image.Rectangle{image.Pt(intAt(value, 0), intAt(value, 1)), image.Pt(intAt(value, 2)+1, intAt(value, 3)+1)}
	}
	switch name {
	case "channels":
		return p.setChannels(value)
	case "compression":
		p.compression = int(value[0])
	case "dataWindow":
		p.data = window()
	case "displayWindow":
		p.display = window()
	case "tiles":
		p.chunk = image.Pt(intAt(value, 0), intAt(value, 1))
	case "type":
		p.tiled, p.deep = string(value) == "tiledimage", bytes.HasPrefix(value, []byte("deep"))
	case "chunkCount":
		p.chunkCount = intAt(value, 0)
	case "chromaticities":
		_, err = binary.Decode(value, binary.LittleEndian, &p.primaries)
	}
	return err
}

func (p *part) setChannels(list []byte) error {
	for p.channels, p.pixelBytes = nil, 0; len(list) > 1; list = list[16:] {
		var name []byte
		name, list, _ = bytes.Cut(list, []byte{0})
		if len(list) < 16 || uint(intAt(list, 0)) > uint(float) {
			return errHeader
		}
		if len(p.channels) == maxChannels {
			return fmt.Errorf("it has over %d channels, which is the limit", maxChannels)
		}
		c := channel{string(name), kind(list[0]), list[4] != 0, intAt(list, 2) != 1 || intAt(list, 3) != 1, p.pixelBytes}
		p.channels, p.pixelBytes = append(p.channels, c), p.pixelBytes+c.kind.bytes()
	}
	return nil
}

// check finds the size of a chunk, and says why so many of the part's channels cannot be read, if they cannot.
func (p *part) check(chosen int) error {
	const advice = "save it again with ZIP or PIZ"
	for _, c := range p.channels {
		if c.subsampled {
			return fmt.Errorf("its channel %.40q is subsampled, as in luminance and chroma, which is not read; save it as RGB", c.name)
		}
	}
	switch {
	case p.deep:
		return errors.New("it has deep pixels, which are not read; flatten it")
	case p.compression == 10 || p.compression == 11:
		return errors.New("it is compressed with HTJ2K, which is not read; " + advice)
	case p.compression >= len(compressions):
		return fmt.Errorf("its compression, number %d, is not known; %s", p.compression, advice)
	case max(p.data.Dx(), p.data.Dy(), p.display.Dx(), p.display.Dy()) > maxSide:
		return fmt.Errorf("it is over %d pixels a side, which is the limit", maxSide)
	case !p.tiled:
		p.chunk = image.Pt(p.data.Dx(), compressions[p.compression].rows)
	case p.chunk.X < 1 || p.chunk.Y < 1:
		return errHeader
	}
	p.chunk = image.Pt(min(p.chunk.X, p.data.Dx()), min(p.chunk.Y, p.data.Dy()))
	switch across, down := p.chunks(); {
	case p.data.Dx()*p.data.Dy()*p.pixelBytes > maxUnpackedBytes:
		return fmt.Errorf("it unpacks to over %d GiB, which is the limit; save it smaller, or with fewer layers", maxUnpackedBytes>>30)
	case p.chunk.Y*max(p.chunk.X*p.pixelBytes, p.data.Dx()*4*chosen) > maxBlockBytes:
		return fmt.Errorf("a block or a row of tiles of it unpacks to over %d MiB, which is the limit; %s, in scan lines", maxBlockBytes>>20, advice)
	case across*down > maxChunks:
		return fmt.Errorf("it has over %d tiles, which is the limit; %s, in scan lines", maxChunks, advice)
	}
	return nil
}

func (p *part) chunks() (across, down int) {
	return (p.data.Dx() + p.chunk.X - 1) / p.chunk.X, (p.data.Dy() + p.chunk.Y - 1) / p.chunk.Y
}

func (p *part) areaOf(chunk image.Point) image.Rectangle {
	corner := p.data.Min.Add(image.Pt(chunk.X*p.chunk.X, chunk.Y*p.chunk.Y))
	return image.Rectangle{corner, corner.Add(p.chunk)}.Intersect(p.data)
}
