package teardown

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/scene"
	"karst/scene/classes"
	"karst/scene/property"
	"karst/scene/stamp"
	"karst/vox/internal/copies"
	"karst/vox/internal/grid"
	"karst/world"
)

// A prop is a placed prefab, or one of an array's, with those of its voxels that show.
type prop struct {
	owner scene.Placed
	model
	parts []*model
	loose bool
}

// findProps shares the voxels out among the copies of prefabs. The topmost has each, unless the world shows another material there.
func (p *planner) findProps(ctx context.Context) error {
	type share struct {
		*prop
		stamp  *stamp.Stamp
		box    world.Box
		bricks []placedBrick
	}
	shares := map[world.Pos][]share{}
	for _, owner := range copies.Owners(p.document, p.chosen.View.World) {
		if owner.Ground {
			continue
		}
		for _, placement := range scene.PlacementsOf(owner.Placed) {
			if !p.chosen.Touches(stamp.Reach(placement)) {
				continue
			}
			made := &prop{owner: owner.Placed, model: model{label: owner.Name}}
			added, err := copies.Added(placement)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			for at, box := range added.Chunks() {
				if p.chosen.Touches(box) {
					shares[at] = append(shares[at], share{prop: made, stamp: &added, box: box})
				}
			}
			p.props = append(p.props, made)
		}
	}
	places := slices.SortedFunc(maps.Keys(shares), world.Pos.Compare)
	claimed := make([]*world.Chunk, len(places))
	parallel.Each(ctx, len(places), nil, func(i int) {
		left, all := p.seen(places[i]), shares[places[i]]
		seen := left
		for k := range slices.Backward(all) {
			own := all[k].stamp.Patch(all[k].box).Solid.Map(func(index int, b *world.Brick) *world.Brick {
				var same world.Mask
				for v := range b.Solid().Positions {
					if id := b.At(v); p.solid[id] && left.Brick(index).At(v) == id {
						same.Set(v)
					}
				}
				return b.Within(&same)
			})
			for index, b := range own.Bricks {
				all[k].bricks = append(all[k].bricks, placedBrick{places[i].Shl(world.ChunkShift).Add(world.BrickCorner(index)), b})
			}
			left = left.Without(own)
		}
		claimed[i] = seen.Without(left)
	})
	p.claimed = map[world.Pos]*world.Chunk{}
	for i, at := range places {
		p.claimed[at] = claimed[i]
		for _, s := range shares[at] {
			for _, b := range s.bricks {
				s.add(b.corner, b.Brick)
			}
		}
	}
	p.props = slices.DeleteFunc(p.props, func(o *prop) bool { return o.voxels == 0 })
	lit := map[scene.ID]bool{}
	for light := range p.document.Objects.Shown(scene.Light) {
		lit[light.Parent] = true
	}
	parallel.Each(ctx, len(p.props), nil, func(i int) {
		o := p.props[i]
		o.parts, o.loose = o.split(), p.isLoose(o, lit[o.owner.ID])
	})
	return ctx.Err()
}

// dynamicKey is the key by which an entity says whether it is loose.
const dynamicKey = "dynamic"

// isLoose reports whether a prop is to be a body that falls and can be picked up.
func (p *planner) isLoose(o *prop, lit bool) bool {
	const largest, tallest = 32, 3 // voxels; its height over its width, beyond which it would topple
	if o.owner.IsEntity() {
		e := p.document.EntityOf(o.owner)
		for _, f := range e.Fields() {
			if f.Key == dynamicKey && f.Value.Type() == property.SwitchType {
				return f.Value.On()
			}
		}
		if role := e.Role(); role == classes.Door || role == classes.Ladder {
			return false
		}
	}
	size := o.box.Size()
	if p.FixedProps || lit || o.owner.Kind == scene.Array || slices.Max(size[:]) > largest || size[2] > tallest*min(size[0], size[1]) {
		return false
	}
	var rooted int64
	for id, n := range o.counts {
		if m := p.table.At(id); m.Glows() { // its light would stay behind
			return false
		} else if s := substanceOf(m); s == world.OfGrass || s == world.Unphysical {
			rooted += n
		}
	}
	return 2*rooted <= o.voxels && p.merelyRests(o)
}

// merelyRests reports whether a prop stands on something, and no rock holds it above its foot.
func (p *planner) merelyRests(o *prop) (rests bool) {
	own, foot := maps.Collect(o.each), o.box.Min[2]+max(2, o.box.Size()[2]/4)
	seen := grid.Cursor{Chunks: p.seen}
	for v := range own {
		for _, step := range world.Faces {
			next := v.Add(step)
			switch {
			case own[next] != world.Air || !p.solid[seen.At(next)]:
			case step[2] < 0:
				rests = true
			case next[2] >= foot && p.claimed[next.Shr(world.ChunkShift)].At(next) == world.Air:
				return false
			}
		}
	}
	return rests
}
