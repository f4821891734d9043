package viewport

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// A Line joins two points of the world.
type Line [2]mgl64.Vec3

// nearest is the depth, in voxels, at which lines are cut off.
const nearest = 0.05

// Project returns the ends of a line in the picture, which runs from 0, 0 to 1, 1.
// What is behind the eye or far outside the picture is cut off. In a panorama, a line across the seam is not visible.
func (l Line) Project(lens render.Lens) (from, to mgl64.Vec2, visible bool) {
	if lens.AllRound {
		from[0], from[1], _ = lens.Project(l[0])
		to[0], to[1], _ = lens.Project(l[1])
		return from, to, math.Abs(from[0]-to[0]) < 0.5
	}
	a, b := l[0].Sub(lens.Eye), l[1].Sub(lens.Eye)
	// The planes lie a little outside the picture, so that a thick line's end does not show.
	inside := func(p mgl64.Vec3) [5]float64 {
		depth, x, y := p.Dot(lens.Forward), p.Dot(lens.Right), p.Dot(lens.Up)
		across, rise := lens.HalfWidth*lens.Spread(depth), lens.HalfHeight*lens.Spread(depth)
		x, y = x-2*lens.Shift[0]*across, y+2*lens.Shift[1]*rise
		return [5]float64{depth - nearest, 1.1*across + x, 1.1*across - x, 1.1*rise + y, 1.1*rise - y}
	}
	for plane := range 5 {
		da, db := inside(a)[plane], inside(b)[plane]
		switch cut := a.Add(b.Sub(a).Mul(da / (da - db))); {
		case da < 0 && db < 0:
			return from, to, false
		case da < 0:
			a = cut
		case db < 0:
			b = cut
		}
	}
	from[0], from[1], _ = lens.Project(a.Add(lens.Eye))
	to[0], to[1], _ = lens.Project(b.Add(lens.Eye))
	return from, to, true
}

// Pieces yields parts of a line that are short enough to be straight in a panorama.
func (l Line) Pieces(lens render.Lens) iter.Seq[Line] {
	const straight, mostHalvings = 0.999, 10 // the cosine of about 2.5 degrees
	var halve func(l Line, left int, yield func(Line) bool) bool
	halve = func(l Line, left int, yield func(Line) bool) bool {
		if left == 0 || !(l[0].Sub(lens.Eye).Normalize().Dot(l[1].Sub(lens.Eye).Normalize()) < straight) {
			return yield(l)
		}
		middle := l[0].Add(l[1]).Mul(0.5)
		return halve(Line{l[0], middle}, left-1, yield) && halve(Line{middle, l[1]}, left-1, yield)
	}
	return func(yield func(Line) bool) { halve(l, mostHalvings, yield) }
}

// Edges yields the twelve edges of a box.
func Edges(b world.Box) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		corners := cornersOf(b)
		for i, corner := range corners {
			for axis := range 3 {
				if i>>axis&1 == 0 && !yield(Line{corner, corners[i|1<<axis]}) {
					return
				}
			}
		}
	}
}

// GroundGrid yields the short lines of a round patch of the plane Z = 0, so many
// squares in radius, each with its strength, which fades from 1 to 0 at the rim.
func GroundGrid(centre world.Pos, step, squares int32) iter.Seq2[Line, float64] {
	return func(yield func(Line, float64) bool) {
		middle := world.Pos{centre[0] / step * step, centre[1] / step * step, 0}
		for p := range (world.Box{Min: world.Pos{-squares, -squares, 0}, Max: world.Pos{squares, squares, 1}}).Positions {
			from := Point(middle).Add(Point(p).Mul(float64(step)))
			for _, along := range [2]mgl64.Vec3{{float64(step), 0, 0}, {0, float64(step), 0}} {
				away := from.Add(along.Mul(0.5)).Sub(Point(world.Pos{centre[0], centre[1], 0})).Len() / float64(step*squares)
				if away < 1 && !yield(Line{from, from.Add(along)}, 1-away*away) {
					return
				}
			}
		}
	}
}
