package inspect

import (
	"fmt"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/world"
)

// The side of a material's swatch and the gap between two, in units.
const SwatchSize, SwatchGap = 26, 4

// Swatches shows a grid of all materials but air. It returns the one that was clicked, or air, and how many are in a row.
func Swatches(t world.Materials, chosen world.MaterialID) (clicked world.MaterialID, columns int) {
	columns = kit.Grid(len(t)-1, SwatchSize, SwatchGap, func(i int) {
		id := world.MaterialID(i + 1)
		if kit.Swatch(fmt.Sprint(id), kit.Opaque(t[id].Colour), badgeOf(t[id]), SwatchSize, id == chosen) {
			clicked = id
		}
		kit.Tooltip(kit.Tip{Title: words.MaterialName(t, id)})
	})
	return clicked, columns
}

func badgeOf(m world.Material) kit.Icon {
	switch {
	case m.Glows():
		return icons.ImageWBSunny
	case m.Transparency > 0:
		return icons.ActionOpacity
	}
	return nil
}
