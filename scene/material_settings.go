package scene

import (
	"fmt"
	"slices"
	"strings"

	"karst/scene/property"
	"karst/world"
)

// MaterialSettings are a material's colour, finish and traits.
var MaterialSettings = property.NewSchema(world.Material{}, append([]property.Field[world.Material]{
	property.Bind(func(m *world.Material) *[3]uint8 { return &m.Colour }, property.Property{Key: "colour", Title: "Colour", Help: "The colour of its surface, in sRGB."}),
	property.Bind(func(m *world.Material) *float32 { return &m.Emission }, property.Property{
		Key: "emission", Title: "Emission", Max: 64, Unit: "×", Help: "The light it gives, as a multiple of its colour."}),
	property.Bind(func(m *world.Material) *float32 { return &m.Roughness }, property.Property{Key: "roughness", Title: "Roughness", Max: 1, Help: "At 0 it is polished, and at 1 it is matt."}),
	property.Bind(func(m *world.Material) *float32 { return &m.Metal }, property.Property{Key: "metal", Title: "Metal", Max: 1, Help: "At 1 it is bare metal."}),
	property.Bind(func(m *world.Material) *float32 { return &m.Transparency }, property.Property{Key: "transparency", Title: "Transparency", Max: 1, Help: "At 1 it is clear."}),
	property.Bind(func(m *world.Material) *float32 { return &m.IOR }, property.Property{
		Key: "ior", Title: "Refraction", Min: 1, Max: 3, Help: "The refractive index, which is 1.33 for water and 1.5 for glass."}),
}, traitFields()...)...)

var traitHelp = [len(world.TraitNames)]string{
	"It keeps its voxels' shape in the contour looks and in smooth meshes, as masonry should. Metal, glass and what glows always do.",
	"It grows tufts, in a look that has them.",
	"The sun shines through it.",
	"It is water, which ripples and takes its colour from its depth.",
	"It spreads over its neighbours, in a look where materials blend.",
	"It keeps a crisp border in a look where materials blend, and the Weather brush leaves it.",
	"It stops a body even if it is leaves or water, as a hedge or ice should.",
	"A body passes through it, and it has no collision mesh. Leaves and water are like that already.",
}

func traitFields() (all []property.Field[world.Material]) {
	for bit, name := range world.TraitNames {
		get := func(m *world.Material) property.Value { return property.Switch(m.Traits>>bit&1 != 0) }
		set := func(m *world.Material, v property.Value) error {
			m.Traits = m.Traits&^(1<<bit) | world.Traits(v.Int())<<bit
			return nil
		}
		all = append(all, property.Computed(get, set, property.Property{Key: name, Title: strings.ToUpper(name[:1]) + name[1:], Type: property.SwitchType, Help: traitHelp[bit]}))
	}
	return all
}

// InteriorSettings are those of what is inside a material.
var InteriorSettings = property.NewSchema(world.Interior{Density: world.UsualDensity},
	property.Bind(func(i *world.Interior) *world.InteriorKind { return &i.Kind }, property.Property{
		Key: "inside", Title: "Inside", Choices: world.InteriorNames[:],
		Help: "Absorbing deepens the colour with thickness. Cloud scatters light, and Luminous glows. These three are vapour, or with some Transparency glass or ice. Subsurface is wax."}),
	property.Bind(func(i *world.Interior) *float32 { return &i.Density }, property.Property{
		Key: "density", Title: "Density", Min: 0.002, Max: world.MaxDensity, Unit: "a voxel", Help: "At 0.2, light gets five voxels in."}),
	property.Bind(func(i *world.Interior) *float32 { return &i.Forward }, property.Property{
		Key: "forward", Title: "Forward", Min: -world.MaxForward, Max: world.MaxForward, Help: "Above 0 a cloud is brightest with the light behind it."}),
)

// waxDensity lets light in by about a voxel and a half.
const waxDensity = 0.7

// SetInterior gives a material an interior. One of another kind starts at a density that suits it.
func SetInterior(m *world.Material, inside world.Interior) {
	was := m.Inside().Kind
	switch {
	case inside.Kind == was:
	case inside.Kind == world.Subsurface:
		inside.Density = waxDensity
	case was == world.NoInterior || was == world.Subsurface:
		inside.Density = world.UsualDensity
	}
	if m.Interior = inside.Clamped(); inside.Kind == world.NoInterior {
		m.Kind = m.FittingKind()
	}
}

