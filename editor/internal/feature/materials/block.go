package materials

import (
	"karst/editor/internal/kit"
	"karst/vox/minecraft"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

// A blockMatch is the block that a material was last found to become. It is kept until the material or the table changes.
type blockMatch struct {
	of    world.Material
	table *world.Material // its first entry
	block string
}

func (e *materials) blockRow(t world.Materials, m *world.Material) {
	if m.Block == "" && (e.match.of != *m || e.match.table != &t[0]) {
		e.match = blockMatch{*m, &t[0], blocks.Match(*m, minecraft.DataVersion(t))}
	}
	kit.Row("Minecraft")
	e.blocks.Show(m, e.match.block)
	kit.Tipped("Minecraft's block", "What it becomes in a .schem. Automatic goes by its colour and its substance.\n"+m.Block)
}
