package materials

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/scene"
	change "karst/tools/materials"
	"karst/world"
)

// Sizes, in units.
const (
	namedPitch = 22 // of swatches beside their rows' names
	gamePitch  = 19 // of those in the game's rows, whose names are longer
	leastPitch = 15 // of those without
	tightPitch = 12 // to which they shrink if all then fit
	blockGap   = 8  // between two columns of rows
)

// A grid lays the palette's rows out in blocks side by side, each read downwards.
type grid struct {
	blocks, lines int
	pitch         float32 // pixels
}

// named reports whether the rows show with their names. Until the user chooses, they do if some have one and all then fit.
func (e *materials) named(fit bool) bool {
	if e.names == nil {
		return fit && slices.ContainsFunc(e.Doc.Shown().Palette.Notes, func(name string) bool { return name != "" })
	}
	return *e.names
}

// palette shows every row: beside its name, or else as large as fits, in as many blocks as it takes.
func (e *materials) palette(t world.Materials, most float32) {
	d, room := e.Doc.Shown(), imgui.ContentRegionAvail()
	order := d.Palette.Swatches(t)
	rows := (len(order) + scene.PaletteRow - 1) / scene.PaletteRow
	g := grid{1, rows, kit.Px(namedPitch)}
	roomy := most * 0.6 / float32(max(rows, 1))
	e.showsNames = e.named(roomy >= g.pitch)
	if !e.showsNames && roomy >= g.pitch {
		g.pitch = float32(int(max(min(roomy, room.X/scene.PaletteRow), 1)))
	} else if !e.showsNames {
		width := room.X + kit.Px(blockGap)
		g.blocks = max(int(width/(scene.PaletteRow*kit.Px(leastPitch)+kit.Px(blockGap))), 1)
		g.lines = (rows + g.blocks - 1) / g.blocks
		g.pitch = max(min(float32(int((width/float32(g.blocks)-kit.Px(blockGap))/scene.PaletteRow)), g.pitch), 1)
		if squeezed := float32(int(most / float32(max(g.lines, 1)))); squeezed >= kit.Px(tightPitch) {
			g.pitch = min(g.pitch, squeezed)
		}
	}
	if imgui.BeginChildStrV("swatches", imgui.Vec2{Y: max(min(float32(g.lines)*g.pitch, most), 1)}, 0, 0) {
		if e.Selection.Material != e.scrolledTo {
			top := float32(max(slices.Index(order, e.Selection.Material), 0)/scene.PaletteRow%max(g.lines, 1)) * g.pitch
			imgui.SetScrollYFloat(max(top-imgui.WindowHeight()/2, 0))
		}
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, imgui.Vec2{})
		kit.Rows(g.lines, func(line int) {
			for row := line; row < rows; row += g.lines {
				if row > line {
					imgui.SameLineV(0, kit.Px(blockGap))
				}
				e.row(t, row, order[row*scene.PaletteRow:min((row+1)*scene.PaletteRow, len(order))], g.pitch)
			}
		})
		imgui.PopStyleVar()
		e.scrolledTo = e.Selection.Material
		e.carry(t)
	}
	imgui.EndChild()
}

func (e *materials) swatchMenu() {
	menu := e.menuAsked
	e.menuAsked = false
	kit.ContextMenu("swatch", menu, func() {
		e.Actions.MenuItem(e.Actions.Get("material.merge"))
		e.Actions.MenuItem(e.Actions.Get("material.remove-unused"))
	})
}

func (e *materials) row(t world.Materials, row int, ids []world.MaterialID, pitch float32) {
	name := ""
	if notes := e.Doc.Shown().Palette.Notes; row < len(notes) {
		name = notes[row]
	}
	for i, id := range ids {
		if i > 0 {
			imgui.SameLine()
		}
		e.swatch(t, id, name, pitch)
	}
	if !e.showsNames {
		return
	}
	imgui.SameLineV(0, float32(scene.PaletteRow-len(ids))*pitch+kit.Px(2))
	kit.PushFont(kit.Small)
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: kit.Px(4), Y: float32(int(pitch-imgui.FontSize()) / 2)})
	imgui.PushStyleColorU32(imgui.ColFrameBg, 0)
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
	if label := fmt.Sprint("Row ", row+1); kit.TextField(label, &name, label) {
		e.Doc.ProposeSettings("Name a row of the palette", func(s *scene.Settings) { s.Palette = change.NameRow(s.Palette, row, name) })
	}
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	imgui.PopFont()
}

func (e *materials) swatch(t world.Materials, id world.MaterialID, rowName string, pitch float32) {
	from, to, _ := kit.Blank(fmt.Sprint("Swatch ", id), imgui.Vec2{X: pitch, Y: pitch})
	asksMenu := imgui.IsItemClickedV(imgui.MouseButtonRight)
	if imgui.IsItemActivated() || asksMenu {
		e.Doc.Settle()
		e.Selection.Material, e.menuAsked = id, asksMenu
	}
	if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		e.carried = id
	}
	target := e.carried != world.Air && !e.bySubstance && imgui.IsMouseHoveringRect(from, to)
	if target && imgui.IsMouseReleased(imgui.MouseButtonLeft) {
		e.Doc.ProposeSettings("Reorder the palette", func(s *scene.Settings) { s.Palette = change.Reorder(s.Palette, t, e.carried, id) })
	}
	used := e.usage.Has(id)
	if imgui.IsItemHovered() && e.carried == world.Air {
		tip := kit.Tip{Title: words.MaterialName(t, id), Help: "Drag it to another place."}
		if e.bySubstance {
			tip.Help = "Drag it to the row of another substance."
		}
		if rowName != "" {
			tip.Title += " · " + rowName
		}
		if e.counted != nil {
			tip.Help = map[bool]string{true: "In use. ", false: "Not in use. "}[used] + tip.Help
		}
		kit.Tooltip(tip)
	}
	kit.DrawChip(from, to, kit.Chip{Colour: kit.Opaque(t[id].Colour), Badge: inspect.BadgeOf(t[id]), Marked: used, Selected: id == e.Selection.Material, Lit: target || imgui.IsItemHovered()})
}

// carry shows the swatch that is being dragged, and scrolls when it is past either end.
func (e *materials) carry(t world.Materials) {
	if !imgui.IsMouseDown(imgui.MouseButtonLeft) || e.carried == world.Air {
		e.carried = world.Air
		return
	}
	at, side := imgui.MousePos(), kit.Px(leastPitch)
	imgui.ForegroundDrawListViewportPtr().AddRectFilledV(at.Add(imgui.Vec2{X: side / 2, Y: side / 2}), at.Add(imgui.Vec2{X: 1.5 * side, Y: 1.5 * side}),
		kit.Pack(kit.Opaque(t.At(e.carried).Colour)), kit.Px(3), 0)
	if past := at.Y - min(max(at.Y, imgui.WindowPos().Y), imgui.WindowPos().Y+imgui.WindowHeight()); past != 0 {
		imgui.SetScrollYFloat(max(imgui.ScrollY()+past/4, 0))
		e.Stage.Restless = true
	}
}
