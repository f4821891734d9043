package builtin

import (
	"math"

	"karst/world"
)

// pillar is a plinth, a moulded base, a fluted shaft of drums and a capital.
func pillar(v voxel) *world.Material {
	square, round := max(v.ax, v.ay), math.Hypot(v.fx, v.fy)
	// Radii of the turned mouldings, from the bottom up.
	base, capital := [...]float64{7, 7, 5.8, 6.4}, [...]float64{5.8, 5.2, 5.4, 6.2, 7}
	switch {
	case v.z < 2:
		return mossy(v, footing.alternate(cell(v.x, 8)+cell(v.y, 8)))
	case v.z < 5 && square < 7:
		return mossy(v, stone.alternate(cell(v.x, 8)+cell(v.y, 8), 1))
	case between(v.z, 5, 8) && round < base[v.z-5]:
		return dressed[v.z/7]
	case between(v.z, 9, 40) && round < 5.2:
		if square == 4 && min(v.ax, v.ay) == 1 && between(v.z, 11, 38) {
			return nil // a flute
		}
		return dressed.alternate(cell(v.z-9, 8))
	case v.z == 42 && round < capital[1]:
		return brass
	case between(v.z, 41, 45) && round < capital[v.z-41]:
		return dressed[2-v.z&1]
	case v.z == 46 && square < 7, v.z == 47 && square < 7 && (square < 6 || (min(v.ax, v.ay)+1)&2 == 0):
		return dressed[3]
	case v.z >= 48:
		return dressed[v.z&1*2]
	}
	return nil
}

// An opening is a doorway with a round head.
type opening struct {
	radius, spring float64 // its half width, and the height at which the head begins
}

// depth returns how far a voxel is into the wall from the opening's edge: negative within it.
func (o opening) depth(v voxel) float64 {
	return math.Hypot(v.fx, max(v.fz-o.spring, 0)) - o.radius
}

// surround returns the dressed stones of the edge: wedges in the head, and courses in the jambs.
func (o opening) surround(v voxel, wedges int) *world.Material {
	if v.fz < o.spring {
		return mossy(v, dressed.alternate(cell(v.z, 4), cell(v.x, 64)))
	}
	return dressed.alternate(int(math.Atan2(v.fz-o.spring, v.fx) / math.Pi * float64(wedges)))
}

// keystone reports whether a voxel is in the wedge at the top of the head.
func (o opening) keystone(v voxel, height float64) bool {
	up := v.fz - o.spring - o.radius
	return up > -1 && up < height && math.Abs(v.fx) < 1.2+up/3.5
}

// arch is a free-standing gateway, two metres wide within.
func arch(v voxel) *world.Material {
	o := opening{10, 20}
	depth := o.depth(v)
	switch {
	case o.keystone(v, 7):
		return dressed[0]
	case depth < 0 && (v.ax < 9 || !between(v.z, 18, 19)):
		return nil
	case v.z < 3:
		return mossy(v, footing.alternate(cell(v.x, 5)+cell(v.y, 6)))
	case v.z == 3 && v.ax < 19 && v.ay < 5:
		return mossy(v, dressed[1])
	case v.z == 18 && between(v.ax, 10, 18) && v.ay < 5, v.z == 19 && v.ax < 19 && v.ay < 5: // the imposts
		return dressed[(v.z+1)&1]
	case depth < 0:
		return nil
	case v.fz > o.spring && depth < 4.6 && v.ay < 5 && (depth > 1 || v.ay < 4):
		return o.surround(v, 13)
	case v.z < 18 && v.ay < 4 && v.ax < 18 && depth < float64(3+2*(cell(v.z, 4)&1)):
		return o.surround(v, 13)
	case v.z < 38 && v.ax < 18 && v.ay < 4:
		return masonry(v, v.x, 0)
	case v.z < 40 && v.ax < 18 && v.ay < 4, v.z == 39 && v.ax < 18 && v.ay == 4 && (v.ax+1)&2 == 0:
		return dressed[3] // the frieze and its dentils
	case v.z == 40 && v.ax < 19 && v.ay < 5, v.z == 41:
		return dressed.alternate(cell(v.x+4, 8))
	case v.z == 42 && v.ax < 18 && v.ay < 4, v.z == 43 && v.ax < 6 && v.ay < 3:
		return stone.alternate(cell(v.x, 6))
	}
	return nil
}

