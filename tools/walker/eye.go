package walker

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/tools/reach"
	"karst/world"
)

// EyeShare is the eye's height as a share of the body's.
const EyeShare = 0.92

const eyeSpring = 16.0 // a second: how fast the eye follows a step

// gaze is the eye, which glides where the box jumps from voxel to voxel.
type gaze struct {
	lag         mgl64.Vec3 // behind the box, in voxels
	stoop       float64    // how far the body has ducked, in voxels
	eye, oldEye mgl64.Vec3 // after the last two ticks
}

// EyeAt returns the eye of an upright body whose box has its lowest corner at a voxel.
func EyeAt(b scene.Body, corner world.Pos) mgl64.Vec3 {
	half := float64(b.Width) / 2
	return mgl64.Vec3{half, half, EyeShare * float64(b.Height)}.Add(corner.Point())
}

// Eye returns where to look from.
func (w *Walker) Eye() mgl64.Vec3 {
	return w.ground.Chart.World(w.oldEye.Add(w.eye.Sub(w.oldEye).Mul(float64(w.sinceTick) / float64(tick))))
}

// glideTo moves the box, and leaves the eye to catch up.
func (w *Walker) glideTo(corner world.Pos) {
	w.lag, w.corner = w.lag.Add(w.corner.Sub(corner).Point()), corner
}

// headroom returns the voxels that the box could rise, up to some.
func (w *Walker) headroom(most int) (n int) {
	for n < most && w.ground.Fits(raised(w.corner, int32(n+1))) {
		n++
	}
	return n
}

// ducked returns how far the body ducks here, in voxels.
func (w *Walker) ducked(crouching bool) float64 {
	b := w.ground.Body
	if crouching && !w.ground.Held(w.corner) {
		return float64(b.Height - b.Headroom())
	}
	return float64(b.Height - b.Headroom() - w.headroom(b.Height-b.Headroom()))
}

func (w *Walker) followWithEye(in Input) {
	b, dt := w.ground.Body, tick.Seconds()
	if w.flying {
		// The eye goes on at the flight's speed, and each event takes its voxel off the lag.
		for axis, wish := range in.Move {
			if w.velocity[axis] = 0; w.ground.Steers(w.flight) && w.ground.Fits(w.corner.Add(along(axis, wish))) {
				w.velocity[axis] = wish * w.pace(reach.Jumping, in.Run)
			}
		}
		w.lag = w.lag.Add(w.velocity.Mul(dt))
	}
	if !w.flying && !w.ground.Held(w.corner) {
		w.lag[2], w.offset[2], w.velocity[2] = w.lag[2]+w.offset[2], 0, 0
	}
	// The eye stays within the box's sides, and trails above it only as far as there is air.
	side := min(float64(b.Width-1)*0.4, 2)
	up := float64(w.headroom(min(int(math.Ceil(w.lag[2])), b.Height/2)))
	limits := [3][2]float64{{-side, side}, {-side, side}, {-EyeShare * 0.8 * float64(b.Headroom()), up}}
	for axis, limit := range limits {
		w.lag[axis] = faded(mgl64.Clamp(w.lag[axis], limit[0], limit[1]))
	}
	ducked := w.ducked(in.Crouch)
	w.stoop = ducked + faded(w.stoop-ducked)
	w.oldEye, w.eye = w.eye, w.eyeNow()
}

func (w *Walker) eyeNow() mgl64.Vec3 {
	return EyeAt(w.ground.Body, w.corner).Add(w.offset).Add(w.lag).Sub(mgl64.Vec3{0, 0, EyeShare * w.stoop})
}

// faded returns what is left of a distance after a tick of the eye's spring.
func faded(distance float64) float64 {
	if math.Abs(distance) < 0.01 {
		return 0
	}
	return distance * (1 - eyeSpring*tick.Seconds())
}
