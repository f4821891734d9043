// Package materials is the panel in which materials are chosen and edited, and palettes coming in and going out.
package materials

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/render"
	"karst/scene"
	"karst/tools/workpiece"
	"karst/viewport"
	"karst/world"
)

type materials struct {
	feature.Env
	scrolledTo            world.MaterialID // the last chosen one that the panel brought into view
	carried               world.MaterialID // the one that is being dragged
	names                 *bool            // whether the user wants the rows' names, if they have said
	showsNames, menuAsked bool
	bySubstance           bool // the palette shows the game's rows
	sorted                struct {
		table   world.Materials
		palette scene.Palette
		rows    []gameRow
	}
	unfolded struct{ traits, games bool }
	previews *previews
	census
	blocks inspect.BlockPicker
	match  blockMatch
}

// New returns the feature.
func New(env feature.Env) feature.Feature {
	e := &materials{Env: env, previews: new(previews)}
	return feature.Feature{
		Actions: []shell.Action{
			{ID: "palette.import", Title: "Import palette…", Icon: icons.ImagePalette,
				Help: "Take colours from a PNG, .gpl, .hex, .pal or Adobe swatch file.", Run: e.askPalette},
			{ID: "palette.export", Title: "Export palette…", Icon: icons.FileFileDownload,
				Help: "Write the materials' colours as PNG, .gpl, .hex, .pal or Adobe swatches.", Run: e.exportPalette},
			{ID: "material.merge", Title: "Merge the material…", Icon: icons.EditorMergeType,
				Help: "Give all that is of the chosen material another, and remove it.", Enabled: func() bool { return len(e.Doc.World().Materials) > 2 }, Run: e.askMerge},
			{ID: "material.remove-unused", Title: "Remove unused materials", Icon: icons.ContentDeleteSweep,
				Help: "Those in use have a folded corner, and stay.", Run: e.removeUnused},
		},
		Panels: []shell.Panel{{Title: shell.MaterialsPanel, Place: shell.RightTop, Rank: 1, Icon: icons.ImagePalette,
			Help: "The palette: colour, glow, metal, glass and water.", Body: e.panel}},
		Reset: e.reset, Drop: e.drop, Poll: e.count, Close: e.stopCounting,
		Working: func() bool { return e.done != nil },
	}
}

func (e *materials) reset() {
	e.stopCounting()
	*e = materials{Env: e.Env, previews: e.previews}
	if e.Doc.Session.Source() != "" || workpiece.Rockless(e.Doc.Current()) {
		e.takeUpOwnMaterial()
	}
}

// editorRoom is the height, in units, that the palette leaves for the chosen material's first rows.
const editorRoom = 88

func (e *materials) panel() {
	t := e.Doc.ShownWorld().Materials
	if len(t) < 2 {
		kit.Hint("A material is a voxel's colour and finish. This world has none yet.")
		if kit.ButtonWith("New material", icons.ContentAdd, kit.Secondary, kit.Fill) {
			e.addMaterial()
		}
		e.Actions.Button("palette.import", icons.ImagePalette, kit.Secondary)
		return
	}
	e.Selection.Material = max(min(e.Selection.Material, world.MaterialID(len(t)-1)), 1)
	if most := max(imgui.ContentRegionAvail().Y-imgui.FrameHeightWithSpacing()-kit.Px(editorRoom), kit.Px(2*namedPitch)); e.bySubstance {
		e.gamePalette(t, most)
	} else {
		e.palette(t, most)
	}
	e.swatchMenu()
	if kit.IconButton(icons.ContentAdd, false, kit.Tip{Title: "New material", Help: "It starts as a copy of the chosen one."}) {
		e.addMaterial()
	}
	imgui.SameLine()
	e.Actions.Icons(kit.IconButton, "palette.import", "palette.export", "material.merge", "material.remove-unused")
	imgui.SameLine()
	kit.AlignRight(2*imgui.FrameHeight() + imgui.CurrentStyle().ItemSpacing().X)
	if kit.IconButton(icons.HardwareVideogameAsset, e.bySubstance, kit.Tip{Title: "Teardown's rows", Help: "Sort the swatches by substance, as the game does. Drag one to another row to change it."}) {
		e.bySubstance, e.scrolledTo = !e.bySubstance, world.Air
	}
	imgui.SameLine()
	if kit.IconButton(icons.ActionViewList, e.showsNames && !e.bySubstance, kit.Tip{Title: "Rows' names", Help: "Show each row beside its name, which you can type. Without them more rows fit."}) {
		e.names, e.bySubstance, e.scrolledTo = new(!e.showsNames || e.bySubstance), false, world.Air
	}
	if t = e.Doc.ShownWorld().Materials; int(e.Selection.Material) < len(t) {
		kit.Scrolling("material", func() { e.materialEditor(t, e.Selection.Material) }) // under a palette that stays in view
	}
}

func (e *materials) addMaterial() {
	e.Doc.Settle()
	w, m := e.Doc.ShownWorld(), world.Plain("", 170, 165, 155)
	if id := e.Selection.Material; id != world.Air && int(id) < len(w.Materials) {
		chosen := w.Materials[e.Selection.Material]
		if m = chosen.Appearance(); m.MadeOf() != chosen.MadeOf() {
			m.Substance = chosen.MadeOf() // it went by its name
		}
		if m.Sways() != chosen.Sways() {
			m.Sway = chosen.Sways()
		}
		m.Block = "" // a copy is made to be changed, and is then matched by its new colour
	}
	if t, id, err := w.Materials.Append(m); !e.Notices.Failed(err) {
		e.Doc.CommitWorld("New material", w.WithMaterials(t))
		e.Selection.Material = id
	}
}

// takeUpOwnMaterial gives the brush a material that a model is made of, as most of a .vox's palette is unused.
func (e *materials) takeUpOwnMaterial() {
	w := e.Doc.World()
	if w.Endless() {
		return
	}
	lens := render.NewLens(viewport.Overview(w, viewport.DefaultFOV, 1), 1)
	for _, y := range []float64{0.5, 0.6, 0.7, 0.4} {
		if pick, ok := viewport.PickAt(e.Doc.View(), lens, world.Sight{}, 0.5, y); ok && !pick.Ground {
			e.Selection.Material = w.Materials.StillOf(pick.Material)
			return
		}
	}
}
