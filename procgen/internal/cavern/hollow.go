package cavern

import (
	"math"

	"karst/procgen/internal/fixed"
)

// Depths are in sixteenths of a voxel: positive in rock, negative in air.
const (
	voxel = 16
	// far is where depth is clamped. It exceeds all that is added to the shape
	// later, so rock that deep is plain and air that clear is empty.
	far = 13 * voxel
	// swell is the most that a floor rises or sinks, in voxels.
	swell = 12
	// fillet is the size of the rubble slope between floor and wall.
	fillet = 14 * voxel
	// fullGain is a sample's gain on an upright wall; a floor has the negative.
	fullGain = 16
)

// A sample is the smooth shape of the caves at one point.
type sample struct {
	depth int
	gain  int // above zero, how far ledges stand out; below, how terraced the floor is
}

// A hollow is a vault swept along a stretch of floor. Chambers and tunnels are unions of them.
type hollow struct {
	from, run fixed.Vec // the floor's middle line
	inverse   int       // 2^32 over the square of the run's level length
	radius    int       // voxels
	waist     int       // voxels above the floor at which it is widest
	crown     int       // voxels from the waist to the roof
	squash    int       // radius / crown, which makes the vault round
	scale     int       // turns distance from that round vault into depth
	rough     int       // voxels that noise may move the walls
	fade      int       // how fast gain grows below the crown
	stretch   int       // 1 / scale
	sill      int       // the height below which the floor does not go
	way       bool      // its middle line is kept free for walking
	box       fixed.Box // beyond it the depth is far
}

func newHollow(from, to fixed.Vec, radius, height, rough int) hollow {
	h := hollow{from: from, run: to.Sub(from), radius: radius, waist: height / 4, crown: height - height/4, rough: rough, sill: -1 << 40}
	h.inverse = 1 << 32 / max(h.run.X*h.run.X+h.run.Y*h.run.Y, 1)
	h.squash = radius << fixed.Shift / h.crown
	h.scale = min(fixed.One, h.crown<<fixed.Shift/radius)
	reach := radius + (rough+far/voxel+1)<<fixed.Shift/h.scale + 1
	h.stretch, h.fade = fixed.One<<fixed.Shift/h.scale, 3<<fixed.Shift/h.crown
	// The floor keeps its slope beyond both ends.
	overrun := fixed.Abs(h.run.Z)*reach/max(fixed.Sqrt(h.run.X*h.run.X+h.run.Y*h.run.Y), 1) + 2
	h.box = fixed.Around(from, to)
	h.box.Min = h.box.Min.Sub(fixed.Vec{X: reach, Y: reach, Z: overrun + swell + far/voxel})
	h.box.Max = h.box.Max.Add(fixed.Vec{X: reach, Y: reach, Z: overrun + h.waist + reach*h.crown/radius})
	return h
}

// locate returns p's level offset from the middle line and its height above the floor, in sixteenths.
func (h *hollow) locate(p fixed.Vec) (x, y, height int) {
	overSill := (p.Z - h.sill) * voxel
	p = p.Sub(h.from)
	along := (p.X*h.run.X + p.Y*h.run.Y) * h.inverse >> fixed.Shift
	t := fixed.Clamp(along, 0, fixed.One)
	return p.X*voxel - h.run.X*t>>12, p.Y*voxel - h.run.Y*t>>12, min(p.Z*voxel-h.run.Z*along>>12, overSill)
}

// vault returns the depth in the walls and roof, before noise.
func (h *hollow) vault(levelSquared, aboveWaist int) int {
	up := aboveWaist * h.squash >> fixed.Shift
	return (fixed.Sqrt(levelSquared+up*up) - h.radius*voxel) * h.scale >> fixed.Shift
}

