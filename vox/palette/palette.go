// Package palette reads and writes lists of colours as PNG, GIMP's .gpl, .hex,
// JASC's .pal and Adobe's swatches, and moves them in and out of a world's materials.
//
//	p, err := palette.ReadFile(path)
//	materials, n := p.Recolour(w.Materials) // or p.AppendTo(w.Materials)
//	w = w.WithMaterials(materials)
//
//	err = palette.WriteFile(path, palette.FromMaterials("Cave", w.Materials))
package palette

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"karst/internal/atomicfile"
)

// The limits of what is read.
const (
	maxColours   = 65535    // as many as a world has materials
	maxFileBytes = 16 << 20 // of any format
	maxPixels    = 1 << 24  // of a PNG, such as 4096 by 4096
)

// A Colour is one entry of a palette.
type Colour struct {
	RGB   [3]uint8 // sRGB
	Alpha uint8    // 255 is opaque; 0 is an empty slot, which only keeps its place
	Name  string   // may be empty
}

// A Palette is colours in order. The same colour may appear more than once.
type Palette struct {
	Name    string
	Columns int // swatches in a row, as its author laid it out; 0 if not known
	Colours []Colour
}

// A LineError says which line of a text palette could not be read.
type LineError struct {
	Line   int // from 1
	Reason string
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

var (
	errEmpty   = errors.New("there are no colours in it")
	errTooMany = fmt.Errorf("it has over %d colours, which is the limit", maxColours)
)

// ReadFile is [Decode] for a path. Its errors name the file, and a palette
// without a name takes the file's.
func ReadFile(path string) (Palette, error) {
	f, err := os.Open(path)
	if err != nil {
		return Palette{}, err
	}
	defer f.Close()
	p, err := read(f, formatOf(path))
	if err != nil {
		return Palette{}, fmt.Errorf("%s: %w", path, err)
	}
	if p.Name == "" {
		p.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return p, nil
}

// Decode reads a palette of at least one colour, telling the format by its contents.
func Decode(r io.Reader) (Palette, error) { return read(r, "") }

func formatOf(path string) Format { return Format(strings.ToLower(filepath.Ext(path))) }

func read(r io.Reader, called Format) (Palette, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err != nil {
		return Palette{}, err
	}
	if len(data) > maxFileBytes {
		return Palette{}, fmt.Errorf("it is over %d MB, which is the limit for a palette", maxFileBytes>>20)
	}
	p, err := decode(data, called)
	if err == nil {
		err = p.check()
	}
	if err != nil {
		return Palette{}, err
	}
	return p, nil
}

func (p Palette) check() error {
	switch {
	case len(p.Colours) == 0:
		return errEmpty
	case len(p.Colours) > maxColours:
		return errTooMany
	}
	return nil
}

// WriteFile writes a palette in the format of the path's extension. A file that
// is already there is replaced only once the new one is whole.
func WriteFile(path string, p Palette) error {
	var data bytes.Buffer
	if err := Encode(&data, p, formatOf(path)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.WriteBytes(path, data.Bytes())
}

// Encode writes a palette. [GPL] keeps names and columns, and [ASE] and [ACO] names. Adobe's formats have no alpha.
func Encode(w io.Writer, p Palette, f Format) error {
	if err := p.check(); err != nil {
		return err
	}
	file, err := encode(p, f)
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

func (p Palette) hasAlpha() bool {
	for _, c := range p.Colours {
		if c.Alpha != opaque {
			return true
		}
	}
	return false
}

const opaque = 255
