package texture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // a format of maps
	_ "image/png"  // another
	"io"

	"karst/world"

	"golang.org/x/image/draw"
)

// Limits of a map's file.
const (
	maxBytes = world.MaxImageBytes
	maxSide  = 8192 // pixels
)

// Decode reads a PNG or JPEG map, and shrinks it if it is larger than a texture can be.
func Decode(r io.Reader) (*image.RGBA64, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is not a PNG or JPEG image: %w", err)
	case len(data) > maxBytes || max(config.Width, config.Height) > maxSide || min(config.Width, config.Height) < 1:
		return nil, fmt.Errorf("it is %d x %d pixels, and a texture may have up to %d a side in %d MB", config.Width, config.Height, maxSide, maxBytes>>20)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	side := ownSide
	if max(config.Width, config.Height) > ownSide {
		side = mostSide
	}
	// Small maps are pixel art, which should stay crisp.
	var scaler draw.Scaler = draw.BiLinear
	if max(config.Width, config.Height) <= ownSide/4 {
		scaler = draw.NearestNeighbor
	}
	dropAlpha(picture)
	square := image.NewRGBA64(image.Rect(0, 0, side, side))
	scaler.Scale(square, square.Rect, picture, picture.Bounds(), draw.Src, nil)
	return square, nil
}

// dropAlpha makes a decoded PNG opaque. Scaling would darken its colours by an alpha that often holds another map.
func dropAlpha(picture image.Image) {
	switch p := picture.(type) {
	case *image.NRGBA:
		for i := 3; i < len(p.Pix); i += 4 {
			p.Pix[i] = 0xff
		}
	case *image.NRGBA64:
		for i := 6; i < len(p.Pix); i += 8 {
			p.Pix[i], p.Pix[i+1] = 0xff, 0xff
		}
	case *image.Paletted:
		for i, entry := range p.Palette {
			if c, hasAlpha := entry.(color.NRGBA); hasAlpha {
				p.Palette[i] = color.NRGBA{c.R, c.G, c.B, 0xff}
			}
		}
	}
}
