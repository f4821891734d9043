package planet

import "karst/procgen/internal/fixed"

// A mound raises some quantity about a direction, smoothly. The zero mound does nothing.
type mound struct {
	middle         fixed.Vec
	radius, height int // the first is a chord
}

// at returns the highest that it is within a chord of a direction, or with a negative chord the lowest.
func (m *mound) at(dir fixed.Vec, chord int) int {
	if m.height < 0 {
		chord = -chord
	}
	if m.height == 0 || max(fixed.Abs(dir.X-m.middle.X), fixed.Abs(dir.Y-m.middle.Y), m.middle.Z-dir.Z)-chord >= m.radius {
		return 0
	}
	return mul(m.height, one-ramp(apart(dir, m.middle)-chord, 0, m.radius))
}

// home makes the top of every planet a good place to begin: a wooded shore, which looks north over a bay to mountains.
type home struct {
	shore           mound // brings a coast there
	massif, valley  mound // in how rugged it is
	lift, bay       mound // in the height
	warmth, damp    mound
	grove, clearing mound // in the woods
}

// summit returns the direction of the mountain that the home looks at.
func (r *relief) summit() fixed.Vec { return r.nearTop(0, r.massif*6/10) }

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

// aimCrest makes the greatest ridges cross at the summit, with a valley before it.
func (r *relief) aimCrest(mountains octaves) {
	crest, valley := pointOf(r.summit()), pointOf(r.nearTop(0, r.massif/4))
	for i := range mountains[:2] {
		o := &mountains[i]
		o.aim(func() bool { return fixed.Abs(o.noise(&crest)) < 5*percent && fixed.Abs(o.noise(&valley)) > 35*percent })
	}
}

// settle shapes the home. Each mound makes up what those before it leave wanting.
func (r *relief) settle(c *Config) {
	h, scale := &r.home, r.massif
	about := func(north, radius, height int) mound { return mound{r.nearTop(0, north), r.chord(radius), height} }
	h.massif, h.valley = about(scale*7/10, scale*8/5, 95*percent), about(scale/16, scale/2, -115*percent)
	if c.wet() {
		h.shore = about(0, max(r.radius/3, 2*scale), percent/2-r.spot(top).inland)
		// The lift and the bay overlap, so their heights are found together.
		lift, bay := about(0, scale*6/10, one), about(scale*7/100, scale/10, one)
		rise, fall := min(scale/20, 44)*voxel-r.ground(top), -max(scale/160, 10)*voxel-r.ground(bay.middle)
		liftAtBay, bayAtTop := lift.at(bay.middle, 0), bay.at(top, 0)
		bay.height = (fall - mul(rise, liftAtBay)) * one / (one - mul(liftAtBay, bayAtTop))
		lift.height = rise - mul(bay.height, bayAtTop)
		h.lift, h.bay = lift, bay
	}
	here, wide := r.spot(top), max(r.radius/8, scale*8/5)
	if c.airy() {
		h.warmth, h.damp = about(0, wide, min(16*degree-here.warmth, 0)), about(0, wide, 18*percent+r.rain-here.damp)
	}
	h.grove, h.clearing = about(0, min(r.radius/2, 1500), one/2), about(min(r.radius/30, 130), min(r.radius/8, 300), 2*one)
}
