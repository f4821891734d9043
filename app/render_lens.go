package app

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"karst/projects"
	"karst/render"
	"karst/viewport"
	"karst/world"
)

// lensFlags aim a camera and choose its projection.
type lensFlags struct {
	Yaw          *degrees   `placeholder:"DEG" help:"Go round the target, anticlockwise from above; 0 looks along +Y. With --eye, turn there. A world with no view is framed again."`
	Pitch        *degrees   `placeholder:"DEG" xor:"pitch" help:"How far it looks down, from -90 to 90, in the same way."`
	Roll         *degrees   `placeholder:"DEG" help:"Tip the camera clockwise."`
	FocalLength  *float64   `placeholder:"MM" xor:"fov" help:"In place of --fov: that of a lens on film that is 24 mm high."`
	Orthographic *bool      `help:"No perspective. The picture is as large as the perspective one is at the target. By default as the camera is."`
	Isometric    bool       `xor:"pitch" help:"Orthographic, from the nearest corner or from --yaw, with all three axes equally long."`
	Dimetric     bool       `xor:"pitch" help:"The same with a pitch of 30, so that level edges rise one pixel in two."`
	Panorama     *bool      `help:"All directions, level and equirectangular, by default at 2048x1024."`
	Upright      *bool      `help:"Keep verticals upright, by shifting the lens in place of the pitch."`
	Shift        *lensShift `placeholder:"RIGHT,UP" help:"Slide the picture with no change of perspective, in heights of it."`
}

// panoramaSize is that of one for which none is given.
var panoramaSize = pictureSize{2048, 1024}

// degrees is an angle.
type degrees float64

func (d *degrees) UnmarshalText(text []byte) error {
	n, err := strconv.ParseFloat(strings.TrimSuffix(string(text), "°"), 64)
	if *d = degrees(n); err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return fmt.Errorf("%q should be a number of degrees", text)
	}
	return nil
}

// lensShift is RIGHT,UP.
type lensShift [2]float64

func (s *lensShift) UnmarshalText(text []byte) error {
	right, up, _ := strings.Cut(string(text), ",")
	var bad [2]error
	s[0], bad[0] = strconv.ParseFloat(strings.TrimSpace(right), 64)
	s[1], bad[1] = strconv.ParseFloat(strings.TrimSpace(up), 64)
	if cmp.Or(bad[:]...) != nil {
		return fmt.Errorf("%q should be two numbers, as in 0,0.25", text)
	}
	return nil
}

// aims reports whether the flags change the way that the camera looks.
func (f lensFlags) aims() bool { return f.Yaw != nil || f.Pitch != nil || f.Isometric || f.Dimetric }

// fieldOfView returns what the flags, with that of --fov, say of it, or nil.
func (f lensFlags) fieldOfView(fov *float64) (*float64, error) {
	if f.FocalLength == nil {
		return fov, nil
	}
	if mm := *f.FocalLength; !(mm >= 0.1 && mm <= 1e6) {
		return nil, usagef("--focal-length must be from 0.1 to 1000000 mm, not %g", mm)
	}
	return new(world.FieldOfView(*f.FocalLength)), nil
}

// project returns a camera with the projection and the roll that the flags give it.
func (f lensFlags) project(c world.Camera) (world.Camera, error) {
	preset := f.Isometric || f.Dimetric
	if preset {
		c.Roll = 0
	}
	parallel := *cmp.Or(f.Orthographic, &preset)
	c.Orthographic = *cmp.Or(f.Orthographic, new(preset || c.Orthographic))
	c.Panorama = *cmp.Or(f.Panorama, new(c.Panorama && !parallel && !preset))
	c.Upright = *cmp.Or(f.Upright, &c.Upright)
	if f.Roll != nil {
		c.Roll = math.Remainder(float64(*f.Roll), 360)
	}
	if c.Panorama && (parallel || preset || f.Pitch != nil || f.Roll != nil || f.FocalLength != nil || f.Shift != nil) {
		return c, usagef("a panorama is level and sees all round, so of the lens's flags it takes only --yaw")
	}
	return c, nil
}

// aim returns a camera with the yaw and the pitch that the flags give it.
func (f lensFlags) aim(c world.Camera, from cameraFlags) (world.Camera, error) {
	angles, aim := world.Camera.OrbitAngles, c.Orbited
	if from.Eye != nil || c.Panorama {
		angles, aim = world.Camera.Angles, c.Turned
	}
	yaw, pitch := angles(c)
	switch {
	case !f.aims():
		return c, nil
	case from.Eye != nil && from.Target != nil:
		return c, usagef("--eye and --target say which way it looks, so with --yaw, --pitch, --isometric or --dimetric give only one of them")
	case f.Isometric:
		yaw, pitch = c.Axonometric(world.IsometricPitch).OrbitAngles()
	case f.Dimetric:
		yaw, pitch = c.Axonometric(world.DimetricPitch).OrbitAngles()
	case f.Pitch != nil:
		if pitch = float64(*f.Pitch); math.Abs(pitch) > 90 {
			return c, usagef("--pitch must be from -90 to 90 degrees, not %g", pitch)
		}
	}
	if f.Yaw != nil {
		yaw = float64(*f.Yaw)
	}
	return aim(yaw, pitch), nil
}

// view returns the camera that some flags choose, as the lens's change it. turns says that it is a turntable's.
func (f lensFlags) view(state projects.State, from cameraFlags, size pictureSize, turns bool) (c world.Camera, err error) {
	if from.FOV, err = f.fieldOfView(from.FOV); err != nil {
		return c, err
	}
	if c, err = from.camera(state, size); err != nil {
		return c, err
	}
	if c, err = f.project(c); err != nil {
		return c, err
	}
	if c, err = f.aim(c, from); err != nil {
		return c, err
	}
	framed := state.View.FOV == 0 && from.Camera == "" && from.Eye == nil && from.Target == nil
	const turnSteps = 24
	switch d, aspect := state.Document(), float64(size.width)/float64(size.height); {
	case !framed || c.Panorama || c.Globe.Round():
	case turns:
		c = viewport.RefitBox(d.Sweep(), c, aspect, turnSteps)
	case !f.aims() && c.Roll == 0 && !c.Upright && f.Orthographic == nil:
	case from.sweeps:
		c = viewport.RefitBox(d.Sweep(), c, aspect, 1)
	default:
		c = viewport.Refit(world.NewView(d.World), c, aspect)
	}
	if f.Shift != nil {
		c.Shift = *f.Shift
	}
	if err := render.CheckCamera(c); err != nil {
		return c, usageError{err}
	}
	return c, nil
}
