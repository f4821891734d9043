package synth

import (
	"math"
	"sync/atomic"

	"karst/sound/internal/dsp"
)

// Wind comes in gusts, for ever. The stronger it is, the higher it sounds, and a gale whistles.
// Its samples have a root mean square of about 0.1 at any speed.
type Wind struct {
	chance
	aim                     atomic.Uint64 // the bits of a float64
	speed                   float64
	gusts, flurries         wander
	rumble, whoosh, whistle bed
	mellow                  [2]mellow
}

// NewWind takes its mean speed in metres a second.
func NewWind(speed float64, seed uint64) *Wind {
	w := &Wind{chance: newChance(seed), speed: speed, gusts: wander{seconds: 3.5}, flurries: wander{seconds: 0.6}, mellow: [2]mellow{newMellow(3200), newMellow(3200)}}
	w.SetSpeed(speed)
	return w
}

// SetSpeed has it glide to another. Any goroutine may call it.
func (w *Wind) SetSpeed(speed float64) { w.aim.Store(math.Float64bits(speed)) }

// Fill is for the mixer.
func (w *Wind) Fill(middle, side []float64) bool {
	w.speed += (math.Float64frombits(w.aim.Load()) - w.speed) * dsp.Approach(len(middle), 0.3)
	gust := 1 + 0.38*w.gusts.advance(&w.chance, len(middle)) + 0.12*w.flurries.advance(&w.chance, len(middle))
	now, level := min(w.speed, 25)*gust, gust*gust
	w.rumble.add(&w.chance, middle, side, 70+5*now, 0.8, 0.055*gust)
	w.whoosh.add(&w.chance, middle, side, 260+45*now, 1.1, 0.07*level)
	// Air sheds eddies off an edge at a rate that follows its speed.
	w.whistle.add(&w.chance, middle, side, 330+52*now, 22, 0.035*level*min(max(now-5, 0)/10, 1))
	for i := range middle {
		middle[i], side[i] = w.mellow[0].next(middle[i]), w.mellow[1].next(side[i])
	}
	return true
}
