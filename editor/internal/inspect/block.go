package inspect

import (
	"cmp"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/vox/minecraft/blocks"
	"karst/world"
)

// A BlockPicker chooses the Minecraft block of a material. One serves any number of rows, as one popup is open at a time.
type BlockPicker struct {
	query   string
	offered []world.Material
	fault   string
}

// Show fills the line with a material's block or, if it has none, the one that it is matched with. It reports a change.
func (p *BlockPicker) Show(m *world.Material, matched string) (changed bool) {
	title, chip := blocks.Short(cmp.Or(m.Block, matched)), kit.NoChip
	if s, err := blocks.Parse(cmp.Or(m.Block, matched)); err == nil && !s.IsAir() {
		chip = kit.Opaque(blocks.RuleOf(s).Material.Colour)
	}
	if m.Block == "" {
		title = blocks.IDOf(title) + " (auto)"
	}
	kit.Picker("block", title, chip, imgui.ContentRegionAvail().X, func() (done bool) {
		var chosen string
		if chosen, done = p.choices(*m); done {
			changed, m.Block = chosen != m.Block, chosen
		}
		return done
	})
	return changed
}

func (p *BlockPicker) choices(m world.Material) (block string, chosen bool) {
	const width, mostRows = 320, 10
	if imgui.IsWindowAppearing() {
		p.query = ""
		p.search(m)
	}
	imgui.Dummy(imgui.Vec2{X: kit.Px(width)})
	if kit.FocusedField(&p.query, "Search, or type any block state") {
		p.search(m)
	}
	if p.fault != "" {
		kit.Wrapped(p.fault, kit.Small, kit.ColorDanger)
	}
	if imgui.BeginChildStrV("blocks", imgui.Vec2{X: kit.Px(width), Y: mostRows * (imgui.FrameHeight() + 1)}, 0, 0) {
		for i, offer := range p.offered {
			entry := kit.Entry{Text: blocks.Short(offer.Block), Color: kit.Opaque(offer.Colour), Selected: offer.Block == m.Block}
			if offer.Block == "" || offer.Block == blocks.Air {
				entry.Text, entry.Color = offer.Name, kit.NoChip
			}
			if kit.ListEntry(i, entry) || i == 0 && p.query != "" && imgui.IsKeyPressedBool(imgui.KeyEnter) {
				block, chosen = offer.Block, true
			}
		}
	}
	imgui.EndChild()
	return block, chosen
}

// search lists the blocks that fit the query, and the query itself: first if it is a whole name, and otherwise last.
func (p *BlockPicker) search(m world.Material) {
	p.offered, p.fault = blocks.Offered(m, p.query), ""
	typed, err := blocks.Typed(p.query)
	switch {
	case p.query == "":
		p.offered = slices.Insert(p.offered, 0, world.Material{Name: "Automatic"}, world.Material{Name: "Air", Block: blocks.Air})
	case err != nil && p.offered == nil:
		p.fault = "That is no block state. One is written as oak_log[axis=y]."
	case err != nil:
	case typed.IsAir():
		p.offered = slices.Insert(p.offered, 0, world.Material{Name: "Air", Block: blocks.Air})
	case blocks.RuleOf(typed).Known:
		p.offered = slices.Insert(slices.DeleteFunc(p.offered, func(m world.Material) bool { return blocks.IDOf(m.Block) == typed.ID() }), 0, blocks.RuleOf(typed).Material)
	default:
		p.offered = append(p.offered, blocks.RuleOf(typed).Material)
	}
}
