package compare

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"karst/editor/internal/feature"
	"karst/editor/internal/kit"
	"karst/editor/internal/stage"
	"karst/scene"
	"karst/tools/merge"
	"karst/viewport"
	"karst/world"
)

// The list has the conflicts, then the places whose voxels differ, and then the other changes.

// An item names a line of the list, so that it is found again after an edit. The zero item is none.
type item struct {
	conflict scene.ID
	place    world.Box
	change   thing
}

// A thing is what a change is about.
type thing struct {
	about    scene.Topic
	object   scene.ID
	layer    world.LayerID
	material world.MaterialID
	name     string // of a group of settings
}

func thingOf(c merge.Change) thing {
	t := thing{about: c.About, object: c.Object, layer: c.Layer, material: c.Material}
	if c.About == scene.AboutSetting {
		t.name = c.Name
	}
	return t
}

func (i item) is(c merge.Change) bool { return i.change == thingOf(c) }

// A line has one of these, or none if it is beyond the list.
type line struct {
	conflict *scene.Conflict
	place    *merge.Place
	change   *merge.Change
}

func (e *Compare) lists() (scene.Conflicts, []merge.Place, []merge.Change) {
	if d := e.changes.difference; d != nil {
		return e.Doc.Current().Conflicts, d.Places, d.Changes
	}
	return e.Doc.Current().Conflicts, nil, nil
}

func (e *Compare) items() int {
	conflicts, places, changes := e.lists()
	return len(conflicts) + len(places) + len(changes)
}

func (e *Compare) at(index int) line {
	conflicts, places, changes := e.lists()
	switch afterConflicts := index - len(conflicts); {
	case index < 0 || index >= e.items():
		return line{}
	case afterConflicts < 0:
		return line{conflict: conflicts[index]}
	case afterConflicts < len(places):
		return line{place: &places[afterConflicts]}
	default:
		return line{change: &changes[afterConflicts-len(places)]}
	}
}

// indexOf returns -1 for an item that is no longer listed. A place that has grown or shrunk is still the same.
func (e *Compare) indexOf(it item) int {
	conflicts, places, changes := e.lists()
	i, before := -1, 0
	switch {
	case it.conflict != 0:
		i = slices.IndexFunc(conflicts, func(c *scene.Conflict) bool { return c.ID == it.conflict })
	case !it.place.Empty():
		if i, before = slices.IndexFunc(places, func(p merge.Place) bool { return p.Box == it.place }), len(conflicts); i < 0 {
			i = slices.IndexFunc(places, func(p merge.Place) bool { return p.Box.Overlaps(it.place) })
		}
	case it != item{}:
		i, before = slices.IndexFunc(changes, it.is), len(conflicts)+len(places)
	}
	if i < 0 {
		return -1
	}
	return before + i
}

func (e *Compare) step(by int) {
	i, n := e.indexOf(e.chosen), e.items()
	if i < 0 && by < 0 {
		i = 0
	}
	e.choose((i + by + n) % n)
	e.Panels.Raise(panelTitle)
}

// choose makes a line the chosen one, and looks at it.
func (e *Compare) choose(index int) {
	const buried = "It is inside rock, and its tint shows through."
	p, at := &e.changes, e.at(index)
	if e.revealing = true; (at.conflict != nil) != (e.chosen.conflict != 0) {
		e.setShow(tinted)
	}
	switch {
	case at.conflict != nil:
		e.chosen = item{conflict: at.conflict.ID}
		e.visitConflict(at.conflict, buried)
	case at.place != nil:
		e.chosen = item{place: at.place.Box}
		a, box := p.answer, at.place.Box
		e.visitor.Visit(e.Env, func(context.Context) (viewport.Landmark, *world.World) {
			return landmarkOf(a.difference, box), a.theirs.World
		}, buried)
	case at.change != nil:
		e.chosen = item{change: thingOf(*at.change)}
		e.visitChange(*at.change)
	}
}

// visitChange looks at an object where it is, or else where it was.
func (e *Compare) visitChange(c merge.Change) {
	p := &e.changes
	o, exists := p.mine.Objects.Lookup(c.Object)
	if !exists {
		o, exists = p.theirs.Objects.Lookup(c.Object)
	}
	if c.About == scene.AboutObject && exists {
		a := p.answer
		e.visitor.Visit(e.Env, func(context.Context) (viewport.Landmark, *world.World) {
			return landmarkOfObject(a.difference, o), a.theirs.World
		}, "It is inside rock.")
	}
}

func landmarkOfObject(d *merge.Difference, o scene.Placed) viewport.Landmark {
	if o.Kind.Stamp == nil {
		return viewport.LandmarkOf(world.Cube(o.Feet(), 1).Grow(2))
	}
	return landmarkOf(d, o.Bounds())
}

// landmarkOf returns that of the changed voxels in a box, by some that lie at the edge of the change. With none it is that of the box.
func landmarkOf(d *merge.Difference, box world.Box) viewport.Landmark {
	const mostChunks, mostPoints = 128, 24
	var keys []world.ChunkKey
	for key := range d.Chunks(box) {
		keys = append(keys, key)
	}
	var edge, within []mgl64.Vec3
	for _, key := range spread(keys, mostChunks) {
		for i, b := range d.Voxels.Patch(key).Solid.Bricks {
			corner := key.Corner().Add(world.BrickCorner(i))
			m := box.Mask(corner)
			if m.And(b.Solid()); m.Full() {
				within = append(within, stage.MiddleOf(corner.Offset(world.BrickSize/2)))
			} else if !m.Empty() {
				edge = append(edge, stage.MiddleOf(corner.Add(slices.Collect(m.Positions)[m.Count()/2])))
			}
		}
	}
	if len(edge) < mostPoints {
		edge = append(edge, within...)
	}
	if len(edge) == 0 {
		return viewport.LandmarkOf(box)
	}
	return viewport.Landmark{Box: box, Points: spread(edge, mostPoints), Has: func(p world.Pos) bool {
		return d.Voxels.Patch(world.ChunkAt(p, 0)).Solid.At(p) != world.Air
	}}
}

// spread returns at most so many items, from all over a list.
func spread[T any](all []T, most int) []T {
	some := make([]T, min(len(all), most))
	for i := range some {
		some[i] = all[(2*i+1)*len(all)/(2*len(some))]
	}
	return some
}

func (e *Compare) canBring() bool {
	at := e.at(e.indexOf(e.chosen))
	return at.place != nil || at.change != nil && at.change.About == scene.AboutObject
}

// bring makes the chosen place or object as the other version has it.
func (e *Compare) bring() {
	e.Features.Finish()
	at, d, from, label := e.at(e.indexOf(e.chosen)), e.Doc.Current(), e.changes.theirs.Document, "Bring from "+e.with.title
	feature.Perform(e.Env, label, func(ctx context.Context, report func(float64)) (*scene.Document, error) {
		if at.place != nil {
			return merge.BringRegion(ctx, d, from, at.place.Box, report)
		}
		return merge.BringObjects(ctx, d, from, []scene.ID{at.change.Object})
	}, func(next *scene.Document) {
		e.Doc.Commit(label, next)
		e.chosen = item{}
		e.Notices.Toast(kit.Success, "It is now as in “"+e.with.title+"”.")
	})
}
