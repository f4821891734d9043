package flight

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/course"
	"karst/world"
)

// A leg is the part of a routed flight from one camera to the next.
type leg struct {
	cut     bool
	way     course.Course
	poses   []pose    // at each corner of the way, or at both ends of one that goes nowhere
	efforts []float64 // from the start to each
}

func (l leg) travels() bool { return !l.cut && l.way.Length() >= leastTravel }

// effort is at least that of a radian.
func (l leg) effort() float64 {
	if l.cut {
		return voxelsARadian
	}
	return max(l.efforts[len(l.efforts)-1], voxelsARadian)
}

func (l leg) at(share float64) pose {
	whole := l.efforts[len(l.efforts)-1]
	i := min(max(sort.SearchFloat64s(l.efforts, share*whole), 1), len(l.efforts)-1)
	if span := l.efforts[i] - l.efforts[i-1]; span > 0 {
		share = (share*whole - l.efforts[i-1]) / span
	}
	return l.poses[i-1].towards(l.poses[i], share)
}

// newLeg turns from one camera's view to the other's along a way. On a detour where that would often face
// the rock, as in a winding passage, it looks where it is going in between.
func (a *air) newLeg(compass mgl64.Mat3, from, to pose, way []mgl64.Vec3, detour bool) leg {
	l := leg{way: course.Through(way, false, 0), poses: []pose{from, to}}
	if l.travels() {
		l.poses = nil
		gone := distances(l.way.Corners)
		for i, eye := range l.way.Corners {
			p := from.towards(to, course.Eased(gone[i]/l.way.Length(), 0, 0))
			copy(p[:3], eye[:])
			l.poses = append(l.poses, p)
		}
		if detour && a.facesRock(l.poses, compass) {
			l.lookAhead(gone, compass)
		}
	}
	l.efforts = []float64{0}
	for i, p := range l.poses[1:] {
		l.efforts = append(l.efforts, l.efforts[i]+math.Hypot(p.eye().Sub(l.poses[i].eye()).Len(), l.poses[i].turning(p)))
	}
	return l
}

// distances returns how far along a way each of its corners is.
func distances(way []mgl64.Vec3) []float64 {
	gone := []float64{0}
	for i, p := range way[1:] {
		gone = append(gone, gone[i]+p.Sub(way[i]).Len())
	}
	return gone
}

// facesRock reports whether a fifth of some views or more have rock close before them.
func (a *air) facesRock(poses []pose, compass mgl64.Mat3) bool {
	const views, near = 40, 40 // the second in voxels
	blocked := 0
	for i := range views {
		p := poses[i*len(poses)/views]
		if !a.clear(p.eye(), p.eye().Add(p.ahead(compass).Mul(min(near, math.Exp(p[logDistance])/2)))) {
			blocked++
		}
	}
	return blocked >= views/5
}

func (l leg) lookAhead(gone []float64, compass mgl64.Mat3) {
	const (
		behind, ahead = 12, 40 // voxels of the way that give its direction
		nod           = 0.6    // of the way's slope; all of it would stare up a shaft
		leastTurn     = 40     // voxels over which it leaves or takes up a camera's view, and as many again for each radian
	)
	length, first, last := l.way.Length(), l.poses[0], l.poses[len(l.poses)-1]
	yaws, pitches, heading := make([]float64, len(gone)), make([]float64, len(gone)), first[yaw]
	for i, s := range gone {
		from, _ := l.way.At(max(s-behind, 0))
		to, _ := l.way.At(min(s+ahead, length))
		along := poseOf(world.Camera{Eye: from, Target: to}, compass)
		if level := math.Cos(along[pitch]); i == 0 || level > 0.3 { // a shaft has no heading of its own
			heading = nearest(along[yaw], heading)
		}
		yaws[i], pitches[i] = heading, nod*along[pitch]
	}
	yaws, pitches = blurred(blurred(yaws)), blurred(blurred(pitches))
	last[yaw] = nearest(last[yaw], yaws[len(yaws)-1])
	weight := func(distance, turn float64) float64 {
		return course.Eased(min(distance/min(leastTurn*(1+math.Abs(turn)), length/2), 1), 0, 0)
	}
	for i, s := range gone {
		left, arrived := weight(s, yaws[0]-first[yaw]), 1-weight(length-s, yaws[len(yaws)-1]-last[yaw])
		l.poses[i][yaw] = mix(mix(first[yaw], yaws[i], left), last[yaw], arrived)
		l.poses[i][pitch] = mix(mix(first[pitch], pitches[i], left), last[pitch], arrived)
	}
}

// blurred returns the mean of each number's neighbours, which on a relaxed way are those within 16 voxels.
func blurred(numbers []float64) []float64 {
	const reach = 32
	means := slices.Clone(numbers)
	for i := range means {
		sum := 0.0
		for j := i - reach; j <= i+reach; j++ {
			sum += numbers[min(max(j, 0), len(numbers)-1)]
		}
		means[i] = sum / (2*reach + 1)
	}
	return means
}
