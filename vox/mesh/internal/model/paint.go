package model

import (
	"slices"

	"karst/world"
)

// A Paint is how one point of a model looks, and whose it is.
type Paint struct {
	Surface, Part uint16
	Colour        [3]uint8 // sRGB
	Dark          bool     // its surface glows, but not here
	Mapped        bool     // its finish is its own, and not that of its surface
	Finish        [3]uint8 // if so, in levels
}

func (m *Model) finishOf(p Paint) (f Finish) {
	for i, amount := range m.Surfaces[p.Surface].Finish {
		if f[i] = Share(amount); p.Mapped {
			f[i] = float32(p.Finish[i]) / 255
		}
	}
	return f
}

// Clear reports whether a paint is glass.
func (m *Model) Clear(p Paint) bool { return m.finishOf(p)[Transparency] > 0 }

// Material returns the voxel material for a paint.
func (m *Model) Material(p Paint) world.Material {
	s, finish := &m.Surfaces[p.Surface], m.finishOf(p)
	material := world.Plain(s.Name, p.Colour[0], p.Colour[1], p.Colour[2])
	switch material.Kind = finish.kind(); material.Kind {
	case world.Glass:
		if material.Transparency = finish[Transparency]; s.IOR >= 1 {
			material.IOR = min(s.IOR, 3)
		}
	case world.Metal:
		material.Metal = finish[Metal]
	}
	if material.Kind != world.Diffuse {
		material.Roughness = finish[Roughness]
	}
	if !p.Dark {
		material.Emission = s.emission
	}
	if material.Emission > 0 && material.Kind != world.Glass && material.Kind != world.Metal {
		material.Kind = world.Emit
	}
	return material
}

// Family returns what is the same for paints that may be merged. A finish from a map counts only roughly, or each texel would need a material.
func (m *Model) Family(p Paint) world.Material {
	p.Colour = [3]uint8{}
	if f := &p.Finish; p.Mapped {
		const third = 86 // of the levels
		f[Metal] = min(f[Metal], 1) * 255
		if f[Transparency] > 0 {
			f[Transparency] = f[Transparency]/third*third + third/2
		}
		if m.finishOf(p)[Roughness] < glossy {
			f[Roughness] = 0
		} else {
			f[Roughness] = 255
		}
	}
	return m.Material(p).Appearance()
}

// Over returns an opaque paint as it looks through a clear one.
func (m *Model) Over(top, under Paint) Paint {
	through := m.finishOf(top)[Transparency]
	for c, level := range top.Colour {
		under.Colour[c] = SRGB(linearOf[level]*(1-through) + linearOf[under.Colour[c]]*through)
	}
	return under
}

// Varies reports whether a triangle's paint differs from place to place.
func (m *Model) Varies(t *Triangle) bool {
	s := &m.Surfaces[t.Surface]
	return s.Texture != nil || s.glow != nil || s.Opacity.Texture != nil || s.Maps != [3]Map{} || t.Tint[0] != t.Tint[1] || t.Tint[0] != t.Tint[2]
}

// Opaque reports whether no surface can be clear or cut out anywhere.
func (m *Model) Opaque() bool {
	return !slices.ContainsFunc(m.Surfaces, func(s Surface) bool { return s.Blended || s.Cutoff > 0 || s.Finish[Transparency] > 0 })
}

// Patchy reports whether a triangle may be opaque in one place, and clear or cut out in another.
func (m *Model) Patchy(t *Triangle) bool {
	s := &m.Surfaces[t.Surface]
	masked := s.Opacity.Texture != nil || s.Texture.HasAlpha() || t.Tint[0][3] != t.Tint[1][3] || t.Tint[0][3] != t.Tint[2][3]
	return masked && (s.Blended || s.Cutoff > 0) || s.Maps[Transparency].Texture != nil
}

// Where a map is within these of either end, it means that end: lossy pictures and painters both fall a little short.
const (
	leastCover, mostCover = 0.06, 0.9
	leastMetal            = 0.2
	leastTransparency     = 0.1
	leastGlow             = 0.1
)

