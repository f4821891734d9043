package kit

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/iconvg"

	"karst/render/ui"
)

// An Icon is IconVG data: one of this package's, or any from
// golang.org/x/exp/shiny/materialdesign/icons. Nil is no icon.
type Icon []byte

// iconCache keeps each icon in the font atlas at each size it is drawn, so none is ever resampled.
type iconCache struct {
	rects map[iconKey]imgui.FontAtlasRectId
	place *imgui.FontAtlasRect
}

type iconKey struct {
	data   *byte
	pixels int
}

func (c *iconCache) open() {
	c.rects, c.place = map[iconKey]imgui.FontAtlasRectId{}, imgui.NewFontAtlasRect()
}

func (c *iconCache) close() { c.place.Destroy() }

func (c *iconCache) drop() {
	for _, id := range c.rects {
		if id >= 0 {
			imgui.CurrentIO().Fonts().RemoveCustomRect(id)
		}
	}
	clear(c.rects)
}

// find sets c.place, and reports whether there is anything to draw.
func (c *iconCache) find(icon Icon, pixels int) bool {
	key := iconKey{&icon[0], pixels}
	id, known := c.rects[key]
	if !known {
		id = -1
		if mask, err := rasterise(icon, pixels); err == nil {
			id, _ = ui.AddToAtlas(mask) // a full atlas gives -1 too
		}
		c.rects[key] = id
	}
	return id >= 0 && current.io.Fonts().CustomRect(id, c.place)
}

func rasterise(icon Icon, pixels int) (*image.Alpha, error) {
	mask := image.NewAlpha(image.Rect(0, 0, pixels, pixels))
	var r iconvg.Rasterizer
	r.SetDstImage(mask, mask.Rect, draw.Src)
	return mask, iconvg.Decode(&r, icon, nil)
}

// DrawIcon draws an icon of a size in units around a centre in pixels.
func DrawIcon(list *imgui.DrawList, icon Icon, centre imgui.Vec2, size float32, c color.NRGBA) {
	side, cache := Px(size), &current.icons
	if len(icon) == 0 || side < 1 || !cache.find(icon, int(side)) {
		return
	}
	corner := xy(round(centre.X-side/2), round(centre.Y-side/2))
	list.AddImageV(current.io.Fonts().TexRef(), corner, corner.Add(xy(side, side)), cache.place.Uv0(), cache.place.Uv1(), Pack(c))
}

func (b box) icon(icon Icon, size float32, c color.NRGBA) {
	DrawIcon(imgui.WindowDrawList(), icon, b.centre(), size, c)
}
