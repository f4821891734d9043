package flight

import (
	"container/heap"
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

const (
	widestLevel = 5       // of the cubes that air is searched in
	leastStray  = 384     // voxels that a route may leave the box of its ends by, or their distance if that is more
	mostCubes   = 400_000 // that a search takes before it gives up; they need about 60 MB
	mostChunks  = 12_000  // likewise, as making them is most of the time
	nearAnEnd   = 16      // voxels within which any gap will do, since a camera may stand in a nook
	// narrowness makes a voxel's way through a cube cost 1 + narrowness/side, so that a hall is worth a detour.
	narrowness = 8
	// haste weighs the distance that is left. Above the cost of open air it finds a fair way far sooner than the best.
	haste = 2
)

// A visit is a cube of air that a search has come to.
type visit struct {
	cube
	entry      mgl64.Vec3 // the middle of the face that it came in by
	cost, hope float64
	from       *visit
}

type frontier []*visit

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].hope < f[j].hope }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(v any)        { *f = append(*f, v.(*visit)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// A search is A* over the largest cubes of air, so that its cost follows the surface of the rock and not the room between.
type search struct {
	*air
	start, goal mgl64.Vec3
	finest      int // the level of the least cube that it takes
	within      world.Box
	open        frontier
	costs       map[cube]float64
}

func (a *air) newSearch(start, goal mgl64.Vec3, finest int) *search {
	ends := world.Cube(world.PosAt(start), 1).Union(world.Cube(world.PosAt(goal), 1))
	s := &search{air: a, start: start, goal: goal, finest: finest, costs: map[cube]float64{}}
	s.within = ends.Grow(int32(max(leastStray, goal.Sub(start).Len()))).Intersect(world.Everywhere)
	s.reach(nil, cubeAt(world.PosAt(start), 0), start)
	return s
}

// reach comes to the largest cube of air that holds an empty one.
func (s *search) reach(from *visit, c cube, entry mgl64.Vec3) {
	for c.level < widestLevel && s.empty(cubeAt(c.corner, c.level+1)) {
		c = cubeAt(c.corner, c.level+1)
	}
	v := &visit{cube: c, entry: entry, from: from}
	if from != nil {
		v.cost = from.cost + entry.Sub(from.entry).Len()*(1+narrowness/float64(from.side())) + narrowness/float64(c.side())
	}
	if known, seen := s.costs[c]; !seen || v.cost < known {
		s.costs[c], v.hope = v.cost, v.cost+haste*s.goal.Sub(entry).Len()
		heap.Push(&s.open, v)
	}
}

// cross reaches the air of a neighbour that touches a visit, which lies before it on an axis if way is 1, and after it if -1.
func (s *search) cross(from *visit, c cube, axis int, way int32) {
	if s.empty(c) {
		entry := c.middle()
		entry[axis] -= float64(way*c.side()) / 2
		s.reach(from, c, entry)
		return
	}
	reach := nearAnEnd + float64(c.side())
	if c.level == 0 || c.level <= s.finest && min(c.middle().Sub(s.start).Len(), c.middle().Sub(s.goal).Len()) > reach {
		return
	}
	for i := range int32(4) {
		var offset world.Pos
		offset[axis], offset[(axis+1)%3], offset[(axis+2)%3] = (1-way)/2, i&1, i>>1
		s.cross(from, cube{c.corner.Add(offset.Shl(c.level - 1)), c.level - 1}, axis, way)
	}
}

// step takes the most hopeful cube, and returns it if it holds the goal.
func (s *search) step() *visit {
	v := heap.Pop(&s.open).(*visit)
	if s.costs[v.cube] < v.cost {
		return nil
	}
	if s.costs[v.cube] = -1; world.Cube(v.corner, v.side()).Contains(world.PosAt(s.goal)) { // at -1 it is never taken again
		return v
	}
	for face := range 6 {
		next, axis, way := v.cube, face/2, int32(face%2*2-1)
		if next.corner[axis] += way * v.side(); s.within.Contains(next.corner) {
			s.cross(v, next, axis, way)
		}
	}
	return nil
}

// corners returns the way from the goal back to the start. Each stretch stays inside one cube.
func (s *search) corners(last *visit) []mgl64.Vec3 {
	way := []mgl64.Vec3{s.goal}
	for v := last; v != nil; v = v.from {
		inner, middle := between(way[len(way)-1], v.entry, 0.5), v.middle()
		for axis := range inner {
			slack := max(float64(v.side())/2-ample, 0)
			inner[axis] = mgl64.Clamp(inner[axis], middle[axis]-slack, middle[axis]+slack)
		}
		way = append(way, inner, v.entry)
	}
	return way
}

// find returns the corners of a way through the air, or nil. It tries for one that is four voxels wide before it takes any gap.
func (a *air) find(ctx context.Context, from, to mgl64.Vec3) ([]mgl64.Vec3, error) {
	chunks := len(a.chunks)
	for _, finest := range []int{2, 0} {
		// A search from either end can tell that it is shut in, and one of them is often far quicker.
		forth, back := a.newSearch(from, to, finest), a.newSearch(to, from, finest)
		for len(forth.open) > 0 && len(back.open) > 0 && len(forth.costs)+len(back.costs) < mostCubes && len(a.chunks) < chunks+mostChunks {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if v := back.step(); v != nil {
				return back.corners(v), nil
			}
			if v := forth.step(); v != nil {
				way := forth.corners(v)
				slices.Reverse(way)
				return way, nil
			}
		}
	}
	return nil, nil
}
