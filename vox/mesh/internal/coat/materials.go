package coat

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/model"
	"karst/world"
)

// A palette has a square for each id of the table, row by row. That of air stands for any id beyond the table.
type palette struct{ across, ids int }

// swatch is in texels. An engine compresses blocks of 4 × 4, and a block of one colour keeps it.
const swatch = 4

func (c *Coat) palette() palette {
	p := palette{4, len(c.Table)}
	for p.across*p.across < p.ids {
		p.across *= 2
	}
	return p
}

func (p palette) square(id world.MaterialID) image.Rectangle {
	if int(id) >= p.ids {
		id = world.Air
	}
	at := image.Pt(int(id)%p.across, int(id)/p.across).Mul(swatch)
	return image.Rectangle{at, at.Add(image.Pt(swatch, swatch))}
}

func (p palette) uv(id world.MaterialID) [2]float32 {
	at, side := p.square(id).Min, float32(p.across*swatch)
	return [2]float32{float32(at.X+swatch/2) / side, float32(at.Y+swatch/2) / side}
}

func (p palette) picture(all []level.Material, colour func(level.Material) color.NRGBA) []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, p.across*swatch, p.across*swatch))
	draw.Draw(picture, picture.Rect, image.Black, image.Point{}, draw.Src)
	for _, m := range all {
		square, c := p.square(m.ID), colour(m)
		for i := range swatch * swatch {
			picture.SetNRGBA(square.Min.X+i%swatch, square.Min.Y+i/swatch, c)
		}
	}
	return PNG(picture)
}

// PNG returns a picture as a file.
func PNG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // only an empty picture fails
	return file.Bytes()
}

// A Use is a sort on one page of the atlas, which is one material of a file. The page is 0 for a sort that is not in the atlas.
type Use struct {
	Sort level.Sort
	Page int
}

// Furnish gives a level a material for each use, and the palette's pictures. Its first pictures are left for the pages of the
// atlas. ids is the world's materials that have triangles.
func (c *Coat) Furnish(l *level.Level, uses []Use, ids []world.MaterialID, pages int) {
	if c.oneEach() {
		for _, u := range uses {
			l.Materials = append(l.Materials, c.own(u.Sort))
		}
		return
	}
	l.Pictures = make([][]byte, pages)
	cubic := *c // so the palette has the rock's colours too, for the models that keep their cubes
	cubic.Cubic = true
	s := swatches{Coat: &cubic, level: l, brightest: map[level.Sort]float32{}}
	for _, id := range ids {
		if sort := s.sortOf(id); !c.Lit(sort) {
			m := level.MaterialOf(c.Table, id)
			s.all, s.brightest[sort] = append(s.all, m), max(s.brightest[sort], m.Emission)
		}
	}
	for _, u := range uses {
		if u.Sort >= 0 { // of the meshes that are water alone
			l.Materials = append(l.Materials, c.own(u.Sort))
			continue
		}
		m := level.Material{Material: world.Material{Name: sortNames[u.Sort], Colour: [3]uint8{255, 255, 255}, Roughness: 1}, Unlit: c.Lit(u.Sort), Blended: c.Blended}
		if c.InAtlas(u.Sort) {
			m.Albedo = &level.Texture{Picture: u.Page, Crisp: u.Sort != rock || !c.Smooth}
		} else if !m.Unlit {
			s.addTextures(&m, u.Sort)
		}
		if u.Page > 0 {
			m.Name = fmt.Sprint(m.Name, " ", u.Page+1)
		}
		l.Materials = append(l.Materials, m)
	}
}

// swatches makes each picture of a palette when a material first needs it.
type swatches struct {
	*Coat
	level                *level.Level
	all                  []level.Material
	brightest            map[level.Sort]float32
	albedo, finish, glow *level.Texture
}

func (s *swatches) texture(made **level.Texture, colour func(level.Material) color.NRGBA) *level.Texture {
	if *made == nil {
		*made, s.level.Pictures = &level.Texture{Picture: len(s.level.Pictures), Crisp: true}, append(s.level.Pictures, s.palette().picture(s.all, colour))
	}
	return *made
}

func (s *swatches) addTextures(m *level.Material, sort level.Sort) {
	own := slices.DeleteFunc(slices.Clone(s.all), func(m level.Material) bool { return s.sortOf(m.ID) != sort })
	share := func(v float32) uint8 { return uint8(v*255 + 0.5) }
	m.Albedo = s.texture(&s.albedo, func(m level.Material) color.NRGBA {
		c := color.NRGBA{m.Colour[0], m.Colour[1], m.Colour[2], 255}
		if s.Blended {
			c.A = share(level.Opacity(m.Material))
		}
		return c
	})
	m.Roughness, m.Metal, m.Transparency, m.IOR = own[0].Roughness, own[0].Metal, own[0].Transparency, own[0].IOR
	if slices.ContainsFunc(own, func(o level.Material) bool {
		return o.Roughness != m.Roughness || o.Metal != m.Metal || o.Transparency != m.Transparency
	}) {
		m.Roughness, m.Metal, m.Transparency = 1, 1, float32(math.Ceil(float64(m.Transparency)))
		m.Finish = s.texture(&s.finish, func(m level.Material) color.NRGBA {
			return color.NRGBA{share(m.Transparency), share(m.Roughness), share(m.Metal), 255}
		})
	}
	if m.Emission = s.brightest[sort]; m.Emission > 0 {
		m.Glow = s.texture(&s.glow, func(m level.Material) color.NRGBA {
			rgb, strength := m.Linear(), m.Emission/max(s.brightest[s.sortOf(m.ID)], 1e-9)
			return color.NRGBA{model.SRGB(rgb[0] * strength), model.SRGB(rgb[1] * strength), model.SRGB(rgb[2] * strength), 255}
		})
	}
}

// Refractions reports whether clear materials that share one of a file's differ in their index of refraction, which no texture holds.
func (c *Coat) Refractions(ids []world.MaterialID) bool {
	const noticed = 0.05
	first := map[level.Sort]float32{}
	return !c.Blended && slices.ContainsFunc(ids, func(id world.MaterialID) bool {
		sort, index := c.sortOf(id), c.Table.At(id).IOR
		if _, known := first[sort]; !known {
			first[sort] = index
		}
		return (sort == glass || sort == water) && math.Abs(float64(first[sort]-index)) > noticed
	})
}
