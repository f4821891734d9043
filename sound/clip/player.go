package clip

import (
	"math"
	"sync"
	"sync/atomic"

	"karst/sound/internal/dsp"
)

// Playing is how a clip is played.
type Playing struct {
	Pitch float64 // a factor of its speed
	Loop  bool
	Pause float64 // seconds between one playing and the next
}

// A Player is a source for package mix. Where a recording begins, ends or loops with a jump, it smooths that over.
type Player struct {
	clip   *Clip
	how    atomic.Pointer[Playing]
	kernel *[kernelSize]float64

	pitch  float64
	at     float64 // in the clip's frames
	rested int     // samples since its end
	joined bool    // its start has followed straight on its end
	// A jump is taken off again at once, and what was taken dies away.
	last, patch [2]float64
	jumped      bool
	seamless    bool
}

// NewPlayer begins as if it had been playing for some seconds.
func NewPlayer(c *Clip, how Playing, seconds float64) *Player {
	p := &Player{clip: c, kernel: kernel(), pitch: how.Pitch, jumped: true, seamless: c.seamless()}
	length := c.Seconds() / how.Pitch
	if how.Loop {
		seconds = math.Mod(seconds, length+how.Pause)
	}
	p.at, p.rested = seconds*how.Pitch*float64(c.Rate), int(max(seconds-length, 0)*dsp.Rate)
	p.Set(how)
	return p
}

// Set changes how it goes on. Any goroutine may call it.
func (p *Player) Set(how Playing) { p.how.Store(&how) }

// seamless reports whether the step from the clip's end to its start is like those on either side of it.
// A clip as short as one cycle of a note is left as it is, since its jump is part of the note.
func (c *Clip) seamless() bool {
	const about, longestCycle = 16, 0.02 // frames, and seconds
	n, stride := len(c.samples), c.stride()
	if c.Seconds() < longestCycle {
		return true
	}
	step := func(to int) float64 { return math.Abs(float64(c.samples[to%n]) - float64(c.samples[to-stride])) }
	usual := 0.0
	for i := range about * stride {
		usual = max(usual, step(stride+i), step(n-1-i))
	}
	return max(step(n), step(n+stride-1)) <= 1.5*usual
}

// Fill is for the mixer.
func (p *Player) Fill(middle, side []float64) bool {
	const fade = 1 - 1/(0.002*dsp.Rate) // a patch lasts about 2 ms
	how, frames := p.how.Load(), float64(p.clip.frames())
	if p.pitch += (how.Pitch - p.pitch) * dsp.Approach(len(middle), 0.05); math.Abs(p.pitch-how.Pitch) < 1e-6 {
		p.pitch = how.Pitch
	}
	step, joins := p.pitch*float64(p.clip.Rate)/dsp.Rate, how.Loop && how.Pause == 0
	for i := range middle {
		if p.at >= frames {
			switch {
			case joins && p.rested == 0:
				p.at, p.joined, p.jumped = math.Mod(p.at, frames), p.seamless, !p.seamless
			case how.Loop && float64(p.rested) >= how.Pause*dsp.Rate:
				p.at, p.rested, p.joined, p.jumped = 0, 0, false, true
			default:
				p.jumped = p.rested == 0
				p.rested++
			}
		}
		var now [2]float64
		if p.at < frames {
			now = p.sample(step, joins && p.seamless)
			p.at += step
		}
		for ear := range now {
			if p.jumped {
				p.patch[ear] = min(max(p.last[ear], -2), 2) - now[ear] // jumps in quick succession would pile up
			}
			if p.patch[ear] *= fade; math.Abs(p.patch[ear]) < 1e-9 {
				p.patch[ear] = 0
			}
			p.last[ear] = now[ear] + p.patch[ear]
		}
		middle[i], side[i], p.jumped = (p.last[0]+p.last[1])/2, (p.last[0]-p.last[1])/2, false
	}
	return how.Loop || p.rested < dsp.Rate/20 // until the last patch has died away
}

// The kernel is one side of a windowed sinc, with so many entries from each zero to the next.
const (
	zeros      = 8
	fineness   = 256
	kernelSize = zeros*fineness + 2
)

var kernel = sync.OnceValue(func() *[kernelSize]float64 {
	table := &[kernelSize]float64{1}
	for i := 1; i < zeros*fineness; i++ {
		x := math.Pi * float64(i) / fineness
		table[i] = math.Sin(x) / x * (0.42 + 0.5*math.Cos(x/zeros) + 0.08*math.Cos(2*x/zeros))
	}
	return table
})

// sample returns both ears at the player's place, without what is too high to be played at a step.
// Past the clip's ends it holds their samples, or else goes round.
func (p *Player) sample(step float64, round bool) [2]float64 {
	const widest = 8 // times the kernel's own width, which bounds the work
	samples, stride, frames := p.clip.samples, p.clip.stride(), p.clip.frames()
	if whole := int(p.at); step == 1 && float64(whole) == p.at {
		return [2]float64{float64(samples[whole*stride]) / 32768, float64(samples[whole*stride+stride-1]) / 32768}
	}
	stretch := min(max(step, 1), widest)
	var left, right, sum float64
	for i, last := int(math.Ceil(p.at-zeros*stretch)), int(p.at+zeros*stretch); i <= last; i++ {
		x := math.Abs(float64(i)-p.at) * fineness / stretch
		entry := int(x)
		weight, from := p.kernel[entry]+(p.kernel[entry+1]-p.kernel[entry])*(x-float64(entry)), i
		if i < 0 && p.joined || i >= frames && round {
			from = (i%frames + frames) % frames
		}
		from = min(max(from, 0), frames-1) * stride
		left, right, sum = left+weight*float64(samples[from]), right+weight*float64(samples[from+stride-1]), sum+weight
	}
	return [2]float64{left / sum / 32768, right / sum / 32768}
}
