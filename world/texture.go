package world

import (
	"fmt"
	"unique"

	"github.com/zeebo/xxh3"
)

// A Pattern is where a material's texture comes from. Its number is stored in projects.
type Pattern uint8

// The patterns. Those from Rock on are built in.
const (
	LooksPattern Pattern = iota // the look's texture, if it has one
	NoPattern
	OwnImages
	Rock
	Brickwork
	Blocks
	Cobbles
	Planks
	Tiles
	Plaster
	Sand
	BrushedMetal
)

// PatternNames names each as scripts and the command line spell it. It must not be changed.
var PatternNames = [...]string{"look", "none", "images", "rock", "brick", "blocks", "cobbles", "planks", "tiles", "plaster", "sand", "brushed_metal"}

// A Texture is the detail on a material, whose colour stays its average. The zero Texture is the look's.
type Texture struct {
	Pattern   Pattern
	GreenDown bool    // in the normal map
	Size      float32 // metres, after which it repeats
	Strength  float32 // of its colours, from 0 to 1
	Relief    float32 // times its own
	Maps      Maps    // with OwnImages
}

// Maps are a texture's images. Each may be none.
type Maps [3]Image

// The places in [Maps].
const (
	ColourMap = iota
	HeightMap
	NormalMap
)

// The limits of textures.
const (
	MinTextureSize   = 0.05 // metres
	MaxTextureSize   = 100
	MaxRelief        = 4
	MaxImageBytes    = 256 << 20
	MaxImageTextures = 64      // different sets of maps in one table
	MaxTextureBytes  = 1 << 30 // of all its images
)

// NewTexture returns a pattern at its natural size, at which the joints of masonry lie on voxels of 10 cm.
func NewTexture(p Pattern) Texture {
	sizes := [len(PatternNames)]float32{OwnImages: 2, Rock: 4, Brickwork: 1.6, Blocks: 3.2, Cobbles: 1.6, Planks: 1.6, Tiles: 1.6, Plaster: 2, Sand: 2, BrushedMetal: 1}
	if int(p) >= len(sizes) {
		return Texture{}
	}
	if p < OwnImages {
		return Texture{Pattern: p}
	}
	return Texture{Pattern: p, Size: sizes[p], Strength: 1, Relief: 1}
}

// Own reports whether it is a texture of the material's own, and neither the look's nor none.
func (t Texture) Own() bool { return t.Pattern >= OwnImages }

// Clamped returns the nearest texture that a material may have.
func (t Texture) Clamped() Texture {
	c := NewTexture(t.Pattern)
	take := func(to *float32, v, low, high float32) {
		if c.Own() && v >= 0 {
			*to = min(max(v, low), high)
		}
	}
	take(&c.Size, t.Size, MinTextureSize, MaxTextureSize)
	take(&c.Strength, t.Strength, 0, 1)
	take(&c.Relief, t.Relief, 0, MaxRelief)
	if c.Pattern == OwnImages {
		c.Maps, c.GreenDown = t.Maps, t.GreenDown
	}
	return c
}

// An Image is a picture's file, which a material carries. The zero Image is none.
// Equal files are one value, so materials stay small and == compares them at once.
type Image struct{ file unique.Handle[imageFile] }

type imageFile struct {
	name, contents string
	sum            uint64
}

// NewImage takes a file's name, without its folder, and its contents.
func NewImage(name, contents string) Image {
	return Image{unique.Make(imageFile{name, contents, xxh3.HashString(contents)})}
}

// File returns what it was made of, which for none is empty.
func (i Image) File() (name, contents string) {
	if i == (Image{}) {
		return "", ""
	}
	return i.file.Value().name, i.file.Value().contents
}

// Name is that of its file.
func (i Image) Name() string {
	name, _ := i.File()
	return name
}

// String tells images apart, and is the same on every machine.
func (i Image) String() string {
	if i == (Image{}) {
		return "none"
	}
	return fmt.Sprintf("%s#%016x", i.Name(), i.file.Value().sum)
}

// CheckTextures says whether the materials' images are past a limit.
func (t Materials) CheckTextures() error {
	sets, images, bytes := map[Maps]bool{}, map[Image]bool{}, 0
	for i := range t {
		if maps := t[i].Texture.Maps; maps != (Maps{}) {
			sets[maps] = true
			for _, image := range maps {
				images[image] = true
			}
		}
	}
	for image := range images {
		_, contents := image.File()
		bytes += len(contents)
	}
	switch {
	case len(sets) > MaxImageTextures:
		return fmt.Errorf("materials may have %d different textures of their own images, and these have %d", MaxImageTextures, len(sets))
	case bytes > MaxTextureBytes:
		return fmt.Errorf("the images of materials may take %d MiB together, and these take %d", MaxTextureBytes>>20, bytes>>20)
	}
	return nil
}
