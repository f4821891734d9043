package castle

import (
	"math"
	"sync/atomic"

	"karst/procgen/internal/draft"
	"karst/procgen/internal/fixed"
	"karst/procgen/internal/stonework"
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
	surveys              [48]atomic.Pointer[survey]
}

func newLand(cfg Config) *land {
	l := &land{
		setting: cfg.Setting, seed: cfg.Seed.Fork(2), halfWidth: cfg.Width/2 + 24, halfDepth: cfg.Depth/2 + 24,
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
	off := draft.Far
	for i := range l.roads {
		off = min(off, l.roads[i].outside(fixed.Clamp(x, -2000, 2000), fixed.Clamp(y, -2000, 2000)))
	}
	return off
}

// height returns the ground's top voxel.
func (l *land) height(x, y int) int {
	if l.offCrag(x, y) == 0 {
		return -1
	}
	fx, fy, lift := l.fracture(x, y)
	wander := 14 + l.noise(1, fx, fy, 90)*34>>fixed.Shift
	h, fall := l.bed, -l.bed
	cliff := func(outside, top int) {
		if outside -= max(wander, 0); outside < l.cliffRun {
			drop := max(outside, 0) * fall / l.cliffRun
			h = max(h, top-drop+min(drop, 14)*lift/100)
		}
	}
	far := fixed.Sqrt(min(x*x+y*y, 1<<40))
	if cliff(l.offCrag(fx, fy)+8, 0); far < 1700 {
		for i := range l.mesas {
			cliff(l.mesas[i].outside(fx, fy), l.mesas[i].top)
		}
	}
	if l.setting == Lake && far > shoreAt-400 {
		inland := far - shoreAt + l.noise(2, x, y, 500)*300>>fixed.Shift
		h = max(h, l.bed+fixed.Ramp(inland, -160, 360)*fall>>fixed.Shift)
		h += l.highland(x, y, far)
	}
	// The ground rolls a little, but meets the bridge on the level.
	roll := min(max(fixed.Abs(x), fixed.Abs(y-l.bridgeEnd))-40, l.offCrag(x, y), 60)
	return h - 1 + (l.noise(3, x, y, 70)*9*max(roll, 0)/60+fixed.One/2)>>fixed.Shift
}

// highland returns what hills and mountains add, at a distance from the origin.
func (l *land) highland(x, y, far int) int {
	if far <= foothills {
		return 0
	}
	ridge := func(field, size int) int { return max(fixed.One-2*fixed.Abs(l.noise(field, x, y, size)), 0) }
	hills := fixed.Clamp(170+l.noise(4, x, y, 800)*330>>fixed.Shift, 0, 400) * fixed.Ramp(far, foothills, 2500) >> fixed.Shift
	crest := ridge(5, 3600)
	peaks := (crest*crest>>fixed.Shift*1250 + crest*ridge(6, 1100)>>fixed.Shift*480 + ridge(7, 380)*130 + ridge(8, 120)*36) >> fixed.Shift
	return hills + peaks*fixed.Ramp(far, 2400, 6400)>>fixed.Shift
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

// The land's strata, each of which covers those before it.
const (
	waterStratum = iota
	rockStratum
	turfStratum
	roofStratum
	strata
)

// column returns the first and last voxel of a stratum. slope is in voxels for each two along X or Y.
func (l *land) column(stratum, x, y, height, slope int) (floor, top int16) {
	const noFloor, noTop = topless, bottomless
	switch {
	case stratum == roofStratum:
		return int16(l.roof(x, y)), topless
	case stratum == waterStratum:
		return int16(height + 1), int16(l.waterline - 1)
	case stratum == turfStratum && (slope > 2 || height < l.waterline+3 || height > snowLine-200):
		return noFloor, noTop
	case stratum == turfStratum:
		return int16(height - 1), int16(height)
	case l.setting != Alone:
		return bottomless, int16(height)
	case height < l.bed+8:
		return noFloor, noTop
	}
	return int16(l.bed), int16(height)
}

// A survey is the strata over one column of chunks.
type survey struct {
	level, x, y int
	sheets      [strata]draft.Sheet
}

func (l *land) survey(w *draft.Window) *survey {
	slot := &l.surveys[stonework.Dice(l.seed, w.Corner.X, w.Corner.Y, w.Level, len(l.surveys))]
	if s := slot.Load(); s != nil && s.level == w.Level && s.x == w.Corner.X && s.y == w.Corner.Y {
		return s
	}
	s := &survey{level: w.Level, x: w.Corner.X, y: w.Corner.Y}
	var heights [draft.Edge + 2][draft.Edge + 2]int
	for y := range heights {
		for x := range heights[y] {
			p := w.Middle(x-2, y-2, 0)
			heights[y][x] = l.height(p.X, p.Y)
		}
	}
	for y := range draft.Edge {
		for x := range draft.Edge {
			p := w.Middle(x-1, y-1, 0)
			slope := max(fixed.Abs(heights[y+1][x+2]-heights[y+1][x]), fixed.Abs(heights[y+2][x+1]-heights[y][x+1])) >> w.Level
			for i := range strata {
				if i != roofStratum || l.setting == Hall {
					s.sheets[i].Floor[y][x], s.sheets[i].Top[y][x] = l.column(i, p.X, p.Y, heights[y+1][x+1], slope)
				}
			}
		}
	}
	slot.Store(s)
	return s
}

func (l *land) slope(x, y int) int {
	return max(fixed.Abs(l.height(x+1, y)-l.height(x-1, y)), fixed.Abs(l.height(x, y+1)-l.height(x, y-1)))
}

func (l *land) stratum(which int) *draft.Stratum {
	return &draft.Stratum{
		Column: func(x, y int) (floor, top int16) {
			slope := 0
			if which == turfStratum {
				slope = l.slope(x, y)
			}
			return l.column(which, x, y, l.height(x, y), slope)
		},
		Sheet: func(w *draft.Window) *draft.Sheet { return &l.survey(w).sheets[which] },
		Reach: func(b *fixed.Box) (floor, top int) { return l.reach(which, b) },
	}
}

// reach bounds a stratum's heights within a box.
func (l *land) reach(stratum int, b *fixed.Box) (floor, top int) {
	x, y := min(max(-b.Min.X, b.Max.X), 1<<20), min(max(-b.Min.Y, b.Max.Y), 1<<20)
	far := fixed.Sqrt(x*x + y*y)
	top = lowland + fixed.Clamp(far-foothills, 0, summit)
	switch near := (fixed.Box{Min: fixed.Vec{X: -700, Y: -800, Z: l.bed}, Max: fixed.Vec{X: 700, Y: 700, Z: lowland}}); {
	case l.setting == Alone && !near.Overlaps(b):
		return draft.Far, -draft.Far
	case stratum == roofStratum:
		return -draft.Far, draft.Far
	case stratum == waterStratum:
		return l.bed - 16, l.waterline
	case stratum == turfStratum:
		return l.waterline, top
	case l.setting == Alone:
		return l.bed, top
	}
	return -draft.Far, top
}
