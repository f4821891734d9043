package grade

import "math"

// mostHeld is the share of their stops that the brightest highlights lose when they are held in full.
const mostHeld = 0.9

// heldFrom is the exposed light, beyond middle grey, around which holding sets in: above sunlit stone and sky.
const heldFrom = 1.0

// Rods take over from cones between these luminances, in stops. A sunny day is near -2, dusk -7 and moonlight -10.
const (
	conesFrom = -7.5
	rodsFrom  = -9.75
)

var (
	rodResponse = rgb{0.03, 0.56, 0.41} // nearly blind to red
	rodColour   = rgb{0.70, 1.02, 1.69} // of luminance 1: a night is remembered as blue
)

// seenByRods drains the colour from radiance, unless either it or the scene's level is bright enough for the cones.
func (p *Params) seenByRods(c rgb, level float64) rgb {
	night := 1 - smoothstep(rodsFrom, conesFrom, max(math.Log2(max(luminance(c), 1e-12)), level))
	return mix(c, rodColour.Mul(c.Dot(rodResponse)), float64(p.rods)*night)
}

// fromCentre returns the squared distance of a point from the middle of the picture, which is 1 in the corners.
func (p *Params) fromCentre(u, v float64) float64 {
	aspect := float64(p.aspect)
	x, y := (2*u-1)*aspect, 2*v-1
	return (x*x + y*y) / (aspect*aspect + 1)
}

// vignetted returns the stops that a point of the picture loses.
func (p *Params) vignetted(u, v float64) float64 {
	far := p.fromCentre(u, v)
	return float64(p.vignette) * far * math.Sqrt(far)
}

// show takes exposed light to values for the display.
func (p *Params) show(c rgb, lut *LUT) rgb {
	if p.Steps.Has(Toned) {
		var sum rgb
		for i, column := range p.balance {
			sum = sum.Add(widen([3]float32(column[:3])).Mul(c[i]))
		}
		c = sum
	}
	if c = each(c, positive); p.Steps.Has(Toned) {
		c = p.shaped(c)
	}
	c = curves[p.Steps&3](c.Mul(float64(p.greyScale)))
	if p.Steps.Has(Toned) {
		for i, v := range c {
			lift := float64(p.lift[i])
			c[i] = unit(power(max(lift+v*(float64(p.gain[i])-lift), 1e-10), float64(p.gamma[i])))
		}
	}
	if p.Steps.Has(Tabled) && lut != nil {
		c = each(mix(c, lut.apply(c), float64(p.lutStrength)), unit)
	}
	return c
}

// shaped changes luminance and colour apart, so that contrast shifts no hue and saturation no brightness.
func (p *Params) shaped(c rgb) rgb {
	light := max(luminance(c), 1e-10)
	c = each(c, func(v float64) float64 { return power(max(v/light, 1e-6), float64(p.saturation)) })
	c = c.Mul(MiddleGrey * power(light/MiddleGrey, float64(p.contrast)) / luminance(c))
	over := positive(greatest(c)-MiddleGrey) / heldFrom
	return c.Mul(power(1+over*over, -float64(p.highlights)/2))
}

// A displayed value has lost its detail beyond these. shaders/scopes.glsl has the same.
const (
	crushed = 2.5 / 255
	burnt   = 252.5 / 255
)

// Range returns the stops from middle grey at which an exposed grey turns black, and white. It takes no account of a LUT.
func (p *Params) Range() (black, white float64) {
	above := func(level float64) float64 {
		return stopsWhere(func(light float64) bool { return greatest(p.show(grey(light), nil)) > level })
	}
	return above(crushed), above(burnt)
}
