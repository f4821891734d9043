package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/render/daylight"
	"karst/scene"
	"karst/vox/mesh/internal/level"
	"karst/vox/mesh/internal/props"
	"karst/world"
)

// A tree lists the nodes of one file. Only the first file has the objects that have no mesh.
type tree struct {
	*planner
	part   *ExportPart
	meshOf map[*piece]int
	spawn  *scene.Object
}

func (p *planner) listNodes(part *ExportPart) {
	t := &tree{planner: p, part: part, meshOf: map[*piece]int{}}
	for i, piece := range part.pieces {
		t.meshOf[piece] = i
	}
	for i, s := range part.skins {
		parent := level.None
		if i > 0 && len(s.tiles) > 0 { // apart from the visible tiles, as Godot takes the suffix off these
			parent = t.add("collision", level.None, noPose)
		}
		for _, tile := range s.tiles {
			t.node(t.add(tile.name+t.suffix(s), parent, noPose)).Mesh = t.meshOf[tile]
		}
	}
	if p.hasObjects() {
		spawn, _ := p.Document.Spawn()
		t.spawn, part.level.Rate = spawn.Object, p.Document.Animation.PerSecond()
		t.addChildren(0, level.None, scene.PoseAt(part.level.Origin.Point()))
		t.addSun()
	}
	t.addZones()
}

// suffix marks a node that only collides.
func (t *tree) suffix(s *skin) string {
	switch {
	case !s.collides():
		return ""
	case t.Engine == Unity || t.Engine == Unreal:
		return "_collision"
	}
	return "-colonly" // Godot makes a static body of such a node
}

func (t *tree) add(name string, parent int, pose scene.Pose) int {
	l := t.part.level
	l.Nodes = append(l.Nodes, level.Node{Name: name, Parent: parent, Pose: pose, Mesh: level.None})
	return len(l.Nodes) - 1
}

func (t *tree) node(i int) *level.Node { return &t.part.level.Nodes[i] }

// addChildren adds what is under an object, whose node differs from it by a pose.
func (t *tree) addChildren(of scene.ID, parent int, parentShift scene.Pose) {
	for _, o := range slices.SortedFunc(t.Document.Objects.Children(of), scene.InOrder) {
		p, owner := t.Document.Objects.Place(o), t.Document.Objects.Get(of)
		if o.Kind != scene.Light || owner == nil || owner.Kind != scene.Array {
			t.addObject(p, o.Name, parent, parentShift, noPose)
			continue
		}
		array := t.Document.Objects.Place(owner)
		for i, pose := range scene.PosesOf(array) {
			p.InWorld = pose.Times(o.Pose)
			t.addObject(p, fmt.Sprint(o.Name, " ", i+1), parent, parentShift, pose.Under(array.InWorld))
		}
	}
}

// lightShift turns a light's node to shine along its own -Z.
var lightShift = scene.Pose{Turn: [3]float64{-90}, Scale: 1}

// shiftOf returns how an object's node differs from its pose.
func shiftOf(p scene.Placed) scene.Pose {
	switch p.Kind {
	case scene.Prefab: // which is stamped at a whole voxel
		return scene.PoseOf(scene.PlacementOf(p)).Under(p.InWorld)
	case scene.Light:
		return lightShift
	case scene.Camera: // which only its roll tips
		return scene.FilmOf(p).Under(p.InWorld)
	}
	return noPose
}

// addObject adds an object, if it or any under it is in the file. within is the pose of an array's copy that it goes with.
func (t *tree) addObject(p scene.Placed, name string, parent int, parentShift, within scene.Pose) {
	l, shift := t.part.level, shiftOf(p)
	local := func(own scene.Pose) scene.Pose { return within.Times(own).Times(shift).Under(parentShift) }
	at := t.add(name, parent, local(p.Pose))
	wanted := t.part.Suffix == "" && t.takes(p)
	t.addCopies(p, at)
	if within == noPose {
		t.addChildren(p.ID, at, shift)
	}
	if !wanted && t.node(at).Mesh == level.None && len(l.Nodes) == at+1 {
		l.Nodes = l.Nodes[:at]
		return
	}
	n := t.node(at)
	n.Extras, n.Glides = t.extrasOf(p, shift), p.Kind.Stamp == nil && p.Kind != scene.Group
	for _, k := range p.LinearKeys() {
		n.Keys = append(n.Keys, scene.Key{Frame: k.Frame, Pose: local(k.Pose)})
	}
	n.Keys = t.played(n.Keys)
	switch {
	case !wanted:
	case p.Kind == scene.Light:
		n.Light = t.lightOf(scene.LampOf(p).AsSpot())
	case p.Kind == scene.Camera:
		n.Camera = t.cameraOf(p)
	case p.Object != t.spawn:
	case p.Name == scene.Spawn.Title || p.Name == spawnName:
		n.Name = spawnName
	default:
		t.add(spawnName, at, noPose)
	}
}

// spawnName is that of a node at the spawn point, whatever its object is called.
const spawnName = "spawn"

