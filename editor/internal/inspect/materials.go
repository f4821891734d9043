package inspect

import (
	"fmt"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/world"
)

// The side of a material's swatch and the gap between two, in units.
const SwatchSize, SwatchGap = 26, 4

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
	case m.Transparency > 0:
		return icons.ActionOpacity
	}
	return nil
}