// Edited returns a material that a user has changed, with what follows from the change.
func Edited(old, m world.Material) world.Material {
	if m.Traits&^old.Traits&world.Water != 0 && m.Transparency == 0 {
		m.Transparency, m.IOR, m.Roughness = 0.85, 1.33, 0.02
	}
	if m.Emission != old.Emission || m.Metal != old.Metal || m.Transparency != old.Transparency || m.Interior.Kind != old.Interior.Kind {
		m.Kind = m.FittingKind()
	}
	return m
}

var substanceSetting = property.NewSchema(world.Material{}, property.Bind(func(m *world.Material) *world.Substance { return &m.Substance },
	property.Property{Key: "substance", Title: "Substance", Choices: world.SubstanceNames[:],
		Help: "What it is made of, which decides how it sounds and how it breaks in Teardown."}))

// SwaySetting is how a material moves in the wind.
var SwaySetting = property.NewSchema(world.Material{}, property.Bind(func(m *world.Material) *world.Sway { return &m.Sway },
	property.Property{Key: "sway", Title: "Sway", Choices: world.SwayNames[:],
		Help: "How it moves in a look with wind. A stalk bends from its root, leaves from their branch, and cloth ripples from whatever holds it."}))

// materialProperties declares every setting of a material.
func materialProperties() property.List {
	return slices.Concat(MaterialSettings.Properties(), substanceSetting.Properties(), SwaySetting.Properties(),
		SoundSettings.Properties(), InteriorSettings.Properties(), TextureSettings.Properties(), TextureMaps)
}

// SetMaterial changes any of a material's settings, from text. A map is read from its file, and an empty one is taken away.
func SetMaterial(m *world.Material, key, text string) error {
	p, err := materialProperties().Find(key)
	if err != nil {
		return err
	}
	next, is := *m, func(q property.Property) bool { return q.Key == p.Key }
	switch inside := m.Inside(); {
	case p.Type == property.FileType:
		var read TextureMap
		if text != "" {
			read, err = ReadTextureMap(text)
		}
		next = read.On(next, slices.IndexFunc(TextureMaps, is))
	case p.Key == "texture.green_down" && m.Texture.Maps[world.NormalMap] == (world.Image{}):
		err = fmt.Errorf("%s needs a texture.normal_map", p.Key)
	case strings.HasPrefix(p.Key, "texture.") && !m.Texture.Own():
		err = fmt.Errorf("%s needs a texture of the material's own, as with texture=brick", p.Key)
	case strings.HasPrefix(p.Key, "texture"):
		err = TextureSettings.Set(&next.Texture, key, text)
	case p.Key == "density" && inside.Kind == world.NoInterior, p.Key == "forward" && inside.Kind != world.Cloud:
		err = fmt.Errorf("%s needs an interior that has one, as with inside=cloud", p.Key)
	case slices.ContainsFunc(InteriorSettings.Properties(), is):
		err = InteriorSettings.Set(&inside, key, text)
		SetInterior(&next, inside)
	default:
		err = slices.Concat(MaterialSettings, substanceSetting, SwaySetting, SoundSettings).Set(&next, key, text)
	}
	if err == nil {
		*m = Edited(*m, next)
	}
	return err
}

// MaterialTexts returns each of a material's settings that has an effect, as KEY=VALUE.
func MaterialTexts(m world.Material) (all []string) {
	for _, f := range slices.Concat(MaterialSettings, substanceSetting, SwaySetting) {
		all = append(all, f.Key+"="+f.Text(&m))
	}
	for _, f := range SoundSettings {
		if f.Key == "sound" || m.Sound.Own {
			all = append(all, f.Key+"="+f.Text(&m))
		}
	}
	for _, f := range InteriorSettings {
		if inside := m.Inside(); f.Key == "inside" || f.Get(&inside).On() {
			all = append(all, f.Key+"="+f.Text(&inside))
		}
	}
	for _, f := range TextureSettings {
		if f.Key == "texture" || m.Texture.Own() && (f.Type != property.SwitchType || m.Texture.GreenDown) {
			all = append(all, f.Key+"="+f.Text(&m.Texture))
		}
	}
	for place, image := range m.Texture.Maps {
		if image != (world.Image{}) {
			all = append(all, TextureMaps[place].Key+"="+image.Name())
		}
	}
	return all
}
