package video

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A colour is red, green and blue from 0 to 255.
type colour [3]float64

// sensitivity weighs the channels' errors roughly as the eye does.
var sensitivity = colour{3, 4, 2}

func (c colour) plus(o colour, times float64) colour {
	return colour{c[0] + times*o[0], c[1] + times*o[1], c[2] + times*o[2]}
}

func (c colour) dot(o colour) float64 {
	return sensitivity[0]*c[0]*o[0] + sensitivity[1]*c[1]*o[1] + sensitivity[2]*c[2]*o[2]
}

func colourOf(pixel []byte) colour {
	return colour{float64(pixel[0]), float64(pixel[1]), float64(pixel[2])}
}

// binOf keeps six bits of each channel.
func binOf(pixel []byte) int { return int(pixel[0]>>2)<<12 | int(pixel[1]>>2)<<6 | int(pixel[2]>>2) }

const bins = 1 << 18

// A clump is some colours, as their weighted sum.
type clump struct {
	sum    colour
	weight float64
}

func (c clump) mean() colour { return colour{}.plus(c.sum, 1/c.weight) }

func (c clump) with(o clump) clump { return clump{c.sum.plus(o.sum, 1), c.weight + o.weight} }

type histogram []clump

func newHistogram() histogram { return make(histogram, bins) }

func isClear(pixel []byte) bool { return pixel[3] < 128 }

func (h histogram) add(picture *image.NRGBA) {
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if !isClear(pixel) {
			h[binOf(pixel)] = h[binOf(pixel)].with(clump{colourOf(pixel), 1})
		}
	}
}

// A box is clumps that will share a colour, with the channel that they differ most in and their squared error.
type box struct {
	clumps []clump
	whole  clump
	axis   int
	spread float64
}

func boxOf(clumps []clump) box {
	b := box{clumps: clumps}
	for _, c := range clumps {
		b.whole = b.whole.with(c)
	}
	var errors colour
	for _, c := range clumps {
		for axis, off := range c.mean().plus(b.whole.mean(), -1) {
			errors[axis] += sensitivity[axis] * c.weight * off * off
		}
	}
	if b.axis = slices.Index(errors[:], slices.Max(errors[:])); len(clumps) > 1 {
		b.spread = errors[0] + errors[1] + errors[2]
	}
	return b
}

// palette halves the box with the most error until there are so many, and then moves each colour to the mean of those that it is nearest to.
func (h histogram) palette(size int) *palette {
	const rounds = 4
	var clumps []clump
	for _, c := range h {
		if c.weight > 0 { // by the square root, a small flame keeps its colours beside a whole sky
			clumps = append(clumps, clump{colour{}.plus(c.mean(), math.Sqrt(c.weight)), math.Sqrt(c.weight)})
		}
	}
	if clumps == nil {
		clumps = []clump{{weight: 1}}
	}
	boxes := []box{boxOf(clumps)}
	for len(boxes) < size {
		slices.SortStableFunc(boxes, func(a, b box) int { return cmp.Compare(b.spread, a.spread) })
		b := boxes[0]
		if b.spread == 0 {
			break
		}
		slices.SortStableFunc(b.clumps, func(x, y clump) int { return cmp.Compare(x.sum[b.axis]/x.weight, y.sum[b.axis]/y.weight) })
		cut := max(slices.IndexFunc(b.clumps, func(c clump) bool { return c.mean()[b.axis] > b.whole.mean()[b.axis] }), 1)
		boxes = append(boxes[1:], boxOf(b.clumps[:cut]), boxOf(b.clumps[cut:]))
	}
	p := &palette{pairs: make([]pair, bins)}
	for _, b := range boxes {
		p.colours = append(p.colours, b.whole.mean())
	}
	for range rounds {
		nearest := make([]clump, len(p.colours))
		for _, c := range clumps {
			i := p.nearest(c.mean(), -1)
			nearest[i] = nearest[i].with(c)
		}
		for i, c := range nearest {
			if c.weight > 0 {
				p.colours[i] = c.mean()
			}
		}
	}
	for i, c := range p.colours {
		p.colours[i] = colour{math.Round(c[0]), math.Round(c[1]), math.Round(c[2])}
	}
	for bin, c := range h {
		if c.weight > 0 {
			p.pairs[bin] = p.pairFor(c.mean())
		}
	}
	return p
}

type palette struct {
	colours []colour
	pairs   []pair // by bin
}

// A pair is the two of a palette's colours that are mixed for those of a bin.
type pair struct {
	known     bool
	near, far byte
}

func (p *palette) nearest(to colour, but int) (best int) {
	least := math.Inf(1)
	for i, c := range p.colours {
		if off := c.plus(to, -1); i != but && off.dot(off) < least {
			best, least = i, off.dot(off)
		}
	}
	return best
}

// pairFor takes the nearest colour, and one that lies beyond c from that.
func (p *palette) pairFor(c colour) pair {
	near := p.nearest(c, -1)
	return pair{true, byte(near), byte(p.nearest(c.plus(c.plus(p.colours[near], -1), 1), near))}
}

// bayer returns the threshold of a pixel in an ordered dither of 8 by 8.
func bayer(x, y int) float64 {
	rank := 0
	for bit := range 3 {
		rank = rank<<2 | (x^y)>>bit&1<<1 | y>>bit&1
	}
	return (float64(rank) + 0.5) / 64
}

// dithered returns a picture's indexes. A colour that the palette has comes out flat.
func (p *palette) dithered(picture *image.NRGBA) []byte {
	width, indexes := picture.Rect.Dx(), make([]byte, len(picture.Pix)/4)
	for i := range indexes {
		pixel := picture.Pix[4*i:]
		if isClear(pixel) {
			indexes[i] = clearIndex
			continue
		}
		c, mix := colourOf(pixel), &p.pairs[binOf(pixel)]
		if !mix.known {
			*mix = p.pairFor(c)
		}
		way := p.colours[mix.far].plus(p.colours[mix.near], -1)
		if indexes[i] = mix.near; c.plus(p.colours[mix.near], -1).dot(way) > bayer(i%width, i/width)*way.dot(way) {
			indexes[i] = mix.far
		}
	}
	return indexes
}
