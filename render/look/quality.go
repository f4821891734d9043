package look

import (
	"fmt"
	"strings"

	"karst/scene/property"
)

// Quality trades the moving picture against speed. At rest every quality converges to the same picture.
type Quality struct {
	Auto          bool
	FrameMs       float64
	Scale         float64
	HalfLight     bool
	CoarseShadows bool
	Sharpen       float64
	Samples       float64
}

var qualities = []struct {
	name string
	Quality
}{
	{"auto", Quality{Auto: true, Scale: 1, Sharpen: 0.4}},
	{"draft", Quality{Scale: 2, HalfLight: true, CoarseShadows: true, Sharpen: 0.6, Samples: 32}},
	{"fast", Quality{Scale: 1.5, Sharpen: 0.5, Samples: 256}},
	{"good", Quality{Scale: 1, Sharpen: 0.4, Samples: 2048}},
	{"final", Quality{Scale: 1, Sharpen: 0.4, Samples: 16384}},
}

// QualityNames lists the presets of quality: the automatic one, then the rest from quickest to best.
func QualityNames() (names []string) {
	for _, q := range qualities {
		names = append(names, q.name)
	}
	return names
}

// QualityPreset returns a preset of quality.
func QualityPreset(name string) (Quality, error) {
	for _, q := range qualities {
		if q.name == name {
			return q.Quality, nil
		}
	}
	return qualities[0].Quality, fmt.Errorf("there is no quality called %q; they are %s", name, strings.Join(QualityNames(), ", "))
}

var qualitySettings = property.Schema[Look]{
	property.Bind(func(l *Look) *bool { return &l.Quality.Auto }, property.Property{
		Key: "quality.auto", Title: "Automatic",
		Help: "While anything moves, lower the quality as far as it takes to hold the frame time."}),
	property.Bind(func(l *Look) *float64 { return &l.Quality.FrameMs }, property.Property{
		Key: "quality.frame_ms", Title: "Frame time", Unit: "ms", Max: 200, Usual: 50,
		Help: "The GPU time that one frame may take. 0 is 11 ms, or 60 with no GPU."}),
	property.Bind(func(l *Look) *float64 { return &l.Quality.Scale }, property.Property{
		Key: "quality.scale", Title: "Upscale", Unit: "×", Min: 1, Max: 2,
		Help: "While anything moves, trace a smaller picture and enlarge it from several frames."}),
	property.Bind(func(l *Look) *bool { return &l.Quality.HalfLight }, property.Property{
		Key: "quality.half_light", Title: "Half-size light",
		Help: "While anything moves, light one pixel in four each frame. Edges stay sharp."}),
	property.Bind(func(l *Look) *bool { return &l.Quality.CoarseShadows }, property.Property{
		Key: "quality.coarse_shadows", Title: "Coarse shadows",
		Help: "While anything moves, let far rock cast its shadow in blocks of four voxels."}),
	property.Bind(func(l *Look) *float64 { return &l.Quality.Sharpen }, property.Property{
		Key: "quality.sharpen", Title: "Sharpen", Unit: "×", Max: 2,
		Help: "Steepens the edges of a moving or upscaled picture."}),
	property.Bind(func(l *Look) *float64 { return &l.Quality.Samples }, property.Property{
		Key: "quality.samples", Title: "Samples", Max: 1 << 20, Usual: 16384, Whole: true,
		Help: "The samples after which a still picture rests. 0 is 2048, or 12 with no GPU."}),
}
