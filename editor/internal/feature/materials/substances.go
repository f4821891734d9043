package materials

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	"karst/world"
)

const (
	soft   = "A sledge breaks it."
	medium = "A blowtorch, a gun or explosives break it."
	hard   = "Only explosives break it."
	whole  = "Nothing breaks it."
)

var substanceHelp = [len(world.SubstanceNames)]string{
	world.OfGlass: soft, world.OfGrass: soft, world.OfDirt: soft, world.OfWood: soft, world.OfPlaster: soft, world.OfPlastic: soft,
	world.OfConcrete: medium, world.OfBrick: medium, world.OfWeakMetal: medium,
	world.OfHardMetal: hard, world.OfHardMasonry: hard, world.OfRock: whole, world.OfHeavyMetal: whole,
	world.Unphysical: "It is seen, and stops nothing.",
}

// substanceRow edits a material's substance. The automatic choice says what it comes to.
func substanceRow(m *world.Material) {
	guessed, chosen := *m, int(m.Substance)
	guessed.Substance = world.Automatic
	titles := []string{words.Capitalised(guessed.MadeOf().String()) + " (auto)"}
	for s := world.OfGlass; s <= world.Unphysical; s++ {
		titles = append(titles, words.Capitalised(s.String()))
	}
	if kit.ComboRow("Substance", &chosen, titles...) {
		m.Substance = world.Substance(chosen)
	}
	kit.Tipped("Substance", "What it is made of, which decides how it sounds. In Teardown: "+substanceHelp[m.MadeOf()]+" Auto goes by the material's traits, name and finish.")
}

// A gameRow is a line of the palette as Teardown lays it out.
type gameRow struct {
	substance world.Substance
	ids       []world.MaterialID
	first     bool               // of its substance
	all       []world.MaterialID // of its substance
}

// gameRows sorts the swatches by substance. They are kept until the materials or their order change.
func (e *materials) gameRows(t world.Materials, p scene.Palette) []gameRow {
	if len(t) == len(e.sorted.table) && &t[0] == &e.sorted.table[0] && p.Equal(e.sorted.palette) {
		return e.sorted.rows
	}
	var of [len(world.SubstanceNames)][]world.MaterialID
	for _, id := range p.Swatches(t) {
		s := t[id].MadeOf()
		of[s] = append(of[s], id)
	}
	e.sorted.table, e.sorted.palette, e.sorted.rows = t, p, nil
	for s := world.OfGlass; s <= world.Unphysical; s++ {
		for from := 0; from == 0 || from < len(of[s]); from += scene.PaletteRow {
			e.sorted.rows = append(e.sorted.rows, gameRow{s, of[s][from:min(from+scene.PaletteRow, len(of[s]))], from == 0, of[s]})
		}
	}
	return e.sorted.rows
}

// gamePalette shows the swatches in Teardown's rows. Dropping one on a row gives it that substance.
func (e *materials) gamePalette(t world.Materials, most float32) {
	rows, pitch := e.gameRows(t, e.Doc.Shown().Palette), kit.Px(gamePitch)
	if imgui.BeginChildStrV("substances", imgui.Vec2{Y: min(float32(len(rows))*pitch, most)}, 0, 0) {
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
		kit.Rows(len(rows), func(line int) { e.gameRow(t, rows[line], line, pitch) })
		imgui.PopStyleVar()
		e.carry(t)
	}
	imgui.EndChild()
}

func (e *materials) gameRow(t world.Materials, row gameRow, line int, pitch float32) {
	from, list := imgui.CursorScreenPos(), imgui.WindowDrawList()
	to := from.Add(imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: pitch})
	if e.carried != world.Air && imgui.IsMouseHoveringRect(from, to) {
		list.AddRectFilled(from, to, imgui.ColorU32Col(imgui.ColFrameBgHovered))
		if m := t.At(e.carried); imgui.IsMouseReleased(imgui.MouseButtonLeft) && m.MadeOf() != row.substance {
			m.Substance = row.substance
			e.Doc.ProposeWorld("Change "+words.MaterialName(t, e.carried), e.Doc.ShownWorld().WithMaterials(t.With(e.carried, m)))
		}
	}
	if row.first && line > 0 {
		list.AddLine(from, imgui.Vec2{X: to.X, Y: from.Y}, imgui.ColorU32Col(imgui.ColSeparator))
	}
	for _, id := range row.ids {
		e.swatch(t, id, row.substance.String(), pitch)
		imgui.SameLine()
	}
	imgui.SetCursorScreenPos(from.Add(imgui.Vec2{X: scene.PaletteRow * pitch}))
	name := words.Capitalised(row.substance.String())
	at, _, _ := kit.Blank(fmt.Sprint("Row of ", row.substance, " ", line), imgui.Vec2{X: max(to.X-from.X-scene.PaletteRow*pitch, 1), Y: pitch})
	_, room := row.substance.Swatches()
	ink, help := kit.ColorMuted, fmt.Sprintf("%s The game has %d swatches for it.", substanceHelp[row.substance], room)
	used := 0
	for _, id := range row.all {
		if e.usage.Has(id) {
			used++
		}
	}
	if used > room {
		ink, help = kit.ColorAccent, fmt.Sprintf("%s Where more of the %d in use meet in one model, the most alike are merged.", help, used)
	}
	kit.Tipped(name, help)
	if row.first {
		kit.PushFont(kit.Small)
		list.AddTextVec2(at.Add(imgui.Vec2{X: kit.Px(6), Y: float32(int(pitch-imgui.FontSize()) / 2)}), kit.Pack(ink), name)
		imgui.PopFont()
	}
}
