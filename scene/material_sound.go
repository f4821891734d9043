package scene

import (
	"fmt"

	"karst/scene/property"
	"karst/world"
)

// SoundSettings are what a material does to sound. The first says whether the rest were chosen, and setting any of those chooses them.
var SoundSettings = property.NewSchema(world.Material{}, soundFields()...)

func soundFields() []property.Field[world.Material] {
	own := func(m *world.Material) *world.Sound {
		m.Sound = m.Sounds()
		m.Sound.Own = true
		return &m.Sound
	}
	all := []property.Field[world.Material]{property.Computed(
		func(m *world.Material) property.Value { return property.Choice(property.Switch(m.Sound.Own).Int()) },
		func(m *world.Material, v property.Value) error {
			if own(m); v.Int() == 0 {
				m.Sound = world.Sound{}
			}
			return nil
		},
		property.Property{Key: "sound", Title: "Sound", Type: property.ChoiceType, Choices: []string{"automatic", "own"},
			Help: "How it absorbs and scatters sound. Automatic goes by its substance."})}
	for _, part := range []struct {
		key, title, help string
		shares           func(*world.Sound) *[3]float32
	}{
		{"absorption", "Absorbs", "The share of the sound about %g Hz that does not come back. More makes a place ring for less long.", func(s *world.Sound) *[3]float32 { return &s.Absorption }},
		{"scattering", "Scatters", "The share of the sound about %g Hz that comes back in any direction. Less makes echoes crisper.", func(s *world.Sound) *[3]float32 { return &s.Scattering }},
	} {
		for band, name := range [...]string{"low", "mid", "high"} {
			all = append(all, property.Computed(
				func(m *world.Material) property.Value { return property.Single(part.shares(new(m.Sounds()))[band]) },
				func(m *world.Material, v property.Value) error {
					part.shares(own(m))[band] = float32(v.Number())
					return nil
				},
				property.Property{Key: part.key + "." + name, Title: part.title + " " + name, Type: property.NumberType, Max: 1, Help: fmt.Sprintf(part.help, world.SoundBands[band])}))
		}
	}
	return all
}
