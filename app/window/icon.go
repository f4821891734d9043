package window

import (
	"image"
	"image/color"

	"golang.org/x/image/vector"
)

// Icon draws Karst's icon, side pixels wide: a block of stone with one corner carved out and lit.
func Icon(side int) image.Image {
	icon := image.NewRGBA(image.Rect(0, 0, side, side))
	// An isometric view of the unit cube, from its corner at 1,1,1.
	project := func(p [3]float32) (x, y float32) {
		radius := float32(side) * 0.48
		return float32(side)/2 + radius*0.866*(p[0]-p[1]), float32(side)/2 + radius*((p[0]+p[1])/2-p[2])
	}
	// square fills the square facing along an axis at a depth, from low to 1 on the other two.
	square := func(axis int, depth, low float32, c color.RGBA) {
		r := vector.NewRasterizer(side, side)
		for i, corner := range [4][2]float32{{low, low}, {1, low}, {1, 1}, {low, 1}} {
			var p [3]float32
			p[axis], p[(axis+1)%3], p[(axis+2)%3] = depth, corner[0], corner[1]
			if i == 0 {
				r.MoveTo(project(p))
			} else {
				r.LineTo(project(p))
			}
		}
		r.ClosePath()
		r.Draw(icon, icon.Rect, image.NewUniform(c), image.Point{})
	}
	const carved = 0.42
	for axis, stone := range [3]color.RGBA{{62, 58, 53, 255}, {92, 86, 79, 255}, {138, 130, 120, 255}} {
		square(axis, 1, 0, stone)
	}
	for axis, glow := range [3]color.RGBA{{208, 122, 28, 255}, {240, 167, 60, 255}, {255, 214, 130, 255}} {
		square(axis, carved, carved, glow)
	}
	return icon
}
