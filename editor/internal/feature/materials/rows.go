package materials

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/world"
)

func (e *materials) materialEditor(t world.Materials, id world.MaterialID) {
	m, old := t[id], t[id]
	imgui.PushIDInt(int32(id))
	inspect.Fields(scene.MaterialSettings, &m, "colour", "emission", "roughness", "metal", "transparency")
	glassy := old.Transparency > 0
	if glassy {
		glassRows(&m)
	}
	e.textureRows(id, &m)
	kit.TextRow("Name", &m.Name, fmt.Sprint("Material ", id))
	if kit.Fold("Traits", &e.unfolded.traits) {
		inspect.Fields(scene.MaterialSettings, &m, world.TraitNames[:]...)
		swayRow(&m)
		if !glassy {
			glassRows(&m)
		}
	}
	if kit.Fold("Games and sound", &e.unfolded.games) {
		substanceRow(&m)
		e.blockRow(t, &m)
		soundRows(&m)
	}
	imgui.PopID()
	if m == old {
		return
	}
	t = t.With(id, scene.Edited(old, m))
	e.Doc.ProposeWorld("Change "+words.MaterialName(t, id), e.Doc.ShownWorld().WithMaterials(t))
}

// glassRows are about light that enters a material. An opaque one seldom needs them.
func glassRows(m *world.Material) {
	inspect.Fields(scene.MaterialSettings, m, "ior")
	interiorRows(m)
}
