package planet

import "karst/procgen/internal/fixed"

// A mound raises some quantity about a direction, smoothly. The zero mound does nothing.
type mound struct {
	middle       fixed.Vec
	radius, long int // chords: the second draws it out to the east and the west
	height       int
}

// at returns the highest that it is within a chord of a direction, or with a negative chord the lowest.
func (m *mound) at(dir fixed.Vec, chord int) int {
	if m.height < 0 {
		chord = -chord
	}
	d := dir.Sub(m.middle)
	d.X = max(fixed.Abs(d.X)-m.long, 0)
	if m.height == 0 || max(d.X, fixed.Abs(d.Y), -d.Z)-chord >= m.radius {
		return 0
	}
	return mul(m.height, one-ramp(fixed.Sqrt(d.Dot(d))-chord, 0, m.radius))
}

// home makes the top of every planet a good place to begin: a wooded shore, which looks north over a bay to mountains.
type home struct {
	shore, upland   mound // bring a coast there, and land under the mountains
	massif, valley  mound // in how rugged it is
	lift, bay       mound // in the height
	warmth, damp    mound
	grove, clearing mound // in the woods
	hills           int   // that field at the top
}

// bend returns the chord by which the hills push the valley's sides and the bay's shores inwards. Near the top they keep their places.
func (r *relief) bend(dir fixed.Vec, hills, chord int) int {
	const wander = 12 // voxels for each of the hills' height
	if r.home.valley.height == 0 || fixed.Abs(dir.Y)-fixed.Abs(chord) > 2*r.home.valley.radius {
		return 0
	}
	push, free := (hills-r.home.hills)*wander<<(unitShift-voxelShift)/r.radius, r.home.valley.radius/8
	if push < 0 {
		chord = -chord
	}
	away := fixed.Clamp(fixed.Abs(dir.X)+fixed.Abs(dir.Y)+chord*3/2, 0, 2*free)
	most := away * away / free
	return fixed.Clamp(push, -most, most)
}

// summit returns the direction of the mountain that the home looks at.
func (r *relief) summit() fixed.Vec { return r.nearTop(0, r.massif*8/10) }

// bay returns the direction of the deepest water before it.
func (r *relief) bay() fixed.Vec { return r.nearTop(0, r.massif*7/100) }

// aim tries seeds for an octave until its noise suits. Choosing leaves no mark on the land, as a large mound would.
func (o *octave) aim(suits func() bool) {
	const tries = 1000
	for i, first := 0, o.seed; i < tries && !suits(); i++ {
		o.seed = first.Fork(i)
	}
}

// aimCoast puts the top near the edge of a continent.
func (r *relief) aimCoast(continents octaves) {
	p := pointOf(top)
	for i := range continents[:2] {
		o := &continents[i]
		o.aim(func() bool { return fixed.Abs(o.noise(&p)-12*percent) < 5*percent })
	}
}

// aimRain keeps the home's continent from being all desert.
func (r *relief) aimRain(rains octaves) {
	p := pointOf(top)
	for i := range rains[:2] {
		o := &rains[i]
		o.aim(func() bool { return o.noise(&p) > 10*percent })
	}
}

// aimCrest makes the greatest ridges cross at the summit, with a valley before it.
func (r *relief) aimCrest(mountains octaves) {
	crest, valley := pointOf(r.summit()), pointOf(r.nearTop(0, r.massif*4/10))
	for i := range mountains[:2] {
		o := &mountains[i]
		o.aim(func() bool { return fixed.Abs(o.noise(&crest)) < 5*percent && fixed.Abs(o.noise(&valley)) > 35*percent })
	}
}

// aimBay keeps the greatest hills from bending the bay out of sight.
func (r *relief) aimBay(hills octaves) {
	shore, water := pointOf(top), pointOf(r.bay())
	for i := range hills[:min(len(hills), 3)] {
		o := &hills[i]
		o.aim(func() bool { return max(fixed.Abs(o.noise(&shore)), fixed.Abs(o.noise(&water))) < 8*percent })
	}
}

// settle shapes the home. Each mound makes up what those before it leave wanting.
func (r *relief) settle(c *Config) {
	h, scale := &r.home, r.massif
	about := func(north, radius, height int) mound { return mound{r.nearTop(0, north), r.chord(radius), 0, height} }
	h.massif, h.valley = about(scale*9/10, scale*9/5, 92*percent), about(scale/16, scale*6/10, -104*percent)
	h.massif.long, h.valley.long, h.hills = r.chord(scale/2), r.chord(scale*3/5), r.octaves.at(top)[hills]
	if c.wet() {
		h.shore = about(0, max(r.radius/3, 2*scale), percent/2-r.spot(top).inland)
		h.upland = about(scale*9/10, scale*9/10, max(3*percent-r.spot(r.summit()).inland, 0))
		// The lift and the bay overlap, so their heights are found together.
		lift, bay := about(0, scale*6/10, one), about(scale*7/100, scale/10, one)
		bay.long = r.chord(scale / 3)
		rise, fall := min(scale/20, 44)*voxel-r.ground(top), -max(scale/160, 10)*voxel-r.ground(bay.middle)
		liftAtBay, bayAtTop := lift.at(bay.middle, 0), bay.at(top, 0)
		bay.height = (fall - mul(rise, liftAtBay)) * one / (one - mul(liftAtBay, bayAtTop))
		lift.height = rise - mul(bay.height, bayAtTop)
		h.lift, h.bay = lift, bay
	}
	here, wide := r.spot(top), max(r.radius/8, scale*8/5)
	if c.airy() {
		h.warmth, h.damp = about(0, wide, min(15*degree-here.warmth, 0)), about(0, wide, 18*percent+r.rain-here.damp)
	}
	h.grove, h.clearing = about(0, min(r.radius/2, 1500), one/2), about(min(r.radius/24, 260), min(r.radius/8, 540), 2*one)
}
