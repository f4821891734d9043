package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// A Camera is a named place to look from, in voxel coordinates.
type Camera struct {
	Name         string
	Eye, Target  [3]float64
	FOV          float64    // vertical, in degrees
	Look         string     // the name of the look that goes with it, if one does
	Orthographic bool       // no perspective: the picture is as large as the perspective one is at the target
	Panorama     bool       // it sees all round, level, and so only its eye and its yaw count
	Roll         float64    // degrees, clockwise as seen from behind it
	Upright      bool       // the film stays vertical and the lens is shifted to the target, so verticals do not converge
	Shift        [2]float64 // of the lens, to the right and up, in heights of the picture
	Globe        Globe      // says where up is. It is the world's, and is never stored: see [Camera.On]
}

// On returns the camera in a world of a shape.
func (c Camera) On(g Globe) Camera {
	c.Globe = g
	return c
}

// Plumb is the sine of the angle within which a gaze on a globe is straight up or down. It then has no yaw, and north is at the top of the picture.
const Plumb = 1e-6

// Angles returns the way that a camera looks, in degrees. At zero that is along +Y, or on a globe to the north.
// Yaw turns it anticlockwise as seen from above, and pitch is how far it looks down.
func (c Camera) Angles() (yaw, pitch float64) { return c.anglesAt(c.Eye) }

// OrbitAngles returns those that [Camera.Orbited] takes. On a globe they go by north and up at the target.
func (c Camera) OrbitAngles() (yaw, pitch float64) { return c.anglesAt(c.Target) }

func (c Camera) anglesAt(place mgl64.Vec3) (yaw, pitch float64) {
	along, least := mgl64.Vec3(c.Target).Sub(c.Eye), 0.0
	if c.Globe.Round() {
		along, least = c.Globe.Compass(place).Transpose().Mul3x1(along), Plumb*along.Len()
	}
	level := along.Vec2().Len()
	if level > least {
		yaw = mgl64.RadToDeg(math.Atan2(0-along[0], along[1]))
	}
	return yaw, mgl64.RadToDeg(math.Atan2(0-along[2], level))
}

// Gaze returns the unit direction that has a yaw and a pitch: see [Camera.Angles].
func Gaze(yaw, pitch float64) mgl64.Vec3 {
	const steepest = 89.9999 // a direction that is straight up or down has lost its yaw
	sinYaw, cosYaw := math.Sincos(mgl64.DegToRad(yaw))
	sin, cos := math.Sincos(mgl64.DegToRad(mgl64.Clamp(pitch, -steepest, steepest)))
	return mgl64.Vec3{-sinYaw * cos, cosYaw * cos, -sin}
}

// gazeAt is [Gaze] by north and up at a place.
func (c Camera) gazeAt(place mgl64.Vec3, yaw, pitch float64) mgl64.Vec3 {
	if !c.Globe.Round() {
		return Gaze(yaw, pitch)
	}
	return c.Globe.Compass(place).Mul3x1(Gaze(yaw, pitch))
}

// Distance is from the eye to the target.
func (c Camera) Distance() float64 { return mgl64.Vec3(c.Target).Sub(c.Eye).Len() }

// Orbited returns the camera moved round its target until it has a yaw and a pitch.
func (c Camera) Orbited(yaw, pitch float64) Camera {
	c.Eye = mgl64.Vec3(c.Target).Sub(c.gazeAt(c.Target, yaw, pitch).Mul(c.Distance()))
	return c
}

// Turned returns the camera turned where it stands until it has a yaw and a pitch.
func (c Camera) Turned(yaw, pitch float64) Camera {
	c.Target = c.gazeAt(c.Eye, yaw, pitch).Mul(c.Distance()).Add(c.Eye)
	return c
}

// The pitches of the axonometric views, in degrees.
const (
	IsometricPitch = 35.264389682754654 // all three axes are equally long in the picture
	DimetricPitch  = 30                 // level edges rise one pixel in two, as in pixel art
)

// Axonometric returns an orthographic view of the camera's target, at a pitch, from the nearest of the four corners.
func (c Camera) Axonometric(pitch float64) Camera {
	yaw, _ := c.OrbitAngles()
	c.Orthographic, c.Panorama, c.Roll = true, false, 0
	return c.Orbited(45+90*math.Floor(yaw/90), pitch)
}

// filmHeight is that of the full-frame camera that focal lengths are given for, in millimetres.
const filmHeight = 24

// FocalLength returns the millimetres of the lens that has a vertical field of view, in degrees.
func FocalLength(fov float64) float64 { return filmHeight / 2 / math.Tan(mgl64.DegToRad(fov)/2) }

// FieldOfView is the inverse of [FocalLength].
func FieldOfView(focalLength float64) float64 {
	return mgl64.RadToDeg(2 * math.Atan(filmHeight/2/focalLength))
}

// MostShift is how far a lens can be shifted, in heights of the picture.
const MostShift = 10
