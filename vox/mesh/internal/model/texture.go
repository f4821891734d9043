package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // a format of texture
	_ "image/png"  // a format of texture
	"math"

	_ "golang.org/x/image/bmp"  // a format of texture
	_ "golang.org/x/image/webp" // a format of texture
)

// Wrap is what a texture shows beyond its edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// A Texture is a picture on a surface. A nil one is white.
type Texture struct {
	Picture image.Image
	Wrap    [2]Wrap
}

// DecodePicture reads a texture's picture, and counts it against the model's limit.
func (j Job) DecodePicture(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	pixels := int64(config.Width) * int64(config.Height)
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG, WebP or BMP")
	case err != nil:
		return nil, err
	case config.Width < 1 || config.Height < 1:
		return nil, errors.New("it has no pixels")
	case pixels > j.Limits.Pixels:
		return nil, fmt.Errorf("at %d x %d it takes the textures over their limit of pixels", config.Width, config.Height)
	}
	j.Limits.Pixels -= pixels
	picture, _, err := image.Decode(stoppable{bytes.NewReader(data), j.Cancelled})
	if err == nil && picture.Bounds().Empty() {
		err = errors.New("it has no pixels")
	}
	return picture, err
}

func (w Wrap) texel(v float32, size int) int {
	x := float64(v)
	switch w {
	case Repeat:
		x -= math.Floor(x)
	case Mirror:
		x = math.Abs(x - 2*math.Round(x/2))
	}
	return min(int(float64(Share(float32(x)))*float64(size)), size-1)
}

func (t *Texture) tint(uv [2]float32) Tint {
	box := t.Picture.Bounds()
	c := color.NRGBAModel.Convert(t.Picture.At(box.Min.X+t.Wrap[0].texel(uv[0], box.Dx()), box.Min.Y+t.Wrap[1].texel(uv[1], box.Dy()))).(color.NRGBA)
	return Tint{c.R, c.G, c.B, c.A}
}

func (t *Texture) at(uv [2]float32) [4]float32 {
	if t == nil {
		return White
	}
	return t.tint(uv).linear()
}

// Mean returns the average of each channel from 0 to 1, for a texture of numbers and not colours.
func (t *Texture) Mean() (mean [4]float32) {
	if t == nil {
		return White
	}
	const across = 16
	for i := range across * across {
		for c, v := range t.tint([2]float32{(float32(i%across) + 0.5) / across, (float32(i/across) + 0.5) / across}) {
			mean[c] += float32(v) / (255 * across * across)
		}
	}
	return mean
}
