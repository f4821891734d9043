package minecraft

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"karst/internal/parallel"
	"karst/internal/words"
	"karst/vox/internal/format"
	"karst/vox/minecraft/blocks"
	"karst/vox/minecraft/internal/assets"
	"karst/vox/minecraft/internal/schematic"
	"karst/world"
)

// A frame lays a box of the game's on one of Karst's.
type frame struct {
	game   world.Box
	corner world.Pos // the lowest of Karst's
}

// newFrame puts the box at a corner, or at the origin if it would not fit in the world there.
func newFrame(game world.Box, corner world.Pos) frame {
	const most = world.Limit / 2
	if min(corner[0], corner[1], corner[2]) < -most || max(corner[0], corner[1], corner[2]) > most {
		corner = world.Pos{}
	}
	return frame{game, corner}
}

func (f frame) toKarst(p world.Pos) world.Pos {
	return f.corner.Add(world.Pos{p[0] - f.game.Min[0], f.game.Max[2] - 1 - p[2], p[1] - f.game.Min[1]})
}

func (f frame) toGame(p world.Pos) world.Pos {
	p = p.Sub(f.corner)
	return world.Pos{f.game.Min[0] + p[0], f.game.Min[1] + p[2], f.game.Max[2] - 1 - p[1]}
}

func (f frame) box() world.Box {
	size := f.game.Size()
	return world.Box{Min: f.corner, Max: f.corner.Add(world.Pos{size[0], size[2], size[1]})}
}

// A palette gives an id to each state that has a voxel, in the order in which they are met.
type palette struct {
	states []blocks.State // by id
	ids    map[string]world.MaterialID
}

func newPalette() *palette {
	return &palette{states: make([]blocks.State, 1), ids: map[string]world.MaterialID{}}
}

func (p *palette) idOf(text string) (world.MaterialID, error) {
	s, err := blocks.Parse(text)
	if err != nil {
		return 0, schematic.Damaged("in its palette, %w", err)
	}
	id, met := p.ids[s.String()]
	if met || s.IsAir() {
		return id, nil
	}
	id = world.MaterialID(len(p.states))
	p.ids[s.String()], p.states = id, append(p.states, s)
	return id, schematic.CheckPalette(len(p.states) - 1)
}

// materials returns the table, and what the user should know of how it was coloured.
func (p *palette) materials(ctx context.Context, dataVersion int32, paths []string) (table world.Materials, notes []string, err error) {
	own, err := assets.Open(paths)
	if err != nil {
		return nil, nil, err
	}
	defer own.Close()
	table, guessed := world.New().Materials, map[string]bool{}
	for _, s := range p.states[1:] {
		if ctx.Err() != nil {
			return nil, nil, context.Cause(ctx)
		}
		rule := blocks.RuleOf(s)
		m, found := own.Material(s, rule)
		if !found && !rule.Known {
			guessed[fmt.Sprintf("%.60s", blocks.Short(s.ID()))] = true
		}
		table = append(table, format.WithDataVersion(m, dataVersion))
	}
	if notes = own.Notes(); len(guessed) > 0 {
		notes = append(notes, "The colours of these blocks are guessed from their names, as neither Karst's rules nor any game files that it was given have them: "+
			words.FirstFew(slices.Sorted(maps.Keys(guessed)))+".")
	}
	return table, notes, nil
}

// A lookup turns a region's indices into ids. Nearly all are small, and those need no map.
type lookup struct {
	*palette
	given map[uint32]string
	small []int32 // one more than the id, or 0 if it is yet to be met
	large map[uint32]world.MaterialID
}

func (l *lookup) find(index uint32) (id world.MaterialID, err error) {
	id, met := l.large[index]
	if met {
		return id, nil
	}
	text, listed := l.given[index]
	if !listed {
		return 0, schematic.Damaged("a block has the number %d, which its palette lacks", index)
	}
	id, err = l.idOf(text)
	if l.large[index] = id; index < uint32(len(l.small)) {
		l.small[index] = int32(id) + 1
	}
	return id, err
}

type brickVoxels = [world.BrickVoxels]world.MaterialID

// voxelsOf reads a region from the ground up. Only the bricks of one storey that have a block are ever unpacked.
func voxelsOf(ctx context.Context, r schematic.Region, f frame, p *palette, meter *parallel.Meter) (s world.Sculpt, err error) {
	if r.Box.Empty() {
		return s, nil
	}
	const shift, within = world.BrickShift, world.BrickSize - 1
	size, next := r.Box.Size(), r.Rows()
	low := f.toKarst(world.Pos{r.Box.Min[0], r.Box.Min[1], r.Box.Max[2] - 1})
	first, last := low.Shr(shift), low.Add(world.Pos{size[0] - 1, size[2] - 1, 0}).Shr(shift)
	across := last[0] - first[0] + 1
	storey, row := make([]*brickVoxels, across*(last[1]-first[1]+1)), make([]uint32, size[0])
	ids := lookup{p, r.Palette, make([]int32, len(r.Palette)), map[uint32]world.MaterialID{}}
	chunks, spare := map[world.Pos]*world.Builder{}, []*brickVoxels(nil)
	for z := low[2]; z < low[2]+size[1]; z++ {
		for y := low[1] + size[2] - 1; y >= low[1]; y-- {
			if err = next(row); err != nil {
				return s, err
			}
			bricks, line := storey[(y>>shift-first[1])*across:], (y&within)<<shift|(z&within)<<(2*shift)
			for i, index := range row {
				var id world.MaterialID
				if index < uint32(len(ids.small)) && ids.small[index] != 0 {
					id = world.MaterialID(ids.small[index] - 1)
				} else if id, err = ids.find(index); err != nil {
					return s, err
				}
				if id == world.Air {
					continue
				}
				x := low[0] + int32(i)
				b := &bricks[x>>shift-first[0]]
				if *b == nil && len(spare) > 0 {
					*b, spare = spare[len(spare)-1], spare[:len(spare)-1]
				} else if *b == nil {
					*b = new(brickVoxels)
				}
				(*b)[line|x&within] = id
			}
		}
		if ctx.Err() != nil {
			return s, context.Cause(ctx)
		}
		if meter.Add(1); z&within != within && z != low[2]+size[1]-1 {
			continue
		}
		for i, voxels := range storey {
			if voxels == nil {
				continue
			}
			corner := world.Pos{(first[0] + int32(i)%across) << shift, (first[1] + int32(i)/across) << shift, z}
			at := corner.Shr(world.ChunkShift)
			if chunks[at] == nil {
				chunks[at] = new(world.Builder)
			}
			chunks[at].Set(world.BrickIndex(corner), world.NewBrick(voxels))
			*voxels, storey[i], spare = brickVoxels{}, nil, append(spare, voxels)
		}
	}
	for at, chunk := range chunks {
		s = s.With(at, world.Patch{Solid: chunk.Chunk()})
	}
	return s, nil
}

func voxelAt(s world.Sculpt, p world.Pos) world.MaterialID {
	return s.Patch(world.ChunkKey{Pos: p.Shr(world.ChunkShift)}).Solid.At(p)
}
