package sky

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"karst/internal/exr"
)

// The limits of a panorama, in pixels across. A file between the two is averaged down.
const (
	maxFileWidth = 16384
	maxKeptWidth = 4096
)

// ReadPanorama reads a picture of all directions, in latitude and longitude. It tells Radiance's .hdr from OpenEXR by
// the contents. The latter is read out of order, so r must then be an [io.ReaderAt] too, as a file is.
func ReadPanorama(r io.Reader) (*Panorama, error) {
	in := bufio.NewReaderSize(r, 1<<16)
	magic, _ := in.Peek(len(exr.Magic)) // a file that is too short has no magic
	switch at, seeks := r.(io.ReaderAt); {
	case string(magic) == exr.Magic && seeks:
		return readEXR(at)
	case len(magic) > 1 && string(magic[:2]) == "#?":
		return readHDR(in)
	}
	return nil, errors.New("it is not a Radiance .hdr or an OpenEXR picture; convert it to one")
}

// A shrinker makes a panorama of a file's rows.
type shrinker struct {
	*Panorama
	by   int
	rows int
	sums []rgb
}

func newShrinker(width, height int) (*shrinker, error) {
	if width < 2 || width > maxFileWidth || height != width/2 {
		return nil, fmt.Errorf("it is %d x %d; a panorama is twice as wide as it is high, and at most %d wide", width, height, maxFileWidth)
	}
	by := (width + maxKeptWidth - 1) / maxKeptWidth
	return &shrinker{Panorama: &Panorama{Width: width / by, Height: height / by}, by: by, sums: make([]rgb, width/by)}, nil
}

// addRow takes the next. The last few, which make no whole row of the panorama, are left out.
func (s *shrinker) addRow(pixel func(x int) rgb) {
	for x := range s.Width * s.by {
		s.sums[x/s.by] = s.sums[x/s.by].Add(pixel(x))
	}
	if s.rows++; s.rows%s.by == 0 {
		for _, sum := range s.sums {
			s.Pixels = append(s.Pixels, encode(sum.Mul(1/float64(s.by*s.by))))
		}
		clear(s.sums)
	}
}
