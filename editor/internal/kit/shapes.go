package kit

import (
	"image/color"
	"math"

	"golang.org/x/exp/shiny/iconvg"
)

// Icons for a voxel editor that the Material set lacks, on the same grid of 24 squares.
var (
	IconCube = drawShapes(
		shape{255, polygon{12, 2, 20.2, 6.5, 12, 11, 3.8, 6.5}},
		shape{190, polygon{3, 7.8, 11.25, 12.3, 11.25, 22, 3, 17.4}},
		shape{120, polygon{21, 7.8, 21, 17.4, 12.75, 22, 12.75, 12.3}})
	IconSphere = drawShapes(shape{130, circle(12, 12, 9.5)}, shape{150, circle(10.9, 10.7, 7.7)}, shape{255, circle(9.2, 8.8, 3)})
	IconAdd    = drawShapes(
		shape{255, polygon{10, 2, 17.2, 6, 10, 10, 2.8, 6}},
		shape{190, polygon{2, 7.3, 9.25, 11.3, 9.25, 20, 2, 15.9}},
		shape{120, polygon{18, 7.3, 18, 11.5, 15, 11.5, 15, 14.5, 12, 14.5, 12, 19.3, 10.75, 20, 10.75, 11.3}},
		shape{255, polygon{17, 13.3, 19.4, 13.3, 19.4, 16.6, 22.7, 16.6, 22.7, 19, 19.4, 19, 19.4, 22.3, 17, 22.3, 17, 19, 13.7, 19, 13.7, 16.6, 17, 16.6}})
	IconErase = drawShapes(
		shape{255, polygon{14.5, 2.5, 22, 10, 15, 17, 7.5, 9.5}},
		shape{150, polygon{6.4, 10.6, 13.9, 18.1, 11, 21, 7, 21, 1.5, 15.5}},
		shape{255, polygon{14.7, 19.3, 22, 19.3, 22, 21, 13, 21}})
)

// A polygon is x and y in turn.
type polygon []float32

type shape struct {
	opacity uint8
	outline polygon
}

func circle(x, y, radius float32) polygon { return arc(x, y, radius, radius, 0, 360) }

// arc is part of an ellipse, between two angles in degrees clockwise from the right.
func arc(x, y, across, up float32, from, to float64) (p polygon) {
	const sides = 48 // smooth at the largest scale
	for i := range sides + 1 {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/sides) * math.Pi / 180)
		p = append(p, x+across*float32(cos), y+up*float32(sin))
	}
	return p
}

func drawShapes(shapes ...shape) Icon {
	var e iconvg.Encoder
	e.Reset(iconvg.Metadata{ViewBox: iconvg.Rectangle{Max: [2]float32{24, 24}}, Palette: iconvg.DefaultPalette})
	for _, s := range shapes {
		e.SetCReg(0, false, iconvg.RGBAColor(color.RGBA{A: s.opacity}))
		e.StartPath(0, s.outline[0], s.outline[1])
		for i := 2; i < len(s.outline); i += 2 {
			e.AbsLineTo(s.outline[i], s.outline[i+1])
		}
		e.ClosePathEndPath()
	}
	data, err := e.Bytes()
	if err != nil {
		panic(err) // only a mistake in the calls above can cause it
	}
	return data
}
