package scene

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene/classes"
	"karst/scene/property"
	"karst/world"
)

// ClassKey holds the name of an object's class, as a text.
const ClassKey = "class"

// ClassName returns the name of the object's class, or nothing.
func (o *Object) ClassName() string {
	if !o.Kind.TakesClass {
		return ""
	}
	if v, has := o.Values.Lookup(ClassKey); has {
		return v.String()
	}
	return ""
}

// IsEntity reports whether the object is for the game: a marker, a volume, a path, or a prefab that has a class.
// Such an object takes any key.
func (o *Object) IsEntity() bool { return o.Kind.TakesAnyKey || o.ClassName() != "" }

// An Entity is an object as a game gets it. The points of a path are [PointsOf] or [WayOf] it.
type Entity struct {
	Placed
	// Class is nil if the object has none, or one that the project does not declare. [Object.ClassName] tells which.
	Class *classes.Class

	objects Objects
}

// EntityOf returns any object with its class.
func (d *Document) EntityOf(p Placed) Entity {
	if p.Kind == Camera {
		p.Globe = new(d.Globe())
	}
	return Entity{p, d.Classes.Named(p.ClassName()), d.Objects}
}

// Entities yields those objects that show and are [Object.IsEntity], by kind and then in order.
func (d *Document) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for o := range d.Objects.Entities() {
			if p := d.Objects.Place(o); p.Shown && !yield(d.EntityOf(p)) {
				return
			}
		}
	}
}

// Scenery returns the document without the voxels of the prefabs that have a class, or of what is under a door, a key, a pickup or
// an enemy, all of which a game moves or takes away. Its world is what stays put, for meshes and for the playtest. With no such prefab it is d itself.
func (d *Document) Scenery(ctx context.Context) (*Document, error) {
	still := d.Objects
	for e := range d.Entities() {
		if e.Kind.Stamp != nil || e.isMoved() && d.Objects.CountChildren(e.ID) > 0 {
			hidden := *e.Object
			hidden.Hidden = true
			still = still.With(hidden)
		}
	}
	return d.WithObjects(ctx, still, nil)
}

func (e Entity) isMoved() bool {
	return slices.Contains([]classes.Role{classes.Door, classes.Key, classes.Pickup, classes.Enemy}, e.Role())
}

// Role returns that of the entity's class, if it has one.
func (e Entity) Role() classes.Role {
	if e.Class == nil {
		return ""
	}
	return e.Class.Role
}

// Facing returns the unit direction that the entity faces in the world, which is its own +Y.
func (e Entity) Facing() mgl64.Vec3 { return tidied(e.InWorld.Direction(mgl64.Vec3{0, 1, 0})) }

// A Shape is a box, or the ball within one.
type Shape struct {
	Ball bool
	Pose Pose       // of its middle, in the world
	Size mgl64.Vec3 // its whole width along its own axes, in voxels, before the pose's scale
}

// Shape returns a volume's own, the box of a prefab's model, or the box that a marker's class gives it.
// Anything else has a box of one voxel that stands at its position.
func (e Entity) Shape() Shape {
	low, high := mgl64.Vec3{-0.5, -0.5, 0}, mgl64.Vec3{0.5, 0.5, 1}
	pose := e.InWorld
	switch {
	case e.Kind == Volume:
		return Shape{e.Get("shape").Int() == ballShape, pose, e.Get("size").Vector()}
	case e.Prefab != nil:
		placement := PlacementOf(e.Placed)
		box := placement.Prefab.Voxels.Bounds()
		low, high, pose = box.Min.Point(), box.Max.Point(), PoseOf(placement)
	case e.Kind == Marker && e.Class != nil && e.Class.Size() != [3]float64{}:
		low, high, pose.Scale = e.Class.Min, e.Class.Max, 1
	}
	pose.At = pose.Point(low.Add(high).Mul(0.5))
	return Shape{Pose: pose, Size: high.Sub(low)}
}

// Middle returns where any object's icon and links are drawn: in the middle of its shape if it has a class, and else at its position.
func (e Entity) Middle() mgl64.Vec3 {
	if e.Kind == Path {
		return e.InWorld.Point(e.Points[0].At)
	}
	if e.ClassName() == "" {
		return e.InWorld.At
	}
	return e.Shape().Pose.At
}

// Lines is any object's [Placed.Outline], with the box that its class gives a marker.
func (e Entity) Lines() []Line {
	if e.Kind == Marker && e.Class != nil && e.Class.Size() != [3]float64{} {
		return append(e.Outline(), e.Shape().Outline()...)
	}
	return e.Outline()
}

// Outline returns the edges of a box, or three rings round a ball.
func (s Shape) Outline() []Line {
	if s.Ball {
		return shapeOutline(ballShape, s.Size, s.Pose)
	}
	return shapeOutline(boxShape, s.Size, s.Pose)
}

// Half returns how far the shape's box goes from its middle along each axis of the world.
func (s Shape) Half() (half mgl64.Vec3) {
	for axis, row := range s.Pose.Orientation() {
		for own, c := range row {
			half[axis] += math.Abs(c) * s.Size[own] * s.Pose.Scale / 2
		}
	}
	return half
}

// Bounds returns the voxels that the shape's box touches.
func (s Shape) Bounds() world.Box {
	const hair = 1e-6 // voxels: a face that lies between two voxels touches only the inner one
	half := s.Half().Sub(mgl64.Vec3{hair, hair, hair})
	middle := mgl64.Vec3(s.Pose.At)
	return world.Box{Min: world.PosAt(middle.Sub(half)), Max: world.PosAt(middle.Add(half).Add(mgl64.Vec3{1, 1, 1}))}
}

