package worldmap

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The map's colours, in sRGB.
var (
	rock      = mgl64.Vec3{27, 25, 24}
	outline   = mgl64.Vec3{255, 240, 208}
	levelTone = mgl64.Vec3{196, 170, 126} // a floor at the feet
	highTone  = mgl64.Vec3{226, 150, 96}
	lowTone   = mgl64.Vec3{84, 132, 150}
)

// Heights in voxels.
const (
	eyeHeight = 16 // over the floor that counts as level
	sameLevel = 28 // air this near the eye's height is of its level
	toneRange = 70 // from the level tone to the high or the low one
	ledge     = 8  // the least drop that gets a line
)

func mix(a, b mgl64.Vec3, share float64) mgl64.Vec3 {
	return a.Add(b.Sub(a).Mul(mgl64.Clamp(share, 0, 1)))
}

var around = [4]image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}

func (m *Map) paint() {
	m.Image = image.NewRGBA(image.Rect(0, 0, m.Pixels, m.Pixels))
	for y := range m.Pixels {
		for x := range m.Pixels {
			c := rock
			if s := m.spot(x, y); s.found && m.Outdoors {
				c = m.colour(s).Mul(m.relief(x, y, math.MaxInt32))
			} else if s.found {
				c = m.indoors(x, y)
			}
			channel := func(i int) uint8 { return uint8(mgl64.Clamp(c[i], 0, 255)) }
			m.Image.SetRGBA(x, y, color.RGBA{R: channel(0), G: channel(1), B: channel(2), A: 255})
		}
	}
}

func (m *Map) colour(s spot) mgl64.Vec3 {
	c := m.view.World.Materials.At(s.material).Colour
	return mgl64.Vec3{float64(c[0]), float64(c[1]), float64(c[2])}
}

func (s spot) near() bool { return s.found && max(s.gap, -s.gap) <= sameLevel }

func (m *Map) indoors(x, y int) mgl64.Vec3 {
	s := m.spot(x, y)
	rise, drop := float64(s.floor)+eyeHeight-m.Eye[2], int32(max(ledge, 2.5*m.scale()))
	c := mix(mix(levelTone, highTone, rise/toneRange), lowTone, -rise/toneRange)
	c = mix(c, m.colour(s), 0.2).Mul(0.85 * m.relief(x, y, 4*drop))
	var walled, edged, overhung bool
	for _, d := range around {
		if at := image.Pt(x, y).Add(d); at.In(m.Image.Rect) {
			n := m.spot(at.X, at.Y)
			walled, edged, overhung = walled || !n.near(), edged || !n.found, overhung || n.floor-s.floor > drop
		}
	}
	switch {
	case !s.near():
		far := float64(max(s.gap, -s.gap)-sameLevel) / (throughRock - sameLevel)
		if edged {
			c = c.Mul(1.4)
		}
		return mix(rock, c, 0.36-0.22*far)
	case m.view.World.Materials.At(s.material).Glows():
		return m.colour(s)
	case walled:
		return mix(c, outline, 0.7)
	case overhung:
		return c.Mul(0.6)
	}
	return c
}

// relief is the light on a pixel's slope from the top left: 1 on level ground.
// A neighbour more than cliff voxels higher or lower is another floor, and no part of the slope.
func (m *Map) relief(x, y int, cliff int32) float64 {
	// Heights come in whole cells, so a slope is taken over several of them.
	const radius = 2
	here, stride := m.spot(x, y).floor, max(1, int(float64(int(1)<<m.level)/m.scale()))
	var east, south, weight float64
	for j := -radius; j <= radius; j++ {
		for i := -radius; i <= radius; i++ {
			w := 1 / float64(1+i*i+j*j)
			weight += w * float64(i*i)
			if n := m.spot(x+i*stride, y+j*stride); n.found && max(n.floor-here, here-n.floor) <= cliff {
				east, south = east+w*float64(i)*float64(n.floor-here), south+w*float64(j)*float64(n.floor-here)
			}
		}
	}
	run := weight * float64(stride) * m.scale()
	east, south = east/run, south/run
	const ambient = 0.4
	return ambient + (1-ambient)*max(0, (1+0.9*(east+south))/math.Sqrt(1+east*east+south*south))
}
