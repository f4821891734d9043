package terrain

import "karst/procgen/internal/fixed"

// voxel is the unit of heights: they are in sixteenths.
const voxel = 16

// An octave is one size of noise, turned so that its grid lines up with no other's.
type octave struct {
	seed     fixed.Seed
	cos, sin int // features per voxel, in units of 1/One²
	slope    int // the most it changes for a voxel along both axes, in the same units
}

func newOctave(seed fixed.Seed, wavelength int) octave {
	angle := seed.Rand().Range(0, 359)
	o := octave{seed: seed, cos: fixed.Cos(angle) * fixed.One / wavelength, sin: fixed.Sin(angle) * fixed.One / wavelength}
	o.slope = 2 * (fixed.Abs(o.cos) + fixed.Abs(o.sin)) * fixed.MaxSlope2 >> fixed.Shift
	return o
}

// A patch is a square of the map, and which of its extremes is wanted.
type patch struct {
	x, y int
	// reach is half the edge, in voxels: above zero for the highest that anything
	// may be there, below zero for the lowest, and zero for the value at x, y.
	reach int
}

func (o *octave) sample(p patch) (value, slack int) {
	// The offset keeps the origin off the grid, where the noise is zero whatever the seed.
	const offset = fixed.One * 2 / 5
	x, y := (p.x*o.cos+p.y*o.sin)>>fixed.Shift, (p.y*o.cos-p.x*o.sin)>>fixed.Shift
	return o.seed.Noise2(x+offset, y+offset), p.reach * o.slope >> fixed.Shift
}

// wave is the noise itself, from -One to One.
func (o *octave) wave(p patch) int {
	value, slack := o.sample(p)
	return fixed.Clamp(value+slack, -fixed.One, fixed.One)
}

// ridge is One along the lines where the noise is zero, and falls to 0 between them.
func (o *octave) ridge(p patch) int {
	value, slack := o.sample(p)
	r := fixed.Clamp(fixed.One-(fixed.Abs(value)-slack)*3/2, 0, fixed.One)
	return r * r >> fixed.Shift
}

// mound falls from One at a place to 0 at a radius from it.
func mound(p patch, x, y, radius int) int {
	dx, dy := max(fixed.Abs(p.x-x)-p.reach, 0), max(fixed.Abs(p.y-y)-p.reach, 0)
	if dx >= radius || dy >= radius {
		return 0
	}
	return fixed.One - fixed.Ramp(fixed.Sqrt((dx*dx+dy*dy)<<8), 0, radius<<4)
}

// hollow is a mound turned over.
func hollow(p patch, x, y, radius int) int { return -mound(patch{p.x, p.y, -p.reach}, x, y, radius) }

// relief is the noise that the land is made of.
type relief struct {
	ranges   octave
	ridges   [6]octave
	hills    [3]octave
	plateaus [2]octave
	crags    [2]octave
	tors     octave
}

func newRelief(seed fixed.Seed) (r relief) {
	n := 0
	lay := func(octaves []octave, wavelengths ...int) {
		for i, wavelength := range wavelengths {
			n++
			octaves[i] = newOctave(seed.Fork(n), wavelength)
		}
	}
	r.ranges = newOctave(seed, 15000)
	r.tors = newOctave(seed.Fork(0), 330)
	lay(r.ridges[:], 5200, 2400, 1150, 540, 250, 110)
	lay(r.hills[:], 1500, 520, 150)
	lay(r.plateaus[:], 2600, 520)
	lay(r.crags[:], 120, 34)
	return r
}

// height returns the height of the land at a point, or a bound on it over a
// patch. The bound holds because the height never falls as any one term rises.
//
// The land about the origin is composed for the opening view: a knoll, a valley
// towards +Y with a bluff on one side, and a massif beyond.
func (g *Generator) height(p patch) int {
	r := &g.relief
	valley := hollow(p, 0, 700, 4200)
	hills := r.hills[0].wave(p) + r.hills[1].wave(p)*2/7 + r.hills[2].wave(p)/22
	h := hills*g.HillHeight*voxel>>fixed.Shift + (mound(p, 0, -260, 1200)*300+valley*60)*voxel>>fixed.Shift

	crags := r.crags[0].wave(p) + r.crags[1].wave(p)/3
	plateau := r.plateaus[0].wave(p) + r.plateaus[1].wave(p)/3 + crags/20 +
		hollow(p, 0, 200, 1700) + mound(p, g.hand*1150, 1500, 1100)*3/4
	const tier, face = fixed.One / 7, fixed.One / 26
	cliffs := fixed.Ramp(plateau, tier, tier+face)*3 + fixed.Ramp(plateau, 2*tier, 2*tier+face)*2 + fixed.Ramp(plateau, 0, 2*tier)*2
	h += cliffs * g.CliffHeight * voxel / 5 >> fixed.Shift

	// Tors break through the grass here and there, and on both sides of the view.
	tor := crags/3 + max(r.tors.wave(p)*5/4+hollow(p, 0, -70, 200),
		mound(p, -g.hand*105, 70, 95), mound(p, -g.hand*45, 130, 45)*4/5, mound(p, g.hand*95, 45, 45)*4/5, mound(p, g.hand*230, 400, 130))
	h += (fixed.Ramp(tor, fixed.One/2, fixed.One*2/3) + fixed.Ramp(tor, fixed.One*3/5, fixed.One*11/10)) * g.CliffHeight * voxel / 9 >> fixed.Shift

	uplift := fixed.Ramp(r.ranges.wave(p)/2+hollow(p, 0, 0, 9000)*3/4+mound(p, -g.hand*2000, 10000, 11000)*3/5, -fixed.One/2, fixed.One*3/5)
	if uplift > 0 {
		ridges := 0
		for i := len(r.ridges) - 1; i >= 0; i-- {
			// Small ridges stand tallest on the crests of large ones.
			ridge := r.ridges[i].ridge(p)
			ridges = ridge/2 + (ridges*(2*ridge+3*fixed.One)>>fixed.Shift)/10
		}
		h += (uplift * (ridges*7/8 + fixed.One/8) >> fixed.Shift) * g.MountainHeight * voxel >> fixed.Shift
	}
	return h - g.datum
}
