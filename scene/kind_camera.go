package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/property"
	"karst/world"
)

// Camera is a place to look from. It looks along its own +Y. Only its roll tips the picture, however it or its parent is turned.
var Camera = &Kind{
	Name: "camera", Title: "Camera", Help: "A view to come back to, or to render from.", Turns: true,
	Properties: property.List{
		{Key: "roll", Title: "Roll", Unit: "degrees", Min: -360, Max: 360, Usual: 180, Default: property.Number(0), Needs: flat,
			Help: "Tips the camera clockwise, as seen from behind it."},
		{Key: "distance", Title: "Distance", Unit: "voxels", Min: 1e-6, Max: 8 * world.Limit, UsualMin: 1, Usual: 2000, Default: property.Number(100),
			Help: "The distance to the point that it looks at, which an orbit or a turntable goes round."},
		{Key: "orthographic", Title: "Orthographic", Type: property.SwitchType, Default: property.Switch(false), Needs: flat,
			Help: "No perspective. The picture is as large as the perspective one is at the distance."},
		{Key: "panorama", Title: "Panorama", Type: property.SwitchType, Default: property.Switch(false),
			Help: "An equirectangular picture of all directions. It is level, with the camera's yaw in the middle."},
		{Key: "upright", Title: "Upright", Type: property.SwitchType, Default: property.Switch(false), Needs: []string{"panorama=false", "orthographic=false"},
			Help: "Keeps verticals upright, by shifting the lens in place of up to 60 degrees of pitch."},
		{Key: "shift_x", Title: "Shift right", Min: -world.MostShift, Max: world.MostShift, Usual: 1, Default: property.Number(0), Needs: flat,
			Help: "Slides the picture to the right with no change of perspective, in heights of it."},
		{Key: "shift_y", Title: "Shift up", Min: -world.MostShift, Max: world.MostShift, Usual: 1, Default: property.Number(0), Needs: flat,
			Help: "Slides the picture up with no change of perspective, in heights of it."},
		{Key: "fov", Title: "Field of view", Unit: "degrees", Min: 0.001, Max: 179.999, UsualMin: 10, Usual: 110, Default: property.Number(45), Needs: flat,
			Help: "The angle of view from the top of the picture to the bottom."},
		{Key: "look", Title: "Look", Type: property.TextType, Default: property.Text(""), Form: "the name of a look, or nothing",
			Help: "Going to the camera, or rendering from it, brings this look."},
	},
	Aim: aimCamera,
	Outline: func(p Placed) (lines []Line) {
		const depth, aspect = 8, 16.0 / 9 // voxels; width over height
		film := FilmOf(p)
		rise := depth * math.Tan(mgl64.DegToRad(min(p.Get("fov").Number(), 90))/2)
		corner := func(i int) mgl64.Vec3 {
			x, z := [...]float64{-1, 1, 1, -1}[i%4], [...]float64{-1, -1, 1, 1}[i%4]
			return film.Direction(mgl64.Vec3{x * rise * aspect, depth, z * rise}).Add(film.At)
		}
		for i := range 4 {
			lines = append(lines, Line{film.At, corner(i)}, Line{corner(i), corner(i + 1)})
		}
		return lines
	},
}

// flat is the need of a property that a panorama has no use for.
var flat = []string{"panorama=false"}

// AimOf returns the yaw and pitch of a camera with a pose: see [world.Camera.Angles].
func AimOf(p Pose) (yaw, pitch float64) {
	rise, heading := Bearing(p.Direction(mgl64.Vec3{0, 1, 0}))
	if math.Abs(rise) == 90 { // its top, or its bottom, then points the way
		_, heading = Bearing(p.Direction(mgl64.Vec3{0, 0, -rise}))
	}
	return tidy(heading), tidy(-rise)
}

// FilmOf returns the pose, in the world, that has a camera's picture in its X and Z.
func FilmOf(p Placed) Pose {
	var g world.Globe
	if p.Globe != nil {
		g = *p.Globe
	}
	yaw, pitch := AimOn(g, p.InWorld)
	film := Standing(p.InWorld.At, g.Compass(p.InWorld.At)).Times(Pose{Turn: [3]float64{0 - pitch, 0, yaw}, Scale: 1})
	film.At = p.InWorld.At
	if roll := p.Get("roll").Number(); roll != 0 {
		return film.Times(Pose{Turn: [3]float64{1: roll}, Scale: 1})
	}
	return film
}

func aimCamera(o *Object, ahead mgl64.Vec3) {
	o.Pose.Turn[0], o.Pose.Turn[2] = Bearing(ahead)
	o.Values = o.Values.With("distance", property.Number(ahead.Len()))
}

// CameraOf returns a camera as the renderer takes it.
func CameraOf(p Placed) world.Camera {
	ahead := p.InWorld.Direction(mgl64.Vec3{0, 1, 0})
	if yaw, pitch := AimOf(p.InWorld); math.Abs(pitch) == 90 && yaw != 0 {
		ahead = world.Gaze(yaw, pitch)
	}
	ahead = ahead.Mul(p.Get("distance").Number())
	return world.Camera{
		Name: p.Name, Eye: p.InWorld.At, Target: tidied(ahead.Add(p.InWorld.At)), FOV: p.Get("fov").Number(),
		Look: p.Get("look").String(), Orthographic: p.Get("orthographic").On(), Panorama: p.Get("panorama").On(),
		Roll: p.Get("roll").Number(), Upright: p.Get("upright").On(), Shift: [2]float64{p.Get("shift_x").Number(), p.Get("shift_y").Number()},
	}
}

// NewCamera is the inverse of [CameraOf].
func NewCamera(c world.Camera) Object {
	o := Camera.New(c.Eye)
	o.Name = c.Name
	aimCamera(&o, mgl64.Vec3(c.Target).Sub(c.Eye))
	o.Values = o.Values.With("fov", property.Number(c.FOV)).With("orthographic", property.Switch(c.Orthographic)).With("look", property.Text(c.Look))
	for key, v := range map[string]property.Value{
		"panorama": property.Switch(c.Panorama), "roll": property.Number(c.Roll), "upright": property.Switch(c.Upright),
		"shift_x": property.Number(c.Shift[0]), "shift_y": property.Number(c.Shift[1]),
	} {
		if v != o.Get(key) {
			o.Values = o.Values.With(key, v)
		}
	}
	return o
}

// Cameras returns every camera, in order. Hiding one only takes its icon out of the viewport.
func (d *Document) Cameras() (cameras []world.Camera) {
	for o := range d.Objects.OfKind(Camera) {
		cameras = append(cameras, CameraOf(d.Objects.Place(o)).On(d.Globe()))
	}
	return cameras
}
