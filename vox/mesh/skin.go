package mesh

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"karst/internal/parallel"
	"karst/scene"
	"karst/scene/classes"
	"karst/vox/mesh/internal/atlas"
	"karst/vox/mesh/internal/coat"
	"karst/vox/mesh/internal/derived"
	"karst/vox/mesh/internal/props"
	"karst/vox/mesh/internal/surface"
	"karst/world"
)

// A skin is one surface of the whole level: the visible one, a coarser one, or the one that collides.
type skin struct {
	source surface.Source // of the rock
	coat   *coat.Coat     // nil if it collides
	error  float64        // voxels; 0 if it is not simplified

	tiles, models []*piece
	shown         map[*props.Copy][]*piece // a piece for each frame of the copy's prefab, or only for the present one
	pages         []image.Point            // of the atlas, in cells
}

// skins lists them in that order, with no pieces yet.
func (p *planner) skins() (all []*skin) {
	w, edge, style := p.chosen.View.World, surface.Air, surface.Blocky
	switch {
	case p.DropOutside:
		edge = surface.Open
	case w.Endless() || p.chosen.Region.Covers(w.Region()) != world.All:
		edge = surface.Cut
	}
	if p.Smooth {
		style = surface.Smooth
	}
	add := func(style surface.Style, halvings int, c *coat.Coat) {
		s := &skin{coat: c, shown: map[*props.Copy][]*piece{}}
		s.source = surface.Source{Level: halvings, Box: p.chosen.Region.Coarsen(halvings), Edge: edge, Style: style, Kinds: surface.KindsOf(w.Materials, style)}
		if all = append(all, s); c != nil {
			s.source.As = c.Merged()
		}
	}
	// Godot has no transmission, and would draw water as a wall. In Blender no refracted ray sees what is unlit.
	c := &coat.Coat{Table: w.Materials, Style: p.options.Materials, Bake: p.Bake, LightUVs: p.LightUVs, Smooth: p.Smooth, Blended: p.Engine == Godot || p.Bake != NoBake}
	for halvings := range 1 + p.Levels {
		add(style, halvings, c)
	}
	if p.Collision {
		add(surface.Collision, 0, nil)
	}
	return all
}

func (s *skin) collides() bool { return s.coat == nil }

const visibleName, collisionName = "the visible mesh", "the collision mesh"

func (s *skin) name() string {
	if s.collides() {
		return collisionName
	}
	return visibleName
}

func (s *skin) pieces() []*piece { return slices.Concat(s.tiles, s.models) }

func halved(chunks derived.Chunks, times int) derived.Chunks {
	for range times {
		chunks = chunks.Halved()
	}
	return chunks
}

// cut makes a skin's pieces. It keeps the order of the keys, in which a tile's chunks are together and neighbours are near.
func (p *planner) cut(ctx context.Context, s *skin, rock derived.Chunks, keys []world.ChunkKey) error {
	if s.collides() {
		rock = p.props.WithStill(rock)
	}
	s.source.Chunk = halved(rock, s.source.Level)
	edge := int32(cmp.Or(p.Tile, DefaultTile))
	for _, key := range keys {
		corner := key.Corner()
		for axis := range corner {
			corner[axis] &^= edge - 1
		}
		if len(s.tiles) == 0 || s.tiles[len(s.tiles)-1].cube.Min != corner {
			// The name is the same in every file of an export, so that an engine can pair them.
			name := fmt.Sprintf("tile_%d_%d_%d", corner[0]/edge, corner[1]/edge, corner[2]/edge)
			s.tiles = append(s.tiles, &piece{name: name, source: &s.source, cube: world.Cube(corner, edge), pose: noPose, coat: s.coat})
		}
		s.tiles[len(s.tiles)-1].chunks++
	}
	return p.cutModels(ctx, s)
}

var noPose = scene.PoseAt([3]float64{})

