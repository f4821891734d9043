package ui

import (
	"image/color"

	"karst/render/gpu"
)

// A style is a way to draw triangles. ImGui asks only for general; the others give the same pixels
// for less work where they apply, which is most of the window.
type style int

const (
	general     style = iota // texture times colour, blended
	solid                    // one opaque colour
	translucent              // one colour, blended
	picture                  // an opaque texture, untinted
	styles
)

// worthSwitching is the area, in square pixels, that a run of triangles must cover to get a style
// of its own. Below it, lavapipe spends more on changing pipeline than the cheaper shader saves.
const worthSwitching = 4096

var white = color.NRGBA{255, 255, 255, 255}

// styleOf gives the cheapest style that draws a triangle correctly.
func styleOf(a, b, c *gpu.Vertex, t *Texture, atlas *textureData) style {
	switch {
	case a.Color != b.Color || a.Color != c.Color:
		return general
	case t.Opaque && a.Color == white:
		return picture
	case atlas == nil || a.UV != b.UV || a.UV != c.UV:
		return general
	}
	// ImGui fills shapes from a white texel of its atlas.
	pixels := atlas.picture()
	switch {
	case pixels.NRGBAAt(int(a.UV[0]*float32(atlas.width)), int(a.UV[1]*float32(atlas.height))) != white:
		return general
	case a.Color.A == 255:
		return solid
	}
	return translucent
}

func area(a, b, c [2]float32) float32 {
	twice := (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
	return max(twice, -twice) / 2
}

// drawRuns draws whole, which covers the given indices, giving each large run of triangles its cheapest style.
func (r *Renderer) drawRuns(c *gpu.Commands, whole gpu.Triangles, indices []uint16, vertices []gpu.Vertex, t *Texture, atlas *textureData) {
	drawn := 0
	drawUpTo := func(end int, s style) {
		if end > drawn {
			part := whole
			part.Painter, part.FirstIndex, part.Indices = r.painters[s], whole.FirstIndex+drawn, end-drawn
			c.Draw(part)
			drawn = end
		}
	}
	run, start, covered := general, 0, float32(0)
	endRun := func(end int) {
		// A picture is never left to the general style, which would heed its alpha.
		if run == picture || run != general && covered >= worthSwitching {
			drawUpTo(start, general)
			drawUpTo(end, run)
		}
	}
	for i := 0; i+2 < len(indices) && !r.plain; i += 3 {
		p, q, s := &vertices[indices[i]], &vertices[indices[i+1]], &vertices[indices[i+2]]
		if next := styleOf(p, q, s, t, atlas); next != run {
			endRun(i)
			run, start, covered = next, i, 0
		}
		covered += area(p.Pos, q.Pos, s.Pos)
	}
	endRun(len(indices))
	drawUpTo(len(indices), general)
}
