package reach

import (
	"context"
	"slices"
	"sync"

	"karst/scene"
	"karst/tools/chart"
	"karst/world"
)

// A Level is a world, a body, and the doors, keys, ladders and exits that the body heeds.
// It reads voxels as they are needed and keeps them. It is safe for concurrent use.
type Level struct {
	View world.View
	Body scene.Body
	scene.Gameplay
	Chart chart.Chart // that View shows, if the level is one of [Level.In]

	arc   func() *arc
	whole func() world.Box
	rock  *field // the voxels that collide
	water *field
	// These are fields of places.
	walled  *field // the box holds rock
	stooped *field // the upright box does
	deep    *field // the water is too deep to wade
	ladders *field
	shapes  sync.Map // of *shape, by placedAt
}

// LevelOf returns the level of a document, for its own body.
func LevelOf(ctx context.Context, d *scene.Document, store *world.Store) (*Level, error) {
	still, err := d.Scenery(ctx)
	if err != nil {
		return nil, err
	}
	return NewLevel(world.View{World: still.World, Store: store}, d.Body(), d.Gameplay()), nil
}

// NewLevel returns a level. The view must not have the voxels of the doors.
func NewLevel(v world.View, b scene.Body, g scene.Gameplay) *Level {
	l := &Level{View: v, Body: b, Gameplay: g}
	l.arc = sync.OnceValue(func() *arc { return newArc(b, v.World.VoxelMetres) })
	l.whole = sync.OnceValue(l.measure)
	l.rock = l.voxels(world.Material.Collides)
	l.water = l.voxels(world.Material.Liquid)
	l.walled = newField(l.holding(l.rock.tile, b.Headroom()))
	l.stooped = newField(l.holding(l.rock.tile, b.Height))
	l.deep = newField(l.deepTile())
	l.ladders = newField(func(key world.Pos) *tile {
		all := none
		for _, ladder := range g.Ladders {
			all = all.or(l.shapeOf(ladder).rungs(key))
		}
		return all
	})
	return l
}

// With returns the level for another body.
func (l *Level) With(b scene.Body) *Level {
	other := NewLevel(l.View, b, l.Gameplay)
	other.Chart = l.Chart
	return other
}

// voxels returns the field of those whose material is of some sort.
func (l *Level) voxels(is func(world.Material) bool) *field {
	table := l.View.World.Materials
	if !is(table.At(^world.Air)) && !slices.ContainsFunc(table, is) {
		return newField(func(world.Pos) *tile { return none })
	}
	return newField(func(key world.Pos) *tile {
		return tileOf(l.View.Chunk(world.ChunkKey{Pos: key}), func(id world.MaterialID) bool { return is(table.At(id)) })
	})
}

// holding turns voxels into the places where a box of the body's width and some height holds any of them.
func (l *Level) holding(voxels func(world.Pos) *tile, height int) func(world.Pos) *tile {
	layer := func(key world.Pos) *tile { return widen(voxels, key, l.Body.Width, 1) }
	return func(key world.Pos) *tile { return lower(layer, key, height) }
}

// wade returns the deepest water that the body walks through, which leaves its head out even as it ducks.
func (l *Level) wade() int { return min(l.Body.Wade, l.Body.Headroom()-1) }

// deepTile finds the places where the box's layer just over the depth that it wades has water and no air.
// So reeds do not make a lake shallow, and a sheet of water that is thinner than the body is passed.
func (l *Level) deepTile() func(world.Pos) *tile {
	matter := func(key world.Pos) *tile { return l.matter(key).inverse() }
	layer := newField(func(key world.Pos) *tile {
		wet := widen(l.water.tile, key, l.Body.Width, 1)
		if wet == none {
			return none
		}
		return wet.without(widen(matter, key, l.Body.Width, 1))
	})
	return func(key world.Pos) *tile { return towerAt(layer.tile, key).lowered(l.wade()) }
}

// matter returns every voxel that is not air.
func (l *Level) matter(key world.Pos) *tile {
	return tileOf(l.View.Chunk(world.ChunkKey{Pos: key}), func(world.MaterialID) bool { return true })
}

// air returns the voxels that do not collide, with every door open.
func (l *Level) air(key world.Pos) *tile { return l.rock.tile(key).inverse() }

// room returns the places where the body fits, with every door open.
func (l *Level) room(key world.Pos) *tile { return l.walled.tile(key).inverse() }

// Bytes returns the memory of the rock that has been read. The level holds about three times that in all.
func (l *Level) Bytes() int { return int(l.rock.bytes.Load()) }

// Whole returns all of a bounded world, with its ladders and doors and the air that lies against them.
func (l *Level) Whole() world.Box { return l.whole() }

func (l *Level) measure() world.Box {
	all := l.View.World.Region().Grow(1)
	for _, ladder := range l.Ladders {
		all = all.Union(l.shapeOf(ladder).bounds.Grow(1))
	}
	for _, door := range l.Doors {
		all = all.Union(l.shapeOf(door.Entity).bounds.Grow(1))
	}
	return all
}

// cuts reports whether there may be floors beyond a region.
func (l *Level) cuts(region world.Box) bool {
	return l.View.World.Endless() || region.Covers(l.Whole()) != world.All
}

// Opens reports whether a door opens to a body that has some keys.
func Opens(door scene.Door, held []scene.ID) bool { return len(Missing(door, held)) == 0 }

// Missing returns the keys that a door needs besides some.
func Missing(door scene.Door, held []scene.ID) []scene.ID {
	has := func(key scene.ID) bool { return slices.Contains(held, key) }
	triggered := slices.ContainsFunc(door.Triggers, has)
	return slices.DeleteFunc(slices.Clone(door.Keys), func(key scene.ID) bool { return has(key) || triggered && slices.Contains(door.Triggers, key) })
}

// shut returns the doors that do not open to some keys.
func (l *Level) shut(held []scene.ID) []scene.Door {
	return slices.DeleteFunc(slices.Clone(l.Doors), func(door scene.Door) bool { return Opens(door, held) })
}

// everyKey returns all that the doors need, even what is not there.
func (l *Level) everyKey() (keys []scene.ID) {
	for _, door := range l.Doors {
		keys = append(keys, door.Keys...)
	}
	return keys
}
