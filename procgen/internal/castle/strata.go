package castle

import (
	"karst/internal/memo"
	"karst/procgen/internal/csg"
	"karst/procgen/internal/fixed"
	"karst/world"
)

// The land's strata, each of which covers those before it.
const (
	waterStratum = iota
	rockStratum
	turfStratum
	roofStratum
	strata
)

// column returns the first and last voxel of a stratum, given the height of the ground or the roof. slope is in voxels for each two along X or Y.
func (l *land) column(stratum, height, slope int) (floor, top int16) {
	const noFloor, noTop = topless, bottomless
	switch {
	case stratum == roofStratum:
		return int16(height), topless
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

// A survey is the land over one column of chunks.
type survey struct {
	heights         [csg.Edge + 2][csg.Edge + 2]int16 // with a cell more all round, for the slope
	lowest, highest int
	roofs           *[csg.Edge][csg.Edge]int16 // of a hall
}

// surveys has a square of 32 x 32 for each level that is streamed, and takes up to 68 MB.
var surveys = memo.NewTable[[3]int, survey]((world.MaxStreamLevel + 1) << 10)

func (l *land) survey(w *csg.Window) *survey {
	x, y := w.Corner.X>>(world.ChunkShift+w.Level), w.Corner.Y>>(world.ChunkShift+w.Level)
	place, key := x&31|y&31<<5|w.Level<<10, [3]int{x, y, w.Level}
	if s := surveys.Find(l.owner, place, key); s != nil {
		return s
	}
	s, mesas := &survey{lowest: topless, highest: bottomless}, l.mesasNear(w.Box().Grow(1<<w.Level))
	for y := range s.heights {
		for x := range s.heights[y] {
			p := w.Middle(x-2, y-2, 0)
			h := l.heightAmong(mesas, p.X, p.Y)
			s.heights[y][x], s.lowest, s.highest = int16(h), min(s.lowest, h), max(s.highest, h)
		}
	}
	if l.setting == Hall {
		s.roofs = new([csg.Edge][csg.Edge]int16)
		for y := range s.roofs {
			for x := range s.roofs[y] {
				p := w.Middle(x-1, y-1, 0)
				s.roofs[y][x] = int16(l.roof(p.X, p.Y))
			}
		}
	}
	return surveys.Keep(l.owner, place, key, s)
}

func (l *land) sheet(stratum int, w *csg.Window, into *csg.Sheet) bool {
	s, box := l.survey(w), w.Box()
	switch {
	case stratum == roofStratum:
	case stratum == waterStratum && s.lowest >= l.waterline, stratum != waterStratum && s.highest < box.Min.Z, stratum != rockStratum && s.lowest-1 > box.Max.Z:
		return false
	}
	for y := range csg.Edge {
		near, row, far := &s.heights[y], &s.heights[y+1], &s.heights[y+2]
		for x := range csg.Edge {
			level, slope := row[x+1], 0
			switch stratum {
			case turfStratum:
				slope = max(fixed.Abs(int(row[x+2]-row[x])), fixed.Abs(int(far[x+1]-near[x+1]))) >> w.Level
			case roofStratum:
				level = s.roofs[y][x]
			}
			into.Floor[y][x], into.Top[y][x] = l.column(stratum, int(level), slope)
		}
	}
	return true
}

func (l *land) slope(x, y int) int {
	return max(fixed.Abs(l.height(x+1, y)-l.height(x-1, y)), fixed.Abs(l.height(x, y+1)-l.height(x, y-1)))
}

func (l *land) stratum(which int) *csg.Stratum {
	return &csg.Stratum{
		Column: func(x, y int) (floor, top int16) {
			switch which {
			case turfStratum:
				return l.column(which, l.height(x, y), l.slope(x, y))
			case roofStratum:
				return l.column(which, l.roof(x, y), 0)
			}
			return l.column(which, l.height(x, y), 0)
		},
		Sheet: func(w *csg.Window, into *csg.Sheet) bool { return l.sheet(which, w, into) },
		Reach: func(b *fixed.Box) (floor, top int) { return l.reach(which, b) },
	}
}

// reach bounds a stratum's heights within a box.
func (l *land) reach(stratum int, b *fixed.Box) (floor, top int) {
	x, y := min(max(-b.Min.X, b.Max.X), 1<<20), min(max(-b.Min.Y, b.Max.Y), 1<<20)
	far := fixed.Sqrt(x*x + y*y)
	top = lowland + fixed.Clamp(far-foothills, 0, summit)
	if b.Min.Z > lowland && b.Min.Z <= top && (stratum == rockStratum || stratum == turfStratum) {
		top = min(top, lowland+l.highestIn(b, far))
	}
	switch near := (fixed.Box{Min: fixed.Vec{X: -700, Y: -800, Z: l.bed}, Max: fixed.Vec{X: 700, Y: 700, Z: lowland}}); {
	case l.setting == Alone && !near.Overlaps(b):
		return csg.Far, -csg.Far
	case stratum == roofStratum:
		return -csg.Far, csg.Far
	case stratum == waterStratum:
		return l.bed - 16, l.waterline
	case stratum == turfStratum:
		return l.waterline, top
	case l.setting == Alone:
		return l.bed, top
	}
	return -csg.Far, top
}

// highestIn bounds the highland within a box, none of which is farther from the origin than far.
func (l *land) highestIn(b *fixed.Box, far int) (highest int) {
	const parts = 4 // along each side, since a bound is looser the wider it is
	width := max(b.Max.X-b.Min.X, b.Max.Y-b.Min.Y)/parts + 1
	for i := range parts * parts {
		highest = max(highest, l.highland(b.Min.X+i%parts*width+width/2, b.Min.Y+i/parts*width+width/2, far, width/2+1))
	}
	return highest
}
