package caves

import (
	"context"
	"maps"
	"slices"
	"strings"

	"karst/world"
)

// Lengths, in voxels.
const (
	// longestRoot is how far dripstone is drawn out to meet a tunnel's roof or floor.
	longestRoot = 32
	// deepestPool is more than any generated water is deep. Below that a tunnel has opened a way down.
	deepestPool = 16
)

var (
	upwards, downwards = world.Pos{2: 1}, world.Pos{2: -1}
	level              = []world.Pos{{1}, {-1}, {1: 1}, {1: -1}}
	faces              = append([]world.Pos{upwards, downwards}, level...)
)

// A reader keeps the chunks that it has read. A store would make each again whenever it is asked of another world.
type reader struct {
	world.View
	chunks map[world.ChunkKey]*world.Chunk
}

func (r reader) Chunk(key world.ChunkKey) *world.Chunk {
	c, read := r.chunks[key]
	if !read {
		c = r.View.Chunk(key)
		r.chunks[key] = c
	}
	return c
}

func (r reader) At(p world.Pos) world.MaterialID { return r.Chunk(world.ChunkAt(p, 0)).At(p) }

// A refitter puts back what some passages held, once they have been filled and dug again.
type refitter struct {
	was, is reader
	taken   sleeves
	grown   map[world.MaterialID]bool // dripstone, crystals and glow-worms
	stone   map[world.Pos]world.MaterialID
	water   map[world.Pos]world.MaterialID
}

// contents returns the water and the dripstone of some legs as they were generated, fitted to the walls that they have now.
func (s *Survey) contents(ctx context.Context, was, is world.View, taken [][2]int) (world.Sculpt, error) {
	r := refitter{reader{was, map[world.ChunkKey]*world.Chunk{}}, reader{is, map[world.ChunkKey]*world.Chunk{}}, s.sleeves(taken, pockets), map[world.MaterialID]bool{}, map[world.Pos]world.MaterialID{}, map[world.Pos]world.MaterialID{}}
	for role, id := range was.World.Layers[len(was.World.Layers)-1].Generator.Spec().Materials {
		r.grown[id] = r.grown[id] || role == "flowstone" || role == "calcite" || strings.HasSuffix(role, "_spar") || r.material(id).Glows()
	}
	for _, at := range r.taken.chunks() {
		if ctx.Err() == nil {
			r.gather(world.ChunkKey{Pos: at})
		}
	}
	for _, step := range []func(){r.root, r.dropLoose, r.flood} {
		if ctx.Err() == nil {
			step()
		}
	}
	maps.Copy(r.stone, r.water)
	return sculptOf(r.stone), ctx.Err()
}

func (r *refitter) material(id world.MaterialID) world.Material { return r.was.World.Materials.At(id) }

func (r *refitter) wasRock(p world.Pos) bool {
	id := r.was.At(p)
	return !r.grown[id] && id != world.Air && r.material(id).Collides()
}

// open reports whether a voxel is air, with all that has been put back so far.
func (r *refitter) open(p world.Pos) bool {
	return r.stone[p] == world.Air && r.water[p] == world.Air && r.is.At(p) == world.Air
}

// gather finds what the tunnels have taken from a chunk.
func (r *refitter) gather(key world.ChunkKey) {
	now := r.is.Chunk(key)
	for i, brick := range r.was.Chunk(key).Bricks {
		corner := key.Corner().Add(world.BrickCorner(i))
		for _, part := range brick.AppendParts(nil) {
			m, into := r.material(part.Material), r.stone
			if m.Liquid() {
				into = r.water
			} else if !r.grown[part.Material] {
				continue
			}
			part.Mask.AndNot(now.Brick(i).Solid())
			taken := r.taken.anyHolds(world.Cube(corner, world.BrickSize))
			for at := range part.Mask.Positions {
				p := corner.Add(at)
				// A vein of ore was a part of the wall, and would hang before the new one.
				vein := m.Glows() && slices.ContainsFunc(faces, func(step world.Pos) bool { return r.wasRock(p.Add(step)) })
				if taken != nil && taken(p) && !vein {
					into[p] = part.Material
				}
			}
		}
	}
}

