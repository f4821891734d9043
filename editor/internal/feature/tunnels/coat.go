package tunnels

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

var (
	coatParts = []string{"floor", "wall", "ceiling"}
	coatKeys  = append([]string{"coat", "depth"}, coatParts...)
)

// coatRows shows a tunnel's coat, and passes on each property that the user changes.
func (t *tool) coatRows(o *scene.Object, set func(property.Property, property.Value)) {
	find := func(key string) property.Property {
		p, _ := scene.Tunnel.Properties.Find(key) // it has them all
		return p
	}
	coat := find("coat")
	kind := o.Get(coat.Key).Int()
	if kit.ComboRow(coat.Title, &kind, "None", "One material", "Floor, wall, ceiling") {
		set(coat, property.Choice(kind))
		for _, key := range coatParts { // so that it shows at once
			if o.Get(key).Number() == 0 && kind != 0 {
				set(find(key), property.Number(cmp.Or(o.Get("wall").Number(), float64(t.e.Selection.Material))))
			}
		}
	}
	kit.Tipped(coat.Title, "Paint that follows the tunnel when a point is dragged.")
	acts := func(p property.Property) bool {
		return inspect.Acts(p, func(key string) string { return find(key).Format(o.Get(key)) })
	}
	for _, key := range coatParts {
		p, was := find(key), world.MaterialID(o.Get(key).Number())
		if !acts(p) {
			continue
		}
		id, title := was, p.Title
		if !acts(find("floor")) {
			title = "Material"
		}
		kit.Row(title)
		if inspect.MaterialPicker(title, t.e.Doc.Shown(), &id, "Bare rock", imgui.ContentRegionAvail().X, nil); id != was {
			set(p, property.Number(float64(id)))
		}
	}
	if p := find("depth"); acts(p) {
		if v, changed := inspect.Row(p, o.Get(p.Key)); changed {
			set(p, v)
		}
	}
}
