package model

import (
	"strings"

	"karst/world"
)

// A Surface is a mesh's material.
type Surface struct {
	Finish  world.Material // all but the colour
	Colour  [4]float32     // linear, with opacity; it multiplies the texture and the tint
	Texture *Texture
	Cutoff  float32 // where opacity is below this there is no surface

	glow       *Texture // where this is bright the surface emits, and elsewhere it does not
	glowColour [3]float32
}

// Bare is the colour of a mesh that has none: a light grey, which shows shape well.
var Bare = [4]float32{0.6, 0.6, 0.6, 1}

// White is the colour of a surface that takes all of its own from a texture or from tints.
var White = [4]float32{1, 1, 1, 1}

// Matte returns a surface with no shine.
func Matte(name string, colour [4]float32) Surface {
	const longestName = 64
	name = strings.ToValidUTF8(name[:min(len(name), longestName)], "")
	return Surface{Finish: world.Plain(name, 0, 0, 0), Colour: colour}
}

// SetFinish gives a surface the nearest of Karst's kinds of material.
func (s *Surface) SetFinish(roughness, metal, transparency, ior float32) {
	// Most programs' default is a roughness of 0.5, which nobody means as a gloss.
	const glossy = 0.4
	f := &s.Finish
	switch f.Metal, f.Transparency = Share(metal), Share(transparency); {
	case f.Transparency > 0:
		f.Kind, f.Metal = world.Glass, 0
		if ior >= 1 {
			f.IOR = min(ior, 3)
		}
	case f.Metal > 0:
		f.Kind = world.Metal
	case roughness < glossy:
		f.Kind = world.Plastic
	default:
		return
	}
	f.Roughness = Share(roughness)
}

// SetGlow makes a surface emit, all over or where a texture says. A voxel has one
// colour for both, so a strong glow of another hue replaces the surface's own.
func (s *Surface) SetGlow(light [3]float32, where *Texture) {
	const brightest = 1e4
	peak := max(light[0], light[1], light[2])
	if !(peak > 0) {
		return
	}
	own, emission := max(s.Colour[0], s.Colour[1], s.Colour[2]), max(peak, 1)
	sameHue := own > 0
	for i, c := range light {
		s.glowColour[i] = Share(c / emission)
		d := c/peak - s.Colour[i]/own
		sameHue = sameHue && d*d < 0.01
	}
	switch {
	case where != nil:
		s.glow = where
	case sameHue || peak < own/2:
		emission = peak / own
	default:
		copy(s.Colour[:], s.glowColour[:])
	}
	s.Finish.Emission = min(emission, brightest)
}

// A Paint is how one point of a model looks.
type Paint struct {
	Surface uint16
	Colour  [3]uint8 // sRGB
	Dark    bool     // its surface glows, but not here
}

// Material returns the voxel material for a paint.
func (m *Model) Material(p Paint) world.Material {
	material := m.Surfaces[p.Surface].Finish
	if material.Colour = p.Colour; p.Dark {
		material.Emission = 0
	}
	if material.Emission > 0 && material.Kind != world.Glass && material.Kind != world.Metal {
		material.Kind = world.Emit
	}
	return material
}

// Varies reports whether a triangle's paint differs from place to place.
func (m *Model) Varies(t *Triangle) bool {
	s := &m.Surfaces[t.Surface]
	return s.Texture != nil || s.glow != nil || t.Tint[0] != t.Tint[1] || t.Tint[0] != t.Tint[2]
}

// PaintAt returns a triangle's mean paint at some points, each given as the weights of
// its corners. It reports whether there is a surface there.
func (m *Model) PaintAt(t *Triangle, points ...[3]float32) (Paint, bool) {
	s, share := &m.Surfaces[t.Surface], 1/float32(len(points))
	var colour, light [4]float32
	for _, weights := range points {
		var uv [2]float32
		var tint [4]float32
		for i, w := range weights {
			uv[0], uv[1] = uv[0]+w*t.UV[i][0], uv[1]+w*t.UV[i][1]
			for c, v := range t.Tint[i].linear() {
				tint[c] += w * v
			}
		}
		texel, lit := s.Texture.at(uv), s.glow.at(uv)
		for c := range colour {
			colour[c] += share * s.Colour[c] * tint[c] * texel[c]
			light[c] += share * lit[c]
		}
	}
	const leastGlow = 0.1
	p := Paint{Surface: t.Surface, Dark: max(light[0], light[1], light[2]) < leastGlow}
	for c := range p.Colour {
		if s.glow != nil && !p.Dark {
			colour[c] = light[c] * s.glowColour[c]
		}
		p.Colour[c] = SRGB(colour[c])
	}
	return p, !(colour[3] < s.Cutoff)
}

func (t Tint) linear() [4]float32 {
	return [4]float32{linearOf[t[0]], linearOf[t[1]], linearOf[t[2]], float32(t[3]) / 255}
}
