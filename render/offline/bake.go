package offline

import (
	"cmp"
	"context"
	"image"

	"karst/render"
	"karst/render/gpu"
	"karst/render/look"
	"karst/scene"
	"karst/world"
)

// A Baker finds the light of a document for an export, and shows it as the document's look does.
type Baker struct {
	Document *scene.Document
	Samples  int // at each probe; zero suits the device
	// With calls a function with a renderer that it has to itself meanwhile.
	With func(func(*render.Renderer) error) error
}

// bakeSamples is quiet enough in a fair time: what noise is left is evened out between neighbours.
func bakeSamples(device gpu.Info, probes int) int {
	if device.Kind == gpu.Software {
		const paths = 2 << 20 // some seconds' worth
		return min(max(paths/max(probes, 1), 16), 256)
	}
	return 1024
}

// Light returns that at each probe.
func (b Baker) Light(ctx context.Context, probes []world.Probe, progress func(float64)) (found []world.Irradiance, err error) {
	s := render.Scene{World: b.Document.World, Lights: render.NewLights(b.Document.Lamps()...), Look: b.Document.Look}
	err = b.With(func(r *render.Renderer) error {
		found, err = r.Bake(ctx, s, probes, render.BakeOptions{Samples: cmp.Or(b.Samples, bakeSamples(r.Device(), len(probes))), Progress: progress})
		return err
	})
	return found, err
}

// Film meters the radiance of points all over a level, as if they were one picture. It returns the exposure, and a
// function that grades radiance with it. What belongs to a picture and not to a surface is left out: bloom, the vignette and dither.
func (b Baker) Film(radiance [][3]float32) (stops float64, develop func([][3]float32) [][3]uint8, err error) {
	l, whole := b.Document.Look, image.Rect(0, 0, meterSide, meterSide)
	l.Grade.Bloom, l.Grade.Vignette, l.Grade.Dither, l.Exposure.Area = 0, 0, false, look.MeterWhole
	developer, err := render.NewDeveloper(l, whole.Max)
	if err != nil {
		return 0, nil, err
	}
	picture := make([][3]float32, meterSide*meterSide)
	for i := 0; i < len(picture) && len(radiance) > 0; i++ {
		picture[i] = radiance[i*len(radiance)/len(picture)]
	}
	err = developer.Measure(whole, picture)
	return developer.Stops(), func(radiance [][3]float32) [][3]uint8 {
		row := image.Rect(0, 0, len(radiance), 1)
		shown, _ := developer.Develop(row.Max, row, radiance, render.Behind{}) // which is its own whole
		colours := make([][3]uint8, len(radiance))
		for i := range colours {
			colours[i] = [3]uint8(shown.Pix[4*i:])
		}
		return colours
	}, err
}
