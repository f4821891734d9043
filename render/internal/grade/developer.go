package grade

import (
	"context"
	"image"
	"math"
	"sync"

	"karst/internal/parallel"
	"karst/render/look"
)

// A Developer grades one picture in pieces. It sees all of it through Measure before anything else is asked of it.
type Developer struct {
	Space float64 // the luminance under which the meter takes a pixel for empty space

	params    Params
	lut       *LUT
	backdrop  look.Backdrop
	size      image.Point
	histogram histogram
	bloom     layer

	settled sync.Once
	level   float64
}

// NewDeveloper returns one that will measure a picture of a size. lut may be nil.
func NewDeveloper(l look.Look, lut *LUT, size image.Point) *Developer {
	d := &Developer{params: NewParams(&l, lut, size), lut: lut, backdrop: l.Backdrop, size: size}
	if d.params.Steps.Has(Bloomed) {
		d.bloom = newLayer(d.params.Cells(FinestLevel(size)), false)
	}
	return d
}

// AllRound says that the picture is a panorama, whose sides meet and which has no corners to darken.
func (d *Developer) AllRound() { d.bloom.wraps, d.params.vignette = true, 0 }

// mostLight is where radiance is cut off, as the GPU's bloom must.
const mostLight = 4080

// light keeps one bad pixel from spreading over the picture.
func light(c [3]float32) rgb {
	return each(widen(c), func(v float64) float64 {
		if v > 0 {
			return min(v, mostLight)
		}
		return 0
	})
}

// Measure takes in a part of the picture, row by row.
func (d *Developer) Measure(area image.Rectangle, radiance [][3]float32) {
	for n := range MeterGrid * MeterGrid {
		u, v := (float64(n%MeterGrid)+0.5)/MeterGrid, (float64(n/MeterGrid)+0.5)/MeterGrid
		if at := image.Pt(int(u*float64(d.size.X)), int(v*float64(d.size.Y))); at.In(area) {
			seen := luminance(light(radiance[(at.Y-area.Min.Y)*area.Dx()+at.X-area.Min.X]))
			d.histogram.add(seen, d.params.areaWeight(u, v)*spaceWeight(seen, d.Space))
		}
	}
	if d.params.Steps.Has(Bloomed) {
		for i, c := range radiance {
			d.bloom.add(d.size, area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx(), light(c))
		}
	}
}

func (d *Developer) settle() {
	d.settled.Do(func() {
		if d.level = d.histogram.level(); d.params.Steps.Has(Bloomed) {
			d.bloom = d.params.glow(d.bloom, FinestLevel(d.size))
		}
	})
}

// Stops returns the exposure: the look's own, and the meter's if it is on.
func (d *Developer) Stops() float64 {
	d.settle()
	return float64(d.params.ev) + float64(d.params.metered)*d.params.stopsFor(d.level)
}

func (d *Developer) bloomed(c rgb, u, v float64) rgb {
	if !d.params.Steps.Has(Bloomed) {
		return c
	}
	return c.Mul(float64(d.params.bloomKept[FinestLevel(d.size)])).Add(d.bloom.sample(u, v))
}

// exposed returns the light that reaches the film at a point of the picture.
func (d *Developer) exposed(c rgb, u, v, stops float64) rgb {
	p := &d.params
	if p.Steps.Has(Rods) {
		c = p.seenByRods(c, d.level)
	}
	return c.Mul(math.Exp2(stops - p.vignetted(u, v)))
}

// Develop returns a part of a picture of a size, as it is displayed.
func (d *Developer) Develop(size image.Point, area image.Rectangle, radiance [][3]float32, behind Behind) *image.RGBA {
	shown := image.NewRGBA(area)
	d.Show(size, area, radiance, behind, func(i int, c [3]float64) {
		rounding := 0.5
		if d.params.Steps.Has(Dithered) {
			rounding += dither(uint32((area.Min.Y+i/area.Dx())*size.X + area.Min.X + i%area.Dx()))
		}
		for channel, v := range c {
			shown.Pix[4*i+channel] = uint8(v*255 + rounding)
		}
		shown.Pix[4*i+3] = 255
	})
	return shown
}

// Show gives each pixel of such a part to put, from 0 to 1 and on several goroutines.
func (d *Developer) Show(size image.Point, area image.Rectangle, radiance [][3]float32, behind Behind, put func(i int, c [3]float64)) {
	const run = 4096 // pixels to a job
	stops := d.Stops()
	parallel.Each(context.Background(), (len(radiance)+run-1)/run, nil, func(job int) {
		for i := job * run; i < min((job+1)*run, len(radiance)); i++ {
			x, y := area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()
			u, v := (float64(x)+0.5)/float64(size.X), (float64(y)+0.5)/float64(size.Y)
			shown := d.params.show(d.exposed(d.bloomed(light(radiance[i]), u, v), u, v, stops), d.lut)
			if behind.Shares != nil && behind.Shares[i] > 0 {
				shown = onBackdrop(shown, d.params.show(d.exposed(widen(behind.Level), u, v, stops), d.lut), float64(behind.Shares[i]), v, d.backdrop)
			}
			put(i, shown)
		}
	})
}

// dither is the noise of shaders/display.comp, in levels: just under half of one either way, so that black stays black.
func dither(pixel uint32) float64 {
	state := pixel * 747796405
	word := (state>>(state>>28+4) ^ state) * 277803737
	return (float64(word>>22^word)/(1<<32) - 0.5) * 0.99
}