// takes reports whether an object is worth a node even with no mesh and nothing under it.
func (t *tree) takes(p scene.Placed) bool {
	switch {
	case !p.Shown:
		return false
	case p.Kind == scene.Camera:
		return true
	case p.Kind == scene.Light && scene.LampOf(p).Off, p.Kind.Stamp != nil && !p.IsEntity():
		return false
	case p.Kind == scene.Group && t.Document.Objects.CountChildren(p.ID) > 0:
		return false
	}
	return t.reaches(p)
}

// reaches reports whether an object is in the place that is exported.
func (p *planner) reaches(o scene.Placed) bool {
	box := o.Bounds()
	if o.Kind == scene.Light || o.Kind == scene.Spawn { // whose outlines are only signs
		box = world.Cube(o.Feet(), 1)
	}
	return p.whole || !box.Intersect(p.chosen.Region.Grow(1)).Empty()
}

// played returns keys as the file has them. The last is held to the end, so that every node loops with the timeline.
func (t *tree) played(keys []scene.Key) []scene.Key {
	if t.Still || len(keys) < 2 {
		return nil
	}
	if last, end := keys[len(keys)-1], t.Document.Frames(); last.Frame < end {
		keys = append(keys, scene.Key{Frame: end, Pose: last.Pose})
	}
	return keys
}

// addCopies gives a prefab's node its mesh, and an array's a node for each copy.
func (t *tree) addCopies(p scene.Placed, node int) {
	for i, c := range t.props.Of[p.ID] {
		if !slices.ContainsFunc(t.part.skins, func(s *skin) bool { return s.shown[c] != nil }) {
			continue
		}
		at := node
		if p.Kind == scene.Array {
			at = t.add(fmt.Sprint(p.Name, " ", i+1), node, scene.PoseOf(c.Placement).Under(p.InWorld))
		}
		for _, s := range t.part.skins {
			t.addModel(s, c, at)
		}
	}
}

// addModel shows a model of several frames as a node for each, which has no size but while it is its turn.
func (t *tree) addModel(s *skin, c *props.Copy, node int) {
	frames, name := s.shown[c], t.node(node).Name
	for i, frame := range frames {
		mesh, has := t.meshOf[frame]
		switch {
		case !has:
		case s.collides():
			t.node(t.add(name+t.suffix(s), node, noPose)).Mesh = mesh
		case len(frames) == 1:
			t.node(node).Mesh = mesh
		default:
			poseIf := func(shows bool) scene.Pose {
				if shows {
					return noPose
				}
				return scene.Pose{}
			}
			n, models := t.node(t.add(fmt.Sprintf("%s_frame%d", name, i), node, poseIf(i == c.Owner.ModelFrame))), c.Owner.Prefab
			n.Mesh, n.Keys = mesh, []scene.Key{{Pose: poseIf(i == 0)}}
			for j := max(i, 1); j <= min(i+1, len(models.Later)); j++ {
				n.Keys = append(n.Keys, scene.Key{Frame: models.Frame(j).From, Pose: poseIf(j == i)})
			}
			n.Keys = t.played(n.Keys)
		}
	}
}

func (t *tree) lightOf(lamp world.Lamp) *level.Light {
	// A white wall gives back 1/pi of what falls on it, and an emission of 1 is 1 cd/m².
	l := &level.Light{Name: lamp.Name, Colour: world.Material{Colour: lamp.Colour}.Linear(), Intensity: math.Pi * float64(lamp.Power)}
	switch t.Engine {
	case Godot: // takes the number as its energy, which has the pi in it
		l.Intensity /= math.Pi
	case Blender: // turns candela into watts, and leaves emission as it is
		const lumensPerWatt = 683
		l.Intensity *= lumensPerWatt
	}
	if t.Engine != AnyEngine && t.Engine != Blender {
		const faintest = 1.0 / 256 // the radiance of a white wall where an engine may stop drawing it
		l.Range = math.Sqrt(float64(lamp.Power) / faintest)
	}
	l.Outer = mgl64.DegToRad(float64(lamp.Cone)) / 2
	l.Inner = l.Outer * (1 - float64(lamp.Blend))
	return l
}

// addSun lights land that is under a sky, which would otherwise open black. A model is left to the light of the scene that it goes into.
func (t *tree) addSun() {
	if w := t.Document.World; t.part.Suffix != "" || !w.Outdoors() || w.Globe().Round() {
		return
	}
	towards, irradiance := daylight.Sun(&t.Document.Look.Outdoors)
	most := max(irradiance[0], irradiance[1], irradiance[2])
	if most <= 0 {
		return
	}
	l := t.lightOf(world.Lamp{Name: "sun", Power: float32(most / math.Pi)})
	for i, share := range irradiance.Mul(1 / most) {
		l.Colour[i] = float32(share)
	}
	l.Sun, l.Range = true, 0
	t.node(t.add(l.Name, level.None, scene.Pose{Turn: scene.TurnToShine(towards.Mul(-1)), Scale: 1}.Times(lightShift))).Light = l
}

func (t *tree) cameraOf(p scene.Placed) *level.Camera {
	const leastFar = 20_000 // voxels
	distance := p.Get("distance").Number()
	c := &level.Camera{FOV: mgl64.DegToRad(p.Get("fov").Number()), Far: max(4*distance, leastFar) * t.metres()}
	if p.Get("orthographic").On() {
		c.Height = 2 * math.Tan(c.FOV/2) * distance * t.metres()
	}
	return c
}
