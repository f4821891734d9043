package record

import (
	"fmt"
	"slices"

	"karst/render/look"
	"karst/scene"
	"karst/scene/property"
	"karst/world"
)

// migrate gives each step of a document of version 1 its objects and its settings.
func (l *loaderV1) migrate(d Document) {
	m := migration{lineage: l.head.Lineage, made: map[string]int{}, ordered: map[bool]int64{}}
	lamps := follower[world.Lamp]{same: equal[world.Lamp], object: scene.NewLight}
	fog := follower[look.FogVolume]{same: equal[look.FogVolume], object: unnamed(scene.NewFog)}
	cameras := follower[world.Camera]{same: equal[world.Camera], object: cameraOf, timeless: true}
	spawns := follower[world.Pos]{same: equal[world.Pos], object: spawnAt, timeless: true}
	layers := map[uint64]*layerFollower{}
	previous, all := new(scene.Document), l.settingsOfSteps(d.At)
	for i, step := range l.steps {
		next, s := d.Steps[i].Document, all[i]
		m.step = step.id
		m.followLayers(layers, step.held)
		lamps.follow(&m, step.lamps)
		fog.follow(&m, s.look.Fog.Volumes())
		cameras.follow(&m, s.cameras)
		spawns.follow(&m, s.spawns)
		if next.Objects, next.Settings = m.objects, previous.Settings; i == 0 || s != all[i-1] {
			own := &scene.Settings{Look: s.look, Looks: s.looks, Budget: s.budget, Playtest: s.playtest}
			_ = own.Look.Fog.SetVolumes(nil) // none is always allowed
			if i == 0 || !own.Equal(previous.Settings) {
				next.Settings = own
			}
		}
		var faults []error
		next.Objects, faults = mend(previous, next)
		m.objects, previous, l.Baked = next.Objects, next, l.Baked || len(faults) > 0
	}
}

// A migration is the objects of the step that is being made.
type migration struct {
	objects scene.Objects
	lineage uint64
	step    int64          // its id
	made    map[string]int // how many ids have been given for each key
	ordered map[bool]int64 // the last order, by whether it is a timeless object's
}

// newID depends on the lineage and on the object as it first appears, and on nothing else that the file has. So the
// migrations of two copies agree, whatever Karst 1.0.0 has since added to either.
func (m *migration) newID(o scene.Object, timeless bool) scene.ID {
	key := fmt.Sprintf("version 1 %x %s %q", m.lineage, o.Kind.Name, o.Name)
	if !timeless {
		key += fmt.Sprint(o.Layer, o.Pose, o.Points)
	}
	m.made[key]++
	return scene.DerivedID(fmt.Sprint(key, " ", m.made[key]))
}

func (m *migration) nextOrder(timeless bool) int64 {
	m.ordered[timeless]++
	return m.ordered[timeless]
}

type layerFollower struct {
	placements follower[world.Placement]
	tunnels    follower[world.Tunnel]
	step       int64 // the last that had the layer
}

func (m *migration) followLayers(followers map[uint64]*layerFollower, layers []*heldV1) {
	for _, held := range layers {
		f, id := followers[held.track], world.LayerID(held.track)
		if f == nil {
			f = &layerFollower{
				placements: follower[world.Placement]{same: equal[world.Placement], object: scene.NewPrefab, layer: id},
				tunnels:    follower[world.Tunnel]{same: sameTunnel, object: unnamed(scene.NewTunnel), layer: id},
			}
			followers[held.track] = f
		}
		f.step = m.step
		f.placements.follow(m, held.placements)
		f.tunnels.follow(m, held.tunnels)
	}
	for track, f := range followers {
		if f.step != m.step {
			f.placements.follow(m, nil)
			f.tunnels.follow(m, nil)
			delete(followers, track)
		}
	}
}

func unnamed[T any](object func(T) scene.Object) func(T) scene.Object {
	return func(item T) scene.Object {
		o := object(item)
		o.Name = ""
		return o
	}
}