func (p *planner) cutModels(ctx context.Context, s *skin) (err error) {
	shared := map[world.Sculpt]*piece{}
	for _, c := range p.copies {
		frames := []*world.Prefab{c.Prefab}
		if s.collides() && !p.collidesAlone(c) {
			continue
		} else if !s.collides() && !p.Still {
			frames = c.Owner.Prefab.Frames()
		}
		for i, frame := range frames {
			voxels := frame.Voxels
			if p.models[voxels] == nil {
				if p.models[voxels], err = p.fillModel(ctx, voxels); err != nil {
					return err
				}
			}
			if shared[voxels] == nil || p.Bake != NoBake && !s.collides() {
				shared[voxels] = s.addModel(cmp.Or(c.Owner.Prefab.Name, c.Owner.Name), i, voxels.Bounds(), p.models[voxels], scene.PoseOf(c.Placement))
				if p.DrawnAsCubes && p.Engine != AnyEngine && !s.collides() {
					p.keepCubes(shared[voxels])
				}
			}
			shared[voxels].largest = max(shared[voxels].largest, c.Scale)
			s.shown[c] = append(s.shown[c], shared[voxels])
		}
	}
	return nil
}

// keepCubes treats all of a model's materials as blocky.
func (p *planner) keepCubes(model *piece) {
	if p.cubic == nil {
		p.cubic = surface.KindsOf(model.coat.Table, surface.Blocky)
	}
	c := *model.coat
	c.Cubic, model.coat = true, &c
	model.source.Style, model.source.Kinds, model.source.As = surface.Blocky, p.cubic, nil
}

// collidesAlone reports whether a copy needs a collision mesh of its own. Those that stay put are in the rock's,
// and a body goes through any entity but a door, as in a playtest.
func (p *planner) collidesAlone(c *props.Copy) bool {
	return c.Moves && (!c.Owner.IsEntity() || p.Document.EntityOf(c.Owner).Role() == classes.Door)
}

func (s *skin) addModel(name string, frame int, box world.Box, chunks derived.Chunks, pose scene.Pose) *piece {
	if frame > 0 {
		name = fmt.Sprintf("%s_frame%d", name, frame)
	}
	source, cube := s.source, box.Coarsen(world.ChunkShift)
	source.Chunk, source.Box, source.Edge = halved(chunks, source.Level), box.Coarsen(source.Level), surface.Air
	s.models = append(s.models, &piece{
		name: name, source: &source, cube: world.Box{Min: cube.Min.Shl(world.ChunkShift), Max: cube.Max.Shl(world.ChunkShift)}, pose: pose, coat: s.coat, isModel: true,
	})
	return s.models[len(s.models)-1]
}

// measure meshes every piece, drops those that have no triangles, and lays out the atlas.
func (s *skin) measure(ctx context.Context, meter *parallel.Meter) error {
	pieces := s.pieces()
	err := parallel.Workers(ctx, len(pieces), func() func(context.Context, int) error {
		mesher := surface.NewMesher()
		return func(ctx context.Context, i int) error {
			defer meter.Add(pieces[i].chunks)
			return pieces[i].measure(ctx, mesher)
		}
	})
	if err != nil {
		return err
	}
	empty := func(p *piece) bool { return len(p.parts) == 0 }
	s.tiles, s.models = slices.DeleteFunc(s.tiles, empty), slices.DeleteFunc(s.models, empty)
	var sheets []*atlas.Sheet
	for _, p := range s.pieces() {
		if p.inAtlas() {
			sheets = append(sheets, &p.sheet)
		}
	}
	if sheets != nil {
		s.pages = atlas.Bind(sheets, s.coat.PageCells())
	}
	for _, p := range s.pieces() {
		var page image.Point
		if p.inAtlas() {
			page = s.pages[p.sheet.Page]
		}
		s.coat.Map(p.kept, p.sheet, page)
	}
	return nil
}

func (p *piece) inAtlas() bool {
	for _, part := range p.parts {
		if p.coat != nil && p.coat.InAtlas(part.Sort) {
			return true
		}
	}
	return false
}

// used returns the world's materials that have triangles, in rising order.
func (s *skin) used() (ids []world.MaterialID) {
	for _, p := range s.pieces() {
		ids = append(ids, p.used...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
