package render

import (
	"image"
)

// A Tile places a [Scene]'s picture within a larger one. The zero Tile is the whole picture.
type Tile struct {
	Whole  image.Point // the larger picture's size, which the camera's field of view spans
	Corner image.Point // of the scene's picture within it, which in a panorama may reach round past either side
}

// window narrows the lens of the whole picture to a tile of the given size.
func (t Tile) window(l Lens, size image.Point) Lens {
	l.HalfWidth *= float64(size.X) / float64(t.Whole.X)
	l.HalfHeight *= float64(size.Y) / float64(t.Whole.Y)
	shift := func(own float64, whole, corner, size int) float64 {
		return (float64(corner)+(own-0.5)*float64(whole))/float64(size) + 0.5
	}
	l.Shift = [2]float64{shift(l.Shift[0], t.Whole.X, t.Corner.X, size.X), shift(l.Shift[1], t.Whole.Y, t.Corner.Y, size.Y)}
	return l
}
