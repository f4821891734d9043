// Package choice reads the voxels that an export is asked for.
package choice

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"karst/internal/words"
	"karst/scene"
	"karst/vox/internal/format"
	"karst/world"
)

// MaxChunks is a cube 4,096 voxels wide: 17 times MagicaVoxel's world.
const MaxChunks = 1 << 18

// Voxels are some layers of a world, cut to a region and a selection.
type Voxels struct {
	View   world.View
	Region world.Box

	within       world.Shape // nil for all of the region
	byVisibility bool
	stills       []world.MaterialID // nil unless running water is read as still
}

// New chooses the voxels of some layers, or with nil of those visible, that lie in
// region and in within. An empty region is the bounds of within, or else the whole world.
func New(v world.View, region world.Box, within world.Shape, chosen []world.LayerID) (*Voxels, error) {
	if chosen != nil {
		layers := slices.Clone(v.World.Layers)
		for _, id := range chosen {
			if v.World.LayerIndex(id) < 0 {
				return nil, fmt.Errorf("the world has no layer %d to export", id)
			}
		}
		for i := range layers {
			layers[i].Hidden = !slices.Contains(chosen, layers[i].ID)
		}
		if !slices.EqualFunc(layers, v.World.Layers, func(a, b world.Layer) bool { return a.Hidden == b.Hidden }) {
			// Its own store, or the caller's would lose every chunk to one of another stack.
			v = world.View{World: v.World.WithLayers(layers), Store: world.NewStore(world.StoreOptions{BudgetBytes: v.Store.Budget()})}
		}
	}
	if err := v.World.Err(); err != nil {
		return nil, err
	}
	s := &Voxels{View: v, Region: region, within: within, byVisibility: chosen == nil}
	if slices.ContainsFunc(v.World.Materials, world.Material.Runs) {
		s.stills = v.World.Materials.Stills()
	}
	switch {
	case !s.Region.Empty():
	case within != nil:
		s.Region = within.Bounds()
	default:
		if s.Region = v.World.Whole(); s.Region.Empty() && v.World.Endless() {
			return nil, errors.New("the world is endless and has no home region; choose a region to export")
		}
	}
	if within != nil {
		s.Region = s.Region.Intersect(within.Bounds())
	}
	s.Region = s.Region.Intersect(world.Everywhere)
	return s, nil
}

// KeepCurrents is for a format that has them. Otherwise running water is read as its still form, and so is one material.
func (s *Voxels) KeepCurrents() { s.stills = nil }

// stilled returns a chunk with no currents.
func (s *Voxels) stilled(c *world.Chunk) *world.Chunk {
	still := func(id world.MaterialID) world.MaterialID {
		if int(id) < len(s.stills) {
			return s.stills[id]
		}
		return id
	}
	if s.stills == nil {
		return c
	}
	return c.Remap(still)
}

// In returns the same choice of another world's voxels.
func (s Voxels) In(v world.View) *Voxels {
	s.View = v
	return &s
}

// Touches reports whether any of a box may be chosen.
func (s *Voxels) Touches(box world.Box) bool {
	box = box.Intersect(s.Region)
	return !box.Empty() && (s.within == nil || s.within.Covers(box) != world.None)
}

// Keys returns the chunks that may hold a chosen voxel. It goes down a few
// levels at a time, so that the gaps of a scattered selection are skipped whole.
func (s *Voxels) Keys(ctx context.Context) ([]world.ChunkKey, error) {
	const top, step = 21, 3
	var keys []world.ChunkKey
	var visit func(box world.Box, level int) error
	visit = func(box world.Box, level int) error {
		for key := range s.View.Keys(box, level) {
			switch {
			case s.within != nil && s.within.Covers(key.Box().Intersect(box)) == world.None:
			case level > 0:
				if err := visit(key.Box().Intersect(box), level-step); err != nil {
					return err
				}
			case len(keys) == MaxChunks:
				size := s.Region.Size()
				return format.OverLimit("the region is %d x %d x %d voxels, and an export can read at most as much as a cube of 4,096; choose a smaller one",
					size[0], size[1], size[2])
			default:
				keys = append(keys, key)
			}
		}
		return ctx.Err()
	}
	return keys, visit(s.Region, top)
}

// Chunk returns a chunk cut to the region and the selection.
func (s *Voxels) Chunk(key world.ChunkKey) *world.Chunk {
	box := key.Box().Intersect(s.Region)
	if box.Empty() {
		return nil
	}
	coverage := world.All
	if s.within != nil {
		coverage = s.within.Covers(box)
	}
	if coverage == world.None {
		return nil
	}
	c := s.stilled(Clip(s.View.Chunk(key), key, box))
	if coverage == world.All {
		return c
	}
	return c.Map(func(i int, b *world.Brick) *world.Brick {
		corner := key.Corner().Add(world.BrickCorner(i))
		switch s.within.Covers(world.Cube(corner, world.BrickSize)) {
		case world.None:
			return nil
		case world.All:
			return b
		}
		m := s.within.Mask(corner)
		return b.Within(&m)
	})
}

// Clip returns the part of a chunk that lies in a box of the world.
func Clip(c *world.Chunk, key world.ChunkKey, box world.Box) *world.Chunk {
	return c.Clip(box.Intersect(key.Box()).Moved(world.Pos{}.Sub(key.Corner())))
}

// LayerLosses says what a file made of voxels or of triangles does not keep of the layers.
func (s *Voxels) LayerLosses(madeOf string) []string {
	return s.losses(madeOf, func(world.Layer) bool { return false })
}

// RockLosses is [Voxels.LayerLosses] for a file that keeps prefabs as objects.
func (s *Voxels) RockLosses(madeOf string) []string {
	return s.losses(madeOf, func(l world.Layer) bool { return l.Holds == scene.Prefab.HeldAs() })
}

func (s *Voxels) losses(madeOf string, kept func(world.Layer) bool) (losses []string) {
	what := "Generators, tunnels and linked prefabs"
	var hidden, written, live []string
	for _, l := range s.View.World.Layers {
		name := fmt.Sprintf("%.40q", l.Name)
		switch {
		case l.Generator == nil && l.Sculpt.Empty():
		case !l.Hidden && kept(l):
			what = "Generators and tunnels"
		case !l.Hidden:
			written = append(written, name)
			if !l.Plain() && !l.IsWater() {
				live = append(live, name)
			}
		case s.byVisibility:
			hidden = append(hidden, name)
		}
	}
	lose := func(sentence string, names []string, least int) {
		if len(names) >= least {
			losses = append(losses, fmt.Sprintf("%s: %s.", sentence, words.FirstFew(names)))
		}
	}
	lose("Hidden layers are left out", hidden, 1)
	lose("Layers are flattened into one", written, 2)
	lose(what+" become plain "+madeOf, live, 1)
	return losses
}
