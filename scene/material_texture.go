package scene

import (
	"cmp"
	"fmt"
	"path/filepath"

	"karst/internal/regularfile"
	"karst/render/look"
	"karst/scene/property"
	"karst/scene/texture"
	"karst/world"
)

var hasOwnTexture = []string{"!texture=look", "!texture=none"}

// TextureSettings are those of a material's texture, but for its [TextureMaps]. Another pattern starts afresh.
var TextureSettings = property.NewSchema(world.NewTexture(world.OwnImages),
	property.Computed(func(t *world.Texture) property.Value { return property.Choice(int(t.Pattern)) }, func(t *world.Texture, v property.Value) error {
		if p := world.Pattern(v.Int()); p != t.Pattern {
			*t = world.NewTexture(p)
		}
		return nil
	}, property.Property{Key: "texture", Title: "Texture", Type: property.ChoiceType, Choices: world.PatternNames[:],
		Help: "The detail on it: the look's texture, none, your own images, or a built-in pattern. The material's colour stays its average."}),
	property.Bind(func(t *world.Texture) *float32 { return &t.Size }, property.Property{
		Key: "texture.size", Title: "Size", Unit: "m", Min: world.MinTextureSize, Max: world.MaxTextureSize, UsualMin: 0.2, Usual: 12, Needs: hasOwnTexture,
		Help: "The width after which the texture repeats."}),
	property.Bind(func(t *world.Texture) *float32 { return &t.Strength }, property.Property{
		Key: "texture.strength", Title: "Strength", Max: 1, Share: true, Needs: hasOwnTexture, Help: "How much the texture's colours show."}),
	property.Bind(func(t *world.Texture) *float32 { return &t.Relief }, property.Property{
		Key: "texture.bump", Title: "Relief", Unit: "×", Max: world.MaxRelief, Usual: 2, Needs: hasOwnTexture, Help: "How much the texture tilts the surface, so that it catches the light."}),
	property.Bind(func(t *world.Texture) *bool { return &t.GreenDown }, property.Property{
		Key: "texture.green_down", Title: "Green is down", Needs: []string{"texture=images"}, Help: lookSetting("texture.green_down").Help}),
)

// TextureMaps declares each of [world.Maps].
var TextureMaps = func() property.List {
	colour := lookSetting("texture.colour_map")
	colour.Help = "An image that tiles. The material takes its average colour, and another colour tints it."
	return property.List{colour, lookSetting("texture.height_map"), lookSetting("texture.normal_map")}
}()

func lookSetting(key string) property.Property {
	p := look.Settings.Only(key)[0].Property
	p.Needs = nil
	return p
}

// A TextureMap is an image that has been found to be one.
type TextureMap struct {
	world.Image
	Average [3]uint8 // sRGB
}

// NewTextureMap checks the contents of a file. It decodes them, which may be slow.
func NewTextureMap(path, contents string) (m TextureMap, err error) {
	m.Image = world.NewImage(filepath.Base(path), contents)
	m.Average, err = texture.Average(m.Image)
	return m, err
}

// ReadTextureMap is [NewTextureMap] for a file on the disk.
func ReadTextureMap(path string) (TextureMap, error) {
	info, err := regularfile.Stat(path)
	if err != nil {
		return TextureMap{}, err
	}
	if info.Size() > world.MaxImageBytes {
		return TextureMap{}, fmt.Errorf("%s is over %d MiB, which is the most that a texture's image may take", path, world.MaxImageBytes>>20)
	}
	contents, err := look.ReadContents(path)
	if err != nil {
		return TextureMap{}, err
	}
	return NewTextureMap(path, *contents)
}

// On returns a material with the map in one of the places of [world.Maps]. The zero TextureMap takes away the one that is there.
// A colour map gives the material its average, so that it shows as it is, and light bounces off it and exports have it in that colour.
func (m TextureMap) On(material world.Material, place int) world.Material {
	t, given := &material.Texture, m.Image != world.Image{}
	if t.Pattern != world.OwnImages && given {
		size := t.Size
		*t = world.NewTexture(world.OwnImages)
		t.Size = cmp.Or(size, t.Size)
	}
	if t.Maps[place] = m.Image; place == world.ColourMap && given {
		material.Colour = m.Average
	}
	return material
}
