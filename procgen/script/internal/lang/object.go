package lang

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"karst/scene"
	"karst/scene/property"
	"karst/tools/brush"
	gestures "karst/tools/objects"
	"karst/world"
)

const (
	maxObjects = 100_000
	objectCost = 1000 // units of a meter
)

var objects = []*function{
	def(`object(kind, name=None, at=(0, 0, 0), turn=0, scale=1, mirror="", target=None, parent=None, prefab=None, points=None, properties={})`,
		"Adds an object to the project, and returns its name. `at`, `turn`, `scale` and `mirror` are as for `place`, and are in the world whatever the parent. `target` is a point that it faces. `parent` names an object that the script has made. A prefab or an array needs a model as its `prefab`. Each of `points` is `(x, y, z)`, or for a tunnel may be `(x, y, z, radius)`.",
		makeObject),
	def(`keyframe(name, frame, at=None, turn=None, scale=None, target=None, properties={}, ease="linear")`,
		"Makes keys at a frame, for the pose and the properties that are given. `name` is one of the script's objects, one of the project's, or `\"look\"`.",
		keyframe),
}

// objectID is the same in every run, so that the next run's object is known for this one.
func objectID(o *scene.Object) scene.ID { return scene.DerivedID(o.Kind.Name + " " + o.Name) }

// addCamera replaces an earlier one of the name.
func (r *run) addCamera(view world.Camera) {
	o := scene.NewCamera(view)
	o.ID = objectID(&o)
	if earlier := r.Objects.Get(o.ID); earlier != nil {
		o.Order = earlier.Order
	}
	r.Objects, r.ByName = r.Objects.With(o), append(r.ByName, o.ID)
}

func makeObject(c *call) starlark.Value {
	if c.canvas != c.layer {
		c.failf("a model holds only voxels; make the object outside it")
	}
	k, err := scene.KindNamed(c.arg("kind").text())
	c.check(err)
	if most := cmp.Or(k.Most, maxObjects); c.Objects.Count(k) >= most {
		c.failf("there may be %d objects of the kind %s at most", most, k.Name)
	} else if c.Objects.Len() >= maxObjects {
		c.failf("there may be %d objects at most", maxObjects)
	}
	c.charge(objectCost)
	o := k.New(c.arg("at").place())
	o.Name = c.objectName(k)
	o.ID = objectID(&o)
	o.Pose.Turn, o.Pose.Scale, o.Pose.Mirror = c.arg("turn").turn(), c.arg("scale").float(0, maxSize), c.arg("mirror").mirrors()
	if !k.Scales && (o.Pose.Scale != 1 || o.Pose.Mirror != [3]bool{}) {
		c.failf("a %s cannot be scaled or mirrored", k.Name)
	}
	if target := c.arg("target"); target.given() {
		c.check(o.AimAt(target.place()))
	}
	c.check(o.Pose.Check())
	c.givePrefab(&o)
	c.givePoints(&o)
	c.giveProperties(&o)
	c.giveParent(&o)
	c.check(c.Objects.Place(&o).CheckUnstamped())
	c.chargeCopies(c.Objects.Place(&o))
	c.check(c.Objects.Place(&o).Check())
	c.Objects = c.Objects.With(o)
	c.giveParts(o.ID)
	return starlark.String(o.Name)
}

func (a argument) place() [3]float64 {
	return triple(a, func(a argument) float64 { return a.float(-maxCoordinate, maxCoordinate) })
}

func (c *call) objectName(k *scene.Kind) string {
	if !c.arg("name").given() {
		return c.Objects.FreeName(k.Title)
	}
	name := strings.TrimSpace(c.arg("name").text())
	if name == "" {
		c.arg("name").must("some text")
	}
	for earlier := range c.Objects.Named(name) {
		c.failf("the script has made the %s already", earlier.Label())
	}
	return name
}

func (c *call) givePrefab(o *scene.Object) {
	given := c.arg("prefab")
	if !given.given() {
		return
	}
	if !o.Kind.PlacesModel() {
		c.failf("a %s takes no prefab", o.Kind.Name)
	}
	o.Prefab = given.model().prefab
}

// chargeCopies counts each copy of a model as stamped in full.
func (c *call) chargeCopies(p scene.Placed) {
	if p.Prefab == nil {
		return
	}
	m := c.arg("prefab").model()
	for _, pose := range scene.PosesOf(p) {
		c.posed(m, world.Placement{Turn: pose.Turn, Scale: pose.Scale, Mirror: pose.Mirror})
		c.figure(m.prefab.Voxels, int(math.Ceil(pose.Scale*pose.Scale*pose.Scale)))
	}
}