// A sample is one point of a surface.
type sample struct {
	colour, light [3]float32
	finish        Finish
}

func (m *Model) sampleAt(i int, weights [3]float32) (at sample, shows bool) {
	t := &m.Triangles[i]
	s := &m.Surfaces[t.Surface]
	var uv uvs
	var tint [4]float32
	for n, w := range weights {
		for c := range uv[0] {
			if uv[0][c] += w * t.UV[n][c]; i < len(m.secondUVs) {
				uv[1][c] += w * m.secondUVs[i][n][c]
			}
		}
		for c, v := range t.Tint[n].linear() {
			tint[c] += w * v
		}
	}
	texel, lit := s.Texture.at(uv), s.glow.at(uv)
	for c := range at.colour {
		at.colour[c], at.light[c] = s.Colour[c]*tint[c]*texel[c], lit[c]
	}
	least := Finish{Metal: leastMetal, Transparency: leastTransparency}
	for c, amount := range s.Finish {
		if at.finish[c] = Share(amount * s.Maps[c].at(uv)); s.Maps[c].Texture != nil && at.finish[c] < least[c] {
			at.finish[c] = 0
		}
	}
	opacity := s.Opacity
	if opacity.Texture == nil && s.Texture.HasAlpha() {
		opacity = Map{Texture: s.Texture, Channel: Alpha}
	}
	if !s.Blended {
		return at, !(s.Colour[3]*tint[3]*opacity.at(uv) < s.Cutoff)
	}
	cover := tint[3] * opacity.sharpAt(uv)
	if cover < mostCover {
		at.finish[Transparency] = 1 - cover*(1-at.finish[Transparency])
	}
	return at, cover >= leastCover
}

// PaintAt returns a triangle's paint at some points, each given as the weights of its corners, and whether half of them show.
// It is the mean of those that show and are of the commonest kind, so that neither a hole nor a neighbour stains it.
func (m *Model) PaintAt(i int, points ...[3]float32) (Paint, bool) {
	var kinds [3]struct { // plain, metal and glass
		sample
		count float32
	}
	shown, sum := 0, &kinds[0]
	for _, weights := range points {
		at, shows := m.sampleAt(i, weights)
		if !shows {
			continue
		}
		own := &kinds[0]
		switch at.finish.kind() {
		case world.Metal:
			own = &kinds[1]
		case world.Glass:
			own = &kinds[2]
		}
		for c := range 3 {
			own.colour[c], own.light[c], own.finish[c] = own.colour[c]+at.colour[c], own.light[c]+at.light[c], own.finish[c]+at.finish[c]
		}
		if shown, own.count = shown+1, own.count+1; own.count > sum.count {
			sum = own
		}
	}
	t := &m.Triangles[i]
	s, share := &m.Surfaces[t.Surface], 1/max(sum.count, 1)
	p := Paint{Surface: t.Surface, Part: t.Part, Dark: max(sum.light[0], sum.light[1], sum.light[2])*share < leastGlow}
	var levels [3]uint8
	for c := range 3 {
		if s.glow != nil && !p.Dark {
			sum.colour[c] = sum.light[c] * s.glowColour[c]
		}
		p.Colour[c], levels[c] = SRGB(sum.colour[c]*share), Level(sum.finish[c]*share)
		p.Mapped = p.Mapped || (s.Blended || s.Maps[c].Texture != nil) && levels[c] != Level(s.Finish[c])
	}
	if p.Mapped {
		p.Finish = levels
	}
	return p, 2*shown >= len(points)
}

func (t Tint) linear() [4]float32 {
	return [4]float32{linearOf[t[0]], linearOf[t[1]], linearOf[t[2]], float32(t[3]) / 255}
}

// ColourOf returns that of a point, in linear light.
func (m *Model) ColourOf(p Point) (colour [3]float32) {
	for c := range colour {
		colour[c] = m.Surfaces[0].Colour[c] * linearOf[p.Tint[c]]
	}
	return colour
}
