package offline

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/look"
	"karst/world"
)

// A Key is a view that a film passes through.
type Key struct {
	Camera world.Camera
	Look   look.Look
}

// turned returns a camera after a share of a turn about the vertical through its target, anticlockwise from above.
func turned(c world.Camera, share float64) world.Camera {
	c.Eye = mgl64.Rotate3DZ(2 * math.Pi * share).Mul3x1(mgl64.Vec3(c.Eye).Sub(c.Target)).Add(c.Target)
	return c
}

// A pose is a camera as numbers that can be blended: the eye, and then as below.
type pose [10]float64

const (
	yaw = iota + 3 // radians
	pitch
	logDistance // to the target
	fov
	roll
	shiftRight
	shiftUp
)

func poseOf(c world.Camera) pose {
	along := mgl64.Vec3(c.Target).Sub(c.Eye)
	return pose{c.Eye[0], c.Eye[1], c.Eye[2], math.Atan2(along[1], along[0]), math.Atan2(along[2], along.Vec2().Len()), math.Log(along.Len()), c.FOV, c.Roll, c.Shift[0], c.Shift[1]}
}

func (p pose) camera() world.Camera {
	eye := mgl64.Vec3(p[:3])
	along := mgl64.SphericalToCartesian(math.Exp(p[logDistance]), math.Pi/2-p[pitch], p[yaw])
	return world.Camera{Eye: eye, Target: eye.Add(along), FOV: p[fov], Roll: math.Remainder(p[roll], 360), Shift: [2]float64{p[shiftRight], p[shiftUp]}}
}

// voxelsARadian weighs turning against travelling, in sharing out a path's time.
const voxelsARadian = 40

// along returns the view at a share of the way through two keys or more. It sets off and arrives gently, keeps
// a fairly even speed between, and never overshoots a key on any axis, so a level path stays level.
func along(keys []Key, share float64) Key {
	poses, times := []pose{poseOf(keys[0].Camera)}, []float64{0}
	for i, key := range keys[1:] {
		p, last := poseOf(key.Camera), poses[i]
		p[yaw] = last[yaw] + math.Remainder(p[yaw]-last[yaw], 2*math.Pi) // the shorter way round
		p[roll] = last[roll] + math.Remainder(p[roll]-last[roll], 360)
		effort := mgl64.Vec3(p[:3]).Sub(mgl64.Vec3(last[:3])).Len() + voxelsARadian*math.Hypot(p[yaw]-last[yaw], p[pitch]-last[pitch])
		// Even a leg that changes only the look gets its time.
		poses, times = append(poses, p), append(times, times[i]+max(effort, voxelsARadian))
	}
	now, leg := share*times[len(times)-1], 0
	for leg < len(keys)-2 && now >= times[leg+1] {
		leg++
	}
	length := times[leg+1] - times[leg]
	t := (now - times[leg]) / length
	var p pose
	for n := range p {
		// The harmonic mean of the speeds before and after keeps a Hermite spline monotonic.
		speed := func(i int) float64 {
			if i == 0 || i == len(keys)-1 {
				return 0
			}
			before, after := (poses[i][n]-poses[i-1][n])/(times[i]-times[i-1]), (poses[i+1][n]-poses[i][n])/(times[i+1]-times[i])
			if before*after <= 0 {
				return 0
			}
			return 2 * before * after / (before + after)
		}
		p[n] = mix(poses[leg][n], poses[leg+1][n], t*t*(3-2*t)) + length*t*(1-t)*((1-t)*speed(leg)-t*speed(leg+1))
	}
	c := p.camera()
	near := keys[leg+int(math.Round(t))].Camera // switches change half way, as those of a look do
	c.Orthographic, c.Panorama, c.Upright = near.Orthographic, near.Panorama, near.Upright
	return Key{c, look.Settings.Blend(keys[leg].Look, keys[leg+1].Look, t)}
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }
