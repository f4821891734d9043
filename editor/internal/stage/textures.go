package stage

import (
	"image"

	"karst/render/ui"
)

// Textures keeps small pictures for the interface, by key. The zero value is empty.
type Textures[K comparable] map[K]*ui.Texture

// Get returns a key's texture, which is made of a picture the first time. It is nil if read gave none, or there is no GPU.
func (t *Textures[K]) Get(p *Picture, key K, read func() image.Image) *ui.Texture {
	texture, known := (*t)[key]
	if known {
		return texture
	}
	if picture := read(); picture != nil {
		texture = p.Upload(picture, ui.Sampling{})
	}
	if *t == nil {
		*t = Textures[K]{}
	}
	(*t)[key] = texture
	return texture
}

// Release lets go of them all.
func (t *Textures[K]) Release() {
	for _, texture := range *t {
		texture.Release()
	}
	*t = nil
}
