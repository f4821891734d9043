package assets

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"

	"karst/world"
)

// A mean sums pixels, in linear light.
type mean struct {
	area    float64
	colour  [3]float64 // times alpha
	alpha   float64
	veiled  float64    // the area that is neither clear nor opaque
	bright  [3]float64 // colour, with the brightest pixels counting far the most, as a torch's flame does against its stick
	shining float64    // the weight of that
}

func (m *mean) add(o mean, weight float64, tint [3]float64) {
	for i := range m.colour {
		m.colour[i] += o.colour[i] * weight * tint[i]
		m.bright[i] += o.bright[i] * weight * tint[i]
	}
	m.area, m.alpha, m.veiled, m.shining = m.area+o.area*weight, m.alpha+o.alpha*weight, m.veiled+o.veiled*weight, m.shining+o.shining*weight
}

var white = [3]float64{1, 1, 1}

var linear = func() (of [256]float64) {
	for i := range of {
		of[i] = float64(world.Material{Colour: [3]uint8{uint8(i)}}.Linear()[0])
	}
	return of
}()

func linearOf(c [3]uint8) [3]float64 { return [3]float64{linear[c[0]], linear[c[1]], linear[c[2]]} }

// encoded returns the sRGB of a sum and its weight.
func encoded(sum [3]float64, weight float64) (c [3]uint8) {
	for i, v := range sum {
		for c[i] < 255 && (linear[c[i]]+linear[c[i]+1])/2 < v/weight {
			c[i]++
		}
	}
	return c
}

func meanOf(c color.NRGBA) mean {
	rgb := linearOf([3]uint8{c.R, c.G, c.B})
	m := mean{area: 1, alpha: float64(c.A) / 255}
	if c.A > 8 && c.A < 248 {
		m.veiled = 1
	}
	peak := max(rgb[0], rgb[1], rgb[2])
	m.shining = m.alpha * (peak*peak*peak + 1e-6)
	for i, v := range rgb {
		m.colour[i], m.bright[i] = v*m.alpha, v*m.shining
	}
	return m
}

// A texture is a picture as the 16 × 16 cells by which models cut it, each over all frames of its animation.
type texture [16][16]mean

func (a *Assets) picture(file string) (picture image.Image) {
	a.load(file, maxPictureBytes, func(data []byte) error {
		size, err := png.DecodeConfig(bytes.NewReader(data))
		if err != nil {
			return err
		}
		pixels := int64(size.Width) * int64(size.Height)
		if pixels > maxPixels {
			return fmt.Errorf("it has %d × %d pixels, and the limit is as many as 4,096 × 4,096", size.Width, size.Height)
		}
		a.spent += pixels
		decoded, err := png.Decode(bytes.NewReader(data))
		if err == nil {
			picture = decoded
		}
		return err
	})
	return picture
}

func (a *Assets) texture(location string) *texture {
	file := fileOf(location, "textures", ".png")
	return cached(a.textures, file, func() *texture {
		picture := a.picture(file)
		if picture == nil {
			return nil
		}
		const held = 16 * 16 * 80 * 8 // bytes of a texture, weighed so that the limit keeps to 128 MB of them
		a.spent += held
		size := picture.Bounds().Size()
		frame := a.frameOf(file, size)
		// Of a large picture every few pixels are enough. An odd step falls in with no pattern of powers of two.
		t, step := new(texture), min(frame.X, frame.Y)/64|1
		for y := 0; y < size.Y; y += step {
			for x := 0; x < size.X; x += step {
				pixel := meanOf(color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA))
				u, v := x%frame.X*16, y%frame.Y*16
				for row := v / frame.Y; row <= (v+15)/frame.Y; row++ {
					for column := u / frame.X; column <= (u+15)/frame.X; column++ {
						t[row][column].add(pixel, 1, white)
					}
				}
			}
		}
		return t
	})
}

// frameOf returns the size of one frame of a picture. Those of an animation are square unless its .mcmeta says otherwise.
func (a *Assets) frameOf(file string, size image.Point) image.Point {
	meta := loadJSON[struct{ Animation *struct{ Width, Height int } }](a, file+".mcmeta")
	if meta == nil || meta.Animation == nil {
		if size.Y%size.X == 0 { // a strip whose .mcmeta is the game's own
			return image.Pt(size.X, size.X)
		}
		return size
	}
	frame := size
	if given := meta.Animation; given.Width <= 0 && given.Height <= 0 {
		frame = image.Pt(min(size.X, size.Y), min(size.X, size.Y))
	}
	if w := meta.Animation.Width; w > 0 {
		frame.X = min(w, size.X)
	}
	if h := meta.Animation.Height; h > 0 {
		frame.Y = min(h, size.Y)
	}
	return frame
}

// within returns the mean of a part of the texture, whose area is 1.
func (t *texture) within(uv [4]float64) (m mean) {
	span := func(a, b float64) (from, to int) {
		from = int(min(max(min(a, b), 0), 15))
		return from, max(int(math.Ceil(min(max(a, b, 0), 16))), from+1)
	}
	left, right := span(uv[0], uv[2])
	top, bottom := span(uv[1], uv[3])
	for _, row := range t[top:bottom] {
		for _, cell := range row[left:right] {
			if cell.area > 0 {
				m.add(cell, 1/(cell.area*float64((right-left)*(bottom-top))), white)
			}
		}
	}
	return m
}
