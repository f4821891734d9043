package look

import (
	"fmt"
	"strings"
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
