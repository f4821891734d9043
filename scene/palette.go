package scene

import (
	"slices"

	"karst/world"
)

// PaletteRow is how many swatches are in a row of the palette, as in MagicaVoxel.
const PaletteRow = 8

// A Palette is how the materials are laid out for the user. It changes no voxel. Its slices must not be changed.
type Palette struct {
	// Order lists materials as their swatches show. Those that it leaves out follow, by id.
	Order []world.MaterialID
	// Notes names the rows, from the first.
	Notes []string
}

// Equal reports whether two palettes are the same.
func (p Palette) Equal(o Palette) bool {
	return slices.Equal(p.Order, o.Order) && slices.Equal(p.Notes, o.Notes)
}

// Swatches returns each material of a table once, as they show. Running water has the swatch of its still form.
func (p Palette) Swatches(table world.Materials) []world.MaterialID {
	all, listed := make([]world.MaterialID, 0, len(table)), make([]bool, len(table))
	stills := table.Stills()
	add := func(id world.MaterialID) {
		if id != world.Air && int(id) < len(table) && !listed[id] && stills[id] == id {
			all, listed[id] = append(all, id), true
		}
	}
	for _, id := range p.Order {
		add(id)
	}
	for id := range table {
		add(world.MaterialID(id))
	}
	return all
}
