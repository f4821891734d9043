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
	kit.TextRow("Name", &m.Name, fmt.Sprint("Material ", id))
	substanceRow(&m)
	e.blockRow(t, &m)
	inspect.Fields(scene.MaterialSettings[:1], &m)
	e.textureRows(id, &m)
	inspect.Fields(scene.MaterialSettings[1:], &m)
	interiorRows(&m)
	soundRows(&m)
	swayRow(&m)
	imgui.PopID()
	if m == old {
		return
	}
	t = t.With(id, scene.Edited(old, m))
	e.Doc.ProposeWorld("Change "+words.MaterialName(t, id), e.Doc.ShownWorld().WithMaterials(t))
}
