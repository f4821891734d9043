package editor

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"karst/editor/internal/kit"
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
)

var noChip color.NRGBA

// lookGallery shows a picture of every look, and reports a click on one. If managing, the project's can be forgotten.
func (e *Editor) lookGallery(present look.Look, managing bool) (clicked lookEntry, ok bool) {
	heading, column := "", 0
	columns := min(max(int(0.8*imgui.MainViewport().Size().X/kit.Px(lookTileWidth+lookGap)), 1), lookColumns)
	for i, entry := range e.allLooks() {
		d := tileDesc{label: entry.title(), icon: icons.ImageTonality, width: lookTileWidth, aspect: 16.0 / 9, selected: sameLook(entry.look, present)}
		group, tip := "This project", kit.Tip{Title: entry.title()}
		usable := entry.file == nil || entry.file.good
		switch {
		case entry.preset:
			group, tip.Help = "Presets", look.PresetHelp(entry.name)
		case entry.file != nil:
			if group, tip.Help = "Files", entry.file.path; entry.file.err != nil {
				d.badge, d.selected, tip.Help = icons.AlertError, d.selected && usable, entry.file.problem()
			}
		case managing:
			tip.Help = "A right click forgets it."
		}
		if usable {
			d.picture = e.looks.pictures.of(e, entry)
		}
		if group != heading {
			heading, column = group, 0
			kit.Styled(heading, kit.Medium, kit.ColorText)
		}
		if column%columns > 0 {
			imgui.SameLineV(0, kit.Px(lookGap))
		}
		if column++; tile(fmt.Sprint(i), d) && usable {
			clicked, ok = entry, true
		}
		if managing && !entry.preset && entry.file == nil && imgui.IsItemClickedV(imgui.MouseButtonRight) {
			e.forgetLook(entry.name)
			e.kit.Toast(kit.Info, "Forgot “"+entry.name+"”. "+e.tip("edit.undo").Shortcut+" brings it back.")
		}
		kit.Tooltip(tip)
	}
	e.looks.pictures.renderWanted(e)
	return clicked, ok
}

// lookPictures holds the gallery's pictures. A preset's comes with the program; any other look's is rendered from the view.
type lookPictures struct {
	presets  map[string]*ui.Texture
	rendered map[look.Look]*ui.Texture // nil for one that could not be made
	wanted   []look.Look
	job      *job
}

func (p *lookPictures) of(e *Editor, entry lookEntry) *ui.Texture {
	if !entry.preset {
		texture, tried := p.rendered[entry.look]
		if !tried {
			p.wanted = append(p.wanted, entry.look)
		}
		return texture
	}
	if p.presets == nil {
		p.presets = map[string]*ui.Texture{}
	}
	if _, tried := p.presets[entry.name]; !tried {
		p.presets[entry.name] = nil // a tile with no picture shows an icon
		if picture, err := jpeg.Decode(bytes.NewReader(tiles.Look(entry.name))); err == nil {
			p.presets[entry.name] = e.painter.Upload(picture, ui.Sampling{})
		}
	}
	return p.presets[entry.name]
}

func (p *lookPictures) forgetRendered() {
	p.job.stop()
	for _, texture := range p.rendered {
		texture.Release()
	}
	p.rendered = nil
}

// maxLookPictures bounds their GPU memory at 40 MB.
const maxLookPictures = 512

// renderWanted starts on the pictures that the gallery lacked in this frame.
func (p *lookPictures) renderWanted(e *Editor) {
	wanted := p.wanted
	if p.wanted = nil; len(wanted) == 0 || p.job != nil || e.shelf.thumbnails.off {
		return
	}
	if len(p.rendered) > maxLookPictures {
		p.forgetRendered()
	}
	scene := render.Scene{World: e.doc.world(), Camera: e.scene.rig.Camera(), Width: lookTileWidth * 3 / 2, Height: lookTileWidth * 27 / 32}
	o := render.StillOptions{Samples: offline.DefaultSamples(e.device.Info()) / 4, Denoise: true}
	aside := e.aside()
	p.job = e.startJob("Picturing the looks", func(ctx context.Context, report func(float64)) func() {
		pictures := map[look.Look]*image.RGBA{}
		// A look that cannot be pictured keeps its icon; choosing it shows why.
		_ = aside(func(r *render.Renderer) error {
			for i, l := range wanted {
				if scene.Look = l; r.Still(ctx, scene, o) == nil {
					pictures[l], _ = r.Screen()
				}
				report(float64(i+1) / float64(len(wanted)))
			}
			return nil
		})
		return func() {
			if p.job = nil; e.doc.world() == scene.World || ctx.Err() == nil {
				p.keep(e, wanted, pictures)
			}
		}
	})
}

func (p *lookPictures) keep(e *Editor, tried []look.Look, pictures map[look.Look]*image.RGBA) {
	if p.rendered == nil {
		p.rendered = map[look.Look]*ui.Texture{}
	}
	for _, l := range tried {
		if _, done := p.rendered[l]; done {
			continue
		}
		if p.rendered[l] = nil; pictures[l] != nil {
			p.rendered[l] = e.painter.Upload(pictures[l], ui.Sampling{})
		}
	}
}
