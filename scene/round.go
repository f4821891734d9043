package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/course"
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/world"
)

// Globe returns the shape of the document's world. One that has no world is flat.
func (d *Document) Globe() world.Globe {
	if d.World == nil {
		return world.Globe{}
	}
	return d.World.Globe()
}

// Standing returns the pose that turns by a rotation and then moves to a point.
func Standing(at mgl64.Vec3, m mgl64.Mat3) Pose {
	if m == mgl64.Ident3() {
		return PoseAt(at)
	}
	return Pose{At: at, Turn: stamp.Matrix{m.Row(0), m.Row(1), m.Row(2)}.Degrees(), Scale: 1}
}

// Upright returns a pose, whose turn was made for a world with Z up, stood upright where it is on a globe: see [world.Globe.Level].
func (p Pose) Upright(g world.Globe) Pose {
	at := p.At
	p.At = [3]float64{}
	return Standing(at, g.Level(at)).Times(p)
}

// Laid is the inverse of [Pose.Upright].
func (p Pose) Laid(g world.Globe) Pose {
	laid := p.Under(Standing(p.At, g.Level(p.At)))
	laid.At = p.At
	return laid
}

// HeadingOn returns the degrees about Z that, once it is [Pose.Upright], turn a pose at a place to face along a direction.
func HeadingOn(g world.Globe, at, direction mgl64.Vec3) float64 {
	if g.Round() {
		direction = g.Level(at).Transpose().Mul3x1(direction)
	}
	_, heading := Bearing(direction)
	return heading
}

// AimOn is [AimOf] for a pose in a world of any shape.
func AimOn(g world.Globe, p Pose) (yaw, pitch float64) {
	if !g.Round() {
		return AimOf(p)
	}
	return viewOf(p).On(g).Angles()
}

// AimedOn returns a pose, in the world, with the yaw and the pitch of [AimOn].
func AimedOn(g world.Globe, p Pose, yaw, pitch float64) Pose {
	p.Turn, p.Mirror = [3]float64{0 - pitch, 0, math.Remainder(yaw, 360)}, [3]bool{}
	if g.Round() {
		p.Turn[0], p.Turn[2] = Bearing(g.Compass(p.At).Mul3x1(world.Gaze(yaw, pitch)))
	}
	return p
}

// viewOf returns the eye and the gaze of a camera with a pose. Its target is far enough off to keep the gaze's digits anywhere.
func viewOf(p Pose) world.Camera {
	return world.Camera{Eye: p.At, Target: p.Direction(mgl64.Vec3{0, 1, 0}).Mul(1 << 20).Add(p.At)}
}

// flown returns an object's pose a part of the way from a frame to the next. Between its keys a camera flies over a round world, and not through it.
func (s Objects) flown(g world.Globe, o *Object, frame int, part float64) Pose {
	pose := o.posePast(frame, part)
	next, _ := findKey(o.Keys, frame+1)
	if !g.Round() || o.Kind != Camera || next == 0 || next == len(o.Keys) || o.Keys[next-1].Ease == Hold || o.Keys[next-1].Frame == frame && part == 0 {
		return pose
	}
	parent := PoseAt([3]float64{})
	for up := range s.Above(o) {
		parent = up.PoseAt(frame).Times(parent)
	}
	first, end := next-1, next+1
	if first > 0 && o.Keys[first-1].Ease != Hold {
		first--
	}
	if end < len(o.Keys) && o.Keys[next].Ease != Hold {
		end++
	}
	var stops []course.Stop
	for _, k := range o.Keys[first:end] {
		stops = append(stops, course.Stop{Camera: viewOf(parent.Times(k.Pose)), Time: float64(k.Frame)})
	}
	from, to := o.Keys[next-1], o.Keys[next]
	c := course.Over(g, stops, next-1-first, (float64(frame-from.Frame)+part)/float64(to.Frame-from.Frame), from.Ease == Smooth)
	flying := Pose{At: c.Eye, Scale: pose.Scale * parent.Scale}
	flying.Turn[0], flying.Turn[2] = Bearing(mgl64.Vec3(c.Target).Sub(c.Eye))
	return flying.Under(parent)
}

// at returns an object as it stands at a frame, in a world of a shape.
func (s Objects) at(g world.Globe, o Object, frame int) Object {
	if o = o.at(frame); g.Round() && o.Kind == Camera {
		o.Pose = s.flown(g, &o, frame, 0)
	}
	return o
}

// broughtTo returns a changed object as a world of a shape has it, or says why that cannot have it there.
func (s Objects) broughtTo(g world.Globe, was *Object, o Object) (Object, error) {
	switch {
	case !g.Round():
	case o.Kind == Tunnel && was == nil:
		o.Values = o.Values.With("on_planet", property.Switch(true)).With("centre", property.Vector(g.Centre))
	case o.Kind != Spring && o.Kind != River:
	case was != nil && was.Pose == o.Pose && slices.Equal(was.Points, o.Points):
	case !Flows(g, s.Place(&o)):
		return o, fmt.Errorf("%s cannot run there: on a planet, springs and rivers run only within a degree of the top of one that is over 100,000 voxels in radius; "+
			"fill a hollow with the Water tool instead", o.Label())
	}
	return o, nil
}

// Flows reports whether a spring or a river is where running water can be worked out, which is where Z is up.
func Flows(g world.Globe, p Placed) bool {
	return g.ZIsUp(p.InWorld.At) && !slices.ContainsFunc(p.Points, func(point world.TunnelPoint) bool { return !g.ZIsUp(p.InWorld.Point(point.At)) })
}