// cameraOf brings a camera into range, since version 1 stored any and had no voxels to stand for it.
func cameraOf(c world.Camera) scene.Object {
	o := scene.NewCamera(c)
	if !(c.FOV > 0) {
		o.Values = o.Values.With("fov", scene.Camera.Properties.Defaults().Get("fov"))
	}
	for _, p := range scene.Camera.Properties {
		o.Values = o.Values.With(p.Key, p.Clamp(o.Get(p.Key)))
	}
	within := property.Property{Type: property.VectorType, Min: 1 - world.Limit, Max: world.Limit - 1, Default: property.Vector([3]float64{})}
	o.Pose.At = within.Clamp(property.Vector(o.Pose.At)).Vector()
	return o
}

// spawnAt stands in the middle of a voxel's floor.
func spawnAt(feet world.Pos) scene.Object {
	return scene.Spawn.New([3]float64{float64(feet[0]) + 0.5, float64(feet[1]) + 0.5, float64(feet[2])})
}

// A follower turns one table of version 1 into objects, step after step.
type follower[T any] struct {
	same   func(a, b T) bool
	object func(T) scene.Object // with no name, it gets a plain one
	layer  world.LayerID
	// timeless says that version 1 kept no history of the table, so an item may have been anywhere before.
	timeless bool

	items []T
	ids   []scene.ID // of each item
}

// follow brings the objects up to a table. An item is the object of an equal one in the
// last table, or else of one that is left over between the parts that are the same.
func (f *follower[T]) follow(m *migration, items []T) {
	if keyOf(items) == keyOf(f.items) {
		return
	}
	start, oldEnd, end := 0, len(f.items), len(items)
	for start < min(oldEnd, end) && f.same(f.items[start], items[start]) {
		start++
	}
	for start < min(oldEnd, end) && f.same(f.items[oldEnd-1], items[end-1]) {
		oldEnd, end = oldEnd-1, end-1
	}
	ids, left := f.matched(f.items[start:oldEnd], f.ids[start:oldEnd], items[start:end])
	for i, id := range ids {
		if id == 0 && len(left) > 0 {
			ids[i], left = left[0], left[1:]
		} else if id == 0 {
			o := f.object(items[start+i])
			o.Layer = f.layer
			ids[i] = m.newID(o, f.timeless)
		}
		f.put(m, ids[i], items[start+i])
	}
	for _, id := range left {
		m.objects = m.objects.Without(id)
	}
	f.items, f.ids = items, slices.Replace(f.ids, start, oldEnd, ids...)
	m.keepOrder(f.ids[max(start-1, 0):], end-max(start-1, 0), f.timeless)
}

// matchReach is how far an item is looked for, among those not yet taken. It finds all that one insertion,
// removal or move has shifted, and keeps the cost in step with the table.
const matchReach = 16

// matched returns for each item the id of an equal old one, or 0, and the ids that are left.
func (f *follower[T]) matched(old []T, oldIDs []scene.ID, items []T) (ids, left []scene.ID) {
	ids = make([]scene.ID, len(items))
	free := make([]int, len(old))
	for i := range free {
		free[i] = i
	}
	for i, item := range items {
		if n := slices.IndexFunc(free[:min(len(free), matchReach)], func(j int) bool { return f.same(old[j], item) }); n >= 0 {
			ids[i] = oldIDs[free[n]]
			copy(free[1:], free[:n])
			free = free[1:]
		}
	}
	for _, j := range free {
		left = append(left, oldIDs[j])
	}
	return ids, left
}

func (f *follower[T]) put(m *migration, id scene.ID, item T) {
	o, old := f.object(item), m.objects.Get(id)
	if o.ID, o.Layer = id, f.layer; old != nil {
		o.Order = old.Order
		if o.Name == "" {
			o.Name = old.Name
		}
		if o.Values.Equal(old.Values) {
			o.Values = old.Values
		}
	} else {
		o.Order = m.nextOrder(f.timeless)
	}
	if o.Name == "" {
		o.Name = m.objects.FreeName(o.Kind.Title + " 1")
	}
	m.objects = m.objects.With(o)
}

// keepOrder makes the orders of some objects rise. Those after the first few that changed already do, among themselves.
func (m *migration) keepOrder(ids []scene.ID, changed int, timeless bool) {
	var last int64
	for i, id := range ids {
		switch o := m.objects.Get(id); {
		case o == nil: // it was left out
		case o.Order <= last:
			later := *o
			later.Order = m.nextOrder(timeless)
			last = later.Order
			m.objects = m.objects.With(later)
		case i >= changed:
			return
		default:
			last = o.Order
		}
	}
}
