package offline

import (
	"context"
	"image"
	"io"
	"math"
	"os"

	"karst/internal/picturefile"
	"karst/render"
)

// An output is a file that takes a picture's rows.
type output struct {
	io.Closer
	displayed bool // it takes the screen's bytes, from 0 to 255, and not radiance
	write     func(band image.Rectangle, pixels []picturefile.Pixel) error
	failure   error // of the file
}

// noting remembers that an error is the file's.
func (o *output) noting(err error) error {
	o.failure = err
	return err
}

func (s *Studio) outputTo(ctx context.Context, f *os.File, p Picture, format string) (*output, error) {
	out := new(output)
	if format != "png" {
		start := func() (picturefile.Writer[picturefile.Pixel], error) { return picturefile.NewPFM(f, p.size()) }
		if format == "exr" {
			start = func() (picturefile.Writer[picturefile.Pixel], error) {
				return picturefile.NewEXR(f, p.size(), p.Transparent)
			}
		}
		w, err := start()
		out.Closer, out.write = w, func(_ image.Rectangle, pixels []picturefile.Pixel) error { return out.noting(w.WriteRows(pixels)) }
		return out, out.noting(err)
	}
	w, err := picturefile.NewPNG(f, p.size(), p.Transparent)
	if err != nil {
		return out, out.noting(err)
	}
	show := func(_ image.Rectangle, pixels []picturefile.Pixel) ([]byte, error) { return screenBytes(pixels), nil }
	if out.displayed = !graded(p.View) || !p.Transparent && !p.tiled(); !out.displayed {
		developer, err := s.survey(ctx, p, bloomSide)
		if err != nil {
			return out, err
		}
		show = func(band image.Rectangle, pixels []picturefile.Pixel) ([]byte, error) {
			return develop(developer, p.size(), band, pixels)
		}
	}
	out.Closer, out.write = w, func(band image.Rectangle, pixels []picturefile.Pixel) error {
		bytes, err := show(band, pixels)
		if err != nil {
			return err
		}
		return out.noting(w.WriteRows(bytes))
	}
	return out, nil
}

func develop(d *render.Developer, size image.Point, band image.Rectangle, pixels []picturefile.Pixel) ([]byte, error) {
	radiance := make([][3]float32, len(pixels))
	for i, p := range pixels {
		if p[3] > 0 {
			radiance[i] = [3]float32{p[0] / p[3], p[1] / p[3], p[2] / p[3]}
		}
	}
	shown, err := d.Develop(size, band, radiance)
	if err != nil {
		return nil, err
	}
	for i, p := range pixels {
		if shown.Pix[4*i+3] = toByte(255 * p[3]); shown.Pix[4*i+3] == 0 {
			clear(shown.Pix[4*i : 4*i+3])
		}
	}
	return shown.Pix, nil
}

// screenBytes takes the alpha out of colours that were encoded for a screen with it in.
func screenBytes(pixels []picturefile.Pixel) []byte {
	const gamma = 2.2
	bytes := make([]byte, 0, 4*len(pixels))
	for _, p := range pixels {
		gain := float32(1)
		if p[3] > 0 && p[3] < 1 {
			gain = float32(math.Pow(float64(p[3]), -1/gamma))
		}
		bytes = append(bytes, toByte(gain*p[0]), toByte(gain*p[1]), toByte(gain*p[2]), toByte(255*p[3]))
	}
	return bytes
}

func toByte(v float32) byte { return byte(min(v, 255) + 0.5) }
