package castle

import (
	"math"

	"karst/internal/memo"
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
)

// The hall is centred a little in front of the castle, to make room for the bridge.
const (
	hallHalf   = 400
	hallHeight = 480
	hallY      = -50
)

const (
	lakeDepth  = 24
	shoreAt    = 1250 // the lake's mean radius
	foothills  = 1400 // within this of the origin no land is higher than lowland
	lowland    = 48
	summit     = 2600 // no land is higher
	snowLine   = 1050
	treeLine   = 620
	bottomless = math.MinInt16
	topless    = math.MaxInt16
)

// A mesa is level ground within a radius of a line, with cliffs all round.
type mesa struct {
	from, to    fixed.Vec // Z is unused
	radius, top int
}

// outside returns how far a place is beyond the mesa's rim.
func (m *mesa) outside(x, y int) int {
	p, along := fixed.Vec{X: x - m.from.X, Y: y - m.from.Y}, m.to.Sub(m.from)
	if length := along.Dot(along); length > 0 {
		p = p.Sub(along.Times(fixed.Clamp(p.Dot(along), 0, length) << fixed.Shift / length))
	}
	return fixed.Sqrt(p.Dot(p)) - m.radius
}

// land is the height of the ground, and of a hall's roof.
type land struct {
	setting              Setting
	seed                 fixed.Seed
	halfWidth, halfDepth int // of the crag's level top
	waterline, bed       int // the lowest voxel above each
	cliffRun             int // how far a cliff reaches out
	mesas, roads         []mesa
	bridgeEnd            int       // its Y
	lookout              fixed.Vec // where the castle is seen from
	owner                memo.Owner
}

func newLand(cfg Config) *land {
	l := &land{
		owner: memo.NewOwner(), setting: cfg.Setting, seed: cfg.Seed.Fork(2), halfWidth: cfg.Width/2 + 24, halfDepth: cfg.Depth/2 + 24,
		waterline: -cfg.CragHeight, bed: -cfg.CragHeight - lakeDepth, cliffRun: 46 + cfg.CragHeight/4,
		bridgeEnd: -cfg.Depth/2 - 290, lookout: fixed.Vec{X: -370, Y: -850},
	}
	dice, at := l.seed.Rand(), func(x, y int) fixed.Vec { return fixed.Vec{X: x, Y: y} }
	switch cfg.Setting {
	case Lake:
		l.mesas = []mesa{{at(0, l.bridgeEnd-30), at(60, -1400), 52, 0}, {at(26, -920), l.lookout, 44, 0}, {at(70, l.bridgeEnd-80), at(260, -900), 70, 0}}
		l.roads = []mesa{{at(0, l.bridgeEnd), at(60, -1400), 11, 0}, {at(26, -920), l.lookout, 6, 0}}
	case Hall:
		l.bridgeEnd, l.lookout, l.cliffRun = -405, at(-140, -424), 40
		l.mesas = []mesa{{at(60, -425), at(-180, -425), 30, 0}}
	case Alone:
		l.lookout = at(0, l.bridgeEnd-30)
		l.mesas = []mesa{{l.lookout, l.lookout, 52, 0}}
		l.roads = []mesa{{at(0, l.bridgeEnd), l.lookout, 11, 0}}
	}
	// Shoulders lean on the crag, and stacks stand off it. They leave the way under the bridge open.
	for angle := -55; angle < 254; angle += dice.Range(16, 30) {
		ahead := fixed.Heading(angle, 0)
		out := min(l.halfWidth<<fixed.Shift/max(fixed.Abs(ahead.X), 1), l.halfDepth<<fixed.Shift/max(fixed.Abs(ahead.Y), 1)) + dice.Range(25, 60)
		drop := dice.Range(30, 80)
		if cfg.Setting == Lake && dice.Chance(22) {
			out, drop = out+dice.Range(130, 330), dice.Range(65, 90)
		}
		p := ahead.Times(out)
		l.mesas = append(l.mesas, mesa{p, p.Add(at(dice.Spread(30), dice.Spread(30))), dice.Range(12, 30), l.waterline * drop / 100})
	}
	return l
}

func (l *land) noise(field, x, y, size int) int {
	return (l.seed + fixed.Seed(field)).Noise2(x<<fixed.Shift/size, y<<fixed.Shift/size)
}

// nearestJoint returns the nearest of some points that are scattered about a size apart, and a number from -100 to 100 for it.
func (l *land) nearestJoint(x, y, size int) (jx, jy, lift int) {
	cx, cy, best := fixed.FloorDiv(x-size/2, size), fixed.FloorDiv(y-size/2, size), math.MaxInt
	for i := range 4 {
		h := int(l.seed.At(cx+i&1, cy+i>>1, size) >> 8)
		px, py := (cx+i&1)*size+size/6+(h&255)*size/384, (cy+i>>1)*size+size/6+(h>>8&255)*size/384
		if d := (px-x)*(px-x) + (py-y)*(py-y); d < best {
			best, jx, jy, lift = d, px, py, (h>>16&255)*200/255-100
		}
	}
	return jx, jy, lift
}

// fracture moves a place to between the joints about it, which breaks any slope into blocks.
func (l *land) fracture(x, y int) (fx, fy, lift int) {
	bx, by, big := l.nearestJoint(x, y, 37)
	sx, sy, small := l.nearestJoint(x, y, 13)
	return (bx + sx) / 2, (by + sy) / 2, (2*big + small) / 3
}

