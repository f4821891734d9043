package inspect

import (
	"fmt"
	"image/color"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/world"
)

// The side of a material's swatch and the gap between two, in units.
const (
	SwatchSize = 26
	SwatchGap  = 4
)

// Swatches shows a grid of all materials but air, in a palette's order. It returns the one that was clicked, or air, and how many are in a row.
func Swatches(t world.Materials, p scene.Palette, chosen world.MaterialID) (clicked world.MaterialID, columns int) {
	order := p.Swatches(t)
	columns = kit.Grid(len(order), SwatchSize, SwatchGap, func(i int) {
		id := order[i]
		if kit.Swatch(fmt.Sprint(id), kit.Opaque(t[id].Colour), BadgeOf(t[id]), SwatchSize, id == chosen) {
			clicked = id
		}
		kit.Tooltip(kit.Tip{Title: words.MaterialName(t, id)})
	})
	return clicked, columns
}

// BadgeOf returns the icon on a material's swatch, or nil.
func BadgeOf(m world.Material) kit.Icon {
	switch {
	case m.Glows():
		return icons.ImageWBSunny
	case m.Clear():
		return icons.ActionOpacity
	}
	return nil
}

// MaterialPicker shows a material, and the others when it is clicked. air, unless empty, is the name under which none is offered.
// add, unless nil, is offered as a new one.
func MaterialPicker(label string, d *scene.Document, id *world.MaterialID, air string, width float32, add func()) {
	const columns, mostRows = 7, 8
	table := d.World.Materials
	name, chip := words.MaterialName(table, *id), kit.Opaque(table.At(*id).Colour)
	if *id == world.Air {
		name, chip = air, color.NRGBA{}
	} else if int(*id) >= len(table) {
		name, chip = "Choose one", color.NRGBA{} // an undo took it away
	}
	kit.Picker(label, name, chip, width, func() (done bool) {
		if air != "" && kit.ListEntry(0, kit.Entry{Text: air, Selected: *id == world.Air}) {
			*id, done = world.Air, true
		}
		pitch, count := kit.Px(SwatchSize)+kit.Px(SwatchGap), len(table)-1
		room := imgui.Vec2{X: columns*pitch + kit.Px(12), Y: float32(min(max((count+columns-1)/columns, 1), mostRows)) * pitch}
		if imgui.BeginChildStrV("swatches", room, 0, 0) {
			if clicked, _ := Swatches(table, d.Palette, *id); clicked != world.Air {
				*id, done = clicked, true
			}
		}
		imgui.EndChild()
		if add != nil && kit.ListEntry(1, kit.Entry{Text: "New material", Icon: icons.ContentAdd}) {
			add()
			done = true
		}
		return done
	})
}
