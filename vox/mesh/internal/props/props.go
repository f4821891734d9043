// Package props tells the copies of prefabs from the rock that they are stamped into, so that each can be a node with its model's mesh.
package props

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"karst/internal/parallel"
	"karst/scene"
	"karst/scene/stamp"
	"karst/vox/internal/choice"
	"karst/vox/internal/copies"
	"karst/vox/internal/grid"
	"karst/vox/mesh/internal/derived"
	"karst/world"
)

// A Copy is a placed prefab, or one of an array's.
type Copy struct {
	world.Placement
	Owner scene.Placed
	Moves bool // by its keys or a parent's, or as a game sees fit

	stamp  stamp.Stamp
	ground bool        // it is no thing of its own, and so a part of the rock
	cut    atomic.Bool // the world has holes or paint in it
}

// Apart reports whether the copy's voxels are left out of the rock.
func (c *Copy) Apart() bool { return !c.ground && (c.Moves || !c.cut.Load()) }

// Cut reports whether it is a part of the rock only because its model is not what the world shows.
func (c *Copy) Cut() bool { return !c.ground && !c.Apart() }

// Bounds returns the box of its voxels in the world.
func (c *Copy) Bounds() world.Box { return c.stamp.Bounds() }

func (c *Copy) digs() bool { return c.Mode == world.Replace || c.ClearInside }

// A share is the part of a copy in one chunk.
type share struct {
	*Copy
	box world.Box
}

func (s share) voxels() *world.Chunk { return s.stamp.Patch(s.box).Solid }

// A Set is the copies that an export reaches. The zero Set has none.
type Set struct {
	// Of holds the copies of each object, in order. One that lies outside the export is nil.
	Of map[scene.ID][]*Copy

	chunks  map[world.Pos][]share // from the lowest to the topmost
	beneath *choice.Voxels        // the world without the copies that merely add to it; nil if there are none
}

// Find compares a document's copies with the voxels that are exported. With whole set, no copy is outside them.
func Find(ctx context.Context, d *scene.Document, chosen *choice.Voxels, whole bool) (*Set, error) {
	s, owners := &Set{Of: map[scene.ID][]*Copy{}, chunks: map[world.Pos][]share{}}, copies.Owners(d, chosen.View.World)
	for _, p := range owners {
		for _, placement := range scene.PlacementsOf(p.Placed) {
			c := &Copy{Placement: placement, Owner: p.Placed, Moves: p.Moves, ground: p.Ground}
			if !whole && !chosen.Touches(stamp.Reach(placement).Union(world.Cube(placement.At, 1))) {
				c = nil
			} else if err := cmp.Or(s.add(c), ctx.Err()); err != nil {
				return nil, err
			}
			s.Of[p.ID] = append(s.Of[p.ID], c)
		}
	}
	s.findCuts(ctx, chosen)
	return s, cmp.Or(ctx.Err(), s.lookBeneath(ctx, d, chosen, owners))
}

func (s *Set) add(c *Copy) (err error) {
	if c.stamp, err = copies.Added(c.Placement); err != nil { // what it digs out stays dug
		return err
	}
	for at, box := range c.stamp.Chunks() {
		s.chunks[at] = append(s.chunks[at], share{c, box})
	}
	return nil
}

func (s *Set) findCuts(ctx context.Context, chosen *choice.Voxels) {
	places := slices.Collect(maps.Keys(s.chunks))
	parallel.Each(ctx, len(places), nil, func(i int) {
		shares := s.chunks[places[i]]
		if !slices.ContainsFunc(shares, func(p share) bool { return p.Apart() && !p.Moves }) {
			return
		}
		seen := chosen.Chunk(world.ChunkKey{Pos: places[i]})
		var above *world.Chunk
		for _, p := range slices.Backward(shares) {
			own := p.voxels()
			if own.Without(seen) != nil || grid.Differing(seen, own.Without(above)) != nil {
				p.cut.Store(true)
			}
			above = world.Patch{Solid: above}.Over(own)
		}
	})
}

