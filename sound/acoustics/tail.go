package acoustics

import (
	"math"
	"math/rand/v2"

	"karst/sound/internal/dsp"
)

// Rate is the samples a second of a [Response].
const Rate = dsp.Rate

// strands are the noises that a tail is made of, between frequencies in hertz. The octave about each of the
// lower bands' middles has one to itself, so that it dies away evenly. Little above the last comes back through air.
var strands = [...]struct {
	from, to float64
	band     int
}{{20, 177, Low}, {177, 354, Low}, {354, 500, Low}, {500, 707, Mid}, {707, 1414, Mid}, {1414, 2000, Mid}, {2000, 6000, High}}

// addTail adds noise that follows an envelope.
func addTail(samples []float64, e *envelope, seed uint64) {
	if e.total() == (Bands{}) {
		return
	}
	noise, power := make([]float64, len(samples)), make([]float64, len(samples))
	for n, strand := range strands {
		var filters []dsp.Filter
		for _, q := range [...]float64{0.5098, 0.6013, 0.9, 2.5629} { // Butterworth's, of the eighth order
			filters = append(filters, dsp.HighPass(strand.from, q), dsp.LowPass(strand.to, q))
		}
		if strand.band == High { // it fades out gently
			filters = append(filters[:0:0], filters[0], filters[2], filters[4], filters[6], dsp.LowPass(strand.to, math.Sqrt2/2))
		}
		const settling = Rate / 10
		random := rand.New(rand.NewPCG(seed, uint64(n)))
		for i := -settling; i < len(noise); i++ {
			x := random.Float64() - 0.5
			for f := range filters {
				x = filters[f].Next(x)
			}
			noise[max(i, 0)] = x
		}
		// Noise swells and sinks by itself, which would move a short decay by several per cent. That is evened out.
		width := strand.to - strand.from
		follow(power, noise, width/4/Rate)
		for i := range samples {
			samples[i] += noise[i] * math.Sqrt(e.power(strand.band, float64(i)/Rate)/Rate*width/(Rate/2)/power[i])
		}
	}
}

// follow finds the mean power about each sample, going some share of the way at each, forwards and then back.
func follow(power, samples []float64, share float64) {
	var mean float64
	lead := samples[:min(int(2/share), len(samples))]
	for _, x := range lead {
		mean += x * x / float64(len(lead))
	}
	for i, x := range samples {
		mean += share * (x*x - mean)
		power[i] = mean
	}
	for i := len(power) - 1; i >= 0; i-- {
		mean += share * (power[i] - mean)
		power[i] = mean
	}
}

// addClick adds one at the first sample, with a gain in each band.
func addClick(samples []float64, gain Bands) {
	const floor = 1e-3 // of the loudest band; a shelf that is deeper rings
	if gain.most() == 0 {
		return
	}
	for band, g := range gain {
		gain[band] = max(g, floor*gain.most())
	}
	low, high := dsp.LowShelf(500, Decibels(gain[Low]/gain[Mid])), dsp.HighShelf(2000, Decibels(gain[High]/gain[Mid]))
	x := gain[Mid]
	for i := range min(len(samples), Rate/25) {
		samples[i] += high.Next(low.Next(x))
		x = 0
	}
}
