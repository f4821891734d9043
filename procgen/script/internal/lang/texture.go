package lang

import (
	"errors"
	"path"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"karst/scene"
	"karst/world"
)

// A texture is one that a material can be given.
type texture struct {
	world.Texture
	average *[3]uint8 // of its colour map, if it has one
}

func (t texture) String() string      { return "texture(" + world.PatternNames[t.Pattern] + ")" }
func (texture) Type() string          { return "texture" }
func (texture) Freeze()               {}
func (texture) Truth() starlark.Bool  { return true }
func (texture) Hash() (uint32, error) { return 0, errors.New("a texture cannot be a key") }

func newTexture(c *call) starlark.Value {
	t := texture{Texture: world.NewTexture(world.Pattern(c.arg("pattern").oneOf(world.PatternNames[:]...)))}
	if c.arg("size").given() {
		t.Size = float32(c.arg("size").float(world.MinTextureSize, world.MaxTextureSize))
	}
	t.Strength, t.Relief, t.GreenDown = float32(c.arg("strength").float(0, 1)), float32(c.arg("bump").float(0, world.MaxRelief)), c.arg("green_down").flag()
	for place, name := range []string{"colour_map", "height_map", "normal_map"} {
		if !c.arg(name).given() {
			continue
		}
		m := c.loadMap(c.arg(name))
		if t.Maps[place] = m.Image; place == world.ColourMap {
			t.average = &m.Average
		}
	}
	if t.Pattern != world.OwnImages && t.Maps != (world.Maps{}) {
		c.failf("it takes a pattern or maps, but not both")
	}
	t.Texture = t.Clamped()
	return t
}

func (c *call) loadMap(a argument) scene.TextureMap {
	name := a.text()
	if !slices.Contains(scene.TextureMaps[0].Extensions, strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))) {
		a.must("the path of " + scene.TextureMaps[0].Range())
	}
	key, err := c.keyOf(c.thread.CallFrame(1), name, path.Ext(name))
	if m, known := c.textureMaps[key]; known {
		return m
	}
	var file world.File
	if err == nil {
		file, err = c.Read(key)
	}
	if err != nil {
		c.failf("%s: %w", name, err)
	}
	c.textureMaps[key], err = scene.NewTextureMap(key, file.Data)
	c.check(err)
	return c.textureMaps[key]
}

// textureAndColour reads those arguments of a material. With a colour map, the colour may be left to it.
func (c *call) textureAndColour() (world.Texture, [3]uint8) {
	a := c.arg("texture")
	t, made := a.value.(texture)
	if !made && a.given() {
		t.Texture = world.NewTexture(world.Pattern(a.oneOf(world.PatternNames[:]...)))
	}
	if t.average != nil && !c.arg("colour").given() {
		return t.Texture, *t.average
	}
	return t.Texture, c.arg("colour").colour()
}
