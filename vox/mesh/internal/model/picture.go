package model

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // a format of texture
	_ "image/png"  // a format of texture

	_ "golang.org/x/image/bmp"  // a format of texture
	_ "golang.org/x/image/tiff" // a format of texture
	_ "golang.org/x/image/webp" // a format of texture

	"karst/vox/mesh/internal/tga"
)

// A Picture is what textures share.
type Picture struct {
	image    image.Image
	box      image.Rectangle
	hasAlpha bool
}

// unreadPictures names formats by their first bytes.
var unreadPictures = map[string]string{"\xabKTX": "KTX", "DDS ": "DDS", "v/1\x01": "OpenEXR", "8BPS": "Photoshop", "GIF8": "GIF", "#?RA": "Radiance"}

// DecodePicture reads a texture's picture, and counts it against the model's limit.
func (j Job) DecodePicture(data []byte) (*Picture, error) {
	decode := func() (picture image.Image, err error) {
		picture, _, err = image.Decode(stoppable{bytes.NewReader(data), j.Cancelled})
		return picture, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if errors.Is(err, image.ErrFormat) { // a TGA has no mark, so it is tried last
		config, err = tga.DecodeConfig(data)
		decode = func() (image.Image, error) { return tga.Decode(data, j.Cancelled) }
	}
	pixels, unread := int64(config.Width)*int64(config.Height), unreadPictures[string(data[:min(len(data), 4)])]
	switch {
	case err != nil && unread != "":
		return nil, fmt.Errorf("it is a %s picture, which is not read; save it as a PNG", unread)
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG, WebP, BMP, TIFF or TGA")
	case err != nil:
		return nil, err
	case config.Width < 1 || config.Height < 1:
		return nil, errors.New("it has no pixels")
	case pixels > j.Limits.Pixels:
		return nil, fmt.Errorf("at %d x %d it takes the textures over their limit of pixels", config.Width, config.Height)
	}
	j.Limits.Pixels -= pixels
	picture, err := decode()
	switch {
	case err != nil:
		return nil, err
	case picture.Bounds().Empty():
		return nil, errors.New("it has no pixels")
	}
	solid, says := picture.(interface{ Opaque() bool })
	return &Picture{picture, picture.Bounds(), !says || !solid.Opaque()}, nil
}

// Pictures keeps the pictures that have been asked for, by their files' names.
type Pictures map[string]*Picture

// Read returns the picture in a file or, with a warning, nil.
func (all Pictures) Read(j Job, file string) *Picture {
	picture, tried := all[file]
	if !tried {
		data, err := j.Files(file)
		if err == nil {
			picture, err = j.DecodePicture(data)
		}
		if err != nil {
			j.Note("The texture %.80q is left out: %v.", file, err)
		}
		all[file] = picture
	}
	return picture
}