func (s *Set) lookBeneath(ctx context.Context, d *scene.Document, chosen *choice.Voxels, owners []copies.Owner) error {
	rest, found := d.Objects, false
	for _, p := range owners {
		if slices.ContainsFunc(s.Of[p.ID], func(c *Copy) bool { return c != nil && c.Apart() && !c.digs() }) {
			blank := *p.Object
			blank.Prefab = nothing
			rest, found = rest.With(blank), true
		}
	}
	if !found {
		return nil
	}
	bare, err := (&scene.Document{World: chosen.View.World, Objects: d.Objects, Settings: d.Settings}).WithObjects(ctx, rest, nil)
	if err == nil {
		const storeBytes = 16 << 20 // the chunks about the tiles in hand
		s.beneath = chosen.In(world.View{World: bare.World, Store: world.NewStore(world.StoreOptions{BudgetBytes: storeBytes})})
	}
	return err
}

// nothing is a model with no voxels. Hiding an object would hide those under it too.
var nothing = &world.Prefab{Canvas: world.Cube(world.Pos{}, 1)}

// covered returns the voxels of some of the copies that are apart.
func (s *Set) covered(at world.Pos, keep func(*Copy) bool) (all *world.Chunk) {
	for _, p := range s.chunks[at] {
		if p.Apart() && keep(p.Copy) {
			all = world.Patch{Solid: p.voxels()}.Over(all)
		}
	}
	return all
}

// Rock returns the chunks without the copies that are apart. Rock goes on behind a copy, so that moving it
// leaves no hole, except for the voxels that would lie flush with its faces and flicker through them.
func (s *Set) Rock(seen derived.Chunks, seeThrough []bool) derived.Chunks {
	if len(s.chunks) == 0 {
		return seen
	}
	return derived.Chunks(func(at world.Pos) *world.Chunk {
		added, dug := s.covered(at, func(c *Copy) bool { return !c.digs() }), s.covered(at, (*Copy).digs)
		rock := seen(at).Without(added).Without(dug)
		if added == nil {
			return rock
		}
		behind := s.beneath.Chunk(world.ChunkKey{Pos: at}).Without(dug).Map(func(i int, b *world.Brick) *world.Brick {
			return buried(b.Within(added.Brick(i).Solid()), at.Shl(world.ChunkShift).Add(world.BrickCorner(i)), seen, seeThrough)
		})
		return world.Patch{Solid: behind}.Over(rock)
	}).Remembered()
}

var steps = [6]world.Pos{{-1}, {1}, {0, -1}, {0, 1}, {0, 0, -1}, {0, 0, 1}}

// buried returns the voxels of a brick that show no face in the world. Water stays, or a thing in a lake would stand in a bubble.
func buried(b *world.Brick, corner world.Pos, seen derived.Chunks, seeThrough []bool) *world.Brick {
	if b == nil {
		return nil
	}
	brickAt := func(p world.Pos) *world.Brick { return seen(p.Shr(world.ChunkShift)).Brick(world.BrickIndex(p)) }
	own := brickAt(corner)
	var showing world.Mask
	for _, step := range steps {
		next := brickAt(corner.Add(step.Shl(world.BrickShift)))
		if opaque(own, seeThrough) && opaque(next, seeThrough) {
			continue
		}
		for p := range b.Solid().Positions {
			beside, q := own, p.Add(step)
			if !world.Cube(world.Pos{}, world.BrickSize).Contains(q) {
				beside = next
			}
			if id := beside.At(q); id == world.Air || seeThrough[id] && !seeThrough[b.At(p)] {
				showing.Set(p)
			}
		}
	}
	return b.Without(&showing)
}

func opaque(b *world.Brick, seeThrough []bool) bool {
	return b.Solid().Full() && !slices.ContainsFunc(b.Palette(), func(id world.MaterialID) bool { return seeThrough[id] })
}

// WithStill returns the rock with the copies that never move, as a body meets them.
func (s *Set) WithStill(rock derived.Chunks) derived.Chunks {
	if len(s.chunks) == 0 {
		return rock
	}
	return derived.Chunks(func(at world.Pos) *world.Chunk {
		return world.Patch{Solid: s.covered(at, func(c *Copy) bool { return !c.Moves })}.Over(rock(at))
	}).Remembered()
}
