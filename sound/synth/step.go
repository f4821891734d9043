package synth

import "math"

// A Floor is what a foot comes down on.
type Floor int

// The floors.
const (
	Rock Floor = iota
	Masonry
	Earth
	Gravel
	Sand
	Snow
	Grass
	Cloth
	Wood
	SheetMetal
	SolidMetal
	Glass
	Plastic
	Floors // how many there are
)

// A recipe is what a blow on a floor is made of.
type recipe struct {
	thud  rush // the body's weight
	slap  rush // the sole
	scuff rush // the sole again, as it rolls and leaves
	grit  crunch
	rings []mode // the floor's own notes
}

type mode struct{ gain, hertz, seconds float64 }

var recipes = [Floors]recipe{
	Rock: {
		thud: rush{0.05, 130, 1.4, 0.002, 0.014}, slap: rush{0.05, 1100, 0.7, 0.0006, 0.006}, scuff: rush{0.007, 2600, 0.8, 0.02, 0.025},
		grit: crunch{36, 0.05, 1800, 7500, 0.028}, rings: []mode{{0.04, 310, 0.008}, {0.03, 640, 0.005}},
	},
	Masonry: {
		thud: rush{0.045, 140, 1.4, 0.002, 0.012}, slap: rush{0.06, 1600, 0.8, 0.0004, 0.004}, scuff: rush{0.005, 3200, 0.9, 0.018, 0.02},
		grit: crunch{8, 0.025, 3000, 8000, 0.02}, rings: []mode{{0.05, 420, 0.007}, {0.05, 980, 0.005}, {0.02, 2100, 0.003}},
	},
	Earth: {
		thud: rush{0.065, 100, 1.2, 0.004, 0.02}, slap: rush{0.022, 480, 1, 0.003, 0.014}, scuff: rush{0.005, 1500, 0.8, 0.02, 0.03},
		grit: crunch{28, 0.02, 900, 4500, 0.035},
	},
	Gravel: {
		thud: rush{0.04, 110, 1.2, 0.004, 0.018}, slap: rush{0.015, 900, 0.7, 0.006, 0.025}, scuff: rush{0.008, 3000, 0.7, 0.02, 0.04},
		grit: crunch{230, 0.12, 700, 7000, 0.06},
	},
	Sand: {
		thud: rush{0.04, 90, 1.2, 0.008, 0.025}, slap: rush{0.01, 700, 0.8, 0.012, 0.03}, scuff: rush{0.009, 2800, 0.6, 0.035, 0.045},
		grit: crunch{260, 0.014, 2000, 9000, 0.07},
	},
	Snow: {
		thud: rush{0.035, 95, 1.2, 0.012, 0.03}, slap: rush{0.008, 500, 1, 0.02, 0.035}, scuff: rush{0.004, 1800, 1, 0.03, 0.04},
		grit: crunch{130, 0.085, 350, 2400, 0.075},
	},
	Grass: {
		thud: rush{0.05, 95, 1.2, 0.006, 0.02}, slap: rush{0.008, 600, 0.8, 0.006, 0.018}, scuff: rush{0.009, 4200, 0.7, 0.035, 0.045},
		grit: crunch{110, 0.035, 2200, 9000, 0.065},
	},
	Cloth: {thud: rush{0.055, 105, 1.4, 0.005, 0.018}, slap: rush{0.01, 380, 1.2, 0.004, 0.012}, scuff: rush{0.002, 1800, 0.8, 0.025, 0.03}},
	Wood: {
		thud: rush{0.035, 115, 1.6, 0.002, 0.018}, slap: rush{0.03, 1300, 0.8, 0.0005, 0.004}, scuff: rush{0.003, 2200, 0.9, 0.02, 0.02},
		rings: []mode{{0.07, 118, 0.04}, {0.07, 197, 0.03}, {0.055, 331, 0.022}, {0.04, 540, 0.014}, {0.022, 870, 0.009}},
	},
	SheetMetal: {
		thud: rush{0.03, 120, 1.6, 0.002, 0.016}, slap: rush{0.035, 2200, 0.8, 0.0004, 0.005}, scuff: rush{0.003, 3600, 1.2, 0.02, 0.02},
		rings: []mode{{0.04, 142, 0.08}, {0.035, 263, 0.09}, {0.03, 437, 0.07}, {0.025, 689, 0.08}, {0.02, 1071, 0.06}, {0.016, 1613, 0.05}, {0.012, 2390, 0.04}, {0.008, 3470, 0.03}},
	},
	SolidMetal: {
		thud: rush{0.04, 135, 1.5, 0.002, 0.012}, slap: rush{0.05, 2000, 0.8, 0.0004, 0.004}, scuff: rush{0.004, 3800, 1.2, 0.018, 0.02},
		rings: []mode{{0.025, 520, 0.05}, {0.02, 1235, 0.06}, {0.014, 2170, 0.045}, {0.009, 3390, 0.035}},
	},
	Glass: {
		thud: rush{0.035, 150, 1.5, 0.002, 0.01}, slap: rush{0.045, 2800, 1, 0.0003, 0.003}, scuff: rush{0.002, 4500, 2, 0.015, 0.02},
		rings: []mode{{0.03, 760, 0.012}, {0.022, 1930, 0.022}, {0.018, 3410, 0.02}, {0.012, 5270, 0.014}},
	},
	Plastic: {
		thud: rush{0.04, 150, 1.5, 0.002, 0.012}, slap: rush{0.035, 1000, 1.2, 0.0008, 0.005}, scuff: rush{0.003, 2400, 1.5, 0.015, 0.02},
		rings: []mode{{0.06, 245, 0.016}, {0.05, 465, 0.012}, {0.03, 810, 0.008}},
	},
}

