// Package flight is the way that a camera takes through others: directly, or routed through a world's air.
package flight

import (
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/course"
	"karst/world"
)

// A Flight passes through two cameras or more. It sets off and arrives gently, and keeps a fairly even speed between.
// A leg leads from one camera to the next.
type Flight struct {
	Cameras []world.Camera
	// Cuts lists the legs that no air was found for. Each is a cut from one camera to the next.
	Cuts []int

	compass mgl64.Mat3    // that yaw and pitch go by
	stops   []course.Stop // nil in a flat world
	poses   []pose
	times   []float64 // at which it passes each camera, from 0
	legs    []leg     // nil unless it had to be routed
}

// A pose is a camera as numbers that can be blended: the eye, and then as below.
type pose [10]float64

const (
	yaw = iota + 3 // radians
	pitch
	logDistance // to the target
	fov
	roll // degrees, as the field of view is
	shiftRight
	shiftUp
)

func poseOf(c world.Camera, compass mgl64.Mat3) pose {
	along := mgl64.Vec3(c.Target).Sub(c.Eye)
	if compass != mgl64.Ident3() {
		along = compass.Transpose().Mul3x1(along)
	}
	return pose{c.Eye[0], c.Eye[1], c.Eye[2], math.Atan2(along[1], along[0]), math.Atan2(along[2], along.Vec2().Len()), math.Log(along.Len()), c.FOV, c.Roll, c.Shift[0], c.Shift[1]}
}

func (p pose) eye() mgl64.Vec3 { return mgl64.Vec3(p[:3]) }

func (p pose) ahead(compass mgl64.Mat3) mgl64.Vec3 {
	return compass.Mul3x1(mgl64.SphericalToCartesian(1, math.Pi/2-p[pitch], p[yaw]))
}

// onto returns a camera with the pose.
func (p pose) onto(c world.Camera, compass mgl64.Mat3) world.Camera {
	c.Eye, c.Target, c.FOV = p.eye(), p.eye().Add(p.ahead(compass).Mul(math.Exp(p[logDistance]))), p[fov]
	c.Roll, c.Shift = math.Remainder(p[roll], 360), [2]float64{p[shiftRight], p[shiftUp]}
	return c
}

func (p pose) towards(q pose, t float64) pose {
	for n := range p {
		p[n] = mix(p[n], q[n], t)
	}
	return p
}

// voxelsARadian weighs turning against travelling, in sharing out a flight's time. Even a leg that changes only the look gets that much.
const voxelsARadian = 40

// turning returns the voxels of travel that a turn from one pose to another is worth.
func (p pose) turning(q pose) float64 {
	return voxelsARadian * math.Hypot(q[yaw]-p[yaw], q[pitch]-p[pitch])
}

// Direct returns the flight that takes no heed of rock. It never overshoots a camera on any axis, so a level one stays level.
// If the first is on a globe, it goes round that as [course.Over] does.
func Direct(cameras []world.Camera) *Flight {
	globe := cameras[0].Globe
	f := &Flight{Cameras: cameras, compass: globe.Compass(cameras[0].Eye), times: []float64{0}}
	f.poses = []pose{poseOf(cameras[0], f.compass)}
	for i, c := range cameras[1:] {
		p, last := poseOf(c, f.compass), f.poses[i]
		p[yaw], p[roll] = nearest(p[yaw], last[yaw]), last[roll]+math.Remainder(p[roll]-last[roll], 360)
		f.poses, f.times = append(f.poses, p), append(f.times, f.times[i]+max(course.Effort(globe, last.eye(), p.eye())+last.turning(p), voxelsARadian))
	}
	f.setTimes(f.times)
	return f
}

func (f *Flight) setTimes(times []float64) {
	if f.times, f.stops = times, nil; f.Cameras[0].Globe.Round() {
		for i, c := range f.Cameras {
			f.stops = append(f.stops, course.Stop{Camera: c, Time: times[i]})
		}
	}
}

// nearest returns an angle as the number of radians that is nearest to another, so that a turn between them goes the shorter way round.
func nearest(angle, to float64) float64 { return to + math.Remainder(angle-to, 2*math.Pi) }

func mix(a, b, t float64) float64 { return a + (b-a)*t }

// Routed reports whether the flight had to leave the direct one.
func (f *Flight) Routed() bool { return f.legs != nil }

// Effort returns the flight's length in voxels, with its turns counted as travel.
func (f *Flight) Effort() float64 { return f.times[len(f.times)-1] }

// Share returns the share of the flight's time at which it passes one of its cameras.
func (f *Flight) Share(camera int) float64 { return f.times[camera] / f.Effort() }

// At returns the view at a share of the flight's time, with the leg that it is on and the share of that which is done.
// What cannot be blended, such as the projection, changes half way along a leg.
func (f *Flight) At(share float64) (c world.Camera, leg int, done float64) {
	now := share * f.Effort()
	leg = sort.Search(len(f.times)-2, func(i int) bool { return now < f.times[i+1] })
	done = (now - f.times[leg]) / (f.times[leg+1] - f.times[leg])
	var p pose
	switch {
	case f.legs == nil:
		p = f.direct(leg, done)
	case f.legs[leg].cut:
		done = math.Round(done)
		p = f.poses[leg+int(done)]
	default:
		l, pace := f.legs[leg], f.pace(leg)
		p = l.at(course.Eased(done, f.paceAt(leg)/pace, f.paceAt(leg+1)/pace))
	}
	c = p.onto(f.Cameras[leg+int(math.Round(done))], f.compass)
	c.Name, c.Look, c.Globe = "", "", f.Cameras[0].Globe
	return c, leg, done
}

// direct is a monotonic Hermite spline of each number.
func (f *Flight) direct(leg int, t float64) (p pose) {
	for n := range p {
		pace := func(i int) float64 {
			if i < 0 || i+1 == len(f.poses) {
				return 0
			}
			return (f.poses[i+1][n] - f.poses[i][n]) / (f.times[i+1] - f.times[i])
		}
		if p[n] = f.poses[leg][n]; pace(leg) != 0 {
			own := pace(leg)
			p[n] = mix(p[n], f.poses[leg+1][n], course.Eased(t, course.PaceBetween(pace(leg-1), own)/own, course.PaceBetween(own, pace(leg+1))/own))
		}
	}
	if f.stops != nil {
		round := poseOf(course.Over(f.Cameras[0].Globe, f.stops, leg, t, true), f.compass)
		copy(p[:fov], round[:])
	}
	return p
}

// pace is a routed leg's effort for each unit of time.
func (f *Flight) pace(leg int) float64 { return f.legs[leg].effort() / (f.times[leg+1] - f.times[leg]) }

// paceAt is that at which a routed flight passes a camera. It slows for a sharp bend, and stops to turn back.
func (f *Flight) paceAt(camera int) float64 {
	if camera == 0 || camera == len(f.legs) || !f.legs[camera-1].travels() || !f.legs[camera].travels() {
		return 0
	}
	const reach = 12 // voxels to each side over which a bend is measured
	in, out, here := f.legs[camera-1].way, f.legs[camera].way, f.poses[camera].eye()
	before, _ := in.At(max(in.Length()-reach, 0))
	after, _ := out.At(min(reach, out.Length()))
	straightness := (1 + here.Sub(before).Normalize().Dot(after.Sub(here).Normalize())) / 2
	return course.PaceBetween(f.pace(camera-1), f.pace(camera)) * straightness
}