// bounds returns limits on the hollow's depth within half voxels of a point along each axis.
func (h *hollow) bounds(centre fixed.Vec, half int) (lo, hi int) {
	x, y, height := h.locate(centre)
	level, levelSlack := fixed.Sqrt(x*x+y*y), half*23+voxel // 23/16 is over the root of 2
	slack := half*voxel + voxel + (fixed.Abs(h.run.X)+fixed.Abs(h.run.Y))*fixed.Abs(h.run.Z)*half*h.inverse>>28
	up := fixed.Abs(height - h.waist*voxel)
	nearest, farthest := max(level-levelSlack, 0), level+levelSlack
	lo = max(h.vault(nearest*nearest, max(up-slack, 0))-h.rough*voxel, -height-slack-swell*voxel)
	hi = blend(h.vault(farthest*farthest, up+slack)+h.rough*voxel, -height+slack+swell*voxel)
	return lo, hi + 1
}

// blend is the greater of two depths, with the corner between them filled.
func blend(a, b int) int {
	overlap := max(fillet-fixed.Abs(a-b), 0)
	return max(a, b) + overlap*overlap/(4*fillet)
}

// shape samples the union of hollows at p and at points a step apart above it.
// Depths stop at limit, which is far or less: the lower, the less work. Leaving
// out a hollow whose depth is far changes nothing.
func (g *Generator) shape(hollows []*hollow, p fixed.Vec, step, limit int, out []sample) {
	for i := range out {
		out[i] = sample{depth: limit}
	}
	// The noise that moves walls is drawn out upwards, as water leaves rock, and sheared to hide its grid.
	broad := g.wallSeed.Shaft(p.X*900+p.Y*500, p.Y*900-p.X*500)
	ribs := g.ribSeed.Shaft(p.X*2700-p.Y*1100, p.Y*2700+p.X*1100)
	const unknown = math.MinInt
	lift := unknown
	for _, h := range hollows {
		x, y, lowest := h.locate(p)
		level := x*x + y*y
		if reach := h.radius*voxel + (h.rough*voxel+limit+voxel)*h.stretch>>fixed.Shift; level >= reach*reach {
			continue
		}
		for i := range out {
			s, height := &out[i], lowest+i*step*voxel
			if s.depth <= -far || -height-swell*voxel >= s.depth {
				continue
			}
			wall := h.vault(level, height-h.waist*voxel)
			if wall-h.rough*voxel >= s.depth {
				continue
			}
			floor := -height - swell*voxel
			// A floor lower than the wall by a fillet has no say.
			if floor+2*swell*voxel+fillet > wall-h.rough*voxel {
				if lift == unknown {
					lift = g.lift(p.X, p.Y)
				}
				floor = lift - height
			}
			if floor >= s.depth {
				continue
			}
			z := p.Z + i*step
			wall += (5*broad.At(z*900+p.X*200) + 3*ribs.At(z*1300+p.Y*300)) * h.rough >> 15
			if depth := blend(wall, floor); depth < s.depth {
				// Ledges fade towards the crown, where they would hang loose.
				upright := fixed.Clamp(((h.waist+h.crown)*voxel-height)*h.fade>>fixed.Shift-8, 0, min(fullGain, h.radius/2))
				*s = sample{depth, fixed.Clamp((wall-floor)/4, -fullGain, upright)}
			}
		}
	}
	for i := range out {
		out[i].depth = max(out[i].depth, -far)
	}
}

// shapeAt is shape for one point.
func (g *Generator) shapeAt(hollows []*hollow, p fixed.Vec) sample {
	var one [1]sample
	g.shape(hollows, p, 0, far, one[:])
	return one[0]
}

// lift is how far floors rise at a place, in sixteenths. All the floors of a
// storey share it, so where two hollows meet there is no step.
func (g *Generator) lift(x, y int) int {
	n := g.floorSeed.Noise2(x*560+y*260, y*560-x*260)*3/2 + g.ribSeed.Noise2(x*2100, y*2100)/3
	if away := max(fixed.Abs(x), fixed.Abs(y)); away < g.HallLength {
		n = fixed.Lerp(g.hallLift(x, y, n), n, fixed.Ramp(away, g.HallLength*2/3, g.HallLength))
	}
	return fixed.Clamp(n, -fixed.One, fixed.One) * fixed.Ramp(fromSquare(x, y), squareHalf+8, squareHalf+64) * swell >> 28
}
