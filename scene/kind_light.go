package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/property"
	"karst/world"
)

// Light is a point or a spot light. A spot shines along its own -Z, so one that is not turned points down.
var Light = &Kind{
	Name: "light", Title: "Light", Help: "A point or a spot light. It is not made of voxels, and is not seen itself.",
	Turns: true, Most: world.MaxLamps,
	Properties: property.List{
		{Key: "on", Title: "On", Type: property.SwitchType, Default: property.Switch(true), Help: "A light that is off keeps its place and its settings."},
		{Key: "type", Title: "Type", Type: property.ChoiceType, Choices: []string{"point", "spot"}, Default: property.Choice(pointLight),
			ChoiceHelp: []string{"Shines all round.", "Shines in a cone."}, Help: "A point light shines all round, and a spot in a cone."},
		{Key: "colour", Title: "Colour", Type: property.ColourType, Default: property.RGB(property.Colour{255, 224, 184}),
			Help: "In sRGB. A darker colour gives less light."},
		{Key: "power", Title: "Power", Unit: "×", Max: 1e6, UsualMin: 0.01, Usual: 10000, Default: property.Number(4),
			Help: "At 1, a white wall a metre away is as bright as a voxel of emission 1. Twice as far, it is a quarter as bright."},
		{Key: "radius", Title: "Radius", Unit: "voxels", Max: 1000, Usual: 32, Default: property.Number(1),
			Help: "A larger light casts softer shadows. The part of it that is inside rock is lost."},
		{Key: "beam", Title: "Beam", Unit: "degrees", Max: 180, UsualMin: 1, Default: property.Number(45), Needs: []string{"type=spot"},
			Help: "The full width of a spot light's cone."},
		{Key: "blend", Title: "Soft edge", Max: 1, Share: true, Default: property.Number(0.3), Needs: []string{"type=spot"},
			Help: "The share of the beam over which it fades out."},
	},
	Aim: func(o *Object, along mgl64.Vec3) {
		o.Pose.Turn, o.Values = TurnToShine(along), o.Values.With("type", property.Choice(spotLight))
	},
	Outline: func(p Placed) []Line {
		const slant = 8 // voxels
		l := LampOf(p)
		if l.Cone == 0 {
			return nil
		}
		return Cone(l, float64(l.Cone), slant, 12, 3)
	},
}

const (
	pointLight = iota
	spotLight
)

// Cone returns the rim of a beam so many degrees across, with a line from the lamp to every so many of its corners.
func Cone(l world.Lamp, degrees, slant float64, corners, every int) []Line {
	aim := mgl64.Vec3(l.Aim).Normalize()
	sin, cos := math.Sincos(mgl64.DegToRad(degrees) / 2)
	lines := Ring(aim.Mul(slant*cos).Add(l.At), aim, slant*sin, corners)
	for i := 0; i < corners && every > 0; i += every {
		lines = append(lines, Line{l.At, lines[i][0]})
	}
	return lines
}

// LampOf returns a light as the renderer takes it.
func LampOf(p Placed) world.Lamp {
	number := func(key string) float32 { return float32(p.Get(key).Number()) }
	l := world.Lamp{
		Name: p.Name, At: p.InWorld.At, Aim: tidied(p.InWorld.Direction(mgl64.Vec3{0, 0, -1})), Colour: p.Get("colour").Colour(),
		Power: number("power"), Radius: number("radius"), Blend: number("blend"), Off: !p.Get("on").On(),
	}
	if p.Get("type").Int() == spotLight {
		l.Cone = number("beam")
	}
	return l
}

// TurnToShine returns the turn of a light that shines along a direction.
func TurnToShine(aim mgl64.Vec3) [3]float64 {
	if aim == (mgl64.Vec3{}) {
		return [3]float64{}
	}
	rise, heading := Bearing(aim)
	return tidied([3]float64{rise + 90, 0, heading})
}

// NewLight is the inverse of [LampOf].
func NewLight(l world.Lamp) Object {
	o := Light.New(l.At)
	o.Name, o.Pose.Turn = l.Name, TurnToShine(l.Aim)
	o.Values = o.Values.With("on", property.Switch(!l.Off)).With("colour", property.RGB(l.Colour)).
		With("power", property.Single(l.Power)).With("radius", property.Single(l.Radius)).With("blend", property.Single(l.Blend))
	if l.Cone > 0 {
		o.Values = o.Values.With("type", property.Choice(spotLight)).With("beam", property.Single(l.Cone))
	}
	return o
}

// Lamps returns the lights that show, those that are off among them. One in an array shines at each of its copies.
func (d *Document) Lamps() []world.Lamp {
	lamps := make([]world.Lamp, 0, d.Objects.Count(Light))
	for p := range d.Objects.Shown(Light) {
		parent, _ := d.Objects.Lookup(p.Parent)
		if parent.Object == nil || parent.Kind != Array {
			lamps = append(lamps, LampOf(p))
			continue
		}
		for _, pose := range PosesOf(parent) {
			p.InWorld = pose.Times(p.Pose)
			lamps = append(lamps, LampOf(p))
		}
	}
	return lamps
}
