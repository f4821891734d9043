package materials

import (
	"cmp"
	"context"
	"image"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/feature"
	"karst/editor/internal/inspect"
	"karst/editor/internal/kit"
	"karst/editor/internal/words"
	"karst/render/ui"
	"karst/scene"
	"karst/scene/texture"
	"karst/world"
)

// previews has a picture of each built-in pattern, made when the picker is first opened.
type previews [len(world.PatternNames)]*ui.Texture

var previewColours = [len(world.PatternNames)][3]uint8{
	world.Rock: {140, 134, 126}, world.Brickwork: {165, 86, 62}, world.Blocks: {168, 158, 138}, world.Cobbles: {128, 126, 124}, world.Planks: {160, 114, 70},
	world.Tiles: {96, 150, 160}, world.Plaster: {205, 196, 178}, world.Sand: {208, 178, 126}, world.BrushedMetal: {160, 165, 172},
}

func patternTitle(p world.Pattern) string {
	switch p {
	case world.LooksPattern:
		return "The look's"
	case world.OwnImages:
		return "Your images"
	}
	return words.Capitalised(strings.ReplaceAll(world.PatternNames[p], "_", " "))
}

// textureRows edits a material's texture. A map arrives later, as a step of its own.
func (e *materials) textureRows(id world.MaterialID, m *world.Material) {
	choice, t := scene.TextureSettings[0], &m.Texture
	kit.Row(choice.Title)
	kit.Picker("texture", patternTitle(t.Pattern), kit.NoChip, imgui.ContentRegionAvail().X, func() bool { return e.patternTiles(t) })
	kit.Tipped(choice.Title, choice.Help)
	for place := 0; place < len(t.Maps) && t.Pattern == world.OwnImages; place++ {
		e.mapRow(id, t, place)
	}
	if t.Maps[world.NormalMap] != (world.Image{}) {
		inspect.Fields(scene.TextureSettings, t, "texture.green_down")
	}
	inspect.Fields(scene.TextureSettings, t, "texture.size", "texture.strength", "texture.bump")
	switch {
	case !t.Own():
	case m.Emission > 0:
		kit.Hint("A texture does not show on what glows.")
	case m.Clear():
		kit.Hint("A texture shows only on the part that is not clear.")
	}
}

func (e *materials) patternTiles(t *world.Texture) (chosen bool) {
	const width, columns = 84, 4 // units
	symbols := [len(world.PatternNames)]kit.Icon{world.LooksPattern: icons.ImagePalette, world.NoPattern: icons.ContentBlock, world.OwnImages: icons.ImagePhotoLibrary}
	drawn := false // one a frame, so that the window stays lively
	for i := range world.PatternNames {
		p, symbol := world.Pattern(i), symbols[i]
		if symbol == nil {
			if symbol = icons.ImageTexture; e.previews[p] == nil && !drawn && e.Stage.Picture.GPU() != nil {
				e.previews[p], drawn, e.Stage.Restless = e.upload(texture.Preview(p, previewColours[p])), true, true
			}
		}
		if i%columns > 0 {
			imgui.SameLine()
		}
		if kit.Tile(world.PatternNames[p], kit.TileDesc{Label: patternTitle(p), Picture: e.previews[p], Icon: symbol, Width: width, Aspect: 1, Selected: p == t.Pattern}) {
			if chosen = true; p != t.Pattern {
				*t = world.NewTexture(p)
			}
		}
	}
	return chosen
}

func (e *materials) upload(picture image.Image) *ui.Texture {
	return e.Stage.Picture.Upload(picture, ui.Sampling{Opaque: true})
}

func (e *materials) mapRow(id world.MaterialID, t *world.Texture, place int) {
	p, name := scene.TextureMaps[place], t.Maps[place].Name()
	imgui.PushIDStr(p.Key)
	defer imgui.PopID()
	kit.RowWithButton(p.Title)
	if kit.ButtonWith(cmp.Or(name, "Choose…"), icons.FileFolderOpen, kit.Secondary, imgui.CalcItemWidth()/kit.Scale()) {
		inspect.AskFile(e.Env, p, "", func(path string) { e.readMap(id, place, path) })
	}
	kit.Tipped(p.Title, p.Help+"\nThe project carries the image. Choose it again after you change it.")
	if kit.ButtonBeside(icons.NavigationClose, name != "", kit.Tip{Title: "Remove the image"}) {
		t.Maps[place] = world.Image{}
	}
}

func (e *materials) readMap(id world.MaterialID, place int, path string) {
	e.Doc.Settle()
	feature.Perform(e.Env, "Reading the image", func(context.Context, func(float64)) (scene.TextureMap, error) { return scene.ReadTextureMap(path) }, func(m scene.TextureMap) {
		w := e.Doc.ShownWorld()
		if int(id) >= len(w.Materials) { // it was undone while the file was being chosen
			return
		}
		table := w.Materials.With(id, m.On(w.Materials[id], place))
		if table[id] != w.Materials[id] && !e.Notices.Failed(table.CheckTextures()) {
			e.Doc.CommitWorld(scene.TextureMaps[place].Title+" of "+words.MaterialName(table, id), w.WithMaterials(table))
		}
	})
}
