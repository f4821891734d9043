package play

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"karst/scene"
	"karst/scene/classes"
	"karst/tools/reach"
	"karst/tools/walker"
	"karst/world"
)

// props is the picture of a go at the level: doors sink as they open, and what has been picked up is gone. The document knows nothing of it.
type props struct {
	world *world.World // nil while it is the document's own

	openedAt map[scene.ID]time.Duration
	of       *scene.Document
	sunk     map[scene.ID]int32 // voxels, for each door that has begun to open
	taken    int                // keys and pickups
}

// largestSlab is the longest side, in voxels, of a door with no model that is drawn solid. A larger one has only its outline.
const largestSlab = 256

var slabMaterial = world.Plain("Door", 150, 96, 48).With(world.Blocky | world.Resists)

// update makes the picture again if it has changed, and reports whether a door is still on its way.
func (p *props) update(d *scene.Document, level *reach.Level, w *walker.Walker) (opening bool) {
	openedAt, sunk := map[scene.ID]time.Duration{}, map[scene.ID]int32{}
	for _, door := range level.Doors {
		if slices.Contains(w.Opened(), door.ID) {
			since := cmp.Or(p.openedAt[door.ID], w.Clock())
			share := min(float64(w.Clock()-since)/float64(walker.DoorTime), 1)
			openedAt[door.ID], opening = since, opening || share < 1
			sunk[door.ID] = int32(math.Ceil(share * float64(heightOf(level, door))))
		}
	}
	taken := slices.Concat(w.Keys(), w.Pickups())
	if p.openedAt = openedAt; p.of != d || p.taken != len(taken) || !maps.Equal(p.sunk, sunk) {
		p.of, p.taken, p.sunk = d, len(taken), sunk
		p.world = p.withSlabs(p.moved(level, taken), level)
	}
	return opening
}

// heightOf returns the voxels that a door sinks by.
func heightOf(level *reach.Level, door scene.Door) int32 {
	size, up := level.VoxelsOf(door.Entity).Bounds().Size(), level.View.World.Globe().UpStep(door.InWorld.At)
	return int32(math.Abs(mgl64.Vec3(size.Point()).Dot(up.Point())))
}

// moved returns the world with the models of doors sunk, and those of what was picked up hidden.
func (p *props) moved(level *reach.Level, taken []scene.ID) *world.World {
	objects := p.of.Objects
	for _, e := range slices.Concat(level.Keys, level.Pickups) {
		if slices.Contains(taken, e.ID) && isPickedUp(e) {
			gone := *e.Object
			gone.Hidden = true
			objects = objects.With(gone)
		}
	}
	for _, door := range level.Doors {
		if sunk := p.sunk[door.ID]; sunk > 0 && p.hasModel(door) {
			o, pose := *door.Object, door.InWorld
			pose.At = p.of.Globe().Up(pose.At).Mul(-float64(sunk)).Add(pose.At)
			o.Pose, o.Keys, o.Hidden = pose.Under(objects.PoseOf(o.Parent)), nil, sunk >= heightOf(level, door)
			objects = objects.With(o)
		}
	}
	d, _ := p.of.WithObjects(context.Background(), objects, nil) // which, if it fails, leaves them where they are
	return d.World
}

// isGone reports whether the body has carried an object off in this go at the level, or opened it.
func (e *play) isGone(p scene.Placed) bool {
	w := e.walk.walker
	return w != nil && (slices.Contains(w.Opened(), p.ID) || isPickedUp(e.walk.of.EntityOf(p)) && (slices.Contains(w.Keys(), p.ID) || slices.Contains(w.Pickups(), p.ID)))
}

// isPickedUp reports whether the body carries a thing off, as it does not a trigger.
func isPickedUp(e scene.Entity) bool { return e.Role() == classes.Key || e.Role() == classes.Pickup }

func (p *props) hasModel(door scene.Door) bool {
	if door.Prefab != nil {
		return true
	}
	for o := range p.of.Objects.Below(door.ID) {
		if o.Prefab != nil {
			return true
		}
	}
	return false
}

// withSlabs adds a layer that fills the doors with no model, so that nothing stops the body unseen.
func (p *props) withSlabs(w *world.World, level *reach.Level) *world.World {
	table, id, err := w.Materials.Intern(slabMaterial)
	if err != nil {
		return w
	}
	var slabs world.Sculpt
	drawn := false
	for _, door := range level.Doors {
		voxels := level.VoxelsOf(door.Entity)
		sunk := voxels.Bounds()
		if size := sunk.Size(); slices.Max(size[:]) <= largestSlab && !p.hasModel(door) {
			for axis, way := range p.of.Globe().UpStep(door.InWorld.At) {
				if way > 0 {
					sunk.Min[axis] = sunk.Max[axis] - p.sunk[door.ID]
				} else if way < 0 {
					sunk.Max[axis] = sunk.Min[axis] + p.sunk[door.ID]
				}
			}
			slabs, drawn = slabs.Apply(world.Edit{Shape: without{voxels, sunk}, Material: id}), true
		}
	}
	if !drawn {
		return w
	}
	return w.WithMaterials(table).Push(world.Layer{Name: "Doors", Sculpt: slabs})
}

// without is a shape less a box.
type without struct {
	world.Shape
	box world.Box
}

func (s without) Mask(corner world.Pos) world.Mask {
	m, gone := s.Shape.Mask(corner), s.box.Mask(corner)
	m.AndNot(&gone)
	return m
}
