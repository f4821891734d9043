package synth

// Drips is one place that drips, for ever. It has a note and a pace of its own, and no two drops in a row are alike.
type Drips struct {
	chance
	drops   [5][]float64
	last    int
	playing []float64
	period  float64 // seconds
	wait    int     // samples
}

// NewDrips takes the mean seconds from one drop to the next, and whether they fall into water or on rock.
func NewDrips(period float64, intoWater bool, seed uint64) *Drips {
	d := &Drips{chance: newChance(seed), period: period}
	note := d.pitch(650, 1700)
	// A drop on rock only ticks, unless it has worn itself a cup.
	cupped := d.share() < 0.5
	for i := range d.drops {
		t := take{chance: newChance(d.pcg.Uint64())}
		t.rush(0, rush{0.05, 4200, 0.9, 0.0002, 0.0012}, 1, 1)
		switch {
		case intoWater: // the bubble comes a moment later, when the crater closes
			t.ring(t.between(0.004, 0.014), newTone(t.about(0.22, 0.35), t.about(note, 0.16), t.about(0.017, 0.25), t.between(0.07, 0.17)))
			if t.share() < 0.4 { // and the jet throws up a smaller drop
				t.ring(t.between(0.1, 0.17), newBubble(0.06, t.about(1.9*note, 0.2), 0.12))
			}
		case cupped:
			t.ring(0.002, newTone(t.about(0.15, 0.3), t.about(1.8*note, 0.1), t.about(0.007, 0.25), 0.07))
		default:
			t.rush(0, rush{0.07, 2 * note, 2.5, 0.0003, 0.004}, 1, 1)
			t.crunch(0.015, crunch{5, 0.04, 3000, 8000, 0.03}, 1, 1)
		}
		d.drops[i] = t.shot().samples
	}
	d.wait = int(d.share() * period * rate)
	return d
}

// Fill is for the mixer.
func (d *Drips) Fill(middle, _ []float64) bool {
	if d.wait -= len(middle); d.wait <= 0 && len(d.playing) == 0 {
		d.last = (d.last + 1 + int(d.share()*float64(len(d.drops)-1))) % len(d.drops)
		d.playing, d.wait = d.drops[d.last], int(d.about(d.period, 0.25)*rate)
	}
	d.playing = d.playing[copy(middle, d.playing):]
	return true
}
