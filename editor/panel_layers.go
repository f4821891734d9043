package editor

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/tools"
	"karst/world"
)

func layerKind(l world.Layer) string {
	switch {
	case l.Generator != nil:
		return "endless"
	case len(l.Placements) > 0:
		return counted(len(l.Placements), "prefab")
	}
	return ""
}

// layersPanel lists the stack, top first. A click hides or shows a layer.
func (e *Editor) layersPanel() {
	w := e.doc.world()
	rows(len(w.Layers), func(row int) {
		i := len(w.Layers) - 1 - row
		l := w.Layers[i]
		entry, verb := kit.Entry{Text: l.Name, Detail: layerKind(l), Icon: icons.ActionVisibility, Dimmed: l.Hidden}, "Hide"
		if l.Hidden {
			entry.Icon, verb = icons.ActionVisibilityOff, "Show"
		}
		if kit.ListEntry(i, entry) {
			l.Hidden = !l.Hidden
			e.doc.commit(verb+" "+l.Name, w.WithLayer(i, l))
		}
		if len(l.Placements) == 0 {
			kit.Tooltip(kit.Tip{Title: verb + " this layer"})
			return
		}
		kit.Tooltip(kit.Tip{Title: verb + " this layer", Help: "A right click offers to bake all its prefabs."})
		if imgui.BeginPopupContextItem() {
			if kit.MenuItem("Bake all its prefabs", "", false, true) {
				e.doc.commit("Bake "+l.Name, tools.BakeLayer(w, l.ID))
			}
			imgui.EndPopup()
		}
	})
}
