package model

import (
	"strings"

	"karst/world"
)

// A Surface is a mesh's material.
type Surface struct {
	Name    string
	Colour  [4]float32 // linear, with opacity; it multiplies the texture and the tint
	Texture *Texture
	Opacity Map     // if it has a texture, that stands for the alpha of Texture
	Cutoff  float32 // where opacity is below this there is no surface
	Blended bool    // where a texture or a tint makes it partly opaque, it is glass
	Finish  Finish
	Maps    [3]Map // each multiplies one amount of the finish
	IOR     float32

	emission   float32
	glow       *Texture // where this is bright the surface emits, and elsewhere it does not
	glowColour [3]float32
}

// Bare is the colour of a mesh that has none: a light grey, which shows shape well.
var Bare = [4]float32{0.6, 0.6, 0.6, 1}

// White is the colour of a surface that takes all of its own from a texture or from tints.
var White = [4]float32{1, 1, 1, 1}

// Matte returns a surface with no shine.
func Matte(name string, colour [4]float32) Surface {
	return Surface{Name: shortened(name), Colour: colour, Finish: Finish{Roughness: 1}}
}

func shortened(name string) string {
	const longest = 64 // bytes
	return strings.ToValidUTF8(name[:min(len(name), longest)], "")
}

// A Finish is a roughness, a share of metal and a transparency, each from 0 to 1.
type Finish [3]float32

// The amounts of a finish.
const (
	Roughness = iota
	Metal
	Transparency
)

// glossy is a roughness. Most programs' default is 0.5, which nobody means as a gloss.
const glossy = 0.4

// kind returns the nearest of Karst's kinds of material.
func (f Finish) kind() world.MaterialKind {
	switch {
	case f[Transparency] > 0:
		return world.Glass
	case f[Metal] > 0:
		return world.Metal
	case f[Roughness] < glossy:
		return world.Plastic
	}
	return world.Diffuse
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
	s.emission = min(emission, brightest)
}