// offCrag returns how far a place is beyond the crag's level top.
func (l *land) offCrag(x, y int) int {
	dx, dy := max(fixed.Abs(x)-l.halfWidth, 0), max(fixed.Abs(y)-l.halfDepth, 0)
	return fixed.Sqrt(min(dx*dx+dy*dy, 1<<40))
}

// offRoad returns how far a place is from the edge of a road.
func (l *land) offRoad(x, y int) int {
	off := csg.Far
	for i := range l.roads {
		off = min(off, l.roads[i].outside(fixed.Clamp(x, -2000, 2000), fixed.Clamp(y, -2000, 2000)))
	}
	return off
}

// cliffStray bounds how much farther than its run a cliff may reach along an axis: it wanders by 48, and fracture moves a place by 35.
const cliffStray = 96

// skirts returns a box in plan about a mesa and its cliffs.
func (l *land) skirts(m *mesa) fixed.Box {
	return fixed.Around(m.from, m.to).Grow(m.radius + l.cliffRun + cliffStray)
}

// mesasNear lists the mesas whose cliffs may lie over or under a box.
func (l *land) mesasNear(b fixed.Box) (near []mesa) {
	b.Min.Z, b.Max.Z = 0, 0
	for i := range l.mesas {
		if skirts := l.skirts(&l.mesas[i]); skirts.Overlaps(&b) {
			near = append(near, l.mesas[i])
		}
	}
	return near
}

// height returns the ground's top voxel.
func (l *land) height(x, y int) int { return l.heightAmong(l.mesas, x, y) }

// heightAmong is height for a place that no other mesas reach.
func (l *land) heightAmong(mesas []mesa, x, y int) int {
	offX, offY := fixed.Abs(x)-l.halfWidth, fixed.Abs(y)-l.halfDepth
	if max(offX, offY) <= 0 {
		return -1
	}
	h, far := l.bed, fixed.Sqrt(min(x*x+y*y, 1<<40))
	if far >= 1700 {
		mesas = nil
	}
	if len(mesas) > 0 || max(offX, offY) < l.cliffRun+cliffStray {
		h = l.cliffs(mesas, x, y)
	}
	if l.setting == Lake && far > shoreAt-400 {
		const wander, dry = 300, 360
		inland := far - shoreAt
		if inland <= dry+wander {
			inland += l.noise(2, x, y, 500) * wander >> fixed.Shift
		}
		h = max(h, l.bed+fixed.Ramp(inland, -160, dry)*-l.bed>>fixed.Shift) + l.highland(x, y, far, 0)
	}
	// The ground rolls a little, but meets the bridge on the level.
	roll := min(max(fixed.Abs(x), fixed.Abs(y-l.bridgeEnd))-40, 60)
	if max(offX, offY) < roll {
		roll = min(roll, l.offCrag(x, y))
	}
	return h - 1 + (l.noise(3, x, y, 70)*9*max(roll, 0)/60+fixed.One/2)>>fixed.Shift
}

// cliffs returns the height of the crag and the mesas, or of the lake's bed.
func (l *land) cliffs(mesas []mesa, x, y int) int {
	fx, fy, lift := l.fracture(x, y)
	wander := 14 + l.noise(1, fx, fy, 90)*34>>fixed.Shift
	h, fall := l.bed, -l.bed
	cliff := func(outside, top int) {
		if outside -= max(wander, 0); outside < l.cliffRun {
			drop := max(outside, 0) * fall / l.cliffRun
			h = max(h, top-drop+min(drop, 14)*lift/100)
		}
	}
	cliff(l.offCrag(fx, fy)+8, 0)
	for i := range mesas {
		cliff(mesas[i].outside(fx, fy), mesas[i].top)
	}
	return h
}

// highland returns what hills and mountains add, at a distance from the origin. If reach
// is not 0 it returns a bound on that within so many voxels along each axis, up to that distance.
func (l *land) highland(x, y, far, reach int) int {
	if far <= foothills {
		return 0
	}
	slack := 2 * reach * fixed.MaxSlope2 // the most that noise of size 1 changes by
	hills := fixed.Clamp(170+(l.noise(4, x, y, 800)+slack/800)*330>>fixed.Shift, 0, 400) * fixed.Ramp(far, foothills, 2500) >> fixed.Shift
	const peaksFrom = 2400
	if far <= peaksFrom {
		return hills
	}
	ridge := func(field, size int) int {
		return fixed.Clamp(fixed.One-2*(fixed.Abs(l.noise(field, x, y, size))-slack/size), 0, fixed.One)
	}
	crest := ridge(5, 3600)
	peaks := (crest*crest>>fixed.Shift*1250 + crest*ridge(6, 1100)>>fixed.Shift*480 + ridge(7, 380)*130 + ridge(8, 120)*36) >> fixed.Shift
	return hills + peaks*fixed.Ramp(far, peaksFrom, 6400)>>fixed.Shift
}

// roof returns the lowest voxel of the rock over the hall.
func (l *land) roof(x, y int) int {
	if max(fixed.Abs(x), fixed.Abs(y-hallY)) >= hallHalf {
		return bottomless
	}
	// Sixth powers round the corners and leave the middle high.
	sixth := func(v int) int {
		square := v * v << fixed.Shift / (hallHalf * hallHalf)
		return square * square >> fixed.Shift * square >> fixed.Shift
	}
	fx, fy, lift := l.fracture(x, y)
	left := max(fixed.One-sixth(fx)-sixth(fy-hallY), 0)
	return l.bed + fixed.Sqrt(left<<fixed.Shift)*(hallHeight-8)>>fixed.Shift + lift*8/100
}