// giveParts adds the objects that come with a prefab, under ids that are the same in every run.
func (c *call) giveParts(id scene.ID) {
	if !c.arg("prefab").given() {
		return
	}
	parts := slices.Clone(c.arg("prefab").model().parts)
	c.charge(len(parts) * objectCost)
	for i := range parts {
		parts[i].Name = c.Objects.Get(id).Name + ": " + parts[i].Name // which leaves the plain names to the script
	}
	c.Objects = gestures.Furnished(c.Objects, id, parts, func(part scene.ID) scene.ID { return scene.DerivedID(id.String() + part.String()) })
}

func (c *call) givePoints(o *scene.Object) {
	given := c.arg("points")
	if !given.given() {
		return
	}
	if !o.Kind.HasPoints() {
		c.failf("a %s takes no points", o.Kind.Name)
	}
	usual := o.Points[0].Radius
	points := each(given, 1, func(a argument) world.TunnelPoint {
		if n := starlark.Len(a.value); !a.listed() || n != 3 && n != 4 {
			a.must("(x, y, z) or (x, y, z, radius)")
		}
		numbers := append(each(a, 3, func(a argument) float64 { return a.float(-maxCoordinate, maxCoordinate) }), usual)
		return world.TunnelPoint{At: [3]float64(numbers), Radius: numbers[3]}
	})
	if o.RunThrough(points); o.Kind != scene.Tunnel && o.Kind != scene.River {
		return
	}
	// It is carved in full, at about the cost of a stroke.
	stroke, course := brush.Brush{Op: brush.Erase}, []world.Pos{}
	for _, point := range points {
		stroke.Radius, course = max(stroke.Radius, int(min(point.Radius, maxSize))), append(course, world.PosAt(point.At))
	}
	c.check(scene.Placed{Object: o, InWorld: o.Pose}.Check())
	c.chargeStroke(stroke, course)
}

func (c *call) giveProperties(o *scene.Object) {
	values, ok := c.arg("properties").value.(*starlark.Dict)
	if !ok {
		c.arg("properties").must("a dict")
	}
	c.charge(values.Len() * values.Len() * itemCost)                                            // each copies those before it
	if class, has, _ := values.Get(starlark.String(scene.ClassKey)); has && o.Kind.TakesClass { // with which a prefab takes the other keys
		o.Values = o.Values.With(scene.ClassKey, property.Text(argument{c, scene.ClassKey, class}.text()))
	}
	for _, pair := range values.Items() {
		key := argument{c, "each key", pair[0]}.text()
		value := argument{c, key, pair[1]}
		if p, err := o.Kind.Properties.Find(key); err == nil && p.Type == property.ColourType {
			o.Values = o.Values.With(p.Key, property.RGB(value.colour()))
		} else if err == nil && p.Material {
			o.Values = o.Values.With(p.Key, property.Number(float64(value.material())))
		} else if _, isText := value.value.(starlark.String); isText && err != nil && o.IsEntity() {
			o.Values = o.Values.With(key, property.Text(value.text())) // and "30" stays a text
		} else {
			c.check(o.Set(key, value.spelt()))
		}
	}
}

// spelt returns the value of a property as it is typed.
func (a argument) spelt() string {
	number := func(a argument) float64 { return a.float(-math.MaxFloat64, math.MaxFloat64) }
	switch a.value.(type) {
	case starlark.String:
		return a.text()
	case starlark.Bool:
		return strconv.FormatBool(a.flag())
	case starlark.Int, starlark.Float:
		return property.Number(number(a)).String()
	}
	if !a.listed() {
		a.must("a number, True, False, a string, a list of strings or (x, y, z)")
	}
	if list, ok := a.value.(starlark.Indexable); ok && list.Len() > 0 && list.Index(0).Type() == "string" {
		return strings.Join(each(a, 1, argument.text), ",")
	}
	return property.Vector(triple(a, number)).String()
}

// giveParent leaves the object where it is in the world.
func (c *call) giveParent(o *scene.Object) {
	given := c.arg("parent")
	if !given.given() {
		return
	}
	for parent := range c.Objects.Named(given.text()) {
		o.Parent, o.Pose = parent.ID, o.Pose.Under(c.Objects.Place(parent).InWorld)
		depth := 0
		for range c.Objects.Above(o) {
			depth++
		}
		if c.charge(depth * objectCost / 10); depth > scene.MaxDepth {
			c.failf("it would be inside more than %d others", scene.MaxDepth)
		}
		return
	}
	given.must("the name of an object that the script has made")
}
