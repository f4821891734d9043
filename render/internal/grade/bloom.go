package grade

import (
	"image"
	"math"
	"math/bits"

	"karst/render/look"
)

// Bloom is a sum of blurs, one for each level of a pyramid. The levels are measured against the picture and not
// in pixels: level 0 has coarsestCells along the shorter side, and each one after it twice as many.
const (
	BloomLevels   = 6
	coarsestCells = 8
	longestSide   = 8 * coarsestCells // beyond which cells are stretched
)

func (p *Params) setBloom(g *look.Grade, size image.Point) {
	for axis, pixels := range [2]int{size.X, size.Y} {
		p.bloomCells[axis] = int32(min(math.Round(coarsestCells*float64(pixels)/float64(min(size.X, size.Y))), longestSide))
	}
	// Each level has this many times the light of the next finer one.
	ratio, total, kept := math.Exp2(3*g.BloomSpread-1.75), 0.0, 1.0
	for level := range BloomLevels {
		total += math.Pow(ratio, -float64(level))
	}
	for level := range BloomLevels {
		weight := g.Bloom / 100 * math.Pow(ratio, -float64(level)) / total
		kept -= weight
		p.bloomWeights[level], p.bloomKept[level] = float32(weight), float32(max(kept, 0))
	}
}

// FinestLevel returns the last level whose cells are well over a pixel wide. The light of finer ones stays where it is.
func FinestLevel(size image.Point) int {
	return min(max(bits.Len(uint(min(size.X, size.Y)/(coarsestCells*3/2)))-1, 0), BloomLevels-1)
}

// Cells returns the size of a level of the bloom.
func (p *Params) Cells(level int) image.Point {
	return image.Pt(int(p.bloomCells[0])<<level, int(p.bloomCells[1])<<level)
}

// A layer is one level of the pyramid.
type layer struct {
	size  image.Point
	cells []rgb
	wraps bool // its left and right sides meet
}

func newLayer(size image.Point, wraps bool) layer {
	return layer{size, make([]rgb, size.X*size.Y), wraps}
}

// at repeats the border. With kernels this small that reflects the light, and none is lost.
func (l layer) at(x, y int) rgb {
	if l.wraps {
		x = (x + l.size.X) % l.size.X
	}
	return l.cells[min(max(y, 0), l.size.Y-1)*l.size.X+min(max(x, 0), l.size.X-1)]
}

// add shares a pixel among the cells that it overlaps.
func (l layer) add(size image.Point, x, y int, c rgb) {
	overlap := func(pixel, pixels, cell, cells int) float64 {
		return float64(min((pixel+1)*cells, (cell+1)*pixels)-max(pixel*cells, cell*pixels)) / float64(pixels)
	}
	for row := y * l.size.Y / size.Y; row*size.Y < (y+1)*l.size.Y; row++ {
		for column := x * l.size.X / size.X; column*size.X < (x+1)*l.size.X; column++ {
			cell := &l.cells[row*l.size.X+column]
			*cell = cell.Add(c.Mul(overlap(x, size.X, column, l.size.X) * overlap(y, size.Y, row, l.size.Y)))
		}
	}
}

// filtered weighs the cells from a corner on.
func (l layer) filtered(x, y int, across, down []float64) (sum rgb) {
	for j, b := range down {
		for i, a := range across {
			sum = sum.Add(l.at(x+i, y+j).Mul(a * b))
		}
	}
	return sum
}

var (
	halving   = []float64{1. / 8, 3. / 8, 3. / 8, 1. / 8}
	softening = []float64{0.3, 0.4, 0.3}
	doubling  = [2][]float64{{9. / 32, 22. / 32, 1. / 32}, {1. / 32, 22. / 32, 9. / 32}} // a quadratic B-spline, for even and odd cells
)

// glow returns the light that a level and all coarser ones scatter.
func (p *Params) glow(l layer, level int) layer {
	var wider layer
	if level > 0 {
		half := newLayer(l.size.Div(2), l.wraps)
		for i := range half.cells {
			half.cells[i] = l.filtered(i%half.size.X*2-1, i/half.size.X*2-1, halving, halving)
		}
		wider = p.glow(half, level-1)
	}
	sum := newLayer(l.size, l.wraps)
	for i := range sum.cells {
		x, y := i%l.size.X, i/l.size.X
		if sum.cells[i] = l.filtered(x-1, y-1, softening, softening).Mul(float64(p.bloomWeights[level])); level > 0 {
			sum.cells[i] = sum.cells[i].Add(wider.filtered(x/2-1, y/2-1, doubling[x%2], doubling[y%2]))
		}
	}
	return sum
}

// sample interpolates at a point of the picture.
func (l layer) sample(u, v float64) rgb {
	x, y := u*float64(l.size.X)-0.5, v*float64(l.size.Y)-0.5
	left, top := math.Floor(x), math.Floor(y)
	return l.filtered(int(left), int(top), []float64{1 - (x - left), x - left}, []float64{1 - (y - top), y - top})
}
