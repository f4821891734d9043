package ply

import (
	"math"
	"slices"

	"karst/vox/mesh/internal/model"
)

// A colouring is where an element keeps its colours, and on what scale.
type colouring struct {
	places [4]int     // of red, green, blue and alpha; -1 for none
	most   [4]float64 // the highest that each has been
	kinds  [4]scalar
	splat  bool // they are the harmonics and the opacity of a Gaussian splat
	grey   bool // they are the strength of a laser's return, on no known scale
}

func colouringOf(e *element) *colouring {
	c := new(colouring)
	for _, names := range [][4]string{
		{"red", "green", "blue", "alpha"}, {"diffuse_red", "diffuse_green", "diffuse_blue", "diffuse_alpha"}, {"r", "g", "b", "a"},
		{"f_dc_0", "f_dc_1", "f_dc_2", "opacity"}, {"intensity", "intensity", "intensity"}, {"scalar_intensity", "scalar_intensity", "scalar_intensity"},
	} {
		for i, name := range names {
			if c.places[i] = e.find(false, name); c.places[i] >= 0 {
				c.kinds[i] = e.properties[c.places[i]].kind
			}
		}
		if !slices.Contains(c.places[:3], -1) {
			c.splat, c.grey = names[3] == "opacity", names[3] == ""
			return c
		}
	}
	return nil
}

// measure must see every row before any is given to tint.
func (c *colouring) measure(r *row) {
	for i, place := range c.places {
		if place >= 0 && r.numbers[place] > c.most[i] {
			c.most[i] = r.numbers[place]
		}
	}
}

// full returns what stands for 1. Floats go to 1 or to 255, and wide integers to 255 or to 65,535.
func full(kind scalar, most float64) float64 {
	switch {
	case kind.float && most < 2:
		return 1
	case most <= math.MaxUint8:
		return math.MaxUint8
	}
	return math.MaxUint16
}

// blank reports whether it is an intensity that was never measured.
func (c *colouring) blank() bool { return c.grey && c.most[0] == 0 }

func (c *colouring) tint(r *row) model.Tint {
	const harmonic = 0.28209479 // the constant one, 1/√(4π)
	tint, brightest := model.Untinted, max(c.most[0], c.most[1], c.most[2])
	for i, place := range c.places {
		if place < 0 {
			continue
		}
		switch v := r.numbers[place]; {
		case c.splat && i == 3:
			tint[i] = model.Level(float32(1 / (1 + math.Exp(-v))))
		case c.splat:
			tint[i] = model.Level(float32(0.5 + harmonic*v))
		case c.grey:
			tint[i] = model.Level(float32(v / brightest))
		case i < 3:
			tint[i] = model.Level(float32(v / full(c.kinds[i], brightest)))
		case c.most[i] > 0: // an alpha that is always zero was never set
			tint[i] = model.Level(float32(v / full(c.kinds[i], c.most[i])))
		}
	}
	return tint
}
