package viewport

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"karst/world"
)

type ruledSolid struct {
	box   world.Box
	holds func(world.Pos) bool
}

func (s ruledSolid) Bounds() world.Box         { return s.box }
func (s ruledSolid) Contains(p world.Pos) bool { return s.box.Contains(p) && s.holds(p) }

func TestContoursOfABallLieOnIt(t *testing.T) {
	for _, radius := range []int32{20, 1000} {
		lines := Contours(ruledSolid{world.Box{}.Grow(radius), func(p world.Pos) bool {
			return Point(p).Add(mgl64.Vec3{0.5, 0.5, 0.5}).Len() < float64(radius)
		}})
		ends := map[mgl64.Vec3]int{}
		for _, line := range lines {
			for _, p := range line {
				if ends[p]++; math.Abs(p.Len()-float64(radius)) > max(1, float64(radius)/40) {
					t.Fatalf("%v is off the ball of radius %d", p, radius)
				}
			}
		}
		for p, n := range ends {
			if n%2 != 0 {
				t.Fatalf("an outline is open at %v", p)
			}
		}
		if len(lines) < 3*contourSlices*4 {
			t.Fatalf("there are only %d lines", len(lines))
		}
	}
}

func TestContoursOfSpecklesStayWithinTheBudget(t *testing.T) {
	lines := Contours(ruledSolid{world.Box{}.Grow(45), func(p world.Pos) bool { return (p[0]*p[0]+3*p[1]+p[2]*p[1])%7 < 3 }})
	if len(lines) == 0 || len(lines) > contourBudget {
		t.Fatalf("there are %d lines", len(lines))
	}
}

func TestContoursOfTheLargestBoxLieOnIt(t *testing.T) {
	lines := Contours(world.Everywhere)
	planes := map[[2]float64]bool{}
	for _, line := range lines {
		for axis, at := range line[0] {
			if _, fraction := math.Modf(at); fraction != 0 {
				planes[[2]float64{float64(axis), math.Floor(at / (2 * world.Limit / contourSlices))}] = true
			}
		}
	}
	if len(planes) != 3*contourSlices || len(lines) != 4*len(planes) {
		t.Fatalf("%d lines lie in %d of the box's eighths", len(lines), len(planes))
	}
}
