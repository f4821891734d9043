package model

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Wrap is what a texture shows beyond its edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// A Texture is a picture on a surface. A nil one is white.
type Texture struct {
	*Picture
	Wrap      [2]Wrap
	Transform *mgl32.Mat3 // of texture points; may be nil
	Second    bool        // it goes by a corner's UV2
	// Bias and Contrast change each colour's level from v to Bias + v × (1 + Contrast).
	Bias, Contrast float32
}

// uvs are a point's place in both sets.
type uvs [2][2]float32

// HasAlpha reports whether any of the texture is less than opaque.
func (t *Texture) HasAlpha() bool { return t != nil && t.hasAlpha }

func (w Wrap) texel(v float32, size int) int {
	x := float64(v)
	switch w {
	case Repeat:
		x -= math.Floor(x)
	case Mirror:
		x = math.Abs(x - 2*math.Round(x/2))
	}
	return min(int(float64(Share(float32(x)))*float64(size)), size-1)
}

func (t *Texture) texel(at uvs) (x, y int) {
	uv := mgl32.Vec2(at[0])
	if t.Second {
		uv = at[1]
	}
	if t.Transform != nil {
		uv = t.Transform.Mul3x1(uv.Vec3(1)).Vec2()
	}
	return t.Wrap[0].texel(uv[0], t.box.Dx()), t.Wrap[1].texel(uv[1], t.box.Dy())
}

func (t *Texture) tint(x, y int) Tint {
	c := color.NRGBAModel.Convert(t.image.At(t.box.Min.X+x, t.box.Min.Y+y)).(color.NRGBA)
	tint := Tint{c.R, c.G, c.B, c.A}
	for i := 0; i < 3 && (t.Bias != 0 || t.Contrast != 0); i++ {
		tint[i] = Level(t.Bias + float32(tint[i])/255*(1+t.Contrast))
	}
	return tint
}

func (t *Texture) at(uv uvs) [4]float32 {
	if t == nil {
		return White
	}
	return t.tint(t.texel(uv)).linear()
}

// A Channel is which number of a texel a map takes.
type Channel uint8

// The channels.
const (
	Red Channel = iota
	Green
	Blue
	Alpha
	Grey
)

// A Map is a texture of numbers from 0 to 1, and not of colours. With no texture it is 1.
type Map struct {
	Texture *Texture
	Channel Channel
}

func (m Map) number(x, y int) float32 {
	tint := m.Texture.tint(x, y)
	if m.Channel == Grey {
		return (float32(tint[0]) + float32(tint[1]) + float32(tint[2])) / (3 * 255)
	}
	return float32(tint[m.Channel]) / 255
}

func (m Map) at(uv uvs) float32 {
	if m.Texture == nil {
		return 1
	}
	return m.number(m.Texture.texel(uv))
}

// sharpAt is at for an opacity. A texel on a soft edge takes the value of the nearer side, or every leaf would have a rim of glass.
func (m Map) sharpAt(uv uvs) float32 {
	const (
		reach      = 2    // texels; about half of an edge that was drawn smooth
		leastSize  = 32   // texels; a smaller picture is a palette or pixel art, and means each one
		leastSlope = 0.05 // of opacity, over that reach
	)
	if m.Texture == nil {
		return 1
	}
	x, y := m.Texture.texel(uv)
	own, size := m.number(x, y), m.Texture.box.Size()
	if own < leastCover || own >= mostCover || min(size.X, size.Y) < leastSize {
		return own
	}
	low, high := own, own
	for _, step := range [4][2]int{{-reach, 0}, {reach, 0}, {0, -reach}, {0, reach}} {
		near := m.number(min(max(x+step[0], 0), size.X-1), min(max(y+step[1], 0), size.Y-1))
		low, high = min(low, near), max(high, near)
	}
	switch {
	case min(own-low, high-own) < leastSlope:
		return own
	case own-low < high-own:
		return low
	}
	return high
}
