package format

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"karst/world"
)

// CameraSlots is the number of cameras that MagicaVoxel keeps.
const CameraSlots = 10

const (
	defaultFOV = 45 // degrees
	degree     = math.Pi / 180
)

// heading is the way a camera looks. At zero angles that is along +Y; a
// negative pitch looks down, and yaw turns anticlockwise seen from above.
func heading(pitch, yaw float64) [3]float64 {
	if math.Abs(pitch) == 90 && yaw != 0 {
		return world.Gaze(yaw, -pitch) // which keeps the yaw
	}
	level := math.Cos(pitch * degree)
	return [3]float64{-math.Sin(yaw*degree) * level, math.Cos(yaw*degree) * level, math.Sin(pitch * degree)}
}

func (p *parser) camera(c *cursor) {
	id, d := c.int(), c.dict()
	if len(p.cameras) < 2*maxCameras {
		p.cameras = append(p.cameras, c.offset)
	}
	camera, saved := cameraOf(id, d, p.Warn)
	if saved {
		p.Cameras = append(p.Cameras, camera)
	}
}

// Camera returns the slot's camera, if one was saved in it.
func (s CameraSlot) Camera() (_ world.Camera, saved bool) {
	return cameraOf(s.ID, s.Attributes.dict(), func(string) {})
}

// With returns the slot with a camera in it. Keys that say the same of both cameras stay as they are.
func (s CameraSlot) With(c world.Camera) CameraSlot {
	if was, saved := s.Camera(); saved {
		return CameraSlot{s.ID, s.Attributes.amended(cameraKeys(was), cameraKeys(c))}
	}
	return CameraSlot{s.ID, cameraKeys(c)}
}

func cameraOf(id int32, d dict, warn func(string)) (camera world.Camera, saved bool) {
	var focus, angle [3]float64
	d.numbers("_focus", focus[:])
	d.numbers("_angle", angle[:])
	radius, name := d.number(0, "_radius"), d.name(OwnNameKey)
	if focus == [3]float64{} && angle == [3]float64{} && radius <= 1 && name == "" {
		return camera, false // MagicaVoxel writes all its slots, saved or not
	}
	if max(math.Abs(focus[0]), math.Abs(focus[1]), math.Abs(focus[2]), radius) > world.Limit {
		warn("A camera outside the world was ignored.")
		return camera, false
	}
	mode := d.name("_mode")
	if name == "" {
		name = fmt.Sprint("Camera ", id)
	}
	if radius <= 0 {
		radius = 1 // a free camera stands at its focus, and still needs a direction
	}
	camera = world.Camera{Name: name, Target: focus, FOV: fieldOfView(d.number(0, "_fov")), Orthographic: mode == "orth" || mode == "iso"}
	camera.Panorama, camera.Roll, camera.Upright = mode == "pano", math.Remainder(angle[2], 360), d.name(uprightKey) == "1"
	var shift [2]float64
	if d.numbers(lensShiftKey, shift[:]) && max(math.Abs(shift[0]), math.Abs(shift[1])) <= world.MostShift {
		camera.Shift = shift
	}
	for axis, along := range heading(angle[0], angle[1]) {
		camera.Eye[axis] = focus[axis] - along*radius
	}
	return camera, true
}

func fieldOfView(degrees float64) float64 {
	if degrees > 0 && degrees < 180 {
		return degrees
	}
	return defaultFOV
}

func cameraKeys(c world.Camera) Attributes {
	var along [3]float64
	for axis := range along {
		along[axis] = c.Target[axis] - c.Eye[axis]
	}
	level, fov := math.Hypot(along[0], along[1]), fieldOfView(c.FOV)
	mode := "pers"
	if c.Panorama {
		mode = "pano"
	} else if c.Orthographic {
		mode = "orth"
	}
	keys := pairs(
		"_mode", mode,
		"_focus", decimals(c.Target[:]...),
		"_angle", decimals(math.Atan2(along[2], level)/degree, math.Atan2(-along[0], along[1])/degree, c.Roll),
		"_radius", decimals(math.Hypot(level, along[2])),
		"_frustum", decimals(math.Tan(fov/2*degree)),
		"_fov", decimals(fov),
		OwnNameKey, CleanName(c.Name),
	).Switched(uprightKey, c.Upright)
	if c.Shift != [2]float64{} {
		keys = keys.With(lensShiftKey, decimals(c.Shift[:]...))
	}
	return keys
}

// decimals writes numbers to six places, as MagicaVoxel does.
func decimals(numbers ...float64) string {
	fields := make([]string, len(numbers))
	for i, v := range numbers {
		fields[i] = strconv.FormatFloat(math.Round(v*1e6)/1e6+0, 'f', -1, 64)
	}
	return strings.Join(fields, " ")
}