// Contains reports whether a point of the world is within the shape.
func (s Shape) Contains(point mgl64.Vec3) bool {
	own := mgl64.Vec3(PoseAt(point).Under(s.Pose).At)
	for axis := range own {
		own[axis] = math.Abs(own[axis]) * 2 / s.Size[axis]
	}
	if s.Ball {
		return own.Len() <= 1
	}
	return max(own[0], own[1], own[2]) <= 1
}

// A Field is one property of an entity. It is a number, a switch, a colour, a vector, a text or a link.
type Field struct {
	*classes.Field
	Value property.Value
	Free  bool  // the class does not declare it
	Fault error // why the class does not allow the value, as when its file has changed since
}

// Targets returns the objects that a link leads to. They may be hidden, or gone.
func (f Field) Targets() []ID { return property.Targets[ID](f.Value) }

// MarshalJSON writes the value. A colour is "#rrggbb", and a link is an id or null or, if it may have several, a list of ids.
func (f Field) MarshalJSON() ([]byte, error) {
	switch f.Value.Type() {
	case property.NumberType, property.SwitchType:
		return []byte(f.Value.String()), nil
	case property.VectorType:
		return json.Marshal(f.Value.Vector())
	case property.LinkType:
		ids := []string{}
		for _, id := range f.Targets() {
			ids = append(ids, id.String())
		}
		switch {
		case f.Many || len(ids) > 1:
			return json.Marshal(ids)
		case len(ids) == 0:
			return []byte("null"), nil
		}
		return json.Marshal(ids[0])
	}
	return json.Marshal(f.Value.String())
}

// Fields returns those of the entity's class, with their defaults where it has no value, and then the keys that
// were added freely. It leaves out the class's name and the properties of the kind, such as a volume's size.
func (e Entity) Fields() (all []Field) {
	if e.Class != nil {
		for _, f := range e.Class.Fields {
			if !e.Kind.Declares(f.Key) {
				all = append(all, e.field(f))
			}
		}
	}
	for key, v := range e.Values.All() {
		if key != ClassKey && !e.Kind.Declares(key) && e.Class.Field(key) == nil {
			all = append(all, freeField(key, v))
		}
	}
	return all
}

func (e Entity) field(f *classes.Field) Field {
	v, has := e.Values.Lookup(f.Key)
	if !has {
		return Field{Field: f, Value: f.Default}
	}
	v, err := e.objects.fit(f, v)
	return Field{Field: f, Value: v, Fault: err}
}

func freeField(key string, v property.Value) Field {
	f := classes.NewField(key, v)
	f.Many = len(property.Targets[ID](v)) > 1
	return Field{Field: f, Value: v, Free: true}
}

// A Door shuts its shape until the body has been to all its keys.
type Door struct {
	Entity
	// Keys are those of [Gameplay.Keys] that it needs. With none it opens to anyone, and with one that is not there it never does.
	Keys []ID
	// Triggers are those of them that have a link to it and are no keys. Any one will do for them all.
	Triggers []ID
}

// Gameplay is what a playtest heeds besides the voxels of [Document.Scenery]. Each is where its [Entity.Shape] is.
type Gameplay struct {
	Doors                []Door
	Keys, Ladders, Exits []Entity // Keys has anything else that a door needs too, such as a trigger
	Checkpoints, Pickups []Entity
}

// atEachCopy returns an entity that is in an array at each of its copies, and any other as it is.
func (e Entity) atEachCopy() (all []Entity) {
	parent, _ := e.objects.Lookup(e.Parent)
	if parent.Object == nil || parent.Kind != Array {
		return []Entity{e}
	}
	for _, pose := range PosesOf(parent) {
		e.InWorld = pose.Times(e.Pose)
		all = append(all, e)
	}
	return all
}

// Gameplay gathers the entities that show. A door needs what its field "key" leads to, and any key or trigger that has a link to it.
func (d *Document) Gameplay() (g Gameplay) {
	all := slices.Collect(d.Entities())
	needs, triggers := map[ID][]ID{}, map[ID][]ID{}
	for _, e := range all {
		role := e.Role()
		for _, f := range e.Fields() {
			for _, target := range f.Targets() {
				if role == classes.Door && f.Key == classes.KeyField {
					needs[e.ID] = append(needs[e.ID], target)
				} else if role == classes.Key || role == classes.Trigger {
					needs[target] = append(needs[target], e.ID)
				}
				if role == classes.Trigger {
					triggers[target] = append(triggers[target], e.ID)
				}
			}
		}
	}
	needed := map[ID]bool{}
	for _, e := range all {
		switch e.Role() {
		case classes.Door:
			keys := slices.Compact(slices.SortedFunc(slices.Values(needs[e.ID]), cmp.Compare))
			g.Doors = append(g.Doors, Door{e, keys, triggers[e.ID]})
			for _, id := range keys {
				needed[id] = true
			}
		case classes.Ladder:
			g.Ladders = append(g.Ladders, e.atEachCopy()...)
		case classes.Exit:
			g.Exits = append(g.Exits, e)
		case classes.Checkpoint:
			g.Checkpoints = append(g.Checkpoints, e)
		case classes.Pickup:
			g.Pickups = append(g.Pickups, e)
		}
	}
	g.Keys = slices.DeleteFunc(all, func(e Entity) bool { return e.Role() != classes.Key && !needed[e.ID] })
	return g
}
