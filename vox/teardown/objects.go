package teardown

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/vox/internal/grid"
	"karst/world"
)

func label(o *scene.Object) string { return fmt.Sprintf("%s %.40q", o.Kind.Name, o.Name) }

// along returns the turn that takes the game's +Z to a direction. A spot light shines that way, and the player starts facing it.
func along(direction mgl64.Vec3) string {
	rise, heading := scene.Bearing(direction.Mul(-1))
	return numbers(rise, heading, 0)
}

// facing returns the turn that takes the game's forward, which is -Z, to a direction.
func facing(direction mgl64.Vec3) string { return along(direction.Mul(-1)) }

func (p *planner) spawn() *element {
	if spawn, found := p.document.Spawn(); found && p.reaches(spawn.InWorld.At) {
		way := p.document.EntityOf(spawn).Facing()
		return newElement("spawnpoint", "pos", p.place(mgl64.Vec3{0.5, 0.5, 0}.Add(spawn.Feet().Point())), "rot", along(mgl64.Vec3{way[0], way[1], 0}))
	}
	// With a camera, on the floor below it, which is in the cave if there is one.
	feet, where := p.Bounds.Min.Add(p.Bounds.Size().Shr(1)), "on top of the map"
	feet[2] = p.Bounds.Max[2]
	seen := grid.Cursor{Chunks: p.seen}
	if cameras := p.document.Cameras(); len(cameras) > 0 {
		if eye := world.PosAt(cameras[0].Eye); p.Bounds.Contains(eye) && !p.solid[seen.At(eye)] {
			feet, where = eye, "under the first camera"
		}
	}
	for feet[2] > p.Bounds.Min[2] && !p.solid[seen.At(feet.Sub(world.Pos{0, 0, 1}))] {
		feet[2]--
	}
	p.lose("There is no spawn point in the export, so the player starts %s.", where)
	return newElement("spawnpoint", "pos", p.place(mgl64.Vec3{0.5, 0.5, 0}.Add(feet.Point())))
}

func (p *planner) lights() (all []*element) {
	placed := p.document.Lamps()
	shining := slices.DeleteFunc(slices.Clone(placed), func(l world.Lamp) bool { return l.Off || !p.reaches(l.At) })
	if left := len(placed) - len(shining); left > 0 {
		p.lose("Lights that are off or outside the region are left out: %d.", left)
	}
	for i, l := range slices.Concat(shining, p.glows) {
		l = l.AsSpot()
		e := newElement("light", "name", l.Name, "pos", p.place(l.At), "color", numbers(float64(l.Colour[0])/255, float64(l.Colour[1])/255, float64(l.Colour[2])/255),
			"scale", numbers(float64(l.Power)), "size", numbers(float64(l.Radius)*voxelMetres))
		if l.Cone > 0 {
			e.with("type", "cone", "rot", along(l.Aim), "angle", numbers(float64(l.Cone)), "penumbra", numbers(float64(l.Cone*l.Blend)))
		} else if i >= len(shining) {
			e.with("unshadowed", "0.5") // metres, so that it shines past what glows
		}
		all = append(all, e)
	}
	return all
}

// propElements makes a body of each prop that is loose or has a class. The rest are a part of the game's one fixed body.
func (p *planner) propElements(t *tagger) (all []*element) {
	var moving []string
	for _, o := range p.props {
		if o.owner.Animated() && !slices.Contains(moving, label(o.owner.Object)) {
			moving = append(moving, label(o.owner.Object))
		}
		origin, e := o.origin(), newElement("group", "name", o.owner.Name)
		switch {
		case o.loose || o.owner.IsEntity():
			e = newElement("body", "name", o.owner.Name, "dynamic", fmt.Sprint(o.loose))
			p.Bodies++
		case len(o.parts) == 1:
			all = append(all, o.element(o.owner.Name, p.place(origin.Point())))
			continue
		}
		if o.owner.IsEntity() {
			e.with("tags", t.tags(p.document.EntityOf(o.owner)))
		}
		for _, m := range o.parts {
			e.Children = append(e.Children, m.element("", offset(m.origin().Sub(origin).Point())))
		}
		all = append(all, e.with("pos", p.place(origin.Point())))
	}
	p.loseNamed(fmt.Sprintf("The game plays no animation, so these stand as at frame %d", p.document.Objects.Frame()), moving)
	return all
}

