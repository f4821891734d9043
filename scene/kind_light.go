package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/property"
	"karst/world"
)

// Light is a point, a spot or an area light. It shines along its own -Z, so one that is not turned points down.
var Light = &Kind{
	Name: "light", Title: "Light", Help: "A point, a spot or an area light. It is not made of voxels, and is not seen itself.",
	Turns: true, Most: world.MaxLamps,
	Properties: property.List{
		{Key: "on", Title: "On", Type: property.SwitchType, Default: property.Switch(true), Help: "A light that is off keeps its place and its settings."},
		{Key: "type", Title: "Type", Type: property.ChoiceType, Choices: []string{"point", "spot", "rectangle", "disc"}, Default: property.Choice(pointLight),
			ChoiceHelp: []string{"Shines all round.", "Shines in a cone.", "Shines from one side of a rectangle, as a window or a softbox does.", "Shines from one side of a disc."},
			Help:       "A point light shines all round, a spot in a cone, and a rectangle or a disc from one side."},
		{Key: "kelvin", Title: "Kelvin", Unit: "K", Min: world.MinKelvin, Max: world.MaxKelvin, Whole: true, Optional: 3200,
			Help: "A colour temperature, in place of the colour: 1900 for a flame, 2700 for a bulb, 5600 for daylight, and 9000 for blue shade."},
		{Key: "colour", Title: "Colour", Type: property.ColourType, Default: property.RGB(property.Colour{255, 224, 184}),
			Needs: []string{"kelvin=0"}, Help: "The colour is in sRGB. A darker colour gives less light."},
		{Key: "power", Title: "Power", Unit: "×", Max: 1e6, UsualMin: 0.01, Usual: 10000, Default: property.Number(4),
			Help: "At 1, a white wall a metre away is as bright as a voxel of emission 1. Twice as far, it is a quarter as bright."},
		{Key: "radius", Title: "Radius", Unit: "voxels", Max: 1000, Usual: 32, Default: property.Number(1), Needs: []string{"!type=rectangle", "!type=disc"},
			Help: "A larger light casts softer shadows. The part of it that is inside rock is lost."},
		{Key: "beam", Title: "Beam", Unit: "degrees", Max: 180, UsualMin: 1, Default: property.Number(45), Needs: []string{"type=spot"},
			Help: "The full width of a spot light's cone."},
		{Key: "blend", Title: "Soft edge", Max: 1, Share: true, Default: property.Number(0.3), Needs: []string{"type=spot"},
			Help: "The share of the beam over which it fades out."},
		{Key: "width", Title: "Width", Unit: "voxels", Min: world.MinAreaSide, Max: world.MaxAreaSide, UsualMin: 1, Usual: 200, Default: property.Number(12), Needs: anArea,
			Help: "The width of a rectangle or a disc. A larger light casts softer shadows, but is no brighter."},
		{Key: "height", Title: "Height", Unit: "voxels", Min: world.MinAreaSide, Max: world.MaxAreaSide, UsualMin: 1, Usual: 200, Default: property.Number(8), Needs: []string{"type=rectangle"},
			Help: "The height of a rectangle."},
		{Key: "spread", Title: "Spread", Unit: "degrees", Min: world.MinSpread, Max: 180, Default: property.Number(180), Needs: anArea,
			Help: "At 180 an area light shines to all sides of its front. Less gathers the same light into a beam, as a grid on a softbox does."},
		{Key: "flicker", Title: "Flicker", Type: property.ChoiceType, Choices: []string{"none", "torch", "candle", "faulty-tube"}, Default: property.Choice(int(world.Steady)),
			Help: "A torch billows, a candle gutters now and then, and a faulty tube has fits of blinking. It follows the look's clock, and no two lights keep time."},
		{Key: "flicker_amount", Title: "Amount", Max: 1, Share: true, Default: property.Number(0.5), Needs: []string{"!flicker=none"},
			Help: "The most of its power that flicker takes away, or adds to a flame."},
		{Key: "flicker_speed", Title: "Speed", Unit: "×", Min: 0.01, Max: 100, UsualMin: 0.1, Usual: 10, Default: property.Number(1), Needs: []string{"!flicker=none"},
			Help: "1 is the natural pace of the flicker."},
	},
	Aim: func(o *Object, along mgl64.Vec3) {
		if o.Pose.Turn = TurnToShine(along); !IsAimed(o) {
			o.Values = o.Values.With("type", property.Choice(spotLight))
		}
	},
	Outline: func(p Placed) []Line {
		const slant = 8 // voxels
		l := LampOf(p)
		switch {
		case l.Area.Shape != world.NoArea:
			return append(Rim(l, 0), Line{l.At, mgl64.Vec3(l.Aim).Mul(slant / 2).Add(l.At)})
		case l.Cone > 0:
			return Cone(l, float64(l.Cone), slant, 12, 3)
		}
		return nil
	},
}

const (
	pointLight = iota
	spotLight  // and then the shapes of an area, in their order
)

var anArea = []string{"!type=point", "!type=spot"}

// IsAimed reports whether a light has a direction, as all but a point light do.
func IsAimed(light *Object) bool { return light.Get("type").Int() != pointLight }

// Rim returns the edge of an area light's beam at some voxels in front of it. At 0 that is the light's own edge.
func Rim(l world.Lamp, ahead float64) []Line {
	const discSides = 32
	across, up := l.Axes()
	grown := ahead * math.Tan(mgl64.DegToRad(float64(l.Area.Spread))/2)
	across, up = across.Mul(float64(l.Area.Width)/2+grown), up.Mul(float64(l.Area.Height)/2+grown)
	sides, reach := discSides, 1.0
	if l.Area.Shape == world.Rectangle {
		sides, reach = 4, math.Sqrt2
	}
	lines, middle := Ring(mgl64.Vec3{}, mgl64.Vec3{0, 0, 1}, reach, sides), mgl64.Vec3(l.Aim).Normalize().Mul(ahead).Add(l.At)
	for i, line := range lines {
		for end, p := range line {
			lines[i][end] = middle.Add(across.Mul(p[0])).Add(up.Mul(p[1]))
		}
	}
	return lines
}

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
	if kelvin := p.Get("kelvin").Number(); kelvin > 0 {
		l.Colour = world.KelvinColour(kelvin)
	}
	switch of := p.Get("type").Int(); {
	case of == spotLight:
		l.Cone = number("beam")
	case of > spotLight:
		l.Radius, l.Area = 0, world.Area{
			Shape: world.AreaShape(of - spotLight), Across: tidied(p.InWorld.Direction(mgl64.Vec3{1, 0, 0})), Width: number("width"), Height: number("height"), Spread: number("spread"),
		}
		if l.Area.Shape == world.Disc {
			l.Area.Height = l.Area.Width
		}
	}
	if kind := world.FlickerKind(p.Get("flicker").Int()); kind != world.Steady {
		l.Flicker = world.Flicker{Kind: kind, Amount: number("flicker_amount"), Speed: number("flicker_speed"), Seed: uint64(p.ID)}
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

// NewLight is the inverse of [LampOf], for a steady point or spot light.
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
		for i, pose := range PosesOf(parent) {
			p.InWorld = pose.Times(p.Pose)
			l := LampOf(p)
			if l.Flickers() {
				l.Flicker.Seed += uint64(i)
			}
			lamps = append(lamps, l)
		}
	}
	return lamps
}