// stairs climb two metres towards positive Y, in ten steps between parapets.
func stairs(v voxel) *world.Material {
	step := min(cell(v.y+17, 3), 9)
	tread := 2*step + 1 // the height of its top voxel
	if v.ax < 8 {
		nosing := min(cell(v.y+18, 3), 9)
		switch {
		case v.z == 2*nosing+1:
			return stone.alternate(cell(v.x+3*nosing, 7), nosing)
		case v.z <= tread:
			return masonry(v, v.x, 3)
		}
		return nil
	}
	// A post stands at each end of a parapet.
	postY, postTop := math.Abs(v.fy+15), 10
	if v.y > 0 {
		postY, postTop = math.Abs(v.fy-15), 28
	}
	postX := math.Abs(math.Abs(v.fx) - 10)
	switch post := max(postX, postY); {
	case post < 3 && v.ax > 7 && v.z < 2:
		return mossy(v, footing.pick(cell(v.x, 32), cell(v.y, 32)))
	case post < 2 && v.z < postTop-1:
		return mossy(v, dressed.alternate(cell(v.z, 3), cell(v.x, 32)))
	case between(v.z, postTop-1, postTop+1) && post < float64(postTop+2-v.z): // its cap
		return dressed[0]
	case post < 1 && v.z == postTop+2:
		return brass
	case v.ay > 12 || postX > 2:
		return nil
	}
	switch top := 7 + 2*cell(v.y+12, 3); {
	case v.z < 2:
		return mossy(v, footing.alternate(cell(v.y, 5)))
	case between(v.z, top-1, top):
		return dressed.alternate(cell(v.y, 3), 1)
	case v.z < top && postX < 1, v.z <= tread && v.ax < 11:
		return masonry(v, v.y, cell(v.x, 32))
	}
	return nil
}

// door is a shut one of oak planks, strapped and studded, in a stone frame.
func door(v voxel) *world.Material {
	o := opening{7, 19}
	depth := o.depth(v)
	switch {
	case v.z == 0:
		return mossy(v, footing.alternate(cell(v.x+4, 8)))
	case o.keystone(v, 6) && depth > 0:
		return dressed[0]
	case depth < 0:
		return doorLeaf(v)
	case v.z < 3:
		return mossy(v, footing.alternate(cell(v.x, 64), 1))
	case v.z == 18 && depth < 5:
		return dressed[0]
	case v.ay > 2 || v.ay == 2 && depth < 1:
	case v.fz > o.spring && depth < 4, v.fz < o.spring && depth < float64(4+cell(v.z, 4)&1):
		return o.surround(v, 9)
	}
	return nil
}

func doorLeaf(v voxel) *world.Material {
	strap := v.z == 5 || v.z == 18
	ring := math.Hypot(v.fx-3.5, v.fz-11.5)
	switch {
	case v.ay == 0 && between(v.z, 20, 22) && v.ax < 2: // a grille to look through
		if v.x&1 == 0 {
			return nil
		}
		return iron
	case v.ay == 0:
		return oak.alternate(cell(v.x+1, 2))
	case v.ay > 1:
	case strap && v.x < 6 && (v.x+7)%3 == 1:
		return rivet
	case strap && v.x < 6, v.x < -5 && (between(v.z, 4, 6) || between(v.z, 17, 19)), v.x == 3 && v.z == 13:
		return iron
	case ring > 0.5 && ring < 1.5:
		return brass
	}
	return nil
}