// root draws out what hung from the old roof or stood on the old floor, as far as the new.
func (r *refitter) root() {
	roots := map[world.Pos]world.MaterialID{}
	for _, step := range []world.Pos{downwards, upwards} {
		for from, id := range r.stone {
			end, length := from.Add(step), 0
			for ; length < longestRoot && r.open(end) && r.wasRock(end); length++ {
				end = end.Add(step)
			}
			for p := from.Add(step); p != end && !r.open(end); p = p.Add(step) {
				roots[p] = id
			}
		}
	}
	maps.Copy(r.stone, roots)
}

// dropLoose leaves out the stone that no longer meets rock, and the water that it held.
func (r *refitter) dropLoose() {
	loose := maps.Clone(r.stone)
	var held []world.Pos
	for p := range r.stone {
		if slices.ContainsFunc(faces, func(step world.Pos) bool {
			id := r.is.At(p.Add(step))
			return id != world.Air && r.material(id).Collides()
		}) {
			held = append(held, p)
			delete(loose, p)
		}
	}
	for ; len(held) > 0; held = held[1:] {
		for _, step := range faces {
			if p := held[0].Add(step); loose[p] != world.Air {
				held = append(held, p)
				delete(loose, p)
			}
		}
	}
	for p := range loose {
		delete(r.stone, p)
		if r.was.At(p.Add(upwards).Add(upwards)) == world.Air {
			delete(r.water, p.Add(upwards))
		}
	}
}

// flood spreads the water into all that the tunnels have dug beside it and under it. Where two surfaces meet, as at a step in a stream, the nearer has the place.
func (r *refitter) flood() {
	wet := slices.DeleteFunc(slices.Collect(maps.Keys(r.water)), func(p world.Pos) bool { return r.material(r.water[p]).Current.Falling })
	slices.SortFunc(wet, func(a, b world.Pos) int { return slices.Compare(a[:], b[:]) })
	spread := map[world.Pos]bool{} // the surface, where it is new
	isSurface := func(p world.Pos) bool {
		return spread[p] || r.material(r.was.At(p)).Liquid() && r.was.At(p.Add(upwards)) == world.Air
	}
	// bed returns the first voxel under the air of a column, unless that is too deep.
	bed := func(top world.Pos) (p world.Pos, ok bool) {
		for p = top; r.open(p) && top[2]-p[2] <= deepestPool; {
			p = p.Add(downwards)
		}
		return p, !r.open(p)
	}
	pour := func(top world.Pos, id world.MaterialID) (poured bool) {
		if !r.open(top) || r.was.At(top) == world.Air {
			return false
		}
		under, ok := bed(top)
		for p := top; ok && !isSurface(under) && p != under; p = p.Add(downwards) {
			r.water[p], wet, poured = id, append(wet, p), true
		}
		return poured
	}
	for _, p := range wet {
		pour(p.Add(downwards), r.water[p])
	}
	for i := 0; i < len(wet); i++ {
		for _, step := range level {
			if p := wet[i]; pour(p.Add(step), r.water[p]) {
				spread[p.Add(step)] = isSurface(p)
			}
		}
	}
}

func sculptOf(voxels map[world.Pos]world.MaterialID) (s world.Sculpt) {
	bricks, chunks := map[world.Pos]*[world.BrickVoxels]world.MaterialID{}, map[world.Pos]*world.Builder{}
	for p, id := range voxels {
		corner := p.Shr(world.BrickShift).Shl(world.BrickShift)
		if bricks[corner] == nil {
			bricks[corner] = new([world.BrickVoxels]world.MaterialID)
		}
		bricks[corner][p.InBrick()] = id
	}
	for corner, ids := range bricks {
		at := corner.Shr(world.ChunkShift)
		if chunks[at] == nil {
			chunks[at] = new(world.Builder)
		}
		chunks[at].Set(world.BrickIndex(corner), world.NewBrick(ids))
	}
	for at, b := range chunks {
		s = s.With(at, world.Patch{Solid: b.Chunk()})
	}
	return s
}
