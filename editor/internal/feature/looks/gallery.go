package looks

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
	"karst/editor/internal/shell"
	"karst/editor/internal/stage"
	"karst/editor/internal/tiles"
	"karst/render"
	"karst/render/look"
	"karst/render/offline"
	"karst/render/ui"
)

// The gallery's layout, in units.
const (
	lookTileWidth = 112
	lookColumns   = 6 // at most
	lookGap       = 8
	lookMargins   = 32 // the popup's padding and scroll bar
)

// gallery shows a picture of every look, and reports a click on one. If managing, the project's can be forgotten.
func (e *Looks) gallery(present look.Look, managing bool) (clicked entry, ok bool) {
	heading, column := "", 0
	// ImGui keeps a popup within the room that the bars leave, and in a cramped window the panel is a bar.
	room := imgui.MainViewport().WorkSize().X - kit.Px(lookMargins)
	columns := min(max(int(room/kit.Px(lookTileWidth+lookGap)), 1), lookColumns)
	for i, each := range e.entries() {
		d := kit.TileDesc{Label: each.title(), Icon: icons.ImageTonality, Width: lookTileWidth, Aspect: 16.0 / 9, Selected: e.Doc.Shown().SameLook(each.look, present)}
		group, tip := "This project", kit.Tip{Title: each.title()}
		usable := each.file == nil || each.file.good
		switch {
		case each.preset:
			group, tip.Help = "Presets", look.PresetHelp(each.name)
		case each.file != nil:
			if group, tip.Help = "Files", each.file.path; each.file.err != nil {
				d.Badge, d.Selected, tip.Help = icons.AlertError, d.Selected && usable, each.file.problem()
			}
		case managing:
			tip.Help = "A right click forgets it."
		}
		if usable {
			d.Picture = e.pictures.of(e, each)
		}
		if group != heading {
			heading, column = group, 0
			kit.Styled(heading, kit.Medium, kit.ColorText)
		}
		if column%columns > 0 {
			imgui.SameLineV(0, kit.Px(lookGap))
		}
		column++
		if kit.Tile(fmt.Sprint(i), d) && usable {
			clicked, ok = each, true
		}
		if managing && !each.preset && each.file == nil && imgui.IsItemClickedV(imgui.MouseButtonRight) {
			e.forget(each.name)
			e.Notices.Toast(kit.Info, "Forgot “"+each.name+"”. "+e.Actions.Key("edit.undo")+" brings it back.")
		}
		kit.Tooltip(tip)
	}
	e.pictures.renderWanted(e)
	return clicked, ok
}

// pictures holds the gallery's pictures. A preset's comes with the program; any other look's is rendered from the view.
type pictures struct {
	presets  stage.Textures[string]
	rendered stage.Textures[look.Look] // nil for one that could not be made
	wanted   []look.Look
	job      *shell.Job
}

func (p *pictures) of(e *Looks, each entry) *ui.Texture {
	if !each.preset {
		l := e.Doc.Shown().Pictured(each.look)
		texture, tried := p.rendered[l]
		if !tried {
			p.wanted = append(p.wanted, l)
		}
		return texture
	}
	return p.presets.Get(&e.Stage.Picture, each.name, func() image.Image {
		picture, _ := jpeg.Decode(bytes.NewReader(tiles.Look(each.name))) // a tile with no picture shows an icon
		return picture
	})
}

func (p *pictures) forgetRendered() {
	p.job.Stop()
	p.rendered.Release()
}

// maxLookPictures bounds their GPU memory at 40 MB.
const maxLookPictures = 512

// renderWanted starts on the pictures that the gallery lacked in this frame.
func (p *pictures) renderWanted(e *Looks) {
	wanted := p.wanted
	p.wanted = nil
	if len(wanted) == 0 || p.job != nil || e.Stage.Picture.GPU() == nil {
		return
	}
	if len(p.rendered) > maxLookPictures {
		p.forgetRendered()
	}
	scene, opened := e.Stage.Scene(), e.Doc.Opened
	scene.View, scene.Width, scene.Height = render.Lit, lookTileWidth*3/2, lookTileWidth*27/32
	o := render.StillOptions{Samples: offline.DefaultSamples(e.Stage.Picture.Device()) / 4, Denoise: true}
	aside := e.Stage.Picture.Aside()
	p.job = e.Jobs.Start("Picturing the looks", func(ctx context.Context, report func(float64)) func() {
		pictures := map[look.Look]image.Image{}
		// A look that cannot be pictured keeps its icon; choosing it shows why.
		_ = aside(func(r *render.Renderer) error {
			for i, l := range wanted {
				scene.Look = l
				if r.Still(ctx, scene, o) == nil {
					if picture, err := r.Screen(); err == nil {
						pictures[l] = picture
					}
				}
				report(float64(i+1) / float64(len(wanted)))
			}
			return nil
		})
		return func() {
			p.job = nil
			if e.Doc.Opened == opened {
				for _, l := range wanted {
					p.rendered.Get(&e.Stage.Picture, l, func() image.Image { return pictures[l] })
				}
			}
		}
	})
}