// A Footfall is one foot coming down, or both.
type Footfall struct {
	Floor Floor
	// Effort is about 0.4 for creeping, 1 for walking, 1.5 for running and up to 3 for landing from a height.
	Effort float64
	Both   bool    // as in landing
	Water  float64 // metres of it over the floor
	Plants bool    // the foot goes through them
}

// Step makes a footfall: the heel, and then the ball of the foot, the sooner the faster one goes.
func Step(f Footfall, seed uint64) *Shot {
	t := take{chance: newChance(seed)}
	r, effort := recipes[f.Floor], t.about(f.Effort, 0.12)
	second, weight := t.about(0.085/(0.4+0.6*effort*effort), 0.2), 0.5
	if f.Both {
		second, weight = t.between(0.012, 0.03), 0.85
	}
	dry := effort / (1 + 12*f.Water) // water cushions the blow, and hides it
	hard := 0.7 + 0.3*min(effort, 1.6)
	t.blow(0, r, dry, hard)
	t.blow(second, r, dry*weight, hard*1.15)
	t.rush(second*0.8, r.scuff, dry, 1)
	if f.Plants {
		t.rush(0, recipes[Grass].scuff, effort, 0.9)
		t.crunch(0.01, recipes[Grass].grit, 0.7*effort, 1.2)
	}
	if f.Water > 0 {
		t.slosh(0, 1.6*effort, min(f.Water/0.5, 1))
	}
	return t.shot()
}

// blow takes how hard it is as a factor of the pitch of the slap.
func (t *take) blow(at float64, r recipe, gain, hard float64) {
	t.ring(at, newTone(1.3*r.thud.gain*gain, t.about(r.thud.hertz*0.8, 0.08), r.thud.decay, -0.04))
	t.rush(at, r.thud, 0.6*gain, 1.3)
	t.rush(at, r.slap, gain*hard, hard)
	t.crunch(at, r.grit, gain, t.about(1, 0.2))
	board := t.about(1, 0.06) // no two places on a floor ring alike
	for _, m := range r.rings {
		t.ring(at+t.between(0, 0.001), newTone(t.about(m.gain*gain, 0.4), m.hertz*t.about(board, 0.02), t.about(m.seconds, 0.2), 0))
	}
}

// slosh is water that is pushed aside. At a depth of 0 it is a puddle's slap, and at 1 a slow, low swirl.
func (t *take) slosh(at, effort, depth float64) {
	t.rush(at, rush{0.03 - 0.018*depth, 2600 - 900*depth, 0.7, 0.004 + 0.06*depth, 0.025 + 0.045*depth}, effort, 1)
	t.rush(at, rush{0.006 + 0.018*depth, 800 - 420*depth, 1.3, 0.01 + 0.08*depth, 0.03 + 0.05*depth}, effort, 1)
	t.bubbles(at+0.01+0.04*depth, 0.15+0.35*depth, int(22+30*depth), 0.075*effort, 750-450*depth, 3800)
	t.bubbles(at+0.1+0.12*depth, 0.25+0.3*depth, int(7+9*depth), 0.025*effort, 1500, 5000) // the drops that fall back
}

// Stroke makes one of a swimmer's.
func Stroke(seed uint64) *Shot {
	t := take{chance: newChance(seed)}
	t.slosh(0, 1.3, 1.3)
	t.slosh(t.between(0.22, 0.32), 0.8, 0.9)
	return t.shot()
}

// Clap makes one of two hands, which has enough of every band to show how a room rings.
func Clap(seed uint64) *Shot {
	t := take{chance: newChance(seed)}
	t.rush(0, rush{0.2, 1200, 1.2, 0.0003, 0.007}, 1, 1)
	t.rush(0, rush{0.1, 3200, 0.6, 0.0002, 0.003}, 1, 1)
	t.rush(0, rush{0.06, 350, 1, 0.0005, 0.006}, 1, 1)
	return t.shot()
}

// Splash makes that of a body which falls into water, with an effort as a [Footfall] has.
func Splash(effort float64, seed uint64) *Shot {
	t := take{chance: newChance(seed)}
	t.rush(0, rush{0.05, 1900, 0.5, 0.004, 0.07}, effort, 1)
	t.rush(0.01, rush{0.05, 170, 1.2, 0.02, 0.08}, effort, 1)
	t.ring(t.between(0.07, 0.11), newTone(0.08*effort, t.pitch(130, 190), 0.04, 0.15)) // the hollow closes
	t.slosh(0.08, effort, 1)
	t.bubbles(0.2, 0.5*math.Sqrt(effort), int(50*effort), 0.05, 900, 5000)
	return t.shot()
}
