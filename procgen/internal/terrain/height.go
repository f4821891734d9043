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

// A mound falls from One at a place to 0 at a radius from it, in voxels.
type mound struct{ x, y, radius int }

func (m *mound) raised(p patch) int {
	dx, dy := max(fixed.Abs(p.x-m.x)-p.reach, 0), max(fixed.Abs(p.y-m.y)-p.reach, 0)
	if dx >= m.radius || dy >= m.radius {
		return 0
	}
	return fixed.One - fixed.Ramp(fixed.Sqrt((dx*dx+dy*dy)<<8), 0, m.radius<<4)
}

func (m *mound) sunk(p patch) int { return -m.raised(patch{p.x, p.y, -p.reach}) }

// A scene is the land about the origin, composed for the opening view: a knoll
// with tors, a valley with a bluff on one side, and a massif beyond.
type scene struct {
	knoll, valley, bluff, massif  mound
	noTors, noCliffs, noMountains mound
	tors                          [4]mound
	torReach                      int // voxels from the origin beyond which neither tors nor noTors act
}

// InView returns the place so many voxels to the right of the origin and ahead
// of it. The view is diagonal, so that it sees one lit and one shaded side of each voxel.
func InView(right, ahead int) (x, y int) { return (ahead + right) * 5 / 7, (ahead - right) * 5 / 7 }

// newScene composes the view, mirrored if hand is -1.
func newScene(hand int) scene {
	at := func(right, ahead, radius int) mound {
		x, y := InView(hand*right, ahead)
		return mound{x, y, radius}
	}
	return scene{
		knoll: at(0, -200, 1400), valley: at(0, 700, 4200), bluff: at(1000, 1400, 1100), massif: at(-2000, 10000, 11000),
		noTors: at(0, -70, 200), noCliffs: at(0, 200, 1700), noMountains: at(0, 0, 9000),
		tors:     [...]mound{at(-150, 110, 110), at(-75, 160, 55), at(85, 45, 52), at(230, 420, 140)},
		torReach: 640,
	}
}

// relief is the noise that the land is made of.
type relief struct {
	ranges       octave
	ridges       [6]octave
	hills        [3]octave
	plateaus     [2]octave
	crags        [2]octave
	tors, joints octave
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
	r.tors, r.joints = newOctave(seed.Fork(-1), 330), newOctave(seed.Fork(-2), 21)
	lay(r.ridges[:], 5200, 2400, 1150, 540, 250, 110)
	lay(r.hills[:], 1500, 520, 150)
	lay(r.plateaus[:], 2600, 520)
	lay(r.crags[:], 120, 34)
	return r
}

// height returns the height of the land at a point, or a bound on it over a
// patch. The bound holds because the height never falls as any one term rises.
func (g *Generator) height(p patch) int {
	r, s := &g.relief, &g.scene
	hills := r.hills[0].wave(p) + r.hills[1].wave(p)*2/7 + r.hills[2].wave(p)/22
	h := hills*g.HillHeight*voxel>>fixed.Shift + (s.knoll.raised(p)*220+s.valley.sunk(p)*60)*voxel>>fixed.Shift

	crags := r.crags[0].wave(p) + r.crags[1].wave(p)/3
	plateau := r.plateaus[0].wave(p) + r.plateaus[1].wave(p)/3 + crags/20 +
		s.noCliffs.sunk(p) + s.bluff.raised(p)*3/4
	const tier, face = fixed.One / 7, fixed.One / 26
	cliffs := fixed.Ramp(plateau, tier, tier+face)*3 + fixed.Ramp(plateau, 2*tier, 2*tier+face)*2 + fixed.Ramp(plateau, 0, 2*tier)*2
	h += cliffs * g.CliffHeight * voxel / 5 >> fixed.Shift

	// Tors break through the grass here and there, and on both sides of the view.
	tor := max(r.tors.wave(p)*5/4, 0)
	if max(fixed.Abs(p.x), fixed.Abs(p.y))-fixed.Abs(p.reach) < s.torReach {
		tor = max(tor+s.noTors.sunk(p), 0)
		for i := range s.tors {
			tor = max(tor, s.tors[i].raised(p)*9/10)
		}
	}
	if rise := fixed.Ramp(tor+crags/2, fixed.One/2, fixed.One*2/3); rise > 0 {
		// Joints break a tor into blocks of three heights.
		joints := r.joints.wave(p) + crags/2 + tor/2
		blocks := fixed.One*2/3 + fixed.Ramp(joints, fixed.One/4, fixed.One*3/8)/2 + fixed.Ramp(joints, fixed.One/2, fixed.One*5/8)/2
		h += (rise * blocks >> fixed.Shift) * g.CliffHeight * voxel / 10 >> fixed.Shift
	}

	uplift := fixed.Ramp(r.ranges.wave(p)/2+s.noMountains.sunk(p)*3/4+s.massif.raised(p)*3/5, -fixed.One/2, fixed.One*3/5)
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
