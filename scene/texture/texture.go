// Package texture makes the tiling textures that shaders/textures.glsl reads, from the user's images or from built-in patterns.
package texture

import (
	"image"
	"math"
	"slices"

	"karst/world"
)

// The sides of a texture, in texels.
const (
	ownSide  = 512
	mostSide = 1024
)

// Maps are the user's images, from [Decode]. With none the texture is weathered rock. With any, a missing
// colour is plain, a missing height is the colour's brightness, and a missing normal follows the height.
type Maps struct{ Colour, Height, Normal *image.RGBA64 }

// A Texture is a square and each of its halvings in turn, as two words a texel.
type Texture struct {
	Side   int
	Texels [][2]uint32
	Mean   [3]float32 // its linear colour
}

// A texel has a linear colour, a height from 0 to 1, and the normal's slopes to the right and up.
type texel [6]float32

const (
	heightChannel = 3
	plainGrey     = 0.25 // leaves a material's colour as it is
	// usualRelief is the full range of heights, as a share of the texture's width.
	usualRelief = 0.05
)

func (m Maps) texel(x, y, side int, linear func(float32) float32) (t texel) {
	at := func(picture *image.RGBA64) [3]float32 {
		c := picture.RGBA64At(x*picture.Rect.Dx()/side, y*picture.Rect.Dy()/side)
		return [3]float32{float32(c.R) / 0xffff, float32(c.G) / 0xffff, float32(c.B) / 0xffff}
	}
	t = texel{plainGrey, plainGrey, plainGrey, 0.5}
	if m.Colour != nil {
		c := at(m.Colour)
		t = texel{linear(c[0]), linear(c[1]), linear(c[2]), (c[0] + c[1] + c[2]) / 3}
	}
	if m.Height != nil {
		t[heightChannel] = at(m.Height)[1]
	}
	if m.Normal != nil {
		n := at(m.Normal)
		out := max(2*n[2]-1, 0.2)
		t[4], t[5] = (2*n[0]-1)/out, (2*n[1]-1)/out
	}
	return t
}

// New makes the look's texture. Its colours are squared, so that mid-grey is a quarter.
func New(m Maps) Texture {
	if m == (Maps{}) {
		return patterns[world.Rock].make(ownSide)
	}
	return m.make(func(v float32) float32 { return v * v })
}

func (m Maps) make(linear func(float32) float32) Texture {
	side, relief := ownSide, float32(usualRelief)
	for _, picture := range []*image.RGBA64{m.Colour, m.Height, m.Normal} {
		if picture != nil {
			side = max(side, picture.Rect.Dx())
		}
	}
	if m.Normal != nil {
		relief = 0
	}
	return build(side, relief, func(x, y int) texel { return m.texel(x, y, side, linear) })
}

func (p pattern) make(side int) Texture {
	return build(side, p.relief, func(x, y int) texel { return p.at((float32(x)+0.5)/float32(side), (float32(y)+0.5)/float32(side)) })
}

// build takes the slopes from the heights, unless there is no relief.
func build(side int, relief float32, source func(x, y int) texel) Texture {
	level := make([]texel, side*side)
	for i := range level {
		level[i] = source(i%side, i/side)
	}
	for i := 0; relief > 0 && i < len(level); i++ {
		height := func(dx, dy int) float32 { return level[(i/side+dy)&(side-1)*side+(i+dx)&(side-1)][heightChannel] }
		perStep := relief * float32(side) / 2
		level[i][4], level[i][5] = (height(-1, 0)-height(1, 0))*perStep, (height(0, 1)-height(0, -1))*perStep
	}
	t := Texture{Side: side, Texels: make([][2]uint32, 0, texelsIn(side))}
	for ; side > 0; side /= 2 {
		for _, texel := range level {
			t.Texels = append(t.Texels, texel.pack())
		}
		t.Mean, level = [3]float32(level[0][:]), halve(level, side)
	}
	return t
}

// texelsIn counts those of a square and all its halvings.
func texelsIn(side int) int { return side * side * 4 / 3 }

// SideFor returns the largest side at which so many textures fit in so many bytes.
func SideFor(count, bytes int) int {
	side := mostSide
	for side > 1 && count*texelsIn(side)*8 > bytes {
		side /= 2
	}
	return side
}

// Shrunk returns the texture without those of its copies that are wider than a side.
func (t Texture) Shrunk(side int) Texture {
	if side < t.Side {
		t.Side, t.Texels = side, slices.Clone(t.Texels[len(t.Texels)-texelsIn(side):])
	}
	return t
}

func halve(level []texel, side int) []texel {
	half := make([]texel, side*side/4)
	for i := 0; side > 1 && i < len(level); i++ {
		for c, v := range level[i] {
			half[i/side/2*(side/2)+i%side/2][c] += v / 4
		}
	}
	return half
}

func (t texel) pack() (words [2]uint32) {
	for c, v := range t[:4] {
		if c != heightChannel {
			v = float32(math.Sqrt(float64(v)))
		}
		words[0] |= uint32(min(max(v, 0), 1)*255+0.5) << (8 * c)
	}
	words[1] = half(t[4]) | half(t[5])<<16
	return words
}

// half converts a slope to a half float.
func half(v float32) uint32 {
	bits := math.Float32bits(min(max(v, -8), 8) * 0x1p-112)
	return bits>>16&0x8000 | bits>>13&0x7fff
}
