package synth

import (
	"math"

	"karst/sound/internal/dsp"
)

// A wander is a number that drifts at random, mostly between -1 and 1.
type wander struct {
	seconds          float64 // that it keeps to one aim, on average
	aim, near, value float64
	left             float64
}

func (w *wander) advance(c *chance, samples int) float64 {
	if w.left -= float64(samples) / rate; w.left <= 0 {
		w.aim, w.left = c.between(-1.3, 1.3), c.about(w.seconds, 0.7)
	}
	share := dsp.Approach(samples, w.seconds/3)
	w.near += (w.aim - w.near) * share
	w.value += (w.near - w.value) * share
	return w.value
}

// A bed is two noises in one band, for the middle and the side, whose level glides.
type bed struct {
	bands [2]dsp.Filter
	level float64
}

func (b *bed) add(c *chance, middle, side []float64, hertz, q, level float64) {
	const width = 0.8
	band := dsp.NoiseBand(hertz, q)
	b.bands[0].Tune(band)
	b.bands[1].Tune(band)
	step := (level - b.level) / float64(len(middle))
	for i := range middle {
		b.level += step
		middle[i] += b.bands[0].Next(c.noise()) * b.level
		side[i] += b.bands[1].Next(c.noise()) * b.level * width
	}
}

// Water is bubbles over noise, for ever. Its samples have a root mean square of about 0.1.
type Water struct {
	chance
	water
	beds    [3]bed
	swells  [3]wander
	gurgle  wander
	bubbles [64]bubble
	mellow  [2]mellow
}

type bubble struct {
	tone
	wait int     // samples of the next buffer
	side float64 // from -1 to 1
}

// water is a sort of it.
type water struct {
	perSecond, gain, low, high float64 // of its bubbles; the last two are hertz
	rise                       float64
	noises                     [3]struct{ level, hertz, q float64 }
	flutter                    float64 // the share by which the noises come and go
	top                        float64 // hertz
}

func newWater(w water, seed uint64) *Water {
	return &Water{chance: newChance(seed), water: w, swells: [3]wander{{seconds: 0.5}, {seconds: 0.2}, {seconds: 0.09}}, gurgle: wander{seconds: 0.16},
		mellow: [2]mellow{newMellow(w.top), newMellow(w.top)}}
}

// NewStream makes water that runs over stones.
func NewStream(seed uint64) *Water {
	return newWater(water{perSecond: 420, gain: 0.22, low: 360, high: 5200, rise: 0.16, flutter: 0.35, top: 9000,
		noises: [3]struct{ level, hertz, q float64 }{{0.012, 350, 0.9}, {0.02, 1300, 0.7}, {0.014, 3800, 0.7}}}, seed)
}

// NewWaterfall makes water that falls into a pool.
func NewWaterfall(seed uint64) *Water {
	return newWater(water{perSecond: 320, gain: 0.13, low: 260, high: 4500, rise: 0.08, flutter: 0.18, top: 8500,
		noises: [3]struct{ level, hertz, q float64 }{{0.048, 140, 0.7}, {0.066, 650, 0.5}, {0.044, 2600, 0.5}}}, seed)
}

// NewRain makes rain on open ground.
func NewRain(seed uint64) *Water {
	return newWater(water{perSecond: 900, gain: 0.4, low: 1600, high: 9000, flutter: 0.08, top: 10500,
		noises: [3]struct{ level, hertz, q float64 }{{0.02, 400, 0.6}, {0.05, 1900, 0.5}, {0.048, 5500, 0.6}}}, seed)
}

// Fill is for the mixer.
func (w *Water) Fill(middle, side []float64) bool {
	for i, n := range w.noises {
		w.beds[i].add(&w.chance, middle, side, n.hertz, n.q, n.level*(1+w.flutter*w.swells[i].advance(&w.chance, len(middle))))
	}
	// Bubbles come in bursts, as each little wave breaks.
	due := w.perSecond * math.Exp(2*w.flutter*w.gurgle.advance(&w.chance, len(middle))) * float64(len(middle)) / rate
	born := int(due + w.share())
	for i := range w.bubbles {
		b := &w.bubbles[i]
		if b.left <= 0 && born > 0 {
			hertz := math.Sqrt(w.pitch(w.low, w.high) * w.pitch(w.low, w.high)) // most are of a middling size
			gain := w.gain * math.Pow(w.share(), 2.5) * math.Pow(1000/hertz, 0.3)
			*b = bubble{newBubble(gain, hertz, w.rise*w.share()), int(w.share() * float64(len(middle))), w.between(-1, 1)}
			born--
		}
		for at := b.wait; at < len(middle) && b.left > 0; at++ {
			x := b.next()
			middle[at], side[at] = middle[at]+x, side[at]+x*b.side
		}
		b.wait = 0
	}
	for i := range middle {
		middle[i], side[i] = w.mellow[0].next(middle[i]), w.mellow[1].next(side[i])
	}
	return true
}
