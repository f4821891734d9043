package scene

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/scene/posed"
	"karst/scene/stamp"
	"karst/world"
)

// Sculpting is holes, rock and paint that have been lifted out of the layers. Its prefab holds all three.
var Sculpting = &Kind{
	Name: "sculpting", Title: "Sculpting", Help: "The holes, rock and paint that were made by hand in a room.",
	Turns: true, Scales: true, Unlisted: true,
	Check: func(p Placed) error {
		if scale := p.InWorld.Scale; scale < stamp.MinScale || scale > mostSculptingScale {
			return fmt.Errorf("the scale is %g, and must be from %g to %d", scale, stamp.MinScale, mostSculptingScale)
		}
		return nil
	},
	Bounds: func(p Placed) world.Box {
		if box := p.Map().Around(posed.Bounds(SculptOf(p.Object))); !box.Empty() {
			return box
		}
		return world.Cube(world.PosAt(p.InWorld.At), 1)
	},
	Stamp: &Stamp{
		LayerName: "Rooms", Digs: true, Again: restampSculpting,
		Touches: func(p Placed, voxel world.Pos) bool {
			own := p.Map().Source(voxel)
			patch := SculptOf(p.Object).Patch(world.ChunkAt(own, 0))
			return patch.Carved.At(own) != world.Air || patch.Solid.At(own) != world.Air
		},
	},
}

// mostSculptingScale keeps the largest room within the longest prefab.
const mostSculptingScale = stamp.MaxEdge / MaxRoom

// SculptOf returns the voxels of a sculpting, within its own pose.
func SculptOf(o *Object) world.Sculpt {
	if o.Prefab == nil {
		return world.Sculpt{}
	}
	return o.Prefab.Voxels
}

// WithSculpt returns a sculpting with other voxels, which are within its own pose.
func WithSculpt(o Object, s world.Sculpt) Object {
	o.Prefab = &world.Prefab{Name: Sculpting.Title, Voxels: s}
	return o
}

// TakesSculpting reports whether a layer holds the sculpting of rooms, and can be given more.
func TakesSculpting(l world.Layer) bool { return l.Holds == Sculpting.Name && !l.Hidden && !l.Locked }

func restampSculpting(ctx context.Context, s world.Sculpt, r Restamping) (world.Sculpt, error) {
	stale := map[world.Pos]bool{}
	for _, pair := range r.Changed {
		was, is := pair[0], pair[1]
		if was.Object != nil && is.Object != nil && was.InWorld == is.InWorld && was.Order == is.Order {
			maps.Copy(stale, is.Map().Chunks(SculptOf(is.Object).ChangedSince(SculptOf(was.Object))))
			continue
		}
		for _, p := range pair {
			if p.Object != nil {
				maps.Copy(stale, p.Map().Chunks(SculptOf(p.Object).Chunks()))
			}
		}
	}
	over := map[world.Pos][]Placed{}
	for p := range r.All {
		for chunk := range p.Map().Chunks(SculptOf(p.Object).Chunks()) {
			if stale[chunk] {
				over[chunk] = append(over[chunk], p)
			}
		}
	}
	chunks, fresh := slices.Collect(maps.Keys(stale)), make([]world.Patch, len(stale))
	parallel.Each(ctx, len(chunks), r.Progress, func(i int) {
		for _, p := range over[chunks[i]] {
			fresh[i] = fresh[i].Then(p.Map().Patch(SculptOf(p.Object), chunks[i]))
		}
	})
	for i, chunk := range chunks {
		if !fresh[i].Equal(s.Patch(world.ChunkKey{Pos: chunk})) {
			s = s.With(chunk, fresh[i])
		}
	}
	return s, ctx.Err()
}
