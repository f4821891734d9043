package scene

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
	"karst/scene/property"
)

// Fog is a ball or a box of fog. The renderer keeps it square to the axes, so a turn only trades its sizes.
var Fog = &Kind{
	Name: "fog", Title: "Fog", Help: "A ball or a box of fog, which lights, ore and the sun shine through.",
	Turns: true, Scales: true, Most: look.MaxFogVolumes,
	Properties: property.List{
		{Key: "shape", Title: "Shape", Type: property.ChoiceType, Choices: shapeNames, Default: property.Choice(ballShape),
			ChoiceHelp: []string{"Thins out towards its edge.", "Even throughout, to fill a room."}, Help: "A ball thins out towards its edge, and a box is even."},
		{Key: "density", Title: "Density", Unit: "per km", Max: 10000, UsualMin: 1, Usual: 3000, Default: property.Number(150),
			Help: "At 100, ten metres of it leave 37% of the light behind."},
		{Key: "colour", Title: "Colour", Type: property.ColourType, Default: property.RGB(property.Colour{255, 255, 255}),
			Help: "The share of the light that it scatters. Dark fog is smoke."},
		{Key: "size", Title: "Size", Unit: "voxels", Type: property.VectorType, Min: 1, Max: maxSize, Default: property.Vector([3]float64{80, 80, 40}),
			Help: "Its whole width along X, Y and Z. Its position is its middle."},
	},
	Outline: func(p Placed) []Line { return shapeOutline(p.Get("shape").Int(), FogOf(p).Size, PoseAt(p.InWorld.At)) },
}

// FogOf returns fog as the renderer takes it.
func FogOf(p Placed) look.FogVolume {
	v := look.FogVolume{Box: p.Get("shape").Int() == boxShape, At: p.InWorld.At, Density: p.Get("density").Number(), Colour: p.Get("colour").Colour()}
	for axis, row := range p.InWorld.Orientation() {
		width := mgl64.Diag3(p.Get("size").Vector()).Mul3x1(row).Len() * p.InWorld.Scale
		v.Size[axis] = mgl64.Clamp(tidy(width), 1, maxSize)
	}
	return v
}

// NewFog is the inverse of [FogOf].
func NewFog(v look.FogVolume) Object {
	o, shape := Fog.New(v.At), ballShape
	if v.Box {
		shape = boxShape
	}
	o.Values = o.Values.With("shape", property.Choice(shape)).With("density", property.Number(v.Density)).
		With("colour", property.RGB(v.Colour)).With("size", property.Vector(v.Size))
	return o
}

// WithFog returns a look with the document's fog and the mist of its falls in it, for a picture. One that lists volumes of its own keeps those.
func (d *Document) WithFog(l look.Look) look.Look {
	if len(l.Fog.Volumes()) > 0 {
		return l
	}
	var volumes []look.FogVolume
	for p := range d.Objects.Shown(Fog) {
		volumes = append(volumes, FogOf(p))
	}
	volumes = append(volumes, d.mists()...)
	_ = l.Fog.SetVolumes(volumes[:min(len(volumes), look.MaxFogVolumes)]) // the kind has the same ranges
	return l
}

// WithLook returns the document with another look. If that lists fog volumes, they become the document's fog.
func (d *Document) WithLook(l look.Look) (*Document, error) {
	volumes := slices.Clone(l.Fog.Volumes())
	_ = l.Fog.SetVolumes(nil) // none is always allowed
	next := d.WithSettings(func(s *Settings) { s.Look = l })
	if len(volumes) == 0 {
		return next, nil
	}
	next, err := next.WithVolumes(volumes)
	if err != nil {
		return d, err
	}
	return next, nil
}

// WithVolumes returns the document with some volumes as all the fog that shows. Objects that are among them stay.
func (d *Document) WithVolumes(volumes []look.FogVolume) (*Document, error) {
	volumes, next := slices.Clone(volumes), d.Objects
	for p := range d.Objects.Shown(Fog) {
		if i := slices.Index(volumes, FogOf(p)); i >= 0 {
			volumes = slices.Delete(volumes, i, i+1)
		} else {
			next = next.Dissolved(p.ID)
		}
	}
	for _, v := range volumes {
		o := NewFog(v)
		o.Name = next.FreeName("Fog 1")
		next = next.With(o)
	}
	return d.WithObjects(context.Background(), next, nil)
}
