package sculpt

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/world"
)

// materialRow chooses a material. If air is not empty, it names a choice of none.
func (e *sculpt) materialRow(label string, id *world.MaterialID, air string) {
	kit.Row(label)
	e.materialPicker(label, id, air, imgui.ContentRegionAvail().X)
}

func (e *sculpt) materialPicker(label string, id *world.MaterialID, air string, width float32) {
	inspect.MaterialPicker(label, e.Doc.Shown(), id, air, width, func() { e.addCoatMaterial(id) })
}

// caveColours are what new materials of a coat start as, in turn, so that the first stroke with one shows.
var caveColours = []world.Material{
	world.Plain("Sand", 196, 166, 118), world.Plain("Dark rock", 104, 100, 102), world.Plain("Moss", 96, 124, 66),
	world.Plain("Clay", 160, 104, 76), world.Plain("Chalk", 218, 212, 198), world.Plain("Slate", 92, 108, 126),
}

// addCoatMaterial makes a material for a slot, and opens it in the Materials panel.
func (e *sculpt) addCoatMaterial(slot *world.MaterialID) {
	e.tool.Finish()
	w := e.Doc.World()
	m := world.Plain("", 170, 165, 155)
	for _, fresh := range slices.Backward(caveColours) {
		if !slices.ContainsFunc(w.Materials, func(used world.Material) bool { return used.Name == fresh.Name }) {
			m = fresh
		}
	}
	if table, id, err := w.Materials.Append(m); !e.Notices.Failed(err) {
		e.Doc.CommitWorld("New material", w.WithMaterials(table))
		*slot, e.Selection.Material = id, id
		e.Panels.Reveal(shell.MaterialsPanel)
	}
}

// materialList shows a line for each material, with its weight if there are any, and returns the list as the user left it.
func (e *sculpt) materialList(ids []world.MaterialID, weights *[]int, fewest int) []world.MaterialID {
	gap, removed := kit.Px(3), -1
	for i := range ids {
		imgui.PushIDInt(int32(i))
		width := imgui.ContentRegionAvail().X - imgui.FrameHeight() - gap
		if weights == nil {
			e.materialPicker("material", &ids[i], "", width)
		} else {
			e.materialPicker("material", &ids[i], "", width-kit.Px(76)-gap)
			imgui.SameLineV(0, gap)
			imgui.SetNextItemWidth(kit.Px(76))
			if weight := float32((*weights)[i]); kit.Slider("weight", &weight, kit.Range{Max: fullWeight}) {
				(*weights)[i] = int(weight + 0.5)
			}
			kit.Tipped("Weight", "Its share, relative to the others.")
		}
		imgui.SameLineV(0, gap)
		imgui.BeginDisabledV(len(ids) <= fewest)
		if kit.IconButton(icons.NavigationClose, false, kit.Tip{Title: "Take it off the list"}) {
			removed = i
		}
		imgui.EndDisabled()
		imgui.PopID()
	}
	if len(ids) < mostListed && kit.ButtonRow("One more", "Put another material on the list.") {
		ids = append(ids, e.materialAfter(ids[len(ids)-1], 1))
		if weights != nil {
			*weights = append(*weights, fullWeight*3/10)
		}
	}
	if removed >= 0 {
		ids = slices.Delete(ids, removed, removed+1)
		if weights != nil {
			*weights = slices.Delete(*weights, removed, removed+1)
		}
	}
	return ids
}
