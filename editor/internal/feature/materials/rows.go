package materials

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene/property"
	"karst/world"
)

var schema = property.NewSchema(world.Material{}, append([]property.Field[world.Material]{
	property.Bind(func(m *world.Material) *[3]uint8 { return &m.Colour }, property.Property{Key: "colour", Title: "Colour"}),
	property.Bind(func(m *world.Material) *float32 { return &m.Emission }, property.Property{
		Key: "emission", Title: "Emission", Max: 64, Unit: "×", Help: "The light it gives, as a multiple of its colour."}),
	property.Bind(func(m *world.Material) *float32 { return &m.Roughness }, property.Property{Key: "roughness", Title: "Roughness", Max: 1, Help: "0 is polished."}),
	property.Bind(func(m *world.Material) *float32 { return &m.Metal }, property.Property{Key: "metal", Title: "Metal", Max: 1, Help: "1 is bare metal."}),
	property.Bind(func(m *world.Material) *float32 { return &m.Transparency }, property.Property{Key: "transparency", Title: "Transparency", Max: 1, Help: "1 is clear."}),
	property.Bind(func(m *world.Material) *float32 { return &m.IOR }, property.Property{
		Key: "ior", Title: "Refraction", Min: 1, Max: 3, Help: "The refractive index: 1.33 for water, 1.5 for glass."}),
}, traitFields()...)...)

var traitHelp = [len(world.TraitNames)]string{
	"It keeps its voxels' shape in the contour looks and in smooth meshes, as masonry should.",
	"It grows tufts, in a look that has them.",
	"The sun shines through it.",
	"It ripples, and takes its colour from its depth.",
	"It spreads over its neighbours, in a look where materials blend.",
	"It keeps a crisp border, in a look where materials blend.",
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
		all = append(all, property.Computed(get, set, property.Property{Key: name, Title: words.Capitalised(name), Type: property.SwitchType, Help: traitHelp[bit]}))
	}
	return all
}

func (e *materials) materialEditor(t world.Materials, id world.MaterialID) {
	m, old := t[id], t[id]
	imgui.PushIDInt(int32(id))
	kit.TextRow("Name", &m.Name, fmt.Sprint("Material ", id))
	substanceRow(&m)
	inspect.Fields(schema, &m)
	interiorRows(&m)
	imgui.PopID()
	if m == old {
		return
	}
	if m.Traits&^old.Traits&world.Water != 0 && m.Transparency == 0 {
		m.Transparency, m.IOR, m.Roughness = 0.85, 1.33, 0.02
	}
	if m.Emission != old.Emission || m.Metal != old.Metal || m.Transparency != old.Transparency || m.Interior.Kind != old.Interior.Kind {
		m.Kind = m.FittingKind()
	}
	t = t.With(id, m)
	e.Doc.ProposeWorld("Change "+words.MaterialName(t, id), e.Doc.ShownWorld().WithMaterials(t))
}
