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
	// upright is the height up to which a passage does not lean. It leans fully at twice that.
	upright = 30 * voxel
	unknown = math.MinInt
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
	straight  int       // voxels over the waist for which its walls are upright
	crown     int       // voxels from there to the roof
	tuck      int       // how much faster than the roof its walls close in under the waist
	sway      int       // voxels that it may lean to any side, over a person's head
	ledges    int       // its walls' gain
	swell     int       // voxels that its floor may lie over the middle line
	sink      int       // and under it
	squash    int       // radius / crown, which makes the vault round
	scale     int       // turns distance from that round vault into depth
	rough     int       // voxels that noise may move the walls
	fade      int       // how fast gain grows below the crown
	stretch   int       // 1 / scale
	sill      int       // the height below which the floor does not go
	way       bool      // its middle line is kept free for walking
	box       fixed.Box // beyond it the depth is far
	bed                 // zero in version 1
}

func newHollow(from, to fixed.Vec, radius, height, rough int) hollow {
	h := hollow{radius: radius, waist: height / 4, crown: height - height/4, rough: rough, tuck: fixed.One, ledges: min(fullGain, radius/2), swell: swell, sink: swell}
	h.sweep(from, to)
	return h
}

// sweep places a hollow whose cut is known, and works out what follows from that.
func (h *hollow) sweep(from, to fixed.Vec) {
	radius, rough := h.radius, h.rough
	h.from, h.run, h.sill = from, to.Sub(from), -1<<40
	h.inverse = 1 << 32 / max(h.run.X*h.run.X+h.run.Y*h.run.Y, 1)
	h.squash = radius << fixed.Shift / h.crown
	h.scale = min(fixed.One, h.crown<<fixed.Shift/radius)
	reach := radius + (rough+far/voxel+1)<<fixed.Shift/h.scale + 1
	h.stretch, h.fade = fixed.One<<fixed.Shift/h.scale, 3<<fixed.Shift/h.crown
	// The floor keeps its slope beyond both ends.
	overrun := fixed.Abs(h.run.Z)*reach/max(fixed.Sqrt(h.run.X*h.run.X+h.run.Y*h.run.Y), 1) + 2
	h.box = fixed.Around(from, to)
	wide := reach + h.leaning()/voxel
	h.box.Min = h.box.Min.Sub(fixed.Vec{X: wide, Y: wide, Z: overrun + h.sink + far/voxel})
	h.box.Max = h.box.Max.Add(fixed.Vec{X: wide, Y: wide, Z: overrun + h.waist + h.straight + reach*h.crown/radius})
}

// leaning returns the farthest that sway moves a wall, in sixteenths.
func (h *hollow) leaning() int { return h.sway * voxel * 3 / 2 }

// beyond returns how far a height is over the upright part of the walls, or below zero how far under it, in sixteenths.
func (h *hollow) beyond(height int) int {
	if height -= h.waist * voxel; height < 0 {
		return height * h.tuck >> fixed.Shift
	}
	return max(height-h.straight*voxel, 0)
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
	level, levelSlack := fixed.Sqrt(x*x+y*y), half*23+voxel+h.leaning() // 23/16 is over the root of 2
	slack := half*voxel + voxel + (fixed.Abs(h.run.X)+fixed.Abs(h.run.Y))*fixed.Abs(h.run.Z)*half*h.inverse>>28
	lower, upper := h.beyond(height-slack), h.beyond(height+slack)
	nearest, farthest := max(level-levelSlack, 0), level+levelSlack
	lo = max(h.vault(nearest*nearest, max(lower, -upper, 0))-h.rough*voxel, -height-slack-h.sink*voxel)
	hi = blend(h.vault(farthest*farthest, max(-lower, upper))+h.rough*voxel, -height+slack+h.swell*voxel)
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
	floors, leans := floorsAt{level: unknown}, leansAt{}
	for _, h := range hollows {
		x, y, lowest := h.locate(p)
		level := x*x + y*y
		if reach := h.radius*voxel + (h.rough*voxel+limit+voxel)*h.stretch>>fixed.Shift + h.leaning(); level >= reach*reach {
			continue
		}
		lift := unknown
		for i := range out {
			s, height := &out[i], lowest+i*step*voxel
			if s.depth <= -far || -height-h.sink*voxel >= s.depth {
				continue
			}
			z, away := p.Z+i*step, level
			if h.sway > 0 && height > upright {
				dx, dy := leans.at(g, p, z, min(height-upright, upright)*h.sway*voxel/upright)
				away = (x+dx)*(x+dx) + (y+dy)*(y+dy)
			}
			wall := h.vault(away, h.beyond(height))
			if wall-h.rough*voxel >= s.depth {
				continue
			}
			floor := -height - h.sink*voxel
			// A floor lower than the wall by a fillet has no say.
			if floor+(h.sink+h.swell)*voxel+fillet > wall-h.rough*voxel {
				if lift == unknown {
					lift = floors.lift(g, h, p, lowest, level)
				}
				floor = lift - height
			}
			if floor >= s.depth {
				continue
			}
			wall += (5*broad.At(z*900+p.X*200) + 3*ribs.At(z*1300+p.Y*300)) * h.rough >> 15
			depth := blend(wall, floor)
			if h.low {
				depth = max(wall, floor)
			}
			if depth < s.depth {
				// Ledges fade towards the crown, where they would hang loose.
				most := fixed.Clamp(((h.waist+h.straight+h.crown)*voxel-height)*h.fade>>fixed.Shift-8, 0, h.ledges)
				*s = sample{depth, fixed.Clamp((wall-floor)/4, -fullGain, most)}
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
