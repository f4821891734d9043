package sheet

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"karst/internal/sysfont"
)

// ownFonts are the regular one and the bold.
var ownFonts = sync.OnceValue(func() map[bool]*sfnt.Font {
	regular, _ := sfnt.Parse(goregular.TTF) // both are built in
	bold, _ := sfnt.Parse(gobold.TTF)
	return map[bool]*sfnt.Font{false: regular, true: bold}
})

func has(f *sfnt.Font, r rune) bool {
	glyph, err := f.GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// width returns the units that a text takes. A character that Karst's own fonts lack is taken to be square.
func (st style) width(words string) (units float64) {
	const em = 1000
	f := ownFonts()[st.bold]
	for _, r := range words {
		advance := fixed.I(em)
		if glyph, err := f.GlyphIndex(nil, r); err == nil && glyph != 0 {
			advance, _ = f.GlyphAdvance(nil, glyph, advance, font.HintingNone)
		}
		units += float64(advance) / 64 / em * st.size
	}
	return units
}

// otherFonts returns those of the system that have the characters which Karst's own lack.
func (s *Sheet) otherFonts() (fonts []*sfnt.Font) {
	var lacking []rune
	for _, m := range s.marks {
		if m.text != nil {
			lacking = append(lacking, slices.DeleteFunc([]rune(m.text.words), func(r rune) bool { return has(ownFonts()[false], r) })...)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	for _, face := range sysfont.Find(lacking, "") {
		if all, err := sfnt.ParseCollection(face.File); err == nil {
			if f, err := all.Font(face.Index); err == nil {
				fonts = append(fonts, f)
			}
		}
	}
	return fonts
}

// Image paints the sheet so many pixels wide.
func (s *Sheet) Image(ctx context.Context, width int) (*image.RGBA, error) {
	p := painter{scale: float64(width) / s.size[0], others: s.otherFonts()}
	p.to = image.NewRGBA(image.Rect(0, 0, width, int(math.Round(s.size[1]*p.scale))))
	for _, m := range s.marks {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case m.text != nil:
			p.write(m.colour, m.text)
		case m.width > 0:
			p.fill(m.colour, outlines(m.paths, m.width))
		default:
			p.fill(m.colour, m.paths)
		}
	}
	return p.to, nil
}

// outlines returns the shapes that some lines cover.
func outlines(lines [][]point, width float64) (shapes [][]point) {
	for _, line := range lines {
		for i, p := range line {
			if width > 1 {
				shapes = append(shapes, disc(p, width/2))
			}
			if i > 0 {
				shapes = append(shapes, clockwise(band(line[i-1], p, width/2, width/2)))
			}
		}
	}
	return shapes
}

type painter struct {
	to     *image.RGBA
	scale  float64 // pixels in a unit
	others []*sfnt.Font
	raster vector.Rasterizer
}

// fill paints shapes one at a time, each within its own box, so the cost follows their area and not the page's.
func (p *painter) fill(c color.NRGBA, shapes [][]point) {
	ink := image.NewUniform(c)
	for _, shape := range shapes {
		var bounds image.Rectangle
		for _, at := range shape {
			x, y := int(math.Floor(at[0]*p.scale)), int(math.Floor(at[1]*p.scale))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
		if bounds = bounds.Intersect(p.to.Rect); bounds.Empty() {
			continue
		}
		p.raster.Reset(bounds.Dx(), bounds.Dy())
		for i, at := range shape {
			x, y := float32(at[0]*p.scale-float64(bounds.Min.X)), float32(at[1]*p.scale-float64(bounds.Min.Y))
			if i == 0 {
				p.raster.MoveTo(x, y)
			} else {
				p.raster.LineTo(x, y)
			}
		}
		p.raster.ClosePath()
		p.raster.DrawOp = draw.Over
		p.raster.Draw(p.to, bounds, ink, image.Point{})
	}
}

func (p *painter) write(c color.NRGBA, t *text) {
	left := t.at[0] - t.align*t.width(t.words)
	pen := font.Drawer{Dst: p.to, Src: image.NewUniform(c), Dot: fixed.Point26_6{X: fixed.Int26_6(64 * left * p.scale), Y: fixed.Int26_6(64 * t.at[1] * p.scale)}}
	fonts := append([]*sfnt.Font{ownFonts()[t.bold]}, p.others...)
	for _, r := range t.words {
		f := fonts[max(slices.IndexFunc(fonts, func(f *sfnt.Font) bool { return has(f, r) }), 0)]
		pen.Face, _ = opentype.NewFace(f, &opentype.FaceOptions{Size: t.size * p.scale, DPI: 72}) // it has no way to fail
		pen.DrawString(string(r))
	}
}
