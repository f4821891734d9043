package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/property"
	"karst/world"
)

// Camera is a place to look from. It looks along its own +Y, and never rolls.
var Camera = &Kind{
	Name: "camera", Title: "Camera", Help: "A view to come back to, or to render from.", Turns: true,
	Properties: property.List{
		{Key: "fov", Title: "Field of view", Unit: "degrees", Min: 0.001, Max: 179.999, UsualMin: 10, Usual: 110, Default: property.Number(45),
			Help: "From the top of the picture to the bottom."},
		{Key: "distance", Title: "Distance", Unit: "voxels", Min: 1e-6, Max: 8 * world.Limit, UsualMin: 1, Usual: 2000, Default: property.Number(100),
			Help: "To the point that it looks at, and that an orbit or a turntable goes round."},
		{Key: "orthographic", Title: "Orthographic", Type: property.SwitchType, Default: property.Switch(false),
			Help: "No perspective. The picture is as large as the perspective one is at the distance."},
		{Key: "look", Title: "Look", Type: property.TextType, Default: property.Text(""), Form: "the name of a look, or nothing",
			Help: "Going to the camera, or rendering from it, brings this look."},
	},
	Aim: aimCamera,
	Outline: func(p Placed) (lines []Line) {
		const depth, aspect = 8, 16.0 / 9 // voxels; width over height
		rise := depth * math.Tan(mgl64.DegToRad(min(p.Get("fov").Number(), 90))/2)
		corner := func(i int) mgl64.Vec3 {
			x, z := [...]float64{-1, 1, 1, -1}[i%4], [...]float64{-1, -1, 1, 1}[i%4]
			return p.InWorld.Direction(mgl64.Vec3{x * rise * aspect, depth, z * rise}).Add(p.InWorld.At)
		}
		for i := range 4 {
			lines = append(lines, Line{p.InWorld.At, corner(i)}, Line{corner(i), corner(i + 1)})
		}
		return lines
	},
}

func aimCamera(o *Object, ahead mgl64.Vec3) {
	o.Pose.Turn[0], o.Pose.Turn[2] = Bearing(ahead)
	o.Values = o.Values.With("distance", property.Number(ahead.Len()))
}

// CameraOf returns a camera as the renderer takes it.
func CameraOf(p Placed) world.Camera {
	ahead := p.InWorld.Direction(mgl64.Vec3{0, 1, 0}).Mul(p.Get("distance").Number())
	return world.Camera{
		Name: p.Name, Eye: p.InWorld.At, Target: tidied(ahead.Add(p.InWorld.At)), FOV: p.Get("fov").Number(),
		Look: p.Get("look").String(), Orthographic: p.Get("orthographic").On(),
	}
}

// NewCamera is the inverse of [CameraOf].
func NewCamera(c world.Camera) Object {
	o := Camera.New(c.Eye)
	o.Name = c.Name
	aimCamera(&o, mgl64.Vec3(c.Target).Sub(c.Eye))
	o.Values = o.Values.With("fov", property.Number(c.FOV)).With("orthographic", property.Switch(c.Orthographic)).With("look", property.Text(c.Look))
	return o
}

// Cameras returns every camera, in order. Hiding one only takes its icon out of the viewport.
func (d *Document) Cameras() (cameras []world.Camera) {
	for o := range d.Objects.OfKind(Camera) {
		cameras = append(cameras, CameraOf(d.Objects.Place(o)))
	}
	return cameras
}
