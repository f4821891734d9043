package render

import (
	"fmt"
	"image"

	"karst/render/internal/grade"
	"karst/render/look"
)

// A Developer exposes and grades a picture that is made in tiles, with one exposure, one bloom and one vignette
// across them all. It works on the CPU, holds a few megabytes at any size, and gives what [Renderer.Screen] would.
//
// First give every pixel of [Renderer.Radiance] to Measure, once, in tiles or bands of any shape and order. Then
// Develop the same. Bloom and metering do not depend on resolution, so to stream a huge picture in one
// pass, measure a small one of the same view instead, with at least 384 pixels on its shorter side.
type Developer struct {
	developer *grade.Developer
	size      image.Point
}

// NewDeveloper returns one that will measure a picture of a size. It fails if the look's LUT cannot be read.
func NewDeveloper(l look.Look, size image.Point) (*Developer, error) {
	if size.X < 1 || size.Y < 1 {
		return nil, fmt.Errorf("a picture of %d x %d cannot be developed", size.X, size.Y)
	}
	var lut loaded[grade.LUT]
	if l.Grade.LUT.Path != "" {
		if lut = load(l.Grade.LUT, fileStamp{}, grade.DecodeCube); lut.err != nil {
			return nil, lut.err
		}
	}
	return &Developer{grade.NewDeveloper(l, lut.value, size), size}, nil
}

// AllRound says that the picture is a panorama: its bloom goes round, and it has no vignette. It must not follow Develop or Stops.
func (d *Developer) AllRound() { d.developer.AllRound() }

// Sees says what the picture is of, so that the meter leaves out the space round a planet. It must come before Measure.
func (d *Developer) Sees(s *Scene) { d.developer.Space = s.space() }

// Measure takes in an area of the picture, row by row from its top. It must not follow Develop or Stops.
func (d *Developer) Measure(part image.Rectangle, radiance [][3]float32) error {
	err := checkPart(d.size, part, radiance)
	if err == nil {
		d.developer.Measure(part, radiance)
	}
	return err
}

// Stops returns the exposure that the picture gets. To give other pictures the same, make it their manual exposure.
func (d *Developer) Stops() float64 { return d.developer.Stops() }

// Develop returns an area of a picture of a size as it is displayed, opaque and with the area's bounds.
// It uses every core, and several goroutines may call it at once.
func (d *Developer) Develop(size image.Point, part image.Rectangle, radiance [][3]float32, behind Behind) (*image.RGBA, error) {
	if err := checkPart(size, part, radiance); err != nil {
		return nil, err
	}
	return d.developer.Develop(size, part, radiance, behind), nil
}

// DevelopFinely is [Developer.Develop] without the rounding to bytes. It gives values from 0 to 1 in place of the radiance.
func (d *Developer) DevelopFinely(size image.Point, part image.Rectangle, radiance [][3]float32, behind Behind) error {
	err := checkPart(size, part, radiance)
	if err == nil {
		d.developer.Show(size, part, radiance, behind, func(i int, c [3]float64) { radiance[i] = [3]float32{float32(c[0]), float32(c[1]), float32(c[2])} })
	}
	return err
}

func checkPart(size image.Point, part image.Rectangle, radiance [][3]float32) error {
	if !part.In(image.Rectangle{Max: size}) || len(radiance) != area(part.Size()) {
		return fmt.Errorf("%d pixels are not the area %v of a picture of %d x %d", len(radiance), part, size.X, size.Y)
	}
	return nil
}
