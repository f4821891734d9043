package offline

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"sync"

	"karst/internal/picturefile"
	"karst/render"
	"karst/render/look"
)

// An output is the files that take a picture's rows.
type output struct {
	displayed bool // it takes the screen's values, from 0 to 1, and not radiance
	masks     masks
	write     func(band image.Rectangle, planes [][]picturefile.Pixel) error
	writers   []picturefile.Writer // that have to be closed
	failure   error                // of a file
}

// noting remembers that an error is a file's.
func (o *output) noting(err error) error {
	o.failure = err
	return err
}

func (o *output) Close() (err error) {
	for _, w := range o.writers {
		err = errors.Join(err, w.Close())
	}
	return err
}

// An encoding makes the pixels of one file from a band of every plane.
type encoding func(band image.Rectangle, planes [][]picturefile.Pixel) ([]picturefile.Pixel, error)

// outputTo starts the picture's files.
func (s *Studio) outputTo(ctx context.Context, files []*os.File, p Picture, format string) (*output, error) {
	out := &output{masks: p.masks()}
	if format == "exr" {
		w, err := picturefile.NewEXR(files[0], p.size(), p.channels(out.masks), out.masks.notes())
		out.write = func(_ image.Rectangle, planes [][]picturefile.Pixel) error {
			return out.noting(w.WritePlanes(planes...))
		}
		return out, out.noting(err)
	}
	encodings, layouts := []encoding{plainly(0)}, []picturefile.PNGLayout{{Alpha: p.Transparent, Deep: p.Bits == 16}}
	for pass := range p.Passes.Each {
		encodings = append(encodings, plainly(p.Passes.planeOf(pass)))
		if pass.isMask() {
			encodings[len(encodings)-1] = func(_ image.Rectangle, planes [][]picturefile.Pixel) ([]picturefile.Pixel, error) {
				return maskColours(planes[p.Passes.planeOf(pass):]), nil
			}
		}
		layouts = append(layouts, picturefile.PNGLayout{Alpha: p.hasAlpha(pass), Deep: p.Bits == 16, Data: pass.isData()})
	}
	if format == "png" {
		out.displayed = p.Bits != 16 && (!graded(p.View) || !p.Transparent && !p.tiled())
		if err := s.encodeForPNG(ctx, p, out.displayed, encodings); err != nil {
			return out, err
		}
	}
	out.writers = make([]picturefile.Writer, len(files))
	for i, f := range files {
		var err error
		if format == "png" {
			out.writers[i], err = picturefile.NewPNG(f, p.size(), layouts[i])
		} else {
			out.writers[i], err = picturefile.NewPFM(f, p.size())
		}
		if err != nil {
			return out, out.noting(err)
		}
	}
	out.write = func(band image.Rectangle, planes [][]picturefile.Pixel) error {
		for i, encode := range encodings {
			pixels, err := encode(band, planes)
			if err == nil {
				err = out.noting(out.writers[i].WriteRows(pixels))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return out, nil
}

func plainly(plane int) encoding {
	return func(_ image.Rectangle, planes [][]picturefile.Pixel) ([]picturefile.Pixel, error) {
		return planes[plane], nil
	}
}

// channels lists those of an EXR. The picture has the plain names, so that a program which knows no layers shows it.
func (p *Picture) channels(masks masks) (all []picturefile.EXRChannel) {
	add := func(layer, letters string, plane int, half bool) {
		for i, letter := range letters {
			all = append(all, picturefile.EXRChannel{Name: layer + string(letter), Plane: plane, Index: i, Half: half})
		}
	}
	if half := p.Bits == 16; p.Transparent {
		add("", "RGBA", 0, half)
	} else {
		add("", "RGB", 0, half)
	}
	for pass := range p.Passes.Each {
		add(pass.String()+".", passes[pass].channels, p.Passes.planeOf(pass), p.Bits == 16 && pass != Depth)
	}
	for _, m := range masks {
		for i := range maskPlanes {
			add(fmt.Sprintf("%s%02d.", m.layer(), i), "RGBA", p.Passes.planeOf(m.pass)+i, false)
		}
	}
	return all
}

func (p Pass) isData() bool { return p == Normal || p == Depth || p == Occlusion }

// hasAlpha reports whether the PNG of a pass has the picture's. A shadow on the ground is no edge of an albedo or a mask.
func (p *Picture) hasAlpha(pass Pass) bool {
	return p.Transparent && !pass.isData() && (!p.Look.Ground.On || pass != Albedo && !pass.isMask())
}

// encodeForPNG turns the encodings of the picture and its passes, which give floats, into ones that give 0 to 1.
func (s *Studio) encodeForPNG(ctx context.Context, p Picture, displayed bool, encodings []encoding) error {
	// A picture in one piece is still in the renderer when its rows are written.
	developer := sync.OnceValues(func() (*render.Developer, error) { return s.measured(p) })
	if graded(p.View) && (p.Transparent || p.tiled()) {
		surveyed, err := s.survey(ctx, p, bloomSide)
		if err != nil {
			return err
		}
		developer = func() (*render.Developer, error) { return surveyed, nil }
	}
	switch {
	case displayed && !p.Transparent:
	case displayed:
		encodings[0] = eachValue(encodings[0], false, screenValue)
	case p.View == render.Depth:
		encodings[0] = eachValue(encodings[0], p.Transparent, depthValue)
	case !graded(p.View):
		encodings[0] = eachValue(encodings[0], p.Transparent, srgb)
	default:
		encodings[0] = func(band image.Rectangle, planes [][]picturefile.Pixel) ([]picturefile.Pixel, error) {
			d, err := developer()
			if err != nil {
				return nil, err
			}
			return s.develop(d, p, band, planes[0])
		}
	}
	for i, pass := range slices.Collect(p.Passes.Each) {
		floats := encodings[i+1]
		switch pass {
		case Normal:
			encodings[i+1] = eachValue(floats, false, func(v, _ float32) float32 { return 0.5 + 0.5*v })
		case Depth:
			encodings[i+1] = eachValue(floats, false, depthValue)
		case Occlusion:
		case Emission, Direct, Indirect:
			encodings[i+1] = func(band image.Rectangle, planes [][]picturefile.Pixel) ([]picturefile.Pixel, error) {
				d, err := developer()
				if err != nil {
					return nil, err
				}
				gain := float32(math.Exp2(d.Stops()))
				return eachValue(floats, p.Transparent, func(v, alpha float32) float32 { return srgb(gain*v, alpha) })(band, planes)
			}
		default:
			encodings[i+1] = eachValue(floats, p.hasAlpha(pass), srgb)
		}
	}
	return nil
}

// eachValue maps the colours of an encoding, which may be premultiplied, and gives them the picture's alpha.
func eachValue(floats encoding, premultiplied bool, value func(v, alpha float32) float32) encoding {
	return func(band image.Rectangle, planes [][]picturefile.Pixel) ([]picturefile.Pixel, error) {
		pixels, err := floats(band, planes)
		pixels = slices.Clone(pixels)
		for i := range pixels {
			p, alpha := &pixels[i], planes[0][i][3]
			for c, v := range p[:3] {
				if premultiplied && alpha > 0 {
					v /= alpha
				}
				p[c] = value(v, alpha)
			}
			p[3] = alpha
		}
		return pixels, err
	}
}

func srgb(v, _ float32) float32 {
	if v <= 0.0031308 {
		return 12.92 * v
	}
	return float32(1.055*math.Pow(float64(v), 1/2.4) - 0.055)
}

// depthValue is white at the eye and black from 4,080 voxels on, as shaders/display.comp has it.
func depthValue(voxels, _ float32) float32 {
	if voxels <= 0 {
		return 0
	}
	return float32(1 - math.Log2(1+float64(voxels)/16)/8)
}

// screenValue takes the alpha out of a value that was encoded for a screen with it in.
func screenValue(v, alpha float32) float32 {
	const gamma = 2.2
	if alpha > 0 && alpha < 1 {
		v *= float32(math.Pow(float64(alpha), -1/gamma))
	}
	return v
}

func (s *Studio) develop(d *render.Developer, p Picture, band image.Rectangle, pixels []picturefile.Pixel) ([]picturefile.Pixel, error) {
	colours, least := make([][3]float32, len(pixels)), float32(0.5/65535) // least is the alpha below which a pixel is clear
	behind := render.Behind{Level: s.behindLevel}
	if !p.Transparent && p.Look.Backdrop.Kind != look.NoBackdrop {
		behind.Shares = make([]float32, len(pixels))
	}
	for i, pixel := range pixels {
		if behind.Shares != nil {
			colours[i], behind.Shares[i] = [3]float32(pixel[:3]), 1-pixel[3]
		} else if alpha := pixel[3]; alpha > 0 {
			colours[i] = [3]float32{pixel[0] / alpha, pixel[1] / alpha, pixel[2] / alpha}
		}
	}
	if p.Bits == 16 {
		if err := d.DevelopFinely(p.size(), band, colours, behind); err != nil {
			return nil, err
		}
	} else {
		dithered, err := d.Develop(p.size(), band, colours, behind)
		if err != nil {
			return nil, err
		}
		for i := range 3 * len(colours) {
			colours[i/3][i%3] = float32(dithered.Pix[i/3*4+i%3]) / 255
		}
		least = 0.5 / 255
	}
	shown := make([]picturefile.Pixel, len(pixels))
	for i, c := range colours {
		if alpha := pixels[i][3]; alpha >= least || behind.Shares != nil {
			shown[i] = picturefile.Pixel{c[0], c[1], c[2], alpha}
		}
	}
	return shown, nil
}
