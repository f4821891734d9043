// Package viewport is the user's place in the world: the camera and its moves,
// picking, and the lines drawn over the picture.
package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render"
	"karst/world"
)

// Mode is what dragging with the right button does.
type Mode int

// The modes.
const (
	Orbit Mode = iota // circles the point under the cursor
	Fly               // looks around from where the eye is
	Walk              // the same, on foot
)

// String names the mode, as the editor shows it.
func (m Mode) String() string { return [...]string{"Orbit", "Fly", "Walk"}[m] }

// A Rig moves a camera. The zero Rig is at the origin, and must be given a camera with Set.
type Rig struct {
	Mode     Mode
	Parallel bool // orthographic
	camera   world.Camera
}

// maxPitch stops short of straight up or down, where turning would flip the picture.
const maxPitch = 89.5 * math.Pi / 180

// closest is the nearest that zooming brings the eye to a surface, in voxels.
const closest = 1.5

// Set puts the rig at a camera, unless that could not make a picture. The rig keeps its own globe.
func (r *Rig) Set(c world.Camera) {
	if c.Name, c.Look, c.Orthographic, c.Globe = "", "", false, r.camera.Globe; render.CheckCamera(c) == nil {
		r.camera = c
	}
}

// SetGlobe tells the rig the shape of its world.
func (r *Rig) SetGlobe(g world.Globe) { r.camera.Globe = g }

// Globe returns the shape of the rig's world.
func (r *Rig) Globe() world.Globe { return r.camera.Globe }

// Camera returns where the rig is.
func (r *Rig) Camera() world.Camera { return r.camera }

// View is [Rig.Camera] with whether it is orthographic, which a panorama gives way to.
func (r *Rig) View() world.Camera {
	c := r.camera
	c.Orthographic, c.Panorama = r.Parallel, c.Panorama && !r.Parallel
	return c
}

// Lens returns the rig's lens for a picture with the given width over height.
func (r *Rig) Lens(aspect float64) render.Lens { return render.NewLens(r.View(), aspect) }

// Distance is from the eye to the target, which stands in when nothing is under the cursor.
func (r *Rig) Distance() float64 { return r.camera.Distance() }

// Shift moves the eye and the target together. On a globe the camera keeps its pitch and its heading.
func (r *Rig) Shift(by mgl64.Vec3) {
	c := r.camera
	if c.Globe.Round() {
		r.Set(carried(steady(c), by.Add(c.Eye)))
		return
	}
	c.Eye, c.Target = by.Add(c.Eye), by.Add(c.Target)
	r.Set(c)
}

// Turn swings the camera about a pivot, in radians: yaw to the left and pitch
// upwards. The pivot stays where it is in the picture. The eye as pivot looks around.
func (r *Rig) Turn(pivot mgl64.Vec3, yaw, pitch float64) {
	lens, c := r.Lens(1), r.camera
	turn := mgl64.QuatRotate(yaw, c.Globe.Up(pivot)).Mul(mgl64.QuatRotate(r.allowedPitch(pivot, pitch), lens.Level))
	c.Eye = pivot.Add(turn.Rotate(lens.Eye.Sub(pivot)))
	c.Target = pivot.Add(turn.Rotate(mgl64.Vec3(c.Target).Sub(pivot)))
	r.Set(c)
}

// allowedPitch returns as much of a turn upwards about a pivot as stops short of straight up or down.
func (r *Rig) allowedPitch(pivot mgl64.Vec3, pitch float64) float64 {
	lens := r.Lens(1)
	if now := lens.Rise(); !r.Globe().Round() || pivot == lens.Eye {
		return mgl64.Clamp(now+pitch, -maxPitch, maxPitch) - now
	}
	return pitchOnGlobe(r.Globe(), lens, pivot, pitch)
}

// Pan drags the picture by shares of its height, right and down, so that what is
// at the given depth follows the cursor.
func (r *Rig) Pan(right, down, depth float64) {
	lens := r.Lens(1)
	by := lens.Right.Mul(-right).Add(lens.Up.Mul(down)).Mul(2 * lens.HalfHeight * lens.Spread(depth))
	if g := r.Globe(); g.Round() {
		r.glide(by, min(lens.Eye.Sub(g.Centre).Len(), g.Radius+max(g.Ground(lens.Zenith), g.Height(lens.Eye)-depth)))
		return
	}
	r.Shift(by)
}

// Zoom moves towards a point by notches of the wheel, and never through it.
func (r *Rig) Zoom(towards mgl64.Vec3, notches float64) {
	const share = 0.84 // of the distance that is left after one notch
	lens := r.Lens(1)
	if r.Parallel {
		// The target's depth sets the scale, so the point is brought to that depth and the target stays there.
		towards = towards.Add(lens.Forward.Mul(r.Distance() - towards.Sub(lens.Eye).Dot(lens.Forward)))
	}
	offset := towards.Sub(lens.Eye)
	distance := offset.Len()
	if distance == 0 {
		return
	}
	next := mgl64.Clamp(distance*math.Pow(share, notches), min(closest, distance), max(world.MaxWalk/8, distance))
	c := r.camera
	if g := c.Globe; g.Round() {
		next = mgl64.Clamp(distance*math.Pow(share, notches), min(closest, distance), max(highest(g), distance))
		if c = zoomed(steady(c), towards, next, !r.Parallel); notches < 0 && !r.Parallel {
			c = lifted(c, g.Clearance(r.camera.Eye), next/distance, distance)
		}
		r.Set(c)
		return
	}
	eye := towards.Sub(offset.Mul(next / distance))
	c.Eye, c.Target = eye, eye.Add(lens.Gaze.Mul(max(towards.Sub(eye).Dot(lens.Gaze), closest)))
	r.Set(c)
}

// Move goes so many voxels to the right, forwards and straight up.
func (r *Rig) Move(right, forward, rise float64) {
	lens := r.Lens(1)
	by := lens.Level.Mul(right).Add(lens.Gaze.Mul(forward)).Add(lens.Zenith.Mul(rise))
	if g := r.Globe(); g.Round() {
		r.glide(by, lens.Eye.Sub(g.Centre).Len())
		return
	}
	r.Shift(by)
}

// LookAlong swings the eye about the target until it looks along a direction, with no roll. On a globe that is given by east, north and up at the target.
func (r *Rig) LookAlong(direction mgl64.Vec3) {
	c := r.camera
	c.Roll, c.Panorama = 0, false
	if c.Globe.Round() {
		direction = c.Globe.Compass(c.Target).Mul3x1(direction)
	}
	c.Eye = mgl64.Vec3(c.Target).Sub(direction.Normalize().Mul(r.Distance()))
	r.Set(c)
}