// gameplay makes a location of each marker and sound, a trigger of each volume, and a row of locations of each path.
func (p *planner) gameplay(t *tagger) (all []*element) {
	var outside, rounded []string
	for e := range p.document.Entities() {
		switch {
		case e.Kind.Stamp != nil:
		case !p.reaches(e.InWorld.At):
			outside = append(outside, label(e.Object))
		case e.Kind == scene.Volume:
			if size := e.Shape().Size; e.Shape().Ball && slices.Min(size[:]) != slices.Max(size[:]) {
				rounded = append(rounded, label(e.Object))
			}
			all = append(all, p.trigger(e.Shape()).with("name", e.Name, "tags", t.tags(e)))
		case e.Kind == scene.Path:
			way, tags := newElement("group", "name", e.Name), t.tags(e)
			for i, at := range scene.WayOf(e.Placed) {
				way.Children = append(way.Children, newElement("location", "pos", p.place(at), "tags", fmt.Sprint(tags, " point=", i+1)))
			}
			all = append(all, way)
		default:
			all = append(all, newElement("location", "name", e.Name, "pos", p.place(e.InWorld.At), "rot", facing(e.Facing()), "tags", t.tags(e)))
		}
	}
	for o := range p.document.Objects.Shown(scene.Sound) {
		if p.reaches(o.InWorld.At) {
			all = append(all, newElement("location", "name", o.Name, "pos", p.place(o.InWorld.At), "tags", t.tags(p.document.EntityOf(o), soundFields(o)...)))
		} else {
			outside = append(outside, label(o.Object))
		}
	}
	p.loseNamed("These are outside the region, and are left out", outside)
	p.loseNamed("A trigger's ball is round, so these take their longest side", rounded)
	return all
}

// soundFields returns a sound's properties, with its lengths in the game's metres.
func soundFields(o scene.Placed) (all []scene.Field) {
	for _, declared := range scene.Sound.Properties {
		v := scene.FileName(o.Get(declared.Key))
		if declared.Unit == "voxels" {
			v = property.Text(numbers(v.Number() * voxelMetres))
		} else if declared.Type == property.ChoiceType {
			v = property.Text(declared.Format(v))
		}
		all = append(all, scene.Field{Field: &classes.Field{Property: declared}, Value: v})
	}
	return all
}

func (p *planner) trigger(s scene.Shape) *element {
	size, middle := s.Size.Mul(s.Pose.Scale), mgl64.Vec3(s.Pose.At)
	if s.Ball {
		return newElement("trigger", "pos", p.place(middle), "type", "sphere", "size", numbers(slices.Max(size[:])/2*voxelMetres))
	}
	// The game places a box by its bottom. It turns about X, then Z, then Y, which are Karst's X, -Y and Z.
	s.Pose.Mirror = [3]bool{}
	bottom, turn := middle.Sub(s.Pose.Direction(mgl64.Vec3{0, 0, size[2] / 2})), s.Pose.Turn
	size = size.Mul(voxelMetres)
	return newElement("trigger", "pos", p.place(bottom), "rot", numbers(turn[0], turn[2], -turn[1]), "type", "box", "size", numbers(size[0], size[2], size[1]))
}

// A tagger writes entities' keys as the game's tags, which a script finds them by.
type tagger struct {
	changed []string // the entities with text that a tag cannot hold
}

// tags has the class, then id= and each key=value. A link is its targets' ids, and several numbers or ids have commas between them.
func (t *tagger) tags(e scene.Entity, more ...scene.Field) string {
	changed := false
	word := func(text string) string {
		one := strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || unicode.IsControl(r) || r == '=' {
				return '_'
			}
			return r
		}, text)
		changed = changed || one != text
		return one
	}
	tags := []string{cmp.Or(word(e.ClassName()), e.Kind.Name), "id=" + e.ID.String()}
	for _, f := range append(e.Fields(), more...) {
		value := f.Value.String()
		switch f.Value.Type() {
		case property.VectorType:
			v := f.Value.Vector()
			value = strings.ReplaceAll(numbers(v[:]...), " ", ",")
		case property.LinkType:
			var ids []string
			for _, id := range f.Targets() {
				ids = append(ids, id.String())
			}
			value = strings.Join(ids, ",")
		case property.SwitchType:
			if !f.Value.On() { // a script asks whether a tag is there
				continue
			}
		}
		if value != "" {
			tags = append(tags, word(f.Key)+"="+word(value))
		}
	}
	if changed {
		t.changed = append(t.changed, label(e.Object))
	}
	return strings.Join(tags, " ")
}
