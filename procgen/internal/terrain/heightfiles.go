package terrain

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"strings"

	"golang.org/x/image/tiff"

	"karst/internal/exr"
	"karst/procgen/internal/geotiff"
	"karst/procgen/internal/rawheights"
)

// MapExtensions are those of the files that can be a heightmap.
var MapExtensions = []string{"png", "tif", "tiff", "exr", "r16", "raw"}

// mapFormats are told by a file's contents, since a project need not keep its name. The last has no mark but its size.
var mapFormats = []struct {
	name       string
	recognises func(data string) bool
	read       func(data string) (image.Image, error)
}{
	{"a PNG", begins("\x89PNG"), func(data string) (image.Image, error) { return readPicture(data, png.DecodeConfig, png.Decode) }},
	{"a TIFF", geotiff.Recognises, readTIFF},
	{"an EXR", begins(exr.Magic), readEXR},
	{"raw heights", func(data string) bool { return rawheights.Side(len(data)) > 0 && !isJPEG(data) }, readRaw},
}

func begins(magic string) func(string) bool {
	return func(data string) bool { return strings.HasPrefix(data, magic) }
}

func isJPEG(data string) bool {
	return begins("\xff\xd8\xff\xe0")(data) || begins("\xff\xd8\xff\xe1")(data)
}

func decodePicture(data string) (image.Image, error) {
	for _, format := range mapFormats {
		if !format.recognises(data) {
			continue
		}
		picture, err := format.read(data)
		if err != nil && !errors.As(err, new(sizeError)) {
			err = fmt.Errorf("it cannot be read as %s: %w", format.name, err)
		}
		return picture, err
	}
	return nil, fmt.Errorf("a heightmap must be a PNG or a TIFF image, an EXR, or a square of raw 16-bit heights, which %d bytes do not make", len(data))
}

type sizeError image.Point

func (e sizeError) Error() string {
	return fmt.Sprintf("it is %d x %d pixels, and a heightmap's sides must be from 2 to %d", e.X, e.Y, MaxMapSide)
}

func checkSize(size image.Point) error {
	if min(size.X, size.Y) < 2 || max(size.X, size.Y) > MaxMapSide {
		return sizeError(size)
	}
	return nil
}

func readPicture(data string, config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (image.Image, error) {
	c, err := config(strings.NewReader(data))
	if err == nil {
		err = checkSize(image.Pt(c.Width, c.Height))
	}
	if err != nil {
		return nil, err
	}
	return decode(strings.NewReader(data))
}

// readTIFF takes one of up to 16 bits without a sign as a picture, and any other as elevations.
func readTIFF(data string) (image.Image, error) {
	picture, refusal := readPicture(data, tiff.DecodeConfig, tiff.Decode)
	if refusal == nil {
		return picture, nil
	}
	f, err := geotiff.Open([]byte(data))
	if err == nil {
		err = checkSize(f.Size)
	}
	var values []float32
	if err == nil {
		values, err = f.Band()
	}
	if err != nil {
		return nil, err
	}
	if f.Format == geotiff.Unsigned && f.Bits <= 16 { // in a layout that only GIS programs write
		return greyOf(f.Size, values, 0, float64(int(1)<<f.Bits-1)), nil
	}
	return elevations(f.Size, values, f.HasNoData)
}

// WithGapsBlack returns a file as it is, unless it is a TIFF that is read as a picture and has pixels with no data.
// That becomes a PNG in which they are black. The reader cannot see to this: projects that carry such a TIFF depend on its land.
func WithGapsBlack(data string) string {
	if !geotiff.Recognises(data) {
		return data
	}
	f, err := geotiff.Open([]byte(data))
	if err != nil || !f.HasNoData {
		return data
	}
	picture, err := readPicture(data, tiff.DecodeConfig, tiff.Decode)
	if err != nil {
		return data
	}
	values, err := f.Band()
	if err != nil {
		return data
	}
	_, indexed := picture.(*image.Paletted)
	grey, changed := image.NewGray16(image.Rectangle{Max: f.Size}), false
	draw.Draw(grey, grey.Rect, picture, image.Point{}, draw.Src)
	for i, v := range values {
		if x, y := i%f.Size.X, i/f.Size.X; math.IsNaN(float64(v)) && grey.Gray16At(x, y).Y != 0 {
			// A colour has no data only if all its bands have none.
			if r, g, b, _ := picture.At(x, y).RGBA(); indexed || r == g && g == b {
				grey.SetGray16(x, y, color.Gray16{})
				changed = true
			}
		}
	}
	var out strings.Builder
	if !changed || (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, grey) != nil {
		return data
	}
	return out.String()
}

func readEXR(data string) (image.Image, error) {
	m, err := exr.Open(strings.NewReader(data))
	if err == nil {
		err = checkSize(m.Size)
	}
	var values []float32
	if err == nil {
		err = m.Rows(func(_ int, channels [][]float32) { values = append(values, channels[0]...) })
	}
	if err != nil {
		return nil, err
	}
	return elevations(m.Size, values, false)
}

func readRaw(data string) (image.Image, error) {
	side := rawheights.Side(len(data))
	if err := checkSize(image.Pt(side, side)); err != nil {
		return nil, err
	}
	pixels, err := binary.Append(nil, binary.BigEndian, rawheights.Read(data))
	return &image.Gray16{Pix: pixels, Stride: 2 * side, Rect: image.Rect(0, 0, side, side)}, err
}

// elevations makes the lowest black and the highest white, unless all are from 0 to 1 already, as terrain tools write them.
// Without a declared value for no data, the customary ones count as that.
func elevations(size image.Point, values []float32, declared bool) (image.Image, error) {
	const overshoot, absurd = 0.01, 1e9 // of erosion or a lossy compression; in any unit
	lowest, highest := math.Inf(1), math.Inf(-1)
	for i, value := range values {
		if v := float64(value); math.Abs(v) < absurd && (declared || v != -9999 && v != -32767 && v != -32768) {
			lowest, highest = min(lowest, v), max(highest, v)
		} else {
			values[i] = float32(math.NaN())
		}
	}
	if lowest > highest {
		return nil, errors.New("none of its pixels has a height")
	}
	if lowest >= -overshoot && highest <= 1+overshoot {
		lowest, highest = 0, 1
	}
	return greyOf(size, values, lowest, highest), nil
}

// greyOf makes NaN black. No product feeds a sum, so no processor can fuse the two and round otherwise.
func greyOf(size image.Point, values []float32, black, white float64) *image.Gray16 {
	picture := image.NewGray16(image.Rectangle{Max: size})
	for i, v := range values {
		if share := (float64(v) - black) / (white - black); share > 0 {
			binary.BigEndian.PutUint16(picture.Pix[2*i:], uint16(math.Round(min(share, 1)*0xffff)))
		}
	}
	return picture
}
