package editor

import (
	"fmt"
	"image/color"
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/render"
	"karst/viewport"
	"karst/vox/palette"
	"karst/world"
)

func colourOf(m world.Material) color.NRGBA {
	return color.NRGBA{m.Colour[0], m.Colour[1], m.Colour[2], 255}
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

func (e *Editor) materialsPanel() {
	t := e.doc.shown().Materials
	e.brush.material = max(min(e.brush.material, world.MaterialID(len(t)-1)), 1)
	e.swatches(t)
	if kit.IconButton(icons.ContentAdd, false, kit.Tip{Title: "New material", Help: "It starts as a copy of the chosen one."}) {
		e.addMaterial()
	}
	imgui.SameLine()
	e.actionIcons(kit.IconButton, "palette.import", "palette.export")
	if t = e.doc.shown().Materials; int(e.brush.material) < len(t) {
		e.materialEditor(t, e.brush.material)
	}
}

func (e *Editor) swatches(t world.Materials) {
	const size, gap, editorHeight = 26, 4, 262 // units
	count := len(t) - 1
	columns := max(int((imgui.ContentRegionAvail().X+kit.Px(gap))/(kit.Px(size)+kit.Px(gap))), 1)
	rowHeight := kit.Px(size) + kit.Px(gap)
	height := min(float32((count+columns-1)/columns)*rowHeight, max(imgui.ContentRegionAvail().Y-kit.Px(editorHeight), 2*rowHeight))
	if imgui.BeginChildStrV("swatches", imgui.Vec2{Y: max(height, 1)}, 0, 0) {
		columns = grid(count, size, gap, func(i int) {
			id := world.MaterialID(i + 1)
			if kit.Swatch(fmt.Sprint(id), colourOf(t[id]), badgeOf(t[id]), size, id == e.brush.material) {
				e.doc.settle()
				e.brush.material = id
			}
			kit.Tooltip(kit.Tip{Title: materialName(t, id)})
		})
		if e.panels.revealMaterial {
			imgui.SetScrollYFloat(max(float32((int(e.brush.material)-1)/columns)*rowHeight-height/2, 0))
			e.panels.revealMaterial = false
		}
	}
	imgui.EndChild()
}

func (e *Editor) addMaterial() {
	w, m := e.doc.shown(), world.Plain("", 170, 165, 155)
	if int(e.brush.material) < len(w.Materials) {
		m = w.Materials[e.brush.material].Appearance()
	}
	if t, id, err := w.Materials.Append(m); !e.failed(err) {
		e.doc.commit("New material", w.WithMaterials(t))
		e.brush.material, e.panels.revealMaterial = id, true
	}
}

func (e *Editor) materialEditor(t world.Materials, id world.MaterialID) {
	m, c := t[id], colourOf(t[id])
	slider := func(label string, value *float32, r kit.Range, help string) {
		kit.SliderRow(label, value, r)
		tipped(label, help)
	}
	imgui.PushIDInt(int32(id))
	kit.TextRow("Name", &m.Name, fmt.Sprint("Material ", id))
	kit.ColorRow("Colour", &c)
	m.Colour = [3]uint8{c.R, c.G, c.B}
	slider("Emission", &m.Emission, kit.Range{Max: 64, Unit: "×", Decimals: 1}, "The light it gives, as a multiple of its colour.")
	slider("Roughness", &m.Roughness, kit.Range{Max: 1, Decimals: 2}, "0 is polished.")
	slider("Metal", &m.Metal, kit.Range{Max: 1, Decimals: 2}, "1 is bare metal.")
	slider("Transparency", &m.Transparency, kit.Range{Max: 1, Decimals: 2}, "1 is clear.")
	slider("Refraction", &m.IOR, kit.Range{Min: 1, Max: 3, Decimals: 2}, "The refractive index: 1.33 for water, 1.5 for glass.")
	for bit, name := range world.TraitNames {
		on := m.Traits>>bit&1 != 0
		if kit.CheckRow(capitalised(name), &on) {
			m.Traits ^= 1 << bit
		}
		kit.Tooltip(kit.Tip{Title: capitalised(name), Help: traitHelp[bit]})
	}
	imgui.PopID()
	if m.Traits&^t[id].Traits&world.Water != 0 && m.Transparency == 0 {
		m.Transparency, m.IOR, m.Roughness = 0.85, 1.33, 0.02
	}
	if m == t[id] {
		return
	}
	if old := t[id]; m.Emission != old.Emission || m.Metal != old.Metal || m.Transparency != old.Transparency {
		m.Kind = kindOf(m)
	}
	e.doc.propose("Change "+materialName(t.With(id, m), id), e.doc.shown().WithMaterials(t.With(id, m)))
}

var traitHelp = [len(world.TraitNames)]string{
	"It keeps its voxels' shape in the contour looks and in smooth meshes, as masonry should.",
	"It grows tufts, in a look that has them.",
	"The sun shines through it.",
	"It ripples, and takes its colour from its depth.",
	"It spreads over its neighbours, in a look where materials blend.",
	"It keeps a crisp border, in a look where materials blend.",
}

// kindOf returns the .vox family that can hold a material's values.
func kindOf(m world.Material) world.MaterialKind {
	switch {
	case m.Emission > 0:
		return world.Emit
	case m.Transparency > 0 && m.Metal > 0:
		return world.Blend
	case m.Transparency > 0:
		return world.Glass
	case m.Metal > 0:
		return world.Metal
	}
	return world.Diffuse
}

var paletteExtensions = []string{"png", "gpl", "hex"}

func (e *Editor) askPalette() {
	e.askFile(FileQuestion{OpenFile, "Import a palette", filepath.Dir(e.doc.beside("")), "Palettes", paletteExtensions}, e.importPalette)
}

func (e *Editor) importPalette(path string) {
	p, err := palette.ReadFile(path)
	if err != nil {
		e.tell(filepath.Base(path)+" is not a palette Karst can read", sentence(err.Error()))
		return
	}
	e.ask(&dialog{
		title: "Import “" + p.Name + "”", message: "It has " + counted(len(p.Colours), "colour") + ". Add them as new materials, or give them to the materials there are, in order?",
		answers: []answer{
			dismiss("Cancel", nil),
			plain("Recolour", func() {
				t, _ := p.Recolour(e.doc.world().Materials)
				e.doc.commit("Recolour from "+p.Name, e.doc.world().WithMaterials(t))
			}),
			primary("Add", func() {
				if t, ids, err := p.AppendTo(e.doc.world().Materials); !e.failed(err) && len(ids) > 0 {
					e.doc.commit("Import "+p.Name, e.doc.world().WithMaterials(t))
					e.brush.material, e.panels.revealMaterial = ids[0], true
				}
			}),
		},
	})
}

func (e *Editor) exportPalette() {
	e.askFile(FileQuestion{SaveFile, "Export the palette", e.doc.beside("-palette.png"), "Palettes", paletteExtensions}, func(path string) {
		e.guarded(path, func() {
			if !e.failed(palette.WriteFile(path, palette.FromMaterials(e.doc.name(), e.doc.world().Materials))) {
				e.kit.Toast(kit.Success, "Exported "+filepath.Base(path)+".")
			}
		})
	})
}

// takeUpOwnMaterial gives the brush a material that a model is made of, as most of a .vox's palette is unused.
func (e *Editor) takeUpOwnMaterial() {
	w := e.doc.world()
	if w.Endless() {
		return
	}
	lens := render.NewLens(viewport.Overview(w, viewport.DefaultFOV, 1), 1)
	for _, y := range []float64{0.5, 0.6, 0.7, 0.4} {
		if pick, ok := viewport.PickAt(e.view(), lens, world.Sight{}, 0.5, y); ok && !pick.Ground {
			e.brush.material, e.panels.revealMaterial = pick.Material, true
			return
		}
	}
}
